"""Which facts can bear on a goal, if each atom is taken for a variable of its own.

An unknown is *pure* if to make it large, or to make it small, helps every fact in which it occurs.
Those facts can then be met whatever the other unknowns are, so they show nothing.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from pacproofs.kernel.algebra import factors, mul, summands
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import (
    ANY_SIGN,
    NEGATIVE,
    NO_SIGN,
    NONZERO,
    NULL,
    OPPOSITE,
    POSITIVE,
    Fact,
    Signs,
)
from pacproofs.kernel.sorts import REAL
from pacproofs.kernel.terms import Term
from pacproofs.prover.deduction.atoms import all_parts, is_quantified, unknowns

Wishes = dict[Term, Signs]
"""The way in which each unknown has to move to meet a fact. NONZERO: neither way is sure to.
NULL: it has one value that does."""


def denial(goal: Goal) -> Fact:
    return Fact(goal.term, ANY_SIGN - goal.signs)


def ground_facts(where: Context) -> list[Fact]:
    return [fact for fact in where.facts if not is_quantified(fact)]


def _slopes(where: Context, term: Term) -> Wishes:
    """The sign of the coefficient of each unknown; NONZERO if it has none, or that is not seen."""
    slopes: Wishes = {}
    for part in summands(term):
        for unknown in unknowns(part):
            others = [factor for factor in factors(part) if factor is not unknown]
            slope = NONZERO
            if not any(unknown in unknowns(factor) for factor in others):
                slope = where.sign(mul(*others))
            slope = slope if slope in (POSITIVE, NEGATIVE) else NONZERO
            slopes[unknown] = slopes.get(unknown, NO_SIGN) | slope
    return slopes


def _wish(slope: Signs, signs: Signs) -> Signs:
    if slope == NONZERO:
        return NONZERO
    if signs & NONZERO == NONZERO:
        return NO_SIGN
    if signs == NULL:
        return NULL
    return slope if signs & POSITIVE else OPPOSITE[slope]


def _own_wish(where: Context, unknown: Term) -> Signs:
    """An atom with a range of its own, as a squared norm has, cannot move against its ends."""
    if not unknown.opaque:
        return NO_SIGN
    span = where.enclose(unknown)
    return POSITIVE * span.low.is_finite() | NEGATIVE * span.high.is_finite()


def _is_pure(where: Context, unknown: Term, wishes: Sequence[Signs]) -> bool:
    together = _own_wish(where, unknown)
    if NULL in wishes:
        return len(wishes) == 1 and not together and not where.is_integer(unknown)
    for wish in wishes:
        together |= wish
    return together != NONZERO


def binding(where: Context, facts: Iterable[Fact], fixed: Collection[Term] = ()) -> list[Fact]:
    """The facts that are left when no unknown is pure. The `fixed` ones may not move."""
    wishes = {
        fact: {x: _wish(slope, fact.signs) for x, slope in _slopes(where, fact.term).items()}
        for fact in facts
    }
    while True:
        asked: dict[Term, list[Signs]] = {}
        for each in wishes.values():
            for unknown, wish in each.items():
                asked.setdefault(unknown, []).append(wish)
        pure = {x for x, each in asked.items() if x not in fixed and _is_pure(where, x, each)}
        if not pure:
            return list(wishes)
        wishes = {fact: each for fact, each in wishes.items() if pure.isdisjoint(each)}


def is_hopeless(goal: Goal) -> bool:
    """Whether the goal is linear in a variable or a function of which nothing else speaks."""
    slopes = _slopes(goal.context, goal.term)
    parts = [part for fact in goal.context.facts for part in all_parts(fact.term)]
    for unknown, slope in slopes.items():
        if slope != NONZERO and unknown.op in ("variable", "call") and unknown.sort == REAL:
            others = [part for each in slopes if each is not unknown for part in all_parts(each)]
            if all(part.name != unknown.name for part in parts + others):
                return True
    return False


def connected(term: Term, facts: Sequence[Fact]) -> list[Fact]:
    """The facts that a chain of shared unknowns joins to the term, the nearest first."""
    reached, found = set(unknowns(term)), []
    while near := [fact for fact in facts if not reached.isdisjoint(unknowns(fact.term))]:
        found += near
        reached.update(each for fact in near for each in unknowns(fact.term))
        facts = [fact for fact in facts if fact not in near]
    return found


def nearest(term: Term, facts: Sequence[Fact], room: int) -> list[Fact]:
    """As many facts as bring in at most this many unknowns beyond those of the term.

    A shared atom is a better reason than a shared variable, which most facts have.
    """
    reached, waiting = set(unknowns(term)), list(facts)
    room += len(reached)

    def distance(fact: Fact) -> tuple[bool, int]:
        own = unknowns(fact.term)
        return not any(x.opaque and x in reached for x in own), len(set(own) - reached)

    while waiting := [fact for fact in waiting if not reached.issuperset(unknowns(fact.term))]:
        near = [fact for fact in waiting if not reached.isdisjoint(unknowns(fact.term))]
        wider = reached.union(unknowns(min(near or waiting, key=distance).term))
        if len(wider) > room:
            break
        reached = wider
    return [fact for fact in facts if reached.issuperset(unknowns(fact.term))]


def bearing(goal: Goal, facts: Sequence[Fact]) -> tuple[list[Fact] | None, list[Fact]]:
    """The facts that may show the goal, or None if none can; and those that may only clash."""
    denied = denial(goal)
    kept = binding(goal.context, [*facts, denied])
    hopeful = denied in kept
    kept = [fact for fact in kept if fact != denied or denied in facts]
    if not hopeful:
        return None, kept
    near = connected(goal.term, kept)
    return near, [fact for fact in kept if fact not in near]


def within_reach(
    goal: Goal, facts: Sequence[Fact], room: int
) -> tuple[list[Fact] | None, list[Fact]]:
    """As `bearing`, but few enough for samples, whose cost grows quickly with the unknowns."""
    near, far = bearing(goal, facts)
    if near and (fewer := nearest(goal.term, near, room)) != near:
        near = bearing(goal, fewer)[0]
    if far and (fewer := nearest(far[-1].term, far, room)) != far:
        far = binding(goal.context, fewer)
    return near, far
