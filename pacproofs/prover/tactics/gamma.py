"""Replacing log(gamma) and its derivatives by Stirling's bounds."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproofs.kernel.algebra import distribute, mul, subtract
from pacproofs.kernel.calculus import stirling_series
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE
from pacproofs.kernel.syntax import order_of
from pacproofs.kernel.terms import ZERO, Refused, Term, number, variable
from pacproofs.prover.plans import Plan
from pacproofs.prover.rationals import exact, simplest_between
from pacproofs.prover.shapes import atoms, is_inequality, multiplier
from pacproofs.prover.workspace import Workspace


def stirling(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """With as few corrections as will do; small arguments, for which none will, are cut off."""
    if not is_inequality(goal) or not any(atom.op == "psi" for atom in atoms(goal.term)):
        return
    for form in ("spread", None):
        start = Plan(goal, 0 if form else 2)
        current = start.then(goal, "normalise", form) if form else goal
        bounds = []
        for length in (0, 1, 2):
            with suppress(Refused):
                made = start.copy()
                bounds.append(_bounded(space, made, current, length))
                if space.is_plausible(bounds[-1]):
                    yield made
                    break
        else:
            if bounds:
                yield from _without_small(space, goal, bounds[-1].term)


def _bounded(space: Workspace, made: Plan, goal: Goal, length: int) -> Goal:
    """The goal with each psi that is a factor of a summand replaced by a bound."""
    start = goal
    for psi in [atom for atom in atoms(goal.term) if atom.op == "psi"]:
        weight = multiplier(goal.term, psi)
        sign = space.signs(goal, weight) & NONZERO
        if weight is ZERO or sign not in (POSITIVE, NEGATIVE):
            continue
        # The remainder changes sign with each term, and has to take the sign of the weight.
        terms = length + ((order_of(psi) + length) % 2 != (sign == NEGATIVE))
        remainder = subtract(
            psi, goal.context.simplify(stirling_series(order_of(psi), terms, psi.args[1]))
        )
        strict = space.signs(goal, weight) == sign
        part = distribute(weight, remainder)
        rest_signs = NONNEGATIVE if strict else goal.signs
        *_, error, goal = made.apply(
            goal, "parts", part, POSITIVE if strict else NONNEGATIVE, rest_signs
        )
        made.apply(made.rewrite(error, mul(weight, remainder)), "stirling", psi, terms)
        if psi in atoms(goal.term):
            goal = made.then(goal, "normalise", "expanded")
    if goal == start:
        raise Refused("no psi stands as a factor")
    return goal


def _without_small(space: Workspace, goal: Goal, bound: Term) -> Iterator[Plan]:
    """Cut a variable just above the last sample at which the bound is negative."""
    samples = space.samples(goal)
    for name in sorted(bound.free):
        rows = list(zip(map(exact, samples.columns[name]), samples(bound), strict=True))
        worst = max([x for x, value in rows if x is not None and value < 0], default=None)
        above = [x for x, _ in rows if x is not None and worst is not None and x > worst]
        if len(above) > 2 and worst is not None and worst < 50:
            made = Plan(goal, 1)
            cut = simplest_between(min(above), min(above) * 5 / 4)
            made.split(goal, variable(name) - number(cut), NONNEGATIVE)
            yield made
