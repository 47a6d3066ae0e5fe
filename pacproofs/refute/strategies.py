"""Hypothesis strategies for the range of a claim, and claims as Hypothesis properties."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from hypothesis import HealthCheck, Phase, Verbosity, given, settings
from hypothesis import strategies as st

from pacproofs.kernel.claims import Claim, Point
from pacproofs.refute.evaluate import BREAKING, judge
from pacproofs.refute.sampling import SIMPLE
from pacproofs.refute.search import allowed_trials
from pacproofs.refute.space import HIGH, LOW, Choice, Sample, Space, Trial
from pacproofs.refute.witness import rank, simplified

_BOOLEANS = st.booleans()
_ATTEMPTS = 3000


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


def _trials(space: Space) -> st.SearchStrategy[Trial]:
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
        choices = {name: _choice(draw) for name in space.order}
        order = orders[_bits(draw, 4) % len(orders)] if len(orders) > 1 else orders[0]
        trial = space.probe(Sample(order, choices, _bits(draw, 3) - 1 if split else 0), ())
        return trial if trial.allowed else known[_bits(draw, 6) % len(known)]

    return trials() if known else st.nothing()


def points(claim: Claim) -> st.SearchStrategy[Point]:
    """Exact points that satisfy the hypotheses: ends, simple values, and many scales."""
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
    @given(trials)
    def holds(allowed: Trial) -> None:
        trial = space.probe(allowed.sample)
        if rank(trial) is not None:
            point = simplified(space, trial).point()
            if breaks(point):
                failures.append(point)
                raise _Failure

    with suppress(_Failure):
        holds()
    return next(iter(failures), None)
