"""The terms and formulas that are put to the peers, as nested tuples."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

Node = tuple[Any, ...]  # a term or a formula: (operator, *operands)


def num(x: int | Fraction) -> Node:
    return ("num", Fraction(x))


ZERO, ONE, TWO, PI = num(0), num(1), num(2), ("pi",)
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
RELATIONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne}
BINDERS = {"Sum", "Product", "Integral"}  # (binder, body, index, low, high)
POWERS = {"pow", "pow0", "anypow"}  # with a base that is > 0, >= 0, or of any sign
ALGEBRAIC = {"num", "var", "^", "root", "abs", "min", "max", "floor", "and", "or", "not", "int"}
ALGEBRAIC |= {*ARITHMETIC, *RELATIONS}


def walk(node: Node) -> Iterator[Node]:
    yield node
    for part in node[1:]:
        if isinstance(part, tuple):
            yield from walk(part)


def operators(*nodes: Node) -> set[str]:
    return {part[0] for node in nodes for part in walk(node)}


def names(*nodes: Node) -> set[str]:
    """The free variables."""
    parts = [part for node in nodes for part in walk(node)]
    bound = {part[2][1] for part in parts if part[0] in BINDERS}
    return {part[1] for part in parts if part[0] == "var"} - bound


def rebuild(node: Node, change: Callable[[Node], Node]) -> Node:
    return tuple(change(part) if isinstance(part, tuple) else part for part in node)


def swap(node: Node, old: Node, new: Node) -> Node:
    return new if node == old else rebuild(node, lambda part: swap(part, old, new))


def negate(relation: Node) -> Node:
    op, a, b = relation
    return ({"<": "<=", "<=": "<", "==": "!=", "!=": "=="}[op], b, a)


def arithmetic(op: str, a: Node, b: Node) -> Node:
    if a[0] == b[0] == "num" and (op != "/" or b[1]):
        return num(ARITHMETIC[op](a[1], b[1]))
    return (op, a, b)


def balanced(op: str, terms: Sequence[Node]) -> Node:
    if len(terms) < 2:
        return terms[0] if terms else {"+": ZERO, "*": ONE}[op]
    half = len(terms) // 2
    return arithmetic(op, balanced(op, terms[:half]), balanced(op, terms[half:]))


def integer_value(node: Node) -> int | None:
    return int(node[1]) if node[0] == "num" and node[1].denominator == 1 else None


def expand(node: Node, missing: set[str]) -> Node:
    """Rewrite the functions that a tool lacks in terms of more basic ones."""
    node = rebuild(node, lambda part: expand(part, missing))
    if node[0] not in missing:
        return node
    op, a, b = node[0], node[1], node[-1]
    up, down, t = ("exp", a), ("exp", ("-", ZERO, a)), ("var", "_t")
    at_zero = ("ite", ("==", b, ZERO), ONE, ZERO)
    sign = ("ite", ("int", ("/", b, TWO)), ONE, num(-1))
    below = ("*", sign, ("pow", ("-", ZERO, a), b))
    gauss = ("Integral", ("exp", ("-", ZERO, ("^", t, 2))), t, ZERO, a)
    rules: dict[str, Node] = {
        "pow": ("exp", ("*", b, ("log", a))),
        "pow0": ("ite", ("<", ZERO, a), ("pow", a, b), at_zero),
        "anypow": ("ite", ("<", a, ZERO), below, ("pow0", a, b)),
        "tan": ("/", ("sin", a), ("cos", a)),
        "sinh": ("/", ("-", up, down), TWO),
        "cosh": ("/", ("+", up, down), TWO),
        "tanh": ("-", ONE, ("/", TWO, ("+", ("exp", ("*", TWO, a)), ONE))),
        "asin": ("*", TWO, ("atan", ("/", a, ("+", ONE, ("root", ("-", ONE, ("^", a, 2)), 2))))),
        "acos": ("-", ("/", PI, TWO), ("asin", a)),
        "min": ("/", ("-", ("+", a, b), ("abs", ("-", a, b))), TWO),
        "max": ("/", ("+", ("+", a, b), ("abs", ("-", a, b))), TWO),
        "erf": ("*", ("/", TWO, ("root", PI, 2)), gauss),
        "erfc": ("-", ONE, ("erf", a)),
    }
    return expand(rules[op], missing)


def branches(formula: Node) -> Iterator[tuple[list[Node], Node]]:
    """Split a formula on its if-then-else terms: (conditions, formula without them)."""
    choice = next((part for part in walk(formula) if part[0] == "ite"), None)
    if choice is None:
        yield [], formula
        return
    _, test, then, otherwise = choice
    opposite = negate(test) if test[0] in RELATIONS else ("not", test)
    for condition, term in ((test, then), (opposite, otherwise)):
        for conditions, rest in branches(swap(formula, choice, term)):
            yield [condition, *conditions], rest
