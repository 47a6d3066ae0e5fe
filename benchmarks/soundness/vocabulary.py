"""Short names for terms of the typed language, for generated claims and for the kernel's tests."""

from __future__ import annotations

from collections.abc import Callable

from pacproofs.kernel.claims import Claim
from pacproofs.kernel.propositions import TRUE, as_relation, conjunction, convergence
from pacproofs.kernel.sorts import (
    DISTRIBUTION,
    ELEMENT,
    PROPOSITION,
    REAL,
    SET,
    Sort,
    matrix,
    vector,
)
from pacproofs.kernel.terms import Term, array_constant, as_term, call, node, variable

Number = Term | int
VECTOR, SQUARE = vector("d"), matrix("d", "d")


def operation(op: str) -> Callable[..., Term]:
    return lambda *args: node(op, *map(as_term, args))


def function(name: str, sort: Sort = REAL) -> Callable[..., Term]:
    return lambda *args: call(name, *map(as_term, args), sort=sort)


lt, le, gt, ge, eq, ne = map(operation, ("lt", "le", "gt", "ge", "eq", "ne"))
both, either, negation, whole, member = map(operation, ("and", "or", "not", "whole", "member"))
absolute, exp, log, sqrt, larger = map(operation, ("abs", "exp", "log", "sqrt", "max"))
inner, norm, transpose, trace = map(operation, ("inner", "norm", "transpose", "trace"))
inverse, det, piecewise, convergent = map(operation, ("inverse", "det", "piecewise", "convergent"))

x, y, i, j, m, n = map(variable, "xyijmn")
w, h, o = [variable(name, ELEMENT) for name in "who"]
u, v, z = [variable(name, VECTOR) for name in "uvz"]
M, N = variable("M", SQUARE), variable("N", SQUARE)
IDENTITY = array_constant("identity", SQUARE)
a, b, f, g, X, Y, loss = map(function, ("a", "b", "f", "g", "X", "Y", "loss"))
A, B = function("A", PROPOSITION), function("B", PROPOSITION)
iterate, gradient = function("theta", VECTOR), function("grad", VECTOR)
P, Q = call("P", sort=DISTRIBUTION), call("Q", sort=DISTRIBUTION)
S, T = call("S", sort=SET), call("T", sort=SET)
INTEGERS = frozenset("mn")


def from_to(low: Number, high: Number, index: Term = i) -> Term:
    return conjunction([whole(index), le(low, index), le(index, high)])


def in_set(collection: Term = S, index: Term = h) -> Term:
    return member(index, collection)


def every(index: Term, guard: Term, body: Term) -> Term:
    return node("ForAll", body, index, guard)


def some(index: Term, guard: Term, body: Term) -> Term:
    return node("Exists", body, index, guard)


def always(body: Term, index: Term = x) -> Term:
    return every(index, TRUE, body)


def surely(body: Term, law: Term = P, index: Term = w) -> Term:
    return every(index, member(index, law), body)


def mean(body: Number, law: Term = P, index: Term = w) -> Term:
    return node("Mean", as_term(body), index, law)


def total(body: Number, low: Number = 1, high: Number = n, index: Term = i) -> Term:
    return operation("Sum")(body, index, low, high)


def total_over(body: Number, guard: Term | None = None, index: Term = h) -> Term:
    return node("SumOver", as_term(body), index, guard or in_set(S, index))


def sup(body: Number, guard: Term | None = None, index: Term = h) -> Term:
    return node("Sup", as_term(body), index, guard or in_set(S, index))


def inf(body: Number, guard: Term | None = None, index: Term = h) -> Term:
    return node("Inf", as_term(body), index, guard or in_set(S, index))


def claim(conclusion: Term, *given: Term, converging: bool = True) -> Claim:
    """What is given about numbers is a hypothesis, and the rest is a premise. By default, each of
    its means, sums and extrema is taken to converge."""
    plain = [each for each in given if each.op in ("lt", "le", "gt", "ge", "eq", "ne")]
    premises = [each for each in given if each not in plain]
    premises += convergence(conclusion, *given) if converging else []
    integers = INTEGERS & conclusion.free.union(*[each.free for each in given])
    where = tuple(map(as_relation, plain))
    return Claim((as_relation(conclusion),), where, integers, tuple(dict.fromkeys(premises)))


def variate(body: Number, law: Term = P, index: Term = w) -> Term:
    return node("Variate", as_term(body), index, law)


def independent(body: Term, guard: Term, index: Term = i) -> Term:
    return node("Independent", body, index, guard)


same_law, disintegrates = map(operation, ("same_law", "disintegrates"))
