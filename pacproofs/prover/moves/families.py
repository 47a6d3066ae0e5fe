"""Families: the sums, means or integrals over one domain, and how they compare term by term."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from typing import NamedTuple

from pacproofs.kernel.algebra import add, mul, negate, subtract
from pacproofs.kernel.arrays import combination
from pacproofs.kernel.binders import body_at, canonical, guard_at
from pacproofs.kernel.goals import inside, require
from pacproofs.kernel.signs import NULL, Signs
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import ONE, ZERO, Term, fresh, node, substitute
from pacproofs.prover.moves.binders_as_numbers import as_constants
from pacproofs.prover.moves.lessons import Lesson, Method
from pacproofs.prover.moves.linear_spans import LinearSpan, Vector, monomials
from pacproofs.prover.moves.scope import MEASURES, binders, calls, inner_binders, nearby_terms
from pacproofs.prover.moves.words import cofactors, traces

MOST_BINDERS = 16


class FamilyMember(NamedTuple):
    """A number that is the sum or the mean of a body.

    It is a binder; the inner product of a factor with a binder of arrays; the mean of 1; or a sum
    that telescopes, since its body is the change of a primitive.
    """

    value: Term
    body: Term
    binder: Term | None = None
    factor: Term = ONE
    primitive: Term = ZERO


Weights = Mapping[FamilyMember, Term]


def total(weights: Weights) -> Term:
    return add(*[mul(weight, member.value) for member, weight in weights.items()])


def families(lesson: Lesson) -> list[BinderFamily]:
    """Those of the goal come first."""
    terms = nearby_terms(lesson.goal)
    found = binders(terms, MEASURES)
    found += [inner for outer in found for inner in inner_binders(outer, MEASURES)]
    groups: dict[tuple[str, Term], list[Term]] = {}
    for binder in list(dict.fromkeys(found))[:MOST_BINDERS]:
        index = fresh("i", lesson.goal.variables, binder.args[1].sort)
        groups.setdefault((binder.op, canonical(guard_at(binder, index))), []).append(binder)
    return [
        BinderFamily(lesson, each, terms) for each in groups.values() if any(b.opaque for b in each)
    ]


class BinderFamily:
    def __init__(self, lesson: Lesson, group: list[Term], terms: Iterable[Term] = ()) -> None:
        self.where, self.charge = lesson.where, lesson.deducer.charge
        self.binders, self._terms = sorted(group, key=lambda each: each.order), terms
        self.first = self.binders[0]
        self.index = fresh("i", lesson.goal.variables | self.first.free, self.first.args[1].sort)
        self.charge(sum(binder.size for binder in group) // 2)

    @property
    def is_bounded_range(self) -> bool:
        return self.first.op in ("Sum", "Integral") and not any(map(infinite, self.first.args[2:]))

    @property
    def has_running_sum(self) -> bool:
        """Whether a term depends on the terms before it. That is a matter for induction."""
        inner = binders([member.body for member in self.members], ("Sum", "Product"))
        return any(self.varies(end) for each in inner for end in each.args[2:])

    def varies(self, term: Term) -> bool:
        return self.index.name in term.free

    def vector(self, body: Term) -> Vector:
        self.charge(body.size)
        where = inside(self.where, self.first, self.index)
        return monomials(where, where.simplify(body), self.varies)

    def binder(self, body: Term) -> Term:
        """A new binder over the same domain."""
        op, domain = self.first.op, self.first.args[2:]
        if op == "SumOver":
            domain = (guard_at(self.first, self.index),)
        return node(op, body, self.index, *domain)

    def over(self, body: Term) -> FamilyMember:
        return self.member(self.where.simplify(self.binder(body)))

    def member(self, binder: Term, factor: Term = ONE) -> FamilyMember:
        require(binder.op == self.first.op, "the binder simplifies away")
        value, body = binder, body_at(binder, self.index)
        if binder.sort.is_array:
            value, body = node("inner", factor, value), node("inner", factor, body)
            value = self.where.simplify(value)
        return FamilyMember(value, self.where.simplify(body), binder, factor)

    @cached_property
    def members(self) -> list[FamilyMember]:
        """Those that occur. An array counts once for each place where it stands in a trace."""
        found = [self.member(binder) for binder in self.binders if binder.sort.is_scalar]
        for array in (binder for binder in self.binders if binder.sort.is_array):
            factors = [f for trace in traces(self._terms) for f in cofactors(trace, (array,))]
            found += [self.member(array, factor) for factor in factors]
        return found

    @cached_property
    def unit(self) -> FamilyMember | None:
        """The member whose body is 1, if it is known to exist."""
        if self.first.op == "Mean":
            return FamilyMember(ONE, ONE)
        if self.is_bounded_range:
            low, high = self.first.args[2:]
            length = add(subtract(high, low), ONE if self.first.op == "Sum" else ZERO)
            return FamilyMember(length, ONE, primitive=self.index)
        count = self.over(ONE)
        return count if self.where.simplify(node("convergent", count.value)) is ONE else None

    def explicit(self, bodies: Iterable[Term]) -> list[FamilyMember]:
        """The unit, and the telescoping sums that link monomials of these bodies."""
        found = [self.unit] if self.unit else []
        if self.first.op != "Sum" or not self.is_bounded_range:
            return found
        present = list(dict.fromkeys(each for body in bodies for each in self.vector(body)))
        shapes = {frozenset(calls(each)) for each in present if each.opaque}
        for each in present:
            following = self._at(each, self.index + 1)
            if frozenset(calls(following)) in shapes - {frozenset(calls(each))}:
                found.append(self.telescoping(each))
        return found

    def telescoping(self, primitive: Term) -> FamilyMember:
        low, high = self.first.args[2:]
        value = subtract(self._at(primitive, high + 1), self._at(primitive, low))
        change = subtract(self._at(primitive, self.index + 1), primitive)
        return FamilyMember(value, change, primitive=primitive)

    def _at(self, term: Term, at: Term) -> Term:
        return self.where.simplify(substitute(term, {self.index.name: at}))

    def components(self, bodies: Iterable[Term]) -> list[FamilyMember]:
        """The inner products of its arrays with the constants that the bodies pair theirs with."""
        found = []
        for array in (binder for binder in self.binders if binder.sort.is_array):
            body = self.where.simplify(body_at(array, self.index))
            for word in filter(None, combination(body, self.where.simplify)):
                factors = [f for trace in traces(bodies) for f in cofactors(trace, word)]
                found += [self.member(array, f) for f in factors if not self.varies(f)]
        return found

    def span(self, *others: Term) -> tuple[LinearSpan[FamilyMember], dict[FamilyMember, Weights]]:
        """Its span, and the members that are combinations of simpler ones."""
        bodies = [*[member.body for member in self.members], *others]
        members = sorted([*self.components(bodies), *self.members], key=lambda m: m.body.order)
        span: LinearSpan[FamilyMember] = LinearSpan(self.where, self.charge)
        relations: dict[FamilyMember, Weights] = {}
        for member in dict.fromkeys([*self.explicit(bodies), *members]):
            weights = span.add(member, self.vector(member.body))
            if weights is not None and member.binder:
                relations[member] = weights
        return span, relations

    def learn(
        self, lesson: Lesson, weights: Weights, signs: Signs, by: Method | None = None
    ) -> None:
        """Learn the sign of a combination, from that of the bodies. `by` is for the bodies."""
        lesson.have(total(weights), signs, partial(self.compare, weights=weights, by=by))

    def compare(self, lesson: Lesson, weights: Weights, by: Method | None = None) -> None:
        """Prove a goal whose term is this combination."""
        signs, name = lesson.goal.signs, self.index.name
        multiples = tuple(
            (weight if member.factor is ONE else weight * member.factor, member.binder)
            for member, weight in weights.items()
            if member.binder
        )
        explicit = {member: weight for member, weight in weights.items() if not member.binder}
        has_arrays = any(binder.sort.is_array for _, binder in multiples)
        method = partial(self._at_the_index, weights, by)
        if self.first.op == "Mean":
            lesson.apply("termwise", multiples, total(explicit), name, signs, by=method)
        elif self.first.op != "Integral" and not explicit and signs & NULL:
            lesson.apply("termwise", multiples, ZERO, name, signs, by=method)
        elif explicit and has_arrays:
            self._compare_arrays(lesson, weights, explicit, by)
        else:
            primitive = negate(add(*[mul(w, member.primitive) for member, w in explicit.items()]))
            lesson.apply("telescope", multiples, name, primitive, signs, (False, False), by=method)
        lesson.conclude()

    def _at_the_index(self, weights: Weights, by: Method | None, lesson: Lesson) -> None:
        """The change of a primitive is first written as the body that it stands for."""
        if any(member.primitive is not ZERO for member in weights):
            bodies = add(*[mul(weight, member.body) for member, weight in weights.items()])
            lesson.goal = lesson.plan.rewrite(lesson.goal, bodies)
        if lesson.goal.signs & NULL and lesson.is_identity():
            return
        if by:
            by(lesson)
        as_constants(lesson, self.index, self.binders)

    def _compare_arrays(
        self, lesson: Lesson, weights: Weights, explicit: Weights, by: Method | None
    ) -> None:
        """Only numbers telescope, so the explicit part is first written as a sum of its own."""
        written = self.over(add(*[mul(weight, member.body) for member, weight in explicit.items()]))
        method = partial(self.compare, weights={**explicit, written: negate(ONE)})
        lesson.apply("parts", total(explicit) - written.value, NULL, lesson.goal.signs, by=method)
        rest = {member: weight for member, weight in weights.items() if member.binder}
        self.compare(lesson, {**rest, written: ONE}, by)
