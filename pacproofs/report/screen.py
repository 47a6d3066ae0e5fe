"""Lines on a terminal.

It writes its few colours itself: a markup library would take longer to load than a proof takes.
"""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable
from textwrap import wrap
from typing import TextIO

from pacproofs.audit.results import FAILING, UNSETTLED, Standing, StepResult
from pacproofs.outcome import Verdict
from pacproofs.report import findings
from pacproofs.report.phrases import Phrase, Verbatim, as_text, visible

BOLD, DIM, _RED, _GREEN, _YELLOW, _BLUE = "1", "2", "1;31", "1;32", "1;33", "1;34"
COLOURS: dict[str, str] = {
    **dict.fromkeys((*FAILING, Verdict.ERROR, Standing.FALSE, Standing.REPAIRED), _RED),
    **dict.fromkeys((*UNSETTLED, Verdict.FOLLOWS, Standing.OPEN, Standing.UNCHECKED), _YELLOW),
    Verdict.GAP: _YELLOW,  # it may well be true, and must not look like a refutation
    **dict.fromkeys((Verdict.PROVED, Standing.HOLDS), _GREEN),
    **dict.fromkeys((Verdict.ASSUMED, Standing.ASSUMED), _BLUE),
}
MARGIN = 12


class Screen:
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
        place = self.paint(visible(findings.place(step)), DIM) if step.file else ""
        self.line(
            f"{self.paint(f'{word:<9}', COLOURS[step.verdict])} {visible(title):<58}  {place}"
        )

    def row(self, row: findings.Row) -> None:
        verbatim = any(isinstance(piece, Verbatim) for piece in row.phrase)
        self.hanging(
            f"  {row.label}".ljust(MARGIN), DIM, "  " * row.depth + as_text(row.phrase), verbatim
        )

    def step(self, step: StepResult, affects: Iterable[str] = ()) -> None:
        self.heading(step, step.verdict.upper())
        for row in findings.rows(step, affects):
            self.row(row)

    def brief(self, step: StepResult, *phrases: Phrase) -> None:
        """A step that needs no action."""
        self.heading(step, step.verdict)
        for text in filter(None, map(as_text, phrases)):
            self.hanging(" " * MARGIN, DIM, text)
