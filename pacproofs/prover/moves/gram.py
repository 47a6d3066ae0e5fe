"""Inner products: the square of an array is not negative."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE
from pacproofs.kernel.terms import node, subterms
from pacproofs.prover.moves.interface import Deducer
from pacproofs.prover.plans import Plan


def squares(deducer: Deducer, goal: Goal) -> Iterator[Plan]:
    made, current = Plan(goal), goal
    for part in subterms(goal.term):
        if part.sort.is_array:
            deducer.charge(part.size)
            square = current.context.simplify(node("inner", part, part))
            if not current.context.shows(square, NONNEGATIVE):
                current = made.then(current, "square", part)
    if current != goal:
        yield made
