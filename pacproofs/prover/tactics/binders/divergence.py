"""That an integral or a series has no value."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from pacproofs.kernel.algebra import add, mul
from pacproofs.kernel.definedness import requirements
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE, POSITIVE
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import HALF, MINUS_ONE, Refused, Term, node
from pacproofs.prover.calculus.bodies import Body, binders
from pacproofs.prover.calculus.closed_bounds import Estimate, Estimator
from pacproofs.prover.calculus.comparison import Combination, justify
from pacproofs.prover.plans import Plan, plan
from pacproofs.prover.shapes import parts_of
from pacproofs.prover.tactics.binders.convergence import is_singular
from pacproofs.prover.tactics.binders.ranges import places
from pacproofs.prover.workspace import Workspace


def diverges(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Cut at a fault inside the range; at an end, find an unbounded function that changes less."""
    estimator, found = Estimator(space), binders(goal.term, ("Sum", "Integral"))
    for binder in found:
        body = Body.of(goal, binder)
        needs = [need.fact.term for part in parts_of(body.term) for need in requirements(part)]
        for need in [] if body.discrete else [need for need in needs if body.name in need.free]:
            for place in places(space, body, body.where.simplify(need))[:1]:
                yield plan(goal, 0, "cut", binder, place, committed=True)
        ends = [end for end in (body.low, body.high) if is_singular(space, goal, binder, end)]
        if not _looks_divergent(estimator, body, ends):
            continue
        for sums in (Combination.of(binder), Combination.of(binder, MINUS_ONE)):
            yield from _unbounded(estimator, goal, sums)
        if len(found) == 1 and not body.discrete:
            ends = [end for end in (body.low, body.high) if not infinite(end)]
            step = -40 if infinite(body.low) else 40
            inside = HALF * add(*ends) if len(ends) == 2 else add(*ends) + step
            yield plan(goal, 4, "cut", binder, inside)


def _looks_divergent(estimator: Estimator, body: Body, ends: list[Term]) -> bool:
    """Whether the body has no values, or outgrows 1/(d*log(d)^2) in the distance d from an end."""
    if not body.samples(estimator.space).signs(body.term):
        return True
    if integral := estimator.primitive(body.continuous()):
        with suppress(Refused):
            sides = (True,) if body.discrete else (True, False)
            return any(infinite(body.limit(estimator.space, integral, upper=s)) for s in sides)
    for end in ends:
        distance = node("abs", body.index if infinite(end) else body.index - end)
        if estimator.grows(body, body.term * distance * node("log", distance) ** 2, end):
            return True
    return False


def _unbounded(estimator: Estimator, goal: Goal, sums: Combination) -> Iterator[Plan]:
    space, body = estimator.space, sums.body(goal)
    ends, exact = (body.low, body.high), estimator.primitive(body)
    first = [Estimate(exact, body.term)] if exact else []
    if not body.samples(space).signs(body.term):
        # With no value, it exceeds whatever it is asked to.
        falls = node("log", body.high - body.index) if infinite(body.low) else None
        function = mul(MINUS_ONE, falls) if falls else node("log", body.index - body.low)
        first.append(Estimate(body.where.simplify(function)))
    for estimate in chain(first, estimator.estimates(body) if body.sign(space) & POSITIVE else ()):
        if any(estimator.grows(body, estimate.function, end) for end in ends[body.discrete :]):
            with suppress(Refused):
                made, function = Plan(goal, -10), estimate.function
                limits = tuple(body.needs_limit(space, function, end) for end in ends)
                arguments = sums.multiples, body.name, function, NONNEGATIVE, limits
                justify(space, made, made.then(goal, "telescope", *arguments), body, estimate)
                yield made
