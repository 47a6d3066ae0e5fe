"""Making a draft meet the constraints of a claim, each by a change of one number."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.sorts import PROPOSITION, REAL
from pacproofs.kernel.terms import E, Term, subterms
from pacproofs.refute.models.drafts import Binding, Draft, Use
from pacproofs.refute.models.floats import Floats
from pacproofs.refute.models.givens import Law, is_pattern

TIE, FAILURE = 1e-6, -1e-3
"""Margins. What lies between these may be the error of a quadrature."""
_MOST_INSTANCES, _MOST_CELLS, _SECANT_STEPS = 4, 3, 7
_MOST_WORK = 2_000


def margin(draft: Draft, link: Relation) -> float:
    """By how much it holds, relative to its sides. That is 0 for an equation that holds."""
    if _is_exponential(link.left) and _is_exponential(link.right):  # both may be next to 0
        return margin(draft, Relation(link.left.args[-1], link.op, link.right.args[-1]))
    left, right = draft.value(link.left), draft.value(link.right)
    if math.isnan(left[0] + right[0]):
        return math.nan
    if link.left.sort == PROPOSITION and link.op == ">":
        return 1.0 if left > right else -1.0
    if link.op in ("==", "!="):
        distance = math.dist(left, right) / _scale(left, right)
        if distance > 10 * TIE and not (link.left.opaque or link.right.opaque):
            distance = max(distance, -2 * FAILURE)  # a plain formula is computed more closely
        return -distance if link.op == "==" else math.copysign(1, distance - TIE)
    return (right[0] - left[0]) / _scale(left, right) * (1 if "<" in link.op else -1)


def _is_exponential(term: Term) -> bool:
    return term.op == "exp" or (term.op == "pow" and term.args[0] is E)


def _scale(left: Floats, right: Floats) -> float:
    return math.hypot(*left) + math.hypot(*right) + 1e-8


class _Instance(NamedTuple):
    law: Law
    binding: Binding

    def sides(self, draft: Draft) -> tuple[Floats, Floats]:
        return draft.value(self.law.low, self.binding), draft.value(self.law.high, self.binding)

    def excess(self, draft: Draft) -> float:
        low, high = self.sides(draft)
        return high[0] - low[0]

    def is_broken(self, draft: Draft) -> bool:
        low, high = self.sides(draft)
        if len(low) != len(high):
            return False
        shortfall = math.dist(low, high) if self.law.is_equation else low[0] - high[0]
        return shortfall > TIE * _scale(low, high)


def fit(draft: Draft, laws: Sequence[Law], sides: Sequence[Term]) -> int:
    """Returns how many instances of the constraints stay broken."""
    met: list[tuple[_Instance, set[Use]]] = []
    broken = 0
    for law in laws:
        for instance in _instances(draft, law, sides):
            if draft.work < _MOST_WORK:
                _adjust(draft, instance, met)
            draft.forget()
            if instance.is_broken(draft):
                broken += 1
            else:
                met.append((instance, set(draft.uses)))
    return broken


def _instances(draft: Draft, law: Law, sides: Sequence[Term]) -> list[_Instance]:
    """At the arguments that the claim gives to its functions."""
    parts = subterms(law.low, law.high, under_binders=True)
    calls = [part for part in parts if part.op == "call" and is_pattern(part, law.bound)]
    if law.bound:
        draft.forget()
        for side in sides:
            draft.value(side)
    uses = list(draft.uses)
    both_ways = [islice(_bindings(draft, law, each, uses, {}), 20) for each in (calls, calls[::-1])]
    bindings = {tuple(sorted(each.items())): each for each in chain(*both_ways)}.values()
    allowed = (each for each in bindings if draft.value(law.guard, each) == (1.0,))
    instances = (_Instance(law, each) for each in allowed)
    telling = (each for each in instances if len(set(each.sides(draft))) > 1 or not law.bound)
    return list(islice(telling, _MOST_INSTANCES))


def _bindings(
    draft: Draft, law: Law, calls: list[Term], uses: list[Use], known: Binding
) -> Iterator[Binding]:
    wanted = law.bound - known.keys()
    found = False
    for at, pattern in enumerate(calls):
        for name, values in uses if wanted & pattern.free else ():
            binding = draft.matched(pattern, values, law.bound) if name == pattern.name else None
            if binding and all(known.get(x, value) == value for x, value in binding.items()):
                found = True
                yield from _bindings(draft, law, calls[at + 1 :], uses, {**known, **binding})
        if found:
            return
    if known or not law.bound & (law.low.free | law.high.free):
        yield known


def _adjust(draft: Draft, instance: _Instance, met: Sequence[tuple[_Instance, set[Use]]]) -> None:
    """Cells that no earlier constraint has read come first, and of those a whole side."""
    draft.forget()
    law, (low, high) = instance.law, instance.sides(draft)
    is_tight = law.is_equation or (draft.regime.is_tight and not law.is_range)
    if law.low.sort.is_array or not (is_tight or instance.is_broken(draft)):
        return
    target = 0.0 if is_tight else _scale(low, high) * draft.random.uniform(0.02, 0.2)
    cells = [use for use, sort in draft.uses.items() if sort == REAL and use in draft.cells]
    cells = [use for use in cells if use[0] not in draft.givens.integers]
    cells = [use for use in cells if len(draft.cells[use]) == 1]  # a namesake may be a vector
    draft.random.shuffle(cells)
    alone = (law.low.name, law.high.name)
    cells.sort(key=lambda c: (any(c in read for _, read in met), c[0] not in alone, not c[1]))
    for use in cells[:_MOST_CELLS]:
        before = draft.cells[use]
        is_solved = _solve(draft, instance, use, target)
        if is_solved and not any(use in read and each.is_broken(draft) for each, read in met):
            return
        draft.cells[use] = before
        draft.forget()


def _solve(draft: Draft, instance: _Instance, use: Use, target: float) -> bool:
    """By the secant method. A root at 0 is degenerate, and one outside the range is none."""
    low, high = draft.givens.ranges.get(use[0], (-math.inf, math.inf))
    (last,), last_error = draft.cells[use], instance.excess(draft) - target
    if abs(last_error) < 1e-12:
        return True
    value = last * 0.9
    for _ in range(_SECANT_STEPS):
        draft.cells[use] = (value,)
        draft.forget()
        error = instance.excess(draft) - target
        if abs(error) < 1e-10:
            return low < value < high and 1e-3 < abs(value) < 1e5
        slope = (error - last_error) / (value - last) if value != last else 0.0
        if not abs(slope) > 0:
            break
        last, last_error, value = value, error, value - error / slope
    return False
