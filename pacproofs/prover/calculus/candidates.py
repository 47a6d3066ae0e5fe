"""The functions of which a primitive is likely to be a linear combination.

For sums they are those of Gosper's algorithm, with digamma functions for partial fractions. For
integrals they are those of substitution, integration by parts and partial fractions.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product

from flint import fmpq

from pacproofs.kernel.algebra import (
    add,
    exp,
    exponent,
    factors,
    inverse,
    mul,
    negate,
    power,
    subtract,
    summands,
)
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.normal import expanded, factored
from pacproofs.kernel.signs import NEGATIVE, NONPOSITIVE, POSITIVE
from pacproofs.kernel.terms import HALF, ONE, ZERO, Refused, Term, node, number, replace
from pacproofs.prover.calculus.bodies import Body
from pacproofs.prover.shapes import collect, operations, parts_of

HIGHEST_DEGREE = 16
_UNDONE_BY_DERIVATIVE = ("log", "atan", "asin", "erfc")


def candidates(body: Body, terms: Iterable[Term]) -> list[Term]:
    """For a primitive of any linear combination of the terms; the simplest first."""
    shapes = [shape for term in terms for shape in _shapes(body, term)]
    if body.discrete:
        found = list(_for_sums(body, shapes))
    else:
        by_parts = [
            inner
            for shape in shapes
            for base in _powers(shape)
            if base.op in _UNDONE_BY_DERIVATIVE
            for inner in _shapes(
                body, mul(replace(shape, base, ONE), body.index, body.change(base))
            )
        ]
        found = [
            f for shape in dict.fromkeys(shapes + by_parts) for f in _for_integrals(body, shape)
        ]
    useful = {function for function in (body.index, *found) if body.name in function.free}
    return sorted(useful, key=lambda function: function.order)


def polynomial(body: Body, term: Term) -> list[Term] | None:
    """The coefficients of a polynomial in the index, the constant one first."""
    groups = collect(expanded(body.where, term), body.name)
    found = []
    for degree in range(HIGHEST_DEGREE):
        found.append(groups.pop(power(body.index, number(degree)), ZERO))
        if not groups:
            return found
    return None


def transcendental(body: Body, shape: Term) -> Term:
    """The factors that vary, and are no integer powers of polynomials."""
    varying = [(f, *exponent(f)) for f in factors(shape) if body.name in f.free]
    return mul(*[f for f, base, q in varying if q.q != 1 or not polynomial(body, base)])


def _shapes(body: Body, term: Term) -> list[Term]:
    return list(collect(expanded(body.where, term), body.name))


def _powers(shape: Term) -> dict[Term, fmpq]:
    return dict(map(exponent, factors(shape))) if shape is not ONE else {}


def _degree(body: Body, base: Term) -> int:
    return len(polynomial(body, base) or [ZERO]) - 1


def _times_powers(body: Body, core: Term, highest: int) -> Iterator[Term]:
    if highest > HIGHEST_DEGREE:
        raise Refused("the degree is too high")
    return (mul(core, power(body.index, number(j))) for j in range(highest + 1))


def _for_sums(body: Body, shapes: list[Term]) -> Iterator[Term]:
    groups: dict[Term, list[dict[Term, fmpq]]] = {}
    for shape in shapes:
        core = transcendental(body, shape)
        groups.setdefault(core, []).append(_powers(mul(shape, inverse(core))))
    for core, rationals in groups.items():
        poles = {
            base: min(r.get(base, fmpq(0)) for r in rationals) for r in rationals for base in r
        }
        poles = {base: q for base, q in poles.items() if q < 0}
        degree = max(sum(int(q.p) * _degree(body, b) for b, q in r.items()) for r in rationals)
        if core is ONE:
            yield from _times_powers(body, ONE, degree + 1)
            for base, q in poles.items():
                yield from (_polygamma(body, base, order) for order in range(1, 1 - int(q.p)))
                yield from _times_powers(body, inverse(base), _degree(body, base) - 1)
        elif core.op == "log":
            yield _polygamma(body, core.args[0], 0)
            yield from _times_powers(body, core, degree + 1)
        else:
            degree -= sum(int(q.p) * _degree(body, base) for base, q in poles.items())
            gammas = sum(part.op == "psi" and body.name in part.free for part in parts_of(core))
            divided = mul(core, *[power(base, number(q)) for base, q in poles.items()])
            yield from _times_powers(body, divided, degree + max(1, gammas))
            for wave in [factor for factor in factors(core) if factor.op in ("sin", "cos")]:
                yield from _times_powers(body, replace(divided, wave, _partner(wave)), degree)
            if core.op == "psi":
                yield from _times_powers(body, ONE, degree + 1)


def _partner(wave: Term) -> Term:
    return node("sin" if wave.op == "cos" else "cos", *wave.args)


def _polygamma(body: Body, base: Term, order: int) -> Term:
    """Its step is a multiple of base^-order, or of log(base) plus a constant, for a linear base."""
    line = polynomial(body, base) or []
    if len(line) != 2:
        return ZERO
    u = add(body.index, expanded(body.where, mul(line[0], inverse(line[1]))))
    return node("psi", number(order), subtract(ONE, u) if body.where.shows(u, NONPOSITIVE) else u)


def _for_integrals(body: Body, shape: Term) -> Iterator[Term]:
    powers, highest, choices = _powers(shape), 1, []
    divides = any(q < 0 for q in powers.values())
    waves: dict[Term, int] = {}
    for base, q in powers.items():
        whole = int(q.p) if q.q == 1 and q > 0 else 0
        if whole and base is body.index:
            highest += whole
        elif whole and base.op in ("sin", "cos"):
            waves[base.args[0]] = waves.get(base.args[0], 0) + whole
        elif q > 0 and base.op in _UNDONE_BY_DERIVATIVE:
            degrees = range(-divides, min(int(q.floor()), HIGHEST_DEGREE) + 1)
            choices.append([power(base, number(q - j)) for j in degrees])
        else:
            choices.append([power(base, number(q + 1 if q < 0 else q))])
            highest += max(int((-q - 1).ceil()), 0) * max(_degree(body, base) - 1, 0)
        with suppress(Refused):
            yield from _substitutions(body, shape, base, q)
    for angle, degree in waves.items():
        sine, cosine = node("sin", angle), node("cos", angle)
        degrees = range(degree % 2, min(degree, HIGHEST_DEGREE) + 1, 2)
        pure = [power(cosine, number(j)) for j in degrees]
        choices.append(pure + [mul(f, sine, inverse(cosine)) for f in pure if f is not ONE])
    for chosen in product(*choices):
        yield from _times_powers(body, mul(*chosen), highest)
    radicand = mul(*[b for b, q in powers.items() if q.q == 2 and polynomial(body, b)])
    yield from _for_quadratic(body, radicand, root=True)


def _substitutions(body: Body, shape: Term, base: Term, q: fmpq) -> Iterator[Term]:
    """For a shape that is a function of this base, times the derivative of the base."""
    where, inner = body.where, base.args[0] if base.op in ("exp", "sin", "cos") else base
    slope = factored(where, body.change(inner))
    divided = mul(shape, inverse(slope))
    if base.op in ("sin", "cos") and q == 1:
        yield replace(divided, base, _partner(base))
    elif base is not body.index and len(summands(slope)) < 3:
        yield divided if base.op == "exp" else mul(divided, base)
    if base.op == "exp" and inner.op == "add":  # as in 2^k*exp(-2^k)
        yield from (exp(part) for part in inner.args if "exp" in operations(part))
    if q < 0 and q.q == 1:
        yield _logarithm(body, base)
        yield from _for_quadratic(body, base, root=False)
    if base.op == "exp":  # a Gaussian, if the exponent is -a*(k - b)^2 + c
        bend = negate(factored(where, derivative(slope, body.name)))
        if body.name not in bend.free and where.shows(bend, POSITIVE):
            yield where.simplify(node("erfc", -slope / (2 * bend) ** HALF))
    elif q.q == 2:  # also a Gaussian, if it is u^q*exp(-c*u) for u = base, which may be |base|
        rest = mul(divided, power(base, number(-q)))
        decay = factored(where, mul(body.continuous().rate(rest), inverse(negate(slope))))
        if body.name not in decay.free and where.shows(decay, POSITIVE):
            yield where.simplify(node("erfc", (decay * base) ** HALF))


def _logarithm(body: Body, term: Term) -> Term:
    return body.where.simplify(node("log", -term if body.where.shows(term, NONPOSITIVE) else term))


def _for_quadratic(body: Body, base: Term, *, root: bool) -> Iterator[Term]:
    """A multiple of the integral of 1/base, or of 1/sqrt(base)."""
    where, weights = body.where, polynomial(body, base) or []
    if len(weights) == 3:
        c, b, a = weights
        slope = where.simplify(2 * a * body.index + b)
        discriminant = factored(where, where.simplify(b * b - 4 * a * c))
        if root and where.shows(a, POSITIVE):
            yield _logarithm(body, where.simplify(slope + 2 * (a * base) ** HALF))
        elif root:
            yield where.simplify(node("asin", slope / discriminant**HALF))
        elif where.shows(discriminant, NEGATIVE):
            yield where.simplify(node("atan", slope / (-discriminant) ** HALF))
        else:
            yield from (
                _logarithm(body, where.simplify(slope + s * discriminant**HALF)) for s in (1, -1)
            )
