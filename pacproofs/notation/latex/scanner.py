"""From the tree of LaTeX tokens to the pieces of the shared grammar."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from pacproofs.kernel.terms import INFINITY, ZERO, Term, call, node, variable
from pacproofs.notation import limits, names, radicals
from pacproofs.notation.brackets import ENDS_OPERAND, INTERVAL_ENDS, MEANING, pair_bars
from pacproofs.notation.errors import NotationError, ambiguous, excerpt, shown
from pacproofs.notation.grammar import parse_term
from pacproofs.notation.latex import commands
from pacproofs.notation.latex.groups import INTERVAL, Cursor, Token, bracket_ahead
from pacproofs.notation.latex.lines import AND, joined
from pacproofs.notation.latex.operators import Operators, is_derivative, take_differential
from pacproofs.notation.latex.rows import Context, Row
from pacproofs.notation.latex.symbols import Symbol, take_symbol, whole_symbol
from pacproofs.notation.latex.uses import Uses
from pacproofs.notation.pieces import Piece, numeral
from pacproofs.notation.plain import SYMBOLS, logarithm

_FENCES = {**MEANING, r"\{": MEANING["("], r"\lvert": MEANING["|"]}
_INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}
_FLOAT_EXPONENT = re.compile(r"[eE][-+]?[0-9]")


class Scanner:
    """Reads the groups of one formula. The arguments of a macro become operands at once."""

    def __init__(self, text: str, context: Context) -> None:
        self.text, self.context = text, context
        self.uses = Uses(text, context)
        self._operators = Operators(self.uses, self.value)
        self._rows: list[Row] = []

    def pieces(self, group: Token) -> list[Piece]:
        pieces = self._scan(group)
        pair_bars(pieces, self.text)
        return pieces

    def value(self, group: Token) -> Term:
        pieces = self.pieces(group)
        if len(pieces) == 1 and pieces[0].type == "OPERAND":
            return limits.check_depth(pieces[0].value, group.start + 1)
        return parse_term(pieces, self.text, max(group.end - 1, group.start))

    def _scan(self, group: Token) -> list[Piece]:
        if len(self._rows) > limits.NESTING:
            raise limits.too_deep(group.start + 1)
        outer = self._rows[-1] if self._rows else None
        row = Row(Cursor(joined(_prefixed(group), outer is None), group.end), outer)
        row.ended.update(outer.ended if outer else ())
        self._rows.append(row)
        while (token := row.cursor.peek()).text:
            if row.integrals and (index := take_differential(row.cursor)):
                self._operators.close_integral(row, index, token.start)
            elif symbol := take_symbol(row.cursor):
                self._symbol(row, symbol, token)
            else:
                self._other(row, row.cursor.take())
        if row.integrals:
            message = "this integral does not end in a differential such as \\,dx"
            raise NotationError(message, row.integrals[-1][0].start + 1, "opaque")
        return self._rows.pop().pieces

    def _other(self, row: Row, token: Token) -> None:
        text = token.text
        if text in ("^", "_", "!"):
            self._suffix(row, token)
        elif text in SYMBOLS:
            self._sign(row, token)
        elif text.isascii() and text[-1].isdigit() and text[0] != "\\":
            if _FLOAT_EXPONENT.match(self.text, token.end):
                typed = self.text[token.start : token.end + 3]
                raise ambiguous(typed, "a multiple of e", "a power of ten", token.start)
            row.add("OPERAND", numeral(text, token.start), token.start, "number")
        elif text == "{":
            self._braces(row, token)
        elif text == INTERVAL:
            row.add("FROM", INTERVAL_ENDS[token.word[0]], token.start)
            row.pieces += self._scan(token)
            row.add("TO", INTERVAL_ENDS[token.word[1]], token.end - 1)
        elif token.inside is not None:
            self._check_grouping(row, token)
            self._bracket(row, token)
        elif text in commands.FUNCTIONS:
            self._function(row, token)
        elif text in (r"\frac", r"\binom"):
            self._stack(row, token)
        elif text == r"\sqrt":
            index = self.value(row.cursor.take()) if row.cursor.peek().text == "[" else None
            radicand = self.value(row.cursor.argument())
            root = node("sqrt", radicand) if index is None else radicals.root(radicand, index)
            row.add("OPERAND", root, token.start)
        elif text in (r"\sum", r"\prod", r"\int"):
            self._operators.begin(row, token)
        elif text == r"\atom":
            row.add("OPERAND", self._atom(row.cursor.argument()), token.start)
        elif text == r"\infty":
            row.add("OPERAND", INFINITY, token.start)
        elif text == AND:
            row.add("AND", None, token.start)
        else:
            raise _refusal(token)

    def _atom(self, group: Token) -> Term:
        place = self.value(group)
        if place.op != "number" or place.value >= len(self.context.atoms):
            raise _refusal(Token(r"\atom", group.start, group.end))
        return self.context.atoms[int(place.value.p)]

    def _typed(self, start: int, end: int) -> str:
        return excerpt(self.text[start:end])

    def _sign(self, row: Row, token: Token) -> None:
        kind, value = SYMBOLS[token.text]
        if kind == "SIGN" and row.last().type in ENDS_OPERAND:
            row.ended |= row.summing
        elif kind == "RELATION":
            row.ended, row.summing = set(), set()
        elif kind == "OVER" and len(row.pieces) > 1 and row.pieces[-2].type == "OVER":
            raise ambiguous("a/b/c", "(a/b)/c", "a/(b/c)", token.start)
        row.add(kind, value, token.start)

    def _suffix(self, row: Row, token: Token) -> None:
        last, cursor = row.last(), row.cursor
        if last.type == "SUFFIX" and token.text == "!" == self.text[last.start]:
            raise ambiguous("n!!", "(n!)!", "the double factorial", last.start)
        if last.type == "SUFFIX" and self.text[last.start] != "!":
            raise NotationError("put brackets round what comes before this", token.start + 1)
        if token.text == "!":
            if cursor.peek().text == "==" or (cursor.peek().text == "=" and last.end < token.start):
                raise ambiguous("a != b", r"a \ne b", "factorial(a) == b", token.start)
            row.add("SUFFIX", partial(node, "factorial"), token.start)
            return
        script = cursor.argument()
        if [part.text for part in script.inside or ()] == ["+"] and last.type == "CLOSE":
            row.add("SUFFIX", lambda term: node("max", term, ZERO), token.start)
        elif token.text == "^":
            self._power(row, script)
        else:
            raise NotationError("only a name can have a subscript", token.start + 1, "opaque")

    def _power(self, row: Row, script: Token) -> None:
        exponent = self.value(script)
        row.add("SUFFIX", lambda base: base**exponent, script.start)

    def _check_grouping(self, row: Row, token: Token) -> None:
        """A lone letter needs no brackets, so [n] means something more, unless it is [n]_+."""
        scripted = row.cursor.peek().text in ("_", "^")
        if token.text in ("[", r"\{") and not scripted and whole_symbol(token):
            typed = self._typed(token.start, token.end)
            raise ambiguous(typed, "the letter itself", "a set or a rounding", token.start)

    def _bracket(self, row: Row, token: Token) -> None:
        row.pieces.append(Piece("OPEN", _FENCES[token.text], token.start, token.start + 1))
        row.pieces += self._scan(token)
        row.add("CLOSE", None, token.end - 1)

    def _braces(self, row: Row, group: Token) -> None:
        """Braces do not show in print, so they are refused where brackets would matter."""
        pieces = self._scan(group)
        outer = _outermost(pieces)
        after = row.cursor.peek().text
        before = row.last()
        scripted = after in ("^", "_", "!") and len(pieces) > 1
        is_sum = "SIGN" in outer and outer != ["SIGN"] and "RELATION" not in outer
        open_before = before.type in ("", "RELATION", "COMMA", "AND") or before.value == "+"
        open_after = not after or SYMBOLS.get(after, ("",))[0] in ("RELATION", "SIGN", "COMMA")
        if (scripted and len(outer) > 1) or (is_sum and not (open_before and open_after)):
            typed = self._typed(group.start, group.end)
            raise ambiguous(
                typed, "the same in brackets", "what is printed, with none", group.start
            )
        if scripted:
            pair_bars(pieces, self.text)
            row.add("OPERAND", parse_term(pieces, self.text, group.end - 1), group.start)
        else:
            row.pieces += pieces

    def _symbol(self, row: Row, symbol: Symbol, token: Token) -> None:
        name, cursor, start = symbol.name, row.cursor, token.start
        declared = name in self.context.variables
        bracket = bracket_ahead(cursor)
        if bracket and not declared and (name == "Gamma" or name in self.context.functions):
            function = partial(call, name) if name != "Gamma" else partial(node, "gamma")
            self._apply(row, function, start, symbol.exponent, bracket)
            return
        self.uses.record(row, symbol, token)
        constant = name in ("e", "pi") and not declared
        term = names.CONSTANTS[name] if constant else variable(names.variable_name(name))
        row.add("OPERAND", term, start, "name")
        if script := symbol.exponent:
            if [part.text for part in script.inside or ()] == ["("] and not constant:
                raise ambiguous(self._typed(start, cursor.end), "a power", "an index", start)
            self._power(row, script)

    def _function(self, row: Row, token: Token) -> None:
        cursor, op = row.cursor, names.FUNCTION_NAMES[token.text[1:]]
        below, above = cursor.scripts()
        function: Callable[..., Term] = partial(node, op)
        if token.text == r"\log":
            if base := self.value(below) if below else self.context.log_base:
                function = lambda *arguments: logarithm(node("log", *arguments).args[0], base)  # noqa: E731
        elif below or (above and op == "exp"):
            message = f"`{token.text}` with this script is not a function of numbers"
            raise NotationError(message, token.start + 1, "opaque")
        bracket = bracket_ahead(cursor) or (cursor.peek() if cursor.peek().text == "{" else None)
        if not bracket and op in ("min", "max"):
            raise NotationError(
                f"`{token.text}` needs a list in brackets", token.start + 1, "opaque"
            )
        if bracket and cursor.peek(1).text in ("^", "!") and op not in ("min", "max", "exp"):
            mark = "^k" if cursor.peek(1).text == "^" else "!"
            typed = self._typed(token.start, cursor.peek(2 if mark == "^k" else 1).end)
            raise ambiguous(typed, f"({op}(...)){mark}", f"{op}((...){mark})", token.start)
        self._apply(row, function, token.start, above, bracket)

    def _apply(
        self,
        row: Row,
        function: Callable[..., Term],
        start: int,
        above: Token | None,
        bracket: Token | None,
    ) -> None:
        if above:
            if above.inside and above.inside[0].text in ("-", "(", "*", r"\star"):
                typed = self._typed(start, row.cursor.end)
                raise ambiguous(typed, "a power", "an inverse or iterated function", start)
            exponent, inner = self.value(above), function
            function = lambda *arguments: inner(*arguments) ** exponent  # noqa: E731
        if bracket is None:
            row.add("PREFIX", function, start, "function")
            return
        row.add("FUNCTION", function, start)
        row.cursor.take()
        self._bracket(row, bracket)

    def _stack(self, row: Row, token: Token) -> None:
        top, bottom = row.cursor.argument(more=True), row.cursor.argument()
        if token.text == r"\binom":
            row.add("OPERAND", node("binomial", self.value(top), self.value(bottom)), token.start)
            return
        index = (
            take_differential(Cursor((top.inside or [])[-2:], top.end)) if row.integrals else None
        )
        if index:
            rest = (top.inside or [])[:-2] or [Token("1", top.start, top.end)]
            top = Token("{", top.start, top.end, rest)
        known = "d" in self.uses.numbers
        row.add("OPERAND", self.value(top) / self.value(bottom), token.start, "fraction")
        if not known and is_derivative(top, bottom):
            typed = self.text[token.start : row.cursor.end]
            self.uses.numbers.discard("d")
            self.uses.unless_number(
                ambiguous(typed, "a derivative", "a quotient", token.start, "d")
            )
        if index:
            self._operators.close_integral(row, index, token.start)


def _prefixed(group: Token) -> list[Token]:
    r"""What the group holds, with {a \over b} as \frac{a}{b}."""
    tokens = group.inside or []
    for place, token in enumerate(tokens):
        if token.text in _INFIX:
            top = Token("{", group.start, token.start, tokens[:place])
            bottom = Token("{", token.end, group.end, tokens[place + 1 :])
            return [Token(_INFIX[token.text], group.start, token.end), top, bottom]
    return tokens


def _outermost(pieces: list[Piece]) -> list[str]:
    """The types of the factors and signs that stand outside all brackets."""
    kinds, depth = [], 0
    for piece in pieces:
        if not depth and piece.type != "SUFFIX":
            kinds.append(piece.type)
        depth += {"OPEN": 1, "CLOSE": -1}.get(piece.type, 0)
    return kinds


def _refusal(token: Token) -> NotationError:
    text, column = token.text, token.start + 1
    if text in commands.REFUSED:
        cause, reason = commands.REFUSED[text]
        return NotationError(f"`{text}` {reason}", column, cause)
    if token.word:
        message = f"the text `{excerpt(token.word)}` may be a condition: state conditions apart"
        return NotationError(message, column, "text")
    if text[1:].isalpha():
        return NotationError(f"unknown command `{excerpt(text)}`", column, "unknown command", text)
    return NotationError(f"unexpected {shown(text)}", column)
