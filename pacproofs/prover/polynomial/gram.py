"""Exact Gram matrices: a polynomial as a sum of weighted sums of squares.

A numerical solution is rounded, and the equations then fix the remaining entries. Where the
polynomial has zeros every solution is singular and would not survive rounding, so the bases are
first cut down to the range of the numerical one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import floor, log2
from typing import NamedTuple

from flint import fmpq, fmpq_mat, fmpq_mpoly

from pacproofs.kernel.algebra import common_divisor
from pacproofs.prover.polynomial.problems import Known, Monomial, PolynomialProblem
from pacproofs.prover.polynomial.simplex import combination
from pacproofs.prover.rationals import simplest_near

MOST_ROWS = 110
"""Of all the Gram matrices together."""
MOST_EQUATIONS = 260
MOST_BINOMIALS = 200
LONGEST_NUMBER, LONGEST_FLOAT = 1500, 300
"""In bits."""


class GramBlock(NamedTuple):
    """A factor that is not negative, times a sum of squares of combinations of the basis."""

    factor: Known
    basis: list[fmpq_mpoly]


class Square(NamedTuple):
    weight: fmpq
    factor: Known
    base: fmpq_mpoly


Entry = tuple[int, int, int]
"""A block, a row and a column."""
Equations = dict[Monomial, dict[Entry, fmpq]]
Charge = Callable[[int], None]


def binomial_squares(
    problem: PolynomialProblem, target: fmpq_mpoly, blocks: list[GramBlock], charge: Charge
) -> list[Square] | None:
    """Squares of one or two elements of a basis, which exact linear programming finds."""
    right = problem.reduced(target).to_dict()
    options = [
        Square(fmpq(1), factor, base)
        for factor, basis in _pruned(blocks, _equations(problem, blocks, charge), right) or ()
        for a, b in combinations_with_replacement(basis, 2)
        for base in ([a] if a is b else [a - b, a + b])
    ]
    charge(len(options))
    columns = [problem.reduced(o.factor.polynomial * o.base**2).to_dict() for o in options]
    if len(options) > MOST_BINOMIALS:  # do without terms that would have to cancel
        kept = [place for place, column in enumerate(columns) if column.keys() <= right.keys()]
        options, columns = [options[p] for p in kept], [columns[p] for p in kept]
    weights = combination(right, columns, charge) or {}
    return [options[place]._replace(weight=weight) for place, weight in weights.items()] or None


def any_squares(
    problem: PolynomialProblem, target: fmpq_mpoly, blocks: list[GramBlock], charge: Charge
) -> list[Square] | None:
    """Squares that add up to the target, but for multiples of the problem's equations."""
    right = problem.reduced(target).to_dict()
    for _ in range(4):
        equations = _equations(problem, blocks, charge)
        if (pruned := _pruned(blocks, equations, right)) is None:
            return None
        if pruned != blocks:
            blocks, equations = pruned, _equations(problem, pruned, charge)
        sizes = [len(block.basis) for block in blocks]
        if not 0 < sum(sizes) <= MOST_ROWS or len(equations) > MOST_EQUATIONS:
            return None
        entries = _entries(blocks)
        if not (echelon := _solved(equations, right, entries, charge)):
            return None
        if len(echelon) == len(entries):
            return _squares(blocks, _completed(echelon, [fmpq(0)] * len(entries)), charge)
        if max(value.height_bits() for row in echelon for value in row if value) > LONGEST_FLOAT:
            return None
        from pacproofs.prover.polynomial import semidefinite  # numpy is slow to import

        rows = [[float(value) if value else 0.0 for value in row] for row in echelon]
        if not (guess := semidefinite.central_solution(rows, sizes, charge)):
            return None
        values = [float(guess[b][i, j]) for b, i, j in entries]
        if squares := _rounded_squares(blocks, echelon, values, charge):
            return squares
        spans = zip(blocks, semidefinite.ranges(guess), strict=True)
        blocks = [GramBlock(b.factor, [_mixed(b.basis, row) for row in span]) for b, span in spans]
        elements = [element for block in blocks for element in block.basis]
        # Long denominators are noise taken for rationals.
        noisy = any(common_divisor(element.coeffs()).q > 5000 for element in elements)
        if noisy or len(elements) == sum(sizes):
            break
    return None


