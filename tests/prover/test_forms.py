"""Each reduction of an algebraic inequality proves claims of its kind, and the proofs replay."""

import json

import pytest
from claim_tables import claim_of

from pacproofs.kernel.certificates import replay
from pacproofs.kernel.proofs import standard_precision
from pacproofs.kernel.theorems import truth
from pacproofs.prover.engine import Prover
from pacproofs.prover.forms import search
from pacproofs.prover.tactics.tangent_lines import at_equal_values
from pacproofs.settle import settle

POSITIVE = "a > 0; b > 0; c > 0"
NONNEGATIVE = "a >= 0; b >= 0; c >= 0"
THREE_SURDS = "a/sqrt(a^2 + 8*b*c) + b/sqrt(b^2 + 8*c*a) + c/sqrt(c^2 + 8*a*b) >= 1"

BY_FORMS = {
    "a linear constraint": ("a/(1+b^2) + b/(1+c^2) + c/(1+a^2) >= 3/2", f"{POSITIVE}; a+b+c == 3"),
    "a product": ("1/(a^2+a+1) + 1/(b^2+b+1) + 1/(c^2+c+1) >= 1", f"{POSITIVE}; a*b*c == 1"),
    "a sphere": ("a*b/c + b*c/a + c*a/b >= sqrt(3)", f"{POSITIVE}; a^2 + b^2 + c^2 == 1"),
    "a bound on the scale": ("a^3/b + b^3/c + c^3/a >= 1", f"{POSITIVE}; a*b + b*c + c*a >= 1"),
    "a constraint made linear": ("a + b + c >= 6", f"{POSITIVE}; a*b*c == a + b + c + 2"),
    "a triangle": (
        "sqrt(a+b-c) + sqrt(b+c-a) + sqrt(c+a-b) <= sqrt(a) + sqrt(b) + sqrt(c)",
        f"{POSITIVE}; a + b > c; b + c > a; c + a > b",
    ),
    "a box": ("(a + b + c)*(1/a + 1/b + 1/c) <= 10", "1 <= a <= 2; 1 <= b <= 2; 1 <= c <= 2"),
    "an uneven tight point": ("sqrt(a^2 + 4) + sqrt(b^2 + 9) >= 13", "a > 0; b > 0; a + b == 12"),
    "square roots": (THREE_SURDS, POSITIVE),
    "cube roots, irrational where tight": (
        "(a+2*b)^(1/3) + (b+2*c)^(1/3) + (c+2*a)^(1/3) <= 3*3^(1/3)",
        f"{NONNEGATIVE}; a + b + c == 3",
    ),
    "roots in divisors": (
        "a/(a+sqrt((a+b)*(a+c))) + b/(b+sqrt((b+c)*(b+a))) + c/(c+sqrt((c+a)*(c+b))) <= 1",
        POSITIVE,
    ),
    "an irrational zero on a face": ("((a-b)*(b-c)*(c-a))^2 <= (a+b+c)^6/108", NONNEGATIVE),
    "absolute values": ("abs(a - 2*b) + abs(2*a - b) >= a + b", ""),
    "a divisor that is 0 on faces": ("a^2 + b*c > 0", f"{NONNEGATIVE}; a*b + b*c + c*a == 1"),
}
BY_TANGENTS = {
    "a sum": ("a*log(a) + b*log(b) + c*log(c) >= 0", f"{POSITIVE}; a + b + c == 3"),
    "a product": ("exp(a) + exp(b) + exp(c) >= 3*e", f"{POSITIVE}; a*b*c >= 1"),
    "a product to be bounded": ("a^a*b^b*c^c >= 1/3", f"{POSITIVE}; a + b + c == 1"),
}


def closes(tactic, text, where):
    with standard_precision():
        prover, goal = Prover(), truth(claim_of(text, where, ""))[-1]
        prover.insist(tactic, [goal], 20_000)
        return prover.prove_all([goal], 0) is not None


@pytest.mark.parametrize("kind", BY_FORMS)
def test_forms_close_their_kinds_of_goal(kind):
    assert closes(search.by_forms, *BY_FORMS[kind])
    assert not closes(lambda *_: iter(()), *BY_FORMS[kind])


@pytest.mark.parametrize("kind", BY_TANGENTS)
def test_tangent_lines_close_their_kinds_of_goal(kind):
    assert closes(at_equal_values, *BY_TANGENTS[kind])


def test_a_claim_that_is_barely_false_is_not_closed():
    assert not closes(
        lambda *each: search.by_forms(*each, 10_000), f"{THREE_SURDS}.00001", POSITIVE
    )


def test_the_whole_search_comes_to_forms_and_the_proof_replays():
    outcome = settle(claim_of(THREE_SURDS, POSITIVE, ""), certify=True)
    assert replay(json.loads(json.dumps(outcome.certificate))).verdict == "proved"


def test_a_low_effort_does_not_come_to_forms(monkeypatch):
    monkeypatch.setattr(search, "by_forms", lambda *_: pytest.fail("it was asked"))
    assert settle(claim_of(THREE_SURDS, POSITIVE, ""), effort=0.15).verdict == "tested"
