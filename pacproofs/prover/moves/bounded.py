"""Random quantities that lie between two bounds, or that take only two values."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from pacproofs.kernel.algebra import add, factors, mul, negate, subtract, summands
from pacproofs.kernel.binders import body_at
from pacproofs.kernel.goals import Goal, inside, require
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.propositions import COMPARISONS, facts_of
from pacproofs.kernel.rules.measures import Multiples
from pacproofs.kernel.signs import ANY_SIGN, NONNEGATIVE, NONZERO, NULL, Fact
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import (
    ONE,
    TWO,
    ZERO,
    Refused,
    Term,
    fresh,
    node,
    replace_everywhere,
    variable,
)
from pacproofs.prover.moves.families import BinderFamily, FamilyMember
from pacproofs.prover.moves.lessons import Lesson, Method
from pacproofs.prover.moves.linear_spans import quotient
from pacproofs.prover.moves.scope import atoms, binders, calls, nearby_terms, slope
from pacproofs.prover.moves.term_facts import Said, said_of

_A, _B, _X = map(variable, "abx")
BETWEEN = (Fact(_X - _A, NONNEGATIVE), Fact(_B - _X, NONNEGATIVE))


class Affine(NamedTuple):
    """A term, as a multiple of its one random atom plus an offset."""

    atom: Term
    rate: Term
    offset: Term


class Range(NamedTuple):
    low: Term
    high: Term
    reasons: tuple[Said, ...] = ()

    def learn(self, atom: Term, lesson: Lesson) -> None:
        for reason in self.reasons:
            reason.learn(lesson)
        has_cases = any(reason.proposition.op == "or" for reason in self.reasons)
        for gap in (atom - self.low, self.high - atom):
            lesson.have(gap, NONNEGATIVE, _by_exclusion if has_cases else None)


def _by_exclusion(lesson: Lesson) -> None:
    """Where the goal fails, the variable is seen to have none of the values that it may take."""
    lesson.apply("cases", lesson.goal.term, (lesson.goal.signs, ANY_SIGN - lesson.goal.signs))
    lesson.apply("abstract", ())


def random_atoms(term: Term, outcome: Term) -> list[Term]:
    return [atom for atom in atoms(term) if outcome.name in atom.free]


def as_affine(lesson: Lesson, term: Term, outcome: Term) -> Affine:
    found = random_atoms(term, outcome)
    require(len(found) == 1, "it has not one random part")
    rate = slope(lesson.where, term, found[0])
    require(outcome.name not in rate.free, "it is not linear in its random part")
    return Affine(found[0], rate, at_value(lesson, term, found[0], ZERO))


def at_value(lesson: Lesson, term: Term, atom: Term, value: Term) -> Term:
    return lesson.where.simplify(replace_everywhere(term, {atom: value}))


def _two_points(lesson: Lesson, said: Said, atom: Term, outcome: Term) -> Range | None:
    either = said.proposition
    if either.op != "or" or [each.op for each in either.args] != ["eq", "eq"]:
        return None
    pairs = [[lesson.where.simplify(side) for side in each.args] for each in either.args]
    points = [
        side for pair in pairs if atom in pair for side in pair if outcome.name not in side.free
    ]
    if len(points) != 2:
        return None
    low, high = points if lesson.knows(points[1] - points[0], NONNEGATIVE) else points[::-1]
    return Range(low, high, (said,))


def _margins(lesson: Lesson, proposition: Term) -> list[Term]:
    """Terms that it shows not to be negative. A bound on |u| is one on u and on -u."""
    if proposition.op not in COMPARISONS or not proposition.args[0].sort.is_scalar:
        return []
    ((term, signs),) = facts_of(proposition)
    term = lesson.where.simplify(term)
    for part in summands(term):
        for kink in (each for each in factors(part) if each.op == "abs"):
            if signs & NONZERO != NONZERO and lesson.knows(-part, NONNEGATIVE):
                return [at_value(lesson, term, kink, u) for u in (kink.args[0], -kink.args[0])]
    return [] if signs & NONZERO == NONZERO else [term]


def range_of(lesson: Lesson, atom: Term, outcome: Term) -> Range:
    if atom.sort == PROPOSITION:
        return Range(ZERO, ONE)
    ends: dict[bool, tuple[Term, Said]] = {}
    for said in said_of(lesson, atom):
        if points := _two_points(lesson, said, atom, outcome):
            return points
        for margin in _margins(lesson, said.proposition):
            with lesson.trying():
                found, rate, offset = as_affine(lesson, margin, outcome)
                if found is atom and rate.op == "number":
                    edge = lesson.where.simplify(-offset / rate)
                    ends.setdefault(rate.value > 0, (edge, said))
    require(len(ends) == 2, "it is not known to be bounded")
    (low, below), (high, above) = ends[True], ends[False]
    return Range(low, high, (below, above))


def opened_mean(lesson: Lesson, mean: Term) -> tuple[Term, Term]:
    """A new outcome, and the body there."""
    outcome = fresh("w_", lesson.goal.variables | mean.free, mean.args[1].sort)
    return outcome, lesson.where.simplify(body_at(mean, outcome))


def compare_means(
    multiples: Multiples, level: Term, outcome: Term, by: Method | None, lesson: Lesson
) -> None:
    """Prove a goal that is this combination of means. `by` is for the bodies at the outcome."""
    lesson.apply("termwise", multiples, level, outcome.name, lesson.goal.signs, by=by)
    lesson.conclude()


def dominate(lesson: Lesson, majorants: Multiples, level: Term, outcome: Term, by: Method) -> None:
    """Prove a goal that a mean converges. `by` is for the bodies at the outcome."""
    where = inside(lesson.where, lesson.goal.term.args[0], outcome)

    def prove(side: Goal) -> Proof:
        return lesson.proof(side, by if side.context is where else None)

    lesson.close("dominated", majorants, level, outcome.name, by=prove)


def second_moments(lesson: Lesson) -> None:
    """Between a and b, (X - a)(b - X) is not negative. Its mean gives Popoviciu's inequality."""
    for mean in binders([lesson.goal.term], ("Mean",)):
        with lesson.trying():
            require(mean.args[0].op == "pow" and mean.args[0].args[1] is TWO, "it is no square")
            outcome, body = opened_mean(lesson, mean)
            atom = as_affine(lesson, body.args[0], outcome).atom
            bounds = range_of(lesson, atom, outcome)
            centre = lesson.where.simplify(node("Mean", atom, outcome, mean.args[2]))
            family = BinderFamily(lesson, [mean, centre])
            atom = family.member(centre).body
            product = (atom - bounds.low) * (bounds.high - atom)
            weights, rest = family.span()[0].express(family.vector(product))
            require(not rest, "the product is not made of the moments")
            family.learn(
                lesson, weights, NONNEGATIVE, partial(_between, family.index, atom, product)
            )


