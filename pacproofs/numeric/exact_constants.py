"""Exact constants, written as a person would write them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from pacproofs.kernel.operations import FUNCTIONS, OPERATIONS, RANGE_BINDERS
from pacproofs.kernel.terms import ONE, ZERO, Term, decimal, node, number, with_args
from pacproofs.notation.inspection import is_number
from pacproofs.numeric.arithmetic import NoValue, Valuation, magnitude
from pacproofs.numeric.compiled import formula

TEN = fmpq(10)


def terminates(value: fmpq) -> bool:
    """Whether a value has a finite decimal expansion."""
    return pow(10, value.q.bit_length(), int(value.q)) == 0


def written(value: fmpq) -> Term:
    """0.4, 0.25 and 1e30 as decimals; 3, 1/3 and 33/32 as they are."""
    bottom = int(value.q)
    if bottom == 1:
        return decimal(value) if value and value.p % 10**9 == 0 else number(value)
    if (bottom in (2, 4) or bottom % 5 == 0) and terminates(value):
        return decimal(value)
    return number(value)


def tidy(term: Term) -> Term:
    """Work out the rational parts of a term, and write the rest more plainly."""
    if not term.args or term.op in RANGE_BINDERS or OPERATIONS[term.op].opaque:
        return term
    term = with_args(term, tuple([tidy(arg) for arg in term.args]))
    if all(map(is_number, term.args)):
        with suppress(NoValue):
            value = formula(term)(Valuation())
            if isinstance(value, fmpq) and value.height_bits() < 200:
                return number(value)
    return _plainer(term)


def _negated(term: Term) -> Term | None:
    """-term, if the term is written with a minus sign."""
    if is_number(term) and term.value < 0:
        return number(-term.value)
    return term.args[0] if term.op == "neg" else None


def _plainer(term: Term) -> Term:
    """Without a double minus, a neutral 0 or 1, a square under a root, or nested fractions."""
    op, first, last = term.op, term.args[0], term.args[-1]
    if op == "neg":
        return _negated(first) or term
    if op == "sqrt" and is_number(first) and first.value > 0 and first.value.height_bits() < 30:
        factors = (first.value.p * first.value.q).factor()
        square = math.prod(int(prime) ** (power // 2) for prime, power in factors)
        radicand = number(int(first.value.p * first.value.q) // square**2)
        return _plainer(number(fmpq(square, first.value.q)) * node("sqrt", radicand))
    if len(term.args) != 2:
        return term
    if last is (ZERO if op in ("add", "sub") else ONE) and op not in FUNCTIONS:
        return first
    if op in ("add", "sub"):
        if first is ZERO:
            return last if op == "add" else _plainer(-last)
        if opposite := _negated(last):
            return first - opposite if op == "add" else first + opposite
    if op == "mul" and (first is ONE or (is_number(first) and first.value.q != 1)):
        scaled = last if first.value.p == 1 else number(int(first.value.p)) * last
        return scaled if first is ONE else scaled / int(first.value.q)
    if op == "div" and is_number(first) and first.value.q != 1:
        return number(int(first.value.p)) / (int(first.value.q) * last)
    return term


def decade(value: fmpq) -> int:
    """The exponent of the first decimal digit of a value that is not 0."""
    guess = math.floor(magnitude(value) * math.log10(2) + 1e-9)
    return guess if TEN**guess <= abs(value) else guess - 1


def round_to(value: fmpq, unit: fmpq, up: bool) -> fmpq:
    return unit * ((value / unit).ceil() if up else (value / unit).floor())


def convergents(value: fmpq) -> Iterator[fmpq]:
    """The best rational approximations, from the continued fraction."""
    top, bottom = int(value.p), int(value.q)
    p, q, p_before, q_before = 1, 0, 0, 1
    while bottom:
        whole, top, bottom = top // bottom, bottom, top % bottom
        p, q, p_before, q_before = whole * p + p_before, whole * q + q_before, p, q
        yield fmpq(p, q)
