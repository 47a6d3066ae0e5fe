"""Formulas given as strings, which may be in plain notation or in LaTeX."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import Term, subterms
from pacproofs.notation import latex, plain, printing
from pacproofs.notation.errors import NotationError, ambiguous
from pacproofs.notation.names import spelled

_Read = TypeVar("_Read", Term, tuple[Relation, ...])
_NONE: frozenset[str] = frozenset()
_ESCAPED = re.compile(r"[\a\b\f\v]|\r[a-z]|\t(?:au|an|heta|imes|frac|ilde|ext)|\n(?:eq?|u)\b")
r"""What is left of \alpha, \frac, \tau or \ne in a string that is not raw."""


def read_term(
    text: str,
    functions: frozenset[str] = _NONE,
    variables: frozenset[str] = _NONE,
    declared: plain.Declared | None = None,
) -> Term:
    """An expression. `functions` are opaque, and `variables` are known to be numbers."""
    as_plain = partial(plain.read_term, declared=declared)
    return _read(as_plain, latex.read_term, text, functions, variables)


def read_relations(
    text: str,
    functions: frozenset[str] = _NONE,
    variables: frozenset[str] = _NONE,
    declared: plain.Declared | None = None,
) -> tuple[Relation, ...]:
    """The links of a chain. `functions` are opaque, and `variables` are known to be numbers."""
    as_plain = partial(plain.read_relations, declared=declared)
    return _read(as_plain, latex.read_relations, text, functions, variables)


def is_latex(text: str) -> bool:
    return "\\" in text or "$" in text


def check_escapes(text: str) -> None:
    if escape := _ESCAPED.search(text):
        message = 'Python took the backslash of a command for an escape: write r"..."'
        raise NotationError(message, escape.start() + 1)


def constants(*terms: Term) -> set[str]:
    return {part.op for part in subterms(*terms, under_binders=True)} & {"e", "pi"}


def check_constants(used: set[str], symbols: Iterable[str]) -> None:
    """A string's `e` or `pi` has two meanings beside a sympy symbol of that name."""
    if twofold := used.intersection(spelled(name).lstrip("\\") for name in symbols):
        raise NotationError(
            f"in a string, {min(twofold)} may be the constant or your symbol: rename the symbol"
        )


def _read(
    as_plain: Callable[[str, frozenset[str]], _Read],
    as_latex: Callable[[str, latex.FormulaContext], _Read],
    text: str,
    functions: frozenset[str],
    variables: frozenset[str],
) -> _Read:
    check_escapes(text)
    context = latex.FormulaContext(variables=variables, functions=functions)
    if is_latex(text):
        return as_latex(text, context)
    if "{" not in text:
        return as_plain(text, functions)
    # Both notations take braces, and e^{-mx} is not the same in the two.
    try:
        typeset = as_latex(text, context)
    except NotationError:
        return as_plain(text, functions)
    try:
        typed = as_plain(text, functions)
    except NotationError:
        return typeset
    if typed != typeset:
        raise ambiguous(text, printing.plain(typed), printing.plain(typeset), 0)
    return typed
