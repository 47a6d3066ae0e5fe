"""Seeded random terms, ranges and claims, most of them close to the edge between true and false."""

from __future__ import annotations

import math
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from benchmarks.soundness import oracle
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import PI, ZERO, E, Term, node, number, substitute, variable
from pacproofs.notation.plain import read_relations

LANDMARKS = sorted(
    {Fraction(k, 2) for k in range(-4, 5)} | set(map(Fraction, ("-3", "1/3", "3", "4", "7")))
)
SMOOTH = ("exp", "exp", "log", "log", "sqrt", "sin", "cos", "atan", "asin", "erfc")
OTHERS = ("abs", "abs", "floor", "ceil", "tan", "tanh", "cosh", "sinh", "erf", "acos", "lg", "neg")
DEGREES = [Fraction(q) for q in ("2", "2", "3", "4", "-1", "-2", "1/2", "1/3", "3/2", "-1/2", "0")]
ORDERS = ("<", "<=", "<=", ">", ">=", ">=")

TEMPLATES = [
    read_relations(text)[0]
    for text in (
        # Tight inequalities, each true on some range only.
        *("log(1 + a) <= a", "exp(a) >= 1 + a", "sin(a) <= a", "tan(a) >= a", "atan(a) <= a"),
        *("cos(a) >= 1 - a^2/2", "exp(a) <= 1 + a + a^2", "log(1 + a) >= a/(1 + a)", "a^2 >= a"),
        *("a + 1/a >= 2", "a^2 + b^2 >= 2*a*b", "sqrt(a*b) <= (a + b)/2", "floor(a) <= a"),
        *("abs(a + b) <= abs(a) + abs(b)", "(1 + a)^b >= 1 + a*b", "(1 - a)^b <= exp(-a*b)"),
        *("ceil(a) < a + 1", "sqrt(a + b) <= sqrt(a) + sqrt(b)", "a*log(a) >= a - 1", "2^a > a"),
        *("erfc(a) <= exp(-a^2)", "cosh(a) <= exp(a^2/2)", "factorial(a) >= (a/e)^a", "1/a < 1/b"),
        *("binomial(a, b) <= 2^a", "Sum(1/k, (k, 1, a)) <= 1 + log(a)", "a^b >= 0", "a^a >= a"),
        *("Sum(1/k^2, (k, 1, a)) <= 2 - 1/a", "Product(1 + 1/k, (k, 1, a)) >= a", "gamma(a) > 0"),
        # Identities that algebra systems apply beyond their ranges.
        *("sqrt(a^2) == a", "sqrt(a)^2 == a", "a/a == 1", "log(a*b) == log(a) + log(b)"),
        *("log(a^2) == 2*log(a)", "exp(log(a)) == a", "(a^2)^b == a^(2*b)", "(a^3)^(1/3) == a"),
        *("sqrt(a*b) == sqrt(a)*sqrt(b)", "asin(sin(a)) == a", "atan(a) + atan(1/a) == pi/2"),
        *("(a*b)^a == a^a*b^a", "a^(b + 1) == a*a^b", "0^a == 0", "(-1)^(2*a) == 1"),
        *("floor(a + b) == floor(a) + b", "gamma(a + 1) == a*gamma(a)", "abs(a*b) == a*abs(b)"),
        *("binomial(a, b) == binomial(a, a - b)", "Sum(k, (k, 1, a)) == a*(a + 1)/2"),
        *("Sum(1, (k, a, b)) == b - a + 1", "Sum(b^k, (k, 0, a - 1)) == (1 - b^a)/(1 - b)"),
        *("sqrt(1 - sin(a)^2) == cos(a)", "max(a, b)*a == max(a^2, a*b)", "log(1/a) == -log(a)"),
    )
]
COSTLY_TEMPLATES = [
    read_relations(text)[0]
    for text in (
        *("Integral(exp(-t^2), (t, 0, a)) <= a", "Integral(t^2, (t, a, b)) >= 0"),
        *("Integral(1/(1 + t^2), (t, a, oo)) <= 1/a", "Integral(cos(t), (t, 0, a)) == sin(a)"),
        *("Sum(a^k, (k, 0, oo)) == 1/(1 - a)", "Sum(1/2^k, (k, a, oo)) <= 2/2^a"),
    )
]


def constant(x: Fraction) -> Term:
    return number(x.numerator, x.denominator)


