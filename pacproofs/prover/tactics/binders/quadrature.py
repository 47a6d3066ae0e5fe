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
from pacproofs.kernel.signs import NONNEGATIVE, NULL, POSITIVE, within
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import Refused, Term, fresh, node, number, replace, substitute
from pacproofs.numeric.columns import Samples
from pacproofs.prover.calculus.bodies import binders
from pacproofs.prover.calculus.closed_bounds import Estimator
from pacproofs.prover.calculus.comparison import Combination, compare, difference, directed
from pacproofs.prover.plans import Plan
from pacproofs.prover.rationals import exact, widened
from pacproofs.prover.shapes import is_inequality, operations
from pacproofs.prover.tactics.binders.convergence import is_singular
from pacproofs.prover.tactics.changes_of_variable import as_variable
from pacproofs.prover.workspace import Workspace

MOST_PIECES = 1500
TAIL_BITS, WAVE_BITS = 24, 10
"""A tail that is too large to neglect is cut at such a power of 2; each wave costs pieces."""


def integrate(space: Workspace, goal: Goal) -> Iterator[Plan]:
    for integral in binders(goal.term):
        finite = not any(map(infinite, integral.args[2:]))
        if integral.op == "Integral" and not integral.free and finite and goal.signs != NULL:
            if any(is_singular(space, goal, integral, end) for end in integral.args[2:]):
                continue
            with suppress(Refused):
                made = Plan(goal)
                _enclosed(space, made, goal, integral, None)
                yield made
                return


def _enclosed(
    space: Workspace, made: Plan, goal: Goal, integral: Term, tolerance: arb | None
) -> Goal:
    """Go on with a variable between two bounds in place of the integral."""
    richer = made.then(goal, "quadrature", integral, *_refine(space, goal, integral, tolerance))
    return as_variable(made, richer, integral)


def _refine(
    space: Workspace, goal: Goal, integral: Term, tolerance: arb | None
) -> tuple[tuple[Term, ...], Term, Term]:
    """Halve the vaguest pieces, until the goal follows or many digits are known."""
    v = fresh("v", goal.variables)
    term = replace(goal.term, integral, v)
    pieces: list[tuple[float, fmpq, fmpq, Interval]] = []
    digits = 7 if term.free - v.free or binders(term) else 20
    most = MOST_PIECES if _has_waves(integral) else MOST_PIECES // 5
    new = [(fmpq(0), fmpq(1))]
    while True:
        for start, stop in new:
            space.charge(20 + 3 * integral.size)
            share = share_of_integral(integral, start, stop)
            heapq.heappush(pieces, (-float(share.high - share.low), start, stop, share))
        total = sum([piece[3] for piece in pieces], NOUGHT)
        wanted = abs(total.high) / 10**digits if tolerance is None else tolerance
        signs = Enclosure({**goal.context.box, v: total})(term).signs
        if not signs & goal.signs:
            raise Refused("the goal is false")
        sharp = total.bounded and total.high - total.low < wanted
        if sharp or within(signs, goal.signs) or len(pieces) > most:
            break
        if sum(not piece[3].bounded for piece in pieces) > MOST_PIECES // 20:
            raise Refused("the integrand is not bounded")
        new, vaguest = [], pieces[0][0]
        while pieces and pieces[0][0] <= vaguest / 4:
            _, start, stop, share = heapq.heappop(pieces)
            if not share.bounded and stop - start < fmpq(1, 2**100):
                raise Refused("the integrand is not bounded")
            new += [(start, (start + stop) / 2), ((start + stop) / 2, stop)]
    slack = (total.high - total.low) / 2**20 + abs(total.high) * arb(2) ** -100
    low, high, margin = exact(total.low), exact(total.high), exact(slack)
    if low is None or high is None or margin is None:
        raise Refused("the integrand is not bounded")
    cuts = tuple(number(piece[1]) for piece in sorted(pieces, key=lambda piece: piece[1])[1:])
    low, high = widened(low, high, margin)
    return cuts, number(low), number(high)


