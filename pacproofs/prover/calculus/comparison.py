"""Comparing sums or integrals with the change of a function, and using what comes of it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce

from pacproofs.kernel.algebra import add, distribute, inverse, mul, subtract
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.limits import Undecided
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE, Fact, Signs
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import (
    MINUS_ONE,
    ONE,
    ZERO,
    Refused,
    Term,
    fresh,
    node,
    replace,
    substitute,
)
from pacproofs.prover.calculus.bodies import Body, binders, length
from pacproofs.prover.calculus.closed_bounds import Estimate, Rule
from pacproofs.prover.calculus.primitives import reduction
from pacproofs.prover.plans import Plan
from pacproofs.prover.rationals import exact
from pacproofs.prover.shapes import atoms, facts_since, multiplier, operations, parts_of, terms_of
from pacproofs.prover.tactics.changes_of_variable import as_variable
from pacproofs.prover.tactics.monotone import MOST_TRIES, learn_sign
from pacproofs.prover.workspace import Workspace

SUMS = ("Sum", "Integral")
_OPAQUE = (*SUMS, "binomial")
"""Other tactics must remove these before a normal form can show anything."""


@dataclass(frozen=True)
class Combination:
    """Multiples of sums, or of integrals, over one range."""

    multiples: tuple[tuple[Term, Term], ...]

    @classmethod
    def of(cls, binder: Term, factor: Term = ONE) -> Combination:
        return cls(((factor, binder),))

    @property
    def first(self) -> Term:
        return self.multiples[0][1]

    @property
    def total(self) -> Term:
        return add(*[mul(factor, binder) for factor, binder in self.multiples])

    def body(self, goal: Goal) -> Body:
        bodies = [(factor, Body.of(goal, binder)) for factor, binder in self.multiples]
        return bodies[0][1].with_term(add(*[mul(factor, body.term) for factor, body in bodies]))

    def simplified(self, goal: Goal) -> Combination:
        multiples = tuple((f, goal.context.simplify(b)) for f, b in self.multiples)
        if any(binder.op != self.first.op for _, binder in multiples):
            raise Refused("a sum or an integral simplifies to something else")
        return Combination(multiples)

    def valued(self, term: Term, value: Term) -> Term:
        """The term, were the total to have this value."""
        (factor, first), *others = self.multiples
        if not others:
            return replace(term, first, distribute(inverse(factor), value))
        return reduce(lambda t, pair: replace(t, pair[1], ZERO), self.multiples, term) + value

    def is_linear(self, goal: Goal) -> bool:
        """Whether the goal has them only as factors of summands, and no fact has them."""
        mine = {binder for _, binder in self.multiples}
        pulls = [multiplier(goal.term, binder) for binder in mine]
        powers = [part for part in parts_of(goal.term) if part.op == "pow"]
        holders = [*pulls, *powers, *[a for a in atoms(goal.term) if a not in mine]]
        holders += [fact.term for fact in goal.context.facts]
        return ZERO not in pulls and all(mine.isdisjoint(parts_of(term)) for term in holders)


def combinations(goal: Goal) -> list[Combination]:
    """Those that share a range taken together, and then each alone."""
    found = list(
        dict.fromkeys(binder for term in terms_of(goal) for binder in binders(term, SUMS))
    )[:4]
    groups: dict[tuple[object, ...], list[tuple[Term, Term]]] = {}
    for binder in binders(goal.term, SUMS):
        pair = multiplier(goal.term, binder), binder
        groups.setdefault((binder.op, *binder.args[2:]), []).append(pair)
    together = [Combination(tuple(group)) for group in groups.values() if len(group) > 1]
    return [each for each in together if each.is_linear(goal)] + list(map(Combination.of, found))


def directed(space: Workspace, goal: Goal, sums: Combination) -> list[Combination]:
    """The multiples for which a lower bound may help the goal."""
    v, samples, seen = fresh("v", goal.variables), space.samples(goal), NONZERO
    if sums.is_linear(goal):
        seen = space.signs(goal, multiplier(goal.term, sums.first))
    elif sums.first in parts_of(goal.term):
        with suppress(Refused):
            slope = derivative(replace(goal.term, sums.first, v), v.name)
            seen = samples.moved(v.name, samples(sums.first)).signs(slope) or NONZERO
    sides = [(ONE, POSITIVE), (MINUS_ONE, NEGATIVE)]
    return [Combination.of(sums.first, factor) for factor, sign in sides if seen & sign]


def difference(space: Workspace, body: Body, function: Term) -> Term:
    """What the function gains over the range."""
    stop, start = [body.end_value(space, function, upper=upper) for upper in (True, False)]
    if infinite(stop) or infinite(start):
        raise Refused("the function is unbounded")
    return subtract(stop, start)


def compare(
    space: Workspace, made: Plan, goal: Goal, sums: Combination, estimate: Estimate, signs: Signs
) -> Goal:
    """Go on with the function's gain in place of the total, which exceeds it by these signs."""
    body, function = sums.body(goal), estimate.function
    limits = tuple(body.needs_limit(space, function, end) for end in (body.low, body.high))
    size = length(goal.context, sums.first)
    if size and (any(limits) or not signs & NULL) and space.signs(goal, size) & NULL:
        goal = made.split(goal, size, POSITIVE)[0]
    for _ in range(MOST_TRIES):
        sums = sums.simplified(goal)
        try:
            body = sums.body(goal)
            value = difference(space, body, function)
        except Undecided as undecided:
            goal = learn_sign(space, made, goal, undecided.term)
            continue
        arguments = sums.multiples, body.name, function, signs, limits
        *_, excess, richer = made.apply(goal, "telescope", *arguments)
        justify(space, made, excess, body, estimate)
        return conclude(space, made, goal, richer, sums, Fact(value, signs))
    raise Refused("a limit depends on too many signs")


