"""Finding a function whose derivative, or whose step G(k + 1) - G(k), is a given body."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pacproofs.kernel.algebra import add, factors, inverse, mul, negate, subtract
from pacproofs.kernel.normal import expanded, factored
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, ZERO, Refused, Term, node, replace, substitute
from pacproofs.prover.calculus.ansatz import coefficients
from pacproofs.prover.calculus.bodies import Body, binders
from pacproofs.prover.calculus.candidates import candidates
from pacproofs.prover.shapes import atoms, operations, parts_of
from pacproofs.prover.workspace import Workspace

LARGEST_BODY = 400
MOST_CANDIDATES = 48
_STEPS = frozenset(("abs", "max", "floor", "gamma", "binomial"))


class Reduction(NamedTuple):
    """The body is the change of the function, plus these multiples of the known terms."""

    function: Term
    multiples: list[Term]


def primitive(space: Workspace, body: Body) -> Term | None:
    found = reduction(space, body, ())
    return found.function if found else None


def reduction(space: Workspace, body: Body, known: Sequence[Term]) -> Reduction | None:
    """Gosper's algorithm and its kin; with known terms, Zeilberger's."""
    body = _within_triangle(space, body, known)
    where, term = body.where, _plain(space, body)
    known = [where.simplify(each) for each in known]
    if len(known) == 1:
        ratio = factored(where, mul(term, inverse(known[0])))
        if body.name not in ratio.free:
            return Reduction(ZERO, [ratio])
    if body.name not in term.free and not known:
        return Reduction(mul(term, body.index), [])
    varying = [part for part in parts_of(term) if body.name in part.free]
    if term.size > LARGEST_BODY or any(p.op in _STEPS or binders(p) for p in varying):
        return None
    with suppress(Refused):
        functions = candidates(body, [term, *known])
        if len(functions) > MOST_CANDIDATES:
            return None
        columns = [*map(body.change, functions), *known]
        space.charge(100 + 2 * sum(column.size for column in columns))
        if weights := coefficients(where, body.name, columns, term):
            function = add(*[mul(w, f) for w, f in zip(weights, functions, strict=False)])
            return Reduction(_tidied(body, function), weights[len(functions) :])
    return None


def _within_triangle(space: Workspace, body: Body, known: Sequence[Term]) -> Body:
    """Take for granted what the samples show: that binomials are ratios of gamma functions."""
    found = [p for term in (body.term, *known) for p in parts_of(term) if p.op == "binomial"]
    counts = [count for n, k in [part.args for part in found] for count in (n, k, subtract(n, k))]
    if not found or any(body.samples(space).certain(count) & NEGATIVE for count in counts):
        return body
    where = body.where.assuming(*[Fact(count, NONNEGATIVE) for count in counts])
    return dataclasses.replace(body, where=where).with_term(body.term)


def kinks(body: Body) -> list[tuple[Term, Term, Term]]:
    """Each abs or max that varies, with the two terms of which it is the larger."""
    found = [p for p in parts_of(body.term) if p.op in ("abs", "max") and body.name in p.free]
    return [(p, p.args[0], p.args[1] if p.op == "max" else negate(p.args[0])) for p in found]


def _plain(space: Workspace, body: Body) -> Term:
    """The body with closed forms for its sums and integrals, and the branch that it takes."""
    term = body.term
    for part, first, second in reversed(kinks(body)):
        seen = body.samples(space).certain(subtract(first, second)) & NONZERO
        if seen != NONZERO:
            term = body.where.simplify(replace(term, part, second if seen == NEGATIVE else first))
    for binder in binders(term, ("Sum", "Integral")):
        inner = Body.of(body.outer._replace(context=body.where, term=term), binder)
        if function := primitive(space, inner):
            with suppress(Refused):
                ends = [inner.end_value(space, function, upper=upper) for upper in (True, False)]
                term = body.where.simplify(replace(term, binder, ends[0] - ends[1]))
    return term


def _tidied(body: Body, function: Term) -> Term:
    """With few gamma functions; and those of a sum must have values one step past its end."""
    where = body.where
    if "psi" not in operations(function):
        # Summands that vanish together at an end may have no known limits alone.
        if body.discrete or "exp" not in operations(function):
            return function
        product = factored(where, function)
        return product if product.size <= function.size else function
    if "exp" not in operations(function):
        return min(function, expanded(where, function), key=lambda form: len(atoms(form)))
    function = factored(where, function)
    for part in parts_of(function):
        if part.op == "psi" and part.args[0] is ZERO and body.name in part.free:
            u = part.args[1]
            ahead = where.simplify(substitute(u, {body.name: body.index + 1}))
            if body.discrete and not where.shows(ahead, POSITIVE):
                shifted = subtract(node("psi", ZERO, add(u, ONE)), node("log", u))
                function = where.simplify(replace(function, part, shifted))
    gammas = mul(*[factor for factor in factors(function) if factor.op == "exp"])
    return mul(gammas, factored(where, mul(function, inverse(gammas))))
