"""Whether a relation follows from the premises of its step, and from which of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from time import monotonic

from pacproofs.audit.referee.premises import Premises
from pacproofs.cache.outcomes import noted
from pacproofs.documents.surroundings import Condition, Origin
from pacproofs.hints import Hint, Instantiate
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.propositions import as_relation, conjuncts
from pacproofs.kernel.terms import ONE, ZERO, Term
from pacproofs.outcome import Outcome, Verdict
from pacproofs.prover.deduction.premise_selection import (
    closest,
    depth_of,
    has_stray_function,
    innermost,
    likely_reasons,
    selected,
)
from pacproofs.refute.models import Impression, glance
from pacproofs.settle import prove, refute, reprove

BRIEF_EFFORT = 0.01
"""Most steps of a manuscript do not follow from what was read. Those that look false get this."""
ONE_REASON_EFFORT = 0.05
EFFORT = 0.12
"""For a step of which small models show nothing."""
HOPEFUL_EFFORT = 0.7
"""For one that holds in them."""
PLAIN_EFFORT = 0.5
"""For such a step that is only about numbers, which a longer search often does settle."""
FEW_PREMISES = 10
"""With no more than these, a longer search is not spent on what has no bearing on the step."""
MOST_UNSEEN = 3
"""How many choices of a reason are tried, of which small models show nothing."""
MOST_CLASHES = 3
"""How many times premises that contradict each other are set aside."""


@dataclass(frozen=True)
class Inference:
    """The kernel's outcome on a claim, which has just the premises that the outcome used."""

    claim: Claim
    outcome: Outcome
    used: tuple[Condition, ...]

    @property
    def follows(self) -> bool:
        return self.outcome.verdict is Verdict.PROVED


