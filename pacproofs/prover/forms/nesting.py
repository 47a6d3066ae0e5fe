"""Bounds on the radicals in a divisor, or under another root."""

from __future__ import annotations

from pacproofs.kernel.algebra import (
    add,
    exponent,
    factors,
    inverse,
    mul,
    power,
    subtract,
    summands,
)
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, POSITIVE, Fact
from pacproofs.kernel.terms import Term, number, substitute, variable
from pacproofs.prover.forms.approximants import Accuracy, estimate
from pacproofs.prover.forms.radical_sums import has_radical, weights_of
from pacproofs.prover.forms.substitution import as_instance, where_defined
from pacproofs.prover.plans import Plan
from pacproofs.prover.workspace import Workspace

_WEIGHT, _SUM, _BOUND = map(variable, "mst")


def nested_powers(term: Term) -> list[Term]:
    """The factors that are roots or negative powers of a sum with radicals."""
    powers = [(factor, *exponent(factor)) for part in summands(term) for factor in factors(part)]
    return [factor for factor, base, q in powers if (q < 0 or q.q != 1) and has_radical(base)]


def by_inner_bounds(space: Workspace, accuracy: Accuracy, made: Plan, goal: Goal) -> list[Goal]:
    """In each summand, put a bound with one radical fewer for one such sum."""
    goal, left = where_defined(made, goal), []
    for part in [part for part in summands(goal.term) if nested_powers(part)]:
        space.charge(100 * accuracy.order)
        nested = nested_powers(part)[0]
        (base, q), sign = exponent(nested), -1 if space.signs(goal, part) & NEGATIVE else 1
        side = sign if q > 0 else -sign
        weight = mul(number(sign), part, inverse(nested))
        values = {_WEIGHT: weight, _SUM: base, _BOUND: _bound(space, goal, base, side, accuracy)}
        sides = [mul(number(sign), _WEIGHT, power(each, number(q))) for each in (_SUM, _BOUND)]
        case = substitute(subtract(*sides), {x.name: value for x, value in values.items()})
        *_, piece, goal = made.apply(goal, "parts", case, NONNEGATIVE, goal.signs)
        facts = [Fact(_WEIGHT, NONNEGATIVE), Fact(_SUM, POSITIVE), Fact(_BOUND, POSITIVE)]
        facts.append(Fact(side * (_SUM - _BOUND), NONNEGATIVE))
        left += as_instance(made, piece, subtract(*sides), facts, values)[1]
    return [goal, *left]


def _bound(space: Workspace, goal: Goal, total: Term, side: int, accuracy: Accuracy) -> Term:
    """From below (side 1) or above, with the last radical as a multiple of the first."""
    weights = dict(weights_of(total))
    require(len(weights) > 1, "there is nothing to compare the radical with")
    first, *_, last = sorted(weights, key=lambda radical: radical.order)
    ((root, share),) = weights_of(mul(weights.pop(last), last, inverse(first))).items()
    above = (side < 0) != bool(space.signs(goal, share) & NEGATIVE)
    weights[first] = add(weights[first], mul(share, estimate(goal, root, accuracy, above=above)))
    return add(*[mul(weight, radical) for radical, weight in weights.items()])
