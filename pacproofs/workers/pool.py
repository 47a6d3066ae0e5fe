"""A streaming map over worker processes that can be killed.

FLINT can hang or abort inside one call, where Python's signal handlers do not run. So every task
runs in another process, under a time limit and a memory cap, and a fault costs that task alone.
"""

from __future__ import annotations

import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import wait
from time import monotonic
from typing import Any, Generic, Self, TypeVar

from pacproofs.workers.process import QUICK, Lost, Message, can_fork, checkpoint, death, launch

__all__ = ["WAIT", "Done", "Lost", "Wait", "Workers", "checkpoint"]

Task = TypeVar("Task")
Result = TypeVar("Result")

MEMORY = 2 * 2**30
"""The bytes that a worker may allocate."""
LOOKAHEAD = 2000
"""How many results may wait behind a slow one, for each worker."""
QUEUE_DEPTH = 4
QUEUE_BYTES = 6000
"""What is queued fits any system's pipe, so sending to a busy worker never blocks."""
SLOW = 0.25
"""After these seconds of silence a replacement is prepared, where starting one is slow."""


@dataclass(frozen=True)
class Done(Generic[Result]):
    """Stands in the stream of tasks for a result that needs no worker."""

    result: Result


class Wait:
    """Stands in the stream of tasks for: draw no more until another result has been yielded."""


WAIT = Wait()


@dataclass(slots=True, eq=False)
class _Job:
    task: Any
    timeout: float
    payload: bytes = b""
    result: Any = None
    """The last checkpoint, until the job is finished."""
    finished: bool = False


def _packed(function: Callable[[Any], Any], task: Any, timeout: float) -> _Job:
    try:
        return _Job(task, timeout, pickle.dumps((function, task)))
    except RecursionError:
        lost = Lost("a formula is nested too deeply", timed_out=False, seconds=0.0)
        return _Job(task, timeout, result=lost, finished=True)


def _first_finished(jobs: Iterable[_Job]) -> _Job | None:
    return next((job for job in jobs if job.finished), None)


