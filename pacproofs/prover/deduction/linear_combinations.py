"""Goals that are sums of multiples of facts. It takes no samples, however hard the terms are."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from flint import fmpq

from pacproofs.kernel.algebra import mul, negate
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, number
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial.linear import as_vector
from pacproofs.prover.polynomial.problems import bounds_on
from pacproofs.prover.polynomial.simplex import combination

Weights = dict[Fact, fmpq]


def linear_weights(
    goal: Goal, facts: Sequence[Fact], charge: Callable[[int], None]
) -> Weights | None:
    """The multiple of each fact, and of each evident bound, that the goal's term is the sum of."""
    if goal.signs not in (POSITIVE, NONNEGATIVE, NULL):
        return None
    target = as_vector(goal.term)
    usable = [fact for fact in facts if fact.signs in (NULL, POSITIVE, NONNEGATIVE)]
    if goal.signs == NULL:
        usable = [fact for fact in usable if fact.signs == NULL]
    else:
        shapes = dict.fromkeys([*target, *[x for term, _ in usable for x in as_vector(term)]])
        shapes.pop(ONE, None)
        usable += [bound for shape in shapes for bound in bounds_on(goal.context, shape)]
        usable.append(Fact(ONE, POSITIVE))
    columns = [(fact, 1) for fact in usable] + [(f, -1) for f in usable if f.signs == NULL]
    vectors = [as_vector(term if side > 0 else negate(term)) for (term, _), side in columns]
    strict = [place for place, (fact, _) in enumerate(columns) if fact.signs == POSITIVE]
    charge(2 * len(columns))
    found = combination(target, vectors, charge, strict if goal.signs == POSITIVE else None)
    if found is None:
        return None
    weights: Weights = {}
    for place, weight in found.items():
        fact, side = columns[place]
        weights[fact] = weights.get(fact, fmpq(0)) + side * weight
    return weights


def by_weights(goal: Goal, weights: Weights) -> Plan:
    """Take the multiples off the term one by one. After a strict one, the rest may be 0."""
    made = Plan(goal)
    for (term, signs), weight in weights.items():
        if weight and not goal.is_evident():
            rest = goal.signs | NULL if signs == POSITIVE else goal.signs
            goal = made.then(goal, "parts", mul(number(weight), term), signs, rest)
    return made
