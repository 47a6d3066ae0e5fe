"""What earlier audits found. It saves searches, and the kernel replays each proof in it."""

from __future__ import annotations

from contextvars import ContextVar
from typing import Any, Protocol


class Answers(Protocol):
    """The cache as a search sees it. A run without one never loads `store`."""

    def get(self, question: bytes) -> Any: ...

    def put(self, question: bytes, answer: object) -> None: ...


in_use: ContextVar[Answers | None] = ContextVar("in_use", default=None)
"""Set by `store.caching`, while a worker settles one step."""
