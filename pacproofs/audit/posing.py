"""The one kernel claim that a step of a derivation stands for, and the search's answer to it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic

from pacproofs.audit.bounded_means import shown_to_converge
from pacproofs.audit.results import Case
from pacproofs.audit.step_facts import StepFact, declarations
from pacproofs.audit.tasks import Countermodel
from pacproofs.documents.model import Asymptotic, Quantity
from pacproofs.documents.occurrences import is_convergence
from pacproofs.hints import Hint, Instantiate
from pacproofs.kernel.binders import is_improper
from pacproofs.kernel.claims import Claim, Relation
from pacproofs.kernel.derivations import Node
from pacproofs.kernel.propositions import (
    as_proposition,
    as_relation,
    conjunction,
    convergence,
    free_variables,
    statement,
)
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import Term, node, variable
from pacproofs.notation.concepts import order_of_growth
from pacproofs.notation.inspection import sides, unquantified
from pacproofs.notation.probability import conditioning
from pacproofs.outcome import Outcome, Verdict
from pacproofs.settle import prove, settle

GLANCE = 0.45
"""The share of the effort with which each way is tried, before any gets all of it."""
BRIEF_EFFORT = 0.07
"""For an attempt whose failure loses no proof of the step."""


@dataclass(frozen=True)
class Argument:
    """An outcome, with the claim that it is about. A proved claim has only the premises used."""

    claim: Claim
    outcome: Outcome
    used: tuple[StepFact, ...] = ()
    supports: tuple[Node, ...] = ()
    """The declarations and definitions that it used."""
    inherited: tuple[Relation, ...] = ()
    closed: tuple[Relation, ...] = ()
    """Ranges that a repair leaves out, and on which the claim is proved all the same."""
    cases: tuple[Case, ...] = ()
    notes: tuple[str, ...] = ()
    countermodel: Countermodel | None = None

    @property
    def verdict(self) -> Verdict:
        return self.outcome.verdict

    @property
    def is_proof(self) -> bool:
        return self.verdict is Verdict.PROVED

    def unsettled(self, message: str) -> Argument:
        return replace(self, outcome=Outcome(Verdict.TESTED, message=message))


@dataclass(frozen=True)
class Setting:
    """What a step is settled with."""

    facts: tuple[StepFact, ...]
    quantities: Mapping[str, Quantity]
    hints: tuple[Hint, ...] = ()
    definitions: tuple[Node, ...] = ()
    asymptotic: Asymptotic | None = None
    deadline: float = float("inf")
    name: str = ""
    """The id of the step, if the claim is that step's own."""
    seeks_failure: bool = True
    """Otherwise only a proof is sought, which is far cheaper where there is none."""

    @property
    def seconds(self) -> float:
        return max(self.deadline - monotonic(), 0.01)

    def for_side_condition(self) -> Setting:
        return replace(self, hints=(), asymptotic=None, name="")

    def for_proof(self) -> Setting:
        return replace(self, seeks_failure=False)

    def argue(self, claim: Claim, effort: float) -> Argument:
        """Settle a step's claim with all that is on offer as premises."""
        goal = posed(claim, self.asymptotic)
        borrowed = self._borrowed_convergence(goal)
        supposing = replace(goal, where=goal.where + borrowed)
        is_own = self.name and not self.asymptotic
        shown = shown_to_converge(self.name, claim, supposing) if is_own else {}
        where = tuple(each for each in supposing.where if as_proposition(each) not in shown)
        found = self._settled(replace(goal, where=where), shown, effort)
        leaner = replace(self, facts=found.used)
        if found.is_proof and leaner._borrowed_convergence(goal) != borrowed:
            return again if (again := leaner.argue(claim, effort)).is_proof else found
        return found

    def _borrowed_convergence(self, goal: Claim) -> tuple[Relation, ...]:
        """What a fact takes to converge, or to be a sigma-algebra, so does a step that uses it."""
        needs = [need for fact in self.facts for need in fact.convergence(goal)]
        needs += map(as_relation, conditioning(x for fact in self.facts for x in fact.claim.terms))
        return tuple(need for need in dict.fromkeys(needs) if need not in goal.where)

    def _settled(self, goal: Claim, shown: Mapping[Term, Node], effort: float) -> Argument:
        facts = [(premise, fact) for fact in self.facts for premise in fact.premises(goal)]
        defined = [term for each in self.definitions for term in each.claim.terms]
        terms = [*goal.terms, *defined, *(premise for premise, _ in facts)]
        nodes = (*self.definitions, *declarations(terms, self.quantities))
        supports = {statement(each.claim): each for each in nodes} | dict(shown)
        claim = replace(goal, premises=tuple(dict(facts) | supports))
        cited = [Instantiate(premise, fact.values) for premise, fact in facts if fact.cited]
        hints = (*self.hints, *cited)
        search = partial(settle, certify=True) if self.seeks_failure else prove
        outcome = search(claim, hints, seconds=self.seconds, effort=effort)
        if outcome.verdict not in (Verdict.PROVED, Verdict.VACUOUS):
            return Argument(claim, outcome)
        # Of two steps that say the same, the first is the surer.
        sources = {premise: fact.source for premise, fact in reversed(facts)}
        needed = {sources[each] for each in outcome.premises if each in sources}
        return Argument(
            replace(goal, premises=outcome.premises),
            outcome,
            tuple(fact for fact in self.facts if fact.source in needed),
            tuple(supports[each] for each in outcome.premises if each in supports),
        )


def posed(claim: Claim, growth: Asymptotic | None) -> Claim:
    """What a step says, in the kernel's terms.

    Its means, extrema and sums over sets are taken to converge. A series or an integral is not.
    """
    exists = map(as_relation, filter(_may_fail, convergence(*sides(claim.links))))
    unsaid = [*filter(is_convergence, exists), *map(as_relation, conditioning(claim.terms))]
    taken = [each for each in unsaid if each not in claim.where]
    claim = replace(claim, where=(*claim.where, *taken))
    return claim if growth is None else Claim((as_relation(_growth(claim, growth)),))


def _may_fail(converging: Term) -> bool:
    """A probability always exists, and so does the mean of a count of finitely many events."""
    binder = unquantified(converging).args[0]
    return binder.op != "Mean" or not _is_count(binder.args[0], binder.args[1].name)


def _is_count(term: Term, outcome: str) -> bool:
    """Whether it adds and multiplies indicators, over finite ranges that are not random."""
    if term.op in ("Sum", "Product"):
        is_fixed = not is_improper(term) and all(outcome not in end.free for end in term.args[2:])
        return is_fixed and _is_count(term.args[0], outcome)
    if term.op in ("add", "mul"):
        return all(_is_count(each, outcome) for each in term.args)
    return term.sort == PROPOSITION


def _growth(claim: Claim, growth: Asymptotic) -> Term:
    quantity, _, order = claim.links[0]
    regime = [(variable(name), end) for name, end in growth.regime]
    variables = free_variables(*claim.terms)
    others = [each for each in variables if each.name not in dict(growth.regime)]
    wholes = [node("whole", each) for each in variables if each.name in claim.integers]
    guard = conjunction([*wholes, *map(as_proposition, claim.where)])
    return order_of_growth(quantity, growth.kind, order, regime, guard, others)
