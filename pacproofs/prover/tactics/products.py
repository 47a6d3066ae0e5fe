"""Factoring, and the signs of factors."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.algebra import distribute, exponent, factors, inverse, is_even, mul, summands
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import (
    ANY_SIGN,
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Signs,
)
from pacproofs.prover.plans import Plan, plan
from pacproofs.prover.shapes import atoms, is_mixed, transcendence, weight
from pacproofs.prover.workspace import Workspace

LARGEST_FACTORED = 600
LARGEST_FACTORED_AT_ONCE = 120


def evident_factors(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Close a goal whose factored form shows its sign."""
    if goal.term.size > LARGEST_FACTORED_AT_ONCE or goal.term.op == "finite":
        return
    space.charge(2 * goal.term.size)
    normal = factored(goal.context, goal.term)
    if goal.context.shows(normal, goal.signs):
        yield plan(goal, 0, "normalise", "factored")
    elif normal.op == "number":
        space.false.add(goal)


def factor(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Clear denominators, and go on with the factors."""
    if goal.term.size > LARGEST_FACTORED or goal.term.op == "finite":
        return
    new = factored(goal.context, goal.term)
    space.charge(new.size // 2)
    hardest = max(transcendence(part) for part in factors(new))
    if new is not goal.term and hardest <= 2 * transcendence(goal.term) + 2:
        gains = weight(new) < weight(goal.term) or new.op == "mul"
        made = Plan(goal, 0 if gains else 3)
        made.committed = new.op == "add" and new.size < 0.85 * goal.term.size
        made.cost += factor_signs(space, made, goal)
        yield made


def factor_signs(space: Workspace, made: Plan, goal: Goal) -> bool:
    """Factor, and go on with the factors. Returns whether a split was needed."""
    new = made.then(goal, "normalise", "factored")
    return new.term.op == "mul" and not new.is_evident() and _give_signs(space, made, new)


def common_factor(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Divide by what all summands share, if it is evidently positive, or may as well be."""
    first, *others = map(factors, summands(goal.term))
    shared = [f for f in first if f.free and others and all(f in other for other in others)]
    if positive := [f for f in shared if goal.context.sign(f) == POSITIVE]:
        yield plan(goal, 0, "scale", inverse(mul(*positive)), POSITIVE, committed=True)
    elif others and goal.signs == NONNEGATIVE and atoms(goal.term):
        bases = [{base for base, q in map(exponent, part) if q >= 1} for part in (first, *others)]
        for base in sorted(set.intersection(*bases), key=lambda term: term.order):
            if base.free and goal.context.sign(base) == NONNEGATIVE:
                made, rest = Plan(goal), distribute(inverse(base), goal.term)
                _give_signs(space, made, made.rewrite(goal, mul(base, rest)))
                yield made


def signs_of_factors(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Prove the sign that each factor has on the samples; split on one that has both."""
    if goal.term.op == "mul" or exponent(goal.term)[0] is not goal.term:
        made = Plan(goal)
        mixed = _give_signs(space, made, goal)
        made.cost, made.committed = int(mixed), not mixed and goal.signs != NULL
        yield made


def _give_signs(space: Workspace, made: Plan, goal: Goal) -> bool:
    """Go on with the factors. Returns whether a split was needed."""
    powers = [exponent(part) for part in factors(goal.term)]
    signs: list[Signs] = []
    for base, q in powers:
        if goal.signs == NONZERO or is_even(q):
            signs.append(ANY_SIGN if q < 0 or goal.signs & NULL else NONZERO)
        elif goal.signs == NULL:
            signs.append(NULL if space.signs(goal, base) == NULL else ANY_SIGN)
        else:
            seen = NONNEGATIVE if q.q != 1 else space.signs(goal, base) & NONZERO or POSITIVE
            signs.append(seen | NULL if q < 0 or goal.signs & NULL else seen & NONZERO)
    mixed = [
        base
        for (base, q), seen in zip(powers, signs, strict=True)
        if is_mixed(seen) and not is_even(q) and goal.signs not in (NULL, NONZERO)
    ]
    if mixed:
        term = min(mixed, key=weight)
        made.apply(goal, "cases", term, (POSITIVE, NEGATIVE, NULL))
    else:
        made.apply(goal, "product", tuple(signs))
    return bool(mixed)
