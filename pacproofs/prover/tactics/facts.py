"""Subtracting a multiple of a fact, so that one summand of the goal cancels."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.algebra import (
    coefficient,
    distribute,
    exponent,
    factors,
    inverse,
    mul,
    subtract,
    summands,
)
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE, NONZERO, NULL, POSITIVE, Fact, within
from pacproofs.kernel.terms import ONE, Term, number
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import is_inequality, is_plain_bound
from pacproofs.prover.workspace import Workspace


def one_fact(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A number times one fact leaves a rest that is evidently not negative."""
    for fact, multiple in _multiples(goal, constant=True):
        rest = subtract(goal.term, distribute(multiple, fact.term))
        if goal.context.shows(rest, NONNEGATIVE):
            made = Plan(goal)
            subtract_fact(made, goal, fact, multiple)
            yield made


def combine(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A term times one fact leaves a rest that is not negative on the samples."""
    for fact, multiple in _multiples(goal, constant=False):
        space.charge(goal.term.size)
        rest = subtract(goal.term, distribute(multiple, fact.term))
        if not space.guided or within(space.samples(goal).certain(rest), NONNEGATIVE):
            made = Plan(goal, 1 if multiple.op == "number" else 2)
            subtract_fact(made, goal, fact, multiple)
            yield made


def subtract_fact(made: Plan, goal: Goal, fact: Fact, multiple: Term) -> Goal:
    """Go on with the goal's term minus a multiple of the fact's."""
    product = mul(multiple, fact.term)
    signs = NULL if fact.signs == NULL else goal.context.sign(product) & NONNEGATIVE
    rest_signs = goal.signs | NULL if signs == POSITIVE else goal.signs
    *_, part, rest = made.apply(goal, "parts", distribute(multiple, fact.term), signs, rest_signs)
    made.rewrite(part, product)
    return rest


def _multiples(goal: Goal, *, constant: bool) -> Iterator[tuple[Fact, Term]]:
    """Each fact with a multiplier under which one of its summands is one of the goal."""
    if not is_inequality(goal) and goal.signs != NULL:
        return
    where, seen = goal.context, set()
    mine = [coefficient(part) for part in summands(goal.term)]
    for fact in where.facts:
        if is_plain_bound(fact) or fact.signs == NONZERO:
            continue
        if goal.signs == NULL and fact.signs != NULL:
            continue
        for weight, shape in map(coefficient, summands(fact.term)):
            for my_weight, my_shape in mine if shape.free else ():
                if my_shape is not shape and (constant or not _divides(shape, my_shape)):
                    continue
                ratio = ONE if my_shape is shape else mul(my_shape, inverse(shape))
                multiple = mul(number(my_weight / weight), ratio)
                usable = fact.signs == NULL or where.shows(multiple, NONNEGATIVE)
                if usable and (fact, multiple) not in seen:
                    seen.add((fact, multiple))
                    yield fact, multiple


def _divides(shape: Term, product: Term) -> bool:
    """Whether the product has each factor of the shape. Walking handles a lone variable better."""
    powers = dict(map(exponent, factors(product)))
    return shape.op != "variable" and all(
        base in powers and powers[base] / q >= 1 for base, q in map(exponent, factors(shape))
    )
