"""Waiting for the files of an audit to be saved."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from time import sleep

from pacproofs.documents.model import Document
from pacproofs.documents.recognition import CONTEXT_SUFFIX

PAUSE = 0.25
"""The seconds between two looks at the files."""
_NEW = ("[!.]*.tex", f"[!.]*{CONTEXT_SUFFIX}")
_CLEAR = "\x1b[2J\x1b[H"


class Watch:
    """It notes the files before they are checked, so that a save during the audit counts."""

    def __init__(self, sources: Sequence[str], documents: Sequence[Document]) -> None:
        self._files = [*sources, *(file for each in documents for file in each.sources)]
        self._folders = {Path(file).parent for file in self._files}
        self._folders.update(Path(source) for source in sources if os.path.isdir(source))
        self._before = self._state()

    def wait(self) -> None:
        sys.stdout.flush()
        print("Waiting for a save. Ctrl-C ends.", file=sys.stderr, flush=True)
        while (now := self._state()) == self._before:
            sleep(PAUSE)
        # An editor may save in several writes.
        while now != self._before:
            sleep(PAUSE)
            self._before, now = now, self._state()
        if sys.stdout.isatty():
            print(_CLEAR, end="", flush=True)

    def _state(self) -> tuple[object, ...]:
        """A source that is new beside the others may be one that was missing."""
        beside = {file for folder in self._folders for new in _NEW for file in folder.glob(new)}
        return beside, [_stamp(file) for file in self._files if not os.path.isdir(file)]


def _stamp(file: str) -> tuple[int, int] | None:
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
