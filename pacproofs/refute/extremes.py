"""Values too large or too small to write out, such as 10^(10^20)."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.terms import number
from pacproofs.numeric.sampling import Sampler
from pacproofs.numeric.space import Sample, Trial

_TEN = number(10)


def extremes(sampler: Sampler) -> Iterator[Trial]:
    """Towards each infinite end, and towards 0, with the others at simple values."""
    space = sampler.space
    base = space.probe(Sample(space.order, {}), ())
    for _ in range(1 if len(space.order) == 1 else 12):
        for digits in (3, 4, 6, 9, 14, 20, 30, 39, 100):
            exponent = number(10**digits) if digits < 6 else _TEN**digits
            for name, span in base.spans.items():
                values = [_TEN**exponent] if span.high is None else []
                values += [-(_TEN**exponent)] if span.low is None else []
                values += [] if span.integer else [_TEN**-exponent]
                for value in values:
                    yield space.probe(base.sample.but(name, value))
        base = sampler.special()
        yield base
