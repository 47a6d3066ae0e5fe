"""Hints finish proofs that the search does not find, and bad ones cost only work."""

import pytest
from claim_tables import claim_of

from pacproofs.hints import Have, Induct, Split, Use, Via
from pacproofs.notation.plain import read_relations, read_term
from pacproofs.settle import settle

EFFORT = 0.05


def relation(text):
    return read_relations(text)[0]


FINISHED = {
    "via": (
        ("Integral((1 - x^2)^n, (x, 0, 1)) >= 2/(3*sqrt(n))", "n >= 2", "n"),
        [Via(read_term(f"Integral({f}, (x, 0, 1/sqrt(n)))")) for f in ("(1 - x^2)^n", "1 - n*x^2")],
    ),
    "use": (
        ("Sum(binomial(m, k), (k, 0, d)) <= (3/2)^m*2^d", "0 <= d <= m", "m d"),
        [Use("binomial_tail", (("x", read_term("1/2")),))],
    ),
    "have": (
        ("Integral(1/(1 + x^n), (x, 0, 2)) <= 1 + 1/(n - 1)", "n >= 2", ""),
        [
            Have(relation("Integral(1/(1 + x^n), (x, 0, 1)) <= 1")),
            Have(relation("Integral(1/(1 + x^n), (x, 1, 2)) <= 1/(n - 1)")),
        ],
    ),
    "induct": (
        ("Integral(t^n*exp(-t), (t, 0, x)) <= factorial(n)*(1 - exp(-x))", "x > 0; n >= 0", "n"),
        [Induct("n")],
    ),
    "split": (
        ("Integral(exp(-a*t)/(1 + t^2), (t, 0, oo)) <= 1.92/(1 + a^2)^(1/4)", "a > 0", ""),
        [Split(relation("a > 1"))],
    ),
}

BAD = {
    "a false fact": Have(relation("n < 0")),
    "a fact with no value": Have(relation("log(-n) < 1")),
    "a bound on the wrong side": Via(read_term("-1")),
    "a split on another variable": Split(relation("z > 0")),
    "induction on no variable": Induct("z"),
    "a lemma that does not fit": Use("pinsker"),
    "a lemma outside its range": Use("log_tangent", (("x", read_term("-n")),)),
}


@pytest.mark.parametrize("kind", FINISHED)
def test_a_hint_finishes_a_proof(kind):
    row, hints = FINISHED[kind]
    effort = 0.07 if kind == "have" else 0.04
    assert settle(claim_of(*row), effort=effort).verdict == "tested"
    assert settle(claim_of(*row), hints, effort=effort).verdict == "proved"


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_hint_changes_no_verdict(kind):
    for bound, verdict in (("2*sqrt(n)", "proved"), ("1.9*sqrt(n)", "refuted")):
        claim = claim_of(f"Sum(1/sqrt(k), (k, 1, n)) <= {bound}", "n >= 1", "n")
        assert settle(claim, [BAD[kind]]).verdict == verdict


def test_a_hint_that_leads_nowhere_gives_way_to_the_search():
    claim = claim_of(
        "factorial(a + b) <= factorial(a)*factorial(b)*2^(a + b)", "a >= 0; b >= 0", "a b"
    )
    assert settle(claim, [Induct("a")]).verdict == "proved"


def test_a_hint_that_names_no_lemma_is_an_error():
    outcome = settle(claim_of("x^2 >= 0", "", ""), [Use("no_such_lemma")])
    assert (outcome.verdict, outcome.message) == ("error", "a hint names no lemma")
