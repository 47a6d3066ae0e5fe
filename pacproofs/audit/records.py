"""A settled step in its place in the graph: what it rests on, and how firmly."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pacproofs.audit.graph import MOST_OFFERS, Vertex
from pacproofs.audit.results import FAILING, STANDING, StepResult
from pacproofs.audit.step_facts import StepFact
from pacproofs.audit.tasks import Judged
from pacproofs.documents.model import Step
from pacproofs.kernel.claims import Relation
from pacproofs.outcome import Outcome, Verdict

_CROWDED = (
    f"it does not follow from what it cites and the nearest {MOST_OFFERS} steps on its quantities: "
    "if it needs an earlier step, cite that one too"
)
_FALSE_CASE = "a case of its induction is false"
_MOST_CAUSES = 3


@dataclass(frozen=True)
class Record:
    """A settled step, and its place in the graph."""

    result: StepResult
    fact: StepFact | None
    is_premise: bool
    """Whether others may use it, or else its repair."""
    is_provisional: bool
    """Whether it is only tested or has a faulty check, or needs a step that is not established."""
    is_fully_proved: bool
    """Whether it is proved, with all that it needs."""
    has_false_case: bool
    unproved_premises: frozenset[int]
    """Of this step and all that it rests on, those that are not proved."""
    unproved_below: frozenset[int]
    """The same, with the steps that it would rest on if they were premises."""
    closed: tuple[Relation, ...]
    """Ranges that repairs leave out, and that its own result covers by other arguments."""

    @property
    def is_established(self) -> bool:
        """Whether it, or else its repair, is proved or assumed, with all that it needs."""
        return self.is_premise and not self.is_provisional

    @property
    def is_unrepaired(self) -> bool:
        """Whether it is a premise with neither a repair nor the hypotheses of one."""
        return self.is_premise and self.result.verdict not in FAILING and not self.result.inherited

    @property
    def is_false(self) -> bool:
        refuted = self.result.verdict in (Verdict.REFUTED, Verdict.UNDEFINED)
        return refuted or self.has_false_case or bool(self.result.instance)


Records = Mapping[int, Record]
"""By the position of the step."""


@dataclass(frozen=True)
class _Dependencies:
    """The steps that one step is linked to, by the part that they play."""

    available: Records
    """All that it could draw on, cited or not."""
    cited: Records
    used: Records
    """Those whose facts its proof needs."""
    cases: Records
    """Those that make it false if they are, such as the base of its induction."""
    obligations: Records
    """The hypotheses of the lemmas that it cites."""

    @property
    def direct(self) -> Records:
        return {**self.cited, **self.used, **self.obligations}

    @property
    def unmet_obligations(self) -> Records:
        return {at: r for at, r in self.obligations.items() if r.result.verdict in FAILING}

    @property
    def premises(self) -> Records:
        unmet = self.unmet_obligations
        return {at: r for at, r in self.direct.items() if r.is_premise and at not in unmet}


def recorded(position: int, vertex: Vertex, judged: Judged, records: Records) -> Record:
    """`records` holds all the steps that this one may rest on."""
    step, result = vertex.step, _result_in_context(vertex, judged)
    below = _dependencies(vertex, result, judged.used, records)
    if result.verdict is Verdict.TESTED and _has_false_case(below):
        result = replace(result, outcome=Outcome(Verdict.GAP, message=_FALSE_CASE))
        judged = replace(judged, fact=None)
    fallen = _fallen_premises(result, below)
    result = replace(
        result,
        rests_on=tuple(record.result.id for record in below.premises.values()),
        cause=_cause(step, result, below, fallen),
    )
    # A faulty instance check says nothing against the step, which keeps its fact.
    has_faulty_check = result.verdict is Verdict.ERROR and judged.fact is not None
    holds_somehow = result.verdict in STANDING or result.has_recorded_repair or has_faulty_check
    is_provisional = has_faulty_check or _is_provisional(step, result, below)
    itself = frozenset(() if result.verdict is Verdict.PROVED else (position,))
    return Record(
        result,
        judged.fact,
        is_premise=holds_somehow,
        is_provisional=is_provisional,
        is_fully_proved=not is_provisional and _assumes_nothing(result, below),
        has_false_case=not holds_somehow and _has_false_case(below),
        unproved_premises=union([itself, *(r.unproved_premises for r in below.premises.values())]),
        unproved_below=union([itself, *(r.unproved_below for r in _both(below.direct, fallen))]),
        closed=_closed_ranges(step, judged, below),
    )


def union(sets: Iterable[frozenset[int]]) -> frozenset[int]:
    """Along a chain each step has the set of the one before, which is shared and not copied."""
    parts = list({id(part): part for part in sets}.values())
    largest = max(parts, key=len, default=frozenset[int]())
    others = [part for part in parts if part is not largest and not part <= largest]
    return largest.union(*others) if others else largest


def _both(first: Records, second: Records) -> list[Record]:
    return [*first.values(), *second.values()]


def _result_in_context(vertex: Vertex, judged: Judged) -> StepResult:
    """The worker's result, with what only the document and the graph know of the step."""
    step, result = vertex.step, replace(judged.result, paper=vertex.document.name)
    if result.verdict is Verdict.GAP and vertex.crowded and not result.erratum:
        result = replace(result, outcome=Outcome(Verdict.TESTED, message=_CROWDED), repairs=())
    if step.dismissed and result.is_flagged and not step.erratum:
        result = replace(result, dismissed=step.dismissed)
    if step.erratum and result.confirmed_erratum and result.verdict in FAILING:
        result = replace(result, may_be_ocr=step.erratum.may_be_ocr)
    return result


