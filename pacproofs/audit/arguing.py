"""The order in which a step's claim is put to the search: alone, with facts, or narrowed."""

from __future__ import annotations

from dataclasses import replace

from pacproofs.audit.gaps import explained
from pacproofs.audit.inheritance import closed_ranges, narrowed, proof_on_repaired_range
from pacproofs.audit.posing import BRIEF_EFFORT, GLANCE, Argument, Setting
from pacproofs.documents.occurrences import has_structure, is_opaque
from pacproofs.kernel.claims import Claim
from pacproofs.outcome import Verdict

FIRST_LOOK = 0.01


def argued(claim: Claim, setting: Setting, *, inherit: bool, most_effort: float = 1.0) -> Argument:
    """With `inherit`, the step may take on the hypotheses of the repairs that it needs."""
    inherit = inherit and any(fact.extra for fact in setting.facts)
    if not is_opaque(claim):
        return _about_formulas(claim, setting, inherit)
    found = _about_quantities(claim, setting, inherit, most_effort)
    if found.is_proof:
        found = _from_citations(claim, found, setting)
        return replace(found, closed=closed_ranges(claim, found, setting))
    return explained(claim, found, setting)


def _from_citations(claim: Claim, proof: Argument, setting: Setting) -> Argument:
    """The author's own argument, if it will do, so that a result assumes no more than that."""
    cited = tuple(fact for fact in setting.facts if fact.cited)
    doubtful = {fact.source for fact in proof.used if not fact.sure or fact.extra}
    if not cited or doubtful <= {fact.source for fact in cited}:
        return proof
    own = replace(setting, facts=cited).argue(narrowed(claim, proof.inherited), GLANCE)
    return replace(own, inherited=proof.inherited) if own.is_proof else proof


def _about_quantities(claim: Claim, setting: Setting, inherit: bool, most: float) -> Argument:
    if has_structure(claim) and setting.facts and not any(fact.cited for fact in setting.facts):
        found = replace(setting, facts=()).argue(claim, BRIEF_EFFORT)
        if found.is_proof:
            return found
    for effort in sorted({min(GLANCE, most), most} if inherit else {most}):
        found = setting.argue(claim, effort)
        if found.verdict in (Verdict.PROVED, Verdict.VACUOUS, Verdict.ERROR):
            break
        if inherit and (proof := proof_on_repaired_range(claim, setting, effort)):
            return proof
        if found.verdict is not Verdict.TESTED:
            break
    return found


def _about_formulas(claim: Claim, setting: Setting, inherit: bool) -> Argument:
    """Facts can help to prove a claim with no opaque quantity, but can never excuse a failure."""
    alone = replace(setting, facts=())
    if not setting.facts:
        return alone.argue(claim, 1.0)
    # A fact that is not proved could be false just where the claim is, and so hide the failure.
    early = [(setting, GLANCE)] if all(fact.sure for fact in setting.facts) else []
    for way, effort in [(alone, FIRST_LOOK), *early, (alone, GLANCE), (setting, 1.0), (alone, 1.0)]:
        found = way.argue(claim, effort)
        if found.is_proof or (way is alone and found.verdict is not Verdict.TESTED):
            return found
    return (proof_on_repaired_range(claim, setting, 1.0) if inherit else None) or found
