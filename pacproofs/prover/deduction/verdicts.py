"""Settling an opaque claim: the search for a proof, and the search for a model."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from pacproofs.hints import Hint, Instantiate, Use
from pacproofs.kernel.certificates import certificate
from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.goals import Goal, require
from pacproofs.kernel.models import Model, interpret
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.propositions import as_fact, as_proposition, as_relation
from pacproofs.kernel.terms import ONE, Refused, Term
from pacproofs.kernel.theorems import Finding, Theorem, allowed, arithmetic_part, obligations, truth
from pacproofs.lemmas import LEMMAS
from pacproofs.outcome import Outcome, Verdict
from pacproofs.prover.deduction.adapting import adapted
from pacproofs.prover.deduction.atoms import all_parts
from pacproofs.prover.deduction.consistency import (
    allowed_points,
    is_plainly_consistent,
    learnt_instances,
)
from pacproofs.prover.deduction.deepening import Deduction
from pacproofs.prover.deduction.gaps import gap_values
from pacproofs.prover.deduction.guidance import begin_induction, hinted_plans, only_as_cited
from pacproofs.prover.deduction.premise_selection import likely_used, selected
from pacproofs.prover.deduction.vocabulary import WrittenTerms
from pacproofs.prover.engine import Prover
from pacproofs.prover.faults import faults
from pacproofs.refute.models import Impression, candidates, glance

WHOLE_WORK = 120_000
"""What the proof search may spend at effort 1."""
FIRST_WORK = 15_000
"""How much of it comes before the search for a model."""
FIRST_MODELS = 0.1
"""The effort of that search, if that for a proof is to go on. Most false claims fall to it."""
CITED_WORK = 30_000
"""How much work may go to the cited facts alone."""
LEAST_WORK = 2_000
SPARE_WORK = 600
POINT_WORK = 40_000
"""What it may spend on one model, at effort 1."""
MOST_DEAD_ENDS = 4


class OpaqueAttempt:
    """The searches on one claim. They share one scalar prover, and so all that it has found."""

    def __init__(self, claim: Claim, deadline: float | None, certify: bool) -> None:
        self.claim, self.certify = claim, certify
        self.scalar = Prover(deadline=deadline)
        self.hints: Sequence[Hint] = ()
        self.cited: Sequence[Term] = ()
        self.stuck: tuple[Deduction, Goal, int] | None = None
        """Where the last search for a proof failed, and at which link."""

    def settle(self, hints: Sequence[Hint], effort: float) -> Outcome:
        claim, whole = self._guided(hints), max(int(WHOLE_WORK * effort), LEAST_WORK)
        looks_false = glance(claim) is Impression.FALSE
        if looks_false and (outcome := self._refuted(min(effort, FIRST_MODELS))):
            return outcome
        if outcome := self._proved(claim, min(whole, FIRST_WORK)):
            return outcome
        may_go_on = whole > FIRST_WORK and self.stuck and self.stuck[0].was_cut_short
        if may_go_on and (outcome := self._refuted(FIRST_MODELS) or self._proved(claim, whole)):
            return outcome
        return self._refuted(effort) or self._gap(whole // 8)

    def seek_proof(self, hints: Sequence[Hint], effort: float) -> Outcome:
        if outcome := self._proved(self._guided(hints), int(WHOLE_WORK * effort)):
            return outcome
        link = self.stuck[2] if self.stuck else 0
        return Outcome(Verdict.TESTED, link=link, message="no proof was found")

    def _guided(self, hints: Sequence[Hint]) -> Claim:
        """Take in the hints. The claim keeps the premises that they cite or that may bear on it."""
        for hint in hints:
            require(not isinstance(hint, Use) or hint.lemma in LEMMAS, "a hint names no lemma")
        self.hints = hints
        self.cited = [hint.statement for hint in hints if isinstance(hint, Instantiate)]
        return replace(self.claim, premises=selected(self.claim, self.cited))

    def refute(self, effort: float) -> Outcome:
        return self._refuted(effort) or Outcome(Verdict.TESTED, message="no model breaks it")

    def confirm(
        self, point: Point, model: Model | None = None, effort: float = 1.0
    ) -> Outcome | None:
        """`refuted` or `undefined`, if the kernel shows that the claim fails in the model."""
        model, search = model or Model(), self._search(self.claim)
        try:
            links = interpret(self.claim, point, model).links
        except Refused:
            return None
        for finding, fault in _failures(links, point, model):
            with suppress(Refused):
                goals = obligations(self.claim, finding)
                if proofs := _all_proved(search, goals, int(POINT_WORK * effort) + LEAST_WORK):
                    return replace(self._outcome(self.claim, finding, proofs), fault=fault)
        return None

    def _search(self, claim: Claim) -> Deduction:
        vocabulary = WrittenTerms(self.hints)
        vocabulary.note(*map(as_proposition, claim.links + claim.where), *claim.premises)
        vocabulary.note_sides(*[side for left, _, right in claim.links for side in (left, right)])
        return Deduction(self.scalar, vocabulary)

    def _refuted(self, effort: float) -> Outcome | None:
        for point, model in chain(candidates(self.claim, effort), _without_model(self.claim)):
            if outcome := self.confirm(point, model, effort):
                return outcome
        return None

    def _proved(self, claim: Claim, work: int) -> Outcome | None:
        before = self.scalar.spent
        proofs = self._proofs(claim, work)
        if proofs is None:
            return None
        claim, proofs = self._trimmed(claim, proofs, self.scalar.spent - before)
        if clash := self._contradiction(claim, proofs, LEAST_WORK + min(work, FIRST_WORK) // 20):
            return self._outcome(claim, Finding("vacuous", {}), clash)
        return self._at_allowed_point(claim, proofs)

    def take_over(self, theorem: Theorem) -> Outcome:
        """By the steps of a proof of the same links, whose hypotheses were given another way."""
        before = len(allowed(arithmetic_part(theorem.claim), theorem.finding.point))
        proofs = adapted(theorem.proofs[before:], truth(self.claim))
        return self._at_allowed_point(self.claim, proofs) if proofs else Outcome(Verdict.TESTED)

    def _at_allowed_point(self, claim: Claim, proofs: list[Proof]) -> Outcome:
        numbers = arithmetic_part(claim)
        for point in islice(allowed_points(numbers), 4):
            inhabited = self.scalar.prove_all(allowed(numbers, point), POINT_WORK)
            if inhabited is not None:
                return self._outcome(claim, Finding("proved", point), inhabited + proofs)
        message = "it holds at every allowed point, but no such point was found"
        return Outcome(Verdict.TESTED, message=message)

    def _trimmed(self, claim: Claim, proofs: list[Proof], work: int) -> tuple[Claim, list[Proof]]:
        """Without the premises that seem idle, and then without each that no step has need of."""
        fewer = replace(claim, premises=tuple(likely_used(claim, proofs)))
        if fewer != claim and (
            found := adapted(proofs, truth(fewer)) or self._proofs(fewer, 2 * work + SPARE_WORK)
        ):
            claim, proofs = fewer, found
        for premise in sorted(claim.premises, key=lambda each: -each.order):
            fewer = replace(claim, premises=tuple(p for p in claim.premises if p is not premise))
            if found := adapted(proofs, truth(fewer)):
                claim, proofs = fewer, found
        return claim, proofs

    def _proofs(self, claim: Claim, work: int) -> list[Proof] | None:
        """Of `truth(claim)`. The links come first, since it is mostly they that fail."""
        goals, search, limit = truth(claim), self._search(claim), self.scalar.spent + work
        self.scalar.charge(10 * len(claim.premises))
        first_link, proofs = len(goals) - len(claim.links), {}
        for place in [*range(first_link, len(goals)), *range(first_link)]:
            goal, link = goals[place], place - first_link
            proof = self._by_hints(search, claim.links[link], goal, limit) if link >= 0 else None
            proof = proof or (self._as_cited(search, claim, goal, limit) if link >= 0 else None)
            proof = proof or search.prove_within(goal, limit - self.scalar.spent)
            if not proof:
                self.stuck = search, goal, max(link, 0)
                return None
            proofs[place] = proof
            limit = max(limit, self.scalar.spent + work // 3)
        return [proofs[place] for place in range(len(goals))]

    def _by_hints(self, search: Deduction, link: Relation, goal: Goal, limit: int) -> Proof | None:
        search.limit = limit
        for made in hinted_plans(search, link, goal, self.hints):
            with suppress(Refused):
                if proof := search.prove_within(goal, (limit - self.scalar.spent) * 2 // 3, made):
                    return proof
        return None

    def _as_cited(self, search: Deduction, claim: Claim, goal: Goal, limit: int) -> Proof | None:
        """The author's reason comes first, without the instances of all the other facts."""
        made = only_as_cited(claim, goal, self.cited)
        if made is None:
            return None
        search.limit, work = limit, (limit - self.scalar.spent) * 2 // 3
        is_induction = begin_induction(search, made, self.hints)
        return search.prove_within(goal, work if is_induction else min(work, CITED_WORK), made)

    def _contradiction(self, claim: Claim, proofs: list[Proof], work: int) -> list[Proof] | None:
        if is_plainly_consistent(claim):
            return None
        (goal,), search = obligations(claim, Finding("vacuous", {})), self._search(claim)
        links = [goal.context.simplify(as_fact(link).term) for link in claim.links]
        search.beside = [*links, *learnt_instances(goal.context, proofs)]
        return _all_proved(search, [goal], work)

    def _gap(self, work: int) -> Outcome:
        if self.stuck:
            search, goal, link = self.stuck
            search.limit = self.scalar.spent + LEAST_WORK
            for instances in islice(search.dead_ends(goal), MOST_DEAD_ENDS):
                if values := gap_values(instances, max(work, LEAST_WORK)):
                    return Outcome(Verdict.GAP, link=link, values=values)
        return Outcome(Verdict.TESTED, message="neither a proof nor a model was found")

    def _outcome(self, claim: Claim, finding: Finding, proofs: list[Proof]) -> Outcome:
        theorem = Theorem(claim, finding, proofs)
        return Outcome.of(theorem, certificate(theorem) if self.certify else None)


