"""A term as a sum of radicals with rational weights, and the sums that need no approximation."""

from __future__ import annotations

from collections.abc import Mapping

from pacproofs.kernel.algebra import (
    add,
    common_divisor,
    exponent,
    factors,
    inverse,
    mul,
    negate,
    power,
    subtract,
    summands,
)
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, ZERO, Term, number, variable
from pacproofs.prover.forms.substitution import as_instance, where_defined
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import is_root, parts_of
from pacproofs.prover.workspace import Workspace

MOST_RADICALS = 12
_U, _V = variable("u"), variable("v")

Weights = Mapping[Term, Term]
"""The rational coefficient of each product of roots, all of whose exponents lie in (0, 1)."""


def has_radical(term: Term) -> bool:
    return any(map(is_root, parts_of(term)))


def index_of(*radicals: Term) -> int:
    """The least power that frees these products of their roots."""
    return int(common_divisor([exponent(f)[1] for each in radicals for f in factors(each)]).q)


def radical_divisors(term: Term) -> list[Term]:
    """The sums with radicals by which a summand is divided."""
    powers = [exponent(factor) for part in summands(term) for factor in factors(part)]
    return [base for base, q in powers if q < 0 and q.q == 1 and has_radical(base)]


def divides_by_one_radical(term: Term) -> bool:
    """Whether it has such divisors, and to clear them makes no products of different radicals."""
    return 0 < len({r for divisor in radical_divisors(term) for r in weights_of(divisor)}) <= 2


def weights_of(term: Term) -> Weights:
    base, q = exponent(term)
    if not has_radical(term):
        return {ONE: term}
    if term.op == "add":
        return _collected([pair for part in term.args for pair in weights_of(part).items()])
    if is_root(term):
        return _collected([(term, ONE)])
    require(q > 0, "a divisor has a radical")
    product: Weights = {ONE: ONE}
    for factor in term.args if term.op == "mul" else [base] * int(q.p):
        pairs = weights_of(factor).items()
        product = _collected([(mul(r, s), mul(a, b)) for r, a in product.items() for s, b in pairs])
    return product


def _collected(pairs: list[tuple[Term, Term]]) -> Weights:
    sums: dict[Term, Term] = {}
    for product, weight in pairs:
        powers = map(exponent, factors(product))
        radical = mul(*[power(base, number(q - q.floor())) for base, q in powers])
        sums[radical] = add(sums.get(radical, ZERO), mul(weight, product, inverse(radical)))
    require(len(sums) <= MOST_RADICALS, "there are too many radicals")
    return {radical: weight for radical, weight in sums.items() if weight is not ZERO}


def without_radical_divisors(made: Plan, goal: Goal) -> list[Goal]:
    """Multiply by one of them, which has to be shown positive."""
    goal = where_defined(made, goal)
    *_, positive, scaled = made.apply(goal, "scale", radical_divisors(goal.term)[0], POSITIVE)
    return [scaled, positive]


def by_powers(space: Workspace, made: Plan, goal: Goal) -> list[Goal]:
    """For at most two radicals, of which one has a weight that is not negative."""
    weights, goal = weights_of(goal.term), where_defined(made, goal)
    gains = [r for r, weight in weights.items() if not space.signs(goal, weight) & NEGATIVE]
    require(gains and len(weights) <= 2, "it is no comparison of two radicals")
    gain, *others = [mul(weights[r], r) for r in sorted(weights, key=lambda r: r not in gains)]
    goal = made.rewrite(goal, add(gain, *others))
    if not others:
        facts = [Fact(_U, goal.signs), Fact(_V, goal.signs)]
        return as_instance(made, goal, mul(_U, _V), facts, {_U: weights[gains[0]], _V: gains[0]})[1]
    if len(gains) == 2:
        return list(made.apply(goal, "parts", gain, NONNEGATIVE, goal.signs)[-2:])
    index = number(index_of(*weights))
    gap = subtract(power(_U, index), power(negate(_V), index))
    facts = [Fact(_U, NONNEGATIVE), Fact(gap, goal.signs)]
    general, met = as_instance(made, goal, add(_U, _V), facts, {_U: gain, _V: others[0]})
    made.apply(made.split(general, _V, NONPOSITIVE)[0], "compare", _U, "pow", index)
    return met
