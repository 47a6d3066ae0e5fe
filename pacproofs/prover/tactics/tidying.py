"""Making the context plain: no needless fact, and no variable that the goal lacks."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from pacproofs.kernel.algebra import (
    affine,
    coefficient,
    factors,
    inverse,
    mul,
    negate,
    summands,
)
from pacproofs.kernel.contexts import Context, context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NEGATIVE, NONZERO, NULL, POSITIVE, Fact, Signs
from pacproofs.kernel.terms import ZERO, Term
from pacproofs.notation.inspection import tied_to
from pacproofs.prover.plans import Plan, without
from pacproofs.prover.shapes import (
    hard_facts,
    is_plain_bound,
    transcendence,
)
from pacproofs.prover.solving import Bound
from pacproofs.prover.workspace import Workspace


def forget_facts(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Drop the hardest facts, as long as the samples show no need of them."""
    made, current = Plan(goal), goal
    hard = [fact for fact in hard_facts(goal.context) if fact.term.size > 6]
    for fact in sorted(hard, key=lambda fact: -transcendence(fact.term))[:5]:
        wider = without(current, [fact])
        if not space.is_plausible(wider):
            continue
        if all(value.is_finite() for value in space.samples(wider)(goal.term)):
            current = made.forget(current, [fact])
    if current != goal:
        yield made


def tidy_facts(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Not where there is no sample: the facts may then be what shows a contradiction."""
    made = tidying(space, goal)
    if made and space.samples(goal).size:
        yield made


def tidying(space: Workspace, goal: Goal) -> Plan | None:
    """Solve facts in one variable, drop those that others imply, and project idle variables."""
    if (goal.context, goal.term.free) in space.tidy:
        return None
    made = Plan(goal, committed=True)
    current, dropped = goal, []
    for fact in goal.context.facts:
        if (
            fact.signs == NULL
            and fact.term.size < 200
            and factored(goal.context, fact.term) is ZERO
        ):
            dropped.append(fact)
        elif _is_unrounded(goal.context, fact):
            current = made.then(current, "have", *fact)
            dropped.append(fact)
        elif len(fact.term.free) > 1 and (factor := _idle_factor(goal.context, fact)):
            reduced = factored(goal.context, mul(fact.term, inverse(factor)))
            *_, proof, current = made.apply(current, "have", reduced, fact.signs)
            if not proof.is_evident():
                made.rewrite(made.then(proof, "scale", factor, POSITIVE), fact.term)
            dropped.append(fact)
        elif len(fact.term.free) == 1 and not is_plain_bound(fact):
            for bound in space.bounds(goal.context, min(fact.term.free)):
                if bound.fact == fact and affine(bound.gap.term)[1] is not affine(fact.term)[1]:
                    space.prepare_gaps(current.context, bound.name)
                    current = made.then(current, "have", *bound.gap)
                    dropped.append(fact)
    current = _forget(made, current, dropped + _redundant(current.context, dropped))
    while (projected := _project(space, made, current)) != current:
        current = _forget(made, projected, _redundant(projected.context, []))
    space.tidy.add((current.context, goal.term.free))
    space.charge(3 * len(goal.context.facts))
    return made if current != goal else None


def _is_unrounded(where: Context, fact: Fact) -> bool:
    """Like n > 0, if it was supposed before n was an integer. Stated again, it becomes n >= 1."""
    is_on_integer = is_plain_bound(fact) and fact.term.free <= where.integers
    return is_on_integer and where.assuming(fact) is not where


def _idle_factor(where: Context, fact: Fact) -> Term | None:
    """A positive factor of the fact, through which alone some variable occurs in it."""
    parts = summands(fact.term)
    if fact.term.size > 40 or not frozenset.intersection(*[part.free for part in parts]):
        return None
    plain = context([other for other in where.facts if is_plain_bound(other)])
    every = factors(factored(where, fact.term))
    known = [factor for factor in every if plain.sign(factor) in (POSITIVE, NEGATIVE)]
    left = mul(*[factor for factor in every if factor not in known]).free
    if not left or left == fact.term.free:
        return None
    return mul(*[f if plain.sign(f) == POSITIVE else negate(f) for f in known])


def project_integers(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Project an idle integer away as if it were real, which may lose what the goal needs."""
    made = Plan(goal)
    if _project(space, made, goal, loosely=True) != goal:
        yield made


def _forget(made: Plan, goal: Goal, facts: list[Fact]) -> Goal:
    """Forget the facts, and that variables which then occur nowhere are integers."""
    used = goal.term.free.union(*[f.term.free for f in goal.context.facts if f not in facts])
    idle = tuple(sorted(goal.context.integers - used))
    return made.then(goal, "forget", tuple(facts), idle) if facts or idle else goal


def _redundant(where: Context, dropped: list[Fact]) -> list[Fact]:
    """The facts that follow from plain bounds, or from another fact of the same shape."""
    kept = [fact for fact in where.facts if fact not in dropped]
    found = []
    for fact in sorted(kept, key=lambda fact: -fact.term.size):
        shape, names, plain = affine(fact.term)[1], fact.term.free, is_plain_bound(fact)
        others = [
            other
            for other in kept
            if other != fact
            and other.term.free <= names
            and (is_plain_bound(other) or affine(other.term)[1] is shape)
        ]
        if plain:
            direction = _direction(fact)
            others = [other for other in others if _direction(other) & direction]
        if (others or not plain) and context(others).shows(*fact):
            kept.remove(fact)
            found.append(fact)
    return found


def _direction(bound: Fact) -> Signs:
    """POSITIVE for a lower bound on a variable, NEGATIVE for an upper one, and else both."""
    rising = next(coefficient(part)[0] for part in summands(bound.term) if part.free).p > 0
    return NONZERO if bound.signs in (NULL, NONZERO) else POSITIVE if rising else NEGATIVE


def _project(space: Workspace, made: Plan, goal: Goal, *, loosely: bool = False) -> Goal:
    """Remove one variable that the term lacks, keeping that its bounds leave room for it."""
    where = goal.context
    linked = tied_to(goal.term.free, [fact.term.free for fact in where.facts])
    if apart := [fact for fact in where.facts if fact.term.free.isdisjoint(linked)]:
        return _forget(made, goal, apart)
    for name in sorted(linked - goal.term.free):
        bounds = space.bounds(where, name)
        facts = [f for f in where.facts if name in f.term.free]
        lower, upper = [[b for b in bounds if b.side == side] for side in (1, -1)]
        unsolved = len(lower) + len(upper) < sum(f.signs != NONZERO for f in facts)
        loses = unsolved or (name in where.integers and _is_tight(lower, upper))
        if len(lower) * len(upper) > 6 or (loses and not loosely):
            continue
        for low, high in product(lower, upper):
            space.prepare_gaps(goal.context, name)
            goal = made.record_room(goal, low.gap, high.gap)
        return _forget(made, goal, facts)
    return goal


def _is_tight(lower: list[Bound], upper: list[Bound]) -> bool:
    """Whether an integer has a strict, varying bound, which says more of it than of a real."""
    strict = [b for b in lower + upper if b.gap.signs == POSITIVE and b.value.free]
    return bool(lower and upper and len(strict) > 1)
