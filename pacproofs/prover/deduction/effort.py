"""What the parts of the search share: the scalar prover, the budget, and the author's terms."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof
from pacproofs.prover.deduction.vocabulary import WrittenTerms
from pacproofs.prover.engine import Prover
from pacproofs.prover.plans import Plan

FEW_UNKNOWNS, MANY_UNKNOWNS = 6, 14
AMPLE_WORK = 16_000

Solver = Callable[[Goal], Proof | None]


class Effort(ABC):
    """Work is counted in the units of the scalar prover, and on its counter."""

    def __init__(self, scalar: Prover, vocabulary: WrittenTerms) -> None:
        self.scalar, self.vocabulary = scalar, vocabulary
        self.limit = 0
        """The count at which the present goal is given up."""
        self.inducted: frozenset[str] = frozenset()
        """The variables of inductions. Within one, no other is begun unasked."""
        self.is_brief = False
        """Whether it is in a `check`, where nothing is guessed."""
        self.was_cut_short = False
        """Whether more work might have found more."""

    @abstractmethod
    def prove(self, goal: Goal) -> Proof | None:
        """The full search on a side goal."""

    @abstractmethod
    def check(self, goal: Goal) -> Proof | None:
        """A brief search, for a guard or for the value of a term."""

    def charge(self, units: int) -> None:
        self.scalar.charge(units)

    @property
    def left(self) -> int:
        return self.limit - self.scalar.spent

    @property
    def room(self) -> int:
        """How many unknowns the facts may add to a goal's own, for the work that is left."""
        return FEW_UNKNOWNS if self.left < AMPLE_WORK else MANY_UNKNOWNS

    def is_spent(self) -> bool:
        late = self.scalar.deadline is not None and time.monotonic() > self.scalar.deadline
        self.was_cut_short |= self.left <= 0
        return late or self.left <= 0

    def discharge(self, made: Plan, goals: Iterable[Goal]) -> bool:
        """Whether a brief search closes these side goals of a plan."""
        for each in goals:
            if not (proof := self.check(each)):
                return False
            made.known[each] = proof
        return True

    def advance(self, made: Plan, goal: Goal, rule: str, *arguments: object) -> Goal | None:
        """Apply a rule if its side goals are closed, and return what becomes of the goal."""
        trial = Plan(goal)
        *sides, last = trial.apply(goal, rule, *arguments)
        self.charge(10 + 2 * len(goal.context.facts))
        if not self.discharge(trial, sides):
            return None
        made.absorb(trial)
        return last


def complete(made: Plan, solver: Solver) -> Proof | None:
    """The proof, if each open goal is solved. The last is the likeliest to fail, so it is first."""
    proofs = {}
    for each in reversed(made.open_goals()):
        if not (proof := solver(each)):
            return None
        proofs[each] = proof
    return made.finish(proofs)
