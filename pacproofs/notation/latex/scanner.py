"""From the tree of LaTeX tokens to the pieces of the shared grammar."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from pacproofs.kernel.terms import INFINITY, ONE, ZERO, Term, call, node, variable
from pacproofs.notation import limits, names
from pacproofs.notation.brackets import ENDS_OPERAND, MEANING, pair_bars
from pacproofs.notation.errors import NotationError, ambiguous, excerpt, shown
from pacproofs.notation.grammar import parse_links, parse_term
from pacproofs.notation.latex import commands
from pacproofs.notation.latex.lines import AND, joined
from pacproofs.notation.latex.symbols import Symbol, take_symbol, whole_symbol
from pacproofs.notation.latex.tokens import Cursor, Token, inside
from pacproofs.notation.latex.uses import Uses
from pacproofs.notation.pieces import Piece, Shape, numeral
from pacproofs.notation.plain import SYMBOLS, logarithm

_FENCES = {**MEANING, r"\{": MEANING["("], r"\lvert": MEANING["|"]}
_INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}
_BARE_FUNCTION = re.compile(r"(?:log|ln|exp|sqrt|sin|cos|tan|min|max)(?![A-Za-z])")
_FLOAT_EXPONENT = re.compile(r"[eE][-+]?[0-9]")
_ORDERS = ("O", "o", "Omega", "Theta", "omega")


@dataclass(frozen=True)
class Context:
    r"""What is declared about a formula.

    `variables` are numbers, so that d(x+1) is a product; `e` and `pi` among them are not the
    constants. `functions` are opaque functions. `log_base` is the base of a bare \log, natural if
    None. `\atom{3}` stands for `atoms[3]`, a part of the formula that was read elsewhere.
    """

    atoms: Sequence[Term] = ()
    variables: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()
    log_base: Term | None = None


@dataclass
class Row:
    """The state of the scan between one pair of brackets."""

    cursor: Cursor
    pieces: list[Piece] = field(default_factory=list)
    integrals: list[tuple[Piece, Term, Term]] = field(default_factory=list)
    """The sign and the ends of each integral that still waits for its dx."""
    summing: set[str] = field(default_factory=set)
    """The indices of the sums that reach this far."""
    ended: set[str] = field(default_factory=set)
    """The indices of the sums that a + or a - has ended."""

    def add(self, kind: str, value: object, start: int, shape: Shape = "") -> None:
        self.pieces.append(Piece(kind, value, start, self.cursor.end, shape))

    def last(self) -> Piece:
        return self.pieces[-1] if self.pieces else Piece("", None, 0, 0)


class Scanner:
    def __init__(self, text: str, context: Context) -> None:
        self.text, self.context = text, context
        self.uses = Uses(context.variables)
        self.bare_log = False
        r"""Whether a \log without a base was read."""
        self._rows: list[Row] = []

    def pieces(self, group: Token) -> list[Piece]:
        pieces = self._scan(group)
        pair_bars(pieces)
        return pieces

    def value(self, group: Token) -> Term:
        pieces = self.pieces(group)
        if len(pieces) == 1 and pieces[0].type == "OPERAND":
            return limits.check_depth(pieces[0].value, group.start + 1)
        return parse_term(pieces, self.text, group.end - 1)

    def _scan(self, group: Token) -> list[Piece]:
        if len(self._rows) > limits.NESTING:
            raise limits.too_deep(group.start + 1)
        row = Row(Cursor(joined(_prefixed(group), not self._rows), group.end))
        row.ended.update(self._rows[-1].ended if self._rows else ())
        self._rows.append(row)
        while (token := row.cursor.peek()).text:
            if row.integrals and (index := _take_differential(row.cursor)):
                self._close_integral(row, index, token.start)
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
        elif token.inside is not None:
            self._bracket(row, token)
        elif text in commands.FUNCTIONS:
            self._function(row, token)
        elif text in (r"\frac", r"\binom"):
            self._stack(row, token)
        elif text == r"\sqrt":
            index = self.value(row.cursor.take()) if row.cursor.peek().text == "[" else None
            radicand = self.value(row.cursor.argument())
            root = node("sqrt", radicand) if index is None else radicand ** (1 / index)
            row.add("OPERAND", root, token.start)
        elif text in (r"\sum", r"\prod", r"\int"):
            self._operator(row, token)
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

    def _bracket(self, row: Row, token: Token) -> None:
        row.pieces.append(Piece("OPEN", _FENCES[token.text], token.start, token.start + 1))
        row.pieces += self._scan(token)
        row.add("CLOSE", None, token.end - 1)

    def _braces(self, row: Row, group: Token) -> None:
        """Braces do not show in print, so they are refused where brackets would change the value."""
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
            pair_bars(pieces)
            row.add("OPERAND", parse_term(pieces, self.text, group.end - 1), group.start)
        else:
            row.pieces += pieces

    def _symbol(self, row: Row, symbol: Symbol, token: Token) -> None:
        name, cursor, start = symbol.name, row.cursor, token.start
        declared = name in self.context.variables
        bracket = _bracket_ahead(cursor)
        if bracket and not declared and (name == "Gamma" or name in self.context.functions):
            function = partial(call, name) if name != "Gamma" else partial(node, "gamma")
            self._apply(row, function, start, symbol.exponent, bracket)
            return
        self._check_symbol(row, symbol, token)
        if bracket and not declared:
            self._check_product(row, symbol, start, bracket)
        elif _is_size(row, symbol, self._rows):
            message = f"bars round {name} may mean the size of a set or an absolute value"
            self.uses.unless_number(name, NotationError(message, start + 1, "cardinality", name))
        else:
            self.uses.numbers.add(name)
        if symbol.mentions:
            self.uses.subscripts[name] = symbol.mentions
        constant = name in ("e", "pi") and not declared
        term = names.CONSTANTS[name] if constant else variable(names.variable_name(name))
        row.add("OPERAND", term, start, "name")
        if script := symbol.exponent:
            if [part.text for part in script.inside or ()] == ["("] and not constant:
                raise ambiguous(self._typed(start, cursor.end), "a power", "an index", start)
            self._power(row, script)

    def _check_symbol(self, row: Row, symbol: Symbol, token: Token) -> None:
        """Refuse what is written like a variable and is none."""
        name, start = symbol.name, token.start
        typed = partial(self._typed, start, row.cursor.end)
        if word := _BARE_FUNCTION.match(self.text, start):
            raise ambiguous(word[0], f"\\{word[0]}", "a product of letters", start)
        if not row.ended.isdisjoint((name, *symbol.mentions)):
            message = f"`{typed()}` may be inside the sum before it or outside: add brackets"
            raise NotationError(message, start + 1, "ambiguous")
        if name in self.context.variables:
            return
        if symbol.fonts and not {"bold", "vec", "bb"}.isdisjoint(symbol.fonts):
            cause = "opaque" if "bb" in symbol.fonts else "vector"
            raise NotationError(f"`{typed()}` is not known to be a number", start + 1, cause, name)
        after = row.cursor.peek().text
        operand = after not in SYMBOLS and after not in ("", AND, *commands.GROUPING)
        prose = token.text in commands.WORDS and row.last().type in ENDS_OPERAND
        if (symbol.is_word and (operand or prose)) or (name == "d" and token.word and operand):
            message = f"`{typed()}` may be a variable, an operator or a word of the text"
            raise NotationError(message, start + 1, "text", name)

    def _check_product(self, row: Row, symbol: Symbol, start: int, bracket: Token) -> None:
        """A name before a bracket is a factor only if it is known to be a number."""
        name, tokens = symbol.name, bracket.inside or []
        typed = self._typed(start, bracket.end)
        is_sum = any(token.text in ("+", "-") for token in tokens)
        if symbol.stem in _ORDERS and not symbol.subscript:
            message = f"`{typed}` is asymptotic notation, which states no definite inequality"
            error = NotationError(message, start + 1, "asymptotic", name)
        else:
            message = f"`{typed}` is ambiguous: it may mean {name} times the bracket, or the value of a function {name}"
            error = NotationError(message, start + 1, "product or function", name)
        # Nobody brackets a lone letter to multiply by it, and a product has no comma.
        if whole_symbol(bracket) or any(token.text in (",", ";") for token in tokens):
            raise error
        exponent = symbol.exponent.inside if symbol.exponent else None
        powered = bool(exponent and exponent[0].text != "-" and is_sum)
        if not (name == "e" or powered or (name == "pi" and row.last().type == "OPERAND")):
            self.uses.unless_number(name, error)

    def _scripts(self, cursor: Cursor) -> tuple[Token | None, Token | None]:
        scripts: dict[str, Token] = {}
        while (sign := cursor.peek().text) in ("_", "^") and sign not in scripts:
            cursor.take()
            scripts[sign] = cursor.argument()
        return scripts.get("_"), scripts.get("^")

    def _function(self, row: Row, token: Token) -> None:
        cursor, op = row.cursor, names.FUNCTION_NAMES[token.text[1:]]
        below, above = self._scripts(cursor)
        function: Callable[..., Term] = partial(node, op)
        if token.text == r"\log":
            self.bare_log |= below is None
            if base := self.value(below) if below else self.context.log_base:
                function = lambda *arguments: logarithm(node("log", *arguments).args[0], base)  # noqa: E731
        elif below:
            message = f"`{token.text}` with a subscript is not a function of numbers"
            raise NotationError(message, token.start + 1, "opaque")
        bracket = _bracket_ahead(cursor) or (cursor.peek() if cursor.peek().text == "{" else None)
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
        index = None
        if row.integrals and top.inside:
            index = _take_differential(Cursor(top.inside[-2:], top.end))
            if index:
                top = Token(
                    "{", top.start, top.end, top.inside[:-2] or [Token("1", top.start, top.end)]
                )
        derivative = all(_is_d(inside(part).peek()) for part in (top, bottom))
        known = "d" in self.uses.numbers
        row.add("OPERAND", self.value(top) / self.value(bottom), token.start, "fraction")
        if derivative and _take_differential(inside(bottom)):
            typed = self._typed(token.start, row.cursor.end)
            self.uses.unless_number(
                "d", ambiguous(typed, "a derivative", "a quotient", token.start, "d")
            )
            self.uses.numbers -= set() if known else {"d"}
        if index:
            self._close_integral(row, index, token.start)

    def _operator(self, row: Row, token: Token) -> None:
        below, above = self._scripts(row.cursor)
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

    def _range(self, below: Token, above: Token | None) -> tuple[Term, Term, Term] | None:
        """The index and its ends, from k=1 with n above, from 1 <= k <= n, or from k >= 1."""
        signs = [SYMBOLS.get(token.text, ("", "")) for token in below.inside or ()]
        ops = tuple(value for kind, value in signs if kind in ("RELATION", "COMMA"))
        if (ops, above is None) not in ((("==",), False), ((">=",), True), (("<=", "<="), True)):
            return None
        first, *rest = (
            link.relation for link in parse_links(self.pieces(below), self.text, below.end)
        )
        if rest:
            return first.right, first.left, rest[0].right
        return first.left, first.right, self.value(above) if above else INFINITY

    def _bind(self, op: str, start: int, index: Term, low: Term, high: Term, body: Term) -> Term:
        self.uses.check_body(body, index, start)
        return node(op, body, index, low, high)

    def _close_integral(self, row: Row, index: str, start: int) -> None:
        sign, low, high = row.integrals.pop()
        if row.last() is sign:
            row.add("OPERAND", ONE, start)
        self.uses.numbers.add(index)
        sign.value = partial(self._bind, "Integral", sign.start, variable(index), low, high)
        row.add("CLOSE", None, start)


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


def _bracket_ahead(cursor: Cursor) -> Token | None:
    """The bracket that comes next, even if it stands in braces."""
    token = cursor.peek()
    while token.text == "{" and token.inside and len(token.inside) == 1:
        token = token.inside[0]
    return token if token.text in commands.GROUPING else None


def _is_size(row: Row, symbol: Symbol, rows: list[Row]) -> bool:
    """Whether the symbol is a capital that stands alone between bars, as the size of a set does."""
    if not symbol.stem[0].isupper() or symbol.exponent:
        return False
    if row.pieces:
        return row.last().type == "BAR" and row.cursor.peek().text == "|"
    return len(rows) > 1 and rows[-2].last().value is MEANING["|"] and not row.cursor.peek().text


def _is_d(token: Token) -> bool:
    if token.text == "{" and token.inside:
        return [part.word or part.text for part in token.inside] in (["d"], [r"\rm", "d"])
    return (token.word.strip() or token.text) == "d"


def _take_differential(cursor: Cursor) -> str | None:
    """The x of a dx that comes next. An italic d counts only if no further factor follows."""
    if not _is_d(cursor.peek()):
        return None
    ahead = Cursor(
        [cursor.peek(place) for place in range(1, 9) if cursor.peek(place).text], cursor.end
    )
    symbol = take_symbol(ahead)
    after = ahead.peek()
    ends = after.text in SYMBOLS or after.text in ("", AND, r"\int") or _is_d(after)
    if symbol is None or symbol.exponent or not (ends or cursor.peek().text != "d"):
        return None
    cursor.take()
    take_symbol(cursor)
    return names.variable_name(symbol.name)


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
