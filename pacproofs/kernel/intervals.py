"""Intervals with exact ends, which may be open or infinite.

An Arb ball cannot be [0, 1] or [1, oo), so an interval keeps two ends and Arb is called on each.
Every operation contains the true result at all points of its arguments where it has a value.
"""

from __future__ import annotations

from collections.abc import Callable

from flint import arb, fmpq

from pacproofs.kernel.signs import (
    ANY_SIGN,
    NEGATIVE,
    NO_SIGN,
    NONNEGATIVE,
    NONZERO,
    NULL,
    OPPOSITE,
    POSITIVE,
    PRODUCT_SIGNS,
    SUM_SIGNS,
    Signs,
)

ORIGIN, UNIT, TOP, BOTTOM = arb(0), arb(1), arb("inf"), arb("-inf")


def down(ball: arb) -> arb:
    return ball.lower() if ball.is_finite() else BOTTOM


def up(ball: arb) -> arb:
    return ball.upper() if ball.is_finite() else TOP


class Interval:
    """The numbers between two ends whose signs are in `signs`. With no sign it is empty."""

    __slots__ = ("high", "low", "open_high", "open_low", "signs")

    def __init__(
        self,
        low: arb = BOTTOM,
        high: arb = TOP,
        open_low: bool = False,
        open_high: bool = False,
        signs: Signs = ANY_SIGN,
    ) -> None:
        if low > ORIGIN:
            signs &= POSITIVE
        elif high < ORIGIN:
            signs &= NEGATIVE
        else:
            if low.is_zero():
                signs &= POSITIVE if open_low else NONNEGATIVE
            if high.is_zero():
                signs &= NEGATIVE if open_high else ~POSITIVE
            if not signs & NEGATIVE:
                low, open_low = ORIGIN, not signs & NULL
            if not signs & POSITIVE:
                high, open_high = ORIGIN, not signs & NULL
        self.low, self.high, self.open_low, self.open_high = low, high, open_low, open_high
        self.signs = signs

    @property
    def bounded(self) -> bool:
        return self.low.is_finite() and self.high.is_finite()

    def __neg__(self) -> Interval:
        low, high = self.high.neg(exact=True), self.low.neg(exact=True)
        return Interval(low, high, self.open_high, self.open_low, OPPOSITE[self.signs])

    def __add__(self, other: Interval) -> Interval:
        return Interval(
            down(self.low + other.low),
            up(self.high + other.high),
            self.open_low or other.open_low,
            self.open_high or other.open_high,
            SUM_SIGNS[self.signs, other.signs],
        )

    def __mul__(self, other: Interval) -> Interval:
        a, b, signs = self, other, PRODUCT_SIGNS[self.signs, other.signs]
        if not signs & NONZERO:
            return Interval(signs=signs)
        if signs & NONZERO == NONZERO:
            corners = [
                ORIGIN if x.is_zero() or y.is_zero() else x * y
                for x in (a.low, a.high)
                for y in (b.low, b.high)
            ]
            low = min(down(corner) for corner in corners if not corner > ORIGIN)
            high = max(up(corner) for corner in corners if not corner < ORIGIN)
            return Interval(low, high, signs=signs)
        # Each factor keeps to one side of 0, so its ends are one near to 0 and one far from it.
        near_a, far_a, open_near_a, open_far_a = a._outward()
        near_b, far_b, open_near_b, open_far_b = b._outward()
        near, far = near_a * near_b, far_a * far_b
        open_near = (open_near_a or open_near_b) and not near.is_zero()
        open_far = open_far_a or open_far_b
        if signs & POSITIVE:
            return Interval(down(near), up(far), open_near, open_far, signs)
        return Interval(down(far), up(near), open_far, open_near, signs)

    def _outward(self) -> tuple[arb, arb, bool, bool]:
        if self.signs & POSITIVE:
            return self.low, self.high, self.open_low, self.open_high
        return self.high, self.low, self.open_high, self.open_low

    def __and__(self, other: Interval) -> Interval:
        a = self if self.low > other.low or (self.low == other.low and self.open_low) else other
        b = (
            self
            if self.high < other.high or (self.high == other.high and self.open_high)
            else other
        )
        empty = a.low > b.high or (a.low == b.high and (a.open_low or b.open_high))
        signs = NO_SIGN if empty else self.signs & other.signs
        return Interval(a.low, b.high, a.open_low, b.open_high, signs)

    def __or__(self, other: Interval) -> Interval:
        if not self.signs or not other.signs:
            return self if self.signs else other
        a = other if self.low > other.low or (self.low == other.low and self.open_low) else self
        b = (
            other
            if self.high < other.high or (self.high == other.high and self.open_high)
            else self
        )
        return Interval(a.low, b.high, a.open_low, b.open_high, self.signs | other.signs)

    def __abs__(self) -> Interval:
        return (self & WITH_SIGNS[NONNEGATIVE]) | (-self & WITH_SIGNS[NONNEGATIVE])

    def image(self, function: Callable[[arb], arb], rising: bool, signs: Signs) -> Interval:
        """The values of a function that is strictly monotone here, and has these signs."""
        left, right = function(self.low), function(self.high)
        signs = signs if self.signs else NO_SIGN
        if rising:
            return Interval(down(left), up(right), self.open_low, self.open_high, signs)
        return Interval(down(right), up(left), self.open_high, self.open_low, signs)

    def power(self, q: fmpq) -> Interval:
        """The values of x^q, for q other than 0."""
        if self.signs & NEGATIVE:
            right = (self & WITH_SIGNS[NONNEGATIVE]).power(q)
            if q.q != 1:
                return right
            left = (-self & WITH_SIGNS[POSITIVE]).power(q)
            return right | (-left if q.p % 2 else left)
        degree, rising = q.p if q.q == 1 and q.height_bits() < 64 else arb(q), q.p > 0

        def raised(x: arb) -> arb:
            if x.is_zero() or not x.is_finite():
                return ORIGIN if x.is_zero() == rising else TOP
            return x**degree

        return self.image(raised, rising, self.signs if rising else self.signs & POSITIVE)

    def integers(self) -> Interval:
        """An interval that holds all the integers of this one."""
        low = self.low.floor() + 1 if self.open_low else self.low.ceil()
        high = self.high.ceil() - 1 if self.open_high else self.high.floor()
        return self & Interval(down(low), TOP) & Interval(BOTTOM, up(high))


def around(ball: arb | fmpq | int) -> Interval:
    ball = ball if isinstance(ball, arb) else arb(ball)
    return Interval(down(ball), up(ball))


WITH_SIGNS = [Interval(signs=signs) for signs in range(8)]
