"""Carrying proofs over to goals with fewer facts, by taking the same steps. Nothing is searched."""

from __future__ import annotations

from collections.abc import Sequence

from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.proofs import Application, Proof, evident
from pacproofs.kernel.terms import Refused


def adapted(proofs: Sequence[Proof], goals: Sequence[Goal]) -> list[Proof] | None:
    """None if a step has need of a fact that is gone. The last goal is the likeliest to."""
    done: dict[Goal, Proof] = {}

    def adapt(proof: Proof, goal: Goal) -> Proof:
        if goal == proof.goal:
            return proof
        if goal not in done:
            done[goal] = evident(goal) or repeat(proof, goal)
        return done[goal]

    def repeat(proof: Proof, goal: Goal) -> Proof:
        step = Application(goal, proof.rule, *proof.arguments)
        return step.close(adapt_all(proof.premises, step.goals))

    def adapt_all(olds: Sequence[Proof], news: Sequence[Goal]) -> list[Proof]:
        pairs = list(zip(_counterparts(olds, news), news, strict=True))
        return [adapt(proof, goal) for proof, goal in reversed(pairs)][::-1]

    try:
        return adapt_all(proofs, goals)
    except Refused:
        return None


def _counterparts(proofs: Sequence[Proof], goals: Sequence[Goal]) -> Sequence[Proof]:
    """With fewer facts, fewer terms are known to have values, so there may be further goals."""
    if len(proofs) == len(goals):
        return proofs
    require(proofs, "a step leaves new goals")
    by_sign = {(each.goal.term, each.goal.signs): each for each in proofs}
    return [by_sign.get((goal.term, goal.signs), proofs[-1]) for goal in goals]
