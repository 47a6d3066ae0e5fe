"""A step on opaque quantities that is not proved: whether it is false, or only does not follow."""

from __future__ import annotations

from dataclasses import replace

from pacproofs.audit.assumptions import failure_of_formulas
from pacproofs.audit.posing import Argument, Setting
from pacproofs.audit.standins import abstracted, values_of
from pacproofs.audit.step_facts import StepFact
from pacproofs.audit.tasks import Countermodel
from pacproofs.documents.occurrences import has_structure, quantities
from pacproofs.hints import Induct
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import Term
from pacproofs.notation.inspection import calls, sides
from pacproofs.notation.printing import pretty
from pacproofs.numeric.evaluate import Status, judge
from pacproofs.outcome import Outcome, Verdict

MOST_NOTES = 3
_NO_INDUCTION = "the induction was not carried through: state its base and its step as claims"
TOO_LONG = "neither a proof nor a model was found: state a step in between"
_GAP = "it does not follow from what is stated: these values satisfy the facts, and not the step"


def explained(claim: Claim, found: Argument, setting: Setting) -> Argument:
    """A model of the facts need not be what the quantities are, so a failure in one is a gap."""
    outcome = found.outcome
    if outcome.verdict in (Verdict.VACUOUS, Verdict.ERROR) or setting.asymptotic:
        return found
    step = replace(found.claim, premises=())
    if not quantities(claim.where) and (failure := failure_of_formulas(claim, setting.seconds)):
        return Argument(step, failure)
    if outcome.verdict is Verdict.TESTED:
        return Argument(found.claim, outcome)
    # Where terms are tied to each other, values that are no model's show nothing.
    valued = Claim(tuple(Relation(term, "==", value) for term, value in outcome.values))
    cited = [fact.claim for fact in setting.facts if fact.cited]
    if outcome.verdict is Verdict.GAP and any(map(has_structure, [claim, valued, *cited])):
        return Argument(found.claim, outcome).unsettled(TOO_LONG)
    if outcome.verdict is Verdict.GAP and (advice := _parameter_advice(claim, setting)):
        return Argument(found.claim, outcome).unsettled(advice)
    if outcome.verdict is Verdict.GAP and any(isinstance(hint, Induct) for hint in setting.hints):
        return Argument(found.claim, outcome).unsettled(_NO_INDUCTION)
    gap = as_gap(step, outcome)
    notes = _missed_ranges(step, dict(gap.values), setting)
    countermodel = Countermodel(found.claim, outcome) if outcome.model else None
    return Argument(step, gap, notes=notes, countermodel=countermodel)


def as_gap(step: Claim, failure: Outcome) -> Outcome:
    gap = Outcome(Verdict.GAP, link=failure.link, fault=failure.fault, message=_GAP)
    return replace(gap, values=values_of(step, failure), model=failure.model)


def _parameter_advice(claim: Claim, setting: Setting) -> str:
    """The values meet only the instances that were tried, and a fact may have a better one."""
    present = quantities(claim.links + claim.where)
    for fact in setting.facts:
        about = quantities(fact.claim.links)
        if about and about <= present and (free := _free_parameters(fact, claim)):
            values = ", ".join(f"{name}=..." for name in free)
            action = "add to that citation" if fact.cited else "cite that step in by= with"
            return f"it may follow from {fact.source}: {action} {values}"
    return ""


def _free_parameters(fact: StepFact, claim: Claim) -> list[str]:
    """The variables of a fact for which neither matching nor the step supplies a value."""
    placed = {name for term in calls(*fact.claim.terms) for name in term.free}
    placed.update(claim.variables, dict(fact.values))
    return sorted({name for side in sides(fact.claim.links) for name in side.free} - placed)


def _missed_ranges(claim: Claim, values: dict[Term, Term], setting: Setting) -> tuple[str, ...]:
    """Why the steps that speak of the very terms of the claim do not apply at these values."""
    notes = []
    for fact in setting.facts:
        if not set(sides(fact.instances(fact.claim.links, claim))) & _spoken_of(claim):
            continue
        needs = fact.instances(fact.claim.where, claim)
        missed = [need for need in needs if _fails(need, values)]
        missed += [need for need in fact.claim.where if _is_unstated(need, fact, claim)]
        notes += [f"{fact.source} needs {pretty(need)}" for need in missed[:1]]
    return tuple(dict.fromkeys(notes))[:MOST_NOTES]


def _spoken_of(claim: Claim) -> set[Term]:
    return {*calls(*claim.terms), *(side for side in sides(claim.links) if calls(side))}


def _is_unstated(need: Relation, fact: StepFact, claim: Claim) -> bool:
    return not (need.free & fact.premise(claim).free).issubset(claim.variables)


def _fails(need: Relation, values: dict[Term, Term]) -> bool:
    scalar, legend = abstracted(Claim((need,)))
    point = {term.name: value for term, value in values.items() if term.op == "variable"}
    point |= {name: values[term] for name, term in legend if term in values}
    is_known = point.keys() >= set(scalar.variables)
    return is_known and judge(scalar, point).status in (Status.FAILS, Status.TIE)
