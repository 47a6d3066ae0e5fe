"""Bounds on sums and integrals: the first that is seen to be good enough for the goal."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from pacproofs.kernel.algebra import add, distribute, inverse, mul, negate, subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.limits import Undecided
from pacproofs.kernel.signs import NO_SIGN, NONNEGATIVE, NULL, POSITIVE, Fact, Signs, within
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import (
    MINUS_ONE,
    ONE,
    ZERO,
    Refused,
    Term,
    node,
    number,
    substitute,
    variable,
)
from pacproofs.prover.calculus.bodies import Body, binders
from pacproofs.prover.calculus.closed_bounds import Estimate, Estimator
from pacproofs.prover.calculus.comparison import (
    Combination,
    combinations,
    compare,
    difference,
    directed,
    note_failure,
)
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import is_inequality, multiplier, operations, parts_of
from pacproofs.prover.workspace import Workspace

COST = 14
"""A bound may be hard to prove, though it leaves no sum. This keeps other ways in the race."""
MOST_BOUNDS = 3


def termwise(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Several sums over one range, taken together."""
    for sums in combinations(goal) if is_inequality(goal) else ():
        if len(sums.multiples) > 1:
            yield from (made.copy(-COST) for made in islice(_plans(space, goal, sums), 1))


def bounds(space: Workspace, goal: Goal) -> Iterator[Plan]:
    for sums in combinations(goal) if is_inequality(goal) else ():
        for multiple in directed(space, goal, sums) if len(sums.multiples) == 1 else ():
            plans = _plans(space, goal, multiple)
            if first := next(plans, None):
                yield first
                yield from islice(plans, MOST_BOUNDS - 1)
            elif multiple.first.op == "Sum" and goal.term.free and multiple.is_linear(goal):
                _seek_failure(space, goal, multiple)


def _seek_failure(space: Workspace, goal: Goal, sums: Combination) -> None:
    """A bound from the other side shows where the goal fails, however long the sum is there."""
    ((factor, binder),) = sums.multiples
    opposite, estimator = Combination.of(binder, negate(factor)), Estimator(space)
    for body, head in _tails(space, goal, opposite, _head_lengths(sums)[-1:]):
        for estimate in islice(estimator.estimates(body), 6):
            with suppress(Refused):
                best = opposite.valued(goal.term, head + difference(space, body, estimate.function))
                if note_failure(space, body.outer._replace(term=best)):
                    return


def _head_lengths(sums: Combination) -> tuple[int, ...]:
    """Bounds on a sum are often good only once its first terms are written out."""
    body, index, low, high = sums.first.args
    if sums.first.op == "Integral" or len(sums.multiples) > 1 or infinite(low):
        return (0,)
    if "binomial" in operations(body) and sums.first.free:
        return (0,)
    if low.free or body.free - index.free or binders(body):
        return (0, 1, 3)
    return (0, 1, 3, 8, 20) if high.free else (0, 3, 12, 50, 200, 1000)


def _tails(
    space: Workspace, goal: Goal, sums: Combination, counts: tuple[int, ...]
) -> Iterator[tuple[Body, Term]]:
    """The body after each number of first terms, with the sum of those."""
    whole = sums.body(goal)
    for count in counts:
        body, head = whole, ZERO
        if count:
            last = add(whole.low, number(count - 1))
            enough = [] if infinite(whole.high) else [Fact(whole.high - last, POSITIVE)]
            outer = goal._replace(context=goal.context.assuming(*enough))
            body = whole.between(outer, last + 1, whole.high)
            head = node("Sum", whole.term, whole.index, whole.low, last)
        if body.samples(space).size:
            yield body, head


def _plans(space: Workspace, goal: Goal, sums: Combination) -> Iterator[Plan]:
    estimator = Estimator(space)
    for body, head in _tails(space, goal, sums, _head_lengths(sums)):
        for estimate in estimator.estimates(body, _wished(goal, sums, body)):
            with suppress(Refused):
                if signs := _needed(space, sums, body, head, estimate):
                    made, current, rest = Plan(goal, COST), goal, sums
                    if head is not ZERO:
                        current, rest = _without_head(made, goal, sums, head.args[3])
                    compare(space, made, current, rest, estimate, signs)
                    yield made


def _needed(
    space: Workspace, sums: Combination, body: Body, head: Term, estimate: Estimate
) -> Signs:
    """The signs that the termwise comparison must have; none if the bound looks too weak."""
    goal = body.outer
    try:
        weaker = sums.valued(goal.term, head + difference(space, body, estimate.function))
    except Undecided:
        return NONNEGATIVE
    if any(sums.first in parts_of(fact.term) for fact in goal.context.facts):
        return NONNEGATIVE
    samples = space.samples(goal)
    if not within(samples.certain(weaker), NONNEGATIVE) or not samples.signs(weaker):
        return NO_SIGN
    return POSITIVE if goal.signs == POSITIVE and samples.signs(weaker) & NULL else NONNEGATIVE


def _without_head(
    made: Plan, goal: Goal, sums: Combination, last: Term
) -> tuple[Goal, Combination]:
    """Write out a sum up to `last`, leaving apart the case that it ends there or before."""
    ((factor, binder),) = sums.multiples
    body, index, _, high = binder.args
    if not infinite(high) and not goal.context.shows(subtract(high, last), POSITIVE):
        goal = made.split(goal, high - last, POSITIVE)[0]
    goal = made.then(goal, "cut", goal.context.simplify(binder), last)
    rest = goal.context.simplify(node("Sum", body, index, last + 1, high))
    return goal, Combination.of(rest, factor)


def _wished(goal: Goal, sums: Combination, body: Body) -> Term | None:
    """The goal's own bound as a function of a variable end, which makes the proof an induction."""
    if not sums.is_linear(goal) or len(sums.multiples) > 1:
        return None
    pull = mul(multiplier(goal.term, sums.first), inverse(sums.multiples[0][0]))
    bound = distribute(negate(inverse(pull)), goal.context.simplify(sums.valued(goal.term, ZERO)))
    for end, side in ((body.high, ONE), (body.low, MINUS_ONE)):
        for name in sorted(end.free - body.term.free) if not binders(bound) else ():
            offset = subtract(end, variable(name))
            if name not in offset.free:
                place = body.index - offset - int(body.discrete and side is ONE)
                return body.where.simplify(side * substitute(bound, {name: place}))
    return None
