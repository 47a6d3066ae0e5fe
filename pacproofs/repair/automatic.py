"""Repairs of a failing claim, found with no hint."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pacproofs.kernel.claims import Claim, Point
from pacproofs.notation.printing import pretty
from pacproofs.numeric.evaluate import judge
from pacproofs.outcome import Outcome, Verdict
from pacproofs.repair.conditions import missing_hypotheses, where_defined
from pacproofs.repair.opaque import ModelBudget, opaque_proposals
from pacproofs.repair.symbol_edits import other_indices, other_roundings, other_signs
from pacproofs.repair.tightening import other_constants
from pacproofs.repair.trials import Budget
from pacproofs.repair.variants import Proposal, Repair
from pacproofs.repair.widening import narrower_ranges

_MOST_REPAIRS = 3
_FARTHEST = 1.4
_LEEWAY = 0.2
"""How much farther from the original than the first repair a later one may be."""


def repairs(
    claim: Claim, outcome: Outcome, *, seconds: float | None = None, certify: bool = False
) -> list[Repair]:
    """Proved variants of a claim that fails at `outcome.witness`: nearest first, one of a kind."""
    if outcome.witness is None:
        return []
    if claim.opaque:
        models = ModelBudget(claim, outcome, seconds, certify)
        return _proved(models, list(opaque_proposals(models, outcome.witness, outcome.link)))
    budget = Budget(seconds, certify)
    defined, added = where_defined(budget, claim, outcome.witness)
    needs = " and ".join(map(pretty, added))
    witness = budget.counterexample(defined, outcome.witness, 3) if added else outcome.witness
    if witness is None:
        settled = budget.settle(defined, effort=0.5)
        if settled.verdict is Verdict.PROVED:
            return [Repair(defined, "condition", f"holds for {needs}", None, settled.certificate)]
        witness = settled.witness
    found = [] if witness is None else _proved(budget, list(_proposals(budget, defined, witness)))
    return [replace(r, sentence=f"given {needs}, {r.sentence}") for r in found] if added else found


def _proposals(budget: Budget, claim: Claim, witness: Point) -> Iterator[Proposal]:
    link = judge(claim, witness).link
    yield from other_signs(budget, claim, witness, link)
    yield from other_roundings(budget, claim, witness)
    if claim.links[link].op == "==":
        yield from other_indices(budget, claim, witness)
    for name in claim.variables:
        yield from narrower_ranges(budget, claim, witness, name)
    yield from other_constants(budget, claim, witness, link)
    yield from missing_hypotheses(budget, claim, witness)


def _proved(budget: Budget, proposals: list[Proposal]) -> list[Repair]:
    """Prove the nearest proposals, and be less patient once one is proved."""
    found: dict[str, Repair] = {}
    farthest = _FARTHEST
    for distance, kind, prove in sorted(proposals, key=lambda proposal: proposal.distance):
        if budget.spent or distance > farthest or len(found) == _MOST_REPAIRS:
            break
        if kind not in found and (repair := prove()):
            if not found:
                farthest = min(farthest, distance + _LEEWAY)
                budget.failed_proofs = min(budget.failed_proofs, 1)
            found[kind] = repair
    return list(found.values())
