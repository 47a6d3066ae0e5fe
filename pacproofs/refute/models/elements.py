"""Members of sets that are written as numbers, but with which nothing is calculated.

A text seldom says what the members of a set are, so they are read as reals. A model can sum only
over finitely many elements. Where a claim never uses them as numbers, it says the same of elements.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.operations import BINDERS, RANGE_BINDERS
from pacproofs.kernel.propositions import as_proposition, as_relation
from pacproofs.kernel.sorts import ELEMENT, SET
from pacproofs.kernel.terms import Refused, Term, call, subterms, variable, with_args

Slot = Hashable
"""What has one sort: a variable, the values of a function, or one place among its arguments."""
Bound = Mapping[str, Slot]

_NUMBER: Slot = ("number",)
_OVER_SETS = ("SumOver", "Sup", "Inf")


class Elements:
    def __init__(self, propositions: Iterable[Term]) -> None:
        self._parents: dict[Slot, Slot] = {}
        self._indices: set[Slot] = set()
        for proposition in propositions:
            if _may_matter(proposition):
                self._note(proposition, {})
        self._classes = {self._root(each) for each in self._indices} - {self._root(_NUMBER)}

    def claim(self, claim: Claim) -> Claim:
        """Without what it says of the elements being whole numbers."""
        if not self._classes:
            return claim
        premises = [each for each in claim.premises if _may_matter(each) or self._fits(each)]
        integers = frozenset(name for name in claim.integers if not self._is_element(name))
        links = tuple(map(self.relation, claim.links))
        return Claim(links, claim.where, integers, tuple(map(self.term, premises)))

    def relation(self, relation: Relation) -> Relation:
        return as_relation(self.term(as_proposition(relation))) if self._classes else relation

    def term(self, term: Term) -> Term:
        """Raises Refused if it calculates with an element."""
        return self._retyped(term, {}) if self._classes else term

    def _fits(self, proposition: Term) -> bool:
        try:
            self.term(proposition)
        except Refused:
            return False
        return True

    def _root(self, slot: Slot) -> Slot:
        while slot in self._parents:
            slot = self._parents[slot]
        return slot

    def _join(self, first: Slot, second: Slot) -> None:
        if (first := self._root(first)) != (second := self._root(second)):
            self._parents[first] = second

    def _is_element(self, slot: Slot) -> bool:
        return self._root(slot) in self._classes

    def _note(self, term: Term, bound: Bound) -> None:
        if term.op in BINDERS:
            bound = _inside(term, bound)
            if term.op in _OVER_SETS and term.args[1].sort.is_scalar:
                self._indices.add(_slot(term.args[1], bound))
        for place, arg in enumerate(term.args):
            self._note(arg, bound)
            if arg.sort.is_scalar:
                self._join(_slot(arg, bound), _place(term, place, bound))

    def _retyped(self, term: Term, bound: Bound) -> Term:
        inner = _inside(term, bound) if term.op in BINDERS else bound
        args = tuple(self._retyped(arg, inner) for arg in term.args)
        if term.sort.is_scalar and self._is_element(_slot(term, bound)):
            is_call = term.op == "call"
            return call(term.name, *args, sort=ELEMENT) if is_call else variable(term.name, ELEMENT)
        return with_args(term, args) if args else term


def _may_matter(proposition: Term) -> bool:
    """A bare range such as t > 0 may only be what is usual for the letter."""
    parts = subterms(proposition, under_binders=True)
    return len(proposition.free) > 1 or any(part.op in ("call", "member") for part in parts)


def _inside(binder: Term, bound: Bound) -> Bound:
    """Binders that differ only in their bodies are edits of each other, and share an index."""
    index, domain = binder.args[1], binder.args[2:]
    is_shared = binder.op in _OVER_SETS
    return {**bound, index.name: (index, domain) if is_shared else binder}


def _slot(term: Term, bound: Bound) -> Slot:
    if term.op == "variable":
        return bound.get(term.name, term.name)
    return (term.name, "value") if term.op == "call" else _NUMBER


def _place(term: Term, place: int, bound: Bound) -> Slot:
    """That whose sort an argument must have."""
    if term.op == "call":
        return term.name, place
    if term.op == "member" and term.args[1].sort == SET:
        return term.args[1].name, "member"
    if term.op in ("eq", "ne"):
        return _slot(term.args[1 - place], bound)
    is_index = term.op in BINDERS and term.op not in RANGE_BINDERS and place == 1
    return _slot(term.args[1], bound) if is_index else _NUMBER
