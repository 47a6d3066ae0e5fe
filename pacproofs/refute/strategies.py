"""Hypothesis strategies for the range of a claim, and claims as Hypothesis properties."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from operator import itemgetter
from typing import TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, given, settings
from hypothesis import strategies as st

from pacproofs.kernel.claims import Claim, Point
from pacproofs.kernel.models import Model
from pacproofs.numeric.evaluate import BREAKING, judge
from pacproofs.numeric.sampling import SIMPLE
from pacproofs.numeric.space import Choice, Sample, Space, Trial
from pacproofs.numeric.spans import HIGH, LOW
from pacproofs.refute.models.model_search import (
    INSIDE,
    Candidate,
    Expansion,
    ModelSearch,
    status_in,
)
from pacproofs.refute.search import allowed_trials
from pacproofs.refute.witness import rank, simplified

_BOOLEANS = st.booleans()
_ATTEMPTS = 3000
_LAYOUTS, _LAYOUT_EFFORT = 4, 0.3
_MOST_SUSPECTS = 8

Drawn = TypeVar("Drawn")
Found = TypeVar("Found")


class _Failure(Exception):
    """Ends a Hypothesis run."""


def _bits(draw: st.DrawFn, count: int) -> int:
    """An integer made of booleans.

    Where it draws a number, Hypothesis mixes in the literals of whatever modules are loaded, and
    caches them in the working folder. With booleans a run repeats, and leaves nothing behind.
    """
    return sum(draw(_BOOLEANS) << place for place in reversed(range(count)))


def _choice(draw: st.DrawFn) -> Choice:
    kind = _bits(draw, 3)
    if kind == 0:
        return SIMPLE[_bits(draw, 4)] if draw(_BOOLEANS) else None
    if kind < 3:
        return LOW if kind == 1 else HIGH
    reach = (3, 6, 12, 40, 200)[kind - 3]
    return (_bits(draw, 8) + 0.37) / 256 * (reach if draw(_BOOLEANS) else -reach)


def _small_choice(draw: st.DrawFn) -> Choice:
    """The entries of a model have to be of like size for more than one of them to matter."""
    return _choice(draw) if _bits(draw, 3) == 7 else SIMPLE[_bits(draw, 4)]


def _trials(
    space: Space, choice: Callable[[st.DrawFn], Choice] = _choice
) -> st.SearchStrategy[Trial]:
    """Allowed trials. Where a draw misses a narrow range, one that the search found stands in."""
    attempts = enumerate(islice(allowed_trials(space), _ATTEMPTS))
    known: list[Trial] = []
    for count, trial in attempts:
        if trial.allowed:
            known.append(trial)
        if known and count > 60:
            break
    orders = list(dict.fromkeys(trial.sample.order for trial in known))
    split = any(step.checks for step in space.steps(space.order))

    @st.composite
    def trials(draw: st.DrawFn) -> Trial:
        choices = {name: choice(draw) for name in space.order}
        order = orders[_bits(draw, 4) % len(orders)] if len(orders) > 1 else orders[0]
        trial = space.probe(Sample(order, choices, _bits(draw, 3) - 1 if split else 0), ())
        return trial if trial.allowed else known[_bits(draw, 6) % len(known)]

    return trials() if known else st.nothing()


def points(claim: Claim) -> st.SearchStrategy[Point]:
    """Exact points that satisfy the hypotheses: ends, simple values, and many scales."""
    if claim.opaque:
        return models(claim).map(itemgetter(0))
    return _trials(Space(claim)).map(Trial.point)


def find_failure(
    claim: Claim,
    examples: int = 100,
    *,
    explicit: Iterable[Point] = (),
    confirm: Callable[[Point], object] | None = None,
) -> Point | None:
    """Run a claim as a property, and return a point where it is false or undefined, if any.

    The `explicit` points are tried first. A result that rests on a numerical integral or series,
    or on close values being equal, counts only if `confirm` accepts the point.
    """

    def breaks(point: Point) -> bool:
        status, certain, *_ = judge(claim, point)
        if status not in BREAKING:
            return False
        return certain or bool(confirm and confirm(point))

    failures = list(islice(filter(breaks, explicit), 1))
    space = Space(claim)
    space.longest_sum = 1000
    if failures or examples < 1 or (trials := _trials(space)).is_empty:
        return next(iter(failures), None)

    def breaking(allowed: Trial) -> Point | None:
        trial = space.probe(allowed.sample)
        point = None if rank(trial) is None else simplified(space, trial).point()
        return point if point is not None and breaks(point) else None

    return _first_failure(trials, breaking, examples)


def _first_failure(
    strategy: st.SearchStrategy[Drawn], check: Callable[[Drawn], Found | None], examples: int
) -> Found | None:
    """Run a property that fails where `check` gives something."""
    failures: list[Found] = []

    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
        report_multiple_bugs=False,
    )
    @given(strategy)
    def holds(drawn: Drawn) -> None:
        if (failure := check(drawn)) is not None:
            failures.append(failure)
            raise _Failure

    with suppress(_Failure):
        holds()
    return next(iter(failures), None)


def _sketched(claim: Claim) -> st.SearchStrategy[tuple[Expansion, Trial]]:
    """A layout, and numbers that meet the hypotheses of its sketch."""
    expansions = list(islice(ModelSearch(claim, _LAYOUT_EFFORT).inhabited(), _LAYOUTS))
    options = [(each, _trials(each.space, _small_choice)) for each in expansions]
    options = [(each, trials) for each, trials in options if not trials.is_empty]

    @st.composite
    def sketched(draw: st.DrawFn) -> tuple[Expansion, Trial]:
        expansion, trials = options[(_bits(draw, 4) + 1) % len(options)]
        return expansion, draw(trials)

    return sketched() if options else st.nothing()


def models(claim: Claim) -> st.SearchStrategy[Candidate]:
    """Small finite models in which the hypotheses of an opaque claim seem to hold."""

    def completed(drawn: tuple[Expansion, Trial]) -> st.SearchStrategy[Candidate]:
        found = drawn[0].completed(drawn[1].point())
        return st.just(found) if found and status_in(claim, *found) in INSIDE else st.nothing()

    return _sketched(claim).flatmap(completed)


def find_countermodel(
    claim: Claim, examples: int, confirm: Callable[[Point, Model], Found | None]
) -> tuple[int, Found | None]:
    """Run an opaque claim as a property, on finite models.

    Gives how many were drawn, and what `confirm` says of the first countermodel that it accepts.
    """
    drawn = suspects = 0

    def breaking(sketched: tuple[Expansion, Trial]) -> Found | None:
        nonlocal drawn, suspects
        expansion, allowed = sketched
        drawn += 1
        trial = expansion.space.probe(allowed.sample)
        if rank(trial) is None or suspects == _MOST_SUSPECTS:
            return None
        suspects += 1
        found = expansion.completed(simplified(expansion.space, trial).point())
        return confirm(*found) if found and status_in(claim, *found) in BREAKING else None

    if examples < 1 or (strategy := _sketched(claim)).is_empty:
        return 0, None
    failure = _first_failure(strategy, breaking, examples)
    return drawn, failure
