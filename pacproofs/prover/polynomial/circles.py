"""The rational parametrisation of a circle."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.algebra import add, affine, exponent, power, summands
from pacproofs.kernel.contexts import context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NONZERO, NULL
from pacproofs.kernel.terms import HALF, TWO, Term, fresh, number
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import atoms, is_plain_bound
from pacproofs.prover.workspace import Workspace


def parametrise(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A point (x, y) of a circle, other than (-r, 0), is known by the slope t = y/(r + x)."""
    equations = [fact for fact in goal.context.facts if fact.signs == NULL]
    if not equations or atoms(goal.term) or any(map(is_plain_bound, equations)):
        return
    for term, _ in equations:
        scale, shape, offset = affine(term)
        bases = [exponent(part)[0] for part in summands(shape)]
        squares = add(*[power(base, TWO) for base in bases if base.op == "variable"])
        if len(bases) == 2 and shape is squares and offset / scale < 0:
            space.charge(150)
            (x, y), r = bases, power(number(-offset / scale), HALF)
            made, t = Plan(goal, committed=True), fresh("t", goal.variables)
            current = made.then(made.split(goal, r + x, NONZERO)[0], "name", y / (r + x), t.name)
            current = _eliminate(made, current, y, t * (r + x), -(r + x), t - y / (r + x))
            value, circle = r * (1 - t**2) / (1 + t**2), x**2 + (t * (r + x)) ** 2 - r**2
            current = _eliminate(made, current, x, value, 1 / ((r + x) * (1 + t**2)), circle)
            where = current.context
            idle = [f for f in where.facts if context().shows(factored(where, f.term), f.signs)]
            made.apply(made.forget(current, idle), "normalise", "factored")
            yield made


def _eliminate(made: Plan, goal: Goal, x: Term, value: Term, ratio: Term, zero: Term) -> Goal:
    """Replace x by a value, where x - value is the ratio times a term that is known to be 0."""
    *_, equal, rest = made.apply(goal, "eliminate", x.name, value)
    made.rewrite(equal, ratio * zero)
    return rest
