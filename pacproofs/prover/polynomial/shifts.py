"""Polynomials that have only positive coefficients once written in the distances to the bounds."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.goals import Goal
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial.cones import cone_of
from pacproofs.prover.polynomial.problems import problem_of
from pacproofs.prover.polynomial.subdivision import Subdivision
from pacproofs.prover.workspace import Workspace

SMALL_ROOM, LARGE_ROOM = 400, 5000
"""In monomials, on all the pieces together."""


def positive_coefficients(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """On the whole range."""
    if (search := _subdivision(space, goal, 0)) and (made := search.uncut()):
        yield made


def on_few_pieces(space: Workspace, goal: Goal) -> Iterator[Plan]:
    if (search := _subdivision(space, goal, SMALL_ROOM)) and (made := search.cut()):
        yield made


def on_many_pieces(space: Workspace, goal: Goal) -> Iterator[Plan]:
    if (search := _subdivision(space, goal, LARGE_ROOM)) and (made := search.cut()):
        yield made


def _subdivision(space: Workspace, goal: Goal, room: int) -> Subdivision | None:
    problem = problem_of(space, goal)
    cone = cone_of(space, problem) if problem else None
    return Subdivision(space, goal, cone, room) if cone else None
