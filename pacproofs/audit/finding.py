"""What a claim is settled with, and what comes of it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from time import monotonic

from pacproofs.audit.facts import Fact
from pacproofs.audit.results import Case
from pacproofs.documents.model import Quantity
from pacproofs.hints import Hint
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.terms import Term
from pacproofs.outcome import Outcome, Verdict


@dataclass(frozen=True)
class Setting:
    """What a step is settled with."""

    facts: tuple[Fact, ...]
    quantities: Mapping[str, Quantity]
    hints: tuple[Hint, ...] = ()
    deadline: float = float("inf")
    certify: bool = False
    inherit: bool = True
    """Whether the step may take on the extra hypotheses of the facts that it needs."""
    effort: float = 1.0
    trust_convergence: bool = False
    bereft: bool = False
    """Whether a step that it cites has fallen, so that a long search would be in vain."""

    @property
    def seconds(self) -> float:
        return max(self.deadline - monotonic(), 0.01)


@dataclass(frozen=True)
class Finding:
    outcome: Outcome
    claim: Claim
    """The claim that the kernel judged."""
    legend: tuple[tuple[str, Term], ...] = ()
    used: tuple[str, ...] = ()
    inherited: tuple[Relation, ...] = ()
    closed: tuple[Relation, ...] = ()
    """Ranges that a repair leaves out, and on which the claim was proved without it."""
    cases: tuple[Case, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def verdict(self) -> Verdict:
        return self.outcome.verdict

    def joined(self, other: Finding) -> Finding:
        """This finding, as the main one of two that are both needed."""
        case = [Case(other.claim, other.outcome.certificate)]
        return replace(
            self,
            legend=tuple(dict.fromkeys(self.legend + other.legend)),
            used=tuple(dict.fromkeys(self.used + other.used)),
            inherited=tuple(dict.fromkeys(self.inherited + other.inherited)),
            closed=self.closed + other.closed,
            cases=(*self.cases, *case[: other.verdict is Verdict.PROVED], *other.cases),
            notes=tuple(dict.fromkeys(self.notes + other.notes)),
        )

    def unsettled(self, message: str) -> Finding:
        return replace(self, outcome=Outcome(Verdict.TESTED, message=message))
