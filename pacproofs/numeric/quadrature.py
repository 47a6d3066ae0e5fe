"""Integrals by the tanh-sinh rule. The radius of the result is an estimate, not a bound."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from flint import arb, ctx, fmpq

from pacproofs.numeric.arithmetic import TooCostly, Undefined, Unsure, Valuation, Value, ball
from pacproofs.numeric.series import Body

_REACH = 3.5
"""The outermost nodes lie about 1e-23 from the ends."""


class _Abscissa(NamedTuple):
    place: arb
    weight: arb
    reach: arb
    """What the integrand there is multiplied by to estimate the part that lies beyond it."""


@cache
def _nodes(level: int, endless: bool) -> list[_Abscissa]:
    """The nodes that a level adds on [0, 1], from one end to the other.

    For a half-line they are moved by the substitution x = u/(1 - u).
    """
    last = int(_REACH * 2**level)
    nodes = []
    with ctx.workprec(256):
        for k in (k for k in range(-last, last + 1) if level == 1 or k % 2):
            t = arb(fmpq(k, 2**level))
            odds = (arb.pi() * t.sinh()).exp()
            u, rest = odds / (1 + odds), 1 / (1 + odds)
            stretch = 1 / rest**2 if endless else 1
            weight = arb.pi() * t.cosh() * u * rest * stretch
            nodes.append(_Abscissa(odds if endless else u, weight, u.min(rest) * stretch))
    return nodes


def between(scope: Valuation, body: Body, low: Value, high: Value) -> Value:
    width = high - low
    if width == 0:
        return width
    return width * _integral(scope, body, low, width, endless=False)


def beyond(scope: Valuation, body: Body, end: Value, direction: int) -> Value:
    """The integral over the half-line from `end`."""
    return _integral(scope, body, end, fmpq(direction), endless=True)


def _integral(scope: Valuation, body: Body, start: Value, scale: Value, endless: bool) -> arb:
    """Of the body at start + scale*u, for u from 0 to 1 or without end."""
    scope.certain = False
    tolerance = fmpq(1, 2 ** min(ctx.prec // 4, 56))
    levels = min(scope.longest_sum.bit_length() // 2, 6)
    if levels < 2:
        raise TooCostly
    with ctx.workprec(min(ctx.prec, 256)):
        start, scale = ball(start), ball(scale)
        total = mass = estimate = tails = error = arb(0)
        for level in range(1, levels + 1):
            nodes = _nodes(level, endless)
            values = body([start + scale * node.place for node in nodes])
            parts = [node.weight * value for node, value in zip(nodes, values, strict=True)]
            total, mass = sum(parts, total), sum(map(abs, parts), mass)
            if level == 1:
                outermost = [abs(nodes[k].reach * values[k]) for k in (1, 0, -2, -1)]
                tails = _tail(*outermost[:2]) + _tail(*outermost[2:])
            error, estimate = abs(total / 2**level - estimate), total / 2**level
            if not estimate.is_finite():
                raise Unsure
            if level > 1 and error < mass / 2**level * tolerance:
                break
        if error > mass / 2**level / 16:  # the nodes miss a narrow peak
            raise Unsure
        return estimate + arb(0, (4 * error + tails).abs_upper())


def _tail(inner: arb, outer: arb) -> arb:
    """What lies beyond the last node, from u*f(u) at the last two: it must tend to 0."""
    if outer > 0 and outer > inner * fmpq(9999, 10000):
        raise Undefined
    return 1000 * outer
