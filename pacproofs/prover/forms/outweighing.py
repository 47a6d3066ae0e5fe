"""Negative monomials of a form that are geometric means of positive ones, and lighter than them.

Linear cuts never remove one that lies between two others on a curve, as x*y^2*z in x^2*z^2 + y^4.
"""

from __future__ import annotations

from functools import cache
from itertools import product
from operator import add, sub
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly

from pacproofs.prover.polynomial.problems import Monomial
from pacproofs.prover.rationals import root_near

MOST_NEGATIVE = 80


class BinomialSquare(NamedTuple):
    """A monomial times the square of a binomial."""

    factor: fmpq_mpoly
    base: fmpq_mpoly


def outweighing(form: fmpq_mpoly) -> list[BinomialSquare] | None:
    """Squares that leave no negative coefficient, chosen greedily."""
    negative = sum(weight < 0 for weight in form.coeffs())
    if not 0 < negative <= MOST_NEGATIVE:
        return None if negative else []
    left = {tuple(map(int, degrees)): weight for degrees, weight in form.terms()}
    squares = []
    for middle, loss in [(degrees, -weight) for degrees, weight in left.items() if weight < 0]:
        pairs = [
            (tuple(map(add, middle, d)), tuple(map(sub, middle, d))) for d in _steps(len(middle))
        ]
        pairs = [(p, q) for p, q in pairs if left.get(p, 0) > 0 and left.get(q, 0) > 0]
        if not pairs:
            return None
        first, second = max(pairs, key=lambda pair: left[pair[0]] * left[pair[1]])
        ratio = root_near(left[second] / left[first], 2)
        squares.append(_square(form, loss / (2 * ratio), first, ratio, second))
        left[first] -= loss / (2 * ratio)
        left[second] -= loss * ratio / 2
        if left[first] < 0 or left[second] < 0:
            return None
    return squares


def _square(
    form: fmpq_mpoly, weight: fmpq, first: Monomial, ratio: fmpq, second: Monomial
) -> BinomialSquare:
    """weight*(sqrt(first) - ratio*sqrt(second))^2."""
    ring, shared = form.context(), tuple(map(min, first, second))
    u, v = (tuple(n // 2 for n in map(sub, each, shared)) for each in (first, second))
    return BinomialSquare(ring.from_dict({shared: weight}), ring.from_dict({u: 1, v: -ratio}))


@cache
def _steps(count: int) -> list[Monomial]:
    """Short changes of the exponents that keep the degree, in one of their two directions."""
    reach = 3 if count < 4 else 2 if count < 6 else 1
    steps = product(range(-reach, reach + 1), repeat=count)
    return [d for d in steps if not sum(d) and d > (0,) * count and sum(map(abs, d)) <= 6]