def _between(outcome: Term, atom: Term, product: Term, lesson: Lesson) -> None:
    range_of(lesson, atom, outcome).learn(atom, lesson)
    lesson.goal = lesson.plan.rewrite(lesson.goal, product)


def two_point_means(lesson: Lesson) -> None:
    """On two points every function is affine, so its mean follows from that of the variable."""
    for mean in binders(nearby_terms(lesson.goal), ("Mean",)):
        with lesson.trying():
            learn_two_point_mean(lesson, mean)


def learn_two_point_mean(lesson: Lesson, mean: Term) -> None:
    family = BinderFamily(lesson, [mean])
    outcome, member = family.index, family.member(mean)
    found = [each for each in calls(member.body) if family.varies(each)]
    require(len(found) == 1 and found[0] is not member.body, "it is no function of one variable")
    atom = found[0]
    require(atom.free <= member.body.free, "it has an index of its own")
    points = (_two_points(lesson, said, atom, outcome) for said in said_of(lesson, atom))
    two = next(filter(None, points), None)
    if two is None:
        raise Refused("it may take other values")
    first, second = [at_value(lesson, member.body, atom, end) for end in (two.low, two.high)]
    rate = quotient(lesson.where, subtract(second, first), subtract(two.high, two.low))
    level = add(first, negate(mul(rate, two.low)))
    weights = {member: ONE, family.over(atom): negate(rate), FamilyMember(ONE, ONE): negate(level)}
    weights = {each: weight for each, weight in weights.items() if weight is not ZERO}
    family.learn(lesson, weights, NULL, partial(_at_both_points, atom, two))


def _at_both_points(atom: Term, two: Range, lesson: Lesson) -> None:
    two.reasons[0].learn(lesson)
    lesson.apply("cases", atom - two.low, (NULL, NONZERO), by=partial(_at_point, atom, two.low))
    lesson.have(atom - two.high, NULL, _by_exclusion)
    _at_point(atom, two.high, lesson)


def _at_point(atom: Term, point: Term, lesson: Lesson) -> None:
    lesson.apply("rewrite", atom, point)
    if not lesson.is_done and lesson.is_identity():
        lesson.apply("normalise", "factored")
