r"""Formulas that say what a name is: x \in \mathbb{R}^d, f : A \to B, X \sim D, n \to \infty."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pacproofs.kernel.propositions import TRUE, conjunction, for_all
from pacproofs.kernel.terms import ZERO, Refused, Term, node, variable
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import sets, shapes, spaces
from pacproofs.notation.latex.chains import SignChain
from pacproofs.notation.latex.evidence import Usage
from pacproofs.notation.latex.laws import has_law
from pacproofs.notation.latex.meanings import Meaning, Name
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    is_dots,
    listed,
    only,
    spelling,
    split,
    typed,
)
from pacproofs.notation.latex.observer import LIMITS, signature
from pacproofs.notation.latex.parsed import parse
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.symbols import symbol_of
from pacproofs.notation.latex.tokens import Token


class DeclaredSort(NamedTuple):
    symbol: FormulaNode
    meaning: Meaning
    proposition: Term = TRUE
    natural: bool = False
    limit: Term | None = None
    law: str = ""


def subjects(terms: Sequence[Nodes]) -> list[FormulaNode]:
    """The symbols of a list such as `f, g(x)`, `X_1, ..., X_n` or `(x_t)_t`. None if it is more."""
    found: list[FormulaNode] = []
    for term in terms:
        bracket = only(term, "bracket")
        if signature(term) or shapes.is_name(term):
            found.append(term[0])
        elif bracket and bracket.is_grouping and (inner := subjects(listed(bracket.inside))):
            found += inner
        elif not is_dots(term):
            return []
    return found


def names_in(tokens: Sequence[Token]) -> list[Name]:
    """The names that a formula is about: those of a list, or of the left side of a relation."""
    found = []
    for chain in parse(tokens).all_chains:
        is_bounded = len(chain.signs) > 1 and only(chain.sides[0][0], "number")
        found += subjects(chain.sides[1 if is_bounded else 0])
    return list(dict.fromkeys(symbol_of(each).name for each in found))


def declared(reading: Reading, chain: SignChain) -> list[DeclaredSort]:
    """Empty, unless all that the chain says is what its subjects are."""
    if len(chain.signs) != 1 or not chain.sides[1][0]:
        return []
    sign, terms, right = chain.signs[0].text, chain.sides[0], chain.sides[1][0]
    symbols = subjects(terms)
    if not symbols or any(symbol_of(each).exponent for each in symbols):
        return []
    if sign == "to" and (named := signature(terms[-1])):
        return [_function(reading, each, named[1], right) for each in symbols]
    if any(len(term) > 1 for term in terms):
        return []
    if sign == "to" and spelling(right) in LIMITS and not symbols[0].below:
        return [_tending(reading, each, spelling(right)) for each in symbols]
    if sign == "sim":
        is_named = all(only(term, "letter", "word") for term in terms)
        return [_drawn(reading, each, right, is_named=is_named) for each in symbols]
    space = spaces.space(right)
    if sign == "subset" and space and not space.sign and space.meaning.kind != "integer":
        return [DeclaredSort(each, Meaning("set")) for each in symbols]
    if sign == "in" and space and all(only(term, "letter", "word", "dots") for term in terms):
        return [_member(reading, each, right, space) for each in symbols]
    return []


def _tending(reading: Reading, symbol: FormulaNode, limit: str) -> DeclaredSort:
    proposition = TRUE
    if limit == "0^<+>":
        with suppress(NotationError, Refused):
            proposition = node("gt", reading.apart().value([symbol]), ZERO)
    return DeclaredSort(symbol, Meaning(), proposition, limit=LIMITS[limit])


def _drawn(reading: Reading, symbol: FormulaNode, law: Nodes, *, is_named: bool) -> DeclaredSort:
    """Of a list with dots, or of a tuple, the law is not that of the written symbols alone."""
    proposition, inner = TRUE, reading.apart()
    with suppress(NotationError, Refused):
        said = has_law(inner, symbol, law) if is_named else TRUE
        is_sure = not inner.has_unknowns and all(guess.safe for guess in inner.guesses)
        proposition = said if is_sure else TRUE
    return DeclaredSort(symbol, Meaning(random=True), proposition, law=typed(law))


def _member(
    reading: Reading, symbol: FormulaNode, right: Nodes, space: spaces.NamedSpace
) -> DeclaredSort:
    proposition = TRUE
    if space.meaning.kind in ("number", "integer"):
        with suppress(NotationError, Refused):
            proposition = sets.in_space(reading.apart(), reading.value([symbol]), right, space)
    return DeclaredSort(symbol, space.meaning, proposition, space.natural)


def _function(reading: Reading, symbol: FormulaNode, domain: Nodes, values: Nodes) -> DeclaredSort:
    """Its values lie in the set after the arrow, wherever its arguments lie in the one before."""
    glossary, name = reading.glossary, symbol_of(symbol).name
    meaning = (spaces.members(values) or Meaning())._replace(function=True)
    factors = split(domain, lambda each: each.text == "*")[0]
    sorts = [
        glossary.sort_of(glossary.entry(Usage(name, str(k))).meaning) for k in range(len(factors))
    ]
    points = [variable(f"point_{k + 1}", sort.widest) for k, sort in enumerate(sorts)]
    with suppress(NotationError, Refused):
        indices = [reading.value(index) for index in symbol_of(symbol).indices]
        inside = sets.member(reading, glossary.term(name, *indices, *points), values)
        if inside is not TRUE:
            guards = [sets.member(reading, *pair) for pair in zip(points, factors, strict=True)]
            return DeclaredSort(symbol, meaning, for_all(points, conjunction(guards), inside))
    return DeclaredSort(symbol, meaning)
