"""Seeded claims in the typed language: textbook facts, those facts barely spoilt, and noise."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from benchmarks.soundness import vocabulary as say
from benchmarks.soundness.typed_terms import Terms
from benchmarks.soundness.vocabulary import (
    IDENTITY,
    A,
    B,
    M,
    N,
    P,
    Q,
    S,
    T,
    X,
    Y,
    a,
    absolute,
    always,
    b,
    both,
    either,
    eq,
    every,
    exp,
    f,
    from_to,
    g,
    ge,
    gt,
    h,
    i,
    in_set,
    inf,
    inner,
    j,
    le,
    log,
    loss,
    lt,
    m,
    mean,
    n,
    norm,
    o,
    sqrt,
    sup,
    surely,
    total,
    total_over,
    trace,
    transpose,
    u,
    v,
    w,
    x,
    y,
    z,
)
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.operations import OPERATIONS
from pacproofs.kernel.propositions import COMPARISONS
from pacproofs.kernel.terms import ONE, ZERO, Term, node, number, substitute, with_args

Fact = tuple[Term, ...]
"""A conclusion, and then what it is true under."""


class Generated(NamedTuple):
    claim: Claim
    is_true: bool
    """Whether it is known to be, as an instance of a textbook fact."""


class Measure(NamedTuple):
    """A way to add up, to say a thing of every term, and two functions to do that with."""

    add_up: Callable[[Term], Term]
    throughout: Callable[[Term], Term]
    first: Term
    second: Term


def _shaped(random: Random, term: Term) -> Term:
    """A function of the term that has a value everywhere."""
    shapes = (term**2, absolute(term), term - 1, 2 * term, x * term, -term, f(term))
    return term if random.random() < 0.7 else random.choice(shapes)


def _measure(random: Random, kind: str) -> Measure:
    low = random.choice((1, 1, 0, m))
    add_up, index, guard, first, second = {
        "range": (lambda body: total(body, low), i, from_to(low, n), a, b),
        "set": (total_over, h, in_set(), X, Y),
        "mean": (mean, w, in_set(P, w), X, Y),
    }[kind]
    bodies = _shaped(random, first(index)), _shaped(random, second(index))
    return Measure(add_up, lambda body: every(index, guard, body), *bodies)


def _of_measures(random: Random) -> list[Fact]:
    add, everywhere, p, q = _measure(random, random.choice(("range", "range", "set", "mean")))
    return [
        (eq(add(p + q), add(p) + add(q)),),
        (eq(add(y * p - 2 * q), y * add(p) - 2 * add(q)),),
        (ge(add(p**2), 0),),
        (le(add(p), add(q)), everywhere(le(p, q))),
        (le(add(p), y * add(ONE)), everywhere(le(p, y))),
        (le(absolute(add(p)), add(absolute(p))),),
        (le(add(p * q) ** 2, add(p**2) * add(q**2)),),
        (le(2 * add(p * q), add(p**2) + add(q**2)),),
        (ge(add(sqrt(p)), 0), everywhere(ge(p, 0))),
        (le(add(log(p)), add(p - 1)), everywhere(gt(p, 0))),
        (le(add(p**2), add(p)), everywhere(both(le(0, p), le(p, 1)))),
        (le(add(p * q), y * add(p)), everywhere(ge(p, 0)), everywhere(le(q, y))),
    ]


def _of_sums(random: Random) -> list[Fact]:
    p = _shaped(random, a(i))

    def at(index: Term) -> Term:
        return substitute(p, {"i": index})

    return [
        (eq(total(at(i + 1) - p), at(n + 1) - at(ONE)), ge(n, 0)),
        (eq(total(p, 1, n + 1), total(p) + at(n + 1)), ge(n, 0)),
        (eq(total(at(i - 1)), total(p, 0, n - 1)),),
        (le(at(m), total(p)), ge(m, 1), le(m, n), every(i, from_to(1, n), ge(p, 0))),
        (le(total(p, 1, m), total(p)), le(m, n), every(i, from_to(1, n), ge(p, 0))),
        (le(total(p) ** 2, n * total(p**2)), ge(n, 0)),
        (eq(total(total(g(i, j), 1, m, j)), total(total(g(i, j)), 1, m, j)),),
        (eq(total(mean(loss(i, w))), mean(total(loss(i, w)))),),
        (
            le(total_over(X(h) ** 2), total_over(X(h) ** 2, in_set(T))),
            every(h, in_set(), in_set(T)),
        ),
        (le(X(o), total_over(X(h))), in_set(S, o), every(h, in_set(), ge(X(h), 0))),
    ]


def _of_means(random: Random) -> list[Fact]:
    _, _, p, q = _measure(random, "mean")
    return [
        (le(mean(p) ** 2, mean(p**2)),),
        (le(exp(mean(p)), mean(exp(p))),),
        (le(mean(log(p)), log(mean(p))), surely(gt(p, 0))),
        (eq(mean((p - mean(p)) ** 2), mean(p**2) - mean(p) ** 2),),
        (le(mean(ge(p, y)), mean(p) / y), gt(y, 0), surely(ge(p, 0))),
        (le(mean(ge(absolute(p), y)), mean(p**2) / y**2), gt(y, 0)),
        (le(mean(either(A(w), B(w))), mean(A(w)) + mean(B(w))),),
        (ge(mean(both(A(w), B(w))), mean(A(w)) + mean(B(w)) - 1),),
        (eq(mean(say.negation(A(w))), 1 - mean(A(w))),),
        (le(mean(gt(p, y)), mean(gt(q, y))), surely(le(p, q))),
        (le(mean(say.some(i, from_to(1, n), A(i, w))), total(mean(A(i, w)))),),
        (lt(mean(p), y), surely(lt(p, y))),
        (eq(mean(mean(X(w) * Y(h), Q, h)), mean(X(w)) * mean(Y(h), Q, h)),),
    ]


def _of_extrema(random: Random) -> list[Fact]:
    _, everywhere, p, q = _measure(random, "set")
    return [
        (le(sup(p + q), sup(p) + sup(q)),),
        (le(inf(p), sup(p)),),
        (le(substitute(p, {"h": o}), sup(p)), in_set(S, o)),
        (le(sup(p), y), everywhere(le(p, y))),
        (le(inf(p), inf(q)), everywhere(le(p, q))),
        (le(sup(p) - sup(q), sup(absolute(p - q))),),
        (eq(sup(p + y), sup(p) + y),),
        (le(sup(mean(loss(h, w))), mean(sup(loss(h, w)))),),
        (le(sup(inf(g(h, w), in_set(T, w), w)), inf(sup(g(h, w)), in_set(T, w), w)),),
        (le(sup(p**2), total_over(p**2)),),
        (le(total(a(i)), n * sup(a(i), from_to(1, n), i)), ge(n, 1)),
    ]


def _of_functions(random: Random) -> list[Fact]:
    point = random.choice((y, y + 1, 2 * y, a(n), ONE))
    steps = from_to(0, n - 1)
    increasing = always(every(y, le(x, y), le(f(x), f(y))))
    return [
        (ge(f(point) + f(x), 0), always(ge(f(x), 0))),
        (le(f(point) ** 2, 1), always(le(absolute(f(x)), 1))),
        (le(f(point), 1), ge(point, 2), every(x, ge(x, 2), le(f(x), 1))),
        (le(f(point), g(point)), always(le(f(x), g(x)))),
        (eq(f(x), f(point)), eq(x, point)),
        (le(f(point), f(point + 1)), increasing),
        (le(X(o), X(w)), in_set(S, w), every(h, in_set(), le(X(o), X(h)))),
        (le(a(n), a(0)), ge(n, 0), every(i, steps, le(a(i + 1), a(i)))),
        (le(a(n), a(0) + n * y), ge(n, 0), every(i, steps, le(a(i + 1), a(i) + y))),
        (le(a(n), a(0) / number(2) ** n), ge(n, 0), every(i, steps, le(a(i + 1), a(i) / 2))),
        (every(h, in_set(), le(X(h), y + 1)), every(h, in_set(), le(X(h), y))),
        (say.some(h, in_set(), ge(X(h), y)), in_set(S, o), ge(X(o), y)),
        (gt(y, 0), say.some(h, in_set(), lt(X(h) ** 2, y))),
        (ge(say.piecewise(gt(f(x), 0), sqrt(f(x)), -f(x)), 0),),
    ]


def _of_arrays(random: Random) -> list[Fact]:
    p = random.choice((u, u, u, u - z, x * u, M * u, say.gradient(u)))
    terms = say.iterate(i)
    return [
        (eq(norm(p - y * v) ** 2, norm(p) ** 2 - 2 * y * inner(p, v) + y**2 * norm(v) ** 2),),
        (le(inner(p, v), norm(p) * norm(v)),),
        (le(norm(p + v), norm(p) + norm(v)),),
        (le(norm(p + v) ** 2, 2 * norm(p) ** 2 + 2 * norm(v) ** 2),),
        (le(inner(p, v), norm(p) ** 2 / (2 * y) + y * norm(v) ** 2 / 2), gt(y, 0)),
        (eq(norm(y * p), absolute(y) * norm(p)),),
        (le(inner(p, v), y), le(norm(p), 1), le(norm(v), y)),
        (eq(inner(z, v), inner(p, v) - y * inner(v, v)), eq(z, p - y * v)),
        (eq(inner(M * p, v), inner(p, transpose(M) * v)),),
        (eq(trace(M * N), trace(N * M)),),
        (eq(transpose(M * N), transpose(N) * transpose(M)),),
        (eq((M + IDENTITY) * (M - IDENTITY), M * M - IDENTITY),),
        (ge(inner(p, transpose(M) * M * p), 0),),
        (eq(say.inverse(M) * M * p, p), say.ne(say.det(M), 0)),
        (eq(trace(p * transpose(v)), inner(p, v)),),
        (eq(inner(total(terms), v), total(inner(terms, v))),),
        (le(norm(total(terms)), total(norm(terms))),),
        (le(norm(mean(say.iterate(w))) ** 2, mean(norm(say.iterate(w)) ** 2)),),
    ]


TOPICS = (_of_measures, _of_sums, _of_means, _of_extrema, _of_functions, _of_arrays)
_SIBLINGS = [("le", "lt", "ge", "gt"), ("add", "sub"), ("Sup", "Inf"), ("ForAll", "Exists")]
_SIBLINGS += [("and", "or"), ("sqrt", "log", "abs", "exp"), ("transpose", "inverse")]


def _slip(random: Random, term: Term) -> Term:
    """The term with one small change somewhere in it, which keeps the sorts."""
    places = range(len(term.args))
    places = [place for place in places if place != 1 or not OPERATIONS[term.op].scope]
    if places and random.random() < 0.7:
        place, args = random.choice(places), list(term.args)
        args[place] = _slip(random, args[place])
        return with_args(term, tuple(args))
    for siblings in _SIBLINGS:
        if term.op in siblings and len(term.args) == (OPERATIONS[siblings[-1]].arity or 2):
            is_misfit = term.op == "transpose" and not term.sort.is_square
            return term if is_misfit else node(random.choice(siblings), *term.args)
    if term.op == "mul" and all(arg.sort.is_square for arg in term.args):
        return node("mul", *term.args[::-1])
    if term.sort.kind == "real":
        return random.choice((term + 1, term - 1, -term, 2 * term, term / 2, ZERO))
    return {P: Q, Q: P, S: T, T: S, u: v, v: u, M: N, N: M}.get(term, term)


def _nudged(random: Random, conclusion: Term) -> Term:
    """Made strict, reversed, or moved by very little."""
    if conclusion.op not in COMPARISONS or not conclusion.args[0].sort.is_scalar:
        return _slip(random, conclusion)
    left, right = conclusion.args
    if random.random() < 0.5:
        return node(random.choice(list(COMPARISONS)), left, right)
    tiny = number(random.choice((1, -1)), random.choice((10, 10**9)))
    return node(conclusion.op, left, random.choice((right + tiny, right * (1 + tiny))))


def _spoilt(random: Random, fact: Fact) -> Fact:
    parts, place, kind = list(fact), random.randrange(len(fact)), random.random()
    if kind < 0.3:
        parts[0] = _nudged(random, parts[0])
    elif kind < 0.6 and place:
        del parts[place]
    else:
        parts[place] = _slip(random, parts[place])
    return tuple(parts)


def _noise(random: Random) -> Fact:
    terms = Terms(random)
    given = [terms.proposition(2) for _ in range(random.choice((0, 0, 1, 2)))]
    side = terms.number(random.randint(1, 3))
    other = random.choice((ZERO, side, _slip(random, side), terms.number(1)))
    conclusion = node(random.choice(("le", "ge", "ge", "gt", "eq")), side, other)
    return conclusion if random.random() < 0.85 else terms.proposition(3), *given


def claim(seed: int) -> Generated:
    random = Random(f"typed {seed}")
    kind = random.random()
    if kind < 0.25:
        return Generated(say.claim(*_noise(random), converging=random.random() < 0.9), False)
    fact = random.choice(random.choice(TOPICS)(random))
    if kind < 0.5:
        return Generated(say.claim(*fact), True)
    return Generated(say.claim(*_spoilt(random, fact), converging=random.random() < 0.95), False)
