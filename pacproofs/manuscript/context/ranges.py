"""The ranges that letters have by custom. They are offered where the text gives none."""

from __future__ import annotations

import re

from pacproofs.kernel.propositions import TRUE, conjunction, for_all
from pacproofs.kernel.sorts import REAL
from pacproofs.kernel.terms import ONE, ZERO, Term, call, node, variable

_COUNTS = frozenset("nmdkNTK")
_POSITIVE = frozenset(
    [
        "epsilon",
        "varepsilon",
        "eta",
        "sigma",
        "lambda",
        "tau",
        "alpha",
        "beta",
        "gamma",
        "kappa",
        "rho",
        "t",
        "c",
        "B",
        "C",
        "G",
        "L",
        "R",
    ]
)
_POSITIVE_SEQUENCES = frozenset(("eta", "alpha", "gamma", "sigma", "epsilon", "varepsilon"))
_DECORATION = re.compile(r"_(prime|\d*)$")


def usual_range(symbol: Term, *, is_integer: bool) -> Term | None:
    """Of a variable, or of the sequence that a term is a member of."""
    letter = _DECORATION.sub("", symbol.name)
    if symbol.sort != REAL:
        return None
    if symbol.op == "call":
        if letter not in _POSITIVE_SEQUENCES or [arg.sort.widest for arg in symbol.args] != [REAL]:
            return None
        index = variable("i")
        return for_all([index], TRUE, node("gt", call(symbol.name, index), ZERO))
    if letter == "delta":
        return conjunction([node("lt", ZERO, symbol), node("lt", symbol, ONE)])
    if letter in _COUNTS or (is_integer and letter in _POSITIVE | {"M"}):
        return node("ge", symbol, ONE)
    return node("gt", symbol, ZERO) if letter in _POSITIVE else None


def is_count(symbol: Term) -> bool:
    """Whether its letter suggests an integer."""
    is_real = symbol.op == "variable" and symbol.sort == REAL
    return is_real and _DECORATION.sub("", symbol.name) in _COUNTS | {"i", "j"}
