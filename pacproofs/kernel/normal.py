"""The normal form: a factored rational function of atoms.

First `spread` rewrites the arguments of functions, so that equal atoms look alike. Then FLINT
does the polynomial arithmetic. As with simplification, the result has a value, and the same
value, at each point of the context where the simplified term has one.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps

from flint import fmpq

from pacproofs.kernel.algebra import (
    add,
    affine,
    coefficient,
    distribute,
    exp,
    exponent,
    factors,
    inverse,
    is_even,
    log,
    mul,
    negate,
    power,
    subtract,
    summands,
)
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.operations import BINDERS, OPERATIONS
from pacproofs.kernel.polynomials import Ring
from pacproofs.kernel.signs import NONNEGATIVE, NONPOSITIVE, POSITIVE
from pacproofs.kernel.syntax import order_of
from pacproofs.kernel.terms import (
    HALF,
    MINUS_ONE,
    ONE,
    PI,
    TWO,
    ZERO,
    Term,
    node,
    number,
    substitute,
    variable,
)

LONGEST_SHIFT = 64
LONGEST_ANGLE = 6
"""In summands, each of which doubles the size of what the addition theorems give."""
_SINES = {0: ZERO, 2: HALF, 3: power(HALF, HALF), 4: power(number(3, 4), HALF), 6: ONE}
"""sin(k*pi/12)."""

Form = Callable[[Context, Term], Term]


def _remembered(form: Form) -> Form:
    @wraps(form)
    def lookup(context: Context, term: Term) -> Term:
        if not term.args:
            return term
        key = (form.__name__, term)
        if key not in context.normal_forms:
            context.normal_forms[key] = form(context, term)
        return context.normal_forms[key]

    return lookup


@_remembered
def factored(context: Context, term: Term) -> Term:
    """A product of powers of irreducible polynomials in the atoms."""
    term = spread(context, term)
    if all(exponent(factor)[0].op != "add" for factor in factors(term)):
        return term
    ring = Ring(term)
    top, bottom = ring.reduced(term)
    return mul(ring.factored(top), inverse(ring.factored(bottom)))


@_remembered
def expanded(context: Context, term: Term) -> Term:
    """A sum of monomials in the atoms, each over a factored denominator."""
    parts = []
    for part in summands(spread(context, term)):
        if all(exponent(factor)[0].op != "add" for factor in factors(part)):
            parts.append(part)
        else:
            ring = Ring(part)
            top, bottom = ring.reduced(part)
            parts.append(distribute(inverse(ring.factored(bottom)), ring.term(top)))
    return add(*parts)


@_remembered
def spread(context: Context, term: Term) -> Term:
    """The term with logarithms and roots taken apart, and all arguments in normal form."""
    op, args = term.op, term.args
    if op in ("add", "mul"):
        return (add if op == "add" else mul)(*[spread(context, arg) for arg in args])
    if op in BINDERS or op == "finite" or OPERATIONS[op].opaque:
        return term
    if op == "pow" and args[1].op == "number":
        if args[1].value.q == 1:
            return power(spread(context, args[0]), args[1])
        return context.simplify(_oriented(context, factored(context, args[0])) ** args[1])
    if op == "log":
        return context.logarithm(_oriented(context, factored(context, args[0])))
    if op == "exp":
        return exp(expanded(context, args[0]))
    if op == "psi":
        return _psi(context, order_of(term), expanded(context, args[1]))
    if op in ("sin", "cos"):
        angle = expanded(context, args[0])
        short = len(summands(angle)) <= LONGEST_ANGLE
        return _cosine_and_sine(context, angle)[op == "sin"] if short else node(op, angle)
    form = expanded if op in ("floor", "pow") else factored
    return context.simplify(node(op, *[form(context, arg) for arg in args]))


def _oriented(context: Context, product: Term) -> Term:
    """The product with each sum that is not positive turned round, and the sign moved into one."""
    sign, parts = ONE, []
    for factor in factors(product):
        base, q = exponent(factor)
        if base.op == "add" and q.q == 1 and context.shows(base, NONPOSITIVE):
            sign, factor = mul(sign, power(MINUS_ONE, number(q))), power(negate(base), number(q))
        parts.append(factor)
    product = mul(sign, *parts)
    if coefficient(product)[0] < 0:
        for factor in factors(product):
            base, q = exponent(factor)
            odd = base.op == "add" and q.q == 1 and not is_even(q)
            if odd and not context.shows(base, NONNEGATIVE):
                return mul(MINUS_ONE, product, inverse(factor), power(negate(base), number(q)))
    return product


def _psi(context: Context, order: int, argument: Term) -> Term:
    """Move the constant towards (0, 1], by log(gamma(u + 1)) = log(gamma(u)) + log(u)."""
    step = log(variable("u"))
    for _ in range(order):
        step = derivative(step, "u")
    parts = []
    if abs(affine(argument)[2]) <= LONGEST_SHIFT:
        while affine(argument)[2] <= 0:
            parts.append(-substitute(step, {"u": argument}))
            argument = add(argument, ONE)
        while affine(argument)[2] > 1 and context.shows(subtract(argument, ONE), POSITIVE):
            argument = subtract(argument, ONE)
            parts.append(substitute(step, {"u": argument}))
    steps = [spread(context, context.simplify(part)) for part in parts]
    return add(context.simplify(node("psi", number(order), argument)), *steps)


def _cosine_and_sine(context: Context, angle: Term) -> tuple[Term, Term]:
    """By the addition theorems, over the summands of the angle."""
    cosine, sine = ONE, ZERO
    for part in summands(angle):
        weight, rest = coefficient(part)
        side, times, half_turns = number(1 if weight > 0 else -1), 1, mul(part, inverse(PI))
        if context.is_integer(half_turns):
            c, s = context.simplify(MINUS_ONE**half_turns), ZERO
        elif rest is PI and (12 * weight).q == 1 and weight.q != 12:
            c, s = _sine_of_twelfths(12 * weight + 6), _sine_of_twelfths(12 * weight)
        elif rest.op in ("asin", "atan") and weight.q == 1 and abs(weight) <= 8:
            u, times = rest.args[0], abs(int(weight.p))
            if rest.op == "asin":
                c, s = power(subtract(ONE, power(u, TWO)), HALF), mul(side, u)
            else:
                c = power(add(ONE, power(u, TWO)), negate(HALF))
                s = mul(side, u, c)
        else:
            c, s = node("cos", mul(side, part)), mul(side, node("sin", mul(side, part)))
        for _ in range(times):
            cosine, sine = subtract(mul(cosine, c), mul(sine, s)), add(mul(sine, c), mul(cosine, s))
    return cosine, sine


def _sine_of_twelfths(twelfths: fmpq) -> Term:
    half_turns, k = divmod(int(twelfths.p), 12)
    value = _SINES[min(k, 12 - k)]
    return negate(value) if half_turns % 2 else value
