"""What the user may ask of a run."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pacproofs.cache.store import Cache


@dataclass(frozen=True)
class Options:
    timeout: float = 30.0
    """Seconds for each step."""
    repair: bool = True
    """Whether to search for repairs of what fails. That has a time limit of its own."""
    certify: bool = False
    examples: int | None = None
    """Examples for Hypothesis on every step. By default it runs only on those not proved."""
    cache: Cache | None = None

    @property
    def soft_limit(self) -> float:
        """When a search should give up, so that it can still say where it got stuck."""
        return 0.9 * self.timeout
