"""The operations of the language on floats. A value is the tuple of its entries, row by row."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from itertools import permutations

Floats = tuple[float, ...]
Shape = tuple[int, int]

SCALAR: dict[str, Callable[..., float]] = {
    **{op: getattr(math, op) for op in ("exp", "log", "sqrt", "sin", "cos", "asin", "atan")},
    **{op: getattr(math, op) for op in ("erfc", "gamma", "floor", "pow")},
    "abs": abs,
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
    "pi": lambda: math.pi,
    "le": lambda a, b: a <= b + 1e-12,
    "whole": lambda a: a == round(a),
    "binomial": lambda n, k: math.gamma(n + 1) / math.gamma(k + 1) / math.gamma(n - k + 1),
}

ENTRYWISE: dict[str, Callable[..., float]] = {
    "add": lambda *values: sum(values),
    "sub": operator.sub,
    "neg": operator.neg,
}


def product(factors: Sequence[tuple[Floats, Shape]]) -> Floats:
    """What has one entry is a number, and scales the rest."""
    result, (rows, inner) = factors[0]
    for values, (_, columns) in factors[1:]:
        if len(values) == 1:
            result = tuple([each * values[0] for each in result])
        elif len(result) == 1:
            result = tuple([result[0] * each for each in values])
            rows, inner = len(values) // columns, columns
        else:
            lines = [result[row * inner : (row + 1) * inner] for row in range(rows)]
            result = tuple(dot(line, values[c::columns]) for line in lines for c in range(columns))
            inner = columns
    return result


def dot(first: Floats, second: Floats) -> float:
    return float(sum(map(operator.mul, first, second)))


def transposed(values: Floats, columns: int) -> Floats:
    return tuple(each for column in range(columns) for each in values[column::columns])


def determinant(values: Floats) -> float:
    size, total = math.isqrt(len(values)), 0.0
    for order in permutations(range(size)):
        inversions = sum(a > b for at, a in enumerate(order) for b in order[at + 1 :])
        entries = [values[row * size + column] for row, column in enumerate(order)]
        total += (-1) ** inversions * math.prod(entries)
    return total


def inverse(values: Floats) -> Floats:
    """By Cramer's rule."""
    size, whole = math.isqrt(len(values)), determinant(values)

    def cofactor(row: int, column: int) -> float:
        rest = [x for at, x in enumerate(values) if at // size != row and at % size != column]
        return determinant(tuple(rest)) * (-1 if (row + column) % 2 else 1)

    return tuple(cofactor(column, row) / whole for row in range(size) for column in range(size))


def quadrature(low: float, high: float, step: float) -> list[tuple[float, float]]:
    """Nodes with their weights. They crowd at the ends doubly exponentially."""
    times = [step * k for k in range(round(-3 / step), round(4.2 / step) + 1)]
    if math.isfinite(high - low):
        shares = [(math.tanh(math.pi / 2 * math.sinh(t)), t) for t in times if t < 3]
        half = (high - low) / 2
        rate = step * half * math.pi / 2
        return [(low + half * (1 + u), rate * math.cosh(t) * (1 - u * u)) for u, t in shares]
    tail = [(math.exp(t - math.exp(-t)), step * (1 + math.exp(-t))) for t in times]
    start = next(filter(math.isfinite, (low, high)), 0.0)
    sides = [sign for sign, end in ((-1, low), (1, high)) if math.isinf(end)]
    return [(start + sign * x, x * rate) for sign in sides for x, rate in tail]
