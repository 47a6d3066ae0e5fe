"""The search for repairs, which follows a verdict and has a time limit of its own."""

from __future__ import annotations

from dataclasses import replace

from pacproofs.audit.options import Options
from pacproofs.audit.results import StepRepair, StepResult
from pacproofs.kernel.claims import Claim
from pacproofs.outcome import Outcome, Verdict
from pacproofs.workers.pool import Lost

SECONDS = 5.0


def repair_limit(options: Options) -> float:
    """When a worker that is still searching for repairs gets killed."""
    return 2 * min(SECONDS, options.timeout) + 1


def found_repairs(
    claim: Claim, outcome: Outcome, options: Options, sympy_sums: bool
) -> tuple[StepRepair, ...]:
    """Proved variants of a claim that fails at the outcome's witness."""
    from pacproofs.repair.automatic import repairs

    failure = replace(outcome, verdict=Verdict.UNDEFINED if outcome.fault else Verdict.REFUTED)
    found = repairs(claim, failure, seconds=min(SECONDS, options.timeout), certify=options.certify)
    if sympy_sums:
        from pacproofs.audit.reversed_sums import missing_range

        found = [repair for repair in found if not missing_range(repair.claim)]
    return tuple(map(StepRepair.of, found))


def interrupted(result: StepResult, lost: Lost) -> StepResult:
    """A result whose worker was lost when the verdict was already known."""
    return replace(result, notes=(*result.notes, f"the work after the verdict ended: {lost.cause}"))
