"""A process whose lines of output are timed as they arrive."""

from __future__ import annotations

import contextlib
import os
import queue
import resource
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from typing import ClassVar

clock = time.monotonic


class Child:
    """A process whose output is read line by line, each line with its time of arrival."""

    running: ClassVar[set[Child]] = set()

    def __init__(self, command: Sequence[str], own_group: bool = True) -> None:
        self.own_group = own_group
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            errors="replace",
            start_new_session=own_group,
        )
        self.running.add(self)
        self.lines: queue.Queue[tuple[float, str | None]] = queue.Queue()
        self.arrival = clock()
        threading.Thread(target=self._pump, daemon=True).start()

    def _pump(self) -> None:
        assert self.process.stdout
        with self.process.stdout as stream:
            for line in stream:
                self.lines.put((clock(), line))
        self.lines.put((clock(), None))

    def limit(self, kind: int, amount: int) -> None:
        with contextlib.suppress(ProcessLookupError):
            resource.prlimit(self.process.pid, kind, (amount, amount))

    def write(self, line: str) -> None:
        assert self.process.stdin
        with contextlib.suppress(BrokenPipeError):  # the next read reports it
            print(line, file=self.process.stdin, flush=True)

    def read(self, deadline: float) -> str:
        try:
            self.arrival, line = self.lines.get(timeout=max(0, deadline - clock()))
        except queue.Empty:
            raise TimeoutError("time limit") from None
        if line is None:
            raise EOFError("the process ended")
        return line

    def kill(self) -> None:
        if self.process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                (os.killpg if self.own_group else os.kill)(self.process.pid, signal.SIGKILL)
            self.process.wait()
        self.running.discard(self)
