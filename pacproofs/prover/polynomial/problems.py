"""A goal and its facts as polynomials, with each atom taken for a variable."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import NamedTuple
from weakref import WeakKeyDictionary

from flint import fmpq_mpoly

from pacproofs.kernel.algebra import add, exponent, mul, negate, power, subtract
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import spread
from pacproofs.kernel.polynomials import Ring
from pacproofs.kernel.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    OPPOSITE,
    POSITIVE,
    Fact,
    Signs,
)
from pacproofs.kernel.terms import ONE, ZERO, Refused, Term, node, number
from pacproofs.notation.inspection import tied_to
from pacproofs.prover.polynomial.relaxation import is_faithful
from pacproofs.prover.rationals import exact, widened
from pacproofs.prover.shapes import atoms, is_inequality, is_mixed, is_root, range_facts, terms_of
from pacproofs.prover.workspace import Workspace

LARGEST_TERM = 2500
LARGEST_FACT = 150
MOST_MONOMIALS = 600
HIGHEST_DEGREE = 60

Monomial = tuple[int, ...]


class Known(NamedTuple):
    """A polynomial, and a term of the same value that evidently has these signs."""

    polynomial: fmpq_mpoly
    term: Term
    signs: Signs


@dataclass(frozen=True)
class PolynomialProblem:
    """The goal's term times the `denominator` is the `target`, a polynomial in the `generators`."""

    goal: Goal
    ring: Ring
    target: fmpq_mpoly
    denominator: Term
    inequalities: tuple[Known, ...]
    equations: tuple[Known, ...]
    is_faithful: bool
    """Whether its atoms may be taken for independent."""

    @property
    def generators(self) -> list[Term]:
        return self.ring.atoms

    @property
    def one(self) -> Known:
        return Known(self.ring.polynomials.constant(1), ONE, POSITIVE)

    @cached_property
    def used(self) -> list[int]:
        """The places of the generators that occur."""
        known = (*self.inequalities, *self.equations)
        return sorted(places(self.target).union(*[places(k.polynomial) for k in known]))

    @property
    def is_multivariate(self) -> bool:
        """Whether it is nonlinear in several variables, with few constants and no nested root."""
        varying = sum(bool(self.generators[place].free) for place in self.used)
        known = [k.polynomial for k in (*self.inequalities, *self.equations)]
        nonlinear = any(self.degree(polynomial) > 1 for polynomial in (self.target, *known))
        nested = any(len(atoms(atom)) > 1 for atom in self.generators if is_root(atom))
        return nonlinear and not nested and varying > 1 and len(self.used) - varying <= 1

    def degree(self, polynomial: fmpq_mpoly) -> int:
        """In the generators that are not constants."""
        varying = [place for place, atom in enumerate(self.generators) if atom.free]
        if len(varying) == len(self.generators):
            return int(polynomial.total_degree())
        return int(max(sum([m[place] for place in varying]) for m in polynomial.monoms()))

    def reduced(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        """The remainder by the equations, which depends linearly on the polynomial."""
        for equation in self.equations:
            polynomial %= equation.polynomial
        return polynomial

    def vanishing(self, polynomial: fmpq_mpoly) -> list[Term]:
        """A polynomial with no remainder, as multiples of the equations."""
        multiples = []
        for equation in self.equations:
            quotient, polynomial = divmod(polynomial, equation.polynomial)
            if equation.term is not ZERO:
                multiples.append(mul(self.ring.term(quotient), equation.term))
        return multiples


_PROBLEMS: WeakKeyDictionary[Workspace, dict[Goal, PolynomialProblem | None]] = WeakKeyDictionary()


def places(polynomial: fmpq_mpoly) -> set[int]:
    """The indices of the generators that occur in a polynomial."""
    return {place for place, degree in enumerate(polynomial.degrees()) if degree > 0}


def monomial_terms(polynomial: fmpq_mpoly, generators: Sequence[Term]) -> list[Term]:
    """One term for each monomial, with constants such as pi collected into the coefficients."""
    groups: dict[tuple[Term, ...], list[Term]] = {}
    for degrees, weight in polynomial.terms():
        powers = [power(t, number(int(n))) for t, n in zip(generators, degrees, strict=False) if n]
        constant = mul(number(weight), *[factor for factor in powers if not factor.free])
        groups.setdefault(tuple([f for f in powers if f.free]), []).append(constant)
    return [mul(add(*weights), *varying) for varying, weights in groups.items()]


def oriented(facts: Sequence[Fact]) -> list[Fact]:
    """The equations and inequalities, each of the latter as a term that is not negative."""
    return [
        Fact(negate(term), OPPOSITE[signs]) if signs & NEGATIVE else Fact(term, signs)
        for term, signs in facts
        if signs and not is_mixed(signs)
    ]


def bounds_on(where: Context, atom: Term) -> list[Fact]:
    """What an enclosure shows of an atom. For a constant, that is about seven digits."""
    if atom.free:
        return range_facts(where, atom)
    low, high = exact(where.enclose(atom).low), exact(where.enclose(atom).high)
    if low is None or high is None:
        return []
    low, high = widened(low, high, (abs(low) + abs(high)) / 10**7)
    return [
        Fact(subtract(atom, number(low)), POSITIVE),
        Fact(subtract(number(high), atom), POSITIVE),
    ]


def problem_of(space: Workspace, goal: Goal) -> PolynomialProblem | None:
    """None if the goal is too large, or has related atoms."""
    if not is_inequality(goal) or not goal.term.free or goal.term.size > LARGEST_TERM:
        return None
    problems = _PROBLEMS.setdefault(space, {})
    if goal not in problems and is_faithful(goal.term):
        problems[goal] = _problem(space, goal)
    return problems.get(goal)


def multivariate_problem(space: Workspace, goal: Goal) -> PolynomialProblem | None:
    """The problem, if the dearer methods suit it."""
    problem = problem_of(space, goal)
    return problem if problem and problem.is_multivariate and problem.is_faithful else None


def _problem(space: Workspace, goal: Goal) -> PolynomialProblem | None:
    where = goal.context
    facts = [fact for fact in oriented(where.facts) if fact.term.size <= LARGEST_FACT]
    space.charge(10 + goal.term.size + sum(fact.term.size for fact in facts))
    try:
        ring = Ring(node("add", *[spread(where, t) for t in (goal.term, *[f.term for f in facts])]))
        cleared = _cleared(ring, where, goal.term)
        if not cleared or len(cleared[0]) > MOST_MONOMIALS:
            return None
        facts += [f for a in ring.atoms if a.op != "variable" for f in bounds_on(where, a)]
        known = list(_relations(ring))
        for term, signs in dict.fromkeys(facts):
            if (fact := _cleared(ring, where, term)) and not fact[0].is_constant():
                known.append(Known(fact[0], mul(term, fact[1]), signs))
    except (Refused, KeyError):  # the ring lacks an atom that only a bound's normal form has
        return None
    if not 0 < cleared[0].total_degree() <= HIGHEST_DEGREE:
        return None
    known = _linked(cleared[0], known)
    inequalities = tuple(k for k in known if k.signs != NULL)
    equations = tuple(k for k in known if k.signs == NULL)
    return PolynomialProblem(
        goal, ring, *cleared, inequalities, equations, is_faithful(*terms_of(goal))
    )


def _cleared(ring: Ring, where: Context, term: Term) -> tuple[fmpq_mpoly, Term] | None:
    """The numerator and the denominator, if the latter is evidently not negative."""
    top, bottom = ring.fraction(spread(where, term))
    if bottom.is_constant():
        return top / bottom, ONE
    common = top.gcd(bottom)
    top, denominator = top / common, where.simplify(ring.factored(bottom / common))
    if where.shows(denominator, NONNEGATIVE):
        return top, denominator
    return (-top, negate(denominator)) if where.shows(denominator, NONPOSITIVE) else None


def _relations(ring: Ring) -> Iterator[Known]:
    """Equations that the normal form knows by itself, so that their term is 0."""
    generators = dict(zip(ring.atoms, ring.polynomials.gens(), strict=False))
    for atom, generator in generators.items():
        base, q = exponent(atom)
        if q.p == 1 and q.q != 1:
            top, bottom = ring.fraction(base)
            if not (zero := generator ** int(q.q) * bottom - top).is_zero():
                yield Known(zero, ZERO, NULL)
        elif atom.op == "sin" and (cosine := node("cos", *atom.args)) in generators:
            yield Known(generator**2 + generators[cosine] ** 2 - 1, ZERO, NULL)


def _linked(target: fmpq_mpoly, known: list[Known]) -> list[Known]:
    """Those that share a generator with the target, directly or through others."""
    supports = [places(k.polynomial) for k in known]
    reached = tied_to(places(target), supports)
    return [k for k, support in zip(known, supports, strict=True) if support & reached]


def product_of(factors: Sequence[Known]) -> Known:
    signs = POSITIVE if all(factor.signs == POSITIVE for factor in factors) else NONNEGATIVE
    polynomial = prod([factor.polynomial for factor in factors[1:]], start=factors[0].polynomial)
    return Known(polynomial, mul(*[factor.term for factor in factors]), signs)
