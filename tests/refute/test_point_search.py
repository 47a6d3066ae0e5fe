import os
import subprocess
import sys
from itertools import islice

import pytest
from flint import fmpq

from pacproofs.notation.plain import read_claim
from pacproofs.notation.printing import plain
from pacproofs.numeric.evaluate import judge
from pacproofs.refute.search import Search


def claim_of(text):
    """From 'claim | hypothesis; hypothesis | integers'."""
    claim, where, integers = (*text.split("|"), "", "")[:3]
    return read_claim(claim, [fact for fact in where.split(";") if fact.strip()], integers.split())


def first_suspect(claim):
    search = Search(claim)
    return next(point for stage in range(4) for point in search.suspects(stage))


def written(point):
    return {name: plain(value) for name, value in point.items()}


@pytest.mark.parametrize(
    "text",
    [
        "x > 0 | 1e40 < x < 1e40 + 1e-30",
        "x > 0 | 0 < x < 1e-500",
        "x > 0 | x*(1 + exp(-100)) <= x",
        "x > y | 0 < x < exp(-10^6); y < 5",
        "n > y | n > exp(exp(20)); y < 5 | n",
        "x > 0 | pi < x < pi + 1e-50",
        "x > y | x^2 + y^2 == 3; x > y; y > 1",
        "n > 0 | n == floor(2/eps); 0 < eps < 1; n >= 1000 | n",
        "n > 0 | floor(sqrt(n)) == 1000 | n",
        "k > 0 | 3*k + 7*l == 100; k >= 0; l >= 0 | k l",
        "k > 0 | 1 <= k <= n - 2; n <= m/50 | k n m",
        "x > 0 | x*exp(x) > 1000; x*exp(x) < 1000.001",
        "x > 0 | cos(x) > 0.99; 3 < x < 8",
        "a > 0 | a*b*c == 7; a > b; b > c; c > 1",
    ],
)
def test_allowed_points_satisfy_the_hypotheses(text):
    claim = claim_of(text)
    points = list(islice(Search(claim).allowed_points(), 3))
    assert judge(claim, points[0]).status in ("holds", "fails", "tie")
    assert all(judge(claim, point)[:2] != ("outside", True) for point in points)


def test_the_first_allowed_point_is_simple():
    claim = claim_of("m > 0 | 0 < eps < 1/4; 0 < delta < 1; m >= 2 | m")
    point = next(Search(claim).allowed_points())
    assert written(point) == {"delta": "0.5", "eps": "0.1", "m": "2"}


@pytest.mark.parametrize(
    "text", ["n < 0 | 3 < 2*n < 4 | n", "x > 5 | x < 0; sqrt(x) >= 0", "x < 0 | 2 < 1"]
)
def test_contradictory_hypotheses_give_no_point(text):
    search = Search(claim_of(text))
    assert [*search.allowed_points(work=3000), *search.suspects(1)] == []


@pytest.mark.parametrize(
    ("text", "status", "witness"),
    [
        ("1/(4*eps) <= -1/log(1 - 2*eps) | 0 < eps < 0.39841", "fails", {"eps": "0.398409"}),
        ("tan(pi*eps) <= 2*pi*eps | 0 < eps < 1/2", "fails", {"eps": "0.4"}),
        ("x^4 + 4 > 4*x^2 | x > 0", "tie", {"x": "sqrt(2)"}),
        ("log(x) < x/e | x > 0", "tie", {"x": "e"}),
        ("exp(x) - 3*x > 3 - 3*log(3)", "tie", {"x": "log(3)"}),
        ("x + 7/x > 2*sqrt(7) | x > 0", "tie", {"x": "sqrt(7)"}),
        ("x*exp(-3.7*x) < 1/(3.7*e) | x > 0", "tie", {"x": "10/37"}),
        ("tan(x)^2 >= 0 | 1 < x < 2", "undefined", {"x": "pi/2"}),
        ("1/(n - 123457)^2 > 0 | n >= 1 | n", "undefined", {"n": "123457"}),
        ("abs(sin(n)) > 0.00004 | 1 <= n <= 700 | n", "fails", {"n": "355"}),
        ("log(log(x)) < 4.3 | x >= 3", "fails", {"x": "1e33"}),
        ("log(1/x) < 1000 | 0 < x < 1", "fails", {"x": "1e-435"}),
        ("(x - 3)^2 + (y + 7)^2 > 0", "tie", {"x": "3", "y": "-7"}),
        ("floor(log(1000)/log(10)) < 3", "tie", {}),
    ],
)
def test_witnesses_are_exact_and_simple(text, status, witness):
    claim = claim_of(text)
    point = first_suspect(claim)
    assert (judge(claim, point).status, written(point)) == (status, witness)


