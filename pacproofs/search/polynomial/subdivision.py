"""Cutting a cone until the polynomial has no negative coefficient on any piece.

The distances are put in each possible order, and replaced by their successive differences. That
keeps the zeros of a symmetric or cyclic inequality on the edges of the pieces.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly

from pacproofs.kernel.algebra import mul, subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE, POSITIVE
from pacproofs.kernel.terms import ONE, Term, number
from pacproofs.search.plans import Plan
from pacproofs.search.polynomial.cones import Cone, homogenised
from pacproofs.search.polynomial.identities import by_identity, scaled
from pacproofs.search.polynomial.problems import monomial_terms, places
from pacproofs.search.polynomial.univariate import best_ratio
from pacproofs.search.shapes import exact, simplest_between
from pacproofs.search.workspace import Workspace

DEEPEST = 40


class Cut(NamedTuple):
    """Whether one generator is at least `ratio` times another; with ratio 0, it is its sign."""

    first: int
    second: int
    ratio: fmpq
    above: Cut | fmpq_mpoly
    below: Cut | fmpq_mpoly


class _Sorting(NamedTuple):
    """An insertion sort under way: differences passed and ahead, and generators to insert."""

    passed: tuple[int, ...] = ()
    ahead: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()


class Subdivision:
    """A search that gives up once its pieces have more than `room` monomials in all."""

    def __init__(self, space: Workspace, goal: Goal, cone: Cone, room: int) -> None:
        self.space, self.goal, self.cone, self.room = space, goal, cone, room
        self.ring = cone.polynomial.context()
        self.fixed = {place for place, atom in enumerate(cone.generators) if not atom.free}
        self.constants: dict[str | int, fmpq] = {
            place: exact(goal.context.enclose(cone.generators[place]).low) or fmpq(0)
            for place in self.fixed
        }

    def uncut(self) -> Plan | None:
        cone = self.cone
        unsigned = places(cone.polynomial) - cone.signed - self.fixed
        numeric = self._numeric(cone.polynomial)
        if unsigned or min(numeric.coeffs(), default=-1) < 0:
            return None
        margin = fmpq(0)
        if self.goal.signs == POSITIVE:  # each distance may be 0, but not all of a group at once
            margin = min(numeric[m] / weight for m, weight in cone.unit.polynomial.terms())
            margin = simplest_between(margin / 4, margin / 2)
        self.space.charge(20 + 12 * len(numeric))
        pieces = monomial_terms(cone.polynomial - margin * cone.unit.polynomial, cone.generators)
        made = Plan(self.goal)
        by_identity(
            made, self.goal, [mul(number(margin), cone.unit.term), *pieces], cone.multiplier
        )
        return made

    def cut(self) -> Plan | None:
        cone = self.cone
        polynomial, present = cone.polynomial, places(cone.polynomial) - self.fixed
        loose = sorted(present.difference(*cone.groups))
        self.groups = list(cone.groups)
        if loose:  # 1 joins the unbounded generators, unless they are homogeneous without it
            one = len(cone.generators)
            unit = self.ring.constant(1)
            polynomial, _ = homogenised(polynomial, loose, self.ring.gen(one), unit)
            self.groups.append([*loose, one])
        tree = self._by_signs(polynomial, sorted(present - cone.signed))
        return None if tree is None else self._plan(tree, [*cone.generators, ONE])

    def _numeric(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        return polynomial.subs(self.constants) if self.constants else polynomial

    def _moved(self, polynomial: fmpq_mpoly, place: int, value: fmpq_mpoly) -> fmpq_mpoly:
        values = list(self.ring.gens())
        values[place] = value
        return polynomial.compose(*values)

    def _by_signs(self, polynomial: fmpq_mpoly, unsigned: Sequence[int]) -> Cut | fmpq_mpoly | None:
        if not unsigned:
            return self._search(polynomial, _Sorting(), 0, 0)
        place, *others = unsigned
        if (above := self._by_signs(polynomial, others)) is None:
            return None
        below = self._by_signs(self._moved(polynomial, place, -self.ring.gen(place)), others)
        return None if below is None else Cut(place, place, fmpq(0), above, below)

    def _search(
        self, polynomial: fmpq_mpoly, order: _Sorting, turn: int, depth: int
    ) -> Cut | fmpq_mpoly | None:
        numeric = self._numeric(polynomial)
        weights = numeric.coeffs()
        self.space.charge(4 + len(polynomial) // 4)
        if min(weights, default=0) >= 0:
            self.room -= len(polynomial) + 10
            return polynomial if self.room >= 0 else None
        self.room -= len(polynomial) // 4
        if (
            self.room < 0 or depth > DEEPEST or sum(weights) < 0
        ):  # the sum is the value where all generators are 1
            return None
        if not order.ahead:
            order = _Sorting((), order.passed + order.waiting[:1], order.waiting[1:])
        if not order.waiting:
            faulty = [numeric.monomial(i) for i, weight in enumerate(weights) if weight < 0]
            groups = [[p for p in group if any(m[p] for m in faulty)] for group in self.groups]
            groups = [group for group in groups if len(group) > 1]
            if not groups:
                return None
            first, *others = groups[turn % len(groups)]
            order, turn = _Sorting((), (first,), tuple(others)), turn + 1
        passed, (old, *ahead), (new, *waiting) = order
        ratio = fmpq(1)
        if places(numeric) == {old, new}:
            self.space.charge(len(numeric) ** 2)
            if not (ratio := best_ratio(numeric, new) or fmpq(0)):
                return None
        x, y = self.ring.gen(new), self.ring.gen(old)
        onward = _Sorting((*passed, old), tuple(ahead), order.waiting)
        above = self._search(self._moved(polynomial, new, x + ratio * y), onward, turn, depth + 1)
        if above is None:
            return None
        placed = _Sorting((), (*passed, new, old, *ahead), tuple(waiting))
        below = self._search(self._moved(polynomial, old, y + x / ratio), placed, turn, depth + 1)
        return None if below is None else Cut(new, old, ratio, above, below)

    def _plan(self, tree: Cut | fmpq_mpoly, generators: list[Term]) -> Plan:
        made = Plan(self.goal)
        self._follow(made, scaled(made, self.goal, self.cone.multiplier), tree, generators)
        return made

    def _follow(self, made: Plan, goal: Goal, tree: Cut | fmpq_mpoly, terms: list[Term]) -> None:
        if goal.is_evident():
            return
        if not isinstance(tree, Cut):
            self.space.charge(40 + 12 * len(tree))
            by_identity(made, goal, monomial_terms(tree, terms))
            return
        gap = subtract(terms[tree.first], mul(number(tree.ratio), terms[tree.second]))
        upper, lower = list(terms), list(terms)
        upper[tree.first] = gap
        lower[tree.second] = mul(number(-1 / (tree.ratio or fmpq(1))), gap)
        above, below = made.split(goal, gap, NONNEGATIVE)
        self._follow(made, above, tree.above, upper)
        self._follow(made, below, tree.below, lower)
