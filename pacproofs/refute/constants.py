"""Exact constants, written as a person would write them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from pacproofs.kernel.terms import BINDERS, ONE, ZERO, Term, decimal, number, with_args
from pacproofs.refute.arithmetic import NoValue, Scope, magnitude
from pacproofs.refute.formulas import formula

TEN = fmpq(10)


def written(value: fmpq) -> Term:
    """0.4 and 0.25 as decimals; 3, 1/3 and 33/32 as they are."""
    bottom = int(value.q)
    if (bottom in (2, 4) or bottom % 5 == 0) and pow(10, bottom.bit_length(), bottom) == 0:
        return decimal(value)
    return number(value)


def is_number(term: Term) -> bool:
    return term.op in ("number", "decimal")


def tidy(term: Term) -> Term:
    """Work out the rational parts of a term, and drop its neutral elements."""
    if not term.args or term.op in BINDERS:
        return term
    args = tuple([tidy(arg) for arg in term.args])
    if term.op in ("add", "mul"):
        neutral = ZERO if term.op == "add" else ONE
        args = tuple([arg for arg in args if arg is not neutral]) or (neutral,)
        if len(args) == 1:
            return args[0]
    elif (
        term.op == "sub" and ZERO in args and not is_number(args[0] if args[1] is ZERO else args[1])
    ):
        return args[0] if args[1] is ZERO else -args[1]
    elif term.op in ("div", "pow") and args[1] is ONE:
        return args[0]
    elif term.op == "neg" and args[0].op == "neg":
        return args[0].args[0]
    term = with_args(term, args)
    if all(map(is_number, args)):
        with suppress(NoValue):
            value = formula(term)(Scope())
            if isinstance(value, fmpq) and value.height_bits() < 200:
                return number(value)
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
