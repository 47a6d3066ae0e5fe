"""The union bound, over a range or a finite set of events."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pacproofs.kernel.binders import body_at, guard_at
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.propositions import TRUE, conjunction, conjuncts
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE
from pacproofs.kernel.terms import MINUS_ONE, ONE, Term, fresh, node, replace, substitute, subterms
from pacproofs.prover.moves.families import BinderFamily, FamilyMember, families
from pacproofs.prover.moves.general_facts import specialised
from pacproofs.prover.moves.lessons import Lesson, Method
from pacproofs.prover.moves.scope import atoms, binders, slope, sum_over
from pacproofs.prover.moves.suprema import learn_below, one_term
from pacproofs.prover.shapes import multiplier

_FALSE = node("not", TRUE)


class Union(NamedTuple):
    """The event that something goes wrong at some index, at which a guard holds."""

    point: Term
    guard: Term
    failure: Term
    event: Term
    """The atom that says that nothing goes wrong; or, if it `is_denied`, that something does."""
    is_denied: bool

    @property
    def success(self) -> Term:
        return node("not", self.event) if self.is_denied else self.event

    def use(self, point: Term, lesson: Lesson) -> None:
        """Where nothing goes wrong, learn that nothing does at a point."""
        if self.event.op != "ForAll":
            one_term(lesson)
            return
        if self.event.args[0] is not _FALSE:
            with lesson.trying():
                lesson.apply("specialise", self.event, (point,))
                return
        failure = substitute(self.failure, {self.point.name: point})
        absurd = partial(specialised, self.event, (point,))
        lesson.apply("cases", failure, (POSITIVE, NONPOSITIVE), by=absurd)

    def succeed(self, lesson: Lesson, no_failure: Method) -> None:
        """Learn that nothing goes wrong. The method is for one index."""
        if self.event.op == "ForAll":
            lesson.have_for_all(self.event, self.point, no_failure)
            return
        margin = self.event.args[1]
        supremum = binders([margin], ("Sup",))[0]
        bound = lesson.where.simplify(supremum - margin / slope(lesson.where, margin, supremum))
        if self.is_denied:
            learn_below(lesson, supremum, bound, self.point, no_failure)
        else:
            lesson.apply("least", supremum, bound, self.point.name, by=no_failure)


def unions(lesson: Lesson) -> list[tuple[BinderFamily, FamilyMember, Union]]:
    """Those whose chances are in the goal."""
    return [
        (family, member, union)
        for family in families(lesson)
        if family.first.op == "Mean"
        for member in family.members
        if member.value in atoms(lesson.goal.term)
        for union in _unions(family, member, lesson.goal)
    ]


def union_bound(lesson: Lesson) -> None:
    for family, member, union in unions(lesson):
        with lesson.trying():
            _learn(lesson, family, member, union)


def _unions(family: BinderFamily, member: FamilyMember, of: Goal) -> Iterator[Union]:
    """For an event that is a quantifier, or that compares a supremum with a bound."""
    events = atoms(member.body)
    if len(events) != 1 or events[0].op not in ("ForAll", "le"):
        return
    (event,) = events
    for binder in (part for part in subterms(event) if part.op in ("ForAll", "Sup")):
        index = fresh("j", of.variables | family.index.free, binder.args[1].sort)
        parts, body = conjuncts(guard_at(binder, index)), body_at(binder, index)
        random = [part for part in parts if family.varies(part)]
        holds = body if binder.op == "ForAll" else replace(event, binder, body)
        reaches = event.op == "le" and family.where.shows(
            multiplier(event.args[1], binder), POSITIVE
        )
        fails = holds if reaches else node("not", holds)
        failure = conjunction(random if holds is _FALSE else [*random, fails])
        guard = conjunction(part for part in parts if part not in random)
        yield Union(index, guard, failure, event, reaches)


def _learn(lesson: Lesson, family: BinderFamily, member: FamilyMember, union: Union) -> None:
    """The number of failures is at least 1 if there is one, and its mean is the union's bound."""
    count = family.where.simplify(sum_over(union.failure, union.point, union.guard))
    bound = sum_over(family.binder(union.failure), union.point, union.guard)
    mean_count = family.over(count)
    is_success = (member.body is union.event) != union.is_denied
    weights = {mean_count: ONE, member: ONE if is_success else MINUS_ONE}
    if is_success:
        weights[FamilyMember(ONE, ONE)] = MINUS_ONE

    def at_an_outcome(inner: Lesson) -> None:
        def each_case(case: Goal) -> Proof:
            return inner.proof(case, succeeds)

        def succeeds(case: Lesson) -> None:
            if case.knows(count - 1, NEGATIVE):
                union.succeed(case, partial(counted, count, union.point))

        inner.close("cases", count - 1, (NEGATIVE, NONNEGATIVE), by=each_case)

    if not lesson.knows(bound - mean_count.value, NULL):
        lesson.apply("swap", bound)
    family.learn(lesson, weights, NONNEGATIVE, at_an_outcome)


def counted(count: Term, point: Term, lesson: Lesson) -> None:
    """Learn that the event at a point is among those of a count."""
    lesson.apply("member", count, point, fresh("k", lesson.goal.variables).name)
