"""The result of an audit. Every report renders these objects, and decides nothing itself."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from pacproofs.audit.referee.remarks import Remarks
from pacproofs.documents.model import Extent
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import Term
from pacproofs.outcome import Outcome, Verdict

if TYPE_CHECKING:
    from pacproofs.repair.variants import Repair

FAILING = frozenset(
    {Verdict.REFUTED, Verdict.UNDEFINED, Verdict.VACUOUS, Verdict.SUSPECT, Verdict.GAP}
)
STANDING = frozenset({Verdict.PROVED, Verdict.FOLLOWS, Verdict.ASSUMED, Verdict.TESTED})
"""The verdicts with which a step can be a premise."""
UNSETTLED = frozenset({Verdict.TESTED, Verdict.UNREAD})


class Standing(StrEnum):
    """Of a numbered result, from best to worst."""

    HOLDS = "holds"
    """Derived from its own conditions, granted the assumed steps under it."""
    ASSUMED = "assumed"
    """The statement itself is taken on trust."""
    REPAIRED = "repaired"
    """With a recorded repair of the statement, or with hypotheses that it inherits from one."""
    UNCHECKED = "unchecked"
    """No formula of its statement was read."""
    OPEN = "open"
    """Neither established nor refuted, though it may follow from conditions that it lacks."""
    FALSE = "false"
    """Refuted or undefined as printed, with no recorded repair that holds."""


@dataclass(frozen=True)
class Case:
    """A further claim that the kernel proved for a step, such as that its opposite holds."""

    claim: Claim
    certificate: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class StepRepair:
    """A variant of a failing step that is proved, or that is `assumed` if that is set."""

    claim: Claim | None
    """None only for the repair of prose."""
    description: str
    """Such as "holds for ε ≤ 0.398406; fails from 0.398407"."""
    recorded: bool = False
    certificate: Mapping[str, Any] | None = None
    assumed: str = ""
    evidence: str = ""

    @classmethod
    def of(cls, found: Repair) -> StepRepair:
        return cls(found.claim, found.sentence, certificate=found.certificate)


@dataclass(frozen=True)
class StepResult:
    """What is known about one step, one claim or one line of a batch."""

    id: str
    outcome: Outcome
    claim: Claim | None = None
    """What was really checked. The facts that its proof used are its premises."""
    seconds: float = 0.0
    paper: str = ""
    file: str = ""
    line: int = 0
    result: str = ""
    label: str = ""
    text: str = ""
    """The source or prose of a step with no claim; for an asymptotic step, its printed form."""
    quantities: tuple[tuple[str, Term], ...] = ()
    """Where an instance breaks it: the variables of `claim` that stand for opaque terms."""
    cases: tuple[Case, ...] = ()
    serves: str = ""
    """For a hypothesis of a cited lemma: the id of the step that cites it."""
    rests_on: tuple[str, ...] = ()
    inherited: tuple[Relation, ...] = ()
    """Hypotheses that repairs under this step force on it. They are in `claim.where` too."""
    assumed: str = ""
    evidence: str = ""
    """From instance checks: "held on 40 instances", or the instance that breaks the step."""
    instance: tuple[tuple[str, str], ...] = ()
    """The values of the breaking instance, where they are not a witness of `claim`."""
    examples: int = 0
    """How many examples Hypothesis tried."""
    erratum: str = ""
    """The recorded reason."""
    erratum_fault: str = ""
    """Why the recorded erratum does not hold. Empty if it is confirmed."""
    may_be_ocr: bool = False
    """Whether it fails as its erratum says, and that may be OCR damage."""
    repairs: tuple[StepRepair, ...] = ()
    cause: str = ""
    """Such as "Lemma 4 needs πε ≤ π/4"."""
    added_conditions: tuple[str, ...] = ()
    """On a statement: what it was checked under, though its theorem does not say so."""
    states: NumberedResult | None = None
    """On the last statement of a numbered result."""
    notes: tuple[str, ...] = ()
    dismissed: str = ""
    """Why the user has set its flag aside. It is still no premise, and is not settled."""
    remarks: Remarks | None = None
    """For a step of a manuscript."""

    @property
    def is_flagged(self) -> bool:
        """Whether something speaks against it. In a manuscript a gap does not."""
        return self.verdict in FAILING and not (self.remarks and self.verdict is Verdict.GAP)

    @property
    def verdict(self) -> Verdict:
        return self.outcome.verdict

    @property
    def facts(self) -> tuple[Term, ...]:
        """What its proof used of other steps and of declarations. A manuscript has `remarks`."""
        is_settled = self.verdict in (Verdict.PROVED, Verdict.VACUOUS)
        return self.claim.premises if self.claim and is_settled and not self.remarks else ()

    @property
    def message(self) -> str:
        return self.outcome.message

    @property
    def standing(self) -> Standing | None:
        return self.states.standing if self.states else None

    @property
    def is_assumed(self) -> bool:
        """Whether it, or else its repair, is taken on trust."""
        return self.verdict is Verdict.ASSUMED or any(repair.assumed for repair in self.repairs)

    @property
    def has_recorded_repair(self) -> bool:
        return any(repair.recorded for repair in self.repairs)

    @property
    def confirmed_erratum(self) -> bool:
        return bool(self.erratum) and not self.erratum_fault

    @property
    def status(self) -> int:
        """The exit status that this result alone would give."""
        if self.verdict is Verdict.ERROR:
            return 2
        if self.dismissed:
            return 3
        if self.erratum_fault or (self.is_flagged and not self.erratum):
            return 1
        is_open = self.verdict in (*UNSETTLED, Verdict.FOLLOWS, Verdict.GAP)
        return 3 if is_open and not self.erratum else 0


@dataclass(frozen=True)
class NumberedResult:
    """A lemma or theorem. The ids are of the steps in its block and of all that they rest on."""

    paper: str
    name: str
    standing: Standing
    summary: str
    """Such as "is proved", or "is false as printed; holds for d ≥ 2"."""
    statements: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
    tested: tuple[str, ...] = ()
    """Steps that are tested, unread or an error."""
    failed: tuple[str, ...] = ()
    repaired: tuple[str, ...] = ()
    """The failed steps whose repairs the statement rests on."""
    extra: tuple[Relation, ...] = ()
    """Hypotheses that the printed statement lacks. Where one is false, the result is uncovered."""
    may_be_ocr: tuple[str, ...] = ()
    """Steps whose failure may be OCR damage. They are in neither `failed` nor `repaired`."""
    formula_only: bool = False
    """Whether it says more in words than was checked."""
    failing_premises: tuple[str, ...] = ()
    """The flagged steps that its statements rest on or cite, at any remove."""
    false_as_printed: bool = False
    """Whether a statement is false, with a repair or without, and not by OCR damage."""


@dataclass(frozen=True)
class PaperResult:
    name: str
    title: str = ""
    file: str = ""
    notes: tuple[str, ...] = ()
    descriptions: Mapping[str, str] = field(default_factory=dict)
    """Of its opaque quantities, by name."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """For a manuscript: the text of each of its files."""
    extents: tuple[Extent, ...] = ()


@dataclass
class Audit:
    papers: list[PaperResult] = field(default_factory=list)
    steps: list[StepResult] = field(default_factory=list)
    results: list[NumberedResult] = field(default_factory=list)
    affects: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By the id of a failing step, a sentence on each of the `results` that rests on it."""

    @property
    def tally(self) -> Counter[Verdict]:
        return Counter(step.verdict for step in self.steps)

    @property
    def status(self) -> int:
        return exit_status(step.status for step in self.steps)


def exit_status(statuses: Iterable[int]) -> int:
    """The status of a run, from those of its results. With nothing to check it is 3."""
    seen = set(statuses)
    return next((status for status in (2, 1, 3, 0) if status in seen), 3)
