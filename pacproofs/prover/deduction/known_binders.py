"""That a binder converges, where a hypothesis says so in other words or more generally."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from pacproofs.kernel.binders import body_at, canonical
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import ANY_SIGN, POSITIVE
from pacproofs.kernel.terms import Term, fresh, number, variable
from pacproofs.prover.deduction.atoms import atoms, outcomes_of, quantified, subject
from pacproofs.prover.deduction.effort import Effort
from pacproofs.prover.deduction.premise_selection import is_about_values
from pacproofs.prover.plans import Plan
from pacproofs.prover.rationals import exact

MOST_CHOICES = 4


def known_convergence(effort: Effort, goal: Goal) -> Plan | None:
    if not is_about_values(goal.term) or goal.signs != POSITIVE:
        return None
    return (
        _as_instance(effort, goal)
        or _as_known_binder(effort, goal)
        or _at_outcomes(effort, goal)
        or _as_bounded(effort, goal)
    )


def _as_known_binder(effort: Effort, goal: Goal) -> Plan | None:
    """Once a binder is shown to have a value, so has each that simplifies to the same."""
    if goal.term.op != "convergent":
        return None
    where = goal.context
    wanted = atoms(where.simplify(goal.term.args[0]))
    for known in map(subject, where.facts):
        is_true = known.op == "convergent" and where.shows(known, POSITIVE)
        if is_true and atoms(where.simplify(known.args[0])) == wanted:
            made = Plan(goal)
            if effort.advance(made, goal, "cases", known.args[0], (ANY_SIGN,)):
                return made
    return None


def _as_instance(effort: Effort, goal: Goal) -> Plan | None:
    """Such statements are never simplified, so an instance has the very form of the goal."""
    for statement in filter(is_about_values, quantified(goal.context, POSITIVE)):
        body, names = statement, list[str]()
        while body.op == "ForAll":
            names.append(f"?{len(names)}")
            body = body_at(body, variable(names[-1], body.args[1].sort))
            values: dict[str, Term] = {}
            effort.charge(2)
            if _fits(canonical(body), goal.term, values) and len(values) == len(names):
                made, chosen = Plan(goal), tuple(values[name] for name in names)
                in_scope = all(each.free <= goal.variables for each in chosen)
                if in_scope and effort.advance(made, goal, "specialise", statement, chosen):
                    return made
    return None


def _as_bounded(effort: Effort, goal: Goal) -> Plan | None:
    """A probability converges, and so does each mean whose body is evidently bounded."""
    mean = goal.term.args[0]
    if goal.term.op != "convergent" or mean.op != "Mean" or not mean.sort.is_scalar:
        return None
    outcome = fresh("w", goal.variables | mean.free, mean.args[1].sort)
    body = goal.context.simplify(body_at(mean, outcome))
    effort.charge(2 + body.size // 4)
    if (bound := exact(abs(goal.context.enclose(body)).high)) is None:
        return None
    made = Plan(goal)
    made.apply(goal, "dominated", (), number(bound), outcome.name)
    return made


def _at_outcomes(effort: Effort, goal: Goal) -> Plan | None:
    """For a mean within means. An outer outcome may matter only to the law of an inner one."""
    if goal.term.op != "convergent":
        return None
    where = goal.context
    wanted = where.simplify(goal.term.args[0])
    for statement in filter(is_about_values, quantified(where, POSITIVE)):
        for values, body in islice(_outcomes(where, statement), MOST_CHOICES):
            effort.charge(2 + body.size // 4)
            if where.simplify(body.args[0]) is wanted:
                made = Plan(goal)
                rest = effort.advance(made, goal, "specialise", statement, values)
                if rest and not rest.is_evident():
                    effort.advance(made, rest, "cases", body.args[0], (ANY_SIGN,))
                return made
    return None


def _outcomes(where: Context, statement: Term) -> Iterator[tuple[tuple[Term, ...], Term]]:
    """Known outcomes for all its variables, and what it then says."""
    if statement.op != "ForAll":
        yield (), statement
        return
    guard = statement.args[2]
    for fact in outcomes_of(where, guard.args[1]) if guard.op == "member" else ():
        if fact.args[0].sort == statement.args[1].sort:
            for values, body in _outcomes(where, body_at(statement, fact.args[0])):
                yield (fact.args[0], *values), body


def _fits(pattern: Term, target: Term, values: dict[str, Term]) -> bool:
    if pattern.op == "variable" and pattern.name.startswith("?"):
        return values.setdefault(pattern.name, target) is target
    if not pattern.args or (pattern.op, pattern.name) != (target.op, target.name):
        return pattern is target
    pairs = zip(pattern.args, target.args, strict=False)
    return len(pattern.args) == len(target.args) and all(_fits(*pair, values) for pair in pairs)
