"""Nonlinear facts in one variable: cutting the line between the roots, and shared factors."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from math import prod

from pacproofs.kernel.algebra import inverse, mul, subtract
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, POSITIVE
from pacproofs.kernel.terms import number
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial.problems import places, problem_of
from pacproofs.prover.polynomial.univariate import complex_roots
from pacproofs.prover.rationals import simplest_inside
from pacproofs.prover.shapes import is_plain_bound
from pacproofs.prover.workspace import Workspace


def by_roots(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """On a piece with one root, a fact fails, the term keeps its sign, or they share the root."""
    yield from _shared_factor(space, goal)
    yield from _between_roots(space, goal)


def _between_roots(space: Workspace, goal: Goal) -> Iterator[Plan]:
    if len(goal.variables) != 1 or all(map(is_plain_bound, goal.context.facts)):
        return
    problem = problem_of(space, goal)
    if not problem or len(problem.generators) != 1 or problem.generators[0].op != "variable":
        return
    known = [k.polynomial for k in (*problem.inequalities, *problem.equations)]
    product = prod([p for p in known if p.total_degree() > 1], start=problem.target)
    space.charge(20 + int(product.total_degree()) ** 2)
    roots = sorted(x for x, y in complex_roots(product, *places(product)) if not y)
    made, x = Plan(goal), problem.generators[0]
    for low, high in pairwise(roots):
        level = number(simplest_inside(low, high))
        if all(
            goal.context.sign(subtract(x, number(end))) & side
            for end, side in ((low, NEGATIVE), (high, POSITIVE))
        ):
            goal = made.split(goal, subtract(x, level), NONNEGATIVE)[0]
    if made.steps:
        yield made


def _shared_factor(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """The term is a fact times a quotient in which their common factor cancels."""
    if all(map(is_plain_bound, goal.context.facts)) or not (problem := problem_of(space, goal)):
        return
    for polynomial, term, _ in (*problem.inequalities, *problem.equations):
        common = polynomial.gcd(problem.target)
        is_proper = polynomial.total_degree() > common.total_degree()
        if is_proper and len(common) > 1 and len(polynomial) > 1:
            space.charge(30)
            top, bottom = (problem.ring.factored(p / common) for p in (problem.target, polynomial))
            made = Plan(goal, 1)
            made.rewrite(goal, mul(term, top, inverse(mul(bottom, problem.denominator))))
            yield made
