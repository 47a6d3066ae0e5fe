"""The variance of an independent sum is the sum of the variances.

With centred terms Y, the square of the sum is that of Y(i)^2 + 2 Y(i) Y(j) over j < i, and each of
these products has the mean 0.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from pacproofs.kernel.algebra import add, exponent, factors, mul, negate
from pacproofs.kernel.goals import require
from pacproofs.kernel.signs import NULL, POSITIVE
from pacproofs.kernel.terms import (
    ONE,
    TWO,
    ZERO,
    Term,
    fresh,
    node,
    replace_everywhere,
    substitute,
    subterms,
)
from pacproofs.prover.moves.bounded import as_affine, compare_means, dominate, opened_mean
from pacproofs.prover.moves.families import BinderFamily, total
from pacproofs.prover.moves.independence import independent_families, learn_pair
from pacproofs.prover.moves.lessons import Lesson, Method
from pacproofs.prover.moves.moments import (
    RandomSum,
    compare_sum,
    gathered,
    learn_moment,
    moment_of,
    random_sum,
    swap_centres,
    values_of,
)
from pacproofs.prover.moves.scope import binders


def variance_of_sum(lesson: Lesson) -> None:
    swap_centres(lesson)
    start = lesson.goal
    for mean in binders([start.term], ("Mean",)):
        with lesson.trying():
            value, _, equals = _variance(lesson, mean)
            lesson.replace(mean, value, equals)
    require(lesson.goal != start or lesson.is_done, "no variance is that of a sum")


def deviations(lesson: Lesson) -> None:
    """For a mean or a tail of |S|, learn the mean of S^2, as Jensen and Chebyshev need."""
    for mean in binders([lesson.goal.term], ("Mean",)):
        outcome, body = opened_mean(lesson, mean)
        for size in (
            each for each in subterms(body) if each.op == "abs" and outcome.name in each.free
        ):
            square = lesson.where.simplify(node("Mean", size.args[0] ** 2, outcome, mean.args[2]))
            with lesson.trying():
                require(square not in lesson.where.defined, "it is known already")
                value, converges, equals = _variance(lesson, square)
                lesson.have(node("convergent", square), POSITIVE, converges)
                lesson.have(square - value, NULL, equals)


def _variance(lesson: Lesson, mean: Term) -> tuple[Term, Method, Method]:
    """Its value, and the ways to show that it has one and that it has this one."""
    outcome, body = opened_mean(lesson, mean)
    random = [each for each in factors(body) if outcome.name in each.free]
    require(len(random) == 1 and exponent(random[0])[1] == 2, "it is no square")
    scale = mul(*[each for each in factors(body) if each is not random[0]])
    summed = random_sum(lesson, exponent(random[0])[0], outcome, mean.args[2])
    require(any(independent_families(lesson, summed.total)), "nothing is independent")
    inner = summed.within(lesson)
    atom, rate, _ = as_affine(inner, inner.where.simplify(summed.term), outcome)
    centre, known = _centre(inner, summed, atom)
    square = summed.mean((atom - centre) ** 2)
    terms = _Terms(summed, atom, rate, centre)
    value = total(gathered(lesson, summed, rate**2 * known))
    converges = partial(terms.converges, scale, square, known)
    return scale * value, converges, partial(terms.prove, mean, scale, square, known)


def _centre(inner: Lesson, summed: RandomSum, atom: Term) -> tuple[Term, Term]:
    """A way to write the atom's mean with which its variance is known, and that variance."""
    options = []
    for centre in values_of(inner, summed.mean(atom)):
        square = inner.where.simplify(summed.mean((atom - centre.value) ** 2))
        options.append((centre.value, moment_of(inner, square).value, square))
    known = [(centre, value) for centre, value, square in options if value is not square]
    return known[0] if known else options[0][:2]


def _learn_mean(lesson: Lesson, mean: Term, value: Term) -> None:
    """Put a value that `values_of` gives for a mean in the goal."""
    value = lesson.where.simplify(value)
    found = [each for each in values_of(lesson, mean) if each.value is value]
    require(found, "the mean is not known")
    learn_moment(mean, found[0], lesson)


