"""The search for allowed points and for counterexamples: seeded, and budgeted by work."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from flint import fmpq

from pacproofs.kernel.claims import Claim, Point
from pacproofs.numeric.evaluate import BREAKING, Judgement, Status, judge
from pacproofs.numeric.sampling import Sampler, corners, scatter
from pacproofs.numeric.space import Sample, Space, Trial
from pacproofs.refute.descent import around, descents
from pacproofs.refute.extremes import extremes
from pacproofs.refute.integers import counting, resonances
from pacproofs.refute.landmarks import jumps, landmarks
from pacproofs.refute.valleys import valleys
from pacproofs.refute.witness import rank, simplified


class SearchStage(NamedTuple):
    work: float
    """In the unit of `Valuation.work`."""
    longest_sum: int
    bits: int
    """The precision to reach before giving up on a point with short coordinates."""
    reach: float
    """The largest position to draw, which is about the binary logarithm of a value."""


STAGES = (
    SearchStage(250, 60, 200, 150),
    SearchStage(10_000, 300, 200, 150),
    SearchStage(100_000, 3_000, 1_000, 1_800),
    SearchStage(650_000, 20_000, 2_000, 3_900),
)
_PATIENCE = 500
"""The work spent on looking for a plain failure, once a tie or an undefined point is in hand."""
_MOST_SUSPECTS = 4
"""In one stage: the kernel has had to refuse them all, and is unlikely to accept another."""


@dataclass
class _Technique:
    trials: Iterator[Trial]
    share: float
    spent: float = 0.0


class Search:
    """Each stage takes up the search where the last one left it."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.tried = 0
        """At how many allowed points the claim was judged."""
        self.smallest_margin = math.inf
        """The least relative distance between two sides, among the points where it holds."""
        self._space = Space(claim)
        self._corners = corners(self._space)
        self._offered: list[Point] = []

    @property
    def work(self) -> float:
        return self._space.work

    def allowed_points(self, work: float = 150_000) -> Iterator[Point]:
        """Exact points that satisfy the hypotheses, simplest first, until the work is spent."""
        space, seen = self._space, []
        trials = allowed_trials(space)
        while work > 0:
            before = space.work
            trial = next(trials, None)
            if trial is None:
                return
            work -= space.work - before + 1
            if trial.allowed and (point := trial.point()) not in seen:
                seen.append(point)
                yield point

    def suspects(
        self, stage: int, seeds: Iterable[Mapping[str, fmpq]] = (), share: float = 1.0
    ) -> Iterator[Point]:
        """Points at which the claim fails, is undefined, or ties in a strict relation.

        Stage 0 takes under a millisecond, and stages 1 to 3 about 15 ms, 150 ms and 1 s. `seeds`
        are approximate points near which to look first, and `share` scales the work.
        """
        space = self._space
        work, space.longest_sum, space.bits, reach = STAGES[stage]
        if not space.possible:
            return
        if not space.order:
            yield from self._constant_claim(stage)
            return
        trials = self._corners
        if stage:
            self._sampler.reach = reach
            nearby = (islice(around(space, seed), 150 * stage) for seed in islice(seeds, 8))
            trials = chain(*nearby, self._interleaved())
        for trial in islice(self._counterexamples(trials, work * share), _MOST_SUSPECTS):
            point = simplified(space, trial).point()
            if point not in self._offered:
                self._offered.append(point)
                yield point

    def _constant_claim(self, stage: int) -> Iterator[Point]:
        """The one point is suspect at once if it fails, and later if it is too close to call."""
        status, certain, *_ = self._judgement
        self.tried = 1
        if status is Status.HOLDS:
            self.smallest_margin = self._judgement.margin
        doubtful = not certain and not self._judgement.margin > 0
        if not self._offered and (status in BREAKING or (doubtful and stage > 1)):
            self._offered.append({})
            yield {}

    @cached_property
    def _judgement(self) -> Judgement:
        return judge(self.claim, {})

    def _counterexamples(self, trials: Iterator[Trial], work: float) -> Iterator[Trial]:
        """Plain failures at once; a tie or an undefined point only if none follows soon."""
        space = self._space
        limit = space.work + work
        held: Trial | None = None
        release = math.inf
        for trial in trials:
            found = rank(trial)
            if found is not None and trial.links != self.claim.links:
                trial = space.probe(trial.sample)
                found = rank(trial)
            if trial.judgement.status is Status.HOLDS:
                self.tried += 1
                if self.smallest_margin and trial.links[0] in self.claim.links:
                    self.smallest_margin = min(self.smallest_margin, trial.judgement.margin)
            elif found is not None and self._credible(trial):
                self.tried += 1
                if found == 0:
                    yield trial
                elif held is None or found < (rank(held) or 0):
                    held, release = trial, min(release, space.work + _PATIENCE)
            if held and space.work >= release:
                yield held
                held, release = None, math.inf
            if space.work >= limit and not held:
                return
        if held:
            yield held

    def _credible(self, trial: Trial) -> bool:
        """A doubtful tie or pole must lie at a special point, and survive more precision."""
        status, certain, *_ = trial.judgement
        if certain or status is Status.FAILS:
            return True
        if not trial.deliberate or (point := trial.point()) in self._offered:
            return False
        self._space.work += 10 * trial.values.work
        return judge(self.claim, point, bits=2048).status is status

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._space)

    @cached_property
    def _techniques(self) -> list[_Technique]:
        sampler, several = self._sampler, len(self._space.order) > 1
        return [
            _Technique(chain(self._corners, scatter(sampler)), 4 if several else 1),
            _Technique(valleys(sampler), 3),
            _Technique(landmarks(sampler), 2),
            _Technique(jumps(sampler), 3),
            _Technique(descents(sampler), 4 if several else 0.3),
            _Technique(counting(sampler), 1.5 if several else 5),
            _Technique(chain(extremes(sampler), resonances(sampler)), 0.7),
        ]

    def _interleaved(self) -> Iterator[Trial]:
        """Trials from all techniques, each with its share of the work."""
        techniques = self._techniques
        while True:
            technique = min(techniques, key=lambda t: t.spent)
            for _ in range(8):
                before = self._space.work
                trial = next(technique.trials, None)
                if trial is None:
                    techniques.remove(technique)
                    break
                technique.spent += (self._space.work - before + 1) / technique.share
                yield trial


def allowed_trials(space: Space) -> Iterator[Trial]:
    """Attempts at an allowed point, simplest first."""
    if not space.possible:
        return
    yield space.probe(Sample(space.order, {}), ())
    if space.order:
        yield from corners(space, ())
        sampler = Sampler(space)
        yield from islice(scatter(sampler, ()), 60)
        sampler.reach = 1000
        for pair in zip(scatter(sampler, ()), descents(sampler, ()), strict=True):
            yield from pair
