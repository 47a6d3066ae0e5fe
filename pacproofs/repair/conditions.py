"""Repairs that add a missing hypothesis."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from flint import fmpq

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.terms import ZERO, Term, node, number, variable
from pacproofs.notation.inspection import sides
from pacproofs.notation.printing import pretty
from pacproofs.numeric.domains import conditions
from pacproofs.numeric.draws import linear_bounds
from pacproofs.numeric.evaluate import Status, judge
from pacproofs.repair.trials import Budget, coordinates
from pacproofs.repair.variants import Proposal
from pacproofs.repair.widening import RangeEnd

_MOST_FAULTS = 5
_SAME = fmpq(1, 10**12)


def _assuming(claim: Claim, fact: Relation) -> Claim:
    return replace(claim, where=(*claim.where, fact))


def _opened(claim: Claim, point: Point, name: str) -> Iterator[tuple[Claim, Relation]]:
    """The claim without the end of a variable's range, if the point lies on it."""
    at = coordinates(point).get(name)
    for side in (RangeEnd(claim, name, upper) for upper in (False, True)):
        if at is not None and (end := side.ends()[0]) is not None and abs(at - end) < _SAME:
            new = number(at - side.outwards) if side.integer else point[name]
            yield side.moved(new, side.integer), side.bound(new, side.integer)


def _ensuring(claim: Claim, point: Point, fact: Relation) -> Iterator[tuple[Claim, Relation]]:
    """Hypotheses that may imply a condition which fails at the point, the plainest first."""
    names = sorted(fact.free)
    for name in names:
        yield from _opened(claim, point, name)
        for end, lower, closed in linear_bounds(fact, name) if len(names) == 1 else ():
            side = RangeEnd(claim, name, not lower)
            yield side.moved(end, closed), side.bound(end, closed)
    # A second excluded value is a sign that there are many, and the fact itself says it better.
    excluded = {each.left.name for each in claim.where if each.op == "!=" and not each.right.free}
    single = [name for name in names if point[name].size < 4 and name not in excluded]
    facts = [Relation(variable(name), "!=", point[name]) for name in single]
    facts += [Relation(variable(name), ">", ZERO) for name in names]
    yield from ((_assuming(claim, new), new) for new in (*facts, fact))


def _without_fault(
    budget: Budget, claim: Claim, point: Point, fault: Term
) -> tuple[Claim, Relation] | None:
    """The claim with a hypothesis that gives the faulty term a value, and that hypothesis."""
    for fact in conditions(fault):
        if judge(Claim((fact,)), point).status in (Status.FAILS, Status.TIE):
            for variant, new in _ensuring(claim, point, fact):
                if new == fact or _implies(budget, variant, fact, point):
                    return variant, new
    return None


def _implies(budget: Budget, claim: Claim, fact: Relation, near: Point) -> bool:
    """Points where the fact has no value are the business of another condition.

    It has to hold somewhere: one that is never true is not mended by leaving out a value.
    """
    where = (*claim.where, Relation(fact.left, "==", fact.left))
    if budget.counterexample(replace(claim, links=(fact,), where=where), near) is not None:
        return False
    return not budget.is_vacuous(_assuming(claim, fact))


def where_defined(budget: Budget, claim: Claim, witness: Point) -> tuple[Claim, list[Relation]]:
    """The claim with the conditions that it seems to need for being defined, and those alone."""
    terms = dict.fromkeys(sides(claim.links))
    # These links are true wherever they are defined.
    domain = replace(claim, links=tuple(Relation(node("abs", term), ">=", ZERO) for term in terms))
    added: list[Relation] = []
    point = witness if judge(claim, witness).fault else budget.counterexample(domain, None)
    while point is not None and len(added) < _MOST_FAULTS:
        fault = judge(domain, point).fault
        mended = fault and _without_fault(budget, domain, point, fault)
        if not mended or budget.is_vacuous(mended[0]):
            break
        domain = mended[0]
        added.append(mended[1])
        point = budget.counterexample(domain, point, 2)
    return replace(claim, where=domain.where), added


def missing_hypotheses(budget: Budget, claim: Claim, witness: Point) -> Iterator[Proposal]:
    """One excluded value, or an order between two variables, as m >= d in Sauer's bound."""
    defined = {name for fact in claim.where if fact.op == "==" for name in fact.left.free}
    coupling = [*claim.links, *[fact for fact in claim.where if len(fact.free) > 1]]
    names = sorted({name for relation in coupling for name in relation.free} - defined)[:6]
    inside = (name for name in names if not any(_opened(claim, witness, name)))
    facts = [(Relation(variable(name), "!=", witness[name]), 0.25) for name in inside]
    for first, second in permutations(map(variable, names), 2):
        if (first.name in claim.integers) != (second.name in claim.integers):
            continue
        distance = 0.4 if first.name in claim.integers else 0.75
        if first.name < second.name:
            facts.append((Relation(first, "!=", second), 0.25))
        facts.append((Relation(first, ">=", second), distance))
        facts.append((Relation(first, ">", second), distance))
    stated = [{link.left, link.right} for link in claim.links]
    for fact, distance in facts:
        if {fact.left, fact.right} in stated:  # to suppose the claim is no repair
            continue
        if budget.may_search and judge(Claim((fact,)), witness).status is not Status.HOLDS:
            variant = _assuming(claim, fact)
            if budget.counterexample(variant, witness) is None and not budget.is_vacuous(variant):
                yield budget.proposal(variant, "condition", f"holds for {pretty(fact)}", distance)
