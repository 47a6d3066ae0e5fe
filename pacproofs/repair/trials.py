"""Trying variants of a claim, within one budget."""

from __future__ import annotations

import math
from contextlib import suppress
from time import monotonic

from flint import fmpq

from pacproofs.kernel.claims import Claim, Point
from pacproofs.numeric.arithmetic import NoValue, rational
from pacproofs.numeric.evaluate import evaluate
from pacproofs.outcome import Outcome, Verdict
from pacproofs.refute.search import Search
from pacproofs.repair.variants import Kind, Proposal, Repair
from pacproofs.settle import settle

_EFFORT = 0.25
"""For one proof."""
_SEARCH_WORK = 1_500_000.0
"""For all the searches for counterexamples together."""


def coordinates(point: Point) -> dict[str, fmpq]:
    """A point in rationals, without the coordinates that are out of reach."""
    found = {}
    for name, term in point.items():
        with suppress(NoValue):
            found[name] = rational(evaluate(term))
    return found


class Budget:
    """Counted in work, so that results repeat; `seconds` only cuts a slow machine short."""

    def __init__(self, seconds: float | None, certify: bool, failed_proofs: int = 7) -> None:
        self.certify = certify
        self.failed_proofs = failed_proofs
        """How many more variants may end as `tested`."""
        self.work = _SEARCH_WORK
        self._deadline = math.inf if seconds is None else monotonic() + seconds

    @property
    def spent(self) -> bool:
        return self.failed_proofs <= 0 or monotonic() > self._deadline

    @property
    def may_search(self) -> bool:
        return self.work > 0 and not self.spent

    def counterexample(self, claim: Claim, near: Point | None, share: float = 1.0) -> Point | None:
        """A point at which the claim seems to fail. A share of 1 takes about 15 ms."""
        search = Search(claim)
        seeds = [coordinates(near)] if near else []
        found = next(search.suspects(0), None)
        if found is None:
            found = next(search.suspects(1, seeds, share), None)
        self.work -= search.work + 100
        return found

    def is_vacuous(self, claim: Claim) -> bool:
        """Whether a brief search finds no allowed point."""
        search = Search(claim)
        found = next(search.allowed_points(5_000), None)
        self.work -= search.work
        return found is None

    def settle(self, claim: Claim, effort: float = _EFFORT) -> Outcome:
        if self.spent:
            return Outcome(Verdict.TESTED)
        seconds = None if self._deadline == math.inf else self._deadline - monotonic()
        outcome = settle(claim, seconds=seconds, effort=effort, certify=self.certify)
        if outcome.verdict is Verdict.TESTED:
            self.failed_proofs -= 1
        return outcome

    def proposal(self, claim: Claim, kind: Kind, sentence: str, distance: float) -> Proposal:
        def prove() -> Repair | None:
            outcome = self.settle(claim)
            if outcome.verdict is not Verdict.PROVED:
                return None
            return Repair(claim, kind, sentence, certificate=outcome.certificate)

        return Proposal(distance, kind, prove)
