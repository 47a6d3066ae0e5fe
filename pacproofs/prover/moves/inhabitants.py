"""A sum of positive terms over a set is positive, once the set is seen to have a member."""

from __future__ import annotations

from functools import partial

from pacproofs.kernel.binders import body_at, canonical, guard_at
from pacproofs.kernel.propositions import free_variables
from pacproofs.kernel.signs import NONPOSITIVE, NONZERO, NULL, POSITIVE
from pacproofs.kernel.terms import ONE, ZERO, Refused, Term, fresh
from pacproofs.prover.moves.binders_as_numbers import as_constants
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import binders, true_propositions


def learn_positive(lesson: Lesson, total: Term) -> None:
    if not lesson.knows(total, POSITIVE):
        lesson.apply("cases", total, (NONPOSITIVE, POSITIVE), by=partial(_absurd, total))


def _absurd(total: Term, lesson: Lesson) -> None:
    """A member is at hand; or a supremum has a value, or a sum is not 0, over the same set."""
    index = fresh("i", lesson.goal.variables, total.args[1].sort)
    terms = [lesson.goal.term, *[fact.term for fact in lesson.where.facts]]
    for point in (each for each in free_variables(*terms) if each.sort == index.sort):
        if lesson.knows(guard_at(total, point), POSITIVE):
            _positive_term(total, point, lesson)
            return
    terms += [each.args[0] for each in true_propositions(lesson.where, "convergent")]
    domain, at_a_member = canonical(guard_at(total, index)), partial(_positive_term, total, index)
    for other in binders(map(lesson.where.simplify, terms), ("Sup", "SumOver")):
        if other.args[1].sort != index.sort or canonical(guard_at(other, index)) is not domain:
            continue
        if other.op == "Sup":
            lesson.apply("least", other, other - 1, index.name, by=at_a_member)
            return
        if lesson.knows(other, NONZERO):
            lesson.apply("termwise", ((ONE, other),), ZERO, index.name, NULL, by=at_a_member)
            return
    raise Refused("the set may be empty")


def _positive_term(total: Term, point: Term, lesson: Lesson) -> None:
    index = fresh("j", lesson.goal.variables | point.free)
    lesson.have(body_at(total, point), POSITIVE)
    lesson.apply("member", total, point, index.name, by=partial(as_constants, index=index))
