"""The entry points of the LaTeX reader."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import Term
from pacproofs.notation import names, plain
from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.notation.grammar import Link, check_infinity, parse_links, parse_term
from pacproofs.notation.latex.rows import Context
from pacproofs.notation.latex.scanner import Scanner
from pacproofs.notation.latex.symbols import whole_symbol
from pacproofs.notation.latex.tokens import Token, tokenize

_UNDECLARED = Context()


class Reader(Scanner):
    """One formula. Once it is read, `bare_log` and `numbers` say what was found in it."""

    def __init__(self, text: str, context: Context = _UNDECLARED) -> None:
        super().__init__(text, context)

    @property
    def numbers(self) -> frozenset[str]:
        """The names that stand where only a number can."""
        return frozenset(self.uses.numbers - {"e", "pi"})

    def links(self) -> list[Link]:
        """The relations, each with the offset of its sign."""
        links = parse_links(self.pieces(_whole(self.text)), self.text, len(self.text))
        self._check(side for (left, _, right), _ in links for side in (left, right))
        return links

    def term(self) -> Term:
        term = parse_term(self.pieces(_whole(self.text)), self.text, len(self.text))
        self._check([term])
        return term

    def _check(self, terms: Iterable[Term]) -> None:
        self.uses.check()
        if place := max(self.text.rfind(r"\infty"), self.text.rfind("∞")) + 1:
            check_infinity(terms, place)


def _whole(text: str) -> Token:
    return Token("{", 0, len(text), tokenize(text))


def read_term(text: str, context: Context = _UNDECLARED) -> Term:
    return Reader(text, context).term()


def read_relations(text: str, context: Context = _UNDECLARED) -> tuple[Relation, ...]:
    """The links of a chain, which may run over several lines of a display."""
    return tuple(link.relation for link in Reader(text, context).links())


def read_name(text: str) -> str:
    r"""The name of one symbol: p_hat_i for \hat p_i."""
    symbol = whole_symbol(_whole(text))
    if symbol is None:
        raise NotationError(f"`{excerpt(text)}` is not the name of a variable")
    return symbol.name if symbol.name in ("e", "pi") else names.variable_name(symbol.name)


def numbers_in(text: str, context: Context = _UNDECLARED) -> frozenset[str]:
    """The names that the formula uses as numbers, as far as it can be read."""
    reader = Reader(text, context)
    with suppress(NotationError):
        reader.pieces(_whole(text))
    return reader.numbers


def read_claim(claim: str, where: Iterable[str] = (), integers: Iterable[str] = ()) -> Claim:
    """A claim in LaTeX. What is a number in one of its parts is a number in all."""
    where = tuple(where)
    whole = [read_name(name) if "\\" in name or "{" in name else name for name in integers]
    numbers = frozenset(whole).union(*map(numbers_in, (claim, *where) if where else ()))
    context = Context(numbers=numbers)
    return plain.assemble(lambda text: read_relations(text, context), claim, where, whole)
