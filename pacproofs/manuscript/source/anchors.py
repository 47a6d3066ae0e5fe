"""Quotations that find a line again after edits elsewhere. Spaces and comments do not count."""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import accumulate
from pathlib import Path

from pacproofs.documents.recognition import MARKDOWN

MOST_LINES = 30
"""Of a quotation that is made here."""

_COMMENT = re.compile(r"(?<!\\)((?:\\\\)*)%.*")


class Quotable:
    """The text of one file."""

    def __init__(self, path: Path, text: str) -> None:
        self._has_comments = path.suffix.lower() not in MARKDOWN
        self._lines = [self._spoken(line) for line in text.split("\n")]
        packed = [line.replace(" ", "") for line in self._lines]
        self._text, self._ends = "".join(packed), list(accumulate(map(len, packed)))

    def _spoken(self, line: str) -> str:
        return " ".join((_COMMENT.sub(r"\1", line) if self._has_comments else line).split())

    def lines_of(self, quotation: str) -> list[int]:
        """The line on which each occurrence ends."""
        wanted = re.escape(self._spoken(quotation).replace(" ", ""))
        found = re.finditer(f"(?=({wanted}))", self._text) if wanted else ()
        return list(dict.fromkeys(bisect_left(self._ends, each.end(1)) + 1 for each in found))

    def quotation(self, line: int) -> str:
        """The line, with as many before it as tell it from all others. Empty if none do."""
        for first in range(line - 1, max(line - 1 - MOST_LINES, -1), -1):
            quotation = " ".join(filter(None, self._lines[first:line]))
            if self.lines_of(quotation) == [line]:
                return quotation
        return ""
