"""Sums, products and integrals: their ends, their index, and the dx that closes an integral."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from pacproofs.kernel.terms import INFINITY, ONE, Term, node, variable
from pacproofs.notation import names
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex.groups import Cursor, Token, inside
from pacproofs.notation.latex.lines import AND
from pacproofs.notation.latex.rows import Row
from pacproofs.notation.latex.symbols import take_symbol
from pacproofs.notation.latex.uses import Uses
from pacproofs.notation.plain import SYMBOLS

_RANGE_SIGNS = ("=", "<=", ">=", "<", ">", "≠", "∈", ",", ":")
_LONGEST_NAME = 12
"""Tokens in a name with its accents and scripts."""


class Operators:
    def __init__(self, uses: Uses, value: Callable[[Token], Term]) -> None:
        self.uses, self.value = uses, value

    def begin(self, row: Row, token: Token) -> None:
        below, above = row.cursor.scripts()
        if token.text == r"\int" and below and above:
            row.add("OPEN", None, token.start)
            row.integrals.append((row.last(), self.value(below), self.value(above)))
            return
        ended, row.ended = row.ended, set()
        ends = self._range(below, above) if below and token.text != r"\int" else None
        if ends is None or ends[0].op != "variable":
            message = f"`{token.text}` is read only with both its ends, as in \\sum_{{k=1}}^{{n}}"
            raise NotationError(message, token.start + 1, "opaque")
        row.summing.add(ends[0].name)
        row.ended = ended - {ends[0].name}
        op = "Sum" if token.text == r"\sum" else "Product"
        row.add("PREFIX", partial(self._bind, op, token.start, *ends), token.start, "operator")

    def close_integral(self, row: Row, index: str, start: int) -> None:
        sign, low, high = row.integrals.pop()
        if row.last() is sign:
            row.add("OPERAND", ONE, start)
        self.uses.numbers.add(index)
        sign.value = partial(self._bind, "Integral", sign.start, variable(index), low, high)
        row.add("CLOSE", None, start)

    def _range(self, below: Token, above: Token | None) -> tuple[Term, Term, Term] | None:
        """The index and its ends: k = 1 with n above, k >= 1, 1 <= k <= n, or k in [n]."""
        tokens = below.inside or []
        signs = [i for i, token in enumerate(tokens) if token.text in _RANGE_SIGNS]
        sides = [
            Token("{", below.start, below.end, tokens[after + 1 : before])
            for after, before in pairwise([-1, *signs, len(tokens)])
        ]
        match [tokens[place].text for place in signs], above:
            case ["="], Token() as high:
                return self.value(sides[0]), self.value(sides[1]), self.value(high)
            case [">="], None:
                return self.value(sides[0]), self.value(sides[1]), INFINITY
            case ["<=", "<="], None:
                return self.value(sides[1]), self.value(sides[0]), self.value(sides[2])
            case ["∈"], None if tokens[-1].word == "[]" and tokens[-2].text == "∈":
                return self.value(sides[0]), ONE, self.value(tokens[-1])
        return None

    def _bind(self, op: str, start: int, index: Term, low: Term, high: Term, body: Term) -> Term:
        self.uses.check_body(body, index, start)
        return node(op, body, index, low, high)


def is_derivative(top: Token, bottom: Token) -> bool:
    """Whether the fraction looks like dy/dx."""
    below = inside(bottom)
    return _is_d(inside(top).peek()) and _is_d(below.take()) and take_symbol(below) is not None


def _is_d(token: Token) -> bool:
    return (token.word.strip() or token.text) == "d"


def take_differential(cursor: Cursor) -> str | None:
    """The x of a dx that comes next. An italic d counts only if no further factor follows."""
    if not _is_d(cursor.peek()):
        return None
    ahead = Cursor([cursor.peek(place) for place in range(1, _LONGEST_NAME)], cursor.end)
    symbol = take_symbol(ahead)
    after = ahead.peek()
    ends = after.text in SYMBOLS or after.text in ("", AND, r"\int") or _is_d(after)
    if symbol is None or symbol.exponent or symbol.name in names.CONSTANTS:
        return None
    if not (ends or cursor.peek().word):
        return None
    cursor.take()
    take_symbol(cursor)
    return names.variable_name(symbol.name)
