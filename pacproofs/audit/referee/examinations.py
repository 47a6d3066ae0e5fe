"""Models of the premises of a step that does not follow. They rule out most guesses cheaply."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import nan
from typing import NamedTuple

from pacproofs.audit.referee.following import Inference, Inquiry
from pacproofs.documents.surroundings import Condition, Origin
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.models import Model
from pacproofs.kernel.propositions import as_proposition, as_relation
from pacproofs.kernel.terms import Refused, Term
from pacproofs.numeric.evaluate import Status
from pacproofs.outcome import Outcome, Verdict
from pacproofs.refute.models import Example, breaking_pool
from pacproofs.refute.models.elements import Elements
from pacproofs.refute.models.symbols import names_in
from pacproofs.settle import confirm, refute

MOST_CONFIRMATIONS = 3
MOST_EQUATIONS = 3
QUICK, THOROUGH = 0.1, 0.6
"""The effort of the search for models."""


class Counterexample(NamedTuple):
    """One that the kernel has confirmed."""

    claim: Claim
    outcome: Outcome


class _Models(NamedTuple):
    conditions: Sequence[Condition]
    elements: Elements
    examples: list[Example]


class Examination:
    """`found` is the attempt to prove the step."""

    def __init__(self, inquiry: Inquiry, found: Inference, effort: float = QUICK) -> None:
        self.inquiry, self.found, self._effort = inquiry, found, effort
        self.link = found.claim.links[found.outcome.link]

    @property
    def examples(self) -> list[Example]:
        return self._models.examples

    @property
    def is_undefined(self) -> bool:
        return self.found.outcome.verdict is Verdict.UNDEFINED

    @property
    def meets_all_premises(self) -> bool:
        return self._models.conditions == self.inquiry.premises.conditions

    @cached_property
    def _models(self) -> _Models:
        """Of as many premises as any are found for. There are none unless one breaks the step."""
        for conditions in dict.fromkeys(self._ever_fewer_premises()):
            claim, elements = self._claim(conditions)
            examples = breaking_pool(claim, effort=self._effort)
            if (outcome := self.found.outcome).verdict is Verdict.REFUTED:
                examples.insert(0, Example(outcome.point, outcome.model or Model()))
            if examples:
                return _Models(conditions, elements, examples)
        return _Models((), Elements(()), [])

    def _claim(self, conditions: Sequence[Condition]) -> tuple[Claim, Elements]:
        claim = self.inquiry.premises.claim([self.link], conditions)
        elements = Elements([as_proposition(self.link), *claim.premises])
        try:
            return elements.claim(claim), elements
        except Refused:
            return claim, Elements(())

    def _ever_fewer_premises(self) -> Iterator[tuple[Condition, ...]]:
        conditions = self.inquiry.premises.conditions
        yield conditions
        own = names_in(as_proposition(self.link))
        alike = [each for each in conditions if names_in(each.proposition) <= own]
        plain = [each for each in alike if each.origin is not Origin.STEP]
        if self.link.op == "==":
            equations = [each for each in conditions if _is_equation_on(own, each.proposition)]
            yield tuple(dict.fromkeys((*equations[:MOST_EQUATIONS], *plain)))
        yield tuple(plain)

    def statuses(self, link: Relation, examples: Sequence[Example]) -> Iterator[Status]:
        """A strict inequality whose sides are equal is a tie, but a false proposition fails."""
        try:
            link = self._models.elements.relation(link)
        except Refused:
            return (Status.UNKNOWN for _ in examples)
        tie = Status.TIE if link.left.sort.kind in ("real", "integer") else Status.FAILS
        found = (example.status([link]) for example in examples)
        return (tie if status is Status.TIE else status for status in found)

    def having(self, status: Status, link: Relation, examples: Sequence[Example]) -> list[Example]:
        pairs = zip(examples, self.statuses(link, examples), strict=True)
        return [example for example, found in pairs if found is status]

    def values(self, term: Term, examples: Sequence[Example]) -> list[float]:
        try:
            term = self._models.elements.term(term)
        except Refused:
            return [nan] * len(examples)
        return [example.value(term) for example in examples]

    @cached_property
    def failing(self) -> list[Example]:
        """A tie, or a side with no value, may be a harmless edge case."""
        return self.having(Status.FAILS, self.link, self.examples)

    def supports(self, variant: Relation) -> bool:
        """Whether it holds where the step fails, and fails in no example."""
        is_mended = all(each is Status.HOLDS for each in self.statuses(variant, self.failing))
        return is_mended and Status.FAILS not in self.statuses(variant, self.examples)

    @cached_property
    def counterexample(self) -> Counterexample | None:
        """For the premises that the examples meet."""
        if self.found.outcome.verdict is Verdict.REFUTED:
            return Counterexample(self.found.claim, self.found.outcome)
        claim, _ = self._claim(self._models.conditions)
        for example in self.failing[:MOST_CONFIRMATIONS]:
            outcome = confirm(claim, example.point, example.model, certify=True)
            if outcome and outcome.verdict is Verdict.REFUTED:
                return Counterexample(claim, outcome)
        return None

    def counterexample_beside(self, proof: Inference) -> Counterexample | None:
        """One that also meets the premises of a variant's proof, so that those do not clash."""
        modelled = self._models.conditions
        if all(each in modelled for each in proof.used) and self.counterexample:
            return self.counterexample
        ranges = [each for each in modelled if not as_relation(each.proposition).opaque]
        claim, _ = self._claim((*ranges, *proof.used))
        outcome = refute(claim, effort=2 * self._effort, certify=True)
        return Counterexample(claim, outcome) if outcome.verdict is Verdict.REFUTED else None


def _is_equation_on(names: frozenset[str], proposition: Term) -> bool:
    """Whether it gives the value of something that has only these names."""
    if proposition.op == "ForAll":
        body, index, _ = proposition.args
        return _is_equation_on(names | index.free, body)
    return proposition.op == "eq" and names_in(proposition.args[0]) <= names
