"""Constructors that collect like terms.

Each result has a value, and the same value, wherever the plain operation has one. It may have a
value at more points: `mul(x, power(x, -1))` is 1.
"""

from __future__ import annotations

from functools import lru_cache
from math import gcd, lcm

from flint import fmpq, fmpz

from pacproofs.kernel.terms import MINUS_ONE, ONE, ZERO, Term, node, number

CACHE_SIZE = 1 << 10
LARGEST_BITS = 1 << 17
"""A power of a number stays unevaluated beyond this length."""

_ZERO, _ONE = fmpq(0), fmpq(1)


def coefficient(term: Term) -> tuple[fmpq, Term]:
    """The term as a number times the rest."""
    if term.op == "mul" and len(term.args) == 2 and term.args[0].op == "number":
        return term.args[0].value, term.args[1]
    return (term.value, ONE) if term.op == "number" else (_ONE, term)


def summands(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "add" else (term,)


def factors(term: Term) -> tuple[Term, ...]:
    if term.op != "mul":
        return (term,)
    return tuple([factor for arg in term.args for factor in factors(arg)])


def exponent(term: Term) -> tuple[Term, fmpq]:
    """The term as a base to a rational power."""
    if term.op == "pow" and term.args[1].op == "number":
        return term.args[0], term.args[1].value
    return term, _ONE


def is_even(value: fmpq) -> bool:
    return bool(value.q == 1 and value.p % 2 == 0)


def prime_powers(value: fmpq) -> list[tuple[Term, int]]:
    """A positive rational as a product of powers; a large factor may be left composite."""
    return [
        (number(int(prime)), side * multiplicity)
        for side, whole in ((1, value.p), (-1, value.q))
        for prime, multiplicity in (
            fmpz(whole).factor_smooth(16) if whole.bit_length() < 4096 else [(whole, 1)]
        )
    ]


def _order(term: Term) -> int:
    return term.order


def _scaled(value: fmpq, rest: Term) -> Term:
    if rest is ONE:
        return number(value)
    return rest if value == _ONE else node("mul", number(value), rest)


@lru_cache(CACHE_SIZE)
def add(*terms: Term) -> Term:
    weights: dict[Term, fmpq] = {}
    for term in terms:
        for part in summands(term):
            weight, rest = coefficient(part)
            weights[rest] = weights[rest] + weight if rest in weights else weight
    parts = [_scaled(weights[rest], rest) for rest in sorted(weights, key=_order) if weights[rest]]
    return node("add", *parts) if len(parts) > 1 else parts[0] if parts else ZERO


def negate(term: Term) -> Term:
    return mul(MINUS_ONE, term)


def subtract(left: Term, right: Term) -> Term:
    return add(left, mul(MINUS_ONE, right))


def distribute(factor: Term, term: Term) -> Term:
    return add(*[mul(factor, part) for part in summands(term)])


@lru_cache(CACHE_SIZE)
def mul(*terms: Term) -> Term:
    if len(terms) == 2 and terms[0].op == "number" and terms[1].op == "add":
        return distribute(*terms)
    weight, growth = _ONE, []
    exponents: dict[Term, fmpq] = {}
    for term in terms:
        for factor in factors(term):
            if factor.op == "number":
                weight = weight * factor.value
            elif factor.op == "exp":
                growth.append(factor)
            else:
                base, degree = exponent(factor)
                if factor.op == "add":
                    unit, base = content(factor)
                    weight = weight * unit
                exponents[base] = exponents[base] + degree if base in exponents else degree
    if not weight:
        return ZERO
    parts = [base if q == _ONE else power(base, number(q)) for base, q in exponents.items() if q]
    parts += [exp(add(*[factor.args[0] for factor in growth]))] if len(growth) > 1 else growth
    if any(part.op in ("number", "mul") for part in parts):  # as in sqrt(2)*sqrt(2)
        return mul(number(weight), *parts)
    if len(parts) == 1 and parts[0].op == "add" and weight != _ONE:
        return distribute(number(weight), parts[0])
    parts.sort(key=_order)
    return _scaled(weight, node("mul", *parts) if len(parts) > 1 else parts[0] if parts else ONE)


@lru_cache(CACHE_SIZE)
def power(base: Term, degree: Term) -> Term:
    """A power whose exponent is a `number`."""
    q = degree.value
    if degree is ZERO or degree is ONE:
        return ONE if degree is ZERO else base
    if base.op == "number":
        return _power_of_number(base, degree)
    if base.op == "exp":
        return exp(mul(degree, base.args[0]))
    if base.op == "mul" and q.q == 1:
        return mul(*[power(factor, degree) for factor in base.args])
    if base.op == "add" and content(base)[1] is not base:
        unit, rest = content(base)
        return mul(power(number(unit), degree), power(rest, degree))
    if base.op == "abs" and is_even(q):
        return power(base.args[0], degree)
    if base.op == "pow" and base.args[0] is MINUS_ONE and q.q == 1:
        return ONE if is_even(q) else base
    inner, p = exponent(base)
    # Only an even power hides the sign of its base: (x^2)^(1/2) is not x.
    if inner is not base and (q.q == 1 or not is_even(p)):
        return power(inner, number(p * q))
    return node("pow", base, degree)


def _power_of_number(base: Term, degree: Term) -> Term:
    value, q = base.value, degree.value
    if base is ONE or (base is ZERO and q > 0):
        return base
    if base is MINUS_ONE and q.q == 1:
        return ONE if is_even(q) else base
    if base is ZERO or (value < 0 and q.q != 1) or abs(q) * value.height_bits() > LARGEST_BITS:
        return node("pow", base, degree)
    if q.q == 1:
        return number(value ** int(q.p))
    primes = prime_powers(value)
    if primes != [(base, 1)]:
        return mul(*[power(prime, number(q * multiplicity)) for prime, multiplicity in primes])
    whole = int(q.floor())
    return _scaled(value**whole, node("pow", base, number(q - whole)))


def inverse(term: Term) -> Term:
    return power(term, MINUS_ONE)


@lru_cache(CACHE_SIZE)
def exp(term: Term) -> Term:
    powers, others = [], []
    for part in summands(term):
        weight, rest = coefficient(part)
        if rest.op == "log":
            powers.append(power(rest.args[0], number(weight)))
        else:
            others.append(part)
    if powers:
        return mul(*powers, exp(add(*others)))
    return ONE if term is ZERO else node("exp", term)


@lru_cache(CACHE_SIZE)
def log(term: Term) -> Term:
    growth = [factor.args[0] for factor in factors(term) if factor.op == "exp"]
    if growth:
        return add(*growth, log(mul(*[f for f in factors(term) if f.op != "exp"])))
    base, degree = exponent(term)
    if base is not term and not is_even(degree):
        return mul(number(degree), log(base))
    return ZERO if term is ONE else node("log", term)


@lru_cache(CACHE_SIZE)
def content(term: Term) -> tuple[fmpq, Term]:
    """A sum as a positive number times a sum with coprime integer coefficients."""
    unit = common_divisor([coefficient(part)[0] for part in summands(term)])
    return (unit, distribute(number(1 / unit), term)) if unit and unit != _ONE else (_ONE, term)


@lru_cache(CACHE_SIZE)
def affine(term: Term) -> tuple[fmpq, Term, fmpq]:
    """(a, shape, b) such that the term is a*shape + b.

    The shape has coprime integer coefficients, the first of them positive, so that all terms
    that differ by such a and b share it.
    """
    parts = [coefficient(part) for part in summands(term)]
    offset = sum((weight for weight, rest in parts if rest is ONE), _ZERO)
    parts = [(weight, rest) for weight, rest in parts if rest is not ONE and weight]
    if not parts:
        return _ONE, ZERO, offset
    unit = common_divisor([weight for weight, _ in parts]) * (1 if parts[0][0] > 0 else -1)
    return unit, add(*[_scaled(weight / unit, rest) for weight, rest in parts]), offset


def common_divisor(values: list[fmpq]) -> fmpq:
    """The largest rational of which all the values are integer multiples."""
    return fmpq(gcd(*[int(x.p) for x in values]), lcm(*[int(x.q) for x in values]))
