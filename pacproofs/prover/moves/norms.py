"""Cauchy-Schwarz and the triangle inequality, for the Euclidean norms that occur."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import combinations, islice

from pacproofs.kernel.algebra import exponent, factors, negate
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.signs import NONNEGATIVE, NULL, Fact
from pacproofs.kernel.sorts import Sort
from pacproofs.kernel.terms import MINUS_ONE, ONE, Term, node, subterms, variable
from pacproofs.prover.moves.discriminants import ROOTS, TRIANGLE, learn_discriminant
from pacproofs.prover.moves.forms import CompletedSquare, completed, halves
from pacproofs.prover.moves.laws import Law
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.linear_spans import LinearSpan, combined
from pacproofs.prover.moves.scope import nearby_terms
from pacproofs.prover.moves.words import traces
from pacproofs.prover.shapes import is_root

MOST_NORMS = 6
MOST_PAIRS = 3


def _perfect_squares(where: Context, terms: Sequence[Term]) -> list[CompletedSquare]:
    forms = [completed(where, term) for term in dict.fromkeys(terms) if term.opaque]
    return [squares[0] for squares in forms if len(squares) == 1][:MOST_NORMS]


def normed(where: Context, terms: Sequence[Term]) -> list[CompletedSquare]:
    """What stands under a root, and is the square of an array."""
    return _perfect_squares(where, [part.args[0] for part in subterms(*terms) if is_root(part)])


def squared_factors(where: Context, term: Term) -> list[CompletedSquare]:
    """The factors of its products that are squares of arrays."""
    products = [part for part in subterms(term) if part.op in ("mul", "pow")]
    return _perfect_squares(where, [exponent(f)[0] for part in products for f in factors(part)])


@cache
def _laws(sort: Sort) -> tuple[Law, Law, Law]:
    """Cauchy-Schwarz with squares, the same with norms, and the triangle inequality."""
    u, v = variable("u", sort), variable("v", sort)
    a, b, c = node("inner", u, u), node("inner", u, v), node("inner", v, v)

    def form_at(s: Term, t: Term, lesson: Lesson) -> None:
        lesson.apply("square", s * u - t * v)
        lesson.conclude()

    def squared(lesson: Lesson) -> None:
        learn_discriminant(lesson, a, b, c, form_at)

    def with_norms(lesson: Lesson) -> None:
        squared(lesson)
        ROOTS.settle(lesson, a=a, b=b, c=c)

    def triangle(lesson: Lesson) -> None:
        squared(lesson)
        lesson.apply("square", u + v)
        TRIANGLE.settle(lesson, a=a, b=b, c=c)

    return (
        Law((), Fact(a * c - b * b, NONNEGATIVE), squared),
        Law((), Fact(node("norm", u) * node("norm", v) - b, NONNEGATIVE), with_norms),
        Law(
            (), Fact(node("norm", u) + node("norm", v) - node("norm", u + v), NONNEGATIVE), triangle
        ),
    )


def learn_cauchy_schwarz(lesson: Lesson, u: Term, v: Term) -> None:
    _laws(u.sort)[0].use(lesson, u=u, v=v)


def triangle(lesson: Lesson) -> None:
    """If some arrays add up to 0, none is longer than the others together."""
    where = lesson.where
    span: LinearSpan[Term] = LinearSpan(where, lesson.deducer.charge)
    squares = normed(where, nearby_terms(lesson.goal))
    for square in sorted(squares, key=lambda each: len(each.parts)):
        weights = span.add(square.array, square.parts)
        relation = combined(where, {square.array: ONE}, MINUS_ONE, weights) if weights else {}
        sides = [weight * array for array, weight in relation.items()]
        for longest in sides if len(sides) > 2 else ():
            with lesson.trying():
                _along(lesson, [side for side in sides if side is not longest])


def _along(lesson: Lesson, path: list[Term]) -> None:
    reached = path[0]
    for side in path[1:]:
        _laws(side.sort)[2].use(lesson, u=reached, v=side)
        reached = reached + side


def inner_products(lesson: Lesson) -> None:
    """Cauchy-Schwarz for two arrays whose norms occur, and whose inner product does too."""
    where, terms = lesson.where, nearby_terms(lesson.goal)
    present = set(traces(terms))
    if not present:
        return
    lesson.deducer.charge(sum(term.size for term in terms))
    with_norm = [square.array for square in normed(where, terms)]
    bounded = [negate(term) for term in terms[1:] if not where.shows(term, NULL)]
    squares = [*squared_factors(where, terms[0]), *_perfect_squares(where, bounded)]
    others = [square.array for square in squares]
    arrays = list(dict.fromkeys([*with_norm, *others, *halves(terms[0])]))

    def occurs(u: Term, v: Term) -> bool:
        crossed = set(traces([where.simplify(node("inner", u, v))]))
        own = set(traces([where.simplify(node("inner", each, each)) for each in (u, v)]))
        return crossed <= present and bool(crossed - own)

    pairs = ((u, v) for u, v in combinations(arrays, 2) if u.sort == v.sort and occurs(u, v))
    for u, v in islice(pairs, MOST_PAIRS):
        squared, with_norms, _ = _laws(u.sort)
        with lesson.trying():
            if u in with_norm or v in with_norm:
                with_norms.use(lesson, u=u, v=v)
                with_norms.use(lesson, u=-u, v=v)
            elif lesson.would_suffice(squared.at(u=u, v=v)):
                squared.use(lesson, u=u, v=v)
