"""A line of progress on standard error, shown only on a terminal and only in a long run."""

from __future__ import annotations

import sys
from time import monotonic
from typing import Self

QUIET = 0.5
"""The seconds before the line first appears."""
REFRESH = 0.1
BAR = 24


class Progress:
    def __init__(self, total: int | None, unit: str) -> None:
        self._total, self._unit = total, unit
        self._done = self._width = 0
        self._start = monotonic()
        self._due = self._start + QUIET if sys.stderr.isatty() else float("inf")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def advance(self) -> None:
        self._done += 1
        now = monotonic()
        if now >= self._due:
            self._due = now + REFRESH
            tally = str(self._done)
            if self._total:
                filled = "#" * (BAR * self._done // self._total)
                tally = f"[{filled:-<{BAR}}] {self._done}/{self._total}"
            line = f"{tally} {self._unit}, {now - self._start:.0f} s"
            self._width = len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def announce(self, line: str) -> None:
        """Print a line above the bar, so that a long run need not be waited out."""
        if sys.stderr.isatty() and monotonic() >= self._start + QUIET:
            self.clear()
            print(line, file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Erase the line, so that something else can be printed."""
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width, self._due = 0, 0.0
