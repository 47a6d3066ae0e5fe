"""Reasons why a counterexample to a step need not be a fault of the text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flint import fmpq

from pacproofs.kernel.terms import TWO, ZERO, Term, number, subterms
from pacproofs.notation.latex import Link
from pacproofs.numeric.evaluate import approximate

BARE_LOG = re.compile(r"\\log(?![_a-zA-Z])")
_EQUATION_NUMBER = re.compile(r"^\([\d.]+\) | \([\d.]+\)$")


def doubts_of_notation(link: Link, *, is_base_known: bool) -> Iterator[str]:
    assert link.proposition
    parts = list(subterms(link.proposition, under_binders=True))
    if link.sign == "=" and _is_rounding(link, parts):
        yield "it may be a rounding"
    if _EQUATION_NUMBER.search(link.source):
        yield "a number in brackets may stand for an equation"
    if not link.proposition.free and any(map(_is_convention, parts)):
        yield "it may be a convention"
    shows_base = any(_shows_base(part, in_equation=link.sign == "=") for part in parts)
    if not is_base_known and BARE_LOG.search(link.source) and shows_base:
        yield "a bare log may have another base; say which, as in `% pacproofs: log base 2`"


def _is_rounding(link: Link, parts: list[Term]) -> bool:
    """Whether the sides agree to the digits that a decimal shows."""
    decimals = [part.value for part in parts if part.op == "decimal" and part.value]
    if not decimals or link.left is None or link.right is None:
        return False
    if link.left.free or link.right.free or link.left.opaque or link.right.opaque:
        return True
    left, right = approximate(link.left), approximate(link.right)
    precision = max(float(_last_digit(value) / abs(value)) for value in decimals)
    return abs(left - right) <= precision * max(abs(left), abs(right))


def _last_digit(value: fmpq) -> fmpq:
    unit = fmpq(1, 10)
    while (value / unit).q != 1:
        unit /= 10
    return unit


def _is_convention(part: Term) -> bool:
    """As 0 log 0 = 0, 0/0 = 0 and 0^0 = 1 are."""
    if part.op == "mul":
        return ZERO in part.args and any(arg.op in ("log", "lg") for arg in part.args)
    return part.op in ("div", "pow") and part.args == (ZERO, ZERO)


def _shows_base(part: Term, *, in_equation: bool) -> bool:
    """An equation can use the value of log 8 or log 100, but log 6 is irrational in each base."""
    if part.op == "pow":
        return part.args[0] in (TWO, number(10)) and bool(part.args[1].free)
    if part.op != "log" or part.args[0].free or part.args[0].opaque:
        return False
    if not in_equation or part.args[0].op != "number":
        return True
    digits = int(part.args[0].value.p)
    return digits.bit_count() == 1 or str(digits).rstrip("0") == "1"
