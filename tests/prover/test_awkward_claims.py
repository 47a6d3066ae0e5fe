"""Claims whose form is awkward for the search, though their truth is plain."""

import pytest
from claim_tables import replayed

SYSTEM = [
    "2a + b + c + d + f == 4",
    "a + 2b + c + d + f == 5",
    "a + b + 2c + d + f == 6",
    "a + b + c + 2d + f == 7",
    "a + b + c + d + 2f == 8",
]


@pytest.mark.parametrize(
    ("claim", "where", "verdict"),
    [
        ("Sum(Sum(j, (j, k, k + 1)), (k, 1, 30)) == 960", "", "proved"),
        ("Integral(x, (x, -oo, oo)) == 0", "", "undefined"),
        ("Sum(-k, (k, 1, oo)) <= 0", "", "undefined"),
        ("f == 3", ";".join(SYSTEM), "proved"),
        ("f == 2", ";".join(SYSTEM), "refuted"),
        ("f >= 0", ";".join(SYSTEM[:4]), "refuted"),
        ("f == 2", ";".join([*SYSTEM, "a == b"]), "vacuous"),
        ("log(max(exp(2*x), exp(3*x))) >= 3*x", "", "proved"),
        ("x <= 0", "exp(2*x) >= exp(3*x)", "proved"),
        ("x < 0", "exp(2*x) >= exp(3*x)", "refuted"),
        ("x == y", "exp(x) == exp(y)", "proved"),
        ("real_root(-8, 3) == -2", "", "proved"),
        ("real_root(x, 3)^3 == x", "", "proved"),
        ("real_root(x, 3) >= 0", "", "refuted"),
        ("real_root(a*b*c, 3) <= (a + b + c)/3", "a, b, c >= 0", "proved"),
        ("(-8)^(1/3) == -2", "", "undefined"),
    ],
)
def test_it_is_settled(claim, where, verdict):
    assert replayed(claim, where, "") == verdict


def test_a_hypothesis_in_which_a_sum_cancels_is_no_bound_on_it():
    a, b = "Sum(a(i), i in 1..n)", "Sum(b(i), i in 1..n)"
    where = f"a, b sequences; n in Z; ({a} + 1)^2 - {a}^2 - 2*{a} >= x; {b} >= y"
    assert replayed(f"{a} <= {b}", where, "") == "refuted"


def test_a_maximum_of_two_numbers_may_be_set_against_a_mean():
    claim = "max(E[X], 1/2) > Sup(x, x in 1..2)"
    assert replayed(claim, "X random; X == 3", "") != "refuted"
