"""Covering the range by boxes, on each of which an enclosure shows the sign."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from flint import arb, fmpq

from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.enclosures import EVERYTHING, Box, Enclosure
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.intervals import Interval
from pacproofs.kernel.rules.boxes import FORMS, Move, halves, is_outside, lowest_face
from pacproofs.kernel.signs import NULL, within
from pacproofs.kernel.terms import Refused, Term, number, variable
from pacproofs.search.plans import Plan, plan
from pacproofs.search.shapes import exact, has_binder, is_plain_bound, parts_of
from pacproofs.search.tactics.relations import is_inequality
from pacproofs.search.workspace import Workspace

DEEPEST_SPLIT = 44
"""For each variable."""


def few_boxes(space: Workspace, goal: Goal) -> Iterator[Plan]:
    sides = [goal.context.box.get(variable(name), EVERYTHING) for name in sorted(goal.term.free)]
    if len(sides) <= 2 and all(side.bounded for side in sides) and not _touches(goal, sides):
        yield from _covering(space, goal, 48 if len(sides) == 1 else 16)


def more_boxes(space: Workspace, goal: Goal) -> Iterator[Plan]:
    yield from _covering(space, goal, 250)


def many_boxes(space: Workspace, goal: Goal) -> Iterator[Plan]:
    yield from _covering(space, goal, 2500)


def _touches(goal: Goal, sides: list[Interval]) -> bool:
    """Whether the term may be 0 at a corner, where no enclosure will do."""
    variables = [variable(name) for name in sorted(goal.term.free)]
    margin = arb(0, 2.0**-120)
    ends = [[end + margin * end for end in (side.low, side.high)] for side in sides]
    for corner in product(*ends):
        box = {x: Interval(v.lower(), v.upper()) for x, v in zip(variables, corner, strict=True)}
        if Enclosure(box)(goal.term).signs & NULL:
            return True
    return False


def _covering(space: Workspace, goal: Goal, most: int) -> Iterator[Plan]:
    names = goal.term.free
    if not is_inequality(goal) or not names or goal in space.stuck_at or has_binder(goal.term):
        return
    unbounded = sum(not goal.context.box.get(variable(n), EVERYTHING).bounded for n in names)
    if unbounded and len(names) > 2:
        return
    if moves := _cover(space, goal, most // (1 + 3 * (unbounded > 1))):
        yield plan(goal, 0, "enclose", tuple(moves), 128)


def _cover(space: Workspace, goal: Goal, most: int) -> list[Move] | None:
    term, where = goal.term, goal.context
    variables = [variable(name) for name in sorted(term.free)]
    relational = not all(map(is_plain_bound, where.facts))
    moves: list[Move] = []
    waiting = [(where.box, True, 0)]
    while waiting:
        box, in_context, depth = waiting.pop()
        space.charge(len(parts_of(term)))
        sides = {x: box.get(x, EVERYTHING) for x in variables}
        wide = [x for x, side in sides.items() if side.low < side.high]
        bounded = all(side.bounded for side in sides.values())
        if within(FORMS["plain"](term, box).signs, goal.signs):
            moves.append(Move("plain"))
            continue
        if relational and in_context and is_outside(where.facts, box):
            moves.append(Move("outside"))
            continue
        space.charge(2 * len(parts_of(term)) * len(wide))
        form = "taylor" if len(variables) == 1 else "mean value"
        if bounded and wide and within(FORMS[form](term, box).signs, goal.signs):
            moves.append(Move(form))
            continue
        if slide := _slide(goal, box, wide):
            moves.append(Move("slide", slide[0].name))
            waiting.append((slide[1], False, depth))
            continue
        x = _widest(term, box, wide, depth) if wide else None
        at = _middle(sides[x]) if x else None
        if not x or at is None or depth > DEEPEST_SPLIT * len(variables):
            point = {x.name: _middle(side) for x, side in sides.items()}
            space.stuck_at[goal] = {name: v for name, v in point.items() if v is not None}
            return None
        if (most := most - 1) < 0:
            return None
        moves.append(Move("split", x.name, number(at)))
        integer = in_context and x.name in where.integers
        waiting += [(h, in_context, depth + 1) for h in halves(box, x, number(at), integer)[::-1]]
    return moves


def _slide(goal: Goal, box: Box, wide: list[Term]) -> tuple[Term, Box] | None:
    """A face to go to, unless the goal already fails at its middle."""
    for x in wide:
        face = lowest_face(goal.term, box, x)
        middles = {y: _middle(side) for y, side in (face or {}).items()}
        centre = {y: Interval(arb(v), arb(v)) for y, v in middles.items() if v is not None}
        if face and within(Enclosure({**centre, x: face[x]})(goal.term).signs, goal.signs):
            return x, face
    return None


def _widest(term: Term, box: Box, wide: list[Term], depth: int) -> Term:
    """The variable across which the term may change most; now and then, each in its turn."""
    if len(wide) > 1 and depth % 4 != 3:
        enclose = Enclosure(box)
        try:
            slopes = [abs(enclose(derivative(term, x.name))).high for x in wide]
        except Refused:
            return wide[depth % len(wide)]
        sides = [box.get(x, EVERYTHING) for x in wide]
        changes = [(s * (side.high - side.low)) for s, side in zip(slopes, sides, strict=True)]
        if all(change.is_finite() for change in changes):
            return wide[max(range(len(wide)), key=lambda i: changes[i].mid())]
        return wide[depth % len(wide)]
    return wide[depth // 4 % len(wide)]


def _middle(side: Interval) -> fmpq | None:
    """A short binary fraction inside: midway in scale if the range spans many scales."""
    low, high = exact(side.low), exact(side.high)
    if side.low < 0 < side.high and (low is None or high is None):
        return fmpq(0)
    if side.high <= 0 and side.low < 0:
        mirrored = _middle(-side)
        return None if mirrored is None else -mirrored
    if low is None:
        return None
    if high is None:
        return fmpq(max((low * low).ceil(), (2 * low).ceil(), 1)) if low < 2**200 else None
    if low > 0 and high > 16 * low:
        return fmpq(2) ** ((_scale(low) + _scale(high)) // 2)
    if low == high:
        return low
    unit = fmpq(2) ** (_scale(high - low) - 4)
    return ((low + high) / 2 / unit).floor() * unit


def _scale(value: fmpq) -> int:
    return int(value.p.bit_length() - value.q.bit_length())
