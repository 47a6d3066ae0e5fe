"""Turning hints into the first steps of a proof."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from pacproofs.hints import Have, Hint, Induct, Split, Use, Via
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE
from pacproofs.kernel.terms import substitute, variable
from pacproofs.kernel.theorems import as_fact
from pacproofs.lemmas import LEMMAS
from pacproofs.search.plans import Plan
from pacproofs.search.tactics.induction import inductions
from pacproofs.search.tactics.library import instances, learn, statements
from pacproofs.search.workspace import Workspace

HEAD_START = -20
"""The cost of a plan that follows hints: low enough that it is tried well before any other."""


def follow(space: Workspace, link: Relation, goal: Goal, hints: Sequence[Hint]) -> None:
    """Let the search start on the goal of a link with these hints, and fall back on its own ways."""
    for hint in hints:
        require(not isinstance(hint, Use) or hint.lemma in LEMMAS, "a hint names no lemma")
    if hints:
        space.recipes[goal] = partial(_plans, space, link, goal, hints)


def _plans(space: Workspace, link: Relation, goal: Goal, hints: Sequence[Hint]) -> list[Plan]:
    made, goals = Plan(goal, HEAD_START), [goal]
    for hint in hints:
        if isinstance(hint, Induct):
            for each in goals:
                space.recipes.setdefault(each, partial(_induct, space, each, hint.variable))
            if goals == [goal]:
                return _induct(space, goal, hint.variable)
        else:
            goals = [new for each in goals for new in _apply(space, made, link, each, hint)]
            goals = [each for each in goals if not each.is_evident()]
    return [made]


def _induct(space: Workspace, goal: Goal, name: str) -> list[Plan]:
    return [made.copy(extra=HEAD_START) for made in inductions(space, goal, name)]


def _apply(space: Workspace, made: Plan, link: Relation, goal: Goal, hint: Hint) -> list[Goal]:
    if isinstance(hint, Have):
        return [made.then(goal, "have", *as_fact(hint.relation))]
    if isinstance(hint, Split):
        return list(made.split(goal, *as_fact(hint.relation)))
    if isinstance(hint, Via):
        smaller = link.left if link.op in ("<", "<=") else link.right
        lower = goal.context.simplify(hint.bound - smaller)
        if not goal.signs & POSITIVE or goal.signs & NEGATIVE:
            return list(made.lower(goal, lower, NULL, goal.signs))
        tight = goal.signs == POSITIVE and space.signs(goal, lower) & NULL
        signs = (NONNEGATIVE, POSITIVE) if tight else (goal.signs, NONNEGATIVE)
        return list(made.lower(goal, lower, *signs))
    assert isinstance(hint, Use)
    lemma, given = LEMMAS[hint.lemma], dict(hint.values)
    for statement in statements(lemma):
        same_names = {x: variable(x) for x in statement.variables & goal.variables} | given
        for values in [*instances(goal, lemma, statement, given), same_names]:
            facts = [
                (goal.context.simplify(substitute(t, values)), s)
                for t, s in statement.context.facts
            ]
            if values.keys() >= statement.variables and all(
                space.is_plausible(Goal(goal.context, *fact)) for fact in facts
            ):
                goal = learn(space, made, goal, lemma, statement, values)
                break
    return [goal]