class _Terms(NamedTuple):
    """Each, less its mean, is `rate * (atom - centre)`."""

    summed: RandomSum
    atom: Term
    rate: Term
    centre: Term

    def at(self, index: Term) -> Term:
        return substitute(self.rate * (self.atom - self.centre), {self.summed.place.name: index})

    def before(self, end: Term, factor: Term = ONE) -> Term:
        j = fresh("j", end.free | self.summed.total.free | self.at(end).free | factor.free)
        return node("Sum", factor * self.at(j), j, self.summed.total.args[2], end - 1)

    def converges(self, scale: Term, square: Term, known: Term, lesson: Lesson) -> None:
        squares, crosses, expand = self._parts(square, known, lesson)
        majorants = ((node("abs", scale), squares), (2 * node("abs", scale), crosses))
        dominate(lesson, majorants, ZERO, self.summed.outcome, expand)

    def prove(self, mean: Term, scale: Term, square: Term, known: Term, lesson: Lesson) -> None:
        squares, crosses, expand = self._parts(square, known, lesson)
        multiples = ((ONE, mean), (-scale, squares), (-2 * scale, crosses))
        method = partial(compare_means, multiples, ZERO, self.summed.outcome, expand)
        lesson.have(mean - scale * squares - 2 * scale * crosses, NULL, method)

    def _parts(self, square: Term, known: Term, lesson: Lesson) -> tuple[Term, Term, Method]:
        """Learn the means of the squares and of the products. The method adds them up."""
        summed, i = self.summed, self.summed.place
        own, cross = self.at(i) ** 2, self.before(i, self.at(i))
        squares, crosses = [summed.mean(summed.over_range("Sum", each)) for each in (own, cross)]
        for body, value, method in (
            (own, self.rate**2 * known, partial(self._variance, square, known)),
            (cross, ZERO, partial(self._uncorrelated, cross)),
        ):
            swapped = summed.over_range("Sum", summed.mean(body))
            compare_sum(lesson, summed, (summed.mean(body), value), NULL, method)
            lesson.apply("swap", swapped)
        return squares, crosses, partial(self._expand, own, cross)

    def _variance(self, square: Term, known: Term, lesson: Lesson) -> None:
        summed = self.summed
        own = lesson.where.simplify(summed.mean(self.at(summed.place) ** 2))
        multiples = ((ONE, own), (-(self.rate**2), square))
        method = partial(compare_means, multiples, ZERO, summed.outcome, None)
        lesson.apply("rewrite", own, self.rate**2 * square, by=method)
        _learn_mean(lesson, square, known)

    def _uncorrelated(self, cross: Term, lesson: Lesson) -> None:
        means = node("Sum", self.summed.mean(cross.args[0]), *cross.args[1:])
        lesson.apply("swap", means)
        family = BinderFamily(lesson, [lesson.where.simplify(means)])
        method = partial(self._pair, family.index)
        family.learn(lesson, {family.member(family.first): ONE}, NULL, method)

    def _pair(self, j: Term, lesson: Lesson) -> None:
        """The later term has the mean 0, and is independent of the earlier."""
        summed, i = self.summed, self.summed.place
        product, own = summed.mean(self.at(i) * self.at(j)), summed.mean(self.at(i))
        learn_pair(lesson, product, i, j)
        lesson.apply("rewrite", lesson.where.simplify(product), own * summed.mean(self.at(j)))
        lesson.apply("rewrite", lesson.where.simplify(own), ZERO, by=partial(self._centred, own))

    def _centred(self, own: Term, lesson: Lesson) -> None:
        summed, mean = self.summed, self.summed.mean(self.atom)
        multiples = ((ONE, own), (-self.rate, mean))
        method = partial(compare_means, multiples, self.rate * self.centre, summed.outcome, None)
        value = self.rate * mean - self.rate * self.centre
        lesson.apply("rewrite", lesson.where.simplify(own), value, by=method)
        _learn_mean(lesson, mean, self.centre)

    def _expand(self, own: Term, cross: Term, lesson: Lesson) -> None:
        """At an outcome, the squares of the partial sums telescope."""
        simplify, summed = lesson.where.simplify, self.summed
        squares, crosses = [simplify(summed.over_range("Sum", each)) for each in (own, cross)]
        k, whole = summed.place, self.before(summed.total.args[3] + 1)

        def one_more(inner: Lesson) -> None:
            earlier = inner.where.simplify(self.before(k))
            products = inner.where.simplify(self.before(k, self.at(k)))
            inner.apply("cut", inner.where.simplify(self.before(k + 1)), k - 1)
            family, weight = BinderFamily(inner, [products]), inner.where.simplify(-self.at(k))
            weights = {family.member(products): ONE, family.member(earlier): weight}
            method = partial(family.compare, weights=weights)
            inner.apply("rewrite", products, self.at(k) * earlier, by=method)

        def by_telescoping(inner: Lesson) -> None:
            multiples, primitive = ((ONE, squares), (TWO, crosses)), self.before(k) ** 2
            ends = (False, False)
            inner.apply("telescope", multiples, k.name, primitive, NULL, ends, by=one_more)

        lesson.apply("rewrite", squares, whole**2 - 2 * crosses, by=by_telescoping)
        written = summed.factor * summed.total + summed.rest
        lesson.apply("rewrite", simplify(whole), written, by=partial(self._as_written, whole))

    def _as_written(self, whole: Term, lesson: Lesson) -> None:
        """The centred terms add up to what was squared, if that has the mean 0."""
        summed, whole = self.summed, lesson.where.simplify(whole)
        offset = as_affine(lesson, lesson.where.simplify(summed.term), summed.outcome).offset
        weights = gathered(lesson, summed, self.rate * self.centre + offset)
        family = BinderFamily(lesson, [whole])
        for binder, weight in ((whole, ONE), (summed.total, negate(summed.factor))):
            member = family.member(binder)
            weights[member] = add(weights.get(member, ZERO), weight)
        weights = {member: weight for member, weight in weights.items() if weight is not ZERO}
        if weights:
            method = partial(family.compare, weights=weights)
            lesson.apply("parts", total(weights), NULL, NULL, by=method)
        if self.centre.op == "Mean" and summed.place.name in self.centre.free:
            with lesson.trying():
                self._add_centres(lesson, offset)

    def _add_centres(self, lesson: Lesson, offset: Term) -> None:
        """The rest may be written with the value that each mean is known to have."""
        summed, mean = self.summed, self.centre
        moment = values_of(summed.within(lesson), mean)[-1]
        require(moment.value is not mean, "the means are not known")
        for member in gathered(lesson, summed, self.rate * mean + offset):
            if member.binder and mean in subterms(member.body):
                known = replace_everywhere(member.body, {mean: moment.value})
                method = partial(learn_moment, mean, moment)
                value = compare_sum(lesson, summed, (member.body, known), NULL, method)
                lesson.apply("rewrite", member.value, value)
