"""Product spaces: the binary digits of an outcome are independent tosses of one coin."""

from __future__ import annotations

from collections.abc import Sequence

from pacproofs.kernel.entries import Entries
from pacproofs.kernel.propositions import conjunction
from pacproofs.kernel.terms import Term, node

Values = Sequence[Entries]
"""Those of a variate, at each outcome."""


def masses(sides: Sequence[Term], outcomes: int) -> list[Term]:
    """From the chances of the coin's two sides."""
    tosses = range(outcomes.bit_length() - 1)
    return [node("mul", *[sides[w >> toss & 1] for toss in tosses]) for w in range(outcomes)]


def _equal(first: Entries, second: Entries) -> Term:
    pairs = zip(first, second, strict=False)
    return conjunction(node("eq", a, b) for a, b in pairs if a is not b)


def one_toss_each(variates: Sequence[Values]) -> Term:
    """That each depends on a toss of its own. Once the tosses run out, they are constant."""
    return conjunction(
        _equal(value, values[outcome & 1 << toss])
        for toss, values in enumerate(variates)
        for outcome, value in enumerate(values)
    )


def alike(first: Values, second: Values) -> Term:
    """Variates that depend on one toss each have one law if they agree where all tosses do."""
    return conjunction([_equal(first[0], second[0]), _equal(first[-1], second[-1])])
