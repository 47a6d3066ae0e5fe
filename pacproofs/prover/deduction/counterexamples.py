"""Asking the counterexample search about goals in numbers. Its points only steer the search."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from flint import fmpq

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import Fact
from pacproofs.kernel.terms import ZERO
from pacproofs.notation.comparisons import COMPARISONS
from pacproofs.numeric.evaluate import Status, judge
from pacproofs.prover.deduction.effort import Effort
from pacproofs.prover.rationals import exact
from pacproofs.refute.search import STAGES, Search

WORK_RATE = 7
"""Units of the counterexample search to one of the proof search."""
MOST_SEEDS = 3


def counterexamples(effort: Effort, goal: Goal, work: int) -> Iterator[Point]:
    """It looks first near the samples at which the goal fails."""
    facts = [Fact(goal.term, goal.signs), *goal.context.facts]
    if any(signs not in COMPARISONS for _, signs in facts):
        return
    link, *where = [Relation(term, COMPARISONS[signs], ZERO) for term, signs in facts]
    samples = effort.scalar.samples(goal)
    seeds = [
        {name: exact(column[row].mid()) or fmpq(0) for name, column in samples.columns.items()}
        for row in samples.breaking(facts[0])[:MOST_SEEDS]
    ]
    yield from failures(effort, Claim((link,), tuple(where), goal.context.integers), seeds, work)


def failures(
    effort: Effort, claim: Claim, seeds: Sequence[Mapping[str, fmpq]], work: int
) -> Iterator[Point]:
    """Points at which the claim has a value and is false, as far as the work finds them."""
    search = Search(claim)
    for stage, cost in enumerate(each.work for each in STAGES):
        before = search.work
        share = min((WORK_RATE * work - before) / cost, 1.0) if stage else 1.0
        if share < 0.1:
            return
        for point in search.suspects(stage, seeds, share):
            effort.charge(int(search.work - before) // WORK_RATE)
            before = search.work
            if judge(claim, point).status in (Status.FAILS, Status.TIE):
                yield point
        effort.charge(20 + int(search.work - before) // WORK_RATE)
