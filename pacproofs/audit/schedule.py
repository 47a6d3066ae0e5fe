"""The order of work: a step is ready once all that it may rest on is settled."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable
from heapq import heappop, heappush

from pacproofs.audit.graph import Graph


class Schedule:
    """Of some steps and all that they need, by their positions. The earliest ready one is next."""

    def __init__(self, graph: Graph, goals: Iterable[int], settled: Container[int]) -> None:
        self._missing: dict[int, int] = {}
        self._waiting: dict[int, list[int]] = defaultdict(list)
        stack = [position for position in goals if position not in settled]
        while stack:
            if (position := stack.pop()) not in self._missing:
                needs = [at for at in graph.vertices[position].needs if at not in settled]
                self._missing[position] = len(needs)
                stack += needs
                for need in needs:
                    self._waiting[need].append(position)
        self._ready = sorted(position for position, count in self._missing.items() if not count)

    def __len__(self) -> int:
        return len(self._missing)

    @property
    def has_ready(self) -> bool:
        return bool(self._ready)

    def take(self) -> int:
        return heappop(self._ready)

    def finish(self, position: int) -> None:
        for other in self._waiting.pop(position, ()):
            self._missing[other] -= 1
            if not self._missing[other]:
                heappush(self._ready, other)
