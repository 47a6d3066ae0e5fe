"""Integers one by one, and those at which a multiple of a constant is nearly whole."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice

from flint import fmpq

from pacproofs.kernel.terms import PI, number, subterms
from pacproofs.refute.arithmetic import NoValue, rational
from pacproofs.refute.constants import convergents
from pacproofs.refute.evaluate import evaluate
from pacproofs.refute.sampling import Sampler
from pacproofs.refute.space import Sample, Trial
from pacproofs.refute.valleys import irrational_constants


def counting(sampler: Sampler) -> Iterator[Trial]:
    """Count away from the simplest value of each integer, with the other variables at corners."""
    space = sampler.space
    names = [name for name in space.order if name in space.claim.integers]
    first = space.probe(Sample(space.order, {}), ())
    alone = len(space.order) == 1
    for distance in count(1):
        inside = False
        for name in names:
            base = first if alone or distance % 3 == 0 else sampler.special(())
            yield base
            if name not in base.spans:
                inside = not alone
                continue
            span = base.spans[name]
            # With other variables to vary, each small distance needs many visits.
            offset = distance if alone else 1 + distance % int(8 + distance**0.7)
            origin = base.values[name] if span.single else span.simplest()
            for value in (origin + offset, origin - offset):
                if isinstance(value, fmpq) and (
                    span.holds(value) or space.steps(space.order)[0].checks
                ):
                    inside = True
                    yield space.probe(
                        base.sample.but(name, number(value) if offset < 60 else value)
                    )
        if not names or (alone and not inside):
            return


def resonances(sampler: Sampler) -> Iterator[Trial]:
    """Terms such as sin(n) and floor(c*n) are extreme at the convergents of pi and of c."""
    space = sampler.space
    names = [name for name in space.order if name in space.claim.integers]
    sides = [side for r in space.claim.links + space.claim.where for side in (r.left, r.right)]
    operations = {term.op for term in subterms(*sides)}
    constants = [PI, PI / 2, 2 * PI] if operations & {"sin", "cos", "tan"} else []
    if operations & {"floor", "ceil", "abs"}:
        constants += irrational_constants(space)
    for constant in constants if names else ():
        with suppress(NoValue):
            for fraction in islice(convergents(rational(evaluate(constant, bits=400))), 50):
                for name in names:
                    for value in (fraction.p, fraction.q):
                        yield space.probe(Sample(space.order, {name: fmpq(value)}))
