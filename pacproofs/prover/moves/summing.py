"""Summing a hypothesis that holds at every index, or taking its mean."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from pacproofs.kernel.algebra import factors, mul
from pacproofs.kernel.goals import require
from pacproofs.kernel.propositions import COMPARISONS
from pacproofs.kernel.signs import NONNEGATIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, Term, substitute
from pacproofs.prover.moves.families import BinderFamily, FamilyMember, Weights, families
from pacproofs.prover.moves.general_facts import opened, specialised
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.linear_spans import as_term, combined
from pacproofs.prover.moves.patterns import values_for
from pacproofs.prover.moves.scope import atoms, binders, calls, true_propositions
from pacproofs.prover.moves.term_facts import said_of

MOST_INSTANCES = 8
MOST_CHOICES = 4
MOST_FACTORS = 3


def within_known_sums(lesson: Lesson) -> None:
    """For a hypothesis whose terms telescope, or are those of sums that occur."""
    for family in families(lesson):
        _sum_instances(lesson, family, family.members, is_bold=False)


def with_new_sums(lesson: Lesson) -> None:
    """A hypothesis on the goal's own terms may be weighted, and what is left becomes a new sum."""
    ours = atoms(lesson.goal.term)
    for family in families(lesson):
        members = [member for member in family.members if member.value in ours]
        _sum_instances(lesson, family, members, is_bold=True)


def facts_about_means(lesson: Lesson) -> None:
    """What is said of the mean of each term of a sequence is said of the goal's terms."""
    means = [each for each in atoms(lesson.goal.term) if each.op == "Mean"]
    ours = {each for mean in means for each in calls(mean)}
    for said in islice(said_of(lesson, *means), MOST_INSTANCES) if means else ():
        sides = said.proposition.args if said.proposition.op in COMPARISONS else ()
        theirs = binders(map(lesson.where.simplify, sides), ("Mean",))
        if theirs and all(ours.issuperset(calls(each)) for each in theirs):
            with lesson.trying():
                said.learn(lesson)


def _sum_instances(
    lesson: Lesson, family: BinderFamily, members: list[FamilyMember], *, is_bold: bool
) -> None:
    for statement, values, fact in islice(_instances(lesson, family, members), MOST_INSTANCES):
        method = partial(specialised, statement, values)
        for weight in _factors(family, members, fact.term) if is_bold else [ONE]:
            with lesson.trying():
                weights = _weights(family, weight * fact.term, is_bold=is_bold)
                keeps_signs = family.first.op == "Mean" and weight is ONE
                signs = fact.signs if keeps_signs else fact.signs | NULL
                family.learn(lesson, weights, signs, method)


def _factors(family: BinderFamily, members: list[FamilyMember], term: Term) -> list[Term]:
    """What varies in the coefficient that a body gives to an atom of the hypothesis."""
    theirs = [atom for atom in atoms(family.where.simplify(term)) if family.varies(atom)]
    found = [
        mul(*[factor for factor in factors(monomial) if factor is not atom])
        for member in members
        for monomial in family.vector(member.body)
        for atom in theirs
        if atom in factors(monomial)
    ]
    return list(dict.fromkeys([ONE, *found]))[:MOST_FACTORS]


def _instances(
    lesson: Lesson, family: BinderFamily, members: list[FamilyMember]
) -> Iterator[tuple[Term, tuple[Term, ...], Fact]]:
    term, targets = lesson.goal.term, [member.body for member in members]
    names = {each.name for body in targets for each in calls(body)}
    known = lesson.goal.variables | family.index.free
    for statement in true_propositions(lesson.where, "ForAll"):
        if names.isdisjoint(each.name for each in calls(statement)):
            continue
        unknowns, facts = opened(statement, known)
        for fact in (fact for fact in facts if fact.signs in (NULL, POSITIVE, NONNEGATIVE)):
            family.charge(fact.term.size)
            options = [_values(family, x, fact.term, [*targets, term], known) for x in unknowns]
            choices = (each for each in product(*options) if any(map(family.varies, each)))
            for values in islice(choices, MOST_CHOICES):
                at = {x.name: value for x, value in zip(unknowns, values, strict=True)}
                yield statement, values, Fact(substitute(fact.term, at), fact.signs)


def _values(
    family: BinderFamily, unknown: Term, pattern: Term, targets: list[Term], known: frozenset[str]
) -> list[Term]:
    """Where no function says what it is, the unknown may be the index."""
    fallback = [family.index] if family.index.sort == unknown.sort else []
    return values_for(family.where, unknown, pattern, targets, known) or fallback


def _weights(family: BinderFamily, term: Term, *, is_bold: bool) -> Weights:
    body = family.where.simplify(term)
    weights, rest = family.span(body)[0].express(family.vector(body))
    require(any(member.binder and member.body.opaque for member in weights), "it bears on no sum")
    if not rest:
        return weights
    may_add_sum = is_bold and family.is_bounded_range
    require(may_add_sum or not any(each.opaque for each in rest), "no sum is known for the rest")
    return combined(family.where, weights, ONE, {family.over(as_term(rest)): ONE})
