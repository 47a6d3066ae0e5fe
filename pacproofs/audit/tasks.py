"""What goes to a worker for one step, and what comes back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from pacproofs.audit.facts import Fact
from pacproofs.audit.opaque import Abstraction, variables_in
from pacproofs.audit.results import StepResult
from pacproofs.documents.model import Quantity, Step
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import Term
from pacproofs.outcome import Outcome, Verdict


@dataclass(frozen=True)
class Task:
    step: Step
    """Without its checks, which are packed."""
    quantities: Mapping[str, Quantity]
    facts: tuple[Fact, ...]
    repair_facts: tuple[Fact, ...]
    checks: bytes
    repair_checks: bytes
    misapplied: bool
    """Whether a hypothesis of a lemma that it cites has failed."""
    bereft: bool
    """Whether a step that it cites is no premise."""
    manuscript: bool


@dataclass(frozen=True)
class Judged:
    result: StepResult
    fact: Fact | None = None
    """What other steps may use: the claim, or its repair."""
    used: tuple[str, ...] = ()
    """The ids of the facts that the kernel was given."""
    closed: tuple[Relation, ...] = ()
    """Ranges that a repair under it leaves out, and on which it was proved otherwise."""
    without_narrowing: bool = False
    """Whether it is proved without the conditions of the step's `narrowing`."""


def abstracted(
    claim: Claim, quantities: Mapping[str, Quantity]
) -> tuple[Claim, tuple[tuple[str, Term], ...]]:
    """The claim with a variable for each opaque term, and what those stand for."""
    names = Abstraction(quantities, variables_in(claim.links + claim.where) | claim.integers)
    plain = names.claim(claim)
    return plain, names.legend(plain)


def blank(step: Step, quantities: Mapping[str, Quantity]) -> StepResult:
    """The result of a step of which nothing has been found out."""
    claim, legend = abstracted(step.claim, quantities) if step.claim else (None, ())
    return StepResult(
        step.id,
        Outcome(step.verdict or Verdict.TESTED, message=step.message),
        claim,
        file=step.place.file,
        line=step.place.line,
        result=step.result,
        label=step.label,
        text=step.text,
        serves=step.serves,
        quantities=legend,
        assumed=step.assumed,
        notes=step.notes,
    )
