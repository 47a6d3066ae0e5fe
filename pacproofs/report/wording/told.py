"""What a rule contributes to an explanation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.terms import Term
from pacproofs.report.phrases import Phrase
from pacproofs.report.statements import statement

BOOKKEEPING = ("forget", "refresh", "abstract")


class Subproof(NamedTuple):
    """A premise that is argued on a line of its own, which begins with `lead`."""

    lead: Phrase
    proof: Proof


class Told(NamedTuple):
    """What one rule contributes. With no words and no parts it is mere bookkeeping."""

    words: Phrase
    parts: Sequence[Subproof] = ()
    then: Proof | None = None
    """The premise with which the argument goes on."""
    restates: bool = False
    """Whether that premise looks so different that the reader has to be shown it."""
    meanings: tuple[tuple[Term, str], ...] = ()
    """Terms that have a name from here on. The reader is shown the terms."""


def length(proof: Proof) -> int:
    """The number of different rule applications in a proof."""
    seen, waiting = set(), [proof]
    while waiting:
        if (current := waiting.pop()).rule and current not in seen:
            seen.add(current)
            waiting += current.premises
    return len(seen)


def is_routine(proof: Proof) -> bool:
    """Evident, or an identity that the normal form shows."""
    while proof.rule in ("normalise", *BOOKKEEPING):
        proof = proof.premises[-1]
    return not proof.rule


def goal_of(proof: Proof, otherwise: str = "a longer inequality") -> Phrase:
    return statement(proof.goal.term, proof.goal.signs, otherwise)


def stated(proofs: Sequence[Proof], otherwise: str) -> list[Subproof]:
    return [Subproof(goal_of(proof, otherwise), proof) for proof in proofs]


def enough(words: Phrase, rest: Proof) -> Told:
    return Told(words, then=rest, restates=True)


def silent(proof: Proof, *_: object) -> Told:
    return Told([], then=proof.premises[-1])
