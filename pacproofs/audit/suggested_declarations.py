"""The declarations that would settle the most steps of a manuscript, if they are true."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pacproofs.audit.results import StepResult
from pacproofs.outcome import Verdict


class SuggestedDeclaration(NamedTuple):
    comment: str
    """Without its prefix."""
    steps: list[StepResult]


def wanted_declarations(steps: Iterable[StepResult]) -> list[SuggestedDeclaration]:
    """The most wanted first. None is offered for a flagged step, whose slip it might hide."""
    wanting = defaultdict(list)
    for step in steps:
        for comment in _wanted_by(step):
            wanting[comment].append(step)
    return sorted(
        map(SuggestedDeclaration._make, wanting.items()), key=lambda each: -len(each.steps)
    )


def _wanted_by(step: StepResult) -> list[str]:
    if not step.remarks or step.erratum or step.verdict not in (Verdict.GAP, Verdict.FOLLOWS):
        return []
    need = step.remarks.needs.comment if step.remarks.needs else ""
    if step.verdict is Verdict.GAP and not need:
        return []
    guessed = [guess.declaration for guess in step.remarks.guesses if not guess.safe]
    return list(dict.fromkeys(filter(None, (*guessed, need))))
