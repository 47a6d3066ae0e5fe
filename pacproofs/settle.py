"""Settling one claim: the searches for a counterexample and for a proof take turns."""

from __future__ import annotations

import json
import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, islice, pairwise
from typing import TYPE_CHECKING, Any

from pacproofs.cache import in_use
from pacproofs.hints import Hint
from pacproofs.kernel.certificates import certificate, replay
from pacproofs.kernel.claims import Claim, Point
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.models import Model
from pacproofs.kernel.proofs import Proof, standard_precision
from pacproofs.kernel.terms import Refused, Term, number
from pacproofs.kernel.theorems import Finding, Theorem, allowed, failure, obligations, truth
from pacproofs.numeric.evaluate import Status, judge
from pacproofs.outcome import Outcome, Verdict
from pacproofs.prover.advice import follow
from pacproofs.prover.engine import Prover
from pacproofs.prover.faults import faults
from pacproofs.prover.shapes import has_binder
from pacproofs.prover.wording import describe
from pacproofs.refute.search import Search

if TYPE_CHECKING:
    from pacproofs.prover.deduction.verdicts import OpaqueAttempt

WHOLE_WORK = 260_000
"""What the proof search may spend at effort 1."""
TURNS = (0, 2_000, 22_000, 120_000)
"""How much of it is spent before each stage of the counterexample search. A lower effort only
stops the same run sooner."""
POINT_WORK = 20_000
"""What it may spend at first to show that a point is allowed, or that the claim fails there."""
LEAST_WORK = 500
"""What any one call of the proof search gets, however little is left."""
FORMS_STAGE, FORMS_WORK = 2, 90_000
"""The stage at which `by_forms` is asked, on a budget of its own, if the turn has this much work.
Easy claims and low efforts never come to it."""
UNEVALUATED_STAGE = 2
"""The stage at which the kernel is also asked about points that could not be evaluated."""


def settle(
    claim: Claim,
    hints: Sequence[Hint] = (),
    *,
    seconds: float | None = None,
    effort: float = 1.0,
    certify: bool = False,
) -> Outcome:
    """The verdict on a claim. The budget is work, so a run repeats unless `seconds` run out."""
    manner = ("settle", tuple(hints), effort)
    return _searched(claim, manner, lambda each: each.settle(hints, effort), seconds, certify)


def prove(
    claim: Claim, hints: Sequence[Hint] = (), *, seconds: float | None = None, effort: float = 1.0
) -> Outcome:
    """As `settle`, with a certificate, but an opaque claim gets no search for a model."""
    manner = ("prove", tuple(hints), effort)
    return _searched(claim, manner, lambda each: each.seek_proof(hints, effort), seconds, True)


def reprove(claim: Claim, proved: Mapping[str, Any]) -> Outcome:
    """With no search, from the certificate of the same links under equivalent hypotheses."""
    from pacproofs.prover.deduction.verdicts import OpaqueAttempt

    def take_over(_: object) -> Outcome:
        return OpaqueAttempt(claim, None, certify=True).take_over(replay(proved))

    return _searched(claim, ("reprove", json.dumps(proved)), take_over, None, True)


def refute(claim: Claim, *, effort: float = 1.0, certify: bool = False) -> Outcome:
    """The counterexample search alone: `refuted`, `undefined` or `tested`."""
    return _searched(claim, ("refute", effort), lambda each: each.refute(effort), None, certify)


def confirm(
    claim: Claim, point: Point, model: Model | None = None, *, certify: bool = False
) -> Outcome | None:
    """`refuted` or `undefined`, if the kernel shows that the claim fails at an allowed point."""
    with standard_precision():
        attempt = _attempt(claim, None, certify)
        if isinstance(attempt, _Searches):
            return attempt.confirm(point)
        return attempt.confirm(point, model)


def _searched(
    claim: Claim,
    manner: object,
    search: Callable[[_Searches | OpaqueAttempt], Outcome],
    seconds: float | None,
    certify: bool,
) -> Outcome:
    """By way of the cache, if one is in use. That needs a certificate."""
    deadline = None if seconds is None else time.monotonic() + seconds

    def run(certify: bool) -> Outcome:
        return _guarded(lambda: search(_attempt(claim, deadline, certify)))

    if (entries := in_use.get()) is None:
        return run(certify)
    from pacproofs.cache.outcomes import recalled

    outcome = recalled(entries, claim, manner, partial(run, True), deadline)
    return outcome if certify else replace(outcome, certificate=None)


def _attempt(claim: Claim, deadline: float | None, certify: bool) -> _Searches | OpaqueAttempt:
    if not claim.opaque:
        return _Searches(claim, deadline, certify)
    from pacproofs.prover.deduction.verdicts import OpaqueAttempt

    return OpaqueAttempt(claim, deadline, certify)


