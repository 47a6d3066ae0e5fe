"""The unknowns of an opaque claim, and the parts that they play in it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pacproofs.kernel.algebra import CACHE_SIZE
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.models import MEMBER
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.propositions import (
    TRUE,
    as_proposition,
    conjunction,
    conjuncts,
    free_variables,
)
from pacproofs.kernel.sorts import DISTRIBUTION, Sort
from pacproofs.kernel.terms import Term, node, subterms
from pacproofs.notation.convexity import GRADIENT


class DefiningFormula(NamedTuple):
    """A hypothesis that a function equals, or is bounded by, a formula in its arguments."""

    head: Term
    guard: Term
    formula: Term
    is_equation: bool
    hypothesis: Term


class Symbols:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        given = [*map(as_proposition, claim.where), *claim.premises]
        self.hypotheses = conjuncts(conjunction(given))
        self.numbers: list[str] = []
        """The variables that are numbers."""
        self.tabled: dict[str, Term] = {}
        """One use of each symbol that needs a table."""
        self.discrete: set[str] = set()
        """The symbols that decide which terms a sum has, or which term of a sequence is meant."""
        self.continuous: set[tuple[str, int]] = set()
        """The functions, and places of arguments, where a variable ranges over a continuum."""
        self.real_arguments: set[str] = set()
        """The variables, other than integers, at which a function is taken."""
        self.dimensions: set[str] = set()
        for term in [*map(as_proposition, claim.links), *self.hypotheses]:
            self._note(_uses(term))
        self.numbers = sorted(set(self.numbers))
        self.operations = frozenset[str]().union(*map(_operations, self.hypotheses))
        self.definitions = [each for term in self.hypotheses for each in _definitions(term)]

    def _note(self, uses: _Uses) -> None:
        self.numbers += uses.numbers
        self.tabled = uses.tabled | self.tabled
        self.discrete |= uses.discrete | (uses.indices & self.claim.integers)
        self.real_arguments |= uses.indices.intersection(uses.numbers) - self.claim.integers
        self.continuous |= uses.continuous
        self.dimensions |= uses.dimensions

    @property
    def has_coins(self) -> bool:
        """Whether the outcomes are to be those of a few tosses of a coin."""
        return not self.operations.isdisjoint(("Independent", "same_law"))

    @property
    def has_namesakes(self) -> bool:
        """Whether one name stands for things of two shapes. A model has one table for each name."""
        shapes = frozenset[_Shape]().union(*map(_shapes, self.claim.terms))
        return len({name for name, _ in shapes}) < len(shapes)

    def primitive(self, name: str) -> Term | None:
        """A use of the function whose gradient has this name."""
        return self.tabled.get(name.removeprefix(GRADIENT)) if name.startswith(GRADIENT) else None


def table_name(term: Term) -> str:
    return term.name or MEMBER


def needs_table(term: Term) -> bool:
    """Whether it is a call, or membership in a set."""
    return term.op == "call" or (term.op == "member" and term.args[1].sort != DISTRIBUTION)


@lru_cache(CACHE_SIZE)
def names_in(term: Term) -> frozenset[str]:
    """Those of its functions and free variables."""
    parts = subterms(term, under_binders=True)
    return term.free.union(table_name(part) for part in parts if needs_table(part))


_Shape = tuple[str, tuple[Sort | None, ...]]
"""A name, with the sort of each array among its value and its arguments."""


@lru_cache(CACHE_SIZE)
def _shapes(term: Term) -> frozenset[_Shape]:
    calls = [part for part in subterms(term, under_binders=True) if part.op == "call"]
    others = [each for each in free_variables(term) if not each.sort.is_scalar]
    return frozenset(
        (each.name, tuple(part.sort if part.sort.is_array else None for part in (each, *each.args)))
        for each in (*calls, *others)
    )


@lru_cache(CACHE_SIZE)
def _operations(term: Term) -> frozenset[str]:
    return frozenset(part.op for part in subterms(term, under_binders=True))


@lru_cache(CACHE_SIZE)
def is_over_integers(binder: Term) -> bool:
    """The guard that says so may stand in an inner quantifier."""
    parts = subterms(binder, under_binders=True)
    return any(part.op == "whole" and part.args[0] is binder.args[1] for part in parts)


class _Uses(NamedTuple):
    numbers: list[str]
    tabled: dict[str, Term]
    discrete: set[str]
    indices: set[str]
    continuous: set[tuple[str, int]]
    dimensions: set[str]


@lru_cache(CACHE_SIZE)
def _uses(term: Term) -> _Uses:
    """Cached, since the steps of a manuscript share their premises."""
    variables = free_variables(term)
    numbers = [each.name for each in variables if each.sort.is_scalar]
    others = {each.name: each for each in variables if not each.sort.is_scalar}
    uses = _Uses(numbers, others, set(), set(), set(), set())
    for part in subterms(term, under_binders=True):
        if part.sort.is_array:
            uses.dimensions.update({part.sort.rows, part.sort.columns})
        if needs_table(part):
            uses.tabled.setdefault(table_name(part), part)
        if part.op in ("call", "basis"):
            uses.indices.update(*[arg.free for arg in part.args])
        if part.op in ("Sum", "Product", "SumOver", "Sup", "Inf", "Independent"):
            uses.discrete.update(*map(names_in, part.args[2:]))
        if part.op in ("ForAll", "Exists") and is_over_integers(part):
            uses.indices.update(part.args[2].free)
        elif part.op in ("ForAll", "Exists", "Integral") and not part.args[1].sort.is_abstract:
            uses.continuous.update(_places_of(part))
    return uses


def _places_of(binder: Term) -> Iterator[tuple[str, int]]:
    body, index, guard, *_ = binder.args
    for part in subterms(body, TRUE if binder.op in RANGE_BINDERS else guard, under_binders=True):
        for place, arg in enumerate(part.args if part.op == "call" else ()):
            if index.name in arg.free and not arg.sort.is_abstract:
                yield part.name, place


@lru_cache(CACHE_SIZE)
def _definitions(hypothesis: Term) -> list[DefiningFormula]:
    body, guards, bound = hypothesis, [], set()
    while body.op == "ForAll":
        body, index, guard = body.args
        guards.append(guard)
        bound.add(index)
    guard, found = conjunction(guards), []
    for part in conjuncts(body):
        for head, formula in (part.args, part.args[::-1]) if part.op in ("eq", "le", "ge") else ():
            if _is_head(head, bound, conjunction([guard, node("eq", formula, formula)])):
                whole = hypothesis if part is body else TRUE
                found.append(DefiningFormula(head, guard, formula, part.op == "eq", whole))
    return found


def _is_head(head: Term, bound: set[Term], rest: Term) -> bool:
    """Whether it is a function of the bound variables that the rest does not mention."""
    arguments = set(head.args)
    if head.op != "call" or len(arguments) < len(head.args) or not arguments <= bound:
        return False
    if head.sort.is_abstract or all(each.sort.is_abstract for each in arguments):
        return False
    return names_in(rest).isdisjoint({head.name, *[each.name for each in bound - arguments]})
