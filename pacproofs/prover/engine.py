"""Best-first search over plans, within a budget of work.

The search walks down from the root along the options that look easiest, asks one more tactic
there, and updates the estimates on its way back.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, takewhile
from math import inf

from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof, evident
from pacproofs.kernel.terms import Refused
from pacproofs.lemmas import LEMMAS, Lemma
from pacproofs.prover.advice import follow
from pacproofs.prover.difficulty import (
    PER_COST,
    PER_LEVEL,
    PER_STEP,
    difficulty,
    discount,
    staleness,
)
from pacproofs.prover.plans import Plan
from pacproofs.prover.tactics import QUICK_TACTICS, TACTICS
from pacproofs.prover.tactics.apply_monotone import sure_logarithms
from pacproofs.prover.tactics.tidying import tidying
from pacproofs.prover.workspace import Tactic, Workspace

LONGEST_BRANCH = 60
LARGEST_GOAL = 4000
LEMMA_WORK = 100_000
GREEDY_WORK = 40_000
"""After this much, half of all further work goes to the attempts that have had the least."""


@dataclass(slots=True)
class _Attempt:
    """A plan that was kept, the goals that it leaves, and the work spent on them."""

    plan: Plan
    open: list[_Node]
    spent: int = 0

    def estimate(self) -> float:
        """That of the hardest goal left."""
        hardest = max([node.estimate for node in self.open if not node.proof], default=0.0)
        return PER_COST * self.plan.cost + PER_STEP + hardest


@dataclass(slots=True, eq=False)
class _Node:
    """A goal, the attempts at it so far, and how far through the tactics it is."""

    goal: Goal
    proof: Proof | None = None
    difficulty: float = 0.0
    estimate: float = 0.0
    attempts: list[_Attempt] = field(default_factory=list)
    asked: int = 0
    plans: Iterator[Plan] | None = None
    level: float = 0.0
    """That of the tactic being asked; infinite when none is left, or a plan is committed to."""
    on_branch: bool = False
    """Whether the search is now under it, so that to come back to it would be a circle."""
    sampled: bool = False


class Prover(Workspace):
    """Proves goals. When the work allowed runs out, a later call goes on from there."""

    def __init__(
        self,
        *,
        tactics: Sequence[tuple[float, Tactic]] = TACTICS,
        lemmas: Sequence[Lemma] = tuple(LEMMAS.values()),
        deadline: float | None = None,
        guided: bool = True,
    ) -> None:
        super().__init__(lemmas, deadline, guided=guided)
        self.tactics = tactics
        self._exploring, self._explored = False, 0
        self._nodes: dict[Goal, _Node] = {}

    def prove_all(self, goals: Sequence[Goal], work: int) -> list[Proof] | None:
        """A proof of each goal, or None if this much more work does not find them all."""
        limit = self.spent + work
        nodes = [self._node(goal) for goal in goals]
        if not all(node.proof or self._is_plausible(node) for node in nodes):
            return None
        for node in nodes:
            while not node.proof and node.estimate < inf and self.spent < limit:
                if self.is_late:
                    return None
                before = self.spent
                self._exploring = 2 * self._explored + GREEDY_WORK < before
                self._advance(node, 0)
                if self._exploring:
                    self._explored += self.spent - before
        proofs = [node.proof for node in nodes if node.proof]
        return proofs if len(proofs) == len(nodes) else None

    def insist(self, tactic: Tactic, goals: Sequence[Goal], work: int) -> None:
        """Ask one tactic about each open goal, and give this much work to what its plan leaves.

        That is a search of its own, so that this one goes on as it would have without it.
        """
        aside = Prover(lemmas=self.lemmas, deadline=self.deadline, guided=self.guided)
        for node in [node for node in map(self._node, goals) if not node.proof]:
            with suppress(Refused):
                for plan in islice(tactic(aside, node.goal), 1):
                    left = plan.open_goals()
                    if (proofs := aside.prove_all(left, work)) is not None:
                        node.proof = plan.finish(dict(zip(left, proofs, strict=True)))

    def established(self, lemma: Lemma, statement: Goal) -> list[Plan]:
        made = Plan(statement)
        made.known[statement] = _lemma_proof(lemma, statement)
        return [made]

    def stuck(self, goals: Sequence[Goal]) -> Goal | None:
        """What is left of the first unproved goal, after the steps that lose nothing."""
        found, nodes = None, [self._node(goal) for goal in goals]
        for _ in range(LONGEST_BRANCH):
            if node := next((node for node in nodes if not node.proof), None):
                found = node.goal
                nodes = [n for a in node.attempts if a.plan.committed for n in a.open]
        return found

    def _node(self, goal: Goal) -> _Node:
        """A new goal is tried at once by the tactics that need no samples."""
        node = self._nodes.get(goal)
        if node is None:
            node = self._nodes[goal] = _Node(goal, evident(goal))
            if not node.proof:
                self.charge(goal.term.size)
                too_large = goal.term.size > LARGEST_GOAL and goal.term.free
                node.estimate = node.difficulty = inf if too_large else difficulty(goal)
                if goal in self.recipes:
                    node.plans = _when_asked(self.recipes[goal])
                    node.estimate = 0.0
                elif not too_large:
                    node.proof = self._quickly(goal)
        return node

    def _quickly(self, goal: Goal) -> Proof | None:
        for tactic in QUICK_TACTICS:
            try:
                for plan in tactic(self, goal):
                    if not plan.open_goals():
                        return plan.finish({})
            except Refused:
                continue
        return None

    def _is_plausible(self, node: _Node) -> bool:
        """Whether a goal is worth any work. The first call tests it on the samples."""
        if not node.sampled and node.estimate < inf and node.goal not in self.recipes:
            node.sampled = True
            node.difficulty *= discount(self, node.goal) if self.is_plausible(node.goal) else inf
            node.estimate = node.difficulty
        return node.estimate < inf

    def _advance(self, node: _Node, depth: int) -> None:
        """Do one piece of work at or under an open goal."""
        self.charge(1)
        best, least = None, node.difficulty + node.level
        for attempt in node.attempts:
            promise = attempt.estimate() + staleness(attempt.spent, exploring=self._exploring)
            if promise < least:
                best, least = attempt, promise
        if best:
            self._pursue(node, best, depth)
        elif least < inf:
            self._ask(node)
        for attempt in node.attempts:
            if not node.proof and all(child.proof for child in attempt.open):
                node.proof = attempt.plan.finish({n.goal: n.proof for n in attempt.open if n.proof})
        if node.goal in self.false and not self.is_plausible(node.goal):
            node.level, node.attempts = inf, []
        estimates = [attempt.estimate() for attempt in node.attempts]
        node.estimate = min([node.difficulty + node.level, *estimates])

    def _pursue(self, node: _Node, attempt: _Attempt, depth: int) -> None:
        """Work on the hardest goal of an attempt, or drop it if it runs too deep or in a circle."""
        left = [child for child in attempt.open if not child.proof]
        node.on_branch, before = True, self.spent
        if depth > LONGEST_BRANCH or any(child.on_branch for child in left):
            node.attempts.remove(attempt)
        elif left:
            self._advance(max(left, key=lambda child: child.estimate), depth + 1)
        node.on_branch = False
        attempt.spent += self.spent - before

    def _ask(self, node: _Node) -> None:
        """Take the next plan from the tactics of the current level."""
        while True:
            try:
                plan = next(node.plans, None) if node.plans else None
                if plan and self._adopt(node, plan):
                    return
            except Refused:
                continue
            if not plan:
                if node.asked == len(self.tactics):
                    node.level = inf
                    return
                level, tactic = self.tactics[node.asked]
                node.asked, node.plans = node.asked + 1, tactic(self, node.goal)
                self.charge(1 + node.goal.term.size // 16)
                if level * PER_LEVEL > node.level:
                    node.level = level * PER_LEVEL
                    return

    def _tidied(self, plan: Plan, goal: Goal) -> list[_Node]:
        """The goal in a plainer context; but as it is, if it holds only for want of points."""
        if goal in self.recipes:
            return [self._node(goal)]
        goal = sure_logarithms(plan, goal)
        if goal.signs and (tidy := tidying(self, goal)):
            children = [self._node(each) for each in tidy.open_goals()]
            if all(child.proof or self._is_plausible(child) for child in children):
                plan.absorb(tidy)
                return children
            if self.samples(goal).size:
                return children
        return [self._node(goal)]

    def _adopt(self, node: _Node, plan: Plan) -> bool:
        """Keep a plan, unless it leaves a goal that is false at a sample or was tried before."""
        self.charge(sum([3 + g.term.size // 3 for step in plan.steps.values() for g in step.goals]))
        children = []
        step = plan.steps.get(plan.goal)
        cases = step.goals[-len(step.arguments[1]) :] if step and step.rule == "cases" else ()
        for goal in reversed(plan.open_goals()):
            for child in self._tidied(plan, goal):
                if child is node or not (child.proof or self._is_plausible(child)):
                    if goal in cases and not self.is_plausible(goal):
                        self.false.add(node.goal)  # the samples of one case show more than its own
                    return False
                children.append(child)
        if plan.committed:
            node.level = inf
        elif any(set(attempt.open) == set(children) for attempt in node.attempts):
            return False
        node.attempts.append(_Attempt(plan, children))
        return True


def _when_asked(recipe: Callable[[], Iterable[Plan]]) -> Iterator[Plan]:
    yield from recipe()


@cache
def _lemma_proof(lemma: Lemma, statement: Goal) -> Proof:
    """Found once in a process, on a budget of its own, so that it sways no claim's verdict."""
    prover = Prover(lemmas=list(takewhile(lambda other: other != lemma, LEMMAS.values())))
    follow(prover, lemma.claim.links[0], statement, lemma.hints)
    proofs = prover.prove_all([statement], LEMMA_WORK)
    if not proofs:
        raise Refused(f"the lemma {lemma.name} is not proved")
    return proofs[0]
