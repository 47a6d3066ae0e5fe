"""All that a worker does for a step of a derivation: its verdict, erratum, repairs and examples."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from time import perf_counter

from pacproofs.audit.as_written import judge_as_written
from pacproofs.audit.assumptions import as_property
from pacproofs.audit.asymptotics import explicit_bound
from pacproofs.audit.errata import with_idle_erratum, with_repair
from pacproofs.audit.gaps import as_gap
from pacproofs.audit.inheritance import narrowed
from pacproofs.audit.instance_checks import Observed, observe
from pacproofs.audit.options import Options
from pacproofs.audit.referee.verdicts import Submission, review
from pacproofs.audit.repairs import found_repairs, repair_limit
from pacproofs.audit.results import FAILING, STANDING, StepResult
from pacproofs.audit.step_facts import with_bounds
from pacproofs.audit.tasks import Judged, Task
from pacproofs.documents.model import Asymptotic
from pacproofs.documents.occurrences import is_opaque, quantities
from pacproofs.kernel.claims import Claim
from pacproofs.notation.typos import slips
from pacproofs.outcome import Outcome, Verdict
from pacproofs.settle import confirm
from pacproofs.workers.pool import checkpoint

EXAMPLES = 100
"""For Hypothesis on a step that is not proved, unless the user says how many."""
_BY_HYPOTHESIS = "the counterexample was found by Hypothesis"


def judge_in_stages(task: Task, options: Options) -> Judged:
    """Each later stage has a time limit of its own, and cannot cost the step its verdict."""
    start = perf_counter()

    def timed(judged: Judged) -> Judged:
        return replace(judged, result=replace(judged.result, seconds=perf_counter() - start))

    judged = _with_slips(_with_erratum(task, options), task)
    if options.repair and (failure := _to_repair(judged)):
        checkpoint(timed(judged), repair_limit(options))
        judged = replace(judged, result=_with_repairs(judged.result, *failure, task, options))
    if examples := _examples(judged.result, options):
        checkpoint(timed(judged), options.timeout)
        judged = _tried(judged, task, examples)
    return timed(judged)


def _tried(judged: Judged, task: Task, examples: int) -> Judged:
    """The step as a Hypothesis property."""
    result, step = judged.result, task.step
    assert result.claim is not None
    if step.claim and step.asymptotic:
        return _with_constants(judged, step.claim, step.asymptotic, examples)
    if not _needs_models(result.claim):
        return _as_property(judged, examples)
    if result.verdict is not Verdict.ASSUMED:
        return _on_models(judged, examples)
    drawn, found = as_property(with_bounds(result.claim, task.quantities), examples)
    if found is None:
        return replace(judged, result=replace(result, examples=drawn))
    notes = (*result.notes, _BY_HYPOTHESIS)
    return Judged(replace(result, outcome=found.outcome, cases=found.cases, notes=notes))


def _with_constants(judged: Judged, claim: Claim, growth: Asymptotic, examples: int) -> Judged:
    """No example shows how a quantity grows, so the property is the bound that the proof gives."""
    result = judged.result
    bound = explicit_bound(narrowed(claim, result.inherited), growth, result.outcome)
    if bound is None:
        return judged
    explicit = replace(judged, result=replace(result, claim=bound))
    tried = (_on_models if _needs_models(bound) else _as_property)(explicit, examples)
    if tried.result.verdict is not Verdict.PROVED:
        return tried
    return replace(judged, result=replace(result, examples=tried.result.examples))


def review_in_stages(submission: Submission, options: Options) -> Judged:
    """For a step of a manuscript. Hypothesis tries what follows, if examples are asked for."""
    judged = review(submission, options)
    claim, follows = judged.result.claim, judged.result.verdict in (Verdict.PROVED, Verdict.FOLLOWS)
    if not (claim and follows and options.examples):
        return judged
    checkpoint(judged, options.timeout)
    return (_on_models if claim.opaque else _as_property)(judged, options.examples)


def _with_erratum(task: Task, options: Options) -> Judged:
    erratum, observed = task.step.erratum, _observed(task.checks, options)
    judged = judge_as_written(task, observed, options, inherit=not erratum or erratum.borrowed)
    if erratum is None:
        return judged
    if judged.result.verdict not in FAILING:
        return with_idle_erratum(judged, erratum, task)
    fault = "its repair was not settled"
    pending = replace(judged.result, erratum=erratum.reason, erratum_fault=fault)
    checkpoint(replace(judged, result=pending), options.timeout)
    return with_repair(judged, erratum, task, observed, options)


def _observed(checks: bytes, options: Options) -> Observed:
    """A step's instance checks have a time limit of their own."""
    if not checks:
        return Observed()
    checkpoint("its instance check did not finish")
    observed = observe(checks)
    checkpoint(None, options.timeout)
    return observed


