"""Iterative deepening over plans, within a budget of work."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof, evident
from pacproofs.kernel.terms import Refused
from pacproofs.search.plans import Plan
from pacproofs.search.shapes import weight
from pacproofs.search.tactics import QUICK_TACTICS, TACTICS
from pacproofs.search.workspace import Tactic, Workspace

DEEPEST = 24
LONGEST_BRANCH = 70
LARGEST_GOAL = 4000
_HOPELESS = 1 << 30


class _OutOfWork(Exception):
    pass


@dataclass
class _Attempt:
    """A plan, and the depth that each of its open goals uses up."""

    plan: Plan
    level: int
    goals: list[tuple[Goal, int]]


@dataclass
class _Node:
    """The attempts at a goal so far, and the tactics that have not been asked yet."""

    attempts: list[_Attempt] = field(default_factory=list)
    asked: int = 0
    current: Iterator[Plan] = iter(())
    level: int = 0
    committed: _Attempt | None = None
    failed_at: int = -1


class Prover(Workspace):
    """Proves goals. When the work allowed runs out, a later call goes on from there."""

    def __init__(
        self,
        *,
        tactics: Sequence[tuple[int, Tactic]] = TACTICS,
        deadline: float | None = None,
        guided: bool = True,
    ) -> None:
        super().__init__(guided=guided)
        self.tactics, self.deadline = tactics, deadline
        self.proofs: dict[Goal, Proof] = {}
        self._nodes: dict[Goal, _Node] = {}
        self._branch: set[Goal] = set()
        self._limit = 0

    def prove_all(self, goals: Sequence[Goal], work: int) -> list[Proof] | None:
        self._limit = self.work[0] + work
        try:
            left = [goal for goal in goals if not self._quickly(goal)]
            if all(map(self.is_plausible, left)) and all(map(self._deepen, left)):
                return [self.proofs[goal] for goal in goals]
        except _OutOfWork:
            self._branch.clear()
        return None

    def stuck(self, goal: Goal) -> Goal:
        """The part of an unproved goal that is left after the steps that lose nothing."""
        for _ in range(LONGEST_BRANCH):
            attempt = self._nodes[goal].committed if goal in self._nodes else None
            left = [g for g, _ in attempt.goals if g not in self.proofs] if attempt else []
            if not left:
                break
            goal = left[0]
        return goal

    def _deepen(self, goal: Goal) -> bool:
        return any(self._prove(goal, depth) for depth in range(1, DEEPEST))

    def _quickly(self, goal: Goal) -> bool:
        """Whether the goal is proved, trying the tactics that need no samples on a new one."""
        if goal in self.proofs or goal in self._nodes:
            return goal in self.proofs
        if proof := evident(goal):
            self.proofs[goal] = proof
            return True
        node = self._nodes[goal] = _Node()
        if goal.term.size > LARGEST_GOAL and goal.term.free:
            node.failed_at = _HOPELESS
            return False
        self.charge(goal.term.size)
        if goal in self.recipes:
            node.current = (make() for make in [self.recipes[goal]])
            return False
        for tactic in QUICK_TACTICS:
            try:
                for plan in tactic(self, goal):
                    if not plan.open_goals():
                        self.proofs[goal] = plan.finish(self.proofs)
                        return True
            except Refused:
                continue
        return False

    def _prove(self, goal: Goal, depth: int) -> bool:
        if self._quickly(goal):
            return True
        node = self._nodes[goal]
        if node.failed_at >= depth or goal in self._branch or len(self._branch) > LONGEST_BRANCH:
            return False
        self._branch.add(goal)
        try:
            for attempt in self._attempts(goal, node, depth):
                if attempt.level <= depth and self._carry_out(attempt, depth):
                    self.proofs[goal] = attempt.plan.finish(self.proofs)
                    return True
        finally:
            self._branch.discard(goal)
        node.attempts = [attempt for attempt in node.attempts if self._is_alive(attempt)]
        finished = node.committed or node.asked > len(self.tactics)
        node.failed_at = _HOPELESS if finished and not node.attempts else depth
        return False

    def _is_alive(self, attempt: _Attempt) -> bool:
        nodes = [self._nodes.get(goal) for goal, _ in attempt.goals]
        return not any(node and node.failed_at == _HOPELESS for node in nodes)

    def _carry_out(self, attempt: _Attempt, depth: int) -> bool:
        self.charge(1)
        goals = attempt.goals
        if any(cost > depth for _, cost in goals):
            return False
        return all(self._prove(goal, depth - cost) for goal, cost in goals)

    def _attempts(self, goal: Goal, node: _Node, depth: int) -> Iterator[_Attempt]:
        yield from list(node.attempts)
        while not node.committed:
            if self.work[0] > self._limit or (self.deadline and time.monotonic() > self.deadline):
                raise _OutOfWork
            try:
                plan = next(node.current, None)
                attempt = self._weigh(plan, node.level) if plan else None
            except Refused:
                continue
            if attempt:
                node.attempts.append(attempt)
                node.committed = attempt if attempt.plan.committed else None
                yield attempt
            elif not plan:
                if node.asked >= len(self.tactics):
                    node.asked += 1
                    return
                if self.tactics[node.asked][0] > depth:
                    return
                node.level, tactic = self.tactics[node.asked]
                node.asked, node.current = node.asked + 1, tactic(self, goal)
                self.charge(2 + goal.term.size // 8)

    def _weigh(self, plan: Plan, level: int) -> _Attempt | None:
        """Drop a plan that leaves a false goal. Charge the others less, the more they simplify."""
        self.charge(sum(4 + g.term.size // 2 for step in plan.steps.values() for g in step.goals))
        goals = sorted(plan.open_goals(), key=lambda goal: -weight(goal.term))
        if plan.goal in goals or not all(map(self.is_plausible, reversed(goals))):
            return None
        before, costs = weight(plan.goal.term), []
        for goal in goals:
            ratio = (weight(goal.term) + 1) / (before + 1)
            change = -2 if ratio < 0.5 else -1 if ratio < 0.85 else 0 if ratio < 1.4 else 1
            costs.append(
                (goal, 0 if plan.committed else max(0, plan.cost + change + (ratio > 2.5)))
            )
        return _Attempt(plan, level, costs)
