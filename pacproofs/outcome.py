"""Verdicts, and what comes with them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from pacproofs.kernel.claims import Point
from pacproofs.kernel.models import Model
from pacproofs.kernel.terms import Term

if TYPE_CHECKING:
    from pacproofs.kernel.theorems import Theorem


class Verdict(StrEnum):
    PROVED = "proved"
    FOLLOWS = "follows"
    SUSPECT = "suspect"
    REFUTED = "refuted"
    UNDEFINED = "undefined"
    VACUOUS = "vacuous"
    GAP = "gap"
    TESTED = "tested"
    ASSUMED = "assumed"
    UNREAD = "unread"
    ERROR = "error"


@dataclass(frozen=True)
class Outcome:
    """What is known about one claim."""

    verdict: Verdict
    witness: Point | None = None
    """Where a refuted claim is false, or an undefined one has no value."""
    link: int = 0
    """Which relation of the chain fails at the witness."""
    fault: Term | None = None
    """The subterm that has no value at the witness."""
    certificate: Mapping[str, Any] | None = None
    """JSON data that `kernel.certificates.replay` accepts, if it was asked for."""
    message: str = ""
    """For `tested`: the points tried, the smallest margin, and where the search got stuck."""
    premises: tuple[Term, ...] = ()
    """Of the claim's premises, those that its proof needs. The certificate has only these."""
    model: Model | None = None
    """Beside the witness of an opaque claim: its functions, arrays, sets and distributions."""
    values: tuple[tuple[Term, Term], ...] = ()
    """For a `gap`: values of variables and opaque terms that break the claim, and meet each
    instance of its hypotheses that was found. They are no model, so there is no certificate."""

    @classmethod
    def of(
        cls, theorem: Theorem, certificate: Mapping[str, Any] | None, fault: Term | None = None
    ) -> Outcome:
        """What the kernel has shown."""
        return cls(
            Verdict(theorem.verdict),
            theorem.witness,
            theorem.finding.link,
            fault,
            certificate,
            premises=theorem.claim.premises if theorem.witness is None else (),
            model=theorem.finding.model,
        )

    @property
    def point(self) -> Point:
        """The values of the variables, where the claim fails or has a gap."""
        return self.witness or {x.name: at for x, at in self.values if x.op == "variable"}
