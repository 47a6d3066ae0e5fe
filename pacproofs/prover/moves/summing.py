"""Summing a hypothesis that holds at every index, or taking its mean."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from pacproofs.kernel.binders import body_at
from pacproofs.kernel.goals import require
from pacproofs.kernel.propositions import COMPARISONS, conjuncts, facts_of
from pacproofs.kernel.signs import NONNEGATIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, Term, fresh, substitute
from pacproofs.prover.moves.families import Family, families
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.patterns import values_for
from pacproofs.prover.moves.scope import atoms, calls, true_propositions
from pacproofs.prover.moves.spans import as_term, combined

MOST_INSTANCES = 8
MOST_CHOICES = 4


def opened(statement: Term, taken: frozenset[str]) -> tuple[list[Term], list[Fact]]:
    """New variables for those of a general fact, and what it says of numbers at them."""
    unknowns: list[Term] = []
    while statement.op == "ForAll":
        unknowns.append(fresh("x", taken, statement.args[1].sort))
        statement, taken = body_at(statement, unknowns[-1]), taken | unknowns[-1].free
    parts = [part for part in conjuncts(statement) if part.op in COMPARISONS]
    return unknowns, [f for part in parts if part.args[0].sort.is_scalar for f in facts_of(part)]


def sum_hypotheses(lesson: Lesson) -> None:
    """It telescopes where it can. What no known sum accounts for becomes a new sum."""
    start = lesson.goal
    for family in families(lesson):
        instances = _instances(lesson, family, start.term)
        for statement, values, fact in islice(instances, MOST_INSTANCES):
            with lesson.trying():
                _sum(lesson, family, statement, values, fact)


def _instances(
    lesson: Lesson, family: Family, term: Term
) -> Iterator[tuple[Term, tuple[Term, ...], Fact]]:
    ours = [member for member in family.members if member.value in atoms(term)]
    targets = [member.body for member in ours]
    names = {each.name for body in targets for each in calls(body)}
    known = lesson.goal.variables | family.index.free
    for statement in true_propositions(lesson.where, "ForAll"):
        if names.isdisjoint(each.name for each in calls(statement)):
            continue
        unknowns, facts = opened(statement, known)
        for fact in (fact for fact in facts if fact.signs in (NULL, POSITIVE, NONNEGATIVE)):
            family.charge(fact.term.size)
            options = [
                values_for(family.where, x, fact.term, [*targets, term], known) for x in unknowns
            ]
            choices = (each for each in product(*options) if any(map(family.varies, each)))
            for values in islice(choices, MOST_CHOICES):
                at = {x.name: value for x, value in zip(unknowns, values, strict=True)}
                yield statement, values, Fact(substitute(fact.term, at), fact.signs)


def _sum(
    lesson: Lesson, family: Family, statement: Term, values: tuple[Term, ...], fact: Fact
) -> None:
    body = family.where.simplify(fact.term)
    weights, rest = family.span(body)[0].express(family.vector(body))
    require(any(member.binder and member.body.opaque for member in weights), "it bears on no sum")
    if rest:
        is_plain = not any(monomial.opaque for monomial in rest)
        require(is_plain or family.is_bounded_range, "what is left may not converge")
        weights = combined(family.where, weights, ONE, {family.over(as_term(rest)): ONE})

    def at_the_index(inner: Lesson) -> None:
        inner.apply("specialise", statement, values)
        inner.conclude()

    is_strict = family.first.op == "Mean" and fact.signs == POSITIVE
    family.learn(lesson, weights, fact.signs if is_strict else fact.signs | NULL, at_the_index)
