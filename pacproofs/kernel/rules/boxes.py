"""Rules that compute enclosures."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import flint
from flint import arb, fmpq

from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.contexts import context
from pacproofs.kernel.enclosures import EVERYTHING, NOUGHT, Box, Enclosure
from pacproofs.kernel.goals import Goal, goal, require
from pacproofs.kernel.intervals import BOTTOM, TOP, Interval, around
from pacproofs.kernel.signs import NONNEGATIVE, NONPOSITIVE, POSITIVE, Fact, within
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.taylor import closure, is_smooth, mean_of, mean_value_form, taylor_form
from pacproofs.kernel.terms import ZERO, Term, number, substitute, subterms, variable

HIGHEST_PRECISION = 1 << 15
FORMS = {
    "plain": lambda term, box: Enclosure(box)(term),
    "mean value": mean_value_form,
    "taylor": taylor_form,
}


class Move(NamedTuple):
    """What to do with a box.

    A key of FORMS encloses the term on it. `outside` finds a fact false on all of it. `split` cuts
    it where the variable is `at`. `slide` goes to the face where the term is least.
    """

    kind: str
    name: str = ""
    at: Term = ZERO


def halves(box: Box, x: Term, at: Term, integer: bool) -> list[Box]:
    require(at.op == "number", "a box is cut at a number")
    point, side = around(at.value), box.get(x, EVERYTHING)
    sides = [side & Interval(BOTTOM, point.high), side & Interval(point.low, TOP, open_low=True)]
    return [{**box, x: half.integers() if integer else half} for half in sides]


def lowest_face(term: Term, box: Box, x: Term) -> Box | None:
    """A face on which the term is least, if it is smooth and monotone in x on the closed box."""
    closed = closure(term, box)
    enclose = Enclosure(closed)
    if x not in closed or not is_smooth(term, enclose):
        return None
    slope = enclose(derivative(term, x.name)).signs
    end = closed[x].low if within(slope, NONNEGATIVE) else closed[x].high
    monotone = within(slope, NONNEGATIVE) or within(slope, NONPOSITIVE)
    return {**closed, x: Interval(end, end)} if monotone and end.is_finite() else None


def is_outside(facts: tuple[Fact, ...], box: Box) -> bool:
    enclose = Enclosure(box)
    return any(not enclose(term).signs & signs for term, signs in facts)


def enclose(old: Goal, moves: tuple[Move, ...], precision: int) -> list[Goal]:
    """Cover the context's box by boxes on which an enclosure shows the sign, depth first."""
    require(2 <= precision <= HIGHEST_PRECISION, "the precision is out of range")
    waiting = [(old.context.box, True)]
    with flint.ctx.workprec(precision):
        for kind, name, at in moves:
            require(waiting, "there are more moves than boxes")
            box, in_context = waiting.pop()
            if kind == "split":
                integer = in_context and name in old.context.integers
                waiting += [(h, in_context) for h in halves(box, variable(name), at, integer)[::-1]]
            elif kind == "slide":
                # The face may lie outside the context, so no fact may be used on it.
                face = lowest_face(old.term, box, variable(name))
                require(face and old.signs in (POSITIVE, NONNEGATIVE), "the term is not monotone")
                waiting.append((face or box, False))
            elif kind == "outside":
                require(in_context and is_outside(old.context.facts, box), "the box is not outside")
            else:
                require(kind in FORMS, "there is no such enclosure")
                require(within(FORMS[kind](old.term, box).signs, old.signs), "a box is not covered")
    require(not waiting, "a box is left over")
    return []


def share_of_integral(integral: Term, start: fmpq, stop: fmpq) -> Interval:
    """The part of a constant integral between two fractions of its finite range."""
    body, index, low, high = integral.args
    s = variable("s")
    piece = context().assuming(Fact(s - number(start), POSITIVE), Fact(number(stop) - s, POSITIVE))
    integrand = piece.simplify(substitute(body, {index.name: low + (high - low) * s}))
    side = Interval(around(start).low, around(stop).high)
    require(side.low == arb(start) and side.high == arb(stop), "a cut is not exact in binary")
    length = Enclosure({})(piece.simplify(high - low))
    require(not length.signs & NOUGHT.signs, "the range may be a single point")
    return mean_of(integrand, {s: side}) * around(stop - start) * length


def quadrature(
    old: Goal, integral: Term, cuts: tuple[Term, ...], low: Term, high: Term
) -> list[Goal]:
    """Learn bounds on a constant integral of the goal, cut at fractions of its range."""
    require(
        integral.op == "Integral" and integral in subterms(old.term), "there is no such integral"
    )
    require(not integral.free and not integral.opaque, "it is not a constant")
    require(not any(map(infinite, integral.args[2:])), "its range is not bounded")
    require(all(term.op == "number" for term in (*cuts, low, high)), "cuts and bounds are numbers")
    total = NOUGHT
    for start, stop in pairwise([fmpq(0), *[cut.value for cut in cuts], fmpq(1)]):
        require(start < stop, "the cuts are out of order")
        total += share_of_integral(integral, start, stop)
    require(arb(low.value) <= total.low and total.high <= arb(high.value), "the bounds do not hold")
    facts = Fact(integral - low, NONNEGATIVE), Fact(high - integral, NONNEGATIVE)
    return [goal(old.context.assuming(*facts), old.term, old.signs)]
