"""What the HTML page says beyond the other reports: its groups, its links and its fuller rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from pacproofs.audit.results import Audit, NumberedResult, Standing, StepRepair, StepResult
from pacproofs.kernel.terms import variable
from pacproofs.notation.inspection import calls
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Verdict
from pacproofs.report import findings
from pacproofs.report.findings import Row
from pacproofs.report.phrases import Formula, Phrase, Verbatim, as_text, claim_phrase, with_formulas


class Rank(NamedTuple):
    """A standing, as finely as a reader needs it."""

    tone: str
    heading: str
    meaning: str


FALSE = Rank(
    "false",
    "False as printed",
    "The statement fails at an allowed point. Where a repair is recorded, it is given.",
)
REPAIRED = Rank(
    "repaired",
    "Only with a repair",
    "It holds with a change or a further hypothesis, and is not established as printed.",
)
FLAGGED = Rank(
    "suspect",
    "Not established, with a flagged step",
    "Something speaks against a step of it. That need not make the statement false.",
)
OPEN = Rank("open", "Not established", "It was neither proved nor refuted, and may well be true.")
UNCHECKED = Rank("unchecked", "Not checked", "No formula of its statement was read.")
ASSUMED = Rank("assumed", "Taken on trust", "The statement is vouched for or cited.")
CONDITIONAL = Rank(
    "holds",
    "Holds if its assumed steps do",
    "It is derived from its own conditions, and from steps that are vouched for or cited.",
)
PROVED = Rank("holds", "Proved", "Its formula is derived from its own conditions alone.")

_WORST_FIRST = (FALSE, REPAIRED, FLAGGED, OPEN, UNCHECKED, ASSUMED, CONDITIONAL, PROVED)


def rank(result: NumberedResult) -> Rank:
    if result.false_as_printed:
        return FALSE
    if result.standing is Standing.HOLDS:
        return CONDITIONAL if result.assumed else PROVED
    if result.standing in (Standing.OPEN, Standing.UNCHECKED) and result.failed:
        return FLAGGED
    return next(each for each in _WORST_FIRST if each.tone == result.standing)


def by_rank(part: Audit) -> dict[Rank, list[NumberedResult]]:
    groups = {each: [r for r in part.results if rank(r) is each] for each in _WORST_FIRST}
    return {each: results for each, results in groups.items() if results}


def worst_first(parts: Mapping[str, Audit]) -> list[tuple[str, Audit]]:
    """The papers, so that bad news is not found under pages of good news."""

    def worst(paper: tuple[str, Audit]) -> int:
        return min(map(_WORST_FIRST.index, by_rank(paper[1])), default=len(_WORST_FIRST))

    return sorted(parts.items(), key=worst)


def summary_phrase(words: str, result: NumberedResult, steps: Mapping[str, StepResult]) -> Phrase:
    """A sentence on a result, with the formulas of its statements typeset."""
    return with_formulas(words, _quotable(steps[id] for id in result.statements))


def _quotable(steps: Iterable[StepResult]) -> dict[str, Formula]:
    """The formulas that a sentence on these steps may quote, by their text."""
    formulas: list[Formula] = []
    typed: dict[str, Formula] = {}
    for step in steps:
        claims = [repair.claim for repair in step.repairs if repair.claim]
        premises = step.remarks.premises if step.remarks else ()
        formulas += [*step.inherited, *(each.proposition for each in premises)]
        formulas += [claim.links for claim in claims]
        formulas += [each for claim in claims for each in claim.where]
        typed |= {each.text: each.proposition for each in premises if each.text}
    return typed | {pretty(formula): formula for formula in formulas}


class Links:
    """The ids of the elements. They are numbered, so that no user's text is in an address."""

    def __init__(self, audit: Audit) -> None:
        self._steps = {step.id: f"step-{n}" for n, step in enumerate(audit.steps, 1)}
        self._results = {(r.paper, r.name): f"result-{n}" for n, r in enumerate(audit.results, 1)}
        self._sentences = audit.affects
        self._affected: defaultdict[str, list[NumberedResult]] = defaultdict(list)
        for result in audit.results:
            for premise in result.failing_premises:
                self._affected[premise].append(result)

    def step(self, step: StepResult) -> str:
        return self._steps[step.id]

    def details(self, step: StepResult) -> str:
        """Of the fullest account of a step."""
        return "finding-" * findings.is_finding(step) + self.step(step)

    def result(self, paper: str, name: str) -> str:
        """Empty if that is no numbered result."""
        return self._results.get((paper, name), "")

    def affected(self, step: StepResult) -> Iterator[tuple[NumberedResult, str]]:
        """Each result that rests on the step, with the rest of a sentence on it."""
        sentences = self._sentences.get(step.id, ())
        for result, sentence in zip(self._affected[step.id], sentences, strict=True):
            yield result, sentence.removeprefix(result.name)


def rows(step: StepResult, part: Audit | None = None) -> list[Row]:
    """With the repairs typeset, and with what the paper says that the quantities are."""
    found = findings.rows(replace(step, repairs=()))
    if part and step.remarks and step.claim and not step.is_flagged:
        found = [row for row in found if row.label != "text"]  # the page quotes it as typed
    formula = sum(row.label in ("text", "claim", "for") for row in found)
    found[formula:formula] = _descriptions(step, part) if part else ()
    repairs = [row for repair in step.repairs for row in _repair_rows(step, repair)]
    return [*found, *repairs, *advice(step)]


def _descriptions(step: StepResult, part: Audit) -> Iterator[Row]:
    terms = (*(step.claim.terms if step.claim else ()), *(term for _, term in step.quantities))
    names = {term.name for term in calls(*terms)}
    for paper in part.papers:
        for name, description in paper.descriptions.items():
            if name in names:
                yield Row("where", [variable(name), f": {description}"])


def _repair_rows(step: StepResult, repair: StepRepair) -> Iterator[Row]:
    if not (repair.claim and step.claim and repair.description):
        yield findings.repair_row(step, repair)
    elif repair.recorded and repair.claim.links != step.claim.links:
        # Its description only spells the new formula out.
        yield findings.repair_row(step, replace(repair, description=""))
    else:
        row = findings.repair_row(step, repair)
        yield row._replace(phrase=with_formulas(as_text(row.phrase), _quotable([step])))
        yield Row("that is", claim_phrase(repair.claim))


def advice(step: StepResult) -> list[Row]:
    """What to do about a step that was not read, unless its message names a comment to add."""
    if step.verdict is not Verdict.UNREAD or "% pacproofs:" in step.message:
        return []
    if not step.text:
        return [Row("to do", ["check it by hand, or state it as a formula"])]
    words = "write it in a form that is read, or check it by hand and put this above it:"
    return [Row("to do", [words, Verbatim("% pacproofs: vouch REASON")])]