@pytest.mark.parametrize(
    "text",
    [
        "m > log(1/d)/(4*eps) | 0 < eps < 0.39841; 0 < d < 1; (1 - 2*eps)^m <= d; m >= 0 | m",
        "x + 2*y <= 2.236 | x^2 + y^2 == 1",
        "x*y*z <= 0.037037 | x > 0; y > 0; z > 0; x + y + z == 1",
        "(x - 1.37)^2 + 100*(y - x^2)^2 > 1e-9",
        "x*log(x) >= -1/e + 1e-12 | x > 0",
        "H*(1 - eps)^m <= d | H >= 7; 0 < eps < 1; 0 < d < 1; m == floor(log(H/d)/eps) | H m",
        "abs(cos(n)) > 1e-7 | n >= 1 | n",
        "log(n) < 1e6 | n >= 1 | n",
        "Sum(1/k, (k, 1, n)) < 8 | n >= 1 | n",
        "Integral(t^a, (t, 0, 1)) <= 1/(a + 1.0001) | a >= 0",
        "x*exp(-x) > 0 | x > -1",
        "1/x > 0 | -1 < x < 1",
    ],
)
def test_plain_failures_are_found_and_preferred(text):
    claim = claim_of(text)
    assert judge(claim, first_suspect(claim)).status == "fails"


@pytest.mark.parametrize(
    "text",
    [
        "1 - exp(-x) < 1 | x > 0",
        "log(1 + x) <= x | x > -1",
        "sqrt(x + 1) > sqrt(x) | 1e17 <= x <= 1e40",
        "log(a*b) == log(a) + log(b) | a > 0; b > 0",
        "x*y <= exp(x) + y*(log(y) - 1) | y > 0",
    ],
)
def test_true_claims_give_no_suspects(text):
    search = Search(claim_of(text))
    assert [point for stage in range(3) for point in search.suspects(stage)] == []
    assert search.tried > 200
    assert 0 <= search.smallest_margin < 1e-3


def test_a_seed_leads_to_a_needle():
    needle = "2*exp(-1e14*(x*exp(x) - 5)^2*(1 + y^2))"
    claim = claim_of(f"max({needle}, 0.5) < 1 | 0 < x < 9; 0 < y < 1")
    seed = {"x": fmpq(132672467, 10**8), "y": fmpq(1, 2)}
    assert list(Search(claim).suspects(1, share=0.1)) == []
    assert list(Search(claim).suspects(1, [seed], share=0.1))


def test_a_failure_found_far_out_is_brought_in():
    where = "0 < eps < 0.39841; 0 < d < 1; m > -1/log(1 - 2*eps)*log(1/d)"
    point = first_suspect(claim_of(f"m > log(1/d)/(4*eps) | {where} | m"))
    assert written(point)["m"] == "1"
    assert all(len(text) <= 9 for text in written(point).values())


def test_ties_are_few():
    search = Search(claim_of("sin(x)^2 + cos(x)^2 < 1"))
    assert 1 <= len(list(search.suspects(2))) <= 4


def test_the_search_repeats_and_imports_nothing_heavy():
    program = """
import sys
from pacproofs.notation.plain import read_claim
from pacproofs.refute.search import Search
search = Search(read_claim("a*b*c <= 0.037", ["a > 0", "b > 0", "c > 0", "a + b + c == 1"], []))
print([list(search.suspects(stage)) for stage in range(3)], search.tried)
assert not {"sympy", "numpy", "hypothesis"} & set(sys.modules)
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1
