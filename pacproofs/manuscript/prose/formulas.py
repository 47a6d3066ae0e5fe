"""A sentence as a row of words and formulas, with the words inside its displays brought out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pacproofs.kernel.terms import Term
from pacproofs.manuscript.names import names_of, spelled
from pacproofs.manuscript.source.outline import Atom
from pacproofs.manuscript.source.walker import Math, Reference, Word, walk
from pacproofs.notation.latex import (
    Connective,
    Declaration,
    Glossary,
    Item,
    Label,
    Link,
    Mention,
    Name,
    Words,
    read_formula,
)
from pacproofs.notation.latex.tokens import Kind, SourcePlace

_ORDERS = ("<", "<=", ">", ">=", "!=")
_MEMBERSHIPS = ("in", "notin", "subset")
_CONNECTIVES = {
    **{"forall": "for all", "exists": "there exists", "impliedby": "if"},
    **{"implies": "⇒", "gap": ",", ":": ","},
}


@dataclass(eq=False)
class Formula:
    """One chain of relations, one declaration of some names, or one bare expression."""

    math: Math
    links: list[Link] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    """Those of its whole display."""

    @property
    def items(self) -> list[Link | Declaration | Mention]:
        return [*self.links, *self.declarations, *self.mentions]

    @property
    def place(self) -> SourcePlace:
        return self.items[0].place

    @property
    def source(self) -> str:
        return ", ".join(dict.fromkeys(item.source for item in self.items))

    @cached_property
    def subjects(self) -> list[Name]:
        """The names that it is about: x in `0 < x < y`, and both in `x, y > 0`."""
        if not self.links:
            mentioned = [name for mention in self.mentions for name in mention.names]
            return [*(each.name for each in self.declarations), *mentioned]
        inner = [link for link in self.links if link.position]
        links = self.links[:1] if self.is_equation else inner or self.links
        found = [link.subject for link in links if link.subject]
        right = self.links[0].right
        if not found and right and right.op == "variable" and is_constant(self.links[0].left):
            found = [Name(right.name)]
        return list(dict.fromkeys(found))

    @cached_property
    def stems(self) -> frozenset[str]:
        """Its subjects, as terms name them. There c_1 may be a variable of its own."""
        stems = {spelled(name.stem) for name in self.subjects}
        digits = re.findall(r"_\{?(\d+)", self.source)
        numbered = {f"{name.stem}_{d}" for name in self.subjects if name.indices for d in digits}
        if self.links and all(link.proposition for link in self.links):
            return frozenset().union(*map(names_of, self.terms)) & (stems | numbered)
        return frozenset(stems | numbered)

    @property
    def has_dots(self) -> bool:
        return any(
            token.text.startswith(("\\dots", "\\ldots", "\\cdots")) for token in self.math.tokens
        )

    @property
    def is_equation(self) -> bool:
        """Whether it begins as a definition does."""
        first = self.links[0] if self.links else None
        return first is not None and first.sign in ("=", ":=") and _names_something(first)

    @property
    def is_range(self) -> bool:
        if self.declarations or any(link.role == "condition" for link in self.links):
            return True
        signs = {link.sign for link in self.links}
        if signs and signs <= set(_MEMBERSHIPS):
            return True
        return bool(signs and signs <= set(_ORDERS) and self.subjects)

    @property
    def is_plain_range(self) -> bool:
        """Whether it places a variable in a set, or between constants."""
        if not self.is_range or any(name.indices for name in self.subjects):
            return False
        return all(link.sign in _MEMBERSHIPS or _has_constant_side(link) for link in self.links)

    @property
    def terms(self) -> list[Term]:
        found = [side for link in self.links for side in (link.left, link.right, link.proposition)]
        found += [mention.term for mention in self.mentions]
        return [term for term in found if term is not None]


def is_constant(term: Term | None) -> bool:
    return term is not None and not term.free and not term.opaque


def _has_constant_side(link: Link) -> bool:
    return is_constant(link.left) or is_constant(link.right)


def _names_something(link: Link) -> bool:
    """Its left side is a name, or a member of a sequence such as x_{t+1}."""
    left = link.left
    is_member = left is not None and left.op == "call" and "(" not in link.source.partition("=")[0]
    return link.subject is not None or is_member or link.sign == ":="


Piece = Word | Reference | Formula


def pieces(atoms: Sequence[Atom], glossary: Glossary) -> list[Piece]:
    found: list[Piece] = []
    for atom in atoms:
        if not isinstance(atom, Math):
            found.append(atom)
        elif not any(note.kind is Kind.PROBLEM for note in atom.notes):
            read = _DisplayReader(atom, glossary).pieces()
            if found[-1:] in ([Word("mean")], [Word("variance")]):
                read = [_without_finiteness(piece) for piece in read]
            is_loose = not atom.display and not (found and isinstance(found[-1], Formula))
            found += [Word("…")] if is_loose and _lacks_left_side(read) else read
    return found


def _without_finiteness(piece: Piece) -> Piece:
    r"""In "with variance $v < \infty$" the formula stands for v, as every number is finite."""
    if not isinstance(piece, Formula) or len(piece.links) != 1:
        return piece
    link = piece.links[0]
    written, _, bound = link.source.rpartition(" < ")
    if link.left is None or bound not in (r"\infty", r"+\infty"):
        return piece
    mention = Mention(link.place, link.row, written, term=link.left, guesses=link.guesses)
    return Formula(piece.math, mentions=[mention])


def _lacks_left_side(read: Sequence[Piece]) -> bool:
    """As in "with probability $\\ge 1/2$", where words stand for it."""
    first = read[0] if len(read) == 1 else None
    return isinstance(first, Formula) and len(first.links) == 1 and first.links[0].continues


class _DisplayReader:
    def __init__(self, math: Math, glossary: Glossary) -> None:
        self._math, self._glossary = math, glossary
        self._found: list[Piece] = []
        self._chains: dict[int, Formula] = {}
        self._labels: list[Label] = []

    def pieces(self) -> list[Piece]:
        for item in read_formula(self._math.tokens, self._glossary, previous=self._math.previous):
            self._take(item)
        return self._found

    def _take(self, item: Item) -> None:
        if isinstance(item, Link):
            self._link(item)
        elif isinstance(item, Declaration):
            last = self._found[-1] if self._found else None
            joins = isinstance(last, Formula) and last.declarations
            (last if isinstance(last, Formula) and joins else self._new()).declarations.append(item)
        elif isinstance(item, Mention):
            self._new().mentions.append(item)
        elif isinstance(item, Words):
            self._found += self._prose(item)
        elif isinstance(item, Connective):
            self._found += map(Word, _CONNECTIVES.get(item.word, item.word).split())
        elif isinstance(item, Label):
            self._labels.append(item)

    def _link(self, link: Link) -> None:
        """A chain is cut where words interrupt it, since they may be about its last row."""
        formula = self._chains.get(link.chain)
        if formula is None or not self._found or self._found[-1] is not formula:
            formula = self._chains[link.chain] = self._new()
        formula.links.append(link)
        self._found[-1:-1] = [each for each in walk(link.reason) if isinstance(each, Reference)]

    def _new(self) -> Formula:
        formula = Formula(self._math, labels=self._labels)
        self._found.append(formula)
        return formula

    def _prose(self, words: Words) -> Iterator[Piece]:
        for event in walk(words.tokens):
            if isinstance(event, Math):
                yield from _DisplayReader(event, self._glossary).pieces()
            elif isinstance(event, Word | Reference):
                yield event
