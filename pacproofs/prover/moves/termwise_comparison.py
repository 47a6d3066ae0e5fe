"""Monotonicity: a combination of sums or means has a sign if that of their bodies has it.

Hypotheses on the same sums enter with multipliers.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice, permutations
from typing import NamedTuple

from pacproofs.kernel.algebra import add, exponent, factors, inverse, mul, negate, subtract
from pacproofs.kernel.goals import require
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NONNEGATIVE, NONZERO, NULL, POSITIVE, Fact, Signs
from pacproofs.kernel.terms import (
    MINUS_ONE,
    ONE,
    TWO,
    ZERO,
    Refused,
    Term,
    fresh,
    replace_everywhere,
)
from pacproofs.prover.moves.families import BinderFamily, FamilyMember, Weights, families, total
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.linear_spans import combined, monomials, quotient
from pacproofs.prover.moves.scope import MEASURES, atoms, binders, slope, symbols
from pacproofs.prover.moves.suprema import one_term
from pacproofs.prover.moves.targets import (
    differences,
    is_inequality,
    may_take_off,
    undone,
    without_logarithms,
)

MOST_TRIES = 6
MOST_HYPOTHESES = 4


class Plane(NamedTuple):
    """A term, as a combination of members plus a level."""

    weights: Weights
    level: Term

    @property
    def is_flat(self) -> bool:
        values = {member.value for member in self.weights}
        return all(values.isdisjoint(atoms(weight)) for weight in self.weights.values())


def tangent(family: BinderFamily, term: Term) -> Plane:
    weights: dict[FamilyMember, Term] = {}
    for member in family.members:
        if member.value in atoms(term):
            rate = slope(family.where, term, member.value)
            weights = combined(family.where, weights, rate, {member: ONE})
    family.charge(term.size * (1 + len(weights)))
    return Plane(weights, factored(family.where, subtract(term, total(weights))))


def secant(family: BinderFamily, term: Term) -> Plane:
    """In each product of members, all but the simplest are taken for constants."""
    weights: dict[FamilyMember, Term] = {}
    vector = monomials(family.where, term, lambda factor: factor.opaque)
    for monomial, weight in vector.items():
        powers = dict(map(exponent, factors(monomial)))
        for member in [each for each in family.members if powers.get(each.value, 0) >= 1][:1]:
            rest = mul(weight, monomial, inverse(member.value))
            weights = combined(family.where, weights, rest, {member: ONE})
    return Plane(weights, factored(family.where, subtract(term, total(weights))))


def termwise(lesson: Lesson) -> None:
    """For a goal that is linear in a family."""
    start = lesson.goal
    for family in families(lesson) if start.signs & NONZERO != NONZERO else ():
        with lesson.trying():
            plane = tangent(family, start.term)
            if plane.is_flat:
                learn_sign(lesson, family, plane, start.signs)
                return


def under_functions(lesson: Lesson) -> None:
    """Compare what stands under a monotone function, or in a product, if that would be enough."""
    start = lesson.goal
    for family in families(lesson) if start.signs & NONZERO != NONZERO else ():
        values = [member.value for member in family.members]
        ours = [value for value in values if value in atoms(start.term)]
        gaps = list(undone(family.where, start.term, ours))
        if is_inequality(start.signs):
            gaps = [
                *without_logarithms(family.where, start.term, ours),
                *gaps,
                *differences(family.where, start.term, values),
            ]
        gaps = [gap for gap in gaps if gap is not start.term and set(ours) & set(atoms(gap))]
        for gap in gaps[: 2 * MOST_TRIES]:
            with lesson.trying():
                fact = Fact(gap, start.signs)
                plane = secant(family, gap)
                require(set(values).isdisjoint(atoms(plane.level)), "a function is not undone")
                if not lesson.knows(*fact) and lesson.would_suffice(fact):
                    learn_sign(lesson, family, plane, start.signs)
                    return


def equal_bodies(lesson: Lesson) -> None:
    """Two sums or means under the same function are equal if their bodies are."""
    start = lesson.goal
    for family in families(lesson) if start.signs & NULL else ():
        ours = [member for member in family.members if member.value in atoms(start.term)]
        for first, second in islice(combinations(ours, 2), MOST_TRIES):
            same = replace_everywhere(start.term, {first.value: second.value})
            if factored(lesson.where, lesson.where.simplify(same)) is ZERO:
                with lesson.trying():
                    method = partial(family.compare, weights={first: ONE, second: MINUS_ONE})
                    lesson.replace(first.value, second.value, method)
                    return


def learn_sign(lesson: Lesson, family: BinderFamily, plane: Plane, signs: Signs) -> None:
    """Learn that the plane has these signs, or that it has them once hypotheses are taken off."""
    before = lesson.goal
    require(not family.has_running_sum or (plane.level is ZERO and plane.is_flat), "a sum runs on")
    planes = _with_hypotheses(lesson, family, plane, signs)
    options = (weights for each in planes for weights in levelled(family, each, signs))
    for weights in islice(options, MOST_TRIES):
        with lesson.trying():
            family.learn(lesson, weights, signs, one_term)
        if lesson.goal != before:
            return
    raise Refused("the bodies do not compare")


def levelled(family: BinderFamily, plane: Plane, signs: Signs) -> Iterator[Weights]:
    """The level is spread evenly over the terms, or dropped if it only helps."""
    where, unit = family.where, family.unit
    if not plane.weights:
        return
    if plane.level is ZERO:
        yield plane.weights
        return
    if unit:
        share = quotient(where, plane.level, unit.value)
        if not _has_other_sums(family, plane) or not _divides_by(share, unit.value):
            yield combined(where, plane.weights, share, {unit: ONE})
    if family.first.op != "Mean" and is_inequality(signs) and where.shows(plane.level, NONNEGATIVE):
        yield plane.weights


def _has_other_sums(family: BinderFamily, plane: Plane) -> bool:
    sums = binders([plane.level], MEASURES)
    return any(each.opaque and each not in family.binders for each in sums)


def _divides_by(product: Term, divisor: Term) -> bool:
    """Whether a symbol of the divisor is left in the denominator."""
    below = [base for base, degree in map(exponent, factors(product)) if degree < 0]
    return any(symbols(base) & symbols(divisor) for base in below)


def _with_hypotheses(
    lesson: Lesson, family: BinderFamily, plane: Plane, signs: Signs
) -> Iterator[Plane]:
    where, known = family.where, _hypotheses(lesson, family)
    yield plane
    for other, sign in known:
        for factor in _multipliers(family, plane, other):
            if may_take_off(where, factor, sign, signs):
                yield _less(family, plane, (factor, other))
    equations = [other for other, sign in known if sign == NULL and not other.level.opaque]
    equations = [other for other in equations if len(other.weights) == 1]
    if (
        len(equations) == 2
        and equations[0].level is equations[1].level is not ZERO
        and plane.level is not ZERO
    ):
        half = quotient(where, plane.level, mul(TWO, equations[0].level))
        yield _less(family, plane, *[(half, other) for other in equations])
    if not plane.weights or not is_inequality(signs):
        return
    inequalities = [other for other, sign in known if sign != NULL and other.weights]
    bounds = [(_unit_size(family, other), other) for other in inequalities]
    if len(bounds) > 1:
        yield _less(family, plane, *bounds)
    size = _size(family, plane)
    for first, second in permutations(equations, 2):
        yield _less(family, plane, (size, first), (negate(size), second))
    for other in equations:
        for factor in (size, negate(size)):
            yield _less(family, plane, (factor, other))


def _hypotheses(lesson: Lesson, family: BinderFamily) -> list[tuple[Plane, Signs]]:
    """The facts that are linear in the family, other than those that give a binder's sign."""
    found = []
    facts = lesson.where.facts
    values = {member.value for member in family.members}
    for term, signs in dict.fromkeys(facts):
        if not values.isdisjoint(atoms(term)) and (term not in values or signs == NULL):
            with lesson.trying():
                plane = tangent(family, term)
                if plane.is_flat:
                    found.append((plane, signs))
    return found[:MOST_HYPOTHESES]


