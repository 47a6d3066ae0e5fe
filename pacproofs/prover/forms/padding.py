"""A common factor after which the radicals have whole degrees, and are rational where tight."""

from __future__ import annotations

from collections import Counter

from flint import arb, fmpq

from pacproofs.kernel.algebra import add, coefficient, inverse, mul, power
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.signs import NONZERO
from pacproofs.kernel.terms import ONE, ZERO, Term, number, substitute, variable
from pacproofs.numeric.columns import Samples
from pacproofs.prover.forms.degrees import degree_of
from pacproofs.prover.forms.radical_sums import Weights, index_of, weights_of
from pacproofs.prover.rationals import exact, simplest_near
from pacproofs.prover.workspace import Workspace

_NEAR, _SMALL = arb(2) ** -100, 1e-6


def lone_radical_inverse(space: Workspace, goal: Goal) -> Term:
    """For a radical that has one side of the inequality to itself."""
    weights = weights_of(goal.term)
    sides = {radical: space.signs(goal, weight) & NONZERO for radical, weight in weights.items()}
    counts = Counter(sides.values())
    lone = [radical for radical, side in sides.items() if counts[side] == 1 and radical.free]
    require(lone, "no radical stands alone")
    return inverse(lone[0])


def padding(space: Workspace, goal: Goal) -> Term:
    """A root of a linear form, or of a number."""
    weights = weights_of(goal.term)
    names = sorted(goal.variables)
    columns = {x: [arb(1) if x == edge else _NEAR for edge in names] for x in names}
    near_edges = Samples(columns, len(names), space.work)
    surds = [_surd(goal, weights, near_edges, row) for row in range(len(names))]
    lacking = -degree_of(next(iter(weights)))
    lacking -= lacking.floor()
    if not lacking:
        return inverse(next(filter(None, reversed(surds)), ONE))
    sizes = near_edges(add(*[power(each, number(1 / degree_of(each))) for each in weights]))
    heights = [_height(surd, lacking, size) for surd, size in zip(surds, sizes, strict=True)]
    form = add(*[mul(height, variable(x)) for height, x in zip(heights, names, strict=True)])
    return power(form, number(lacking))


def _surd(goal: Goal, weights: Weights, near_edges: Samples, row: int) -> Term | None:
    """If the goal is tight at an edge, the irrational factor that a leading summand has there."""
    values = {radical: near_edges(mul(w, radical))[row] for radical, w in weights.items()}
    scale = sum([abs(value) for value in values.values()], arb(0)) * _SMALL
    if not abs(sum(values.values(), arb(0))) < scale:
        return None
    edge = {x: ONE if column[row] == 1 else ZERO for x, column in near_edges.columns.items()}
    leading = [radical for radical, value in values.items() if abs(value) > scale]
    there = [goal.context.simplify(substitute(radical, edge)) for radical in leading]
    return next((coefficient(value)[1] for value in there if value is not ZERO), None)


def _height(surd: Term | None, degree: fmpq, size: arb) -> Term:
    """A rational near the size, whose power of this degree makes the surd rational."""
    surd, index = surd or ONE, int(degree.q)
    options = [power(surd, number(index_of(surd) * k)) for k in range(index)]
    fits = (each for each in options if mul(surd, power(each, number(degree))).op == "number")
    height = next((each for each in fits if each.op == "number"), ONE)
    rest = (exact((size / height.value).root(index)) if size > _SMALL else None) or fmpq(1)
    return number(height.value * simplest_near(rest, rest / 8) ** index)
