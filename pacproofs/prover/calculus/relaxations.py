"""Simpler bodies that may bound a body. The samples tell from which side, if from any."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.algebra import exp, exponent, factors, inverse, mul, power, subtract, summands
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import ONE, ZERO, Term, node, number, replace, substitute
from pacproofs.prover.calculus.bodies import Body
from pacproofs.prover.rationals import exact
from pacproofs.prover.shapes import atoms


def relaxations(body: Body) -> Iterator[Term]:
    """The body with one part replaced by a bound on it."""
    if not body.term.args:
        return
    whole = [f for part in summands(body.term) for f in factors(part) if body.name in f.free]
    for part in dict.fromkeys([*whole, *reversed(atoms(body.term))]):
        if body.name in part.free and part is not body.index:
            for bound in _bounds(body, part):
                yield replace(body.term, part, bound)
    ends = [end for end in (body.low, body.high) if not infinite(end) and end is not ZERO]
    for part in whole if not body.discrete and len(whole) > 1 else ():
        if part.op == "pow":  # as t/(1 + t), which rises
            product = mul(part, body.index)
            yield from (body.term * body.at(product, end) / product for end in ends)
    if body.index in whole:
        divided = mul(body.term, inverse(body.index))
        yield from (mul(divided, end) for end in (body.low, body.high) if not infinite(end))


def _bounds(body: Body, part: Term) -> Iterator[Term]:
    ends = [{body.name: end} for end in (body.low, body.high) if not infinite(end)]
    if part.op == "max":
        yield from part.args
    if part.op == "floor":
        yield from (part.args[0], part.args[0] - 1)
    if part.op in ("sin", "atan", "asin"):
        yield part.args[0]
    if part.op == "cos":
        yield from (1 - part.args[0] ** 2 / 2, node("exp", -(part.args[0] ** 2) / 2))
    if part.op == "log":
        u = subtract(part.args[0], ONE)
        yield from (u, u - u * u, u / part.args[0])
    if part.op == "exp" and len(exponents := summands(part.args[0])) > 1:
        for each in exponents:
            yield from (part * exp(substitute(each, end) - each) for end in ends)
    yield from (substitute(part, end) for end in ends if part is not body.term)
    values = body.where.enclose(part)
    for value in (exact(values.low), exact(values.high)):
        if value and value.height_bits() < 20:
            yield number(value)
    if part.op in ("pow", "log") and part.args[0].op == "add":
        varying = [term for term in part.args[0].args if body.name in term.free]
        yield from (node(part.op, term, *part.args[1:]) for term in varying)
    base, q = exponent(part)
    if q.q != 1:
        yield from (power(base, number(whole)) for whole in (int(q.ceil()), int(q.floor())))
