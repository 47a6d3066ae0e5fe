"""Solving a fact for a variable, and proving the bound that results."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from pacproofs.kernel.algebra import (
    add,
    exp,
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
from pacproofs.kernel.goals import Goal, goal
from pacproofs.kernel.normal import expanded, factored
from pacproofs.kernel.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    OPPOSITE,
    POSITIVE,
    PRODUCT_SIGNS,
    Fact,
    Signs,
    within,
)
from pacproofs.kernel.terms import MINUS_ONE, ONE, ZERO, Refused, Term, number, variable
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import atoms, collect, is_mixed, operations

MOST_STAGES = 12
LARGEST_REGROUPED = 120


class Stage(NamedTuple):
    """left - right has these signs; `undo` is the rule that leads back to the stage before."""

    left: Term
    right: Term
    signs: Signs
    undo: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Bound:
    """A variable is at least (`side` 1), at most (-1) or exactly (0) the `value`."""

    name: str
    fact: Fact
    stages: tuple[Stage, ...]

    @property
    def value(self) -> Term:
        return self.stages[-1].right

    @property
    def side(self) -> int:
        signs = self.stages[-1].signs
        return bool(signs & POSITIVE) - bool(signs & NEGATIVE)

    @property
    def gap(self) -> Fact:
        """The distance from the bound, with its signs."""
        distance, signs = subtract(variable(self.name), self.value), self.stages[-1].signs
        return Fact(negate(distance), OPPOSITE[signs]) if self.side < 0 else Fact(distance, signs)

    def justify(self, where: Context) -> list[Plan]:
        """A plan for the gap, in a context that has the fact."""
        made = Plan(goal(where, *self.gap))
        current: Goal = made.goal
        if self.side < 0:
            current = made.then(current, "scale", MINUS_ONE, NEGATIVE)
        for stage in reversed(self.stages):
            current = made.rewrite(current, subtract(stage.left, stage.right))
            if current.is_evident():
                break
            if stage.undo:
                # Two changes of sign lead back to an earlier goal. The way round is dropped.
                made.steps.pop(current, None)
                current = made.then(current, *stage.undo)
            if stage.undo[:1] == ("compare",) and stage.undo[-1].value < 0:
                current = made.then(current, "scale", MINUS_ONE, NEGATIVE)
        return [made]


def ends(bounds: Iterable[Bound], side: int) -> tuple[Fact, ...]:
    """The bounds on one side, as the rule `monotone` takes them."""
    return tuple(Fact(bound.value, bound.gap.signs) for bound in bounds if bound.side == side)


def _quick_sign(where: Context, term: Term) -> Signs:
    """The signs of a term by enclosure, as it stands or factored."""
    signs = where.sign(term)
    if is_mixed(signs) and term.size < 80:
        signs &= where.sign(factored(where, term))
    return signs


def solve(where: Context, fact: Fact, name: str) -> Bound | None:
    """The fact as a bound on the variable, if it can be undone one operation at a time."""
    if fact.signs == NONZERO or name not in fact.term.free:
        return None
    stages = [Stage(fact.term, ZERO, fact.signs)]
    try:
        while stages[-1].left is not variable(name) and len(stages) < MOST_STAGES:
            stages.append(_unwrap(where, stages[-1], name))
        left, right, signs, _ = stages[-1]
        if 4 < right.size < 60 and factored(where, right).size < right.size:
            stages.append(Stage(left, factored(where, right), signs))
    except Refused:
        return None
    return Bound(name, fact, tuple(stages)) if stages[-1].left is variable(name) else None


def _unwrap(where: Context, stage: Stage, name: str) -> Stage:
    """Undo the outermost operation on the left."""
    left, right, signs, _ = stage
    if left.op in ("add", "mul"):
        groups = collect(left, name)
        constant = groups.pop(ONE, ZERO)
        if len(groups) == 1:
            ((varying, weight),) = groups.items()
            if varying is not left:
                return _divided(where, varying, subtract(right, constant), signs, weight)
        if constant is ZERO and len(groups) <= 2 and (logs := _logarithms(where, stage, name)):
            return logs
        return _regrouped(where, stage, name)
    if left.op == "log":
        return Stage(left.args[0], where.simplify(exp(right)), signs, _comparing(left, "log"))
    right_signs = _quick_sign(where, right)
    if left.op == "exp" and right_signs == POSITIVE:
        return Stage(left.args[0], where.simplify(log(right)), signs, _comparing(left, "exp"))
    base, q = exponent(left)
    needed = NONNEGATIVE if q > 0 else POSITIVE
    if base is not left and within(right_signs, needed) and where.shows(base, needed):
        root = where.simplify(right ** number(1 / q))
        return Stage(base, root, signs if q > 0 else OPPOSITE[signs], _comparing(left, "pow"))
    if base is not left and q.q == 1 and where.shows(base, NONPOSITIVE & OPPOSITE[needed]):
        mirrored = mul(number(-1 if q.p % 2 else 1), negate(base) ** number(q))
        if base.op == "add" and where.simplify(mirrored) is not left:
            return Stage(where.simplify(mirrored), right, signs)
        if q.p % 2 == 0 and within(right_signs, needed):
            root = where.simplify(right ** number(1 / q))
            undo = ("compare", negate(base), "pow", number(q))
            return Stage(negate(base), root, signs if q > 0 else OPPOSITE[signs], undo)
    return _regrouped(where, stage, name)


def _logarithms(where: Context, stage: Stage, name: str) -> Stage | None:
    """For two positive sides that are products of powers of one term, as in x^p/x = c."""
    parts = summands(subtract(stage.left, stage.right))
    if len(parts) != 2 or "exp" not in operations(stage.left):
        return None
    plus, minus = sorted(parts, key=where.sign, reverse=True)
    if (where.sign(plus), where.sign(minus)) != (POSITIVE, NEGATIVE):
        return None
    larger, smaller = where.simplify(log(plus)), where.simplify(log(negate(minus)))
    flat = expanded(where, subtract(larger, smaller))
    if len(collect(flat, name).keys() - {ONE}) != 1:
        return None
    return Stage(subtract(larger, smaller), ZERO, stage.signs, ("compare", larger, "exp", ONE))


def _comparing(left: Term, function: str) -> tuple[Any, ...]:
    return "compare", left.args[0], function, left.args[1] if function == "pow" else ONE


def _divided(where: Context, left: Term, right: Term, signs: Signs, divisor: Term) -> Stage:
    """From divisor*left - right to left - right/divisor."""
    sign = _quick_sign(where, divisor)
    if sign not in (POSITIVE, NEGATIVE):
        raise Refused("a coefficient has no known sign")
    undo = () if divisor is ONE else ("scale", divisor, sign)
    return Stage(left, mul(right, inverse(divisor)), PRODUCT_SIGNS[signs, sign], undo)


def _regrouped(where: Context, stage: Stage, name: str) -> Stage:
    """Bring several occurrences of the variable together, by clearing factors of known sign."""
    whole = subtract(stage.left, stage.right)
    flat = stage.left
    if whole.size < LARGEST_REGROUPED and flat.op == "add":
        flat = expanded(where, flat)
    if flat is not stage.left and len(collect(flat, name).keys() - {ONE}) == 1:
        return Stage(flat, stage.right, stage.signs)
    if whole.size > LARGEST_REGROUPED or sum(name in atom.free for atom in atoms(whole)) > 2:
        raise Refused("the variable occurs too often")
    known, unknown = [], []
    for factor in factors(factored(where, whole)):
        base, q = exponent(factor)
        if where.sign(factor) in (POSITIVE, NEGATIVE):
            known.append(factor)
        elif q == 1:
            unknown.append(base)
        else:
            raise Refused("a factor has no known sign")
    groups = collect(expanded(where, mul(*unknown)), name)
    constant = groups.pop(ONE, ZERO)
    if len(groups) != 1:
        raise Refused("the variable occurs too often")
    ((varying, weight),) = groups.items()
    if varying is stage.left:
        raise Refused("nothing is gained")
    cleared = mul(*known)
    return _divided(
        where, varying, negate(mul(constant, cleared)), stage.signs, mul(weight, cleared)
    )


def roots(where: Context, term: Term, name: str) -> list[Term]:
    """Values of the variable at which a factor of the term may vanish. They are only guesses."""
    found = []
    for factor in factors(factored(where, term)):
        base, q = exponent(factor)
        if q < 0 or name not in base.free or not where.sign(base) & NULL:
            continue
        if bound := solve(where, Fact(base, NULL), name):
            found.append(bound.value)
            continue
        groups, x = collect(base, name), variable(name)
        a, b, c = [groups.pop(key, ZERO) for key in (mul(x, x), x, ONE)]
        if not groups and a is ZERO and b is not ZERO:
            found.append(negate(mul(c, inverse(b))))
        elif not groups and a is not ZERO:
            spread = factored(where, add(mul(b, b), mul(number(-4), a, c))) ** number(1, 2)
            found += [where.simplify((side * spread - b) / (2 * a)) for side in (1, -1)]
    return found
