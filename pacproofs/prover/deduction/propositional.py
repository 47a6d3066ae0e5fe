"""Taking propositions apart: conjunctions, cases, ForAll as a goal and Exists as a fact."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pacproofs.kernel.binders import body_at, guard_at
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import (
    NEGATIVE,
    NO_SIGN,
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    Fact,
)
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import ONE, ZERO, Term, fresh, replace_everywhere
from pacproofs.prover.deduction.atoms import CASES, atoms, is_absurd, quantified, subject
from pacproofs.prover.deduction.effort import Effort
from pacproofs.prover.deduction.ground import absurdity
from pacproofs.prover.deduction.quantified_facts import FALSEHOOD
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import facts_since


def introduction(effort: Effort, goal: Goal) -> Plan | None:
    if goal.term.op != "ForAll" or goal.signs & NULL or not goal.signs & POSITIVE:
        return None
    made = Plan(goal)
    _introduce(effort, made, goal)
    return made


def _introduce(effort: Effort, made: Plan, goal: Goal) -> tuple[Goal, ...]:
    written = effort.vocabulary.as_written(goal.term)
    stem = written.args[1].name
    x = fresh("x" if stem.startswith("_") else stem, goal.variables, written.args[1].sort)
    effort.vocabulary.note(guard_at(written, x), body_at(written, x))
    return made.apply(goal, "introduce", x.name)


def conjunct(effort: Effort, goal: Goal) -> Plan | None:
    """Prove first a proposition without which the goal is false; or refute one with which it is."""
    for atom in atoms(goal.term):
        for value, opposite in ((ONE, ZERO), (ZERO, ONE)):
            if atom.sort == PROPOSITION and _is_false_with(goal, atom, opposite):
                needed = _as_fact(atom, value)
                is_alone = subject(Fact(goal.term, goal.signs)) is atom
                if atom.op == "le" or not is_alone or (atom.op, value) == ("ForAll", ONE):
                    made = Plan(goal)
                    made.apply(goal, "have", *needed)
                    return made if made.steps else None
    return None


def _is_false_with(goal: Goal, atom: Term, value: Term) -> bool:
    where = goal.context
    return not where.sign(where.simplify(replace_everywhere(goal.term, {atom: value}))) & goal.signs


def _as_fact(proposition: Term, value: Term) -> Fact:
    if proposition.op == "le":
        return Fact(proposition.args[1], NONNEGATIVE if value is ONE else NEGATIVE)
    return Fact(proposition, POSITIVE if value is ONE else NONPOSITIVE)


def case_split(effort: Effort, goal: Goal, terms: Iterable[Term]) -> Plan | None:
    """On the first comparison, condition or quantifier in the terms."""
    for test in (test for term in terms for test in _tests(term)):
        made, signs = Plan(goal), goal.context.sign(goal.context.simplify(test.term))
        is_open = signs & test.signs and signs & ~test.signs
        for case in made.split(goal, *test) if is_open else [goal]:
            _resimplify(effort, made, case)
        if made.steps:
            return made
    return None


def _tests(term: Term) -> Iterator[Fact]:
    """The facts on which its cases turn, the innermost first."""
    for atom in atoms(term):
        if atom.op == "piecewise":
            yield from _tests(atom.args[0])
            yield Fact(atom.args[0], POSITIVE)
        elif atom.op in ("le", "ForAll"):
            yield _as_fact(atom, ONE)


def _resimplify(effort: Effort, made: Plan, goal: Goal) -> None:
    """Simplify each fact by the smaller ones. `refresh` would use a proposition on itself."""
    facts = [fact for fact in goal.context.facts if subject(fact).op != "ForAll"]
    if any(atom.op in (*CASES, "ForAll") for fact in facts for atom in atoms(fact.term)):
        effort.charge(10 * len(goal.context.facts))
        made.apply(goal, "abstract", ())


def obtaining(effort: Effort, goal: Goal) -> Plan | None:
    """Name what exists. To that end the goal is denied, and what exists is shown not to."""
    if not quantified(goal.context, NULL):
        return None
    made, current = Plan(goal), goal
    if not is_absurd(goal):
        current = made.split(goal, goal.term, goal.signs)[1]
    denial = facts_since(goal, current)
    while false := quantified(current.context, NULL):
        current = absurdity(made, current)
        where, statement = current.context, false[0]
        others = tuple(fact for fact in where.facts if subject(fact) is not statement)
        arguments = others, tuple(sorted(where.integers)), Fact(statement, POSITIVE), ()
        general = made.apply(current, "instance", *arguments)[0]
        effort.charge(20 * len(others))
        if statement.args[0] is not FALSEHOOD or general.term.op != "ForAll":
            return made
        current = _introduce(effort, made, general)[-1]
    if denial and not current.is_evident():
        *_, again, both = made.apply(current, "have", goal.term, goal.signs)
        made.forget(again, denial)
        made.apply(both, "have", goal.term, NO_SIGN)
    return made
