"""Turning hints into the first steps of a proof."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from pacproofs.hints import Have, Hint, Induct, Split, Use, Via
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.propositions import as_fact
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE
from pacproofs.kernel.terms import Refused, Term
from pacproofs.lemmas import LEMMAS
from pacproofs.prover.plans import Plan
from pacproofs.prover.tactics.induction import inductions
from pacproofs.prover.tactics.library import use
from pacproofs.prover.workspace import Workspace

HEAD_START, HANDICAP = -20, 60
"""Added to the cost of a hinted plan, in alternate turns."""
TURN = 30_000


class _Hinted(Plan):
    """A plan that comes first for a turn of work and last for the next, so no hint can do harm."""

    def __init__(self, space: Workspace, made: Plan) -> None:
        self.space, self.start = space, space.spent
        super().__init__(made.goal, made.cost)
        self.absorb(made)

    @property
    def cost(self) -> int:
        turn = (self.space.spent - self.start) // TURN
        return self._cost + (HANDICAP if turn % 2 else HEAD_START)

    @cost.setter
    def cost(self, value: int) -> None:
        self._cost = value


def follow(space: Workspace, link: Relation, goal: Goal, hints: Sequence[Hint]) -> None:
    """The search starts on the goal of a link with these hints, and falls back on its own ways."""
    for hint in hints:
        require(not isinstance(hint, Use) or hint.lemma in LEMMAS, "a hint names no lemma")
    if hints:
        space.recipes[goal] = partial(_plans, space, link, goal, hints)


def _plans(space: Workspace, link: Relation, goal: Goal, hints: Sequence[Hint]) -> Iterator[Plan]:
    made = Plan(goal)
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
                    rest = link._replace(left=left)
                    first, second = _through(space, made, each, rest, hint.bound)
                    new = [(first, None), (second, hint.bound)]
                else:
                    new = [(case, left) for case in _apply(space, made, each, hint)]
            after |= {case: start for case, start in new if not case.is_evident()}
        goals = after
    yield _Hinted(space, made)


def _induct(
    space: Workspace, link: Relation, name: str, later: Sequence[Hint], goal: Goal
) -> Iterator[Plan]:
    """The later hints are for the step from n to n + 1."""
    for made in inductions(space, goal, name):
        for step in made.open_goals()[-1:]:
            if later and space.is_plausible(step):
                follow(space, link, step, [hint for hint in later if not isinstance(hint, Via)])
        yield _Hinted(space, made)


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
