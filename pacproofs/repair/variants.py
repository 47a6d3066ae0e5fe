"""What a repair is."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from flint import fmpq

from pacproofs.kernel.claims import Claim

Kind = Literal["range", "constant", "relation", "condition", "rounding"]


@dataclass(frozen=True)
class Repair:
    """A proved variant of a claim."""

    claim: Claim
    kind: Kind
    sentence: str
    """What changed, such as "holds for ε ≤ 0.398406; fails from 0.398407"."""
    threshold: tuple[fmpq, fmpq] | None = None
    """Encloses the sharp value: the kernel proved the claim at one end and refuted the other."""
    certificate: Mapping[str, Any] | None = None


class Proposal(NamedTuple):
    """A variant in which a quick search finds no fault."""

    distance: float
    """How far it is from the original: about 0 for a last digit, and 1 for a different claim."""
    kind: Kind
    prove: Callable[[], Repair | None]
