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
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial.cones import Cone, halves, homogenised, substituted
from pacproofs.prover.polynomial.identities import by_identity, scaled
from pacproofs.prover.polynomial.problems import monomial_terms, places
from pacproofs.prover.polynomial.univariate import best_ratio
from pacproofs.prover.rationals import exact, simplest_between
from pacproofs.prover.workspace import Workspace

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
        self.ring, self.groups = cone.polynomial.context(), list(cone.groups)
        self.fixed = {place for place, atom in enumerate(cone.generators) if not atom.free}
        self.constants: dict[str | int, fmpq] = {
            place: exact(goal.context.enclose(cone.generators[place]).low) or fmpq(0)
            for place in self.fixed
        }

    def uncut(self) -> Plan | None:
        """A plan, if no coefficient is negative as it is."""
        cone = self.cone
        unsigned = places(cone.polynomial) - cone.signed - self.fixed
        if unsigned or min(self._numeric(cone.polynomial).coeffs(), default=0) < 0:
            return None
        return self._plan(cone.polynomial, cone.unit.polynomial)

    def cut(self) -> Plan | None:
        """A plan by cases, if pieces can be found on which no coefficient is negative."""
        cone = self.cone
        polynomial, unit = cone.polynomial, cone.unit.polynomial
        present = places(polynomial) - self.fixed
        if loose := sorted(present.difference(*cone.groups)):
            # The number 1 joins the unbounded generators, to make the polynomial a form in them.
            place = len(cone.generators)
            one = self.ring.gen(place)
            polynomial, degree = homogenised(polynomial, loose, one, self.ring.constant(1))
            unit = unit * one**degree
            self.groups.append([*loose, place])
        tree = self._by_signs(polynomial, sorted(present - cone.signed))
        return None if tree is None else self._plan(tree, unit)

    def _numeric(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        return polynomial.subs(self.constants) if self.constants else polynomial

    def _by_signs(self, polynomial: fmpq_mpoly, unsigned: Sequence[int]) -> Cut | fmpq_mpoly | None:
        if not unsigned:
            return self._search(polynomial, _Sorting(), 0, 0)
        place, *others = unsigned
        if (above := self._by_signs(polynomial, others)) is None:
            return None
        below = self._by_signs(substituted(polynomial, place, -self.ring.gen(place)), others)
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
        # The sum of the weights is the value where all generators are 1.
        if self.room < 0 or depth > DEEPEST or sum(weights) < 0:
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
        upper, lower = halves(polynomial, new, old, ratio)
        onward = _Sorting((*passed, old), tuple(ahead), order.waiting)
        if (above := self._search(upper, onward, turn, depth + 1)) is None:
            return None
        placed = _Sorting((), (*passed, new, old, *ahead), tuple(waiting))
        below = self._search(lower, placed, turn, depth + 1)
        return None if below is None else Cut(new, old, ratio, above, below)

    def _plan(self, tree: Cut | fmpq_mpoly, unit: fmpq_mpoly) -> Plan:
        made = Plan(self.goal)
        goal = scaled(made, self.goal, self.cone.multiplier)
        self._follow(made, goal, tree, unit, [*self.cone.generators, ONE])
        return made

    def _follow(
        self, made: Plan, goal: Goal, tree: Cut | fmpq_mpoly, unit: fmpq_mpoly, terms: list[Term]
    ) -> None:
        """Make the cuts in the plan. `terms` are what the generators stand for on this piece."""
        if goal.is_evident():
            return
        if not isinstance(tree, Cut):
            by_identity(made, goal, self._pieces(tree, unit, terms))
            return
        first, second, ratio, above, below = tree
        gap = subtract(terms[first], mul(number(ratio), terms[second]))
        upper, lower = list(terms), list(terms)
        upper[first], lower[second] = gap, mul(number(-1 / (ratio or fmpq(1))), gap)
        units = halves(unit, first, second, ratio) if ratio else (unit, unit)
        goals = made.split(goal, gap, NONNEGATIVE)
        self._follow(made, goals[0], above, units[0], upper)
        self._follow(made, goals[1], below, units[1], lower)

    def _pieces(self, polynomial: fmpq_mpoly, unit: fmpq_mpoly, terms: list[Term]) -> list[Term]:
        """Each distance may be 0, so a strict goal has a multiple of the unit set aside."""
        self.space.charge(30 + 12 * len(polynomial))
        margin = fmpq(0)
        if self.goal.signs == POSITIVE:
            numeric = self._numeric(polynomial)
            margin = min(numeric[monomial] / weight for monomial, weight in unit.terms())
            margin = simplest_between(margin / 4, margin / 2)
        rest = monomial_terms(polynomial - margin * unit, terms)
        return [mul(number(margin), self.cone.unit.term), *rest]
