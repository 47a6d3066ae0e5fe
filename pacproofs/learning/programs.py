"""Small linear programs, solved exactly."""

from collections.abc import Sequence
from fractions import Fraction

from flint import fmpq

from pacproofs.learning.certified import fraction, rational

Row = Sequence[int | Fraction]


def maximise_first(rows: Sequence[Row], limits: Row) -> Fraction:
    """The largest x[0] with `rows @ x <= limits` and x >= 0. It must be finite, and limits >= 0.

    This is the simplex method from the origin. Bland's rule keeps it from cycling.
    """
    width = len(rows[0])
    table = [[rational(x) for x in (*row, limit)] for row, limit in zip(rows, limits, strict=True)]
    table.append([fmpq(-1)] + [fmpq(0)] * width)
    outside, inside = list(range(width)), list(range(width, width + len(rows)))
    while improving := [j for j in range(width) if table[-1][j] < 0]:
        j = min(improving, key=outside.__getitem__)
        blocking = [i for i in range(len(rows)) if table[i][j] > 0]
        i = min(blocking, key=lambda i: (table[i][-1] / table[i][j], inside[i]))
        pivot, table[i][j] = table[i][j], fmpq(1)
        table[i] = [x / pivot for x in table[i]]
        for k, row in enumerate(table):
            if k != i and (factor := row[j]):
                row[j] = fmpq(0)
                table[k] = [x - factor * y for x, y in zip(row, table[i], strict=True)]
        outside[j], inside[i] = inside[i], outside[j]
    return fraction(table[-1][-1])
