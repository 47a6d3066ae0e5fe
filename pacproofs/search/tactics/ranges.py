"""The ranges of sums, products and integrals: turning them round, aligning them, cutting them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations

from pacproofs.kernel.algebra import add, subtract
from pacproofs.kernel.goals import Goal, between, goal, strictly_between
from pacproofs.kernel.signs import ANY_SIGN, NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import BINDERS, ONE, Refused, Term, fresh, number, substitute
from pacproofs.search.plans import Plan
from pacproofs.search.primitives import Calculus
from pacproofs.search.shapes import parts_of
from pacproofs.search.workspace import Workspace


def binders(term: Term) -> list[Term]:
    """The sums, products and integrals that must have values, largest first."""
    return [part for part in reversed(parts_of(term)) if part.op in BINDERS]


@dataclass(frozen=True)
class Inside:
    """A body on its range."""

    calculus: Calculus
    body: Term

    @classmethod
    def of(cls, outer: Goal, binder: Term, *ends: Term) -> Inside:
        k, (low, high) = fresh("j", outer.variables), ends or binder.args[2:]
        if binder.op == "Integral":
            where = strictly_between(outer.context, k, low, high)
        else:
            where = between(outer.context, k, low, high, integer=True)
        body = where.simplify(substitute(binder.args[0], {binder.args[1].name: k}))
        return cls(Calculus(where, k, binder.op != "Integral"), body)

    def goal(self, term: Term, signs: int = ANY_SIGN) -> Goal:
        return goal(self.calculus.where, term, signs)


def length(outer: Goal, binder: Term) -> Term | None:
    low, high = binder.args[2:]
    if infinite(low) or infinite(high):
        return None
    return outer.context.simplify(high - low + int(binder.op != "Integral"))


def orient(space: Workspace, outer: Goal) -> Iterator[Plan]:
    """Split where a range may be reversed."""
    for binder in binders(outer.term.args[0] if outer.term.op == "finite" else outer.term)[:1]:
        size = length(outer, binder)
        if size and space.signs(outer, size) & NONZERO == NONZERO:
            made = Plan(outer, committed=True)
            made.split(outer, size, NONNEGATIVE)
            yield made
        elif size and space.signs(outer, size) & NEGATIVE and outer.term.op != "finite":
            made = Plan(outer)
            made.apply(outer, "have", size, ANY_SIGN - POSITIVE)
            yield made


def align(space: Workspace, outer: Goal) -> Iterator[Plan]:
    """Cut the longer of two ranges that share an end, so that a part of it matches the shorter."""
    for long, short in permutations(binders(outer.term), 2):
        for shared, other in ((2, 3), (3, 2)) if long.op == short.op else ():
            if (
                long.args[shared] is short.args[shared]
                and long.args[other] is not short.args[other]
            ):
                at = short.args[other]
                at = subtract(at, ONE) if other == 2 and long.op != "Integral" else at
                with suppress(Refused):
                    made = Plan(outer, -3)
                    made.apply(outer, "cut", long, at)
                    yield made


def cut_off(made: Plan, outer: Goal, binder: Term, at: Term) -> Goal:
    """Cut a sum after `at`, leaving apart the case that it ends before."""
    high = binder.args[3]
    if not infinite(high) and not outer.context.shows(subtract(high, at), NONNEGATIVE):
        outer = made.split(outer, high - at, NONNEGATIVE)[0]
    return made.then(outer, "cut", binder, at)


def first_terms(space: Workspace, outer: Goal) -> Iterator[Plan]:
    """Bounds on a sum are often good only once its first terms are written out."""
    for binder in binders(outer.term)[:1]:
        low = binder.args[2]
        if binder.op == "Integral" or infinite(low) or (low.op == "number" and low.value > 3):
            return
        constant = not (binder.args[0].free - binder.args[1].free) and not low.free
        counts = (1, 3, 20) if constant else (1,)
        for cost, count in enumerate(
            (*counts, 400) if constant and infinite(binder.args[3]) else counts
        ):
            with suppress(Refused):
                made = Plan(outer, cost)
                cut_off(made, outer, binder, add(low, number(count - 1)))
                yield made
