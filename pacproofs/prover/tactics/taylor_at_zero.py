"""A term that vanishes to a high order at an end: Taylor's theorem there, enclosures beyond."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from flint import arb

from pacproofs.kernel.algebra import mul
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import expanded
from pacproofs.kernel.signs import NONNEGATIVE, NULL, POSITIVE
from pacproofs.kernel.terms import Refused, Term, number, variable
from pacproofs.numeric.columns import Samples
from pacproofs.prover.plans import Plan
from pacproofs.prover.rationals import exact, simplest_between
from pacproofs.prover.shapes import is_inequality, range_of
from pacproofs.prover.solving import Bound, ends
from pacproofs.prover.tactics.bisection import is_tame
from pacproofs.prover.workspace import Workspace

HIGHEST_ORDER = 14
LARGEST_DERIVATIVE = 2500


def taylor(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """In one variable, from each constant bound."""
    if not is_inequality(goal) or len(goal.term.free) != 1:
        return
    (name,) = goal.term.free
    for bound in space.bounds(goal.context, name):
        if bound.side and not bound.value.free:
            with suppress(Refused):
                yield from _from_end(space, goal, bound)


def _from_end(space: Workspace, goal: Goal, bound: Bound) -> Iterator[Plan]:
    """Differentiate until the derivative is positive at the end, and walk back from there."""
    name, side = bound.name, bound.side
    (end,) = Samples({}, 1, space.work)(bound.value)
    at_end = Samples({name: [end]}, 1, space.work)
    term, order = goal.term, 0
    while at_end.signs(term) == NULL and order < HIGHEST_ORDER and term.size < LARGEST_DERIVATIVE:
        term, order = _smaller(goal, mul(number(side), derivative(term, name))), order + 1
        space.charge(4 * term.size)
    if not order or at_end.signs(term) != POSITIVE:
        return
    made, current = Plan(goal, -1, committed=is_tame(goal)), goal
    if (cut := _reach(space, goal, term, name, end, side)) is not None:
        current = made.split(goal, side * (cut - variable(name)), NONNEGATIVE)[0]
    for _ in range(order):
        beyond = ends(space.bounds(current.context, name), -side)
        gap = POSITIVE if current.signs == POSITIVE else NONNEGATIVE
        signs = gap, gap, NONNEGATIVE
        goals = made.apply(current, "monotone", name, bound.value, side, beyond, signs, False)
        slope = mul(number(side), derivative(current.term, name))
        current = next(g for g in goals if g.term is g.context.simplify(slope) and g.signs == gap)
        if current.is_evident():
            break
        if _smaller(current, current.term) is not current.term:
            current = made.then(current, "normalise", "expanded")
    yield made


def _smaller(goal: Goal, term: Term) -> Term:
    return min(term, expanded(goal.context, term), key=lambda form: form.size)


def _reach(space: Workspace, goal: Goal, term: Term, name: str, end: arb, side: int) -> Term | None:
    """A point up to which the derivative stays well above 0; None if it does on the whole range."""
    width = range_of(goal, name)
    length = width.high - width.low if width.bounded else arb(4)
    steps = [length * arb(2) ** (k / 2) for k in range(-40, 1)]
    values = Samples({name: [end + side * step for step in steps]}, len(steps), space.work)(term)
    good = next((i for i, value in enumerate(values) if not value > values[0] / 8), len(steps))
    if good == len(steps) and width.bounded:
        return None
    near, far = [exact(end + side * steps[max(good - 1, 0)] * arb(share)) for share in (0.8, 1)]
    if near is None or far is None:
        raise Refused("the end is too far out")
    return number(simplest_between(min(near, far), max(near, far)))
