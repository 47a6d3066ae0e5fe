"""What a move asks of the search that calls it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Protocol

from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.terms import Term
from pacproofs.prover.plans import Plan


class Deducer(Protocol):
    def prove(self, goal: Goal) -> Proof | None:
        """The full search on a side goal, one level deeper."""

    def is_spent(self) -> bool:
        """Whether the work for the present goal has run out."""

    def is_plausible(self, goal: Goal) -> bool:
        """Cheap: with its opaque terms as variables, the goal is not seen false at samples."""

    def written_arrays(self) -> list[Term]:
        """Those whose norms or inner products the author takes. Simplification forgets them."""

    def charge(self, units: int) -> None:
        """Count work against the budget."""


Move = Callable[[Deducer, Goal], Iterator[Plan]]
"""Each plan has its side goals closed, and leaves at most one goal open: the same goal with more
facts, or rewritten. Nothing that is known is yielded again, and the surest plans come first."""
