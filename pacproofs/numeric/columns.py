"""Terms evaluated at many points at once. Samples steer the search, and prove nothing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from operator import mul

from flint import arb

from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.signs import NEGATIVE, NULL, POSITIVE, Fact, Signs
from pacproofs.kernel.syntax import infinite, unfold
from pacproofs.kernel.terms import MINUS_ONE, TWO, Term, subterms
from pacproofs.numeric.arithmetic import EVALUATIONS, NAN, NoValue, Valuation, Value, ball
from pacproofs.numeric.range_binders import binder_value

Column = list[arb]
_ZERO, _ONE, _NARROW = arb(0), arb(1), arb(2.0**-24)
_ROUGHLY = {op: each.roughly for op, each in EVALUATIONS.items() if each.roughly}
MOST_NODES = 1000
"""Shared by all the points at which one sum or integral is evaluated."""


class Samples:
    """Some points, as a column of values for each variable."""

    def __init__(self, columns: Mapping[str, Column], size: int, work: list[int]) -> None:
        self.columns, self.size, self.work = columns, size, work
        self._points = size
        """Under a binder, this counts the points and indices outside it too."""
        self._values: dict[Term, Column] = {}
        self._signs: dict[Term, tuple[Signs, bool]] = {}

    def __call__(self, term: Term) -> Column:
        values = self._values.get(term)
        if values is None:
            self.work[0] += 1 + self.size // 12
            values = self._values[term] = self._evaluate(term)
        return values

    def moved(self, name: str, column: Column) -> Samples:
        return Samples({**self.columns, name: column}, self.size, self.work)

    def select(self, rows: Iterable[int]) -> Samples:
        kept = list(rows)
        columns = {name: [column[i] for i in kept] for name, column in self.columns.items()}
        return Samples(columns, len(kept), self.work)

    def certain(self, term: Term) -> Signs:
        """The signs that the term certainly has at some point."""
        return self._survey(term)[0]

    def signs(self, term: Term) -> Signs:
        """The same, with 0 added if some value is too close to it to call."""
        signs, close = self._survey(term)
        return signs | NULL if close else signs

    def breaking(self, fact: Fact) -> list[int]:
        """The rows at which the fact is certainly false."""
        signs = [
            POSITIVE if value > _ZERO else NEGATIVE if value < _ZERO else NULL * value.is_zero()
            for value in self(fact.term)
        ]
        return [row for row, sign in enumerate(signs) if sign & ~fact.signs]

    def meeting(self, facts: Iterable[Fact]) -> list[int]:
        """The rows that have values and meet the facts, with a narrow ball around 0 taken for 0."""
        rows = list(range(self.size))
        for column in self.columns.values():
            rows = [row for row in rows if column[row].is_finite()]
        for term, signs in facts:
            values = self(term)
            rows = [row for row in rows if _likely_sign(values[row]) & signs]
        return rows

    def _survey(self, term: Term) -> tuple[Signs, bool]:
        if term not in self._signs:
            signs, close = 0, False
            for value in self(term):
                if value > _ZERO:
                    signs |= POSITIVE
                elif value < _ZERO:
                    signs |= NEGATIVE
                elif value.is_zero():
                    signs |= NULL
                else:
                    close = close or value.is_finite()
            self._signs[term] = signs, close
        return self._signs[term]

    def _evaluate(self, term: Term) -> Column:
        op, args = term.op, term.args
        if op == "variable":
            return self.columns[term.name]
        if op == "number":
            return [arb(term.value)] * self.size
        if not term.free and self.size != 1:
            return Samples({}, 1, self.work)(term) * self.size
        if op in RANGE_BINDERS:
            return self._binder(term)
        if op not in _ROUGHLY:
            return [NAN] * self.size if op == "finite" else self(unfold(term))
        if len(args) < 2 and op not in ("add", "mul", "max"):
            return list(map(_ROUGHLY[op], self(args[0]))) if args else [_ROUGHLY[op]()]
        total = self(args[0])
        if op == "pow" and args[1] is TWO:
            return list(map(mul, total, total))
        if op == "pow" and args[1] is MINUS_ONE:
            return [_ONE / value for value in total]
        for arg in args[1:]:
            total = list(map(_ROUGHLY[op], total, self(arg)))
        return total

    def _binder(self, binder: Term) -> Column:
        """Point by point, with the body evaluated at many values of the index together."""
        ends = [[None] * self.size if infinite(end) else self(end) for end in binder.args[2:]]
        waves = any(part.op in ("sin", "cos") for part in subterms(binder.args[0]))
        totals = []
        for row, (low, high) in enumerate(zip(*ends, strict=True)):
            point = {name: self.columns[name][row] for name in binder.free}
            scope = Valuation()
            scope.snap = True
            scope.longest_sum = max(MOST_NODES // self._points, 32 if self._points < 200 else 4)
            try:
                if binder.op == "Integral" and not all(map(_is_moderate, point.values())):
                    raise NoValue
                total = binder_value(scope, binder, partial(self._body, binder, point), low, high)
            except NoValue:
                total = NAN
            totals.append(ball(total) if scope.certain else _doubted(ball(total), waves))
        return totals

    def _body(self, binder: Term, point: dict[str, arb], places: Sequence[Value]) -> Column:
        columns = {name: [value] * len(places) for name, value in point.items()}
        columns[binder.args[1].name] = list(map(ball, places))
        inner = Samples(columns, len(places), [0])
        inner._points *= self._points
        values = inner(binder.args[0])
        self.work[0] += inner.work[0] // 2  # a short column takes about half of what it is charged
        return values


def _likely_sign(value: arb) -> Signs:
    return (
        POSITIVE if value > _ZERO else NEGATIVE if value < _ZERO else NULL * (value.rad() < _NARROW)
    )


def _is_moderate(parameter: arb) -> bool:
    """An extreme one can hide a whole integral between two nodes."""
    return bool(parameter.is_zero() or 0.01 < abs(parameter) < 100)


def _doubted(estimate: arb, waves: bool) -> arb:
    """Wider, since two rules may agree by chance, and one wrong sign costs a proof."""
    error, size = estimate.rad(), estimate.abs_upper()
    if error > 1e-9 and error * (10**4 if waves else 5) > size:
        return NAN
    return estimate + arb(0, 1) * (error * size).sqrt()
