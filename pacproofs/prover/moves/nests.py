"""Two nests of means, sums and suprema over the same domains compare as their innermost terms do.

The whole nest is entered in one move, since each side goal costs the search a level.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from pacproofs.kernel.binders import body_at, canonical, guard_at
from pacproofs.kernel.signs import NONNEGATIVE, NULL, Fact, Signs
from pacproofs.kernel.terms import MINUS_ONE, ONE, Term, fresh
from pacproofs.prover.moves.families import BinderFamily
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import MEASURES, binders, nearby_terms

MOST_PAIRS = 6
_KINDS = (*MEASURES, "Sup")


def alike_nests(lesson: Lesson) -> None:
    others = binders(nearby_terms(lesson.goal), _KINDS)
    _compare_a_pair(lesson, list(filter(_is_nest, others)))


def _further_in(lesson: Lesson) -> None:
    others = binders([lesson.goal.term], _KINDS)
    _compare_a_pair(lesson, [each for each in others if each.op == "Sup" or _is_nest(each)])


def _is_nest(binder: Term) -> bool:
    return any(each.opaque for each in binders(binder.args[:1], _KINDS))


def _compare_a_pair(lesson: Lesson, candidates: list[Term]) -> None:
    signs = NULL if lesson.goal.signs == NULL else NONNEGATIVE
    for high, low in islice(_pairs(lesson, candidates), MOST_PAIRS):
        fact = Fact(high - low, signs)
        if not lesson.knows(*fact) and lesson.would_suffice(fact):
            with lesson.trying():
                _learn(lesson, high, low, signs)
            return


def _pairs(lesson: Lesson, candidates: list[Term]) -> Iterator[tuple[Term, Term]]:
    """Those over one domain, of which the goal has at least one."""
    ours = binders([lesson.goal.term], _KINDS)
    numbers = [each for each in candidates if each.sort.is_scalar]
    for first in numbers:
        index = fresh("i", lesson.goal.variables, first.args[1].sort)
        for second in numbers:
            is_alike = (first.op, first.args[1].sort) == (second.op, second.args[1].sort)
            if not is_alike or first is second or (first not in ours and second not in ours):
                continue
            if canonical(guard_at(first, index)) is canonical(guard_at(second, index)):
                yield first, second


def _learn(lesson: Lesson, high: Term, low: Term, signs: Signs) -> None:
    if high.op != "Sup":
        family = BinderFamily(lesson, [high, low])
        weights = {family.member(high): ONE, family.member(low): MINUS_ONE}
        family.learn(lesson, weights, signs, _further_in)
        return
    index = fresh("i", lesson.goal.variables, high.args[1].sort)

    def at_the_point(bound: Term, inner: Lesson) -> None:
        inner.apply("member", bound, index, index.name)
        gap = body_at(high, index) - body_at(low, index)
        inner.have(gap, signs, _further_in)

    for supremum, bound in [(low, high), (high, low)][: 1 + (signs == NULL)]:
        lesson.apply("least", supremum, bound, index.name, by=partial(at_the_point, bound))
