"""Guessing a function whose derivative, or whose step G(k + 1) - G(k), is a given body."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from pacproofs.kernel.algebra import (
    add,
    distribute,
    exponent,
    factors,
    inverse,
    log,
    mul,
    negate,
    subtract,
    summands,
)
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.normal import expanded, factored
from pacproofs.kernel.signs import NEGATIVE, POSITIVE
from pacproofs.kernel.terms import HALF, ONE, ZERO, Refused, Term, node, number, replace, substitute
from pacproofs.search.shapes import atoms, collect, separate

MOST_ROUNDS = 14


@dataclass(frozen=True)
class Calculus:
    """Differences or derivatives in an index, on a context in which the index has its range."""

    where: Context
    index: Term
    discrete: bool

    def at(self, function: Term, place: Term) -> Term:
        return self.where.simplify(substitute(function, {self.index.name: place}))

    def change(self, function: Term) -> Term:
        if self.discrete:
            return subtract(self.at(function, add(self.index, ONE)), function)
        return derivative(function, self.index.name)

    def primitive(self, body: Term) -> Term | None:
        """By a constant multiple of a near guess; or else summand by summand, as by parts."""
        name = self.index.name
        whole = factored(self.where, body)
        if whole is ZERO or body.size > 300:
            return ZERO if whole is ZERO else None
        for seed in dict.fromkeys([*summands(body)[-3:], whole]):
            for guess in self._guesses(separate(seed, name)[1]):
                with suppress(Refused):
                    change = factored(self.where, self.change(guess))
                    ratio = factored(self.where, mul(whole, inverse(change)))
                    if name not in ratio.free and change is not ZERO:
                        return mul(ratio, guess)
        total, rest, done = ZERO, expanded(self.where, body), set()
        for _ in range(MOST_ROUNDS):
            groups = collect(rest, name)
            shape = max(groups, key=self._rank)
            step = self._by_parts(shape) if shape not in done else None
            if not step:
                return None
            done.add(shape)
            total = add(total, mul(groups[shape], step[0]))
            rest = expanded(self.where, subtract(rest, distribute(groups[shape], step[1])))
            left = {s: factored(self.where, weight) for s, weight in collect(rest, name).items()}
            rest = add(*[mul(weight, s) for s, weight in left.items()])
            if rest is ZERO:
                return total
        return None

    def _rank(self, shape: Term) -> tuple[float, ...]:
        """Integration by parts lowers the power of the logarithm, or else that of the index."""
        powers = [(base, float(q)) for base, q in map(exponent, factors(shape))]
        logs = sum(q for base, q in powers if base.op in ("log", "atan"))
        return logs, sum(q for base, q in powers if base is self.index), shape.order

    def _by_parts(self, shape: Term) -> tuple[Term, Term] | None:
        """A function whose change is the shape plus terms of lower rank, with that change."""
        for guess in self._guesses(shape):
            with suppress(Refused):
                change = expanded(self.where, self.change(guess))
                groups = collect(change, self.index.name)
                weight = factored(self.where, groups.pop(shape, ZERO))
                left = [s for s, w in groups.items() if factored(self.where, w) is not ZERO]
                if weight is not ZERO and all(
                    self._rank(s)[:2] < self._rank(shape)[:2] for s in left
                ):
                    return mul(guess, inverse(weight)), distribute(inverse(weight), change)
        return None

    def _guesses(self, shape: Term) -> Iterator[Term]:
        k, name = self.index, self.index.name
        bases = [base for base, _ in map(exponent, factors(shape)) if name in base.free]
        base, q = exponent(shape)
        if self.discrete:
            yield from (shape, mul(shape, k), *[mul(shape, b) for b in bases if b.op == "add"])
            argument = base.args[0] if base.op == "log" else base
            if (
                bases
                and not atoms(argument)
                and name not in (slope := derivative(argument, name)).free
            ):
                order = -q if base is argument else q - 1
                if order.q == 1 and (order > 0 or (order == 0 and base is not argument)):
                    yield node(
                        "psi", number(order), expanded(self.where, mul(argument, inverse(slope)))
                    )
            return
        yield mul(shape, k)
        for part in bases:
            with suppress(Refused):
                inner = part.args[0] if part.op in ("exp", "sin", "cos") else part
                divided = mul(shape, inverse(derivative(inner, name)))
                if part.op in ("sin", "cos"):
                    yield replace(divided, part, node("sin" if part.op == "cos" else "cos", inner))
                else:
                    yield divided if part.op == "exp" else mul(divided, part)
                sign = self.where.sign(part)
                if part is inner and sign in (POSITIVE, NEGATIVE):
                    yield log(part if sign == POSITIVE else negate(part))
                if part.op == "exp":  # a Gaussian: the exponent is -a*(k - b)^2 + c
                    slope = derivative(inner, name)
                    bend = negate(derivative(slope, name))
                    if name not in bend.free and self.where.shows(bend, POSITIVE):
                        yield self.where.simplify(node("erfc", -slope / (2 * bend) ** HALF))
