"""Changes of all the variables at once, by the rule `instance`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from pacproofs.kernel.algebra import exponent
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE, NONZERO, Fact
from pacproofs.kernel.terms import Term, variable
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import parts_of

Reduction = Callable[[Plan, Goal], list[Goal]]
"""It adds to a plan, and returns those of the goals left that the search is to go on with."""


def coordinates(count: int) -> list[Term]:
    """The same names each time, so that pieces which a symmetry exchanges become one goal."""
    return [variable(f"x{place + 1}") for place in range(count)]


def generalised(
    made: Plan, goal: Goal, term: Term, facts: Sequence[Fact], values: Mapping[Term, Term]
) -> Goal:
    """Go on with a term and facts in new variables, of which the goal is the case at the values."""
    trial = Plan(goal)
    general, _ = as_instance(trial, where_defined(trial, goal), term, facts, values)
    if general != goal:
        made.absorb(trial)
    return general


def as_instance(
    made: Plan, goal: Goal, term: Term, facts: Sequence[Fact], values: Mapping[Term, Term]
) -> tuple[Goal, list[Goal]]:
    """The general goal, and the goals that the values meet each of the facts."""
    pairs = tuple((x.name, value) for x, value in values.items())
    arguments = tuple(facts), (), Fact(term, goal.signs), pairs
    general, *conditions, same = made.apply(goal, "instance", *arguments)
    if not same.is_evident():
        made.apply(same, "normalise", "factored")
    return general, conditions[len(conditions) - len(facts) :]


def where_defined(made: Plan, goal: Goal) -> Goal:
    """Learn that no divisor is 0, and no radicand negative: elsewhere there is nothing to prove."""
    for base, q in map(exponent, parts_of(goal.term)):
        for needed in [NONNEGATIVE] * (q.q != 1) + [NONZERO] * (q < 0):
            if not goal.context.shows(base, needed):
                goal = made.split(goal, base, needed)[0]
    return goal
