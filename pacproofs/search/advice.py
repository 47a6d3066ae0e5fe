"""Turning an author's hints into the first steps of a proof."""

from __future__ import annotations

from collections.abc import Sequence

from pacproofs.hints import Hint
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.goals import Goal
from pacproofs.search.workspace import Workspace


def follow(space: Workspace, claim: Claim, goals: Sequence[Goal], hints: Sequence[Hint]) -> None:
    pass
