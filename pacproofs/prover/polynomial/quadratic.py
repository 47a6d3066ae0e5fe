"""Completing squares."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq_mpoly

from pacproofs.kernel.algebra import mul, power
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE
from pacproofs.kernel.terms import TWO, Term, number
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial.identities import by_identity, scaled
from pacproofs.prover.polynomial.problems import PolynomialProblem, places, problem_of
from pacproofs.prover.workspace import Workspace


def quadratic_form(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """A polynomial of degree 2 that is nowhere negative is a sum of squares, one a variable."""
    problem = problem_of(space, goal)
    if not problem or problem.target.total_degree() != 2:
        return
    rest, pieces = problem.target, []
    for place in sorted(places(rest)):
        space.charge(2)
        slope = rest.derivative(place)
        if not slope.is_zero():
            curvature = slope.derivative(place)
            if curvature.is_zero() or curvature.leading_coefficient() < 0:
                return
            weight = 1 / (2 * curvature.leading_coefficient())
            rest -= weight * slope**2
            pieces.append((weight, slope))
    if rest.is_zero() or rest.leading_coefficient() > 0:
        squares = [mul(number(w), power(problem.ring.term(base), TWO)) for w, base in pieces]
        made = Plan(goal)
        by_identity(made, goal, [*squares, problem.ring.term(rest)], problem.denominator)
        yield made


def discriminant(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """4a(ax^2 + bx + c) = (2ax + b)^2 + 4ac - b^2, where the coefficients are any terms."""
    problem = problem_of(space, goal)
    if not problem or len(problem.target) > 120:
        return
    options = []
    for place, degree in enumerate(problem.target.degrees()):
        if degree == 2 and problem.generators[place].free:
            slope = problem.target.derivative(place)
            curvature = slope.derivative(place)
            rest = 2 * curvature * problem.target - slope**2
            space.charge(2 + len(rest) // 4)
            if not problem.target.derivative(place).subs({place: 0}).is_zero():
                options.append((len(curvature), len(rest), place, slope, curvature, rest))
    for *_, slope, curvature, rest in sorted(options, key=lambda option: option[:3])[:3]:
        leading = _if_plausible(space, problem, curvature)
        if leading and (remainder := _if_plausible(space, problem, rest)):
            square = power(problem.ring.term(slope), TWO)
            made = Plan(goal, 1)
            current = scaled(made, goal, mul(TWO, leading, problem.denominator))
            made.rewrite(made.then(current, "parts", square, NONNEGATIVE, goal.signs), remainder)
            yield made
            return


def _if_plausible(
    space: Workspace, problem: PolynomialProblem, polynomial: fmpq_mpoly
) -> Term | None:
    space.charge(3 * len(polynomial))
    term = problem.goal.context.simplify(problem.ring.factored(polynomial))
    return term if space.is_plausible(Goal(problem.goal.context, term, NONNEGATIVE)) else None