def note_failure(space: Workspace, goal: Goal) -> bool:
    """Offer a sample at which the goal fails as a witness; its sum may be too long to add up."""
    samples = space.samples(goal)
    for row in range(samples.size):
        if samples.select([row]).certain(goal.term) & ~goal.signs:
            point = {name: exact(column[row]) for name, column in samples.columns.items()}
            space.stuck_at[goal] = {name: x for name, x in point.items() if x is not None}
            return True
    return False


def justify(space: Workspace, made: Plan, excess: Goal, body: Body, estimate: Estimate) -> None:
    """Start on the termwise comparison in the way that the estimate was found."""
    if excess.is_evident():
        return
    if estimate.simpler and estimate.simpler is not body.term:
        gap = subtract(body.term, estimate.simpler)
        excess = made.then(excess, "parts", gap, excess.signs, NONNEGATIVE)
        body = body.with_term(estimate.simpler)
    for part in [part for part in parts_of(excess.term) if part.op == "binomial"]:
        room = subtract(*part.args)  # where it is not negative, the binomial is a ratio of gammas
        if excess.signs == NULL and not space.signs(excess, room) & NEGATIVE:
            excess = made.then(excess, "have", room, NONNEGATIVE)
    if estimate.rule:
        space.recipes[excess] = partial(_by_step, excess, body, *estimate.rule)
    elif (excess.signs == NULL or estimate.simpler) and operations(excess.term).isdisjoint(_OPAQUE):
        made.apply(excess, "normalise", "factored")


def _by_step(excess: Goal, body: Body, rule: Rule, integral: Term) -> Iterator[Plan]:
    """The error of a rule of quadrature grows from 0 with its step, by Taylor's theorem."""
    made, h, where = Plan(excess, -2), fresh("h", excess.variables), excess.context
    function = rule.function(body, integral, h)
    error = h * body.term - substitute(function, {body.name: body.index + h}) + function
    facts = (*where.facts, Fact(h, POSITIVE), Fact(1 - h, NONNEGATIVE))
    statement = facts, tuple(sorted(where.integers)), Fact(error, excess.signs)
    current, *_, same = made.apply(excess, "instance", *statement, ((h.name, ONE),))
    made.apply(same, "normalise", "factored")
    for _ in range(rule.order):
        signs = POSITIVE, excess.signs, NONNEGATIVE
        goals = made.apply(
            current, "monotone", h.name, ZERO, 1, (Fact(ONE, NONNEGATIVE),), signs, False
        )
        made.apply(goals[-1], "normalise", "factored")
        current = next(g for g in goals[::-1] if h.name in g.context.variables)
    made.apply(current, "normalise", "factored")
    yield made


