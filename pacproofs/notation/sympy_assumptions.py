"""What sympy symbols assume, such as `positive=True`, as hypotheses."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import sympy

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.propositions import as_relation
from pacproofs.kernel.terms import ZERO, Term, node, variable
from pacproofs.notation.errors import NotationError
from pacproofs.notation.names import variable_name

SIGNS = {
    "positive": "gt",
    "negative": "lt",
    "nonnegative": "ge",
    "nonpositive": "le",
    "nonzero": "ne",
}


def assumptions(symbols: Iterable[Any]) -> tuple[tuple[Relation, ...], frozenset[str]]:
    """The hypotheses, and the names of integers. Only a symbol for a number assumes anything."""
    numbers = [symbol for symbol in symbols if isinstance(symbol, sympy.Symbol)]
    said = [
        each for symbol in numbers for each in stated(symbol, variable(variable_name(symbol.name)))
    ]
    where = tuple(as_relation(each) for each in said if each.op != "whole")
    return where, frozenset(each.args[0].name for each in said if each.op == "whole")


def stated(symbol: Any, term: Term) -> list[Term]:
    """What the symbol assumes, said of the term."""
    said: list[Term] = []
    kept: dict[str, bool] = {"real": True}
    if symbol.is_integer:
        kept["integer"] = True
        said.append(node("whole", term))
    if sign := next((sign for sign in SIGNS if getattr(symbol, f"is_{sign}")), None):
        kept[sign] = True
        said.append(node(SIGNS[sign], term, ZERO))
    if symbol.is_even or symbol.is_odd:
        kept["even" if symbol.is_even else "odd"] = True
        twice_half = 2 * node("floor", term / 2)
        said.append(node("eq", term, twice_half if symbol.is_even else twice_half + 1))
    known = sympy.Symbol("x", **kept).assumptions0
    if lost := sorted(k for k, v in symbol.assumptions0.items() if known.get(k) != v):
        listed = ", ".join(f"{key}={symbol.assumptions0[key]}" for key in lost)
        raise NotationError(f"{symbol.name} assumes {listed}: state that as a hypothesis")
    return said
