"""Everything about one step that a worker does: its verdict, its erratum, its repairs."""

from __future__ import annotations

from dataclasses import replace
from time import perf_counter

from pacproofs.audit import manuscripts
from pacproofs.audit.attempt import as_fact, attempt
from pacproofs.audit.instances import Observed, observe
from pacproofs.audit.options import Options
from pacproofs.audit.repairs import found_repairs, repair_limit
from pacproofs.audit.results import FAILING, STANDING, Repair, StepResult
from pacproofs.audit.tasks import Judged, Task
from pacproofs.documents.model import Erratum, Step
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import variable
from pacproofs.notation.printing import pretty
from pacproofs.notation.slips import slips
from pacproofs.outcome import Verdict
from pacproofs.settle import confirm
from pacproofs.workers.pool import checkpoint

EXAMPLES = 100
"""For Hypothesis on a step that is not proved, unless the user says how many."""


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
    excused = task.misapplied and erratum and not erratum.links
    observed = _observed(task.checks, options)
    judged = attempt(step, task, task.facts, observed, options, inherit=not own_erratum)
    if erratum and judged.result.verdict in FAILING:
        pending = replace(
            judged.result, erratum=erratum.reason, erratum_fault="its repair was not settled"
        )
        timed(replace(judged, result=pending), options.timeout)
        judged = _repaired(judged, erratum, task, observed, options)
    elif erratum and own_erratum and not excused and judged.result.verdict is not Verdict.ERROR:
        fault = f"the printed step is {judged.result.verdict}, and was not found to fail"
        judged = replace(
            judged, result=replace(judged.result, erratum=erratum.reason, erratum_fault=fault)
        )
    result = judged.result
    if step.claim and not (task.manuscript or result.verdict in STANDING):
        result = replace(result, notes=(*result.notes, *slips(step.claim)))
        judged = replace(judged, result=result)
    fails = result.outcome.witness is not None and not result.repairs
    if options.repair and fails and not (task.manuscript and result.quantities):
        timed(judged, repair_limit(options))
        judged = replace(judged, result=_with_found_repairs(result, options, step.sympy_sums))
    if task.manuscript:
        judged = replace(judged, result=manuscripts.with_advice(step, judged.result))
    examples = options.examples
    if examples is None:
        doubtful = task.manuscript and result.verdict is Verdict.GAP
        examples = 0 if doubtful or result.verdict is Verdict.PROVED else EXAMPLES
    if examples and result.claim and result.verdict not in (Verdict.ERROR, Verdict.UNREAD):
        timed(judged, options.timeout)
        judged = _as_property(judged, step, examples, options)
    return timed(judged)


def _observed(checks: bytes, options: Options) -> Observed:
    """A step's instance checks have a time limit of their own."""
    if not checks:
        return Observed()
    checkpoint("its instance check did not finish")
    observed = observe(checks)
    checkpoint(None, options.timeout)
    return observed


def _repaired(
    judged: Judged, erratum: Erratum, task: Task, printed: Observed, options: Options
) -> Judged:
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
    observed = observe(task.repair_checks)
    if observed == Observed() and assumed and not erratum.links:
        observed = replace(printed, held=0, ran=False)
    repair = attempt(variant, task, task.repair_facts, observed, options, inherit=True)
    tried = repair.result
    if tried.verdict not in (Verdict.PROVED, Verdict.ASSUMED):
        fault = f"its repair is {tried.verdict}{_at(tried)}"
        excused = erratum.borrowed and not step.serves
        return replace(judged, result=replace(result, erratum_fault="" if excused else fault))
    extra = erratum.given + tried.inherited
    words = [f"as {pretty(erratum.links)}"] if erratum.links else []
    words += [f"for {', '.join(map(pretty, extra))}"] if extra else []
    recorded = Repair(
        tried.claim, f"holds {' '.join(words)}", True, tried.outcome.certificate, tried.cases,
        assumed, tried.evidence, tried.quantities,
    )  # fmt: skip
    fact = as_fact(step.id, replace(claim, where=step.claim.where), extra)
    return replace(
        judged,
        result=replace(result, repairs=(recorded,)),
        fact=None if step.concludes or variant.asymptotic else fact,
        used=repair.used,
    )


def _with_found_repairs(result: StepResult, options: Options, sympy_sums: bool) -> StepResult:
    """To suppose something of an opaque quantity would only beg the question, and is no repair.

    Nor is it one to change the hypothesis of a cited lemma.
    """
    claim, opaque = result.claim, dict(result.quantities)
    assert claim is not None
    repairs = tuple(
        repair
        for repair in found_repairs(claim, result.outcome, options, sympy_sums)
        if repair.claim
        and (not result.serves or repair.claim.links == claim.links)
        and all(need in claim.where or need.free.isdisjoint(opaque) for need in repair.claim.where)
    )
    return replace(result, repairs=repairs)


def _at(result: StepResult) -> str:
    if result.outcome.witness:
        pairs = result.outcome.witness.items()
        return " at " + ", ".join(
            pretty(Relation(variable(name), "==", value)) for name, value in pairs
        )
    return f": {reason}" if (reason := result.evidence or result.message) else ""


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
