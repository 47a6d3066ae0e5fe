"""The signs of sums and means, and the cases of an absolute value or a maximum that has them."""

from __future__ import annotations

from pacproofs.kernel.algebra import exponent, subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import ANY_SIGN, NEGATIVE, NONNEGATIVE, NULL, POSITIVE
from pacproofs.kernel.terms import ONE, Term, subterms
from pacproofs.prover.moves.families import MEASURES, families
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import atoms, binders


def signs_of_sums(lesson: Lesson) -> None:
    """A strict sign is looked for only where the goal seems to need one."""
    start = lesson.goal
    present = binders([start.term], MEASURES)
    for family in families(lesson) if present else ():
        for member in family.members:
            if member.value not in present or not member.value.opaque:
                continue
            with lesson.trying():
                family.learn(lesson, {member: ONE}, NONNEGATIVE)
            if lesson.knows(member.value, NONNEGATIVE) and _may_not_vanish(start, member.value):
                with lesson.trying():
                    family.learn(lesson, {member: ONE}, POSITIVE)


def _may_not_vanish(of: Goal, binder: Term) -> bool:
    singular = [part for part in subterms(of.term) if part.op in ("log", "pow")]
    singular = [part for part in singular if part.op == "log" or exponent(part)[1] <= 1]
    return not of.signs & NULL or any(binder in atoms(part.args[0]) for part in singular)


def kinks(lesson: Lesson) -> None:
    """On each side of the kink the goal is linear in what stands under it."""
    for part in subterms(lesson.goal.term):
        if part.op in ("abs", "max") and any(a.op in (*MEASURES, "Sup") for a in atoms(part)):
            margin = part.args[0] if part.op == "abs" else subtract(*part.args)
            lesson.close("cases", margin, (NEGATIVE, ANY_SIGN - NEGATIVE))
            return
