"""The mean of a product of independent factors, and means that equal laws make equal."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproofs.kernel.algebra import exp, factors, mul, summands
from pacproofs.kernel.axioms import AXIOMS
from pacproofs.kernel.binders import body_at
from pacproofs.kernel.goals import require
from pacproofs.kernel.signs import NULL
from pacproofs.kernel.terms import Refused, Term, fresh, node, number, subterms
from pacproofs.prover.moves.bounded import opened_mean
from pacproofs.prover.moves.families import BinderFamily
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.patterns import values_for
from pacproofs.prover.moves.scope import binders, nearby_terms, true_propositions
from pacproofs.prover.moves.term_facts import Said, stated

MOST_MEANS = 8


def independent_families(lesson: Lesson, term: Term) -> Iterator[Said]:
    """The statements of independence that may be about its parts."""
    return stated(lesson, "Independent", term)


def _places(lesson: Lesson, family: Term, factor: Term, outcome: Term) -> list[Term]:
    """The indices of the family's variates that occur in a factor."""
    parts, body = set(subterms(factor, under_binders=True)), family.args[0]
    if body.op == "Variate":
        known = lesson.goal.variables | factor.free - outcome.free
        index = fresh("j", known | outcome.free, family.args[1].sort)
        pattern = body_at(body_at(family, index), outcome)
        found = values_for(lesson.where, index, pattern, [factor], known)
        return [at for at in found if body_at(body_at(family, at), outcome) in parts]
    variates = []
    while body.op == "piecewise":
        _, first, body = body.args
        variates.append(first)
    values = [body_at(each, outcome) for each in (*variates, body) if each.op == "Variate"]
    return [number(place) for place, value in enumerate(values, 1) if value in parts]


def _pieces(monomial: Term) -> list[Term]:
    return [
        piece
        for factor in factors(monomial)
        for piece in (map(exp, summands(factor.args[0])) if factor.op == "exp" else [factor])
    ]


def _splits(lesson: Lesson, family: Term, body: Term, outcome: Term) -> Iterator[tuple[Term, ...]]:
    """A product of two factors, the index of the first's variate, and those of the second's."""
    is_inner = body.op == "trace" and body.args[0].op == "mul" and len(body.args[0].args) == 2
    if is_inner:
        row, column = body.args[0].args
        sides = [row.args[0] if row.op == "transpose" else node("transpose", row), column]
    pieces = sides if is_inner else _pieces(body)
    places = [_places(lesson, family, piece, outcome) for piece in pieces]
    for at in dict.fromkeys(each[0] for each in places if len(each) == 1):
        ours = [piece for piece, each in zip(pieces, places, strict=True) if each == [at]]
        rest = [piece for piece in pieces if piece not in ours]
        others = list(dict.fromkeys(other for each in places if each != [at] for other in each))
        if others and at not in others:
            product = node("inner", *ours, *rest) if is_inner else mul(*ours) * mul(*rest)
            yield product, at, *others


def learn_pair(lesson: Lesson, mean: Term, at: Term, *others: Term) -> None:
    """That the mean of a product of two is the product of their means."""
    for said in independent_families(lesson, mean):
        with lesson.trying():
            said.learn(lesson)
            lesson.cite("independent_pair", said.proposition, mean, at, *others)
            return
    raise Refused("the factors are not known to be independent")


def factorise(lesson: Lesson, mean: Term) -> None:
    """Learn that a mean is a product of two, and go on with the second."""
    outcome, body = opened_mean(lesson, mean)
    require(body.op in ("mul", "exp", "trace"), "it is no product")
    for said in independent_families(lesson, body):
        for product, *places in _splits(lesson, said.proposition, body, outcome):
            with lesson.trying():
                learn_pair(lesson, node("Mean", product, outcome, mean.args[2]), *places)
                with lesson.trying():
                    factorise(lesson, node("Mean", product.args[1], outcome, mean.args[2]))
                return
    raise Refused("no factor is independent of the others")


def products(lesson: Lesson) -> None:
    """For each product in the means nearby, once these are multiplied out."""
    waiting = []
    for mean in binders(nearby_terms(lesson.goal), ("Mean",)):
        family = BinderFamily(lesson, [mean])
        if mean.sort.is_scalar:
            vector = family.vector(body_at(mean, family.index))
            waiting += [family.binder(each) for each in vector if family.varies(each)]
    for mean in list(dict.fromkeys(waiting))[:MOST_MEANS]:
        with lesson.trying():
            factorise(lesson, mean)


def known_means(lesson: Lesson) -> list[Term]:
    """Those of the goal and its facts, and those that are said to converge."""
    found = binders(nearby_terms(lesson.goal), ("Mean",))
    found += [each.args[0] for each in true_propositions(lesson.where, "convergent")]
    return [each for each in dict.fromkeys(found) if each.op == "Mean"][: 2 * MOST_MEANS]


def transports(lesson: Lesson, source: Term, target: Term) -> Iterator[tuple[Term, Said]]:
    """What equal laws turn the first mean into, with variates that the second has."""
    for said in stated(lesson, "same_law", source, target):
        try:
            moved = AXIOMS["equal_laws"](said.proposition, source).args[0].args[1]
        except Refused:
            continue
        if lesson.where.simplify(moved) is not lesson.where.simplify(source):
            yield lesson.where.simplify(moved), said


def transport(source: Term, said: Said, lesson: Lesson) -> None:
    said.learn(lesson)
    lesson.cite("equal_laws", said.proposition, source)


def equal_means(lesson: Lesson) -> None:
    means = known_means(lesson)
    for source in means:
        for moved, said in list(transports(lesson, source, lesson.goal.term)):
            with lesson.trying():
                if moved in means or binders([moved.args[0]], ("Mean",)):
                    lesson.have(source - moved, NULL, partial(transport, source, said))
