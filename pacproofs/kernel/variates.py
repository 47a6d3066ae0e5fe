"""What independence, equal laws and conditioning say where there are finitely many outcomes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pacproofs.kernel.entries import Entries
from pacproofs.kernel.propositions import conjunction
from pacproofs.kernel.terms import Term, node


class Tabulated(NamedTuple):
    """A variate, by the probability of each outcome and its value there."""

    masses: Sequence[Term]
    values: Sequence[Entries]

    def chance_of(self, value: Entries) -> Term:
        hits = [conjunction(map(_equal, each, value)) for each in self.values]
        return node("add", *[mass * hit for mass, hit in zip(self.masses, hits, strict=True)])

    def beside(self, other: Tabulated) -> Tabulated:
        """The pair of two variates on the same outcomes."""
        pairs = zip(self.values, other.values, strict=True)
        return Tabulated(self.masses, [ours + theirs for ours, theirs in pairs])


def _equal(first: Term, second: Term) -> Term:
    return node("eq", first, second)


def independence(variates: Sequence[Tabulated]) -> Term:
    """Each is independent of those before it, taken together."""
    if not variates:
        return conjunction([])
    earlier, *others = variates
    parts = [_equal(entry, entry) for value in earlier.values for entry in value]
    for variate in others:
        both = earlier.beside(variate)
        parts += [
            _equal(both.chance_of(old + new), earlier.chance_of(old) * variate.chance_of(new))
            for old in dict.fromkeys(earlier.values)
            for new in dict.fromkeys(variate.values)
        ]
        earlier = both
    return conjunction(parts)


def sameness(first: Tabulated, second: Tabulated) -> Term:
    """The values of the first have all the mass, so no other value needs to be compared."""
    return conjunction(_equal(first.chance_of(x), second.chance_of(x)) for x in first.values)


def mixture(masses: Sequence[Term], conditional: Sequence[Sequence[Term]]) -> Term:
    """That the masses are the mean of the conditional masses, which have a row for each outcome."""
    rows = list(zip(masses, conditional, strict=True))
    return conjunction(
        _equal(mass, node("add", *[weight * row[outcome] for weight, row in rows]))
        for outcome, mass in enumerate(masses)
    )
