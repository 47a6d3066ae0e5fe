"""Functions whose change stays below a body, and so bound its sum or integral from below.

An upper bound is a lower bound of the negated body.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from flint import arb, fmpq

from pacproofs.kernel.algebra import (
    add,
    exp,
    factors,
    inverse,
    log,
    mul,
    negate,
    power,
    subtract,
    summands,
)
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.signs import NEGATIVE, NONZERO, POSITIVE
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import (
    HALF,
    MINUS_ONE,
    ONE,
    ZERO,
    Refused,
    Term,
    node,
    number,
    replace,
    substitute,
)
from pacproofs.numeric.columns import Samples
from pacproofs.prover.calculus.bodies import Body, binders
from pacproofs.prover.calculus.primitives import primitive
from pacproofs.prover.calculus.relaxations import relaxations
from pacproofs.prover.rationals import exact, simplest_between
from pacproofs.prover.shapes import atoms, operations, separate
from pacproofs.prover.workspace import Workspace

_DECAYS = (fmpq(-8), fmpq(-3), fmpq(-2), fmpq(-1), fmpq(-1, 2), fmpq(-1, 8))
_ROOTS = (fmpq(1), fmpq(1, 2), fmpq(1, 8))
_DEPTHS = (number(2**20), number(2**40))


class Rule(NamedTuple):
    """With an integral F of f and the step h: F(k - shift*h) - a*h*f(k) + b*h^2*f'(k).

    Its error has `order` derivatives in h that vanish at 0, and then one of f decides its sign.
    """

    shift: Term
    a: Term
    b: Term
    order: int

    def function(self, body: Body, integral: Term, step: Term) -> Term:
        shifted = substitute(integral, {body.name: body.index - self.shift * step})
        slope = ZERO if self.b is ZERO else derivative(body.term, body.name)
        return add(shifted, mul(MINUS_ONE, self.a, step, body.term), mul(self.b, step, step, slope))


RECTANGLES = (Rule(ZERO, ZERO, ZERO, 2), Rule(ONE, ZERO, ZERO, 2))
TRAPEZOID, MIDPOINT = Rule(ZERO, HALF, ZERO, 2), Rule(HALF, ZERO, ZERO, 3)
EULER_MACLAURIN = Rule(ZERO, HALF, number(1, 12), 3)


class Estimate(NamedTuple):
    """The change of the function is at most a `simpler` body, which is at most the body."""

    function: Term
    simpler: Term | None = None
    rule: tuple[Rule, Term] | None = None
    """How the function comes from an integral of the simpler body, and that integral."""


class Estimator:
    """Estimates for the bodies of one sum or integral, on its range or on parts of it."""

    def __init__(self, space: Workspace) -> None:
        self.space = space
        self._primitives: dict[tuple[Term, bool], Term | None] = {}

    def primitive(self, body: Body) -> Term | None:
        key = body.term, body.discrete
        if key not in self._primitives:
            self._primitives[key] = primitive(self.space, body)
        return self._primitives[key]

    def fits(self, body: Body, function: Term) -> bool:
        """Whether the change of the function is nowhere seen to exceed the body."""
        try:
            ahead = substitute(function, {body.name: body.index + 1})
            change = ahead - function if body.discrete else derivative(function, body.name)
        except Refused:
            return False
        self.space.charge(function.size)
        return self._is_below(body, change)

    def _is_below(self, body: Body, term: Term) -> bool:
        signs = body.samples(self.space).signs(body.term - term)
        return bool(signs) and not signs & NEGATIVE

    def estimates(self, body: Body, wished: Term | None = None) -> Iterator[Estimate]:
        """Those that fit, the easiest to prove first. `wished` would be just good enough."""
        seen = set()
        sources = [
            self._direct,
            self._as_integral,
            self._simplified,
            self._by_decay,
            self._by_powers,
        ]
        if body.discrete and _is_geometric(body):
            sources.insert(1, sources.pop(sources.index(self._by_decay)))
        elif body.discrete and any(_is_log_of_sum(atom) for atom in atoms(body.term)):
            # The integral would be long.
            sources.insert(1, sources.pop(sources.index(self._simplified)))
        for source in sources[:1] if "binomial" in operations(body.term) else sources:
            with suppress(Refused):
                for estimate in source(body):
                    if estimate.function not in seen and self.fits(body, estimate.function):
                        seen.add(estimate.function)
                        yield estimate
            if source == self._as_integral and wished and self.fits(body, wished):
                yield Estimate(wished)

    def _direct(self, body: Body) -> Iterator[Estimate]:
        yield Estimate(ZERO)
        for end in (body.low, body.high):
            if not infinite(end):
                yield Estimate(mul(body.index, body.at(body.term, end)))
        if body.discrete:
            yield from _alternating(body)

    def _as_integral(self, body: Body) -> Iterator[Estimate]:
        if body.discrete and _is_geometric(body):
            yield from self._condensed(body)
            yield from self._by_rules(body, RECTANGLES)
        elif body.discrete:
            yield from self._by_rules(body, (*RECTANGLES, TRAPEZOID, MIDPOINT, EULER_MACLAURIN))

    def _condensed(self, body: Body) -> Iterator[Estimate]:
        """For a function of u = exp(c*k): the Riemann sums of its integral in u, as in peeling."""
        inner = [atom for atom in atoms(body.term) if atom.op == "exp" and body.name in atom.free]
        if len(inner) > 1 and (integral := self.primitive(body.continuous())):
            c = derivative(inner[0].args[0], body.name)
            if body.name not in c.free:
                before = body.at(integral, body.index - 1)
                for function in (before * c / (1 - exp(negate(c))), integral * c / (exp(c) - 1)):
                    yield Estimate(body.where.simplify(function), body.term)

    def _by_rules(self, body: Body, rules: tuple[Rule, ...]) -> Iterator[Estimate]:
        if integral := self.primitive(body.continuous()):
            for rule in rules:
                function = body.where.simplify(rule.function(body, integral, ONE))
                if not body.continuous().needs_limit(self.space, function, body.low):
                    yield Estimate(function, body.term, (rule, integral))

    def _simplified(self, body: Body) -> Iterator[Estimate]:
        inner = [
            replace(body.term, binder, bound)
            for binder in binders(body.term, ("Sum",))
            for bound in self._inner_bounds(body, binder)
        ]
        for term in dict.fromkeys([*inner, *relaxations(body)]):
            self.space.charge(term.size)
            if term is not body.term and self._is_below(body, term):
                simpler = body.with_term(term)
                if function := self.primitive(simpler):
                    yield Estimate(function, simpler.term)
                elif body.discrete:
                    yield from self._by_rules(simpler, RECTANGLES)

    def _inner_bounds(self, body: Body, binder: Term) -> Iterator[Term]:
        inner = Body.of(body.outer._replace(context=body.where, term=body.term), binder)
        if not binders(inner.term):
            for estimate in self._by_rules(inner, (RECTANGLES[0], MIDPOINT)):
                stop = inner.end_value(self.space, estimate.function, upper=True)
                yield stop - inner.end_value(self.space, estimate.function, upper=False)

    def _by_decay(self, body: Body) -> Iterator[Estimate]:
        """Multiples of the body itself, whose changes depend on its rate of decay alone."""
        f, k, rate = body.term, body.index, body.rate(body.term)
        if body.discrete:  # with a ratio that falls, the tail is at most geometric
            first = body.at(rate, body.low)
            ratios = [HALF, _rounded_up(body.samples(self.space), first), rate]
            divisors = [subtract(ratio, ONE) for ratio in ratios]
            divisors += [MINUS_ONE, number(-1, 4)]
        else:  # the first term by parts, as in Mills' ratio
            endless = infinite(body.low) or infinite(body.high)
            divisors = [rate, negate(HALF), HALF] if endless else []
        for divisor in divisors:
            if body.samples(self.space).signs(divisor) in (POSITIVE, NEGATIVE):
                yield Estimate(mul(f, inverse(divisor)))
        if not body.discrete and infinite(body.high) and not infinite(body.low):
            for function, divisor in ((f, rate), (mul(k, f), add(ONE, mul(k, rate)))):
                start = body.at(divisor, body.low)  # the slowest decay, if it quickens
                if body.samples(self.space).signs(start) == NEGATIVE:
                    yield Estimate(mul(function, inverse(start)))
        for end in (body.low, body.high):
            if infinite(end):
                yield from (Estimate(mul(number(size), k, f)) for size in (-1, -4))
            elif not body.discrete and self.grows(body, f, end):
                yield from (
                    Estimate(mul(number(size), subtract(k, end), f)) for size in (HALF.value, 4)
                )

    def grows(self, body: Body, term: Term, end: Term) -> bool:
        """Whether a term seems to be unbounded near an end, at most samples."""
        near, nearer = [samples(term) for samples in self.approaches(body, end)]
        rising = sum(abs(b) > 1.01 * abs(a) for a, b in zip(near, nearer, strict=True))
        return 2 * rising > len(near)

    def approaches(self, body: Body, end: Term) -> list[Samples]:
        """The samples with the index close to an end, and closer still."""
        samples, other = self.space.samples(body.outer), body.high if end is body.low else body.low
        if infinite(end):
            start = ONE if infinite(other) else node("ceil", node("abs", other)) + 1
            places = [infinite(end) * start * depth for depth in _DEPTHS]
        else:
            way = number(infinite(other)) if infinite(other) else other - end
            places = [end + way / depth for depth in _DEPTHS]
        return [samples.moved(body.name, samples(place)) for place in places]

    def _by_powers(self, body: Body) -> Iterator[Estimate]:
        """Multiples of a power, or of the logarithm, of the distance from an end."""
        constant, varying = separate(body.term, body.name)
        if varying.free != body.index.free:
            return
        for end, other in ((body.high, body.low), (body.low, body.high)):
            if (infinite(end) or not body.discrete) and not infinite(other):
                distance = _distance(body, end, other)
                shapes = [
                    power(distance, number(q)) for q in (_DECAYS if infinite(end) else _ROOTS)
                ]
                if infinite(end):
                    shapes[:0] = [power(f, HALF) for f in factors(varying) if f.op == "exp"]
                for shape in (*shapes, log(distance)):
                    function = mul(constant, shape)
                    if (size := self._multiple(body, end, function)) is not None:
                        yield Estimate(mul(number(size), function))

    def _multiple(self, body: Body, end: Term, function: Term) -> fmpq | None:
        """The best multiple of the function that fits, with some room to spare."""
        samples, near = body.samples(self.space), self.approaches(body, end)[0]
        slope = derivative(function, body.name)
        side = -1 if samples.certain(slope) & NONZERO == NEGATIVE else 1
        ratio = side * body.term / slope
        ratios = samples(side * body.term / body.change(function)) + near(ratio)
        if not any(value.is_finite() for value in near(ratio)):
            return None
        known = [value.mid() for value in ratios if value.rad() * 100 < abs(value)]
        least = exact(min(known, default=arb.nan()))
        if least is None or not fmpq(1, 10**60) < abs(least) < 10**12:
            return None
        if self.grows(body, ratio if least < 0 else 1 / ratio, end):
            return None
        return side * simplest_between(least - abs(least) / 2, least - abs(least) / 4)


def _is_log_of_sum(atom: Term) -> bool:
    return atom.op == "log" and atom.args[0].op == "add"


def _is_geometric(body: Body) -> bool:
    """Whether the body has an exponential factor that is more than a power of the index."""
    exponents = [part for f in factors(body.term) if f.op == "exp" for part in summands(f.args[0])]
    varying = [separate(part, body.name)[1] for part in exponents]
    return any(part is not ONE and part.op != "log" for part in varying)


def _distance(body: Body, end: Term, other: Term) -> Term:
    """From a finite end; or from 0, or from before the start, if the end is infinite."""
    if not infinite(end):
        return subtract(body.index, end) if end is body.low else subtract(end, body.index)
    distance = mul(number(infinite(end)), body.index)
    if body.where.shows(distance, POSITIVE):
        return distance
    return add(ONE, mul(number(infinite(end)), subtract(body.index, other)))


def _rounded_up(samples: Samples, constant: Term) -> Term:
    """A short fraction between a constant below 1, and 1; any other term as it is."""
    value = None if constant.free or not samples.size else exact(samples(constant)[0])
    if value is None or not 0 < value < 1:
        return constant
    return number(simplest_between(value + (1 - value) / 16, value + (1 - value) / 4))


def oscillation(body: Body) -> Term | None:
    """A factor of the body that is (-1)^k, a sine or a cosine."""
    varying = [factor for factor in factors(body.term) if body.name in factor.free]
    signs = [f for f in varying if f.op == "pow" and f.args[0] is MINUS_ONE]
    return next(iter(signs + [f for f in varying if f.op in ("sin", "cos")]), None)


def _alternating(body: Body) -> Iterator[Estimate]:
    """Euler's transform, with an error that is at most its last term, as in Leibniz's test."""
    if (sign := oscillation(body)) and sign.op == "pow":
        size, total = mul(HALF, replace(body.term, sign, ONE)), ZERO
        for _ in range(3):
            total = subtract(total, mul(sign, size))
            yield from (Estimate(add(total, error)) for error in (size, negate(size)))
            size = mul(number(-1, 2), body.change(size))
