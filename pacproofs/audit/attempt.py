"""The verdict on one step as it is written, and the fact that it gives to others."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from time import monotonic

from pacproofs.audit import growth, manuscripts
from pacproofs.audit.deduce import Deduction
from pacproofs.audit.derive import GLANCE, derive
from pacproofs.audit.facts import Fact
from pacproofs.audit.finding import Finding, Setting
from pacproofs.audit.instances import Observed, weigh
from pacproofs.audit.opaque import defined
from pacproofs.audit.options import Options
from pacproofs.audit.results import FAILING, STANDING, StepResult
from pacproofs.audit.reversed_sums import missing_range
from pacproofs.audit.tasks import Judged, Task, abstracted, blank
from pacproofs.documents.model import Step
from pacproofs.documents.occurrences import calls, quantities, sides
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import ONE, ZERO, Term
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Outcome, Verdict
from pacproofs.settle import confirm, refute, settle

_TRUE = Relation(ZERO, "<", ONE)


def attempt(
    step: Step,
    task: Task,
    facts: tuple[Fact, ...],
    observed: Observed,
    options: Options,
    *,
    inherit: bool,
) -> Judged:
    """With `inherit`, the step may take on the hypotheses of the repairs that it needs."""
    deadline = monotonic() + options.soft_limit
    setting = Setting(
        facts, task.quantities, step.hints, deadline, options.certify, inherit,
        trust_convergence=task.manuscript, bereft=task.bereft,
    )  # fmt: skip
    result, claim = blank(step, task.quantities), step.claim
    finding: Finding | None = None
    if claim and step.asymptotic:
        text, found = growth.printed(claim, step.asymptotic), None
        if not step.assumed:
            found = growth.with_constants(claim, step.asymptotic, setting)
        claim, finding = found or (None, None)
        outcome = Outcome(Verdict.TESTED, message=growth.not_found(step.asymptotic))
        result = replace(result, outcome=outcome, claim=None, quantities=(), text=text)
    elif claim and step.assumed:
        finding = _on_trust(claim, setting)
    elif claim:
        finding = derive(claim, setting)
    if claim and task.step.sympy_sums and (request := missing_range(claim, task.quantities)):
        return Judged(replace(result, outcome=Outcome(Verdict.ERROR, message=request)))
    if finding and not step.asymptotic:
        finding = manuscripts.with_doubts(step, finding, setting)
    if finding:
        closed = (f"for {pretty(part)} it is proved without the repair" for part in finding.closed)
        result = replace(
            result,
            outcome=finding.outcome,
            claim=finding.claim,
            quantities=finding.legend,
            cases=finding.cases,
            inherited=finding.inherited,
            notes=(*result.notes, *finding.notes, *closed),
        )
    elif step.assumed:
        result = replace(result, outcome=Outcome(Verdict.ASSUMED))
    stood = result.verdict in STANDING
    inherited = result.inherited
    result = _with_evidence(result, step, task, observed, options)
    # A faulty check says nothing against the step, which others may go on using.
    stands = stood and result.verdict not in FAILING
    said = (None if inherited else step.concludes) if step.concludes else claim
    fact = as_fact(step.id, said, inherited) if stands and said else None
    used, closed_ranges = (finding.used, finding.closed) if finding else ((), ())
    return Judged(result, fact, used, closed_ranges)


def _on_trust(claim: Claim, setting: Setting) -> Finding:
    """An assumed step falls only to values that involve no opaque quantity."""
    inherited: tuple[Relation, ...] = ()
    if any(fact.cited and fact.extra for fact in setting.facts) and setting.inherit:
        deduction = Deduction(claim, setting)
        cited = deduction.cited
        unplaced = {fact.source for fact in setting.facts if fact.cited} - {i.source for i in cited}
        extra = [need for instance in cited for need in instance.extra]
        extra += [need for fact in setting.facts if fact.source in unplaced for need in fact.extra]
        inherited = tuple(dict.fromkeys(need for need in extra if not deduction.covers(need)))
    shown, legend = abstracted(replace(claim, where=claim.where + inherited), setting.quantities)
    finding = Finding(Outcome(Verdict.ASSUMED), shown, legend, inherited=inherited)
    links = [link for link in claim.links if not quantities([link])]
    if legend:
        links += defined(_plain_parts(*sides(claim.links)))
    if quantities(claim.where) or not (links or claim.where):
        return finding
    searched = replace(claim, links=tuple(links) or (_TRUE,))
    outcome = settle(searched, seconds=setting.seconds, effort=GLANCE, certify=setting.certify)
    if outcome.verdict is Verdict.TESTED:
        outcome = refute(searched, certify=setting.certify)
    if outcome.witness is None:
        return Finding(outcome, searched) if outcome.verdict is Verdict.VACUOUS else finding
    # Any values will do for the opaque quantities, and then the whole step can be shown.
    whole = replace(shown, where=claim.where)
    point = dict.fromkeys(whole.variables, ONE) | dict(outcome.witness)
    again = confirm(whole, point, certify=setting.certify)
    if again and again.verdict is outcome.verdict and again.fault is outcome.fault:
        return Finding(again, whole, legend)
    return Finding(outcome, searched)


def _plain_parts(*terms: Term) -> list[Term]:
    """The largest subterms that must have values, and that hold no opaque quantity."""
    parts: list[Term] = []
    for term in terms:
        if not calls(term):
            parts += [] if infinite(term) else [term]
        else:
            parts += _plain_parts(*term.args[2 * (term.op in RANGE_BINDERS) :])
    return parts


def _with_evidence(
    result: StepResult, step: Step, task: Task, observed: Observed, options: Options
) -> StepResult:
    """A check's word refutes only an assumed step; others need a witness. A gap stays a gap."""
    if observed == Observed():
        return result
    said = None if step.asymptotic else step.concludes or step.claim
    claim, legend = abstracted(said, task.quantities) if said else (None, ())
    evidence = weigh(observed, claim, legend, options.certify)
    result = replace(result, evidence=evidence.summary, instance=evidence.instance)
    failure = evidence.outcome
    if failure is None:
        return result
    decisive = failure.verdict is Verdict.ERROR or (step.assumed and failure.witness is not None)
    if result.verdict in FAILING and not decisive:
        return result
    if failure.verdict is Verdict.REFUTED and failure.witness is None and not step.assumed:
        message = f"the check says that it {evidence.summary}, which the kernel cannot confirm: "
        message += "give each variable and quantity an exact value"
        return replace(result, outcome=Outcome(Verdict.ERROR, message=message), instance=())
    instance = () if failure.witness is not None else evidence.instance
    return replace(
        result,
        outcome=failure,
        claim=claim,
        quantities=legend,
        cases=(),
        inherited=(),
        instance=instance,
    )


def as_fact(source: str, claim: Claim, extra: tuple[Relation, ...]) -> Fact:
    """Without the hypotheses that are about other variables only, and that some values satisfy."""
    relevant = {name for link in claim.links + extra for name in link.free}
    for _ in claim.where:
        for relation in claim.where:
            if relation.free & relevant or quantities([relation]):
                relevant |= relation.free
    idle = tuple(r for r in claim.where if relevant.isdisjoint(r.free) and not quantities([r]))
    if idle and _satisfiable(idle, claim.integers):
        claim = replace(claim, where=tuple(r for r in claim.where if r not in idle))
    return Fact(source, claim, extra)


@lru_cache(maxsize=256)
def _satisfiable(where: tuple[Relation, ...], integers: frozenset[str]) -> bool:
    """The kernel proves nothing on an empty range."""
    trivial = Claim((_TRUE,), where, integers)
    return settle(trivial, effort=0.1).verdict is Verdict.PROVED
