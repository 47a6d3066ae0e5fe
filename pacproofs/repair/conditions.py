"""Repairs that add a missing hypothesis."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.terms import Term, variable
from pacproofs.notation.printing import pretty
from pacproofs.refute.evaluate import Status, judge
from pacproofs.refute.plans import linear_bounds
from pacproofs.refute.roots import conditions
from pacproofs.repair.model import Proposal
from pacproofs.repair.ranges import Side
from pacproofs.repair.trials import Budget, coordinates

_MOST_FAULTS = 5


def _assuming(claim: Claim, fact: Relation) -> Claim:
    return replace(claim, where=(*claim.where, fact))


def _without_fault(claim: Claim, point: Point, fault: Term) -> tuple[Claim, Relation] | None:
    """Add the condition that fails at the point; as a bound, if it is one on a single variable."""
    for fact in conditions(fault):
        if judge(Claim((fact,)), point).status not in (Status.FAILS, Status.TIE):
            continue
        if len(fact.free) > 1:
            return _assuming(claim, fact), fact
        (name,) = fact.free
        at = coordinates(point).get(name)
        for side in (Side(claim, name, upper) for upper in (False, True)):
            for end, lower, closed in linear_bounds(fact, name):
                if lower != side.upper:
                    return side.moved(end, closed), side.bound(end, closed)
            if fact.op == "!=" and at is not None and at == side.ends()[0]:
                return side.moved(point[name], False), side.bound(point[name], False)
        if fact.op == "!=" and point[name].size < 4:
            fact = Relation(variable(name), "!=", point[name])
        return _assuming(claim, fact), fact
    return None


def where_defined(budget: Budget, claim: Claim, witness: Point) -> tuple[Claim, str, Point | None]:
    """The claim with the conditions for its being defined, their text, and where it fails."""
    added: list[str] = []
    point: Point | None = witness
    while point is not None and len(added) < _MOST_FAULTS:
        fault = judge(claim, point).fault
        mended = fault and _without_fault(claim, point, fault)
        if not mended or budget.is_vacuous(mended[0]):
            break
        claim = mended[0]
        added.append(pretty(mended[1]))
        point = budget.counterexample(claim, point, 2)
    return claim, " and ".join(added), point


def missing_hypotheses(budget: Budget, claim: Claim, witness: Point) -> Iterator[Proposal]:
    """One excluded value, or an order between two variables, as m >= d in Sauer's bound."""
    names = claim.variables[:6]
    facts = [(Relation(variable(name), "!=", witness[name]), 0.25) for name in names]
    for first, second in permutations(map(variable, names), 2):
        facts += [(Relation(first, "!=", second), 0.25)] if first.name < second.name else []
        facts += [(Relation(first, ">=", second), 0.45), (Relation(first, ">", second), 0.5)]
    for fact, distance in facts:
        if budget.may_search and judge(Claim((fact,)), witness).status is not Status.HOLDS:
            variant = _assuming(claim, fact)
            if budget.counterexample(variant, witness) is None and not budget.is_vacuous(variant):
                yield budget.proposal(variant, "condition", f"holds for {pretty(fact)}", distance)
