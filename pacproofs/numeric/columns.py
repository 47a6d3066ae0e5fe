"""Terms evaluated at many points at once. Samples steer the search, and prove nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from operator import add, mul

from flint import arb

from pacproofs.kernel.enclosures import psi_value
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.signs import NEGATIVE, NULL, POSITIVE, Fact, Signs
from pacproofs.kernel.syntax import infinite, order_of, unfold
from pacproofs.kernel.terms import Term, subterms

Column = list[arb]
NAN, _ZERO, _ONE = arb.nan(), arb(0), arb(1)
MOST_NODES = 1000
"""Shared by all the points at which one sum or integral is evaluated."""

_FUNCTIONS: dict[str, Callable[..., arb]] = {
    **{op: getattr(arb, op) for op in ("exp", "log", "sin", "cos", "asin", "atan", "erfc")},
    **{"gamma": arb.gamma, "abs": abs, "max": arb.max, "floor": arb.floor},
    "binomial": lambda n, k: (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma(),
}


class Samples:
    """Some points, as a column of values for each variable."""

    def __init__(self, columns: Mapping[str, Column], size: int, work: list[int]) -> None:
        self.columns, self.size, self.work = columns, size, work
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
        if op in ("number", "pi"):
            return [arb.pi() if op == "pi" else arb(term.value)] * self.size
        if not term.free and self.size > 1:
            return Samples({}, 1, self.work)(term) * self.size
        if op in ("add", "mul"):
            total, operation = self(args[0]), add if op == "add" else mul
            for arg in args[1:]:
                total = list(map(operation, total, self(arg)))
            return total
        if op == "pow":
            return self._power(*args)
        if op == "psi":
            order = order_of(term)
            return [psi_value(order, u) if u > _ZERO else NAN for u in self(args[1])]
        if op in RANGE_BINDERS:
            return self._binder(term)
        if op in _FUNCTIONS and unfold(term) is term:
            return list(map(_FUNCTIONS[op], *map(self, args)))
        return [NAN] * self.size if op == "finite" else self(unfold(term))

    def _power(self, base: Term, degree: Term) -> Column:
        bases = self(base)
        if degree.op == "number" and degree.value == 2:
            return list(map(mul, bases, bases))
        if degree.op == "number" and degree.value == -1:
            return [_ONE / value for value in bases]
        return [a**b if a.is_finite() else NAN for a, b in zip(bases, self(degree), strict=True)]

    def _binder(self, term: Term) -> Column:
        """By one evaluation of the body, at the nodes of all points together."""
        body, index, *ends = term.args
        low, high = [
            [arb("inf") * infinite(e)] * self.size if infinite(e) else self(e) for e in ends
        ]
        most = max(MOST_NODES // max(self.size, 1), 24 if self.size < 200 else 4)
        rule = _quadrature if term.op == "Integral" else _indices
        nodes = [rule(a, b, most) for a, b in zip(low, high, strict=True)]
        for name in sorted(term.free) if term.op == "Integral" else ():
            # An extreme parameter can hide the whole integral between two nodes.
            tame = [x.is_zero() or 0.01 < abs(x) < 100 for x in self.columns[name]]
            nodes = [pairs if ok else [(NAN, NAN)] for pairs, ok in zip(nodes, tame, strict=True)]
        rows = [row for row, pairs in enumerate(nodes) for _ in pairs]
        places = [place for pairs in nodes for place, _ in pairs]
        values = iter(self.select(rows).moved(index.name, places)(body))
        waves = any(part.op in ("sin", "cos") for part in subterms(body))
        totals = []
        for pairs, end in zip(nodes, high, strict=True):
            parts = [next(values) * share for _, share in pairs]
            total = _ONE if term.op == "Product" else _ZERO
            for part in parts:
                total = total * part if term.op == "Product" else total + part
            if term.op == "Integral" and parts:
                total += _quadrature_error(parts, 10**5 if waves else 20)
            elif parts and not end.is_finite():
                # Were the terms to go on falling as the last ones do, this would hold the tail.
                last, fall = abs(parts[-1]), abs(parts[-3:][0]) - abs(parts[-1])
                falls = term.op == "Sum" and fall > 0
                total += arb(0, 100) * last * (1 + last / fall) if falls else NAN
            totals.append(total)
        return totals


def _indices(low: arb, high: arb, most: int) -> list[tuple[arb, arb]]:
    length = high - low + 1 if high.is_finite() else arb(min(most, 48))
    if not length.is_exact() or not length <= most or not low.is_finite() or high.is_nan():
        return [(NAN, NAN)]
    return [(low + i, _ONE) for i in range(int(length.floor().fmpq().p) if length > 0 else 0)]


def _quadrature_error(parts: Column, agreement: int) -> arb:
    """Generous, since the rule may agree by chance with the one that has every second node."""
    mass = sum(map(abs, parts), _ZERO)
    change = abs(sum(parts[::2], _ZERO) - sum(parts[1::2], _ZERO)) + abs(parts[0]) + abs(parts[-1])
    return arb(0, 2) * (change.upper() * mass.upper()).sqrt() if agreement * change < mass else NAN


@cache
def _double_exponential() -> list[tuple[arb, arb]]:
    """Nodes in (0, oo) that crowd both ends, with their weights."""
    steps = [arb(i) / 6 for i in range(-18, 19)]
    nodes = [(arb.pi() * t.sinh()).exp() for t in steps]
    return [
        (u.mid(), (u * arb.pi() * t.cosh() / 6).mid()) for u, t in zip(nodes, steps, strict=True)
    ]


def _quadrature(low: arb, high: arb, most: int) -> list[tuple[arb, arb]]:
    nodes = _double_exponential()
    if most < 24 or low.is_nan() or high.is_nan():
        return [(NAN, NAN)]
    if low.is_finite() and high.is_finite():
        return [
            (low + (high - low) * u / (1 + u), (high - low) * w / (1 + u) ** 2) for u, w in nodes
        ]
    if low.is_finite() or high.is_finite():
        return [(low + u if low.is_finite() else high - u, w) for u, w in nodes]
    return [((u - 1 / u) / 2, w * (1 + 1 / (u * u)) / 2) for u, w in nodes]
