"""A table of signs: from the zeros of a term, up to a derivative whose zeros can be solved for."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from pacproofs.kernel.algebra import exponent, factors, mul, subtract
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NONNEGATIVE, NULL
from pacproofs.kernel.terms import ONE, TWO, ZERO, Refused, Term, variable
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import atoms, facts_since, has_binder, is_mixed, is_root
from pacproofs.prover.solving import roots
from pacproofs.prover.tactics.concavity import least_in
from pacproofs.prover.tactics.monotone import walks
from pacproofs.prover.tactics.products import factor_signs
from pacproofs.prover.workspace import Workspace

HIGHEST_ORDER = 4
LARGEST_TERM = 90


def by_derivatives(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """With a parameter, where the term touches 0 and no enclosure can help."""
    term = goal.term
    if goal.signs != NONNEGATIVE or len(term.free) != 2 or term.size > LARGEST_TERM:
        return
    for name in sorted(term.free) if not has_binder(term) else ():
        transcendental = any(name in atom.free and not is_root(atom) for atom in atoms(term))
        if transcendental and _zeros(space, goal, name, []):
            with suppress(Refused):
                order, turns = _last_row(space, goal, name)
                made = Plan(goal, -2)
                for piece in _pieces(space, made, goal, name, turns):
                    _climb(space, made, piece, name, order)
                for each in [g for g in made.open_goals() if g not in space.recipes]:
                    factor_signs(space, made, each)
                yield made


def _last_row(space: Workspace, goal: Goal, name: str) -> tuple[int, list[Term]]:
    """The order of the first derivative whose changes of sign are all known, and where they are."""
    where, term = goal.context, derivative(goal.term, name)
    for order in range(2, HIGHEST_ORDER + 1):
        term = derivative(term, name)
        space.charge(4 * term.size)
        bases = [base for base, _ in map(exponent, factors(factored(where, term)))]
        unsure = [base for base in bases if name in base.free and is_mixed(where.sign(base))]
        turns = [roots(where, base, name) for base in unsure]
        if all(turns):
            return order, [turn for each in turns for turn in each]
    raise Refused("no derivative can be solved")


def _zeros(space: Workspace, goal: Goal, name: str, turns: list[Term]) -> list[Term]:
    """Among 0, 1, the ends of the range, and their mirror images in a turn."""
    samples = space.samples(goal)
    points = [ZERO, ONE, *[bound.value for bound in space.bounds(goal.context, name)]]
    points += [subtract(mul(TWO, turn), point) for turn in turns for point in points]
    return [p for p in points if samples.moved(name, samples(p)).signs(goal.term) == NULL]


def _pieces(space: Workspace, made: Plan, goal: Goal, name: str, turns: list[Term]) -> list[Goal]:
    """Cut at the turns and at the zeros."""
    samples, x, zeros = space.samples(goal), variable(name), _zeros(space, goal, name, turns)
    cuts = [p for p in dict.fromkeys([*zeros, *turns]) if space.changes_sign(goal, subtract(x, p))]
    cuts.sort(key=lambda point: samples(point)[0].mid())
    if any(space.changes_sign(goal, subtract(high, low)) for low, high in pairwise(cuts)):
        raise Refused("the order of the cuts depends on the parameter")
    pieces, rest = [], goal
    for cut in cuts:
        above, below = made.split(rest, subtract(x, cut), NONNEGATIVE)
        pieces.append(below)
        rest = made.forget(above, facts_since(goal, rest))
    return [*pieces, rest]


def _climb(space: Workspace, made: Plan, goal: Goal, name: str, order: int) -> None:
    """Walk from an end as long as the slope has one sign, and then use concavity."""
    for _ in range(order):
        if goal.is_evident():
            return
        turning = space.changes_sign(goal, derivative(goal.term, name))
        plans = least_in(space, goal, name) if turning else walks(space, Plan(goal), goal, name)
        if not (found := next(filter(space.looks_sound, plans), None)):
            raise Refused("the table has a gap")
        made.absorb(found)
        slopes = [each for each in found.open_goals() if name in each.term.free]
        if turning or not slopes:
            return
        goal = slopes[-1]
