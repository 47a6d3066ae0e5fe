"""The exponential of an independent sum, and Chernoff's method, which gives Hoeffding's bound."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pacproofs.kernel.algebra import add, negate, summands
from pacproofs.kernel.goals import goal, require
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import (
    ONE,
    ZERO,
    Refused,
    Term,
    node,
    subterms,
    variable,
)
from pacproofs.prover.moves.bounded import (
    as_affine,
    at_value,
    compare_means,
    opened_mean,
    range_of,
)
from pacproofs.prover.moves.families import BinderFamily, total
from pacproofs.prover.moves.hoeffding import learn_bound, spread
from pacproofs.prover.moves.independence import independent_families
from pacproofs.prover.moves.laws import Law
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.moments import (
    KnownMean,
    RandomSum,
    compare_sum,
    gathered,
    learn_moment,
    random_sum,
    swap_centres,
    values_of,
)
from pacproofs.prover.moves.scope import binders

_R, _S, _X, _Y = map(variable, "rsxy")
_UNDER = Fact(node("exp", _X) - _Y, NONNEGATIVE)
_LOGARITHM = Law((Fact(_Y, POSITIVE), _UNDER), Fact(_X - node("log", _Y), NONNEGATIVE))
_GROWING = Law(
    (Fact(_X - _Y, NONNEGATIVE),),
    Fact(node("exp", _X + _R) - node("exp", _Y + _R), NONNEGATIVE),
)
_AT_LEAST_ONE = Law(
    (Fact(_S, NONNEGATIVE), Fact(_X, NONNEGATIVE)), Fact(node("exp", _S * _X) - 1, NONNEGATIVE)
)


class Tilt(NamedTuple):
    """exp(rate * summed), as a constant times a product over the range."""

    summed: RandomSum
    rate: Term

    @property
    def factor(self) -> Term:
        return node("exp", self.rate * self.summed.term)

    @property
    def constant(self) -> Term:
        return node("exp", self.rate * self.summed.rest)

    @property
    def mean(self) -> Term:
        return self.summed.mean(self.summed.over_range("Product", self.factor))

    @property
    def means(self) -> Term:
        return self.summed.over_range("Product", self.summed.mean(self.factor))

    def as_exponential(self, lesson: Lesson) -> None:
        """At an outcome, write the product as the exponential of the sum."""
        simplify, summed = lesson.where.simplify, self.summed
        lesson.apply("logarithms", simplify(self.mean.args[0]))
        logarithm = simplify(summed.over_range("Sum", node("log", self.factor)))
        if logarithm is not summed.total:
            family, scale = BinderFamily(lesson, [logarithm]), simplify(self.rate * summed.factor)
            weights = {family.member(logarithm): ONE, family.member(summed.total): negate(scale)}
            method = partial(family.compare, weights=weights)
            lesson.apply("rewrite", logarithm, scale * summed.total, by=method)


def learn_product(lesson: Lesson, mean: Term) -> None:
    """That the mean of a product over a range is the product of the means."""
    for said in independent_families(lesson, mean):
        with lesson.trying():
            said.learn(lesson)
            lesson.cite("independent_product", said.proposition, mean)
            return
    raise Refused("the factors are not known to be independent")


class Terms(NamedTuple):
    """The terms of a sum, each a multiple of a bounded variable plus an offset."""

    summed: RandomSum
    mean: Term
    """Of the variable."""
    moment: KnownMean
    centre: Term
    """The mean of the term."""
    spread: Term
    """The square of the length of its range."""

    def total(self, lesson: Lesson, body: Term) -> Term:
        return total(gathered(lesson, self.summed, body))

    def whole_centre(self, lesson: Lesson) -> Term:
        return factored(lesson.where, add(self.total(lesson, self.centre), self.summed.rest))

    def learn_bound(self, lesson: Lesson, rate: Term, bound: Term) -> None:
        """That the mean of exp(rate * summed) is at most the exponential of Hoeffding's bound."""
        tilt = Tilt(self.summed, rate)
        gap = node("exp", bound) - tilt.constant * tilt.means
        lesson.have(gap, NONNEGATIVE, partial(self._by_logarithms, tilt))

    def _by_logarithms(self, tilt: Tilt, lesson: Lesson) -> None:
        simplify, summed = lesson.where.simplify, self.summed
        lesson.apply("logarithms", simplify(tilt.means))
        logarithm = node("log", summed.mean(tilt.factor))
        bound = tilt.rate * self.centre + tilt.rate**2 * self.spread / 8
        method = partial(self._one_term, tilt)
        value = compare_sum(lesson, summed, (logarithm, bound), NONNEGATIVE, method)
        own = summed.over_range("Sum", logarithm)
        _GROWING.settle(lesson, x=value, y=own, r=tilt.rate * summed.rest)

    def _one_term(self, tilt: Tilt, lesson: Lesson) -> None:
        mean = lesson.where.simplify(self.summed.mean(tilt.factor))
        values = {"x": learn_bound(lesson, mean), "y": mean}
        method = _LOGARITHM.settling(values)
        lesson.apply("parts", _LOGARITHM.at(**values).term, NONNEGATIVE, NULL, by=method)
        learn_moment(self.mean, self.moment, lesson)


