"""Linearity: a linear relation between bodies holds between their sums or their means."""

from __future__ import annotations

from functools import partial

from pacproofs.kernel.signs import NULL
from pacproofs.kernel.terms import MINUS_ONE, ONE, subterms
from pacproofs.prover.moves.families import BinderFamily, FamilyMember, Weights, families, total
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.linear_spans import combined
from pacproofs.prover.moves.scope import MEASURES, binders, inner_binders

MOST_REWRITINGS = 3


def linearity(lesson: Lesson) -> None:
    for _ in range(MOST_REWRITINGS):
        if not _rewrite_inner(lesson):
            break
    for family in families(lesson):
        _plain_parts(lesson, family)
        for member, weights in family.span()[1].items():
            with lesson.trying():
                family.learn(lesson, _relation(family, member, weights), NULL)


def _relation(family: BinderFamily, member: FamilyMember, weights: Weights) -> Weights:
    return combined(family.where, {member: ONE}, MINUS_ONE, weights)


def _rewrite_inner(lesson: Lesson) -> bool:
    """A binder within another is rewritten, since the outer body changes with it."""
    outer = binders([lesson.goal.term], MEASURES)
    nested = {inner for binder in outer for inner in inner_binders(binder, MEASURES)}
    for family in families(lesson) if nested else ():
        for member, weights in family.span()[1].items():
            value = total(weights)
            if member.value in nested and member.value not in subterms(value, under_binders=True):
                with lesson.trying():
                    method = partial(family.compare, weights=_relation(family, member, weights))
                    lesson.replace(member.value, value, method)
                    return True
    return False


def _plain_parts(lesson: Lesson, family: BinderFamily) -> None:
    """Let a part of a body that is plain arithmetic have its own sum, which can be evaluated."""
    if family.first.op != "Sum" or not family.is_bounded_range:
        return
    bodies = [member.body for member in family.members if member.body.opaque]
    for monomial in dict.fromkeys(each for body in bodies for each in family.vector(body)):
        if family.varies(monomial) and not monomial.opaque:
            with lesson.trying():
                family.members.append(family.over(monomial))
