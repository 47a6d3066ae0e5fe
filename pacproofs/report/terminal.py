"""The report in a terminal: of one step, of chosen steps, or of a whole audit in full."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TextIO

from pacproofs.audit.results import Audit, NumberedResult, StepResult
from pacproofs.outcome import Verdict
from pacproofs.report import findings, summary
from pacproofs.report.phrases import visible
from pacproofs.report.screen import BOLD, COLOURS, MARGIN, Screen

_OPEN = (Verdict.GAP, Verdict.TESTED, Verdict.UNREAD, Verdict.FOLLOWS)


def print_audit(audit: Audit, file: TextIO | None = None) -> None:
    """Every result and every step, the failures first."""
    screen, steps = Screen(file), {step.id: step for step in audit.steps}
    for paper, part in summary.by_paper(audit).items():
        notes = summary.notes(part)
        if part.results or notes:
            screen.line(screen.paint(visible(paper), BOLD))
            for note in notes:
                screen.row(findings.Row("note", [note]))
            for result in part.results:
                _standing(screen, result, steps)
            screen.line()
    failing = findings.findings(audit.steps) + findings.possible_ocr_damage(audit.steps)
    unsettled = findings.others(audit.steps, *_OPEN)
    for step in failing + unsettled:
        screen.step(step, audit.affects.get(step.id, ()))
        screen.line()
    for step in findings.others(audit.steps, Verdict.ASSUMED):
        grounds = "; ".join(filter(None, (step.assumed, step.evidence)))
        screen.brief(step, findings.formula(step), [grounds])
    for step in findings.others(audit.steps, Verdict.PROVED):
        screen.brief(step, findings.formula(step))
    screen.line(screen.paint(summary.audit_sentence(audit), BOLD))


def print_chosen(audit: Audit, under: Iterable[StepResult]) -> None:
    """An audit of a few steps, each in full. `under` holds all that they rest on."""
    screen, steps = Screen(None), {step.id: step for step in under}
    for step in audit.steps:
        if step.states:
            _standing(screen, step.states, steps)
            screen.line()
    for step in audit.steps:
        screen.step(step, audit.affects.get(step.id, ()))
        screen.line()
    screen.line(screen.paint(summary.audit_sentence(audit), BOLD))


def _standing(screen: Screen, result: NumberedResult, steps: Mapping[str, StepResult]) -> None:
    under = map(summary.support_sentence, summary.supports(result, steps))
    text = f"{result.name} {result.summary}" + "".join(f" [{words}]" for words in under)
    screen.hanging(f"  {result.standing}".ljust(MARGIN), COLOURS[result.standing], visible(text))


def print_step(step: StepResult, file: TextIO | None = None, *, explain: bool = False) -> None:
    """With `explain`, the proofs that its certificates hold are given too."""
    screen = Screen(file)
    screen.step(step)
    if explain:
        from pacproofs.report.explain import proof_rows

        for row in proof_rows(step):
            screen.row(row)


def print_tally(tally: Counter[Verdict], file: TextIO | None = None) -> None:
    """The last line of a batch."""
    screen = Screen(file)
    screen.line(screen.paint(summary.tally_sentence(tally, "claim"), BOLD))