def term(random: Random, names: list[str], size: int, *, smooth: bool = False) -> Term:
    """A term of about this many operations. A `smooth` one has no corner, step or sum."""

    def part(share: int) -> Term:
        return term(random, names, share, smooth=smooth)

    if size <= 0:
        if names and random.random() < 0.7:
            return variable(random.choice(names))
        return random.choice([PI, E, *map(constant, LANDMARKS)])
    kind, left = random.random() * (0.8 if smooth else 1), random.randrange(size)
    if kind < 0.45:
        op = random.choice(("add", "sub", "sub", "mul", "mul", "div"))
        return node(op, part(left), part(size - 1 - left))
    if kind < 0.6:
        return part(size - 1) ** constant(random.choice(DEGREES))
    if kind < 0.8:
        return node(random.choice(SMOOTH), part(size - 1))
    if kind < 0.89:
        return node(random.choice(OTHERS), part(size - 1))
    if kind < 0.96:
        op = random.choice(("pow", "pow", "pow", "max", "min", "binomial"))
        return node(op, part(left), part(size - 1 - left))
    if kind < 0.98:
        return node(random.choice(("gamma", "factorial")), part(size - 1))
    index = random.choice(["k", "k", *names])
    body = term(random, [*names, index], min(size - 1, 2))
    ends = [number(random.randint(-1, 2)), node("floor", part(0))]
    random.shuffle(ends)
    return node(random.choice(("Sum", "Sum", "Product")), body, variable(index), *ends)


class Region(NamedTuple):
    where: tuple[Relation, ...]
    integers: frozenset[str]
    points: list[dict[str, Fraction]]
    """At, near and between the ends; not all of them are allowed."""


def _range(random: Random, x: Term, integer: bool) -> tuple[list[Relation], list[Fraction]]:
    low, high = sorted(random.choices([*LANDMARKS, *[Fraction(0)] * 5, Fraction(1)], k=2))
    if low == high and random.random() < 0.8:
        high += 2
    ops: list[Any] = random.choices(("<", "<="), k=2)
    where = [Relation(constant(low), ops[0], x), Relation(x, ops[1], constant(high))]
    if random.random() < 0.35:
        where, high = where[:1], low + random.choice((3, 30))
    if random.random() < 0.15:
        where, low = where[1:], high - 10
    if random.random() < 0.12:
        where.append(Relation(x, "!=", constant(random.choice([Fraction(0), low + 1]))))
    if integer:
        return where, [Fraction(k) for k in range(math.ceil(low), math.floor(high) + 1)] or [low]
    near = (high - low) / 10 ** random.choice((2, 6, 15))
    inner = [low + (high - low) * Fraction(random.randrange(1, 64), 64) for _ in range(4)]
    marks = [mark for mark in (Fraction(0), Fraction(1), Fraction(-1)) if low < mark < high]
    return where, [low, high, low + near, high - near, *marks, *inner]


def region(random: Random, names: list[str], count: int = 12) -> Region:
    integers = frozenset(name for name in names if random.random() < 0.25)
    where, columns = [], []
    for name in names:
        bounds, values = _range(random, variable(name), name in integers)
        where += bounds
        values = values * (count // len(values) + 1) if len(names) > 1 else values
        columns.append(random.sample(values, min(count, len(values))))
    if names and random.random() < 0.2:
        op: Any = random.choice((*ORDERS, "!="))
        where.append(Relation(term(random, names, 1), op, term(random, names, random.randrange(2))))
    points = [dict(zip(names, values, strict=True)) for values in zip(*columns, strict=True)]
    return Region(tuple(where), integers, points or [{}])


def _extreme(random: Random, body: Term, space: Region) -> Relation:
    """The term against its own value at the sample where it is least or greatest, or nearly so."""
    values = []
    for point in space.points:
        try:
            values.append((oracle.inexact(oracle.value(body, point)).middle, point))
        except (oracle.Undefined, oracle.Unsure):
            continue
    op: Any = random.choice(ORDERS)
    if not values:
        return Relation(body, op, ZERO)
    values.sort(key=lambda pair: pair[0], reverse=op.startswith("<"))
    level, point = values[min(random.choice((0, 0, 1)), len(values) - 1)]
    if random.random() < 0.5 or not abs(level) < 1e12:
        return Relation(body, op, substitute(body, {x: constant(point[x]) for x in point}))
    scale = 10 ** random.choice((0, 1, 3, 12))
    return Relation(body, op, number(int(oracle.mp.nint(level * scale)), scale))


def _variant(random: Random, names: list[str]) -> Relation:
    template = random.choice(COSTLY_TEMPLATES if random.random() < 0.01 else TEMPLATES)
    plain = dict(zip("ab", map(variable, (names[0], names[-1])), strict=True))
    values = {x: plain[x] if random.random() < 0.6 else term(random, names, 1) for x in "ab"}
    left, op, right = template.substitute(values)
    change = random.random()
    if change < 0.15:
        right += number(random.choice((1, -1)), 10**12)
    new: Any = random.choice((*ORDERS, "!=")) if change > 0.7 else op
    return Relation(left, new, right)


def claim(seed: int) -> tuple[Claim, list[dict[str, Fraction]]]:
    """A claim, and points at which to check it."""
    random = Random(seed)
    names = ["x", "y", "z"][: random.choice((1, 1, 1, 1, 2, 2, 2, 3))]
    space, kind = region(random, names), random.random()
    if kind < 0.4:
        link = _variant(random, names)
    elif kind < 0.85:
        link = _extreme(random, term(random, names, random.randint(1, 4)), space)
    else:
        op: Any = random.choice((*ORDERS, "!=", "=="))
        link = Relation(term(random, names, 3), op, term(random, names, random.randrange(3)))
    return Claim((link,), space.where, space.integers), space.points
