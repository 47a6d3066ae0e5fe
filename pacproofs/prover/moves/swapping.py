"""A finite sum changes places with a mean, or with another sum."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.algebra import factors, mul
from pacproofs.kernel.binders import with_index
from pacproofs.kernel.signs import NULL
from pacproofs.kernel.terms import MINUS_ONE, ONE, ZERO, Term, fresh, node
from pacproofs.prover.moves.families import BinderFamily, families
from pacproofs.prover.moves.lessons import Lesson

MOST_SWAPS = 4
_KINDS = ("Sum", "SumOver", "Mean")


def swap_sums(lesson: Lesson) -> None:
    groups = [family for family in families(lesson) if family.first.op in _KINDS]
    nested = [(family, *each) for family in groups for each in _nested(family)]
    for family, monomial, inner in nested[:MOST_SWAPS]:
        if _has_partner(family, inner, groups, len(nested)):
            with lesson.trying():
                _swap(lesson, family, monomial, inner)


def _has_partner(
    family: BinderFamily, inner: Term, groups: list[BinderFamily], nested: int
) -> bool:
    """Whether something could be compared with the other order."""
    if family.first.op == "Mean":
        return True
    if inner.op == "Mean":
        return any(other.first.op == "Mean" for other in groups)
    domain = (inner.op, inner.args[2:])
    others = [other.first for other in groups if other is not family]
    return nested > 1 or any((other.op, other.args[2:]) == domain for other in others)


def _nested(family: BinderFamily) -> Iterator[tuple[Term, Term]]:
    """The monomials of its bodies that have a binder as a factor, whose domain does not vary."""
    bodies = [member.body for member in family.members]
    for monomial in dict.fromkeys(each for body in bodies for each in family.vector(body)):
        inner = [factor for factor in factors(monomial) if factor.op in _KINDS]
        if len(inner) != 1 or inner[0].op == family.first.op == "Mean":
            continue
        if not family.varies(node(inner[0].op, ZERO, *inner[0].args[1:])):
            yield monomial, inner[0]


def _swap(lesson: Lesson, family: BinderFamily, monomial: Term, inner: Term) -> None:
    weight = mul(*[factor for factor in factors(monomial) if factor is not inner])
    index = fresh("j", lesson.goal.variables | monomial.free, inner.args[1].sort)
    body, *domain = with_index(inner, index).args
    drawn_in = family.binder(node(inner.op, weight * body, *domain))
    swapped = node(inner.op, family.binder(weight * body), *domain)
    if not lesson.knows(drawn_in - swapped, NULL):
        lesson.apply("swap", swapped if family.first.op == "Mean" else drawn_in)
    if weight is not ONE:
        both = {family.over(monomial): ONE, family.over(drawn_in.args[0]): MINUS_ONE}
        family.learn(lesson, both, NULL)
