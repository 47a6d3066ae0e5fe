"""A finite model means what it says, and refutes only what is false in it."""

from random import Random

import pytest
from typed_cases import NOWHERE, differ, is_false, outcome

from benchmarks.soundness import oracle, typed_oracle
from benchmarks.soundness.typed_terms import Terms
from benchmarks.soundness.vocabulary import (
    IDENTITY,
    SQUARE,
    VECTOR,
    A,
    B,
    M,
    N,
    P,
    Q,
    S,
    T,
    X,
    Y,
    a,
    always,
    b,
    both,
    claim,
    convergent,
    det,
    eq,
    every,
    exp,
    f,
    from_to,
    function,
    g,
    ge,
    gradient,
    gt,
    h,
    i,
    in_set,
    inf,
    inner,
    inverse,
    iterate,
    j,
    le,
    log,
    lt,
    m,
    mean,
    n,
    ne,
    negation,
    norm,
    o,
    operation,
    piecewise,
    some,
    sqrt,
    sup,
    surely,
    total,
    total_over,
    trace,
    transpose,
    u,
    v,
    w,
    whole,
    x,
    y,
)
from benchmarks.soundness.worlds import RandomWorld, TableWorld
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.models import MASS, MEMBER, Interpretation, Model, Table
from pacproofs.kernel.proofs import evident
from pacproofs.kernel.propositions import TRUE
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, INTEGER, SET, matrix, vector
from pacproofs.kernel.terms import (
    HALF,
    INFINITY,
    ONE,
    TWO,
    ZERO,
    Refused,
    array_constant,
    as_term,
    call,
    number,
    variable,
)
from pacproofs.kernel.theorems import Fault, Finding, Theorem, obligations

p, q, floor = variable("p"), variable("q"), operation("floor")


def table(parameters, *entries):
    return Table(tuple(parameters), tuple(map(as_term, entries)))


SIZES = {"element": 2, "set": 2, "distribution": 2, "d": 2, "k": 3}
TABLES = {
    "n": table("p", 7),
    MASS: table("pq", piecewise(p, 1 - 1 / (2 + q**2), 1 / (2 + q**2))),
    MEMBER: table("pq", 2 - p - q),
    **{"P": table("", 0), "Q": table("", 1), "S": table("", 0), "T": table("", 1)},
    **{"o": table("", 1), "w": table("", 0), "h": table("", 1)},
    **{"X": table("p", 3 * p - 1), "Y": table("p", 2 - p), "A": table("p", p), "B": table("p", -1)},
    **{
        "a": table("p", p - 1),
        "b": table("p", 2),
        "f": table("p", p**2),
        "count": table("p", p / 2),
    },
    **{"u": table("", 1, 2), "v": table("", -1, 3), "M": table("", 1, 2, 3, 5)},
    **{
        "N": table("", 0, 1, 0, 0),
        "W": table("", *range(6)),
        "C": table("", 2, 1, 0, 3, 1, 4, 1, 0, 7),
    },
    **{"theta": table("p", p, 1), "grad": table("pq", q, p * q), "pick": table("p", p)},
}
POINT = {"x": HALF, "y": ZERO, "n": TWO, "m": ONE, "i": number(3), "j": ONE, "_1": ZERO}


def model(sizes=None, **tables):
    return Model(tuple((SIZES | (sizes or {})).items()), tuple((TABLES | tables).items()))


def check_interpretation(term, point=POINT):
    """Whether it could be told that the entries have the term's values, and its lack of one."""
    found = Interpretation(model(), frozenset(point)).entries(
        term, {name: (value,) for name, value in point.items()}
    )
    expected = outcome(term, TableWorld(point, model(), typed_oracle.value))
    parts = [outcome(entry, RandomWorld(0)) for entry in found]
    if oracle.Unsure in (expected, *parts):
        return False
    assert (expected is oracle.Undefined) == (oracle.Undefined in parts), term
    assert expected is oracle.Undefined or not differ(expected, [x for (x,) in parts]), term
    return True


