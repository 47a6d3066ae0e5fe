"""Guesses at a variable of a statement that matching leaves open."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pacproofs.kernel.algebra import exponent, factors, inverse, mul, subtract
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.propositions import facts_of
from pacproofs.kernel.signs import ANY_SIGN, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import (
    MINUS_ONE,
    ONE,
    ZERO,
    Refused,
    Term,
    replace_everywhere,
    substitute,
    variable,
)
from pacproofs.prover.deduction.atoms import all_parts, atoms, is_absurd, unknowns
from pacproofs.prover.deduction.patterns_of_facts import Matcher, Values
from pacproofs.prover.deduction.quantified_facts import Statement, is_arithmetic
from pacproofs.prover.deduction.vocabulary import WrittenTerms
from pacproofs.prover.moves.forms import vertex
from pacproofs.prover.shapes import multiplier
from pacproofs.prover.solving import solve

MOST_GUESSES = 6
PARAMETER = variable("?p")


class Guesser:
    def __init__(
        self, goal: Goal, vocabulary: WrittenTerms, statements: Sequence[Statement]
    ) -> None:
        self.goal, self.where = goal, goal.context
        self.vocabulary, self.statements = vocabulary, statements

    def guesses(
        self, statement: Statement, unknown: Term, values: Values, around: Sequence[Term]
    ) -> list[Term]:
        """`around` are the terms in which to look for candidates."""
        is_used = unknown.name in statement.guard.free | statement.body.free
        if unknown.sort.is_scalar and not is_used:
            return [ZERO]
        written = statement.written[statement.variables.index(unknown)]
        parts = [part for term in around for part in all_parts(term)]
        alike = [part for part in parts if part.sort.widest == unknown.sort]
        found = [part for part in alike if part.op == "variable" and part.name == written]
        if is_arithmetic(statement.term) and not statement.is_denial:
            return [each for each in dict.fromkeys(found) if each.free <= self.goal.variables]
        if unknown.sort.is_scalar:
            found += self._numbers(statement, {**values, unknown.name: PARAMETER})
        else:
            found = [*self._vertices(statement, unknown, values), *found]
            found += [each for each in self.vocabulary.arrays if each.sort == unknown.sort]
            found += [part for part in alike if part.op in ("variable", "call")]
        in_scope = [each for each in found if each.free <= self.goal.variables]
        return list(dict.fromkeys(map(self.where.simplify, in_scope)))[:MOST_GUESSES]

    def _vertices(self, statement: Statement, unknown: Term, values: Values) -> Iterator[Term]:
        """A parabola above a function is of use at its lowest point, if that is bounded below."""
        bounds = [each for each in self.statements if len(each.variables) == 1]
        bounded = {trigger.name for each in bounds for trigger in each.triggers}
        if not bounded or not unknown.sort.is_vector or statement.body.op not in ("le", "ge"):
            return
        for term in self._terms(statement.body, values):
            own = [each for each in atoms(term) if each.op == "call" and unknown in each.args]
            if len(own) == 1 and own[0].name in bounded and multiplier(term, own[0]) is MINUS_ONE:
                yield from filter(None, [vertex(self.where, term, unknown)])

    def _numbers(self, statement: Statement, values: Values) -> Iterator[Term]:
        body = self._terms(statement.body, values)
        for term in body:
            yield from stationary_points(self.where, self._through_bounds(term, statement))
        # A parameter that stands in an atom is of use only where that atom occurs.
        is_argument = any(PARAMETER.name in atom.free for term in body for atom in atoms(term))
        if not is_argument:
            yield from unknowns(self.goal.term)
        if not is_argument or is_absurd(self.goal):
            for term in self._terms(statement.guard, values):
                yield from roots(self.where, term)
            yield ONE

    def _terms(self, proposition: Term, values: Values) -> list[Term]:
        return [self.where.simplify(term) for term, _ in facts_of(substitute(proposition, values))]

    def _through_bounds(self, term: Term, own: Statement) -> Term:
        """Each atom that holds the parameter gives way to its bound by another statement."""
        bounds = {
            atom: bound
            for atom in atoms(term)
            if PARAMETER.name in atom.free
            for other in self.statements
            if other is not own
            for bound in self._bounds(atom, other)
        }
        return replace_everywhere(term, bounds)

    def _bounds(self, atom: Term, statement: Statement) -> Iterator[Term]:
        matcher = Matcher(self.where, statement.names, atom.free)
        for trigger in statement.triggers:
            values = matcher.match(trigger, atom, {})
            for term in self._terms(statement.body, values) if values else ():
                if (slope := multiplier(term, atom)) is not ZERO:
                    yield subtract(atom, mul(inverse(slope), term))


def _in_variables(term: Term) -> tuple[Term, dict[str, Term]] | None:
    """The term with a variable for each atom, and the atoms; if the parameter is in none."""
    meanings = {f"?a{place}": atom for place, atom in enumerate(atoms(term))}
    if any(PARAMETER.name in atom.free for atom in meanings.values()):
        return None
    return replace_everywhere(term, {atom: variable(x) for x, atom in meanings.items()}), meanings


def roots(where: Context, term: Term) -> Iterator[Term]:
    """A value of the parameter at which the term is 0, if it can be solved for."""
    if not (named := _in_variables(term)):
        return
    plain, meanings = named
    # Only a guess is wanted, so a variable of unknown sign is taken to be positive.
    unsigned = [x for x in map(variable, sorted(plain.free)) if where.sign(x) == ANY_SIGN]
    hopeful = where.assuming(*[Fact(x, POSITIVE) for x in unsigned])
    if bound := solve(hopeful, Fact(hopeful.simplify(plain), NULL), PARAMETER.name):
        yield substitute(bound.value, meanings)


def stationary_points(where: Context, term: Term) -> Iterator[Term]:
    """Where a bound that holds for all values of the parameter is sharpest."""
    if PARAMETER.name not in term.free or not (named := _in_variables(term)):
        return
    plain, meanings = named
    try:
        slope = factored(where, where.simplify(derivative(where.simplify(plain), PARAMETER.name)))
    except Refused:
        return
    for base, degree in map(exponent, factors(slope)):
        if degree > 0 and base.op != "exp":
            yield from roots(where, substitute(base, meanings))
