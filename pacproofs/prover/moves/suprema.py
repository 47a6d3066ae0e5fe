"""A supremum is the least upper bound. So is an infimum, which is minus a supremum."""

from __future__ import annotations

from functools import partial
from itertools import islice

from pacproofs.kernel.algebra import add, subtract
from pacproofs.kernel.binders import body_at, guard_at
from pacproofs.kernel.goals import Goal, goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.propositions import facts_of
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NULL
from pacproofs.kernel.terms import Term, fresh
from pacproofs.prover.moves.binders_as_numbers import as_constants
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.linear_spans import quotient
from pacproofs.prover.moves.patterns import values_for
from pacproofs.prover.moves.scope import atoms, binders, calls, nearby_facts, nearby_terms, slope
from pacproofs.prover.moves.targets import is_inequality, undone

MOST_POINTS = 4
MOST_BOUNDS = 3


def one_term(lesson: Lesson) -> None:
    """A term is at most the supremum, and at most the sum if no term is negative."""
    start, terms = lesson.goal, nearby_terms(lesson.goal)
    index = fresh("i", start.variables)
    for binder in binders(terms, ("Sup", "Sum", "SumOver")):
        sign = None if binder.op == "Sup" else partial(as_constants, index=index)
        for at in _points(start, binder, terms)[:MOST_POINTS]:
            with lesson.trying():
                is_new = not lesson.knows(binder - body_at(binder, at), NONNEGATIVE)
                if is_new and _may_hold(lesson, binder, at):
                    lesson.apply("member", binder, at, index.name, by=sign)


def _points(of: Goal, binder: Term, terms: list[Term]) -> list[Term]:
    """A term of a sum is of use only if the goal has all of its values of functions."""
    if not binder.opaque or not binder.sort.is_scalar:
        return []
    points = values_for(of.context, binder.args[1], binder.args[0], terms, of.variables)
    if binder.op == "Sup":
        return points
    present = set(calls(of.term))
    return [at for at in points if present >= set(calls(of.context.simplify(body_at(binder, at))))]


def _may_hold(lesson: Lesson, binder: Term, at: Term) -> bool:
    """Whether the point may lie in the domain. What is opaque may follow from a general fact."""
    facts = [fact for fact in facts_of(guard_at(binder, at)) if not fact.term.opaque]
    goals = [goal(lesson.where, *fact) for fact in facts]
    return all(each.is_evident() or lesson.deducer.is_plausible(each) for each in goals)


def least_bound(lesson: Lesson) -> None:
    """Bound a supremum by what the goal needs, through a bound on its body."""
    start = lesson.goal
    suprema = binders(nearby_terms(start), ("Sup",))
    if start.signs == NULL and binders([start.term], ("Sup",)):
        lesson.have(start.term, NONNEGATIVE)
        lesson.have(start.term, NONPOSITIVE)
    if not is_inequality(start.signs):
        return
    options = ((supremum, bound) for supremum in suprema for bound in _bounds(lesson, supremum))
    for supremum, bound in islice(options, MOST_BOUNDS):
        with lesson.trying():
            if not lesson.knows(bound - supremum, NONNEGATIVE):
                index = fresh("i", start.variables)
                lesson.apply("least", supremum, bound, index.name, by=partial(_at_a_point, index))
                return


def _at_a_point(index: Term, lesson: Lesson) -> None:
    one_term(lesson)
    as_constants(lesson, index)


def _bounds(lesson: Lesson, supremum: Term) -> list[Term]:
    where, term = lesson.where, lesson.goal.term
    if supremum in atoms(term):
        targets = [term, *undone(where, term, [supremum])]
    else:
        facts = [fact for fact in nearby_facts(lesson.goal) if supremum in atoms(fact.term)]
        targets = [subtract(term, fact.term) for fact in facts]
        targets += [add(term, fact.term) for fact in facts if fact.signs == NULL]
    found = []
    for target in targets:
        with lesson.trying():
            rate = slope(where, target, supremum)
            if where.shows(rate, NEGATIVE) and supremum not in atoms(rate):
                found.append(factored(where, subtract(supremum, quotient(where, target, rate))))
    return found


def nonempty_domain(lesson: Lesson) -> None:
    """A supremum has a value, so a goal may be proved with a point of its domain at hand."""
    start = lesson.goal
    suprema = binders([start.term], ("Sup",))
    if start.signs != NONNEGATIVE or not suprema:
        return
    supremum, index = suprema[0], fresh("i", start.variables, suprema[0].args[1].sort)
    if values_for(
        start.context, supremum.args[1], supremum.args[0], nearby_terms(start), start.variables
    ):
        return

    def at_the_point(inner: Lesson) -> None:
        for each in suprema:
            with inner.trying():
                inner.apply("member", each, index, index.name)
        as_constants(inner, index)

    lesson.apply("least", supremum, supremum + start.term, index.name, by=at_the_point)
