"""Terms whose sign would give the goal's: with a monotone function undone, or a fact taken off."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import combinations

from pacproofs.kernel.algebra import exponent, inverse, mul, negate, subtract
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.normal import expanded, factored
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE, Signs
from pacproofs.kernel.terms import ZERO, Term, node, number, replace, subterms
from pacproofs.prover.moves.scope import atoms
from pacproofs.prover.shapes import multiplier


def is_inequality(signs: Signs) -> bool:
    return signs in (POSITIVE, NONNEGATIVE)


def _functions_of(term: Term, inner: Collection[Term]) -> list[Term]:
    """The exponentials, logarithms and powers of something that has one of these atoms."""
    hidden = {part for atom in atoms(term) for part in subterms(*atom.args)}
    parts = [part for part in subterms(term) if part not in hidden]
    functions = [part for part in parts if part.op in ("exp", "log", "pow")]
    return [part for part in functions if any(atom in inner for atom in atoms(part.args[0]))]


def undone(where: Context, term: Term, inner: Collection[Term]) -> Iterator[Term]:
    """For a*f(u) + b with an increasing f, the difference of u from where the term is 0."""
    for function in _functions_of(term, inner):
        weight = where.simplify(multiplier(term, function))
        sign = where.sign(weight)
        if weight is ZERO or sign not in (POSITIVE, NEGATIVE):
            continue
        rest = expanded(where, subtract(term, mul(weight, function)))
        if function in subterms(rest):
            continue
        level = factored(where, negate(mul(rest, inverse(weight))))
        base, degree = exponent(function)
        if function.op != "pow":
            gap = function.args[0] - node("exp" if function.op == "log" else "log", level)
        elif base is not function and degree > 0:
            gap = base - level ** number(1 / degree)
        else:
            continue
        yield where.simplify(gap if sign == POSITIVE else -gap)


def without_logarithms(where: Context, term: Term, inner: Collection[Term]) -> Iterator[Term]:
    """By log u <= u - 1, for a logarithm that counts against the term."""
    for function in _functions_of(term, inner):
        if function.op == "log" and where.shows(multiplier(term, function), NEGATIVE):
            yield where.simplify(replace(term, function, function.args[0] - 1))


def differences(where: Context, term: Term, inner: Collection[Term]) -> Iterator[Term]:
    """Between the arguments of one function, and between the atoms, in both directions."""
    functions = _functions_of(term, inner)
    pairs = [
        (first.args[0], second.args[0])
        for first, second in combinations(functions, 2)
        if (first.op, first.args[1:]) == (second.op, second.args[1:])
    ]
    pairs += combinations(inner, 2)
    for first, second in dict.fromkeys(pairs):
        yield from (subtract(first, second), subtract(second, first))


def may_take_off(where: Context, factor: Term, fact: Signs, wanted: Signs) -> bool:
    """Whether a term has the wanted signs if it has them without this multiple of a fact."""
    if fact not in (POSITIVE, NONNEGATIVE):
        return fact == NULL
    return is_inequality(wanted) and where.shows(factor, NONNEGATIVE)
