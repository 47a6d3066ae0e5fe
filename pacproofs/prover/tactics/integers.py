"""Floors, parity, and integers taken one by one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from pacproofs.kernel.algebra import add, coefficient, mul, summands
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import expanded
from pacproofs.kernel.signs import NO_SIGN, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE
from pacproofs.kernel.terms import (
    HALF,
    MINUS_ONE,
    ONE,
    Refused,
    Term,
    fresh,
    node,
    number,
    variable,
)
from pacproofs.prover.plans import Plan, plan
from pacproofs.prover.rationals import exact
from pacproofs.prover.shapes import (
    atoms,
    hard_facts,
    is_inequality,
    operations,
    parts_of,
    range_of,
    terms_of,
)
from pacproofs.prover.tactics.monotone import walks
from pacproofs.prover.workspace import Workspace

LONGEST_RANGE = 64
LARGEST_MODULUS = 8


def name_floors(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """floor(u) becomes an integer in (u - 1, u]. Of n/q, it also splits n by its remainder."""
    for part in [_parity(goal, part) for term in terms_of(goal) for part in parts_of(term)]:
        if part.op == "floor" and part.free:
            made = Plan(goal)
            named, k = _name(made, goal, part)
            if k.name in named.term.free and is_inequality(named):
                # Most often all that matters is that the floor is within 1 of its argument.
                with suppress(Refused):
                    if not space.changes_sign(named, derivative(named.term, k.name)):
                        yield from islice(walks(space, made, named, k.name), 2)
            yield from _by_remainder(goal, part, committed=len(part.free) == 1)
            made.committed = True
            yield made
            return


def _parity(goal: Goal, part: Term) -> Term:
    """floor(n/2) in place of a power of -1 that depends on n; any other term as it is."""
    if part.op == "pow" and part.args[0] is MINUS_ONE and part.free & goal.context.integers:
        return node("floor", mul(HALF, variable(min(part.free & goal.context.integers))))
    return part


def _name(made: Plan, goal: Goal, floor: Term) -> tuple[Goal, Term]:
    """Let a new integer stand for the floor, with the bounds that an enclosure gives it."""
    k = fresh("k", goal.variables)
    values = goal.context.enclose(floor)
    for end, side in ((values.low, 1), (values.high, -1)):
        if (value := exact(end)) is not None:
            goal = made.then(goal, "have", side * (floor - number(value)), NONNEGATIVE)
    return made.then(goal, "name", floor, k.name), k


def _by_remainder(goal: Goal, floor: Term, *, committed: bool) -> list[Plan]:
    """For the floor of a polynomial in integers over a small denominator q, split modulo q."""
    where = goal.context
    parts = [coefficient(part) for part in summands(expanded(where, floor.args[0])) if part.free]
    if not all(where.is_integer(rest) and not atoms(rest) for _, rest in parts):
        return []
    weight, rest = max(parts, key=lambda part: part[0].q, default=(ONE.value, ONE))
    modulus = int(weight.q)
    if not 1 < modulus <= LARGEST_MODULUS or len(floor.free) > 2:
        return []
    made, n = Plan(goal, committed=committed), variable(min(rest.free))
    current, k = _name(made, goal, node("floor", mul(number(1, modulus), n)))
    multiple = mul(number(modulus), k)
    for remainder in range(modulus):
        value, case = add(multiple, number(remainder)), current
        if remainder + 1 < modulus:
            case, current = made.split(current, n - value, NONPOSITIVE)
        if not case.is_evident():
            case = made.then(case, "eliminate", n.name, value)
            if "floor" in operations(case.term) or case.signs == NONZERO:
                made.apply(case, "normalise", "expanded" if case.signs == NONZERO else "spread")
    return [made]


def by_residues(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A polynomial equation in integers may have no solution modulo a small number."""
    where, term = goal.context, goal.term
    if goal.signs == NONZERO and where.is_integer(term) and not atoms(term):
        names = [p.args[0].name for p in parts_of(term) if p.op == "pow" and p.args[0].name]
        for modulus in (2, 3) if names else ():
            floor = node("floor", mul(number(1, modulus), variable(names[0])))
            yield from _by_remainder(goal, floor, committed=False)


def round_bounds(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """An integer that exceeds an integer exceeds it by 1, once the fact is solved to show that."""
    where = goal.context
    for name in sorted(where.integers):
        for bound in space.bounds(where, name):
            strict = bound.gap.signs == POSITIVE and bound.fact.term is not bound.gap.term
            if strict and name in goal.term.free and where.is_integer(bound.value):
                made = Plan(goal, -1)
                made.forget(made.then(goal, "have", *bound.gap), [bound.fact])
                yield made


def round_goal(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """An integer is not negative as soon as it exceeds -1, which matters where facts are real."""
    where = goal.context
    facts = [fact.term for fact in hard_facts(where)]
    real = any(atoms(term) or not where.is_integer(term) for term in facts)
    if real and goal.signs == NONNEGATIVE and where.is_integer(goal.term):
        yield plan(goal, -1, "have", add(goal.term, ONE), POSITIVE)


def _values(goal: Goal, name: str) -> tuple[int | None, int | None]:
    """The least and the greatest value of an integer, where there is one."""
    side = range_of(goal, name)
    low, high = exact(side.low), exact(side.high)
    return None if low is None else int(low.ceil()), None if high is None else int(high.floor())


def _take_off(made: Plan, goal: Goal, name: str, value: Term, side: int) -> Goal:
    """Treat the integer at an end of the range apart, and return the goal for the others."""
    others, case = made.split(goal, side * (variable(name) - value), POSITIVE)
    if not case.is_evident():
        made.apply(case, "eliminate", name, value)
    return others


def enumerate_range(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Take each value in turn of the integer that has the fewest."""
    ranges = [(name, *_values(goal, name)) for name in sorted(goal.context.integers)]
    finite = [(b - a, name, a) for name, a, b in ranges if a is not None and b is not None]
    if finite and min(finite)[0] < LONGEST_RANGE:
        length, name, low = min(finite)
        made = Plan(goal, 1 + (length > 8) + (length > 24))
        current = goal
        for value in range(low, low + length + 1):
            if not current.is_evident():
                current = _take_off(made, current, name, number(value), 1)
        if not current.is_evident():
            made.apply(current, "have", variable(name), NO_SIGN)
        yield made
