"""Interval enclosures of simplified terms. Each holds wherever the term has a value."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache, reduce
from math import factorial

import flint
from flint import arb, fmpq

from pacproofs.kernel.algebra import CACHE_SIZE, affine, factors, inverse, mul
from pacproofs.kernel.intervals import (
    BOTTOM,
    ORIGIN,
    TOP,
    UNIT,
    WITH_SIGNS,
    Interval,
    around,
    down,
    up,
)
from pacproofs.kernel.operations import OPERATIONS, RANGE_BINDERS
from pacproofs.kernel.signs import (
    ANY_SIGN,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    OPPOSITE,
    POSITIVE,
    Signs,
    within,
)
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.syntax import infinite, order_of
from pacproofs.kernel.terms import MINUS_ONE, PI, Term, fresh, substitute

Box = Mapping[Term, Interval]
"""An interval for each variable."""

Bounds = Mapping[Term, list[tuple[fmpq, Signs]]]
"""For a shape (see `algebra.affine`), pairs of a level and the signs of shape - level."""

EVERYTHING, POSITIVES, NOUGHT = WITH_SIGNS[ANY_SIGN], WITH_SIGNS[POSITIVE], WITH_SIGNS[NULL]
_SINE_RANGE = Interval(arb(-1), UNIT)


class Enclosure:
    """Encloses terms on the points of a box that obey some exact bounds."""

    def __init__(self, box: Box, bounds: Bounds | None = None) -> None:
        self.box, self.bounds = box, bounds or {}
        self._supports = {shape.free for shape in self.bounds}
        self._known: dict[Term, Interval] = {}

    def __call__(self, term: Term) -> Interval:
        interval = self._known.get(term)
        if interval is None:
            interval = self._by_structure(term)
            if term.free in self._supports and term.op != "number":
                # In exact arithmetic, so that x <= 1/3 gives 1 - 3*x >= 0.
                scale, shape, offset = affine(term)
                for level, signs in self.bounds.get(shape, ()):
                    side = WITH_SIGNS[signs if scale.p > 0 else OPPOSITE[signs]]
                    shift = scale * level + offset
                    interval &= side + around(shift) if shift else side
            self._known[term] = interval
        return interval

    def _by_structure(self, term: Term) -> Interval:
        op = term.op
        if op == "number":
            return _number(term, flint.ctx.prec)
        if op == "variable":
            return self.box.get(term, EVERYTHING)
        if op == "add":
            return reduce(Interval.__add__, map(self, term.args))
        if op == "mul":
            return reduce(Interval.__mul__, map(self, term.args))
        if op in RANGE_BINDERS:
            return self._over_range(term)
        if OPERATIONS[op].opaque:
            return self._opaque(term)
        if op == "pow":
            return self._power(*term.args)
        if op == "psi":
            return _psi(order_of(term), self(term.args[1]) & POSITIVES)
        if op == "max":
            a, b = map(self, term.args)
            floors = [Interval(side.low, TOP, side.open_low) for side in (a, b)]
            return (a | b) & floors[0] & floors[1]
        if op in ("sin", "cos"):
            (angle,) = term.args
            half_turns = PI in factors(angle)
            return _wave(
                op, self(mul(angle, inverse(PI)) if half_turns else angle), half_turns=half_turns
            )
        if op == "pi":
            return around(arb.pi())
        return EVERYTHING if op == "finite" else _function(op, self(term.args[0]))

    def _power(self, base: Term, degree: Term) -> Interval:
        a = self(base)
        if degree.op == "number" and degree.value:
            return a.power(degree.value)
        if a.signs & NEGATIVE:
            return _SINE_RANGE & WITH_SIGNS[NONZERO] if base is MINUS_ONE else EVERYTHING
        values = _function("exp", self(degree) * _function("log", a))
        if a.signs & NULL:
            values = values | NOUGHT | around(1) if self(degree).signs & NULL else values | NOUGHT
        return values

    def _opaque(self, term: Term) -> Interval:
        if term.sort == PROPOSITION:
            return Interval(ORIGIN, UNIT)
        if term.op == "piecewise":
            return self(term.args[1]) | self(term.args[2])
        if term.op == "trace" and term.args[0].op == "identity":
            return Interval(UNIT, TOP)
        if term.op not in ("Mean", "Sup", "SumOver"):
            return EVERYTHING
        values = self(substitute(term.args[0], {term.args[1].name: self._new_index(term)}))
        if term.op == "Mean":
            return Interval(values.low, values.high, values.open_low, values.open_high)
        if term.op == "Sup":
            return Interval(values.low, values.high, values.open_low)
        sides = [side for side in (NONNEGATIVE, NONPOSITIVE) if within(values.signs, side)]
        return WITH_SIGNS[sides[0]] if sides else EVERYTHING

    def _new_index(self, binder: Term) -> Term:
        index = binder.args[1]
        taken = binder.free.union(*[known.free for known in (*self.box, *self.bounds)])
        return fresh(index.name, taken, index.sort)

    def _over_range(self, term: Term) -> Interval:
        body, index, *ends = term.args
        inner = self._new_index(term)
        low, high = [EVERYTHING if infinite(end) else self(end) for end in ends]
        if infinite(ends[0]) > 0 or infinite(ends[1]) < 0:
            return EVERYTHING
        length = WITH_SIGNS[NONNEGATIVE] if any(map(infinite, ends)) else high + -low
        if term.op == "Integral":
            span = Interval(low.low, high.high) if length.low >= 0 else low | high
        else:
            span, length = Interval(low.low, high.high), length + around(1)
        box = {**self.box, inner: Interval(span.low, span.high)}
        values = Enclosure(box, self.bounds)(substitute(body, {index.name: inner}))
        if term.op == "Product":
            small = values.low >= 0 and values.high <= 1
            positive = Interval(UNIT if values.low >= 1 else ORIGIN, UNIT if small else TOP)
            return positive if values.low >= 0 else EVERYTHING
        # The mean of the body lies between its bounds. An empty range gives 0 whatever the body.
        total = Interval(values.low, values.high) * length
        return total | NOUGHT if length.signs & NONPOSITIVE else total


@lru_cache(CACHE_SIZE)
def _number(term: Term, precision: int) -> Interval:
    return around(term.value)


def _function(op: str, u: Interval) -> Interval:
    if op == "exp":
        return u.image(arb.exp, True, POSITIVE)
    if op == "log":
        return (u & POSITIVES).image(arb.log, True, ANY_SIGN)
    if op == "atan":
        return u.image(arb.atan, True, u.signs)
    if op == "asin":
        return (u & _SINE_RANGE).image(arb.asin, True, u.signs)
    if op == "erfc":
        return u.image(arb.erfc, False, POSITIVE) & Interval(BOTTOM, arb(2), open_high=True)
    if op == "abs":
        return abs(u)
    if op == "floor":
        high = u.high.ceil() - 1 if u.open_high else u.high.floor()
        return Interval(down(u.low.floor()), up(high))
    return EVERYTHING


def _wave(op: str, u: Interval, *, half_turns: bool) -> Interval:
    """sin or cos of u; or of pi*u, whose zeros are then exact."""
    if not u.bounded:
        return _SINE_RANGE
    u = Interval(u.low, u.high, u.open_low, u.open_high)  # values crowd a crest in a hole at 0
    # Counted in turns from a crest, the crests are the integers. Between a crest and a trough
    # the extremes are at the ends.
    per_turn = arb(2) if half_turns else 2 * arb.pi()
    turns = u * around(1 / per_turn) + around(fmpq(-1, 4) if op == "sin" else 0)
    function = getattr(arb, f"{op}_pi" if half_turns else op)
    ends = [(function(u.low), u.open_low), (function(u.high), u.open_high)]
    low, open_low = min((down(value), is_open) for value, is_open in ends)
    high, closed_high = max((up(value), not is_open) for value, is_open in ends)
    if turns.integers().signs:
        high, closed_high = UNIT, True
    if (turns + around(fmpq(1, 2))).integers().signs:
        low, open_low = -UNIT, False
    return Interval(low, high, open_low, not closed_high) & _SINE_RANGE


def psi_value(order: int, u: arb) -> arb:
    if order < 2:
        return u.digamma() if order else u.lgamma()
    return arb(order).zeta(u) * (-factorial(order - 1) if order % 2 else factorial(order - 1))


def _psi(order: int, u: Interval) -> Interval:
    def image(part: Interval, rising: bool, signs: Signs = ANY_SIGN) -> Interval:
        return part.image(
            lambda x: psi_value(order, x) if 0 < x < TOP else arb.nan(), rising, signs
        )

    if order > 0:
        return image(u, order % 2 == 1, ANY_SIGN if order == 1 else (POSITIVE, NEGATIVE)[order % 2])
    # log(gamma) falls until its one minimum, at 1.46163..., and rises after it.
    before, after = down(arb("1.461632144968362")), up(arb("1.461632144968363"))
    values = image(u & Interval(ORIGIN, before), False) | image(u & Interval(after, TOP), True)
    middle = u & Interval(before, after)
    return values | around(middle.low.union(middle.high).lgamma()) if middle.signs else values
