"""Witnesses for Exists. Such a goal is denied, and the denial then refuted at some value."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from pacproofs.kernel.binders import canonical, guard_at
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.propositions import as_relation, conjuncts
from pacproofs.kernel.signs import POSITIVE
from pacproofs.kernel.terms import ZERO, Refused, Term
from pacproofs.prover.deduction import orders_of_growth
from pacproofs.prover.deduction.atoms import atoms, is_absurd, subject
from pacproofs.prover.deduction.counterexamples import failures
from pacproofs.prover.deduction.effort import Effort
from pacproofs.prover.deduction.ground import absurdity
from pacproofs.prover.deduction.instance_pool import Pool
from pacproofs.prover.deduction.patterns_of_facts import Values
from pacproofs.prover.deduction.quantified_facts import FALSEHOOD, Statement, as_statement
from pacproofs.prover.plans import Plan

MOST_WITNESSES = 10
SEARCH_WORK = 1000


def witnesses(effort: Effort, pool: Pool) -> Iterator[Plan]:
    """Plans that seek a contradiction from one statement, at some values of its variables."""
    for statement in reversed(pool.statements) if is_absurd(pool.goal) else ():
        with suppress(Refused):
            if bound := orders_of_growth.eventual_bound(statement):
                yield from _with_constants(effort, pool, statement, as_statement(bound))
            else:
                yield from _at_some_values(effort, pool, statement)


def _with_constants(
    effort: Effort, pool: Pool, denial: Statement, bound: Statement
) -> Iterator[Plan]:
    known = [each for each in pool.statements if not each.is_denial]
    for constant, threshold in orders_of_growth.constants(pool.goal, denial, bound, known):
        made = Plan(pool.goal)
        inner = _specialise(effort, made, pool.goal, denial.term, (constant,))[-1]
        for statement in atoms(inner.term):
            denied = made.split(inner, statement, POSITIVE)[0]
            _specialise(effort, made, denied, effort.vocabulary.as_written(statement), (threshold,))
        yield made


def _at_some_values(effort: Effort, pool: Pool, statement: Statement) -> Iterator[Plan]:
    found: Iterator[Values] = _counterexamples(effort, statement)
    if statement.is_denial:
        found = chain(found, pool.assignments(statement, pool.targets, guess=True))
    choices = (tuple(values[each.name] for each in statement.variables) for values in found)
    seen = set()
    for values in islice(choices, MOST_WITNESSES):
        if values not in seen:
            seen.add(values)
            made = Plan(pool.goal)
            _specialise(effort, made, pool.goal, statement.term, values)
            yield made
    start = Plan(pool.goal)
    for made, named, values in orders_of_growth.far_points(absurdity(start, pool.goal), statement):
        _specialise(effort, made, named, statement.term, values)
        whole = start.copy()
        whole.absorb(made)
        yield whole


def _specialise(
    effort: Effort, made: Plan, goal: Goal, statement: Term, values: Sequence[Term]
) -> list[Goal]:
    """The goals of the guard. They have to do without the statement, which is being refuted."""
    *guards, rest = made.apply(goal, "specialise", statement, tuple(values))
    effort.charge(20 + statement.size)
    if statement.args[0] is FALSEHOOD:
        effort.vocabulary.note(guard_at(statement, values[0]))
    own = [fact for fact in goal.context.facts if subject(fact) is canonical(statement)]
    return [each if each.is_evident() else made.forget(each, own) for each in [rest, *guards]][1:]


def _counterexamples(effort: Effort, statement: Statement) -> Iterator[Values]:
    """Points at which a statement about numbers alone seems to fail."""
    guards = conjuncts(statement.guard)
    wholes = [each for each in guards if each.op == "whole" and each.args[0].op == "variable"]
    where = tuple(as_relation(each) for each in guards if each not in wholes)
    links = tuple(map(as_relation, conjuncts(statement.body)))
    if statement.is_denial:
        links = (Relation(ZERO, ">", ZERO),)
    claim = Claim(links, where, frozenset(each.args[0].name for each in wholes))
    if claim.opaque or not links or not statement.names.issuperset(claim.variables):
        return
    for point in islice(failures(effort, claim, (), SEARCH_WORK), 1):
        yield {name: point.get(name, ZERO) for name in statement.names}
