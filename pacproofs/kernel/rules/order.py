"""Rules about signs and order."""

from __future__ import annotations

from pacproofs.kernel import algebra
from pacproofs.kernel.calculus import stirling_series
from pacproofs.kernel.goals import Goal, goal, require
from pacproofs.kernel.normal import expanded, factored, spread
from pacproofs.kernel.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    OPPOSITE,
    POSITIVE,
    PRODUCT_SIGNS,
    SUM_SIGNS,
    Fact,
    Signs,
    within,
)
from pacproofs.kernel.syntax import order_of
from pacproofs.kernel.terms import HALF, PI, Term, node, subterms

FORMS = {form.__name__: form for form in (factored, expanded, spread)}


def normalise(old: Goal, form: str) -> list[Goal]:
    """Put the term in a normal form."""
    require(form in FORMS, "there is no such normal form")
    return [Goal(old.context, FORMS[form](old.context, old.term), old.signs)]


def parts(old: Goal, part: Term, part_signs: Signs, rest_signs: Signs) -> list[Goal]:
    """Take a part that has a value off the term. The two signs must add up to an allowed one."""
    require(within(SUM_SIGNS[part_signs, rest_signs], old.signs), "the signs do not add up")
    where = old.context
    rest = algebra.subtract(old.term, where.simplify(part))
    return [*old.defined(part), goal(where, part, part_signs), Goal(where, rest, rest_signs)]


def product(old: Goal, signs: tuple[Signs, ...]) -> list[Goal]:
    """Give the signs of the base of each factor. They must multiply to an allowed sign."""
    powers = [algebra.exponent(factor) for factor in algebra.factors(old.term)]
    require(len(signs) == len(powers), "each factor needs a sign")
    total = POSITIVE
    for (_, q), base in zip(powers, signs, strict=True):
        require(q, "a power 0 has no sign to give")
        # Where the power has a value, a divisor is not 0 and the base of a root is not negative.
        base &= (NONZERO if q < 0 else base) & (NONNEGATIVE if q.q != 1 else base)
        power = (base | OPPOSITE[base]) & NONNEGATIVE if algebra.is_even(q) else base
        total = PRODUCT_SIGNS[total, power]
    require(within(total, old.signs), "the signs do not multiply to an allowed one")
    return [Goal(old.context, base, s) for (base, _), s in zip(powers, signs, strict=True)]


def scale(old: Goal, factor: Term, sign: Signs) -> list[Goal]:
    """Multiply each summand by a factor that has a value, and is positive or is negative."""
    require(sign in (POSITIVE, NEGATIVE), "the factor may be 0, or change its sign")
    where = old.context
    scaled = algebra.distribute(where.simplify(factor), old.term)
    signs = PRODUCT_SIGNS[old.signs, sign]
    return [*old.defined(factor), goal(where, factor, sign), goal(where, scaled, signs)]


def compare(old: Goal, left: Term, function: str, degree: Term) -> list[Goal]:
    """Write the term as left - right, and apply `exp`, `log`, `sin` or `pow` to both sides.

    The sides must be positive for `log` and for a negative `degree` of `pow`, which reverses their
    order; not negative for a positive one; and within pi/2 of 0 for `sin`.
    """
    require(function in ("exp", "log", "sin", "pow"), "the function is not known to be monotone")
    require(function != "pow" or (degree.op == "number" and degree.value), "the power is flat")
    where, falls = old.context, function == "pow" and degree.value < 0
    sides = left, algebra.subtract(where.simplify(left), old.term)
    images = [side**degree if function == "pow" else node(function, side) for side in sides]
    domain = POSITIVE if function == "log" or falls else NONNEGATIVE
    margins = [HALF * PI - node("abs", side) if function == "sin" else side for side in sides]
    return [
        *old.defined(left),
        *[goal(where, margin, domain) for margin in margins if function != "exp"],
        goal(where, images[falls] - images[not falls], old.signs),
    ]


def wave(old: Goal, k: int, inside: Signs) -> list[Goal]:
    """sin(u) has the sign of (-1)^k from k*pi to (k + 1)*pi, and cos(u) is sin(u + pi/2)."""
    require(old.term.op in ("sin", "cos"), "the term is no sine or cosine")
    require(inside in (POSITIVE, NONNEGATIVE), "the angle must lie inside the half turn")
    require(within(OPPOSITE[inside] if k % 2 else inside, old.signs), "the wave has another sign")
    angle = old.term.args[0] + HALF * PI if old.term.op == "cos" else old.term.args[0]
    return [goal(old.context, gap, inside) for gap in (angle - k * PI, (k + 1) * PI - angle)]


def square(old: Goal, array: Term) -> list[Goal]:
    """Learn that the inner product of an array with itself is not negative. It needs a value."""
    fact = Fact(node("inner", array, array), NONNEGATIVE)
    return [*old.defined(array), goal(old.context.assuming(fact), old.term, old.signs)]


def stirling(old: Goal, psi: Term, length: int) -> list[Goal]:
    """Learn on which side of Stirling's series a psi(n, u) of the goal lies."""
    require(psi.op == "psi" and psi in subterms(old.term), "the goal has no such psi")
    order = order_of(psi)
    remainder = psi - stirling_series(order, length, psi.args[1])
    fact = Fact(remainder, NEGATIVE if (order + length) % 2 else POSITIVE)
    return [goal(old.context.assuming(fact), old.term, old.signs)]
