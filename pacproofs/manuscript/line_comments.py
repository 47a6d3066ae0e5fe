"""Comments that are about the steps of one line, until they have met those steps."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass

from pacproofs.documents.model import Erratum
from pacproofs.manuscript.context.facts import CitedLabel
from pacproofs.notation.latex.tokens import SourcePlace

MAX_DISTANCE = 10
"""How many lines below a comment its step may stand."""


@dataclass(eq=False)
class Remark:
    """It is about its own line, or else the next of its environment that has any steps."""

    verb: str
    place: SourcePlace
    only: int = 0
    """Which of the line's steps it is about, from 1; all of them if 0."""
    reason: str = ""
    citation: CitedLabel | None = None
    erratum: Erratum | None = None
    written_at: SourcePlace | None = None
    """If it comes from a context file."""
    line: int = 0
    """The line of its steps, once one has been met."""
    seen: int = 0

    @property
    def is_met(self) -> bool:
        return self.seen >= max(self.only, 1)


class Directives:
    def __init__(self) -> None:
        self.waiting: list[Remark] = []

    def meet(self, place: SourcePlace, verbs: Container[str]) -> list[Remark]:
        """The remarks on the next thing at this place. Each keeps to the first line it meets."""
        met = []
        for remark in [remark for remark in self.waiting if remark.verb in verbs]:
            if place.file != remark.place.file or place.line < remark.place.line:
                continue
            if not remark.line and place.line > remark.place.line + MAX_DISTANCE:
                continue
            remark.line = remark.line or place.line
            if place.line == remark.line:
                remark.seen += 1
                met += [remark] if remark.only in (0, remark.seen) else []
            elif remark.is_met:
                self.waiting.remove(remark)
        return met

    def expire(self, kept: Container[Remark] = ()) -> list[Remark]:
        """End all others. Those that never met a step are returned."""
        unmet = [remark for remark in self.waiting if remark not in kept and not remark.is_met]
        self.waiting = [remark for remark in self.waiting if remark in kept]
        return unmet
