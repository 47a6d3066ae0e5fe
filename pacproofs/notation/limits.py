"""How large a formula may be. Past these limits it is refused before any work is done on it."""

from __future__ import annotations

from pacproofs.kernel.terms import Term
from pacproofs.notation.errors import NotationError

LENGTH = 100_000
"""Characters in a formula."""

PARTS = 100_000
"""Operations, numbers and symbols in a sympy expression, counted as often as they occur."""

NESTING = 100
"""Brackets within brackets, and operations within operations."""

BARS = 8
"""Bare bars within bars, as in ||x| - 1|."""

DIGITS = 4_000
"""Digits in a number, once an exponent such as that of 1e-12 is written out as zeros."""

NESTED_RUN = 16
"""Up to this many operands, `a - b - c` is `(a - b) - c`. A longer run is one flat operation."""


def too_large(what: str, limit: int, column: int | None = None) -> NotationError:
    return NotationError(f"too large: the limit is {limit:,} {what}", column, "too large")


def too_deep(column: int | None = None) -> NotationError:
    return too_large("levels of nesting", NESTING, column)


def check_length(text: str) -> None:
    if len(text) > LENGTH:
        raise too_large("characters in a formula", LENGTH, LENGTH + 1)


def check_depth(term: Term, column: int | None = None) -> Term:
    """The term itself, unless it is too deep for the recursive code that will work on it."""
    if term.size > NESTING:
        level = {term}
        for _ in range(NESTING + 1):
            level = {arg for parent in level for arg in parent.args}
        if level:
            raise too_deep(column)
    return term
