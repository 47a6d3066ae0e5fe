"""Quadratic forms in arrays, and completing their squares."""

from __future__ import annotations

from itertools import combinations_with_replacement
from typing import NamedTuple

from pacproofs.kernel.algebra import mul, negate
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.signs import NONZERO, POSITIVE
from pacproofs.kernel.terms import HALF, ONE, ZERO, Term, array_constant, node
from pacproofs.prover.moves.linear_spans import Vector, combined, monomials, quotient
from pacproofs.prover.moves.scope import atoms
from pacproofs.prover.moves.words import cofactors, product, readings, traces, transposed

MOST_ARRAYS = 8


class CompletedSquare(NamedTuple):
    """The weight times the squared norm of a combination of arrays."""

    weight: Term
    parts: Vector

    @property
    def array(self) -> Term:
        summands = [each if w is ONE else w * each for each, w in self.parts.items()]
        return node("add", *summands) if len(summands) > 1 else summands[0]


def halves(term: Term) -> list[Term]:
    """The arrays whose squared norms are among its traces, as columns where there is a choice."""
    found = []
    for trace in traces([term]):
        splits = [(word[: len(word) // 2], word[len(word) // 2 :]) for word in readings(trace)]
        options = [product(back) for front, back in splits if transposed(back) == front]
        found += sorted(options, key=lambda each: (not each.sort.is_vector, each.order))[:1]
    return sorted(found, key=lambda each: each.order)[:MOST_ARRAYS]


def coefficients(where: Context, term: Term) -> Vector:
    """Those of the products of its opaque atoms."""
    return monomials(where, term, lambda factor: any(a.op == "trace" for a in atoms(factor)))


def completed(where: Context, term: Term) -> list[CompletedSquare]:
    """The squares that Lagrange's method takes out, as far as pivots are known not to be 0."""
    arrays = halves(term)
    entries = coefficients(where, term) if arrays else {}
    rows: dict[Term, Vector] = {array: {} for array in arrays}
    for u, v in combinations_with_replacement(arrays, 2):
        if u.sort == v.sort and (entry := entries.get(where.simplify(node("inner", u, v)))):
            rows[u][v] = rows[v][u] = entry if u is v else mul(HALF, entry)
    squares = []
    while pivots := [u for u, row in rows.items() if where.shows(row.get(u, ZERO), NONZERO)]:
        pivot = max(pivots, key=lambda u: where.shows(rows[u][u], POSITIVE))
        row = rows.pop(pivot)
        parts = {v: quotient(where, entry, row[pivot]) for v, entry in row.items()}
        squares.append(CompletedSquare(row[pivot], parts))
        for v in rows:
            if v in parts:
                rows[v] = combined(where, rows[v], negate(parts[v]), row)
    return squares


def vertex(where: Context, parabola: Term, y: Term) -> Term | None:
    """The vector y at which a |y|^2 + <b, y> + c is least."""
    weights = coefficients(where, parabola)
    curvature = weights.pop(where.simplify(node("inner", y, y)), ZERO)
    if not where.shows(curvature, POSITIVE):
        return None
    point = array_constant("zero", y.sort)
    for trace in (each for each in weights if each.op == "trace"):
        for partner in cofactors(trace, (y,)):
            point -= weights[trace] / (2 * curvature) * partner
    return None if y.name in point.free else where.simplify(point)