def _with_slips(judged: Judged, task: Task) -> Judged:
    claim, result = task.step.claim, judged.result
    if claim is None or result.verdict in STANDING:
        return judged
    return replace(judged, result=replace(result, notes=(*result.notes, *slips(claim))))


def _to_repair(judged: Judged) -> tuple[Claim, Outcome] | None:
    """A claim with the kernel's failure of it, unless there is none or the step has its repair."""
    result = judged.result
    if result.repairs or result.claim is None:
        return None
    if result.verdict is Verdict.GAP:
        return judged.countermodel
    is_own = result.outcome.witness is not None and not is_opaque(result.claim)
    return (result.claim, result.outcome) if is_own else None


def _with_repairs(
    result: StepResult, claim: Claim, failure: Outcome, task: Task, options: Options
) -> StepResult:
    """To suppose something of an opaque quantity would only beg the question, and is no repair.

    Nor is it one to change the hypothesis of a cited lemma.
    """
    standins = dict(result.quantities)

    def is_fair(variant: Claim) -> bool:
        added = [need for need in variant.where if need not in claim.where]
        begs = quantities(added) or any(not need.free.isdisjoint(standins) for need in added)
        return not begs and not (result.serves and variant.links != claim.links)

    found = found_repairs(claim, failure, options, task.step.sympy_sums)
    return replace(result, repairs=tuple(r for r in found if r.claim and is_fair(r.claim)))


def _examples(result: StepResult, options: Options) -> int:
    claim = result.claim
    if claim is None or result.verdict in (Verdict.ERROR, Verdict.UNREAD, Verdict.VACUOUS):
        return 0
    if result.instance and not result.outcome.witness:
        return 0
    if _needs_models(claim) and result.verdict is Verdict.ASSUMED:
        return options.examples or 0
    if _needs_models(claim) and result.verdict not in (Verdict.PROVED, Verdict.TESTED):
        return 0
    if options.examples is None:
        return 0 if result.verdict is Verdict.PROVED else EXAMPLES
    return options.examples


def _needs_models(claim: Claim) -> bool:
    return replace(claim, premises=()).opaque


def _on_models(judged: Judged, examples: int) -> Judged:
    """Run Hypothesis on finite models of the facts that the step had."""
    from pacproofs.refute.strategies import find_countermodel

    claim = judged.result.claim
    assert claim is not None
    drawn, failure = find_countermodel(claim, examples, partial(confirm, claim))
    result = replace(judged.result, examples=drawn)
    if failure is None:
        return replace(judged, result=result)
    step = replace(claim, premises=())
    notes = (*result.notes, _BY_HYPOTHESIS)
    return Judged(replace(result, claim=step, outcome=as_gap(step, failure), notes=notes))


def _as_property(judged: Judged, examples: int) -> Judged:
    """Run Hypothesis on the claim, as a check that shares nothing with the prover."""
    from pacproofs.refute.strategies import find_failure

    assert judged.result.claim is not None
    claim, witness = replace(judged.result.claim, premises=()), judged.result.outcome.witness
    known = [] if witness is None else [witness]
    point = find_failure(claim, examples, explicit=known, confirm=lambda at: confirm(claim, at))
    result = replace(judged.result, examples=examples)
    failure = None if point is None or known else confirm(claim, point, certify=True)
    if failure is None:
        return replace(judged, result=result)
    notes = (*result.notes, _BY_HYPOTHESIS)
    return Judged(replace(result, claim=claim, outcome=failure, notes=notes))