def trim(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Cut infinite and singular ends off a constant integral, so far out that crude bounds do."""
    found = [integral for integral in binders(goal.term, ("Integral",)) if not integral.free]
    if not found or not is_inequality(goal):
        return
    integral = found[0]
    sizes = [
        abs(Samples({}, 1, space.work)(end)[0]) for end in integral.args[2:] if not infinite(end)
    ]
    if len(sizes) == 1 and sizes[0] >= 2 ** _tail_bits(integral) - 1:  # it is a tail already
        return
    ends = [end for end in integral.args[2:] if is_singular(space, goal, integral, end)]
    for cost, tolerance in enumerate(_tolerances(space, goal, integral) if ends else ()):
        made, current = Plan(goal, 4 * cost), goal
        body, index, *core = integral.args
        tails = []
        for end in ends:
            upper = end is integral.args[3]
            place, negligible = _cut(space, integral, upper, tolerance)
            at = goal.context.simplify(place)
            current = made.then(current, "cut", node("Integral", body, index, *core), at)
            if negligible:
                tails.append(node("Integral", body, index, *((at, end) if upper else (end, at))))
            core[upper] = at
        with suppress(Refused):
            current = _enclosed(
                space, made, current, node("Integral", body, index, *core), tolerance
            )
            for tail in tails:
                current = _small(space, made, current, tail, tolerance)
            made.cost -= 10
            yield made


def _has_waves(integral: Term) -> bool:
    return not operations(integral.args[0]).isdisjoint(("sin", "cos"))


def _tail_bits(integral: Term) -> int:
    return WAVE_BITS if _has_waves(integral) else TAIL_BITS


def _tolerances(space: Workspace, goal: Goal, integral: Term) -> list[arb]:
    """Errors in the integral that the goal may bear, from the samples or else by trial."""
    v, samples = fresh("v", goal.variables), space.samples(goal)
    term, values = replace(goal.term, integral, v), samples(integral)
    trials = [arb(10) ** -digits for digits in range(1, 12)]
    for tolerance in trials:
        blurred = samples.moved(v.name, [value.mid() + arb(0, 8) * tolerance for value in values])
        if blurred.signs(term) == POSITIVE:
            return [tolerance, tolerance / 1000]
    return [trials[3]] if _has_waves(integral) else [trials[3], trials[7]]


def _cut(space: Workspace, integral: Term, upper: bool, tolerance: arb) -> tuple[Term, bool]:
    """A point near an end, and whether the integral beyond it seems within the tolerance."""
    body, index, *ends = integral.args
    end, other, side = ends[upper], ends[not upper], 1 if upper else -1
    point = Samples({}, 1, space.work)
    fallback = end
    last = _tail_bits(integral)
    for bits in range(2, last + 1 if _has_waves(integral) and infinite(end) else 70):
        if infinite(end):
            reach = number(2**bits)
            at = side * reach + (0 if infinite(other) else other)
        else:
            reach = number(1, 2**bits) * (1 if infinite(other) else ends[1] - ends[0])
            at = end - side * reach
        sizes = [
            point(substitute(body, {index.name: x}) * reach)[0] for x in (at, at - side * reach / 7)
        ]
        if all(abs(size) * 8 < tolerance for size in sizes):
            return at, True
        fallback = at if bits == last else fallback
    return fallback, False


def _small(space: Workspace, made: Plan, goal: Goal, tail: Term, tolerance: arb) -> Goal:
    """Go on with a variable for the tail, and a bound on it from the side that the goal needs."""
    for sums in directed(space, goal, Combination.of(tail))[:1]:
        body = sums.body(goal)
        for estimate in Estimator(space).estimates(body):
            with suppress(Refused):
                gain = Samples({}, 1, space.work)(difference(space, body, estimate.function))[0]
                if gain > -3 * tolerance:
                    return compare(space, made, goal, sums, estimate, NONNEGATIVE)
    return goal
