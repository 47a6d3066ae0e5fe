"""The regular simplex with unit edges. Lengths and volumes are squared, and so rational."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import factorial, sqrt

from flint import fmpq_mat

from pacproofs.learning.certified import fraction, rational
from pacproofs.learning.masses import Values, mass


def cayley_menger(distances: Sequence[Values]) -> Fraction:
    """The squared volume of a simplex, from the squared distances between its corners."""
    n = len(distances) - 1
    bordered: list[Values] = [[0] + [1] * (n + 1), *([1, *row] for row in distances)]
    determinant = fraction(fmpq_mat([[rational(x) for x in row] for row in bordered]).det())
    return -determinant / (Fraction(-2) ** n * factorial(n) ** 2)


@cache
def squared_volume(n: int) -> Fraction:
    """V_n^2, from the determinant and not from the thesis's formula."""
    return cayley_menger([[int(i != j) for j in range(n + 1)] for i in range(n + 1)])


def squared_height(n: int) -> Fraction:
    """H_n^2: the distance from a corner to the centre of the opposite facet."""
    return squared_length([Fraction(1)] + [Fraction(-1, n)] * n)


def squared_surface(n: int) -> Fraction:
    """S_n^2."""
    return (n + 1) ** 2 * squared_volume(n - 1)


def squared_length(step: Sequence[Fraction]) -> Fraction:
    """Of a difference of two points in barycentric coordinates, where an edge has norm sqrt(2)."""
    return sum((x * x for x in step), Fraction(0)) / 2


def squared_slope(values: Sequence[Fraction]) -> Fraction:
    """Of the gradient of the affine function with these values at the corners."""
    mean = sum(values, Fraction(0)) / len(values)
    return 4 * squared_length([value - mean for value in values])


def squared_section(values: Sequence[Fraction]) -> Fraction:
    """Of the section where the affine function with these values at the corners vanishes."""
    n = len(values) - 1

    def density(knots: list[Fraction]) -> Fraction:
        # The function's density just below 0 is a divided difference of two masses.
        return n * (mass(knots[1:]) - mass(knots[:-1])) / (knots[-1] - knots[0])

    # The density jumps at a facet, so take the larger of its two one-sided values.
    peak = max(density(sorted(values)), density(sorted(-value for value in values)))
    return peak**2 * squared_slope(values) * squared_volume(n)


def squared_slab(values: Sequence[Fraction], reach: Fraction) -> Fraction:
    """Of the part of the simplex where the affine function lies between -reach and reach."""
    share = mass([v + reach for v in values]) - mass([v - reach for v in values])
    return share**2 * squared_volume(len(values) - 1)


@cache
def corners(n: int) -> Sequence[Sequence[float]]:
    """Coordinates in R^n: each corner stands above the centre of those before it."""
    heights = [sqrt((k + 1) / (2 * k)) for k in range(1, n + 1)]
    centre = [height / (k + 1) for k, height in enumerate(heights, start=1)]
    return [[0.0] * n] + [[*centre[:k], heights[k], *[0.0] * (n - k - 1)] for k in range(n)]


def cartesian(weights: Sequence[Fraction]) -> list[float]:
    """The point of R^n that has these barycentric coordinates."""
    used = [(float(w), at) for w, at in zip(weights, corners(len(weights) - 1), strict=True) if w]
    return [sum(w * at[axis] for w, at in used) for axis in range(len(weights) - 1)]


def hyperplane(values: Sequence[Fraction]) -> tuple[list[float], float]:
    """A normal and an offset in R^n: `normal . x + offset` has the sign of the affine function."""
    scale = max(map(abs, values)) or 1
    offset, *others = (float(value / scale) for value in values)
    normal: list[float] = []
    for value, corner in zip(others, corners(len(others))[1:], strict=True):
        known = offset + sum(a * x for a, x in zip(normal, corner, strict=False))
        normal.append((value - known) / corner[len(normal)])
    return normal, offset
