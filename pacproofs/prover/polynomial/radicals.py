"""Squaring away square roots of sums and of numbers, one after another."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.algebra import distribute, exponent, subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE
from pacproofs.kernel.terms import TWO, Term
from pacproofs.prover.plans import Plan, without
from pacproofs.prover.polynomial.quadratic import quadratic_form
from pacproofs.prover.polynomial.relaxation import is_faithful
from pacproofs.prover.polynomial.shifts import on_few_pieces, positive_coefficients
from pacproofs.prover.polynomial.squares import of_binomials
from pacproofs.prover.shapes import atoms, facts_since, is_inequality, is_root, multiplier, parts_of
from pacproofs.prover.workspace import Workspace

LARGEST_TERM = 400
MOST_ROOTS = 4


def square_out(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """The polynomial that is left looks harder than the goal, so it is tried on the spot."""
    if not is_inequality(goal) or goal.term.op != "add" or not goal.term.free:
        return
    if not is_faithful(goal.term) or not 0 < len(_roots(goal.term)) <= MOST_ROOTS:
        return
    if any(is_root(atom) for root in _roots(goal.term) for atom in atoms(root.args[0])):
        return
    made = Plan(goal)
    for _ in range(MOST_ROOTS):
        if roots := _roots(goal.term):
            if goal.term.size > LARGEST_TERM or not (squared := _square(space, made, goal, roots)):
                return
            goal = squared
    for tactic in (quadratic_form, positive_coefficients, of_binomials, on_few_pieces):
        if not goal.is_evident() and (rest := next(tactic(space, goal), None)):
            made.absorb(rest)
            break
    yield made


def _roots(term: Term) -> list[Term]:
    """Largest first. The root of a variable is as good a variable, and stays."""
    powers = [(part, *exponent(part)) for part in reversed(parts_of(term))]
    return [part for part, base, q in powers if 2 * q == 1 and base.op in ("add", "mul", "number")]


def _square(space: Workspace, made: Plan, goal: Goal, roots: list[Term]) -> Goal | None:
    """Compare the squares of the multiple of a root and of the rest, once both have a sign."""
    goal = made.then(goal, "normalise", "expanded")
    for root in roots:
        space.charge(2 * goal.term.size)
        part = distribute(root, multiplier(goal.term, root))
        rest, seen = subtract(goal.term, part), space.signs(goal, part) & NONZERO
        if root in parts_of(rest) or seen == NONZERO:
            continue
        left = part if seen == POSITIVE else rest
        right, start = subtract(left, goal.term), goal
        if space.signs(goal, right) & NEGATIVE:
            below, goal = made.split(goal, right, NEGATIVE)
            if not below.is_evident():
                made.apply(below, "parts", left, NONNEGATIVE, POSITIVE)
        goal = made.then(made.then(goal, "compare", left, "pow", TWO), "normalise", "expanded")
        learnt = facts_since(start, goal)
        if learnt and space.is_plausible(without(goal, learnt)):
            goal = made.forget(goal, learnt)
        return goal
    return None
