"""The order in which a step's claim is put to the search: alone, with facts, or narrowed."""

from __future__ import annotations

from dataclasses import replace

from pacproofs.audit.gaps import TOO_LONG, explained
from pacproofs.audit.inheritance import closed_ranges, proof_on_repaired_range
from pacproofs.audit.posing import GLANCE, Argument, Setting
from pacproofs.documents.occurrences import has_structure, is_opaque
from pacproofs.kernel.claims import Claim
from pacproofs.outcome import Verdict

FIRST_LOOK = 0.01
QUICK_EFFORT = 0.25


def argued(claim: Claim, setting: Setting, *, inherit: bool, most_effort: float = 1.0) -> Argument:
    """With `inherit`, the step may take on the hypotheses of the repairs that it needs."""
    inherit = inherit and any(fact.extra for fact in setting.facts)
    if not is_opaque(claim):
        return _about_formulas(claim, setting, inherit)
    found = _about_quantities(claim, setting, inherit, most_effort)
    if found.is_proof:
        return replace(found, closed=closed_ranges(claim, found, setting))
    return explained(claim, found, setting)


def _about_quantities(claim: Claim, setting: Setting, inherit: bool, most: float) -> Argument:
    if found := _quick_proof(claim, setting, inherit):
        return found
    found = setting.argue(claim, most)
    if inherit and found.verdict is Verdict.TESTED and most > GLANCE:
        return proof_on_repaired_range(claim, setting, most) or found
    return found


def _quick_proof(claim: Claim, setting: Setting, inherit: bool) -> Argument | None:
    """The author's own argument comes first, so that a result assumes no more than that.

    A narrower range comes last.
    """
    cited = tuple(fact for fact in setting.facts if fact.cited)
    if is_structured := has_structure(claim):
        cited = tuple(fact for fact in setting.facts if fact.cited or fact.gives_values)
    is_narrower = (cited or is_structured) and cited != setting.facts
    ways = [replace(setting, facts=cited)] if is_narrower else []
    ways += [setting] if inherit else []
    for way in ways[-1:] if inherit and any(fact.extra for fact in cited) else ways:
        found = way.for_proof().argue(claim, QUICK_EFFORT)
        if found.verdict is not Verdict.TESTED:
            return found
    narrower = (proof_on_repaired_range(claim, way, GLANCE) for way in ways if inherit)
    return next(filter(None, narrower), None)


def _about_formulas(claim: Claim, setting: Setting, inherit: bool) -> Argument:
    """Facts can help to prove a claim with no opaque quantity, but can never excuse a failure."""
    alone = replace(setting, facts=())
    if not setting.facts:
        return alone.argue(claim, 1.0)
    # A fact that is not proved could be false just where the claim is, and so hide the failure.
    early = [(setting, GLANCE)] if all(fact.sure for fact in setting.facts) else []
    for way, effort in [(alone, FIRST_LOOK), *early, (alone, GLANCE), (setting, 1.0), (alone, 1.0)]:
        found = (way if way is alone else way.for_proof()).argue(claim, effort)
        if found.verdict is Verdict.GAP:  # a formula is true or false, and has no gaps
            found = found.unsettled(TOO_LONG)
        if found.is_proof or (way is alone and found.verdict is not Verdict.TESTED):
            return found
    return (proof_on_repaired_range(claim, setting, 1.0) if inherit else None) or found
