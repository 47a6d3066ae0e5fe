"""The means that a step need not take to converge, since its hypotheses show that they do."""

from __future__ import annotations

from functools import lru_cache

from pacproofs.documents.occurrences import is_convergence
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.derivations import Certified, Node
from pacproofs.kernel.propositions import as_proposition
from pacproofs.kernel.terms import Term
from pacproofs.notation.inspection import unquantified
from pacproofs.outcome import Verdict
from pacproofs.settle import prove

EFFORT = 0.12


def shown_to_converge(id: str, written: Claim, posed: Claim) -> dict[Term, Node]:
    """A node for each hypothesis of convergence that was not written, and that is proved."""
    unsaid = [each for each in posed.where if is_convergence(each) and each not in written.where]
    means = [each for each in unsaid if _is_of_mean(as_proposition(each))]
    where = tuple(each for each in posed.where if each not in means)
    claims = [Claim((each,), where, written.integers) for each in means]
    return {
        as_proposition(claim.links[0]): Node(f"{id}: mean {place} converges", claim, ground)
        for place, claim in enumerate(claims, 1)
        if (ground := _proof(claim))
    }


def _is_of_mean(converging: Term) -> bool:
    """The kernel has no rule by which a maximum exists, so that stays a hypothesis."""
    return unquantified(converging).args[0].op == "Mean"


@lru_cache(256)
def _proof(claim: Claim) -> Certified | None:
    outcome = prove(claim, effort=EFFORT)
    return Certified(outcome.certificate or {}) if outcome.verdict is Verdict.PROVED else None
