"""Simplification that keeps a term's written form: it collects, and never multiplies out.

The result has a value, and the same value, at each point of the context where the term has one.
It uses the operations add, mul, pow, exp, log, sin, cos, asin, atan, erfc and psi, and keeps
abs, max, floor, gamma, binomial and the binders only where no known sign removes them.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from math import comb, factorial

from flint import fmpq

from pacproofs.kernel.algebra import (
    add,
    coefficient,
    content,
    exp,
    exponent,
    factors,
    inverse,
    is_even,
    log,
    mul,
    negate,
    power,
    prime_powers,
    subtract,
    summands,
)
from pacproofs.kernel.enclosures import Enclosure
from pacproofs.kernel.opaque import simplify_opaque, under_binder
from pacproofs.kernel.operations import OPERATIONS, RANGE_BINDERS
from pacproofs.kernel.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    Signs,
    sign_of,
    within,
)
from pacproofs.kernel.sorts import INTEGER, PROPOSITION
from pacproofs.kernel.syntax import infinite, order_of, unfold
from pacproofs.kernel.terms import (
    HALF,
    MINUS_ONE,
    ONE,
    PI,
    TWO,
    ZERO,
    Term,
    array_constant,
    fresh,
    node,
    number,
    substitute,
    subterms,
)

LONGEST_CONSTANT = 5000
"""The most factors or terms that a factorial or a sum without variables is written out to."""
LONGEST_FORMULA = 24
"""The same, where there are variables or inner sums."""

_VALUES = {
    **{node(op, ZERO): ZERO for op in ("sin", "asin", "atan")},
    **{node(op, ZERO): ONE for op in ("cos", "erfc")},
    node("atan", ONE): mul(number(1, 4), PI),
    node("asin", ONE): mul(HALF, PI),
    node("asin", HALF): mul(number(1, 6), PI),
    node("psi", ZERO, HALF): mul(HALF, log(PI)),
    node("psi", TWO, ONE): mul(number(1, 6), PI, PI),
    node("psi", TWO, HALF): mul(HALF, PI, PI),
    node("psi", number(4), ONE): mul(number(1, 15), PI, PI, PI, PI),
}


def whole_number(term: Term, low: int, high: int) -> int | None:
    """The value of the term, if it is an integer from `low` to `high`."""
    if term.op == "number" and term.value.q == 1 and low <= term.value.p <= high:
        return int(term.value.p)
    return None


class Simplifier(ABC):
    def __init__(self, integers: frozenset[str], variables: frozenset[str]) -> None:
        self.integers, self.variables = integers, variables
        self._simplified: dict[Term, Term] = {}
        self.normal_forms: dict[tuple[str, Term], Term] = {}

    @cached_property
    @abstractmethod
    def enclose(self) -> Enclosure: ...

    @cached_property
    @abstractmethod
    def defined(self) -> frozenset[Term]: ...

    def sign(self, term: Term) -> Signs:
        """The signs that a simplified term can have."""
        return sign_of(int(term.value.p)) if term.op == "number" else self.enclose(term).signs

    def shows(self, term: Term, signs: Signs) -> bool:
        return within(self.sign(term), signs)

    def is_integer(self, term: Term) -> bool:
        """Whether a simplified term is seen to be an integer wherever it has a value."""
        op, args = term.op, term.args
        if op in ("number", "variable"):
            return bool(term.value.q == 1) if op == "number" else term.name in self.integers
        if op in ("add", "mul", "abs", "max", "binomial"):
            return all(map(self.is_integer, args))
        if op == "pow":
            return all(map(self.is_integer, args)) and self.shows(args[1], NONNEGATIVE)
        if op == "exp":  # b^n, for natural numbers b and n
            logs = [[f for f in factors(part) if f.op == "log"] for part in summands(args[0])]
            return all(
                len(found) == 1
                and self.is_integer(found[0].args[0])
                and self.is_integer(n := mul(part, inverse(found[0])))
                and self.shows(n, NONNEGATIVE)
                for part, found in zip(summands(args[0]), logs, strict=True)
            )
        if op in ("Sum", "SumOver") and term.opaque:
            return args[1].name not in self.variables and self.is_integer(args[0])
        if op == "trace":
            return args[0].op == "identity"
        return op == "floor" or term.sort in (INTEGER, PROPOSITION)

    def simplify(self, term: Term) -> Term:
        if term.op == "number" or term.op == "variable":
            return term
        result = self._simplified.get(term)
        if result is None:
            result = self._simplified[term] = self._simplify(term)
        return result

    def _simplify(self, term: Term) -> Term:
        op = term.op
        if op in ("pi", "finite"):  # a larger domain would change what `finite` says
            return term
        if term.opaque and (OPERATIONS[op].opaque or term.sort.is_array):
            return simplify_opaque(self, term)
        if op in RANGE_BINDERS:
            return self.over_range(term)
        if (meaning := unfold(term)) is not term:
            return self.simplify(meaning)
        args = [self.simplify(arg) for arg in term.args]
        match op:
            case "add":
                return add(*args)
            case "mul":
                return mul(*args)
            case "exp":
                return exp(args[0])
            case "log":
                return self.logarithm(args[0])
            case "pow":
                return self._power(*args)
            case "abs":
                return self._larger(args[0], negate(args[0]), args[0]) or node(op, *args)
            case "max":
                return self._larger(args[0], args[1], subtract(*args)) or node(op, *args)
            case "floor":
                return self._floor(args[0])
            case "gamma":
                return self._gamma(args[0])
            case "binomial":
                return self._binomial(*args)
            case "psi" if order_of(term) == 0 and whole_number(args[1], 1, LONGEST_CONSTANT):
                return log(self._gamma(args[1]))
            case "sin" | "asin" | "atan" | "cos" if coefficient(args[0])[0] < 0:
                mirrored = self.simplify(node(op, negate(args[0])))
                return mirrored if op == "cos" else negate(mirrored)
        result = node(op, *args)
        return _VALUES.get(result, result)

    def _larger(self, a: Term, b: Term, difference: Term) -> Term | None:
        signs = self.sign(difference)
        return a if within(signs, NONNEGATIVE) else b if within(signs, NONPOSITIVE) else None

    def logarithm(self, product: Term) -> Term:
        """No factor is 0 here, so one that is not negative is positive, and so is the rest."""
        parts, rest = [], []
        for factor in factors(product):
            base, q = exponent(factor)
            if q.q == 1 and self.shows(base, NONPOSITIVE):
                base = negate(base)
                rest.append(power(MINUS_ONE, number(q)))
            elif not self.shows(base, NONNEGATIVE):
                rest.append(factor)
                continue
            unit, base = content(base)
            powers = [*prime_powers(unit), (base, 1)]
            parts += [mul(number(q * multiplicity), log(prime)) for prime, multiplicity in powers]
        return add(*parts, log(mul(*rest)))

    def _power(self, base: Term, degree: Term) -> Term:
        if degree.op == "number":
            return power(base, degree) if degree.value.q == 1 else self._root(base, degree)
        signs = self.sign(base)
        if within(signs, POSITIVE):
            return exp(mul(degree, self.logarithm(base)))
        if signs == NULL and self.shows(degree, POSITIVE):
            return ZERO
        if signs != NEGATIVE:
            return node("pow", base, degree)
        # The exponent of a negative base is an integer, and only its parity decides the sign.
        parts = [(part, mul(HALF, part)) for part in summands(degree)]
        odd = add(*[part for part, half in parts if not self.is_integer(half)])
        shift = add(*[p for p in summands(odd) if p.op == "number" and self.is_integer(p)])
        sign, odd = power(MINUS_ONE, shift), subtract(odd, shift)
        sign = sign if odd is ZERO else mul(sign, node("pow", MINUS_ONE, odd))
        return mul(sign, exp(mul(degree, self.logarithm(negate(base)))))

    def _root(self, base: Term, degree: Term) -> Term:
        """A fractional power, taken apart over the factors whose signs are known."""
        if base.op == "mul":
            parts = factors(base)
            needed = NONNEGATIVE if all(self.shows(f, NONNEGATIVE) for f in parts) else POSITIVE
            if known := [f for f in parts if self.shows(f, needed)]:
                rest = mul(*[f for f in parts if f not in known])
                return mul(*[self._root(f, degree) for f in known], self._root(rest, degree))
        inner, q = exponent(base)
        if is_even(q):
            return self._power(self.simplify(node("abs", inner)), number(q * degree.value))
        return power(base, degree)

    def _floor(self, term: Term) -> Term:
        whole = [part for part in summands(term) if self.is_integer(part)]
        rest = subtract(term, add(*whole))
        if rest.op == "number":
            return add(*whole, number(fmpq(rest.value.floor())))
        values = self.enclose(node("floor", rest)) if not rest.free else None
        if values and values.low == values.high and abs(values.low) < 2**64:
            return add(*whole, number(values.low.fmpq()))
        return add(*whole, node("floor", rest))

    def _gamma(self, term: Term) -> Term:
        if n := whole_number(term, 1, LONGEST_CONSTANT):
            return number(factorial(n - 1))
        # gamma(u) = gamma(u + k) / (u (u + 1) ... (u + k - 1)), wherever the left side is defined.
        shifts = [add(term, number(k)) for k in range(LONGEST_FORMULA if not term.free else 1)]
        for k, shifted in enumerate(shifts):
            if self.shows(shifted, POSITIVE):
                return mul(
                    exp(self.simplify(node("psi", ZERO, shifted))), inverse(mul(*shifts[:k]))
                )
        return node("gamma", term)

    def _binomial(self, n: Term, k: Term) -> Term:
        size, count = whole_number(n, 0, 1 << 64), whole_number(k, 0, LONGEST_CONSTANT)
        if size is not None and count is not None:
            return number(comb(size, count))
        if count is not None and count <= LONGEST_FORMULA * (1 if n.free else 10):
            return mul(*[mul(add(n, number(-i)), number(1, i + 1)) for i in range(count)])
        if self.is_integer(k) and self.shows(k, NEGATIVE):
            return ZERO
        top, left, right = [add(part, ONE) for part in (n, k, subtract(n, k))]
        if all(self.shows(part, POSITIVE) for part in (top, left, right)):
            return mul(self._gamma(top), inverse(self._gamma(left)), inverse(self._gamma(right)))
        counts = self.is_integer(n) and self.is_integer(k) and self.shows(n, NONNEGATIVE)
        return ZERO if counts and self.shows(right, NONPOSITIVE) else node("binomial", n, k)

    def over_range(self, term: Term) -> Term:
        """A sum, a product or an integral between two ends."""
        op, (body, index, *ends) = term.op, term.args
        low, high = [end if infinite(end) else self.simplify(end) for end in ends]
        if not infinite(low) and not infinite(high):
            length = subtract(high, low)
            signs = self.sign(length)
            nothing = array_constant("zero", term.sort) if term.sort.is_array else ZERO
            if op == "Integral" and within(signs, NULL):
                return nothing
            if op == "Integral" and within(signs, NONPOSITIVE):
                forwards = self._renamed(op, body, index, high, low)
                return -forwards if term.sort.is_array else negate(forwards)
            if op != "Integral" and within(signs, NEGATIVE):
                return nothing if op == "Sum" else ONE
            nested = any(part.op in RANGE_BINDERS for part in subterms(body))
            last = whole_number(
                length,
                0,
                LONGEST_FORMULA if term.free or term.opaque or nested else LONGEST_CONSTANT,
            )
            if op != "Integral" and last is not None:
                values = [{index.name: add(low, number(i))} for i in range(last + 1)]
                parts = [self.simplify(substitute(body, value)) for value in values]
                if term.sort.is_array:
                    return node("add", *parts)
                return add(*parts) if op == "Sum" else mul(*parts)
        return self._renamed(op, body, index, low, high)

    def _renamed(self, op: str, body: Term, index: Term, low: Term, high: Term) -> Term:
        if body.opaque:
            return under_binder(self, node(op, body, index, low, high))
        # No fact speaks of the new index, so what the context knows holds for the body too.
        inner = fresh("t_" if op == "Integral" else "k_", self.variables | body.free - index.free)
        return node(op, self.simplify(substitute(body, {index.name: inner})), inner, low, high)
