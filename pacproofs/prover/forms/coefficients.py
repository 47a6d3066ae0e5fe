"""Cutting an orthant in two, again and again, until the coefficients of a form show its sign."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly

from pacproofs.kernel.algebra import add, mul, power
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.polynomials import Ring
from pacproofs.kernel.signs import NONNEGATIVE
from pacproofs.kernel.terms import TWO, Term, node
from pacproofs.prover.forms.cones import SignedCone, cut, in_coordinates, orthant
from pacproofs.prover.forms.degrees import fullness
from pacproofs.prover.forms.outweighing import outweighing
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial.cones import halves
from pacproofs.prover.tactics.products import factor_signs
from pacproofs.prover.workspace import Workspace

DEEPEST = 20
ROOM = 8000
"""In monomials, on all the pieces together."""


class _Cut(NamedTuple):
    """Whether one generator is at least `ratio` times another, and the cuts on each side."""

    first: int
    second: int
    ratio: fmpq
    above: _Cut | None
    below: _Cut | None


def fraction_of(goal: Goal, term: Term) -> tuple[Ring, fmpq_mpoly, fmpq_mpoly]:
    """A rational term as a quotient of polynomials in all the variables of the goal."""
    ring = Ring(node("add", term, *orthant(goal).generators))
    require(len(ring.atoms) == len(goal.variables), "the term is not rational")
    return ring, *ring.reduced(term)


def by_bisection(space: Workspace, made: Plan, goal: Goal) -> list[Goal]:
    """For a rational form on an orthant. It leaves goals for `by_coefficients`."""
    ring, top, bottom = fraction_of(goal, goal.term)
    space.charge(4 * (len(top) + len(bottom)))
    require(len(top) <= ROOM, "the numerator is too large")
    forms = []
    for weight, parts in [] if top.is_zero() else [top.factor(), bottom.factor()]:
        forms += [ring.polynomials.constant(weight), *[part for part, n in parts if n % 2]]
    if tree := _Bisection(space).cuts(forms, 0):
        return list(_pieces(made, SignedCone(goal, tuple(ring.atoms)), tree, ring.atoms))
    return [goal]


def by_coefficients(space: Workspace, goal: Goal) -> Plan:
    """Each factor has coefficients of one sign, once some squares are taken off."""
    made = Plan(goal)
    factor_signs(space, made, goal)
    for each in made.open_goals():
        ring, form, _ = fraction_of(each, each.term)
        squares = [
            mul(ring.term(factor), power(ring.term(base), TWO))
            for factor, base in outweighing(form) or ()
        ]
        rest = made.then(each, "parts", add(*squares), NONNEGATIVE, each.signs)
        made.apply(rest, "normalise", "expanded")
    return made


def _pieces(
    made: Plan, cone: SignedCone, tree: _Cut | None, names: Sequence[Term]
) -> Iterator[Goal]:
    """Each generator takes the name of the variable that it came from, and so its place."""
    if tree is None:
        pairs = sorted(zip(names, cone.generators, strict=True), key=lambda pair: pair[0].name)
        yield in_coordinates(
            made, SignedCone(cone.goal, tuple(g for _, g in pairs)), keep_strict=True
        )
    else:
        above, below = cut(made, cone, tree.first, tree.second, tree.ratio)
        yield from _pieces(made, above, tree.above, names)
        yield from _pieces(made, below, tree.below, names)


class _Bisection:
    """Cuts with the ratio 1 are Euclid's algorithm, which brings any rational zero to an edge."""

    def __init__(self, space: Workspace) -> None:
        self.space, self.room = space, ROOM

    def cuts(self, forms: Sequence[fmpq_mpoly], depth: int) -> _Cut | None:
        """Cuts that show that the product of the forms is not negative; None if it needs none."""
        size = sum(map(len, forms))
        self.space.charge(10 + size)
        signs = [-1 if sum(form.coeffs()) < 0 else 1 for form in forms]
        upright = [sign * form for sign, form in zip(signs, forms, strict=True)]
        unclear = [form for form in upright if outweighing(form) is None]
        if not unclear:
            self.room -= size + 100
            require(signs.count(-1) % 2 == 0, "it is negative on a piece")
            return None
        first, second, ratio = _chosen(min(unclear, key=len))
        largest = max(fullness(int(f.total_degree()), f.context().nvars()) for f in unclear)
        require(depth < DEEPEST and largest < self.room, "the pieces are too many")
        upper, lower = zip(*[halves(form, first, second, ratio) for form in forms], strict=True)
        return _Cut(first, second, ratio, self.cuts(upper, depth + 1), self.cuts(lower, depth + 1))


def _chosen(form: fmpq_mpoly) -> tuple[int, int, fmpq]:
    """Along a linear form; else between the generators that the negative monomials share most."""
    count, degree = form.context().nvars(), int(form.total_degree())
    edges = [form[tuple(degree * (i == j) for j in range(count))] for i in range(count)]
    if degree == 1:
        first, second = edges.index(max(edges)), edges.index(min(edges))
        return first, second, -edges[second] / edges[first]
    require(min(edges) >= 0, "a factor changes sign")
    faulty = [form.monomial(place) for place, weight in enumerate(form.coeffs()) if weight < 0]
    pairs = combinations(range(count), 2)
    first, second = max(pairs, key=lambda p: sum([min(m[p[0]], m[p[1]]) for m in faulty]))
    return first, second, fmpq(1)
