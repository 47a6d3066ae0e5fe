"""The verdict on one step as it is written, with its node and the fact that it gives to others."""

from __future__ import annotations

from dataclasses import replace
from time import monotonic

from pacproofs.audit import asymptotics
from pacproofs.audit.arguing import argued
from pacproofs.audit.assumptions import caveat, objection
from pacproofs.audit.citations import at_cited_values
from pacproofs.audit.inheritance import forced_on_assumption, narrowed
from pacproofs.audit.instance_checks import Observed, weigh
from pacproofs.audit.options import Options
from pacproofs.audit.posing import GLANCE, Argument, Setting, posed
from pacproofs.audit.results import FAILING, STANDING, StepResult
from pacproofs.audit.reversed_sums import missing_range
from pacproofs.audit.standins import abstracted
from pacproofs.audit.step_facts import StepFact, definitions, with_bounds
from pacproofs.audit.tasks import Judged, Task, blank
from pacproofs.documents.model import Asymptotic, Step
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.derivations import Certified, Node, Trusted
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Outcome, Verdict


def judge_as_written(task: Task, observed: Observed, options: Options, *, inherit: bool) -> Judged:
    """With `inherit`, the step may take on the hypotheses of the repairs that it needs."""
    step, result = task.step, blank(task.step)
    if step.claim is None:
        result = replace(result, outcome=Outcome(Verdict.ASSUMED)) if step.assumed else result
        return Judged(_with_evidence(result, step, observed))
    if step.sympy_sums and (request := missing_range(step.claim, task.quantities)):
        return Judged(replace(result, outcome=Outcome(Verdict.ERROR, message=request)))
    found = _argument(task, step.claim, options, inherit)
    result = _with_evidence(_reported(step, found), step, observed)
    used = tuple(dict.fromkeys(fact.source for fact in found.used))
    # A faulty check says nothing against the step, which others may go on using.
    if found.verdict not in STANDING or result.verdict in FAILING:
        return Judged(result, used=used, countermodel=found.countermodel)
    if step.asymptotic and found.verdict is Verdict.TESTED:
        return Judged(result)
    instances = [fact.instance for fact in found.used if fact.instance]
    node = _node(step, found)
    fact = StepFact(step.id, node.claim, found.inherited)
    return Judged(result, fact, used, found.closed, (*found.supports, *instances, node))


def _argument(task: Task, claim: Claim, options: Options, inherit: bool) -> Argument:
    step, deadline = task.step, monotonic() + options.soft_limit
    defining = tuple(definitions(step.recurrence))
    facts = tuple(fact for fact in task.facts if fact.is_at_hand(claim))
    setting = Setting(
        facts, task.quantities, step.hints, defining, step.asymptotic, deadline, step.id
    )
    if step.assumed:
        return _on_trust(claim, setting, inherit)
    setting = at_cited_values(step.id, claim, setting)
    found = argued(claim, setting, inherit=inherit, most_effort=GLANCE if task.lost_premise else 1)
    return _of_growth(claim, step.asymptotic, found) if step.asymptotic else found


def _of_growth(claim: Claim, growth: Asymptotic, found: Argument) -> Argument:
    if found.is_proof and not asymptotics.stops_short(narrowed(claim, found.inherited), growth):
        return replace(found, notes=asymptotics.constants_taken(found.outcome, growth))
    return Argument(claim, Outcome(Verdict.TESTED, message=asymptotics.not_found(growth)))


def _on_trust(claim: Claim, setting: Setting, inherit: bool) -> Argument:
    """An assumed step falls only if it is false whatever its quantities are."""
    inherited = forced_on_assumption(claim, setting) if inherit else ()
    claim, growth = narrowed(claim, inherited), setting.asymptotic
    bounded = with_bounds(claim, setting.quantities)
    if growth:
        found = asymptotics.wrong_growth(bounded, growth, setting.seconds)
    else:
        found = objection(bounded, setting.seconds)
    if found and not found.unless:
        return Argument(claim, found.outcome, cases=found.cases)
    said = posed(claim, growth) if growth else claim
    notes = (caveat(found),) if found else ()
    return Argument(said, Outcome(Verdict.ASSUMED), inherited=inherited, notes=notes)


def _node(step: Step, found: Argument) -> Node:
    claim = replace(found.claim, premises=())
    if not found.is_proof:
        return Node(step.id, claim, Trusted("assumed" if step.assumed else "tested", step.assumed))
    used = [fact.instance.id if fact.instance else fact.source for fact in found.used]
    rests_on = tuple(dict.fromkeys([*used, *(each.id for each in found.supports)]))
    return Node(step.id, claim, Certified(found.outcome.certificate or {}), rests_on)


def _reported(step: Step, found: Argument) -> StepResult:
    closed = (f"for {pretty(part)} it is proved without the repair" for part in found.closed)
    result = replace(
        blank(step),
        outcome=found.outcome,
        claim=found.claim,
        cases=found.cases,
        inherited=found.inherited,
        notes=(*step.notes, *found.notes, *closed),
    )
    if step.claim is None or step.asymptotic is None:
        return result
    text = asymptotics.printed(step.claim, step.asymptotic)
    return replace(result, text=text, claim=found.claim if found.is_proof else None)


def _with_evidence(result: StepResult, step: Step, observed: Observed) -> StepResult:
    """A check's word refutes only an assumed step; others need a witness. A gap stays a gap."""
    if observed == Observed():
        return result
    claim, legend = abstracted(step.claim) if step.claim and not step.asymptotic else (None, ())
    evidence = weigh(observed, claim, legend)
    result = replace(result, evidence=evidence.summary, instance=evidence.instance)
    failure = evidence.outcome
    if failure is None:
        return result
    is_confirmed = failure.witness is not None
    is_decisive = failure.verdict is Verdict.ERROR or (step.assumed and is_confirmed)
    if result.verdict in FAILING and not is_decisive:
        return result
    if failure.verdict is Verdict.REFUTED and not (is_confirmed or step.assumed):
        message = f"the check says that it {evidence.summary}, which the kernel cannot confirm: "
        message += "give each variable and quantity an exact value"
        return replace(result, outcome=Outcome(Verdict.ERROR, message=message), instance=())
    result = replace(result, outcome=failure, cases=(), inherited=())
    return replace(result, claim=claim, quantities=legend, instance=()) if is_confirmed else result
