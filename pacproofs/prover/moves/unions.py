"""The union bound, over a range or a finite set of events."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pacproofs.kernel.binders import body_at, guard_at
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.propositions import TRUE, conjunction, conjuncts
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE
from pacproofs.kernel.terms import MINUS_ONE, ONE, Term, fresh, node, replace, subterms
from pacproofs.prover.moves.families import BinderFamily, FamilyMember, families
from pacproofs.prover.moves.lessons import Lesson, Method
from pacproofs.prover.moves.scope import atoms, binders, slope

_FALSE = node("not", TRUE)


class Union(NamedTuple):
    """The event that something goes wrong at some index, at which a guard holds."""

    point: Term
    guard: Term
    failure: Term


def sum_over(body: Term, index: Term, guard: Term) -> Term:
    """Between two ends, if the guard gives a range of integers."""
    parts = conjuncts(guard)
    pairs = [part.args for part in parts if part.op == "le"]
    pairs += [part.args[::-1] for part in parts if part.op == "ge"]
    lows = [low for low, high in pairs if high is index]
    highs = [high for low, high in pairs if low is index]
    is_whole = any(part.op == "whole" and part.args[0] is index for part in parts)
    if is_whole and len(parts) == 3 and len(lows) == len(highs) == 1:
        return node("Sum", body, index, *lows, *highs)
    return node("SumOver", body, index, guard)


def union_bound(lesson: Lesson) -> None:
    start = lesson.goal
    for family in (each for each in families(lesson) if each.first.op == "Mean"):
        for member in (each for each in family.members if each.value in atoms(start.term)):
            for union in _unions(family, member, start):
                with lesson.trying():
                    _learn(lesson, family, member, union)


def _unions(family: BinderFamily, member: FamilyMember, of: Goal) -> Iterator[Union]:
    """For an event that is a quantifier, or that compares a supremum with a bound."""
    events = atoms(member.body)
    if len(events) != 1 or events[0].op not in ("ForAll", "le"):
        return
    for binder in (part for part in subterms(events[0]) if part.op in ("ForAll", "Sup")):
        index = fresh("j", of.variables | family.index.free, binder.args[1].sort)
        parts, body = conjuncts(guard_at(binder, index)), body_at(binder, index)
        random = [part for part in parts if family.varies(part)]
        holds = body if binder.op == "ForAll" else replace(events[0], binder, body)
        failure = conjunction(random if holds is _FALSE else [*random, node("not", holds)])
        yield Union(index, conjunction(part for part in parts if part not in random), failure)


def _learn(lesson: Lesson, family: BinderFamily, member: FamilyMember, union: Union) -> None:
    """The number of failures is at least 1 if there is one, and its mean is the union's bound."""
    (event,) = atoms(member.body)
    count = family.where.simplify(sum_over(union.failure, union.point, union.guard))
    bound = sum_over(family.binder(union.failure), union.point, union.guard)
    counted = family.over(count)
    is_success = member.body is event
    weights = {counted: ONE, member: ONE if is_success else MINUS_ONE}
    if is_success:
        weights[FamilyMember(ONE, ONE)] = MINUS_ONE

    def no_failure(inner: Lesson) -> None:
        inner.apply("member", count, union.point, fresh("k", inner.goal.variables).name)

    def at_an_outcome(inner: Lesson) -> None:
        def each_case(case: Goal) -> Proof:
            return inner.proof(case, succeeds)

        def succeeds(case: Lesson) -> None:
            if case.knows(count - 1, NEGATIVE):
                _succeed(case, event, union.point, no_failure)

        inner.close("cases", count - 1, (NEGATIVE, NONNEGATIVE), by=each_case)

    if not lesson.knows(bound - counted.value, NULL):
        lesson.apply("swap", bound)
    family.learn(lesson, weights, NONNEGATIVE, at_an_outcome)


def _succeed(lesson: Lesson, event: Term, index: Term, no_failure: Method) -> None:
    """Learn that the event holds, since it fails at no index."""
    if event.op == "ForAll":

        def each_index(inner: Lesson) -> None:
            inner.close("introduce", index.name, by=lambda side: inner.proof(side, no_failure))

        lesson.have(event, POSITIVE, each_index)
        return
    margin = event.args[1]
    supremum = binders([margin], ("Sup",))[0]
    bound = supremum - margin / slope(lesson.where, margin, supremum)
    lesson.apply("least", supremum, bound, index.name, by=no_failure)
