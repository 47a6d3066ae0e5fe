"""Opaque claims that the search proves with no hint, each beside a false twin."""

import json
import subprocess
import sys

import pytest

from pacproofs.hints import Have, Induct, Instantiate, Split, Use, Via
from pacproofs.kernel.certificates import replay
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.models import Model, Table
from pacproofs.kernel.propositions import TRUE, as_relation, conjunction, convergence, for_all
from pacproofs.kernel.sorts import ELEMENT, PROPOSITION, SET, matrix, vector
from pacproofs.kernel.terms import INFINITY, ZERO, as_term, call, node, variable
from pacproofs.lemmas import LEMMAS
from pacproofs.notation.concepts import OUTCOME, expectation, order_of_growth, surely
from pacproofs.numeric.evaluate import approximate
from pacproofs.report.explain import explain
from pacproofs.settle import confirm, refute, settle


def operation(op):
    return lambda *args: node(op, *map(as_term, args))


def function(name, **sort):
    return lambda *args: call(name, *map(as_term, args), **sort)


le, lt, ge, gt, eq, ne = map(operation, ("le", "lt", "ge", "gt", "eq", "ne"))
both, either, whole, member = map(operation, ("and", "or", "whole", "member"))
exp, log, sqrt, size, norm, inner = map(operation, ("exp", "log", "sqrt", "abs", "norm", "inner"))
piecewise, total = operation("piecewise"), operation("Sum")
f, g, a, b, P = map(function, "fgabP")
x, y, z, s, t, c, n, m, k, T = map(variable, "xyzstcnmkT")
u, v, p = (variable(name, vector("d")) for name in "uvp")
A, B = (variable(name, matrix("d", "d")) for name in "AB")
w, step = function("w", sort=vector("d")), function("step", sort=vector("d"))
h, h2, H = variable("h", ELEMENT), variable("h2", ELEMENT), variable("H", SET)
X = call("X", OUTCOME)
good = function("good", sort=PROPOSITION)


def every(variables, *parts):
    return for_all(variables, conjunction(parts[:-1]), parts[-1])


def some(index, body, guard=TRUE):
    return node("Exists", body, index, guard)


def grows(quantity, kind, order, index=n, end=INFINITY):
    guard = whole(index) if index is n else gt(index, 0)
    return order_of_growth(quantity, kind, as_term(order), [(index, end)], guard)


def claim(goal, *premises):
    values = convergence(goal, *premises)
    return Claim((as_relation(goal),), (), frozenset("nmkT"), (*premises, *values))


INCREASING = every([x, y], le(x, y), le(f(x), f(y)))
CHERNOFF = every([s], gt(s, 0), le(P(t), exp(-s * t + s**2 * c / 2)))
HALVING = every([k], whole(k), ge(k, 0), le(a(k + 1), a(k) / 2))
HALVING_UNTIL = every([k], whole(k), ge(k, 0), lt(k, T), le(a(k + 1), a(k) / 2))
DESCENT = every([k], whole(k), ge(k, 0), eq(w(k + 1), w(k) - c * step(k)))
SHORT = every([k], whole(k), ge(k, 0), le(norm(step(k)), 1))