def _terms(lesson: Lesson, summed: RandomSum) -> Terms:
    """With the way to write their means that cancels most."""
    require(any(independent_families(lesson, summed.total)), "nothing is independent")
    inner = summed.within(lesson)
    atom, rate, offset = as_affine(inner, inner.where.simplify(summed.term), summed.outcome)
    square, mean = spread(rate, range_of(inner, atom, summed.outcome)), summed.mean(atom)
    options = [
        Terms(summed, mean, moment, rate * moment.value + offset, square)
        for moment in values_of(inner, mean)
    ]
    return min(options, key=lambda terms: terms.whole_centre(lesson).size)


def exponentials(lesson: Lesson) -> None:
    """The mean of a product, or of the exponential of a sum, is a product."""
    for mean in binders([lesson.goal.term], ("Mean",)):
        with lesson.trying():
            if mean.args[0].op == "Product":
                learn_product(lesson, mean)
                factor, *over = mean.args[0].args
                means = node("Product", node("Mean", factor, *mean.args[1:]), *over)
                lesson.apply("rewrite", mean, means)
            else:
                tilt = _tilt_of(lesson, mean)
                lesson.replace(mean, tilt.constant * tilt.means, partial(_as_product, mean, tilt))


def _tilt_of(lesson: Lesson, mean: Term) -> Tilt:
    outcome, body = opened_mean(lesson, mean)
    require(body.op == "exp", "it is no exponential")
    return Tilt(random_sum(lesson, body.args[0], outcome, mean.args[2]), ONE)


def _as_product(mean: Term, tilt: Tilt, lesson: Lesson) -> None:
    _through_means(lesson, [tilt])
    multiples = ((ONE, mean), (-tilt.constant, tilt.mean))
    compare_means(multiples, ZERO, tilt.summed.outcome, tilt.as_exponential, lesson)


def _through_means(lesson: Lesson, tilts: list[Tilt]) -> None:
    for tilt in tilts:
        learn_product(lesson, tilt.mean)
        lesson.apply("rewrite", lesson.where.simplify(tilt.means), tilt.mean)


def moment_bounds(lesson: Lesson) -> None:
    """Hoeffding's lemma, for each term of an independent sum."""
    for mean in binders([lesson.goal.term], ("Mean",)):
        with lesson.trying():
            tilt = _tilt_of(lesson, mean)
            terms = _terms(lesson, tilt.summed)
            bound = terms.whole_centre(lesson) + terms.total(lesson, terms.spread) / 8
            method = partial(_moment_bound, mean, terms, bound)
            lesson.have(node("exp", bound) - mean, NONNEGATIVE, method)


def _moment_bound(mean: Term, terms: Terms, bound: Term, lesson: Lesson) -> None:
    tilt = Tilt(terms.summed, ONE)
    lesson.apply("rewrite", mean, tilt.constant * tilt.means, by=partial(_as_product, mean, tilt))
    terms.learn_bound(lesson, ONE, bound)


class Tail(NamedTuple):
    """The event that a margin is not negative, with Hoeffding's bound on its logarithm."""

    margin: Term
    terms: Terms
    rate: Term
    bound: Term


