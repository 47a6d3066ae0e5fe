"""The signs of sums and means, and the cases of an absolute value or a maximum that has them."""

from __future__ import annotations

from pacproofs.kernel.algebra import exponent, subtract
from pacproofs.kernel.signs import ANY_SIGN, NEGATIVE, NONNEGATIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, Term, subterms
from pacproofs.prover.moves.families import BinderFamily
from pacproofs.prover.moves.inhabitants import learn_positive
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import MEASURES, atoms, binders, nearby_terms

MOST_SIGNS = 4


def signs_of_sums(lesson: Lesson) -> None:
    found = [each for each in binders(nearby_terms(lesson.goal), MEASURES) if each.sort.is_scalar]
    strict = not lesson.goal.signs & NULL
    hoped = [Fact(each, POSITIVE if strict else NONNEGATIVE) for each in found[:MOST_SIGNS]]
    if hoped and lesson.goal.signs != NULL and lesson.would_suffice(*hoped):
        learn_signs(lesson, found[:MOST_SIGNS], strict=strict)


def signs_at_singularities(lesson: Lesson) -> None:
    """For what stands under a logarithm or a root, or in a divisor."""
    functions = [part for part in subterms(lesson.goal.term) if part.op in ("log", "pow")]
    singular = [part.args[0] for part in functions if exponent(part)[1] <= 1]
    learn_signs(lesson, binders(singular, MEASURES), strict=True)


def learn_signs(lesson: Lesson, wanted: list[Term], *, strict: bool) -> None:
    for binder in (each for each in wanted if each.opaque and each.sort.is_scalar):
        family = BinderFamily(lesson, [binder])
        with lesson.trying():
            family.learn(lesson, {family.member(binder): ONE}, NONNEGATIVE)
        if strict and lesson.knows(binder, NONNEGATIVE):
            with lesson.trying():
                if binder.op == "SumOver":
                    learn_positive(lesson, binder)
                else:
                    family.learn(lesson, {family.member(binder): ONE}, POSITIVE)


def kinks(lesson: Lesson) -> None:
    """On each side of the kink the goal is linear in what stands under it."""
    for part in subterms(lesson.goal.term):
        if part.op in ("abs", "max") and any(a.op in (*MEASURES, "Sup") for a in atoms(part)):
            margin = part.args[0] if part.op == "abs" else subtract(*part.args)
            lesson.close("cases", margin, (NEGATIVE, ANY_SIGN - NEGATIVE))
            return
