"""Guessing the exact constant behind an approximate value."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from flint import fmpq, fmpz_mat

from pacproofs.kernel.terms import MINUS_ONE, ONE, PI, TWO, E, Term, node, number
from pacproofs.numeric.arithmetic import Value, magnitude
from pacproofs.numeric.evaluate import approximate
from pacproofs.numeric.exact_constants import convergents, tidy

_SQRT, _EXP, _LOG = (partial(node, name) for name in ("sqrt", "exp", "log"))

Form = tuple[Callable[[float], float], Callable[[Term], Term]]
"""A function that makes the value rational, and its inverse on terms."""

_FORMS: list[Form] = [
    (lambda x: x * x, _SQRT),
    (math.log, lambda q: {ONE: E, MINUS_ONE: 1 / E}.get(q) or _EXP(q)),
    (math.exp, _LOG),
    (lambda x: x**3, lambda q: q ** number(1, 3)),
    (lambda x: x**4, lambda q: q ** number(1, 4)),
    (lambda x: 2**x, partial(node, "lg")),
    (lambda x: math.log(1 + x), lambda q: _EXP(q) - 1),
    (lambda x: math.log(1 - x), lambda q: 1 - _EXP(q)),
    (lambda x: math.log(1 / x - 1), lambda q: 1 / (1 + _EXP(q))),
    (lambda x: math.log(math.log(x)), lambda q: _EXP(_EXP(q))),
    (lambda x: math.log(x) ** 2, lambda q: _EXP(_SQRT(q))),
    (lambda x: math.exp(x * x), lambda q: _SQRT(_LOG(q))),
    (lambda x: (x * math.pi) ** 2, lambda q: _SQRT(q) / PI),
    (math.tan, partial(node, "atan")),
    (math.cos, partial(node, "acos")),
    (math.sin, partial(node, "asin")),
]
_UNITS = (PI, E, _LOG(TWO), _SQRT(E), _SQRT(PI), E**2, PI**2)


def _fraction(x: float, error: float) -> fmpq | None:
    """A fraction that is far closer to x than one of its length has a right to be."""
    for guess in convergents(fmpq(*x.as_integer_ratio())):
        if abs(float(guess) - x) <= error * abs(x):
            return guess if abs(int(guess.p * guess.q)) * error < 1e-4 else None
    return None


def _forms(constants: Sequence[Term]) -> Iterator[Form]:
    yield lambda x: x, lambda q: q
    yield from _FORMS[:3]
    for unit in dict.fromkeys((*_UNITS, *constants)):
        size = approximate(unit)
        yield partial(lambda c, x: x / c, size), partial(lambda c, q: q * c, unit)
        yield partial(lambda c, x: x * c, size), partial(lambda c, q: q / c, unit)
        yield partial(lambda c, x: x - c, size), partial(lambda c, q: c + q, unit)
    yield from _FORMS[3:]


def _quadratic(x: float, error: float) -> Term | None:
    """x as (b + sqrt(d))/a, from a short integer relation between 1, x and x^2."""
    weight = 1 / error / max(1, x * x)
    rows = [[int(k == i) for k in range(3)] + [round(weight * x**i)] for i in range(3)]
    c, b, a, rest = (int(entry) for entry in fmpz_mat(rows).lll().tolist()[0])
    if not a or max(map(abs, (a, b, c, rest))) ** 3 * error > 1e-4 or b * b < 4 * a * c:
        return None
    if a < 0:
        a, b, c = -a, -b, -c
    radical = _SQRT(number(b * b - 4 * a * c))
    return (radical - b if 2 * a * x + b > 0 else -b - radical) / (2 * a)


def closed_forms(value: Value, error: float, constants: Sequence[Term] = ()) -> Iterator[Term]:
    """Simple constants that agree with a value to a relative error, simplest first."""
    if magnitude(value) < math.log2(error):
        yield number(0)
    if abs(magnitude(value)) > 200:
        return
    x = float(value)
    for forward, back in _forms(constants):
        try:
            guess = _fraction(forward(abs(x)), error)
        except (ValueError, ArithmeticError):
            continue
        if guess:
            term = tidy(back(number(guess)) if x > 0 else -back(number(guess)))
            if abs(approximate(term) - x) <= 100 * error * abs(x):
                yield term
    if surd := _quadratic(x, error):
        yield tidy(surd)
