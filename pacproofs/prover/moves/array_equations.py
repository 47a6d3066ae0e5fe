"""Using equations between arrays inside traces: hypotheses, symmetry, and inverses of sums."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import permutations

from pacproofs.kernel.arrays import Word, combination, is_compound
from pacproofs.kernel.goals import require
from pacproofs.kernel.signs import NONZERO, NULL, Fact
from pacproofs.kernel.sorts import Sort
from pacproofs.kernel.terms import ONE, Term, array_constant, node, subterms, variable
from pacproofs.prover.moves.forms import completed
from pacproofs.prover.moves.laws import Law
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.linear_spans import LinearSpan, Vector
from pacproofs.prover.moves.scope import nearby_terms
from pacproofs.prover.moves.words import cofactors, letters, product, traces

MOST_ROUNDS = 4
Justification = Callable[[Term, Lesson], None]
"""Proves that the inner product of an array with a null array is 0."""


def reduce_traces(lesson: Lesson) -> None:
    """Add to a trace what is 0, if that cancels an inverse or leaves only smaller traces."""
    for _ in range(MOST_ROUNDS):
        before = lesson.goal
        found = traces(nearby_terms(before))
        for null, justification in _null_arrays(lesson, found) if found else ():
            for trace in found:
                with lesson.trying():
                    _reduce(lesson, trace, null, justification)
        if lesson.goal.term is before.term:
            return


def resolvents(lesson: Lesson) -> None:
    """Relate the inverse of M = A + B to that of A, by 1/M = 1/A - (1/A) B (1/M)."""
    found = traces([lesson.goal.term])
    inverses = [part for part in subterms(*found) if part.op == "inverse"]
    for whole, part in permutations(inverses, 2):
        matrix = whole.args[0]
        if (part.args[0],) not in combination(matrix, lesson.where.simplify):
            continue
        for cofactor in (each for trace in found for each in cofactors(trace, (whole,))):
            factor = node("transpose", part) * cofactor
            with lesson.trying():
                term = node("inner", factor, _cancelled(matrix, on_left=False))
                lesson.have(term, NULL, partial(_by_inverse, matrix, False, factor))


def _written(lesson: Lesson) -> list[Term]:
    arrays = lesson.deducer.written_arrays()
    return [each for each in arrays if each.op == "sub" and each.free <= lesson.goal.variables]


def sums_of_equations(lesson: Lesson) -> None:
    """An equation between matrices that is a combination of others."""
    where, span = lesson.where, LinearSpan[Term](lesson.where, lesson.deducer.charge)
    arrays = _written(lesson) if lesson.goal.signs == NULL else []
    for wanted in (
        each for each in arrays if where.simplify(node("inner", each, each)) is lesson.goal.term
    ):
        for null in (each for each in arrays if each.sort == wanted.sort):
            if lesson.knows(node("inner", null, null), NULL):
                span.add(null, _words(lesson, null))
        weights, rest = span.express(_words(lesson, wanted))
        require(not rest, "it is no combination of the equations")
        for null, weight in weights.items():
            method = partial(_by_hypothesis, null, weight * wanted)
            lesson.apply("parts", node("inner", weight * wanted, null), NULL, NULL, by=method)
        return


def _words(lesson: Lesson, array: Term) -> Vector:
    parts = combination(array, lesson.where.simplify)
    return {product(word) if word else ONE: weight for word, weight in parts.items()}


def _null_arrays(lesson: Lesson, found: list[Term]) -> Iterator[tuple[Term, Justification]]:
    where = lesson.where
    arrays = [part for part in subterms(*found) if part.sort.is_square and not is_compound(part)]
    nulls = [each - node("transpose", each) for each in arrays]
    for term, signs in where.facts:
        if signs == NULL and term.opaque:
            nulls += [square.array for square in completed(where, term)[:1]]
    nulls += _written(lesson)
    for null in nulls:
        if lesson.knows(node("inner", null, null), NULL):
            yield null, partial(_by_hypothesis, null)
    for each in arrays:
        if each.op == "inverse" and is_compound(each.args[0]):
            for on_left in (True, False):
                yield _cancelled(each.args[0], on_left), partial(_by_inverse, each.args[0], on_left)


def _reduce(lesson: Lesson, trace: Term, null: Term, justification: Justification) -> None:
    where = lesson.where
    parts = combination(null, where.simplify)
    usable = [word for word in parts if word and where.shows(parts[word], NONZERO)]
    has_inverse = () in parts and all(map(_has_inverse, filter(None, parts)))
    for word in sorted(usable, key=_rank)[-1:] if has_inverse else usable:
        for cofactor in cofactors(trace, word):
            lesson.deducer.charge(trace.size + null.size)
            factor = cofactor / parts[word]
            value = where.simplify(trace - node("inner", factor, null))
            if has_inverse or all(_precedes(each, trace) for each in traces([value])):
                lesson.replace(trace, value, partial(justification, factor))
                return


def _has_inverse(word: Word) -> bool:
    return any(letter.op == "inverse" for letter in word)


def _rank(word: Word) -> list[int]:
    """Its letters, the largest first. No word can be made smaller for ever."""
    plain = [letter.args[0] if letter.op == "transpose" else letter for letter in word]
    return sorted((letter.order for letter in plain), reverse=True)


def _precedes(first: Term, second: Term) -> bool:
    ranks = [(_rank(letters(trace.args[0])), trace.order) for trace in (first, second)]
    return ranks[0] < ranks[1]


@cache
def _orthogonality(sort: Sort) -> Law:
    f, w = variable("f", sort), variable("w", sort)
    return Law(
        (Fact(node("inner", w, w), NULL),),
        Fact(node("inner", f, w), NULL),
        lambda lesson: lesson.apply("rewrite", w, array_constant("zero", sort)),
    )


def _by_hypothesis(null: Term, factor: Term, lesson: Lesson) -> None:
    _orthogonality(null.sort).settle(lesson, f=factor, w=null)


def _cancelled(matrix: Term, on_left: bool) -> Term:
    inverse, identity = node("inverse", matrix), array_constant("identity", matrix.sort)
    return (inverse * matrix if on_left else matrix * inverse) - identity


def _by_inverse(matrix: Term, on_left: bool, factor: Term, lesson: Lesson) -> None:
    """The normal form cancels a letter against its inverse, so the matrix is given a name."""
    f, m = variable("f", matrix.sort), variable("m", matrix.sort)
    law = Law((), Fact(node("inner", f, _cancelled(m, on_left)), NULL))
    law.settle(lesson, f=factor, m=matrix)
