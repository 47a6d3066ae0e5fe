"""Derivatives, and the conditions under which they exist."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache

from flint import fmpq

from pacproofs.kernel.algebra import (
    CACHE_SIZE,
    add,
    distribute,
    exp,
    inverse,
    log,
    mul,
    negate,
    power,
    subtract,
    summands,
)
from pacproofs.kernel.signs import NONZERO, POSITIVE, Fact
from pacproofs.kernel.syntax import order_of
from pacproofs.kernel.terms import (
    HALF,
    ONE,
    PI,
    TWO,
    ZERO,
    Refused,
    Term,
    node,
    number,
    replace,
    substitute,
    subterms,
    variable,
)

_SLOPES: dict[str, Callable[[Term], Term]] = {
    "exp": exp,
    "log": inverse,
    "sin": lambda u: node("cos", u),
    "cos": lambda u: negate(node("sin", u)),
    "asin": lambda u: power(subtract(ONE, power(u, TWO)), negate(HALF)),
    "atan": lambda u: inverse(add(ONE, power(u, TWO))),
    "erfc": lambda u: mul(number(-2), power(PI, negate(HALF)), exp(negate(power(u, TWO)))),
}


def smoothness(term: Term, names: frozenset[str]) -> Iterator[Fact]:
    """Conditions that make a simplified term smooth in these variables, innermost first.

    Only operations that are continuous on their whole domain get through. So the term is also
    continuous at an end of a segment of smoothness, provided that it has a value there.
    """
    for part in sorted(subterms(term), key=lambda t: t.order):
        if part.free.isdisjoint(names) or part.op in ("variable", "add", "mul"):
            continue
        if part.op == "pow" and part.args[1].op == "number":
            q = part.args[1].value
            if q.q != 1 or q < 0:
                yield Fact(part.args[0], NONZERO if q.q == 1 else POSITIVE)
        elif part.op in ("log", "psi"):
            yield Fact(part.args[-1], POSITIVE)
        elif part.op == "asin":
            yield Fact(subtract(ONE, power(part.args[0], TWO)), POSITIVE)
        elif part.op == "Integral":
            body, index = part.args[:2]
            end = moving_end(part, names)
            yield Fact(node("finite", part), POSITIVE)
            for inner in sorted(subterms(body), key=lambda t: -t.order):
                if inner.op == "pow" and inner.args[1].op != "number":  # read it as exp(b*log(a))
                    yield Fact(substitute(inner.args[0], {index.name: end}), POSITIVE)
                    body = replace(
                        body, inner, node("exp", mul(inner.args[1], node("log", inner.args[0])))
                    )
            for inner, signs in smoothness(body, index.free):
                yield Fact(substitute(inner, {index.name: end}), signs)
        elif part.op not in _SLOPES:
            raise Refused(f"{part.op} is not smooth")


def moving_end(integral: Term, names: frozenset[str]) -> Term:
    """The one place where these variables occur. With two moving ends an integral can jump."""
    body, index, *ends = integral.args
    moving = [end for end in ends if end.free & names]
    if len(moving) != 1 or (body.free - index.free) & names:
        raise Refused("an integral can be differentiated only in one of its ends")
    return moving[0]


@lru_cache(CACHE_SIZE)
def derivative(term: Term, name: str) -> Term:
    """The derivative, wherever the conditions of `smoothness` hold."""
    op, args = term.op, term.args
    if name not in term.free or op == "variable":
        return ONE if name in term.free else ZERO
    if op == "add":
        return add(*[derivative(arg, name) for arg in args])
    if op == "mul":
        others = [(arg, args[:i] + args[i + 1 :]) for i, arg in enumerate(args)]
        return add(*[mul(derivative(arg, name), *rest) for arg, rest in others])
    if op == "pow" and args[1].op == "number":
        return mul(args[1], power(args[0], number(args[1].value - 1)), derivative(args[0], name))
    if op == "psi":
        return mul(node("psi", number(order_of(term) + 1), args[1]), derivative(args[1], name))
    if op == "Integral":
        end = moving_end(term, frozenset([name]))
        slope = mul(substitute(args[0], {args[1].name: end}), derivative(end, name))
        return slope if end is args[3] else negate(slope)
    if op in _SLOPES:
        return mul(_SLOPES[op](args[0]), derivative(args[0], name))
    raise Refused(f"{op} is not smooth")


def stirling_series(order: int, length: int, argument: Term) -> Term:
    """The `order`-th derivative of Stirling's series for log(gamma), with `length` corrections.

    For a positive argument, psi(order, argument) exceeds it strictly if order + length is even,
    and is strictly less otherwise: (-1)^length times the remainder is completely monotonic
    (Alzer, Math. Comp. 66 (1997), Theorem 8).
    """
    if not 0 <= length <= 32:
        raise Refused("Stirling's series has 0 to 32 corrections")
    u = variable("u")
    series = add(distribute(log(u), subtract(u, HALF)), negate(u), mul(HALF, log(mul(TWO, PI))))
    for k in range(2, 2 * length + 1, 2):
        series = add(series, mul(number(fmpq.bernoulli(k), k * (k - 1)), power(u, number(1 - k))))
    for _ in range(order):
        series = add(*[derivative(part, "u") for part in summands(series)])
    return substitute(series, {"u": argument})
