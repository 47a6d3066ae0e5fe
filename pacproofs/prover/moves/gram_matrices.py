"""Gram arguments: the squares of arrays are not negative, and the goal says which to look at."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from pacproofs.kernel.algebra import mul, subtract
from pacproofs.kernel.signs import NONNEGATIVE, POSITIVE
from pacproofs.kernel.terms import ONE, Term, node
from pacproofs.prover.moves.forms import completed, halves
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.linear_spans import monomials, quotient
from pacproofs.prover.moves.norms import normed
from pacproofs.prover.moves.scope import nearby_facts, nearby_terms
from pacproofs.prover.moves.targets import may_take_off
from pacproofs.prover.moves.words import traces

MOST_REMAINDERS = 8


def learn_square(lesson: Lesson, array: Term) -> None:
    with lesson.trying():
        if not lesson.knows(node("inner", array, array), NONNEGATIVE):
            lesson.apply("square", array)


def squares(lesson: Lesson) -> None:
    """Those that occur, and those that complete the goal's quadratic form."""
    where, terms = lesson.where, nearby_terms(lesson.goal)
    if not traces(terms):
        return
    lesson.deducer.charge(sum(term.size for term in terms))
    arrays = [square.array for square in completed(where, terms[0])]
    arrays += [square.array for square in normed(where, terms)]
    arrays += _as_written(lesson)
    for array in dict.fromkeys([*arrays, *[half for term in terms for half in halves(term)]]):
        learn_square(lesson, array)


def _as_written(lesson: Lesson) -> list[Term]:
    """In a difference of squares some terms cancel, and the rest does not show which they were."""
    present, found = set(traces([lesson.goal.term])), []
    for array in lesson.deducer.written_arrays():
        if array.op in ("add", "sub") and array.free <= lesson.goal.variables:
            own = set(traces([lesson.where.simplify(node("inner", array, array))]))
            if len(own - present) == 1 and len(own) > 2:
                found.append(array)
    return found


def squares_with_hypotheses(lesson: Lesson) -> None:
    """Those that complete a hypothesis, or what is left of the goal without a multiple of one."""
    where = lesson.where
    found = [completed(where, fact.term) for fact in nearby_facts(lesson.goal)]
    for remainder in islice(_remainders(lesson), MOST_REMAINDERS):
        lesson.deducer.charge(2 * remainder.size)
        parts = completed(where, remainder)
        if all(where.shows(square.weight, POSITIVE) for square in parts):
            found.append(parts)
    for square in (square for parts in found for square in parts):
        learn_square(lesson, square.array)


def _remainders(lesson: Lesson) -> Iterator[Term]:
    """Each multiple cancels an opaque monomial that the goal shares with a hypothesis."""
    where, term, signs = lesson.goal
    facts = [fact for fact in nearby_facts(lesson.goal) if traces([fact.term])]
    ours = monomials(where, term, lambda factor: factor.opaque) if facts else {}
    for fact in facts:
        theirs = monomials(where, fact.term, lambda factor: factor.opaque)
        shared = [each for each in theirs if each in ours and each is not ONE]
        for factor in dict.fromkeys(quotient(where, ours[each], theirs[each]) for each in shared):
            if may_take_off(where, factor, fact.signs, signs):
                yield subtract(term, mul(factor, fact.term))
