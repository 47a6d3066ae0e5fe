"""What earlier audits found. It saves searches, and the kernel checks all that it gives back."""

from __future__ import annotations

from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pacproofs.cache.store import Entries

in_use: ContextVar[Entries | None] = ContextVar("in_use", default=None)
"""Set by `store.caching`, while a worker settles one step."""