def _guarded(work: Callable[[], Outcome]) -> Outcome:
    """The outcome of some work, with a refusal or too deep a formula made an outcome too."""
    try:
        with standard_precision():
            return work()
    except Refused as refusal:
        return Outcome(Verdict.ERROR, message=str(refusal))
    except RecursionError:
        return Outcome(Verdict.TESTED, message="the search gave up on a formula nested this deep")


def _turns(effort: float) -> list[int]:
    """The proof work that follows each stage that this effort pays for."""
    whole = int(WHOLE_WORK * effort)
    starts = [start for start in TURNS if start <= max(whole * 2 // 3, TURNS[1])]
    return [max(stop - start, LEAST_WORK) for start, stop in pairwise([*starts, whole])]


class _Searches:
    """The two searches on one claim, and what is left of their budgets."""

    def __init__(self, claim: Claim, deadline: float | None, certify: bool) -> None:
        self.claim, self.deadline, self.certify = claim, deadline, certify
        self.prover = Prover(deadline=self.deadline)
        self.point_work = POINT_WORK

    @cached_property
    def search(self) -> Search:
        return Search(self.claim)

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
            if stage == FORMS_STAGE and work >= FORMS_WORK and not proofs:
                from pacproofs.prover.forms.search import by_forms

                self.prover.insist(by_forms, goals, POINT_WORK)
            proofs = proofs or self.prover.prove_all(goals, work)
            if proofs and (outcome := self.proved(proofs, stage)):
                return outcome
        if proofs:
            return self.tested("it holds at every allowed point, but no such point was found")
        left = self.prover.stuck(goals)
        return self.tested(f"the proof got stuck at {describe(left)}" if left else "")

    seek_proof = settle
    """Among numbers a counterexample is the quickest way to give up."""

    def refute(self, effort: float) -> Outcome:
        for stage in range(len(_turns(effort))):
            if outcome := self.counterexample(stage):
                return outcome
        return self.tested()

    def proved(self, proofs: list[Proof], stage: int) -> Outcome | None:
        """Proofs count only beside an allowed point. The first stage looks for one briefly."""
        points = self.search.allowed_points() if stage else self.search.allowed_points(work=500)
        for point in islice(points, 4):
            inhabited = self.prove(partial(allowed, self.claim, point))
            if inhabited is not None:
                return self.outcome(Finding("proved", point), inhabited + proofs)
        return None

    def vacuous(self, work: int) -> Outcome | None:
        """Try to prove that no point is allowed, unless a brief search finds one."""
        finding = Finding("vacuous", {})
        if not self.claim.where or next(self.search.allowed_points(work=300), None) is not None:
            return None
        proofs = self.prover.prove_all(obligations(self.claim, finding), work)
        return self.outcome(finding, proofs) if proofs else None

    def counterexample(self, stage: int) -> Outcome | None:
        """One stage of the search, which looks first where the proof search got stuck."""
        names = set(self.claim.variables)
        seeds = [
            point for point in self.prover.stuck_at.values() if point and point.keys() <= names
        ]
        suspects: Iterable[Point] = self.search.suspects(stage, seeds)
        gaps = (link.left - link.right for link in self.claim.links)
        if stage == UNEVALUATED_STAGE and any(map(has_binder, gaps)):
            # The kernel can bound sums that are too long, or diverge too slowly, to be evaluated.
            whole = [seed for seed in seeds if seed.keys() == names][:2] if names else [{}]
            suspects = chain(suspects, [{x: number(v) for x, v in seed.items()} for seed in whole])
        return next(filter(None, map(self.confirm, suspects)), None)

    def confirm(self, point: Point) -> Outcome | None:
        inside = self.prove(partial(allowed, self.claim, point))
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
        """Prove goals about one point. Half of the work is taken from later points."""
        before = self.prover.spent
        try:
            return self.prover.prove_all(goals(), self.point_work)
        except Refused:
            return None
        finally:
            spent = self.prover.spent - before
            self.point_work = max(self.point_work - spent // 2, LEAST_WORK)

    def outcome(self, finding: Finding, proofs: list[Proof], fault: Term | None = None) -> Outcome:
        theorem = Theorem(self.claim, finding, proofs)
        return Outcome.of(theorem, certificate(theorem) if self.certify else None, fault)

    def tested(self, reason: str = "") -> Outcome:
        tried, margin = self.search.tried, self.search.smallest_margin
        parts = [f"no counterexample at {tried} point{'' if tried == 1 else 's'}"]
        if math.isfinite(margin):
            parts.append(f"smallest relative margin {margin:.2g}")
        if reason:
            parts.append(reason)
        return Outcome(Verdict.TESTED, message="; ".join(parts))
