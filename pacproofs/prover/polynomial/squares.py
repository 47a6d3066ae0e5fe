"""Sums of squares, weighted by products of the facts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations
from math import isqrt
from operator import le
from typing import NamedTuple

from flint import fmpq_mpoly

from pacproofs.kernel.algebra import exponent, mul, power
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NONNEGATIVE, NULL
from pacproofs.kernel.terms import TWO, ZERO, number
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial.gram import (
    Charge,
    GramBlock,
    Square,
    any_squares,
    binomial_squares,
)
from pacproofs.prover.polynomial.handelman import products_of
from pacproofs.prover.polynomial.identities import by_identity
from pacproofs.prover.polynomial.problems import (
    Known,
    PolynomialProblem,
    multivariate_problem,
    places,
    product_of,
)
from pacproofs.prover.shapes import atoms, is_root
from pacproofs.prover.workspace import Workspace

MOST_FACTORS = 40


class _OverBudget(Exception):
    """One attempt has used up its share of the work."""


class _Effort(NamedTuple):
    solver: Callable[[PolynomialProblem, fmpq_mpoly, list[GramBlock], Charge], list[Square] | None]
    entries: int
    work: int
    signed: bool = True
    """Whether the inequalities take part."""


_BINOMIAL = _Effort(binomial_squares, 400, 1600)
_UNSIGNED = _Effort(any_squares, 400, 2500, signed=False)
_SMALL, _LARGE = _Effort(any_squares, 400, 4500), _Effort(any_squares, 5000, 25_000)


def of_binomials(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Squares of sums and differences of two monomials, which need no numerical solver."""
    if problem := multivariate_problem(space, goal):
        yield from _decompose(space, problem, problem.one, 0, _BINOMIAL)


