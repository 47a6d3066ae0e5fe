"""The tangent line trick: a sum of terms in one variable each, under a constraint of that kind."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproofs.kernel.algebra import inverse, log, mul, negate, subtract, summands
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, ZERO, Refused, Term, substitute, variable
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import by_variable, has_binder, is_mixed, range_facts
from pacproofs.prover.solving import roots
from pacproofs.prover.tactics.facts import subtract_fact
from pacproofs.prover.workspace import Workspace


def at_equal_values(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Less Lagrange's multiple of the constraint, each part is least where all are equal."""
    names = goal.term.free
    if len(names) < 3 or goal.signs != NONNEGATIVE or has_binder(goal.term):
        return
    for fact in goal.context.facts:
        if fact.term.free == names and not is_mixed(fact.signs):
            with suppress(Refused):
                made = Plan(goal)
                current, constraint = _separated(made, goal, fact)
                for value in _equal_values(current, constraint.term):
                    space.charge(4 * current.term.size)
                    yield _by_tangents(made.copy(), current, constraint, value)


def _separated(made: Plan, goal: Goal, fact: Fact) -> tuple[Goal, Fact]:
    """The goal and the fact as sums over the variables: of their logarithms, if products."""
    sides = [None if by_variable(term) else _sides(goal, term) for term in (goal.term, fact.term)]
    if sides[0]:
        goal = made.then(goal, "compare", sides[0][0], "log", ONE)
    if sides[1]:
        larger, smaller = (goal.context.simplify(log(side)) for side in sides[1])
        fact = Fact(subtract(larger, smaller), fact.signs)
        *_, proof, goal = made.apply(goal, "have", *fact)
        made.apply(proof, "compare", larger, "exp", ONE)
    if not by_variable(goal.term) or not by_variable(fact.term):
        raise Refused("a summand has several variables")
    return goal, fact


def _sides(goal: Goal, term: Term) -> tuple[Term, Term]:
    parts = sorted(summands(term), key=goal.context.sign)
    if list(map(goal.context.sign, parts)) != [NEGATIVE, POSITIVE]:
        raise Refused("it compares no two products")
    return parts[1], negate(parts[0])


def _equal_values(goal: Goal, constraint: Term) -> list[Term]:
    """Those at which the constraint is tight."""
    where, name = goal.context, min(constraint.free)
    diagonal = where.simplify(
        substitute(constraint, dict.fromkeys(constraint.free, variable(name)))
    )
    values = dict.fromkeys([*roots(where, diagonal, name), ONE])
    return [v for v in values if factored(where, _at(goal, diagonal, v)) is ZERO]


def _at(goal: Goal, term: Term, value: Term) -> Term:
    return goal.context.simplify(substitute(term, dict.fromkeys(term.free, value)))


def _by_tangents(made: Plan, goal: Goal, constraint: Fact, value: Term) -> Plan:
    name, x = min(goal.term.free), variable("x")
    slope, normal = (_at(goal, derivative(t, name), value) for t in (goal.term, constraint.term))
    goal = subtract_fact(made, goal, constraint, mul(slope, inverse(normal)))
    for name, part in by_variable(goal.term).items():
        gap = subtract(part, _at(goal, part, value))
        *_, one, goal = made.apply(goal, "parts", gap, NONNEGATIVE, NONNEGATIVE)
        bounds = range_facts(goal.context, variable(name))
        facts = tuple(Fact(substitute(term, {name: x}), signs) for term, signs in bounds)
        general = Fact(substitute(gap, {name: x}), NONNEGATIVE)
        made.apply(one, "instance", facts, (), general, ((x.name, variable(name)),))
    return made