def _rounded_squares(
    blocks: Sequence[GramBlock], echelon: list[list[fmpq]], values: list[float], charge: Charge
) -> list[Square] | None:
    """From a numerical solution, with as few bits as leave the matrices semidefinite."""
    for bits in (5, 12, 24):
        unit = fmpq(2) ** (floor(log2(max(values))) - bits)
        rounded = [round(value / float(unit)) * unit for value in values]
        charge(len(values) * len(echelon) // 100)
        if squares := _squares(blocks, _completed(echelon, rounded), charge):
            return squares
    return None


def _entries(blocks: Sequence[GramBlock]) -> list[Entry]:
    """The upper triangles of the Gram matrices, which are the unknowns."""
    return [
        (b, i, j)
        for b, block in enumerate(blocks)
        for i, j in combinations_with_replacement(range(len(block.basis)), 2)
    ]


def _equations(
    problem: PolynomialProblem, blocks: Sequence[GramBlock], charge: Charge
) -> Equations:
    """For each monomial, what each unknown adds to its coefficient."""
    equations: Equations = {}
    for b, i, j in _entries(blocks):
        factor, basis = blocks[b]
        product = problem.reduced(factor.polynomial * basis[i] * basis[j] * (1 + (i != j)))
        charge(1 + len(product) // 3)
        for monomial, weight in product.terms():
            equations.setdefault(monomial, {})[b, i, j] = weight
    return equations


def _pruned(
    blocks: list[GramBlock], equations: Equations, right: dict[Monomial, fmpq]
) -> list[GramBlock] | None:
    """Diagonal entries with weights of one sign that add up to 0 are 0, and so are their rows."""
    dead: set[tuple[int, int]] = set()
    while True:
        before = len(dead)
        for monomial in equations.keys() | right.keys():
            row = equations.get(monomial, {})
            alive = [(b, i, j) for b, i, j in row if (b, i) not in dead and (b, j) not in dead]
            if all(i == j for _, i, j in alive):
                sides = {row[entry] > 0 for entry in alive}
                if monomial in right and (right[monomial] > 0) not in sides:
                    return None
                if monomial not in right and len(sides) == 1:
                    dead.update((b, i) for b, i, _ in alive)
        if len(dead) == before:
            break
    kept = [
        GramBlock(factor, [element for i, element in enumerate(basis) if (b, i) not in dead])
        for b, (factor, basis) in enumerate(blocks)
    ]
    return [block for block in kept if block.basis]


def _solved(
    equations: Equations, right: dict[Monomial, fmpq], entries: list[Entry], charge: Charge
) -> list[list[fmpq]] | None:
    """The equations in reduced echelon form, unless they contradict each other."""
    columns = {entry: column for column, entry in enumerate(entries)}
    matrix = fmpq_mat(len(equations), len(entries) + 1)
    for row, (monomial, weights) in enumerate(equations.items()):
        matrix[row, len(entries)] = right.get(monomial, 0)
        for entry, weight in weights.items():
            matrix[row, columns[entry]] = weight
    charge(len(equations) * len(entries) // 12)
    reduced, rank = matrix.rref()
    rows: list[list[fmpq]] = reduced.tolist()[:rank]
    return rows if rows and any(rows[-1][:-1]) else None


def _completed(echelon: list[list[fmpq]], guess: list[fmpq]) -> list[fmpq]:
    """The guess, with the leading unknown of each equation changed so that it holds."""
    errors = fmpq_mat(echelon) * fmpq_mat(len(guess) + 1, 1, [*guess, -1])
    values, leading = list(guess), 0
    for row, error in zip(echelon, errors.entries(), strict=True):
        while not row[leading]:
            leading += 1
        values[leading] -= error
    return values


def _squares(
    blocks: Sequence[GramBlock], values: list[fmpq], charge: Charge
) -> list[Square] | None:
    """The LDL decomposition of each block, if all are positive semidefinite."""
    squares, upper = [], iter(values)
    for factor, basis in blocks:
        size = len(basis)
        rows = [[next(upper) for _ in range(i, size)] for i in range(size)]
        for i, row in enumerate(rows):
            if row[0] < 0 or (not row[0] and any(row)) or row[0].height_bits() > LONGEST_NUMBER:
                return None
            if row[0]:
                charge(1 + len(row) ** 2 * (64 + row[0].height_bits()) // 1000)
                shares = [value / row[0] for value in row]
                for k, share in enumerate(shares):
                    if k and share:
                        rows[i + k] = [
                            a - share * b for a, b in zip(rows[i + k], row[k:], strict=True)
                        ]
                base = _combined(basis[i:], shares)
                squares.append(Square(row[0], factor, base))
    return squares


def _mixed(basis: list[fmpq_mpoly], weights: list[float]) -> fmpq_mpoly:
    """A combination, with each weight taken for the simplest rational near it."""
    room = fmpq(1, 500)
    near = [fmpq(*Fraction(weight).as_integer_ratio()) for weight in weights]
    return _combined(basis, [simplest_near(weight, room) for weight in near])


def _combined(basis: list[fmpq_mpoly], weights: list[fmpq]) -> fmpq_mpoly:
    parts = [weight * element for weight, element in zip(weights, basis, strict=True)]
    return sum(parts[1:], parts[0])
