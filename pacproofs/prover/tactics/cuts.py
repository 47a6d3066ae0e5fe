"""Where to split the range of a variable."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from flint import arb, fmpq

from pacproofs.kernel.algebra import add, exp, mul, power, subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import (
    HALF,
    MINUS_ONE,
    ONE,
    PI,
    TWO,
    ZERO,
    Refused,
    Term,
    number,
    substitute,
    variable,
)
from pacproofs.numeric.columns import Samples
from pacproofs.prover.plans import Plan, plan
from pacproofs.prover.rationals import exact, simplest_between, simplest_near
from pacproofs.prover.shapes import atoms, has_binder, is_inequality, is_plain_bound, range_of
from pacproofs.prover.solving import roots
from pacproofs.prover.tactics.monotone import slopes, walking_on
from pacproofs.prover.workspace import Workspace


def _cuts_inside(space: Workspace, goal: Goal, name: str, point: Term) -> bool:
    """Whether the variable seems to lie on both sides of the point."""
    gap = subtract(variable(name), point)
    return name not in point.free and space.changes_sign(goal, gap)


def _split(goal: Goal, cost: int, name: str, point: Term, *, committed: bool = False) -> Plan:
    made = Plan(goal, cost, committed=committed)
    made.split(goal, variable(name) - point, NONNEGATIVE)
    return made


def at_zeros(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Where the term touches 0 inside the range."""
    samples = space.samples(goal)
    if not is_inequality(goal) or has_binder(goal.term):
        return
    for name in sorted(goal.term.free):
        for point in _landmarks(space, goal, name):
            if _cuts_inside(space, goal, name, point):
                there = samples.moved(name, samples(point))
                fails = goal.signs == POSITIVE and there.certain(goal.term) == NULL
                if fails and _is_attained(goal, name, point):
                    space.false.add(goal)
                if there.signs(goal.term) == NULL:
                    yield _split(goal, -1, name, point, committed=True)


def at_the_middle(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A term in one variable that is its own mirror image needs only half of its range."""
    where = goal.context
    if len(goal.variables) != 1 or len(where.facts) != 2 or not atoms(goal.term):
        return
    (name,), x = goal.variables, variable(min(goal.variables))
    ends = add(*[bound.value for bound in space.bounds(where, name)])
    image = subtract(ends, x)
    if where.simplify(substitute(goal.term, {name: image})) is goal.term:
        made = Plan(goal, -1, committed=True)
        lower, upper = made.split(goal, subtract(image, x), NONNEGATIVE)
        half = tuple(lower.context.facts), (), Fact(goal.term, goal.signs), ((name, image),)
        if not any(map(Goal.is_evident, (lower, upper))):
            made.apply(upper, "instance", *half)
            yield made


def _is_attained(goal: Goal, name: str, point: Term) -> bool:
    """Whether the context has points with this value of the variable, as far as is quickly seen."""
    plain = all(
        is_plain_bound(f) and f.signs != NONZERO for f in goal.context.facts if name in f.term.free
    )
    return (
        plain
        and not point.free
        and (name not in goal.context.integers or goal.context.is_integer(point))
    )


def _landmarks(space: Workspace, goal: Goal, name: str) -> list[Term]:
    """Simple numbers, other variables, and where a logarithm or an exponent is 0."""
    points = [ZERO, ONE, HALF, MINUS_ONE, TWO]
    points += [variable(other) for other in sorted(goal.term.free) if other < name]
    for atom in atoms(goal.term)[:6]:
        if name in atom.free and atom.op in ("log", "exp") and atom.size < 30:
            with suppress(Refused):
                space.charge(3 * atom.size)
                level = ONE if atom.op == "log" else ZERO
                points += roots(goal.context, subtract(atom.args[0], level), name)
    return list(dict.fromkeys(points))


def at_critical_points(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Where the slope turns, if that can be solved for."""
    for name, slope in slopes(space, goal):
        if space.changes_sign(goal, slope) and slope.size < 400:
            with suppress(Refused):
                space.charge(4 * slope.size)
                for point in roots(goal.context, slope, name):
                    defined = all(value.is_finite() for value in space.samples(goal)(point))
                    if defined and _cuts_inside(space, goal, name, point):
                        made = Plan(goal, -1, committed=len(goal.term.free) == 1)
                        halves = made.split(goal, variable(name) - point, NONNEGATIVE)
                        yield from walking_on(space, made, halves, name)


def at_holes(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Either side of a point that a hypothesis leaves out."""
    for term, signs in goal.context.facts:
        if signs == NONZERO and goal.context.sign(term) == NONZERO:
            yield plan(goal, 0, "cases", term, (POSITIVE, NEGATIVE, NULL), committed=True)


def where_stuck(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """At a simple constant next to which enclosures failed, if the term vanishes there."""
    for name, value in space.stuck_at.get(goal, {}).items():
        for point in _recognised(value):
            there = space.samples(goal).moved(name, space.samples(goal)(point))
            if _cuts_inside(space, goal, name, point) and not there.certain(goal.term) & NONZERO:
                yield _split(goal, -1, name, point)


def _recognised(value: fmpq) -> Iterator[Term]:
    """Simple constants that are very near a number."""

    def simple(x: arb) -> Iterator[Term]:
        middle = exact(x)
        if middle is not None:
            guess = simplest_near(middle, (abs(middle) + 1) / 10**6)
            if guess.q <= 100:
                yield number(guess)

    x = arb(value)
    yield from simple(x)
    yield from (mul(q, PI) for q in simple(x / arb.pi()))
    yield from (exp(q) for q in simple(x.log()))
    yield from (mul(number(1 if value > 0 else -1), power(q, HALF)) for q in simple(x * x))


def off_an_end(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Cut off an infinite or singular end, so far out that the slope has one sign beyond."""
    samples = space.samples(goal)
    for name, slope in slopes(space, goal):
        if not space.changes_sign(goal, slope):
            continue
        side = range_of(goal, name)
        for upper, end in ((True, side.high), (False, side.low)):
            at_end = samples.moved(name, [end] * samples.size)
            hard = not end.is_finite() or at_end.certain(goal.term) != POSITIVE
            hard = hard or bool(at_end.signs(goal.term) & NULL)
            cut = _last_turn(samples, name, slope, upper) if hard else None
            if cut is not None:
                cut = fmpq(cut.ceil()) if name in goal.context.integers else cut
                if _cuts_inside(space, goal, name, number(cut)):
                    yield _split(goal, 1 if len(goal.term.free) == 1 else 2, name, number(cut))


def _last_turn(samples: Samples, name: str, slope: Term, upper: bool) -> fmpq | None:
    """A simple number a little beyond the last change of sign towards one end."""
    pairs = zip(map(exact, samples.columns[name]), samples(slope), strict=True)
    rows = sorted(
        [(x, v > 0) for x, v in pairs if x is not None and (v > 0 or v < 0)], reverse=upper
    )
    run: list[fmpq] = []
    for x, rising in rows:
        if rising != rows[0][1]:
            run = [y for y in dict.fromkeys(run) if y != x]
            break
        run.append(x)
    if len(run) < 2:
        return None
    near, far = run[-1], run[-2]
    if abs(far) < 4 * abs(near) + 1:
        far = near + (far - near) / 2
    else:
        far = 2 * near + (far - near) / abs(far)
    return simplest_between(min(near, far), max(near, far))
