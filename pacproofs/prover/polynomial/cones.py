"""Polynomials rewritten in the distances to their bounds, which are not negative."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import comb

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from pacproofs.kernel.algebra import add, mul, power
from pacproofs.kernel.signs import POSITIVE
from pacproofs.kernel.terms import ONE, TWO, Term, number
from pacproofs.prover.polynomial.problems import (
    MOST_MONOMIALS,
    Known,
    PolynomialProblem,
    monomial_terms,
    places,
)
from pacproofs.prover.workspace import Workspace


@dataclass
class Cone:
    """The goal's term times the `multiplier` is the polynomial in the generators."""

    polynomial: fmpq_mpoly
    generators: list[Term]
    multiplier: Term
    unit: Known
    """A positive term, as a form of the polynomial's degree in each group."""
    signed: set[int] = field(default_factory=set)
    """The places of the generators that are distances."""
    groups: list[list[int]] = field(default_factory=list)
    """Sets of distances with a fixed sum, in each of which the polynomial is homogeneous."""


def cone_of(space: Workspace, problem: PolynomialProblem) -> Cone | None:
    """x >= a becomes x = a + s; a <= x <= b becomes the Bernstein basis (x - a)^i (b - x)^j."""
    ring = fmpq_mpoly_ctx.get(("a", len(problem.generators) + len(problem.inequalities) + 1), "lex")
    target, one = problem.target.project_to_context(ring), Known(ring.constant(1), ONE, POSITIVE)
    cone = Cone(target, list(problem.generators), problem.denominator, one)
    varying = {place for place, atom in enumerate(problem.generators) if atom.free}
    facts = [
        Known(polynomial.project_to_context(ring), term, signs)
        for polynomial, term, signs in sorted(problem.inequalities, key=_plainness)
        if term.free
    ]
    while found := next(((f, p) for f in facts for p in _pivots(cone, f, varying)), None):
        fact, place = found
        facts.remove(fact)
        x = ring.gen(place)
        value = x + (x - fact.polynomial) / fact.polynomial.derivative(place)
        if _too_large(cone.polynomial, [place], value):
            return None
        if value != x:
            cone.polynomial = substituted(cone.polynomial, place, value)
            facts = [f._replace(polynomial=substituted(f.polynomial, place, value)) for f in facts]
        cone.generators[place] = fact.term
        cone.signed.add(place)
        space.charge(3 + len(facts) + len(cone.polynomial) // 16)
    for fact in sorted(facts, key=lambda fact: -len(fact.polynomial)):
        if not _bound_above(cone, fact):
            return None
        space.charge(3 + len(cone.polynomial) // 4)
    if len(cone.polynomial) > MOST_MONOMIALS or cone.polynomial.is_zero():
        return None
    _name_squares(cone, varying - cone.signed)
    return cone


def _name_squares(cone: Cone, unsigned: set[int]) -> None:
    """A generator of either sign that has only even powers gives way to its square."""
    even = [p for p in unsigned if not any(m[p] % 2 for m in cone.polynomial.monoms())]
    if even:
        strides = [1 + (place in even) for place in range(cone.polynomial.context().nvars())]
        cone.polynomial = cone.polynomial.deflate(strides)
        cone.signed.update(even)
        for place in even:
            cone.generators[place] = power(cone.generators[place], TWO)


def _plainness(fact: Known) -> tuple[int, int, bool]:
    polynomial = fact.polynomial
    return polynomial.total_degree(), len(fact.term.free), polynomial.leading_coefficient() < 0


def _pivots(cone: Cone, fact: Known, varying: set[int]) -> list[int]:
    """The generators that the fact can stand in for, with no other bound lost."""
    polynomial = fact.polynomial
    linear = [p for p in sorted(places(polynomial) & varying) if _slope(polynomial, p)]
    if unbounded := [place for place in linear if place not in cone.signed]:
        return sorted(unbounded, key=lambda place: _slope(polynomial, place) < 0)
    if sum(weight > 0 for weight in polynomial.coeffs()) == 1:
        return [place for place in linear if _slope(polynomial, place) > 0]
    return []


def _slope(polynomial: fmpq_mpoly, place: int) -> fmpq:
    """The derivative if it is a number, and else 0."""
    slope = polynomial.derivative(place)
    return slope.leading_coefficient() if slope.is_constant() else fmpq(0)


def _bound_above(cone: Cone, fact: Known) -> bool:
    """If the fact is t = room - (a sum of distances), then (t + that sum)/room is 1."""
    ring, taken = cone.polynomial.context(), {place for group in cone.groups for place in group}
    group = [p for p in sorted(cone.signed - taken) if _slope(fact.polynomial, p) < 0]
    if places(cone.polynomial).isdisjoint(group):
        return True
    total = sum(-_slope(fact.polynomial, place) * ring.gen(place) for place in group)
    room, place = fact.polynomial + total, len(cone.generators)
    if _too_large(cone.polynomial, group, total + ring.gen(place) + room):
        return False
    cone.polynomial, degree = homogenised(cone.polynomial, group, total + ring.gen(place), room)
    width = add(*monomial_terms(room, cone.generators))
    cone.multiplier = mul(cone.multiplier, power(width, number(degree)))
    form = cone.unit.polynomial * (total + ring.gen(place)) ** degree
    cone.unit = Known(form, mul(cone.unit.term, power(width, number(degree))), POSITIVE)
    cone.generators.append(fact.term)
    cone.signed.add(place)
    cone.groups.append([*group, place])
    return True


def _too_large(polynomial: fmpq_mpoly, group: list[int], value: fmpq_mpoly) -> bool:
    """Whether putting the value for these generators may give far too many monomials."""
    degree = max(0, *[int(polynomial.degrees()[place]) for place in group])
    at_worst = len(polynomial) * comb(degree + len(value) - 1, degree)
    return at_worst > 200 * MOST_MONOMIALS or len(polynomial) > 2 * MOST_MONOMIALS


def homogenised(
    polynomial: fmpq_mpoly, group: list[int], inside: fmpq_mpoly, outside: fmpq_mpoly
) -> tuple[fmpq_mpoly, int]:
    """Times outside^d, for its degree d in the group; `inside` is the same value, of degree 1."""
    layers: dict[int, dict[tuple[int, ...], fmpq]] = {}
    for degrees, weight in polynomial.terms():
        layers.setdefault(int(sum([degrees[place] for place in group])), {})[degrees] = weight
    ring, top = polynomial.context(), max(layers)
    parts = [ring.from_dict(p) * inside ** (top - d) * outside**d for d, p in layers.items()]
    return sum(parts[1:], parts[0]), top


def substituted(polynomial: fmpq_mpoly, place: int, value: fmpq_mpoly) -> fmpq_mpoly:
    values = list(polynomial.context().gens())
    values[place] = value
    return polynomial.compose(*values)


def halves(
    polynomial: fmpq_mpoly, first: int, second: int, ratio: fmpq
) -> tuple[fmpq_mpoly, fmpq_mpoly]:
    """On each side of a cut, the larger generator gives way to its excess."""
    x, y = map(polynomial.context().gen, (first, second))
    upper = substituted(polynomial, first, x + ratio * y)
    return upper, substituted(polynomial, second, y + x / ratio)
