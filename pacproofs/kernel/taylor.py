"""Enclosures that use derivatives. Each first checks smoothness on the whole closed box."""

from __future__ import annotations

from functools import reduce
from operator import add, mul

import flint
from flint import arb, arb_series

from pacproofs.kernel.calculus import derivative, smoothness
from pacproofs.kernel.enclosures import EVERYTHING, Box, Enclosure
from pacproofs.kernel.intervals import Interval, around
from pacproofs.kernel.signs import within
from pacproofs.kernel.syntax import order_of
from pacproofs.kernel.terms import Refused, Term, variable

DEGREE = 8
"""Of the remainder term in Taylor's theorem."""


def closure(term: Term, box: Box) -> dict[Term, Interval]:
    sides = {x: box.get(x, EVERYTHING) for x in map(variable, sorted(term.free))}
    return {x: Interval(side.low, side.high) for x, side in sides.items()}


def is_smooth(term: Term, enclose: Enclosure) -> bool:
    """On the whole of a closed box, given that the term's constant parts have values."""
    try:
        facts = list(smoothness(term, term.free))
    except Refused:
        return False
    return all(enclose(t).signs and within(enclose(t).signs, signs) for t, signs in facts)


def mean_value_form(term: Term, box: Box) -> Interval:
    box = closure(term, box)
    enclose = Enclosure(box)
    if not all(side.bounded for side in box.values()) or not is_smooth(term, enclose):
        return EVERYTHING
    centre = {x: around(_middle(side)) for x, side in box.items()}
    changes = [enclose(derivative(term, x.name)) * (box[x] + -centre[x]) for x in box]
    return reduce(add, changes, Enclosure(centre)(term))


def taylor_form(term: Term, box: Box) -> Interval:
    """For a term in one variable."""
    weights, offsets = _taylor_coefficients(term, box)
    values = [weight * offsets.power(flint.fmpq(k)) for k, weight in enumerate(weights) if k]
    return reduce(add, values, weights[0])


def mean_of(term: Term, box: Box) -> Interval:
    """The mean over a bounded interval of a term in one variable, which has a value inside it."""
    plain = Enclosure(box)(term)
    weights, _ = _taylor_coefficients(term, box)
    if not weights[0].bounded:
        return Interval(plain.low, plain.high)
    # The remainder has an even degree, so that the mean value theorem for integrals applies.
    (side,) = closure(term, box).values()
    left, right = side.low - _middle(side), side.high - _middle(side)
    means = [
        weight * around(_mean_power(left, right, k))
        for k, weight in enumerate(weights[: DEGREE + 1])
    ]
    return reduce(add, means) & Interval(plain.low, plain.high)


def _mean_power(left: arb, right: arb, k: int) -> arb:
    """The mean of h^k from `left` to `right`."""
    return sum((left**i * right ** (k - i) for i in range(k + 1)), arb(0)) / (k + 1)


def _middle(side: Interval) -> arb:
    """An exact point of a bounded interval."""
    middle = ((side.low + side.high) / 2).mid()
    return middle if side.low <= middle <= side.high else side.low


def _taylor_coefficients(term: Term, box: Box) -> tuple[list[Interval], Interval]:
    """Those at the middle, then the next one on the box; and the offsets from the middle."""
    box = closure(term, box)
    side = next(iter(box.values()), EVERYTHING)
    if len(box) != 1 or not side.bounded or not is_smooth(term, Enclosure(box)):
        return [EVERYTHING], EVERYTHING
    middle = _middle(side)
    weights = _coefficients(term, middle)[:DEGREE]
    weights.append(_coefficients(term, side.low.union(side.high))[DEGREE])
    return [around(weight) for weight in weights], side + around(middle.neg(exact=True))


def _coefficients(term: Term, at: arb) -> list[arb]:
    known: dict[Term, arb_series] = {}

    def series(t: Term) -> arb_series:
        if t not in known:
            known[t] = expand(t)
        return known[t]

    def expand(t: Term) -> arb_series:
        if not t.free:
            values = Enclosure({})(t)
            return arb_series([values.low.union(values.high) if values.bounded else arb.nan()])
        if t.op == "variable":
            return arb_series([at, 1])
        if t.op in ("add", "mul"):
            return reduce(add if t.op == "add" else mul, map(series, t.args))
        u = series(t.args[t.op == "psi"])
        head = u.coeffs()[0] if len(u) else arb(0)
        # On a ball that reaches a singularity, Arb's series functions promise nothing.
        if t.op == "pow":
            q = t.args[1].value
            if q.q == 1 and 0 < q <= 64:
                return reduce(mul, [u] * int(q.p))
            _require(head > 0 or (head < 0 and q.q == 1))
            return u ** int(q.p) if q.q == 1 and abs(q) < 2**30 else (u.log() * arb(q)).exp()
        _require(head > 0 if t.op in ("log", "psi") else abs(head) < 1 or t.op != "asin")
        if t.op != "psi":
            result: arb_series = getattr(u, t.op)()
            return result
        flint.ctx.cap += order_of(t)
        outer = arb_series([head, 1]).lgamma()
        for _ in range(order_of(t)):
            outer = outer.derivative()
        flint.ctx.cap -= order_of(t)
        return outer(arb_series([0, *u.coeffs()[1:]], prec=u.prec))

    cap, flint.ctx.cap = flint.ctx.cap, DEGREE + 1
    try:
        result = series(term)
        _require(result.prec > DEGREE)  # coefficients beyond the length would read as 0
        return [*result.coeffs(), *[arb(0)] * (DEGREE + 1)][: DEGREE + 1]
    except (Refused, ValueError, ZeroDivisionError):
        return [arb.nan()] * (DEGREE + 1)
    finally:
        flint.ctx.cap = cap


def _require(condition: bool) -> None:
    if not condition:
        raise Refused("no Taylor series is known here")
