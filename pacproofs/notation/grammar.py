"""The parser of arithmetic in plain notation: from the scanner's pieces to terms.

The value of an OPERAND is a term. That of a PREFIX, a SUFFIX or an OPEN bracket is a function of
one term, and that of a FUNCTION is a function of its arguments.
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lark import Lark, UnexpectedToken
from lark.lexer import Lexer

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.terms import INFINITY, Refused, Term, node
from pacproofs.notation import concepts, limits
from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.notation.juxtaposition import Ambiguity, multiply, run
from pacproofs.notation.pieces import Piece, Shape

Summands = list[tuple[bool, Term]]
"""Each with whether it is subtracted."""


def _total(summands: Summands) -> Term:
    return summands[0][1] if len(summands) == 1 else run("add", summands)


def _signed(sign: Piece, term: Term) -> Term:
    return -term if sign.value == "-" else term


def _operand(piece: Piece) -> Term:
    if piece.type != "OPERAND":
        raise NotationError("put this function and its argument in brackets", piece.start + 1)
    term: Term = piece.value
    return term


class _Rules:
    """One method for each alias in formula.lark."""

    def same(self, parts: list[Any]) -> Any:
        return parts[0]

    def first(self, parts: list[Any]) -> Any:
        return parts

    def joined(self, parts: list[Any]) -> Any:
        parts[0] += parts[1:]
        return parts[0]

    beside = joined

    def interval(self, parts: list[Any]) -> list[Any]:
        member, _, above, low, _, high, below = parts
        left = [] if _total(low) is -INFINITY else [low, above]
        return [*left, member, *([] if _total(high) is INFINITY else [below, high])]

    def summand(self, parts: list[Any]) -> Summands:
        return [(False, multiply(parts[0]))]

    def signed_summand(self, parts: list[Any]) -> Summands:
        return [(False, _signed(parts[0], multiply(parts[1])))]

    def next_summand(self, parts: list[Any]) -> Any:
        summands, sign, product = parts
        summands.append((sign.value == "-", multiply(product)))
        return summands

    def next_signed_summand(self, parts: list[Any]) -> Any:
        summands, sign, second, product = parts
        summands.append((sign.value == "-", _signed(second, multiply(product))))
        return summands

    def signed(self, parts: list[Any]) -> Piece:
        sign, factor = parts
        shape: Shape = "power" if factor.shape == "power" else ""
        return Piece("OPERAND", _signed(sign, _operand(factor)), sign.start, factor.end, shape)

    def power(self, parts: list[Any]) -> Piece:
        base, _, exponent = parts
        top = _operand(exponent)
        if top.op == "factorial" and exponent.shape == "":
            other = node("factorial", base.value ** top.args[0])
            raise Ambiguity(base, exponent, base.value**top, other)
        closed = exponent.shape in ("bracket", "call")
        term = concepts.power(base.value, top)
        return Piece("OPERAND", term, base.start, exponent.end, "" if closed else "power")

    def suffixed(self, parts: list[Any]) -> Piece:
        atom, suffix = parts
        return Piece("OPERAND", suffix.value(atom.value), atom.start, suffix.end, suffix.shape)

    def bracket(self, parts: list[Any]) -> Piece:
        opening, summands, closing = parts
        term = opening.value(_total(summands))
        return Piece("OPERAND", term, opening.start, closing.end, "bracket")

    def call(self, parts: list[Any]) -> Piece:
        function, _, arguments, closing = parts
        try:
            term = function.value(*arguments)
        except Refused as refusal:
            raise NotationError(str(refusal), function.start + 1) from None
        return Piece("OPERAND", term, function.start, closing.end, "call")

    def argument(self, parts: list[Any]) -> list[Term]:
        return [_total(parts[0])]

    def next_argument(self, parts: list[Any]) -> Any:
        parts[0].append(_total(parts[2]))
        return parts[0]

    def range(self, parts: list[Any]) -> Any:
        arguments, _, _, index, _, ends, _ = parts
        arguments.append((_total(index), *ends))
        return arguments


class _Fed(Lexer):
    """Stands where lark expects a lexer: the pieces are fed to the parser one by one."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *state: object) -> Any:
        return iter(())


_PARSER = Lark(
    Path(__file__).with_name("formula.lark").read_text(encoding="utf-8"),
    start="formula",
    parser="lalr",
    lexer=_Fed,
    transformer=_Rules(),
)


def _parse(pieces: Iterable[Piece], text: str, end: int) -> list[Any]:
    feed: Any = _PARSER.parse_interactive().feed_token
    previous = ""
    try:
        for piece in (*pieces, Piece("$END", "", end, end)):
            chains: list[Any] = feed(piece)
            previous = piece.type
    except UnexpectedToken:
        raise _unexpected(piece, previous, text) from None
    except Ambiguity as ambiguity:
        raise ambiguity.error(text) from None
    return chains


def _unexpected(piece: Piece, previous: str, text: str) -> NotationError:
    message = f"unexpected `{excerpt(text[piece.start : piece.end])}`"
    if piece.type == "$END":
        message = "the formula ends where a number, a name or a bracket is expected"
    elif piece.type == "COMMA":
        message += ": write decimals with a point, and join relations with `and`"
    elif previous == "IN":
        message += ": write an interval such as (0, 1], or declare the set, as in `S set`; "
        message += "integers are declared, with --integer or integers"
    elif previous == piece.type == "RELATION":
        message += ": the signs are <, <=, >, >=, == and !="
    return NotationError(message, piece.start + 1)


def parse_term(pieces: Iterable[Piece], text: str, end: int) -> Term:
    """The expression that the pieces spell. They come from `text`, and stop at `end`."""
    chains = _parse(pieces, text, end)
    for parts in (chains[0], chains):
        if len(parts) > 1:
            raise NotationError("expected an expression, not a relation", parts[1].start + 1)
    return limits.check_depth(_total(chains[0][0]), 1)


def parse_relations(pieces: Iterable[Piece], text: str, end: int) -> tuple[Relation, ...]:
    """The relations of one chain, or of several that are joined by `and`."""
    links = []
    for chain in _parse(pieces, text, end)[::2]:
        if len(chain) == 1:
            message = "expected a relation: there is no <, <=, >, >=, == or !="
            raise NotationError(message, end + 1, "no relation")
        sides = [limits.check_depth(_total(side), 1) for side in chain[::2]]
        for left, sign, right in zip(sides, chain[1::2], sides[1:], strict=False):
            links.append(Relation(left, sign.value, right))
    return tuple(links)


def check_infinity(terms: Iterable[Term], column: int | None = None) -> None:
    """Infinity is no number: it may only be an end of a sum, a product or an integral."""
    stack = list(terms)
    while stack:
        term = stack.pop()
        if term is INFINITY:
            message = "infinity can only be an end of a sum, a product or an integral"
            raise NotationError(message, column, "infinity")
        ends = (INFINITY, -INFINITY) if term.op in RANGE_BINDERS else ()
        stack += term.args[:2]
        stack += [arg for arg in term.args[2:] if arg not in ends]
