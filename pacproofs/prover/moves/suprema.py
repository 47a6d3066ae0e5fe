"""A supremum is the least upper bound. So is an infimum, which is minus a supremum."""

from __future__ import annotations

from functools import partial
from itertools import islice

from flint import fmpq

from pacproofs.kernel.algebra import add, exponent, subtract
from pacproofs.kernel.binders import body_at, guard_at
from pacproofs.kernel.goals import Goal, goal, require
from pacproofs.kernel.normal import factored
from pacproofs.kernel.propositions import facts_of, for_all
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, Refused, Term, fresh, node, number, variable
from pacproofs.prover.moves.binders_as_numbers import as_constants
from pacproofs.prover.moves.families import BinderFamily
from pacproofs.prover.moves.laws import Law
from pacproofs.prover.moves.lessons import Lesson, Method
from pacproofs.prover.moves.linear_spans import monomials, quotient
from pacproofs.prover.moves.patterns import values_for
from pacproofs.prover.moves.scope import (
    atoms,
    binders,
    calls,
    nearby_facts,
    nearby_terms,
    slope,
    sum_over,
)
from pacproofs.prover.moves.targets import is_inequality, undone

MOST_POINTS = 4
MOST_BOUNDS = 3

_S, _X = map(variable, "sx")
_GAP = Law(
    (Fact(_X, POSITIVE), Fact(_S - 1 / _X, NONNEGATIVE)), Fact(_X - 1 / (1 + _S), NONNEGATIVE)
)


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
    if binder.op == "Sup" and (stationary := _stationary_points(of, binder)):
        return stationary
    points = values_for(of.context, binder.args[1], binder.args[0], terms, of.variables)
    if binder.op == "Sup":
        return points
    present = set(calls(of.term))
    return [at for at in points if present >= set(calls(of.context.simplify(body_at(binder, at))))]


def _stationary_points(of: Goal, supremum: Term) -> list[Term]:
    """For a body whose slope has just two powers of the index, as that of a/x + bx has."""
    x = fresh("x", of.variables | supremum.free, supremum.args[1].sort)
    body = of.context.simplify(body_at(supremum, x))
    if not x.sort.is_scalar or any(x.name in each.free for each in atoms(body)):
        return []
    try:
        rate = slope(of.context, body, x)
    except Refused:
        return []
    weights = monomials(of.context, rate, lambda factor: x.name in factor.free)
    powers = [(x, fmpq(0)) if each is ONE else exponent(each) for each in weights]
    if len(powers) != 2 or any(base is not x for base, _ in powers):
        return []
    (first, second), degree = weights.values(), powers[0][1] - powers[1][1]
    if degree < 0:
        first, second, degree = second, first, -degree
    return [(-second / first) ** number(1 / degree)]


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
                method = partial(_at_a_point, variable(index.name, supremum.args[1].sort))
                if start.signs == POSITIVE:
                    with lesson.trying():
                        learn_below(lesson, supremum, bound, index, method)
                        return
                lesson.apply("least", supremum, bound, index.name, by=method)
                return


def _at_a_point(index: Term, lesson: Lesson) -> None:
    """A body with no function in it, as that of an operator norm, is taken at the same point."""
    one_term(lesson)
    for other in binders([lesson.goal.term], ("Sup",)):
        if not calls(other) and other.args[1].sort == index.sort:
            with lesson.trying():
                lesson.apply("member", other, index, index.name)
    as_constants(lesson, index)


def learn_below(lesson: Lesson, supremum: Term, bound: Term, index: Term, by: Method) -> None:
    """Finitely many terms below a bound leave a gap, since the inverse gaps have a finite sum."""
    require(index.sort == supremum.args[1].sort, "the index is of another sort")
    body, guard = body_at(supremum, index), guard_at(supremum, index)
    total = sum_over(1 / (bound - body), index, guard)
    require(total.op == "Sum", "the terms may be infinitely many")
    each = for_all([index], guard, node("lt", body, bound))
    other = fresh("k", lesson.goal.variables | index.free)

    def at(point: Term, inner: Lesson) -> None:
        inner.apply("specialise", each, (point,))

    def within_the_gap(inner: Lesson) -> None:
        at(index, inner)
        inner.apply("member", total, index, other.name, by=partial(at, other))
        _GAP.settle(inner, x=bound - body, s=total)

    simplified = lesson.where.simplify(total)
    require(simplified.op == "Sum", "the sum has been worked out")
    lesson.have_for_all(each, index, by)
    family = BinderFamily(lesson, [simplified])
    family.learn(lesson, {family.member(family.first): ONE}, NONNEGATIVE, partial(at, family.index))
    lesson.apply("least", supremum, bound - 1 / (1 + total), index.name, by=within_the_gap)
    lesson.have(bound - supremum, POSITIVE)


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
    if not is_inequality(start.signs) or not suprema:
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

    def by_a_contradiction(inner: Lesson) -> None:
        inner.apply("least", supremum, supremum - 1, index.name, by=positive_at_the_point)

    def positive_at_the_point(inner: Lesson) -> None:
        inner.have(start.term, POSITIVE, at_the_point)

    if start.signs == POSITIVE:
        lesson.apply("cases", start.term, (NONPOSITIVE, POSITIVE), by=by_a_contradiction)
    else:
        lesson.apply("least", supremum, supremum + start.term, index.name, by=at_the_point)