WIDE, CUBE = variable("W", matrix("d", "k")), variable("C", matrix("k", "k"))
pick = function("pick", ELEMENT)
POLE = 1 / y
INTERPRETED = [
    call("n", x),
    *(M * N, N * M, M * WIDE, transpose(WIDE), x * M * u, -u / x, u - v, inverse(M), inverse(N)),
    *(inverse(CUBE), det(CUBE), trace(CUBE), inner(u, v), norm(u), IDENTITY, eq(u, v), ne(u, u)),
    *(array_constant("zero", SQUARE), array_constant("basis", VECTOR, n), u * transpose(v)),
    *(array_constant("basis", VECTOR, x), trace(iterate(POLE) * transpose(u)), eq(u, u / y)),
    *(trace(u * transpose(piecewise(1, u, v)) * M), trace(gradient(u) * transpose(iterate(POLE)))),
    *(b(POLE), b(y**-1), b((y - 1) ** HALF), b(ONE / 0), b(log(y)), b(y ** (y - 1)), b(x / 2)),
    *(b(y**2), b(piecewise(exp(x) - 1, POLE, 0)), piecewise(y, POLE, 2)),
    *(piecewise(exp(x) - 2, u, v), A(y), call("count", n + 1, sort=INTEGER), A(x), X(pick(1))),
    *(eq(o, w), in_set(T, o), in_set(P, o), mean(X(w)), mean(X(w), Q), mean(iterate(w))),
    *(mean(log(X(w))), mean(mean(X(w) * Y(h), Q, h)), total(a(i)), total(a(i), 3)),
    *(total(a(i), 1, x), total(a(i), 1, 70), total(iterate(i), 0), total(a(i), 1, i)),
    *(total(total(a(i) * j, 1, 70), 1, 70, j), operation("Product")(b(i), i, 1, n)),
    *(total(a(i) * variable("x1"), 1, 70, variable("x1")), total(a(i) / TWO**i, 0, INFINITY)),
    *(total_over(X(h), in_set(T)), sup(X(h)), inf(X(h)), sup(a(i), from_to(x, n), i)),
    *(total_over(a(i), both(from_to(0, 3), ne(i, 2)), i), convergent(mean(log(X(w))))),
    *(every(h, in_set(), gt(X(h), 0)), every(h, in_set(T), lt(X(h), 0)), some(h, in_set(T), A(h))),
    *(some(h, TRUE, A(h)), every(h, TRUE, gt(log(X(h)), -9)), every(h, gt(log(X(h)), 0), A(h))),
    *(every(i, from_to(1, n), ge(a(i), 0)), every(i, from_to(0, n), ge(a(i), 0)), always(A(0))),
    *(every(x, both(le(0, x), le(x, 1)), whole(a(x))), every(h, gt(exp(X(h)), 1), A(h))),
    *(always(gt(norm(u), 2), u), every(i, both(whole(i), le(1, i)), le(a(i), 0))),
]


@pytest.mark.parametrize("term", INTERPRETED, ids=repr)
def test_a_term_has_its_value_in_a_model(term):
    assert check_interpretation(term)


def test_random_terms_have_their_values_in_a_model():
    told = 0
    for seed in range(500):
        terms = Terms(Random(seed))
        term = terms.random.choice((terms.number, terms.proposition, terms.vector))(seed % 5 + 1)
        try:
            told += check_interpretation(term)
        except Refused:  # a domain that is empty, or not decided
            continue
    assert told > 400


def refuted(conclusion, *given, link=0, fault=None, point=None, **changes):
    finding = Finding(
        "undefined" if fault else "refuted", POINT | (point or {}), link, fault, model(**changes)
    )
    return claim(conclusion, *given, converging=False), finding


