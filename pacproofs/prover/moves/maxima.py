"""The mean of a maximum, from bounds on exponential moments.

For s > 0, exp(s E max X) <= Sum E exp(s X). The rate s is chosen to make the bound least.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproofs.kernel.binders import body_at, guard_at
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.propositions import for_all
from pacproofs.kernel.rules.measures import Multiples
from pacproofs.kernel.signs import NONNEGATIVE, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, ZERO, Term, fresh, node, substitute, variable
from pacproofs.prover.moves.families import BinderFamily, FamilyMember, families
from pacproofs.prover.moves.general_facts import opened, specialised
from pacproofs.prover.moves.laws import Law
from pacproofs.prover.moves.lessons import Lesson, Method
from pacproofs.prover.moves.scope import atoms, sum_over, symbols, true_propositions
from pacproofs.prover.moves.tails import moment_bound
from pacproofs.prover.solving import roots

_X, _Y, _M, _S = map(variable, "xyms")
_TANGENT = Law(
    (Fact(_Y - node("exp", _X), NONNEGATIVE),),
    Fact(_Y - node("exp", _M) * (1 + _X - _M), NONNEGATIVE),
)
_LOGARITHM = Law(
    (Fact(_S, POSITIVE), Fact(_Y - node("exp", _S * _M), NONNEGATIVE)),
    Fact(node("log", _Y) / _S - _M, NONNEGATIVE),
)


def mean_of_maximum(lesson: Lesson) -> None:
    for family in (each for each in families(lesson) if each.first.op == "Mean"):
        for member in family.members:
            if member.body.op == "Sup" and member.value in atoms(lesson.goal.term):
                with lesson.trying():
                    _SoftMaximum(lesson, family, member).learn(lesson)


def _dominated(majorants: Multiples, index: str, lesson: Lesson) -> None:
    lesson.close("dominated", majorants, ZERO, index)


class _SoftMaximum:
    def __init__(self, lesson: Lesson, family: BinderFamily, mean: FamilyMember) -> None:
        self.family, self.mean = family, mean
        self.taken = lesson.goal.variables | family.index.free
        self.index = fresh("j", self.taken, mean.body.args[1].sort)
        self.guard = guard_at(mean.body, self.index)
        count = sum_over(ONE, self.index, self.guard)
        self.count = count.args[3] - count.args[2] + 1 if count.op == "Sum" else count

    def learn(self, lesson: Lesson) -> None:
        for rate, bound, instance in self._best_bounds(lesson):
            values = {"s": rate, "m": self.mean.value, "y": self.count * bound}
            if not lesson.knows(*_LOGARITHM.at(**values)):
                self._learn_moments(lesson, rate, bound, instance)
                lesson.have(*_LOGARITHM.at(**values), partial(self._by_moments, values))

    def _best_bounds(self, lesson: Lesson) -> Iterator[tuple[Term, Term, Method]]:
        """A rate, the bound on each exponential moment there, and the instance that gives it."""
        for statement in true_propositions(lesson.where, "ForAll"):
            unknowns, facts = opened(statement, self.taken)
            if len(facts) != 1 or symbols(statement).isdisjoint(symbols(self.mean.body)):
                continue
            for rate in (each for each in unknowns if each.sort.is_scalar):
                found = moment_bound(lesson.where, facts[0].term, rate)
                if not found or found[1].free - self.taken != rate.free:
                    continue
                for best in self._best_rates(lesson, rate, found[1]):
                    values = tuple(best if each is rate else self.index for each in unknowns)
                    bound = substitute(found[1], {rate.name: best})
                    yield best, bound, partial(specialised, statement, values)

    def _best_rates(self, lesson: Lesson, rate: Term, bound: Term) -> list[Term]:
        where = lesson.where.assuming(Fact(rate, POSITIVE))
        size = fresh("n", self.taken | rate.free)
        limit = where.simplify((size + node("log", bound)) / rate)
        found = roots(where, derivative(limit, rate.name), rate.name)[:1]
        sized = [substitute(each, {size.name: node("log", self.count)}) for each in found]
        return list(map(lesson.where.simplify, sized))

    def _growth(self, rate: Term) -> Term:
        return node("exp", rate * body_at(self.mean.body, self.index))

    def _learn_moments(self, lesson: Lesson, rate: Term, bound: Term, instance: Method) -> None:
        """At one rate, so that the search finds the moments by their index alone."""
        each = node("le", self.family.binder(self._growth(rate)), bound)
        lesson.have_for_all(for_all([self.index], self.guard, each), self.index, instance)

    def _by_moments(self, values: dict[str, Term], lesson: Lesson) -> None:
        """Jensen's inequality for exp, by its tangent at the mean."""
        rate, mean = values["s"], self.mean.value
        growth = self._growth(rate)
        total = sum_over(growth, self.index, self.guard)
        moments = sum_over(self.family.binder(growth), self.index, self.guard)
        level, mean_total = node("exp", rate * mean), self.family.over(total)
        weights = {mean_total: ONE, self.mean: -rate * level}
        weights[FamilyMember(ONE, ONE)] = level * (rate * mean - 1)

        def at_an_outcome(inner: Lesson) -> None:
            _TANGENT.use(inner, x=rate * self.mean.body, m=rate * mean, y=mean_total.body)
            inner.conclude()

        lesson.have(rate, POSITIVE)
        if moments.op == "SumOver":
            majorant = ((values["y"] / self.count, self.count),)
            by_count = partial(_dominated, majorant, self.index.name)
            lesson.have(node("convergent", moments), POSITIVE, by_count)
        lesson.have(values["y"] - moments, NONNEGATIVE)
        lesson.apply("swap", moments)
        jensen = partial(self.family.compare, weights=weights, by=at_an_outcome)
        lesson.have(mean_total.value - level, NONNEGATIVE, jensen)
        _LOGARITHM.settle(lesson, **values)
