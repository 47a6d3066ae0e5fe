"""Sums of products of facts and of a few likely squares, found by linear programming."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from flint import fmpq_mpoly

from pacproofs.kernel.algebra import exponent, is_even, mul, negate, power
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import spread
from pacproofs.kernel.signs import NONNEGATIVE, NULL, POSITIVE
from pacproofs.kernel.terms import ONE, TWO, ZERO, number
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial.identities import by_identity
from pacproofs.prover.polynomial.problems import Known, PolynomialProblem, multivariate_problem
from pacproofs.prover.polynomial.simplex import combination
from pacproofs.prover.shapes import is_plain_bound, parts_of
from pacproofs.prover.workspace import Workspace

FEW_PRODUCTS, MOST_PRODUCTS = 45, 300

Product = tuple[fmpq_mpoly, tuple[Known, ...]]


def few_products(space: Workspace, goal: Goal) -> Iterator[Plan]:
    return _sum_of_products(space, goal, FEW_PRODUCTS)


def many_products(space: Workspace, goal: Goal) -> Iterator[Plan]:
    return _sum_of_products(space, goal, MOST_PRODUCTS)


def _sum_of_products(space: Workspace, goal: Goal, most: int) -> Iterator[Plan]:
    """If no sum is the target, the denial of the goal joins the facts, and the sum is to be 0."""
    if all(map(is_plain_bound, goal.context.facts)):
        return
    if not (problem := multivariate_problem(space, goal)):
        return
    factors = [*problem.inequalities, *_squares(problem)]
    degree = max(2, problem.degree(problem.target), *[problem.degree(k[0]) for k in factors])
    made = Plan(goal)
    products = products_of(problem, factors, degree, most, repeat=True)
    if _combine(space, made, goal, problem, problem.target, products):
        yield made
        return
    signs = POSITIVE if goal.signs & NULL else NONNEGATIVE
    denial = Known(-problem.target, mul(negate(goal.term), problem.denominator), signs)
    products = products_of(problem, [denial, *factors], degree + 1, most, repeat=True)
    denied = made.split(goal, goal.term, goal.signs)[1]
    *_, absurd, _ = made.apply(denied, "have", ZERO, POSITIVE)
    if _combine(space, made, absurd, problem, problem.target * 0, products):
        yield made


def products_of(
    problem: PolynomialProblem, factors: Sequence[Known], degree: int, most: int, *, repeat: bool
) -> list[Product]:
    """Those up to a degree, with the fewest factors first."""
    degrees = [problem.degree(factor.polynomial) for factor in factors]
    found: list[tuple[Product, int, int]] = [((problem.one.polynomial, ()), 0, degree)]
    for (polynomial, used), first, room in found:
        for i in range(first, len(factors)) if len(found) < most else ():
            if degrees[i] <= room:
                product = polynomial * factors[i].polynomial, (*used, factors[i])
                found.append((product, i + (not repeat or not degrees[i]), room - degrees[i]))
    return [product for product, _, _ in found[:most]]


def _squares(problem: PolynomialProblem) -> list[Known]:
    """Those that the goal writes, those of unsigned generators, and of their differences."""
    ring, where = problem.ring, problem.goal.context
    generators = ring.polynomials.gens()
    unsigned = [i for i in problem.used if not where.shows(ring.atoms[i], NONNEGATIVE)]
    bases = [generators[i] for i in unsigned]
    for base, q in map(exponent, parts_of(spread(where, problem.goal.term))):
        written = is_even(q) and base.op == "add" and base.size < 40
        if written and ring.fraction(base)[1].is_one():
            bases.append(ring.fraction(base)[0])
    for i, j in combinations(problem.used, 2):
        pair = tuple(int(place in (i, j)) for place in range(len(generators)))
        weights = [problem.target[pair], *[-k.polynomial[pair] for k in problem.inequalities]]
        for side in sorted({1 if weight > 0 else -1 for weight in weights if weight}):
            bases.append(generators[i] + side * generators[j])
    return [Known(b * b, power(ring.term(b), TWO), NONNEGATIVE) for b in bases if b.total_degree()]


def _combine(
    space: Workspace,
    made: Plan,
    goal: Goal,
    problem: PolynomialProblem,
    target: fmpq_mpoly,
    products: list[Product],
) -> bool:
    """Close the goal with a sum of the products that is the target. Returns whether it did."""
    columns = [problem.reduced(polynomial).to_dict() for polynomial, _ in products]
    space.charge(len(columns) + sum(map(len, columns)) // 3)
    strict = [i for i, p in enumerate(products) if all(k.signs == POSITIVE for k in p[1])]
    vector = problem.reduced(target).to_dict()
    weights = combination(vector, columns, space.charge, None if goal.signs & NULL else strict)
    if weights is None:
        return False
    pieces = [mul(number(w), *[k.term for k in products[i][1]]) for i, w in weights.items()]
    pieces += problem.vanishing(target - sum(w * products[i][0] for i, w in weights.items()))
    by_identity(made, goal, pieces, ONE if target.is_zero() else problem.denominator)
    return True
