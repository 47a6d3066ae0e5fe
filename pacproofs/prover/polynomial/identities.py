"""From an identity to kernel rules."""

from __future__ import annotations

from collections.abc import Sequence

from pacproofs.kernel.algebra import add, exponent, factors, summands
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE, NONZERO, NULL, POSITIVE
from pacproofs.kernel.terms import ONE, ZERO, Term
from pacproofs.prover.plans import Plan


def by_identity(made: Plan, goal: Goal, pieces: Sequence[Term], multiplier: Term = ONE) -> None:
    """Close a goal whose term, times the multiplier, is the sum of pieces that are not negative.

    Where the multiplier is 0, or the pieces of a strict goal may all be, goals are left open.
    """
    goal = scaled(made, goal, multiplier)
    signed = [(piece, goal.context.sign(piece)) for piece in map(goal.context.simplify, pieces)]
    if goal.signs == POSITIVE and all(signs != POSITIVE for _, signs in signed):
        options = [piece for piece, signs in signed if signs != NULL]
        simplest = min(options, key=lambda t: (len(_vanishing(goal, t)), t.order), default=ONE)
        goal = off_zeros(made, goal, simplest)
    others = []
    for piece in map(goal.context.simplify, pieces):
        if goal.is_evident():
            return
        if piece.op == "add":  # in a longer sum it would lose the shape that shows its sign
            signs = POSITIVE if goal.context.shows(piece, POSITIVE) else NONNEGATIVE
            rest = NONNEGATIVE if signs == POSITIVE else goal.signs
            goal = made.then(goal, "parts", piece, signs, rest)
        elif piece is not ZERO:
            others.append(piece)
    if not goal.is_evident():
        made.rewrite(goal, add(*others))


def scaled(made: Plan, goal: Goal, multiplier: Term) -> Goal:
    """Go on with the term times a multiplier that is not negative, off the zeros of that."""
    if multiplier is ONE:
        return goal
    return made.then(off_zeros(made, goal, multiplier), "scale", multiplier, POSITIVE)


def off_zeros(made: Plan, goal: Goal, term: Term) -> Goal:
    """Go on where a term that is not negative is positive, and leave the rest open."""
    for base in _vanishing(goal, goal.context.simplify(term)):
        if goal.context.sign(base) & NULL:
            goal = made.split(goal, base, NONZERO)[0]
    return goal


def _vanishing(goal: Goal, term: Term) -> list[Term]:
    """Terms of which one is 0 wherever this one is."""
    where = goal.context
    if not where.sign(term) & NULL:
        return []
    if term.op == "add" and all(where.shows(part, NONNEGATIVE) for part in summands(term)):
        return min([_vanishing(goal, part) for part in summands(term)], key=len)
    bases = [exponent(factor)[0] for factor in factors(term)]
    return [term] if bases == [term] else [t for base in bases for t in _vanishing(goal, base)]
