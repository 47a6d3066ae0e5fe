"""A quadratic form a s^2 - 2 b s t + c t^2 that is never negative has b^2 <= a c.

That is the inequality of Cauchy and Schwarz, for arrays, sums and means alike.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pacproofs.kernel.contexts import context
from pacproofs.kernel.signs import NONNEGATIVE, POSITIVE, Fact
from pacproofs.kernel.terms import HALF, ONE, ZERO, Term, substitute, variable
from pacproofs.prover.moves.laws import Law
from pacproofs.prover.moves.lessons import Lesson

_A, _B, _C = map(variable, "abc")
_DISCRIMINANT = Fact(_A * _C - _B * _B, NONNEGATIVE)
# At (c, b) and (b, a) the form is c and a times the discriminant. (1, b) serves if a = c = 0.
_POINTS = ((ONE, ZERO), (ZERO, ONE), (_C, _B), (_B, _A), (ONE, _B))
_FORMS = tuple(Fact(_A * s * s - 2 * _B * s * t + _C * t * t, NONNEGATIVE) for s, t in _POINTS)
_SEMIDEFINITE = (*_FORMS[:2], _DISCRIMINANT)


def _by_diagonal(lesson: Lesson) -> None:
    """Where a or c is positive, one of the forms is enough."""
    for entry, form in ((_A, _FORMS[3]), (_C, _FORMS[2])):
        positive, lesson.goal = lesson.plan.split(lesson.goal, entry, POSITIVE)
        others = [fact for fact in positive.context.facts if _is_other_form(fact, form)]
        lesson.plan.forget(positive, others)


def _is_other_form(fact: Fact, form: Fact) -> bool:
    return len(fact.term.free) > 1 and fact.term is not context().simplify(form.term)


_FROM_POINTS = Law(_FORMS, _DISCRIMINANT, _by_diagonal)
ROOTS = Law(_SEMIDEFINITE, Fact(_A**HALF * _C**HALF - _B, NONNEGATIVE))
TRIANGLE = Law(
    (*_SEMIDEFINITE, Fact(_A + 2 * _B + _C, NONNEGATIVE)),
    Fact(_A**HALF + _C**HALF - (_A + 2 * _B + _C) ** HALF, NONNEGATIVE),
)


def learn_discriminant(
    lesson: Lesson, a: Term, b: Term, c: Term, form_at: Callable[[Term, Term, Lesson], None]
) -> None:
    """`form_at(s, t, lesson)` proves that the form is not negative at one point."""
    values = {"a": a, "b": b, "c": c}

    def learn_at(inner: Lesson, place: int) -> None:
        s, t = (inner.where.simplify(substitute(each, values)) for each in _POINTS[place])
        inner.have(substitute(_FORMS[place].term, values), NONNEGATIVE, partial(form_at, s, t))

    def from_points(inner: Lesson) -> None:
        for place in range(2, len(_POINTS)):
            learn_at(inner, place)
        _FROM_POINTS.settle(inner, **values)

    learn_at(lesson, 0)
    learn_at(lesson, 1)
    lesson.have(substitute(_DISCRIMINANT.term, values), NONNEGATIVE, from_points)
