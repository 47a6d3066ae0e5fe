"""Exact probabilities of halfspaces of a simplex, under the uniform distribution.

A halfspace is `f >= 0`, for an affine function f that is given by its values at the corners.
A uniform point is a normalised vector of independent exponentials X_i, so f has the sign of
the sum of X_i f_i. Listing a corner k times gives it the Dirichlet weight k.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import TypeVar

from flint import arb, ctx, fmpq

from pacproofs.learning.certified import fraction

Values = Sequence[int | Fraction]
_Point = tuple[int, int]
_Weight = TypeVar("_Weight", fmpq, arb)


def mass(values: Values) -> Fraction:
    """The probability that f >= 0."""
    return fraction(_mass(_integers(values)))


def disagreement(first: Values, second: Values) -> Fraction:
    """The probability that exactly one of f >= 0 and g >= 0 holds."""
    parts = [fmpq(0), *_parts(first, second, fmpq(1))]
    while len(parts) > 1:  # Adding in pairs keeps the denominators small for longest.
        parts = [sum(parts[i : i + 2], fmpq(0)) for i in range(0, len(parts), 2)]
    return fraction(parts[0])


def enclose_disagreement(first: Values, second: Values) -> arb:
    """The same number, as a ball that fixes every digit of a float.

    This is much quicker from about 40 corners, where the fraction can have a million bits.
    """
    # The parts cancel, by up to the size of the determinants for each corner.
    precision = 64 + len(first) * max(x.bit_length() for x in _integers(second)) // 2
    while True:
        with ctx.workprec(precision):
            total = sum(_parts(first, second, arb(1)), arb(0))
        if total.rel_accuracy_bits() >= 60 or abs(total) < arb(2) ** -1100:
            return total
        precision *= 2


def _parts(first: Values, second: Values, one: _Weight) -> Iterator[_Weight]:
    """Terms that add up to the disagreement.

    Each corner is a point v_i = (f_i, g_i) of the plane, and the sum of X_i v_i has the Laplace
    transform 1 / prod(1 + v_i . t). If three points have the origin as an affine combination,
    with coefficients c_i, then the sum of c_i (1 + v_i . t) is 1. So the law is the same
    combination of the laws that each leave one of the three out. This ends at sets on a line.
    """
    level = {tuple(sorted(zip(_integers(first), _integers(second), strict=True))): one}
    while level:
        smaller: dict[tuple[_Point, ...], _Weight] = defaultdict(type(one))
        for points, weight in level.items():
            if combination := _origin_from_three(points):
                for index, coefficient in combination:
                    smaller[points[:index] + points[index + 1 :]] += weight * coefficient
            elif part := _on_a_line(points):
                yield weight * part
        level = smaller


def _integers(values: Values) -> list[int]:
    scale = lcm(*(value.denominator for value in values))
    return [int(value * scale) for value in values]


def _mass(values: Sequence[int]) -> fmpq:
    """Varsi's recurrence: the positive and the negative terms race, and have no memory."""
    negatives = [-value for value in values if value < 0]
    wins = [fmpq(1)] + [fmpq(0)] * len(negatives)
    for positive in (value for value in values if value > 0):
        for j, negative in enumerate(negatives, start=1):
            wins[j] = (positive * wins[j - 1] + negative * wins[j]) / (positive + negative)
    return wins[-1]


def _origin_from_three(points: Sequence[_Point]) -> list[tuple[int, fmpq]]:
    """Indices and coefficients for the first three points that are not on one line, if any."""
    a = points[0]
    j = points.count(a)
    for k in range(j + 1, len(points)):
        b, c = points[j], points[k]
        areas = [p[0] * q[1] - p[1] * q[0] for p, q in ((b, c), (c, a), (a, b))]
        if total := sum(areas):
            return [(i, fmpq(x, total)) for i, x in zip((0, j, k), areas, strict=True) if x]
    return []


def _on_a_line(points: Sequence[_Point]) -> fmpq:
    """Both halfspaces are then rays of that line, and they point the same way or opposite ways."""
    first, second = (_mass(values) for values in zip(*points, strict=True))
    same_way = points[-1][1] >= points[0][1]
    return abs(first - second) if same_way else 1 - abs(first + second - 1)
