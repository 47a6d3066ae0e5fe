"""Each technique settles claims of its kind with no hint, and the certificate replays."""

import json

import pytest

from pacproofs.kernel.certificates import replay
from pacproofs.notation.plain import read_claim
from pacproofs.settle import settle

TRUE = {
    "linear facts": ("x < 7*z + 2", "x < 2*y; y < 3*z + 1; z > 0", ""),
    "factoring": ("x^3 + 2 >= 3*x", "x >= -2", ""),
    "equations": ("k*l >= n", "k >= 1; l >= 1; n == k + l - 1", "k l n"),
    "a walk from a closed end": ("log(1 + x) >= x - x^2/2", "x >= 0", ""),
    "a walk from a limit": ("x*log(x) >= x - 1", "x > 0", ""),
    "a walk from infinity": ("atan(x) > pi/2 - 1/x", "x > 0", ""),
    "a solved hypothesis": ("m >= log(1/d)/(2*p)", "0 < p < 1/2; d > 0; m >= 0; (1-p)^m <= d", "m"),
    "a critical point": ("a/x + b*x >= 2*sqrt(a*b)", "a > 0; b > 0; x > 0", ""),
    "concavity": ("a^t <= 1 + t*(a - 1)", "a > 0; 0 <= t <= 1", ""),
    "boxes": ("x*sin(x) + cos(3*x) < 2.9", "0 <= x <= 3", ""),
    "high-order touching": ("(sin(x)/x)^3 > cos(x)", "0 < x < pi/2", ""),
    "a dominant summand": ("log(x)^2 + 3*log(x) <= 40*x^(1/4)", "x >= 1", ""),
    "scaling": ("(a - b)/(log(a) - log(b)) <= (a + b)/2", "a > b > 0", ""),
    "a recurring exponential": ("floor(2*a^n) >= a^n", "a >= 1; n >= 0", ""),
    "Stirling": ("factorial(n) <= e*n^(n + 1/2)*exp(-n)", "n >= 1", "n"),
    "gamma ratios": ("gamma(x + 1/2) <= sqrt(x)*gamma(x)", "x > 0", ""),
    "a Gaussian tail": ("erf(x) >= 1 - exp(-x^2)", "x >= 0", ""),
    "pieces": ("abs(max(a, c) - max(b, c)) <= abs(a - b)", "", ""),
    "a branch of a maximum": ("min(1, x) <= 2*log(1 + x)", "x >= 0", ""),
    "a ceiling": ("exp(-m*p) <= d", "p > 0; 0 < d < 1; m == ceil(log(1/d)/p)", "m"),
    "integer rounding": ("ceil(n/k) <= (n + k - 1)/k", "n >= 0; k >= 1", "n k"),
    "remainders": ("floor(n*(n + 1)/2) == n*(n + 1)/2", "", "n"),
    "parity": ("(-1)^n + 1 >= cos(pi*n)", "", "n"),
    "a period": ("cos(sin(x)) > sin(cos(x))", "", ""),
    "angles": ("4*atan(1/5) - atan(1/239) == pi/4", "", ""),
    "nested roots": ("sqrt(3 + 2*sqrt(2)) == 1 + sqrt(2)", "", ""),
    "many digits": ("exp(pi*sqrt(163)) < 640320^3 + 744", "", ""),
    "a margin far below the size of the terms": (
        "abs(exp(x) - Sum(x^k/factorial(k), (k, 0, 7))) <= 3e-21",
        "abs(x) <= 1/100",
        "",
    ),
    "a mirror image": ("-p*lg(p) - (1-p)*lg(1-p) <= (4*p*(1-p))^(1/log(4))", "0 < p < 1", ""),
    "a table of signs": (
        "log(1 - p + p*exp(t)) <= t*p + t^2*(1 - 2*p)/(4*log((1 - p)/p))",
        "0 < p < 1/2",
        "",
    ),
    "a series from 0": (
        "abs(Sum(x^(i + 1)/(i + 1), (i, 0, n - 1)) + log(1 - x)) <= abs(x)^(n + 1)/(1 - abs(x))",
        "abs(x) < 1; n >= 0",
        "n",
    ),
    "a plane and a sphere": ("a <= 3", "a + b + c + d == 6; a^2 + b^2 + c^2 + d^2 == 12", ""),
    "a contrapositive": ("x <= b^2 + 2*c", "b >= 0; c >= 0; x >= 0; x <= b*sqrt(x) + c", ""),
}


def claim_of(text, where, integers):
    return read_claim(text, filter(None, where.split(";")), integers.split())


@pytest.mark.parametrize("technique", TRUE)
def test_a_true_claim_is_proved(technique):
    claim = claim_of(*TRUE[technique])
    outcome = settle(claim, effort=0.3, certify=True)
    assert outcome.verdict == "proved", outcome.message
    theorem = replay(json.loads(json.dumps(outcome.certificate)))
    assert (theorem.claim, theorem.verdict) == (claim, "proved")


@pytest.mark.parametrize(
    ("text", "where", "integers", "verdict"),
    [
        ("x^4 + 4 > 4*x^2", "", "", "refuted"),
        ("sin(x) + 2*cos(x) < sqrt(5)", "", "", "refuted"),
        ("x/x == 1", "", "", "undefined"),
        ("n > 0", "3 < 2*n < 4", "n", "vacuous"),
        ("x > 0", "0 < x < 1; log(x) > 0", "", "vacuous"),
    ],
)
def test_other_verdicts_have_certificates_too(text, where, integers, verdict):
    outcome = settle(claim_of(text, where, integers), certify=True)
    assert outcome.verdict == replay(outcome.certificate).verdict == verdict


def test_an_open_claim_says_where_the_search_got_stuck():
    outcome = settle(claim_of("abs(sin(n)) > 1/n^9", "n >= 2", "n"), effort=0.02)
    assert outcome.verdict == "tested"
    assert "no counterexample at" in outcome.message
    assert "stuck at" in outcome.message


def test_a_proof_does_not_depend_on_the_claims_before_it():
    claims = [claim_of(*TRUE[name]) for name in ("concavity", "a ceiling", "scaling", "boxes")]
    forward = [settle(claim, certify=True).certificate for claim in claims]
    backward = [settle(claim, certify=True).certificate for claim in reversed(claims)]
    assert forward == backward[::-1]
