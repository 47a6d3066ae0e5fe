"""The union bound for an event that needs one of some others, as a large sum needs a large term."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from pacproofs.kernel.binders import body_at, guard_at
from pacproofs.kernel.goals import require
from pacproofs.kernel.propositions import for_all
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, Fact
from pacproofs.kernel.terms import MINUS_ONE, ONE, Term, fresh, node
from pacproofs.prover.moves.families import BinderFamily, FamilyMember, families
from pacproofs.prover.moves.lessons import Lesson, Method
from pacproofs.prover.moves.scope import atoms, binders, sum_over
from pacproofs.prover.moves.unions import counted, unions

_SUMS = ("Sum", "SumOver")


class Cover(NamedTuple):
    """The chance that one of some events occurs, or the sum of their chances."""

    bound: Term
    body: Term
    """Its mean is the bound. It is below 1 only at an outcome at which none of them occurs."""
    point: Term
    guard: Term
    event: Term
    exclude: Method
    """At such an outcome, it learns that the event at the point does not occur."""


def covering(lesson: Lesson) -> None:
    ours = atoms(lesson.goal.term)
    for family in (each for each in families(lesson) if each.first.op == "Mean"):
        events = [m for m in family.members if m.value in ours and _is_comparison(m.body)]
        events = [each for each in events if binders([each.body], _SUMS)]
        for event, cover in product(events, _covers(lesson, family) if events else ()):
            with lesson.trying():
                _learn(lesson, family, event, cover)


def _is_comparison(indicator: Term) -> bool:
    return [atom.op for atom in atoms(indicator)] == ["le"]


def _covers(lesson: Lesson, family: BinderFamily) -> Iterator[Cover]:
    for _, member, union in unions(lesson):
        if member in family.members and (member.body is union.event) == union.is_denied:
            exclude = partial(union.use, union.point)
            yield Cover(member.value, member.body, union.point, union.guard, union.failure, exclude)
    for total in (each for each in atoms(lesson.goal.term) if each.op in _SUMS):
        point = fresh("j", lesson.goal.variables | family.index.free, total.args[1].sort)
        chance, guard = body_at(total, point), guard_at(total, point)
        if chance.op == "Mean" and chance.args[2] is family.first.args[2]:
            event = body_at(chance, family.index)
            count = family.where.simplify(sum_over(event, point, guard))
            yield Cover(total, count, point, guard, event, partial(counted, count, point))


def _learn(lesson: Lesson, family: BinderFamily, event: FamilyMember, cover: Cover) -> None:
    indicator = lesson.where.simplify(cover.event)
    require(_is_comparison(indicator), "the events are no comparisons")
    require(lesson.would_suffice(Fact(cover.bound - event.value, NONNEGATIVE)), "it is of no use")
    if cover.bound.op != "Mean":
        lesson.apply("swap", cover.bound)
    (theirs,), (ours,) = atoms(indicator), atoms(event.body)
    denial = node("gt" if indicator is theirs else "le", *theirs.args)

    def at_an_outcome(inner: Lesson) -> None:
        inner.apply("cases", cover.body - 1, (NONNEGATIVE, NEGATIVE))
        inner.have_for_all(for_all([cover.point], cover.guard, denial), cover.point, cover.exclude)
        inner.have(ours.args[1], NEGATIVE if event.body is ours else NONNEGATIVE)

    family.learn(
        lesson, {family.over(cover.body): ONE, event: MINUS_ONE}, NONNEGATIVE, at_an_outcome
    )
