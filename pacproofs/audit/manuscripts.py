"""No false alarms: a step of a manuscript is refuted only if that hinges on no guess of ours."""

from __future__ import annotations

from dataclasses import replace

from pacproofs.audit.derive import derive
from pacproofs.audit.finding import Finding, Setting
from pacproofs.audit.results import StepResult
from pacproofs.documents.model import Step
from pacproofs.kernel.terms import variable
from pacproofs.notation.printing import latex, pretty
from pacproofs.outcome import Outcome, Verdict

_FALSE = (Verdict.REFUTED, Verdict.UNDEFINED)
_VOUCH = "if it holds for another reason, add `% pacproofs: vouch <reason>`"


def with_doubts(step: Step, finding: Finding, setting: Setting) -> Finding:
    """Try the claims that suffice for the step, and turn a doubtful failure into a gap."""
    if finding.verdict is Verdict.PROVED:
        return finding
    if step.sufficient and not step.assumed:
        finding = _by_sufficient(step, finding, setting)
    if finding.verdict is Verdict.VACUOUS and (step.supposed or step.doubt):
        message = "the conditions in force contradict each other, so it was not checked"
        return replace(finding, outcome=Outcome(Verdict.UNREAD, message=message))
    if finding.verdict in _FALSE:
        finding = _if_beyond_doubt(step, finding, setting)
    if finding.verdict is Verdict.GAP and step.assumed:
        return replace(finding, outcome=Outcome(Verdict.ASSUMED))
    return finding


def _by_sufficient(step: Step, finding: Finding, setting: Setting) -> Finding:
    """Where no such claim is proved, a scalar one shows best what the step would need."""
    scalar, proviso = None, ""
    for reading in step.sufficient:
        other = derive(reading.claim, setting)
        other = replace(other, notes=(*other.notes, reading.declaration))
        if other.verdict is Verdict.PROVED:
            if not reading.proviso:
                return other
            proviso = proviso or reading.proviso
        if not other.legend and len(finding.legend) > 1 and len(other.claim.links) == 1:
            scalar = scalar or other
    if proviso and finding.verdict in (Verdict.GAP, Verdict.TESTED):
        return _gap(finding, proviso)
    if scalar and finding.verdict is Verdict.GAP:
        if scalar.verdict in _FALSE:
            return _gap(scalar, "it does not hold pointwise at these values")
        if scalar.verdict is Verdict.TESTED:
            return scalar
    return finding


def _if_beyond_doubt(step: Step, finding: Finding, setting: Setting) -> Finding:
    if step.doubt:
        return _gap(finding, step.doubt)
    for reading in step.readings:
        other = derive(reading.claim, setting)
        if other.verdict is Verdict.PROVED:
            return _gap(finding, f"it holds with `{reading.declaration}`")
        if other.verdict not in _FALSE and not step.undeclared:
            return _gap(finding, f"it was not refuted with `{reading.declaration}`")
        if other.claim.integers > finding.claim.integers and not step.undeclared:
            finding = other
    if step.undeclared:
        names = ", ".join(pretty(variable(name)) for name in sorted(step.undeclared))
        return _gap(finding, f"it fails at these values, and no comment gives the range of {names}")
    return finding


def with_advice(step: Step, result: StepResult) -> StepResult:
    """A gap, with what it needs and the comment to paste in its message."""
    if result.verdict is not Verdict.GAP or result.claim is None or result.erratum:
        return result
    claim, advice = result.claim, ""
    for repair in (r.claim for r in result.repairs if r.claim and not advice):
        added = [relation for relation in repair.where if relation not in claim.where]
        if added and (repair.links, repair.integers) == (claim.links, claim.integers):
            needs, comment = ", ".join(map(pretty, added)), ", ".join(map(latex, added))
            advice = f"it holds if {needs}: add `% pacproofs: assume {comment}`"
    if "% pacproofs: constant" in result.message:
        return result
    if not advice and result.quantities:
        advice = "; ".join(filter(None, (step.wanting, _VOUCH)))
    elif not advice and step.undeclared and "% pacproofs:" not in result.message:
        names = ", ".join(latex(variable(name)) for name in sorted(step.undeclared))
        advice = f"add `% pacproofs: assume <the range of {names}>`"
    elif not advice and step.sufficient:
        advice = _VOUCH
    message = "; ".join(filter(None, (result.message, advice)))
    return replace(result, outcome=replace(result.outcome, message=message))


def _gap(finding: Finding, message: str) -> Finding:
    return replace(finding, outcome=replace(finding.outcome, verdict=Verdict.GAP, message=message))
