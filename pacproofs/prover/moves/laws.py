"""Laws: general statements that are proved once, and then used at any values."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from pacproofs.kernel.goals import Goal, goal
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.rules.logic import context_of
from pacproofs.kernel.signs import Fact
from pacproofs.kernel.terms import Term, substitute
from pacproofs.prover.engine import LEMMA_WORK, Prover
from pacproofs.prover.moves.lessons import Lesson, Method


class Law(NamedTuple):
    """The facts imply the conclusion. What the method leaves is plain arithmetic."""

    facts: tuple[Fact, ...]
    conclusion: Fact
    method: Method | None = None

    @property
    def statement(self) -> Goal:
        return goal(context_of(self.facts, frozenset()), *self.conclusion)

    def settle(self, lesson: Lesson, **values: Term) -> None:
        """Prove a goal that is the conclusion at these values."""

        def prove(side: Goal) -> Proof:
            return _proof(self) if side == self.statement else lesson.proof(side)

        lesson.close("instance", self.facts, (), self.conclusion, tuple(values.items()), by=prove)

    def settling(self, values: Mapping[str, Term]) -> Method:
        return lambda lesson: self.settle(lesson, **values)

    def at(self, **values: Term) -> Fact:
        return Fact(substitute(self.conclusion.term, values), self.conclusion.signs)

    def use(self, lesson: Lesson, **values: Term) -> None:
        """Learn the conclusion at these values."""
        lesson.have(*self.at(**values), lambda inner: self.settle(inner, **values))


class _Arithmetic:
    """A deducer with a budget of its own, so that a law sways no claim's verdict."""

    def prove(self, goal: Goal) -> Proof | None:
        if goal.term.opaque or any(fact.term.opaque for fact in goal.context.facts):
            return None
        proofs = Prover().prove_all([goal], LEMMA_WORK)
        return proofs[0] if proofs else None

    def is_spent(self) -> bool:
        return False

    def is_plausible(self, goal: Goal) -> bool:
        return True

    def written_arrays(self) -> list[Term]:
        return []

    def charge(self, units: int) -> None:
        pass


@cache
def _proof(law: Law) -> Proof:
    return Lesson(_Arithmetic(), law.statement).proof(law.statement, law.method)
