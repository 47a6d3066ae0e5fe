"""Writing a vector as a combination of others with weights that are not negative, exactly."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import TypeVar

from flint import fmpq

Key = TypeVar("Key", bound=Hashable)
Row = dict[int, fmpq]
"""An equation: a coefficient for each unknown, and the right side under `_RIGHT`."""

_RIGHT = -1
_ZERO, _ONE = fmpq(0), fmpq(1)
MOST_OPERATIONS = 30_000


def combination(
    target: Mapping[Key, fmpq],
    columns: Sequence[Mapping[Key, fmpq]],
    charge: Callable[[int], None],
    one_of: Collection[int] | None = None,
) -> dict[int, fmpq] | None:
    """The positive weights, by the column's place. With `one_of`, one of those must have one."""
    equations: dict[Key, Row] = {key: {_RIGHT: value} for key, value in target.items()}
    for place, column in enumerate(columns):
        for key, value in column.items():
            equations.setdefault(key, {})[place] = value
    charge(2 + sum(map(len, columns)) // 8)
    rows = _without_forced_zeros(list(equations.values()))
    if rows is None:
        return None
    stretch, slack = len(columns), len(columns) + 1
    if one_of is not None:
        # Some multiple 1 + stretch of the target gives those columns a weight of 1 or more.
        alive = {place for row in rows for place in row}
        rows = [row | {stretch: -row[_RIGHT]} if _RIGHT in row else row for row in rows]
        rows.append({p: _ONE for p in one_of if p in alive} | {slack: -_ONE, _RIGHT: _ONE})
    weights = _feasible_point(rows, charge)
    if weights is None:
        return None
    scale = 1 + weights.get(stretch, _ZERO)
    return {place: weights[place] / scale for place in sorted(weights) if place < stretch}


def _without_forced_zeros(rows: list[Row]) -> list[Row] | None:
    """Unknowns with coefficients of one sign that add up to 0 are all 0."""
    while True:
        zeros: set[int] = set()
        for row in rows:
            sides = {value > _ZERO for place, value in row.items() if place != _RIGHT}
            if _RIGHT in row and (row[_RIGHT] > _ZERO) not in sides:
                return None
            if _RIGHT not in row and len(sides) == 1:
                zeros.update(row)
        if not zeros:
            return [row for row in rows if row]
        rows = [{p: value for p, value in row.items() if p not in zeros} for row in rows]


def _feasible_point(rows: list[Row], charge: Callable[[int], None]) -> Row | None:
    """The first phase of the simplex method. The artificial unknowns are never written down."""
    rows = [{p: -v for p, v in row.items()} if row.get(_RIGHT, 0) < 0 else row for row in rows]
    excess: Row = {}
    for row in rows:
        _subtract(excess, -_ONE, row)
    basis: dict[int, int] = {}
    operations = 0
    while _RIGHT in excess:
        gains = [(value, -place) for place, value in excess.items() if place != _RIGHT]
        if not gains or max(gains)[0] <= 0 or operations > MOST_OPERATIONS:
            return None
        entering = -max(gains)[1]
        touched = [i for i, row in enumerate(rows) if entering in row]
        *_, leaving = min(
            (rows[i].get(_RIGHT, _ZERO) / rows[i][entering], i in basis, len(rows[i]), i)
            for i in touched
            if rows[i][entering] > _ZERO
        )
        unit = rows[leaving][entering]
        pivot = rows[leaving] = {place: value / unit for place, value in rows[leaving].items()}
        for row in (excess, *[rows[i] for i in touched if i != leaving]):
            _subtract(row, row[entering], pivot)
        basis[leaving] = entering
        spent = 20 + len(pivot) * (len(touched) + 1) + len(excess)
        spent += spent * unit.height_bits() // 50
        operations += spent
        charge(spent // 16)
    return {place: rows[i][_RIGHT] for i, place in basis.items() if _RIGHT in rows[i]}


def _subtract(row: Row, multiple: fmpq, other: Row) -> None:
    for place, value in other.items():
        if difference := row.get(place, _ZERO) - multiple * value:
            row[place] = difference
        else:
            del row[place]
