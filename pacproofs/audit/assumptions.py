"""Whether a step that is taken on trust can be true at all, whatever its quantities are.

A point is guessed, and the kernel then proves that the step is false there.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from pacproofs.audit.posing import BRIEF_EFFORT, GLANCE
from pacproofs.audit.results import Case
from pacproofs.audit.standins import atoms
from pacproofs.documents.occurrences import has_values, match, mirrored, negation, put
from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.operations import OPERATIONS
from pacproofs.kernel.propositions import as_proposition, as_relation, conjuncts
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import ONE, ZERO, Term, node, number, variable
from pacproofs.notation.inspection import is_probability, sides, tied_to, unquantified
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Outcome, Verdict
from pacproofs.settle import confirm, prove, refute, settle

MOST_ATOMS = 3
FAR = number(1000)
"""Stands in for an end that a quantity lacks."""
_TRUE = Relation(ZERO, "<", ONE)
_IMPOSSIBLE = "no values of its quantities, within their bounds, make it true"


@dataclass(frozen=True)
class Impossibility:
    outcome: Outcome
    cases: tuple[Case, ...] = ()
    """What the kernel proved, where that is no failure of the step's own formula."""
    unless: tuple[Relation, ...] = ()
    """Hypotheses on quantities that may rightly be false at the witness, as in a lower bound."""


def objection(claim: Claim, seconds: float) -> Impossibility | None:
    """Why the claim cannot be assumed, or a point at which it forces a hypothesis to be false.

    Its premises are the declared bounds of its quantities.
    """
    if claim.where:
        premises = claim.premises if any(each.opaque for each in claim.where) else ()
        trivial = replace(claim, links=(_TRUE,), premises=premises)
        outcome = settle(trivial, seconds=seconds, effort=BRIEF_EFFORT, certify=True)
        if outcome.verdict is Verdict.VACUOUS:
            return Impossibility(outcome)
    return min(_objections(claim, seconds), key=lambda each: len(each.unless), default=None)


def _objections(claim: Claim, seconds: float | None) -> Iterator[Impossibility]:
    for place, link in enumerate(claim.links):
        tied = _tied_hypotheses(link, claim.where)
        part = replace(claim, links=(link,), where=tuple(r for r in claim.where if r not in tied))
        if outcome := failure_of_formulas(part, seconds, effort=1.0):
            yield Impossibility(replace(outcome, link=place), unless=tied)
        elif link.opaque and (found := _out_of_bounds(part, seconds)):
            yield replace(found, outcome=replace(found.outcome, link=place), unless=tied)


def _tied_hypotheses(link: Relation, where: tuple[Relation, ...]) -> tuple[Relation, ...]:
    """The opaque ones that share variables with the link, directly or by way of others."""
    reached = tied_to(link.free, [relation.free for relation in where])
    return tuple(relation for relation in where if relation.opaque and relation.free & reached)


def failure_of_formulas(
    claim: Claim, seconds: float | None, *, effort: float = BRIEF_EFFORT
) -> Outcome | None:
    """A failure of what involves no quantity, on the range that the plain hypotheses give."""
    for place, link in enumerate(claim.links):
        plain = _plain_part(link, claim)
        if not plain.links:
            continue
        outcome = settle(plain, seconds=seconds, effort=GLANCE * effort, certify=True)
        if outcome.verdict is Verdict.TESTED:
            outcome = refute(plain, effort=effort, certify=True)
        if outcome.witness is not None:
            return replace(outcome, link=place)
    return None


def _plain_part(link: Relation, claim: Claim) -> Claim:
    needs = has_values(_formulas(*sides([link]))) if link.opaque else (link,)
    return Claim(needs, tuple(each for each in claim.where if not each.opaque), claim.integers)


def as_property(claim: Claim, examples: int) -> tuple[int, Impossibility | None]:
    """At points that Hypothesis draws, its formulas have values and its quantities can meet it.

    Gives how many were asked for, if there is anything to try.
    """
    from pacproofs.refute.strategies import find_failure

    tried = 0
    for place, link in enumerate(claim.links):
        if _tied_hypotheses(link, claim.where):
            continue
        part, plain = replace(claim, links=(link,)), _plain_part(link, claim)
        for each in (each for each in (plain, *_at_the_corners(part)) if each.links):
            tried, point = examples, find_failure(each, examples)
            if point is None:
                continue
            failure = confirm(plain, point, certify=True) if each is plain else None
            found = Impossibility(failure) if failure else _denied_at(part, point, None)
            if found:
                return tried, replace(found, outcome=replace(found.outcome, link=place))
    return tried, None


