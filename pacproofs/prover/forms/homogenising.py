"""Ways to make a goal homogeneous. Each leaves goals whose facts are homogeneous too.

The number 1 becomes a variable, the unit. A constraint then says what the unit is.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from flint import fmpq

from pacproofs.kernel.algebra import (
    add,
    coefficient,
    inverse,
    mul,
    negate,
    power,
    subtract,
    summands,
)
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.signs import NONNEGATIVE, NULL, OPPOSITE, POSITIVE, Fact, Signs
from pacproofs.kernel.terms import ONE, ZERO, Term, fresh, number, substitute, variable
from pacproofs.prover.forms.degrees import (
    degree_of,
    homogeneous,
    is_algebraic,
    is_homogeneous,
    is_linear,
)
from pacproofs.prover.forms.straightening import straightened
from pacproofs.prover.forms.substitution import Reduction, as_instance, generalised, where_defined
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import is_mixed


class Constraint(NamedTuple):
    """A fact that compares two homogeneous sides: higher - lower has these signs."""

    higher: Term
    lower: Term
    excess: fmpq
    """By how much the first has the higher degree."""
    signs: Signs

    @property
    def scale(self) -> Term:
        """A term of degree 1 that compares with 1 as the sides compare."""
        return power(mul(self.higher, inverse(self.lower)), number(1 / self.excess))


def homogenisations(goal: Goal) -> Iterator[Reduction]:
    """First those that use an equation up, and last the one that keeps every fact."""
    facts = [f for f in goal.context.facts if is_algebraic(f.term) and not is_mixed(f.signs)]
    linear, curved = [f for f in facts if is_linear(f)], [f for f in facts if not is_linear(f)]
    constraints = list(filter(None, map(_constraint, curved)))
    for equation in [each for each in constraints if each.signs == NULL]:
        yield partial(_as_ratios, equation)
        yield partial(_to_scale, equation)
    yield partial(_with_unit, linear)
    yield from [partial(_to_scale, each) for each in constraints if each.signs != NULL]
    yield from [partial(_as_linear, fact) for fact in curved]
    if curved:
        yield partial(_with_unit, facts)


def _constraint(fact: Fact) -> Constraint | None:
    layers: dict[fmpq, list[Term]] = {}
    for part in summands(fact.term):
        layers.setdefault(degree_of(part), []).append(part)
    if len(layers) != 2 or not all(map(is_homogeneous, summands(fact.term))):
        return None
    (low, lower), (high, higher) = sorted(layers.items())
    if sum(coefficient(part)[0] for part in lower) > 0:
        return Constraint(negate(add(*higher)), add(*lower), high - low, OPPOSITE[fact.signs])
    return Constraint(add(*higher), negate(add(*lower)), high - low, fact.signs)


def _with_unit(kept: Sequence[Fact], made: Plan, goal: Goal) -> list[Goal]:
    """The unit is one more variable."""
    unit = fresh("h", goal.variables)
    facts = [Fact(homogeneous(term, unit).term, signs) for term, signs in kept]
    term = homogeneous(goal.term, unit).term
    if unit.free <= term.free.union(*[fact.term.free for fact in facts]):
        facts.append(Fact(unit, POSITIVE))
    return [generalised(made, goal, term, facts, {unit: ONE})]


def _as_linear(fact: Fact, made: Plan, goal: Goal) -> list[Goal]:
    goal = straightened(made, goal, fact)
    return _with_unit(goal.context.facts, made, goal)


def _to_scale(constraint: Constraint, made: Plan, goal: Goal) -> list[Goal]:
    """The unit is the scale. Or it lies on one side of it, and the term rises on the way there."""
    goal, unit = _beside_scale(constraint, made, goal)
    if constraint.signs == NULL:
        return [made.then(goal, "eliminate", unit.name, constraint.scale)]
    side = -1 if constraint.signs & POSITIVE else 1
    beyond = (Fact(ZERO, POSITIVE),) if side < 0 else ()
    signs = NONNEGATIVE, NONNEGATIVE, goal.signs
    goals = made.apply(goal, "monotone", unit.name, constraint.scale, side, beyond, signs, False)
    slope = next(each for each in reversed(goals) if unit.name in each.context.variables)
    return [goals[-1], slope]


def _beside_scale(constraint: Constraint, made: Plan, goal: Goal) -> tuple[Goal, Term]:
    """Go on with a unit, and with the constraint as a bound on it."""
    unit, (higher, lower, excess, signs) = fresh("h", goal.variables), constraint
    facts = [fact for fact in goal.context.facts if is_linear(fact) and is_homogeneous(fact.term)]
    facts += [Fact(unit, POSITIVE), Fact(subtract(constraint.scale, unit), signs)]
    term = homogeneous(goal.term, unit).term
    general, (*_, met) = as_instance(made, where_defined(made, goal), term, facts, {unit: ONE})
    if not met.is_evident():
        raised = made.then(met, "compare", constraint.scale, "pow", number(excess))
        made.rewrite(raised, mul(subtract(higher, lower), inverse(lower)))
    return general, unit


def _as_ratios(constraint: Constraint, made: Plan, goal: Goal) -> list[Goal]:
    """Numbers whose product is 1 are x/y, y/z and z/x, which costs fewer degrees than roots do."""
    xs, (higher, lower, *_) = list(map(variable, sorted(goal.term.free))), constraint
    product = mul(*xs, lower, inverse(higher))
    mean = power(product, number(1, len(xs)))
    positive = all(goal.context.shows(x, POSITIVE) for x in xs)
    require(positive and mean.op == "number", "it is no product of positive numbers")
    last = mul(product, inverse(mul(*xs[:-1])))
    *_, equal, goal = made.apply(goal, "eliminate", xs[-1].name, last)
    made.rewrite(equal, mul(subtract(higher, lower), xs[-1], inverse(higher)))
    ratios = {x.name: mul(mean, x, inverse(y)) for x, y in pairwise(xs)}
    values = {x: mul(*[mul(y, inverse(mean)) for y in xs[i:-1]]) for i, x in enumerate(xs)}
    facts = [Fact(x, POSITIVE) for x in xs]
    return [generalised(made, goal, substitute(goal.term, ratios), facts, values)]
