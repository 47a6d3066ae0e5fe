"""sympy's reversed sums are not empty. No verdict may hold under only one of the two meanings."""

import pytest
from sympy import Eq, Integral, Product, Rational, Sum, oo, symbols

from pacproofs import best_constant, points, prove, widest_range

j, k, n = symbols("j k n", integer=True)
t = symbols("t", real=True)
COUNT = Sum(1, (k, 1, n))


@pytest.mark.parametrize(
    ("claim", "where", "wanted"),
    [
        (COUNT >= 0, [], "n >= 0"),
        (COUNT >= 0, [n >= -1], "n >= 0"),
        (Eq(COUNT, n), [], "n >= 0"),
        (Product(2, (k, 1, n)) >= 1, [], "n >= 0"),
        (Eq(Sum(k, (k, 5, 1)), 0, evaluate=False), [], "1 >= 4"),
        (n >= -5, [COUNT < 0], "n >= 0"),
        (n > 0, [Sum(-1, (k, 1, n)) > 0], "n >= 0"),
        (Sum(1, (j, 3, k), (k, 1, n)) >= 0, [n >= 1], "k >= 2"),
        (Sum(Sum(1, (j, 3, n)), (n, 1, n)) >= 0, [n >= 5], ">= 2"),
        (Integral(t * COUNT, (t, 0, 1)) >= 0, [], "n >= 0"),
        (Sum(2**k, (k, 0, -oo)) >= t, [], "swap its ends"),
    ],
)
def test_a_range_that_may_be_reversed_is_asked_for(claim, where, wanted):
    result = prove(claim, where)
    assert result.verdict == "error"
    assert result.message.endswith(wanted)


@pytest.mark.parametrize(
    ("claim", "where", "verdict"),
    [
        (Eq(COUNT, n), [n >= 0], "proved"),
        (COUNT >= 1, [n >= 0], "refuted"),
        (Sum(1, (j, 1, k), (k, 1, n)) >= 0, [n >= 0], "proved"),
        (Sum(Rational(1, 2) ** k, (k, 0, oo)) <= 2, [], "proved"),
        (COUNT >= 0, [n > 0, n < 0], "vacuous"),
        ("Sum(1, (k, 1, n)) >= 0", [n <= 0], "proved"),
    ],
)
def test_a_claim_with_one_meaning_gets_its_verdict(claim, where, verdict):
    assert prove(claim, where, repair=False).verdict == verdict


def test_sharpening_and_points_do_not_stray_into_reversed_ranges():
    with pytest.raises(ValueError, match="reversed"):
        widest_range(COUNT >= 0, [n >= 5], variable=n)
    with pytest.raises(ValueError, match="reversed"):
        best_constant(COUNT >= -3, [n <= 5], constant=3)
    with pytest.raises(ValueError, match="reversed"):
        points([COUNT <= 3])


def test_steps_of_a_derivation(block):
    found = block(
        "r.claim(Sum(1, (i, 1, n)) >= 0, 'bare')",
        "r.claim(Sum(1, (i, 1, n)) >= 0, 'ranged', given=n >= 0)",
        "r.claim(P(n) <= Sum(M(i), (i, 1, n)), 'vouched', assumed='a reason')",
        "r.claim(n > 0, 'supposed', given=Sum(-1, (i, 1, n)) > 0)",
    )
    assert found.verdicts == ["error", "proved", "error", "error"]
    assert "n >= 0" in found["bare"].message


def test_a_definition_carries_its_meaning_into_a_string(derive):
    found = derive(
        """
        with paper.result("A") as a:
            a.define("S", Sum(1, (i, 1, n)), of=[n])
        with paper.result("B") as b:
            b.claim("S(n) >= 0", "defined in sympy")
        with paper.result("C") as c:
            c.claim("Sum(1, (i, 1, n)) >= 0", "typed")
        """
    )
    assert (found["defined in sympy"].verdict, found["typed"].verdict) == ("error", "proved")