# name: (true conclusion, false conclusion, premises)
TABLE = {
    "instance": (le(f(y + 2), 1), le(f(y + 2), 0), [every([x], le(f(x), 1))]),
    "guard": (le(f(3), 1), le(f(-3), 1), [every([x], ge(x, 0), le(f(x), 1))]),
    "integer guard": (le(f(n), 1), le(f(y), 1), [every([k], whole(k), le(f(k), 1))]),
    "undo a shift": (le(a(n), a(n - 1) / 2), le(a(n), a(n - 1) / 3), [HALVING, ge(n, 1)]),
    "undo a factor": (le(f(y), y), le(f(y), y / 2), [every([x], le(f(2 * x), 2 * x))]),
    "three rounds": (le(a(n + 3), a(n) / 8), le(a(n + 3), a(n) / 9), [HALVING, ge(n, 0)]),
    "unrolling": (le(a(7), 1), lt(a(7), 1), [HALVING, eq(a(0), 128)]),
    "two variables": (le(f(z), f(z + 1)), le(f(z + 1), f(z)), [INCREASING]),
    "guard by facts": (le(f(g(1)), f(2)), lt(f(g(1)), f(2)), [INCREASING, every([x], le(g(x), 2))]),
    "facts in turn": (
        le(f(y), 3),
        le(f(y), 2),
        [every([x], le(f(x), g(x + 1) + 1)), every([x], le(g(x), 2))],
    ),
    "through variables": (le(y, z), lt(y, z), [le(y, f(0)), every([x], le(f(x), z))]),
    "two guards": (
        ge(f(y), 0),
        gt(f(y), 0),
        [every([x], ge(x, 0), eq(f(x), x)), every([x], lt(x, 0), eq(f(x), -x))],
    ),
    "first value": (
        ge(a(n), 1),
        ge(a(n), 2),
        [ge(n, 0), eq(a(0), 1), every([k], whole(k), ge(k, 1), ge(a(k), 2))],
    ),
    "implication": (le(P(), 1), le(P(), 0), [ge(n, 200), every([], ge(n, 100), le(P(), 1))]),
    "own variable": (le(P(), y**2), le(P(), y**2 - 1), [every([x], le(P(), x**2))]),
    "chernoff": (
        le(P(t), exp(-(t**2) / (2 * c))),
        le(P(t), exp(-(t**2) / c)),
        [CHERNOFF, gt(t, 0), gt(c, 0)],
    ),
    "learning rate": (
        le(P(), 2 * sqrt(y * z)),
        le(P(), sqrt(y * z)),
        [every([s], gt(s, 0), le(P(), y / s + s * z)), gt(y, 0), gt(z, 0)],
    ),
    "chernoff in two facts": (
        le(P(), exp(-(t**2) / 2)),
        le(P(), exp(-(t**2))),
        [
            every([s], gt(s, 0), le(P(), exp(-s * t) * f(s))),
            every([s], le(f(s), exp(s**2 / 2))),
            gt(t, 0),
        ],
    ),
    "for all": (
        every([z], ge(z, 1), ge(f(z), f(0))),
        every([z], ge(z, -1), ge(f(z), f(0))),
        [INCREASING],
    ),
    "conjunction": (
        both(le(f(0), f(1)), lt(f(1), f(2) + 1)),
        both(le(f(0), f(1)), lt(f(1), f(2))),
        [INCREASING],
    ),
    "disjunction": (
        either(le(f(y), f(z)), le(z, y)),
        either(lt(f(y), f(z)), le(z, y)),
        [INCREASING],
    ),
    "by cases": (ge(f(y) ** 2, 1), ge(f(y), 1), [every([x], either(ge(f(x), 1), le(f(x), -2)))]),
    "piecewise": (
        ge(f(y), y),
        gt(f(y), y),
        [every([x], eq(f(x), piecewise(ge(x, 0), x, 0)))],
    ),
    "indicator": (le(gt(f(y), 2), f(y) / 2), le(gt(f(y), 2), f(y) / 3), [ge(f(y), 0)]),
    "predicate": (good(y + 1), good(y - 1), [good(y), every([x], good(x), good(x + 1))]),
    "member": (le(f(h), 1), le(f(h2), 1), [member(h, H), every([h2], member(h2, H), le(f(h2), 1))]),
    "witness": (some(x, le(f(x), 1)), some(x, le(f(x), 0)), [le(f(y + 1), 1)]),
    "number as witness": (some(x, eq(x * x, 4), lt(x, 0)), some(x, eq(x * x, -4)), []),
    "obtain": (le(c, 1), le(c, 0), [some(x, le(f(x), 1)), every([x], le(c, f(x)))]),
    "obtain a witness": (
        some(x, le(g(x), 2)),
        some(x, le(g(x), 1)),
        [some(x, le(f(x), 1)), every([x], le(g(x), f(x) + 1))],
    ),
    "congruence": (eq(f(g(y)), f(z + 1)), eq(f(g(y)), f(z)), [eq(g(y), z + 1)]),
    "squeezed argument": (
        eq(f(y), f(z)),
        eq(f(y), f(c)),
        [le(y, c), le(c, c + 1), le(y, z), le(z, y)],
    ),
    "equal elements": (le(f(h), 1), le(f(h), 0), [eq(h, h2), le(f(h2), 1)]),
    "nested definition": (eq(f(f(y)), y + 2), eq(f(f(y)), y + 1), [every([x], eq(f(x), x + 1))]),
    "equal vectors": (eq(inner(u, p), 2 * inner(v, p)), eq(inner(u, p), 0), [eq(u, 2 * v)]),
    "vector equation": (eq(A * u, A * v + A * p), eq(A * u, A * v), [eq(u, v + p)]),
    "matrix equation": (eq(A * B, B * A), eq(A * B, B), [eq(A, B * B)]),
    "update rule": (
        le(norm(w(n + 1)) ** 2, norm(w(n)) ** 2 - 2 * c * inner(w(n), step(n)) + c**2),
        le(norm(w(n + 1)) ** 2, norm(w(n)) ** 2 - 2 * c * inner(w(n), step(n))),
        [DESCENT, SHORT, ge(n, 0)],
    ),
    "at a difference": (
        le(norm(A * (u - v)), norm(u - v)),
        lt(norm(A * (u - v)), norm(u - v)),
        [every([p], le(norm(A * p), norm(p)))],
    ),
    "identity": (
        eq((f(y) + g(y)) ** 2, 4 + f(y) ** 2 + g(y) ** 2),
        eq(f(y), 2),
        [eq(f(y) * g(y), 2)],
    ),
    "recurrence": (
        le(a(n), a(0) / as_term(2) ** n),
        le(a(n), a(0) / as_term(3) ** n),
        [HALVING, ge(n, 0)],
    ),
    "bounded recurrence": (
        le(a(T), a(0) / as_term(2) ** T),
        le(a(T + 1), a(0) / as_term(2) ** (T + 1)),
        [HALVING_UNTIL, ge(T, 1)],
    ),
    "accumulation": (
        eq(a(n), total(b(k), k, 1, n)),
        eq(a(n), total(b(k), k, 0, n)),
        [eq(a(0), 0), every([k], whole(k), ge(k, 1), eq(a(k), a(k - 1) + b(k))), ge(n, 0)],
    ),
    "a value": (le(log(f(y)), f(y)), le(log(f(y) - 2), f(y)), [every([x], ge(f(x), 1))]),
    "a mean at an instance": (
        le(expectation(f(n + 1, OUTCOME)), 1),
        le(expectation(f(n + 1, OUTCOME)), 0),
        [every([x], le(expectation(f(x, OUTCOME)), 1))],
    ),
    "series": (
        le(g(y), c),
        lt(g(y), c),
        [
            every([x], eq(g(x), total(f(x, k), k, 1, INFINITY))),
            every([x], le(total(f(x, k), k, 1, INFINITY), c)),
        ],
    ),
    "O": (grows(3 * n**2 + 50 * n, "O", n**2), grows(n**2, "O", n), []),
    "Omega": (grows(n**2 / 7 - 90 * n, "Omega", n**2), grows(log(n), "Omega", sqrt(n)), []),
    "Theta": (grows(log(n + 5), "Theta", log(n)), grows(n * log(n), "Theta", n), []),
    "towards 0": (grows(exp(x) - 1, "O", x, x, ZERO), grows(x, "O", x**2, x, ZERO), []),
    "a parameter": (grows(c * n + 1, "O", n), grows(c * n + 1, "O", sqrt(n)), []),
    "through a bound": (
        grows(f(n), "O", n),
        grows(f(n), "O", sqrt(n)),
        [every([x], ge(x, 30), both(le(0, f(x)), le(f(x), 5 * x + log(x))))],
    ),
    "sum of orders": (
        grows(f(n) + 3 * g(n), "O", n**2),
        grows(f(n) + 3 * g(n), "O", n),
        [grows(f(n), "O", n), grows(g(n), "O", n**2)],
    ),
    "product of orders": (
        grows(f(n) * g(n), "O", n**3),
        grows(f(n) * g(n), "O", n**2),
        [grows(f(n), "O", n), grows(g(n), "O", n**2)],
    ),
}


