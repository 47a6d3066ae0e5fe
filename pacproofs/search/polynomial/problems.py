"""A goal and its facts as polynomials, with each atom taken for a variable."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from typing import NamedTuple

from flint import arb, fmpq_mpoly

from pacproofs.kernel.algebra import add, exponent, mul, negate, power, subtract
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.normal import spread
from pacproofs.kernel.polynomials import Ring
from pacproofs.kernel.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    OPPOSITE,
    POSITIVE,
    Fact,
    Signs,
)
from pacproofs.kernel.terms import ONE, ZERO, Refused, Term, node, number
from pacproofs.search.samples import Column, Samples
from pacproofs.search.shapes import atoms, exact, is_root, parts_of, simplest_between
from pacproofs.search.tactics.relations import is_inequality
from pacproofs.search.tactics.variables import range_facts
from pacproofs.search.workspace import Workspace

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
class Problem:
    """The goal's term times the `denominator` is the `target`, a polynomial in the `generators`."""

    goal: Goal
    ring: Ring
    target: fmpq_mpoly
    denominator: Term
    inequalities: tuple[Known, ...]
    equations: tuple[Known, ...]

    @property
    def generators(self) -> list[Term]:
        return self.ring.atoms

    @property
    def one(self) -> Known:
        return Known(self.ring.polynomials.constant(1), ONE, POSITIVE)

    @property
    def used(self) -> list[int]:
        """The places of the generators that occur."""
        known = (*self.inequalities, *self.equations)
        return sorted(places(self.target).union(*[places(k.polynomial) for k in known]))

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


def places(polynomial: fmpq_mpoly) -> set[int]:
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
        if signs and signs & NONZERO != NONZERO
    ]


def bounds_on(where: Context, atom: Term) -> list[Fact]:
    """What an enclosure shows of an atom. For a constant, that is about seven digits."""
    if atom.free:
        return range_facts(where, atom)
    low, high = exact(where.enclose(atom).low), exact(where.enclose(atom).high)
    if low is None or high is None:
        return []
    room = (abs(low) + abs(high)) / 10**8
    low = simplest_between(low - 2 * room, low - room)
    high = simplest_between(high + room, high + 2 * room)
    return [
        Fact(subtract(atom, number(low)), POSITIVE),
        Fact(subtract(number(high), atom), POSITIVE),
    ]


def is_algebraic(term: Term) -> bool:
    return all(map(is_root, atoms(term)))


def problem_of(space: Workspace, goal: Goal) -> Problem | None:
    """None if the goal is too large, or looks false once its atoms are free to move."""
    if not is_inequality(goal) or not goal.term.free or goal.term.size > LARGEST_TERM:
        return None
    space.charge(3 + goal.term.size // 4 + len(goal.context.facts))
    return _problem(goal) if _survives_moving(space, goal) else None


def _survives_moving(space: Workspace, goal: Goal) -> bool:
    """Give each transcendental atom its values from other samples, and look for a failure."""
    moving = [atom for atom in atoms(goal.term) if not is_root(atom)]
    if not moving or not space.guided:
        return True
    samples = space.samples(goal)
    terms = [goal.term, *[fact.term for fact in goal.context.facts]]
    arguments = list(dict.fromkeys(atom.args[-1] for atom in moving))
    for turn in (1, 5):
        moved = {}
        for atom in moving:
            # exp(x) and exp(2*x) are related, and so are sin(x) and cos(x): they move together.
            kin = atom.op in ("exp", "sin", "cos")
            shift = turn * (1 if kin else 2 + arguments.index(atom.args[-1])) % (samples.size or 1)
            moved[atom] = samples(atom)[shift:] + samples(atom)[:shift]
        values = _Moved(samples, moved)
        rows = [row for row, value in enumerate(values(terms[0])) if value < 0]
        for term, signs in goal.context.facts:
            if rows and not moved.keys().isdisjoint(parts_of(term)):
                column = values(term)
                rows = [row for row in rows if _has_sign(column[row], signs)]
        if rows:
            return False
    return True


class _Moved(Samples):
    """Samples in which some atoms have values of their own."""

    def __init__(self, samples: Samples, moved: dict[Term, Column]) -> None:
        super().__init__(samples.columns, samples.size, samples.work)
        self._values.update(moved)


def _has_sign(value: arb, signs: Signs) -> bool:
    return bool((value > 0 and signs & POSITIVE) or (value < 0 and signs & NEGATIVE))


@lru_cache(256)
def _problem(goal: Goal) -> Problem | None:
    where = goal.context
    facts = [fact for fact in oriented(where.facts) if fact.term.size <= LARGEST_FACT]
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
    return Problem(goal, ring, *cleared, inequalities, tuple(k for k in known if k.signs == NULL))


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
    reached, supports = places(target), [places(k.polynomial) for k in known]
    for _ in known:
        reached = reached.union(*[support for support in supports if support & reached])
    return [k for k, support in zip(known, supports, strict=True) if support & reached]


def product_of(factors: Sequence[Known]) -> Known:
    signs = POSITIVE if all(factor.signs == POSITIVE for factor in factors) else NONNEGATIVE
    polynomial = prod([factor.polynomial for factor in factors[1:]], start=factors[0].polynomial)
    return Known(polynomial, mul(*[factor.term for factor in factors]), signs)
