"""The operator norm, and Cauchy-Schwarz for a form that is known to be semidefinite."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice, product

from pacproofs.kernel.binders import body_at
from pacproofs.kernel.signs import NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import (
    ZERO,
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
from pacproofs.prover.moves.norms import learn_cauchy_schwarz, normed, squared_factors
from pacproofs.prover.moves.scope import binders, calls, nearby_terms, true_propositions
from pacproofs.prover.moves.words import columns, letters, traces

MOST_PAIRS = 2


def operator_norms(lesson: Lesson) -> None:
    """|M z| <= |M| |z|, since z/|z| lies in the unit ball."""
    where, terms = lesson.where, nearby_terms(lesson.goal)
    suprema = [each for each in binders(terms, ("Sup",)) if each.args[1].sort.is_vector]
    if not suprema:
        return
    squares = [*normed(where, terms), *squared_factors(where, terms[0])]
    vectors = halves(terms[0])
    arrays = [*columns(traces(terms[:1])), *[each.array for each in squares], *vectors]
    present = set(traces(terms))
    for z, supremum in product(dict.fromkeys(arrays), suprema):
        x = fresh("x", lesson.goal.variables, supremum.args[1].sort)
        images = normed(where, [where.simplify(body_at(supremum, x))]) if z.sort == x.sort else []
        for image in (substitute(each.array, {x.name: z}) for each in images[:1]):
            if present.issuperset(traces([where.simplify(node("inner", image, image))])):
                with lesson.trying():
                    _learn_stretch(lesson, supremum, z, image)
                    present.update(traces([where.simplify(node("inner", z, z))]))
            elif paired := [u for u in vectors if _pairs_with(lesson, u, image)]:
                with lesson.trying():
                    _learn_stretch(lesson, supremum, z, image)
                    learn_cauchy_schwarz(lesson, paired[0], image)


def _pairs_with(lesson: Lesson, u: Term, v: Term) -> bool:
    """Whether the goal has their inner product."""
    found = traces([lesson.goal.term])
    return u.sort == v.sort and lesson.where.simplify(node("inner", u, v)) in found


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
    for statement, unknown, term in _forms(lesson) if vectors else ():
        form = partial(_form, term, unknown)
        fitting = [each for each in dict.fromkeys(vectors) if each.sort == unknown.sort]
        fitting = [each for each in fitting if where.simplify(form(each)) in found]
        for u, v in islice(combinations(fitting, 2), MOST_PAIRS):
            with lesson.trying():
                middle = where.simplify((form(u + v) - form(u) - form(v)) / 2)
                at_point = partial(_at_a_point, statement, u, v)
                learn_discriminant(lesson, form(u), middle, form(v), at_point)


def forms_at_products(lesson: Lesson) -> None:
    """A form is used at a vector such as M z, where it has a trace of the goal."""
    where, found = lesson.where, traces([lesson.goal.term])
    vectors = [each for each in columns(found) if each.op == "mul"]
    for (statement, unknown, term), v in product(_forms(lesson) if vectors else (), vectors):
        instance = where.simplify(_form(term, unknown, v)) if v.sort == unknown.sort else ZERO
        if not set(found).isdisjoint(traces([instance])) and not calls(term):
            with lesson.trying():
                lesson.apply("specialise", statement, (v,))
                for u in halves(lesson.goal.term):
                    if _pairs_with(lesson, u, v):
                        learn_cauchy_schwarz(lesson, u, v)


def _forms(lesson: Lesson) -> Iterator[tuple[Term, Term, Term]]:
    """The general facts that a term in one vector is not negative."""
    for statement in true_propositions(lesson.where, "ForAll"):
        unknowns, facts = opened(statement, lesson.goal.variables)
        if (
            len(unknowns) == len(facts) == 1
            and unknowns[0].sort.is_vector
            and facts[0].signs & POSITIVE
        ):
            yield statement, unknowns[0], facts[0].term


def _form(term: Term, unknown: Term, at: Term) -> Term:
    return substitute(term, {unknown.name: at})


def _at_a_point(statement: Term, u: Term, v: Term, s: Term, t: Term, lesson: Lesson) -> None:
    specialised(statement, (s * u - t * v,), lesson)