def replayed(outcome):
    return replay(json.loads(json.dumps(outcome.certificate)))


@pytest.mark.parametrize("name", TABLE)
def test_a_true_claim_is_proved(name):
    conclusion, _, premises = TABLE[name]
    outcome = settle(claim(conclusion, *premises), certify=True)
    assert outcome.verdict == "proved"
    assert replayed(outcome).claim.premises == outcome.premises


@pytest.mark.parametrize("name", TABLE)
def test_its_false_twin_is_not(name):
    _, conclusion, premises = TABLE[name]
    outcome = settle(claim(conclusion, *premises), effort=0.1)
    assert outcome.verdict in ("refuted", "undefined", "gap", "tested")


@pytest.mark.parametrize("name", ["O", "Omega", "Theta", "towards 0", "a parameter"])
def test_a_false_order_of_growth_is_refuted_with_a_certificate(name):
    outcome = settle(claim(TABLE[name][1]), certify=True)
    assert replayed(outcome).verdict == outcome.verdict == "refuted"


def test_only_the_premises_that_are_needed_are_kept():
    needed = (every([x], le(f(x), g(x))), every([x], ge(x, 0), le(g(x), c)), ge(y, 0))
    idle = (INCREASING, HALVING, le(f(y), f(y + 1)), gt(c, z), every([x], ge(g(x), -5)))
    outcome = settle(claim(le(f(y), c), *idle, *needed), certify=True)
    assert outcome.premises == replayed(outcome).claim.premises == needed


def test_a_chain_is_found_among_many_premises():
    others = [function(f"q{place}") for place in range(30)]
    idle = [every([x], le(q(x), c * T + place)) for place, q in enumerate(others)]
    needed = (le(f(n), g(n) + c), every([x], le(g(x), b(x))), le(b(n), T))
    assert settle(claim(le(f(n), c + T), *idle, *needed), effort=0.1).premises == needed


