"""Which earlier steps a step is most likely to rest on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from pacproofs.kernel.algebra import CACHE_SIZE
from pacproofs.kernel.terms import Term, subterms
from pacproofs.manuscript.context.facts import Assertion

MOST_STEPS = 8
MOST_CHAINS, LONGEST_CHAIN = 2, 12


@lru_cache(CACHE_SIZE)
def _unknowns(term: Term) -> frozenset[Term]:
    """Its parts that arithmetic cannot see into."""
    return frozenset(p for p in subterms(term) if p.op == "call" or p.op[0].isupper())


def nearest_steps(user: Assertion, steps: Iterable[Assertion]) -> list[Assertion]:
    """The two that come just before it, and then those that have most in common with it."""
    assert user.proposition
    unknowns, sides = _unknowns(user.proposition), set(user.proposition.args)

    def closeness(step: Assertion) -> tuple[float, int]:
        assert step.proposition
        shared = len(step.names & user.names) / max(len(step.names | user.names), 1)
        alike = len(_unknowns(step.proposition) & unknowns) / max(len(unknowns), 1)
        shares_side = any(side in sides and side.free for side in step.proposition.args)
        return shared + alike + shares_side + bool(step.step.assumed), step.moment.time

    latest = sorted(steps, key=lambda step: -step.moment.time)
    kept = [*latest[:2], *sorted(latest[2:], key=closeness, reverse=True)][:MOST_STEPS]
    chains = {id(step.chain): step.chain for step in latest if _spans(step.chain, user)}
    links = [step for chain in list(chains.values())[:MOST_CHAINS] for step in chain]
    links = [step for step in links if step.proposition and step.moment.time != user.moment.time]
    return sorted(dict.fromkeys(kept + links), key=lambda step: -step.moment.time)


def _spans(chain: Sequence[Assertion], user: Assertion) -> bool:
    """Whether the step speaks of where the chain begins, and so may rest on all of its links."""
    start = chain[0].link.left if 1 < len(chain) <= LONGEST_CHAIN and chain[0].link else None
    assert user.proposition
    if start is None:
        return False
    shares_unknowns = not _unknowns(start).isdisjoint(_unknowns(user.proposition))
    if chain is user.chain:
        return start in user.proposition.args
    return shares_unknowns or (bool(start.free) and start in set(subterms(user.proposition)))


def is_summed_up(link: Assertion, user: Assertion) -> bool:
    """Whether it is in a chain that the step sums up, by speaking of both its ends."""
    chain = link.chain
    if chain is user.chain or not _spans(chain, user) or not chain[-1].link:
        return False
    assert user.proposition
    end = chain[-1].link.right
    return end is not None and end in set(subterms(user.proposition)) and bool(end.args)
