"""Choosing the premises that may bear on a claim, and seeing which of them a proof rests on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from pacproofs.kernel.algebra import CACHE_SIZE
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.terms import Term
from pacproofs.prover.deduction.atoms import all_parts

FEW_PREMISES = 10
MOST_PREMISES = 24
ROUNDS = 4
TOLERANCE = 2
"""A premise is *about* each symbol that is at most this much commoner than its rarest one."""


@lru_cache(CACHE_SIZE)
def symbols(term: Term) -> frozenset[str]:
    """Its free variables and its functions."""
    return term.free.union(part.name for part in all_parts(term) if part.op == "call")


def is_about_values(premise: Term) -> bool:
    """Whether it only says that something converges."""
    while premise.op == "ForAll":
        premise = premise.args[0]
    return premise.op == "convergent"


def _together(terms: Iterable[Term]) -> frozenset[str]:
    return frozenset().union(*map(symbols, terms))


def selected(claim: Claim, cited: Collection[Term]) -> tuple[Term, ...]:
    """Those about a symbol of the claim, those about a symbol of these, and so on."""
    premises = list(dict.fromkeys(claim.premises))
    chosen = [each for each in premises if each in cited]
    known = _together([*Claim(claim.links, claim.where).terms, *chosen])
    waiting = [each for each in premises if each not in chosen and not is_about_values(each)]
    counts = Counter(name for each in waiting for name in symbols(each))
    is_crowded = len(waiting) > FEW_PREMISES
    for _ in range(ROUNDS if is_crowded else len(waiting)):
        near = [each for each in waiting if _is_near(each, known, counts if is_crowded else None)]
        near.sort(key=lambda each: len(symbols(each) - known))
        near = near[: max(MOST_PREMISES - len(chosen), 0)]
        chosen, known = chosen + near, known | _together(near)
        waiting = [each for each in waiting if each not in near]
    return tuple(each for each in premises if each in chosen or symbols(each) <= known)


def _is_near(premise: Term, known: frozenset[str], counts: Counter[str] | None) -> bool:
    own = symbols(premise)
    if counts is None or own <= known:
        return own <= known or not own.isdisjoint(known)
    # One new symbol, however rare, does not hide what the premise says of the others.
    ranked = sorted(counts[name] for name in own)
    rare = ranked[min(1, len(ranked) - 1)] if len(own - known) == 1 else ranked[0]
    return any(counts[name] <= TOLERANCE * rare for name in own & known)


def likely_used(claim: Claim, mentioned: Sequence[Term]) -> tuple[Term, ...]:
    """The premises that speak only of what a proof does."""
    known = _together([*Claim(claim.links, claim.where).terms, *mentioned])
    return tuple(each for each in claim.premises if symbols(each) <= known)