@pytest.mark.parametrize(
    "premises",
    [
        [le(f(y), 0), ge(f(y), 1)],
        [every([x], le(f(x), 0)), every([x], gt(f(x), x**2))],
        [le(f(y), g(y)), lt(g(y), z), lt(z, 1), gt(g(y), 2)],
        [le(f(y), y), lt(y, 0), gt(y, 2)],
        [every([x], le(f(x), -exp(x) + 1 + x)), every([x], ge(f(x), 0))],
    ],
)
def test_nothing_is_proved_from_premises_that_contradict_each_other(premises):
    outcome = settle(claim(lt(f(y), f(y)), *premises))
    assert outcome.verdict == "vacuous"


def test_a_contradiction_that_the_proof_does_not_use_is_passed_over():
    outcome = settle(claim(le(f(y), 1), le(f(y), 0), lt(g(z), 0), gt(g(z), 0)))
    assert (outcome.verdict, outcome.premises) == ("proved", (le(f(y), 0),))


def test_a_gap_has_values_that_meet_the_instances(monkeypatch):
    monkeypatch.setattr("pacproofs.prover.deduction.verdicts.candidates", lambda *_: [])
    premises = every([x], le(f(x), g(x) + 1)), every([x], le(g(x), 2))
    outcome = settle(claim(le(f(y), 2), *premises), certify=True)
    values = {term: approximate(value) for term, value in outcome.values}
    assert (outcome.verdict, outcome.certificate) == ("gap", None)
    assert 2 < values[f(y)] <= values[g(y)] + 1 <= 3


def test_a_model_counts_only_if_it_meets_every_premise():
    false = claim(le(f(y), 1), every([x], ge(f(x), x)))
    identity, constant = (Model((), (("f", Table(("x",), (term,))),)) for term in (x, as_term(5)))
    assert confirm(false, {"y": as_term(2)}, identity).verdict == "refuted"
    assert confirm(false, {"y": as_term(1)}, identity) is None
    assert confirm(false, {"y": as_term(2)}, constant) is None
    assert replayed(refute(false, certify=True)).verdict == "refuted"


ODD_VALUE = every([x], le(P(), 1 + (x - 3) ** 2 * size(sqrt(size(x)) + g(x))))
STAIRS = every([k], whole(k), ge(k, 0), le(f(k), g(k))), every([k], whole(k), le(g(k + 1), f(k)))
HINTED = [
    (le(P(), 1), [ODD_VALUE], Instantiate(ODD_VALUE, (("x", as_term(3)),))),
    (le(g(n), g(0)), [*STAIRS, ge(n, 0)], Induct("n")),
    (le(f(0), f(0) ** 2 + 1), [], Split(as_relation(ge(f(0), 0)))),
    (le(P(), 1), [le(f(0), f(5)), le(P(), f(0)), le(f(5), 1)], Via(f(0))),
    (
        le(P(), 5),
        [every([x], le(P(), f(x))), every([x], le(f(x), x))],
        Have(as_relation(le(f(5), 5))),
    ),
    (le(1 + f(y), exp(f(y))), [], Use(next(iter(LEMMAS)))),
]


@pytest.mark.parametrize(("conclusion", "premises", "hint"), HINTED)
def test_each_kind_of_hint_is_followed(conclusion, premises, hint):
    outcome = settle(claim(conclusion, *premises), [hint], effort=0.2, certify=True)
    assert replayed(outcome).verdict == "proved"


def test_a_false_hint_costs_no_proof():
    hint = Have(as_relation(lt(f(y), -9)))
    assert settle(claim(le(f(y), 1), every([x], le(f(x), 1))), [hint]).verdict == "proved"


def test_a_claim_about_numbers_does_not_load_this_search():
    code = (
        "import sys; from pacproofs.settle import settle\n"
        "from pacproofs.notation.plain import read_claim\n"
        "settle(read_claim('x^2 >= 0')); print('pacproofs.prover.deduction' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout == "False\n"


@pytest.mark.parametrize(
    ("conclusion", "premises", "words"),
    [
        (le(f(y + 2), 1), TABLE["instance"][2], "use f(y + 2) ≤ 1"),
        (*TABLE["recurrence"][::2], "by induction on"),
        (*TABLE["obtain"][::2], "choose x with f(x) ≤ 1"),
        (*TABLE["equal vectors"][::2], "put 2v for u"),
        (le(expectation(log(X)), log(expectation(X))), [surely(gt(X, 0))], "concave log(t)"),
        (le(expectation(ge(X, 2)), expectation(X) / 2), [surely(ge(X, 0))], "Markov"),
        (le(inner(u, v), norm(u) * norm(v)), [], "Cauchy-Schwarz"),
    ],
)
def test_an_explanation_names_the_idea(conclusion, premises, words):
    outcome = settle(claim(conclusion, *premises), certify=True)
    assert words in "\n".join(explain(outcome.certificate))
