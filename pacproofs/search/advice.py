"""Turning hints into the first steps of a proof."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from pacproofs.hints import Have, Hint, Induct, Split, Use, Via
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE
from pacproofs.kernel.terms import Refused, Term
from pacproofs.kernel.theorems import as_fact
from pacproofs.lemmas import LEMMAS
from pacproofs.search.plans import Plan
from pacproofs.search.tactics.induction import inductions
from pacproofs.search.tactics.library import use
from pacproofs.search.workspace import Workspace

HEAD_START = -20
"""The cost of a plan that follows hints: low enough that it is tried well before any other."""


def follow(space: Workspace, link: Relation, goal: Goal, hints: Sequence[Hint]) -> None:
    """Let the search start on the goal of a link with these hints, and fall back on its own ways."""
    for hint in hints:
        require(not isinstance(hint, Use) or hint.lemma in LEMMAS, "a hint names no lemma")
    if hints:
        space.recipes[goal] = partial(_plans, space, link, goal, hints)


def _plans(space: Workspace, link: Relation, goal: Goal, hints: Sequence[Hint]) -> Iterator[Plan]:
    made = Plan(goal, HEAD_START)
    # Each open goal, with the term from which a further bound would go on to the right side.
    goals: dict[Goal, Term | None] = {goal: link.left}
    for place, hint in enumerate(hints):
        if isinstance(hint, Induct):
            start = partial(_induct, space, link, hint.variable, hints[place + 1 :])
            if list(goals) == [goal]:
                yield from start(goal)
                return
            space.recipes |= {each: partial(start, each) for each in goals}
            break
        after: dict[Goal, Term | None] = {}
        for each, left in goals.items():
            new = [(each, left)]
            with suppress(Refused):
                if isinstance(hint, Via) and left:
                    first, second = _through(
                        space, made, each, link._replace(left=left), hint.bound
                    )
                    new = [(first, None), (second, hint.bound)]
                else:
                    new = [(case, left) for case in _apply(space, made, each, hint)]
            after |= {case: start for case, start in new if not case.is_evident()}
        goals = after
    yield made


def _induct(
    space: Workspace, link: Relation, name: str, later: Sequence[Hint], goal: Goal
) -> Iterator[Plan]:
    """The later hints are for the step from n to n + 1."""
    for made in inductions(space, goal, name):
        for step in made.open_goals()[-1:]:
            if later and space.is_plausible(step):
                follow(space, link, step, [hint for hint in later if not isinstance(hint, Via)])
        yield made.copy(extra=HEAD_START)


def _through(
    space: Workspace, made: Plan, goal: Goal, link: Relation, bound: Term
) -> tuple[Goal, Goal]:
    """The goals from the left side to the bound, and from there to the right side."""
    first = goal.context.simplify(as_fact(link._replace(right=bound)).term)
    if not goal.signs & POSITIVE or goal.signs & NEGATIVE:
        return made.lower(goal, first, NULL, goal.signs)
    if goal.signs == POSITIVE and space.signs(goal, first) & NULL:
        return made.lower(goal, first, NONNEGATIVE, POSITIVE)
    return made.lower(goal, first, goal.signs, NONNEGATIVE)


def _apply(space: Workspace, made: Plan, goal: Goal, hint: Hint) -> Sequence[Goal]:
    if isinstance(hint, Have):
        return [made.then(goal, "have", *as_fact(hint.relation))]
    if isinstance(hint, Split):
        return made.split(goal, *as_fact(hint.relation))
    if isinstance(hint, Use):
        return [use(space, made, goal, LEMMAS[hint.lemma], dict(hint.values))]
    return [goal]
