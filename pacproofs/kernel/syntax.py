"""The operations that are only short for others, with the same domain and the same values."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce

from pacproofs.kernel.terms import (
    HALF,
    INFINITY,
    MINUS_ONE,
    ONE,
    PI,
    TWO,
    ZERO,
    Refused,
    Term,
    node,
    number,
)

_MEANINGS: dict[str, Callable[..., Term]] = {
    "e": lambda: node("exp", ONE),
    "neg": lambda a: MINUS_ONE * a,
    "sub": lambda a, b: a + MINUS_ONE * b,
    "div": lambda a, b: a * b**MINUS_ONE,
    "sqrt": lambda a: a**HALF,
    "lg": lambda a: node("log", a) / node("log", TWO),
    "tan": lambda a: node("sin", a) / node("cos", a),
    "acos": lambda a: PI * HALF - node("asin", a),
    "sinh": lambda a: HALF * (node("exp", a) - node("exp", -a)),
    "cosh": lambda a: HALF * (node("exp", a) + node("exp", -a)),
    "tanh": lambda a: 1 - 2 / (node("exp", 2 * a) + 1),
    "erf": lambda a: 1 - node("erfc", a),
    "factorial": lambda a: node("gamma", a + 1),
    "ceil": lambda a: -node("floor", -a),
    "min": lambda *args: -node("max", *[-arg for arg in args]),
    "inner": lambda u, v: node("trace", node("transpose", u) * v),
    "norm": lambda u: node("inner", u, u) ** HALF,
    "true": lambda: ONE,
    "not": lambda p: 1 - p,
    "and": lambda *parts: node("mul", *parts),
    "or": lambda *parts: 1 - node("mul", *[1 - part for part in parts]),
    "ge": lambda a, b: node("le", b, a),
    "lt": lambda a, b: 1 - node("le", b, a),
    "gt": lambda a, b: 1 - node("le", a, b),
    "ne": lambda a, b: 1 - node("eq", a, b),
    "whole": lambda a: node("le", a, node("floor", a)),
    "Inf": lambda body, index, guard: -node("Sup", -body, index, guard),
    "Exists": lambda body, index, guard: (
        1 - node("ForAll", node("not", node("true")), index, node("and", guard, body))
    ),
}


def unfold(term: Term) -> Term:
    """What the outermost operation is short for, or the term itself."""
    if term.op in _MEANINGS:
        return _MEANINGS[term.op](*term.args)
    if term.op == "decimal":
        return number(term.value)
    if term.op == "max" and len(term.args) != 2:
        return reduce(lambda a, b: node("max", a, b), term.args)
    if term.op == "oo":
        raise Refused("oo can only be an end of a sum or an integral")
    if term.op == "eq" and not term.args[0].sort.is_abstract:
        a, b = term.args
        if a.sort.is_array:
            return node("le", node("inner", a - b, a - b), ZERO)
        return node("le", a, b) * node("le", b, a)
    return term


def infinite(end: Term) -> int:
    """1 for oo, -1 for -oo, and 0 for any other end of a range."""
    return int(end is INFINITY) - int(end.op == "neg" and end.args[0] is INFINITY)


def fractional_part(term: Term) -> Term:
    return term - node("floor", term)


def order_of(psi: Term) -> int:
    """The n of psi(n, u)."""
    order = psi.args[0]
    if order.op != "number" or order.value.q != 1 or not 0 <= order.value <= 64:
        raise Refused("the order of psi is an integer from 0 to 64")
    return int(order.value.p)