any_set, any_law = variable("s", SET), variable("l", DISTRIBUTION)
SAME_MEMBERS = always(eq(in_set(S), in_set(T)), h)
NEVER = gt(0 * X(o), 0)
WRONG = {
    "a number is no element": (Claim((Relation(y, "==", o),)), refuted(NEVER)[1]),
    "an element is no number": (Claim((Relation(o, "==", y),)), refuted(NEVER)[1]),
    "it is true there": refuted(le(mean(X(w)) ** 2, mean(X(w) ** 2))),
    "a premise fails": refuted(NEVER, surely(ge(X(w), 0))),
    "a hypothesis fails": refuted(NEVER, ge(mean(X(w)), 9)),
    "a premise has no value": refuted(NEVER, A(1 + 0 * POLE)),
    "a premise is a number": (Claim((Relation(x, "<", x),), premises=(ZERO,)), refuted(NEVER)[1]),
    "it has no value there": refuted(gt(b(POLE), 9)),
    "no integer": refuted(ge(f(n), n), point={"n": HALF}),
    "a variable has no value": (claim(lt(f(variable("t")), 0)), refuted(NEVER)[1]),
    "an opaque value": refuted(lt(x**2, b(0)), point={"x": call("c")}),
    "a negative mass": refuted(ge(mean(A(w)), 0), **{MASS: table("pq", 2 - 3 * p)}),
    "a member with no mass": refuted(gt(mean(A(w)), 0), A(o), **{MASS: table("pq", 1 - p)}),
    "too much mass": refuted(le(mean(A(w)), 1), **{MASS: table("pq", 2)}),
    "the second distribution has too much": refuted(
        le(mean(A(w), Q), 1), **{MASS: table("pq", HALF + q)}
    ),
    "a function is not total": refuted(always(eq(f(x), f(x))), f=table("p", 1 / p)),
    "a table has an unknown": refuted(eq(f(1), 7), eq(f(1), f(1)), f=table("p", p + y)),
    "a table has a call": refuted(NEVER, f=table("p", g(p))),
    "a table has a vector": refuted(NEVER, f=table("u", norm(u))),
    "a table of another arity": refuted(NEVER, X=table("pq", 0)),
    "a vector of another size": refuted(eq(u, u + u), u=table("", 1, 2, 3)),
    "a number for a vector": refuted(eq(norm(u), 7), point={"u": ONE}),
    "no table": (claim(gt(g(0), 9)), refuted(NEVER)[1]),
    "two tables": (
        claim(NEVER),
        Finding("refuted", {}, model=Model(model().sizes, model().tables * 2)),
    ),
    "no elements": refuted(some(h, TRUE, eq(h, h)), sizes={"element": 0}),
    "a dimension 0": refuted(gt(trace(IDENTITY), 0), sizes={"d": 0}),
    "a large dimension": refuted(lt(trace(array_constant("identity", matrix("9", "9"))), 0)),
    "an element that is none": refuted(le(X(o), sup(X(h), TRUE)), o=table("", 2)),
    "a value that is no element": refuted(some(h, TRUE, eq(h, pick(x)))),
    "an element that varies": refuted(always(some(h, TRUE, eq(h, pick(x))))),
    "an element with no value": refuted(ne(pick(0 * POLE), w)),
    "a choice that is not decided": refuted(ne(piecewise(exp(x), o, o), o)),
    "not every set": refuted(some(any_set, TRUE, negation(in_set(any_set, w)))),
    "not every distribution": refuted(some(any_law, TRUE, eq(mean(A(w), any_law), 1))),
    "one set with two numbers": refuted(eq(S, T), SAME_MEMBERS, **{MEMBER: table("pq", 1 + q)}),
    "a function of such a set": refuted(eq(f(S), f(T)), SAME_MEMBERS, **{MEMBER: table("pq", 1)}),
    "such sets, not decided": refuted(
        eq(S, T),
        **{MEMBER: table("pq", piecewise(q, 1, sqrt(2) + sqrt(3) - sqrt(5 + 2 * sqrt(6))))},
    ),
    "one distribution with two numbers": refuted(eq(P, Q), **{MASS: table("pq", HALF)}),
    "a variable and a constant": refuted(eq(x, call("x")), x=table("", 7)),
    "a function with two sorts": refuted(eq(f(x), call("f", x, sort=INTEGER))),
    "outcomes that are numbers": refuted(le(mean(x, index=x), 0)),
    "numbers as members": refuted(negation(in_set(P, x))),
    "an empty supremum": refuted(NEVER, convergent(sup(X(h), B(h)))),
    "a series that diverges": refuted(NEVER, convergent(total(b(i), 1, INFINITY))),
    "a finite that is opaque": refuted(eq(operation("finite")(b(POLE)), 0)),
    "a sum over all integers": refuted(NEVER, convergent(total_over(b(i), whole(i), i))),
    "a sum over an interval": refuted(
        NEVER, convergent(total_over(b(x), both(le(0, x), le(x, 1)), x))
    ),
    "a sum over all vectors": refuted(
        NEVER, convergent(total_over(1, TRUE, variable("r", vector("1"))))
    ),
    "a guard that is not decided": refuted(
        gt(total_over(1, eq(sqrt(2) + sqrt(3), sqrt(5 + 2 * sqrt(6)))), 0)
    ),
    "a fault in the other branch": refuted(
        ge(piecewise(exp(x), b(0), POLE), 0), fault=Fault((0, 2), (), 0)
    ),
    "a fault in a quantifier": refuted(always(gt(POLE, b(x))), fault=Fault((0, 0, 0), (), 0)),
}
RIGHT = {
    "Jensen reversed": refuted(le(mean(X(w) ** 2), mean(X(w)) ** 2), convergent(mean(X(w)))),
    "matrices do not commute": refuted(eq(M * N, N * M)),
    "two sets": refuted(eq(S, T)),
    "two distributions": refuted(eq(f(P), f(Q))),
    "a quantified premise": refuted(le(total(a(i)), 0), every(i, from_to(1, n), ge(a(i), 0))),
    "no value": refuted(gt(log(a(1)), 0), fault=Fault((0,), (), 0)),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_model_refutes_nothing(name):
    try:
        goals = obligations(*WRONG[name])
    except Refused:
        return
    assert any(map(is_false, goals))


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_model_refutes(name):
    stated, finding = RIGHT[name]
    proofs = [evident(goal) for goal in obligations(stated, finding)]
    assert Theorem(stated, finding, proofs).verdict == finding.verdict
    world = TableWorld(finding.point, finding.model, typed_oracle.value)
    assert typed_oracle.status(stated, world) == ("undefined" if finding.fault else "fails")


@pytest.mark.parametrize(
    ("verdict", "stated"),
    [
        ("proved", claim(ge(total(sqrt(-1 - a(i) ** 2)), 0))),
        ("proved", claim(eq(M * N, N * M))),
        ("proved", claim(le(f(m), 1), every(i, from_to(2, 3), le(f(i), 1)))),
        ("proved", claim(ge(sup(X(h) ** 2), 0), converging=False)),
        ("proved", claim(ge(mean(sqrt(X(w))), 0))),
        ("proved", claim(A(o), gt(x, 0), lt(x, 0))),
        ("vacuous", claim(NEVER, convergent(mean(NOWHERE * X(w))))),
    ],
)
def test_a_wrong_typed_verdict_leaves_a_false_obligation(verdict, stated):
    assert any(map(is_false, obligations(stated, Finding(verdict, POINT))))
