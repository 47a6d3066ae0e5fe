"""The method of undetermined coefficients."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from flint import fmpq, fmpq_mpoly

from pacproofs.kernel.algebra import add, inverse, mul
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.normal import spread
from pacproofs.kernel.polynomials import Ring
from pacproofs.kernel.terms import ZERO, Refused, Term, variable

LONGEST_ENTRY = 300

Row = dict[int, fmpq_mpoly]
"""The entries that are not 0, by column."""


def coefficients(
    where: Context, name: str, columns: Sequence[Term], target: Term
) -> list[Term] | None:
    """Multiples of the columns, free of the variable, that add up to the target.

    Early columns are preferred. Unlike atoms are taken to be independent.
    """
    unknowns = [variable(f"#{i}") for i in range(len(columns) + 1)]
    parts = [mul(u, spread(where, t)) for u, t in zip(unknowns, [*columns, target], strict=True)]
    ring = Ring(total := add(*parts))
    rows = _equations(ring, ring.reduced(total)[0], name, unknowns)
    pivots: dict[int, Row] = {}
    for column in range(len(columns)):
        if holders := [row for row in rows if column in row]:
            pivot = min(holders, key=lambda row: (len(row[column]), len(row)))
            rows = [_without(row, pivot, column) for row in rows if row is not pivot]
            pivots = {c: _without(row, pivot, column) for c, row in pivots.items()}
            pivots[column] = pivot
    if any(rows):
        return None
    values = [ZERO] * len(columns)
    for column, row in pivots.items():
        if len(columns) in row:
            top, bottom = row[len(columns)], row[column]
            values[column] = mul(ring.factored(top), inverse(ring.factored(bottom)))
    return values


def _equations(ring: Ring, total: fmpq_mpoly, name: str, unknowns: list[Term]) -> list[Row]:
    """One for each monomial in the atoms that vary."""
    varying = [i for i, atom in enumerate(ring.atoms) if name in atom.free]
    places = {i: unknowns.index(atom) for i, atom in enumerate(ring.atoms) if atom in unknowns}
    entries: dict[tuple[int, ...], dict[int, dict[tuple[int, ...], fmpq]]] = {}
    for degrees, weight in total.terms():
        row = entries.setdefault(tuple([int(degrees[i]) for i in varying]), {})
        rest = tuple([0 if i in places or i in varying else int(n) for i, n in enumerate(degrees)])
        for column in [column for i, column in places.items() if degrees[i]]:
            row.setdefault(column, {})[rest] = weight
    return [
        {column: ring.polynomials.from_dict(entry) for column, entry in row.items()}
        for row in entries.values()
    ]


def _without(row: Row, pivot: Row, column: int) -> Row:
    if column not in row:
        return row
    new = {c: entry * pivot[column] for c, entry in row.items()}
    for c, entry in pivot.items():
        new[c] = new.get(c, entry * 0) - entry * row[column]
    new = {c: entry for c, entry in new.items() if not entry.is_zero()}
    if any(len(entry) > LONGEST_ENTRY for entry in new.values()):
        raise Refused("the equations are too large")
    if not new:
        return new
    common = reduce(fmpq_mpoly.gcd, new.values()) * next(iter(new.values())).leading_coefficient()
    return {c: entry / common for c, entry in new.items()}
