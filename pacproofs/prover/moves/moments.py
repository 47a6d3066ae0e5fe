"""The moments of one term of a sum, and adding up what is known of each."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pacproofs.kernel.algebra import add, factors, mul, negate, summands
from pacproofs.kernel.binders import body_at, is_improper
from pacproofs.kernel.goals import Goal, inside, require
from pacproofs.kernel.signs import NULL, Signs
from pacproofs.kernel.terms import ONE, ZERO, Term, fresh, node, replace_everywhere, subterms
from pacproofs.prover.moves.bounded import as_affine, opened_mean
from pacproofs.prover.moves.families import BinderFamily, FamilyMember, total
from pacproofs.prover.moves.independence import known_means, transport, transports
from pacproofs.prover.moves.lessons import Lesson, Method
from pacproofs.prover.moves.scope import binders, calls, nearby_facts
from pacproofs.prover.moves.term_facts import said_of


class KnownMean(NamedTuple):
    """What a mean equals, and how that is learned."""

    value: Term
    learn: Method = lambda _: None


def moment_of(lesson: Lesson, mean: Term) -> KnownMean:
    """By a general fact, or else by an equal law. Failing both, it is the mean itself."""
    simplify = lesson.where.simplify
    mean = simplify(mean)
    for said in said_of(lesson, mean):
        sides = said.proposition.args if said.proposition.op == "eq" else ()
        for ours, theirs in (sides, sides[::-1]) if sides and sides[0].sort.is_scalar else ():
            if simplify(ours) is mean:
                return KnownMean(simplify(theirs), said.learn)
    for source in known_means(lesson):
        for moved, said in transports(lesson, source, mean) if mean.op == "Mean" else ():
            if moved is mean:
                return KnownMean(simplify(source), partial(transport, source, said))
    return KnownMean(mean)


def stated_value(lesson: Lesson, mean: Term) -> Term:
    """What a fact nearby says that a mean equals, or else the mean."""
    for term, signs in nearby_facts(lesson.goal):
        if signs == NULL and mean.op == "Mean":
            for side in (term, negate(term)):
                if mean in summands(side):
                    return add(mean, negate(side))
    return mean


def values_of(lesson: Lesson, mean: Term) -> list[KnownMean]:
    """The mean itself, and then what it is known to equal."""
    moment = moment_of(lesson, mean)
    stated = moment._replace(value=stated_value(lesson, moment.value))
    return [KnownMean(lesson.where.simplify(mean)), moment, stated]


def generating_functions(lesson: Lesson) -> None:
    """What is said of E exp(s X) for all s is used at the s of the goal."""
    for mean in binders([lesson.goal.term], ("Mean",)):
        with lesson.trying():
            at_its_rate(lesson, mean)


def at_its_rate(lesson: Lesson, mean: Term) -> None:
    outcome, body = opened_mean(lesson, mean)
    require(body.op == "exp", "it is no exponential")
    atom, rate, _ = as_affine(lesson, body.args[0], outcome)
    for said in said_of(lesson, atom, otherwise=rate):
        means = binders([said.proposition], ("Mean",))
        if said.proposition.op != "convergent" and any(m.args[0].op == "exp" for m in means):
            with lesson.trying():
                said.learn(lesson)


class RandomSum(NamedTuple):
    """A factor times a sum of random terms, plus a rest. These two are not random."""

    total: Term
    factor: Term
    rest: Term
    place: Term
    """The index of one term."""
    outcome: Term
    law: Term

    @property
    def term(self) -> Term:
        return mul(self.factor, body_at(self.total, self.place))

    def over_range(self, op: str, body: Term) -> Term:
        return node(op, body, self.place, *self.total.args[2:])

    def mean(self, body: Term) -> Term:
        return node("Mean", body, self.outcome, self.law)

    def within(self, lesson: Lesson) -> Lesson:
        """A lesson in which to look up facts about one term."""
        where = inside(lesson.where, self.total, self.place)
        return Lesson(lesson.deducer, Goal(where, lesson.goal.term, lesson.goal.signs))


def random_sum(lesson: Lesson, term: Term, outcome: Term, law: Term) -> RandomSum:
    binder, factor, rest = as_affine(lesson, term, outcome)
    require(binder.op == "Sum" and not is_improper(binder), "it is no finite sum")
    index = fresh("i", lesson.goal.variables | term.free | outcome.free)
    return RandomSum(binder, factor, rest, index, outcome, law)


def gathered(lesson: Lesson, summed: RandomSum, body: Term) -> dict[FamilyMember, Term]:
    """The sum of a body over the range, with its constant factors and summands taken out."""
    family = BinderFamily(lesson, [summed.total])
    weights: dict[FamilyMember, Term] = {}
    for part in _spread(lesson.where.simplify(body), summed.place):
        varying = mul(*[each for each in factors(part) if summed.place.name in each.free])
        weight = mul(*[each for each in factors(part) if summed.place.name not in each.free])
        member = family.unit if varying is ONE and family.unit else family.over(varying)
        weights[member] = add(weights.get(member, ZERO), weight)
    return {member: weight for member, weight in weights.items() if weight is not ZERO}


def _spread(term: Term, index: Term) -> Iterator[Term]:
    """Its summands, with constant factors multiplied into a bracket that varies."""
    for part in summands(term):
        varying = [each for each in factors(part) if index.name in each.free]
        if len(varying) == 1 and varying[0].op == "add":
            weight = mul(*[each for each in factors(part) if each is not varying[0]])
            yield from (mul(weight, each) for each in _spread(varying[0], index))
        else:
            yield part


def compare_sum(
    lesson: Lesson, summed: RandomSum, bodies: tuple[Term, Term], signs: Signs, by: Method
) -> Term:
    """Learn the sign of the second body's sum less the first's, and return the second sum.

    `by` is for one term, at the index of `summed`.
    """
    own = lesson.where.simplify(summed.over_range("Sum", bodies[0]))
    family = BinderFamily(lesson, [own])
    weights = gathered(lesson, summed, bodies[1])
    value = total(weights)
    member = family.member(own)
    weights[member] = add(weights.get(member, ZERO), negate(ONE))
    family.learn(lesson, {each: w for each, w in weights.items() if w is not ZERO}, signs, by)
    return value


def learn_moment(mean: Term, moment: KnownMean, lesson: Lesson) -> None:
    """Put its value for a mean in the goal."""
    mean = lesson.where.simplify(mean)
    if mean is not moment.value:
        moment.learn(lesson)
        lesson.apply("rewrite", mean, moment.value)


def sums_of_equal_means(lesson: Lesson) -> None:
    """Under a sum, put for a mean the one that equal laws make it equal to."""
    for mean in binders([lesson.goal.term], ("Mean",)):
        with lesson.trying():
            _swap_centre(lesson, mean)
    for binder in binders([lesson.goal.term], ("Sum",)):
        index = BinderFamily(lesson, [binder]).index
        body = lesson.where.simplify(body_at(binder, index))
        for mean in [each for each in binders([body], ("Mean",)) if index.name in each.free][:1]:
            summed = RandomSum(binder, ONE, ZERO, index, *mean.args[1:])
            with lesson.trying():
                moment = moment_of(summed.within(lesson), mean)
                require(index.name not in moment.value.free, "the means are not known to be equal")
                known = replace_everywhere(body, {mean: moment.value})
                method = partial(learn_moment, mean, moment)
                lesson.apply(
                    "rewrite", binder, compare_sum(lesson, summed, (body, known), NULL, method)
                )


def swap_centres(lesson: Lesson) -> None:
    """In a mean of the goal, write the mean of a sum as the sum of the means."""
    outer = [each for each in subterms(lesson.goal.term) if each.op == "Mean"]
    for mean in (each for binder in outer for each in subterms(binder.args[0])):
        if mean.op == "Mean" and mean.free <= lesson.goal.variables and calls(mean):
            with lesson.trying():
                _swap_centre(lesson, mean)


def _swap_centre(lesson: Lesson, mean: Term) -> None:
    outcome, body = opened_mean(lesson, mean)
    summed = random_sum(lesson, body, outcome, mean.args[2])
    term = body_at(summed.total, summed.place)
    swapped = summed.over_range("Sum", summed.mean(term))

    def by_swapping(inner: Lesson) -> None:
        inner.apply("swap", swapped)

    lesson.replace(mean, summed.factor * swapped + summed.rest, by_swapping)
