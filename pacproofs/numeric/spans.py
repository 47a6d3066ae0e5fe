"""An interval of values for one variable, and the ways to name a point in it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from flint import arb, fmpq

from pacproofs.kernel.terms import Term, node
from pacproofs.numeric.arithmetic import (
    MOST_BITS,
    NOUGHT,
    UNIT,
    Unsure,
    Valuation,
    Value,
    floor,
    magnitude,
    rational,
)
from pacproofs.numeric.exact_constants import TEN, decade, round_to

LOW, HIGH = -math.inf, math.inf
"""The positions of the two ends."""
_NEAR_OPEN_END = 24.0
_HALF = fmpq(1, 2)


class End(NamedTuple):
    value: Value
    term: Term
    closed: bool


@lru_cache(maxsize=4096)
def _power_of_two(exponent: float) -> fmpq:
    whole = math.floor(exponent) - 52
    top = int(2.0 ** (exponent - whole))
    return fmpq(top << whole) if whole >= 0 else fmpq(top, 1 << -whole)


class Span(NamedTuple):
    """A missing end is infinite. The ends of a span of integers are closed and whole."""

    low: End | None
    high: End | None
    integer: bool

    @property
    def single(self) -> bool:
        low, high, _ = self
        return low is not None and high is not None and not low.value < high.value

    def holds(self, x: Value) -> bool:
        """Whether x certainly lies in the span."""
        low, high, _ = self
        if low and not (x >= low.value if low.closed else x > low.value):
            return False
        return not high or bool(x <= high.value if high.closed else x < high.value)

    def end_towards(self, x: Value) -> float:
        """The position of the end that is nearer to a value outside."""
        return HIGH if self.high is not None and not x < self.high.value else LOW

    def located(self, position: float) -> End | float:
        """The closed end that a position stands for, or else a finite position."""
        if self.single:
            position = LOW
        if not math.isinf(position):
            return position
        end = self.low if position < 0 else self.high
        return end if end and end.closed else math.copysign(_NEAR_OPEN_END, position)

    def at(self, position: float) -> fmpq:
        """The rational point at a finite position."""
        x = self.around(position)
        if isinstance(x, arb):
            x = rational(x)
            if not self.holds(x):
                raise Unsure
        return fmpq(x.floor()) if self.integer else x

    def around(self, position: float) -> Value:
        """The point at a position, which runs over the real line, before it is rounded.

        A step of 1 halves the distance to a finite end, or doubles the value towards infinity.
        """
        low, high, integer = self
        if low and high:
            share = _power_of_two(-abs(position) - math.log2(1 + 2.0 ** -abs(position)))
            top = high.value + 1 if integer else high.value
            offset = (top - low.value) * share
            return low.value + offset if position < 0 else top - offset
        if low:
            return low.value + _power_of_two(position + integer)
        if high:
            return high.value + integer - _power_of_two(integer - position)
        if abs(position) < 60:
            return fmpq(*math.sinh(position * math.log(2)).as_integer_ratio()) * 2
        return _power_of_two(abs(position)) * (1 if position > 0 else -1)

    def position(self, x: Value) -> float:
        """The inverse of `at`."""
        low, high, integer = self
        middle = x + _HALF if integer else x
        above = magnitude(middle - low.value) if low else 0.0
        below = magnitude(high.value + integer - middle) if high else 0.0
        if low and high:
            return above - below if above != below else 0.0
        if low or high:
            return above - integer if low else integer - below
        if magnitude(middle) < 60:
            return math.asinh(float(middle) / 2) / math.log(2)
        return magnitude(middle) * (1 if middle > 0 else -1)

    def simplest(self) -> fmpq:
        """1, 1/2 or 0, or else a number with few digits. The span is more than a point."""
        for x in (UNIT, _HALF, NOUGHT) if not self.integer else (UNIT, NOUGHT):
            if self.holds(x):
                return x
        low, high, _ = self
        upwards = high is None or (low is not None and low.value + high.value > 0)
        near, far = (low, high) if upwards else (high, low)
        assert near is not None
        start = rational(near.value)
        unit = TEN ** decade(rational(far.value) - start) * 10 if far else UNIT
        if isinstance(near.value, arb) and not far:
            unit = TEN ** max(0, decade(start or UNIT) - 20)
        for size in (UNIT, unit, unit / 10, unit / 100):
            first = round_to(start, size, upwards)
            for x in (first, first + size if upwards else first - size):
                if self.holds(x):
                    return x
        raise Unsure


def innermost(ends: Iterable[End], *, lower: bool) -> End | None:
    """Of two that are equal, the open one. Of two that cannot be told apart, the first."""
    best = None
    for end in ends:
        if best is None:
            best = end
            continue
        inner, outer = (end.value, best.value) if lower else (best.value, end.value)
        if inner >= outer if best.closed else inner > outer:
            best = end
    return best


def span(scope: Valuation, low: End | None, high: End | None, integer: bool) -> Span | None:
    """The span between two ends, or None if it is empty."""
    if integer:
        low, high = low and _whole(scope, low, 1), high and _whole(scope, high, -1)
    if low is None or high is None or low.value < high.value:
        return Span(low, high, integer)
    touching = low.closed and high.closed and not low.value > high.value
    return Span(low, high, integer) if touching else None


def _whole(scope: Valuation, end: End, inwards: int) -> End:
    """The nearest integer inside an end."""
    turn = -inwards if end.closed else inwards
    value = floor(scope, end.value * turn) * turn + (0 if end.closed else inwards)
    if isinstance(value, fmpq):
        return End(value, end.term, True)
    if magnitude(value) <= MOST_BITS:
        raise Unsure
    term = node("floor" if turn > 0 else "ceil", end.term)
    return End(value, term if end.closed else term + inwards, True)
