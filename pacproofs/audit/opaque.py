"""Replacing opaque terms by variables, so that the kernel can judge a claim about them.

Distinct terms get distinct variables. That forgets what ties them together, which can lose a proof
but never gain one. It also forgets whether they have values, and so that is proved apart.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import count

from pacproofs.documents.model import Quantity
from pacproofs.documents.occurrences import sides
from pacproofs.hints import Have, Hint, Split, Use, Via
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.terms import Term, node, substitute, subterms, variable, with_args
from pacproofs.notation.names import is_reserved, spelled

_TOTAL = {"number", "decimal", "variable", "pi", "e", "call", "add", "sub", "mul", "neg", "abs"}
_TOTAL |= {"min", "max", "floor", "ceil", "exp", "sin", "cos"}


@lru_cache(maxsize=4096)
def _atoms(term: Term) -> tuple[Term, ...]:
    if term.op == "call":
        return (term,)
    if term.op in RANGE_BINDERS and any(
        term.args[1].name in atom.free for atom in _atoms(term.args[0])
    ):
        return (term,)
    return tuple(dict.fromkeys(atom for arg in term.args for atom in _atoms(arg)))


def atoms(*terms: Term) -> list[Term]:
    """The outermost opaque terms: calls, and the sums and integrals whose index enters one."""
    return list(dict.fromkeys(atom for term in terms for atom in _atoms(term)))


def nested_atoms(relations: Iterable[Relation]) -> list[Term]:
    """The opaque terms of the relations, with those in the arguments of calls."""
    found = atoms(*sides(relations))
    for atom in found:
        found += [a for a in atoms(*atom.args) if a not in found] if atom.op == "call" else []
    return found


def subjects(*terms: Term) -> set[str]:
    """The quantities that the terms are about, and not those that are only their arguments."""
    names: set[str] = set()
    for atom in atoms(*terms):
        names |= {atom.name} if atom.op == "call" else subjects(*atom.args)
    return names


def is_total(term: Term) -> bool:
    """Whether the form of the term alone gives it a value everywhere."""

    def harmless(part: Term) -> bool:
        last = part.args[-1] if part.args else part
        if part.op == "div":
            return last.op in ("number", "decimal") and last.value != 0
        if part.op == "pow":
            return last.op == "number" and last.value.q == 1 and last.value >= 0
        return part.op in _TOTAL

    return all(map(harmless, subterms(term)))


def defined(terms: Iterable[Term]) -> tuple[Relation, ...]:
    """Relations that hold exactly where the terms have values."""
    return tuple(Relation(term, "==", term) for term in dict.fromkeys(terms) if not is_total(term))


def arguments(relations: Iterable[Relation]) -> list[Term]:
    return [arg for atom in nested_atoms(relations) if atom.op == "call" for arg in atom.args]


def ranges(terms: Iterable[Term], quantities: Mapping[str, Quantity]) -> tuple[Relation, ...]:
    """The bounds that opaque terms have by their nature."""
    found = []
    for term in terms:
        known = quantities.get(term.name, Quantity(term.name))
        found += [Relation(term, ">=", known.low)] if known.low else []
        found += [Relation(term, "<=", known.high)] if known.high else []
    return tuple(found)


def variables_in(relations: Iterable[Relation]) -> set[str]:
    """Free and bound."""
    parts = subterms(*sides(relations), under_binders=True)
    return {part.name for part in parts if part.op == "variable"}


class Abstraction:
    """A variable for each opaque term, with a name that is not `taken`."""

    def __init__(self, quantities: Mapping[str, Quantity], taken: Iterable[str]) -> None:
        self._quantities = quantities
        self._taken = set(taken)
        self._variables: dict[Term, Term] = {}
        self.terms: dict[str, Term] = {}
        """The opaque term that each new variable stands for."""

    def term(self, term: Term) -> Term:
        inside = _atoms(term)
        if not inside:
            return term
        if inside[0] is not term:
            return with_args(term, tuple(map(self.term, term.args)))
        key = _with_standard_index(term)
        if key not in self._variables:
            name = self._new_name(term.name or f"{term.op}_of")
            self._variables[key], self.terms[name] = variable(name), term
        return self._variables[key]

    def relation(self, relation: Relation) -> Relation:
        return Relation(self.term(relation.left), relation.op, self.term(relation.right))

    def claim(self, claim: Claim) -> Claim:
        links = tuple(map(self.relation, claim.links))
        where = tuple(dict.fromkeys(map(self.relation, claim.where)))
        names = Claim(links, where).variables
        whole = (name for name in names if name in claim.integers or self._is_integer(name))
        return Claim(links, where, frozenset(whole))

    def hint(self, hint: Hint) -> Hint:
        if isinstance(hint, Split | Have):
            return type(hint)(self.relation(hint.relation))
        if isinstance(hint, Use):
            return Use(hint.lemma, tuple((name, self.term(value)) for name, value in hint.values))
        return Via(self.term(hint.bound)) if isinstance(hint, Via) else hint

    def legend(self, claim: Claim) -> tuple[tuple[str, Term], ...]:
        return tuple((name, self.terms[name]) for name in claim.variables if name in self.terms)

    def _is_integer(self, name: str) -> bool:
        quantity = self._quantities.get(self.terms[name].name) if name in self.terms else None
        return quantity is not None and quantity.integer

    def _new_name(self, text: str) -> str:
        word = re.search("[A-Za-z][A-Za-z0-9_]*", spelled(text))
        stem = word[0].rstrip("_") if word else "Q"
        names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        name = next(name for name in names if name not in self._taken and not is_reserved(name))
        self._taken.add(name)
        return name


def _with_standard_index(term: Term) -> Term:
    """So that sums which differ only in the name of the index are one term."""
    if term.op not in RANGE_BINDERS:
        return term
    body, index, low, high = term.args
    standard = variable("#index")
    return node(term.op, substitute(body, {index.name: standard}), standard, low, high)
