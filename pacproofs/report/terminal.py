"""The report in a terminal: failures first, then the standing of each result, then the counts.

It writes its few colours itself: a markup library would take longer to load than a proof takes.
"""

from __future__ import annotations

import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterable
from textwrap import wrap
from typing import TextIO

from pacproofs.audit.results import FAILING, UNSETTLED, Audit, Standing, StepResult
from pacproofs.outcome import Verdict
from pacproofs.report import findings, summary
from pacproofs.report.phrases import Phrase, Verbatim, as_text, visible

SHORT_AUDIT = 30
"""Proved steps are listed without being asked for if there are no more than this."""

_BOLD, _DIM, _RED, _GREEN, _YELLOW, _BLUE = "1", "2", "1;31", "1;32", "1;33", "1;34"
_COLOURS: dict[str, str] = {
    **dict.fromkeys((*FAILING, Verdict.ERROR, Standing.FALSE), _RED),
    **dict.fromkeys((*UNSETTLED, Verdict.FOLLOWS, Standing.OPEN, Standing.UNCHECKED), _YELLOW),
    **dict.fromkeys((Verdict.PROVED, Standing.HOLDS), _GREEN),
    **dict.fromkeys((Verdict.ASSUMED, Standing.ASSUMED, Standing.REPAIRED), _BLUE),
}
_MARGIN = 12


def print_audit(audit: Audit, file: TextIO | None = None, *, verbose: bool = False) -> None:
    """With `verbose`, the proved steps are listed however many they are."""
    screen = _Screen(file)
    unsettled = [
        step
        for verdict in (Verdict.GAP, Verdict.TESTED, Verdict.UNREAD, Verdict.FOLLOWS)
        for step in findings.others(audit.steps, verdict)
    ]
    failing = findings.findings(audit.steps) + findings.possible_ocr_damage(audit.steps)
    for step in failing + unsettled:
        screen.step(step, audit.affects.get(step.id, ()))
        screen.line()
    proved = findings.others(audit.steps, Verdict.PROVED)
    in_full = verbose or len(proved) <= SHORT_AUDIT
    for step in findings.others(audit.steps, Verdict.ASSUMED):
        grounds = "; ".join(filter(None, (step.assumed, step.evidence)))
        screen.brief(step, findings.brief(step) * in_full, [grounds])
    for step in proved * in_full:
        screen.brief(step, findings.brief(step))
    screen.standings(audit)
    screen.line(screen.paint(summary.audit_sentence(audit), _BOLD))
    if not in_full:
        screen.line(screen.paint(f"--verbose lists the {len(proved)} proved steps.", _DIM))


def print_step(step: StepResult, file: TextIO | None = None, *, explain: bool = False) -> None:
    """With `explain`, the proofs that its certificates hold are given too."""
    screen = _Screen(file)
    screen.step(step)
    if explain:
        from pacproofs.report.explain import proof_rows

        for row in proof_rows(step):
            screen.row(row)


def print_tally(tally: Counter[Verdict], file: TextIO | None = None) -> None:
    """The last line of a batch."""
    screen = _Screen(file)
    screen.line(screen.paint(summary.tally_sentence(tally, "claim"), _BOLD))


class _Screen:
    """Colours and wraps for a terminal only, so that a pipe gets one whole line for each fact."""

    def __init__(self, file: TextIO | None) -> None:
        self.file = file or sys.stdout
        self.width = shutil.get_terminal_size().columns if self.file.isatty() else 0
        declined = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        self.coloured = self.file.isatty() and not declined

    def paint(self, text: str, colour: str) -> str:
        return f"\x1b[{colour}m{text}\x1b[0m" if self.coloured else text

    def line(self, text: str = "") -> None:
        self.file.write(text.rstrip() + "\n")

    def hanging(self, lead: str, colour: str, text: str, verbatim: bool = False) -> None:
        """Text to the right of a coloured lead. Its own indent is kept on each wrapped line."""
        room = self.width - len(lead)
        lines = text.split("\n")
        if room > 20 and not verbatim:
            indent = " " * (len(text) - len(text.lstrip()))
            lines = wrap(text, room, subsequent_indent=indent, break_on_hyphens=False)
        self.line(self.paint(lead, colour) + ("\n" + " " * len(lead)).join(lines))

    def heading(self, step: StepResult, word: str) -> None:
        alone = step.id == "claim" and not step.paper
        title = findings.MEANINGS[step.verdict] if alone else findings.title(step)
        if remark := findings.remark(step):
            title += f" ({remark})"
        place = self.paint(visible(findings.place(step)), _DIM) if step.file else ""
        self.line(
            f"{self.paint(f'{word:<9}', _COLOURS[step.verdict])} {visible(title):<58}  {place}"
        )

    def row(self, row: findings.Row) -> None:
        verbatim = any(isinstance(piece, Verbatim) for piece in row.phrase)
        self.hanging(
            f"  {row.label}".ljust(_MARGIN), _DIM, "  " * row.depth + as_text(row.phrase), verbatim
        )

    def step(self, step: StepResult, affects: Iterable[str] = ()) -> None:
        self.heading(step, step.verdict.upper())
        for row in findings.rows(step, affects):
            self.row(row)

    def brief(self, step: StepResult, *phrases: Phrase) -> None:
        """A step that needs no action."""
        self.heading(step, step.verdict)
        for text in filter(None, map(as_text, phrases)):
            self.hanging(" " * _MARGIN, _DIM, text)

    def standings(self, audit: Audit) -> None:
        steps = {step.id: step for step in audit.steps}
        for paper, part in summary.by_paper(audit).items():
            notes = summary.notes(part)
            if part.results or notes:
                self.line()
                self.line(self.paint(visible(paper), _BOLD))
            for note in notes:
                self.row(findings.Row("note", [note]))
            for result in part.results:
                under = summary.supports(result, steps)
                text = f"{result.name} {result.summary}" + "".join(
                    f" [{summary.support_sentence(support)}]" for support in under
                )
                lead = f"  {result.standing}".ljust(_MARGIN)
                self.hanging(lead, _COLOURS[result.standing], visible(text))
        self.line()
