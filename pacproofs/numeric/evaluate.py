"""The value of a term, and the truth of a claim, at one point."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from flint import arb, ctx, fmpq

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.terms import Term
from pacproofs.numeric.arithmetic import (
    MOST_BITS,
    NoValue,
    TooCostly,
    Undefined,
    Unsure,
    Valuation,
    Value,
    integer,
    magnitude,
    sign,
)
from pacproofs.numeric.compiled import formula, node_cost

PRECISIONS = (128, 512, 2048, 8192, 32768)
STRICT = ("<", ">", "!=")
SIGNS = {"<": (1,), "<=": (0, 1), ">": (-1,), ">=": (-1, 0), "==": (0,), "!=": (-1, 1)}
"""The signs of right - left with which a relation is true."""


class Status(StrEnum):
    OUTSIDE = "outside"
    """A hypothesis is false or has no value, or an integer variable is not an integer."""
    UNDEFINED = "undefined"
    FAILS = "fails"
    TIE = "tie"
    """The two sides of a strict relation are equal."""
    HOLDS = "holds"
    UNKNOWN = "unknown"


BREAKING = (Status.FAILS, Status.TIE, Status.UNDEFINED)
"""What makes a point a counterexample, the most telling first."""


class Judgement(NamedTuple):
    status: Status
    certain: bool = True
    """False if it rests on a numerical series or integral, or takes close values to be equal."""
    link: int = 0
    """The relation of the chain that fails, or else the one that is tightest."""
    left: Value | None = None
    right: Value | None = None
    fault: Term | None = None
    """The subterm that has no value."""

    @property
    def margin(self) -> float:
        """|left - right| / max(|left|, |right|), made negative where the claim fails."""
        if self.left is None or self.right is None:
            return math.nan
        gap = distance(self.left, self.right)
        if gap == -math.inf:
            return 0.0
        size: float = 2.0 ** min(gap - max(magnitude(self.left), magnitude(self.right)), 1)
        return -size if self.status is Status.FAILS else size


def distance(left: Value, right: Value) -> float:
    """The base-2 logarithm of |left - right|, and -inf where the two cannot be told apart."""
    gap = right - left
    return -math.inf if isinstance(gap, arb) and gap.contains(0) else magnitude(gap)


def compare(scope: Valuation, left: Value, right: Value) -> int:
    """The sign of right - left. A scope that snaps takes sides that agree closely to be equal."""
    gap = right - left
    if scope.snap and isinstance(gap, arb) and gap.contains(0) and not gap.is_zero():
        size = max(magnitude(left), magnitude(right), 0)
        agreement = ctx.prec / 2 if scope.certain else 24
        if magnitude(gap.rad()) < size - agreement:
            scope.certain = False
            return 0
    return sign(scope, gap)


def satisfied(scope: Valuation, relation: Relation) -> bool:
    """Whether a hypothesis is defined and true."""
    left, op, right = relation
    scope.work += (left.size + right.size) * node_cost()
    try:
        return compare(scope, formula(left)(scope), formula(right)(scope)) in SIGNS[op]
    except Undefined:
        return False


def judge_links(scope: Valuation, links: Iterable[Relation]) -> Judgement:
    """Judge a chain at the current precision. Raises Unsure or TooCostly."""
    tightest: Judgement | None = None
    unsure = False
    sides: dict[Term, Value] = {}
    for index, link in enumerate(links):
        try:
            for side in (link.left, link.right):
                if side not in sides:
                    scope.work += side.size * node_cost()
                    sides[side] = formula(side)(scope)
        except Undefined as fault:
            return Judgement(Status.UNDEFINED, scope.certain, index, fault=fault.term)
        left, right, certain = sides[link.left], sides[link.right], scope.certain
        try:
            order = compare(scope, left, right)
        except Unsure:
            unsure = True
            continue
        broken = Status.FAILS if order else Status.TIE
        status = Status.HOLDS if order in SIGNS[link.op] else broken
        this = Judgement(status, scope.certain, index, left, right)
        scope.certain = certain
        if tightest is None or _severity(this) < _severity(tightest):
            tightest = this
    if tightest is None or (unsure and tightest.status is not Status.FAILS):
        raise Unsure
    return tightest


def _severity(judgement: Judgement) -> tuple[bool, float]:
    return judgement.status is Status.HOLDS, judgement.margin


def _precisions(values: Iterable[Term | fmpq], at_least: int) -> list[int]:
    """Enough to tell apart sides that agree to third order in the longest coordinate."""
    numbers = (x.value if isinstance(x, Term) else x for x in values)
    needed = at_least + 4 * max((x.height_bits() for x in numbers), default=0)
    return [bits for bits in PRECISIONS if bits < 4 * needed]


def _scope(point: Mapping[str, Term | fmpq], snap: bool) -> Valuation:
    scope = Valuation()
    scope.snap = snap
    scope.update({k: formula(x)(scope) if isinstance(x, Term) else x for k, x in point.items()})
    return scope


def _is_whole(scope: Valuation, x: Value) -> bool:
    if isinstance(x, arb) and magnitude(x) > MOST_BITS:
        scope.certain = False
        return True
    return integer(scope, x) is not None


def judge(claim: Claim, point: Mapping[str, Term | fmpq], *, bits: int = 512) -> Judgement:
    """Judge a claim at a point, raising the precision to `bits` or more before calling a tie."""
    precisions = _precisions(point.values(), bits)
    for precision in precisions:
        with ctx.workprec(precision):
            try:
                scope = _scope(point, snap=precision == precisions[-1])
                whole = (_is_whole(scope, scope[name]) for name in claim.integers if name in scope)
                if not (all(whole) and all(satisfied(scope, fact) for fact in claim.where)):
                    return Judgement(Status.OUTSIDE, scope.certain)
                return judge_links(scope, claim.links)
            except Undefined:
                return Judgement(Status.OUTSIDE)
            except Unsure:
                continue
            except TooCostly:
                break
    return Judgement(Status.UNKNOWN, certain=False)


def evaluate(term: Term, point: Mapping[str, Term | fmpq] | None = None, bits: int = 40) -> Value:
    """The value of a term: a rational, or a ball with `bits` good bits if that can be had.

    Raises a NoValue: Undefined (with the subterm at fault as `.term`), Unsure or TooCostly.
    """
    point = point or {}
    precisions = _precisions(point.values(), max(256, 2 * bits))
    for precision in precisions:
        last = precision == precisions[-1]
        with ctx.workprec(precision):
            try:
                scope = _scope(point, snap=last)
                value = formula(term)(scope)
            except Unsure:
                continue
            if isinstance(value, fmpq) or value.rel_accuracy_bits() >= bits:
                return value
            if value.is_finite() and (last or (not scope.certain and precision > PRECISIONS[0])):
                return value
    raise Unsure


def approximate(term: Term, point: Point | Mapping[str, fmpq] | None = None) -> float:
    """A term's value as a float, for plots: nan where it has none, or none within reach."""
    try:
        value = arb(evaluate(term, point, bits=20))
    except NoValue:
        return math.nan
    return 0.0 if value.contains(0) else float(value)
