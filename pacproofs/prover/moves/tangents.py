"""The tangent plane, for a goal that is not linear in its sums or means.

At their values the goal equals its tangent plane, and a plane can be compared term by term. That
gives the inequalities of Jensen, Hoelder and Gibbs.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from pacproofs.kernel.algebra import exp, exponent, factors, mul, negate, summands
from pacproofs.kernel.binders import body_at
from pacproofs.kernel.goals import require
from pacproofs.kernel.normal import expanded
from pacproofs.kernel.signs import NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import ONE, ZERO, Term, fresh, node, replace_everywhere, subterms
from pacproofs.prover.moves.families import BinderFamily, FamilyMember, families, total
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.linear_spans import quotient
from pacproofs.prover.moves.measure_axioms import learn_equation
from pacproofs.prover.moves.scope import MEASURES, atoms, binders
from pacproofs.prover.moves.suprema import one_term
from pacproofs.prover.moves.targets import is_inequality, undone
from pacproofs.prover.moves.termwise_comparison import learn_sign, secant, tangent

MOST_LOG_SUMS = 2


def tangent_plane(lesson: Lesson) -> None:
    if not is_inequality(lesson.goal.signs):
        return
    for base in _steep_bases(lesson):
        lesson.apply("cases", base, (NONPOSITIVE, POSITIVE), by=partial(vanishing, base))
    for family in families(lesson):
        for term in _with_exponential_undone(lesson, family):
            with lesson.trying():
                plane = tangent(family, term)
                if not plane.is_flat:
                    learn_sign(lesson, family, plane, lesson.goal.signs)
                    return
    require(lesson.is_done, "no tangent plane lies on one side")


def _with_exponential_undone(lesson: Lesson, family: BinderFamily) -> Iterator[Term]:
    """The goal; and for one such as exp(E Y) <= f(E X), the logarithms of its sides."""
    term, values = lesson.goal.term, [member.value for member in family.members]
    yield term
    if any(negate(part).op == "exp" for part in summands(term)):
        gaps = undone(lesson.where, term, values)
        yield from islice((gap for gap in gaps if not _has_exponential(gap)), 1)


def _has_exponential(term: Term) -> bool:
    return any(part.op == "exp" for part in subterms(term))


def jensen(lesson: Lesson) -> None:
    """The tangent plane, for a goal that sets the mean of a function of X against that of X."""
    means = atoms(lesson.goal.term)
    require(len(means) == 2 and all(each.op == "Mean" for each in means), "it is not of two means")
    inner, outer = sorted(means, key=lambda mean: mean.size)
    outcome = fresh("i", lesson.goal.variables, inner.args[1].sort)
    value, image = (lesson.where.simplify(body_at(each, outcome)) for each in (inner, outer))
    require(value.sort.is_scalar and value.sort != PROPOSITION, "it is no number")
    function = replace_everywhere(image, {value: fresh("t", image.free)})
    require(outcome.name not in function.free and not function.opaque, "it is no function of X")
    tangent_plane(lesson)


def secant_plane(lesson: Lesson) -> None:
    """For a goal that is a polynomial in its sums, such as Sum a^2 <= (Sum a)^2."""
    for family in families(lesson) if is_inequality(lesson.goal.signs) else ():
        with lesson.trying():
            plane = secant(family, lesson.goal.term)
            if plane.level is ZERO and not plane.is_flat:
                learn_sign(lesson, family, plane, lesson.goal.signs)


def _steep_bases(lesson: Lesson) -> list[Term]:
    """Where the base of a root is 0 there is no tangent, so that is a case of its own."""
    powers = [part for part in subterms(lesson.goal.term) if part.op == "pow"]
    bases = [part.args[0] for part in powers if exponent(part)[1] <= 1]
    where = lesson.where
    return [base for base in bases if binders([base], MEASURES) and where.sign(base) == NONNEGATIVE]


def vanishing(base: Term, lesson: Lesson, among: Sequence[Term] = ()) -> None:
    """If terms that are not negative add up to 0, so do those that vanish with them."""
    if base.op not in MEASURES:
        return
    for other in (each for each in among or atoms(lesson.goal.term) if each.op == base.op):
        if base.op == "Mean":
            learn_equation(lesson, "null_mean", base, other)
        else:
            family = BinderFamily(lesson, [other])
            with lesson.trying():
                family.learn(lesson, {family.member(other): ONE}, NULL, one_term)


def log_sum(lesson: Lesson) -> None:
    """Sum p log(p/q) >= P log(P/Q), where the sums P of p and Q of q are known too."""
    for family in families(lesson):
        for gap in islice(_log_sum_gaps(family, lesson.goal.term), MOST_LOG_SUMS):
            with lesson.trying():
                if not lesson.knows(gap, NONNEGATIVE):
                    learn_sign(lesson, family, tangent(family, gap), NONNEGATIVE)


def _log_sum_gaps(family: BinderFamily, term: Term) -> Iterator[Term]:
    where, masses = family.where, [*family.members, *filter(None, [family.unit])]
    for member in family.members:
        if member.value not in atoms(term) or not _has_logarithm(family, member):
            continue
        span = family.span()[0]
        for mass in (each for each in masses if not _has_logarithm(family, each)):
            ratio = quotient(where, _away_from_zero(member.body), mass.body)
            scale = mul(*[factor for factor in factors(ratio) if not family.varies(factor)])
            for unit in (scale, negate(scale)):
                odds = exp(expanded(where, quotient(where, ratio, unit)))
                weights, rest = span.express(family.vector(mass.body / odds))
                if weights and not rest:
                    bound = mass.value * node("log", mass.value / total(weights))
                    yield where.simplify(member.value / unit - bound)


def _away_from_zero(body: Term) -> Term:
    """An entropy or a divergence has a case of its own for 0 log 0."""
    return body.args[1] if body.op == "piecewise" and body.args[2] is ZERO else body


def _has_logarithm(family: BinderFamily, member: FamilyMember) -> bool:
    parts = subterms(_away_from_zero(member.body))
    return any(part.op == "log" and family.varies(part) for part in parts)