def _all_proved(search: Deduction, goals: Sequence[Goal], work: int) -> list[Proof] | None:
    limit, proofs = search.scalar.spent + work, []
    for goal in reversed(goals):
        if not (proof := search.prove_within(goal, limit - search.scalar.spent)):
            return None
        proofs.append(proof)
    return proofs[::-1]


def _failures(
    links: Sequence[Relation], point: Point, model: Model
) -> Iterable[tuple[Finding, Term | None]]:
    """The ways in which a claim might fail, given its links as the model interprets them."""
    for link in range(len(links)):
        yield Finding("refuted", point, link, None, model), None
    for link, relation in enumerate(links):
        for fault, term in () if relation.opaque else faults(relation, point, None):
            yield Finding("undefined", point, link, fault, model), term


def _without_model(claim: Claim) -> Iterable[tuple[Point, Model]]:
    """No evaluation shows that nothing exists. Where only numbers are meant, the search may."""
    parts = [part for term in claim.terms for part in all_parts(term)]
    only_numbers = all(part.sort.is_scalar and part.op != "call" for part in parts)
    if only_numbers and any(part.op == "Exists" for part in parts):
        plain = [
            each for each in (*claim.where, *map(as_relation, claim.premises)) if not each.opaque
        ]
        for point in islice(allowed_points(Claim((), tuple(plain), claim.integers)), 1):
            yield {name: point.get(name, ONE) for name in claim.variables}, Model()
