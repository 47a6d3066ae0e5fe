"""No false alarms: a step of a manuscript is refuted only if that hinges on no guess of ours."""

from __future__ import annotations

from dataclasses import replace

from pacproofs.audit.deduce import Finding, Setting
from pacproofs.audit.derive import derive
from pacproofs.audit.results import Repair
from pacproofs.authoring.model import Step
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.terms import variable
from pacproofs.notation.printing import latex, pretty
from pacproofs.outcome import Verdict

_FALSE = (Verdict.REFUTED, Verdict.UNDEFINED)


def with_doubts(step: Step, finding: Finding, setting: Setting) -> Finding:
    """Try the claims that suffice for the step, and turn a doubtful failure into a gap."""
    if finding.verdict is Verdict.PROVED:
        return finding
    for reading in step.sufficient:
        other = derive(reading.claim, setting)
        if other.verdict is Verdict.PROVED:
            return replace(other, notes=(*other.notes, reading.declaration))
    if step.doubt and finding.verdict in (*_FALSE, Verdict.VACUOUS):
        return _gap(finding, step.doubt)
    if finding.verdict not in _FALSE:
        return finding
    for reading in step.readings:
        other = derive(reading.claim, setting)
        if other.verdict not in _FALSE:
            state = "holds" if other.verdict is Verdict.PROVED else "was not refuted"
            return _gap(finding, f"it {state} with {reading.declaration}")
        if other.claim.integers > finding.claim.integers:
            finding = other
    if step.undeclared:
        names = ", ".join(pretty(variable(name)) for name in sorted(step.undeclared))
        return _gap(finding, f"it fails at these values, and no comment gives the range of {names}")
    return finding


def comment_for(claim: Claim, repairs: tuple[Repair, ...]) -> tuple[str, ...]:
    """The line to paste, for the first repair that leaves the formula as it is."""
    for repair in repairs:
        if repair.claim and repair.claim.links == claim.links:
            added = [relation for relation in repair.claim.where if relation not in claim.where]
            if added and repair.claim.integers == claim.integers:
                return (f"% pacproofs: assume {', '.join(map(latex, added))}",)
    return ()


def _gap(finding: Finding, message: str) -> Finding:
    return replace(finding, outcome=replace(finding.outcome, verdict=Verdict.GAP, message=message))
