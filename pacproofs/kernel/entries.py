"""The operations on arrays, entry by entry, for finite models."""

from __future__ import annotations

from collections.abc import Sequence

from pacproofs.kernel.operations import OPERATIONS
from pacproofs.kernel.terms import ONE, ZERO, Refused, Term, node, number, subterms

Entries = tuple[Term, ...]
Shape = tuple[int, int]


def is_total(term: Term) -> bool:
    """Whether the form of the term alone gives it a value everywhere."""

    def harmless(part: Term) -> bool:
        last = part.args[-1] if part.args else part
        if part.op == "div":
            return last.op in ("number", "decimal") and last.value != 0
        if part.op == "pow":
            return last.op == "number" and last.value.q == 1 and last.value >= 0
        if part.op == "piecewise":
            return all(map(is_total, part.args))
        return OPERATIONS[part.op].total

    return all(map(harmless, subterms(term)))


def needing(value: Term, others: Sequence[Term]) -> Term:
    """The same value, but only where the others have values too."""
    partial = [ZERO * other for other in others if not is_total(other)]
    return node("add", value, *partial) if partial else value


def weighted_sum(weights: Sequence[Term], terms: Sequence[Entries], shape: Shape) -> Entries:
    def total(place: int) -> Term:
        pairs = zip(weights, terms, strict=True)
        return _sum(
            [term[place] if weight is ONE else weight * term[place] for weight, term in pairs]
        )

    return tuple(map(total, range(shape[0] * shape[1])))


def operate(
    op: str, shape: Shape, parts: Sequence[Entries], shapes: Sequence[Shape | None]
) -> Entries:
    """The entries of a result of this shape. An argument with no shape is no array."""
    rows, columns = shape
    places = [(row, column) for row in range(rows) for column in range(columns)]
    match op:
        case "zero" | "identity":
            return tuple(ONE if op == "identity" and i == j else ZERO for i, j in places)
        case "basis":
            return tuple(node("eq", parts[0][0], number(row + 1)) for row in range(rows))
        case "add" | "sub" | "neg":
            return tuple(node(op, *column) for column in zip(*parts, strict=True))
        case "div":
            return tuple(entry / parts[1][0] for entry in parts[0])
        case "mul":
            return _product(parts, shapes)
        case "transpose":
            return tuple(parts[0][column * rows + row] for row, column in places)
        case "inner" | "norm":
            total = _sum([a * b for a, b in zip(parts[0], parts[-1], strict=True)])
            return (total if op == "inner" else node("sqrt", total),)
        case "eq" | "ne":
            same = node("and", *[node("eq", a, b) for a, b in zip(*parts, strict=True)])
            return (same if op == "eq" else node("not", same),)
        case "trace" | "det" | "inverse" if shapes[0]:
            return _of_square(op, parts[0], shapes[0][0])
    raise Refused(f"a model gives {op} no value")


def _sum(terms: Sequence[Term]) -> Term:
    return node("add", *terms) if len(terms) > 1 else terms[0] if terms else ZERO


def _product(parts: Sequence[Entries], shapes: Sequence[Shape | None]) -> Entries:
    numbers = [part[0] for part, shape in zip(parts, shapes, strict=True) if shape is None]
    (result, (rows, _)), *others = [
        (part, shape) for part, shape in zip(parts, shapes, strict=True) if shape
    ]
    for part, (inner, columns) in others:
        result = tuple(
            _sum([result[row * inner + k] * part[k * columns + column] for k in range(inner)])
            for row in range(rows)
            for column in range(columns)
        )
    return tuple(node("mul", *numbers, entry) for entry in result) if numbers else result


def _of_square(op: str, entries: Entries, size: int) -> Entries:
    if op == "trace":
        return (needing(_sum(entries[:: size + 1]), entries),)
    if size > 4:
        raise Refused("a determinant is too large")
    rows = [entries[row * size : (row + 1) * size] for row in range(size)]
    determinant = _determinant(rows)
    if op == "det":
        return (determinant,)
    return tuple(_cofactor(rows, j, i) / determinant for i in range(size) for j in range(size))


def _determinant(rows: Sequence[Entries]) -> Term:
    if not rows:
        return ONE
    return _sum([entry * _cofactor(rows, 0, column) for column, entry in enumerate(rows[0])])


def _cofactor(rows: Sequence[Entries], row: int, column: int) -> Term:
    minor = [each[:column] + each[column + 1 :] for at, each in enumerate(rows) if at != row]
    return -_determinant(minor) if (row + column) % 2 else _determinant(minor)
