"""Witnesses for Exists. Such a goal is denied, and the denial then refuted at some value."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from pacproofs.kernel.binders import canonical
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.propositions import as_relation, conjuncts
from pacproofs.kernel.terms import ZERO, Refused, substitute
from pacproofs.prover.deduction.atoms import is_absurd, subject
from pacproofs.prover.deduction.effort import Effort
from pacproofs.prover.deduction.matching import Values
from pacproofs.prover.deduction.pool import Pool
from pacproofs.prover.deduction.relevance import ground_facts
from pacproofs.prover.deduction.statements import Statement
from pacproofs.prover.plans import Plan
from pacproofs.refute.search import Search

MOST_WITNESSES = 10


def witnesses(effort: Effort, pool: Pool) -> Iterator[Plan]:
    goal = pool.goal
    if not is_absurd(goal):
        return
    for statement in reversed(pool.statements):
        found: Iterator[Values] = _counterexamples(effort, statement)
        if statement.is_denial:
            targets = [*pool.notice(fact.term for fact in ground_facts(goal.context))]
            found = chain(found, pool.assignments(statement, targets, guess=True))
        for values in islice(found, MOST_WITNESSES):
            with suppress(Refused):
                yield _at(effort, goal, statement, values)


def _at(effort: Effort, goal: Goal, statement: Statement, values: Values) -> Plan:
    made = Plan(goal)
    chosen = tuple(values[each.name] for each in statement.variables)
    *guards, _ = made.apply(goal, "specialise", statement.term, chosen)
    effort.charge(20 + statement.term.size)
    if statement.is_denial:
        effort.vocabulary.note(substitute(statement.guard, values))
        denial = [f for f in goal.context.facts if subject(f) is canonical(statement.term)]
        for each in guards:
            if not each.is_evident():
                made.forget(each, denial)
    return made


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
    search = Search(claim)
    suspects = list(islice(chain(search.suspects(0), search.suspects(1)), 1))
    effort.charge(20 + int(search.work) // 7)
    for point in suspects:
        yield {name: point.get(name, ZERO) for name in statement.names}
