"""The triangle inequality for a function that is only said to be a norm."""

from __future__ import annotations

from functools import partial
from itertools import accumulate

from pacproofs.kernel.algebra import negate
from pacproofs.kernel.arrays import combination
from pacproofs.kernel.propositions import conjuncts
from pacproofs.kernel.signs import NONNEGATIVE, POSITIVE
from pacproofs.kernel.terms import MINUS_ONE, ONE, ZERO, Term, node
from pacproofs.notation.convexity import is_norm
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.linear_spans import LinearSpan, Vector, combined, quotient
from pacproofs.prover.moves.scope import atoms, slope


def subadditivity(lesson: Lesson) -> None:
    """If the goal's arrays are dependent, bound the norm that counts against it by the others."""
    where, term = lesson.where, lesson.goal.term
    values = [each for each in atoms(term) if each.op == "call" and len(each.args) == 1]
    values = [each for each in values if each.args[0].sort.is_array and each.sort.is_scalar]
    for name, sort in dict.fromkeys((each.name, each.args[0].sort) for each in values):
        *_, homogeneity, triangle = conjuncts(is_norm(name, sort))
        axioms = homogeneity, triangle
        if not all(lesson.knows(each, POSITIVE) for each in axioms):
            continue
        span: LinearSpan[Term] = LinearSpan(where, lesson.deducer.charge)
        for value in (each for each in values if (each.name, each.args[0].sort) == (name, sort)):
            weights = span.add(value, _parts(lesson, value.args[0]))
            relation = combined(where, {value: ONE}, MINUS_ONE, weights) if weights else {}
            for longest, weight in relation.items():
                if not where.shows(slope(where, term, longest), NONNEGATIVE):
                    others = [each for each in relation if each is not longest]
                    path = {e: quotient(where, negate(relation[e]), weight) for e in others}
                    length = sum((node("abs", factor) * e for e, factor in path.items()), ZERO)
                    with lesson.trying():
                        lesson.have(length - longest, NONNEGATIVE, partial(_along, path, *axioms))


def _parts(lesson: Lesson, array: Term) -> Vector:
    words = combination(array, lesson.where.simplify).items()
    return {node("mul", ONE, *word) if word else ONE: weight for word, weight in words}


def _along(path: dict[Term, Term], homogeneity: Term, triangle: Term, lesson: Lesson) -> None:
    """`path` has the factor of the array in each norm."""
    for value, factor in path.items():
        lesson.apply("specialise", homogeneity, (factor, value.args[0]))
    sides = [factor * value.args[0] for value, factor in path.items()]
    for reached, side in zip(accumulate(sides), sides[1:], strict=False):
        lesson.apply("specialise", triangle, (reached, side))
