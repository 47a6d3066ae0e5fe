"""The places of subterms in a claim, so that one occurrence can be replaced."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.terms import Term, with_args
from pacproofs.notation.inspection import sides


class Site(NamedTuple):
    """A side that two links of a chain share counts once, and changes in both."""

    hypothesis: int | None
    """Its index, or None for the chain."""
    side: Term
    path: tuple[int, ...]
    term: Term
    ancestors: tuple[Term, ...] = ()

    @property
    def parent(self) -> Term | None:
        return self.ancestors[-1] if self.ancestors else None


def places(claim: Claim, wanted: Callable[[Term], bool]) -> Iterator[Site]:
    """The outermost occurrences of the wanted subterms, level by level."""
    roots: list[tuple[int | None, Term]] = [(None, side) for side in sides(claim.links)]
    roots += [(i, side) for i, fact in enumerate(claim.where) for side in sides([fact])]
    level = [Site(i, side, (), side) for i, side in dict.fromkeys(roots) if side.size < 500]
    while level:
        yield from (place for place in level if wanted(place.term))
        level = [
            Site(
                place.hypothesis, place.side, (*place.path, k), arg, (*place.ancestors, place.term)
            )
            for place in level
            if not wanted(place.term)
            for k, arg in enumerate(place.term.args)
            if k != 1 or place.term.op not in BINDERS
        ]


def _put(term: Term, path: tuple[int, ...], new: Term) -> Term:
    if not path:
        return new
    args = list(term.args)
    args[path[0]] = _put(args[path[0]], path[1:], new)
    return with_args(term, tuple(args))


def replaced(claim: Claim, where: Iterable[Site], new: Term) -> Claim:
    edited: dict[tuple[int | None, Term], Term] = {}
    for place in where:
        key = (place.hypothesis, place.side)
        edited[key] = _put(edited.get(key, place.side), place.path, new)

    def rebuilt(index: int | None, relation: Relation) -> Relation:
        left, op, right = relation
        return Relation(edited.get((index, left), left), op, edited.get((index, right), right))

    links = tuple(rebuilt(None, link) for link in claim.links)
    return replace(
        claim, links=links, where=tuple(rebuilt(*pair) for pair in enumerate(claim.where))
    )
