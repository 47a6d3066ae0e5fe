"""An infinite or singular end of a range in one variable, where one summand outweighs the rest.

Near the end, plain enclosures fail only on products such as x*log(x) or sin(x)/x. Each of those is
bounded on its own, after dividing by the largest summand if need be.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from flint import arb, fmpq

from pacproofs.kernel.algebra import coefficient, distribute, inverse, negate, subtract, summands
from pacproofs.kernel.enclosures import Enclosure
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.intervals import BOTTOM, TOP, Interval, around
from pacproofs.kernel.normal import expanded
from pacproofs.kernel.signs import NONNEGATIVE, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, Refused, Term, number, replace, variable
from pacproofs.numeric.columns import Samples
from pacproofs.prover.plans import Plan
from pacproofs.prover.rationals import exact, simplest_near, widened
from pacproofs.prover.shapes import (
    facts_since,
    has_binder,
    is_inequality,
    parts_of,
    range_of,
    varying_size,
)
from pacproofs.prover.workspace import Workspace

_REACHES = (1, 3, 6, 12, 24, 48, 96)
"""Binary logarithms of how far out, or how close to a finite end, the cut is tried."""
_LOOSENESS = (fmpq(1, 8), fmpq(1, 10**7))
"""How much room a bound on a product leaves, relative to its size."""


def at_an_end(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Cut off an end at which an enclosure fails, and divide there by the largest summand."""
    if not is_inequality(goal) or len(goal.term.free) != 1 or has_binder(goal.term):
        return
    x = variable(min(goal.term.free))
    side = range_of(goal, x.name)
    for end, outward in ((side.low, -1), (side.high, 1)):
        ends = _Approach(space, x, end, outward)
        if Enclosure({x: ends.piece(_REACHES[-1]) & side})(goal.term).signs == POSITIVE:
            continue
        for form in dict.fromkeys([goal.term, expanded(goal.context, goal.term)]):
            deep = ends.samples(48)
            largest = max(summands(form), key=lambda part: abs(deep(part)[0]).mid())
            size = largest if deep(largest)[0] > 0 else negate(largest)
            if not deep(form)[0] > deep(size)[0] / 10**8:
                continue  # the leading summands cancel
            for divisor in dict.fromkeys([ONE, coefficient(size)[1], negate(coefficient(size)[1])]):
                if deep(divisor)[0] > 0 and (made := _dominated(goal, form, ends, side, divisor)):
                    yield made
                    return


class _Approach:
    """Points ever closer to one end."""

    def __init__(self, space: Workspace, x: Term, end: arb, outward: int) -> None:
        self.space, self.x, self.end, self.outward = space, x, end, outward
        self._samples: dict[int, Samples] = {}

    def point(self, reach: float) -> arb:
        step = arb(2) ** reach
        return self.end - self.outward / step if self.end.is_finite() else self.outward * step

    def piece(self, reach: int) -> Interval:
        cut = self.point(reach).mid()
        return Interval(cut, TOP) if self.outward > 0 else Interval(BOTTOM, cut)

    def samples(self, reach: int) -> Samples:
        if reach not in self._samples:
            points = [self.point(reach + step) for step in (0, 0.5, 1, 2, 3, 5, 8, 13, 21, 34, 55)]
            self._samples[reach] = Samples({self.x.name: points}, len(points), self.space.work)
        return self._samples[reach]


def _dominated(
    goal: Goal, form: Term, ends: _Approach, side: Interval, divisor: Term
) -> Plan | None:
    """A plan that cuts off as much as bounds on the products of form/divisor will settle."""
    with suppress(Refused):
        scaled = goal.context.simplify(distribute(inverse(divisor), form))
        for looseness, reach in product(_LOOSENESS, _REACHES):
            ends.space.charge(len(parts_of(scaled)))
            piece, cut = ends.piece(reach) & side, exact(ends.point(reach))
            facts = _bounds(scaled, ends.x, piece, ends.samples(reach), looseness)
            if cut is None or not facts:
                continue
            made = Plan(goal, -2)
            slack = abs(cut) / 2**100 if ends.end.is_finite() else fmpq(0)
            gap = ends.outward * (ends.x - number(simplest_near(cut, slack)))
            near = made.split(goal, gap, NONNEGATIVE)[0]
            near = made.then(made.rewrite(near, form), "scale", inverse(divisor), POSITIVE)
            plain = near
            for fact in facts:
                *_, bound, near = made.apply(near, "have", *fact)
                if not bound.is_evident():
                    made.forget(bound, facts_since(plain, bound))
            if near.is_evident():
                return made
    return None


def _bounds(
    term: Term, x: Term, piece: Interval, samples: Samples, looseness: fmpq
) -> list[Fact] | None:
    """Bounds on products, by samples, under which an enclosure shows the term positive."""
    box, facts = {x: piece}, []
    abstract = {part: part for part in parts_of(term)}
    for part in parts_of(term):
        if part.op != "mul" or coefficient(part)[1] is not part or not part.free:
            continue
        values = Enclosure(box)(abstract[part])
        seen = [
            exact(v if abs(v) > 1e-60 else arb(0))
            for v in samples(part)
            if v.rad() * 1000 < abs(v) or v.rad() < 1e-30
        ]
        known = [value for value in seen if value is not None]
        if values.bounded or not known or max(map(abs, known)) > 10**6:
            continue
        if varying_size(part) + 3 >= varying_size(term):
            return None  # nothing would be gained
        room = (max(known) - min(known)) / 8 + max(map(abs, known)) * looseness + fmpq(1, 10**40)
        low, high = widened(min(known), max(known), room)
        name = variable(f"p{len(box)}")
        box[name] = values & Interval(around(low).low, around(high).high)
        if not values.low >= arb(low):
            facts.append(Fact(subtract(part, number(low)), NONNEGATIVE))
        if not values.high <= arb(high):
            facts.append(Fact(subtract(number(high), part), NONNEGATIVE))
        abstract = {p: replace(a, abstract[part], name) for p, a in abstract.items()}
    return facts if Enclosure(box)(abstract[term]).signs == POSITIVE else None
