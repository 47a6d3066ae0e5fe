"""Applying a monotone function to both sides of an inequality."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproofs.kernel.algebra import (
    add,
    coefficient,
    common_divisor,
    exponent,
    factors,
    inverse,
    mul,
    negate,
    subtract,
    summands,
)
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Signs,
)
from pacproofs.kernel.terms import ONE, ZERO, Refused, Term, number, replace
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import (
    atoms,
    has_binder,
    is_inequality,
    is_root,
    multiplier,
    operations,
)
from pacproofs.prover.workspace import Workspace

HIGHEST_POWER = 6
"""Beyond it, logarithms are easier than the polynomial."""


def _grows(product: Term) -> bool:
    return any(factor.op == "exp" and factor.free for factor in factors(product))


def _left_sides(space: Workspace, goal: Goal, special: list[Term]) -> list[Term]:
    """Ways to write the term as left - right with one special summand alone on its side."""
    lefts = []
    for part in special:
        seen = space.signs(goal, part) & NONZERO
        if seen in (POSITIVE, NEGATIVE):
            lefts.append(part if seen == POSITIVE else subtract(goal.term, part))
    return list(dict.fromkeys(lefts))


def _compared(
    space: Workspace, goal: Goal, cost: int, left: Term, function: str, degree: Term
) -> Iterator[tuple[Plan, Goal]]:
    """Where the smaller side may be negative, or 0, there is nothing to prove; split that off."""
    right = subtract(left, goal.term)
    needed: Signs = POSITIVE if function == "log" else NONNEGATIVE
    made, current = Plan(goal, cost), goal
    with suppress(Refused):
        if space.signs(goal, right) & NEGATIVE or space.samples(goal).certain(right) & ~needed:
            made.cost += 1
            current, trivial = made.split(goal, right, needed)
            strict = POSITIVE if function == "log" and goal.signs == POSITIVE else NONNEGATIVE
            made.apply(trivial, "parts", left, strict, trivial.context.sign(negate(right)))
        yield made, made.then(current, "compare", left, function, degree)


def sure_logarithms(made: Plan, goal: Goal) -> Goal:
    """Take logarithms at once of evidently positive sides with exponentials or high powers."""
    parts, where = summands(goal.term), goal.context
    if len(parts) == 2 and is_inequality(goal) and not has_binder(goal.term):
        left, right = sorted(parts, key=where.sign, reverse=True)
        growing = all(map(_grows, parts))
        steep = any(
            abs(q.p) > HIGHEST_POWER and base.op == "add"
            for p in parts
            for base, q in map(exponent, factors(p))
        )
        if (growing or steep) and (where.sign(left), where.sign(right)) == (POSITIVE, NEGATIVE):
            trial = Plan(goal)
            new = trial.then(goal, "compare", left, "log", ONE)
            if trial.open_goals() == [new]:
                made.absorb(trial)
                return new
    return goal


def logarithms(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """For two sides that are products with exponentials, or one exponential of a hard exponent."""
    growths = [atom for atom in atoms(goal.term) if atom.op == "exp"]
    hard = len(growths) == 1 and atoms(growths[0].args[0])
    plain = operations(goal.term).isdisjoint(("erfc", *RANGE_BINDERS))
    if growths and plain and (hard or len(summands(goal.term)) == 2):
        yield from any_logarithms(space, goal)


def any_logarithms(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Take logarithms of both sides, with an exponential or a high power alone on one."""
    parts = summands(goal.term)
    if len(parts) < 2 or not (is_inequality(goal) or goal.signs == NULL):
        return
    growing = [part for part in parts if _grows(part)]
    monomials = len(parts) == 2 and len(goal.term.free) > 1 and any(p.op == "mul" for p in parts)
    steep = any(
        abs(q.p) > HIGHEST_POWER or q.q > 4 for p in parts for _, q in map(exponent, factors(p))
    )
    special = growing or (list(parts) if len(parts) == 2 and (monomials or steep) else [])
    for left in _left_sides(space, goal, special)[:3]:
        cost = int(len(parts) > 2 or not growing)
        for made, _ in _compared(space, goal, cost, left, "log", ONE):
            yield made


def powers(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """In one variable, calculus copes better with a root than with a squared logarithm."""
    if len(goal.term.free) != 1 or all(map(is_root, atoms(goal.term))):
        yield from any_powers(space, goal)


def any_powers(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Raise both sides to the power that removes a root."""
    if not is_inequality(goal) and goal.signs != NULL:
        return
    parts = summands(goal.term)
    rooted = [p for p in parts if any(is_root(f) and _matters(goal, f) for f in factors(p))]
    lefts = _left_sides(space, goal, sorted(rooted, key=lambda part: -part.order)[:3])
    if len(rooted) > 1:
        lefts.append(add(*[part for part in parts if space.signs(goal, part) & POSITIVE]))
    degrees = [q for part in rooted for _, q in map(exponent, factors(part))]
    degree = 1 / common_divisor([*degrees, ONE.value])
    if degree > HIGHEST_POWER or len(parts) < 2:
        return
    for left in dict.fromkeys(lefts):
        for made, new in _compared(space, goal, 1, left, "pow", number(degree)):
            if len(rooted) > 1:
                with suppress(Refused):
                    made.apply(new, "normalise", "expanded")
            yield made


def _matters(goal: Goal, root: Term) -> bool:
    """Roots of constants matter only in a tie between constants, and then only nested ones."""
    return bool(root.free) if goal.term.free else root.args[0].op != "number"


def exponentials(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """For a sum of logarithms with a common coefficient, or one logarithm that hides a sum."""
    logs = [atom for atom in atoms(goal.term) if atom.op == "log"]
    if not is_inequality(goal) or not logs:
        return
    logarithm = logs[-1]
    scale = multiplier(goal.term, logarithm)
    sign = goal.context.sign(scale)
    hides = "exp" in operations(logarithm) and logarithm.args[0].op == "add"
    if sign in (POSITIVE, NEGATIVE) and (hides or not scale.free):
        made = Plan(goal, 1)
        size = scale if sign == POSITIVE else negate(scale)
        current = made.then(goal, "scale", inverse(size), POSITIVE)
        if hides:
            rest = mul(inverse(size), replace(goal.term, logarithm, ZERO))
            current = made.rewrite(current, rest + (logarithm if sign == POSITIVE else -logarithm))
        parts = [coefficient(part) for part in summands(current.term)]
        if hides or all(rest.op == "log" or not rest.free for _, rest in parts):
            left = add(*[p for p in summands(current.term) if coefficient(p)[0] > 0])
            if hides:
                left = logarithm if sign == POSITIVE else add(current.term, logarithm)
            made.apply(current, "compare", left, "exp", ONE)
            yield made
