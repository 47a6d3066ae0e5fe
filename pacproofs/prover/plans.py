"""Plans: a few rules applied in a row, with the goals that they leave open."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from pacproofs.kernel.algebra import add, subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Application, Proof, evident
from pacproofs.kernel.signs import ANY_SIGN, NEGATIVE, NONPOSITIVE, NULL, SUM_SIGNS, Fact, Signs
from pacproofs.kernel.terms import MINUS_ONE, Refused, Term


class Plan:
    """A partial proof of a goal.

    A higher `cost` makes the search put it off. A `committed` plan loses nothing, so that
    if it fails no other is worth trying.
    """

    def __init__(self, goal: Goal, cost: int = 0, *, committed: bool = False) -> None:
        self.goal, self.cost, self.committed = goal, cost, committed
        self.steps: dict[Goal, Application] = {}
        self.known: dict[Goal, Proof] = {}

    def copy(self, extra: int = 0) -> Plan:
        """The same steps, to go on from in another way, at an extra cost."""
        twin = Plan(self.goal, self.cost + extra, committed=self.committed)
        twin.steps, twin.known = dict(self.steps), dict(self.known)
        return twin

    def absorb(self, other: Plan) -> None:
        """Go on with one of the open goals as another plan does."""
        self.steps = other.steps | self.steps
        self.known |= other.known

    def apply(self, goal: Goal, rule: str, *arguments: Any) -> tuple[Goal, ...]:
        """Apply a rule to an open goal, and return the goals that it leaves."""
        step = Application(goal, rule, *arguments)
        if goal not in step.goals:
            self.steps.setdefault(goal, step)
        return step.goals

    def then(self, goal: Goal, rule: str, *arguments: Any) -> Goal:
        """Apply a rule, and return the last goal, which is what becomes of the old one."""
        return self.apply(goal, rule, *arguments)[-1]

    def rewrite(self, goal: Goal, term: Term) -> Goal:
        """Go on with a term that has the same normal form."""
        if goal.context.simplify(term) is goal.term:
            return goal
        *_, new, difference = self.apply(goal, "parts", term, goal.signs, NULL)
        if not self.then(difference, "normalise", "factored").is_evident():
            raise Refused("the terms have different normal forms")
        return new

    def strengthen(self, goal: Goal, signs: Signs) -> Goal:
        """Go on with fewer allowed signs."""
        return self.apply(goal, "parts", goal.term, signs, NULL)[-2]

    def lower(self, goal: Goal, bound: Term, bound_signs: Signs, gap: Signs) -> tuple[Goal, Goal]:
        """Go through a lower bound of the term: the goals for the bound, and for the gap."""
        rest = subtract(goal.term, goal.context.simplify(bound))
        *_, gap_goal, bound_goal = self.apply(goal, "parts", rest, gap, bound_signs)
        return bound_goal, gap_goal

    def split(self, goal: Goal, term: Term, signs: Signs) -> tuple[Goal, Goal]:
        """The goal where the term has these signs, and where it has not."""
        *_, inside, outside = self.apply(goal, "cases", term, (signs, ANY_SIGN - signs))
        return inside, outside

    def forget(self, goal: Goal, facts: Iterable[Fact]) -> Goal:
        """Go on without these facts."""
        return self.then(goal, "forget", tuple(facts), ())

    def record_room(self, goal: Goal, first: Fact, second: Fact) -> Goal:
        """Learn that the sum of two gaps, one on each side of a variable, is not negative."""
        room = add(first.term, second.term)
        if not room.free:
            return goal
        *_, proof, richer = self.apply(goal, "have", room, SUM_SIGNS[first.signs, second.signs])
        if not proof.is_evident():
            self.apply(proof, "parts", *first, second.signs)
        return richer

    def open_goals(self) -> list[Goal]:
        """The goals left. One that asks for a negative sign is first turned round."""
        found: list[Goal] = []

        def visit(goal: Goal, above: tuple[Goal, ...]) -> None:
            if goal in self.known or goal in found:
                return
            if goal in above:
                raise Refused("the plan goes round in a circle")
            if proof := evident(goal):
                self.known[goal] = proof
            elif goal in self.steps or goal.signs in (NEGATIVE, NONPOSITIVE):
                if goal not in self.steps:
                    self.apply(goal, "scale", MINUS_ONE, NEGATIVE)
                for premise in self.steps[goal].goals:
                    visit(premise, (*above, goal))
            else:
                found.append(goal)

        visit(self.goal, ())
        return found

    def finish(self, proofs: Mapping[Goal, Proof]) -> Proof:
        """The proof, given proofs of the open goals."""

        def build(goal: Goal) -> Proof:
            if goal not in self.known:
                step = None if goal in proofs else self.steps.get(goal)
                self.known[goal] = (
                    step.close(list(map(build, step.goals))) if step else proofs[goal]
                )
            return self.known[goal]

        return build(self.goal)


def without(goal: Goal, facts: Iterable[Fact]) -> Goal:
    """The goal as it would be without these facts."""
    return Plan(goal).forget(goal, facts)


def plan(goal: Goal, cost: int, rule: str, *arguments: Any, committed: bool = False) -> Plan:
    """A plan of one rule."""
    made = Plan(goal, cost, committed=committed)
    made.apply(goal, rule, *arguments)
    return made
