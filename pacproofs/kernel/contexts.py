"""Contexts: the points at which some facts hold, and what is quickly seen to hold there."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from weakref import WeakValueDictionary

from flint import fmpq

from pacproofs.kernel.algebra import (
    add,
    affine,
    coefficient,
    inverse,
    mul,
    negate,
    subtract,
    summands,
)
from pacproofs.kernel.enclosures import EVERYTHING, Bounds, Box, Enclosure
from pacproofs.kernel.intervals import WITH_SIGNS
from pacproofs.kernel.signs import (
    NEGATIVE,
    NO_SIGN,
    NONNEGATIVE,
    NONZERO,
    NULL,
    OPPOSITE,
    POSITIVE,
    Fact,
    Signs,
    sign_of,
)
from pacproofs.kernel.simplify import Simplifier
from pacproofs.kernel.terms import ZERO, IllSorted, Term, number, subterms, variable

FALSE = Fact(ZERO, NO_SIGN)

_CONTEXTS: WeakValueDictionary[tuple[tuple[Fact, ...], frozenset[str]], Context]
_CONTEXTS = WeakValueDictionary()


class Context(Simplifier):
    """All points at which each fact is defined and true, and the `integers` are integers.

    Make one with `context` or `assuming`, so that equal contexts are one object.
    """

    def __init__(self, facts: tuple[Fact, ...], integers: frozenset[str]) -> None:
        super().__init__(integers, integers.union(*[fact.term.free for fact in facts]))
        self.facts = facts

    def assuming(self, *facts: Fact) -> Context:
        """A context that has all the points of this one at which the facts hold."""
        current = self
        for term, signs in facts:
            if term.opaque and not term.sort.is_scalar:
                raise IllSorted(f"a {term.sort} has no sign")
            fact = current._tidy(current.simplify(term), signs)
            if fact and fact not in current.facts:
                current = context((*current.facts, fact), self.integers)
        return current

    def _tidy(self, term: Term, signs: Signs) -> Fact | None:
        """The fact in a standard scale, with a bound on an integer rounded inward."""
        scale, shape, offset = affine(term)
        if shape is ZERO:
            return None if sign_of(int(offset.p)) & signs else FALSE
        level, signs = -offset / scale, signs if scale.p > 0 else OPPOSITE[signs]
        if signs & NONZERO == NEGATIVE:
            shape, level, signs = negate(shape), -level, OPPOSITE[signs]
        if signs & NONZERO == POSITIVE and self.is_integer(shape):
            level = fmpq(level.ceil() if signs & NULL else level.floor() + 1)
            signs = NONNEGATIVE
        elif signs == NULL and level.q != 1 and self.is_integer(shape):
            return FALSE
        return Fact(add(shape, number(-level)), signs) if signs else FALSE

    @cached_property
    def defined(self) -> frozenset[Term]:
        """Terms that have a value at every point."""
        return frozenset(subterms(*[fact.term for fact in self.facts]))

    @cached_property
    def bounds(self) -> Bounds:
        bounds: dict[Term, list[tuple[fmpq, Signs]]] = {}
        for term, signs in self.facts:
            scale, shape, offset = affine(term)
            signs = signs if scale.p > 0 else OPPOSITE[signs]
            bounds.setdefault(shape, []).append((-offset / scale, signs))
        return bounds

    @cached_property
    def box(self) -> Box:
        """Bounds on the variables, from the facts in which one is a summand."""
        direct = Enclosure({}, self.bounds)
        box = {x: direct(x) for x in map(variable, self.variables) if x in self.bounds}
        links = [
            (x, mul(inverse(number(weight)), subtract(part, term)), signs, weight.p > 0)
            for term, signs in self.facts
            if affine(term)[1].op == "add" and signs != NONZERO
            for part in summands(term)
            for weight, x in [coefficient(part)]
            if x.op == "variable"
        ]
        for _ in range(min(len(links), 3)):
            enclose = Enclosure(dict(box), self.bounds)
            for x, bound, signs, rising in links:
                side = WITH_SIGNS[signs if rising else OPPOSITE[signs]]
                interval = box.get(x, EVERYTHING) & (enclose(bound) + side)
                box[x] = interval.integers() if x.name in self.integers else interval
        return box

    @cached_property
    def enclose(self) -> Enclosure:
        return Enclosure(self.box, self.bounds)


def context(facts: Iterable[Fact] = (), integers: frozenset[str] = frozenset()) -> Context:
    key = (tuple(facts), integers)
    found = _CONTEXTS.get(key)
    if found is None:
        found = _CONTEXTS[key] = Context(*key)
    return found
