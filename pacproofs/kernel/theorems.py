"""From proofs of goals to a verdict on a claim."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from pacproofs.kernel.binders import is_improper
from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.contexts import FALSE, Context, context
from pacproofs.kernel.definedness import requirements
from pacproofs.kernel.goals import Goal, defined, goal, require, supposing, with_facts
from pacproofs.kernel.models import Model, interpret, well_defined
from pacproofs.kernel.operations import OPERATIONS, RANGE_BINDERS
from pacproofs.kernel.proofs import Proof, require_proofs
from pacproofs.kernel.propositions import as_fact, as_proposition, require_one_meaning
from pacproofs.kernel.signs import ANY_SIGN, NO_SIGN, NONNEGATIVE, NULL, Fact
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.syntax import fractional_part, infinite
from pacproofs.kernel.terms import Term, substitute, subterms


class Fault(NamedTuple):
    """A subterm that has no value: the way down to it from a side, and the requirement it fails.

    The way takes a numbered argument at each step, and the next of `indices` as it enters the body
    of a sum or a product. Its first step chooses the left (0) or the right (1) side.
    """

    way: tuple[int, ...]
    indices: tuple[Term, ...]
    requirement: int


class Finding(NamedTuple):
    """A verdict, before it is proved."""

    verdict: str
    point: Point
    """Allowed by the hypotheses; for `refuted` and `undefined`, it is where the claim fails."""
    link: int = 0
    fault: Fault | None = None
    model: Model | None = None
    """Where an opaque claim fails: what its functions, arrays, sets and distributions are.

    The fault is then one of the claim as the model interprets it.
    """


@dataclass(frozen=True)
class Theorem:
    """A verdict with the proofs of its `obligations`, in their order."""

    claim: Claim
    finding: Finding
    proofs: Sequence[Proof] = field(repr=False)

    def __post_init__(self) -> None:
        require_proofs(obligations(self.claim, self.finding), self.proofs)

    @property
    def verdict(self) -> str:
        return self.finding.verdict

    @property
    def witness(self) -> Point | None:
        return self.finding.point if self.verdict in ("refuted", "undefined") else None

    @property
    def axioms(self) -> list[str]:
        """The names of those that its proofs use."""
        seen, waiting = set(self.proofs), list(self.proofs)
        while waiting:
            new = set(waiting.pop().premises) - seen
            seen |= new
            waiting += new
        return sorted({proof.arguments[0] for proof in seen if proof.rule == "axiom"})


def hypotheses(claim: Claim) -> Context:
    """A context that has every point which the claim allows."""
    plain = [as_fact(relation) for relation in claim.where if not relation.opaque]
    where = with_facts(context((), claim.integers), sorted(plain, key=lambda fact: fact.term.size))
    given = [as_proposition(relation) for relation in claim.where if relation.opaque]
    return reduce(supposing, sorted([*given, *claim.premises], key=lambda p: p.size), where)


def truth(claim: Claim) -> list[Goal]:
    """Goals that make the claim defined and true at every allowed point. The links come last."""
    where, facts = hypotheses(claim), [as_fact(link) for link in claim.links]
    known = set(subterms(*[as_fact(relation).term for relation in claim.where]))
    goals = defined(where, *[fact.term for fact in facts], known=known)
    return goals + [goal(where, *fact) for fact in facts]


def allowed(claim: Claim, point: Point) -> list[Goal]:
    """Goals that make a point one that the claim allows."""
    require(point.keys() >= set(claim.variables), "a variable has no value")
    require(all(map(_is_constant, point.values())), "a value is not a constant")
    facts = [Fact(fractional_part(point[x]), NULL) for x in sorted(claim.integers & point.keys())]
    facts += [as_fact(relation.substitute(point)) for relation in claim.where]
    goals = defined(context(), *[point[x] for x in sorted(point)], *[fact.term for fact in facts])
    return goals + [goal(context(), *fact) for fact in facts]


def _is_constant(term: Term) -> bool:
    return not term.free and not term.opaque


def arithmetic_part(claim: Claim) -> Claim:
    """The hypotheses that are not opaque. A proof needs a point that meets these."""
    if not claim.opaque:
        return claim
    return Claim((), tuple(each for each in claim.where if not each.opaque), claim.integers)


def failure(claim: Claim, finding: Finding) -> list[Goal]:
    """Goals that make the claim false, or undefined, at the point."""
    require(0 <= finding.link < len(claim.links), "the claim has no such link")
    links = [link.substitute(finding.point) for link in claim.links]
    if finding.verdict == "undefined":
        require(finding.fault, "no subterm is said to be at fault")
        return _undefined(links[finding.link], finding.fault) if finding.fault else []
    term, signs = as_fact(links[finding.link])
    goals = defined(context(), *[as_fact(link).term for link in links])
    return [*goals, goal(context(), term, ANY_SIGN - signs)]


def _undefined(link: Relation, fault: Fault) -> list[Goal]:
    """If the link had a value, so would the terms of these goals, and they contradict it."""
    goals: list[Goal] = []
    term, indices = link.left - link.right, list(fault.indices)
    for place in fault.way:
        require(0 <= place < len(term.args), "there is no such subterm")
        if term.op in RANGE_BINDERS and place < 2:
            require(place == 0 and term.op != "Integral" and indices, "there is no such subterm")
            (body, index, low, high), at = term.args, indices.pop(0)
            require(_is_constant(at) and infinite(low) <= 0 <= infinite(high), "it is no index")
            gaps = [at - low] * (not infinite(low)) + [high - at] * (not infinite(high))
            facts = [Fact(fractional_part(at), NULL), *[Fact(gap, NONNEGATIVE) for gap in gaps]]
            goals += defined(context(), at) + [goal(context(), *fact) for fact in facts]
            term = substitute(body, {index.name: at})
        else:
            strict = range(len(term.args))[OPERATIONS[term.op].needed]
            require(place in strict, "that subterm needs no value")
            term = term.args[place]
            require(not infinite(term), "an infinite end is no fault")
    if is_improper(term):
        return [*goals, goal(context(), term, NO_SIGN)]
    needs = requirements(term)
    require(0 <= fault.requirement < len(needs), "there is no such requirement")
    (needed, signs), given = needs[fault.requirement]
    return goals + [goal(context(), *fact) for fact in (*given, Fact(needed, ANY_SIGN - signs))]


def obligations(claim: Claim, finding: Finding) -> list[Goal]:
    """All that has to be proved for the verdict."""
    require(claim.links, "the claim has no relation")
    require(all(each.sort == PROPOSITION for each in claim.premises), "a premise says nothing")
    if finding.verdict == "vacuous":
        return [Goal(hypotheses(claim), *FALSE)]
    require(finding.verdict in ("proved", "refuted", "undefined"), "there is no such verdict")
    if finding.verdict == "proved":
        return allowed(arithmetic_part(claim), finding.point) + truth(claim)
    goals = []
    if claim.opaque:
        require_one_meaning(claim)
        model = finding.model or Model()
        goals, claim = well_defined(model), interpret(claim, finding.point, model)
    return goals + allowed(claim, finding.point) + failure(claim, finding)
