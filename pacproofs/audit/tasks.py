"""What goes to a worker for one step, and what comes back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pacproofs.audit.results import StepResult
from pacproofs.audit.step_facts import StepFact
from pacproofs.documents.model import Quantity, Step
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.derivations import Node
from pacproofs.outcome import Outcome, Verdict


@dataclass(frozen=True)
class Task:
    step: Step
    """Without its checks, which are packed."""
    quantities: Mapping[str, Quantity]
    facts: tuple[StepFact, ...]
    repair_facts: tuple[StepFact, ...]
    checks: bytes
    repair_checks: bytes
    misapplied: bool
    """Whether a hypothesis of a lemma that it cites has failed."""
    lost_premise: bool
    """Whether a step that it cites has fallen, so that a long search would be in vain."""


class Countermodel(NamedTuple):
    """Behind a gap: the claim with all its premises, and the kernel's refutation of that."""

    claim: Claim
    failure: Outcome


@dataclass(frozen=True)
class Judged:
    """A worker's answer: what the reports show, and what later steps and the kernel need."""

    result: StepResult
    fact: StepFact | None = None
    """What other steps may use: the claim, or its repair."""
    used: tuple[str, ...] = ()
    """The ids of the steps that its proof needs."""
    closed: tuple[Relation, ...] = ()
    """Ranges that a repair under it leaves out, and on which it was proved otherwise."""
    nodes: tuple[Node, ...] = ()
    """The declarations and definitions that it needs, and then its own or its repair's node."""
    countermodel: Countermodel | None = None


def blank(step: Step) -> StepResult:
    """The result of a step of which nothing has been found out."""
    return StepResult(
        step.id,
        Outcome(step.verdict or Verdict.TESTED, message=step.message),
        step.claim,
        file=step.place.file,
        line=step.place.line,
        result=step.result,
        label=step.label,
        text=step.text,
        serves=step.serves,
        assumed=step.assumed,
        notes=step.notes,
    )
