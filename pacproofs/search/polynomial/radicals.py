"""Squaring away a square root that stands against a term of either sign."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.algebra import exponent, mul, subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE
from pacproofs.kernel.terms import TWO
from pacproofs.search.plans import Plan
from pacproofs.search.shapes import multiplier, parts_of
from pacproofs.search.tactics.relations import is_inequality
from pacproofs.search.workspace import Workspace


def square_out(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """a*sqrt(u) >= b holds where b is negative, and elsewhere it is a^2*u >= b^2."""
    if not is_inequality(goal) or goal.term.op != "add":
        return
    where = goal.context
    for root in [part for part in parts_of(goal.term) if exponent(part)[1] * 2 == 1][-2:]:
        space.charge(goal.term.size // 2)
        left = mul(multiplier(goal.term, root), root)
        right = subtract(left, goal.term)
        apart = root not in parts_of(right) and where.shows(left, NONNEGATIVE)
        if apart and space.signs(goal, right) & NONZERO == NONZERO:
            made = Plan(goal, 1)
            below, above = made.split(goal, right, NEGATIVE)
            if not below.is_evident():
                made.apply(below, "parts", left, NONNEGATIVE, POSITIVE)
            squared = made.then(above, "compare", left, "pow", TWO)
            wider = Plan(squared).then(
                squared, "forget", above.context.facts[len(where.facts) :], ()
            )
            if space.is_plausible(wider):
                made.apply(squared, "forget", above.context.facts[len(where.facts) :], ())
            yield made
