"""That an integral or a series has a value."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, pairwise

from pacproofs.kernel.algebra import add, inverse, mul, negate, subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.limits import Undecided, limit
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NEGATIVE
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import HALF, ONE, ZERO, Refused, Term, node, number
from pacproofs.search.plans import Plan
from pacproofs.search.solving import roots
from pacproofs.search.tactics.monotone import learn_sign
from pacproofs.search.tactics.ranges import Inside, length
from pacproofs.search.tactics.telescoping import exact_primitive, near_primitives
from pacproofs.search.workspace import Workspace

_FAR = number(2**90)


def converges(space: Workspace, goal: Goal) -> Iterator[Plan]:
    if goal.term.op != "finite" or goal.term.args[0].op == "Product":
        return
    binder, where = goal.term.args[0], goal.context
    size = length(goal, binder)
    reverse = bool(size and space.signs(goal, size) & NEGATIVE)
    ends = [end if infinite(end) else where.simplify(end) for end in binder.args[2:]]
    low, high = ends[::-1] if reverse else ends
    inside = Inside.of(goal, binder, low, high)
    index = inside.calculus.index.name
    singular = [_is_singular(space, goal, binder, end) for end in (low, high)]
    for cost, cuts in enumerate(_cuts(inside, low, high, singular)):
        majorants = [
            _majorant(space, goal, binder, start, stop)
            if (start is low and singular[0]) or (stop is high and singular[1])
            else None
            for start, stop in pairwise([low, *cuts, high])
        ]
        made, current = Plan(goal, cost), goal
        for _ in range(3):
            try:
                made.apply(
                    current,
                    "converges",
                    reverse,
                    cuts,
                    index,
                    tuple(m and (m, ZERO) for m in majorants),
                )
            except Undecided as undecided:
                current = learn_sign(space, made, current, undecided.term)
            except Refused:
                break
            else:
                yield made
                break


def _is_singular(space: Workspace, goal: Goal, binder: Term, end: Term) -> bool:
    if infinite(end) or binder.op == "Sum":
        return bool(infinite(end))
    samples = space.samples(goal)
    values = samples.moved(binder.args[1].name, samples(end))(binder.args[0])
    return not all(value.is_finite() for value in values)


def _cuts(
    inside: Inside, low: Term, high: Term, singular: list[bool]
) -> Iterator[tuple[Term, ...]]:
    calculus, k = inside.calculus, inside.calculus.index
    yield ()
    if calculus.discrete:
        with suppress(Refused):
            ratio = factored(
                calculus.where, mul(calculus.at(inside.body, k + 1), inverse(inside.body))
            )
            for root in roots(calculus.where, subtract(ratio, HALF), k.name):
                yield (low + node("ceil", node("abs", root)) + 1,)
        yield from ((add(low, number(count)),) for count in (3, 40))
    elif infinite(low) and infinite(high):
        yield number(-1), ONE
    elif infinite(low) or infinite(high):
        yield from ((high - step if infinite(low) else low + step,) for step in (1, 40))
    elif any(singular):
        yield ((low + high) / 2,)


def _majorant(space: Workspace, goal: Goal, binder: Term, start: Term, stop: Term) -> Term | None:
    """The first candidate that has finite limits, and outgrows the body on the samples."""
    ends = [end if infinite(end) else goal.context.simplify(end) for end in (start, stop)]
    inside = Inside.of(goal, binder, *ends)
    calculus, k = inside.calculus, inside.calculus.index
    samples = space.samples(inside.goal(add(inside.body, k)))
    sides = [(end, side) for end, side in zip(ends, (1, -1), strict=True) if not calculus.discrete]
    places = [infinite(e) * _FAR if infinite(e) else e + side / _FAR for e, side in sides]
    edges = [samples.moved(k.name, samples(place)) for place in places]
    found = exact_primitive(space, inside, advised=False)
    for candidate in chain([found] if found else [], near_primitives(space, inside, *ends)):
        for function in (candidate, negate(candidate)) if candidate is not ZERO else ():
            with suppress(Refused):
                room = calculus.change(function) - node("abs", inside.body)
                fits = not any(
                    s.certain(room) & NEGATIVE for s in (samples, *edges)
                ) and samples.signs(room)
                if fits and _is_bounded(goal, function, k.name, ends[calculus.discrete :]):
                    return function
    return exact_primitive(space, inside, advised=True) if not found else None


def _is_bounded(goal: Goal, function: Term, name: str, ends: list[Term]) -> bool:
    with suppress(Undecided):
        sides = zip(ends[::-1], (-1, 1), strict=False)
        return not any(infinite(limit(goal.context, function, name, *side)) for side in sides)
    return True
