"""Where a homogeneous goal is tight inside the orthant, by Newton's method. It is only a guess."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations_with_replacement

from flint import arb, arb_mat, fmpq

from pacproofs.kernel.algebra import add, inverse, mul, subtract, summands
from pacproofs.kernel.goals import Goal
from pacproofs.numeric.columns import Column, Samples
from pacproofs.prover.rationals import exact, simplest_near
from pacproofs.prover.workspace import Workspace

MOST_STEPS = 16
_STEP, _TIGHT = arb(2) ** -36, 1e-24

Point = list[arb]
"""The logarithms of all the variables but the last, which is 1."""


def centre(space: Workspace, goal: Goal) -> list[fmpq]:
    """A rational point at which the term is 0, if one is found; and else all ones."""
    names = sorted(goal.variables)

    def at(points: list[Point]) -> Samples:
        rows = [[*[x.exp() for x in point], arb(1)] for point in points]
        columns = dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))
        return Samples(columns, len(points), space.work)

    point = [arb(0)] * (len(names) - 1)
    start = at([point])
    gains = add(*[part for part in summands(goal.term) if start(part)[0] > 0])
    if gains is goal.term:
        return [fmpq(1)] * len(names)
    ratio = mul(gains, inverse(subtract(gains, goal.term)))
    for _ in range(MOST_STEPS):
        if abs(at([point])(ratio)[0] - 1) < _TIGHT:
            values = [exact(x.exp()) or fmpq(1) for x in point]
            values = [simplest_near(value, value / 10**9) for value in values]
            if all(value.height_bits() < 12 for value in values):
                return [*values, fmpq(1)]
        step = _newton(lambda points: [value.log() for value in at(points)(ratio)], point)
        if not any(abs(each) > _TIGHT for each in step):
            break
        point = [(x + each).mid() for x, each in zip(point, step, strict=True)]
    return [fmpq(1)] * len(names)


def _newton(function: Callable[[list[Point]], Column], point: Point) -> Point:
    """A step towards a critical point, damped while the slope is large, by finite differences."""
    size = len(point)
    pairs = list(combinations_with_replacement(range(size), 2))
    moves = [(), *[(i,) for i in range(size)], *pairs]
    points = [[x + _STEP * move.count(i) for i, x in enumerate(point)] for move in moves]
    f = dict(zip(moves, function(points), strict=True))
    slopes = [((4 * f[i,] - f[i, i] - 3 * f[()]) / (2 * _STEP)).mid() for i in range(size)]
    hessian, damping = arb_mat(size, size), sum(map(abs, slopes)) / 4 + 1e-12
    for i, j in pairs:
        curvature = (f[i, j] - f[i,] - f[j,] + f[()]) / _STEP**2
        hessian[i, j] = hessian[j, i] = (curvature + damping * (i == j)).mid()
    return list(hessian.solve(-arb_mat(size, 1, slopes), nonstop=True).entries())
