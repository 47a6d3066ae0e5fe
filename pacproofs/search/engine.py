"""Best-first search over plans, within a budget of work.

Each goal has an estimate of how hard it still is, on a logarithmic scale. The search walks down
from the root along the easiest options, asks one more tactic there, and updates the estimates on
its way back.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import takewhile
from math import inf, log2

from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof, evident
from pacproofs.kernel.terms import Refused
from pacproofs.lemmas import LEMMAS, Lemma
from pacproofs.search.advice import follow
from pacproofs.search.plans import Plan
from pacproofs.search.shapes import has_binder, is_plain_bound, transcendence, varying_size
from pacproofs.search.tactics import QUICK_TACTICS, TACTICS
from pacproofs.search.tactics.bisection import suits_boxes
from pacproofs.search.tactics.sides import sure_logarithms
from pacproofs.search.tactics.tidying import tidying
from pacproofs.search.workspace import Tactic, Workspace

LONGEST_BRANCH = 60
LARGEST_GOAL = 4000
LEMMA_WORK = 100_000
import os

P = [float(x) for x in os.environ.get("P", "1.2,0.1,0.25,400,0.4,.4,.6,.3,2.5,3,.8,.5").split(",")]


@dataclass(slots=True)
class _Attempt:
    plan: Plan
    open: list[_Node]
    spent: int = 0
    name: str = ""

    def estimate(self) -> float:
        """Mostly that of the hardest goal left."""
        left = [node.estimate for node in self.open if not node.proof]
        hardest = max(left, default=0.0)
        if len(left) > 1 and hardest < inf:
            hardest += P[7] * log2(sum([2 ** (estimate - hardest) for estimate in left]))
        return P[5] * self.plan.cost + P[1] + hardest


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
    sampled: bool = False


def _difficulty(goal: Goal) -> float:
    facts = [fact.term for fact in goal.context.facts if not is_plain_bound(fact)]
    size = varying_size(goal.term) + len(goal.context.facts) + P[4] * sum(map(varying_size, facts))
    hardness = transcendence(goal.term) + P[10] * sum(map(transcendence, facts))
    return (
        P[0] * log2(2 + size)
        + P[8] * (len(goal.variables) + has_binder(goal.term))
        + P[9] * log2(1 + hardness)
    )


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
        super().__init__(lemmas, guided=guided)
        self.tactics, self.deadline = tactics, deadline
        self._nodes: dict[Goal, _Node] = {}

    def prove_all(self, goals: Sequence[Goal], work: int) -> list[Proof] | None:
        limit = self.work[0] + work
        nodes = [self._node(goal) for goal in goals]
        if not all(node.proof or self._is_plausible(node) for node in nodes):
            return None
        for node in nodes:
            while not node.proof and node.estimate < inf and self.work[0] < limit:
                if self.deadline and time.monotonic() > self.deadline:
                    return None
                self._advance(node, 0)
        proofs = [node.proof for node in nodes if node.proof]
        return proofs if len(proofs) == len(nodes) else None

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
                node.estimate = node.difficulty = inf if too_large else _difficulty(goal)
                if goal in self.recipes:
                    node.plans = (plan for make in [self.recipes[goal]] for plan in make())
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
        if not node.sampled and node.estimate < inf and node.goal not in self.recipes:
            node.sampled = True
            if not self.is_plausible(node.goal):
                node.estimate = inf
            elif suits_boxes(self, node.goal):
                node.estimate = node.difficulty = node.difficulty * P[11]
        return node.estimate < inf

    def _advance(self, node: _Node, depth: int) -> None:
        """Do one piece of work at or under an open goal."""
        self.charge(1)
        best, least = None, node.difficulty + node.level
        for attempt in node.attempts:
            # Work already sunk into an attempt counts against it, so that each gets its turn.
            promise = attempt.estimate() + P[2] * log2(1 + attempt.spent / P[3])
            if promise < least:
                best, least = attempt, promise
        if best:
            self._pursue(node, best, depth)
        elif least < inf:
            self._ask(node)
        for attempt in node.attempts:
            if not node.proof and all(child.proof for child in attempt.open):
                node.proof = attempt.plan.finish({n.goal: n.proof for n in attempt.open if n.proof})
        estimates = [attempt.estimate() for attempt in node.attempts]
        node.estimate = min([node.difficulty + node.level, *estimates])

    def _pursue(self, node: _Node, attempt: _Attempt, depth: int) -> None:
        left = [child for child in attempt.open if not child.proof]
        node.on_branch, before = True, self.work[0]
        if depth > LONGEST_BRANCH or any(child.on_branch for child in left):
            node.attempts.remove(attempt)
        elif left:
            self._advance(max(left, key=lambda child: child.estimate), depth + 1)
        node.on_branch, attempt.spent = False, attempt.spent + self.work[0] - before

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
                if level * P[6] > node.level:
                    node.level = level * P[6]
                    return

    def _tidied(self, plan: Plan, goal: Goal) -> list[_Node]:
        """The goal in a plainer context; but as it is, if it holds only for want of points."""
        if goal not in self.recipes and goal.signs and (tidy := tidying(self, goal)):
            children = [self._node(each) for each in tidy.open_goals()]
            if all(child.proof or self._is_plausible(child) for child in children):
                plan.absorb(tidy)
                return children
        return [self._node(goal)]

    def _adopt(self, node: _Node, plan: Plan) -> bool:
        """Keep a plan, unless it leaves a goal that is false at a sample or was tried before."""
        self.charge(sum([3 + g.term.size // 3 for step in plan.steps.values() for g in step.goals]))
        children = []
        for goal in reversed(plan.open_goals()):
            for child in self._tidied(
                plan, goal if goal in self.recipes else sure_logarithms(plan, goal)
            ):
                if child is node or not (child.proof or self._is_plausible(child)):
                    return False
                children.append(child)
        if plan.committed:
            node.level = inf
        elif any(set(attempt.open) == set(children) for attempt in node.attempts):
            return False
        name = self.tactics[node.asked - 1][1].__name__ if node.asked else "recipe"
        node.attempts.append(_Attempt(plan, children, name=name))
        return True


@cache
def _lemma_proof(lemma: Lemma, statement: Goal) -> Proof:
    """Found once in a process, on a budget of its own, so that it sways no claim's verdict."""
    prover = Prover(lemmas=list(takewhile(lambda other: other != lemma, LEMMAS.values())))
    follow(prover, lemma.claim.links[0], statement, lemma.hints)
    proofs = prover.prove_all([statement], LEMMA_WORK)
    if not proofs:
        raise Refused(f"the lemma {lemma.name} is not proved")
    return proofs[0]
