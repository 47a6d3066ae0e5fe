"""Walking a variable to the bound at which the term is least."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from pacproofs.kernel.algebra import (
    subtract,
)
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.limits import Undecided
from pacproofs.kernel.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
)
from pacproofs.kernel.terms import INFINITY, ONE, Refused, Term
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import (
    atoms,
    collect,
    is_inequality,
    is_mixed,
    weight,
)
from pacproofs.prover.solving import Bound, ends
from pacproofs.prover.workspace import Workspace

MOST_FACTS = 14
"""With this many, a goal is not split again on which of two bounds is the nearer."""
MOST_TRIES = 3
"""At one limit, with one more sign learnt after each."""


def slopes(space: Workspace, goal: Goal) -> list[tuple[str, Term]]:
    """The derivative in each variable that has one; first those with bounds that others set."""
    found = []
    for name in sorted(goal.term.free) if is_inequality(goal) else ():
        with suppress(Refused):
            found.append((name, derivative(goal.term, name)))
            space.charge(goal.term.size // 2)

    def promise(pair: tuple[str, Term]) -> tuple[int, bool, int, int]:
        bounds = space.bounds(goal.context, pair[0])
        unsolved = sum(pair[0] in fact.term.free for fact in goal.context.facts) - len(bounds)
        unclear = is_mixed(goal.context.sign(pair[1]))
        return unsolved, unclear, -any(bound.value.free for bound in bounds), weight(pair[1])

    return sorted(found, key=promise) if len(found) > 1 else found


def as_written(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Walk where the slope has one sign; else split on a factor that may decide that sign."""
    for name, slope in slopes(space, goal):
        if not space.changes_sign(goal, slope):
            yield from walks(space, Plan(goal, 1), goal, name)
        elif (pull := _coefficient(goal.term, name, slope)) and space.changes_sign(goal, pull):
            made = Plan(goal, int(name not in slope.free and bool(atoms(slope))))
            made.split(goal, pull, NONNEGATIVE)
            yield made


def _coefficient(term: Term, name: str, slope: Term) -> Term | None:
    """A factor, free of the variable, of all that varies with it."""
    weights = [weight for shape, weight in collect(term, name).items() if shape is not ONE]
    if name not in slope.free:
        return slope
    return weights[0] if len(weights) == 1 else None


def walks(space: Workspace, start: Plan, goal: Goal, name: str) -> Iterator[Plan]:
    """Continuations of a plan, for a goal whose slope has one sign on the samples."""
    side = -1 if space.signs(goal, derivative(goal.term, name)) & NEGATIVE else 1
    bounds, samples = space.bounds(goal.context, name), space.samples(goal)
    anchors = sorted(
        [b for b in bounds if b.side == side], key=lambda b: -b.value.order if b.value.free else 0
    )
    fitting = []
    for anchor in anchors:
        there = samples.moved(name, samples(anchor.value))
        if not space.guided or not there.certain(goal.term) & NEGATIVE:
            fitting.append(anchor)
            singular = not any(value.is_finite() for value in there(goal.term))
            ties = bool(there.signs(goal.term) & NULL)
            yield from _walks_from(space, start, goal, name, side, anchor, singular, ties)
    if not anchors:
        yield from _walks_from(space, start, goal, name, side, None, True, True)
    if len(anchors) > 1:
        gaps = [subtract(a.value, b.value) for a, b in combinations(anchors, 2)]
        gap = next((g for g in gaps if space.changes_sign(goal, g)), gaps[0])
        if space.changes_sign(goal, gap) and len(goal.context.facts) < MOST_FACTS:
            made = start.copy(extra=int(bool(fitting)))
            yield from walking_on(space, made, made.split(goal, gap, NONNEGATIVE), name)


def walking_on(space: Workspace, start: Plan, cases: Sequence[Goal], name: str) -> Iterator[Plan]:
    """The plan continued by a walk in each case, if there is one; and then the plan as it is."""
    made = start.copy()
    made.committed = False
    for case in [case for case in cases if not case.is_evident()]:
        with suppress(Refused):
            if name in case.term.free and not space.changes_sign(case, derivative(case.term, name)):
                for walk in walks(space, Plan(case), case, name):
                    if space.looks_sound(walk):
                        made.absorb(walk)
                        break
    if len(made.steps) > len(start.steps):
        yield made
    yield start


def _walks_from(
    space: Workspace,
    start: Plan,
    goal: Goal,
    name: str,
    side: int,
    anchor: Bound | None,
    singular: bool,
    ties: bool,
) -> Iterator[Plan]:
    """Walks to the anchor, or to infinity if there is none.

    The term may have no value there (`singular`), or be 0 there (`ties`). A strict goal may
    then have to get its strictness from the slope.
    """
    bounds = space.bounds(goal.context, name)
    beyond = ends(bounds, -side)
    infinity = -INFINITY if side > 0 else INFINITY
    value = anchor.value if anchor else infinity
    rivals = [b for b in bounds if b.side == side and b is not anchor] if anchor else []
    gap = POSITIVE if singular or not anchor else anchor.gap.signs
    options = [(gap, NONNEGATIVE, goal.signs)]
    if goal.signs == POSITIVE and gap == POSITIVE and (ties or singular):
        options.insert(int(singular), (gap, POSITIVE, NONNEGATIVE))
    # With an evident slope and no other bound to lose, the walk only gets rid of a variable.
    mentions = sum(name in fact.term.free for fact in goal.context.facts)
    evident = not is_mixed(goal.context.sign(derivative(goal.term, name)))
    free = evident and anchor is not None and mentions == 1 + len(beyond)
    for signs in options:
        made, current = start.copy(extra=-3 * free - evident), goal
        made.committed = (
            free and len(options) == 1 and name not in goal.context.integers and not start.steps
        )
        with suppress(Refused):
            # The end's context keeps no fact on the variable, so record what other bounds imply.
            for other in rivals:
                lead = subtract(value, other.value) if side > 0 else subtract(other.value, value)
                if goal.context.shows(lead, NONNEGATIVE):
                    continue
                for far in [b for b in bounds if b.side == -side]:
                    current = made.record_room(current, other.gap, far.gap)
                    space.prepare_gaps(current.context, name)
            for _ in range(MOST_TRIES):
                try:
                    made.apply(current, "monotone", name, value, side, beyond, signs, singular)
                except Undecided as undecided:
                    current = learn_sign(space, made, current, undecided.term)
                    space.prepare_gaps(current.context, name)
                else:
                    yield made
                    break


def learn_sign(space: Workspace, made: Plan, goal: Goal, term: Term) -> Goal:
    """Go on knowing the sign of a term that a limit depends on, by cases if it has several."""
    seen = space.signs(goal, term)
    if seen in (POSITIVE, NEGATIVE):
        return made.then(goal, "have", term, seen)
    if not term.free or not seen & NONZERO:
        raise Refused("the limit depends on a tie")
    first = POSITIVE if seen & POSITIVE else NEGATIVE
    return made.apply(goal, "cases", term, (NULL, NONZERO - first, first))[-1]
