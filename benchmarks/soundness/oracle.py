"""The value of a term at a point, by fractions and mpmath. It shares no code with pacproofs.

A value is a `Fraction` while it is rational, and otherwise a float with a running error estimate.
Whatever that estimate cannot decide raises `Unsure`, so that rounding is never read as a fault.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

import mpmath

mp = mpmath.MPContext()
mp.prec = 200
coarse = mpmath.MPContext()
coarse.prec = 60
ROUNDING = mp.mpf(2) ** -180
LONGEST_SUM = 400
HOLDS = {"<": {-1}, "<=": {-1, 0}, "==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}
"""The signs of left - right at which a relation holds."""


class Undefined(Exception):
    """The term has no value at the point."""


class Unsure(Exception):
    """The question is too close to call, or too costly."""


class Float(NamedTuple):
    middle: Any
    error: Any


Value = Fraction | Float
Point = Mapping[str, Value]


def inexact(x: Value) -> Float:
    return x if isinstance(x, Float) else _rounded(mp.mpf(x.numerator) / x.denominator)


def _rounded(middle: Any, error: Any = 0) -> Float:
    return Float(middle, error + abs(middle) * ROUNDING)


def sign(x: Value) -> int:
    if isinstance(x, Fraction):
        return (x > 0) - (x < 0)
    if abs(x.middle) <= 4 * x.error:
        raise Unsure
    return 1 if x.middle > 0 else -1


def plus(a: Value, b: Value) -> Value:
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return a + b
    a, b = inexact(a), inexact(b)
    return _rounded(a.middle + b.middle, a.error + b.error)


def times(a: Value, b: Value) -> Value:
    if a == 0 or b == 0:
        return Fraction(0)
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return a * b
    a, b = inexact(a), inexact(b)
    error = a.error * abs(b.middle) + b.error * abs(a.middle) + a.error * b.error
    return _rounded(a.middle * b.middle, error)


def negative(a: Value) -> Value:
    return -a if isinstance(a, Fraction) else Float(-a.middle, a.error)


def minus(a: Value, b: Value) -> Value:
    return plus(a, negative(b))


def over(a: Value, b: Value) -> Value:
    need(sign(b) != 0)
    return times(a, 1 / b if isinstance(b, Fraction) else _apply(lambda x: 1 / x, b, math.inf))


def need(condition: bool) -> None:
    if not condition:
        raise Undefined


def _apply(function: Callable[[Any], Any], x: Value, largest: float = 1e9) -> Float:
    middle, error = inexact(x)
    if abs(middle) > largest or (largest < math.inf and error > 1e-6):
        raise Unsure
    result = function(middle)
    return _rounded(result, 4 * abs(function(middle + error) - result))


def floor(x: Value) -> Fraction:
    if isinstance(x, Fraction):
        return Fraction(math.floor(x))
    if x.error > 0.01 or mp.floor(x.middle - 4 * x.error) != mp.floor(x.middle + 4 * x.error):
        raise Unsure
    return Fraction(int(mp.floor(x.middle)))


def is_integer(x: Value) -> bool:
    return sign(minus(x, floor(x))) == 0


def _log(x: Value) -> Value:
    need(sign(x) > 0)
    return Fraction(0) if x == 1 else _apply(mp.log, x, math.inf)


def _power(base: Value, degree: Value) -> Value:
    if degree == 0 or base == 1:
        return Fraction(1)
    if isinstance(degree, Fraction) and degree.denominator == 1 and abs(degree) <= 400:
        if degree < 0:
            return _power(over(Fraction(1), base), -degree)
        if isinstance(base, Float):
            return reduce(times, [base] * int(degree))
        if degree * (base.numerator.bit_length() + base.denominator.bit_length()) < 20_000:
            return base ** int(degree)
    if sign(base) == 0:
        need(sign(degree) > 0)
        return base
    if sign(base) < 0:
        need(is_integer(degree))
        return times(Fraction((-1) ** int(floor(degree) % 2)), _power(negative(base), degree))
    if isinstance(base, Fraction) and isinstance(degree, Fraction) and degree.denominator == 2:
        root = Fraction(math.isqrt(base.numerator), math.isqrt(base.denominator))
        if root * root == base:
            return _power(root, 2 * degree)
    return _apply(mp.exp, times(degree, _log(base)))


def _gamma(x: Value) -> Value:
    if isinstance(x, Fraction) and x.denominator == 1 and 0 < x < 300:
        return Fraction(math.factorial(int(x) - 1))
    need(sign(x) > 0 or not is_integer(x))
    return _apply(mp.gamma, x, 1e6)


def _binomial(n: Value, k: Value) -> Value:
    one = Fraction(1)
    if not is_integer(k):
        parts = [_gamma(plus(x, one)) for x in (n, k, minus(n, k))]
        return over(parts[0], times(parts[1], parts[2]))
    if floor(k) < 0:
        need(sign(n) >= 0)
        return Fraction(0)
    if floor(k) > LONGEST_SUM:
        raise Unsure
    factors = [over(minus(n, Fraction(i)), Fraction(i + 1)) for i in range(int(floor(k)))]
    return reduce(times, factors, one)


def _psi(order: Value, x: Value) -> Value:
    need(sign(x) > 0)
    n = int(floor(order))
    return _apply(lambda u: mp.psi(n - 1, u) if n else mp.loggamma(u), x, 1e30)


def _arcsine(x: Value) -> Value:
    need(sign(minus(Fraction(1), x)) >= 0 and sign(plus(Fraction(1), x)) >= 0)
    if x in (1, -1):
        return times(x, _rounded(mp.pi / 2))
    return x if x == 0 else _apply(mp.asin, x)


def _larger(a: Value, b: Value) -> Value:
    try:
        return a if sign(minus(a, b)) >= 0 else b
    except Unsure:
        a, b = inexact(a), inexact(b)
        return Float(max(a.middle, b.middle), a.error + b.error)


def _entire(name: str, at_zero: int) -> Callable[[Value], Value]:
    return lambda x: Fraction(at_zero) if x == 0 else _apply(getattr(mp, name), x)


OPERATIONS: dict[str, Callable[..., Value]] = {
    **{name: _entire(name, 0) for name in ("sin", "atan", "sinh", "tanh", "erf")},
    **{name: _entire(name, 1) for name in ("exp", "cos", "cosh", "erfc")},
    "pi": lambda: _rounded(+mp.pi),
    "e": lambda: _rounded(+mp.e),
    "add": lambda *args: reduce(plus, args),
    "mul": lambda *args: reduce(times, args),
    "max": lambda *args: reduce(_larger, args),
    "min": lambda *args: negative(reduce(_larger, map(negative, args))),
    "abs": lambda x: _larger(x, negative(x)),
    "ceil": lambda x: -floor(negative(x)),
    "lg": lambda x: over(_log(x), _log(Fraction(2))),
    "sqrt": lambda x: _power(x, Fraction(1, 2)),
    "tan": lambda x: over(OPERATIONS["sin"](x), OPERATIONS["cos"](x)),
    "acos": lambda x: minus(_rounded(mp.pi / 2), _arcsine(x)),
    "factorial": lambda x: _gamma(plus(x, Fraction(1))),
    **{"sub": minus, "neg": negative, "div": over, "pow": _power, "log": _log, "floor": floor},
    **{"gamma": _gamma, "binomial": _binomial, "psi": _psi, "asin": _arcsine},
}


def value(term: Any, at: Point) -> Value:
    known: dict[Any, Value] = {}

    def visit(part: Any) -> Value:
        if part not in known:
            operation = OPERATIONS.get(part.op)
            known[part] = operation(*map(visit, part.args)) if operation else _special(part, at)
        return known[part]

    return visit(term)


def _special(term: Any, at: Point) -> Value:
    """Of a term that is not a function of the values of its arguments."""
    if term.op in ("number", "decimal"):
        return Fraction(int(term.value.p), int(term.value.q))
    if term.op == "variable":
        return at[term.name]
    if term.op == "finite":
        try:
            value(term.args[0], at)
        except Undefined:
            return Fraction(0)
        return Fraction(1)
    body, index, *ends = term.args
    low, high = [_end(end, at) for end in ends]

    def function(x: Value) -> Value:
        return value(body, {**at, index.name: x})

    if term.op == "Integral":
        return _integral(function, low, high, flat=index.name not in body.free)
    return (
        sum_over_range(function, low, high) if term.op == "Sum" else _product(function, low, high)
    )


def _end(term: Any, at: Point) -> Value | float:
    if term.op == "neg" and term.args[0].op == "oo":
        return -math.inf
    return math.inf if term.op == "oo" else value(term, at)


def indices(low: Value | float, high: Value | float) -> list[Fraction]:
    if isinstance(low, float) or isinstance(high, float):
        raise Unsure
    need(is_integer(low) and is_integer(high))
    if floor(high) - floor(low) > LONGEST_SUM:
        raise Unsure
    return [Fraction(k) for k in range(int(floor(low)), int(floor(high)) + 1)]


def _product(function: Callable[[Value], Value], low: Value | float, high: Value | float) -> Value:
    return reduce(times, map(function, indices(low, high)), Fraction(1))


def sum_over_range(
    function: Callable[[Value], Value], low: Value | float, high: Value | float
) -> Value:
    """The tail of a series is only estimated, and only if its terms are seen to fall fast."""
    if high != math.inf or isinstance(low, float):
        return reduce(plus, map(function, indices(low, high)), Fraction(0))
    terms = [inexact(function(k)) for k in indices(low, plus(low, Fraction(79)))]
    before, last = [max(abs(t.middle) for t in terms[i - 4 : i]) for i in (40, 80)]
    if 3 * last > before:
        raise Unsure
    return reduce(plus, terms, Float(mp.mpf(0), 200 * last))


def _integral(
    function: Callable[[Value], Value], low: Value | float, high: Value | float, *, flat: bool
) -> Value:
    if isinstance(low, Fraction) and isinstance(high, Fraction) and (flat or low == high):
        return Fraction(0) if low == high else times(high - low, function(low))
    ends = [end if isinstance(end, float) else inexact(end).middle for end in (low, high)]

    def integrand(x: Any) -> Any:
        if min(abs(x - end) for end in ends) < 1e-15 or abs(x) > 1e8:
            return 0
        return coarse.mpf(inexact(function(_rounded(mp.mpf(x)))).middle)

    total, error = coarse.quad(integrand, ends, error=True, maxdegree=3)
    if not error < 1e-5:
        raise Unsure
    return Float(mp.mpf(total), mp.mpf(1e-4) * (1 + abs(total)))


def sign_bit(x: Value) -> int:
    """The sign as the kernel writes it: 1 for negative, 2 for zero, and 4 for positive."""
    return 2 << sign(x) if sign(x) >= 0 else 1


def in_context(facts: Iterable[Any], integers: Iterable[str], at: Point) -> bool:
    """Whether the point is surely one at which the facts hold, each a term and its signs."""
    try:
        whole = all(is_integer(at[name]) for name in integers if name in at)
        return whole and all(sign_bit(value(term, at)) & signs for term, signs in facts)
    except (Undefined, Unsure):
        return False


def fails(goal: Any, at: Point) -> bool:
    """Whether a goal is surely false at the point."""
    try:
        if not in_context(goal.context.facts, goal.context.integers, at):
            return False
        result = value(goal.term, at)
        return not goal.signs or not sign_bit(result) & goal.signs
    except (Undefined, Unsure):
        return False


def _all_hold(relations: Iterable[Any], at: Point) -> bool:
    gaps = [(minus(value(left, at), value(right, at)), op) for left, op, right in relations]
    return all(sign(gap) in HOLDS[op] for gap, op in gaps)


def status(claim: Any, at: Point) -> str:
    """One of: outside, undefined, fails, holds, unsure."""
    inside = False
    try:
        if not in_context((), claim.integers, at) or not _all_hold(claim.where, at):
            return "outside"
        inside = True
        return "holds" if _all_hold(claim.links, at) else "fails"
    except Undefined:
        return "undefined" if inside else "outside"
    except Unsure:
        return "unsure"
