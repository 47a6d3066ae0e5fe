"""The chance that independent events all occur is the product of their chances."""

from __future__ import annotations

from functools import partial

from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.signs import NONPOSITIVE, NONZERO, NULL, POSITIVE
from pacproofs.kernel.terms import MINUS_ONE, ONE, Term, node
from pacproofs.prover.moves.bounded import as_affine, compare_means
from pacproofs.prover.moves.chernoff import learn_product
from pacproofs.prover.moves.families import BinderFamily, FamilyMember
from pacproofs.prover.moves.independence import independent_families
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.products import Factors, Running
from pacproofs.prover.moves.scope import sum_over
from pacproofs.prover.moves.unions import Union, unions


def independent_events(lesson: Lesson) -> None:
    for family, member, union in unions(lesson):
        with lesson.trying():
            _learn(lesson, family, member, union)


def _learn(lesson: Lesson, family: BinderFamily, member: FamilyMember, union: Union) -> None:
    require(any(independent_families(lesson, member.value)), "nothing is independent")
    count = sum_over(1 - union.failure, union.point, union.guard)
    require(count.op == "Sum", "the events have no range")
    product = node("Product", *count.args)
    mean = family.binder(product)
    learn_product(lesson, mean)
    # The body is a multiple of the indicator that nothing fails, plus a constant.
    _, rate, offset = as_affine(lesson, member.body, family.index)
    if union.is_denied:
        rate, offset = -rate, offset + rate
    multiples = ((ONE, member.value), (MINUS_ONE * rate, mean))
    pointwise = partial(_at_an_outcome, union, product)
    method = partial(compare_means, multiples, -offset, family.index, pointwise)
    lesson.replace(member.value, rate * mean + offset, method)
    means = node("Product", family.binder(count.args[0]), *count.args[1:])
    lesson.apply("rewrite", lesson.where.simplify(mean), means)


def _at_an_outcome(union: Union, product: Term, lesson: Lesson) -> None:
    def all_are_one(inner: Lesson) -> None:
        family = Factors(inner, product)
        family.compare(
            inner, family.running(product), Running(), NULL, partial(union.use, family.index + 1)
        )

    def none_is_zero(inner: Lesson) -> None:
        inner.apply("cases", union.failure, (POSITIVE, NONPOSITIVE), by=one_is_zero)

    def one_is_zero(inner: Lesson) -> None:
        inner.have(product, NULL, partial(_around, union.point))

    def each_case(case: Goal) -> Proof:
        return lesson.proof(case, nothing_fails)

    def nothing_fails(inner: Lesson) -> None:
        if inner.knows(product, NONZERO):
            union.succeed(inner, none_is_zero)
            all_are_one(inner)
        else:
            inner.apply("cases", union.success, (POSITIVE, NONPOSITIVE), by=all_are_one)

    lesson.close("cases", product, (NULL, NONZERO), by=each_case)


def _around(point: Term, lesson: Lesson) -> None:
    """Set one factor of the goal's product apart."""
    product = lesson.goal.term
    require(product.op == "Product", "the goal is no product")
    lesson.apply("cut", product, point)
    lesson.apply(
        "cut", lesson.where.simplify(node(product.op, *product.args[:3], point)), point - 1
    )
