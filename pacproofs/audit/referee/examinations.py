"""How a step that does not follow fares in drafts of models. They rule out most guesses cheaply."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from math import isnan
from typing import NamedTuple

from pacproofs.audit.referee.following import Inference, Inquiry
from pacproofs.documents.surroundings import Condition, Origin
from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.models import Model
from pacproofs.kernel.propositions import as_proposition, as_relation
from pacproofs.kernel.terms import Refused, Term, subterms
from pacproofs.numeric.evaluate import Status
from pacproofs.outcome import Outcome, Verdict
from pacproofs.refute.models import Example, candidates
from pacproofs.refute.models.drafts import Draft, Regime
from pacproofs.refute.models.elements import Elements
from pacproofs.refute.models.fitting import FAILURE, TIE, fit, margin
from pacproofs.refute.models.givens import Givens, Law
from pacproofs.refute.models.unrolling import unrolled
from pacproofs.settle import confirm

MOST_CONFIRMATIONS = 3
QUICK, THOROUGH = 0.1, 0.6
"""The effort of a search for a counterexample."""
_LARGEST_RANGE = 5
_NUMBERS = ("real", "integer")
_GENERAL = (Regime(2, 0.1, 0.9), Regime(3, 1.1, 3, False), Regime(2, 0.1, 0.5, False))
_FLAT = (Regime(1, 0.1, 0.9), Regime(1, 1.1, 3))
_LOOSE = (Regime(2, 2, 9, is_tight=False), *[Regime(2, 0.05, 20, is_tight=False)] * 3)
_SIGNED = tuple(Regime(2, -2, high, is_tight=False) for high in (0, 1, 2, 2, 2, 3))


class Counterexample(NamedTuple):
    """One that the kernel has confirmed."""

    claim: Claim
    outcome: Outcome
    is_of_parts: bool = False
    """Whether it only shows that two parts differ, and so is no witness against the step."""


class Panel(NamedTuple):
    """Some drafts, by how the step fares in them."""

    failing: list[Draft]
    others: list[Draft]
    meets_its_laws: bool

    def supports(self, variant: Relation) -> bool:
        """Whether the step fails somewhere, and the variant holds there and fails nowhere."""
        is_mended = self.failing and all(margin(each, variant) > -TIE for each in self.failing)
        return bool(is_mended) and self.allows(variant)

    def allows(self, variant: Relation) -> bool:
        return not any(margin(each, variant) < FAILURE for each in (*self.failing, *self.others))

    @property
    def fails_at_all_sizes(self) -> bool:
        """Whether the step fails both with numbers below 1 and with numbers above."""
        regimes = [each.regime for each in self.failing]
        return any(each.high < 1 for each in regimes) and any(each.low > 1 for each in regimes)

    def attained(self, variant: Relation) -> int:
        """In how many drafts the step fails, and the sides of the variant are equal."""
        return sum(abs(margin(each, variant)) < TIE for each in self.failing)


class Examination:
    """`found` is the attempt to prove the step."""

    def __init__(self, inquiry: Inquiry, found: Inference) -> None:
        self.inquiry, self.found = inquiry, found
        self.link = found.claim.links[found.outcome.link]

    @property
    def is_undefined(self) -> bool:
        return self.found.outcome.verdict is Verdict.UNDEFINED

    @property
    def fails(self) -> bool:
        """In some draft, unless those that meet its premises agree that it holds."""
        if not self.free.failing:  # but a bound that a premise gives is attained only in these
            return self.link.op != "==" and self.fitted.meets_its_laws and bool(self.fitted.failing)
        fitted = self.fitted
        return bool(fitted.failing) or not fitted.meets_its_laws or len(fitted.others) < 3

    @property
    def panels(self) -> list[Panel]:
        return [self.free] if self.fitted is self.free else [self.free, self.fitted]

    @cached_property
    def free(self) -> Panel:
        """Drafts that meet only ranges and definitions. Numbers are positive, if they may be."""
        return self._panel(self._regimes, [law for law in self._givens.constraints if law.is_range])

    @cached_property
    def fitted(self) -> Panel:
        """Drafts that also meet the premises that bear on the step."""
        laws = self._givens.constraints
        if self.link.op == "==":
            laws = [law for law in laws if law.is_equation or law.is_range]
        return self.free if all(law.is_range for law in laws) else self._panel(self._regimes, laws)

    @cached_property
    def signed(self) -> Panel:
        return self._panel(_SIGNED, self._givens.constraints)

    @property
    def _regimes(self) -> Sequence[Regime]:
        return _GENERAL if self.link.op == "==" else (*_GENERAL, *_FLAT, *_LOOSE)

    def _panel(self, regimes: Sequence[Regime], laws: Sequence[Law]) -> Panel:
        """Of the drafts in which the step has values, those that break the fewest laws."""
        broken = {}
        for seed, regime in enumerate(regimes):
            draft = Draft(self._givens, regime, seed)
            count = fit(draft, laws, (self.link.left, self.link.right))
            if not isnan(margin(draft, self.link)):
                broken[draft] = count
        least = min(broken.values(), default=0)
        drafts = [draft for draft, count in broken.items() if count == least]
        failing = [draft for draft in drafts if margin(draft, self.link) < FAILURE]
        return Panel(failing, [draft for draft in drafts if draft not in failing], not least)

    @cached_property
    def _givens(self) -> Givens:
        """The links before it would force a slip in a row that it shares with them to vanish."""
        conditions = [c for c in self.inquiry.premises.conditions if c not in self.leading_links]
        return Givens(self.inquiry.premises.claim([self.link], conditions))

    @cached_property
    def leading_links(self) -> list[Condition]:
        """Those of its chain, from its own left side back, as far as it does not return to one."""
        steps = [each for each in self.inquiry.premises.conditions if each.origin is Origin.STEP]
        rows = {as_relation(each.proposition).right: each for each in reversed(steps)}
        found, row = [], self.link.left
        later = set(subterms(self.link.right, under_binders=True))
        while condition := rows.pop(row, None):
            row = as_relation(condition.proposition).left
            if row in later:
                return []
            found.append(condition)
        return found

    @property
    def definitions(self) -> list[Condition]:
        """With the ranges of the symbols."""
        laws = {law.high for laws in self._givens.definitions.values() for law in laws}
        return [
            each
            for each in self.inquiry.premises.conditions
            if each in self._ranges or not laws.isdisjoint(_sides(each))
        ]

    def counterexample(
        self, conditions: Sequence[Condition], effort: float
    ) -> Counterexample | None:
        """One that meets these conditions. A tie, or a side with no value, may be harmless."""
        known = self.found.outcome
        if known.verdict is Verdict.REFUTED and _fails(self.link, known.point, known.model):
            return Counterexample(self.found.claim, known)
        claim = self.inquiry.premises.claim([self.link], conditions)
        found = _counterexample(claim, effort)
        if found is None and (beginning := unrolled(claim)):
            return _counterexample(beginning, THOROUGH)
        return found

    def difference(self, first: Term, second: Term) -> Counterexample | None:
        """A model in which two parts differ. The whole step may be too much for a finite one."""
        parts = Relation(first, "==", second)
        found = _counterexample(self.inquiry.premises.claim([parts], self._ranges), QUICK)
        return found._replace(is_of_parts=True) if found else None

    @cached_property
    def _ranges(self) -> list[Condition]:
        conditions = self.inquiry.premises.conditions
        short = [each for each in conditions if each.proposition.size <= _LARGEST_RANGE]
        return [each for each in short if not as_relation(each.proposition).opaque]

    def counterexample_beside(self, proof: Inference) -> Counterexample | None:
        """One that also meets the premises of a variant's proof, so that those do not clash."""
        return self.counterexample([*self._ranges, *proof.used], 2 * QUICK)


def _counterexample(claim: Claim, effort: float) -> Counterexample | None:
    with suppress(Refused):
        claim = Elements([as_proposition(claim.links[0]), *claim.premises]).claim(claim)
    failures = (each for each in candidates(claim, effort) if _fails(claim.links[0], *each))
    for point, model in islice(failures, MOST_CONFIRMATIONS):
        outcome = confirm(claim, point, model, certify=True)
        if outcome and outcome.verdict is Verdict.REFUTED:
            return Counterexample(claim, outcome)
    return None


def _sides(condition: Condition) -> tuple[Term, ...]:
    proposition = condition.proposition
    while proposition.op == "ForAll":
        proposition = proposition.args[0]
    return proposition.args if proposition.op == "eq" else ()


def _fails(link: Relation, point: Point, model: Model | None) -> bool:
    """A false proposition is read as 0 > 0, which is no mere tie."""
    status = Example(point, model or Model()).status([link])
    return status is Status.FAILS or (status is Status.TIE and link.left.sort.kind not in _NUMBERS)
