"""Roots with an index. An odd root has a value at every real number, and x^(1/3) does not."""

from __future__ import annotations

from pacproofs.kernel.terms import ZERO, Term, node
from pacproofs.notation import limits
from pacproofs.notation.inspection import is_number

REAL_ROOT = "real_root"
"""The name of an odd root in plain notation."""


def is_odd_index(index: Term) -> bool:
    is_whole = is_number(index) and index.value.q == 1
    return is_whole and index.value > 1 and index.value.p % 2 == 1


def root(radicand: Term, index: Term) -> Term:
    """As a radical sign means it."""
    is_unsigned = is_number(radicand) and radicand.value >= 0
    if is_unsigned or not is_odd_index(index):
        return radicand ** (1 / index)
    if radicand.size > limits.PARTS:
        raise limits.too_large("parts in an expression", limits.PARTS)
    return _odd_root(radicand, index)


def _odd_root(radicand: Term, index: Term) -> Term:
    """The root of the positive part, less that of the negative part."""
    above, below = node("max", radicand, ZERO), node("max", -radicand, ZERO)
    return above ** (1 / index) - below ** (1 / index)


def as_odd_root(term: Term) -> tuple[Term, Term] | None:
    """The radicand and the index, if the term is an odd root."""
    if term.op != "sub" or term.args[0].op != "pow":
        return None
    base, exponent = term.args[0].args
    if base.op != "max" or exponent.op != "div":
        return None
    radicand, index = base.args[0], exponent.args[1]
    if is_number(radicand):
        return None
    return (radicand, index) if is_odd_index(index) and term is _odd_root(radicand, index) else None
