"""The library: each lemma is a theorem, is found by matching, and is listed in the manual."""

import re
from itertools import takewhile
from pathlib import Path

import pytest
from claim_tables import replayed

from pacproofs.kernel.proofs import standard_precision
from pacproofs.kernel.theorems import Finding, Theorem, allowed, truth
from pacproofs.lemmas import LEMMAS
from pacproofs.lemmas.__main__ import listing
from pacproofs.prover.advice import follow
from pacproofs.prover.engine import LEMMA_WORK, Prover
from pacproofs.refute.search import Search

DIVERGENCE = "a*log(a/b) + (1 - a)*log((1 - a)/(1 - b))"
MATCHED = {
    "sauer": ("log(Sum(binomial(2*n, i), (i, 0, v))) <= v*log(2*e*n/v)", "1 <= v <= n", "n v"),
    "hellinger": (f"{DIVERGENCE} >= (sqrt(a) - sqrt(b))^2", "0 < a < 1; 0 < b < 1", ""),
    "pinsker": ("b <= a + sqrt(c/2)", f"0 < a < 1; 0 < b < 1; {DIVERGENCE} <= c", ""),
    "binomial_subsets": ("binomial(n, j) <= 2^n", "0 <= j <= n", "n j"),
}


@pytest.mark.parametrize("name", LEMMAS)
def test_the_whole_claim_follows_from_the_lemmas_before_it(name):
    lemma = LEMMAS[name]
    prover = Prover(lemmas=list(takewhile(lambda other: other is not lemma, LEMMAS.values())))
    with standard_precision():
        point = next(Search(lemma.claim).allowed_points())
        goals = allowed(lemma.claim, point) + truth(lemma.claim)
        for link, goal in zip(lemma.claim.links, goals[-len(lemma.claim.links) :], strict=True):
            follow(prover, link, goal, lemma.hints)
        proofs = prover.prove_all(goals, LEMMA_WORK // 2)
        assert proofs is not None
        assert Theorem(lemma.claim, Finding("proved", point), proofs).verdict == "proved"


@pytest.mark.parametrize("name", MATCHED)
def test_a_lemma_is_applied_with_no_hint(name):
    assert replayed(*MATCHED[name]) == "proved"


def test_the_manual_lists_the_library_as_it_is():
    page = (Path(__file__).parents[2] / "docs" / "lemmas.md").read_text(encoding="utf-8")
    names = re.findall(r"^(\w+): ", listing(), re.MULTILINE)
    assert re.findall(r"`(\w+)`", page.partition("\n- ")[2]) == names
    assert "exp_reciprocal: exp below a hyperbola\n  exp(x) <= 1/(1 - x)\n  for x < 1" in listing()
