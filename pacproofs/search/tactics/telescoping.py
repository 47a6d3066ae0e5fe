"""Values and bounds of sums and integrals, by comparing the body with the change of a function."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from flint import arb, fmpq

from pacproofs.kernel.algebra import (
    add,
    exponent,
    factors,
    inverse,
    mul,
    negate,
    power,
    subtract,
    summands,
)
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.limits import Undecided
from pacproofs.kernel.normal import factored
from pacproofs.kernel.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Signs,
    within,
)
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import HALF, ONE, TWO, ZERO, Refused, Term, fresh, number, replace
from pacproofs.search import adviser
from pacproofs.search.plans import Plan
from pacproofs.search.primitives import Calculus
from pacproofs.search.shapes import atoms, exact, multiplier, operations, parts_of, simplest_between
from pacproofs.search.tactics.monotone import learn_sign
from pacproofs.search.tactics.ranges import Inside, binders, length
from pacproofs.search.tactics.variables import as_variable
from pacproofs.search.workspace import Workspace

_DECAYS = (fmpq(-8), fmpq(-3), fmpq(-2), fmpq(-1), fmpq(-1, 2), fmpq(-1, 8))
_ROOTS = (fmpq(1), fmpq(1, 2), fmpq(1, 8))

Multiples = tuple[tuple[Term, Term], ...]


def _targets(goal: Goal) -> list[Term]:
    terms = [goal.term, *[fact.term for fact in goal.context.facts]]
    found = [binder for term in terms for binder in binders(term) if binder.op != "Product"]
    return list(dict.fromkeys(found))[:3]


def exact_primitive(space: Workspace, inside: Inside, *, advised: bool) -> Term | None:
    calculus, body = inside.calculus, inside.body
    space.charge((150 if advised else 12) * body.size)
    with suppress(Refused):
        if not advised:
            return calculus.primitive(body)
        if not calculus.discrete:
            found = adviser.antiderivative(body, calculus.index)
            return found and calculus.where.simplify(found)
        if not atoms(body) and (parts := adviser.partial_fractions(body, calculus.index)):
            pieces = [calculus.primitive(p) for p in summands(calculus.where.simplify(parts))]
            return add(*filter(None, pieces)) if all(pieces) else None
    return None


def closed_form(space: Workspace, goal: Goal, *, advised: bool = False) -> Iterator[Plan]:
    for binder in _targets(goal):
        if found := exact_primitive(space, Inside.of(goal, binder), advised=advised):
            yield from _split_at_poles(space, goal, found)
            yield from _using(space, goal, ((ONE, binder),), found, NULL, -1)


def advised_form(space: Workspace, goal: Goal) -> Iterator[Plan]:
    if not any(exact_primitive(space, Inside.of(goal, b), advised=False) for b in _targets(goal)):
        yield from closed_form(space, goal, advised=True)


def _split_at_poles(space: Workspace, goal: Goal, function: Term) -> Iterator[Plan]:
    """A closed form may fail for a special parameter, as a geometric sum does for the ratio 1."""
    for base, q in map(exponent, parts_of(function)):
        if q < 0 and base.free <= goal.variables and goal.context.sign(base) & NULL:
            made = Plan(goal)
            made.apply(goal, "cases", base, (POSITIVE, NEGATIVE, NULL))
            yield made


def _using(
    space: Workspace, goal: Goal, multiples: Multiples, function: Term, signs: Signs, cost: int
) -> Iterator[Plan]:
    """Learn what the comparison gives, and go on with the sums as mere variables."""
    binder = multiples[0][1]
    calculus = Inside.of(goal, binder).calculus
    limits = tuple(needs_limit(space, goal, calculus, function, end) for end in binder.args[2:])
    made, current, size = Plan(goal, cost), goal, length(goal, binder)
    with suppress(Refused):
        if size and (any(limits) or not signs & NULL) and space.signs(goal, size) & NULL:
            current = made.split(goal, size, POSITIVE)[0]
        for _ in range(3):
            try:
                arguments = multiples, calculus.index.name, function, signs, limits
                current = made.then(current, "telescope", *arguments)
                break
            except Undecided as undecided:
                current = learn_sign(space, made, current, undecided.term)
        for _, each in multiples if binder in current.context.defined else ():
            current = as_variable(made, current, each)
        yield made


def needs_limit(
    space: Workspace, goal: Goal, calculus: Calculus, function: Term, end: Term
) -> bool:
    if calculus.discrete or infinite(end):
        return False
    samples = space.samples(goal)
    return not any(
        v.is_finite() for v in samples.moved(calculus.index.name, samples(end))(function)
    )


def known_series(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A multiple of the series for exp, or of the integral for gamma."""
    for binder in [b for b in binders(goal.term) if b.args[2] is ZERO and b.op != "Product"][:1]:
        inside = Inside.of(goal, binder)
        calculus, body, k = inside.calculus, inside.body, inside.calculus.index
        if not infinite(binder.args[3]):
            return
        space.charge(5 * body.size)
        if calculus.discrete:
            x = mul(add(k, ONE), calculus.at(body, add(k, ONE)), inverse(body))
        else:
            x = add(ONE, k, mul(k, derivative(body, k.name), inverse(body)))
        x = goal.context.simplify(factored(calculus.where, x))
        if k.name not in x.free:
            start = Plan(goal, -2)
            richer = start.then(goal, "definition", "exp" if calculus.discrete else "gamma", x)
            for known in binders(richer.context.facts[-1].term) if richer != goal else ():
                if known is binder:
                    as_variable(start, richer, binder)
                    yield start
                    return
                ratio = factored(calculus.where, mul(body, inverse(Inside.of(goal, known).body)))
                multiples = (ONE, binder), (negate(ratio), known)
                for rest in _using(space, richer, multiples, ZERO, NULL, 0):
                    start.absorb(rest)
                    yield start


