"""From proofs of goals to a verdict on a claim."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.contexts import FALSE, Context, context
from pacproofs.kernel.definedness import is_improper, requirements
from pacproofs.kernel.goals import Goal, defined, goal, require
from pacproofs.kernel.proofs import Proof, require_proofs
from pacproofs.kernel.signs import ANY_SIGN, NO_SIGN, NONNEGATIVE, NULL, SIGNS_OF, Fact
from pacproofs.kernel.syntax import fractional_part, infinite
from pacproofs.kernel.terms import BINDERS, Term, substitute, subterms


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


def as_fact(relation: Relation) -> Fact:
    """As larger side minus smaller side."""
    left, op, right = relation
    if op in ("<", "<="):
        return Fact(right - left, SIGNS_OF[op.replace("<", ">")])
    return Fact(left - right, SIGNS_OF[op])


def hypotheses(claim: Claim) -> Context:
    """A context that has every point which the claim allows."""
    where = context((), claim.integers)
    for fact in sorted(map(as_fact, claim.where), key=lambda fact: fact.term.size):
        # A hypothesis holds only where it has a value, which simplification would forget.
        for part in sorted(subterms(fact.term), key=lambda term: term.order):
            for need, given in [] if is_improper(part) or infinite(part) else requirements(part):
                if not given and not goal(where, *need).is_evident():
                    where = where.assuming(need)
        where = where.assuming(fact)
    return where


def truth(claim: Claim) -> list[Goal]:
    """Goals that make the claim defined and true at every allowed point. The links come last."""
    where, facts = hypotheses(claim), [as_fact(link) for link in claim.links]
    known = set(subterms(*[as_fact(relation).term for relation in claim.where]))
    goals = defined(where, *[fact.term for fact in facts], known=known)
    return goals + [goal(where, *fact) for fact in facts]


def allowed(claim: Claim, point: Point) -> list[Goal]:
    """Goals that make a point one that the claim allows."""
    require(point.keys() >= set(claim.variables), "a variable has no value")
    require(not any(value.free for value in point.values()), "a value is not a constant")
    facts = [Fact(fractional_part(point[x]), NULL) for x in sorted(claim.integers & point.keys())]
    facts += [as_fact(relation.substitute(point)) for relation in claim.where]
    goals = defined(context(), *[point[x] for x in sorted(point)], *[fact.term for fact in facts])
    return goals + [goal(context(), *fact) for fact in facts]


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
        require(0 <= place < len(term.args) and term.op != "finite", "there is no such subterm")
        if term.op in BINDERS and place < 2:
            require(place == 0 and term.op != "Integral" and indices, "there is no such subterm")
            (body, index, low, high), at = term.args, indices.pop(0)
            require(not at.free and infinite(low) <= 0 <= infinite(high), "it is no index")
            gaps = [at - low] * (not infinite(low)) + [high - at] * (not infinite(high))
            facts = [Fact(fractional_part(at), NULL), *[Fact(gap, NONNEGATIVE) for gap in gaps]]
            goals += defined(context(), at) + [goal(context(), *fact) for fact in facts]
            term = substitute(body, {index.name: at})
        else:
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
    if finding.verdict == "vacuous":
        return [Goal(hypotheses(claim), *FALSE)]
    require(finding.verdict in ("proved", "refuted", "undefined"), "there is no such verdict")
    rest = truth(claim) if finding.verdict == "proved" else failure(claim, finding)
    return allowed(claim, finding.point) + rest
