"""A concave term is least at an end of the range."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE, POSITIVE, Fact
from pacproofs.kernel.terms import Refused, Term, fresh, substitute, variable
from pacproofs.prover.plans import Plan
from pacproofs.prover.solving import ends
from pacproofs.prover.tactics.monotone import slopes, walks
from pacproofs.prover.workspace import Workspace


def least_at_an_end(space: Workspace, goal: Goal) -> Iterator[Plan]:
    for name, slope in slopes(space, goal):
        if name in slope.free and space.changes_sign(goal, slope):
            yield from least_in(space, goal, name)


def least_in(space: Workspace, goal: Goal, name: str) -> Iterator[Plan]:
    """Split on the sign of the slope, and walk each case to its own end."""
    slope = derivative(goal.term, name)
    if not space.signs(goal, derivative(slope, name)) & POSITIVE:
        with suppress(Refused):
            made = Plan(goal)
            for case, side in zip(made.split(goal, slope, NONNEGATIVE), (1, -1), strict=True):
                _from_one_end(space, made, goal, case, name, side)
            yield made


def _from_one_end(
    space: Workspace, made: Plan, goal: Goal, case: Goal, name: str, side: int
) -> None:
    """If the term rises at a point y, then it rises at every x before y. Take y = x in the end."""
    where, x, y = goal.context, variable(name), fresh("y", goal.variables)
    slope = derivative(goal.term, name)
    gaps = [bound.gap for bound in space.bounds(where, name) if bound.side]
    space.prepare_gaps(case.context, name)
    facts = [fact for fact in where.facts if name not in fact.term.free] + gaps
    facts += [Fact(substitute(term, {name: y}), signs) for term, signs in gaps]
    facts += [
        Fact(side * (y - x), NONNEGATIVE),
        Fact(side * substitute(slope, {name: y}), NONNEGATIVE),
    ]
    arguments = tuple(facts), tuple(sorted(where.integers - {name})), Fact(goal.term, goal.signs)
    general = made.apply(case, "instance", *arguments, ((y.name, x),))[0]
    plans = walks(space, Plan(general), general, name)
    walk = next((plan for plan in plans if space.looks_sound(plan)), None)
    if not walk or general not in walk.steps:
        raise Refused("the term is negative at an end")
    made.absorb(walk)
    for left in walk.open_goals():
        leaves = [left]
        if left.term is left.context.simplify(side * slope):
            beyond = ends(space.bounds(left.context, name), side)
            signs = POSITIVE, left.signs, NONNEGATIVE
            leaves = list(made.apply(left, "monotone", name, y, -side, beyond, signs, False))
        for leaf in [leaf for leaf in leaves if y.name not in leaf.term.free]:
            made.forget(leaf, _largest_fact_on(leaf, y))


def _largest_fact_on(goal: Goal, y: Term) -> tuple[Fact, ...]:
    mentioning = [fact for fact in goal.context.facts if y.name in fact.term.free]
    return tuple(sorted(mentioning, key=lambda fact: fact.term.order)[-1:])
