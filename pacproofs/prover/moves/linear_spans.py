"""Linear algebra on terms, with coefficients that are terms too."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Generic, NamedTuple, TypeVar

from pacproofs.kernel.algebra import add, exp, factors, inverse, mul, negate, summands
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.normal import expanded, factored
from pacproofs.kernel.signs import NONZERO
from pacproofs.kernel.terms import MINUS_ONE, ONE, ZERO, Term

Key = TypeVar("Key", bound=Hashable)
Vector = dict[Term, Term]
"""The coefficient of each monomial."""


def monomials(where: Context, term: Term, varies: Callable[[Term], bool]) -> Vector:
    """A simplified term, multiplied out, as constant multiples of products that vary."""
    vector: Vector = {}
    for part in summands(expanded(where, term)):
        pieces = [piece for factor in factors(part) for piece in _pieces(factor)]
        monomial = mul(*[piece for piece in pieces if varies(piece)])
        weight = mul(*[piece for piece in pieces if not varies(piece)])
        vector[monomial] = add(vector.get(monomial, ZERO), weight)
    return {monomial: weight for monomial, weight in vector.items() if weight is not ZERO}


def _pieces(factor: Term) -> list[Term]:
    return [exp(part) for part in summands(factor.args[0])] if factor.op == "exp" else [factor]


def as_term(vector: Vector) -> Term:
    return add(*[mul(weight, monomial) for monomial, weight in vector.items()])


def quotient(where: Context, top: Term, bottom: Term) -> Term:
    return factored(where, mul(top, inverse(bottom)))


def combined(
    where: Context, first: Mapping[Key, Term], factor: Term, second: Mapping[Key, Term]
) -> dict[Key, Term]:
    """first + factor * second."""
    total = dict(first)
    for key, weight in second.items():
        total[key] = factored(where, add(total.get(key, ZERO), mul(factor, weight)))
    return {key: weight for key, weight in total.items() if weight is not ZERO}


class _Row(NamedTuple, Generic[Key]):
    pivot: Term
    vector: Vector
    weights: dict[Key, Term]
    """How the vector is made of those that were added."""


class LinearSpan(Generic[Key]):
    """Gaussian elimination that divides only by what is known not to be 0."""

    def __init__(self, where: Context, charge: Callable[[int], None]) -> None:
        self.where, self.charge = where, charge
        self._rows: list[_Row[Key]] = []

    def express(self, vector: Vector) -> tuple[dict[Key, Term], Vector]:
        """Weights for the vectors that were added, and what they leave of this one."""
        weights: dict[Key, Term] = {}
        for row in self._rows:
            if row.pivot in vector:
                self.charge(3 * (len(row.vector) + len(row.weights)))
                factor = quotient(self.where, vector[row.pivot], row.vector[row.pivot])
                vector = combined(self.where, vector, negate(factor), row.vector)
                weights = combined(self.where, weights, factor, row.weights)
        return weights, vector

    def add(self, key: Key, vector: Vector) -> dict[Key, Term] | None:
        """Its weights, if the vector is a combination of the earlier ones."""
        weights, rest = self.express(vector)
        if not rest:
            return weights
        if pivots := [each for each in rest if self.where.shows(rest[each], NONZERO)]:
            pivot = max(pivots, key=lambda each: (each.opaque, each.order))
            self._rows.append(
                _Row(pivot, rest, combined(self.where, {key: ONE}, MINUS_ONE, weights))
            )
        return None
