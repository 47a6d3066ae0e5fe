"""Hypotheses that repairs force on later steps. They are guessed here, and the kernel sees them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pacproofs.audit.posing import BRIEF_EFFORT, Argument, Setting
from pacproofs.audit.results import FAILING
from pacproofs.audit.step_facts import StepFact
from pacproofs.documents.occurrences import negation, quantities
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.outcome import Verdict

MOST_TRIES = 4

Needs = tuple[Relation, ...]


def narrowed(claim: Claim, needs: Needs) -> Claim:
    return replace(claim, where=tuple(dict.fromkeys(claim.where + needs)))


def proof_on_repaired_range(claim: Claim, setting: Setting, effort: float) -> Argument | None:
    """A proof under the hypotheses of the repairs that it needs, if there is one."""
    setting = setting.for_proof()
    unmet = {fact: _unmet(fact, claim, setting) for fact in setting.facts if fact.extra}
    cited = _joined(needs for fact, needs in unmet.items() if fact.cited)
    choices = dict.fromkeys(filter(None, [cited, *unmet.values(), _joined(unmet.values())]))
    for needs in list(choices)[:MOST_TRIES]:
        found = setting.argue(narrowed(claim, needs), effort)
        if found.is_proof and (needs == cited or any(fact.extra for fact in found.used)):
            return _with_fewest(claim, replace(found, inherited=needs), setting)
    return None


def forced_on_assumption(claim: Claim, setting: Setting) -> Needs:
    """No proof shows what an assumed step needs of the repairs that it cites, so it takes all."""
    cited = [fact for fact in setting.facts if fact.cited and fact.extra]
    unplaced = [fact.extra for fact in cited if not fact.instances(fact.extra, claim)]
    return _joined([*(_unmet(fact, claim, setting) for fact in cited), *unplaced])


def closed_ranges(claim: Claim, proof: Argument, setting: Setting) -> Needs:
    """The parts of a proved claim's range that the repairs in its proof leave out."""
    needs = _joined(fact.instances(fact.extra, claim) for fact in proof.used)
    claim = narrowed(claim, proof.inherited)
    return tuple(negation(need) for need in needs if _verdict(need, claim, setting) in FAILING)


def _unmet(fact: StepFact, claim: Claim, setting: Setting) -> Needs:
    needs = fact.instances(fact.extra, claim)
    return tuple(need for need in needs if _verdict(need, claim, setting) is not Verdict.PROVED)


def _verdict(need: Relation, claim: Claim, setting: Setting) -> Verdict:
    if need in claim.where:
        return Verdict.PROVED
    side, where = setting.for_side_condition(), claim.where
    if not quantities([need]):
        side = replace(side, facts=(), definitions=())
        where = tuple(each for each in where if not each.opaque)
    return side.argue(Claim((need,), where, claim.integers), BRIEF_EFFORT).verdict


def _with_fewest(claim: Claim, proof: Argument, setting: Setting) -> Argument:
    for need in proof.inherited:
        others = tuple(each for each in proof.inherited if each != need)
        if others and (found := setting.argue(narrowed(claim, others), BRIEF_EFFORT)).is_proof:
            proof = replace(found, inherited=others)
    return proof


def _joined(groups: Iterable[Sequence[Relation]]) -> Needs:
    return tuple(dict.fromkeys(need for group in groups for need in group))
