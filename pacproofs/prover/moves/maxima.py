"""The mean of a maximum, from bounds on exponential moments.

For s > 0, exp(s E max X) <= Sum E exp(s X). The rate s is chosen to make the bound least.
"""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.binders import body_at, guard_at
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.propositions import for_all
from pacproofs.kernel.signs import NONNEGATIVE, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, ZERO, Term, fresh, node, replace_everywhere, substitute
from pacproofs.prover.moves.families import Family, families
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import atoms, symbols, true_propositions
from pacproofs.prover.moves.summing import opened
from pacproofs.prover.moves.tails import moment_bound
from pacproofs.prover.moves.tangents import tangent_plane
from pacproofs.prover.moves.unions import sum_over
from pacproofs.prover.solving import roots


def mean_of_maximum(lesson: Lesson) -> None:
    for family in (each for each in families(lesson) if each.first.op == "Mean"):
        for member in family.members:
            if member.body.op == "Sup" and member.value in atoms(lesson.goal.term):
                for rate, bound in _moment_bounds(lesson, family, member.body):
                    with lesson.trying():
                        _learn(lesson, family, member.value, member.body, rate, bound)


def _moment_bounds(lesson: Lesson, family: Family, supremum: Term) -> Iterator[tuple[Term, Term]]:
    """Each rate, with a bound in it that is the same for all the variables."""
    taken = lesson.goal.variables | family.index.free
    for statement in true_propositions(lesson.where, "ForAll"):
        unknowns, facts = opened(statement, taken)
        if len(facts) != 1 or symbols(statement).isdisjoint(symbols(supremum)):
            continue
        for rate in (each for each in unknowns if each.sort.is_scalar):
            found = moment_bound(lesson.where, facts[0].term, rate)
            if found and found[1].free - taken == rate.free:
                yield rate, found[1]


def _learn(
    lesson: Lesson, family: Family, mean: Term, supremum: Term, rate: Term, bound: Term
) -> None:
    where = lesson.where.assuming(Fact(rate, POSITIVE))
    index = fresh("j", where.variables | supremum.free, supremum.args[1].sort)
    guard = guard_at(supremum, index)
    growth = node("exp", rate * body_at(supremum, index))
    total, moments = (sum_over(each, index, guard) for each in (growth, family.binder(growth)))
    count = sum_over(ONE, index, guard)
    count = count.args[3] - count.args[2] + 1 if count.op == "Sum" else count
    limit = where.simplify(node("log", count * bound) / rate)
    name = fresh("n", where.variables | limit.free)

    def at_any_rate(inner: Lesson) -> None:
        inner.have(count * bound - moments, NONNEGATIVE)
        inner.apply("swap", moments)
        inner.have(family.binder(total) - node("exp", rate * mean), NONNEGATIVE, tangent_plane)

    def for_all_rates(inner: Lesson) -> None:
        inner.close("introduce", rate.name, by=lambda side: _prove(inner, side))

    def _prove(inner: Lesson, side: Goal) -> Proof:
        return inner.proof(side, at_any_rate if side.signs == NONNEGATIVE else None)

    statement = for_all([rate], node("gt", rate, ZERO), node("le", mean, limit))
    plain = replace_everywhere(limit, {where.simplify(count): name}) if count.opaque else limit
    for best in roots(where, derivative(plain, rate.name), rate.name)[:1]:
        best = substitute(best, {name.name: count})
        if not lesson.knows(substitute(limit, {rate.name: best}) - mean, NONNEGATIVE):
            lesson.have(statement, POSITIVE, for_all_rates)
            lesson.apply("specialise", statement, (best,))
