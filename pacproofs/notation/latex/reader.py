"""The entry points of the LaTeX reader."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import Term
from pacproofs.notation import names, plain
from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.notation.grammar import check_infinity, parse_relations, parse_term
from pacproofs.notation.latex.groups import Token, tokenize
from pacproofs.notation.latex.rows import Context
from pacproofs.notation.latex.scanner import Scanner
from pacproofs.notation.latex.symbols import whole_symbol

_UNDECLARED = Context()


def read_term(text: str, context: Context = _UNDECLARED) -> Term:
    scanner = Scanner(text, context)
    term = parse_term(scanner.pieces(_whole(text)), text, len(text))
    _check(scanner, [term])
    return term


def read_relations(text: str, context: Context = _UNDECLARED) -> tuple[Relation, ...]:
    """The links of a chain, which may run over several lines of a display."""
    scanner = Scanner(text, context)
    relations = parse_relations(scanner.pieces(_whole(text)), text, len(text))
    _check(scanner, (side for left, _, right in relations for side in (left, right)))
    return relations


def read_name(text: str) -> str:
    r"""The name of one symbol: p_hat_i for \hat p_i."""
    symbol = whole_symbol(_whole(text))
    if symbol is None:
        raise NotationError(f"`{excerpt(text)}` is not the name of a variable")
    return symbol.name if symbol.name in ("e", "pi") else names.variable_name(symbol.name)


def read_claim(claim: str, where: Iterable[str] = (), integers: Iterable[str] = ()) -> Claim:
    """A claim in LaTeX. What is a number in one of its parts is a number in all."""
    where = tuple(where)
    whole = [read_name(name) if "\\" in name or "{" in name else name for name in integers]
    numbers = frozenset(whole).union(*map(_numbers_in, (claim, *where) if where else ()))
    context = Context(numbers=numbers)
    return plain.assemble(lambda text: read_relations(text, context), claim, where, whole)


def _whole(text: str) -> Token:
    return Token("{", 0, len(text), tokenize(text))


def _check(scanner: Scanner, terms: Iterable[Term]) -> None:
    """What can be judged only once the whole formula is read."""
    scanner.uses.check()
    if column := max(scanner.text.rfind(r"\infty"), scanner.text.rfind("∞")) + 1:
        check_infinity(terms, column)


def _numbers_in(text: str) -> set[str]:
    """The names that the formula uses as numbers, as far as it can be read."""
    scanner = Scanner(text, _UNDECLARED)
    with suppress(NotationError):
        scanner.pieces(_whole(text))
    return scanner.uses.numbers
