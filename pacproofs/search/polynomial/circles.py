"""The rational parametrisation of a circle."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.algebra import add, affine, exponent, power, summands
from pacproofs.kernel.contexts import context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NONZERO, NULL
from pacproofs.kernel.terms import HALF, TWO, ZERO, Refused, Term, fresh, number
from pacproofs.search.plans import Plan
from pacproofs.search.workspace import Workspace


def parametrise(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A point (x, y) of a circle, other than (-r, 0), is known by the slope t = y/(r + x)."""
    for term, signs in goal.context.facts:
        if signs != NULL:
            continue
        scale, shape, offset = affine(term)
        bases = [exponent(part)[0] for part in summands(shape)]
        squares = add(*[power(base, TWO) for base in bases if base.op == "variable"])
        if len(bases) == 2 and shape is squares and offset / scale < 0:
            space.charge(150)
            (x, y), r = bases, power(number(-offset / scale), HALF)
            made, t = Plan(goal, 1), fresh("t", goal.variables)
            current = made.then(made.split(goal, r + x, NONZERO)[0], "name", y / (r + x), t.name)
            current = _eliminate(made, current, y, t * (r + x))
            current = _eliminate(made, current, x, r * (1 - t**2) / (1 + t**2))
            where = current.context
            idle = [f for f in where.facts if context().shows(factored(where, f.term), f.signs)]
            made.apply(made.then(current, "forget", tuple(idle), ()), "normalise", "factored")
            yield made


def _eliminate(made: Plan, goal: Goal, x: Term, value: Term) -> Goal:
    """Replace x by a value, where x - value is a multiple of one of the equations."""
    *_, equal, rest = made.apply(goal, "eliminate", x.name, value)
    where = goal.context
    for term, signs in where.facts:
        if signs == NULL and (normal := factored(where, term)) is not ZERO:
            ratio = factored(where, where.simplify(equal.term / normal))
            if all(each.is_evident() for each in equal.defined(ratio)):
                made.rewrite(equal, ratio * term)
                return rest
    raise Refused("no equation gives the value")
