"""The findings as a referee would paste them. The text holds no times, so it repeats exactly."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from pacproofs.audit.results import Audit, StepResult
from pacproofs.outcome import Verdict
from pacproofs.report import findings, summary
from pacproofs.report.phrases import Phrase, Piece, as_text, visible

# A sign with a space after it opens nothing, and neither does an underscore inside a word.
_MARKUP = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|[<&](?! )|(?<! )>")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_OPEN = (Verdict.GAP, Verdict.TESTED, Verdict.FOLLOWS)


def markdown(audit: Audit) -> str:
    steps = {step.id: step for step in audit.steps}
    blocks = [
        block
        for paper, part in summary.by_paper(audit).items()
        for block in _paper(paper, part, steps)
    ]
    return "\n\n".join(blocks or [summary.audit_sentence(audit)]) + "\n"


def _text(text: str) -> str:
    return _MARKUP.sub(lambda sign: _ENTITIES.get(sign[0], f"\\{sign[0]}"), visible(text))


def _code(text: str) -> str:
    """A code span, whose fence is longer than any run of backticks in it."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * ("`" in text)
    return f"{fence}{padding}{' '.join(text.split())}{padding}{fence}"


def _piece(piece: Piece) -> str:
    return _text(piece) if isinstance(piece, str) else _code(as_text([piece]))


def _phrase(phrase: Phrase) -> str:
    return "".join(map(_piece, phrase))


def _paper(paper: str, part: Audit, steps: Mapping[str, StepResult]) -> Iterator[str]:
    yield f"# Findings: {_text(paper)}"
    for title in dict.fromkeys(source.title for source in part.papers if source.title):
        yield f"Paper: {_text(title)}"
    yield f"Checked with pacproofs. {summary.audit_sentence(part)}"
    for note in summary.notes(part):
        yield f"Note: {_text(note)}"
    if part.results:
        yield "## Standing of each result"
        yield "\n".join(_standings(part, steps))
    yield "## Findings"
    yield summary.preface(part)
    for number, step in enumerate(findings.failures(part.steps), 1):
        yield f"### {number}. {_text(findings.name(step))}"
        yield _details(step, part)
    yield from _apart("Gaps", summary.GAPS, findings.gaps(part.steps), part)
    damaged = findings.possible_ocr_damage(part.steps)
    yield from _apart("Possible OCR damage", summary.OCR_DAMAGE, damaged, part)
    if unsettled := findings.others(part.steps, *_OPEN):
        yield "## Neither proved nor refuted"
        yield "\n".join(
            _brief(step, step.message or findings.MEANINGS[step.verdict]) for step in unsettled
        )
    if assumed := findings.others(part.steps, Verdict.ASSUMED):
        yield "## Assumed, and not proved here"
        yield "\n".join(_brief(step, step.assumed, step.evidence) for step in assumed)
    if unread := findings.others(part.steps, Verdict.UNREAD):
        yield "## Not read, and so not checked"
        yield "\n".join(_brief(step, step.message) for step in unread)


def _apart(heading: str, preface: str, steps: list[StepResult], part: Audit) -> Iterator[str]:
    if steps:
        yield from (f"## {heading}", preface)
    for step in steps:
        yield f"### {_text(findings.name(step))}"
        yield _details(step, part)


def _standings(part: Audit, steps: Mapping[str, StepResult]) -> Iterator[str]:
    for result in part.results:
        yield f"- {_strong(result.name)} {_text(result.summary)}"
        for support in summary.supports(result, steps):
            yield f"  - {_text(summary.support_sentence(support))}"


def _strong(text: str) -> str:
    return f"**{_text(text).strip()}**"


def _details(step: StepResult, part: Audit) -> str:
    remark = findings.remark(step)
    verdict = f"**{step.verdict.capitalize()}**: {findings.MEANINGS[step.verdict]}"
    lines = [
        verdict + (f" ({remark})" if remark else "") + f". {_code(visible(findings.place(step)))}",
        "",
    ]
    for label, phrase, _ in findings.rows(step, part.affects.get(step.id, ())):
        lines.append(f"- {label.capitalize()}: {_phrase(phrase)}")
    return "\n".join(lines)


def _brief(step: StepResult, *grounds: str) -> str:
    said = _phrase(findings.brief(step))
    reasons = _text("; ".join(filter(None, grounds)))
    return f"- {_strong(findings.name(step))}: " + " — ".join(filter(None, (said, reasons)))
