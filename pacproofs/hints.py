"""Advice to the proof search. The kernel checks what comes of it, so bad advice only costs work."""

from __future__ import annotations

from dataclasses import dataclass

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import Term


@dataclass(frozen=True)
class Split:
    """Treat separately the points where a relation holds and those where it does not."""

    relation: Relation


@dataclass(frozen=True)
class Induct:
    """Use induction on an integer variable."""

    variable: str


@dataclass(frozen=True)
class Via:
    """Go through a bound: for `a <= c`, prove `a <= bound` and `bound <= c`."""

    bound: Term


@dataclass(frozen=True)
class Have:
    """Prove a relation first, and then use it as a hypothesis."""

    relation: Relation


@dataclass(frozen=True)
class Use:
    """Use a lemma of the library, with terms for its variables; those left out are matched."""

    lemma: str
    values: tuple[tuple[str, Term], ...] = ()


@dataclass(frozen=True)
class Instantiate:
    """Use a premise or a hypothesis, with terms for some of the variables that it binds.

    The others are matched, or else stand for the claim's variables of the same names.
    """

    statement: Term
    values: tuple[tuple[str, Term], ...] = ()


Hint = Split | Induct | Via | Have | Use | Instantiate
