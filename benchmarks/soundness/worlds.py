"""What the names of the typed language mean: at random, or by the tables of a witness.

Like the oracle, this shares no code with pacproofs. An element, a set or a distribution is one of
the numbers 0, 1, 2 and so on, and an array is the list of its rows.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from benchmarks.soundness import oracle
from benchmarks.soundness.oracle import Unsure, Value

Array = list[list[Value]]


def fractions(text: str) -> list[Fraction]:
    return [Fraction(each) for each in text.split()]


SIGNED = fractions("-3 -2 -1 -1/2 0 0 1/2 1 1 2 3")
RANGES = [SIGNED, SIGNED, *map(fractions, ("0 1/2 1 2 3", "1/2 1 2 3", "0 1/2 1", "-1 1"))]
RANGES += [[each] for each in fractions("0 1 -1 1/2")]
"""The values of one function. Narrow ranges meet hypotheses often, and attain equalities."""
INTEGERS = fractions("-1 0 0 1 1 1 2 2 2 3 3")
NUMBERS_IN_SETS = fractions("0 1/2 1 2")


class World(ABC):
    @abstractmethod
    def size(self, name: str) -> int:
        """Of a named dimension, or of a kind such as `element`."""

    @abstractmethod
    def entries(self, name: str, sort: Any, arguments: Sequence[Value]) -> list[Value]:
        """Those of a function's value, from those of its arguments."""

    @abstractmethod
    def variable(self, name: str, sort: Any) -> list[Value]: ...

    @abstractmethod
    def is_member(self, entries: Sequence[Value], collection: Value, kind: str) -> bool: ...

    @abstractmethod
    def mass(self, outcome: Value, law: Value) -> Value: ...

    def range_of(self, name: str, sort: Any) -> list[Fraction] | None:
        """A list with every value of a function whose values are numbers, if one is known."""
        return None

    def numbers_in_sets(self) -> list[Fraction] | None:
        """A list with every number that is a member of a set, if one is known."""
        return None

    def things(self, kind: str) -> list[Fraction]:
        return [Fraction(each) for each in range(self.size(kind))]

    def shape(self, sort: Any) -> tuple[int, int]:
        names = (sort.rows or "1", sort.columns or "1")
        rows, columns = [int(name) if name.isdigit() else self.size(name) for name in names]
        return rows, columns


class RandomWorld(World):
    """Each value is drawn when it is first asked for."""

    def __init__(self, seed: int | str, integers: Iterable[str] = ()) -> None:
        self._random, self._integers = Random(seed), frozenset(integers)
        self._drawn: dict[Any, Any] = {}

    def _once(self, key: Any, draw: Callable[[], Any]) -> Any:
        if key not in self._drawn:
            self._drawn[key] = draw()
        return self._drawn[key]

    def size(self, name: str) -> int:
        return self._once(("size", name), lambda: self._random.choice((1, 2, 2, 3)))

    def range_of(self, name: str, sort: Any) -> list[Fraction]:
        if sort.kind == "proposition":
            return fractions("0 1")
        if sort.kind == "integer":
            return INTEGERS
        if sort.kind not in ("real", "array"):
            return self.things(sort.kind)
        return self._once(("range", name), lambda: self._random.choice(RANGES))

    def _draw(self, key: Any, sort: Any, values: Sequence[Fraction]) -> list[Value]:
        rows, columns = self.shape(sort)
        return self._once(key, lambda: self._random.choices(values, k=rows * columns))

    def entries(self, name: str, sort: Any, arguments: Sequence[Value]) -> list[Value]:
        return self._draw(("call", name, sort, *_exact(arguments)), sort, self.range_of(name, sort))

    def variable(self, name: str, sort: Any) -> list[Value]:
        values = SIGNED if sort.kind in ("real", "array") else self.things(sort.kind)
        whole = sort.kind == "real" and name in self._integers
        return self._draw(("variable", name, sort), sort, INTEGERS if whole else values)

    def numbers_in_sets(self) -> list[Fraction]:
        return NUMBERS_IN_SETS

    def is_member(self, entries: Sequence[Value], collection: Value, kind: str) -> bool:
        (first, *more) = _exact(entries)
        if kind == "distribution":
            return first in self._weights(collection)
        if more or first not in NUMBERS_IN_SETS:
            return False
        return self._once(("member", first, collection), lambda: self._random.random() < 0.7)

    def _weights(self, law: Value) -> dict[Fraction, int]:
        """By member. An element need not be one, and a member may have no mass."""

        def draw() -> dict[Fraction, int]:
            first, *others = self._random.sample(self.things("element"), self.size("element"))
            kept = [each for each in others if self._random.random() < 0.85]
            return {first: 1} | {each: self._random.choice((0, 1, 1, 1, 2, 9)) for each in kept}

        return self._once(("law", law), draw)

    def mass(self, outcome: Value, law: Value) -> Value:
        weights = self._weights(law)
        return Fraction(weights[outcome], sum(weights.values()))


def _exact(values: Sequence[Value]) -> Sequence[Value]:
    """A random function jumps everywhere, so a rounded argument tells nothing of its value."""
    if not all(isinstance(each, Fraction) for each in values):
        raise Unsure
    return values


class TableWorld(World):
    """The point and the finite model of a refutation, read as docs/verdicts.md describes them."""

    def __init__(self, point: Mapping[str, Any], model: Any, evaluate: Callable[..., Any]) -> None:
        self._point, self._evaluate = point, evaluate
        self._sizes, self._tables = map(dict, model or ((), ()))

    def size(self, name: str) -> int:
        return self._sizes.get(name, 1)

    def _look_up(self, name: str, arguments: Sequence[Value]) -> list[Value]:
        if name not in self._tables:  # the kernel did not need it, so any value would do
            raise Unsure
        parameters, formulas = self._tables[name]
        at = dict(zip(parameters, arguments, strict=True))
        return [self._evaluate(formula, self, at) for formula in formulas]

    def entries(self, name: str, sort: Any, arguments: Sequence[Value]) -> list[Value]:
        found = self._look_up(name, arguments)
        if sort.kind == "proposition":
            return [Fraction(oracle.sign(found[0]) > 0)]
        return [oracle.floor(found[0])] if sort.kind == "integer" else found

    def variable(self, name: str, sort: Any) -> list[Value]:
        if name in self._point:
            return [self._evaluate(self._point[name], self, {})]
        return self._look_up(name, ())

    def is_member(self, entries: Sequence[Value], collection: Value, kind: str) -> bool:
        if kind == "distribution":
            return True
        return oracle.sign(self._look_up("@member", (*entries, collection))[0]) > 0

    def mass(self, outcome: Value, law: Value) -> Value:
        return self._look_up("@mass", (outcome, law))[0]
