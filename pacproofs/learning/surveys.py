"""Halfspaces of a simplex, and what queries along its edges find out about one."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pacproofs.learning.parameters import exact
from pacproofs.learning.segments import Bracket


@dataclass(frozen=True)
class Halfspace:
    """Where an affine function is at least 0. It is given by its values at the corners."""

    values: tuple[Fraction, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", tuple(exact("a value", v) for v in self.values))

    def at(self, point: Sequence[Fraction]) -> Fraction:
        return sum((x * v for x, v in zip(point, self.values, strict=True) if x), Fraction(0))

    def __call__(self, point: Sequence[Fraction]) -> bool:
        return self.at(point) >= 0


@dataclass(frozen=True)
class Survey:
    """What the queries found. `cuts[i, j]` is measured from positive corner i to negative j."""

    labels: tuple[bool, ...]
    cuts: dict[tuple[int, int], Bracket]
    queries: int
