"""What the reports say about an audit as a whole, and about each numbered result."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from pacproofs.audit.results import FAILING, Audit, NumberedResult, StepResult
from pacproofs.outcome import Verdict
from pacproofs.report.findings import failures, name, possible_ocr_damage
from pacproofs.report.phrases import counted

FAIRNESS = (
    "Each step is checked as it is printed. A step that fails need not make a theorem false: "
    "the standing of each result says what survives."
)
OCR_DAMAGE = "These steps fail as they were read from OCR text. The printed page may be right."
GAPS = "These steps do not follow from what is stated. That alone does not make them false."
_NOT_SETTLED = (Verdict.GAP, Verdict.ASSUMED, Verdict.TESTED, Verdict.UNREAD, Verdict.ERROR)
"""These leave the truth of a step open. Even a gap only says that the stated facts are too few."""

Named = tuple[str, StepResult]


class Support(NamedTuple):
    """The steps of one kind that a numbered result is no stronger than."""

    kind: str
    groups: dict[str, list[Named]]
    """By the other result that they stand in. Those that need no such heading come first."""


def supports(result: NumberedResult, steps: Mapping[str, StepResult]) -> Iterator[Support]:
    kinds = {
        "assumes": result.assumed,
        "uses the repair of": result.repaired,
        "failing": [step for step in result.failed if step not in result.repaired],
        "may be OCR damage": result.may_be_ocr,
        "not settled": result.tested,
    }
    for kind, ids in kinds.items():
        members = [steps[step] for step in ids]
        if any(step.remarks for step in members):
            yield Support(kind, _by_file(members, steps[result.statements[-1]].file))
        elif members:
            yield Support(kind, _by_source(result, members))


def _by_file(steps: Iterable[StepResult], home: str) -> dict[str, list[Named]]:
    """A manuscript's steps go by their lines, and the first on a line stands for them all."""
    groups: dict[str, dict[str, StepResult]] = {"": {}}
    for step in sorted(steps, key=lambda step: step.line):
        file = "" if step.file == home else Path(step.file).name
        groups.setdefault(file, {}).setdefault(f"line {step.line}", step)
    return {file: list(lines.items()) for file, lines in groups.items() if lines}


def _by_source(result: NumberedResult, steps: Iterable[StepResult]) -> dict[str, list[Named]]:
    groups: dict[str, list[Named]] = {"": []}
    for step in steps:
        elsewhere = step.paper * (step.paper != result.paper)
        source = ", ".join(filter(None, (elsewhere, step.result)))
        words = name(step, within=step.result)
        if source == result.name:
            source = ""
        elif words == "statement":
            source, words = "", source
        groups.setdefault(source, []).append((words, step))
    return {source: members for source, members in groups.items() if members}


def support_sentence(support: Support) -> str:
    """Such as "assumes: the cone; in Lemma 3 (counting; sampling)"."""
    groups = []
    for source, members in support.groups.items():
        names = "; ".join(words for words, _ in members)
        groups.append(f"in {source} ({names})" if source else names)
    return f"{support.kind}: {'; '.join(groups)}"


def by_paper(audit: Audit) -> dict[str, Audit]:
    """The part of an audit that concerns each paper, in their order."""
    parts: defaultdict[str, Audit] = defaultdict(lambda: Audit(affects=audit.affects))
    for paper in audit.papers:
        parts[paper.name].papers.append(paper)
    for step in audit.steps:
        parts[step.paper].steps.append(step)
    for result in audit.results:
        parts[result.paper].results.append(result)
    return dict(parts)


def notes(part: Audit) -> list[str]:
    return list(dict.fromkeys(note for paper in part.papers for note in paper.notes))


def tally_sentence(tally: Counter[Verdict], noun: str = "step") -> str:
    """Counts what is not settled apart from what is, so that it never passes for verified."""
    total = tally.total()
    if not total:
        return "Nothing to check."
    unsettled = sum(tally[verdict] for verdict in _NOT_SETTLED)
    settled = [verdict for verdict in Verdict if tally[verdict] and verdict not in _NOT_SETTLED]
    sentence = f"{total - unsettled} of {counted(total, noun)} settled"
    if settled:
        sentence += ": " + ", ".join(_count(tally, verdict) for verdict in settled)
    if unsettled:
        counts = ", ".join(_count(tally, verdict) for verdict in _NOT_SETTLED if tally[verdict])
        sentence += f". Not settled: {counts}"
    return sentence + "."


def _count(tally: Counter[Verdict], verdict: Verdict) -> str:
    if verdict in (Verdict.GAP, Verdict.ERROR):
        return counted(tally[verdict], verdict)
    return f"{tally[verdict]} {verdict}"


def without_restatements(audit: Audit) -> Counter[Verdict]:
    return Counter(s.verdict for s in audit.steps if not (s.remarks and s.remarks.restates))


def audit_sentence(audit: Audit) -> str:
    recorded = [step for step in audit.steps if step.confirmed_erratum and step.verdict in FAILING]
    damaged = sum(step.may_be_ocr for step in recorded)
    tally = without_restatements(audit)
    sentence = tally_sentence(tally)
    if repeats := len(audit.steps) - tally.total():
        sentence += f" Not counted: {counted(repeats, 'restatement')} of a premise."
    if errata := len(recorded) - damaged:
        are = "is a recorded erratum" if errata == 1 else "are recorded errata"
        sentence += f" {counted(errata, 'failure')} {are}."
    if damaged:
        sentence += (
            f" {counted(damaged, 'other failure' if errata else 'failure')} may be OCR damage."
        )
    if dismissed := sum(bool(step.dismissed) for step in audit.steps):
        sentence += f" {counted(dismissed, 'flag')} dismissed."
    return sentence


def preface(audit: Audit) -> str:
    """What to say above the findings."""
    if failures(audit.steps):
        return FAIRNESS
    if possible_ocr_damage(audit.steps):
        return "No step was found to fail, apart from what may be OCR damage."
    return "No step was found to fail."
