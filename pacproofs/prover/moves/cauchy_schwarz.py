"""Cauchy-Schwarz for sums and means, wherever one body is the geometric mean of two others."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, islice

from pacproofs.kernel.algebra import mul, negate
from pacproofs.kernel.signs import NONNEGATIVE
from pacproofs.kernel.terms import TWO, ZERO, Term, subterms
from pacproofs.prover.moves.discriminants import ROOTS, learn_discriminant
from pacproofs.prover.moves.families import Family, Member, families
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import atoms
from pacproofs.prover.moves.spans import quotient
from pacproofs.prover.shapes import is_root

MOST_MEMBERS = 6
MOST_TRIPLES = 3


def cauchy_schwarz(lesson: Lesson) -> None:
    for family in families(lesson):
        for triple in islice(_triples(family, lesson.goal.term), MOST_TRIPLES):
            with lesson.trying():
                _learn(lesson, family, *triple)


def _triples(family: Family, term: Term) -> Iterator[tuple[Term, Member, Member, Member]]:
    """(k, f, h, g) with h^2 = k f g for the bodies, one of which is the goal's."""
    members = [member for member in family.members if member.body.op != "number"]
    members = [*members[:MOST_MEMBERS], *filter(None, [family.unit])]
    for first, last in combinations(members, 2):
        for middle in members:
            values = {first.value, middle.value, last.value}
            if len(values) < 3 or values.isdisjoint(atoms(term)):
                continue
            family.charge(middle.body.size)
            ratio = quotient(
                family.where, mul(middle.body, middle.body), mul(first.body, last.body)
            )
            if not family.varies(ratio) and family.where.shows(ratio, NONNEGATIVE):
                yield ratio, first, middle, last


def _learn(
    lesson: Lesson, family: Family, ratio: Term, first: Member, middle: Member, last: Member
) -> None:
    def form_at(s: Term, t: Term, inner: Lesson) -> None:
        weights = {first: mul(ratio, s, s), middle: negate(mul(TWO, s, t)), last: mul(t, t)}
        kept = {member: weight for member, weight in weights.items() if weight is not ZERO}
        if any(member.binder for member in kept):
            family.compare(inner, kept)

    a, b, c = mul(ratio, first.value), middle.value, last.value
    learn_discriminant(lesson, a, b, c, form_at)
    if any(map(is_root, subterms(lesson.goal.term))):
        ROOTS.use(lesson, a=a, b=b, c=c)
