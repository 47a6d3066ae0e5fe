import math

import pytest
from opaque_claims import (
    TWINS,
    E,
    H,
    X,
    a,
    c,
    claim,
    f,
    h,
    i,
    le,
    lt,
    member,
    n,
    norm,
    sqrt,
    t,
    total,
    u,
    x,
    y,
)

from pacproofs.kernel.certificates import replay
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.propositions import TRUE, for_all
from pacproofs.kernel.terms import HALF, INFINITY, ONE, call, node, variable
from pacproofs.notation.plain import read_claim
from pacproofs.numeric.evaluate import Status
from pacproofs.refute.models import Impression, candidates, glance, pool
from pacproofs.refute.models.model_search import status_in
from pacproofs.refute.strategies import find_countermodel
from pacproofs.repair.automatic import repairs
from pacproofs.settle import refute


@pytest.mark.parametrize("name", TWINS)
def test_a_slip_has_a_small_model(name):
    false, _ = TWINS[name]
    point, model = next(candidates(false, 1.0))
    assert status_in(false, point, model) in (Status.FAILS, Status.TIE)
    assert all(size <= 3 for _, size in model.sizes)


@pytest.mark.parametrize("name", TWINS)
def test_a_true_claim_fails_in_no_model(name):
    _, true = TWINS[name]
    assert all(status_in(true, *each) is Status.UNDEFINED for each in candidates(true, 0.1))


def test_the_search_repeats():
    false, _ = TWINS["Chebyshev"]
    assert list(candidates(false, 0.1)) == list(candidates(false, 0.1))


def test_a_premise_that_does_not_bear_on_the_claim_is_met_too():
    false = claim(le(E(X**2), E(X) ** 2), le(1, n), lt(7, total(a(n))), lt(f(c), -3))
    assert status_in(false, *next(candidates(false, 0.1))) is Status.FAILS


def test_a_side_with_no_value_is_found():
    undefined = claim(le(0, total(sqrt(-1 - a(n) ** 2))), le(1, n))
    assert status_in(undefined, *next(candidates(undefined, 0.1))) is Status.UNDEFINED


@pytest.mark.parametrize("name", ["Jensen", "suprema", "expansion", "uniform convergence"])
def test_a_pool_tells_a_slip_from_what_was_meant(name):
    false, true = TWINS[name]
    examples = pool(false)
    assert any(each.breaks(false.links) for each in examples)
    assert not any(each.breaks(true.links) for each in examples)


def test_a_name_with_two_numbers_of_arguments_has_no_table():
    assert pool(claim(le(a(1, 1) + a(1, 2), a(1) + a(2)))) == []


def test_a_set_of_both_vectors_and_elements_has_models_only_on_a_line():
    link = le(norm(x), norm(y))
    examples = pool(claim(link, member(x, H), node("Exists", TRUE, h, member(h, H))))
    assert {dict(each.model.sizes)["d"] for each in examples} == {1}


def test_a_set_of_vectors_with_a_known_member():
    false = claim(le(norm(x), norm(y)), member(x, H), node("Exists", TRUE, u, member(u, H)))
    assert any(each.breaks(false.links) for each in pool(false))


@pytest.mark.parametrize("name", ["Jensen", "squared sum", "expansion"])
def test_a_glance_tells_a_slip_from_what_was_meant(name):
    assert [glance(each) for each in TWINS[name]] == [Impression.FALSE, Impression.TRUE]


def test_a_glance_passes_over_a_premise_that_no_model_decides():
    series = node("convergent", total(a(i), high=INFINITY))
    assert glance(claim(le(a(1), a(2)), series)) is Impression.FALSE


def test_a_glance_trusts_no_failure_that_a_further_instance_rules_out():
    falling = for_all([t], le(0, t), le(a(t + 1), a(t)))
    assert glance(claim(le(a(c + 2), a(c)), le(0, c), falling)) is not Impression.FALSE


def test_a_term_has_a_value_in_a_model_that_has_its_symbols():
    for example in pool(TWINS["signs"][1]):
        assert (example.value(E(X)), example.value(E(X**2))) == (0, 1)
        assert math.isnan(example.value(f(ONE)))


@pytest.mark.parametrize("name", ["Jensen", "squared sum", "union bound", "expansion", "hinge"])
def test_hypothesis_draws_models(name):
    false, true = TWINS[name]
    _, found = find_countermodel(false, 100, lambda *candidate: candidate)
    assert status_in(false, *found) is Status.FAILS
    assert find_countermodel(true, 20, lambda *candidate: candidate) == (20, None)


def test_no_example_is_counted_where_there_is_no_model():
    impossible = claim(le(E(X), 0), lt(E(X**2), 0))
    assert find_countermodel(impossible, 20, lambda *candidate: candidate) == (0, None)


@pytest.mark.parametrize("name", TWINS)
def test_the_kernel_confirms_a_model(name):
    outcome = refute(TWINS[name][0], certify=True)
    assert (replay(outcome.certificate).verdict, bool(outcome.model)) == ("refuted", True)


def sentences(false):
    found = repairs(false, refute(false), certify=True)
    assert all(replay(each.certificate).verdict == "proved" for each in found)
    return [each.sentence for each in found]


def test_an_opaque_claim_is_repaired():
    assert "holds with a factor 2 on the right" in sentences(TWINS["uniform convergence"][0])
    assert "holds with ≥ in place of ≤" in sentences(claim(le(f(c) ** 2 + 1, 2 * f(c))))
    assert sentences(claim(le(f(c), f(c) + c * f(c) ** 2))) == ["holds for c ≥ 0"]


def test_a_probability_is_not_repaired_by_a_bound_of_one():
    probability = E(le(0, X))
    false = claim(le(probability, HALF), le(probability, 1))
    assert sentences(false) == []


@pytest.mark.parametrize(
    ("false", "given"),
    [
        ("Var[X - Y] == Var[X] - Var[Y]", "iid(X, Y)"),
        ("E[X*Y] == p", "independent(X, Y) and bernoulli(X, p) and bernoulli(Y, p)"),
        ("E[X*Y] == E[X*E[Y | G]]", "G sigma-algebra"),
    ],
)
def test_a_model_meets_independence_equal_laws_and_conditioning(false, given):
    outcome = refute(read_claim(false, ["X, Y random", given]), certify=True)
    assert replay(outcome.certificate).verdict == "refuted"


def test_one_name_with_two_arities_has_no_model():
    x = variable("x")
    assert not list(candidates(Claim((Relation(call("f", x), "<", call("f", x, x) + call("f")),))))