class _Worker:
    """A process and the jobs sent to it, of which it is running the first."""

    def __init__(self, preload: Sequence[str], memory: int) -> None:
        self.process, self.pipe = launch(preload, memory)
        self.jobs: deque[_Job] = deque()
        self.ready = self.quick = self.dead = False
        self.started = self.deadline = float("inf")

    def can_queue(self, job: _Job, *, alone: bool) -> bool:
        """Behind a slow task, only if no other worker could get to it sooner."""
        if not (self.quick or alone) or len(self.jobs) >= QUEUE_DEPTH:
            return False
        return len(job.payload) + sum(len(other.payload) for other in self.jobs) < QUEUE_BYTES

    def send(self, job: _Job) -> bool:
        try:
            self.pipe.send_bytes(job.payload)
        except OSError:
            if self.ready:
                return False
        self.jobs.append(job)
        if len(self.jobs) == 1:
            self.start_clock()
        return True

    def start_clock(self) -> None:
        self.started = monotonic()
        running = self.ready and self.jobs
        self.deadline = self.started + self.jobs[0].timeout if running else float("inf")

    def receive(self) -> None:
        try:
            message, value, seconds = self.pipe.recv()
        except (EOFError, OSError):
            self.process.join()
            self.lose(death(self.process.exitcode))
            return
        if message == Message.READY:
            self.ready = True
            self.start_clock()
        elif message == Message.CHECKPOINT:
            self.jobs[0].result = value
            self.deadline = self.deadline if seconds is None else monotonic() + seconds
        elif message == Message.FAULT:
            self.lose(value)
        else:
            job = self.jobs.popleft()
            job.result, job.finished, self.quick = value, True, seconds < QUICK
            self.start_clock()

    def lose(self, cause: str, *, timed_out: bool = False) -> None:
        if self.jobs:
            job = self.jobs.popleft()
            seconds = max(monotonic() - self.started, 0.0)
            job.result, job.finished = Lost(cause, timed_out, seconds, job.result), True
        self.kill()

    def kill(self) -> None:
        self.dead = True
        self.process.kill()
        self.pipe.close()


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Up to `jobs` processes (by default one a core), started when needed and kept until closed.

    `preload` names modules that a worker holds before its first task, so that neither that task
    nor the one after a fault is charged for them. Run one `map` at a time.
    """

    def __init__(
        self, jobs: int | None = None, *, preload: Sequence[str] = (), memory: int = MEMORY
    ) -> None:
        self.jobs = jobs or cores()
        self._settings = (tuple(preload), memory)
        self._active: list[_Worker] = []
        self._spare: _Worker | None = None
        self._killed: list[_Worker] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop every process. A later `map` starts new ones."""
        workers = [*self._active, *self._killed, *filter(None, [self._spare])]
        self._active, self._killed, self._spare = [], [], None
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.process.join()

    def map(
        self,
        function: Callable[[Task], Result],
        tasks: Iterable[Task | Done[Result] | Wait],
        timeout: float,
        *,
        in_order: bool = True,
    ) -> Generator[tuple[Any, Result | Lost], None, None]:
        """Yield `(task, function(task))` in order, each as soon as it and all before it are known.

        Tasks are drawn as workers have room. The function, tasks and results are pickled. A task
        that passes `timeout` seconds, raises, or takes its worker down has a `Lost` for a result.
        If not `in_order`, each comes as soon as it is known, and none is queued behind another.
        """
        source = iter(tasks)
        order: deque[_Job] = deque()
        unsent: deque[_Job] = deque()
        exhausted = waiting = False
        try:
            while order or not exhausted:
                if unsent and self._send(unsent[0], may_queue=in_order):
                    unsent.popleft()
                elif job := _first_finished(islice(order, 1) if in_order else order):
                    order.remove(job)
                    waiting = False
                    yield job.task, job.result
                elif unsent or exhausted or waiting or len(order) >= LOOKAHEAD * self.jobs:
                    self._collect(unsent)
                elif (task := next(source, source)) is source:
                    exhausted = True
                elif isinstance(task, Wait):
                    waiting = bool(order)
                elif isinstance(task, Done):
                    order.append(_Job(task, timeout, result=task.result, finished=True))
                else:
                    order.append(job := _packed(function, task, timeout))
                    unsent += [] if job.finished else [job]
        finally:
            if any(not job.finished for job in order):
                self.close()

    def _send(self, job: _Job, *, may_queue: bool) -> bool:
        """Hand a job to an idle worker, else to a new one, else to the shortest queue."""
        if len(self._active) < self.jobs and all(worker.jobs for worker in self._active):
            self._active.append(self._spare or _Worker(*self._settings))
            self._spare = None
        willing = [
            worker
            for worker in self._active
            if not worker.jobs or (may_queue and worker.can_queue(job, alone=self.jobs == 1))
        ]
        return bool(willing) and min(willing, key=lambda worker: len(worker.jobs)).send(job)

    def _collect(self, unsent: deque[_Job]) -> None:
        """Wait for a message or a deadline. Jobs queued at a dead worker go back to `unsent`."""
        patience = min(worker.deadline for worker in self._active) - monotonic()
        speaking = wait([worker.pipe for worker in self._active], min(max(patience, 0), SLOW))
        for worker in list(self._active):
            if worker.pipe in speaking:
                worker.receive()
            elif monotonic() >= worker.deadline:
                limit = round(worker.deadline - worker.started, 2)
                worker.lose(f"stopped at the time limit of {limit:g} s", timed_out=True)
            elif worker.ready and not speaking and not self._spare and not can_fork():
                self._spare = _Worker(*self._settings)
            if worker.dead:
                unsent.extendleft(reversed(worker.jobs))
                self._active.remove(worker)
                self._killed = [old for old in self._killed if old.process.is_alive()] + [worker]
