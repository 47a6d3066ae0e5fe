"""Guesses at a variable of a statement that matching leaves open."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pacproofs.kernel.algebra import exponent, factors
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.propositions import facts_of
from pacproofs.kernel.signs import ANY_SIGN, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import (
    ONE,
    ZERO,
    Refused,
    Term,
    replace_everywhere,
    substitute,
    variable,
)
from pacproofs.prover.deduction.atoms import all_parts, atoms, is_absurd, unknowns
from pacproofs.prover.deduction.matching import Values
from pacproofs.prover.deduction.statements import Statement
from pacproofs.prover.deduction.vocabulary import Vocabulary
from pacproofs.prover.solving import solve

MOST_GUESSES = 6


def guesses(
    goal: Goal,
    statement: Statement,
    unknown: Term,
    values: Values,
    around: Sequence[Term],
    vocabulary: Vocabulary,
) -> list[Term]:
    """`around` are the terms in which to look for candidates."""
    if unknown.name not in statement.guard.free | statement.body.free and unknown.sort.is_scalar:
        return [ZERO]
    written = statement.written[statement.variables.index(unknown)]
    parts = [part for term in around for part in all_parts(term)]
    alike = [p for p in parts if p.sort.widest == unknown.sort and p.free <= goal.variables]
    found = [part for part in alike if part.op == "variable" and part.name == written]
    if unknown.sort.is_scalar:
        found += _numbers(goal, statement, unknown, values)
    else:
        found += [each for each in vocabulary.arrays if each.sort == unknown.sort]
        found += [part for part in alike if part.op in ("variable", "call")]
    in_scope = (goal.context.simplify(each) for each in found if each.free <= goal.variables)
    return list(dict.fromkeys(in_scope))[:MOST_GUESSES]


def _numbers(goal: Goal, statement: Statement, unknown: Term, values: Values) -> Iterator[Term]:
    where = goal.context
    body, guard = (
        [where.simplify(fact.term) for fact in facts_of(substitute(part, values))]
        for part in (statement.body, statement.guard)
    )
    # A parameter that stands in an application is of use only where that application occurs.
    is_argument = any(unknown.name in atom.free for term in body for atom in atoms(term))
    if not is_argument:
        for term in body:
            yield from stationary_points(where, term, unknown.name)
        yield from unknowns(goal.term)
    if not is_argument or is_absurd(goal):
        for term in guard:
            yield from roots(where, term, unknown.name)
        yield ONE


def _named(term: Term, name: str) -> tuple[Term, dict[str, Term]] | None:
    """The term with a variable for each atom, and the atoms; if none of them holds the name."""
    meanings = {f"?a{place}": atom for place, atom in enumerate(atoms(term))}
    if any(name in atom.free for atom in meanings.values()):
        return None
    return replace_everywhere(term, {atom: variable(x) for x, atom in meanings.items()}), meanings


def roots(where: Context, term: Term, name: str) -> Iterator[Term]:
    """Values of the variable at which the term is 0, if it can be solved for."""
    if not (named := _named(term, name)):
        return
    plain, meanings = named
    # Only a guess is wanted, so whatever has to be divided by is taken to be positive.
    others = [variable(x) for x in sorted(plain.free - {name})]
    hopeful = where.assuming(*[Fact(x, POSITIVE) for x in others if where.sign(x) == ANY_SIGN])
    if bound := solve(hopeful, Fact(hopeful.simplify(plain), NULL), name):
        yield substitute(bound.value, meanings)


def stationary_points(where: Context, term: Term, name: str) -> Iterator[Term]:
    """Where a bound that holds for all values of a parameter is sharpest."""
    if name not in term.free or not (named := _named(term, name)):
        return
    plain, meanings = named
    try:
        slope = factored(where, where.simplify(derivative(where.simplify(plain), name)))
    except Refused:
        return
    for base, degree in map(exponent, factors(slope)):
        if degree > 0 and base.op != "exp":
            yield from roots(where, substitute(base, meanings), name)
