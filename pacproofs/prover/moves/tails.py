"""Markov's inequality in its general form, which includes Chebyshev's; and Chernoff's method.

If g >= 0, and g >= c on an event, then c P(event) <= E g. Here c is the value of g at the edge of
the event.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice, permutations
from typing import NamedTuple

from pacproofs.kernel.algebra import mul, negate, subtract
from pacproofs.kernel.binders import body_at
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import require
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import ANY_SIGN, NONNEGATIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import (
    ONE,
    ZERO,
    Term,
    fresh,
    node,
    replace,
    substitute,
    subterms,
)
from pacproofs.prover.moves.discriminants import learn_discriminant
from pacproofs.prover.moves.families import BinderFamily, FamilyMember, Weights, families, total
from pacproofs.prover.moves.general_facts import opened
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.linear_spans import combined, quotient
from pacproofs.prover.moves.scope import atoms, binders, slope, true_propositions
from pacproofs.prover.moves.signs import learn_signs
from pacproofs.prover.moves.targets import undone
from pacproofs.prover.shapes import multiplier
from pacproofs.prover.solving import roots

MOST_BOUNDS = 4


class Edge(NamedTuple):
    """An event starts or stops where this random atom has this value."""

    atom: Term
    value: Term

    def height(self, family: BinderFamily, body: Term) -> Term | None:
        """The value of a body there, if it is not random."""
        where = family.where
        value = factored(where, where.simplify(replace(body, self.atom, self.value)))
        return None if family.varies(value) or value is ZERO else value


def _comparisons(body: Term) -> list[Term]:
    return [atom for atom in atoms(body) if atom.op == "le"]


def _events(lesson: Lesson) -> Iterator[tuple[BinderFamily, FamilyMember, list[Edge]]]:
    """The goal's probabilities of one comparison."""
    for family in families(lesson):
        for member in family.members if family.first.op != "Integral" else ():
            found = _comparisons(member.body)
            if member.value in atoms(lesson.goal.term) and len(found) == 1:
                yield family, member, _edges(family, found[0].args[1])


def _edges(family: BinderFamily, margin: Term) -> list[Edge]:
    random = [atom for atom in atoms(margin) if family.varies(atom)]
    kinks = [part for part in subterms(margin) if part.op == "abs" and family.varies(part)]
    branches = [replace(margin, k, side * k.args[0]) for k in kinks[:1] for side in (1, -1)]
    x = fresh("x", family.where.variables | margin.free)
    family.charge(4 * margin.size)
    return [
        Edge(atom, value)
        for atom in random[:1]
        for branch in branches or [margin]
        for value in roots(family.where, family.where.simplify(replace(branch, atom, x)), x.name)
    ]


def markov(lesson: Lesson) -> None:
    _at_best_rates(lesson)
    for family, event, edges in _events(lesson):
        others = [member for member in family.members if not _comparisons(member.body)]
        single, double = _bounds(family, event, edges, others)
        useful = (w for w in double if lesson.would_suffice(Fact(total(w), NONNEGATIVE)))
        rate = multiplier(lesson.goal.term, event.value)
        is_likely = family.first.op == "Mean" and lesson.where.shows(rate, POSITIVE)
        for weights in [*single[:MOST_BOUNDS], *islice(useful, MOST_BOUNDS)]:
            with lesson.trying():
                learn_signs(lesson, binders([weights[event]], ("Mean",)), strict=True)
                family.learn(
                    lesson, _opposite(event, weights) if is_likely else weights, NONNEGATIVE
                )


def _opposite(event: FamilyMember, weights: Weights) -> Weights:
    """An event is shown to be likely by a bound on its complement."""
    return {**weights, event: negate(weights[event]), FamilyMember(ONE, ONE): weights[event]}


def _bounds(
    family: BinderFamily, event: FamilyMember, edges: list[Edge], others: list[FamilyMember]
) -> tuple[list[Weights], list[Weights]]:
    """By one mean; and, for an event with two tails, by two means that each bound one."""
    heights = {member: [edge.height(family, member.body) for edge in edges] for member in others}
    even = {member: values[0] for member, values in heights.items() if len(set(values)) == 1}
    single: list[Weights] = [{m: ONE, event: negate(h)} for m, h in even.items() if h]
    double: list[Weights] = []
    for first, second in permutations([member for member in others if member not in even], 2):
        if len(edges) == 2 and (left := heights[first][0]) and (right := heights[second][1]):
            double.append({first: right, second: left, event: negate(mul(left, right))})
    return single, double


