"""The opaque parts of a simplified term, as arithmetic sees them."""

from __future__ import annotations

from functools import lru_cache

from pacproofs.kernel.algebra import CACHE_SIZE, affine
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.operations import BINDERS, OPERATIONS
from pacproofs.kernel.signs import Fact, Signs
from pacproofs.kernel.terms import Term, subterms, variable

CASES = ("le", "piecewise")
"""The atoms that a split on a sign takes apart."""


def is_atom(term: Term) -> bool:
    return term.opaque and (OPERATIONS[term.op].opaque or term.op in (*BINDERS, "finite"))


@lru_cache(8 * CACHE_SIZE)
def atoms(term: Term) -> tuple[Term, ...]:
    """The largest parts of a number that lie outside arithmetic."""
    if not term.opaque:
        return ()
    if is_atom(term):
        return (term,)
    return tuple(dict.fromkeys(atom for arg in term.args for atom in atoms(arg)))


@lru_cache(8 * CACHE_SIZE)
def unknowns(term: Term) -> tuple[Term, ...]:
    """The variables and atoms on which a number depends, once its cases are taken apart."""
    if not term.opaque:
        return tuple(map(variable, sorted(term.free)))
    if is_atom(term) and term.op not in CASES:
        return (term,)
    return tuple(dict.fromkeys(each for arg in term.args for each in unknowns(arg)))


@lru_cache(8 * CACHE_SIZE)
def all_parts(term: Term) -> tuple[Term, ...]:
    """Under binders too, parents first."""
    return tuple(subterms(term, under_binders=True))


def is_opaque(goal: Goal) -> bool:
    return goal.term.opaque or any(fact.term.opaque for fact in goal.context.facts)


def is_absurd(goal: Goal) -> bool:
    """Whether the goal is a false statement about a number, and so asks for a contradiction."""
    return not goal.signs or (goal.term.op == "number" and not goal.is_evident())


def is_structured(term: Term) -> bool:
    """Whether it holds a sum, a mean, an extremum or an array, of which the moves know more."""
    return term.opaque and any(
        part.sort.is_array or (part.op in BINDERS and not OPERATIONS[part.op].total)
        for part in all_parts(term)
    )


def subject(fact: Fact) -> Term:
    """The term that a fact compares with a constant."""
    return affine(fact.term)[1]


def is_quantified(fact: Fact) -> bool:
    return subject(fact).op == "ForAll"


def quantified(where: Context, signs: Signs) -> list[Term]:
    """Each ForAll that the context shows to be true (POSITIVE), or to be false (NULL)."""
    statements = [subject(fact) for fact in where.facts if is_quantified(fact)]
    return [each for each in dict.fromkeys(statements) if where.shows(each, signs)]


def outcomes_of(where: Context, law: Term, unknowns: frozenset[str] = frozenset()) -> list[Term]:
    """The facts that something is an outcome of this law, or of one like it if it has unknowns."""
    said = [each for each in map(subject, where.facts) if each.op == "member"]
    if law.free & unknowns:
        return [each for each in said if each.args[1].name == law.name]
    return [each for each in said if each.args[1] is where.simplify(law)]
