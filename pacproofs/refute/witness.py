"""Making a counterexample as simple as it can be."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice, product

from flint import arb, fmpq

from pacproofs.numeric.arithmetic import MOST_BITS, Value, magnitude, rational
from pacproofs.numeric.evaluate import BREAKING
from pacproofs.numeric.exact_constants import TEN, decade, round_to
from pacproofs.numeric.space import FARTHEST, Space, Trial
from pacproofs.numeric.spans import HIGH, LOW, Span
from pacproofs.refute.recognise import closed_forms

_PREFERENCE = {status: place for place, status in enumerate(BREAKING)}
_PLAINEST = [fmpq(text) for text in ("1", "0", "2", "1/2", "3", "-1", "4", "1/10", "5")]
_DIGITS = (*range(1, 9), 10, 12, 14, 17, 20, 25, 32, 48, 64, 100, 200, 400, 800, 1600)


def rank(trial: Trial) -> int | None:
    """Smaller for the more telling kind of counterexample, and None if the trial is not one."""
    return _PREFERENCE.get(trial.judgement.status)


def simplified(space: Space, trial: Trial) -> Trial:
    """A counterexample that is no less telling, with short coordinates."""
    best = _shortened(space, _shrunk(space, trial))
    if _length(best) > 12 * len(best.spans) and (other := _rebound(space, best)):
        return min(best, _shortened(space, other), key=_length)
    return best


def _length(trial: Trial) -> float:
    """Roughly the bits that it takes to write the point out."""
    values = trial.values.values()
    return sum(x.height_bits() if isinstance(x, fmpq) else 20 + abs(magnitude(x)) for x in values)


def _rebound(space: Space, trial: Trial) -> Trial | None:
    """Make an integer small, and put a real variable on the bound where that integer was."""
    order, integers = trial.sample.order, space.claim.integers
    pairs = [(n, x) for n in order if n in integers for x in order if x not in integers]
    for (whole, real), value, end in product(pairs[:6], (1, 2), (LOW, HIGH)):
        rest = (name for name in order if name not in (whole, real))
        sample = trial.sample._replace(order=(whole, *rest, real))
        other = space.probe(sample.but(whole, fmpq(value)).but(real, end))
        if rank(other) == rank(trial):
            return other
    return None


def _shortened(space: Space, trial: Trial) -> Trial:
    """Shorten one coordinate after another. One that lies on a bound moves with that bound."""
    for _ in range(2 if len(trial.sample.order) > 1 else 1):
        for name in trial.sample.order:
            if not trial.spans[name].single:
                trial = _shorten(space, trial, name)
        if all(isinstance(x, fmpq) and x.height_bits() <= 10 for x in trial.values.values()):
            break
    return trial


def _shrunk(space: Space, trial: Trial) -> Trial:
    """Bring in extreme coordinates together, for a failure that lies along a curve like n = 2k."""
    positions = {
        name: span.position(trial.values[name])
        for name, span in trial.spans.items()
        if not span.single and name not in trial.terms
    }
    extreme = {name: at for name, at in positions.items() if 10 < abs(at) < FARTHEST}
    for factor in (0.05, 0.1, 0.2, 0.35, 0.6) if len(extreme) > 1 else ():
        choices = {**trial.sample.choices, **{name: at * factor for name, at in extreme.items()}}
        other = space.probe(trial.sample._replace(choices=choices))
        if rank(other) == rank(trial):
            return other
    return trial


def _shorten(space: Space, trial: Trial, name: str) -> Trial:
    """Try plain values for one coordinate, then powers of ten, decimals and closed forms."""
    span, worst = trial.spans[name], rank(trial) or 0

    def accept(value: fmpq) -> bool:
        """Move to a value if the claim fails there no less plainly."""
        nonlocal trial
        if value == trial.values[name]:
            if isinstance(trial.values[name], fmpq):
                trial.sample = trial.sample.but(name, value)
            return True
        if not span.holds(value) or (span.integer and value.q != 1):
            return False
        other = space.probe(trial.sample.but(name, value))
        found = rank(other)
        if found is None or found > worst:
            return False
        trial = other
        return True

    if not any(map(accept, _plain_values(span))):
        size = magnitude(value := trial.values[name])
        longest = TEN ** (1000 if size > 0 else -1000) * (1 if value > 0 else -1)
        if abs(size) < MOST_BITS - 1 or accept(longest):
            _moderate(trial.values[name], accept)
            for rounding in _roundings(rational(trial.values[name])):
                if accept(rounding):
                    break
    if isinstance(value := trial.values[name], arb) and (size := trial.point()[name].size) > 4:
        for term in islice(closed_forms(value, 1e-15), 1):
            other = space.probe(trial.sample.but(name, term))
            trial = other if rank(other) == rank(trial) and term.size < size else trial
    return trial


def _plain_values(span: Span) -> Iterator[fmpq]:
    yield from _PLAINEST
    if span.integer and span.low and isinstance(span.low.value, fmpq):
        yield span.low.value


def _moderate(value: Value, accept: Callable[[fmpq], bool]) -> None:
    """Bisect for the power of ten nearest to 1 that will do."""
    side = 1 if value > 0 else -1
    failed, works = 0, decade(rational(value) or fmpq(1))
    works += 1 if works > 0 else 0
    while abs(works - failed) > 1:
        middle = (works + failed) // 2
        if accept(side * TEN**middle):
            works = middle
        else:
            failed = middle


def _roundings(value: fmpq) -> Iterator[fmpq]:
    """The decimals on either side of a value, shortest first; a short fraction is left alone."""
    first = decade(value or fmpq(1))
    for digits in _DIGITS:
        if 2 * value.height_bits() < 3 * digits + 3:
            return
        unit = TEN ** (first + 1 - digits)
        yield round_to(value, unit, up=value < 0)
        yield round_to(value, unit, up=value > 0)
