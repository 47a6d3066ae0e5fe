"""Cauchy-Schwarz for sums and means, wherever one body is the geometric mean of two others."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, islice

from pacproofs.kernel.algebra import add, mul, negate, subtract
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NONNEGATIVE
from pacproofs.kernel.terms import MINUS_ONE, ONE, TWO, ZERO, Term, subterms
from pacproofs.prover.moves.discriminants import ROOTS, learn_discriminant
from pacproofs.prover.moves.families import BinderFamily, FamilyMember, Weights, families, total
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.linear_spans import combined, quotient
from pacproofs.prover.moves.scope import atoms
from pacproofs.prover.shapes import is_root

MOST_MEMBERS = 6
MOST_TRIPLES = 3


def cauchy_schwarz(lesson: Lesson) -> None:
    for family in families(lesson):
        for triple in islice(_triples(family, lesson.goal.term), MOST_TRIPLES):
            with lesson.trying():
                _learn(lesson, family, *triple)


def _triples(
    family: BinderFamily, term: Term
) -> Iterator[tuple[Term, FamilyMember, Weights, FamilyMember]]:
    """(k, f, h, g) with h^2 = k f g for the bodies, one of which is the goal's."""
    members = [member for member in family.members if member.body.op != "number"]
    members = [*members[:MOST_MEMBERS], *filter(None, [family.unit])]
    ours = [member for member in members if member.value in atoms(term)]
    for first, last in combinations(members, 2) if ours else ():
        for middle, body in _middles(family, first, last, members):
            if not {first, last, *middle}.intersection(ours):
                continue
            family.charge(body.size)
            ratio = quotient(family.where, mul(body, body), mul(first.body, last.body))
            if not family.varies(ratio) and family.where.shows(ratio, NONNEGATIVE):
                yield ratio, first, middle, last


def _middles(
    family: BinderFamily, first: FamilyMember, last: FamilyMember, members: list[FamilyMember]
) -> Iterator[tuple[Weights, Term]]:
    """A third member; or its excess over the two, as in Minkowski's inequality."""
    for third in (each for each in members if each not in (first, last)):
        yield {third: ONE}, third.body
        if first.binder and last.binder and third.binder:
            excess = subtract(third.body, add(first.body, last.body))
            if factored(family.where, excess) is not ZERO:
                yield {third: ONE, first: MINUS_ONE, last: MINUS_ONE}, excess


def _learn(
    lesson: Lesson,
    family: BinderFamily,
    ratio: Term,
    first: FamilyMember,
    middle: Weights,
    last: FamilyMember,
) -> None:
    def form_at(s: Term, t: Term, inner: Lesson) -> None:
        weights = combined(family.where, {}, ONE, {first: mul(ratio, s, s), last: mul(t, t)})
        weights = combined(family.where, weights, negate(mul(TWO, s, t)), middle)
        if any(member.binder for member in weights):
            family.compare(inner, weights)

    a, b, c = mul(ratio, first.value), total(middle), last.value
    learn_discriminant(lesson, a, b, c, form_at)
    if any(map(is_root, subterms(lesson.goal.term))):
        ROOTS.use(lesson, a=a, b=b, c=c)
