"""Goals that are not of the form t > 0 or t >= 0, and contexts that have no point."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from flint import arb, fmpq

from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import (
    ANY_SIGN,
    NEGATIVE,
    NO_SIGN,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Fact,
)
from pacproofs.kernel.terms import MINUS_ONE, number, variable
from pacproofs.numeric.columns import Samples
from pacproofs.prover.plans import Plan, plan, without
from pacproofs.prover.rationals import exact, simplest_inside
from pacproofs.prover.shapes import (
    facts_since,
    hard_facts,
    has_binder,
    is_inequality,
)
from pacproofs.prover.solving import solve
from pacproofs.prover.workspace import Workspace


def orient(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """t < 0 becomes -t > 0."""
    if goal.signs in (NEGATIVE, NONPOSITIVE):
        yield plan(goal, 0, "scale", MINUS_ONE, NEGATIVE, committed=True)


def both_ways(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """t = 0 from t >= 0 and t <= 0."""
    if goal.signs == NULL:
        made = Plan(goal, 1)
        richer = made.then(goal, "have", goal.term, NONNEGATIVE)
        *_, second, _ = made.apply(richer, "have", goal.term, NONPOSITIVE)
        made.forget(second, facts_since(goal, richer))
        yield made


def unequal(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """t != 0 from the one sign that the samples show, or by ruling out t = 0."""
    if goal.signs == NONZERO:
        seen = space.signs(goal, goal.term) & NONZERO
        made = Plan(goal)
        if seen in (POSITIVE, NEGATIVE):
            made.strengthen(goal, seen)
        else:
            made.cost = 1
            made.split(goal, goal.term, NULL)
        yield made


def _deny(made: Plan, goal: Goal, fact: Fact) -> None:
    """Close the goal by showing that the other facts make this one false."""
    *_, empty, _ = made.apply(goal, "have", fact.term, NO_SIGN)
    if not empty.is_evident():
        *_, denial, _ = made.apply(empty, "have", fact.term, ANY_SIGN - fact.signs)
        made.forget(denial, [fact])


def contradiction(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Where no sample is found, perhaps there is no point."""
    if goal.context.facts and not space.samples(goal).size:
        facts = sorted(goal.context.facts, key=lambda fact: -fact.term.size)
        # Samples cannot meet an equation that is not solved, so their absence then says little.
        blind = any(fact.signs == NULL for fact in facts) and goal.signs
        for fact in sorted(facts, key=lambda fact: bool(goal.context.sign(fact.term))):
            made = Plan(goal, 30 if blind else 1)
            _deny(made, goal, fact)
            yield made


def contrapose(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Trade a fact that cannot be solved for a variable of the goal for the goal's denial."""
    where = goal.context
    if not is_inequality(goal) or has_binder(goal.term):
        return
    for fact in where.facts:
        shared = sorted(fact.term.free & goal.term.free)
        solved = {b.name for name in shared for b in space.bounds(where, name) if b.fact == fact}
        denial = Fact(goal.term, ANY_SIGN - goal.signs)
        if any(solve(where, denial, name) for name in shared if name not in solved):
            made = Plan(goal, 1)
            _deny(made, made.split(goal, goal.term, goal.signs)[1], fact)
            yield made


def apart_from_fact(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """In one variable: cut between where the goal fails and where a hard fact holds."""
    hard = hard_facts(goal.context)
    if len(goal.variables) != 1 or len(hard) != 1 or not is_inequality(goal):
        return
    (name,), (fact,) = goal.variables, hard
    if name not in goal.term.free:
        return
    wide = space.samples(without(goal, [fact]))
    points = sorted({x for x in map(exact, wide.columns.get(name, ())) if x is not None})
    points = [a + (b - a) * fmpq(i, 8) for a, b in pairwise(points) for i in range(8)]
    grid = Samples({name: list(map(arb, points))}, len(points), space.work)
    failing = [x for x, value in zip(points, grid(goal.term), strict=True) if value < 0]
    holding = [x for x, value in zip(points, grid(fact.term), strict=True) if not value < 0]
    if not failing or not holding or fact.signs not in (POSITIVE, NONNEGATIVE):
        return
    for side in (1, -1):
        low, high = max(side * x for x in failing), min(side * x for x in holding)
        if low < high:
            made, cut = Plan(goal, -1), number(simplest_inside(low, high))
            beyond, before = made.split(goal, side * variable(name) - cut, NONNEGATIVE)
            made.forget(beyond, [fact])
            _deny(made, before, fact)
            yield made
