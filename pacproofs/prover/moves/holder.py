"""Hoelder's inequality with exponents that are not numbers, from Young's at each index.

If h <= f^a g^b and a + b = 1, then H <= F^a G^b for their sums or means. With g = 1 that is
Jensen's inequality for a power.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice, product
from typing import NamedTuple

from pacproofs.kernel.goals import goal
from pacproofs.kernel.signs import NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import MINUS_ONE, ONE, ZERO, Term, node, subterms, variable
from pacproofs.prover.moves.families import BinderFamily, FamilyMember, families
from pacproofs.prover.moves.laws import Law
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import atoms
from pacproofs.prover.moves.tangents import vanishing
from pacproofs.prover.moves.targets import is_inequality
from pacproofs.prover.shapes import multiplier

MOST_TRIES = 2

_A, _B, _F, _G, _H, _M, _N, _U = map(variable, "abfghmnu")
_SHARES = (Fact(_A, POSITIVE), Fact(_B, NONNEGATIVE), Fact(_A + _B - 1, NULL))
_TANGENT = Law((), Fact(node("exp", _U) - 1 - _U, NONNEGATIVE))


def _by_tangents(lesson: Lesson) -> None:
    """Where no base is 0, exp lies above its tangent at the weighted mean of two logarithms."""
    lesson.apply("eliminate", "b", 1 - _A)
    for base in (_F, _G):
        lesson.apply("cases", base, (NONPOSITIVE, POSITIVE))
    gap = node("log", _F / _M) - node("log", _G / _N)
    scale = _F**_A * _G ** (1 - _A)
    for share, u in ((_A, (1 - _A) * gap), (1 - _A, -_A * gap)):
        part = scale * share * _TANGENT.at(u=u).term
        by_tangent = partial(_scaled_tangent, u)
        lesson.apply("parts", part, NONNEGATIVE, NONNEGATIVE, by=by_tangent)


def _scaled_tangent(u: Term, lesson: Lesson) -> None:
    _TANGENT.use(lesson, u=u)


_YOUNG = Law(
    (*_SHARES, *[Fact(x, NONNEGATIVE) for x in (_F, _G)], *[Fact(x, POSITIVE) for x in (_M, _N)]),
    Fact(_M**_A * _N**_B * (_A * _F / _M + _B * _G / _N) - _F**_A * _G**_B, NONNEGATIVE),
    _by_tangents,
)


class Share(NamedTuple):
    """A sum or a mean, and the power to which it is raised."""

    member: FamilyMember
    power: Term


def holder(lesson: Lesson) -> None:
    for family in families(lesson) if is_inequality(lesson.goal.signs) else ():
        for first, second, third, sign in islice(_useful(lesson, family), MOST_TRIES):
            with lesson.trying():
                method = partial(_prove, family, first, second, third, sign)
                for share in (first, second):
                    family.learn(lesson, {share.member: ONE}, NONNEGATIVE)
                lesson.have(_gap(first, second, sign * third.value), NONNEGATIVE, method)
                return


def _gap(first: Share, second: Share, value: Term) -> Term:
    return first.member.value**first.power * second.member.value**second.power - value


def _useful(
    lesson: Lesson, family: BinderFamily
) -> Iterator[tuple[Share, Share, FamilyMember, Term]]:
    where, term = lesson.where, lesson.goal.term
    ours = [member for member in family.members if member.value in atoms(term)]
    shares = [
        Share(each, power) for each in family.members for power in _powers(lesson, each, ours)
    ]
    pairs = [(first, second) for at, first in enumerate(shares) for second in shares[at + 1 :]]
    pairs += [(each, Share(family.unit, 1 - each.power)) for each in shares if family.unit]
    for first, second in pairs:
        conditions = [(first.power + second.power - 1, NULL), (second.power, NONNEGATIVE)]
        if first.member == second.member or not all(
            lesson.deducer.is_plausible(goal(where, *each)) for each in conditions
        ):
            continue
        others = [each for each in ours if each not in (first.member, second.member)]
        bases = [Fact(each.member.value, NONNEGATIVE) for each in (first, second)]
        for third, sign in product(others, (ONE, MINUS_ONE)):
            gap = Fact(_gap(first, second, sign * third.value), NONNEGATIVE)
            if lesson.would_suffice(*bases, gap):
                yield first, second, third, sign


def _powers(lesson: Lesson, member: FamilyMember, others: list[FamilyMember]) -> list[Term]:
    """Those to which the goal raises it, and those that turn its body into a part of another's."""
    found, body = _exponents(lesson.goal.term, member.value), member.body
    bases = [part.args[0] for part in subterms(body) if part.op in ("pow", "log")]
    base = bases[0] if bases and body.op in ("pow", "exp") else body
    own = next(iter(_exponents(body, base)), ONE)
    theirs = [e for other in others if other != member for e in _exponents(other.body, base)]
    found += [each / own for each in theirs or [ONE]]
    simplified = map(lesson.where.simplify, found)
    symbolic = [each for each in simplified if each.op != "number"]
    return list(dict.fromkeys(each for each in symbolic if each.free <= lesson.goal.variables))


def _exponents(term: Term, base: Term) -> list[Term]:
    """A power of what is known to be positive is written as an exponential."""
    parts = list(subterms(term))
    found = [part.args[1] for part in parts if part.op == "pow" and part.args[0] is base]
    found += [multiplier(part.args[0], node("log", base)) for part in parts if part.op == "exp"]
    return [each for each in found if each is not ZERO]


def _prove(
    family: BinderFamily,
    first: Share,
    second: Share,
    third: FamilyMember,
    sign: Term,
    lesson: Lesson,
) -> None:
    (f, a), (g, b) = first, second
    for base in (f.value, g.value):
        if not lesson.knows(base, POSITIVE):
            method = partial(vanishing, base, among=[third.value])
            lesson.apply("cases", base, (NONPOSITIVE, POSITIVE), by=method)
    values = {"a": a, "b": b, "f": f.body, "g": g.body, "m": f.value, "n": g.value}

    def by_young(inner: Lesson) -> None:
        young = _YOUNG.at(**values).term
        rest = f.body**a * g.body**b - sign * third.body
        inner.goal = inner.plan.rewrite(inner.goal, young + rest)
        inner.apply("parts", young, NONNEGATIVE, NONNEGATIVE, by=_YOUNG.settling(values))

    scale = f.value**a * g.value**b
    weights = {f: scale * a / f.value, g: scale * b / g.value, third: -sign}
    family.learn(
        lesson, {m: lesson.where.simplify(w) for m, w in weights.items()}, NONNEGATIVE, by_young
    )