def _tail(lesson: Lesson, margin: Term, outcome: Term, law: Term) -> Tail:
    terms = _terms(lesson, random_sum(lesson, margin, outcome, law))
    centre, width = terms.whole_centre(lesson), terms.total(lesson, terms.spread)
    is_rare = goal(lesson.where, -centre, NONNEGATIVE)
    require(lesson.deducer.is_plausible(is_rare), "the event is not rare")
    rate, bound = [
        factored(lesson.where, lesson.where.simplify(each))
        for each in (-4 * centre / width, -2 * centre**2 / width)
    ]
    return Tail(margin, terms, rate, bound)


def _branches(lesson: Lesson, margin: Term, outcome: Term) -> list[Term]:
    """Margins of which one is not negative, wherever this one is not."""
    kinks = [part for part in subterms(margin) if part.op == "abs" and outcome.name in part.free]
    if not kinks:
        return [margin]
    return [at_value(lesson, margin, kinks[0], u) for u in (kinks[0].args[0], -kinks[0].args[0])]


def _events(lesson: Lesson, mean: Term) -> Iterator[tuple[Term, Term, Term]]:
    """A comparison and its opposite: each margin, with its probability as weight * mean + level."""
    outcome, body = opened_mean(lesson, mean)
    atom, rate, offset = as_affine(lesson, body, outcome)
    require(atom.op == "le" and rate.op == offset.op == "number", "it is no probability")
    yield atom.args[1], 1 / rate, -offset / rate
    yield negate(atom.args[1]), -1 / rate, 1 + offset / rate


def hoeffding_inequality(lesson: Lesson) -> None:
    swap_centres(lesson)
    start = lesson.goal
    for mean in binders([start.term], ("Mean",)):
        with lesson.trying():
            for event in _events(lesson, mean):
                with lesson.trying():
                    _learn_tails(lesson, mean, *event)
                    break
    require(lesson.goal != start or lesson.is_done, "no event is a tail")


def _learn_tails(lesson: Lesson, mean: Term, margin: Term, weight: Term, level: Term) -> None:
    outcome, law = opened_mean(lesson, mean)[0], mean.args[2]
    tails = [_tail(lesson, each, outcome, law) for each in _branches(lesson, margin, outcome)]
    tilts = [Tilt(tail.terms.summed, tail.rate) for tail in tails]

    def by_chernoff(inner: Lesson) -> None:
        for tail, tilt in zip(tails, tilts, strict=True):
            inner.have(tail.rate, NONNEGATIVE)
            gap = node("exp", tail.bound) - tilt.constant * tilt.means
            method = partial(tail.terms.learn_bound, rate=tail.rate, bound=tail.bound)
            inner.apply("parts", gap, NONNEGATIVE, NONNEGATIVE, by=method)
        _through_means(inner, tilts)
        multiples = (*[(tilt.constant, tilt.mean) for tilt in tilts], (-weight, mean))
        compare_means(multiples, -level, outcome, partial(_above_indicator, tails), inner)

    bound = node("add", *[node("exp", tail.bound) for tail in tails])
    lesson.have(bound - weight * mean - level, NONNEGATIVE, by_chernoff)


def _above_indicator(tails: list[Tail], lesson: Lesson) -> None:
    """Where a margin is not negative, its exponential is at least 1."""
    for tail in tails:
        Tilt(tail.terms.summed, tail.rate).as_exponential(lesson)
    for tail in tails:
        method = partial(_in_tail, tail)
        lesson.apply("cases", tail.margin, (NONNEGATIVE, NEGATIVE), by=method)
    _bound_parts(lesson)


def _in_tail(tail: Tail, lesson: Lesson) -> None:
    values = {"s": tail.rate, "x": tail.margin}
    summed = tail.terms.summed
    written = node("exp", tail.rate * summed.rest + tail.rate * summed.factor * summed.total)
    lesson.apply("parts", written - 1, NONNEGATIVE, NONNEGATIVE, by=_AT_LEAST_ONE.settling(values))
    _bound_parts(lesson)


def _bound_parts(lesson: Lesson) -> None:
    """Exponentials are positive, so they are dropped."""
    parts = [part for part in summands(lesson.goal.term) if part.op == "exp"]
    if parts:
        lesson.apply("parts", add(*parts), NONNEGATIVE, NONNEGATIVE)
