"""Scaling several variables at once, where the term is homogeneous in them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from flint import arb_mat, fmpq

from pacproofs.kernel.algebra import mul, power
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import POSITIVE
from pacproofs.kernel.terms import Refused, number, variable
from pacproofs.numeric.columns import Column
from pacproofs.prover.plans import Plan
from pacproofs.prover.rationals import exact, simplest_near
from pacproofs.prover.shapes import atoms, terms_of
from pacproofs.prover.tactics.changes_of_variable import substituted
from pacproofs.prover.tactics.monotone import slopes
from pacproofs.prover.tactics.products import factor_signs
from pacproofs.prover.workspace import Workspace

_SLACK = fmpq(1, 10**9)
"""How far a solved weight may lie from the rational that it is taken for."""


def rescale(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """If scaling z by s and each x by s^w only scales the term, then x/z^w are all that matter."""
    if not 2 <= len(goal.term.free) <= 6 or not any(map(atoms, terms_of(goal))):
        return
    samples = space.samples(goal)
    # Euler: the sum of w*x*df/dx over the variables is then a multiple of f.
    rates = {name: samples(mul(variable(name), slope)) for name, slope in slopes(space, goal)}
    names = sorted(rates)
    for size in range(2, len(names) + 1):
        for group in combinations(names, size):
            pivots = [name for name in group if goal.context.sign(variable(name)) == POSITIVE]
            others = [name for name in group if name not in pivots[-1:]]
            space.charge(3 * size)
            columns = [*[rates[name] for name in others], samples(goal.term)]
            weights = _combination(columns, rates[pivots[-1]]) if pivots else None
            if weights and all(weights[:-1]):
                with suppress(Refused):
                    made, current = Plan(goal), goal
                    for name, weight in zip(others, weights, strict=False):
                        ratio = mul(variable(name), power(variable(pivots[-1]), number(weight)))
                        current = substituted(space, made, current, ratio, [name])
                    factor_signs(space, made, current)
                    yield made
                    return


def _combination(columns: Sequence[Column], target: Column) -> list[fmpq] | None:
    """Small rationals with which the columns add up to the target, at every sample."""
    rows = [
        row
        for row in zip(*columns, target, strict=True)
        if all(1e-9 < abs(value) < 1e9 and value.rel_accuracy_bits() > 70 for value in row)
    ]
    count = len(columns)
    if len(rows) < count + 2:
        return None
    try:
        matrix = arb_mat([list(row[:-1]) for row in rows[:count]])
        solution = matrix.solve(arb_mat([[row[-1]] for row in rows[:count]]))
    except ZeroDivisionError:
        return None
    guesses = [exact(solution[i, 0]) for i in range(count)]
    weights = [simplest_near(g, _SLACK) for g in guesses if g is not None]
    if len(weights) < count or any(weight.height_bits() > 4 for weight in weights):
        return None
    for *values, total in rows:
        if not sum([v * w for v, w in zip(values, weights, strict=True)], -total).contains(0):
            return None
    return weights
