"""Where the axioms apply: coordinates, the integral of a tail, and the order of two means."""

from __future__ import annotations

from functools import partial
from itertools import combinations

from pacproofs.kernel.axioms import AXIOMS
from pacproofs.kernel.operations import BINDERS
from pacproofs.kernel.signs import NULL
from pacproofs.kernel.terms import Term
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.norms import normed
from pacproofs.prover.moves.scope import binders, calls, nearby_terms, symbols
from pacproofs.prover.moves.words import product, readings, traces, transposed

MOST_PRODUCTS = 6


def _equation(axiom: str, *terms: Term) -> tuple[Term, ...]:
    """The two sides of its conclusion."""
    return AXIOMS[axiom](*terms).args[0].args


def _cite(axiom: str, terms: tuple[Term, ...], lesson: Lesson) -> None:
    lesson.cite(axiom, *terms)


def learn_equation(lesson: Lesson, axiom: str, *terms: Term) -> None:
    with lesson.trying():
        left, right = _equation(axiom, *terms)
        lesson.have(left - right, NULL, partial(_cite, axiom, terms))


def coordinates(lesson: Lesson) -> None:
    """Beside coordinates, as in the norms l1 and l-infinity, inner products are written as sums."""
    where, terms = lesson.where, nearby_terms(lesson.goal)
    sorts = {each.sort for term in terms for each in calls(term) if each.op == "basis"}
    if not sorts:
        return
    if not binders(terms, BINDERS):
        terms = terms[:1]
    arrays = [square.array for square in normed(where, terms) if len(square.parts) > 1]
    arrays = [array for array in arrays if array.sort in sorts]
    for array in arrays:
        learn_equation(lesson, "coordinates", array, array)
    in_norms = traces([where.simplify(_equation("coordinates", each, each)[0]) for each in arrays])
    for trace in [each for each in traces(terms) if each not in in_norms][:MOST_PRODUCTS]:
        word = next((word for word in readings(trace) if word[-1].sort in sorts), ())
        if len(word) > 1 and not any(each.op == "basis" for each in calls(trace)):
            pair = product(transposed(word[:-1])), word[-1]
            with lesson.trying():
                total = _equation("coordinates", *pair)[1]
                lesson.replace(trace, total, partial(_cite, "coordinates", pair))


def tail_integrals(lesson: Lesson) -> None:
    """For a mean beside an integral of probabilities."""
    terms = nearby_terms(lesson.goal)
    integrals = [each for each in binders(terms, ("Integral",)) if each.opaque]
    for mean in binders(terms[:1], ("Mean",)):
        if any(symbols(mean) & symbols(integral) for integral in integrals):
            learn_equation(lesson, "tail_integral", mean)


def fubini(lesson: Lesson) -> None:
    """For a mean of a mean, beside one in the other order."""
    means = binders(nearby_terms(lesson.goal), ("Mean",))
    nested = [mean for mean in means if mean.args[0].op == "Mean"]
    for first, second in combinations(nested, 2):
        if (first.args[2], first.args[0].args[2]) == (second.args[0].args[2], second.args[2]):
            learn_equation(lesson, "fubini", first)
            learn_equation(lesson, "fubini", second)
            return
