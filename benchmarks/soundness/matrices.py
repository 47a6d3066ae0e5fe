"""The oracle's linear algebra, on lists of rows."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from itertools import combinations, permutations

from benchmarks.soundness.oracle import OPERATIONS, Value, negative, over, plus, times
from benchmarks.soundness.worlds import Array


def total(values: Iterable[Value]) -> Value:
    return reduce(plus, values, Fraction(0))


def flat(a: Value | Array) -> list[Value]:
    return [entry for row in a for entry in row] if isinstance(a, list) else [a]


def add(a: Value | Array, b: Value | Array) -> Value | Array:
    if not isinstance(a, list):
        return plus(a, b)
    return [list(map(plus, first, second)) for first, second in zip(a, b, strict=True)]


def multiply(a: Value | Array, b: Value | Array) -> Value | Array:
    if isinstance(a, list) and isinstance(b, list):
        return [[total(map(times, row, column)) for column in transpose(b)] for row in a]
    if isinstance(a, list):
        a, b = b, a
    return [[times(a, entry) for entry in row] for row in b] if isinstance(b, list) else times(a, b)


def subtract(a: Value | Array, b: Value | Array) -> Value | Array:
    return add(a, multiply(Fraction(-1), b))


def transpose(a: Array) -> Array:
    return [list(column) for column in zip(*a, strict=True)]


def inner(a: Array, b: Array) -> Value:
    return total(map(times, flat(a), flat(b)))


def determinant(a: Array) -> Value:
    """By Leibniz's formula."""
    terms = []
    for order in permutations(range(len(a))):
        term = reduce(times, [a[row][column] for row, column in enumerate(order)], Fraction(1))
        inversions = sum(first > second for first, second in combinations(order, 2))
        terms.append(negative(term) if inversions % 2 else term)
    return total(terms)


def inverse(a: Array) -> Array:
    """By Cramer's rule."""
    places, whole = range(len(a)), determinant(a)

    def entry(i: int, j: int) -> Value:
        replaced = [[*a[row][:i], Fraction(row == j), *a[row][i + 1 :]] for row in places]
        return over(determinant(replaced), whole)

    return [[entry(i, j) for j in places] for i in places]


OPERATIONS_ON_ARRAYS = {
    "add": lambda *args: reduce(add, args),
    "mul": lambda *args: reduce(multiply, args),
    "neg": lambda a: multiply(Fraction(-1), a),
    "div": lambda a, b: multiply(a, over(Fraction(1), b)),
    "norm": lambda a: OPERATIONS["sqrt"](inner(a, a)),
    "trace": lambda a: total(row[place] for place, row in enumerate(a)),
    **{"sub": subtract, "transpose": transpose, "inner": inner},
    **{"det": determinant, "inverse": inverse},
}
