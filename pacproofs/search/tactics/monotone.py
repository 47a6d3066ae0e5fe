"""Walking a variable to the bound at which the term is least."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from pacproofs.kernel.algebra import (
    add,
    exponent,
    factors,
    inverse,
    mul,
    negate,
    subtract,
    summands,
)
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.limits import Undecided
from pacproofs.kernel.normal import expanded, factored
from pacproofs.kernel.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Fact,
)
from pacproofs.kernel.terms import INFINITY, ONE, Refused, Term
from pacproofs.search.plans import Plan
from pacproofs.search.shapes import atoms, collect, is_inequality, is_root, transcendence, weight
from pacproofs.search.solving import Bound
from pacproofs.search.workspace import Workspace

_UNDONE_BY_DERIVATIVE = ("log", "atan", "asin", "erfc", "psi", "Integral")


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
        unclear = goal.context.sign(pair[1]) & NONZERO == NONZERO
        return unsolved, unclear, -any(bound.value.free for bound in bounds), weight(pair[1])

    return sorted(found, key=promise) if len(found) > 1 else found


def as_written(space: Workspace, goal: Goal) -> Iterator[Plan]:
    for name, slope in slopes(space, goal):
        if space.signs(goal, slope) & NONZERO != NONZERO:
            yield from walks(space, Plan(goal, 1), goal, name)
        elif (pull := _coefficient(goal.term, name, slope)) and space.signs(
            goal, pull
        ) & NONZERO == NONZERO:
            made = Plan(goal, int(name not in slope.free and bool(atoms(slope))))
            made.split(goal, pull, NONNEGATIVE)
            yield made


def _coefficient(term: Term, name: str, slope: Term) -> Term | None:
    """A factor, free of the variable, of all that varies with it."""
    weights = [weight for shape, weight in collect(term, name).items() if shape is not ONE]
    return slope if name not in slope.free else weights[0] if len(weights) == 1 else None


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
        gap = next((g for g in gaps if space.signs(goal, g) & NONZERO == NONZERO), gaps[0])
        if space.signs(goal, gap) & NONZERO == NONZERO and len(goal.context.facts) < 14:
            made = start.copy(extra=int(bool(fitting)))
            yield from walking_on(space, made, made.split(goal, gap, NONNEGATIVE), name)


def walking_on(space: Workspace, start: Plan, cases: Sequence[Goal], name: str) -> Iterator[Plan]:
    """The plan continued by a walk in each case, if there is one; and then the plan as it is."""
    made = start.copy()
    made.committed = False
    for case in [case for case in cases if not case.is_evident()]:
        with suppress(Refused):
            if (
                name in case.term.free
                and space.signs(case, derivative(case.term, name)) & NONZERO != NONZERO
            ):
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
    bounds = space.bounds(goal.context, name)
    beyond = tuple(Fact(b.value, b.gap.signs) for b in bounds if b.side == -side)
    value = anchor.value if anchor else -INFINITY if side > 0 else INFINITY
    gap = POSITIVE if singular or not anchor else anchor.gap.signs
    options = [(gap, NONNEGATIVE, goal.signs)]
    if goal.signs == POSITIVE and gap == POSITIVE and (ties or singular):
        options.insert(int(singular), (gap, POSITIVE, NONNEGATIVE))
    # With an evident slope and no other bound to lose, the walk only gets rid of a variable.
    mentions = sum(name in fact.term.free for fact in goal.context.facts)
    evident = goal.context.sign(derivative(goal.term, name)) & NONZERO != NONZERO
    free = evident and anchor is not None and mentions == 1 + len(beyond)
    for signs in options:
        made, current = start.copy(extra=-3 * free - evident), goal
        made.committed = (
            free and len(options) == 1 and name not in goal.context.integers and not start.steps
        )
        with suppress(Refused):
            # The end's context keeps no fact on the variable, so record what other bounds imply.
            for other in (
                [b for b in bounds if b.side == side and b is not anchor] if anchor else ()
            ):
                lead = subtract(value, other.value) if side > 0 else subtract(other.value, value)
                shown = goal.context.shows(lead, NONNEGATIVE)
                for far in [b for b in bounds if b.side == -side] if not shown else ():
                    current = made.record_room(current, other.gap, far.gap)
                    space.bounds(current.context, name)
            for _ in range(3):
                try:
                    made.apply(current, "monotone", name, value, side, beyond, signs, singular)
                except Undecided as undecided:
                    current = learn_sign(space, made, current, undecided.term)
                    space.bounds(current.context, name)
                else:
                    yield made
                    break


def learn_sign(space: Workspace, made: Plan, goal: Goal, term: Term) -> Goal:
    seen = space.signs(goal, term)
    if seen in (POSITIVE, NEGATIVE):
        return made.then(goal, "have", term, seen)
    if not term.free or not seen & NONZERO:
        raise Refused("the limit depends on a tie")
    first = POSITIVE if seen & POSITIVE else NEGATIVE
    return made.apply(goal, "cases", term, (NULL, NONZERO - first, first))[-1]


def isolated(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Divide by what multiplies a transcendental part, so that the derivative is rid of it."""
    later = []
    for name, _ in slopes(space, goal):
        for divisor, quotient in _quotients(space, goal, name):
            if transcendence(derivative(quotient, name)) > 1.5 * transcendence(goal.term) + 1:
                continue
            sign = space.signs(goal, divisor)
            with suppress(Refused):
                made, current = Plan(goal, 1), goal
                if sign & NONZERO == NONZERO or space.samples(goal).certain(divisor) & NULL:
                    made.cost = 2
                    unknown = [
                        f
                        for f in factors(divisor)
                        if space.signs(goal, f) not in (POSITIVE, NEGATIVE)
                    ]
                    if unknown and exponent(unknown[0])[0].size < 12:
                        made.apply(
                            goal, "cases", exponent(unknown[0])[0], (POSITIVE, NEGATIVE, NULL)
                        )
                        later.append(made)
                    continue
                size = divisor if sign & POSITIVE else negate(divisor)
                current = made.then(goal, "scale", inverse(size), POSITIVE)
                current = made.rewrite(current, quotient if sign & POSITIVE else negate(quotient))
                if space.signs(current, derivative(current.term, name)) & NONZERO != NONZERO:
                    yield from walks(space, made, current, name)
                elif transcendence(current.term) < transcendence(goal.term):
                    made.cost = 2
                    later.append(made)
    yield from later


