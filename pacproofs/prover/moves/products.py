"""Products over one range, factor by factor. A factor may be 0, so that takes an induction."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from pacproofs.kernel.algebra import coefficient, exponent, factors, summands
from pacproofs.kernel.binders import body_at, is_improper
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.signs import NONNEGATIVE, NULL, Fact, Signs
from pacproofs.kernel.terms import ONE, Term, fresh, node, number, substitute, subterms, variable
from pacproofs.prover.moves.laws import Law
from pacproofs.prover.moves.lessons import Lesson, Method
from pacproofs.prover.moves.linear_spans import quotient
from pacproofs.prover.moves.linearity import linearity
from pacproofs.prover.moves.scope import binders
from pacproofs.prover.moves.summing import facts_about_means
from pacproofs.prover.moves.targets import is_inequality

_A, _B, _P, _Q = map(variable, "abpq")
_NEXT = _Q * _B - _P * _A
_STEPS = {
    NULL: Law((Fact(_Q - _P, NULL), Fact(_B - _A, NULL)), Fact(_NEXT, NULL)),
    NONNEGATIVE: Law(
        tuple(Fact(each, NONNEGATIVE) for each in (_P, _A, _Q - _P, _B - _A)),
        Fact(_NEXT, NONNEGATIVE),
    ),
}
_SIGN = Law((Fact(_P, NONNEGATIVE), Fact(_A, NONNEGATIVE)), Fact(_P * _A, NONNEGATIVE))


class Running(NamedTuple):
    """A product as far as an index, and its factor at that index."""

    so_far: Term = ONE
    factor: Term = ONE

    def times(self, other: Running) -> Running:
        return Running(self.so_far * other.so_far, self.factor * other.factor)


class Factors:
    """Statements about the products over the range of a given one."""

    def __init__(self, lesson: Lesson, product: Term) -> None:
        require(not is_improper(product), "the product is not finite")
        self.low, self.high = product.args[2:]
        self.index = fresh("k", lesson.goal.variables | product.free)

    def running(self, binder: Term) -> Running:
        so_far = node(binder.op, *binder.args[:2], self.low, self.index)
        return Running(so_far, body_at(binder, self.index))

    def part_of(self, lesson: Lesson, monomial: Term) -> Running:
        """Its factors that are products over the range, or powers with one factor at each index."""
        found, count = Running(), lesson.where.simplify(self.high - self.low + 1)
        for factor in factors(monomial):
            base, degree = exponent(factor)
            if base.op == "Product" and base.args[2:] == (self.low, self.high):
                found = found.times(
                    Running(*[each ** number(degree) for each in self.running(base)])
                )
            elif factor.op == "pow" and factor.args[1] is count:
                found = found.times(self._power(factor.args[0]))
            elif factor.op == "exp":
                found = found.times(self._exponential(lesson, factor.args[0], count))
        return found

    def _power(self, base: Term) -> Running:
        return Running(base ** (self.index - self.low + 1), base)

    def _exponential(self, lesson: Lesson, power: Term, count: Term) -> Running:
        sums = [
            each for each in binders([power], ("Sum",)) if each.args[2:] == (self.low, self.high)
        ]
        rate = quotient(lesson.where, power, sums[0] if sums else count)
        if any(part in subterms(rate) for part in summands(count) if part.op != "number"):
            return Running()
        if not sums:
            return self._power(node("exp", rate))
        return Running(*[node("exp", rate * each) for each in self.running(sums[0])])

    def compare(
        self, lesson: Lesson, small: Running, large: Running, signs: Signs, by: Method | None = None
    ) -> None:
        """Learn the sign of the second less the first. `by` is for a pair of factors."""
        a, b = (self._at(each.factor, self.index + 1) for each in (small, large))

        def step(inner: Lesson) -> None:
            inner.have(b - a, signs, by)
            if signs != NULL:
                self.learn_sign(inner, small, self.index)
            _STEPS[signs].use(inner, a=a, b=b, p=small.so_far, q=large.so_far)

        self._induct(lesson, Fact(large.so_far - small.so_far, signs), self.high, step)

    def learn_sign(self, lesson: Lesson, product: Running, end: Term) -> None:
        """That it is not negative, as far as an end."""
        own = Factors(lesson, node("Product", product.factor, self.index, self.low, end))
        p, a = self._at(product.so_far, own.index), self._at(product.factor, own.index + 1)
        own._induct(lesson, Fact(p, NONNEGATIVE), end, partial(_SIGN.use, p=p, a=a))

    def _at(self, term: Term, at: Term) -> Term:
        return substitute(term, {self.index.name: at})

    def _induct(self, lesson: Lesson, claim: Fact, end: Term, step: Method) -> None:
        k, start = self.index, self.low - 1

        def without_last_factors(inner: Lesson) -> None:
            step(inner)
            following = inner.where.simplify(k + 1)
            for binder in subterms(inner.goal.term):
                if binder.op in ("Sum", "Product") and binder.args[3] is following:
                    inner.apply("cut", binder, k)

        def by_induction(inner: Lesson) -> None:
            rule = inner.step("induct", k.name, start, 1, (Fact(end, NONNEGATIVE),), 1)
            *sides, first, later = rule.goals
            proofs = [inner.proof(later, without_last_factors)]
            proofs += [inner.proof(first, lambda base: base.apply("eliminate", k.name, start))]
            proofs += map(inner.proof, reversed(sides))
            inner.plan.known[inner.goal] = rule.close(proofs[::-1])

        def at_the_end(inner: Lesson) -> None:
            where = inner.where
            facts = (*where.facts, Fact(k - start, NONNEGATIVE), Fact(end - k, NONNEGATIVE))

            def prove(side: Goal) -> Proof:
                return inner.proof(side, by_induction if k.name in side.variables else None)

            integers = tuple(sorted(where.integers | k.free))
            inner.close("instance", facts, integers, claim, ((k.name, end),), by=prove)

        lesson.have(self._at(claim.term, end), claim.signs, at_the_end)


def factorwise(lesson: Lesson) -> None:
    """For a goal that sets a product against another, or against a power."""
    start = lesson.goal
    found = [each for each in binders([start.term], ("Product",)) if each.opaque]
    if not found or not (start.signs == NULL or is_inequality(start.signs)):
        return
    family, sides = Factors(lesson, found[0]), {False: Running(), True: Running()}
    for weight, monomial in map(coefficient, summands(start.term)):
        if (part := family.part_of(lesson, monomial)) != Running():
            require(sides[weight > 0] == Running(), "there are more than two products")
            sides[weight > 0] = part
    require(start.signs == NULL or Running() not in sides.values(), "there is one side only")
    signs = NULL if start.signs == NULL else NONNEGATIVE
    family.compare(lesson, sides[False], sides[True], signs, _of_chances)


def _of_chances(lesson: Lesson) -> None:
    """A factor that is a chance may be known through its complement."""
    facts_about_means(lesson)
    linearity(lesson)


def proper_fractions(lesson: Lesson) -> None:
    """A product of numbers in [0, 1] is one too."""
    found = [each for each in binders([lesson.goal.term], ("Product",)) if each.opaque]
    hoped = [Fact(gap, NONNEGATIVE) for each in found for gap in (each, 1 - each)]
    if not found or not lesson.would_suffice(*hoped):
        return
    for product in found:
        family = Factors(lesson, product)
        with lesson.trying():
            family.learn_sign(lesson, family.running(product), family.high)
        with lesson.trying():
            family.compare(lesson, family.running(product), Running(), NONNEGATIVE)