def _dependencies(
    vertex: Vertex, result: StepResult, used: tuple[str, ...], records: Records
) -> _Dependencies:
    if vertex.fault:
        return _Dependencies({}, {}, {}, {}, {})
    links = vertex.uses + (vertex.repair_uses if result.has_recorded_repair else [])
    return _Dependencies(
        available={at: records[at] for at, _ in links},
        cited={at: records[at] for at, premise in links if premise.cited},
        used={at: records[at] for at, premise in links if premise.step in used},
        cases={at: records[at] for at, premise in links if premise.basis},
        obligations={at: records[at] for at in vertex.obligations},
    )


def _fallen_premises(result: StepResult, below: _Dependencies) -> Records:
    """The steps that it would rest on, but that others may not use."""
    wanted = dict(below.cited)
    if result.verdict is Verdict.GAP and not result.remarks:
        # Without a citation, a fallen step of another result is to blame only if no other stands.
        all_fell = not any(record.is_premise for record in below.available.values())
        for at, record in below.available.items():
            if all_fell or record.result.result == result.result:
                wanted[at] = record
    return {at: record for at, record in wanted.items() if not record.is_premise}


def _cause(step: Step, result: StepResult, below: _Dependencies, fallen: Records) -> str:
    """The unmet hypotheses and fallen premises that explain why a step is not proved."""
    if result.verdict not in FAILING and result.verdict is not Verdict.TESTED:
        return ""
    unmet = [record.result.label for record in below.unmet_obligations.values()]
    causes = [step.label] if step.serves else unmet
    for record in list(fallen.values())[:_MOST_CAUSES]:
        name = record.result.id.removeprefix(f"{result.paper}, ")
        causes.append(f"it cannot rest on {name}, which is not established")
    return "; ".join(causes)


def _needed(result: StepResult, below: _Dependencies) -> list[Record]:
    """The kernel has seen all that a proof needs. An assumption needs all that it cites."""
    return _both(below.used, below.cited if result.is_assumed else {})


def _is_provisional(step: Step, result: StepResult, below: _Dependencies) -> bool:
    needed = _needed(result, below)
    is_unsure = result.verdict in (Verdict.TESTED, Verdict.FOLLOWS)
    if is_unsure or not all(record.is_established for record in needed):
        return True
    if result.verdict is Verdict.ASSUMED and not _cited_lemmas_apply(below):
        return True
    # Prose cannot take on the hypotheses of a repair.
    return step.claim is None and any(record.fact and record.fact.extra for record in needed)


def _cited_lemmas_apply(below: _Dependencies) -> bool:
    return all(r.is_established and r.is_unrepaired for r in below.obligations.values())


def _assumes_nothing(result: StepResult, below: _Dependencies) -> bool:
    return not result.is_assumed and all(r.is_fully_proved for r in _needed(result, below))


def _has_false_case(below: _Dependencies) -> bool:
    return any(record.is_false for record in below.cases.values())


def _closed_ranges(step: Step, judged: Judged, below: _Dependencies) -> tuple[Relation, ...]:
    ranges = list(judged.closed)
    for record in below.used.values():
        if record.result.result == step.result:
            ranges += record.closed
    return tuple(dict.fromkeys(ranges))
