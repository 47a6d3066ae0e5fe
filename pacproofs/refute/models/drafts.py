"""A draft is a model in floats, whose tables are made up as they are read.

It gives a value to nearly any term, and quickly: an infinite domain is cut down to a few points.
So it only shows what is worth asking the kernel.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple
from zlib import crc32

from pacproofs.kernel.models import MASS, MEMBER
from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.propositions import conjuncts
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, INTEGER, PROPOSITION, REAL, Sort
from pacproofs.kernel.syntax import infinite, unfold
from pacproofs.kernel.terms import Refused, Term
from pacproofs.refute.models import floats
from pacproofs.refute.models.floats import Floats, Shape
from pacproofs.refute.models.givens import Givens, shifted_variable

MOST_WORK = 25_000
"""How many terms a draft evaluates. After that none has a value."""
_LONGEST_SUM, _LAST_TERM, _LAST_KNOWN_TERM = 16, 7, 60
_DEEPEST_RECURRENCE, _LARGEST_DIMENSION = 8, 4
_INTEGERS: list[Floats] = [(float(k),) for k in range(-5, 6)]
_REALS: list[Floats] = [(x,) for x in (-1.7, -0.6, -0.2, 0.2, 0.6, 1.7)]
_NO_VALUE = (math.nan,)
_ANY_NORM = "norm_any"

Use = tuple[str, tuple[Floats, ...]]
"""A symbol, with the values of its arguments."""
Binding = Mapping[str, Floats]


class Regime(NamedTuple):
    size: int
    """Of each dimension and each set. With 1, most standard inequalities are equations."""
    low: float
    high: float
    """A number is drawn between these, as far as its range allows."""
    has_full_sets: bool = True
    is_tight: bool = True
    """Whether a bound among the premises is attained."""


class _Scope:
    """The value of one bound variable, and those of the terms in which it is the innermost."""

    def __init__(self, name: str = "", outer: _Scope | None = None) -> None:
        self.name, self.outer = name, outer
        self.value: Floats = ()
        self.known: dict[Term, Floats] = {}
        self._inner: dict[tuple[str, Floats], _Scope] = {}

    def binding(self, name: str, value: Floats) -> _Scope:
        scope = self._inner.get((name, value))
        if scope is None:
            scope = self._inner[name, value] = _Scope(name, self)
            scope.value = value
        return scope


class Draft:
    def __init__(self, givens: Givens, regime: Regime, seed: int) -> None:
        self.givens, self.regime, self.random = givens, regime, Random(seed)
        self.cells: dict[Use, Floats] = {}
        """All that has been drawn."""
        self._seed = seed
        self.work = self._depth = 0
        self.forget()

    def forget(self) -> None:
        """To be called after a cell has changed."""
        self._root = _Scope()
        self.uses: dict[Use, Sort] = {}
        """What has been read since."""
        self._defined: dict[Use, Floats | None] = {}

    def value(self, term: Term, binding: Binding | None = None) -> Floats:
        """It has a nan if the term has no value."""
        scope = self._root
        for name, value in (binding or {}).items():
            scope = scope.binding(name, value)
        return self._value(term, scope)

    def names_read(self, term: Term) -> set[str]:
        """Those of the symbols that its value depends on, and that have no definition."""
        self.forget()
        self.value(term)
        return {use[0] for use in self.uses if use in self.cells and not self._defined.get(use)}

    def matched(self, pattern: Term, at: Sequence[Floats], bound: frozenset[str]) -> Binding | None:
        """The values of the bound names for which a call has these arguments."""
        binding: dict[str, Floats] = {}
        if len(at) != len(pattern.args):
            return None
        for arg, value in zip(pattern.args, at, strict=True):
            name, shift = shifted_variable(arg)
            if name in bound:
                own = tuple([each - shift for each in value])
                if len(own) != self._width(arg.sort) or binding.setdefault(name, own) != own:
                    return None
            elif bound.isdisjoint(arg.free) and _rounded(self.value(arg)) != value:
                return None
        return binding

    def _value(self, term: Term, scope: _Scope) -> Floats:
        while scope.outer and scope.name not in term.free:
            scope = scope.outer
        found = scope.known.get(term)
        if found is None:
            self.work += 1
            try:
                found = self._evaluated(term, scope) if self.work < MOST_WORK else _NO_VALUE
            except (ArithmeticError, ValueError, Refused):
                found = _NO_VALUE
            scope.known[term] = found = found if math.isfinite(sum(found)) else _NO_VALUE
        return found

    def _evaluated(self, term: Term, scope: _Scope) -> Floats:
        op = term.op
        if op in ("number", "decimal"):
            return (float(term.value),)
        if op == "variable":
            return scope.value if scope.outer else self._symbol(term, ())
        if op in BINDERS:
            return self._binder(term, scope)
        if op == "piecewise":
            (condition,) = self._sure(term.args[0], scope)
            return self._value(term.args[1 if condition > 0 else 2], scope)
        parts = [self._sure(arg, scope) for arg in term.args]
        if op == "call" and term.name == _ANY_NORM:  # no drawn table would be a norm
            return (math.hypot(*parts[0]),)
        if op == "call":
            return self._symbol(term, tuple(map(_rounded, parts)))
        if op == "mul" and not term.sort.is_array:
            return (math.prod([part[0] for part in parts]),)
        if op in floats.ENTRYWISE:
            return tuple(map(floats.ENTRYWISE[op], *parts))
        if op in floats.SCALAR:
            return (float(floats.SCALAR[op](*[part[0] for part in parts])),)
        return self._other(term, parts) or self._unfolded(term, scope)

    def _sure(self, term: Term, scope: _Scope) -> Floats:
        if (found := self._value(term, scope)) is _NO_VALUE:
            raise ValueError
        return found

    def _unfolded(self, term: Term, scope: _Scope) -> Floats:
        meaning = unfold(term)
        return _NO_VALUE if meaning is term else self._value(meaning, scope)

    def _other(self, term: Term, parts: list[Floats]) -> Floats | None:
        match term.op:
            case "mul":
                shapes = [self._shape(arg.sort) for arg in term.args]
                return floats.product(list(zip(parts, shapes, strict=True)))
            case "div":
                return tuple([each / parts[1][0] for each in parts[0]])
            case "eq":
                return (float(_rounded(parts[0]) == _rounded(parts[1])),)
            case "member":
                is_given = term.args[0] in self.givens.members.get(term.args[1], ())
                if is_given or self.regime.has_full_sets or term.args[1].sort == DISTRIBUTION:
                    return (1.0,)
                return self._cell((MEMBER, tuple(map(_rounded, parts))), PROPOSITION)
        return self._of_arrays(term, parts)

    def _of_arrays(self, term: Term, parts: list[Floats]) -> Floats | None:
        rows, columns = self._shape(term.sort)
        match term.op:
            case "inner" | "norm":
                square = floats.dot(parts[0], parts[-1])
                return (square if term.op == "inner" else math.sqrt(square),)
            case "transpose":
                return floats.transposed(parts[0], rows)
            case "trace":
                return (sum(parts[0][:: math.isqrt(len(parts[0])) + 1]),)
            case "det":
                return (floats.determinant(parts[0]),)
            case "inverse":
                return floats.inverse(parts[0])
            case "zero":
                return (0.0,) * (rows * columns)
            case "identity":
                return tuple(float(at % (rows + 1) == 0) for at in range(rows * columns))
            case "basis":
                return tuple(float(row + 1 == parts[0][0]) for row in range(rows))
        return None

    def _shape(self, sort: Sort) -> Shape:
        if not sort.is_array:
            return 1, 1
        return _dimension(sort.rows, self.regime.size), _dimension(sort.columns, self.regime.size)

    def _width(self, sort: Sort) -> int:
        return math.prod(self._shape(sort)) if sort.rows else 1

    def _symbol(self, term: Term, at: tuple[Floats, ...]) -> Floats:
        use = term.name, at
        self.uses[use] = term.sort
        if term.name in self.givens.definitions and use not in self._defined:
            self._defined[use] = None  # so that a definition which goes round in a circle ends
            self._depth += 1
            try:
                self._defined[use] = self._by_definition(use)
            finally:
                self._depth -= 1
        found = self._defined.get(use) or self._cell(use, term.sort)
        return found if len(found) == self._width(term.sort) else _NO_VALUE

    def _by_definition(self, use: Use) -> Floats | None:
        for law in self.givens.definitions[use[0]] if self._depth < _DEEPEST_RECURRENCE else ():
            binding = self.matched(law.low, use[1], law.bound)
            if binding is None or (self._depth > 1 and (-1.0,) in binding.values()):
                continue
            if self.value(law.guard, binding) == (1.0,):
                return self.value(law.high, binding)
        return None

    def _cell(self, use: Use, sort: Sort) -> Floats:
        if use not in self.cells:
            self.cells[use] = tuple(self._drawn(use[0], sort) for _ in range(self._width(sort)))
        return self.cells[use]

    def _drawn(self, name: str, sort: Sort) -> float:
        size, random = self.regime.size, self.random
        if sort == PROPOSITION:
            return float(random.random() < 0.65)
        if sort.is_abstract:
            return float(random.randint(1, size)) if sort == ELEMENT else random.random()
        if sort.is_array:
            return random.uniform(0.3, 1.2) * (random.choice((1, 1, -1)) if size > 1 else 1)
        low, high = self.givens.ranges.get(name, (-math.inf, math.inf))
        if sort == INTEGER or name in self.givens.integers:
            return self._whole_number(name, low, high)
        start, end = max(low, self.regime.low), min(high, self.regime.high)
        if start >= end:
            start = low if math.isfinite(low) else high - 1
            end = min(high, start + 1 + abs(start))
        share = random.uniform(0.05, 0.95)
        return start * math.pow(end / start, share) if start > 0 else start + (end - start) * share

    def _whole_number(self, name: str, low: float, high: float) -> float:
        """A variable takes three values in three drafts, or else 2x might be nx in them all."""
        least = 0 if self.regime.low < 0 else min(self.regime.size, 2)
        start, digest = math.ceil(max(low, min(least, high - 2))), crc32(name.encode())
        is_variable = (name, ()) in self.uses
        turn = digest + self._seed * (1 + digest // 3 % 2) if is_variable else len(self.cells)
        return float(math.floor(min(start + turn % (3 if self.regime.size > 1 else 1), high)))

    def _binder(self, term: Term, scope: _Scope) -> Floats:
        op, (body, index, *_) = term.op, term.args
        nodes = list(self._nodes(term, scope))
        values = [self._sure(body, scope.binding(index.name, at)) for at, _ in nodes]
        if op in ("Sup", "Exists"):
            return max(values, default=(0.0,) if op == "Exists" else _NO_VALUE)
        if op in ("Inf", "ForAll"):
            return min(values, default=(1.0,) if op == "ForAll" else _NO_VALUE)
        if op == "Product":
            return (math.prod([value[0] for value in values]),)
        weights = tuple([weight for _, weight in nodes])
        columns = list(zip(*values, strict=True)) or [()] * self._width(term.sort)
        return tuple([floats.dot(weights, column) for column in columns])

    def _nodes(self, binder: Term, scope: _Scope) -> Iterator[tuple[Floats, float]]:
        """The values of its index, each with its weight."""
        op, (body, index, *domain) = binder.op, binder.args
        if op == "Mean":
            law, outcomes = self._sure(domain[0], scope), self._points(index.sort)
            masses = [abs(self._cell((MASS, (law, at)), REAL)[0]) for at in outcomes]
            yield from zip(outcomes, [mass / sum(masses) for mass in masses], strict=True)
        elif len(domain) == 1:
            for at in self._candidates(index, domain[0]):
                if self._value(domain[0], scope.binding(index.name, at)) == (1.0,):
                    yield at, 1.0
        else:
            low, high = [
                math.inf * infinite(end) if infinite(end) else self._sure(end, scope)[0]
                for end in domain
            ]
            if op == "Integral":
                nodes = floats.quadrature(low, high, 1.4 if body.opaque else 0.25)
                yield from (((x,), weight) for x, weight in nodes)
            else:
                last = _LAST_TERM if body.opaque else _LAST_KNOWN_TERM
                yield from (((float(k),), 1.0) for k in _whole_numbers(low, high, last))

    def _candidates(self, index: Term, guard: Term) -> list[Floats]:
        parts = [part for part in conjuncts(guard) if part.args[:1] == (index,)]
        sets = [part.args[1] for part in parts if part.op == "member"]
        if index.sort.is_scalar and not sets:
            return _INTEGERS if any(part.op == "whole" for part in parts) else _REALS
        named = [each for held in sets for each in self.givens.members.get(held, ())]
        values = [self.value(each) for each in named if each.sort.widest == index.sort]
        return list(dict.fromkeys([*self._points(index.sort), *values]))

    def _points(self, sort: Sort) -> list[Floats]:
        labels: list[Floats] = [(float(k + 1),) for k in range(self.regime.size)]
        if sort == ELEMENT or sort.is_scalar:
            return labels
        return [self._cell((f"@{sort}", (label,)), sort) for label in labels]


@cache
def _dimension(name: str, size: int) -> int:
    if name.isdigit() and int(name) > _LARGEST_DIMENSION:
        raise Refused("a dimension is too large")
    return int(name) if name.isdigit() else min(size, 2)


def _whole_numbers(low: float, high: float, last: int) -> range:
    """A series is cut at the same term wherever it starts."""
    if math.isfinite(high - low) and high - low > _LONGEST_SUM:
        raise ValueError
    first = math.ceil(low) if math.isfinite(low) else -last
    return range(first, (math.floor(high) if math.isfinite(high) else last) + 1)


def _rounded(values: Floats) -> Floats:
    return tuple([round(each, 9) for each in values])
