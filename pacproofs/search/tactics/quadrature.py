"""Validated quadrature of integrals without variables."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from contextlib import suppress

from flint import arb, fmpq

from pacproofs.kernel.enclosures import NOUGHT, Enclosure
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.intervals import Interval
from pacproofs.kernel.rules.boxes import share_of_integral
from pacproofs.kernel.signs import NULL, within
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import Refused, Term, fresh, number, replace
from pacproofs.search.plans import Plan
from pacproofs.search.shapes import exact, simplest_between
from pacproofs.search.tactics.ranges import binders
from pacproofs.search.tactics.variables import as_variable
from pacproofs.search.workspace import Workspace

MOST_PIECES = 250


def integrate(space: Workspace, goal: Goal) -> Iterator[Plan]:
    for integral in binders(goal.term):
        finite = not any(map(infinite, integral.args[2:]))
        if integral.op == "Integral" and not integral.free and finite and goal.signs != NULL:
            with suppress(Refused):
                made = Plan(goal)
                current = made.then(goal, "quadrature", integral, *_refine(space, goal, integral))
                as_variable(made, current, integral)
                yield made
                return


def _refine(space: Workspace, goal: Goal, integral: Term) -> tuple[tuple[Term, ...], Term, Term]:
    """Halve the vaguest piece, until the goal follows or many digits are known."""
    v = fresh("v", goal.variables)
    term = replace(goal.term, integral, v)
    pieces: list[tuple[float, fmpq, fmpq, Interval]] = []
    digits = 7 if term.free - v.free or binders(term) else 25
    new = [(fmpq(0), fmpq(1))]
    for _ in range(MOST_PIECES):
        for start, stop in new:
            space.charge(20 + 3 * integral.size)
            share = share_of_integral(integral, start, stop)
            heapq.heappush(pieces, (-float(share.high - share.low), start, stop, share))
        total = sum([piece[3] for piece in pieces], NOUGHT)
        sharp = total.bounded and total.high - total.low < abs(total.high) / 10**digits
        if sharp or within(Enclosure({**goal.context.box, v: total})(term).signs, goal.signs):
            break
        _, start, stop, share = heapq.heappop(pieces)
        if not share.bounded and stop - start < fmpq(1, 2**12):
            raise Refused("the integrand is not bounded")
        new = [(start, (start + stop) / 2), ((start + stop) / 2, stop)]
    else:
        pieces.append((0.0, start, stop, share))
    slack = (total.high - total.low) / 2**20 + abs(total.high) * arb(2) ** -100
    low, high, margin = exact(total.low), exact(total.high), exact(slack)
    if low is None or high is None or margin is None:
        raise Refused("the integrand is not bounded")
    cuts = tuple(number(piece[1]) for piece in sorted(pieces, key=lambda piece: piece[1])[1:])
    return (
        cuts,
        number(simplest_between(low - 2 * margin, low - margin)),
        number(simplest_between(high + margin, high + 2 * margin)),
    )


def trim(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Cut an infinite or singular end off a constant integral, to be bounded on its own."""
    for integral in binders(goal.term)[:1] if len(binders(goal.term)) == 1 else ():
        if integral.op != "Integral" or integral.free:
            return
        body, index, low, high = integral.args
        for cost, scale in enumerate((2**5, 2**20)):
            made, current, rest = Plan(goal, cost - 2), goal, integral
            for end, side in ((low, 1), (high, -1)):
                samples = space.samples(goal)
                if infinite(end):
                    other = high if end is low else low
                    at = number(-side * scale) + (0 if infinite(other) else other)
                elif (
                    samples.size
                    and not samples.moved(index.name, samples(end))(body)[0].is_finite()
                ):
                    at = end + number(side, scale * scale)
                else:
                    continue
                current = made.then(current, "cut", rest, at)
                rest = next(b for b in binders(current.term) if b.args[3] is high and b is not rest)
            yield made
