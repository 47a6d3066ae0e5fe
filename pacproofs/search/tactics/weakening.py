"""Going through a simpler lower bound, where the samples show that there is room for it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from pacproofs.kernel.algebra import add, subtract, summands
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE, within
from pacproofs.kernel.terms import Refused, Term, replace, substitute
from pacproofs.search.plans import Plan
from pacproofs.search.shapes import atoms, has_binder, parts_of, weight
from pacproofs.search.tactics.relations import is_inequality
from pacproofs.search.tactics.variables import range_facts
from pacproofs.search.workspace import Workspace


def through(space: Workspace, goal: Goal, bound: Term, cost: int) -> Iterator[Plan]:
    """A plan for term >= bound >= 0, if both hold on the samples."""
    samples, gap = space.samples(goal), subtract(goal.term, bound)
    if space.guided and (samples.certain(bound) | samples.certain(gap)) & NEGATIVE:
        return
    strict_gap = goal.signs == POSITIVE and samples.signs(bound) & NULL
    signs = (NONNEGATIVE, POSITIVE) if strict_gap else (goal.signs, NONNEGATIVE)
    made = Plan(goal, cost)
    with suppress(Refused):
        made.lower(goal, bound, *signs)
        yield made


def drop_summands(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Part the summands into two groups, each of which is not negative."""
    parts = summands(goal.term)
    if not is_inequality(goal) or not 2 < len(parts) <= 12:
        return
    samples = space.samples(goal)
    groups = [add(*group) for size in (1, 2) for group in combinations(parts, size)]
    groups += [add(*group) for group in combinations(parts, 3)] if 6 <= len(parts) <= 7 else []
    options = []
    for group in groups:
        rest = subtract(goal.term, group)
        if group.free and within(samples.certain(group), NONNEGATIVE):
            if within(samples.certain(rest), NONNEGATIVE):
                options.append((max(weight(group), weight(rest)), rest.order, rest))
    for _, _, rest in sorted(options, key=lambda option: option[:2])[:3]:
        yield from through(space, goal, rest, 2)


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
        yield from through(space, goal, bound, 2)


def _level(part: Term, gap: Term) -> Term:
    """The number that a gap of the form part - level, or level - part, compares with."""
    difference = subtract(part, gap)
    return difference if not difference.free else add(part, gap)
