"""Everything about one step that a worker does: its verdict, its erratum, its repairs."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from time import monotonic, perf_counter

from pacproofs.audit import growth, manuscripts
from pacproofs.audit.deduce import Deduction, Finding, Setting
from pacproofs.audit.derive import derive
from pacproofs.audit.facts import Fact
from pacproofs.audit.instances import Observed, weigh
from pacproofs.audit.opaque import defined
from pacproofs.audit.options import Options
from pacproofs.audit.repairs import found_repairs, repair_limit
from pacproofs.audit.results import FAILING, Repair, StepResult
from pacproofs.audit.tasks import Judged, Task, abstracted, blank
from pacproofs.audit.workers import checkpoint
from pacproofs.authoring.matching import calls, quantities, sides
from pacproofs.authoring.model import Erratum, Step
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import BINDERS, ONE, ZERO, Term, variable
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Outcome, Verdict
from pacproofs.settle import confirm, settle

EXAMPLES = 100
"""For Hypothesis on a step that is not proved, unless the user says how many."""
_STANDS = (Verdict.PROVED, Verdict.ASSUMED)


def judge(task: Task, options: Options) -> Judged:
    """Each later stage has a time limit of its own, and cannot cost the step its verdict."""
    start = perf_counter()

    def timed(judged: Judged, limit: float | None = None) -> Judged:
        judged = replace(judged, result=replace(judged.result, seconds=perf_counter() - start))
        if limit:
            checkpoint(judged, limit)
        return judged

    step, erratum = task.step, task.step.erratum
    own_erratum = bool(erratum and not erratum.borrowed)
    judged = _attempt(step, task, task.facts, task.observed, options, inherit=not own_erratum)
    if erratum and judged.result.verdict in FAILING:
        pending = replace(
            judged.result, erratum=erratum.reason, erratum_fault="its repair was not settled"
        )
        timed(replace(judged, result=pending), options.timeout)
        judged = _repaired(judged, erratum, task, options)
    elif erratum and own_erratum and not task.misapplied and judged.result.verdict != Verdict.ERROR:
        fault = f"the printed step is {judged.result.verdict}, and was not found to fail"
        judged = replace(
            judged, result=replace(judged.result, erratum=erratum.reason, erratum_fault=fault)
        )
    result = judged.result
    fails = result.outcome.witness is not None and not result.repairs
    if options.repair and fails and not (task.manuscript and result.quantities):
        timed(judged, repair_limit(options))
        judged = replace(judged, result=_with_found_repairs(result, task, options))
    examples = options.examples
    if examples is None:
        examples = 0 if result.verdict is Verdict.PROVED else EXAMPLES
    if examples and result.claim and result.verdict is not Verdict.ERROR:
        timed(judged, options.timeout)
        judged = _as_property(judged, step, examples, options)
    return timed(judged)


def _attempt(
    step: Step,
    task: Task,
    facts: tuple[Fact, ...],
    observed: Observed,
    options: Options,
    *,
    inherit: bool,
) -> Judged:
    """The verdict on a step as it stands, and the fact that it gives to others."""
    deadline = monotonic() + options.soft_limit
    setting = Setting(
        facts, task.quantities, step.hints, deadline, options.certify, inherit,
        trust_convergence=task.manuscript,
    )  # fmt: skip
    result, claim = blank(step, task.quantities), step.claim
    finding: Finding | None = None
    if claim and step.asymptotic:
        text, found = growth.printed(claim, step.asymptotic), None
        if not step.assumed:
            found = growth.with_constants(claim, step.asymptotic, setting)
        claim, finding = found or (None, None)
        outcome = Outcome(Verdict.TESTED, message="no constant and thresholds were found for it")
        result = replace(result, outcome=outcome, claim=None, quantities=(), text=text)
    elif claim and step.assumed:
        finding = _on_trust(claim, setting)
    elif claim:
        finding = derive(claim, setting)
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
    result = _with_evidence(result, step, task, observed, options)
    stands = result.verdict in (*_STANDS, Verdict.TESTED)
    said = (None if result.inherited else step.concludes) if step.concludes else claim
    fact = _as_fact(step.id, said, result.inherited) if stands and said else None
    used, closed_ranges = (finding.used, finding.closed) if finding else ((), ())
    return Judged(result, fact, used, closed_ranges)


def _on_trust(claim: Claim, setting: Setting) -> Finding:
    """An assumed step falls only to values that involve no opaque quantity."""
    inherited: tuple[Relation, ...] = ()
    if any(fact.cited and fact.extra for fact in setting.facts) and setting.inherit:
        deduction = Deduction(claim, setting)
        extra = (need for instance in deduction.pool if instance.cited for need in instance.extra)
        inherited = tuple(dict.fromkeys(need for need in extra if not deduction.covers(need)))
    shown, legend = abstracted(replace(claim, where=claim.where + inherited), setting.quantities)
    finding = Finding(Outcome(Verdict.ASSUMED), shown, legend, inherited=inherited)
    links = [link for link in claim.links if not quantities([link])]
    if legend:
        links += defined(_plain_parts(*sides(claim.links)))
    if quantities(claim.where) or not links:
        return finding
    searched = replace(claim, links=tuple(links))
    outcome = settle(searched, effort=0.2, certify=setting.certify)
    if outcome.witness is None:
        return finding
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
            parts += _plain_parts(*term.args[2 * (term.op in BINDERS) :])
    return parts


def _with_evidence(
    result: StepResult, step: Step, task: Task, observed: Observed, options: Options
) -> StepResult:
    """A breaking instance refutes a step that stood. A failure keeps its own verdict."""
    if observed == Observed():
        return result
    said = None if step.asymptotic else step.concludes or step.claim
    claim, legend = abstracted(said, task.quantities) if said else (None, ())
    evidence = weigh(observed, claim, legend, options.certify)
    result = replace(result, evidence=evidence.summary, instance=evidence.instance)
    failure = evidence.outcome
    if failure is None or (result.verdict in FAILING and failure.verdict is not Verdict.ERROR):
        return result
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


def _repaired(judged: Judged, erratum: Erratum, task: Task, options: Options) -> Judged:
    """A failing step with its recorded repair, which takes its place as a fact if it holds."""
    step, result = task.step, replace(judged.result, erratum=erratum.reason)
    if step.claim is None or not (erratum.given or erratum.links):
        return replace(judged, result=result)
    claim = Claim(
        erratum.links or step.claim.links,
        step.claim.where + erratum.given,
        step.claim.integers | erratum.integers,
    )
    # A narrower range of what was vouched for is still vouched for; another formula is not.
    assumed = erratum.assumed or ("" if erratum.links or erratum.uses else step.assumed)
    variant = Step(
        step.id, step.place, claim, hints=step.hints + erratum.hints, assumed=assumed,
        asymptotic=None if erratum.links else step.asymptotic,
    )  # fmt: skip
    observed = task.repair_observed
    if observed == Observed() and assumed and not erratum.links:
        observed = replace(task.observed, held=0, descriptions=())
    repair = _attempt(variant, task, task.repair_facts, observed, options, inherit=True)
    tried = repair.result
    if tried.verdict not in _STANDS:
        fault = f"its repair is {tried.verdict}{_at(tried)}"
        excused = erratum.borrowed and not step.serves
        return replace(judged, result=replace(result, erratum_fault="" if excused else fault))
    extra = erratum.given + tried.inherited
    words = [f"as {pretty(erratum.links)}"] if erratum.links else []
    words += [f"for {', '.join(map(pretty, extra))}"] if extra else []
    recorded = Repair(
        tried.claim, f"holds {' '.join(words)}", True, tried.outcome.certificate, tried.cases,
        assumed, tried.evidence,
    )  # fmt: skip
    fact = _as_fact(step.id, replace(claim, where=step.claim.where), extra)
    return replace(
        judged,
        result=replace(result, repairs=(recorded,), quantities=_merged(result, tried)),
        fact=None if step.concludes or variant.asymptotic else fact,
        used=repair.used,
    )


def _with_found_repairs(result: StepResult, task: Task, options: Options) -> StepResult:
    """To suppose something of an opaque quantity would only beg the question, and is no repair."""
    claim, opaque = result.claim, dict(result.quantities)
    assert claim is not None
    repairs = tuple(
        repair
        for repair in found_repairs(claim, result.outcome, options)
        if repair.claim
        and all(need in claim.where or need.free.isdisjoint(opaque) for need in repair.claim.where)
    )
    advice = manuscripts.comment_for(claim, repairs) if task.manuscript else ()
    return replace(result, repairs=repairs, notes=result.notes + advice)


def _merged(result: StepResult, repair: StepResult) -> tuple[tuple[str, Term], ...]:
    return tuple({**dict(repair.quantities), **dict(result.quantities)}.items())


def _at(result: StepResult) -> str:
    if result.outcome.witness:
        pairs = result.outcome.witness.items()
        return " at " + ", ".join(
            pretty(Relation(variable(name), "==", value)) for name, value in pairs
        )
    return f": {reason}" if (reason := result.evidence or result.message) else ""


def _as_fact(source: str, claim: Claim, extra: tuple[Relation, ...]) -> Fact:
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
    return (
        settle(Claim((Relation(ZERO, "<", ONE),), where, integers), effort=0.1).verdict
        is Verdict.PROVED
    )


def _as_property(judged: Judged, step: Step, examples: int, options: Options) -> Judged:
    """Run Hypothesis on the claim, as a check that shares nothing with the prover."""
    result = judged.result
    claim, witness = result.claim, result.outcome.witness
    assert claim is not None
    free_to_fail = result.quantities and result.verdict in (Verdict.ASSUMED, Verdict.TESTED)
    if free_to_fail or result.verdict is Verdict.VACUOUS or (result.instance and not witness):
        return judged
    from pacproofs.refute.strategies import find_failure

    known = [] if witness is None else [witness]
    point = find_failure(claim, examples, explicit=known, confirm=lambda at: confirm(claim, at))
    result = replace(result, examples=examples)
    failure = None if point is None or known else confirm(claim, point, certify=options.certify)
    if failure is None:
        return replace(judged, result=result)
    if step.undeclared or step.readings or step.doubt:
        failure = replace(failure, verdict=Verdict.GAP, message="it fails at these values")
    notes = (*result.notes, "the counterexample was found by Hypothesis")
    return Judged(replace(result, outcome=failure, cases=(), notes=notes))
