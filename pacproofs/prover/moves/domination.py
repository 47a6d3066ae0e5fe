"""A mean, a sum over a set or a supremum converges if others that do dominate it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from pacproofs.kernel.binders import body_at, canonical, guard_at
from pacproofs.kernel.goals import inside
from pacproofs.kernel.rules.measures import Multiples
from pacproofs.kernel.signs import POSITIVE
from pacproofs.kernel.terms import ONE, ZERO, Term, fresh, node, number
from pacproofs.prover.moves.families import BinderFamily
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import binders, symbols, true_propositions
from pacproofs.prover.rationals import exact

MOST_MAJORANTS = 4


def dominated(lesson: Lesson) -> None:
    start = lesson.goal
    if start.term.op != "convergent" or not start.signs & POSITIVE:
        return
    binder = start.term.args[0]
    if binder.op not in ("Mean", "SumOver", "Sup"):
        return
    index = fresh("i", start.variables, binder.args[1].sort)
    for majorants, level in islice(_majorants(lesson, binder, index), MOST_MAJORANTS):
        with lesson.trying():
            lesson.close("dominated", majorants, level, index.name)
            return


def _convergent_beside(lesson: Lesson, binder: Term, index: Term) -> list[Term]:
    """The binders over the same domain that are known to converge."""
    found = binders([fact.term for fact in lesson.where.facts], (binder.op,))
    found += [each.args[0] for each in true_propositions(lesson.where, "convergent")]
    domain = canonical(guard_at(binder, index))
    return [
        other
        for other in dict.fromkeys(found)
        if (other.op, other.args[1].sort) == (binder.op, index.sort)
        if canonical(guard_at(other, index)) is domain
    ]


def _majorants(lesson: Lesson, binder: Term, index: Term) -> Iterator[tuple[Multiples, Term]]:
    where, others = inside(lesson.where, binder, index), _convergent_beside(lesson, binder, index)
    body = where.simplify(body_at(binder, index))
    for other in others:
        if where.simplify(body_at(other, index)) is body:
            yield ((ONE, other),), ZERO
    if binder.op == "Sup":
        return
    bound = None if body.sort.is_array else exact(abs(where.enclose(body)).high)
    if bound is not None and binder.op == "Mean":
        yield (), number(bound)
    counts = [other for other in others if other.args[0] is ONE]
    if bound is not None and counts:
        yield ((number(bound), counts[0]),), ZERO
    related = [other for other in others if symbols(other) & symbols(binder)]
    if related and binder.op == "Mean" and body.sort.is_scalar:
        yield from _by_linearity(lesson, binder, related)
    if related or binder.op == "Mean":
        yield (
            tuple((ONE, other) for other in related[:MOST_MAJORANTS]),
            ONE if binder.op == "Mean" else ZERO,
        )


def _by_linearity(
    lesson: Lesson, mean: Term, others: list[Term]
) -> Iterator[tuple[Multiples, Term]]:
    family = BinderFamily(lesson, [other for other in others if other.sort.is_scalar] or others)
    weights, rest = family.span()[0].express(family.vector(body_at(mean, family.index)))
    if not rest:
        sizes = {member.binder: node("abs", weight) for member, weight in weights.items()}
        yield tuple((size, other) for other, size in sizes.items() if other), sizes.get(None, ZERO)
