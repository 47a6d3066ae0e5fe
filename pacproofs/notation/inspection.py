"""Ways to look at terms and relations as they were written, before any simplification."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from typing import TypeVar

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import Term, subterms

Symbol = TypeVar("Symbol", str, int)


def sides(relations: Iterable[Relation]) -> list[Term]:
    return [side for relation in relations for side in (relation.left, relation.right)]


def calls(*terms: Term) -> list[Term]:
    """Each application of an opaque quantity, in reading order."""
    return [term for term in subterms(*terms, under_binders=True) if term.op == "call"]


def is_number(term: Term) -> bool:
    return term.op in ("number", "decimal")


def is_probability(term: Term) -> bool:
    return term.op == "Mean" and term.args[0].sort == PROPOSITION


def unquantified(proposition: Term) -> Term:
    """What stands under its leading ForAlls."""
    while proposition.op == "ForAll":
        proposition = proposition.args[0]
    return proposition


def tied_to(start: Set[Symbol], groups: Sequence[Set[Symbol]]) -> frozenset[Symbol]:
    """The start, and all that shares a group with it, directly or by way of other groups."""
    reached = frozenset(start)
    for _ in groups:
        reached = reached.union(*[group for group in groups if not group.isdisjoint(reached)])
    return reached


def with_values(claim: Claim, values: Mapping[str, Term]) -> Claim:
    """In its links and its hypotheses."""
    links = tuple(link.substitute(values) for link in claim.links)
    return replace(claim, links=links, where=tuple(need.substitute(values) for need in claim.where))
