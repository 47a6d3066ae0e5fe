"""The functions of the notation on values: exact while rational, and Arb balls otherwise.

Each function tests its domain. Exact results are given up for balls before they grow large, since
FLINT aborts the process on a number that does not fit in memory.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from flint import arb, ctx, fmpq, fmpz

from pacproofs.kernel.enclosures import psi_value
from pacproofs.kernel.terms import Term

Value = fmpq | arb

NOUGHT, UNIT, NAN = fmpq(0), fmpq(1), arb.nan()
MOST_BITS = 14_000
"""No ball is turned into a rational with a larger binary exponent than this."""
_HIGHEST_ORDER = 64


class NoValue(Exception):
    """An evaluation gave no result."""


class Undefined(NoValue):
    """A term has no real value."""

    term: Term | None = None


class Unsure(NoValue):
    """A ball is too wide to go on with. More precision may help."""


class TooCostly(NoValue):
    """The value is out of reach."""


class Valuation(dict[str, Value]):
    """The values of the variables in one evaluation, and its bookkeeping."""

    longest_sum = 20_000
    snap = False
    """Whether a very narrow ball around an integer is taken to be that integer."""
    certain = True
    """Cleared by anything that rests on a guess."""
    work = 0.0
    """A count of the effort spent, in units of one or two microseconds."""


Formula = Callable[[Valuation], Value]


def ball(x: Value) -> arb:
    return arb(x) if isinstance(x, fmpq) else x


def exact_bits() -> int:
    """How long an exact result may be. It grows with the precision."""
    return 16 * int(ctx.prec)


def magnitude(x: Value) -> float:
    """The base-2 logarithm of the size of x, or of its midpoint."""
    if isinstance(x, fmpq):
        return math.log2(abs(int(x.p))) - math.log2(int(x.q)) if x else -math.inf
    if 1e-300 < (size := abs(float(x))) < 1e300:
        return math.log2(size)
    if not x.is_finite():
        return math.inf
    mantissa, exponent = x.mid().man_exp()
    if not mantissa:
        return -math.inf
    return math.log2(abs(int(mantissa))) + max(-(10**300), min(int(exponent), 10**300))


def rational(x: Value) -> fmpq:
    """x, or its midpoint."""
    if isinstance(x, fmpq):
        return x
    if not x.is_finite():
        raise Unsure
    mantissa, exponent = x.mid().man_exp()
    if abs(exponent + mantissa.bit_length()) > MOST_BITS:
        raise TooCostly
    return mantissa * fmpq(2) ** int(exponent)


def sign(scope: Valuation, x: Value) -> int:
    """1, 0 or -1. A ball around 0 raises Unsure, unless the scope snaps it to 0."""
    top = x.p if isinstance(x, fmpq) else x
    if top > 0:
        return 1
    if top < 0:
        return -1
    if isinstance(x, arb) and not x.is_zero():
        _snap(scope, x)
    return 0


def integer(scope: Valuation, x: Value) -> int | None:
    """x if it is an integer, and None if it is not."""
    if isinstance(x, fmpq):
        return int(x.p) if x.q == 1 else None
    if not x.contains_integer():
        return None
    if not x.is_exact():
        _snap(scope, x)
    return 0 if x.contains(0) else int((rational(x) + fmpq(1, 2)).floor())


def _snap(scope: Valuation, x: arb) -> None:
    """Take a narrow ball for the integer in it, if the scope allows that, or raise Unsure."""
    if not (scope.snap and magnitude(x.rad()) < -ctx.prec / 2):
        raise Unsure
    scope.certain = False


def floor(scope: Valuation, x: Value) -> Value:
    if isinstance(x, fmpq):
        return fmpq(x.floor())
    if magnitude(x) > 2 * ctx.prec:
        return x + arb(0, 1)
    if (unique := x.floor().unique_fmpz()) is not None:
        return fmpq(unique)
    whole = integer(scope, x)
    if whole is None and -1 < x < 1:
        whole = 0 if x > 0 else -1
    return fmpq(rational(x).floor() if whole is None else whole)


def divide(scope: Valuation, x: Value, y: Value) -> Value:
    if not sign(scope, y):
        raise Undefined
    return x / y


def power(scope: Valuation, base: Value, exponent: Value) -> Value:
    if isinstance(exponent, fmpq) and exponent.q == 1 and exponent.height_bits() < 40:
        return _whole_power(scope, base, int(exponent.p))
    side = sign(scope, base)
    if side == 0:
        side = sign(scope, exponent)
        if side < 0:
            raise Undefined
        return NOUGHT if side else UNIT
    if side < 0:
        whole = integer(scope, exponent)
        if whole is None:
            raise Undefined
        return power(scope, -base, exponent) * (-1 if whole % 2 else 1)
    if isinstance(base, fmpq):
        if base == 1:
            return UNIT
        if isinstance(exponent, fmpq) and 1 < exponent.q <= 12:
            root = _root(base, int(exponent.q))
            if root is not None:
                return power(scope, root, fmpq(exponent.p))
    return (ball(base).log() * exponent).exp()


def _whole_power(scope: Valuation, base: Value, exponent: int) -> Value:
    if exponent <= 0:
        return divide(scope, UNIT, _whole_power(scope, base, -exponent)) if exponent else UNIT
    if isinstance(base, fmpq):
        if base.height_bits() <= 1:
            return base if exponent % 2 else abs(base)
        if base.height_bits() * exponent <= exact_bits():
            return base**exponent
    elif base.contains(0):
        return base * base.abs_upper() ** (exponent - 1) * arb(0, 1)
    return ball(base) ** exponent


def _root(x: fmpq, degree: int) -> fmpq | None:
    """The root of a positive rational, if it is rational."""
    top = x.p.root(degree)
    if top**degree != x.p:
        return None
    bottom = x.q.root(degree)
    return fmpq(top, bottom) if bottom**degree == x.q else None


def sqrt(scope: Valuation, x: Value) -> Value:
    side = sign(scope, x)
    if side < 0:
        raise Undefined
    if side == 0:
        return NOUGHT
    return (isinstance(x, fmpq) and _root(x, 2)) or ball(x).sqrt()


def log(scope: Valuation, x: Value) -> Value:
    if sign(scope, x) <= 0:
        raise Undefined
    return NOUGHT if x == UNIT else ball(x).log()


def lg(scope: Valuation, x: Value) -> Value:
    if isinstance(x, fmpq) and x > 0 and int(x.p * x.q).bit_count() == 1:
        return fmpq(x.p.bit_length() - x.q.bit_length())
    return log(scope, x) / arb.const_log2()


def tan(scope: Valuation, x: Value) -> Value:
    return NOUGHT if x == 0 else divide(scope, *ball(x).sin_cos())


def acos(scope: Valuation, x: Value) -> Value:
    above, below = sign(scope, x - 1), sign(scope, x + 1)
    if above > 0 or below < 0:
        raise Undefined
    return NOUGHT if above == 0 else arb.pi() if below == 0 else ball(x).acos()


def asin(scope: Valuation, x: Value) -> Value:
    complement = acos(scope, x)
    if x == 0:
        return NOUGHT
    return ball(x).asin() if -1 < x < 1 else arb.pi() / 2 - complement


def gamma(scope: Valuation, x: Value) -> Value:
    if not x > 0 and integer(scope, x) is not None:
        raise Undefined
    if isinstance(x, fmpq) and x.q == 1 and x.p * x.p.bit_length() <= exact_bits():
        return fmpq(fmpz.fac_ui(x.p - 1))
    scope.work += (ctx.prec / 100) ** 1.7
    return ball(x).gamma()


def binomial(scope: Valuation, n: Value, k: Value) -> Value:
    count = integer(scope, k)
    if count is not None:
        if count < 0 and sign(scope, n) >= 0:
            return NOUGHT
        if count >= 0 and isinstance(n, fmpq) and n.q == 1:
            top = int(n.p)
            if top < 0:
                return binomial(scope, k - n - 1, k) * (-1 if count % 2 else 1)
            if min(count, top - count) * top.bit_length() <= exact_bits():
                return fmpq(math.comb(top, count))
        elif 0 <= count <= 40:
            scope.work += count
            product: Value = UNIT
            for i in range(count):
                product = product * (n - i) / (i + 1)
            return product
    return divide(scope, gamma(scope, n + 1), gamma(scope, k + 1) * gamma(scope, n - k + 1))


def psi(scope: Valuation, order: Value, x: Value) -> Value:
    count = integer(scope, order)
    if count is None or count < 0 or sign(scope, x) <= 0:
        raise Undefined
    if count > _HIGHEST_ORDER:
        raise TooCostly
    scope.work += 20 * (count > 1)
    return psi_value(count, ball(x))


def larger(x: Value, y: Value) -> Value:
    return x if x >= y else y if y >= x else ball(x).max(ball(y))


def _error_function(scope: Valuation, x: Value, complement: bool) -> Value:
    if x == 0:
        return UNIT if complement else NOUGHT
    scope.work += 3 + (ctx.prec / 100) ** 1.5
    return ball(x).erfc() if complement else ball(x).erf()


class Evaluation(NamedTuple):
    """One operation, on each of the two kinds of number."""

    exactly: Callable[..., Value]
    """Takes a scope and values. It keeps rationals exact, and raises a NoValue where it fails."""
    roughly: Callable[..., arb] | None = None
    """Takes balls, and gives NaN where it fails. One that is short for others needs none."""


def _entire(function: Callable[[arb], arb], at_zero: fmpq) -> Evaluation:
    return Evaluation(lambda scope, x: at_zero if x == 0 else function(ball(x)), function)


def _rough_binomial(n: arb, k: arb) -> arb:
    return (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma()


EVALUATIONS = {
    "pi": Evaluation(lambda scope: arb.pi(), arb.pi),
    "e": Evaluation(lambda scope: arb.const_e()),
    "add": Evaluation(lambda scope, *values: sum(values, NOUGHT), operator.add),
    "mul": Evaluation(lambda scope, *values: reduce(operator.mul, values), operator.mul),
    "neg": Evaluation(lambda scope, x: -x),
    "div": Evaluation(divide),
    "pow": Evaluation(power, lambda x, y: x**y if x.is_finite() else NAN),
    "abs": Evaluation(lambda scope, x: abs(x), abs),
    "max": Evaluation(lambda scope, *values: reduce(larger, values), arb.max),
    "min": Evaluation(lambda scope, *values: -reduce(larger, [-x for x in values])),
    "floor": Evaluation(floor, arb.floor),
    "ceil": Evaluation(lambda scope, x: -floor(scope, -x)),
    "factorial": Evaluation(lambda scope, x: gamma(scope, x + 1)),
    "binomial": Evaluation(binomial, _rough_binomial),
    "psi": Evaluation(psi, lambda n, x: psi_value(int(float(n)), x) if x > 0 else NAN),
    "erf": Evaluation(lambda scope, x: _error_function(scope, x, complement=False)),
    "erfc": Evaluation(lambda scope, x: _error_function(scope, x, complement=True), arb.erfc),
    **{f.__name__: Evaluation(f) for f in (sqrt, lg, tan, acos)},
    **{f.__name__: Evaluation(f, getattr(arb, f.__name__)) for f in (log, asin, gamma)},
    **{name: _entire(getattr(arb, name), UNIT) for name in ("exp", "cos", "cosh")},
    **{name: _entire(getattr(arb, name), NOUGHT) for name in ("sin", "atan", "sinh", "tanh")},
}