def termwise(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Several sums over one range, taken together."""
    found = [binder for binder in binders(goal.term) if binder.op != "Product"]
    group = [b for b in found if (b.op, b.args[2:]) == (found[0].op, found[0].args[2:])]
    multiples = tuple((multiplier(goal.term, binder), binder) for binder in group)
    if len(group) < 2 or any(factor is ZERO or binders(factor) for factor, _ in multiples):
        return
    calculus = Inside.of(goal, group[0]).calculus
    inside = Inside(calculus, add(*[mul(f, Inside.of(goal, b).body) for f, b in multiples]))
    if function := exact_primitive(space, inside, advised=False):
        yield from _using(space, goal, multiples, function, NULL, -1)
    yield from _bounding(space, goal, multiples, inside, [ZERO], NONNEGATIVE)


def bounds(space: Workspace, goal: Goal) -> Iterator[Plan]:
    for binder in _targets(goal):
        inside = Inside.of(goal, binder)
        for signs in _directions(space, goal, binder):
            functions = near_primitives(space, inside, *binder.args[2:])
            yield from _bounding(space, goal, ((ONE, binder),), inside, functions, signs)


def _directions(space: Workspace, goal: Goal, binder: Term) -> list[Signs]:
    """NONNEGATIVE if a lower bound would help the goal, NONPOSITIVE if an upper one would."""
    v, samples = fresh("v", goal.variables), space.samples(goal)
    if goal.signs in (POSITIVE, NONNEGATIVE) and binder in parts_of(goal.term):
        with suppress(Refused):
            slope = derivative(replace(goal.term, binder, v), v.name)
            seen = samples.moved(v.name, samples(binder)).signs(slope) & NONZERO
            if seen in (POSITIVE, NEGATIVE):
                return [seen | NULL]
    return [NONNEGATIVE, NONPOSITIVE]


def _bounding(
    space: Workspace,
    goal: Goal,
    multiples: Multiples,
    inside: Inside,
    functions: Iterable[Term],
    signs: Signs,
) -> Iterator[Plan]:
    for function in functions:
        with suppress(Refused):
            excess = inside.goal(subtract(inside.body, inside.calculus.change(function)), signs)
            if within(space.samples(excess).certain(excess.term), signs):
                yield from _using(space, goal, multiples, function, signs, 0)
                if goal.signs == POSITIVE and not space.samples(excess).certain(excess.term) & NULL:
                    yield from _using(space, goal, multiples, function, signs - NULL, 1)


def near_primitives(space: Workspace, inside: Inside, low: Term, high: Term) -> Iterator[Term]:
    """Functions whose change may bound the body from one side, the simplest first."""
    calculus, body = inside.calculus, inside.body
    where, k = calculus.where, calculus.index
    yield ZERO
    yield from (mul(k, calculus.at(body, end)) for end in (low, high) if not infinite(end))
    with suppress(Refused):
        if calculus.discrete:
            yield from _from_integral(space, inside)
            # With a ratio that falls, the tail is at most geometric.
            ratio = factored(where, mul(calculus.at(body, add(k, ONE)), inverse(body)))
            for bound in (HALF, calculus.at(ratio, low), ratio):
                yield negate(mul(body, inverse(subtract(ONE, bound))))
        else:
            # The first term of integration by parts, as in Mills' ratio.
            yield mul(body, body, inverse(derivative(body, k.name)))
    for end, other in (
        ((high, low), (low, high)) if body.free == k.free or "exp" not in operations(body) else ()
    ):
        yield from _power_bounds(space, inside, end, other)
    yield from (mul(number(size), k, body) for size in (-4, 4) if infinite(high) or low is ZERO)


def _from_integral(space: Workspace, inside: Inside) -> Iterator[Term]:
    """The integral test, the midpoint and trapezoid rules, and Euler-Maclaurin."""
    calculus, body, k = inside.calculus, inside.body, inside.calculus.index
    real = Inside(Calculus(calculus.where, k, discrete=False), body)
    if integral := exact_primitive(space, real, advised=False):
        yield from (calculus.at(integral, subtract(k, shift)) for shift in (ZERO, ONE, HALF))
        yield (series := subtract(integral, mul(HALF, body)))
        yield add(series, mul(number(1, 12), derivative(body, k.name)))


def _power_bounds(space: Workspace, inside: Inside, end: Term, other: Term) -> Iterator[Term]:
    """c*d^p, for the distance d that the index has from an end, or from 0 at an infinite end."""
    calculus, k = inside.calculus, inside.calculus.index
    if (calculus.discrete and not infinite(end)) or infinite(other):
        return
    samples = space.samples(inside.goal(add(inside.body, k)))
    distance = mul(number(infinite(end)), k) if infinite(end) else subtract(k, end)
    side = -1 if samples.signs(distance) & NONZERO == NEGATIVE else 1
    distance = mul(number(side), distance)
    if infinite(end) and not calculus.where.shows(distance, POSITIVE):
        distance = add(ONE, mul(number(infinite(end)), subtract(k, other)))
    depths = [number(2**30), number(2**90)]
    places = [infinite(end) * d if infinite(end) else end + side / d for d in depths]
    near, nearer = [samples.moved(k.name, samples(place)) for place in places]
    for degree in _DECAYS if infinite(end) else _ROOTS:
        function = power(distance, number(degree))
        ratio = mul(inside.body, inverse(derivative(function, k.name)))
        if any(abs(b) > 1.01 * abs(a) for a, b in zip(near(ratio), nearer(ratio), strict=True)):
            continue
        ratios = samples(mul(inside.body, inverse(calculus.change(function)))) + near(ratio)
        finite = [value.mid() for value in ratios if value.rad() * 100 < abs(value)]
        if (largest := exact(max(finite, key=abs, default=arb.nan()))) and abs(largest) < 10**12:
            size = simplest_between(*sorted((largest * 9 / 8, largest * 3 / 2)))
            yield mul(number(size), function)
    if infinite(end):
        yield from _exponential_bounds(inside)


def _exponential_bounds(inside: Inside) -> Iterator[Term]:
    """A multiple of the square root of the body's exponential factor swallows its other factors."""
    for factor in factors(inside.body):
        if factor.op == "exp":
            yield mul(number(-1000), power(factor, HALF))
            yield mul(negate(TWO), factor)
