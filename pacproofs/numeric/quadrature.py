"""Integrals by the tanh-sinh rule. The radius of the result is an estimate, not a bound."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from flint import arb, ctx, fmpq

from pacproofs.numeric.arithmetic import Undefined, Unsure, Valuation, Value, ball
from pacproofs.numeric.series import Body

_REACH = 3.5
"""The outermost nodes lie about 1e-23 from the ends."""


@cache
def _nodes(level: int) -> list[tuple[arb, arb]]:
    """The nodes that a level adds, as (distance from an end of [0, 1], weight), going outwards."""
    nodes = []
    with ctx.workprec(256):
        for k in range(1, int(_REACH * 2**level) + 1, 1 if level == 1 else 2):
            t = arb(fmpq(k, 2**level))
            distance = 1 / (1 + (arb.pi() * t.sinh()).exp())
            nodes.append((distance, arb.pi() * t.cosh() * distance * (1 - distance)))
    return nodes


def between(scope: Valuation, body: Body, low: Value, high: Value) -> Value:
    width = high - low
    if width == 0:
        return width
    halves = (lambda u: body(low + width * u), lambda u: body(high - width * u))
    return width * _unit_integral(scope, halves)


def beyond(scope: Valuation, body: Body, end: Value, direction: int) -> Value:
    """The integral over the half-line from `end`, by the substitution x = u/(1 - u)."""
    halves = (
        lambda u: body(end + direction * u / (1 - u)) / (1 - u) ** 2,
        lambda u: body(end + direction * (1 - u) / u) / u**2,
    )
    return _unit_integral(scope, halves)


def _unit_integral(scope: Valuation, halves: tuple[Callable[[arb], Value], ...]) -> arb:
    """`halves` give the integrand on [0, 1] by the distance from either end."""
    scope.certain = False
    tolerance = fmpq(1, 2 ** min(ctx.prec // 4, 56))
    levels = min(scope.longest_sum.bit_length() // 2, 6)
    with ctx.workprec(min(ctx.prec, 256)):
        total = ball(halves[0](arb(0.5))) * arb.pi() / 4
        estimate = tails = error = arb(0)
        for level in range(1, levels + 1):
            for half in halves:
                values = [(ball(half(u)), u, weight) for u, weight in _nodes(level)]
                total += sum(value * weight for value, _, weight in values)
                if level == 1:
                    tails += _tail(*(abs(value * u) for value, u, _ in values[-2:]))
            error, estimate = abs(total / 2**level - estimate), total / 2**level
            if not estimate.is_finite():
                raise Unsure
            if level > 1 and error < abs(estimate) * tolerance:
                break
        if error > abs(estimate) / 16:  # the nodes miss a narrow peak
            raise Unsure
        return estimate + arb(0, (4 * error + tails).abs_upper())


def _tail(inner: arb, outer: arb) -> arb:
    """What lies beyond the last node, from u*f(u) at the last two: it must tend to 0."""
    if outer > 0 and outer > inner * fmpq(9999, 10000):
        raise Undefined
    return 1000 * outer
