"""Bringing sums and products to common ranges: shifting or reversing an index, and cutting."""

from __future__ import annotations

from functools import partial
from itertools import permutations

from pacproofs.kernel.algebra import add, subtract
from pacproofs.kernel.binders import body_at
from pacproofs.kernel.goals import goal
from pacproofs.kernel.signs import NONNEGATIVE, NULL
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import ONE, ZERO, Term, fresh, node, substitute, subterms
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.patterns import values_for
from pacproofs.prover.moves.scope import binders, calls, nearby_terms

MOST_RANGES = 8
MOST_CHANGES = 4


def _related_pairs(lesson: Lesson) -> list[tuple[Term, Term]]:
    """Sums or products of one function over different ranges. One of the two is in the goal."""
    ours = binders([lesson.goal.term], ("Sum", "Product"))
    found = binders(nearby_terms(lesson.goal), ("Sum", "Product")) if ours else []
    return [
        (first, second)
        for first, second in permutations([b for b in found if b.opaque][:MOST_RANGES], 2)
        if first.op == second.op and (first in ours or second in ours)
        if {each.name for each in calls(first)} & {each.name for each in calls(second)}
    ]


def align(lesson: Lesson) -> None:
    for _ in range(MOST_CHANGES):
        before = lesson.goal
        _reindex(lesson)
        _cut_ranges(lesson)
        if lesson.goal == before:
            return


def _cut_ranges(lesson: Lesson) -> None:
    """Cut one range where another ends or starts."""
    start = lesson.goal
    for binder, other in _related_pairs(lesson):
        places = [] if infinite(other.args[3]) else [other.args[3]]
        places += [] if infinite(other.args[2]) else [subtract(other.args[2], ONE)]
        for at in places:
            if _lies_inside(lesson, binder, at):
                with lesson.trying():
                    _cut(lesson, binder, at)
            if lesson.goal != start:
                return


def end_terms(lesson: Lesson) -> None:
    """Take the last or the first term off a sum or a product, if the goal has that term too."""
    start = lesson.goal
    present = set(subterms(start.term))
    for binder in binders([start.term], ("Sum", "Product")):
        low, high = binder.args[2:]
        for end, at in ((high, high - 1), (low, low)):
            if infinite(end) or not binder.opaque:
                continue
            own = set(calls(lesson.where.simplify(body_at(binder, end)))) - set(calls(binder))
            if own and own <= present and _lies_inside(lesson, binder, lesson.where.simplify(at)):
                with lesson.trying():
                    _cut(lesson, binder, at)
            if lesson.goal != start:
                return


def _lies_inside(lesson: Lesson, binder: Term, at: Term) -> bool:
    low, high = binder.args[2:]
    gaps = [] if infinite(low) else [add(subtract(at, low), ONE)]
    gaps += [] if infinite(high) else [subtract(high, at)]
    goals = [goal(lesson.where, gap, NONNEGATIVE) for gap in gaps]
    if any(lesson.knows(gap, NULL) for gap in gaps):
        return False
    return all(each.is_evident() or lesson.deducer.is_plausible(each) for each in goals)


def _cut(lesson: Lesson, binder: Term, at: Term) -> None:
    body, index, low, high = binder.args
    first, second = (
        node(binder.op, body, index, low, at),
        node(binder.op, body, index, at + 1, high),
    )
    if binder in lesson.where.defined and binder.sort.is_scalar:
        both = first + second if binder.op == "Sum" else first * second
        lesson.replace(binder, both, lambda inner: inner.apply("cut", binder, at))
    else:
        lesson.apply("cut", binder, at)


def _reindex(lesson: Lesson) -> None:
    """Give a sum the index of another with simpler arguments, by a shift or a reversal."""
    start, where = lesson.goal, lesson.where
    index = fresh("j", start.variables)
    for binder, other in _related_pairs(lesson):
        if binder.op != "Sum" or any(map(infinite, binder.args[2:])) or binder.sort.is_array:
            continue
        model = where.simplify(body_at(other, index))
        olds = values_for(
            where, binder.args[1], binder.args[0], [model], start.variables | index.free
        )
        olds = [] if index in olds else [old for old in olds if index.name in old.free]
        for old in olds if _arguments(binder) > _arguments(other) else ():
            with lesson.trying():
                _substitute_index(lesson, binder, index, old)
            if lesson.goal != start:
                return


def _arguments(binder: Term) -> tuple[int, int]:
    """How intricate the arguments that vary are. A sum is only changed for the simpler."""
    name = binder.args[1].name
    sizes = [arg.size for each in calls(binder) for arg in each.args if name in arg.free]
    return min(sizes, default=0), binder.order


def _substitute_index(lesson: Lesson, binder: Term, index: Term, old: Term) -> None:
    """`old` is the old index, in terms of the new. Partial sums of the new form are a primitive."""
    where, (low, high) = lesson.where, binder.args[2:]
    offset = where.simplify(substitute(old, {index.name: ZERO}))
    k = fresh("k", lesson.goal.variables | index.free)
    up_to = partial(node, "Sum", body_at(binder, old), index)
    if subtract(old, offset) is index:
        new, primitive = up_to(low - offset, high - offset), up_to(low - offset, k - offset - 1)
        longer, last = up_to(low - offset, k - offset), k - offset
    elif subtract(offset, old) is index:
        new, primitive = up_to(offset - high, offset - low), -up_to(offset - high, offset - k)
        longer, last = primitive.args[0], offset - k
    else:
        return

    def last_term(inner: Lesson) -> None:
        inner.apply("cut", inner.where.simplify(longer), last - 1)

    def by_telescoping(inner: Lesson) -> None:
        multiples = ((ONE, binder),)
        inner.apply("telescope", multiples, k.name, primitive, NULL, (False, False), by=last_term)

    lesson.replace(binder, new, by_telescoping)


def logarithms(lesson: Lesson) -> None:
    """A product of positive factors is the exponential of a sum."""
    for product in binders(nearby_terms(lesson.goal), ("Product",)):
        exponential = node("exp", node("Sum", node("log", product.args[0]), *product.args[1:]))
        if product.opaque:
            with lesson.trying():
                lesson.replace(product, exponential, partial(_as_exponential, product=product))


def _as_exponential(lesson: Lesson, product: Term) -> None:
    lesson.apply("logarithms", product)
