"""Covering the range by boxes, on each of which an enclosure shows the sign."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from flint import arb, fmpq

from pacproofs.kernel.algebra import summands
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.enclosures import EVERYTHING, Box, Enclosure
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.intervals import BOTTOM, Interval, around
from pacproofs.kernel.rules.boxes import FORMS, Move, halves, is_outside, lowest_face
from pacproofs.kernel.signs import POSITIVE, within
from pacproofs.kernel.taylor import closure, is_smooth
from pacproofs.kernel.terms import Refused, Term, number, variable
from pacproofs.prover.plans import Plan, plan
from pacproofs.prover.rationals import exact
from pacproofs.prover.shapes import has_binder, is_inequality, is_plain_bound, parts_of, range_of
from pacproofs.prover.workspace import Workspace

DEEPEST_SPLIT = 44
"""For each variable."""
FEW_SPLITS, MORE_SPLITS = 60, 200
_BITS = 128
_TINY = arb(2) ** -48


def suits_boxes(space: Workspace, goal: Goal) -> bool:
    """Whether the goal is in one variable, and stays clear of 0 on a bounded range."""
    if len(goal.variables) != 1 or not is_inequality(goal) or has_binder(goal.term):
        return False
    if not range_of(goal, min(goal.variables)).bounded:
        return False
    return space.samples(goal).signs(goal.term) == POSITIVE and _corners_are_clear(space, goal)


def is_tame(goal: Goal) -> bool:
    """Whether the goal is in one variable, and smooth on a closed and bounded range."""
    box = closure(goal.term, goal.context.box)
    bounded = len(goal.variables) == len(box) == 1 and all(side.bounded for side in box.values())
    return bounded and is_inequality(goal) and is_smooth(goal.term, Enclosure(box))


def few_boxes(space: Workspace, goal: Goal) -> Iterator[Plan]:
    if suits_boxes(space, goal):
        yield from _covering(space, goal, FEW_SPLITS)


def more_boxes(space: Workspace, goal: Goal) -> Iterator[Plan]:
    yield from _covering(space, goal, MORE_SPLITS)


def _corners_are_clear(space: Workspace, goal: Goal) -> bool:
    """No covering will do if the term cannot be told from 0 on a tiny box at a corner."""
    variables = [variable(name) for name in sorted(goal.term.free)]
    sides = [range_of(goal, x.name) for x in variables]
    ends = [(_lower_end(side), -_lower_end(-side)) for side in sides]
    for corner in islice(product(*ends), 16):
        box = dict(zip(variables, corner, strict=True))
        space.charge(len(parts_of(goal.term)) // 2)
        clear = any(
            FORMS[form](goal.term, box).signs == POSITIVE for form in ("plain", "mean value")
        )
        if not clear and not is_outside(goal.context.facts, box):
            return False
    return True


def _lower_end(side: Interval) -> Interval:
    """A tiny piece at the lower end, or a very distant one if there is no such end."""
    near = side.low + (abs(side.low) + _TINY) * _TINY if side.low.is_finite() else -1 / _TINY**2
    return side & Interval(BOTTOM, near.upper())


def _has_margin(space: Workspace, goal: Goal) -> bool:
    """In several variables, a thin margin along a curve takes too many boxes."""
    samples = space.samples(goal)
    columns = [samples(part) for part in summands(goal.term)]
    rows = zip(samples(goal.term), *columns, strict=True)
    return not any(value * 1000 < abs(part) for value, *parts in rows for part in parts)


def _covering(space: Workspace, goal: Goal, most: int) -> Iterator[Plan]:
    names = goal.term.free
    if not is_inequality(goal) or not names or goal in space.stuck_at or has_binder(goal.term):
        return
    unbounded = sum(not range_of(goal, n).bounded for n in names)
    if len(names) > 1 and (unbounded > 1 or not _has_margin(space, goal)):
        return
    if (unbounded and len(names) > 3) or not _corners_are_clear(space, goal):
        space.stuck_at[goal] = {}
    elif moves := _cover(space, goal, most):
        yield plan(goal, 0, "enclose", tuple(moves), _BITS)


def _cover(space: Workspace, goal: Goal, most: int) -> list[Move] | None:
    """Moves that cover the range with at most so many splits. Notes where it gets stuck."""
    term, where = goal.term, goal.context
    variables = [variable(name) for name in sorted(term.free)]
    relational = not all(map(is_plain_bound, where.facts))
    cost = sum(20 if part.op == "psi" else 1 for part in parts_of(term))
    moves: list[Move] = []
    waiting = [(where.box, True, 0)]
    while waiting:
        box, in_context, depth = waiting.pop()
        space.charge(cost)
        sides = {x: box.get(x, EVERYTHING) for x in variables}
        wide = [x for x, side in sides.items() if side.low < side.high]
        bounded = all(side.bounded for side in sides.values())
        plain = FORMS["plain"](term, box).signs
        if within(plain, goal.signs):
            moves.append(Move("plain"))
            continue
        if relational and in_context and is_outside(where.facts, box):
            moves.append(Move("outside"))
            continue
        if depth % 8 == 7 and not where.integers:
            plain &= Enclosure(_centre(sides))(term).signs
        if in_context and not relational and not plain & goal.signs:
            space.false.add(goal)
            wide = []
        space.charge(2 * cost * len(wide))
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


def _centre(box: Box) -> Box:
    middles = {x: _middle(side) for x, side in box.items()}
    return {x: around(value) for x, value in middles.items() if value is not None}


def _slide(goal: Goal, box: Box, wide: list[Term]) -> tuple[Term, Box] | None:
    """A face to go to, unless the goal already fails at its middle."""
    for x in wide:
        face = lowest_face(goal.term, box, x)
        if face and within(Enclosure({**_centre(face), x: face[x]})(goal.term).signs, goal.signs):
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
        return fmpq(max(low * low, 2 * low, fmpq(1)).ceil()) if low < 2**200 else None
    if low > 0 and high > 16 * low:
        return fmpq(2) ** ((_scale(low) + _scale(high)) // 2)
    if low == high:
        return low
    unit = fmpq(2) ** (_scale(high - low) - 4)
    return ((low + high) / 2 / unit).floor() * unit


def _scale(value: fmpq) -> int:
    """The binary logarithm, to within 1."""
    return int(value.p.bit_length() - value.q.bit_length())
