"""Whether each name in a formula is a number. Only its uses can tell p(1 - q) from f(1 - q)."""

from __future__ import annotations

import re

from pacproofs.kernel.terms import Term
from pacproofs.notation import names
from pacproofs.notation.brackets import ENDS_OPERAND, MEANING
from pacproofs.notation.errors import NotationError, ambiguous, excerpt
from pacproofs.notation.latex import commands
from pacproofs.notation.latex.groups import Token, bracket_ahead
from pacproofs.notation.latex.lines import AND
from pacproofs.notation.latex.rows import Context, Row
from pacproofs.notation.latex.symbols import Symbol, whole_symbol
from pacproofs.notation.plain import SYMBOLS

_WORDS = ("ln", "sin", "cos", "tan", "min", "max", "pi", *(w for w in names.GLYPHS if len(w) > 2))
_NO_BACKSLASH = re.compile(rf"log|exp|sqrt|(?:{'|'.join(_WORDS)})(?![A-Za-z])")
_ORDERS = ("O", "o", "Omega", "Theta", "omega")


class Uses:
    def __init__(self, text: str, context: Context) -> None:
        self.text, self.declared = text, context.variables
        self.numbers = set(context.numbers)
        """The names that stand where only a number can."""
        self._subscripts: dict[str, set[str]] = {}
        self._doubts: dict[str, NotationError] = {}

    def unless_number(self, error: NotationError) -> None:
        """Raise the error in the end, unless its name has turned out to be a number."""
        if error.name not in self.declared:
            self._doubts.setdefault(error.name, error)

    def check(self) -> None:
        for name, error in self._doubts.items():
            if name not in self.numbers:
                raise error

    def check_body(self, body: Term, index: Term, offset: int) -> None:
        """Under a sum over i, a_i is no constant, so it cannot be read as a variable."""
        for name in sorted(body.free & self._subscripts.keys()):
            if index.name in self._subscripts[name]:
                message = f"{name} varies with {index.name}: write it as a formula in {index.name}"
                raise NotationError(message, offset + 1, "indexed", name)

    def record(self, row: Row, symbol: Symbol, token: Token) -> None:
        """Note the symbol that was just taken as a factor, or refuse it if it may be none."""
        name, start = symbol.name, token.start
        if word := _NO_BACKSLASH.match(self.text, start):
            raise ambiguous(word[0], f"\\{word[0]}", "a product of letters", start)
        if not row.ended.isdisjoint((name, *symbol.mentions)):
            message = f"{name} may be inside the sum before it or outside: add brackets"
            raise NotationError(message, start + 1, "ambiguous")
        if symbol.mentions:
            self._subscripts[name] = symbol.mentions
        if name not in self.declared:
            self._check_font(row, symbol, token)
            if bracket := bracket_ahead(row.cursor):
                return self._check_product(row, symbol, start, bracket)
            if _is_size(row, symbol):
                message = f"bars round {name} may mean the size of a set or an absolute value"
                return self.unless_number(NotationError(message, start + 1, "cardinality", name))
        return self.numbers.add(name)

    def _check_font(self, row: Row, symbol: Symbol, token: Token) -> None:
        if not (symbol.fonts or token.word):
            return
        typed, column = excerpt(self.text[token.start : row.cursor.end]), token.start + 1
        if not {"bold", "vec", "bb"}.isdisjoint(symbol.fonts):
            cause = "opaque" if "bb" in symbol.fonts else "vector"
            raise NotationError(
                f"`{typed}` is not known to be a number", column, cause, symbol.name
            )
        after = row.cursor.peek().text
        operand = after not in SYMBOLS and after not in ("", AND, *commands.GROUPING)
        prose = token.text in commands.WORDS and row.last().type in ENDS_OPERAND
        if (symbol.is_word and (operand or prose)) or (symbol.name == "d" and operand):
            message = f"`{typed}` may be a variable, an operator or a word of the text"
            raise NotationError(message, column, "text", symbol.name)

    def _check_product(self, row: Row, symbol: Symbol, start: int, bracket: Token) -> None:
        """A name before a bracket is a factor only if it is known to be a number."""
        name, signs = symbol.name, {token.text for token in bracket.inside or ()}
        typed = excerpt(self.text[start : bracket.end])
        if symbol.stem in _ORDERS and not symbol.subscript:
            cause, message = "asymptotic", "is asymptotic notation: it states no definite bound"
        else:
            cause = "product or function"
            message = f"is ambiguous: it may mean {name}*(...) or the value of a function {name}"
        error = NotationError(f"`{typed}` {message}", start + 1, cause, name)
        # Nobody brackets a lone letter to multiply by it, and a product has no comma.
        if whole_symbol(bracket) or signs & {",", ";"}:
            raise error
        exponent = symbol.exponent.inside if symbol.exponent else None
        powered = exponent and exponent[0].text not in ("-", "(") and signs & {"+", "-"}
        if not (name == "e" or powered or (name == "pi" and row.last().type == "OPERAND")):
            self.unless_number(error)


def _is_size(row: Row, symbol: Symbol) -> bool:
    """Whether the symbol is a capital that stands alone between bars, as the size of a set does."""
    if not symbol.stem[0].isupper() or symbol.stem == "Delta":
        return False
    if row.pieces:
        return row.last().type == "BAR" and row.cursor.peek().text == "|"
    return bool(row.outer and row.outer.last().value is MEANING["|"] and not row.cursor.peek().text)
