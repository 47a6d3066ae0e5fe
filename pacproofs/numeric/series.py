"""Sums and products. Finite ones are added up; the value of an infinite one is a guess."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from flint import arb, ctx, fmpq

from pacproofs.numeric.arithmetic import (
    NOUGHT,
    UNIT,
    TooCostly,
    Undefined,
    Unsure,
    Valuation,
    Value,
    ball,
    exact_bits,
    magnitude,
)

Body = Callable[[Sequence[Value]], Sequence[Value]]
"""The values of a body at several values of its index, which it may work out together."""

_LEVIN_ORDER = 16
_FAR = 2**24


def finite_series(scope: Valuation, body: Body, low: int, high: int, product: bool) -> Value:
    if high - low >= scope.longest_sum:
        raise TooCostly
    total: Value = UNIT if product else NOUGHT
    longest = exact_bits()
    for term in body(list(map(fmpq, range(low, high + 1)))):
        total = total * term if product else total + term
        if isinstance(total, fmpq) and total.height_bits() > longest:
            total = arb(total)
    return total


def infinite_series(scope: Valuation, body: Body, low: int, product: bool) -> Value:
    """Add terms until they are negligible, or else extrapolate the partial results."""
    if scope.longest_sum < 2 * _LEVIN_ORDER:
        raise TooCostly
    first = range(low, low + min(scope.longest_sum, 4 * _LEVIN_ORDER))
    *terms, far, farther = body(list(map(fmpq, [*first, abs(low) + _FAR, abs(low) + _FAR**2])))
    neutral = 1 if product else 0
    partials = [arb(neutral)]
    for term in terms:
        partials.append(partials[-1] * term if product else partials[-1] + term)
    scope.certain = False
    steps = [after - before for before, after in pairwise(partials)]
    far, farther = abs(ball(far) - neutral) * _FAR, abs(ball(farther) - neutral) * _FAR**2
    if farther > 0 and farther > far * fmpq(9999, 10000):
        # The terms fall no faster than 1/k, so only changes of sign could make them converge.
        if product:
            raise TooCostly
        if not steps[-1] * steps[-2] < 0 or farther > far * (_FAR // 2):
            raise Undefined
    last = max(step.abs_upper() for step in steps[-4:])
    if magnitude(last) < magnitude(partials[-1]) - 56 or last == 0:
        return partials[-1] + arb(0, 16 * last + far.abs_upper())
    with ctx.workprec(ctx.prec + 64):
        rough, fine = (
            _levin(partials[1:], steps, start, order)
            for start, order in ((2, _LEVIN_ORDER - 4), (_LEVIN_ORDER // 2, _LEVIN_ORDER))
        )
    scope.work += 150
    if not (fine - rough).is_finite():
        raise Unsure
    return fine + arb(0, 16 * (fine - rough).abs_upper())


def _levin(partials: list[arb], steps: list[arb], start: int, order: int) -> arb:
    """Levin's u-transformation, which models the remainder as k * step(k) * a series in 1/k."""
    top = bottom = arb(0)
    for j in range(order + 1):
        k = start + j
        weight = (-1) ** j * math.comb(order, j) * (k + 1) ** (order - 2) / steps[k]
        top, bottom = top + weight * partials[k], bottom + weight
    return top / bottom
