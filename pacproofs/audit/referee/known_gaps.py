"""Steps of which an earlier audit found out nothing. They are the most, and the dearest."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from time import monotonic

from pacproofs.audit.results import StepResult
from pacproofs.cache import in_use
from pacproofs.cache.fingerprints import fingerprint
from pacproofs.documents.model import Step
from pacproofs.documents.surroundings import Place
from pacproofs.kernel.derivations import Node


def unless_known(
    gap: StepResult,
    question: Callable[[], bytes],
    review: Callable[[], StepResult],
    deadline: float,
) -> StepResult:
    """The result of a review. `gap` is what that gives if all its searches fail."""
    entries = in_use.get()
    if entries is None:
        return review()
    asked = question()
    if entries.get(asked):
        return gap
    result = review()
    if result == gap and monotonic() < deadline:
        entries.put(asked, True)
    return result


def question_about(step: Step, *others: Mapping[str, object]) -> bytes:
    """The same wherever the step is moved to. `others` say what has become of steps, by id."""
    conditions = step.surroundings.conditions if step.surroundings else ()
    ids = dict.fromkeys([step.id, *(each.step for each in conditions if each.step)])
    numbers = {id: number for number, id in enumerate(ids)}
    here = step.place

    def stand_in(part: object) -> object:
        if isinstance(part, Place):
            return part.file == here.file, part < here, part == here
        if isinstance(part, Node):
            return part.claim
        return numbers.get(part, part) if isinstance(part, str) else part

    return fingerprint((replace(step, label=""), others), stand_in)
