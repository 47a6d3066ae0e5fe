"""Factoring, and the signs of factors."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproofs.kernel.algebra import exponent, factors, is_even
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import (
    ANY_SIGN,
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Signs,
)
from pacproofs.kernel.terms import Refused
from pacproofs.search.plans import Plan
from pacproofs.search.shapes import weight
from pacproofs.search.workspace import Workspace

LARGEST_FACTORED = 600


def factor(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Factor, if that shows the sign or leaves smaller factors to look at."""
    if goal.term.size > LARGEST_FACTORED or goal.term.op == "finite":
        return
    made = Plan(goal, 1)
    new = made.then(goal, "normalise", "factored")
    space.charge(goal.term.size + new.term.size)
    bases = [exponent(part)[0] for part in factors(new.term)]
    unknown = [base for base in bases if goal.context.sign(base) & NONZERO == NONZERO]
    heaviest = max(map(weight, unknown), default=0)
    if new != goal and (new.is_evident() or heaviest < weight(goal.term)):
        made.cost = 0 if heaviest < 0.9 * weight(goal.term) else 1
        yield made


def other_forms(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Try again in a normal form, though it looks no simpler."""
    if goal.term.size <= LARGEST_FACTORED:
        for form in ("factored", "spread"):
            with suppress(Refused):
                made = Plan(goal, 1)
                new = made.then(goal, "normalise", form)
                if new.term.op == "mul":
                    _give_signs(space, made, new)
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
        if seen & NONZERO == NONZERO and not is_even(q) and goal.signs not in (NULL, NONZERO)
    ]
    if mixed:
        term = min(mixed, key=weight)
        made.apply(goal, "cases", term, (POSITIVE, NEGATIVE, NULL))
    else:
        made.apply(goal, "product", tuple(signs))
    return bool(mixed)
