"""A batch of points at once, for the prover: each variable at many positions in its span."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat
from random import Random

from flint import arb, fmpq

from pacproofs.numeric.arithmetic import NAN, NOUGHT, NoValue, Valuation, ball
from pacproofs.numeric.columns import Column, Samples
from pacproofs.numeric.draws import SolvedLimit
from pacproofs.numeric.spans import HIGH, LOW, End, Span, innermost, span

_OFFSETS = (0.08, 0.25, 0.5, 0.8, 1.2, 1.7, 2.3, 3, 4, 6, 10, 18)
_EXTREMES = (LOW, LOW, HIGH, HIGH, fmpq(-(10**15)), fmpq(10**15))
_SMALL = (NOUGHT, fmpq(1, 700))
BATCH = 2 * len(_OFFSETS) + len(_EXTREMES) + len(_SMALL)
_SEED = 154

_Choice = float | fmpq
"""A position in a span; or a value, which stands for the nearer end if it lies outside."""


def extended(
    known: Samples, name: str, limits: Sequence[SolvedLimit], integer: bool, batch: int
) -> Samples:
    """The points with one more variable, which is NaN where its limits leave it no value."""
    place = len(known.columns)
    if any(limit.term.free for limit in limits):
        column = map(_value, _spans(known, limits, integer), _choices(place, batch))
        return known.moved(name, list(column))
    return known.moved(name, _independent_column(tuple(limits), integer, place, batch))


@cache
def _choices(place: int, batch: int) -> list[_Choice]:
    """The ends, points near them, and many scales: in another order for each variable."""
    random = Random(_SEED + place * 1000 + batch)
    choices: list[_Choice] = [*_EXTREMES, *_SMALL]
    choices += [
        side * offset + random.uniform(-0.1, 0.1) for offset in _OFFSETS for side in (-1, 1)
    ]
    random.shuffle(choices)
    return choices


@lru_cache(maxsize=1024)
def _independent_column(
    limits: tuple[SolvedLimit, ...], integer: bool, place: int, batch: int
) -> Column:
    """Most variables have one of a few ranges. No work is counted, since it may be cached."""
    (only,) = _spans(Samples({}, 1, [0]), limits, integer)
    return list(map(_value, repeat(only), _choices(place, batch)))


def _spans(known: Samples, limits: Sequence[SolvedLimit], integer: bool) -> list[Span | None]:
    lows = _ends(known, [limit for limit in limits if limit.lower], lower=True)
    highs = _ends(known, [limit for limit in limits if not limit.lower], lower=False)
    scope = Valuation()
    scope.snap = True
    spans = []
    for low, high in zip(lows, highs, strict=True):
        try:
            spans.append(span(scope, low, high, integer))
        except NoValue:
            spans.append(None)
    return spans


def _ends(known: Samples, limits: list[SolvedLimit], *, lower: bool) -> Sequence[End | None]:
    """At each point, the innermost of the limits on one side."""
    ends = [[End(value, term, closed) for value in known(term)] for term, _, closed in limits]
    if len(ends) < 2:
        return ends[0] if ends else [None] * known.size
    return [innermost(row, lower=lower) for row in zip(*ends, strict=True)]


def _value(within: Span | None, choice: _Choice) -> arb:
    if within is None:
        return NAN
    if isinstance(choice, fmpq):
        value = fmpq(choice.ceil()) if within.integer else choice
        if within.holds(value):
            return arb(value)
        choice = within.end_towards(value)
    place = within.located(choice)
    if isinstance(place, End):
        return ball(place.value)
    try:
        return ball(within.at(place) if within.integer else within.around(place))
    except NoValue:
        return NAN
