"""The hypotheses, solved for one variable after another."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from flint import arb, ctx

from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import Term
from pacproofs.numeric.arithmetic import NoValue, Undefined, Unsure, Valuation, ball, sign
from pacproofs.numeric.compiled import formula, node_cost
from pacproofs.numeric.domains import conditions
from pacproofs.numeric.elimination import triangular
from pacproofs.numeric.evaluate import SIGNS, STRICT, compare, distance
from pacproofs.numeric.exact_constants import tidy
from pacproofs.numeric.roots import preimages, roots
from pacproofs.numeric.spans import End, Span, innermost, span

_MOST_DERIVED = 6


class Infeasible(Exception):
    """No value of the next variable is allowed. The argument is the log of the shortfall."""


class SolvedLimit(NamedTuple):
    term: Term
    lower: bool
    closed: bool


def linear_bounds(relation: Relation, name: str) -> list[SolvedLimit]:
    """The relation as bounds on a variable, if it is linear with a constant coefficient."""
    term, op, target = relation
    lower = op in (">", ">=")
    if name in target.free:
        term, target, lower = target, term, not lower
    if op == "!=" or name in target.free:
        return []
    while term.op != "variable":
        places = [place for place, arg in enumerate(term.args) if name in arg.free]
        if len(places) > 1 or term.op not in ("add", "sub", "neg", "mul", "div"):
            return []
        place = places[0]
        if term.op in ("mul", "div"):
            if len(term.free) > 1 and any(a.free and name not in a.free for a in term.args):
                return []
            signs = [_constant_sign(arg) for arg in term.args if not arg.free]
            if 0 in signs or (term.op == "div" and place):
                return []
            lower ^= signs.count(-1) % 2 == 1
        else:
            lower ^= term.op == "neg" or (term.op == "sub" and place == 1)
        term, target = term.args[place], tidy(preimages(term, place, target)[0])
    if op == "==":
        return [SolvedLimit(target, True, True), SolvedLimit(target, False, True)]
    return [SolvedLimit(target, lower, op not in STRICT)]


def _constant_sign(term: Term) -> int:
    with suppress(NoValue):
        return sign(Valuation(), formula(term)(Valuation()))
    return 0


def shortfall(scope: Valuation, relation: Relation, on_bound: bool = True) -> float | None:
    """None if a hypothesis holds, and otherwise the log of the distance between its sides.

    At a point that was put on a bound, sides that agree to the working precision count as equal.
    """
    scope.work += 2 + (relation.left.size + relation.right.size) * node_cost()
    try:
        left, right = formula(relation.left)(scope), formula(relation.right)(scope)
    except Undefined:
        return math.inf
    snap, scope.snap = scope.snap, scope.snap or on_bound
    certain = scope.certain
    try:
        order = compare(scope, left, right)
    finally:
        scope.snap, scope.certain = snap, certain
    return None if order in SIGNS[relation.op] else distance(left, right)


class VariableDraw:
    """What the hypotheses say of one variable, once the earlier ones have values."""

    def __init__(self, name: str, integer: bool) -> None:
        self.name, self.integer = name, integer
        self.bounds: list[SolvedLimit] = []
        self.checks: list[Relation] = []
        """The hypotheses that are not plain bounds."""
        self.independent = True
        self._cuts: dict[Term, bool] | None = None
        self._solved: list[Relation] = []
        self._known: dict[int, list[Span]] = {}

    def spans(self, scope: Valuation) -> list[Span]:
        """The span between the bounds, and then the parts of it in which the checks hold."""
        if self.independent and ctx.prec in self._known:
            return self._known[ctx.prec]
        lows: list[End] = []
        highs: list[End] = []
        for term, lower, closed in self.bounds:
            scope.work += 2 + term.size * node_cost()
            try:
                (lows if lower else highs).append(End(formula(term)(scope), term, closed))
            except Undefined:
                raise Infeasible(math.inf) from None
        low, high = innermost(lows, lower=True), innermost(highs, lower=False)
        whole = span(scope, low, high, self.integer)
        if whole is None:
            assert low and high
            if not (low.closed and high.closed) and low.term is not high.term and not scope.snap:
                gap = high.value - low.value
                if isinstance(gap, arb) and gap.contains(0):
                    raise Unsure
            raise Infeasible(distance(low.value, high.value))
        found = [whole, *self._cells(scope, whole)] if self.checks and not whole.single else [whole]
        if self.independent:
            self._known[ctx.prec] = found
        return found

    def _find_cuts(self) -> dict[Term, bool]:
        """Where a check may change its truth, and whether it may hold there."""
        cuts: dict[Term, bool] = {}
        for check in self.checks:
            found = roots(check.left, check.right, self.name)
            if found:
                self._solved.append(check)
                for root in found:
                    cuts[root] = cuts.get(root, True) and check.op not in STRICT
                for left, op, right in conditions(check.left, check.right):
                    if self.name in left.free:
                        for root in roots(left, right, self.name):
                            cuts[root] = cuts.get(root, True) and op not in STRICT
        return cuts

    def _cells(self, scope: Valuation, whole: Span) -> list[Span]:
        """The pieces between cuts in which the solved checks hold; failing that, the cuts."""
        if self._cuts is None:
            self._cuts = self._find_cuts()
            scope.work += 80 * len(self.checks)
        cuts = []
        for term, closed in self._cuts.items():
            scope.work += 3 + term.size * node_cost()
            with suppress(Undefined):
                value = formula(term)(scope)
                if whole.holds(value):
                    cuts.append(End(value, term, closed))
        cuts.sort(key=lambda cut: ball(cut.value).mid())
        between = list(pairwise([whole.low, *cuts, whole.high])) if cuts else []
        cells = self._feasible(scope, between)
        return cells or self._feasible(scope, [(cut, cut) for cut in cuts])

    def _feasible(self, scope: Valuation, ends: list[tuple[End | None, End | None]]) -> list[Span]:
        cells = []
        for low, high in ends:
            scope.work += 8
            if cell := span(scope, low, high, self.integer):
                scope[self.name] = cell.low.value if cell.low and cell.single else cell.at(0.1)
                if all(shortfall(scope, check) is None for check in self._solved):
                    cells.append(cell)
        return cells


def plan(claim: Claim, order: Sequence[str]) -> list[VariableDraw]:
    """Give each hypothesis to the last of its variables.

    A lower and an upper bound of a late variable also bound the earlier ones (Fourier-Motzkin).
    """
    steps = [VariableDraw(name, name in claim.integers) for name in order]
    index = {name: place for place, name in enumerate(order)}

    def assign(relation: Relation, derived: bool) -> None:
        free = relation.free
        step = steps[max(map(index.__getitem__, free))]
        bounds = linear_bounds(relation, step.name)
        if derived and (not bounds or len(step.bounds) > _MOST_DERIVED or bounds[0] in step.bounds):
            return
        step.bounds += bounds
        if not bounds:
            step.checks.append(relation)
        step.independent &= len(free) == 1

    for relation in triangular(claim.where, order):
        if relation.free:
            assign(relation, derived=False)
    for step in reversed(steps):
        if not step.independent:
            for low in (bound for bound in step.bounds if bound.lower):
                for high in (bound for bound in step.bounds if not bound.lower):
                    if low.term is not high.term and (low.term.free or high.term.free):
                        closed = low.closed and high.closed
                        assign(Relation(low.term, "<=" if closed else "<", high.term), derived=True)
    return steps


def natural_order(claim: Claim) -> list[str]:
    """A variable that a hypothesis bounds or defines comes after those in the bound."""
    names = claim.variables
    defined: dict[str, frozenset[str]] = {}
    after: dict[str, set[str]] = {name: set() for name in names}
    for left, op, right in claim.where:
        for side, other in ((left, right), (right, left)):
            if side.op == "variable" and other.free and side.name not in other.free:
                if op == "==" and side.name not in defined:
                    defined[side.name] = other.free
                    after[side.name] |= other.free
                    break
                if other.op != "variable":
                    after[side.name] |= other.free
    order: list[str] = []
    while names:
        names.sort(key=lambda name: (name in defined, bool(after[name].difference(order))))
        ready = (n for n in names if n not in defined or defined[n].issubset(order))
        order.append(next(ready, names[0]))
        names.remove(order[-1])
    return order
