"""Ways to look at a simplified term, and at a goal."""

from __future__ import annotations

from functools import lru_cache

from flint import fmpq

from pacproofs.kernel.algebra import (
    CACHE_SIZE,
    add,
    coefficient,
    exponent,
    factors,
    mul,
    subtract,
    summands,
)
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.enclosures import EVERYTHING
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.intervals import Interval
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.signs import NONNEGATIVE, NONZERO, POSITIVE, Fact, Signs
from pacproofs.kernel.terms import ONE, ZERO, Term, number, subterms, variable
from pacproofs.prover.rationals import exact

_ARITHMETIC = frozenset(("number", "variable", "add", "mul", "pi"))


@lru_cache(CACHE_SIZE)
def parts_of(term: Term) -> tuple[Term, ...]:
    """The distinct subterms, smallest first."""
    return tuple(sorted(subterms(term), key=lambda part: part.order))


@lru_cache(CACHE_SIZE)
def operations(term: Term) -> frozenset[str]:
    return frozenset(part.op for part in parts_of(term))


def has_binder(term: Term) -> bool:
    return not operations(term).isdisjoint(RANGE_BINDERS)


def is_inequality(goal: Goal) -> bool:
    return goal.signs in (POSITIVE, NONNEGATIVE) and goal.term.op != "finite"


def is_mixed(signs: Signs) -> bool:
    """Whether both a positive and a negative sign are among these."""
    return signs & NONZERO == NONZERO


def terms_of(goal: Goal) -> list[Term]:
    """The goal's term, and those of its facts."""
    return [goal.term, *[fact.term for fact in goal.context.facts]]


def range_of(goal: Goal, name: str) -> Interval:
    """An interval that holds the variable."""
    return goal.context.box.get(variable(name), EVERYTHING)


def facts_since(earlier: Goal, later: Goal) -> tuple[Fact, ...]:
    """What a goal has gained on one that it came from, if no fact was forgotten on the way."""
    return later.context.facts[len(earlier.context.facts) :]


def is_root(term: Term) -> bool:
    """Whether the term is a power with a rational exponent that is not whole."""
    return bool(exponent(term)[1].q != 1)


@lru_cache(CACHE_SIZE)
def atoms(term: Term) -> tuple[Term, ...]:
    """The subterms with variables that are not rational operations, smallest first."""
    return tuple(
        part
        for part in parts_of(term)
        if part.free and part.op not in _ARITHMETIC and (exponent(part)[0] is part or is_root(part))
    )


@lru_cache(CACHE_SIZE)
def weight(term: Term) -> int:
    """A guess at how hard the sign of a term is to prove."""
    varying = sum(1 for part in parts_of(term) if part.free)
    hard = sum(
        3 if is_root(atom) else 25 if atom.op in RANGE_BINDERS else 7 for atom in atoms(term)
    )
    return varying + hard + 10 * len(term.free)


@lru_cache(CACHE_SIZE)
def varying_size(term: Term) -> int:
    """The size of the term, not counting its constant parts."""
    return 1 + sum(map(varying_size, term.args)) if term.free else 0


@lru_cache(CACHE_SIZE)
def transcendence(term: Term) -> float:
    """Roughly, how many derivatives and divisions it takes to make the term rational."""
    if not term.free and not has_binder(term):
        return 0.0
    inner = sum(map(transcendence, term.args))
    if term.op == "mul":
        return inner * (1.3 if sum(bool(arg.free) for arg in term.args) > 1 else 1)
    if term.op in _ARITHMETIC or (term.op == "pow" and not is_root(term) and not term.args[1].free):
        return inner
    if term.op in RANGE_BINDERS:
        return 4 * inner + 12
    return 1.5 * inner + (0.5 if is_root(term) else 4 if term.op == "psi" else 1)


def separate(product: Term, name: str) -> tuple[Term, Term]:
    """A product as its factors without the variable, and those with it."""
    fixed = [factor for factor in factors(product) if name not in factor.free]
    varying = [factor for factor in factors(product) if name in factor.free]
    return mul(*fixed), mul(*varying)


def collect(term: Term, name: str) -> dict[Term, Term]:
    """The coefficient, free of the variable, of each product in which the variable occurs."""
    groups: dict[Term, list[Term]] = {}
    for part in summands(term):
        constant, varying = separate(part, name)
        groups.setdefault(varying, []).append(constant)
    return {varying: add(*constants) for varying, constants in groups.items()}


def by_variable(term: Term) -> dict[str, Term]:
    """The part of a sum that is in each variable; nothing, if some summand has several."""
    parts = summands(term)
    if any(len(part.free) > 1 for part in parts):
        return {}
    return {name: add(*[part for part in parts if name in part.free]) for name in sorted(term.free)}


def multiplier(term: Term, atom: Term) -> Term:
    """A, where the term is A*atom + B, as far as the atom is reached through sums and products."""
    if term.op == "add":
        return add(*[multiplier(part, atom) for part in term.args])
    holders = [part for part in factors(term) if atom in parts_of(part)]
    if term.op == "mul" and len(holders) == 1:
        return mul(multiplier(holders[0], atom), *[f for f in factors(term) if f not in holders])
    return ONE if term is atom else ZERO


def is_plain_bound(fact: Fact) -> bool:
    """Whether a fact compares one variable with a constant."""
    varying = [part for part in summands(fact.term) if part.free]
    return len(varying) == 1 and coefficient(varying[0])[1].op == "variable"


def hard_facts(where: Context) -> list[Fact]:
    """Those that are not plain bounds."""
    return [fact for fact in where.facts if not is_plain_bound(fact)]


def range_facts(where: Context, term: Term) -> list[Fact]:
    """Short rational bounds on a term, from its enclosure."""
    values, facts = where.enclose(term), []
    for end, is_open, side in (
        (values.low, values.open_low, 1),
        (values.high, values.open_high, -1),
    ):
        value = exact(end)
        if value is not None and value.height_bits() > 40:
            value = side * fmpq((side * value).floor())
        if value is not None and value.height_bits() < 100:
            gap = mul(number(side), subtract(term, number(value)))
            facts.append(Fact(gap, POSITIVE if is_open else NONNEGATIVE))
    return facts
