"""Proofs. The only ways to make one are `evident` and `Application.close`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

import flint

from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.rules import RULES

_SEAL = object()


def standard_precision() -> AbstractContextManager[Any]:
    """Enclosures hold at any precision; search and replay agree by working at the same one."""
    return flint.ctx.workprec(128)


class Proof:
    """That a goal holds: by a rule from its `premises`, or, with no rule, evidently."""

    __slots__ = ("arguments", "goal", "premises", "rule")

    def __init__(
        self,
        seal: object,
        goal: Goal,
        rule: str = "",
        arguments: tuple[Any, ...] = (),
        premises: tuple[Proof, ...] = (),
    ) -> None:
        require(seal is _SEAL, "only a rule makes a proof")
        self.goal, self.rule, self.arguments, self.premises = goal, rule, arguments, premises


def evident(goal: Goal) -> Proof | None:
    """A proof, if the context is contradictory on its face or an enclosure shows the sign."""
    return Proof(_SEAL, goal) if goal.is_evident() else None


class Application:
    """A rule applied to a goal, waiting for proofs of the `goals` that it leaves."""

    __slots__ = ("arguments", "goal", "goals", "rule")

    def __init__(self, goal: Goal, rule: str, *arguments: Any) -> None:
        require(rule in RULES, "there is no such rule")
        self.goal, self.rule, self.arguments = goal, rule, arguments
        self.goals = tuple(RULES[rule](goal, *arguments))
        require(all(each.term.sort.is_scalar for each in self.goals), "only a number has a sign")

    def close(self, premises: Sequence[Proof]) -> Proof:
        require_proofs(self.goals, premises)
        return Proof(_SEAL, self.goal, self.rule, self.arguments, tuple(premises))


def require_proofs(goals: Sequence[Goal], proofs: Sequence[Proof]) -> None:
    require([proof.goal for proof in proofs] == list(goals), "the proofs are of other goals")