@dataclass(frozen=True)
class Inquiry:
    premises: Premises
    hints: tuple[Hint, ...]
    deadline: float
    is_doubtful: bool = False
    """Whether the text may not claim the step at all. Then only a true look earns it a search."""

    @property
    def is_late(self) -> bool:
        return monotonic() > self.deadline

    def of(self, links: Sequence[Relation], effort: float = 1.0) -> Inference:
        """From all the premises. Where some of them clash, the unsure ones among those go."""
        conditions = self.premises.conditions
        for _ in range(MOST_CLASHES):
            found = self.using(links, conditions, effort)
            unsure = [each for each in found.used if each not in self.premises.certain]
            if found.outcome.verdict is not Verdict.VACUOUS or not unsure:
                return found
            guessed = [each for each in unsure if each.origin is not Origin.STEP]
            conditions = tuple(each for each in conditions if each not in (guessed or unsure))
        return self.using(links, self.premises.certain, effort)

    def using(
        self, links: Sequence[Relation], conditions: Sequence[Condition], effort: float = 1.0
    ) -> Inference:
        claim = self.premises.claim(links, conditions)
        cited = [each.proposition for each in conditions if each.cited]
        for part, share in _with_more_effort(self._attempts(claim, cited)):
            outcome = self._settled(part, effort * share, cited)
            if outcome.verdict in (Verdict.PROVED, Verdict.VACUOUS):
                return self._with_allowed_point(self._trimmed(part, outcome), effort, cited)
            if set(part.premises) == set(claim.premises):
                failure = outcome
        return Inference(claim, failure, self.premises.among(claim.premises))

    def _attempts(self, claim: Claim, cited: Sequence[Term]) -> Iterator[tuple[Claim, float]]:
        """The claim with all or some of its premises, and the effort that each is worth."""
        is_plain = not any(link.opaque for link in claim.links)
        most = PLAIN_EFFORT if is_plain else HOPEFUL_EFFORT
        if self.hints or not claim.opaque:
            yield claim, most
            return
        if is_plain and (alone := self._alone(claim)) != claim:
            yield alone, 2 * BRIEF_EFFORT
        yield claim, BRIEF_EFFORT
        has_few = len(claim.premises) <= FEW_PREMISES
        close = claim if has_few else closest(claim, cited)
        impression = _impression(close)
        if impression is not Impression.FALSE:  # or its model would meet fewer premises too
            yield from self._for_one_reason(claim)
            yield from self._with_fewer_premises(close, cited)
        if self._is_promising(close, impression):
            is_hopeful = impression is Impression.TRUE or has_few
            yield close, most if is_hopeful and not has_stray_function(close) else EFFORT
        elif has_few and any(depth_of(each) >= 3 for each in claim.premises):
            # Such a premise has too many instances for a glance, which leaves it out.
            yield claim, EFFORT
        if impression is Impression.TRUE and close != claim and not has_stray_function(claim):
            yield claim, 2 * EFFORT

    def _for_one_reason(self, claim: Claim) -> Iterator[tuple[Claim, float]]:
        """Most links of a chain have one reason at most. The other premises only lead astray."""
        background = self._alone(claim).premises
        others = [each for each in claim.premises if each not in background]
        unseen = 0
        for reason in [(), *likely_reasons(claim, others)]:
            few = replace(claim, premises=(*reason, *background))
            few = replace(few, premises=selected(few, reason, rooms=()))
            impression = Impression.FALSE if has_stray_function(few) else _impression(few)
            unseen += impression is Impression.NONE
            if impression is Impression.TRUE:
                yield few, 2 * EFFORT
                return
            if impression is Impression.NONE and unseen <= MOST_UNSEEN:
                yield few, ONE_REASON_EFFORT

    def _with_fewer_premises(
        self, claim: Claim, cited: Sequence[Term]
    ) -> Iterator[tuple[Claim, float]]:
        own = replace(claim, premises=selected(claim, cited, rooms=()))
        for fewer in dict.fromkeys((self._alone(claim), own)):
            if fewer != claim and self._is_promising(fewer, _impression(fewer)):
                yield fewer, 2 * EFFORT

    def _is_promising(self, claim: Claim, impression: Impression) -> bool:
        if impression is Impression.NONE:
            return not self.is_doubtful and not has_stray_function(claim)
        return impression is Impression.TRUE

    def _alone(self, claim: Claim) -> Claim:
        """Most steps need only ranges and values. Definitions and earlier lines lead astray."""
        return replace(claim, premises=tuple(filter(self._is_background, claim.premises)))

    def _is_background(self, premise: Term) -> bool:
        if any(each.step for each in self.premises.among([premise])):
            return False
        return not any(map(_leads_far, conjuncts(premise)))

    def _trimmed(self, claim: Claim, outcome: Outcome) -> Inference:
        if outcome.verdict is Verdict.PROVED or outcome.premises:
            claim = replace(claim, premises=outcome.premises)
        return Inference(claim, outcome, self.premises.among(claim.premises))

    def clashes(self, conditions: Sequence[Condition]) -> bool:
        """Whether the ranges among these conditions are proved to leave no point."""
        ranges = as_ranges(self.premises.claim([Relation(ZERO, "<", ONE)], conditions))
        outcome = self._settled(replace(ranges, premises=()), EFFORT, ())
        return outcome.verdict is Verdict.VACUOUS

    def with_countermodel(self, found: Inference) -> Inference:
        """With a model that the kernel confirms, if a step with no proof has one. That is dear."""
        if found.outcome.verdict is not Verdict.TESTED or not found.claim.opaque:
            return found
        is_plain = not any(link.opaque for link in found.claim.links)
        outcome = refute(found.claim, effort=PLAIN_EFFORT if is_plain else EFFORT, certify=True)
        return found if outcome.verdict is Verdict.TESTED else replace(found, outcome=outcome)

    def _with_allowed_point(
        self, found: Inference, effort: float, cited: Sequence[Term]
    ) -> Inference:
        """The kernel asks for a point that meets a claim's ranges, but not one for its premises.

        So the premises that are only about numbers become ranges. That goes for earlier lines too:
        a misprinted equation may leave no point, and then anything would follow.
        """
        claim = as_ranges(found.claim)
        if not found.follows or not claim.where or not found.outcome.certificate:
            return found
        outcome = reprove(claim, found.outcome.certificate)
        if outcome.verdict is not Verdict.PROVED:
            outcome = self._settled(claim, 2 * effort * PLAIN_EFFORT, cited)
        if outcome.verdict is Verdict.TESTED:  # the first proof stands, if the ranges leave a point
            ranges = Claim((Relation(ZERO, "<", ONE),), claim.where, claim.integers)
            if self._settled(ranges, EFFORT, ()).verdict is Verdict.PROVED:
                return found
        return replace(found, claim=claim, outcome=outcome)

    def _settled(self, claim: Claim, effort: float, cited: Sequence[Term]) -> Outcome:
        present = [Instantiate(each) for each in cited if each in claim.premises]
        seconds = max(self.deadline - monotonic(), 0.01)
        hints = (*self.hints, *present)
        return prove(claim, hints, seconds=seconds, effort=effort)


def _with_more_effort(attempts: Iterator[tuple[Claim, float]]) -> Iterator[tuple[Claim, float]]:
    """No claim is tried again with no more effort than before."""
    spent: dict[frozenset[Term], float] = {}
    for claim, share in attempts:
        if share > spent.get(frozenset(claim.premises), 0):
            spent[frozenset(claim.premises)] = share
            yield claim, share


def _leads_far(premise: Term) -> bool:
    """An equation does, and convexity and the like give many instances."""
    body = innermost(premise)
    is_shape = depth_of(premise) > 1 and body.op in ("le", "ge") and bool(body.args[1].args)
    return body.op == "eq" or is_shape


def _impression(claim: Claim) -> Impression:
    return Impression[noted(("glance", claim), lambda: glance(claim).name)]


def as_ranges(claim: Claim) -> Claim:
    """The same claim, with the premises that are only about numbers as its hypotheses."""
    where, premises = list(claim.where), []
    for premise in claim.premises:
        relations = [as_relation(part) for part in conjuncts(premise)]
        if any(relation.opaque for relation in relations):
            premises.append(premise)
        else:
            where += relations
    return replace(claim, where=tuple(dict.fromkeys(where)), premises=tuple(premises))
