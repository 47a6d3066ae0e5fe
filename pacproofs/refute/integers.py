"""Integers one by one, and those at which a multiple of a constant is nearly whole."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice, product

from flint import fmpq

from pacproofs.kernel.terms import PI, subterms
from pacproofs.notation.inspection import sides
from pacproofs.numeric.arithmetic import NoValue, Valuation, rational
from pacproofs.numeric.draws import Infeasible
from pacproofs.numeric.evaluate import evaluate
from pacproofs.numeric.exact_constants import convergents
from pacproofs.numeric.sampling import Sampler
from pacproofs.numeric.space import Sample, Space, Trial
from pacproofs.numeric.spans import Span
from pacproofs.refute.valleys import irrational_constants


def _outwards(span: Span, origin: fmpq) -> Iterator[fmpq]:
    """The integers of a span, by their distance from the origin."""
    yield origin
    for distance in count(1):
        values = [x for x in (origin + distance, origin - distance) if span.holds(x)]
        if not values:
            return
        yield from values


def _axes(space: Space) -> dict[str, Iterator[fmpq]]:
    """The values of each integer variable that no equation defines."""
    axes = {}
    first = space.probe(Sample(space.order, {}), ())
    for name in space.order:
        span = first.spans.get(name)
        if name in space.claim.integers and not (span and span.single and name != space.order[0]):
            own = (name, *(other for other in space.order if other != name))
            with suppress(NoValue, Infeasible):
                span = space.steps(own)[0].spans(Valuation())[0]
                origin = rational(span.low.value) if span.low and span.single else span.simplest()
                axes[name] = _outwards(span, origin)
    return axes


def counting(sampler: Sampler) -> Iterator[Trial]:
    """Every tuple of integers in a growing box, with the real variables at corners."""
    space = sampler.space
    axes = _axes(space)
    seen: dict[str, list[fmpq]] = {name: [] for name in axes}
    growing = True
    while growing:
        growing = False
        for name, axis in axes.items():
            for value in islice(axis, 1):
                growing = True
                face = {**seen, name: [value]}
                for values in product(*face.values()):
                    choices = dict(zip(face, values, strict=True))
                    reals = {k: sampler.special_choice() for k in space.order if k not in axes}
                    yield space.probe(Sample(space.order, {**reals, **choices}))
                seen[name].append(value)


def resonances(sampler: Sampler) -> Iterator[Trial]:
    """Terms such as sin(n) and floor(c*n) are extreme at the convergents of pi and of c."""
    space = sampler.space
    names = [name for name in space.order if name in space.claim.integers]
    operations = {term.op for term in subterms(*sides(space.claim.links + space.claim.where))}
    constants = [PI, PI / 2, 2 * PI] if operations & {"sin", "cos", "tan"} else []
    if operations & {"floor", "ceil", "abs"}:
        constants += irrational_constants(space)
    for constant in constants if names else ():
        with suppress(NoValue):
            for fraction in islice(convergents(rational(evaluate(constant, bits=400))), 50):
                for name in names:
                    for value in (fraction.p, fraction.q):
                        yield space.probe(Sample(space.order, {name: fmpq(value)}))
