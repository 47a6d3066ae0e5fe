"""The verdict on one step of a manuscript. Whatever is unsure in its context weakens it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic, perf_counter

from pacproofs.audit.errata import not_failing, repair_words
from pacproofs.audit.options import Options
from pacproofs.audit.referee.corrections import Misprint, consequence, fault_of
from pacproofs.audit.referee.examinations import Examination
from pacproofs.audit.referee.following import Inference, Inquiry, as_ranges
from pacproofs.audit.referee.known_gaps import question_about, unless_known
from pacproofs.audit.referee.needs import missing_condition
from pacproofs.audit.referee.nodes import grounding, vouched
from pacproofs.audit.referee.premises import Earlier, guesses_of, premises_of, restated
from pacproofs.audit.referee.remarks import Evidence, Need, Remarks, Suspicion
from pacproofs.audit.referee.slips import Slip, slip_in
from pacproofs.audit.repairs import found_repairs, repair_limit
from pacproofs.audit.results import FAILING, StepRepair, StepResult
from pacproofs.audit.tasks import Judged, blank
from pacproofs.documents.model import Erratum, Step
from pacproofs.documents.surroundings import Condition, Origin, Surroundings
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.derivations import Node
from pacproofs.kernel.propositions import as_proposition, as_relation, conjunction, for_all
from pacproofs.kernel.terms import node
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Outcome, Verdict
from pacproofs.workers.pool import checkpoint

_FALSE = (Verdict.REFUTED, Verdict.UNDEFINED)
_NO_VALUE = "a side has no value under the conditions in force"
_CLASH = "the conditions in force contradict each other, so it was not checked"


@dataclass(frozen=True)
class Submission:
    """What goes to a worker for one step."""

    step: Step
    earlier: Mapping[str, Earlier]
    """By their ids, the steps among its conditions that may be used."""
    faults: Mapping[str, Misprint]
    """Those that may not, since they are suspect or carry a slip on."""


def submission(
    step: Step, settled: Sequence[tuple[Step, StepResult]], nodes: Mapping[str, Node]
) -> Submission:
    """`settled` are the steps among its conditions, with their results."""
    earlier, faults = {}, {}
    for other, result in settled:
        is_recorded = other.erratum and result.has_recorded_repair
        if other.claim and not is_recorded and (fault := fault_of(other.claim.links, result)):
            faults[other.id] = fault
        elif known := _as_earlier(other, result, nodes.get(other.id)):
            earlier[other.id] = known
    return Submission(replace(step, uses=()), earlier, faults)


def _as_earlier(step: Step, result: StepResult, node: Node | None) -> Earlier | None:
    """What later steps may make of a settled one."""
    declarations = result.remarks.declarations if result.remarks else ()
    if step.claim and step.erratum and result.has_recorded_repair:
        printed = conjunction(map(as_proposition, step.claim.links))
        said = (
            conjunction(map(as_proposition, step.erratum.links)) if step.erratum.links else printed
        )
        corrected = for_all([], conjunction(map(as_proposition, step.erratum.given)), said)
        return Earlier(None, declarations, (printed, corrected))
    if result.is_flagged or result.verdict is Verdict.ERROR or step.erratum:
        return None
    is_certain = result.verdict in (Verdict.PROVED, Verdict.ASSUMED)
    return Earlier(node if is_certain else None, declarations)


def unsettled(step: Step) -> StepResult:
    """The result of a step of which nothing has been found out."""
    return replace(blank(step), remarks=Remarks((step.surroundings or Surroundings()).source))


def ill_formed(step: Step) -> StepResult:
    """The result of a step that means nothing as it is printed."""
    remarks = Remarks(step.text, suspicion=Suspicion(Evidence.ILL_FORMED))
    outcome = Outcome(Verdict.SUSPECT, message=f"{Evidence.ILL_FORMED.reason}: {step.message}")
    return replace(unsettled(step), outcome=outcome, remarks=remarks)


def review(submission: Submission, options: Options) -> Judged:
    start, work = perf_counter(), _Review(submission, options)
    question = partial(question_about, submission.step, submission.earlier, submission.faults)
    result = unless_known(work.bare_gap(), question, work.result, work.inquiry.deadline)
    result = replace(result, seconds=perf_counter() - start)
    premises = result.remarks.premises if result.remarks and work.nodes else ()
    return Judged(result, used=tuple(each.step for each in premises if each.step), nodes=work.nodes)


class _Review:
    def __init__(self, submission: Submission, options: Options) -> None:
        self.step, self.earlier, self.options = submission.step, submission.earlier, options
        self.faults = submission.faults
        assert self.step.claim and self.step.surroundings
        self.links, self.surroundings = self.step.claim.links, self.step.surroundings
        self.premises = premises_of(self.step, self.step.claim, self.earlier)
        deadline = monotonic() + options.soft_limit
        self.inquiry = Inquiry(
            self.premises, self.step.hints, deadline, bool(self.surroundings.doubt)
        )
        self.nodes: tuple[Node, ...] = ()

    def result(self) -> StepResult:
        found, said = self.inquiry.of(self.links), self.surroundings
        if not (said.undeclared or said.doubt or said.supposed):
            found = self.inquiry.with_countermodel(found)
        if found.follows and not self.step.assumed:
            result = self._without_values(found) or self._following(found)
        elif found.outcome.verdict is Verdict.VACUOUS:
            result = self._clashing(found)
        elif self._is_beyond_doubt(found):
            result = self._false(found)
        elif self.step.assumed:
            result = self._vouched(found)
        else:
            result = self._open(found)
        return self._with_erratum(result, self.step.erratum) if self.step.erratum else result

    def bare_gap(self) -> StepResult:
        nothing = Inference(Claim(self.links), Outcome(Verdict.TESTED), ())
        return self._gap(nothing, Need("beyond reach"))

    def _without_values(self, found: Inference) -> StepResult | None:
        """That both sides have values may not be supposed against what the text says."""
        supposed = [each for each in found.used if each.origin is Origin.HAS_VALUES]
        if not supposed or any(link.opaque for link in self.links):
            return None
        written = [
            each for each in self.premises.conditions if each.origin is not Origin.HAS_VALUES
        ]
        if not self.surroundings.undeclared:
            strict = self.inquiry.with_countermodel(self.inquiry.using(self.links, written))
            if self._is_beyond_doubt(strict):
                return self._false(strict)
        if self.inquiry.clashes([*self.premises.certain, *supposed]):
            return self._gap(found, Need("beyond reach"), _NO_VALUE)
        return None

    def _following(self, found: Inference) -> StepResult:
        """A proof from the surest premises that give one, unless it would only follow even so."""
        certain = self.premises.certain
        stated = [each for each in certain if not self._declarations([each])]
        is_guessed = any(not guess.safe for guess in self.surroundings.guesses)
        for surer in (stated, certain) if self.step.statement else (certain,):
            if is_guessed or all(each in surer for each in found.used):
                break
            if (other := self.inquiry.using(self.links, surer, 0.5)).follows:
                found = other
                break
        is_sure = all(each in certain for each in found.used) and not is_guessed
        self.nodes, unsupported = grounding(self.step, found, self.earlier)
        verdict = Verdict.PROVED if is_sure and not unsupported else Verdict.FOLLOWS
        result = self._reported(found, replace(found.outcome, verdict=verdict), found.used)
        if (repeated := restated(self.step, found.used)) and result.remarks:
            outcome = replace(
                result.outcome, message=f"it only restates line {repeated.place.line}"
            )
            result = replace(
                result, outcome=outcome, remarks=replace(result.remarks, restates=True)
            )
        if self.step.statement and result.remarks:
            result = replace(result, added_conditions=result.remarks.declarations)
        return result

    def _vouched(self, found: Inference) -> StepResult:
        """It falls only if it cannot be true, whatever the text has left unsaid of its symbols."""
        denial = as_relation(node("not", as_proposition(self.links[0])))
        if not self.surroundings.supposed and (proof := self.inquiry.of([denial])).follows:
            return self._suspect(found, Slip(Suspicion(Evidence.CONTRADICTION), proof))
        self.nodes = (vouched(self.step),)
        return self._reported(found, Outcome(Verdict.ASSUMED), ())

    def _clashing(self, found: Inference) -> StepResult:
        unsure = any(each not in self.premises.certain for each in found.used)
        if unsure or self.surroundings.supposed or self.surroundings.doubt:
            return self._reported(found, Outcome(Verdict.GAP, message=_CLASH), ())
        return self._reported(found, found.outcome, found.used)

    def _is_beyond_doubt(self, found: Inference) -> bool:
        """Whether the kernel's counterexample is one to the text, however else it may be read."""
        said = self.surroundings
        if said.undeclared or said.doubt or said.guesses or said.supposed or said.may_be_restricted:
            return False
        return found.outcome.verdict in _FALSE and not any(link.opaque for link in self.links)

    def _false(self, found: Inference) -> StepResult:
        written = [each for each in found.used if each.origin is not Origin.HAS_VALUES]
        result = self._reported(found, found.outcome, written)
        claim = as_ranges(found.claim)
        if not claim.opaque:
            result = replace(result, claim=claim, outcome=replace(found.outcome, model=None))
        if not self.options.repair or claim.opaque or self.step.erratum:
            return result
        checkpoint(Judged(result), repair_limit(self.options))
        return replace(
            result,
            claim=claim,
            repairs=found_repairs(claim, found.outcome, self.options, sympy_sums=False),
        )

    def _open(self, found: Inference) -> StepResult:
        if found.outcome.verdict is Verdict.ERROR:
            return self._reported(found, replace(found.outcome, verdict=Verdict.UNREAD), ())
        gap = self._gap(found, Need("beyond reach"))
        checkpoint(Judged(gap))
        if inherited := consequence(self.step, self.faults, self.inquiry):
            return self._gap(found, *inherited)
        if self.surroundings.may_claim_nothing:
            return gap
        examination = Examination(self.inquiry, found)
        if slip := slip_in(self.step, examination):
            return self._suspect(found, slip)
        need = None if self.surroundings.doubt else missing_condition(examination, self.step.place)
        return self._gap(found, need) if need else gap

    def _gap(self, found: Inference, needs: Need, message: str = "") -> StepResult:
        if needs.condition:
            message = f"it follows if {pretty(needs.condition)}: add `% pacproofs: {needs.comment}`"
        message = message or self.surroundings.doubt or "it does not follow from what was read"
        return self._reported(found, Outcome(Verdict.GAP, message=message), (), needs=needs)

    def _suspect(self, found: Inference, slip: Slip) -> StepResult:
        suspicion, proof, counterexample = slip
        link, claim, outcome = found.outcome.link, found.claim, found.outcome
        if counterexample:
            suspicion = replace(suspicion, countermodel=counterexample.outcome.certificate)
        if counterexample and not counterexample.is_of_parts:
            claim, outcome = counterexample.claim, counterexample.outcome
        edit = "" if proof else suspicion.edit
        message = ": ".join(filter(None, (suspicion.evidence.reason, edit)))
        outcome = replace(outcome, verdict=Verdict.SUSPECT, link=link, message=message)
        claim = claim if len(self.links) == 1 else found.claim
        result = self._reported(found, outcome, proof.used if proof else (), suspicion=suspicion)
        if proof is None:
            return replace(result, claim=claim)
        words = f"follows {suspicion.edit}" if suspicion.edit else "the opposite follows"
        repair = StepRepair(proof.claim, words, certificate=proof.outcome.certificate)
        return replace(result, claim=claim, repairs=(repair,))

    def _with_erratum(self, result: StepResult, erratum: Erratum) -> StepResult:
        if result.verdict not in FAILING:
            return result if erratum.borrowed else not_failing(result, erratum)
        result = replace(result, erratum=erratum.reason)
        added = [
            Condition(as_proposition(r), Origin.DECLARED, self.step.place) for r in erratum.given
        ]
        premises = replace(self.premises, conditions=(*added, *self.premises.conditions))
        repaired = replace(self.inquiry, premises=premises).of(erratum.links or self.links, 2.0)
        if not repaired.follows:
            return replace(result, erratum_fault=f"its repair is {repaired.outcome.verdict}")
        words = repair_words(erratum.links, erratum.given)
        repair = StepRepair(repaired.claim, words, True, repaired.outcome.certificate)
        needed = self._declarations([each for each in repaired.used if each not in added])
        return replace(result, repairs=(repair,), added_conditions=needed * self.step.statement)

    def _declarations(self, used: Sequence[Condition]) -> tuple[str, ...]:
        found: list[str] = []
        for condition in used:
            if condition.origin is Origin.DECLARED:
                found.append(condition.text or pretty(condition.proposition))
            elif condition.step:
                found += self.earlier[condition.step].declarations
        return tuple(dict.fromkeys(found))

    def _reported(
        self,
        found: Inference,
        outcome: Outcome,
        used: Sequence[Condition],
        *,
        needs: Need | None = None,
        suspicion: Suspicion | None = None,
    ) -> StepResult:
        claim = found.claim if used else Claim(self.links, (), self.premises.integers)
        remarks = Remarks(
            self.surroundings.source,
            tuple(used),
            guesses_of(self.step, used),
            self._declarations(used),
            needs,
            suspicion,
        )
        return replace(unsettled(self.step), outcome=outcome, claim=claim, remarks=remarks)
