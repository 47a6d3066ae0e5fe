"""The inequality of the arithmetic and geometric means, with weights from linear programming."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from flint import fmpq

from pacproofs.kernel.algebra import (
    add,
    coefficient,
    exponent,
    factors,
    inverse,
    log,
    mul,
    negate,
    subtract,
    summands,
)
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, POSITIVE, Fact
from pacproofs.kernel.terms import MINUS_ONE, ONE, Term, node, number, variable
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial.identities import off_zeros
from pacproofs.prover.polynomial.simplex import combination
from pacproofs.prover.shapes import is_inequality
from pacproofs.prover.workspace import Workspace

LARGEST_TERM = 600
_U = variable("u")
_TANGENT = Fact(add(_U, MINUS_ONE, negate(log(_U))), NONNEGATIVE)

Vector = dict[Term, fmpq]


def arithmetic_geometric(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Each negative summand -m is outweighed by shares of positive ones whose mean is like m.

    A share t with weight w is at least w*m*(1 + log(t/(w*m))), and in the sum of these bounds
    the logarithms of the variables cancel.
    """
    if not is_inequality(goal) or goal.term.op != "add" or goal.term.size > LARGEST_TERM:
        return
    yield from _outweigh(space, Plan(goal), goal)
    for power_of_sum in goal.term.args if len(goal.term.args) == 2 else ():
        base, degree = exponent(coefficient(power_of_sum)[1])
        sides = base, power_of_sum, subtract(power_of_sum, goal.term)
        if (
            base.op == "add"
            and degree > 2
            and all(goal.context.shows(s, NONNEGATIVE) for s in sides)
        ):
            made = Plan(goal)
            rooted = made.then(goal, "compare", power_of_sum, "pow", number(1 / degree))
            yield from _outweigh(space, made, made.then(rooted, "normalise", "expanded"))


def _outweigh(space: Workspace, made: Plan, goal: Goal) -> Iterator[Plan]:
    """The plan continued by the tangent bound on each share, if shares can be found."""
    parts, where = summands(goal.term), goal.context
    space.charge(len(parts))
    gains = [part for part in parts if where.shows(part, NONNEGATIVE)]
    losses = [negate(part) for part in parts if where.shows(part, NONPOSITIVE)]
    if len(gains) < 2 or not 0 < len(losses) == len(parts) - len(gains):
        return
    bases = {exponent(factor)[0] for part in gains + losses for factor in factors(part)}
    if len(gains) * len(losses) > 300 or not all(where.shows(b, NONNEGATIVE) for b in bases):
        return
    shares = _balanced_shares(space, gains, losses) or _circuit(space, where, gains, losses)
    if not shares:
        return
    for loss in losses:
        goal = off_zeros(made, goal, loss)
    for share, _ in shares:
        goal = off_zeros(made, goal, share)
    for share, target in shares:
        space.charge(20)
        ratio = mul(share, inverse(target))
        gap = goal.context.simplify(add(ratio, MINUS_ONE, negate(log(ratio))))
        if gap.free:
            *_, part, goal = made.apply(goal, "parts", mul(target, gap), NONNEGATIVE, goal.signs)
            part = made.then(part, "scale", inverse(target), POSITIVE)
            general = (Fact(_U, POSITIVE),), (), _TANGENT, ((_U.name, ratio),)
            made.apply(part, "instance", *general)
    made.apply(goal, "normalise", "factored")
    yield made


def _degrees(product: Term) -> Vector:
    """The exponent of each varying base, and 1 for the weight itself."""
    degrees: Vector = {ONE: fmpq(1)}
    for factor in factors(product):
        if factor.op == "exp":
            parts = map(coefficient, summands(factor.args[0]))
            degrees |= {node("exp", shape): q for q, shape in parts if shape.free}
        elif factor.free:
            degrees.update([exponent(factor)])
    return degrees


def _balanced_shares(
    space: Workspace, gains: list[Term], losses: list[Term]
) -> list[tuple[Term, Term]]:
    """Pairs t and w*m that are equal where all bases are 1. What is not shared out is left over."""
    if any(not f.free and f.op != "number" for t in gains + losses for f in factors(t)):
        return []
    pairs = [(gain, loss) for gain in gains for loss in losses]
    target: dict[Hashable, fmpq] = {gain: coefficient(gain)[0] for gain in gains}
    columns = [{key: fmpq(1)} for key in target]
    for loss in losses:
        target |= {(loss, base): coefficient(loss)[0] * q for base, q in _degrees(loss).items()}
    columns[:0] = [
        {gain: fmpq(1)} | {(loss, base): q for base, q in _degrees(gain).items()}
        for gain, loss in pairs
    ]
    weights = combination(target, columns, space.charge) or {}
    return [
        (mul(number(w), coefficient(pairs[i][0])[1]), mul(number(w), coefficient(pairs[i][1])[1]))
        for i, w in weights.items()
        if i < len(pairs)
    ]


def _circuit(
    space: Workspace, where: Context, gains: list[Term], losses: list[Term]
) -> list[tuple[Term, Term]]:
    """Whole summands against a single loss, whose exponents are a mean of theirs."""
    if len(losses) > 1:
        return []
    weights = combination(_degrees(losses[0]), list(map(_degrees, gains)), space.charge) or {}
    shares = [(gains[i], mul(number(w), losses[0])) for i, w in weights.items()]
    ratios = [mul(*[f for f in factors(mul(t, inverse(m))) if not f.free]) for t, m in shares]
    surplus = add(*[mul(number(w), log(r)) for w, r in zip(weights.values(), ratios, strict=True)])
    return [] if where.shows(surplus, NEGATIVE) else shares
