"""Sentences that mix text and formulas. Each format escapes the one and typesets the other."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.terms import Term, variable
from pacproofs.notation.printing import pretty


@dataclass(frozen=True)
class Verbatim:
    """Text whose spacing matters: a piece of source, or a message that points at a column."""

    text: str


Piece = str | Verbatim | Term | Relation | tuple[Relation, ...]
Phrase = list[Piece]


def visible(text: str) -> str:
    """Text on one line, with control characters spelt out, so that none acts on the reader."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() else " " if c.isspace() else c.encode("unicode_escape").decode()
        for c in text
    )


def as_text(phrase: Phrase) -> str:
    return "".join(map(_piece_as_text, phrase))


def _piece_as_text(piece: Piece) -> str:
    if isinstance(piece, Verbatim):
        return "\n".join(map(visible, piece.text.splitlines()))
    return visible(piece if isinstance(piece, str) else pretty(piece))


def listed(pieces: Iterable[Piece], separator: str = ", ") -> Phrase:
    return [part for piece in pieces for part in (separator, piece)][1:]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def point_phrase(point: Point) -> Phrase:
    return listed(Relation(variable(name), "==", point[name]) for name in sorted(point))


def range_phrase(claim: Claim) -> Phrase:
    """The hypotheses of a claim, with 0 < x and x < 1 written as 0 < x < 1."""
    chains: list[tuple[Relation, ...]] = []
    for relation in claim.where:
        if chains and _continues(chains[-1][-1], relation):
            chains[-1] += (relation,)
        else:
            chains.append((relation,))
    integers = listed(map(variable, sorted(claim.integers)))
    if integers:
        kind = "integer " if len(integers) == 1 else "integers "
        integers = ["; " * bool(chains) + kind, *integers]
    return [*listed(chains), *integers]


def _continues(first: Relation, second: Relation) -> bool:
    if first.right is second.left:
        return first.op[0] == second.op[0] and first.op[0] in "<>" and bool(first.right.free)
    return False


def claim_phrase(claim: Claim) -> Phrase:
    hypotheses = range_phrase(claim)
    return [claim.links, " for ", *hypotheses] if hypotheses else [claim.links]
