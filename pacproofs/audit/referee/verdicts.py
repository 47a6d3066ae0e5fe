"""The verdict on one step of a manuscript. Whatever is unsure in its context weakens it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from time import monotonic, perf_counter

from pacproofs.audit.options import Options
from pacproofs.audit.referee.following import Inference, Inquiry, as_ranges
from pacproofs.audit.referee.premises import Earlier, guesses_of, premises_of
from pacproofs.audit.referee.remarks import Need, Remarks
from pacproofs.audit.repairs import found_repairs, repair_limit
from pacproofs.audit.results import FAILING, Repair, StepResult
from pacproofs.documents.model import Erratum, Step
from pacproofs.documents.surroundings import Condition, Origin, Surroundings
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.propositions import as_proposition, conjunction, for_all
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Outcome, Verdict
from pacproofs.workers.pool import checkpoint

_FALSE = (Verdict.REFUTED, Verdict.UNDEFINED)
_CLASH = "the conditions in force contradict each other, so it was not checked"


@dataclass(frozen=True)
class Submission:
    """What goes to a worker for one step."""

    step: Step
    earlier: Mapping[str, Earlier]
    """By their ids, the steps among its conditions that may be used."""


def as_earlier(step: Step, result: StepResult) -> Earlier | None:
    """What later steps may make of a settled one."""
    declarations = result.remarks.declarations if result.remarks else ()
    if step.claim and step.erratum and result.has_recorded_repair:
        printed = conjunction(map(as_proposition, step.claim.links))
        said = (
            conjunction(map(as_proposition, step.erratum.links)) if step.erratum.links else printed
        )
        corrected = for_all([], conjunction(map(as_proposition, step.erratum.given)), said)
        return Earlier(False, declarations, (printed, corrected))
    if result.is_flagged or result.verdict is Verdict.ERROR or step.erratum:
        return None
    return Earlier(result.verdict in (Verdict.PROVED, Verdict.ASSUMED), declarations)


def unsettled(step: Step) -> StepResult:
    """The result of a step of which nothing has been found out."""
    return StepResult(
        step.id,
        Outcome(step.verdict or Verdict.TESTED, message=step.message),
        step.claim,
        file=step.place.file,
        line=step.place.line,
        result=step.result,
        label=step.label,
        text=step.text,
        serves=step.serves,
        assumed=step.assumed,
        notes=step.notes,
        remarks=Remarks((step.surroundings or Surroundings()).source),
    )


def review(submission: Submission, options: Options) -> StepResult:
    start = perf_counter()
    result = _Review(submission, options).result()
    return replace(result, seconds=perf_counter() - start)


class _Review:
    def __init__(self, submission: Submission, options: Options) -> None:
        self.step, self.earlier, self.options = submission.step, submission.earlier, options
        assert self.step.claim and self.step.surroundings
        self.links, self.surroundings = self.step.claim.links, self.step.surroundings
        self.premises = premises_of(self.step, self.step.claim, self.earlier)
        deadline = monotonic() + options.soft_limit
        self.inquiry = Inquiry(self.premises, self.step.hints, deadline, options.certify)

    def result(self) -> StepResult:
        found = self.inquiry.of(self.links)
        if found.follows and not self.step.assumed:
            result = self._following(found)
        elif found.outcome.verdict is Verdict.VACUOUS:
            result = self._clashing(found)
        elif self._is_beyond_doubt(found):
            result = self._false(found)
        elif self.step.assumed:
            result = self._reported(found, Outcome(Verdict.ASSUMED), ())
        else:
            result = self._open(found)
        return self._with_erratum(result, self.step.erratum) if self.step.erratum else result

    def _following(self, found: Inference) -> StepResult:
        """A proof from the surest premises that give one."""
        certain = self.premises.certain
        stated = [each for each in certain if not self._declarations([each])]
        for surer in (stated, certain) if self.step.statement else (certain,):
            if all(each in surer for each in found.used):
                break
            if (other := self.inquiry.using(self.links, surer, 0.5)).follows:
                found = other
                break
        is_sure = all(each in certain for each in found.used) and not self.surroundings.guesses
        verdict = Verdict.PROVED if is_sure else Verdict.FOLLOWS
        result = self._reported(found, replace(found.outcome, verdict=verdict), found.used)
        if self.step.statement and result.remarks:
            result = replace(result, added_conditions=result.remarks.declarations)
        return result

    def _clashing(self, found: Inference) -> StepResult:
        unsure = any(each not in self.premises.certain for each in found.used)
        if unsure or self.surroundings.supposed or self.surroundings.doubt:
            return self._reported(found, Outcome(Verdict.GAP, message=_CLASH), ())
        return self._reported(found, found.outcome, found.used)

    def _is_beyond_doubt(self, found: Inference) -> bool:
        """Whether the kernel's counterexample is one to the text, however else it may be read."""
        said = self.surroundings
        if said.undeclared or said.doubt or said.guesses or said.supposed:
            return False
        return found.outcome.verdict in _FALSE and not any(link.opaque for link in self.links)

    def _false(self, found: Inference) -> StepResult:
        written = [each for each in found.used if each.origin is not Origin.HAS_VALUES]
        result = self._reported(found, found.outcome, written)
        claim = as_ranges(found.claim)
        if not self.options.repair or claim.opaque or self.step.erratum:
            return result
        checkpoint(result, repair_limit(self.options))
        return replace(
            result,
            claim=claim,
            repairs=found_repairs(claim, found.outcome, self.options, sympy_sums=False),
        )

    def _open(self, found: Inference) -> StepResult:
        if found.outcome.verdict is Verdict.ERROR:
            return self._reported(found, replace(found.outcome, verdict=Verdict.UNREAD), ())
        message = self.surroundings.doubt or "it does not follow from what was read"
        result = self._reported(found, Outcome(Verdict.GAP, message=message), ())
        assert result.remarks
        return replace(result, remarks=replace(result.remarks, needs=Need("beyond reach")))

    def _with_erratum(self, result: StepResult, erratum: Erratum) -> StepResult:
        if erratum.borrowed and result.verdict not in FAILING:
            return result
        result = replace(result, erratum=erratum.reason)
        if result.verdict not in FAILING:
            fault = f"the printed step is {result.verdict}, and was not found to fail"
            return replace(result, erratum_fault=fault)
        added = [
            Condition(as_proposition(r), Origin.DECLARED, self.step.place) for r in erratum.given
        ]
        premises = replace(self.premises, conditions=(*added, *self.premises.conditions))
        repaired = replace(self.inquiry, premises=premises).of(erratum.links or self.links, 2.0)
        if not repaired.follows:
            return replace(result, erratum_fault=f"its repair is {repaired.outcome.verdict}")
        words = _repair_words(erratum.links, erratum.given)
        repair = Repair(repaired.claim, words, True, repaired.outcome.certificate)
        return replace(result, repairs=(repair,))

    def _declarations(self, used: Sequence[Condition]) -> tuple[str, ...]:
        found: list[str] = []
        for condition in used:
            if condition.origin is Origin.DECLARED:
                found.append(condition.text or pretty(condition.proposition))
            elif condition.step:
                found += self.earlier[condition.step].declarations
        return tuple(dict.fromkeys(found))

    def _reported(
        self, found: Inference, outcome: Outcome, used: Sequence[Condition]
    ) -> StepResult:
        claim = found.claim if used else Claim(self.links, (), self.premises.integers)
        remarks = Remarks(
            self.surroundings.source,
            tuple(used),
            guesses_of(self.step, used),
            self._declarations(used),
        )
        return replace(unsettled(self.step), outcome=outcome, claim=claim, remarks=remarks)


def _repair_words(links: Sequence[Relation], given: Sequence[Relation]) -> str:
    words = [f"as {pretty(tuple(links))}"] if links else []
    words += [f"for {', '.join(map(pretty, given))}"] if given else []
    return f"holds {' '.join(words)}"
