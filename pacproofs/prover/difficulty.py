"""How hard a goal looks, on a logarithmic scale. The weights are fitted to the open claim sets."""

from __future__ import annotations

from math import log2

from pacproofs.kernel.goals import Goal
from pacproofs.prover.shapes import (
    atoms,
    hard_facts,
    has_binder,
    is_root,
    transcendence,
    varying_size,
)
from pacproofs.prover.tactics.bisection import is_tame, suits_boxes
from pacproofs.prover.workspace import Workspace

PER_STEP = 0.05
PER_COST = 0.4
"""For each unit of a plan's cost."""
PER_LEVEL = 1.3
"""For each level of tactics that has been tried on a goal in vain."""


def difficulty(goal: Goal) -> float:
    """Facts count too; or a change of variable that hides the hard part in one would look good."""
    facts = [fact.term for fact in hard_facts(goal.context)]
    size = varying_size(goal.term) + len(goal.context.facts) + 0.4 * sum(map(varying_size, facts))
    hardness = transcendence(goal.term) + 0.8 * sum(map(transcendence, facts))
    dimension = len(goal.variables) + has_binder(goal.term)
    return 1.2 * log2(2 + size) + 2.5 * dimension + 2.4 * log2(1 + hardness)


def discount(space: Workspace, goal: Goal) -> float:
    """In one variable, boxes, Taylor's theorem and algebra seldom fail where they apply."""
    algebraic = len(goal.variables) == 1 and all(map(is_root, atoms(goal.term)))
    if suits_boxes(space, goal):
        return 0.3
    return 0.6 if algebraic or is_tame(goal) else 1.0


def staleness(spent: int, *, exploring: bool) -> float:
    """Work already sunk into an attempt counts against it, so that each gets its turn."""
    return (1.5 if exploring else 0.15) * log2(1 + spent / 400)
