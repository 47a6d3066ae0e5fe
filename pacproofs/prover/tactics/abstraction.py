"""A variable for a part that recurs in several forms, such as c*exp(u) beside exp(-u)/c."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproofs.kernel.algebra import affine, coefficient, factors, inverse, mul, power
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import expanded
from pacproofs.kernel.signs import POSITIVE, Fact
from pacproofs.kernel.terms import Refused, Term, fresh, number, replace
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import (
    has_binder,
    is_inequality,
    operations,
    parts_of,
    range_facts,
    terms_of,
    weight,
)
from pacproofs.prover.tactics.changes_of_variable import name_subterm
from pacproofs.prover.workspace import Workspace


def under_floor(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Before floors become integer variables, and hide what their arguments share."""
    if "floor" in operations(goal.term) and len(goal.term.free) > 1:
        yield from _name_exponential(space, goal)
        yield from name_subterm(space, goal)


def _name_exponential(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Prove the goal for every positive value of a product with an exponential in it."""
    where, v = goal.context, fresh("v", goal.variables)
    parts = dict.fromkeys(part for term in terms_of(goal) for part in parts_of(term))
    growths = [part for part in parts if part.op == "exp" and len(part.free) > 1]
    if len(growths) < 2 or not is_inequality(goal) or has_binder(goal.term):
        return
    rates = {growth: affine(expanded(where, growth.args[0])) for growth in growths}
    space.charge(3 * sum(growth.size for growth in growths))
    options = []
    for product in [coefficient(p)[1] for p in parts_of(goal.term) if p.op in ("mul", "exp")]:
        for growth in [
            f for f in factors(product) if f in rates and where.sign(product) == POSITIVE
        ]:
            scale, shape, shift = rates[growth]
            unit = mul(v, growth, inverse(product))
            values = {
                other: power(unit, number(rate / scale))
                for other, (rate, its_shape, offset) in rates.items()
                if its_shape is shape and offset * scale == shift * rate
            }
            new = where.simplify(_replaced(goal.term, values))
            if len(values) > 1 and weight(new) < weight(goal.term):
                options.append((weight(new), product.order, product, values))
    for _, _, product, values in sorted(options, key=lambda option: option[:2])[:1]:
        facts = [Fact(_replaced(term, values), signs) for term, signs in where.facts]
        facts += [Fact(replace(t, product, v), s) for t, s in range_facts(where, product)]
        general = Fact(_replaced(goal.term, values), goal.signs)
        with suppress(Refused):
            made, integers = Plan(goal), tuple(sorted(where.integers))
            made.apply(goal, "instance", tuple(facts), integers, general, ((v.name, product),))
            yield made


def _replaced(term: Term, values: dict[Term, Term]) -> Term:
    """Larger parts first, since they may hold smaller ones."""
    for old in sorted(values, key=lambda part: -part.order):
        term = replace(term, old, values[old])
    return term
