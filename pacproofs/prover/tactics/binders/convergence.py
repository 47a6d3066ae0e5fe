"""That an integral or a series has a value."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, pairwise
from typing import NamedTuple

from pacproofs.kernel.algebra import add, mul, negate, subtract, summands
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.limits import Undecided
from pacproofs.kernel.normal import expanded, factored
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import (
    HALF,
    ONE,
    ZERO,
    Refused,
    Term,
    node,
    number,
    replace,
    substitute,
    variable,
)
from pacproofs.prover.calculus.bodies import Body, length
from pacproofs.prover.calculus.closed_bounds import Estimate, Estimator, oscillation
from pacproofs.prover.calculus.comparison import justify
from pacproofs.prover.plans import Plan, plan
from pacproofs.prover.shapes import parts_of
from pacproofs.prover.solving import roots
from pacproofs.prover.tactics.monotone import MOST_TRIES, learn_sign
from pacproofs.prover.workspace import Workspace


class _Majorant(NamedTuple):
    """The body differs from the change of the `centre` by at most a size.

    `below` is minus that size, and the `estimate` is one of that.
    """

    centre: Term
    below: Body
    estimate: Estimate


def converges(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Cut the range into pieces, and find a majorant on each that has a singular end."""
    binder = goal.term.args[0]
    if binder.op == "Product":
        yield plan(goal, 0, "logarithms", binder)
        return
    size = length(goal.context, binder)
    reverse = bool(size and space.signs(goal, size) & NEGATIVE)
    body = Body.of(goal, binder, *(binder.args[:1:-1] if reverse else binder.args[2:]))
    powers = [part for part in parts_of(body.term) if part.op == "pow" and part.args[1].free]
    for base in [part.args[0] for part in powers]:
        if body.name not in base.free and goal.context.sign(base) not in (POSITIVE, NEGATIVE, NULL):
            yield plan(goal, 0, "cases", base, (POSITIVE, NEGATIVE, NULL), committed=True)
    singular = {end for end in (body.low, body.high) if is_singular(space, goal, binder, end)}
    estimator = Estimator(space)
    for cuts in _cuts(estimator, body, singular):
        with suppress(Refused):
            majorants = [
                _majorant(estimator, body.between(goal, *ends)) if singular & set(ends) else None
                for ends in pairwise([body.low, *cuts, body.high])
            ]
            pairs = tuple(m and (negate(m.estimate.function), m.centre) for m in majorants)
            yield _dominated(space, goal, (reverse, cuts, body.name, pairs), majorants)


def _dominated(
    space: Workspace, goal: Goal, arguments: tuple[object, ...], majorants: list[_Majorant | None]
) -> Plan:
    made = Plan(goal, 8 * any(majorants))
    for _ in range(MOST_TRIES):
        try:
            goals = made.apply(goal, "converges", *arguments)
        except Undecided as undecided:
            goal = learn_sign(space, made, goal, undecided.term)
            continue
        for _, below, estimate in filter(None, majorants):
            rooms = [g for g in goals if g.context is below.where and g.signs == NONNEGATIVE]
            for room in [room for room in rooms[-1:] if not room.is_evident()]:
                if below.term is ZERO:
                    made.apply(room, "normalise", "factored")
                else:
                    excess = subtract(below.term, below.change(estimate.function))
                    excess_goal, _ = made.lower(room, excess, NONNEGATIVE, NONNEGATIVE)
                    justify(space, made, excess_goal, below, estimate)
        return made
    raise Refused("a limit depends on too many signs")


def is_singular(space: Workspace, goal: Goal, binder: Term, end: Term) -> bool:
    """Whether an end is infinite, or the body seems to have no value there."""
    if infinite(end) or binder.op == "Sum":
        return bool(infinite(end))
    value = substitute(binder.args[0], {binder.args[1].name: end})
    powers = [part for part in parts_of(binder.args[0]) if part.op == "pow"]
    bases = [p.args[0] for p in powers if binder.args[1].name in p.args[1].free]
    samples = space.samples(goal)
    zeros = [samples.signs(substitute(base, {binder.args[1].name: end})) for base in bases]
    finite = [v.is_finite() for v in samples(value)]
    return any(seen != POSITIVE for seen in zeros) or not all(finite)


