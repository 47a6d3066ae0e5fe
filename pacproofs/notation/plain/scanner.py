"""Arithmetic in plain notation, as people type it: `2x <= x² + 1`, `|sin(x)| ≤ 1`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.terms import TWO, Refused, Term, call, node, number, variable
from pacproofs.notation import limits, names, radicals
from pacproofs.notation.brackets import CLOSING, ENDS_OPERAND, INTERVAL_ENDS, MEANING, pair_bars
from pacproofs.notation.concepts import power
from pacproofs.notation.errors import NotationError, ambiguous, excerpt, shown
from pacproofs.notation.grammar import check_infinity, parse_relations, parse_term
from pacproofs.notation.inspection import sides
from pacproofs.notation.pieces import Piece, Shape, numeral

SYMBOLS: dict[str, tuple[str, Any]] = {
    **dict.fromkeys(("<=", "≤", "⩽", "≦"), ("RELATION", "<=")),
    **dict.fromkeys((">=", "≥", "⩾", "≧"), ("RELATION", ">=")),
    **dict.fromkeys(("==", "="), ("RELATION", "==")),
    **dict.fromkeys(("!=", "≠"), ("RELATION", "!=")),
    **{"<": ("RELATION", "<"), ">": ("RELATION", ">"), "+": ("SIGN", "+")},
    **dict.fromkeys("-−–‐‑", ("SIGN", "-")),
    **dict.fromkeys("*·⋅×∗∙", ("TIMES", None)),
    **dict.fromkeys("/÷∕⁄", ("OVER", None)),
    **{"^": ("POWER", None), "**": ("POWER", None), ",": ("COMMA", None), "∈": ("IN", None)},
    **{"|": ("BAR", None), "∣": ("BAR", None), "!": ("SUFFIX", partial(node, "factorial"))},
}

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵃᵇᵈᵏᵐᵖᵗˣʸ"
_LETTER = "Α-Ωα-ωϑϕϱϵµℓ∆\u2126\U0001d434-\U0001d467ℎ\U0001d6e2-\U0001d71b"
"""Greek letters and mathematical italics: each is a whole name, so that 2πε is a product."""
NAME = (
    rf"(?:[A-Za-z_][A-Za-z0-9]*+|[{_LETTER}ĀāĉĜĝĤĥŜŝŴŵŶŷÑñȲȳỸỹ][0-9]*+)"
    rf"(?:_[{_LETTER}]|_[A-Za-z0-9]*|['′\u0302-\u0304₀-₉ₐ-ₜᵢ-ᵥⱼ])*+"
)
_TOKEN = re.compile(
    rf"""[\s\u200b\u2060\ufeff]*(?:
      (?P<name>{NAME})
    | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)
    | (?P<raised>[{_RAISED}]+)
    | (?P<symbol>\*\*|[<>=]=|!=(?!=)|!!|.|\Z))""",
    re.VERBOSE | re.DOTALL,
)
_BRACKET_AHEAD = re.compile(r"\s*[(\[{]")
_FUNCTION_POWER = re.compile(r"(?:\^|\*\*)([1-9])(?![0-9.])|([²³⁴])")


Extension = Callable[[str, int, int], Piece | None]
"""Given a token and its place, the piece that begins there, if that is not one of arithmetic."""


def read_term(text: str, functions: frozenset[str] = frozenset()) -> Term:
    term = parse_term(scan(text, 0, len(text), functions), text, len(text))
    _check_ends([term], text)
    return term


@lru_cache(maxsize=256)
def read_relations(text: str, functions: frozenset[str]) -> tuple[Relation, ...]:
    relations = parse_relations(scan(text, 0, len(text), functions), text, len(text))
    _check_ends(sides(relations), text)
    return relations


def _check_ends(terms: Iterable[Term], text: str) -> None:
    if "oo" in text or "∞" in text:
        check_infinity(terms, max(text.rfind("oo"), text.rfind("∞")) + 1)


def scan(
    text: str, end: int, stop: int, functions: frozenset[str], extension: Extension | None = None
) -> list[Piece]:
    """The pieces of text[end:stop]."""
    limits.check_length(text)
    pieces: list[Piece] = []
    opened: list[int] = []
    interval = False
    while match := _TOKEN.match(text, end, stop):
        kind = match.lastgroup or ""
        start, end = match.span(kind)
        token = text[start:end]
        if extension and (piece := extension(token, start, end)):
            end = piece.end
        elif token in SYMBOLS:
            piece = Piece(*SYMBOLS[token], start, end)
        elif kind == "name":
            piece = _name(names.spelled(token), text, start, end, functions)
            end = piece.end
        elif kind == "number":
            if text.startswith("_", end):
                raise NotationError("write a number without separators", end + 1)
            piece = Piece("OPERAND", numeral(token.replace("−", "-"), start), start, end, "number")
        elif token in ("(", "[") and pieces and pieces[-1].type == "IN":
            piece, interval = Piece("FROM", INTERVAL_ENDS[token], start, end), True
        elif interval and not opened and token in (")", "]"):
            piece, interval = Piece("TO", INTERVAL_ENDS[token], start, end), False
        elif token in CLOSING:
            opened.append(start)
            if len(opened) > limits.NESTING:
                raise limits.too_deep(end)
            piece = Piece("OPEN", MEANING[token], start, end)
        elif opened and token == CLOSING[text[opened[-1]]]:
            opened.pop()
            piece = Piece("CLOSE", None, start, end)
        elif token:
            piece = _sign(token, start, end)
        else:
            break
        new_line = "\n" in match[0] and pieces and pieces[-1].type in ENDS_OPERAND
        if new_line and piece.type in ("OPERAND", "OPEN", "FUNCTION", "PREFIX"):
            raise NotationError("an operator is missing before this line", start + 1)
        pieces.append(piece)
    if opened:
        raise NotationError(f"this `{text[opened[-1]]}` is never closed", opened[-1] + 1)
    pair_bars(pieces, text)
    return pieces


def _name(name: str, text: str, start: int, end: int, functions: frozenset[str]) -> Piece:
    applied = _BRACKET_AHEAD.match(text, end) is not None
    if not applied and name not in functions and (operand := _operand(name)):
        return Piece("OPERAND", operand[0], start, end, operand[1])
    if name in names.KEYWORDS:
        return Piece(name.upper(), None, start, end)
    if name in functions:
        if applied:
            return Piece("FUNCTION", partial(_apply, name, True), start, end)
        return Piece("OPERAND", call(name), start, end, "name")
    if names.is_reserved(name) and name not in names.CONSTANTS:
        return _function(name, text, start, end)
    if applied and name in names.ALSO_LETTERS and text[start] != "γ":
        return _function(name, text, start, end)
    if applied and name == radicals.REAL_ROOT:
        return Piece("FUNCTION", _real_root, start, end)
    if applied:
        typed = text[start:end]
        if names.is_letter(name):
            meaning = "binomial(...)" if name == "C" else "a function's value"
            raise ambiguous(f"{typed}(...)", f"{typed}*(...)", meaning, start, name)
        message = (
            f"unknown function `{excerpt(typed)}`: for a product, write {excerpt(typed)}*(...)"
        )
        raise NotationError(message, start + 1, "unknown function", name)
    raise NotationError(f"`{excerpt(text[start:end])}` cannot be a name", start + 1)


@lru_cache(maxsize=1024)
def _operand(name: str) -> tuple[Term, Shape] | None:
    """The variable or the constant of this name, if there is one."""
    if name in names.CONSTANTS:
        return names.CONSTANTS[name], "name"
    if names.is_reserved(name) or not name.isascii():
        return None
    return variable(name), "name" if names.is_letter(name) else "word"


def _function(name: str, text: str, start: int, end: int) -> Piece:
    function: Callable[..., Term] = partial(_apply, name, False)
    if raised := _FUNCTION_POWER.match(text, end):
        end, exponent, inner = raised.end(), unicodedata.digit(raised[1] or raised[2]), function
        function = lambda *arguments: inner(*arguments) ** exponent  # noqa: E731
    if _BRACKET_AHEAD.match(text, end):
        return Piece("FUNCTION", function, start, end)
    if names.FUNCTION_NAMES.get(name) in ("binomial", "min", "max", *RANGE_BINDERS):
        raise NotationError(f"`{name}` needs its arguments in brackets", start + 1)
    return Piece("PREFIX", function, start, end, "function")


def _apply(name: str, opaque: bool, *arguments: Any) -> Term:
    op = "" if opaque else names.FUNCTION_NAMES.get(name, "")
    ranges = [argument for argument in arguments if isinstance(argument, tuple)]
    if op in RANGE_BINDERS:
        if len(arguments) != 2 or len(ranges) != 1 or len(ranges[0]) != 3:
            raise Refused(f"write {op}(expression, (variable, from, to))")
        for end in ranges[0]:
            if isinstance(end, tuple) or not end.free.isdisjoint(names.NOT_ENDS):
                raise Refused(f"the ends of this {op} are expressions, and infinity is written oo")
        return node(op, arguments[0], *ranges[0])
    if ranges:
        raise Refused(f"{name} does not take a list in brackets")
    if opaque:
        return call(name, *arguments)
    if not op:
        base = number(int(name.removeprefix("log").lstrip("_")))
        return logarithm(node("log", *arguments).args[0], base)
    return logarithm(*arguments) if name == "log" and len(arguments) == 2 else node(op, *arguments)


def _real_root(*arguments: Any) -> Term:
    is_pair = len(arguments) == 2 and all(isinstance(each, Term) for each in arguments)
    if not is_pair or not radicals.is_odd_index(arguments[1]):
        raise Refused(f"write {radicals.REAL_ROOT}(x, 3), with an odd number from 3 as the index")
    return radicals.root(*arguments)


def logarithm(argument: Term, base: Term) -> Term:
    """The logarithm to a base, defined where the base is positive and not 1."""
    if base is TWO or base.op == "e":
        return node("lg" if base is TWO else "log", argument)
    return node("log", argument) / node("log", base)


def _sign(token: str, start: int, end: int) -> Piece:
    """The rarer tokens."""
    letters = unicodedata.normalize("NFKC", token)
    if token == "√":
        return Piece("PREFIX", partial(node, "sqrt"), start, end, "root")
    if token == "∛":
        return Piece("PREFIX", partial(radicals.root, index=number(3)), start, end, "root")
    if token == "∞":
        return Piece("OPERAND", names.CONSTANTS["oo"], start, end)
    if token[0] in _RAISED or re.fullmatch("[0-9]⁄[0-9]+", letters):
        try:
            value = read_term(re.sub("(?<=[a-z])(?=[a-z0-9])", " ", letters))
        except NotationError as error:
            raise NotationError(f"in this exponent: {error.message}", start + 1) from None
        if token[0] in _RAISED:
            return Piece("SUFFIX", lambda base: power(base, value), start, end)
        return Piece("OPERAND", value, start, end, "fraction")
    if token == "!!":
        raise ambiguous("n!!", "(n!)!", "the double factorial", start)
    if token in CLOSING.values():
        raise NotationError(f"this `{token}` closes no bracket of its kind", start + 1)
    advice = ": this looks like LaTeX, which needs --latex" if token in "\\$" else ""
    raise NotationError(f"unexpected {shown(token)}{advice}", start + 1)
