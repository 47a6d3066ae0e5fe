"""Induction on an integer that stands in an application, or at the end of a sum."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from pacproofs.kernel.algebra import add, subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE, Fact
from pacproofs.kernel.terms import (
    MINUS_ONE,
    ONE,
    ZERO,
    Term,
    fresh,
    substitute,
    subterms,
    variable,
)
from pacproofs.prover.deduction.atoms import all_parts, atoms, unknowns
from pacproofs.prover.deduction.effort import Effort
from pacproofs.prover.deduction.instance_pool import Pool
from pacproofs.prover.deduction.quantified_facts import Statement
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import multiplier


def for_recurrences(effort: Effort, pool: Pool) -> Iterator[Plan]:
    goal = pool.goal
    recurrent = {name for statement in pool.statements for name in _recurrent(statement)}
    if effort.inducted & goal.context.integers:
        return
    calls = [part for part in all_parts(goal.term) if part.op == "call" and part.name in recurrent]
    places = [*calls, *[part.args[3] for part in subterms(goal.term) if _accumulates(part)]]
    for name in sorted(goal.context.integers.intersection(x for each in places for x in each.free)):
        for made, _ in inductions(effort, goal, name):
            yield made


def _accumulates(term: Term) -> bool:
    """A product, or a sum that starts or ends at the index of an outer one."""
    if term.op != "Sum":
        return term.op == "Product"
    inner = [part for part in all_parts(term.args[0]) if part.op in ("Sum", "Product")]
    return any(term.args[1].name in end.free for part in inner for end in part.args[2:])


def _recurrent(statement: Statement) -> list[str]:
    """The functions that it speaks of at several arguments."""
    counts = Counter(each.name for each in statement.triggers if each.op == "call")
    return [name for name, count in counts.items() if count > 1]


def inductions(effort: Effort, goal: Goal, name: str) -> Iterator[tuple[Plan, Goal]]:
    """A plan from each lower bound, with its goal for the step from k to k + 1."""
    for anchor in _anchors(goal, name):
        made, k = Plan(goal), fresh("k", goal.variables)
        effort.inducted |= k.free
        general = _up_to(made, goal, name, k, anchor)
        beyond = (Fact(variable(name), NONNEGATIVE),)
        step = made.then(general, "induct", k.name, anchor, 1, beyond, 1)
        effort.charge(30 * len(goal.context.facts))
        yield made, _without_last_terms(effort, made, step, k)


def _anchors(goal: Goal, name: str) -> list[Term]:
    """The greatest number below the variable, the other bounds below it, and then 0."""
    where, n = goal.context, variable(name)
    lows = [
        subtract(n, term)
        for term, signs in where.facts
        if signs == NONNEGATIVE and n in unknowns(term) and multiplier(term, n) is ONE
    ]
    lows = [low for low in lows if name not in low.free and where.is_integer(low)]
    numbers = sorted((low for low in lows if low.op == "number"), key=lambda low: -low.value)
    found = [*numbers[:1], *[low for low in lows if low.op != "number"]]
    return list(dict.fromkeys([*found, ZERO] if where.shows(n, NONNEGATIVE) else found))


def _up_to(made: Plan, goal: Goal, name: str, k: Term, anchor: Term) -> Goal:
    """The goal for each k from the anchor to the variable, whose facts are thus all kept."""
    where, n = goal.context, variable(name)
    facts = (*where.facts, Fact(k - anchor, NONNEGATIVE), Fact(n - k, NONNEGATIVE))
    general = Fact(substitute(goal.term, {name: k}), goal.signs)
    integers = tuple(sorted(where.integers | k.free))
    return made.apply(goal, "instance", facts, integers, general, ((k.name, n),))[0]


def _without_last_terms(effort: Effort, made: Plan, step: Goal, k: Term) -> Goal:
    for binder in [part for atom in atoms(step.term) for part in subterms(atom)]:
        if binder.op in ("Sum", "Product") and multiplier(binder.args[3], k) is ONE:
            cut = effort.advance(made, step, "cut", binder, add(binder.args[3], MINUS_ONE))
            step = cut or step
    return step
