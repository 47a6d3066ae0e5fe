"""Repairs of a claim about functions, means or arrays: one small edit that an author could mean.

Finite models are too few to locate a threshold, so a constant is only tried at a few round values.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from flint import fmpq

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.propositions import TRUE, as_proposition, as_relation, convergence, for_all
from pacproofs.kernel.sorts import PROPOSITION, REAL
from pacproofs.kernel.terms import HALF, ONE, ZERO, Term, call, node, number, subterms, variable
from pacproofs.notation.concepts import OUTCOME, surely
from pacproofs.notation.inspection import is_probability
from pacproofs.notation.printing import pretty
from pacproofs.numeric.evaluate import Status
from pacproofs.outcome import Outcome
from pacproofs.refute.models import Example, candidates, pool
from pacproofs.repair.places import Site, replaced
from pacproofs.repair.symbol_edits import other_indices, other_roundings, other_signs
from pacproofs.repair.tightening import literals
from pacproofs.repair.trials import Budget
from pacproofs.repair.variants import Kind, Proposal

_EFFORT = 0.2
_SEARCH_WORK = 50_000
"""What one search for a model is taken to spend."""
_FACTORS = [fmpq(text) for text in ("2", "1/2", "4", "1/4", "8", "1/8")]
_RANGES = (("le", ONE, 0.6), ("ge", ONE, 0.6), ("le", HALF, 0.65))
"""With their distances."""


class ModelBudget(Budget):
    """It seeks models in place of points, and keeps those that it finds for later variants."""

    def __init__(self, claim: Claim, outcome: Outcome, seconds: float | None, certify: bool):
        super().__init__(seconds, certify)
        self.claim = claim
        self._failing = [Example(outcome.witness or {}, outcome.model)] if outcome.model else []

    @cached_property
    def examples(self) -> list[Example]:
        """Where a side has no value, an unconfirmed model is likely to break a hypothesis."""
        links = self.claim.links
        valued = [each for each in pool(self.claim) if each.status(links) is not Status.UNDEFINED]
        return [*self._failing, *valued]

    def counterexample(self, claim: Claim, near: Point | None, share: float = 1.0) -> Point | None:
        alike = (claim.where, claim.premises) == (self.claim.where, self.claim.premises)
        added = [each for each in _hypotheses(claim) if each not in _hypotheses(self.claim)]
        for example in self.examples:
            if example.breaks(claim.links) and all(example.value(each) == 1 for each in added):
                return example.point
        if not self.may_search:
            return {}
        self.work -= _SEARCH_WORK
        for point, model in candidates(claim, _EFFORT):
            example = Example(point, model)
            if example.status(claim.links) is not Status.UNDEFINED:
                self.examples.extend([example] * alike)
                return point
        return None

    def is_vacuous(self, claim: Claim) -> bool:
        self.work -= _SEARCH_WORK
        return not pool(claim, 1, _EFFORT)

    def proposal(self, claim: Claim, kind: Kind, sentence: str, distance: float) -> Proposal:
        """An edited mean or supremum is taken to exist, if the author's own was."""
        written = convergence(*map(as_proposition, self.claim.links))
        if set(written) <= set(claim.premises):
            edited = convergence(*map(as_proposition, claim.links))
            claim = replace(claim, premises=tuple(dict.fromkeys([*claim.premises, *edited])))
        return super().proposal(claim, kind, sentence, distance)

    def is_trivial(self, link: Relation) -> bool:
        """Whether it seems only to say that a probability lies between 0 and 1."""
        small, large = (link.left, link.right)[:: 1 if link.op in ("<", "<=") else -1]
        if link.op in ("==", "!="):
            return False
        if is_probability(small):
            return all(example.value(large) >= 1 for example in self.examples)
        return is_probability(large) and all(each.value(small) <= 0 for each in self.examples)


def _hypotheses(claim: Claim) -> list[Term]:
    return [*map(as_proposition, claim.where), *claim.premises]


def opaque_proposals(budget: ModelBudget, witness: Point, link: int) -> Iterator[Proposal]:
    claim = budget.claim
    left = claim.links[link].left
    if left.sort.is_scalar and left.sort != PROPOSITION:
        yield from other_signs(budget, claim, witness, link)
    yield from other_roundings(budget, claim, witness)
    if claim.links[link].op == "==":
        yield from other_indices(budget, claim, witness)
    for variant, wording, distance in [*_constants(claim), *_factors(claim, claim.links[link])]:
        is_plausible = not budget.is_trivial(variant.links[link])
        if is_plausible and budget.counterexample(variant, witness) is None:
            yield budget.proposal(variant, "constant", f"holds with {wording}", distance)
    for condition, distance in _conditions(claim):
        variant = replace(claim, where=(*claim.where, as_relation(condition)))
        if budget.counterexample(variant, witness) is None and not budget.is_vacuous(variant):
            yield budget.proposal(variant, "condition", f"holds for {pretty(condition)}", distance)


def _constants(claim: Claim) -> Iterator[tuple[Claim, str, float]]:
    """The nearest values first, since a farther one would give away more than it has to."""
    for constant in literals(claim):
        old = constant.value
        values = {old * factor for factor in _FACTORS} | {old + 1, old - 1}
        ratios = {value: max(value / old, old / value) for value in values if value * old > 0}
        for rank, value in enumerate(sorted(ratios, key=lambda each: (ratios[each], each))):
            variant = constant.family(number(value))
            if (variant.where, variant.premises) == (claim.where, claim.premises):
                wording = constant.wording.replace("{}", pretty(number(value)), 1)
                yield variant, wording, constant.penalty + 0.03 * rank


def _factors(claim: Claim, link: Relation) -> Iterator[tuple[Claim, str, float]]:
    """A lost factor of the bound: a small number, or the number of terms."""
    if link.left.sort == PROPOSITION or link.left.sort.is_abstract or link.right is ZERO:
        return
    counts = [variable(name) for name in sorted(claim.integers & link.free)]
    for rank, factor in enumerate([*map(number, _FACTORS[:4]), *counts]):
        variant = replaced(claim, [Site(None, link.right, (), link.right)], factor * link.right)
        yield variant, f"a factor {pretty(factor)} on the right", 0.45 + 0.03 * rank


def _conditions(claim: Claim) -> Iterator[tuple[Term, float]]:
    """The sign of a variable or of all the values of a function, or a usual end of a range."""
    parts = list(subterms(*map(as_proposition, claim.links), under_binders=True))
    free = frozenset[str]().union(*[link.free for link in claim.links])
    uses = {part.name: part for part in parts if part.op == "call" or part.name in free}
    for use in uses.values():
        for op, distance in (("ge", 0.5), ("gt", 0.55)) if use.sort == REAL else ():
            yield _everywhere(op, use), distance
        for op, end, distance in _RANGES if use.op == "variable" and use.sort == REAL else ():
            yield node(op, use, end), distance


def _everywhere(op: str, use: Term) -> Term:
    arguments = [
        arg if arg.op == "variable" else variable(f"x_{place + 1}", arg.sort.widest)
        for place, arg in enumerate(use.args)
    ]
    value = call(use.name, *arguments) if use.op == "call" else use
    general = [each for each in dict.fromkeys(arguments) if each is not OUTCOME]
    return for_all(general, TRUE, surely(node(op, value, ZERO)))
