"""Using the lemmas of the library."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from pacproofs.kernel.algebra import distribute, inverse, mul, subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import NEGATIVE, Fact, within
from pacproofs.kernel.terms import ZERO, Refused, Term, substitute
from pacproofs.kernel.theorems import truth
from pacproofs.lemmas import Lemma
from pacproofs.search.matching import Values, matches
from pacproofs.search.plans import Plan
from pacproofs.search.shapes import atoms, has_binder, is_inequality, multiplier, parts_of
from pacproofs.search.tactics.facts import subtract_fact
from pacproofs.search.tactics.variables import as_variable
from pacproofs.search.workspace import Workspace

MOST_MATCHES = 12


@cache
def statements(lemma: Lemma) -> list[Goal]:
    """One for each link of the lemma's chain."""
    return truth(lemma.claim)[-len(lemma.claim.links) :]


def learn(
    space: Workspace,
    made: Plan,
    goal: Goal,
    lemma: Lemma,
    statement: Goal,
    values: Mapping[str, Term],
) -> Goal:
    """The goal with an instance of a lemma as a new fact."""
    *_, case, richer = made.apply(goal, "have", substitute(statement.term, values), statement.signs)
    if not case.is_evident():
        integers = tuple(sorted(statement.context.integers))
        arguments = statement.context.facts, integers, Fact(statement.term, statement.signs)
        general = made.apply(case, "instance", *arguments, tuple(sorted(values.items())))[0]
        space.recipes[general] = partial(space.established, lemma, general)
    return richer


def instances(goal: Goal, lemma: Lemma, statement: Goal, given: Values) -> Iterator[Values]:
    keys = _keys(lemma, statement)
    targets = [part for part in parts_of(goal.term) if keys and part.op == keys[0].op and part.free]
    for values in islice(matches(goal.context, keys, targets, given), MOST_MATCHES):
        if values.keys() >= statement.variables:
            yield values


def _keys(lemma: Lemma, statement: Goal) -> list[Term]:
    found = [atom for atom in atoms(statement.term) if atom.op == lemma.key]
    return found or list(atoms(statement.term)[-1:])


def for_sums(space: Workspace, goal: Goal) -> Iterator[Plan]:
    if has_binder(goal.term):
        yield from _applying(space, goal, [lemma for lemma in space.lemmas if lemma.key == "Sum"])


def for_functions(space: Workspace, goal: Goal) -> Iterator[Plan]:
    present = {atom.op for atom in atoms(goal.term)} - {"Sum"}
    if is_inequality(goal) and goal.term.size < 300:
        yield from _applying(space, goal, [lemma for lemma in space.lemmas if lemma.key in present])


def _applying(space: Workspace, goal: Goal, lemmas: list[Lemma]) -> Iterator[Plan]:
    for lemma in lemmas:
        for statement in statements(lemma):
            space.charge(goal.term.size // 4)
            for values in instances(goal, lemma, statement, {}):
                with suppress(Refused):
                    yield from _instance(space, goal, lemma, statement, values)


def _instance(
    space: Workspace, goal: Goal, lemma: Lemma, statement: Goal, values: Values
) -> Iterator[Plan]:
    where, samples = goal.context, space.samples(goal)

    def at(term: Term) -> Term:
        return where.simplify(substitute(term, values))

    if not all(where.is_integer(values[name]) for name in statement.context.integers):
        return
    for term, signs in statement.context.facts:
        seen = samples.certain(at(term))
        if not within(seen, signs):
            if seen & signs and lemma.key in ("Sum", "psi"):
                made = Plan(goal, 1)
                made.split(goal, at(term), signs)
                yield made
            return
    case, key = at(statement.term), at(_keys(lemma, statement)[-1])
    space.charge(case.size)
    theirs, ours = multiplier(case, key), multiplier(goal.term, key)
    made = Plan(goal, 0 if lemma.key == "Sum" else 1)
    if ours is ZERO or theirs is ZERO or lemma.key == "Sum":
        if lemma.key in ("Sum", "erfc"):
            as_variable(made, learn(space, made, goal, lemma, statement, values), key)
            yield made
        return
    multiple = factored(where, mul(ours, inverse(theirs)))
    rest = subtract(goal.term, distribute(multiple, case))
    if not (samples.certain(rest) | samples.certain(multiple)) & NEGATIVE or not space.guided:
        richer = learn(space, made, goal, lemma, statement, values)
        rest_goal = subtract_fact(made, richer, Fact(case, statement.signs), multiple)
        rest_goal = made.then(rest_goal, "forget", richer.context.facts[len(where.facts) :], ())
        if key in parts_of(rest_goal.term):
            made.apply(rest_goal, "normalise", "expanded")
        yield made
