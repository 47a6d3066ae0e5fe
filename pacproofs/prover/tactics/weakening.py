"""Going through a simpler lower bound, where the samples show that there is room for it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from flint import arb, fmpq

from pacproofs.kernel.algebra import add, inverse, mul, negate, subtract, summands
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE
from pacproofs.kernel.terms import Refused, Term, number, replace, substitute
from pacproofs.numeric.columns import Column
from pacproofs.prover.plans import Plan
from pacproofs.prover.rationals import exact, simplest_between, simplest_near
from pacproofs.prover.shapes import (
    atoms,
    has_binder,
    is_inequality,
    parts_of,
    range_facts,
    transcendence,
    weight,
)
from pacproofs.prover.tactics.products import factor_signs
from pacproofs.prover.workspace import Workspace

_HAIR = fmpq(1, 10**12)


def _through(space: Workspace, made: Plan, goal: Goal, bound: Term) -> Iterator[Plan]:
    """The plan continued by term >= bound >= 0, if both hold on the samples."""
    samples, gap = space.samples(goal), subtract(goal.term, bound)
    if space.guided and (samples.certain(bound) | samples.certain(gap)) & NEGATIVE:
        return
    strict_gap = goal.signs == POSITIVE and samples.signs(bound) & NULL
    signs = (NONNEGATIVE, POSITIVE) if strict_gap else (goal.signs, NONNEGATIVE)
    with suppress(Refused):
        gap_goal = made.lower(goal, bound, *signs)[1]
        grown = gap_goal.term.size > goal.term.size and not gap_goal.is_evident()
        if grown and factored(goal.context, gap_goal.term).size < goal.term.size:
            factor_signs(space, made, gap_goal)
        yield made


def part_summands(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Put a constant between two groups of summands; if need be, after dividing by one."""
    parts = [part for part in summands(goal.term) if part.free]
    if not is_inequality(goal) or not 2 <= len(parts) <= 12:
        return
    yield from _parted(space, Plan(goal, 1), goal)
    for part in parts if len(summands(goal.term)) in (3, 4) else ():
        sign = goal.context.sign(part)
        if sign in (POSITIVE, NEGATIVE):
            made = Plan(goal, 1)
            size = part if sign == POSITIVE else negate(part)
            yield from _parted(space, made, made.then(goal, "scale", inverse(size), POSITIVE))


def _parted(space: Workspace, start: Plan, goal: Goal) -> Iterator[Plan]:
    parts, samples = [part for part in summands(goal.term) if part.free], space.samples(goal)
    sizes = range(1, min(len(parts) // 2, 3 if len(parts) < 8 else 2) + 1)
    options = []
    for group in [add(*group) for size in sizes for group in combinations(parts, size)]:
        rest = subtract(goal.term, group)
        group_low, rest_low = _least(samples(group)), _least(samples(rest))
        if group_low is not None and rest_low is not None and group_low + rest_low >= 0:
            slack = (group_low + rest_low) / 4
            level = simplest_between(slack - rest_low, group_low - slack)
            if group_low >= 0 and rest_low >= 0:
                level = fmpq(0)
            hardest = max(weight(group), weight(rest))
            options.append((hardest, rest.order, add(rest, number(level))))
    for _, _, bound in sorted(options, key=lambda option: option[:2])[:2]:
        yield from _through(space, start.copy(), goal, bound)


def _least(values: Column) -> fmpq | None:
    """Values that are too close to 0 to call count as 0, and vague ones do not count."""
    sharp = [v for v in values if v.rad() < 1e-9 or v > 0 or v < 0]
    least = min([v.mid() if abs(v) > 1e-30 else arb(0) for v in sharp], default=arb.nan())
    return exact(least)


def bound_one_variable(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Replace a hard part in one variable by a constant bound, which is then proved on its own."""
    if not is_inequality(goal) or len(goal.term.free) < 2 or has_binder(goal.term):
        return
    samples, options = space.samples(goal), []
    for whole in [part for part in parts_of(goal.term) if part.op in ("add", "mul")]:
        combine = add if whole.op == "add" else mul
        for name in sorted(whole.free):
            part = combine(*[arg for arg in whole.args if arg.free == {name}])
            others = [arg for arg in whole.args if arg.free != {name}]
            for side in (1, -1) if transcendence(part) >= 2 else ():
                for level in _levels(_least(samples(mul(number(side), part)))):
                    new = combine(number(side * level), *others)
                    bound = goal.context.simplify(replace(goal.term, whole, new))
                    if not samples.certain(bound) & NEGATIVE:
                        options.append((weight(bound), bound.order, bound))
                        break
    space.charge(goal.term.size * (1 + len(options)))
    for _, _, bound in sorted(options, key=lambda option: option[:2])[:4]:
        yield from _through(space, Plan(goal), goal, bound)


def _levels(least: fmpq | None) -> list[fmpq]:
    """Simple numbers below the least sample: with room to spare, and then without."""
    if least is None or abs(least) > 10_000:
        return []
    room = (abs(least) + 1) / 50
    return [simplest_between(least - 4 * room, least - room), simplest_near(least, _HAIR)]


def bound_subterm(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Replace one subterm by a bound on it, leaving the other occurrences of its variables."""
    if not is_inequality(goal) or goal.term.size > 250:
        return
    where, samples, options = goal.context, space.samples(goal), {}
    inner = [*atoms(goal.term), *[p for p in parts_of(goal.term)[:-1] if p.op == "pow" and p.free]]
    for part in dict.fromkeys([*inner, *[p for p in summands(goal.term) if p.free]]):
        values = [_level(part, fact.term) for fact in range_facts(where, part)]
        for name in () if has_binder(part) else sorted(part.free):
            values += [substitute(part, {name: b.value}) for b in space.bounds(where, name)]
        for value in values:
            with suppress(Refused):
                bound = where.simplify(replace(goal.term, part, value))
                space.charge(bound.size // 2)
                if weight(bound) < weight(goal.term) and samples.certain(bound) & POSITIVE:
                    signs = samples.certain(bound) | samples.certain(subtract(goal.term, bound))
                    if not signs & NEGATIVE and all(v.is_finite() for v in samples(value)):
                        options[bound] = weight(bound), bound.order
    for bound in sorted(options, key=options.__getitem__)[:4]:
        yield from _through(space, Plan(goal, 2), goal, bound)


def _level(part: Term, gap: Term) -> Term:
    """The number that a gap of the form part - level, or level - part, compares with."""
    difference = subtract(part, gap)
    return difference if not difference.free else add(part, gap)
