"""Formulas in double precision."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any

from mpmath import fp, mp

from benchmarks import evaluator
from benchmarks.peers.formulas import ARITHMETIC, BINDERS, POWERS, RELATIONS, Node, operators

FLOAT_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **ARITHMETIC,
    **RELATIONS,
    **dict.fromkeys([*POWERS, "^"], math.pow),
    "num": float,
    "pi": lambda: math.pi,
    "oo": lambda: math.inf,
    "abs": abs,
    "min": min,
    "max": max,
    "floor": lambda x: float(math.floor(x)),
    "root": lambda x, q: math.sqrt(x) if q == 2 else math.pow(x, 1 / q),
    "factorial": lambda x: math.gamma(x + 1),
    "binomial": lambda n, k: float(mp.binomial(n, k)),
}


def floating(node: Node, at: Mapping[str, float]) -> Any:
    """Evaluate in double precision; OverflowError if that cannot be done."""
    op = node[0]
    if op == "var":
        return at[node[1]]
    if op in BINDERS:
        low, high = floating(node[3], at), floating(node[4], at)

        def term(k: float) -> float:
            return float(floating(node[1], {**at, node[2][1]: float(k)}))

        if op == "Integral":
            return fp.quad(term, [low, high])
        if op == "Sum" and high == math.inf:
            with mp.workdps(15):
                return float(mp.nsum(term, [low, mp.inf]))
        if high - low > evaluator.LONGEST_SUM:
            raise OverflowError
        return (math.fsum if op == "Sum" else math.prod)(map(term, range(int(low), int(high) + 1)))
    args = [floating(part, at) if isinstance(part, tuple) else part for part in node[1:]]
    result = (FLOAT_FUNCTIONS.get(op) or getattr(math, op))(*args)
    if not math.isfinite(result) and "oo" not in operators(node):
        raise OverflowError
    return result
