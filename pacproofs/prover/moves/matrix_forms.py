"""The operator norm, and Cauchy-Schwarz for a form that is known to be semidefinite."""

from __future__ import annotations

from functools import partial
from itertools import combinations, islice

from pacproofs.kernel.binders import body_at
from pacproofs.kernel.signs import NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import (
    Term,
    array_constant,
    fresh,
    node,
    replace_everywhere,
    substitute,
)
from pacproofs.prover.moves.discriminants import learn_discriminant
from pacproofs.prover.moves.forms import halves
from pacproofs.prover.moves.general_facts import opened, specialised
from pacproofs.prover.moves.laws import Law
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.norms import normed, squared_factors
from pacproofs.prover.moves.scope import binders, nearby_terms, true_propositions
from pacproofs.prover.moves.words import letters, traces

MOST_PAIRS = 2


def operator_norms(lesson: Lesson) -> None:
    """|M z| <= |M| |z|, since z/|z| lies in the unit ball."""
    where, terms = lesson.where, nearby_terms(lesson.goal)
    for supremum in (each for each in binders(terms, ("Sup",)) if each.args[1].sort.is_vector):
        x = fresh("x", lesson.goal.variables, supremum.args[1].sort)
        images = normed(where, [where.simplify(body_at(supremum, x))])
        squares = [*normed(where, terms), *squared_factors(where, terms[0])]
        arrays = [*[square.array for square in squares], *halves(terms[0])]
        for z in dict.fromkeys(each for each in arrays if images and each.sort == x.sort):
            image = substitute(images[0].array, {x.name: z})
            if set(traces([where.simplify(node("inner", image, image))])) <= set(traces(terms)):
                with lesson.trying():
                    _learn_stretch(lesson, supremum, z, image)


def _learn_stretch(lesson: Lesson, supremum: Term, z: Term, image: Term) -> None:
    length = node("inner", z, z)

    def at_zero(inner: Lesson) -> None:
        inner.have(node("inner", image, image), NULL, partial(_vanishes, z, image))

    def by_scaling(inner: Lesson) -> None:
        inner.apply("cases", length, (NONPOSITIVE, POSITIVE), by=at_zero)
        inner.apply("member", supremum, z / node("norm", z), fresh("i", inner.goal.variables).name)

    lesson.apply("square", z)
    lesson.apply("square", image)
    lesson.have(supremum**2 * length - node("inner", image, image), NONNEGATIVE, by_scaling)


def _vanishes(z: Term, image: Term, lesson: Lesson) -> None:
    """With z as one letter, it can be rewritten to the zero vector."""
    w = fresh("w", lesson.goal.variables, z.sort)
    general = replace_everywhere(image, {z: w})
    law = Law(
        (Fact(node("inner", w, w), NULL),),
        Fact(node("inner", general, general), NULL),
        lambda inner: inner.apply("rewrite", w, array_constant("zero", w.sort)),
    )
    law.settle(lesson, **{w.name: z})


def semidefinite_forms(lesson: Lesson) -> None:
    """For two vectors whose values under the form are both among the goal's traces."""
    where, found = lesson.where, traces([lesson.goal.term])
    vectors = [each for trace in found for each in letters(trace.args[0]) if each.sort.is_vector]
    for statement in true_propositions(where, "ForAll") if vectors else ():
        unknowns, facts = opened(statement, lesson.goal.variables)
        if len(unknowns) != 1 or len(facts) != 1 or not facts[0].signs & POSITIVE:
            continue
        form = partial(_form, facts[0].term, unknowns[0])
        fitting = [each for each in dict.fromkeys(vectors) if each.sort == unknowns[0].sort]
        fitting = [each for each in fitting if where.simplify(form(each)) in found]
        for u, v in islice(combinations(fitting, 2), MOST_PAIRS):
            with lesson.trying():
                middle = where.simplify((form(u + v) - form(u) - form(v)) / 2)
                at_point = partial(_at_a_point, statement, u, v)
                learn_discriminant(lesson, form(u), middle, form(v), at_point)


def _form(term: Term, unknown: Term, at: Term) -> Term:
    return substitute(term, {unknown.name: at})


def _at_a_point(statement: Term, u: Term, v: Term, s: Term, t: Term, lesson: Lesson) -> None:
    specialised(statement, (s * u - t * v,), lesson)
