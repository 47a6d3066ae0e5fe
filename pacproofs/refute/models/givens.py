"""Premises sorted by the way in which a draft meets them: ranges, definitions and constraints."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pacproofs.kernel.algebra import CACHE_SIZE
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.propositions import TRUE, as_proposition, conjunction, conjuncts
from pacproofs.kernel.terms import ZERO, Term, subterms
from pacproofs.numeric.evaluate import approximate
from pacproofs.refute.models.symbols import names_in

MOST_CONSTRAINTS = 5
_MOST_FOREIGN = 2
_COMPARISONS = ("ge", "gt", "le", "lt", "eq")
_SYMBOLS = ("variable", "call")


class Law(NamedTuple):
    """That low ≤ high, or low = high, at all values of the bound names where the guard holds."""

    low: Term
    high: Term
    is_equation: bool
    bound: frozenset[str]
    guard: Term

    @property
    def names(self) -> frozenset[str]:
        return (names_in(self.low) | names_in(self.high)) - self.bound

    @property
    def is_range(self) -> bool:
        """Whether it gives a sign, or compares symbols as μ ≤ L does. Equality is degenerate."""
        if self.is_equation or self.low.opaque or self.high.opaque:
            return False
        return self.low.size + self.high.size <= 3 or ZERO in (self.low, self.high)


class Givens:
    """A premise of any other form is left out."""

    def __init__(self, claim: Claim) -> None:
        self.ranges: dict[str, tuple[float, float]] = {}
        self.integers = set(claim.integers)
        self.members: dict[Term, list[Term]] = defaultdict(list)
        """Of each set, those that a premise names."""
        self.definitions: dict[str, list[Law]] = defaultdict(list)
        """Each has a use of its symbol as the low side."""
        links = conjunction(map(as_proposition, claim.links))
        others = []
        for premise in (*map(as_proposition, claim.where), *claim.premises):
            self._note_kinds(premise)
            others += [law for law in _laws(premise) if not self._takes(law)]
        self._note_kinds(links)
        self.constraints = self._bearing_on(links, list(dict.fromkeys(others)))

    def _note_kinds(self, proposition: Term) -> None:
        self.integers |= _counts(proposition)
        for part in conjuncts(proposition):
            if part.op == "whole":
                self.integers.add(part.args[0].name)
            elif part.op == "member":
                self.members[part.args[1]].append(part.args[0])

    def _takes(self, law: Law) -> bool:
        """As a range or a definition, if it is one."""
        if law.low is law.high:
            return True
        if law.is_equation:
            return self._defines(law) or self._defines(law._replace(low=law.high, high=law.low))
        for symbol, end in ((law.low, law.high), (law.high, law.low)):
            if symbol.op in _SYMBOLS and not end.free and not end.opaque:
                low, high = self.ranges.get(symbol.name, (-math.inf, math.inf))
                value = approximate(end)
                low, high = (low, min(high, value)) if end is law.high else (max(low, value), high)
                if low <= high:
                    self.ranges[symbol.name] = low, high
                return True
        return False

    def _defines(self, law: Law) -> bool:
        head = law.low
        if head.op == "variable" and law.high.op == "number" and law.high.value in (0, 1):
            return False  # it may be a degenerate case, which would hide a slip
        if head.op not in _SYMBOLS or head.name in law.bound or not is_pattern(head, law.bound):
            return False
        known = self.definitions.get(head.name, [])
        if rivals := [each for each in known if each.low is head]:
            return any(each.high is law.high for each in rivals)
        others = names_in(law.high) - law.bound - {head.name}
        if head.name in self._needed(others) or head in subterms(law.high, under_binders=True):
            return False
        self.definitions[head.name].append(law)
        return True

    def _needed(self, names: frozenset[str]) -> frozenset[str]:
        """With all that their definitions speak of."""
        laws = [law for name in names for law in self.definitions.get(name, ())]
        more = names.union(*[law.names for law in laws])
        return names if more == names else self._needed(more)

    def _is_made_of(self, name: str, names: frozenset[str]) -> bool:
        return self._needed(frozenset([name])) - self.definitions.keys() <= names

    def _bearing_on(self, links: Term, laws: Sequence[Law]) -> list[Law]:
        """A law about a value that nothing else has can mostly be met through that value."""
        names = self._needed(names_in(links))
        formulas = [law for name in sorted(names) for law in self.definitions.get(name, ())]
        own = _values_in(links).union(*[_values_in(law.high) for law in formulas])
        known = names.union(name for name in self.definitions if self._is_made_of(name, names))
        own |= {law.low for name in known - names for law in self.definitions[name]}
        kept = {law: _foreign(law, own, known) for law in laws if law.names & names}
        while True:
            uses = Counter(value for values in kept.values() for value in values)
            loose = [law for law, values in kept.items() if 1 in map(uses.get, values)]
            if not loose:
                break
            kept = {law: values for law, values in kept.items() if law not in loose}
        nearest = sorted(kept, key=lambda law: len(kept[law]))
        ranges = [law for law in nearest if law.is_range]
        others = [law for law in nearest if not law.is_range and len(kept[law]) <= _MOST_FOREIGN]
        return ranges + sorted(others[:MOST_CONSTRAINTS], key=lambda law: not law.is_equation)


def _foreign(law: Law, own: frozenset[Term], names: frozenset[str]) -> set[Term]:
    """The values that it speaks of, and the claim does not. An index may stand for any."""
    found = (_values_in(law.low) | _values_in(law.high)) - own
    free = (law.low.free | law.high.free) - law.bound
    return {
        value
        for value in found
        if value.name not in names or (value.free <= free and value.op == "call")
        if value.op == "call" or value.name in free
    }


@lru_cache(CACHE_SIZE)
def _values_in(term: Term) -> frozenset[Term]:
    parts = subterms(term, under_binders=True)
    return frozenset(part for part in parts if part.op in _SYMBOLS and not part.sort.is_abstract)


@lru_cache(CACHE_SIZE)
def _laws(premise: Term) -> list[Law]:
    return list(_laws_under(premise, frozenset(), TRUE))


def _laws_under(proposition: Term, bound: frozenset[str], guard: Term) -> Iterator[Law]:
    for part in conjuncts(proposition):
        if part.op == "ForAll":
            body, index, condition = part.args
            yield from _laws_under(body, bound | index.free, conjunction([guard, condition]))
        elif part.op in _COMPARISONS:
            low, high = part.args[::-1] if part.op in ("ge", "gt") else part.args
            yield Law(low, high, part.op == "eq", bound, guard)


@lru_cache(CACHE_SIZE)
def _counts(term: Term) -> frozenset[str]:
    """The variables at the ends of its sums."""
    sums = [t for t in subterms(term, under_binders=True) if t.op in ("Sum", "Product")]
    ends = [end for each in sums for end in each.args[2:] if end.size <= 3]
    return frozenset[str]().union(*[end.free for end in ends]) & term.free


def shifted_variable(argument: Term) -> tuple[str, float]:
    """The t and the 1 of t + 1. The name is empty for an argument of another form."""
    if argument.op in ("add", "sub") and len(argument.args) == 2:
        first, second = argument.args
        if first.op == "variable" and second.op == "number":
            return first.name, float(second.value) * (1 if argument.op == "add" else -1)
    return argument.name if argument.op == "variable" else "", 0.0


def is_pattern(use: Term, bound: frozenset[str]) -> bool:
    """Whether the values of its arguments give those of the bound names in them."""
    return all(bound.isdisjoint(arg.free) or shifted_variable(arg)[0] for arg in use.args)