def second_moment_method(lesson: Lesson) -> None:
    """(E Y)^2 <= P(Y > 0) E Y^2, if E Y >= 0. That gives Cantelli's and Paley-Zygmund's bounds."""
    for family, event, _ in list(_events(lesson)):
        margin = _comparisons(event.body)[0].args[1]
        has_moments = any(not _comparisons(member.body) for member in family.members)
        for side in (Fact(margin, NONNEGATIVE), Fact(-margin, POSITIVE)) if has_moments else ():
            with lesson.trying():
                _learn_second_moment(lesson, family, side)


def _learn_second_moment(lesson: Lesson, family: BinderFamily, event: Fact) -> None:
    (y, signs), span = event, family.span()[0]
    chance = node("le" if signs & NULL else "lt", ZERO, y)
    parts, rests = zip(
        *[span.express(family.vector(each)) for each in (chance, y, y**2)], strict=True
    )
    require(not any(rests), "the moments do not occur")
    a, b, c = (factored(lesson.where, total(each)) for each in parts)
    hoped = [Fact(each, NONNEGATIVE) for each in (a, b, c, a * c - b * b)]
    require(lesson.where.sign(b) & POSITIVE and lesson.would_suffice(*hoped), "it is of no use")
    lesson.have(b, NONNEGATIVE)

    def form_at(s: Term, t: Term, inner: Lesson) -> None:
        weights: Weights = {}
        for factor, part in zip((s * s, -2 * s * t, t * t), parts, strict=True):
            weights = combined(family.where, weights, family.where.simplify(factor), part)
        family.compare(inner, weights, partial(by_cases, s, t))

    def by_cases(s: Term, t: Term, inner: Lesson) -> None:
        """The form is a square where Y > 0, and has no negative term elsewhere."""

        def as_a_square(case: Lesson) -> None:
            case.goal = case.plan.rewrite(case.goal, (s - t * y) ** 2)

        inner.apply("cases", y, (signs, ANY_SIGN - signs), by=as_a_square)
        inner.goal = inner.plan.rewrite(inner.goal, t * t * y * y - 2 * s * t * y)

    learn_discriminant(lesson, a, b, c, form_at)


def _at_best_rates(lesson: Lesson) -> None:
    """A bound on E exp(s X) for all s is used at the s that is best for the edge of an event."""
    for family, _, edges in _events(lesson):
        for statement in true_propositions(lesson.where, "ForAll"):
            unknowns, facts = opened(statement, lesson.goal.variables | family.index.free)
            if len(unknowns) != 1 or len(facts) != 1 or not unknowns[0].sort.is_scalar:
                continue
            for edge in edges:
                with lesson.trying():
                    for best in _best_rates(family, facts[0].term, unknowns[0], edge):
                        if not lesson.knows(
                            substitute(facts[0].term, {unknowns[0].name: best}), NONNEGATIVE
                        ):
                            lesson.apply("specialise", statement, (best,))


def moment_bound(where: Context, term: Term, rate: Term) -> tuple[Term, Term] | None:
    """The mean and its bound, if a term that is not negative bounds some E exp(rate * X)."""
    term = where.simplify(term)
    means = [mean for mean in binders([term], ("Mean",)) if rate.name in mean.free]
    if len(means) != 1 or means[0].args[0].op != "exp":
        return None
    term = next(undone(where, term, means), term)
    excess = quotient(where, term, slope(where, term, means[0]))
    return means[0], factored(where, subtract(means[0], excess))


def _best_rates(family: BinderFamily, term: Term, rate: Term, edge: Edge) -> list[Term]:
    where, found = family.where, moment_bound(family.where, term, rate)
    height = found and edge.height(family, where.simplify(body_at(found[0], family.index)))
    if not found or not height:
        return []
    exponent = where.simplify(node("log", found[1]) - node("log", height))
    return roots(where, derivative(exponent, rate.name), rate.name)[:1]