def conclude(
    space: Workspace, made: Plan, goal: Goal, richer: Goal, sums: Combination, bound: Fact
) -> Goal:
    """The `richer` goal knows that the total exceeds the bound's term by its signs."""
    (value, signs), where = bound, richer.context
    pull = mul(multiplier(goal.term, sums.first), inverse(sums.multiples[0][0]))
    usable = signs == NULL or (not goal.signs & NEGATIVE and goal.signs & POSITIVE)
    if not usable or not sums.is_linear(goal):
        for _, binder in sums.multiples:
            if signs != NULL and sums.body(goal).sign(space) == NEGATIVE:
                richer = _with_sign(space, made, goal, richer, binder)
            richer = as_variable(made, richer, where.simplify(binder))
        return richer
    if signs == POSITIVE and space.signs(goal, pull) != POSITIVE:
        signs = NONNEGATIVE
    rest_signs = goal.signs | NULL if signs == POSITIVE else goal.signs
    rest, gap = made.lower(richer, sums.valued(goal.term, value), rest_signs, signs)
    if not gap.is_evident():
        made.rewrite(gap, mul(pull, subtract(sums.total, value)))
    learnt = [fact for fact in where.facts if fact not in goal.context.facts]
    return made.forget(rest, [fact for fact in learnt if binders(fact.term)])


def _with_sign(space: Workspace, made: Plan, goal: Goal, richer: Goal, binder: Term) -> Goal:
    """A bound from one side leaves out the sign, which a root or a logarithm of the sum needs."""
    seen = space.signs(goal, binder)
    if seen in (POSITIVE, NONNEGATIVE) and richer.context.sign(binder) & NEGATIVE:
        *_, proof, signed = made.apply(richer, "have", binder, seen)
        made.forget(proof, [f for f in proof.context.facts if f not in goal.context.facts])
        return signed
    return richer


def through_known(
    space: Workspace, made: Plan, goal: Goal, richer: Goal, binder: Term, known: Term, fact: Fact
) -> Goal:
    """Write a sum as a multiple of a known one, of which the `richer` goal has this fact."""
    where, scale = goal.context, multiplier(fact.term, known)
    side = ONE if fact.signs == NULL else scale
    value = subtract(known, distribute(inverse(scale), fact.term))
    if known is not binder:
        body = Body.of(goal, binder)
        found = reduction(space, body, [Body.of(goal, known, body.low, body.high).term])
        if not found or found.multiples[0] is ZERO:
            raise Refused("the sum is no multiple of the known one")
        weight, head = found.multiples[0], ZERO
        if body.low is not known.args[2]:
            head = node(known.op, *known.args[:3], body.low - 1)
        gain = difference(space, body, found.function)
        value = where.simplify(weight * (value - head) + gain)
        if fact.signs != NULL and space.signs(goal, weight) & NEGATIVE:
            raise Refused("the multiple turns the bound round")
        claim = side * (binder - value)
        *_, proof, richer = made.apply(richer, "have", claim, fact.signs)
        used = mul(weight, side, inverse(scale))
        *_, part, same = made.apply(proof, "parts", distribute(used, fact.term), fact.signs, NULL)
        with suppress(Refused):
            made.rewrite(part, mul(used, fact.term))
        old = facts_since(goal, proof)
        same = made.forget(same, old)
        together = [sums for sums in combinations(same) if len(sums.multiples) > 1]
        for sums in together[:1]:
            factor = {each: factor for factor, each in sums.multiples}[binder]
            function = mul(factor, found.function)
            compare(space, made, same, sums, Estimate(function), NULL)
        richer = made.forget(richer, old)
    weaker = goal._replace(term=replace(goal.term, binder, value))
    if fact.signs != NULL and not space.is_plausible(weaker):
        raise Refused("the bound is too weak")
    bound = Fact(distribute(side, value), fact.signs)
    return conclude(space, made, goal, richer, Combination.of(binder, side), bound)