def sum_of_squares(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """In the least degree that could do, if the matrices are small."""
    if problem := multivariate_problem(space, goal):
        if problem.equations and _needed(problem):  # the equations alone make far smaller matrices
            yield from _decompose(space, problem, problem.one, 0, _UNSIGNED)
        yield from _decompose(space, problem, problem.one, 0, _SMALL)


def of_higher_degree(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """With larger matrices, squares whose leading terms cancel, or a multiplier."""
    problem = multivariate_problem(space, goal)
    if not problem or any(is_root(atom) and not atom.free for atom in problem.generators):
        return  # an irrational zero leaves no rational matrices, and squaring does better
    ring, one = problem.ring, problem.one
    yield from _decompose(space, problem, one, 0, _LARGE)
    if any(k.term.free for k in problem.inequalities) or problem.equations:
        yield from _decompose(space, problem, one, 2, _LARGE)
    varying = [place for place in sorted(places(problem.target)) if ring.atoms[place].free]
    if len(varying) > 1:
        signed = all(goal.context.shows(ring.atoms[place], NONNEGATIVE) for place in varying)
        powers = [ring.polynomials.gen(place) ** (1 if signed else 2) for place in varying]
        norm = sum(powers, ring.polynomials.constant(int(not _is_homogeneous(problem.target))))
        multiplier = Known(norm, ring.term(norm), NONNEGATIVE)
        yield from _decompose(space, problem, multiplier, 0, _LARGE)


def with_equations(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """All of these, before an equation is solved at the price of a split and a root."""
    equations = [fact for fact in goal.context.facts if fact.signs == NULL]
    if not equations or any(atoms(fact.term) for fact in equations):
        return
    names = sorted(frozenset().union(*[fact.term.free for fact in equations]))
    solved = [b.value for x in names for b in space.bounds(goal.context, x) if not b.side]
    if all(map(atoms, solved)):
        yield from of_binomials(space, goal)
        yield from sum_of_squares(space, goal)
        if not solved:
            yield from of_higher_degree(space, goal)


def _decompose(
    space: Workspace, problem: PolynomialProblem, multiplier: Known, extra: int, effort: _Effort
) -> Iterator[Plan]:
    """Write the target times a multiplier as squares, `extra` degrees above the least."""
    target, limit = problem.target * multiplier.polynomial, space.spent + effort.work
    facts = _needed(problem) if effort.signed else []
    blocks = _blocks(problem, facts, target, extra, effort.entries)
    space.charge(10 + sum(len(block.basis) for block in blocks))
    if not 0 < sum(len(block.basis) ** 2 for block in blocks) <= 2 * effort.entries:
        return

    def charge(units: int) -> None:
        space.charge(units)
        if space.spent > limit:
            raise _OverBudget

    squares = None
    with suppress(_OverBudget):
        squares = effort.solver(problem, target, blocks, charge)
    if squares:
        pieces = []
        for weight, factor, base in squares:
            space.charge(8 * len(base))
            target -= weight * factor.polynomial * base**2
            pieces.append(mul(number(weight), factor.term, power(problem.ring.term(base), TWO)))
        made, scale = Plan(problem.goal), mul(multiplier.term, problem.denominator)
        by_identity(made, problem.goal, pieces + problem.vanishing(target), scale)
        yield made


def _is_homogeneous(polynomial: fmpq_mpoly) -> bool:
    return len(set(map(sum, polynomial.monoms()))) == 1


def _needed(problem: PolynomialProblem) -> list[Known]:
    """The inequalities, but for those that are squares or follow from the equations."""
    ring, needed = problem.ring, []
    roots = [atom for atom in ring.atoms if is_root(atom)]
    radicands = [ring.fraction(base)[0] for base, q in map(exponent, roots) if q.p == 1]
    related = frozenset().union(
        *[places(k.polynomial) for k in problem.equations if k.term is ZERO]
    )
    for known in problem.inequalities:
        polynomial, support = known.polynomial, places(known.polynomial)
        atom = ring.atoms[min(support)]
        is_range = len(support) == 1 == polynomial.total_degree() and len(polynomial) == 2
        follows = is_range and support <= related and (atom.op in ("sin", "cos") or is_root(atom))
        if not follows and polynomial not in radicands:
            needed.append(known)
    signs = [Known(ring.fraction(root)[0], root, NONNEGATIVE) for root in roots]
    signs = [k for k in signs if places(k.polynomial) <= related]
    return needed + [k for k in signs if all(k.polynomial != other.polynomial for other in needed)]


def _pair_degrees(polynomial: fmpq_mpoly) -> list[int]:
    """The degree in each pair of generators. They bound the Newton polytope."""
    exponents = [list(map(int, monomial)) for monomial in polynomial.monoms()]
    pairs = combinations(range(polynomial.context().nvars()), 2)
    return [max([e[i] + e[j] for e in exponents]) for i, j in pairs]


def _blocks(
    problem: PolynomialProblem, facts: list[Known], target: fmpq_mpoly, extra: int, most: int
) -> list[GramBlock]:
    """Bases that keep each degree within that of the target and the facts, made even."""
    ring = problem.ring.polynomials
    known = [target, *[k.polynomial for k in (*facts, *problem.equations)]]
    degree = max(map(problem.degree, known)) + extra
    homogeneous = all(map(_is_homogeneous, known)) and all(a.free for a in problem.generators)
    if not homogeneous:
        degree += degree % 2
    highest = [int(max(each)) for each in zip(*[p.degrees() for p in known], strict=True)]
    highest = [h + h % 2 + extra * (h > 0) for h in highest]
    leading = [ring.term(exp_vec=k.polynomial.monomial(0)) for k in problem.equations]
    blocks, pairs = [], _pair_degrees(target)
    for polynomial, factors in products_of(problem, facts, degree, MOST_FACTORS, repeat=False):
        room = degree - problem.degree(polynomial)
        monomials = [(problem.one.polynomial, 0)]
        for place, atom in enumerate(problem.generators):
            limit = (highest[place] - int(polynomial.degrees()[place])) // 2
            if not atom.free:  # it counts as a coefficient
                limit = int(exponent(atom)[1].q) - 1 if is_root(atom) and highest[place] else limit
            monomials = [
                (monomial * ring.gen(place) ** k, used + k * bool(atom.free))
                for monomial, used in monomials
                for k in range(limit + 1)
                if not atom.free or used + k <= room // 2
            ]
            if len(monomials) > 4 * isqrt(most):
                return []
        basis = [
            monomial
            for monomial, used in sorted(monomials, key=lambda pair: pair[1])[::-1]
            if (2 * used == room or not homogeneous) and all(monomial % m for m in leading)
        ]
        if all(len(k.polynomial) == 1 for k in facts) and not problem.equations:
            basis = [m for m in basis if all(map(le, _pair_degrees(polynomial * m * m), pairs))]
        if basis:
            blocks.append(GramBlock(product_of([problem.one, *factors]), basis))
    return blocks
