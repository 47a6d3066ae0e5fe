"""Settling one claim: the searches for a counterexample and for a proof take turns."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, islice, pairwise

from pacproofs.hints import Hint
from pacproofs.kernel.certificates import certificate
from pacproofs.kernel.claims import Claim, Point
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof, standard_precision
from pacproofs.kernel.terms import Refused, Term, number
from pacproofs.kernel.theorems import Finding, Theorem, allowed, failure, obligations, truth
from pacproofs.outcome import Outcome, Verdict
from pacproofs.refute.evaluate import Status, judge
from pacproofs.refute.search import Search
from pacproofs.search.advice import follow
from pacproofs.search.engine import Prover
from pacproofs.search.faults import faults
from pacproofs.search.shapes import has_binder
from pacproofs.search.wording import describe

WHOLE_WORK = 260_000
"""What the proof search may spend at effort 1."""
TURNS = (0, 2_000, 22_000, 120_000)
"""How much of it is spent before each stage of the counterexample search. A lower effort only
stops the same run sooner."""
POINT_WORK = 20_000
"""What it may spend at first to show that a point is allowed, or that the claim fails there."""


def settle(
    claim: Claim,
    hints: Sequence[Hint] = (),
    *,
    seconds: float | None = None,
    effort: float = 1.0,
    certify: bool = False,
) -> Outcome:
    """The verdict on a claim. The budget is work, not time, so it repeats unless `seconds` run out."""
    attempt = _Attempt(claim, seconds, certify)
    return attempt.run(lambda: attempt.settle(hints, effort))


def refute(claim: Claim, *, effort: float = 1.0, certify: bool = False) -> Outcome:
    """The counterexample search alone: `refuted`, `undefined` or `tested`."""
    attempt = _Attempt(claim, None, certify)
    stages = map(attempt.counterexample, range(len(_turns(effort))))
    return attempt.run(lambda: next(filter(None, stages), None) or attempt.tested(""))


def confirm(claim: Claim, point: Point, *, certify: bool = False) -> Outcome | None:
    """`refuted` or `undefined`, if the kernel finds the point allowed and the claim failing there."""
    with standard_precision():
        return _Attempt(claim, None, certify).confirm(point)


def _turns(effort: float) -> list[int]:
    """The proof work that follows each stage that this effort pays for."""
    whole = int(WHOLE_WORK * effort)
    starts = [start for start in TURNS if start <= max(whole * 2 // 3, TURNS[1])]
    return [max(stop - start, 500) for start, stop in pairwise([*starts, whole])]


class _Attempt:
    def __init__(self, claim: Claim, seconds: float | None, certify: bool) -> None:
        self.claim, self.certify = claim, certify
        self.deadline = None if seconds is None else time.monotonic() + seconds
        self.prover = Prover(deadline=self.deadline)
        self.point_work = POINT_WORK
        self._search: Search | None = None

    @property
    def search(self) -> Search:
        self._search = self._search or Search(self.claim)
        return self._search

    def run(self, work: Callable[[], Outcome]) -> Outcome:
        try:
            with standard_precision():
                return work()
        except Refused as refusal:
            return Outcome(Verdict.ERROR, message=str(refusal))
        except RecursionError:
            return Outcome(
                Verdict.TESTED, message="the search gave up on a formula nested this deep"
            )

    def settle(self, hints: Sequence[Hint], effort: float) -> Outcome:
        goals: list[Goal] = []
        proofs = None
        for stage, work in enumerate(_turns(effort)):
            if self.deadline and time.monotonic() > self.deadline:
                break
            if not proofs and (outcome := self.counterexample(stage)):
                return outcome
            if not goals:
                goals = truth(self.claim)
                links = self.claim.links
                for link, goal in zip(links, goals[-len(links) :], strict=True):
                    follow(self.prover, link, goal, hints)
            if not self.search.tried and (outcome := self.vacuous(work)):
                return outcome
            proofs = proofs or self.prover.prove_all(goals, work)
            if proofs and (outcome := self.proved(proofs, stage)):
                return outcome
        if proofs:
            return self.tested("it holds at every allowed point, but no such point was found")
        left = self.prover.stuck(goals)
        return self.tested(f"the proof got stuck at {describe(left)}" if left else "")

    def proved(self, proofs: list[Proof], stage: int) -> Outcome | None:
        for point in islice(self.search.allowed_points(work=(500, 150_000)[stage > 0]), 4):
            inhabited = self.prove(partial(allowed, self.claim, point))
            if inhabited is not None:
                return self.outcome(Finding("proved", point), inhabited + proofs)
        return None

    def vacuous(self, work: int) -> Outcome | None:
        finding = Finding("vacuous", {})
        if not self.claim.where or next(self.search.allowed_points(work=300), None) is not None:
            return None
        proofs = self.prover.prove_all(obligations(self.claim, finding), work)
        return self.outcome(finding, proofs) if proofs else None

    def counterexample(self, stage: int) -> Outcome | None:
        names = set(self.claim.variables)
        seeds = [
            point for point in self.prover.stuck_at.values() if point and point.keys() <= names
        ]
        suspects: Iterable[Point] = self.search.suspects(stage, seeds)
        if stage == 2 and any(has_binder(link.left - link.right) for link in self.claim.links):
            # The kernel can bound sums that are too long, or diverge too slowly, to be evaluated.
            whole = [seed for seed in seeds if seed.keys() == names][:2] if names else [{}]
            suspects = chain(suspects, [{x: number(v) for x, v in seed.items()} for seed in whole])
        return next(filter(None, map(self.confirm, suspects)), None)

    def confirm(self, point: Point) -> Outcome | None:
        inside = self.prove(lambda: allowed(self.claim, point))
        if inside is None:
            return None
        judgement = judge(self.claim, point)
        links = sorted(range(len(self.claim.links)), key=lambda link: link != judgement.link)
        for link in links if judgement.status is not Status.UNDEFINED else ():
            finding = Finding("refuted", point, link)
            if proofs := self.prove(partial(failure, self.claim, finding)):
                return self.outcome(finding, inside + proofs)
        for link in links:
            for fault, term in faults(self.claim.links[link], point, judgement.fault):
                finding = Finding("undefined", point, link, fault)
                if proofs := self.prove(partial(failure, self.claim, finding)):
                    return self.outcome(finding, inside + proofs, term)
        return None

    def prove(self, goals: Callable[[], list[Goal]]) -> list[Proof] | None:
        before = self.prover.work[0]
        try:
            return self.prover.prove_all(goals(), self.point_work)
        except Refused:
            return None
        finally:
            self.point_work = max(self.point_work - (self.prover.work[0] - before) // 2, 500)

    def outcome(self, finding: Finding, proofs: list[Proof], fault: Term | None = None) -> Outcome:
        theorem = Theorem(self.claim, finding, proofs)
        data = certificate(theorem) if self.certify else None
        return Outcome(Verdict(theorem.verdict), theorem.witness, finding.link, fault, data)

    def tested(self, reason: str) -> Outcome:
        tried, margin = self.search.tried, self.search.smallest_margin
        parts = [f"no counterexample at {tried} point{'s' * (tried != 1)}"]
        parts += [f"smallest relative margin {margin:.2g}"] * math.isfinite(margin)
        return Outcome(Verdict.TESTED, message="; ".join(parts + [reason] * bool(reason)))
