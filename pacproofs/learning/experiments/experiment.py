"""What an experiment is: options, rows of results, and how to chart them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

Row = Mapping[str, int | float | str | bool | None]
"""`holds` compares a row with a bound that should be true, and `as_printed` with one that is known
to have exceptions. `low` and `high` are the ends of a 95% confidence interval."""


class Option(NamedTuple):
    """If the default is a tuple, the option takes several values, which give a row each."""

    name: str
    read: Callable[[str], Any]
    default: Any
    help: str


class Chart(NamedTuple):
    """`measured` is drawn as points, a series for each `group`, and each of `claimed` as a line."""

    x: str
    measured: str
    claimed: tuple[str, ...]
    log: bool = False
    group: str | None = None


class Rows(NamedTuple):
    """Rows that are computed as they are read. Parameters are checked before the first."""

    total: int
    rows: Iterator[Row]


@dataclass(frozen=True)
class Experiment:
    name: str
    summary: str
    legend: str
    run: Callable[..., Rows]
    """Takes a seeded `Random`, and the options by name."""
    options: tuple[Option, ...]
    charts: tuple[Chart, ...]

    def __call__(self, seed: int = 0, **options: Any) -> Rows:
        defaults = {option.name: option.default for option in self.options}
        return self.run(Random(seed), **(defaults | options))


def number(text: str) -> float | Fraction:
    """A decimal, or a fraction such as 1/8."""
    try:
        return Fraction(text) if "/" in text else float(text)
    except ZeroDivisionError:
        raise ValueError(text) from None


def each(row: Callable[[Any], Row], cases: list[Any] | range) -> Rows:
    return Rows(len(cases), map(row, cases))
