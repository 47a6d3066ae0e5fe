"""Models of a claim's hypotheses, on which many variants of its links can be tried cheaply."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import islice

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.entries import Entries
from pacproofs.kernel.models import Interpretation, Model, Values
from pacproofs.kernel.terms import Refused, Term
from pacproofs.numeric.evaluate import BREAKING, Status, approximate, judge
from pacproofs.refute.models.folding import folded
from pacproofs.refute.models.model_search import ModelSearch, candidates


class Example(Interpretation):
    """One model. It remembers the values of subterms, which variants of a formula share."""

    def __init__(self, point: Point, model: Model) -> None:
        super().__init__(model, frozenset(point))
        self.point, self.model = point, model
        self._values = {name: (value,) for name, value in point.items()}
        self._known: dict[Term, Entries] = {}

    def entries(self, term: Term, values: Values) -> Entries:
        if values is not self._values:
            return super().entries(term, values)
        if term not in self._known:
            self._known[term] = tuple(map(folded, super().entries(term, values)))
        return self._known[term]

    def exact(self, term: Term) -> Entries:
        """The entries of a term, as constants. Raises Refused if the model lacks a symbol."""
        found = self.entries(term, self._values)
        if any(entry.free for entry in found):
            raise Refused("a variable has no value")
        return found

    def value(self, term: Term) -> float:
        """Of a number or a proposition: nan if it has none, or if the model lacks a symbol."""
        try:
            return approximate(self.exact(term)[0]) if term.sort.is_scalar else math.nan
        except Refused:
            return math.nan

    def status(self, links: Iterable[Relation]) -> Status:
        """How some relations fare here."""
        try:
            claim = Claim(tuple(self.relation(link, self._values) for link in links))
        except Refused:
            return Status.UNKNOWN
        return Status.UNKNOWN if claim.variables else judge(claim, {}, bits=100).status

    def breaks(self, links: Iterable[Relation]) -> bool:
        return self.status(links) in BREAKING


def pool(claim: Claim, size: int = 24, effort: float = 0.3) -> list[Example]:
    """Up to `size` models in which the hypotheses seem to hold, some that break the links first."""
    found = list(islice(candidates(claim, effort / 3), size // 6))
    for candidate in ModelSearch(claim, effort).models():
        if len(found) == size:
            break
        if candidate not in found:
            found.append(candidate)
    return [Example(*candidate) for candidate in found]
