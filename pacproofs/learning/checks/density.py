"""Density in itself, Lemma 1 and "has all error rates" (Eisenberg, 1.4.1 and chapter 3)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from operator import mul

from pacproofs.documents.model import Instance
from pacproofs.learning.segments import Bracket

HALF = Fraction(1, 2)
DENSITIES = ((1,), (2, 0), (Fraction(1, 2), 0, 3, Fraction(1, 2)))
"""Densities on [0, 1] that are constant on equal cells."""


def weight_below(density: Sequence[int | Fraction], x: Fraction) -> Fraction:
    cells = len(density)
    covered = (min(max(x * cells - k, Fraction(0)), Fraction(1)) for k in range(cells))
    return sum(map(mul, covered, density), Fraction(0)) / cells


def segments_are_dense() -> Iterator[Instance]:
    """Longer segments come within any gamma of the target, even if atoms crowd its end."""
    for density, end, gamma in product(DENSITIES, (Fraction(0), HALF), (HALF**3, HALF**10)):
        atoms = [end, end + Fraction(1, 3), end + Fraction(1, 5000)]
        near = end + HALF**16
        apart = weight_below(density, near) - weight_below(density, end)
        apart += sum(end < atom <= near for atom in atoms)
        detail = f"[0, {end}] and [0, {near}] differ by the measure {apart}"
        yield Instance({"gamma": gamma}, apart < gamma, detail)


def rectangles_grow_to_target() -> Iterator[Instance]:
    """As printed: nested rectangles that grow to the target come to agree with it at each point."""
    return _rectangles_converge(-1)


def rectangles_shrink_to_target() -> Iterator[Instance]:
    """Nested rectangles that shrink to the closed target come to agree with it at each point."""
    return _rectangles_converge(+1)


def _rectangles_converge(side: int) -> Iterator[Instance]:
    # The target is [0, 1]^2, and the k-th rectangle is [0, 1 + side/k] x [0, 1]. A point of this
    # grid has the same label for all k > 2, so k = 3 gives its label in the limit.
    for x, y in product((HALF, Fraction(1), 3 * HALF), repeat=2):
        in_target, in_limit = max(x, y) <= 1, x <= 1 + Fraction(side, 3) and y <= 1
        detail = (
            f"({x}, {y}) is {'in' if in_target else 'outside'} the target [0, 1]^2, and "
            f"{'in' if in_limit else 'outside'} [0, 1 {'+' if side > 0 else '-'} 1/k] x [0, 1] "
            "for all k > 2"
        )
        yield Instance({"x": x, "y": y}, in_target == in_limit, detail)


def seen_at_most_expected() -> Iterator[Instance]:
    """Lemma 1: the chance of seeing a point of S is the sum of the P_i, and mu(S) that of i P_i."""
    points = [Fraction(k, 4) for k in (1, 2, 3)]
    target = Fraction(3, 5)
    for m in (1, 2, 3):
        runs = []
        for drawn in product(points, repeat=m):
            gap = Bracket()
            for x in drawn:
                gap = gap.after(x, x <= target)
            runs.append((*drawn, gap.midpoint))  # The learner ends with one query.
        for other in (Fraction(1, 5), Fraction(2, 3), Fraction(4, 5)):
            counts = [sum((x <= target) != (x <= other) for x in run) for run in runs]
            sees = Fraction(sum(map(bool, counts)), len(runs))
            expected = Fraction(sum(counts), len(runs))
            chances = {i: Fraction(counts.count(i), len(runs)) for i in range(1, m + 2)}
            holds = sees == sum(chances.values()) <= expected
            holds &= expected == sum(i * chance for i, chance in chances.items())
            detail = f"for c = [0, {other}], Pr(sees S) = {sees} and mu(S) = {expected}"
            yield Instance({"m": m}, holds, detail)


def all_error_rates() -> Iterator[Instance]:
    """Under a bounded density, some segment has each error rate below the supremum."""
    end = Fraction(1, 8)
    for density, share in product(DENSITIES, (Fraction(1, 100), Fraction(1, 3), Fraction(9, 10))):
        epsilon = share * (1 - weight_below(density, end))
        level, cells = weight_below(density, end) + epsilon, len(density)
        cell = next(
            k for k in range(cells) if weight_below(density, Fraction(k + 1, cells)) >= level
        )
        start = Fraction(cell, cells)
        other = start + (level - weight_below(density, start)) / density[cell]
        error = weight_below(density, other) - weight_below(density, end)
        detail = f"[0, {other}] has the error {error} for the target [0, {end}]"
        yield Instance({"epsilon": epsilon}, other < 1 and error == epsilon, detail)
