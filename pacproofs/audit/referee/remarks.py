"""What is said of a manuscript's step besides its verdict."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from pacproofs.documents.surroundings import Condition, Guess
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import Term


class Need(NamedTuple):
    """What a step that is not proved would need."""

    kind: Literal["condition", "correction", "beyond reach"]
    condition: Term | None = None
    """With which it follows."""
    comment: str = ""
    """To paste after `% pacproofs:`."""
    line: int = 0
    """Of the slip whose correction it needs."""
    edited: Relation | None = None
    """The step as that correction leaves it, if it has to change too."""


class Evidence(StrEnum):
    """Of a slip, the strongest first."""

    FALSE = "false in the usual regime"
    MISMATCH = "mismatch with the proof"
    NEAR_MISS = "near miss"
    CONTRADICTION = "contradiction"
    ILL_FORMED = "ill-formed"
    NO_IDENTITY = "false identity"
    LIKELY_MISS = "near miss in examples"
    MISCOPY = "miscopied part"

    @property
    def reason(self) -> str:
        return _REASONS[self]


_REASONS = {
    Evidence.FALSE: "it fails at values that meet all that the text says of its symbols",
    Evidence.MISMATCH: "it is one small edit away from what its proof gives",
    Evidence.NEAR_MISS: "it follows after one small edit, and not as printed",
    Evidence.CONTRADICTION: "the reverse follows from its premises",
    Evidence.ILL_FORMED: "it has no meaning as printed",
    Evidence.NO_IDENTITY: "its sides are formulas in the same letters, and they differ",
    Evidence.MISCOPY: "a part is copied with one change, which alters its value",
    Evidence.LIKELY_MISS: "it fails in examples, and in none after one small edit",
}


@dataclass(frozen=True)
class Suspicion:
    evidence: Evidence
    edit: str = ""
    """Such as "with 4 in place of 2"."""
    edited: Relation | None = None
    """The step after that edit, with which it follows, or at least holds in examples."""
    countermodel: Mapping[str, Any] | None = None
    """The certificate that the step, or an equation between two of its parts, fails somewhere."""


@dataclass(frozen=True)
class Remarks:
    source: str = ""
    """The step as the author wrote it."""
    premises: tuple[Condition, ...] = ()
    """Those that the verdict used."""
    guesses: tuple[Guess, ...] = ()
    """That the reading of the step, or of those premises, rests on."""
    declarations: tuple[str, ...] = ()
    """The conditions from comments that it rests on, itself or through other steps."""
    needs: Need | None = None
    suspicion: Suspicion | None = None
    restates: bool = False
    """Whether it only repeats a premise, so that nothing was checked."""
