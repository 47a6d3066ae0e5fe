"""How homogeneous halfspaces w . x >= 0 can label given points (Long, Lemma 2). w may be 0."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb

from flint import arb

from pacproofs.learning.certified import ball
from pacproofs.learning.programs import maximise_first

Vector = Sequence[int | Fraction]


def labellings(points: Sequence[Vector]) -> list[int]:
    """Every labelling, as the bit mask of its positive points."""
    *_, found = growing_labellings(points)
    return found


def growing_labellings(points: Sequence[Vector]) -> Iterator[list[int]]:
    """The labellings of no points, of the first, of the first two, and so on."""
    found = [0]
    yield found
    for k in range(len(points)):
        extended = [mask | label << k for mask in found for label in (0, 1)]
        found = [mask for mask in extended if realisable(points[: k + 1], mask)]
        yield found


def realisable(points: Sequence[Vector], positives: int) -> bool:
    """Whether some w has w . x >= 0 at just these points, by an exact linear program."""
    # The variables are the margin of the negative points, and the two signed parts of w.
    rows: list[Vector] = [[1] + [0] * (2 * len(points[0]))]
    for k, point in enumerate(points):
        opposite = [-x for x in point]
        rows.append([0, *opposite, *point] if positives >> k & 1 else [1, *point, *opposite])
    return maximise_first(rows, [1] + [0] * len(points)) > 0


def moment_curve(d: int, m: int) -> tuple[tuple[int, ...], ...]:
    """m points in general position. Their signs alternate, so that no halfspace need hold all."""
    return tuple(tuple((-1) ** t * t**power for power in range(d)) for t in range(1, m + 1))


def cover_count(d: int, m: int) -> int:
    """Cover's count for open halfspaces and points in general position."""
    return 2 * sum(comb(m - 1, k) for k in range(d))


def printed_bound(d: int, m: int) -> arb:
    """2 (e m / (d - 1))^(d - 1), for d >= 2."""
    return 2 * (arb.const_e() * ball(Fraction(m, d - 1))) ** (d - 1)
