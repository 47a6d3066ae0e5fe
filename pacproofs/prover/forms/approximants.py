"""Rational bounds on radicals, by Padé's approximants about a polynomial guess.

The first approximant is the inequality of the weighted means. Each further one adds two to the
order of contact, so that a guess need only be exact where the goal is tight.
"""

from __future__ import annotations

from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from flint import fmpq

from pacproofs.kernel.algebra import add, exponent, factors, inverse, mul, power, subtract
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, ZERO, Term, number, substitute, variable
from pacproofs.prover.forms.coefficients import fraction_of
from pacproofs.prover.forms.degrees import degree_of, fullness
from pacproofs.prover.forms.padding import lone_radical_inverse, padding
from pacproofs.prover.forms.radical_sums import index_of, weights_of
from pacproofs.prover.forms.substitution import as_instance, where_defined
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial.problems import Monomial
from pacproofs.prover.rationals import root_near
from pacproofs.prover.workspace import Workspace

MOST_MONOMIALS = 2500
_WEIGHT, _ROOT, _GUESS = map(variable, "mrw")


class Accuracy(NamedTuple):
    order: int
    generous: bool
    """Whether a guess stays positive on an edge where its radical is 0."""
    relative: bool = False
    """Whether the goal is first divided by a radical, whose zeros the others may share."""


ACCURACIES = [
    Accuracy(order, generous, relative)
    for order in (1, 2, 3)
    for generous, relative in ((False, False), (True, False), (False, True))
]


class _Summand(NamedTuple):
    """sign*weight*root^turn, where the weight is not negative, and `turn` is 1 or -1."""

    sign: int
    weight: Term
    root: Term
    turn: int

    @property
    def term(self) -> Term:
        return mul(number(self.sign), self.weight, power(self.root, number(self.turn)))


def by_approximants(space: Workspace, accuracy: Accuracy, made: Plan, goal: Goal) -> list[Goal]:
    """Put a rational lower bound for each radical summand. Some variable has to be positive."""
    goal = where_defined(made, goal)
    factor = (lone_radical_inverse if accuracy.relative else padding)(space, goal)
    if factor is not ONE:
        goal = made.then(goal, "scale", factor, POSITIVE)
    weights = dict(weights_of(goal.term))
    rational = weights.pop(ONE, ZERO)
    parts = [
        _summand(sign, share, radical)
        for radical, weight in weights.items()
        for sign, share in _shares(space, goal, weight)
    ]
    degree = accuracy.order * sum(
        int(degree_of(r).p) * index_of(r) for r in {p.root for p in parts}
    )
    require(fullness(degree, len(goal.variables)) <= MOST_MONOMIALS, "it grows too large")
    goal, left = made.rewrite(goal, add(rational, *[part.term for part in parts])), []
    for part in parts:
        space.charge(100 * accuracy.order)
        weight, goal = _bounded(made, goal, part, accuracy)
        left.append(weight)
    return [goal, *left]


def estimate(goal: Goal, root: Term, accuracy: Accuracy, *, above: bool) -> Term:
    """A rational bound on a product of roots that has a whole degree."""
    values = {_ROOT.name: root, _GUESS.name: _guess(goal, root, accuracy)}
    bound = _approximant(index_of(root), accuracy.order, above=above)
    return goal.context.simplify(substitute(bound, values))


def _shares(space: Workspace, goal: Goal, weight: Term) -> list[tuple[int, Term]]:
    """A weight as a sum of terms with one sign each: if need be, by the signs of its monomials."""
    signs = space.signs(goal, weight) & NONZERO
    if signs != NONZERO:
        return [(-1 if signs == NEGATIVE else 1, weight)]
    ring, top, bottom = fraction_of(goal, weight)
    gains = ring.polynomials.from_dict({degrees: w for degrees, w in top.terms() if w > 0})
    divisor = inverse(ring.factored(bottom))
    return [(1, mul(ring.term(gains), divisor)), (-1, mul(ring.term(top - gains), divisor))]


def _summand(sign: int, share: Term, radical: Term) -> _Summand:
    """A radical such as P^(2/3) is P over a root of lower degree."""
    whole = mul(*[exponent(factor)[0] for factor in factors(radical)])
    other = mul(whole, inverse(radical))
    if degree_of(other) < degree_of(radical):
        return _Summand(sign, mul(number(sign), share, whole), other, -1)
    return _Summand(sign, mul(number(sign), share), radical, 1)


def _bounded(made: Plan, goal: Goal, part: _Summand, accuracy: Accuracy) -> tuple[Goal, Goal]:
    """The goals for the weight of a summand, and for the term with a bound in its place."""
    bound = _approximant(index_of(part.root), accuracy.order, above=part.sign * part.turn < 0)
    gap = subtract(*[_Summand(part.sign, _WEIGHT, r, part.turn).term for r in (_ROOT, bound)])
    values = {_WEIGHT: part.weight, _ROOT: part.root, _GUESS: _guess(goal, part.root, accuracy)}
    case = substitute(gap, {x.name: value for x, value in values.items()})
    *_, piece, rest = made.apply(goal, "parts", case, NONNEGATIVE, goal.signs)
    root_signs = POSITIVE if part.turn < 0 else NONNEGATIVE
    facts = [Fact(_WEIGHT, NONNEGATIVE), Fact(_ROOT, root_signs), Fact(_GUESS, POSITIVE)]
    general, met = as_instance(made, piece, gap, facts, values)
    made.apply(general, "normalise", "factored")
    return met[0], rest


def _guess(goal: Goal, root: Term, accuracy: Accuracy) -> Term:
    """A positive form whose Bernstein coefficients are the roots of those of the radicand."""
    index, count = index_of(root), len(goal.variables)
    ring, top, bottom = fraction_of(goal, power(root, number(index)))
    radicand, heights = top / bottom.leading_coefficient(), {}
    for places in combinations_with_replacement(range(count), int(top.total_degree()) // index):
        degrees = tuple(map(places.count, range(count)))
        raised = tuple(index * n for n in degrees)
        height = radicand[raised] / _multinomial(raised)
        heights[degrees] = root_near(height, index) if height > 0 else fmpq(0)

    def form(least: fmpq) -> Term:
        weights = {m: (height or least) * _multinomial(m) for m, height in heights.items()}
        return ring.term(ring.polynomials.from_dict(weights))

    if not accuracy.generous and goal.context.shows(plain := form(fmpq(0)), POSITIVE):
        return plain
    return form(min(filter(None, heights.values()), default=fmpq(1)) / 4)


def _approximant(index: int, order: int, *, above: bool) -> Term:
    """From above, that of type [order/order - 1] to the root. From below, to its inverse."""
    u, v = (power(each, number(index)) for each in ((_ROOT, _GUESS) if above else (_GUESS, _ROOT)))

    def form(degree: int, first: fmpq, second: fmpq) -> Term:
        weights = [_binomial(first, degree - k) * _binomial(second, k) for k in range(degree + 1)]
        powers = [mul(power(u, number(k)), power(v, number(degree - k))) for k in range(degree + 1)]
        return add(*map(mul, map(number, weights), powers))

    larger, smaller = order - fmpq(1, index), order - 1 + fmpq(1, index)
    ratio = mul(form(order, larger, smaller), inverse(mul(v, form(order - 1, smaller, larger))))
    return mul(_GUESS, ratio if above else inverse(ratio))


def _multinomial(degrees: Monomial) -> int:
    return factorial(sum(degrees)) // prod(map(factorial, degrees))


def _binomial(top: fmpq, count: int) -> fmpq:
    return prod([(top - k) / (k + 1) for k in range(count)], start=fmpq(1))
