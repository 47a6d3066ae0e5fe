"""Binary search for an initial segment [0, a] of [0, 1] (Eisenberg, Theorem 3)."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from pacproofs.learning.certified import floor_lg
from pacproofs.learning.parameters import Number, ParameterError, chance, exact, show

Oracle = Callable[[Fraction], bool]


@dataclass(frozen=True)
class Bracket:
    """Where the end of the target can still lie: `low <= a < high`."""

    low: Fraction = Fraction(0)
    high: Fraction = Fraction(1)

    @property
    def length(self) -> Fraction:
        return self.high - self.low

    @property
    def midpoint(self) -> Fraction:
        return (self.low + self.high) / 2

    def after(self, point: Fraction, positive: bool) -> "Bracket":
        """What is left once `point` is labelled."""
        if positive:
            return Bracket(max(self.low, point), self.high)
        return Bracket(self.low, min(self.high, point))


def bisect(oracle: Oracle, queries: int) -> Bracket:
    """Halve [0, 1] that many times."""
    interval = Bracket()
    for _ in range(queries):
        point = interval.midpoint
        interval = interval.after(point, oracle(point))
    return interval


def queries_needed(epsilon: Number, smoothness: Number = 1) -> int:
    """floor(lg(s/epsilon)), after which half of the interval weighs less than epsilon."""
    s = exact("smoothness", smoothness)
    if s < 1:
        raise ParameterError(
            f"smoothness must be at least 1, not {show(s)}: no density on [0, 1] stays below 1"
        )
    return floor_lg(s / chance("epsilon", epsilon))


def learn_segment(oracle: Oracle, epsilon: Number, smoothness: Number = 1) -> Fraction:
    """The end of a segment that errs by less than epsilon under every density up to `smoothness`.

    `oracle(x)` says whether x lies in the target.
    """
    return bisect(oracle, queries_needed(epsilon, smoothness)).midpoint


class Adversary:
    """An oracle that commits to no target, and always keeps the longer part of the interval."""

    def __init__(self) -> None:
        self.interval = Bracket()
        self.queries = 0

    def __call__(self, point: Fraction) -> bool:
        positive = point <= self.interval.midpoint
        self.interval = self.interval.after(point, positive)
        self.queries += 1
        return positive

    def worst_error(self, end: Fraction, smoothness: Fraction) -> Fraction:
        """The supremum of the error of [0, end] over the targets left and all smooth densities."""
        distance = max(end - self.interval.low, self.interval.high - end)
        return min(Fraction(1), smoothness * distance)


@cache
def cells_left(cells: int, queries: int) -> int:
    """The query game on a grid: how many cells the adversary keeps against the best learner."""
    if cells == 1 or queries == 0:
        return cells
    return min(
        max(cells_left(cut, queries - 1), cells_left(cells - cut, queries - 1))
        for cut in range(1, cells // 2 + 1)
    )
