"""Rewriting with equations, where arithmetic cannot: of arrays and elements, and within atoms."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from pacproofs.kernel.algebra import coefficient, factors, mul, subtract, summands
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE, NULL, POSITIVE, Fact
from pacproofs.kernel.terms import (
    ONE,
    Term,
    array_constant,
    node,
    number,
    replace_everywhere,
)
from pacproofs.prover.deduction.atoms import all_parts, atoms, subject, unknowns
from pacproofs.prover.deduction.effort import Effort
from pacproofs.prover.deduction.patterns_of_facts import head
from pacproofs.prover.deduction.relevance import ground_facts
from pacproofs.prover.plans import Plan

MOST_PAIRS = 12


class Equation(NamedTuple):
    left: Term
    right: Term
    source: Fact | None = None


def rewriting(effort: Effort, goal: Goal) -> Plan | None:
    """Put for a variable, a letter or an application what a fact says that it is."""
    for fact in ground_facts(goal.context):
        options = sorted(
            _solutions(goal.context, fact),
            key=lambda each: (each.left not in effort.vocabulary.defined, -each.left.order),
        )
        # One equation is always solved for the same term, or it would be undone again.
        equation = next((each for each in options if each.left not in all_parts(each.right)), None)
        if equation and (made := rewritten(effort, goal, equation)):
            return made
    return None


def congruences(effort: Effort, goal: Goal, terms: list[Term]) -> Iterator[Plan]:
    """Equal arguments give equal values, where it takes several facts to show them equal."""
    calls = dict.fromkeys(p for t in terms for p in all_parts(t) if p.op == "call" and p.args)
    pairs = dict.fromkeys(
        pair
        for first, second in combinations(calls, 2)
        if head(first) == head(second) and first.free | second.free <= goal.variables
        for pair in zip(first.args, second.args, strict=True)
        if pair[0] is not pair[1] and pair[0].sort.is_scalar and pair[1].sort.is_scalar
    )
    gaps = [(pair, subtract(*pair)) for pair in pairs]
    for pair, gap in [each for each in gaps if goal.context.sign(each[1]) & NULL][:MOST_PAIRS]:
        if effort.check(Goal(goal.context, gap, NULL)):
            small, large = sorted(pair, key=lambda term: (bool(term.free), term.order))
            if made := rewritten(effort, goal, Equation(large, small)):
                yield made


def argument_signs(goal: Goal) -> Iterator[Plan]:
    """f(|u|) is f(u) or f(-u), by the sign of u."""
    arguments = [arg for part in all_parts(goal.term) if part.op == "call" for arg in part.args]
    sizes = dict.fromkeys(part for arg in arguments for part in all_parts(arg) if part.op == "abs")
    for size in [each for each in sizes if each.free <= goal.variables][:MOST_PAIRS]:
        made = Plan(goal)
        made.split(goal, size.args[0], NONNEGATIVE)
        yield made


def _solutions(where: Context, fact: Fact) -> Iterator[Equation]:
    term = subject(fact)
    if term.op == "eq" and where.shows(term, POSITIVE):
        yield Equation(term.args[1], term.args[0], fact)
        yield Equation(term.args[0], term.args[1], fact)
    elif fact.signs == NULL or where.shows(fact.term, NULL):
        arrays = list(_array_solutions(where, fact))
        yield from arrays or _scalar_solutions(fact)


def _scalar_solutions(fact: Fact) -> Iterator[Equation]:
    for weight, unknown in map(coefficient, summands(fact.term)):
        if unknown.op in ("variable", "call"):
            yield Equation(unknown, subtract(unknown, mul(number(1 / weight), fact.term)), fact)


def _array_solutions(where: Context, fact: Fact) -> Iterator[Equation]:
    """Arrays x and r are equal if <x, x> - 2<x, r> + <r, r> is 0. The middle term gives r."""
    for weight, square in map(coefficient, summands(fact.term)):
        letter = _squared_letter(square)
        if letter is None:
            continue
        value = array_constant("zero", letter.sort)
        for part in summands(fact.term):
            for factor in factors(part):
                if factor is not square and (partner := _partner(factor, letter)) is not None:
                    rest = [each for each in factors(part) if each is not factor]
                    value -= node("mul", number(1 / (2 * weight)), *rest, partner)
        value = where.simplify(value)
        if where.shows(where.simplify(node("inner", letter - value, letter - value)), NULL):
            yield Equation(letter, value, fact)


def _word(trace: Term) -> list[Term]:
    return list(factors(trace.args[0])) if trace.op == "trace" else []


def _squared_letter(term: Term) -> Term | None:
    word = sorted(_word(term), key=lambda letter: letter.size)
    return word[0] if len(word) == 2 and word[1] is node("transpose", word[0]) else None


def _partner(trace: Term, letter: Term) -> Term | None:
    """The array r such that the trace is <letter, r>."""
    word = _word(trace)
    for place, each in enumerate(word):
        rest = word[place + 1 :] + word[:place]
        if each is letter or each is node("transpose", letter):
            other = node("mul", ONE, *rest) if rest else array_constant("identity", letter.sort)
            return node("transpose", other) if each is letter else other
    return None


def _is_hidden(left: Term, term: Term) -> bool:
    """Whether it stands where arithmetic does not see it."""
    return any(atom is not left and left in all_parts(atom) for atom in unknowns(term))


def rewritten(effort: Effort, goal: Goal, equation: Equation) -> Plan | None:
    """None unless the left side is hidden in the goal, or in another fact."""
    left, right, source = equation
    facts = [fact for fact in ground_facts(goal.context) if fact != source]
    facts = [fact for fact in facts if _is_hidden(left, fact.term)]
    if not facts and not _is_hidden(left, goal.term):
        return None
    made, where = Plan(goal), goal.context
    if left.op == "variable" and left.sort.is_scalar:
        keeps_all = left.name not in where.integers or where.is_integer(right)
        if keeps_all and effort.advance(made, goal, "eliminate", left.name, right):
            return made
    current, done = goal, []
    for fact in facts:
        if richer := _carried_over(effort, made, current, fact, equation):
            current = richer
            done.append(fact)
    if _is_hidden(left, current.term):
        current = effort.advance(made, current, "rewrite", left, right) or current
    # That a binder converges is kept in both forms, since either may be needed.
    stale = [fact for fact in done if subject(fact).op != "convergent"]
    if source and current != goal and left.sort.is_array and left.args and done == facts:
        stale.append(source)  # a move would use the equation the other way round
    current = made.forget(current, stale) if stale else current
    if source and left.op == "variable" and _is_alone(left, source, current):
        current = made.forget(current, [source])
    return made if current != goal else None


def _is_alone(letter: Term, definition: Fact, goal: Goal) -> bool:
    """Whether only its definition still speaks of the letter. That would bring it back."""
    others = [fact.term for fact in goal.context.facts if fact != definition]
    is_known = len(others) < len(goal.context.facts)
    return is_known and all(letter.name not in term.free for term in (goal.term, *others))


def _carried_over(
    effort: Effort, made: Plan, goal: Goal, fact: Fact, equation: Equation
) -> Goal | None:
    """Learn the fact with the right side in place of the left."""
    if any(atom.op in ("ForAll", "convergent") for atom in atoms(fact.term)):
        return None
    new = replace_everywhere(fact.term, {equation.left: equation.right})
    if new is fact.term:
        return None
    trial = Plan(goal)
    *values, wanted, richer = trial.apply(goal, "have", new, fact.signs)
    effort.charge(20 + new.size)
    if not wanted.is_evident():
        *_, gap = trial.apply(wanted, "parts", fact.term, fact.signs, NULL)
        *sides, same = trial.apply(gap, "rewrite", equation.left, equation.right)
        if not same.is_evident():
            same = trial.then(same, "normalise", "expanded")
        if not same.is_evident():
            return None
        values += sides
    if not effort.discharge(trial, values):
        return None
    made.absorb(trial)
    return richer