def _formulas(*terms: Term) -> Iterator[Term]:
    """Terms that are not opaque, and that must have values if these are to."""
    for term in terms:
        if not term.opaque:
            yield from () if infinite(term) else (term,)
            continue
        yield from _formulas(*term.args[OPERATIONS[term.op].needed])
        if term.op == "div" and not term.args[1].opaque:
            yield 1 / term.args[1]
        if term.op in ("Sum", "Product") and not any(
            infinite(e) or e.opaque for e in term.args[2:]
        ):
            yield from (node("Sum", each, *term.args[1:]) for each in _formulas(term.args[0]))


def _out_of_bounds(claim: Claim, seconds: float | None) -> Impossibility | None:
    failures = (refute(each, effort=BRIEF_EFFORT) for each in _at_the_corners(claim))
    point = next((each.witness for each in failures if each.verdict is Verdict.REFUTED), None)
    return None if point is None else _denied_at(claim, point, seconds)


def _denied_at(claim: Claim, point: Point, seconds: float | None) -> Impossibility | None:
    supposed = tuple(relation for relation in claim.where if relation.opaque)
    opposite = negation(claim.links[0].substitute(point))
    integers = claim.integers.intersection(Claim(supposed).variables)
    denial = Claim((opposite,), supposed, integers, claim.premises)
    outcome = prove(denial, seconds=seconds, effort=BRIEF_EFFORT)
    if outcome.verdict is not Verdict.PROVED:
        return None
    case = Case(replace(denial, premises=outcome.premises), outcome.certificate)
    return Impossibility(Outcome(Verdict.REFUTED, point, message=_IMPOSSIBLE), (case,))


def _at_the_corners(claim: Claim) -> Iterator[Claim]:
    """Claims that fail where the link does with its opaque terms at any of their ends."""
    (link,) = claim.links
    unknowns = atoms(*sides([link]))
    if not 0 < len(unknowns) <= MOST_ATOMS or link.op == "!=":
        return
    ends = product(*[_ends(atom, claim) for atom in unknowns])
    corners = [put(link, dict(zip(unknowns, each, strict=True))) for each in ends]
    where = [relation for relation in claim.where if not relation.opaque]
    # An equation is out of reach only if all the corners lie on one side of it.
    for op in ("<=", ">=") if link.op == "==" else (link.op,):
        first, *others = (Relation(left, op, right) for left, _, right in corners)
        searched = Claim((first,), (*where, *map(negation, others)), claim.integers)
        if not searched.opaque:
            yield searched


def _ends(atom: Term, claim: Claim) -> tuple[Term, Term]:
    """A guess at its range. A hypothesis is likely to be tighter than a declaration."""
    low, high = (ZERO, ONE) if is_probability(atom) or atom.sort == PROPOSITION else (-FAR, FAR)
    for left, op, right in _bounds(claim):
        is_constant = not right.opaque and not right.free
        if is_constant and left.opaque and match(left, atom, {}) is not None:
            low = right if op in (">", ">=", "==") else low
            high = right if op in ("<", "<=", "==") else high
    return low, high


def _bounds(claim: Claim) -> Iterator[Relation]:
    """Its premises and hypotheses, with the opaque side on the left."""
    for proposition in (*claim.premises, *map(as_proposition, claim.where)):
        for relation in map(as_relation, conjuncts(unquantified(proposition))):
            yield relation if relation.left.opaque else mirrored(relation)


def caveat(found: Impossibility) -> str:
    """For a step that stays assumed."""
    point = sorted((found.outcome.witness or {}).items())
    at = ", ".join(pretty(Relation(variable(name), "==", value)) for name, value in point)
    hypotheses = " and ".join(map(pretty, found.unless))
    return f"it cannot hold at {at}, so it also assumes that {hypotheses} is false there"
