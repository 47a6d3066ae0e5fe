"""Potentials: the rest of a goal about a sum suggests a function whose steps bound the terms."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.algebra import add, subtract, summands
from pacproofs.kernel.normal import expanded
from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.signs import NONZERO, NULL
from pacproofs.kernel.terms import ONE, Term, replace_everywhere, substitute, with_args
from pacproofs.prover.moves.families import BinderFamily, families
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import binders, calls
from pacproofs.prover.moves.termwise_comparison import tangent


def potentials(lesson: Lesson) -> None:
    start = lesson.goal
    for family in families(lesson) if start.signs & NONZERO != NONZERO else ():
        if family.first.op != "Sum" or not family.is_bounded_range:
            continue
        plane = tangent(family, start.term)
        if not plane.weights or not plane.is_flat or binders([plane.level], BINDERS):
            continue
        for potential in _candidates(family, expanded(family.where, plane.level)):
            with lesson.trying():
                weights = {**plane.weights, family.telescoping(potential): ONE}
                family.learn(lesson, weights, start.signs | NULL)
                return


def _candidates(family: BinderFamily, level: Term) -> Iterator[Term]:
    """The level as it would be if the sum stopped early; then less what it has at the start."""
    where, index, (low, high) = family.where, family.index, family.first.args[2:]
    count = next((part for part in summands(high) if part.op == "variable"), None)
    if count is None or count.name in low.free:
        return
    early = {count.name: index - 1 - subtract(high, count)}
    moving = [part for part in summands(level) if count.name in part.free]
    so_far = where.simplify(substitute(add(*moving), early))
    if so_far.opaque:
        yield so_far
    fixed = subtract(level, add(*moving))
    starts = {
        each: with_args(each, tuple(index if arg is low else arg for arg in each.args))
        for each in calls(fixed)
        if low in each.args and each.free <= level.free
    }
    if starts:
        yield where.simplify(so_far - replace_everywhere(fixed, starts))
