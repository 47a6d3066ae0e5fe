"""A recorded erratum: the printed step has to fail, and its repair to hold."""

from __future__ import annotations

from dataclasses import replace

from pacproofs.audit.as_written import judge_as_written
from pacproofs.audit.instance_checks import Observed, observe
from pacproofs.audit.options import Options
from pacproofs.audit.results import StepRepair, StepResult
from pacproofs.audit.tasks import Judged, Task
from pacproofs.documents.model import Erratum, Step
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import variable
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Verdict


def repaired_step(step: Step, erratum: Erratum) -> Step:
    """A narrower range of what was vouched for is still vouched for; another formula is not."""
    assert step.claim is not None
    where = tuple(dict.fromkeys(step.claim.where + erratum.given))
    claim = Claim(erratum.links or step.claim.links, where, step.claim.integers | erratum.integers)
    return Step(
        step.id,
        step.place,
        claim,
        hints=step.hints + erratum.hints,
        assumed=erratum.assumed or ("" if erratum.links or erratum.uses else step.assumed),
        asymptotic=None if erratum.links else step.asymptotic,
        sympy_sums=step.sympy_sums,
        recurrence=step.recurrence,
    )


def with_repair(
    judged: Judged, erratum: Erratum, task: Task, printed: Observed, options: Options
) -> Judged:
    """A failing step with its recorded repair, which takes its place as a fact if it holds."""
    result = replace(judged.result, erratum=erratum.reason)
    if task.step.claim is None or not (erratum.given or erratum.links):
        return replace(judged, result=result)
    step, observed = repaired_step(task.step, erratum), observe(task.repair_checks)
    if observed == Observed() and step.assumed and not erratum.links:
        observed = replace(printed, held=0, ran=False)
    variant = replace(task, step=step, facts=task.repair_facts)
    repair = judge_as_written(variant, observed, options, inherit=True)
    tried = repair.result
    if tried.verdict not in (Verdict.PROVED, Verdict.ASSUMED) or repair.fact is None:
        is_excused = erratum.borrowed and not task.step.serves
        fault = "" if is_excused else f"its repair is {tried.verdict}{_at(tried)}"
        return replace(judged, result=replace(result, erratum_fault=fault))
    extra = erratum.given + tried.inherited
    recorded = StepRepair(
        tried.claim,
        repair_words(erratum.links, extra),
        recorded=True,
        certificate=tried.outcome.certificate,
        assumed=step.assumed,
        evidence=tried.evidence,
    )
    fact = replace(repair.fact, extra=extra)
    return Judged(replace(result, repairs=(recorded,)), fact, repair.used, (), repair.nodes)


def with_idle_erratum(judged: Judged, erratum: Erratum, task: Task) -> Judged:
    """The step does not fail. Its erratum may still be for a lemma that it misapplies."""
    result = judged.result
    is_excused = erratum.borrowed or (task.misapplied and not erratum.links)
    if is_excused or result.verdict is Verdict.ERROR:
        return judged
    return replace(judged, result=not_failing(result, erratum))


def not_failing(result: StepResult, erratum: Erratum) -> StepResult:
    fault = f"the printed step is {result.verdict}, and was not found to fail"
    return replace(result, erratum=erratum.reason, erratum_fault=fault)


def repair_words(links: tuple[Relation, ...], given: tuple[Relation, ...]) -> str:
    words = [f"as {pretty(links)}"] if links else []
    words += [f"for {', '.join(map(pretty, given))}"] if given else []
    return f"holds {' '.join(words)}"


def _at(result: StepResult) -> str:
    outcome = result.outcome
    pairs = [(variable(name), value) for name, value in (outcome.witness or {}).items()]
    if values := outcome.values or pairs:
        return " at " + ", ".join(pretty(Relation(term, "==", value)) for term, value in values)
    return f": {reason}" if (reason := result.evidence or result.message) else ""
