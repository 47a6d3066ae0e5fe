"""Choosing the premises that may bear on a claim, and seeing which of them a proof rests on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from pacproofs.kernel.algebra import CACHE_SIZE
from pacproofs.kernel.binders import canonical
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.contexts import context
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.propositions import as_fact
from pacproofs.kernel.sorts import DISTRIBUTION
from pacproofs.kernel.terms import Term
from pacproofs.prover.deduction.atoms import all_parts

ROOM = (8, 5, 3, 2, 2, 2)
"""How many premises may bring in new symbols, in each round."""
CLOSE_ROOM = (2,)
MOST_REASONS = 4


@lru_cache(CACHE_SIZE)
def symbols(term: Term) -> frozenset[str]:
    """Its free variables and its functions."""
    return term.free.union(part.name for part in all_parts(term) if part.op == "call")


def is_about_values(premise: Term) -> bool:
    """Whether it only says that something converges."""
    return innermost(premise).op == "convergent"


def _together(terms: Iterable[Term]) -> frozenset[str]:
    return frozenset().union(*map(symbols, terms))


def selected(
    claim: Claim, cited: Collection[Term], rooms: Sequence[int] = ROOM
) -> tuple[Term, ...]:
    """Those that share a symbol with the claim, those that share one with these, and so on."""
    premises = list(dict.fromkeys(claim.premises))
    chosen = [each for each in premises if each in cited]
    known = _together([*Claim(claim.links, claim.where).terms, *chosen])
    waiting = [each for each in premises if each not in chosen and not is_about_values(each)]
    counts = Counter(name for each in waiting for name in symbols(each))

    def distance(premise: Term) -> tuple[bool, int, int]:
        """A new symbol of which nothing else speaks can mostly be chosen to meet the premise."""
        new, shared = symbols(premise) - known, symbols(premise) & known
        is_dead_end = any(counts[name] == 1 for name in new)
        return is_dead_end, len(new), min(counts[name] for name in shared)

    for room in rooms:
        waiting = [each for each in waiting if not symbols(each) <= known]
        near = sorted((each for each in waiting if symbols(each) & known), key=distance)
        known |= _together(near[:room])
    return tuple(each for each in premises if each in cited or symbols(each) <= known)


def closest(claim: Claim, cited: Collection[Term]) -> Claim:
    """With the premises that speak of its own symbols, and of few others."""
    return replace(claim, premises=selected(claim, cited, CLOSE_ROOM))


def likely_reasons(claim: Claim, premises: Sequence[Term]) -> list[tuple[Term, ...]]:
    """Single premises about what the two sides do not share; and the general bounds together."""
    own = _together(Claim(claim.links, claim.where).terms)
    changed = _together(context().simplify(as_fact(link).term) for link in claim.links)
    near = [each for each in premises if symbols(each) & changed and not _only_names(each, own)]
    # The link before it in a chain has much in common with it, and is hardly ever its reason.
    near = [each for each in near if innermost(each).args[-1:] != (claim.links[0].left,)]
    if all(link.op == "==" for link in claim.links):
        near = [each for each in near if innermost(each).op not in ("lt", "le", "gt", "ge")]
    general = [each for each in near if each.op == "ForAll" and innermost(each).op in ("le", "ge")]
    bounds = tuple(e for e in general if depth_of(e) <= 2 and len(symbols(e) - own) <= 1)
    singles = [(each, *_definitions(each, own, premises)) for each in near if each not in general]

    def distance(reason: tuple[Term, ...]) -> tuple[int, float, int]:
        said = symbols(reason[0]) - {each.args[0].name for each in reason[1:]}
        return len(said - own), -len(said & changed) / len(said | changed), reason[0].size

    singles = sorted((each for each in singles if distance(each)[0] <= 1), key=distance)
    with_bounds = [(*each, *bounds) for each in [(), *singles[:1]]] if bounds else []
    return [*singles[:MOST_REASONS], *with_bounds]


def _only_names(premise: Term, known: frozenset[str]) -> bool:
    """Whether it defines something else than the known symbols."""
    said = innermost(premise)
    is_definition = said.op == "eq" and said.args[0].op in ("variable", "call")
    return is_definition and said.args[0].name not in known


def _definitions(reason: Term, known: frozenset[str], premises: Sequence[Term]) -> list[Term]:
    """Of the letters that a premise brings in, from the known symbols."""
    new = symbols(reason) - known
    equations = [each for each in premises if each.op == "eq" and each is not reason]
    return [e for e in equations if e.args[0].name in new and symbols(e.args[1]) <= known]


def depth_of(premise: Term) -> int:
    """For how many variables it is stated."""
    return 1 + depth_of(premise.args[0]) if premise.op == "ForAll" else 0


def innermost(premise: Term) -> Term:
    while premise.op == "ForAll":
        premise = premise.args[0]
    return premise


def has_stray_function(claim: Claim) -> bool:
    """Whether only one side has some function, of which the premises give no more than a range.

    Then the claim is false, unless that function cancels or can simply be dropped.
    """
    related = _together(each for each in claim.premises if not _is_range(each))
    for left, _, right in claim.links:
        lone = (symbols(left) ^ symbols(right)) - related
        calls = [part for part in (*all_parts(left), *all_parts(right)) if part.op == "call"]
        if any(each.name in lone and each.sort != DISTRIBUTION for each in calls):
            return True
    return False


def _is_range(premise: Term) -> bool:
    premise = innermost(premise)
    if premise.op == "and":
        return all(map(_is_range, premise.args))
    if premise.op in ("lt", "le", "gt", "ge", "ne"):
        sides = [side for side in premise.args if symbols(side)]
        return len(sides) == 1 and sides[0].op in ("variable", "call")
    return premise.op in ("whole", "member", "convergent")


def likely_used(claim: Claim, proofs: Sequence[Proof]) -> list[Term]:
    """The statements that are specialised, and what else speaks only of what the proofs do."""
    steps = all_steps(proofs)
    statements = {canonical(each.arguments[0]) for each in steps if each.rule == "specialise"}
    terms = [each.goal.term for each in steps]
    for each in steps:
        if each.rule == "abstract":
            terms += [fact.term for fact in each.goal.context.facts]
    known = _together([*Claim(claim.links, claim.where).terms, *terms, *statements])
    return [
        each
        for each in claim.premises
        if (canonical(each) in statements if each.op == "ForAll" else symbols(each) <= known)
    ]


def all_steps(proofs: Sequence[Proof]) -> set[Proof]:
    seen, waiting = set(proofs), list(proofs)
    while waiting:
        new = set(waiting.pop().premises) - seen
        seen |= new
        waiting += new
    return seen