def _quotients(space: Workspace, goal: Goal, name: str) -> Iterator[tuple[Term, Term]]:
    where = goal.context
    if goal.term.size > 300 or not any(name in atom.free for atom in atoms(goal.term)):
        return
    flat = expanded(where, goal.term)
    space.charge(2 * flat.size)
    groups: dict[Term, list[Term]] = {}
    for part in summands(flat):
        kept = [
            f for f in factors(part) if any(name in a.free and not is_root(a) for a in atoms(f))
        ]
        groups.setdefault(mul(*kept), []).append(mul(*[f for f in factors(part) if f not in kept]))
    if not 1 < len(groups) <= 6:
        return
    weights = {hard: factored(where, add(*parts)) for hard, parts in groups.items()}
    seen = set()
    for hard in sorted(weights, key=lambda term: (term is not ONE, -weight(term)))[:3]:
        undone = [f for f in factors(hard) if exponent(f)[0].op in _UNDONE_BY_DERIVATIVE]
        divisor = mul(weights[hard], *[f for f in factors(hard) if f not in undone])
        varying = mul(*[f for f in factors(divisor) if name in f.free])
        useful = hard is not ONE or all(f.op == "exp" for h in weights for f in atoms(h)[-1:])
        if useful and varying not in seen and (varying is not ONE or flat is not goal.term):
            seen.add(varying)
            space.charge(2 * flat.size)
            scaled = [mul(factored(where, mul(w, inverse(varying))), h) for h, w in weights.items()]
            yield varying, add(*scaled)
