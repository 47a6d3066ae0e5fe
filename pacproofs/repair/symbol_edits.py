"""Repairs that change one symbol: a relation, a rounding, or an index that is off by one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pacproofs.kernel.claims import Claim, Comparison, Point
from pacproofs.kernel.terms import node
from pacproofs.notation.printing import pretty
from pacproofs.repair.places import places, replaced
from pacproofs.repair.trials import Budget
from pacproofs.repair.variants import Proposal

_INSTEAD: dict[Comparison, dict[Comparison, float]] = {
    "<": {"<=": 0.0, ">": 0.7, ">=": 0.75},
    ">": {">=": 0.0, "<": 0.7, "<=": 0.75},
    "<=": {">=": 0.7},
    ">=": {"<=": 0.7},
    "==": {"<=": 0.6, ">=": 0.6},
    "!=": {},
}
"""The signs to try, with their distances."""
_SYMBOLS = {"<": "<", ">": ">", "<=": "≤", ">=": "≥", "==": "="}


def other_signs(budget: Budget, claim: Claim, witness: Point, link: int) -> Iterator[Proposal]:
    old = claim.links[link].op
    alike = [i for i, relation in enumerate(claim.links) if relation.op == old]
    for new, distance in _INSTEAD[old].items():
        # One link of a chain cannot be turned round, but all of them may be made weak.
        choices = [[link], alike] if len(claim.links) > 1 and distance == 0 else [[link]]
        for changed in choices if distance == 0 or len(claim.links) == 1 else ():
            links = (r._replace(op=new) if i in changed else r for i, r in enumerate(claim.links))
            variant = replace(claim, links=tuple(links))
            if budget.counterexample(variant, witness) is None:
                sentence = f"holds with {_SYMBOLS[new]} in place of {_SYMBOLS[old]}"
                yield budget.proposal(variant, "relation", sentence, distance)
                return


def other_roundings(budget: Budget, claim: Claim, witness: Point) -> Iterator[Proposal]:
    for place in places(claim, lambda term: term.op in ("floor", "ceil")):
        old = place.term
        swapped = node("ceil" if old.op == "floor" else "floor", *old.args)
        for new in (swapped, old + 1 if old.op == "floor" else old - 1):
            variant = replaced(claim, [place], new)
            if budget.counterexample(variant, witness) is None and not budget.is_vacuous(variant):
                sentence = f"holds with {pretty(new)} in place of {pretty(old)}"
                yield budget.proposal(variant, "rounding", sentence, 0.15)
                break


def other_indices(budget: Budget, claim: Claim, witness: Point) -> Iterator[Proposal]:
    """For an identity: n + 1 or n - 1 in one place of an integer n."""
    for place in places(claim, lambda term: term.op == "variable"):
        if place.hypothesis is None and place.term.name in claim.integers and budget.may_search:
            for new in (place.term + 1, place.term - 1):
                variant = replaced(claim, [place], new)
                if budget.counterexample(variant, witness) is None:
                    sentence = f"holds with {pretty(new)} in place of {pretty(place.term)}"
                    sentence += f" in {pretty(place.parent)}" if place.parent else ""
                    yield budget.proposal(variant, "constant", sentence, 0.25)
