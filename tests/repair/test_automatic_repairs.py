import pytest
from flint import fmpq

from pacproofs.kernel.certificates import replay
from pacproofs.notation.plain import read_claim
from pacproofs.repair.automatic import repairs
from pacproofs.settle import settle


def repaired(claim, where=(), integers=(), **options):
    parsed = read_claim(claim, where, integers)
    return repairs(parsed, settle(parsed), **options)


def test_a_range_comes_with_its_threshold_and_a_certificate():
    first, *_ = repaired("1/(4*eps) <= -1/log(1 - 2*eps)", ["0 < eps < 0.39841"], certify=True)
    assert first.sentence == "holds for ε ≤ 0.398406; fails from 0.398407"
    assert first.threshold == (fmpq(398406, 10**6), fmpq(398407, 10**6))
    assert first.claim == read_claim("1/(4*eps) <= -1/log(1 - 2*eps)", ["0 < eps <= 0.398406"], [])
    theorem = replay(first.certificate)
    assert (theorem.verdict, theorem.claim) == ("proved", first.claim)


@pytest.mark.parametrize(
    ("claim", "where", "integers", "kind", "sentence"),
    [
        ("x^2 + 1 > 2*x", [], [], "relation", "holds with ≥ in place of >"),
        ("2^n >= n^2", ["n >= 1"], ["n"], "range", "holds for n ≥ 4; fails from 3"),
        ("x^2 <= 2", ["-1.5 <= x <= 1.5"], [], "range", "holds for −1.41421 ≤ x ≤ 1.41421"),
        ("sin(x) >= 0.64*x", ["0 <= x <= pi/2"], [], "constant", "holds with 2/π (about 0.636619)"),
        ("(a + b)^2 == a^2 + 3*a*b + b^2", [], [], "constant", "holds with 2 in place of 3"),
        ("floor(x) >= x", ["x > 0"], [], "rounding", "holds with ⌈x⌉ in place of ⌊x⌋"),
        ("x/x == 1", [], [], "condition", "holds for x ≠ 0"),
        ("1/(d - 1) > 0", ["d >= 1"], ["d"], "condition", "holds for d ≥ 2"),
        ("log(p) + log(1 - p) < 0", ["0 <= p <= 1"], [], "condition", "p > 0"),
        ("abs(i - j) >= 1", [], ["i", "j"], "condition", "holds for i ≠ j"),
        ("x*log(x) <= 0", ["0 <= x <= 1.1"], [], "range", "given x > 0, holds for x ≤ 1;"),
    ],
)
def test_each_kind_of_slip_is_repaired(claim, where, integers, kind, sentence):
    found = repaired(claim, where, integers)
    assert any(repair.kind == kind and sentence in repair.sentence for repair in found)
    assert all(settle(repair.claim).verdict == "proved" for repair in found)


def test_a_claim_that_is_nowhere_defined_gets_no_vacuous_repair():
    assert repaired("log(x) <= 1", ["-2 <= x <= -1"]) == []


@pytest.mark.parametrize("claim", ["P <= exp(-n)", "P <= delta", "P >= 1 - delta"])
def test_no_repair_makes_a_bound_on_a_probability_trivial(claim):
    assert repaired(claim, ["0 <= P <= 1", "0 < delta < 1", "n >= 1"]) == []


def test_a_term_is_added_where_the_claim_still_says_something():
    assert any("0.25 added on the right" in each.sentence for each in repaired("x <= x^2"))


def test_a_true_claim_needs_no_repair():
    assert repaired("x^2 >= 0") == []


def test_no_time_means_no_repair():
    assert repaired("x^2 + 1 > 2*x", seconds=0) == []
