"""Homogeneous terms, and their degrees."""

from __future__ import annotations

from functools import lru_cache
from math import comb
from typing import NamedTuple

from flint import fmpq

from pacproofs.kernel.algebra import CACHE_SIZE, add, coefficient, exponent, mul, power, summands
from pacproofs.kernel.signs import Fact
from pacproofs.kernel.terms import ONE, Term, fresh, node, number
from pacproofs.prover.shapes import is_mixed, parts_of

_ALGEBRAIC = frozenset(("variable", "number", "add", "mul", "pow", "abs", "max"))


class Homogeneous(NamedTuple):
    """A term of one degree. It is the term that it came from, where the unit is 1."""

    term: Term
    degree: fmpq


def is_algebraic(term: Term) -> bool:
    return all(
        part.op in _ALGEBRAIC and (part.op != "pow" or part.args[1].op == "number")
        for part in parts_of(term)
    )


@lru_cache(CACHE_SIZE)
def homogeneous(term: Term, unit: Term) -> Homogeneous:
    """Each summand is brought to the highest degree in its sum by a power of the unit."""
    if not term.free or term.op == "variable":
        return Homogeneous(term, fmpq(len(term.free)))
    if term.op == "pow":
        base, degree = homogeneous(term.args[0], unit)
        return Homogeneous(power(base, term.args[1]), degree * term.args[1].value)
    parts = [homogeneous(arg, unit) for arg in term.args]
    if term.op == "mul":
        return Homogeneous(mul(*[p.term for p in parts]), sum([p.degree for p in parts], fmpq(0)))
    top = max(part.degree for part in parts)
    padded = [mul(part.term, power(unit, number(top - part.degree))) for part in parts]
    return Homogeneous(add(*padded) if term.op == "add" else node(term.op, *padded), top)


def degree_of(term: Term) -> fmpq:
    return homogeneous(term, ONE).degree


def fullness(degree: int, variables: int) -> int:
    """The number of monomials that a form may have."""
    return comb(degree + max(variables, 1) - 1, degree)


def expanded_size(term: Term) -> int:
    """A guess at the number of monomials, once the divisors of a homogeneous term are cleared."""
    powers = {base: q for base, q in map(exponent, parts_of(term)) if base.op == "add"}
    divisors = sum(-q * abs(degree_of(base)) for base, q in powers.items() if q < 0)
    highest = max([abs(degree_of(part)) for part in parts_of(term)])
    return fullness(int((highest + divisors).ceil()), len(term.free))


def is_homogeneous(term: Term) -> bool:
    return homogeneous(term, fresh("h", term.free)).term is term


def is_linear(fact: Fact) -> bool:
    shapes = [coefficient(part)[1] for part in summands(fact.term)]
    return not is_mixed(fact.signs) and all(s is ONE or s.op == "variable" for s in shapes)
