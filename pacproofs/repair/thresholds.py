"""Where a family of claims, with one number varied, turns from true to false."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from flint import fmpq

from pacproofs.kernel.claims import Claim, Point
from pacproofs.kernel.terms import Term, decimal
from pacproofs.numeric.exact_constants import TEN, decade, round_to, terminates, written
from pacproofs.outcome import Outcome, Verdict
from pacproofs.repair.trials import Budget
from pacproofs.settle import confirm

DIGITS = 6
_QUICK = 0.25
"""The share of a search that a step of bisection gets: it starts from the last counterexample."""

Family = Callable[[Term], Claim]


def figure(value: fmpq) -> Term:
    """A value as a decimal, if it is one."""
    return decimal(value) if value.q != 1 and terminates(value) else written(value)


def rounded(value: fmpq, digits: int, up: bool) -> fmpq:
    """To so many significant digits."""
    return value and round_to(value, TEN ** (decade(value) + 1 - digits), up)


def digits_in(value: fmpq) -> int:
    """The significant digits of a short decimal, and 0 for any other value."""
    return next((digits for digits in range(1, 17) if rounded(value, digits, True) == value), 0)


def between(low: fmpq, high: fmpq, digits: int, integer: bool) -> fmpq | None:
    """A short decimal near the middle of an interval, or None if none is short enough."""
    if low < 0 < high:
        return fmpq(0)
    if high <= 0:
        mirrored = between(-high, -low, digits, integer)
        return mirrored and -mirrored
    if low == 0 and not integer:
        return TEN ** min(decade(high) - 2, 0) if high > TEN**-DIGITS else None
    if low and high > 100 * low:
        return TEN ** ((decade(low) + decade(high) + 1) // 2)
    finest = decade(low or high) + 1 - digits
    if integer:
        finest = 0 if high < 10**9 else max(finest, 0)
    middle, width = (low + high) / 2, high - low
    for exponent in range(max(decade(width), finest), finest - 1, -1):
        value = round_to(middle + TEN**exponent / 2, TEN**exponent, up=False)
        if abs(value - middle) < width * (fmpq(1, 2) if exponent == finest else fmpq(1, 3)):
            return value
    return None


class Proved(NamedTuple):
    value: fmpq
    outcome: Outcome


@dataclass
class Threshold:
    """The family seems true at `safe`, and fails at `failing`, at the `witness`."""

    budget: Budget
    family: Family
    safe: fmpq
    failing: fmpq
    witness: Point
    integer: bool = False
    digits: int = DIGITS

    def __post_init__(self) -> None:
        self._first_safe = self.safe

    def _holds(self, value: fmpq, share: float) -> bool:
        """Search one member of the family, and move `failing` there if it fails."""
        found = self.budget.counterexample(self.family(figure(value)), self.witness, share)
        if found is not None:
            self.failing, self.witness = value, found
        return found is None

    def narrow(self, digits: int) -> None:
        """Bisect with quick searches, and go back if a longer one faults the result."""
        for attempt in range(4):
            checked = self.safe
            while not self.budget.spent:
                low, high = sorted((self.safe, self.failing))
                value = between(low, high, digits, self.integer)
                if value is None:
                    break
                if self._holds(value, _QUICK * 2**attempt):
                    self.safe = value
            if self.safe == checked or self._holds(self.safe, 1.5):
                return
            self.safe = checked

    def _roundings(self) -> Iterator[fmpq]:
        """The safe value, and then ones with more room, which may be easier to prove."""
        yield self.safe
        up = self.safe > self.failing
        coarse = rounded(self.safe + (self.safe - self.failing), 2, up)
        if coarse and not (self.integer and abs(self.safe) < 1000):
            yield coarse

    def prove(self) -> Proved | None:
        """Prove a safe value. If the proof finds a counterexample instead, bisect again."""
        for _ in range(3):
            self.narrow(self.digits)
            for value in self._roundings():
                outcome = self.budget.settle(self.family(figure(value)))
                if outcome.verdict is Verdict.PROVED:
                    return Proved(value, outcome)
                if outcome.witness is not None:
                    break
            first = self._first_safe
            if outcome.witness is None or not (value - first) * (self.failing - first) > 0:
                return None
            self.safe, self.failing, self.witness = first, value, outcome.witness
        return None

    def enclosure(self, proved: fmpq) -> tuple[fmpq, fmpq]:
        """The sharp value lies between one that is proved and the one that fails."""
        return min(proved, self.failing), max(proved, self.failing)

    def is_confirmed(self) -> bool:
        """Whether the kernel agrees that the family fails at `failing`."""
        return confirm(self.family(figure(self.failing)), self.witness) is not None


def towards_truth(
    budget: Budget, family: Family, failing: fmpq, witness: Point, ladder: Iterable[fmpq]
) -> Threshold | None:
    """Walk from a value at which the family fails to the first at which it seems true."""
    for value in ladder:
        claim = family(figure(value))
        if not budget.may_search:
            break
        found = budget.counterexample(claim, witness)
        if found is None:
            if budget.is_vacuous(claim):
                return None
            return Threshold(budget, family, value, failing, witness)
        failing, witness = value, found
    return None


def towards_failure(
    budget: Budget, family: Family, safe: fmpq, ladder: Iterable[fmpq]
) -> Threshold | None:
    """Walk from a value at which the family seems true to the first at which it fails."""
    for value in ladder:
        if not budget.may_search:
            break
        found = budget.counterexample(family(figure(value)), None)
        if found is not None:
            return Threshold(budget, family, safe, value, found)
        safe = value
    return None
