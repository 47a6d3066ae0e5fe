"""One-sided limits, by asymptotic expansion in a variable X that tends to +oo.

A term is expanded as c1*m1 + ... + cn*mn + O(m): the coefficients do not depend on X, and each
scale is o() of the one before. Wherever an order or a sign is not known, the limit is refused.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cmp_to_key, reduce
from math import factorial

from pacproofs.kernel.algebra import add, factors, inverse, mul, negate, subtract, summands
from pacproofs.kernel.calculus import derivative, moving_end, smoothness, stirling_series
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NEGATIVE, POSITIVE
from pacproofs.kernel.syntax import infinite, order_of
from pacproofs.kernel.terms import (
    HALF,
    INFINITY,
    MINUS_ONE,
    ONE,
    PI,
    ZERO,
    Refused,
    Term,
    fresh,
    node,
    number,
    substitute,
)

Scale = frozenset[tuple["Scale | int", Term]]
"""exp(c1*m1 + c2*m2 + ...), where each m tends to +oo. The integer k is log(...log(X)), k deep."""

FLAT: Scale = frozenset()
_X: Scale = frozenset({(1, ONE)})


class Undecided(Refused):
    """The limit depends on a sign that the context does not show."""

    def __init__(self, term: Term) -> None:
        super().__init__("a limit depends on an unknown sign")
        self.term = term


class _Cancelled(Refused):
    """The terms that were kept cancel, so the expansion has to be longer."""


@dataclass(frozen=True)
class Series:
    terms: tuple[tuple[Scale, Term], ...]
    error: Scale | None = None


def limit(where: Context, term: Term, name: str, end: Term, side: int) -> Term:
    """The limit as the variable tends to `end`, from above if `side` is 1 and from below if -1.

    The term is simplified, and smooth near the end. The result is a term, or INFINITY, or
    -INFINITY. An infinite `end` is approached from the only side that it has.
    """
    moving = [part for part in summands(term) if not _vanishes(where, part, name, end, side)]
    for length in (2, 4, 8):
        expander = _Expander(where, name, end, side, length)
        try:
            # Limits add, which spares comparing scales that both tend to 0.
            values = [expander.limit(part) for part in moving]
            return expander.limit(add(*moving)) if any(map(infinite, values)) else add(*values)
        except _Cancelled:
            continue
    raise Refused("a limit cancels to a high order")


def _vanishes(where: Context, part: Term, name: str, end: Term, side: int) -> bool:
    """Whether this is a multiple of an integral whose moving end tends to its fixed one."""
    varying = [factor for factor in factors(part) if name in factor.free]
    if len(varying) != 1 or varying[0].op != "Integral":
        return False
    moving = moving_end(varying[0], frozenset([name]))
    fixed = varying[0].args[2 + (moving is varying[0].args[2])]
    value = limit(where, moving, name, end, side)
    if infinite(value) or infinite(fixed):
        return value is fixed
    return factored(where, subtract(value, fixed)) is ZERO


def _as_scale(key: Scale | int) -> Scale:
    return frozenset({(key + 1, ONE)}) if isinstance(key, int) else key


def _as_key(scale: Scale) -> Scale | int:
    ((key, weight), *more) = scale
    return key - 1 if isinstance(key, int) and key > 0 and weight is ONE and not more else scale


class _Expander:
    def __init__(self, where: Context, name: str, end: Term, side: int, length: int) -> None:
        self.where, self.name, self.length = where, name, length
        self.argument = fresh("u", where.variables)
        if infinite(end):
            self.variable = Series(((_X, number(infinite(end))),))
        else:
            step = (self.raised(_X, MINUS_ONE), number(side))
            self.variable = self.series([(FLAT, where.simplify(end)), step])

    def limit(self, term: Term) -> Term:
        series = self.expand(term)
        if self.grows(series):
            return INFINITY if self.sign(series.terms[0][1]) > 0 else -INFINITY
        return dict(series.terms).get(FLAT, ZERO)

    def grows(self, series: Series) -> bool:
        """Whether the first term is on an unbounded scale. If not, the series has a limit."""
        if series.terms and self.compare(series.terms[0][0], FLAT) > 0:
            return True
        if series.error is not None and self.compare(series.error, FLAT) >= 0:
            raise _Cancelled
        return False

    def tidy(self, term: Term) -> Term:
        return factored(self.where, self.where.simplify(term))

    def sign(self, term: Term) -> int:
        signs = self.where.sign(term)
        if signs not in (POSITIVE, NEGATIVE):
            raise Undecided(term)
        return 1 if signs == POSITIVE else -1

    def times(self, a: Scale, b: Scale) -> Scale:
        weights = dict(a)
        for key, weight in b:
            weights[key] = self.tidy(add(weights.get(key, ZERO), weight))
        return frozenset(item for item in weights.items() if item[1] is not ZERO)

    def raised(self, scale: Scale, degree: Term) -> Scale:
        return frozenset((key, self.tidy(mul(weight, degree))) for key, weight in scale)

    def compare(self, a: Scale | int, b: Scale | int) -> int:
        """1 if a/b tends to oo, -1 if it tends to 0, and 0 only if they are the same."""
        if a == b:
            return 0
        if isinstance(a, int) and isinstance(b, int):
            return 1 if a < b else -1
        quotient = dict(self.times(_as_scale(a), self.raised(_as_scale(b), MINUS_ONE)))
        if not quotient:
            raise Refused("one scale is written in two ways")
        return self.sign(quotient[max(quotient, key=cmp_to_key(self.compare))])

    def series(self, terms: list[tuple[Scale, Term]], *errors: Scale | None) -> Series:
        order = cmp_to_key(self.compare)
        error = max([scale for scale in errors if scale is not None], key=order, default=None)
        sums: dict[Scale, Term] = {}
        for scale, weight in terms:
            if error is None or self.compare(scale, error) > 0:
                sums[scale] = add(sums.get(scale, ZERO), weight)
        sums = {scale: self.tidy(weight) for scale, weight in sums.items()}
        scales = sorted([scale for scale in sums if sums[scale] is not ZERO], key=order)[::-1]
        error = scales[self.length] if len(scales) > self.length else error
        return Series(tuple((scale, sums[scale]) for scale in scales[: self.length]), error)

    def sum(self, *parts: Series) -> Series:
        return self.series([t for part in parts for t in part.terms], *[p.error for p in parts])

    def product(self, a: Series, b: Series) -> Series:
        terms = [(self.times(m, n), mul(c, d)) for m, c in a.terms for n, d in b.terms]
        errors = [(a.error, _size(b)), (b.error, _size(a))]
        sizes = [self.times(m, n) for m, n in errors if m is not None and n is not None]
        return self.series(terms, *sizes)

    def constant(self, term: Term) -> Series:
        return self.series([(FLAT, term)])

    def expand(self, term: Term) -> Series:
        op, args = term.op, term.args
        if self.name not in term.free:
            return self.constant(term)
        if op == "variable":
            return self.variable
        if op in ("add", "mul"):
            parts = [self.expand(arg) for arg in args]
            return self.sum(*parts) if op == "add" else reduce(self.product, parts)
        if op == "pow" and args[1].op == "number":
            return self.power(self.expand(args[0]), args[1])
        if op == "log":
            scale, weight, small = self.leading(self.expand(args[0]), positive=True)
            logs = [(_as_scale(key), degree) for key, degree in scale]
            tail = self.taylor(node("log", self.argument), ONE, small)
            return self.sum(self.series([*logs, (FLAT, node("log", weight))]), tail)
        if op == "exp":
            return self.exponential(self.expand(args[0]))
        if op not in ("sin", "cos", "asin", "atan", "erfc", "psi"):
            raise Refused(f"no limit is taken of {op}")
        inner = self.expand(args[-1])
        if self.grows(inner):
            return self.at_infinity(term, inner)
        small = Series(tuple(item for item in inner.terms if item[0] != FLAT), inner.error)
        centre = dict(inner.terms).get(FLAT, ZERO)
        return self.taylor(node(op, *args[:-1], self.argument), centre, small)

    def leading(self, series: Series, *, positive: bool) -> tuple[Scale, Term, Series]:
        """(m, c, s) such that the series is c*m*(1 + s), where c is not 0 and s tends to 0."""
        if not series.terms:
            raise _Cancelled
        scale, weight = series.terms[0]
        if self.sign(weight) < 0 and positive:
            raise Refused("the term has no value near the end")
        divisor = Series(((self.raised(scale, MINUS_ONE), inverse(weight)),))
        return scale, weight, self.product(Series(series.terms[1:], series.error), divisor)

    def power(self, base: Series, degree: Term) -> Series:
        if degree.value.q == 1 and 1 <= degree.value <= 8:
            return reduce(self.product, [base] * int(degree.value.p))
        scale, weight, small = self.leading(base, positive=degree.value.q != 1)
        head = self.series([(self.raised(scale, degree) if degree.value else FLAT, weight**degree)])
        return self.product(head, self.taylor(self.argument**degree, ONE, small))

    def exponential(self, series: Series) -> Series:
        if series.error is not None and self.compare(series.error, FLAT) >= 0:
            raise _Cancelled
        large = frozenset((_as_key(m), c) for m, c in series.terms if self.compare(m, FLAT) > 0)
        small = tuple(item for item in series.terms if self.compare(item[0], FLAT) < 0)
        head = self.series([(large, node("exp", dict(series.terms).get(FLAT, ZERO)))])
        tail = self.taylor(node("exp", self.argument), ZERO, Series(small, series.error))
        return self.product(head, tail)

    def taylor(self, function: Term, centre: Term, small: Series) -> Series:
        """function(centre + small), by Taylor's theorem."""
        at = {self.argument.name: centre}
        for term, signs in smoothness(function, self.argument.free):
            if not self.where.shows(self.tidy(substitute(term, at)), signs):
                raise Refused("a function is singular at the limit of its argument")
        parts, step = [], self.constant(ONE)
        for k in range(self.length):
            parts.append(self.product(step, self.constant(substitute(function, at) / factorial(k))))
            function, step = derivative(function, self.argument.name), self.product(step, small)
        return self.sum(*parts, Series((), _size(step)))

    def at_infinity(self, term: Term, inner: Series) -> Series:
        if term.op in ("sin", "cos"):
            return Series((), FLAT)
        u, (scale, weight) = term.args[-1], inner.terms[0]
        sign = self.sign(weight)
        if term.op == "atan":
            return self.expand(subtract(mul(number(sign, 2), PI), node("atan", inverse(u))))
        if term.op == "erfc" and sign < 0:
            return self.expand(subtract(number(2), node("erfc", negate(u))))
        if term.op == "erfc":  # erfc(u) = exp(-u^2) / (u sqrt(pi)) * (1 + O(u^-2))
            main = self.expand(self.where.simplify(node("exp", -(u**2)) / (u * PI**HALF)))
            return self.product(main, Series(((FLAT, ONE),), self.raised(scale, number(-2))))
        if term.op != "psi" or sign < 0:
            raise Refused("the term has no value near the end")
        main = self.expand(self.where.simplify(stirling_series(order_of(term), 2, u)))
        return self.sum(main, Series((), self.raised(scale, number(-5 - order_of(term)))))


def _size(series: Series) -> Scale | None:
    """A scale that the series is O() of; None if the series is exactly 0."""
    return series.terms[0][0] if series.terms else series.error
