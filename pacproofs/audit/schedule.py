"""The order of work: a step is ready once all that it may rest on is settled.

Each step of a manuscript may rest on the one before, so a worker with nothing to do begins one
that is not ready, on a forecast. Its answer counts only if the task turns out to be the same.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable, Iterator
from heapq import heappop, heappush

from pacproofs.audit.graph import Graph
from pacproofs.audit.referee.verdicts import Submission
from pacproofs.audit.tasks import Judged, Task
from pacproofs.workers.pool import WAIT, Done, Wait

Job = Task | Submission | Done[Judged]


class Schedule:
    """Of some steps and all that they need, by their positions.

    Of those that are ready, two take turns: the earliest, for which the output waits, and the one
    that begins the longest chain, so that no worker is left to finish that alone.
    """

    def __init__(self, graph: Graph, goals: Iterable[int], settled: Container[int]) -> None:
        self._missing: dict[int, int] = {}
        """For each step that is not finished, how many of its needs are not."""
        self._waiting: dict[int, list[int]] = defaultdict(list)
        stack = [position for position in goals if position not in settled]
        while stack:
            if (position := stack.pop()) not in self._missing:
                needs = [at for at in graph.vertices[position].needs if at not in settled]
                self._missing[position] = len(needs)
                stack += needs
                for need in needs:
                    self._waiting[need].append(position)
        self._chains = self._chain_lengths(graph)
        self._ready: set[int] = set()
        self._queues: deque[list[tuple[int, int]]] = deque([[], []])
        self._by_place, self._by_chain = self._queues
        for position in (at for at, count in self._missing.items() if not count):
            self._offer(position)
        self._ahead = (
            position
            for position in sorted(self._missing)
            if self._missing.get(position) and graph.vertices[position].step.surroundings
        )

    def _chain_lengths(self, graph: Graph) -> dict[int, int]:
        """In a manuscript, forecasts cut the chains."""
        lengths: dict[int, int] = {}
        for position in sorted(self._missing, key=graph.ranks.__getitem__, reverse=True):
            later = () if graph.vertices[position].document.manuscript else self._waiting[position]
            lengths[position] = 1 + max((lengths.get(at, 0) for at in later), default=0)
        return lengths

    def _offer(self, position: int) -> None:
        self._ready.add(position)
        heappush(self._by_place, (0, position))
        heappush(self._by_chain, (-self._chains[position], position))

    @property
    def is_finished(self) -> bool:
        return not self._missing

    def take(self) -> int | None:
        self._queues.rotate()
        while self._ready:
            _, position = heappop(self._queues[0])
            if position in self._ready:
                self._ready.remove(position)
                return position
        return None

    def look_ahead(self) -> int | None:
        """The next step of a manuscript that is not ready. None is given twice."""
        return next(self._ahead, None)

    def finish(self, position: int) -> None:
        del self._missing[position]
        for other in self._waiting.pop(position, ()):
            self._missing[other] -= 1
            if not self._missing[other]:
                self._offer(other)


class Dispatch:
    """The stream of tasks for the workers, and which of their answers count."""

    def __init__(self, schedule: Schedule, task_for: Callable[[int], Job]) -> None:
        """`task_for` takes each step that is not yet settled to come out as most steps do."""
        self._schedule, self._task_for = schedule, task_for
        self.may_forecast = True
        self._positions: dict[int, int] = {}
        """Of the tasks that are out, by their identities."""
        self._forecasts: dict[int, Job] = {}
        self._early: dict[int, Judged] = {}
        """The answers to forecasts, until their steps are ready."""
        self._binding: dict[int, Job] = {}

    def __iter__(self) -> Iterator[Job | Wait]:
        while not self._schedule.is_finished:
            if (position := self._schedule.take()) is not None:
                job = self._when_ready(position)
            elif self.may_forecast and (position := self._schedule.look_ahead()) is not None:
                job = self._forecasts[position] = self._task_for(position)
            else:
                yield WAIT
                continue
            if id(job) not in self._positions:
                self._positions[id(job)] = position
                yield job

    def _when_ready(self, position: int) -> Job:
        job = self._task_for(position)
        forecast, answer = self._forecasts.pop(position, None), self._early.pop(position, None)
        if forecast is not None and forecast == job:
            job = Done(answer) if answer else forecast
        self._binding[position] = job
        return job

    def settles(self, job: Job, answer: Judged) -> int | None:
        """The position of the step, if the answer is the one that counts."""
        position = self._positions.pop(id(job))
        if self._binding.get(position) is job:
            del self._binding[position]
            return position
        if self._forecasts.get(position) is job:
            self._early[position] = answer
        return None