def _multipliers(family: BinderFamily, plane: Plane, other: Plane) -> list[Term]:
    """Those that cancel the level, or a member, without a division by what the hypothesis has."""
    pairs = [(plane.level, other.level)] if plane.weights or other.level.op != "number" else []
    pairs += [(plane.weights.get(member, ZERO), weight) for member, weight in other.weights.items()]
    found = [(quotient(family.where, *pair), pair) for pair in pairs if ZERO not in pair]
    kept = [
        factor
        for factor, (top, bottom) in found
        if not _divides_by(factor, bottom) or _divides_by(top, bottom)
    ]
    return list(dict.fromkeys(kept))


def _unit_size(family: BinderFamily, plane: Plane) -> Term:
    """The positive factor that gives its first member the weight 1 or -1."""
    weight = next(iter(plane.weights.values()))
    sign = ONE if family.where.shows(weight, POSITIVE) else MINUS_ONE
    return quotient(family.where, sign, weight) if weight.op == "number" else ONE


def _size(family: BinderFamily, plane: Plane) -> Term:
    """The coefficient of the most intricate monomial in its bodies."""
    vector = family.vector(add(*[mul(w, member.body) for member, w in plane.weights.items()]))
    require(vector, "the bodies cancel")
    return vector[max(vector, key=lambda monomial: monomial.order)]


def _less(family: BinderFamily, plane: Plane, *multiples: tuple[Term, Plane]) -> Plane:
    weights, level = plane
    for factor, other in multiples:
        weights = combined(family.where, weights, negate(factor), other.weights)
        level = factored(family.where, subtract(level, mul(factor, other.level)))
    return Plane(weights, level)


def across_domains(lesson: Lesson) -> None:
    """Sums over different sets are compared at each index, with the term 0 outside each set."""
    term, signs = lesson.goal.term, lesson.goal.signs
    sums = [atom for atom in atoms(term) if atom.op in ("Sum", "SumOver")]
    if not any(each.op == "SumOver" for each in sums) or len({each.args[2] for each in sums}) < 2:
        return
    multiples = tuple((slope(lesson.where, term, each), each) for each in sums)
    rest = subtract(term, add(*[mul(*pair) for pair in multiples]))
    require(factored(lesson.where, rest) is ZERO, "the goal is no combination of sums")
    lesson.apply("termwise", multiples, ZERO, fresh("i", lesson.goal.variables).name, signs)
    lesson.conclude()