def _cuts(estimator: Estimator, body: Body, singular: set[Term]) -> Iterator[tuple[Term, ...]]:
    """Ways to give each singular end a piece of its own, on which the body has settled down."""
    low, high = body.low, body.high
    settles = list(_settling(body)) if infinite(low) != -infinite(high) else []
    if (len(singular) < 2 and not any(root.free for root in settles)) or estimator.primitive(body):
        yield ()
    if infinite(low) and infinite(high):
        yield from ((number(-size), number(size)) for size in (1, 40))
    elif not infinite(low) and not infinite(high):
        if singular:
            yield (HALF * (low + high),)
            yield (15 * low + high) / 16, (low + 15 * high) / 16
    else:
        start, side = (high, -1) if infinite(low) else (low, 1)
        first = [start + side * HALF] if start in singular else []
        for root in settles:
            reach = node("abs", root) + node("abs", start) + 1
            yield (*first, start + side * (node("ceil", reach) if body.discrete else reach))
        yield from ((*first, start + side * step) for step in (3, 40))
        if names := sorted(body.term.free - body.index.free):
            reach = 3 * add(ONE, *[node("abs", variable(name)) for name in names])
            yield (*first, start + side * (node("ceil", reach) if body.discrete else reach))


def _settling(body: Body) -> Iterator[Term]:
    """Points beyond which the body may fall faster than 1/k^2."""
    with suppress(Refused):
        wave, k = oscillation(body), body.index
        rate = body.rate(body.where.simplify(replace(body.term, wave, ONE)) if wave else body.term)
        excess = rate * (k + 1) - k + 1 if body.discrete else k * rate + 2
        found = roots(body.where, body.where.simplify(excess), body.name)
        yield from (root for root in found if body.name not in root.free)
    yield from (part.args[0] for part in parts_of(body.term) if part.op == "binomial")


def _majorant(estimator: Estimator, body: Body) -> _Majorant:
    space = estimator.space
    if (function := estimator.primitive(body)) and _is_bounded(estimator, body, function):
        return _Majorant(function, body.with_term(ZERO), Estimate(ZERO))
    for centre in chain([ZERO], _centres(body)):
        rest = factored(body.where, subtract(body.term, body.change(centre)))
        size = _size(space, body if centre is ZERO else body.with_term(rest))
        below = body.with_term(negate(size))
        exactly = estimator.primitive(below) if oscillation(body) else None
        first = [Estimate(exactly, below.term)] if exactly else []
        for estimate in chain(first, estimator.estimates(below)):
            if all(_is_bounded(estimator, body, f) for f in (estimate.function, centre)):
                return _Majorant(centre, below, estimate)
    raise Refused("no majorant was found")


def _size(space: Workspace, body: Body) -> Term:
    """A bound on the absolute value of the body, without its oscillating factors."""
    parts = [body.with_term(part) for part in summands(expanded(body.where, body.term))]
    if len(parts) > 1 and all(map(oscillation, parts)):
        return add(*[_size(space, part) for part in parts])
    wave = oscillation(body) if infinite(body.low) or infinite(body.high) else None
    plain = body.with_term(replace(body.term, wave, ONE)) if wave else body
    sign = plain.sign(space)
    if sign == NONZERO:
        return node("abs", plain.term)
    return negate(plain.term) if sign == NEGATIVE else plain.term


def _centres(body: Body) -> Iterator[Term]:
    """One step of summation or integration by parts, as in Dirichlet's test."""
    wave = oscillation(body)
    if wave and wave.op == "pow":
        yield mul(negate(HALF), body.term)
    elif wave and not body.discrete:
        angle = wave.args[0]
        integral = negate(node("cos", angle)) if wave.op == "sin" else node("sin", angle)
        yield body.where.simplify(replace(body.term, wave, integral) / body.change(angle))


def _is_bounded(estimator: Estimator, body: Body, function: Term) -> bool:
    for end in (body.high,) if body.discrete else (body.low, body.high):
        if estimator.grows(body, function, end):
            return False
        try:
            if infinite(body.limit(estimator.space, function, upper=end is body.high)):
                return False
        except Refused as refusal:
            return isinstance(refusal, Undecided)
    return True
