"""Sentences that mix text and formulas. Each format escapes the one and typesets the other."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import permutations

from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.terms import Term, variable
from pacproofs.notation.implicit import stated
from pacproofs.notation.printing import pretty


@dataclass(frozen=True)
class Verbatim:
    """Text whose spacing matters: a piece of source, or a message that points at a column."""

    text: str


Formula = Term | Relation | tuple[Relation, ...]
Piece = str | Verbatim | Formula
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


def with_formulas(sentence: str, spelt: Mapping[str, Formula]) -> Phrase:
    """The sentence, with each of these formulas in the place where its text stands whole."""
    if not spelt:
        return [sentence]
    longest_first = "|".join(map(re.escape, sorted(spelt, key=len, reverse=True)))
    parts = re.split(rf"(?<= )({longest_first})(?=[,;]| \(|$)", sentence)
    return [spelt[part] if place % 2 else part for place, part in enumerate(parts) if part]


def listed(pieces: Iterable[Piece], separator: str = ", ") -> Phrase:
    return joined(([piece] for piece in pieces), separator)


def joined(phrases: Iterable[Phrase], separator: str = ", ") -> Phrase:
    return [piece for phrase in phrases for piece in (separator, *phrase)][1:]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def point_phrase(point: Point) -> Phrase:
    return listed(Relation(variable(name), "==", point[name]) for name in sorted(point))


def range_phrase(claim: Claim) -> Phrase:
    integers = listed(map(variable, sorted(claim.integers)))
    if integers:
        kind = "integer " if len(integers) == 1 else "integers "
        integers = ["; " * bool(stated(claim.where)) + kind, *integers]
    return [*listed(_paired(stated(claim.where))), *integers]


def _paired(relations: Iterable[Relation]) -> list[tuple[Relation, ...]]:
    """With x > 0 and x < 1 written as 0 < x < 1, where the first of them stands."""
    chains: list[tuple[Relation, ...]] = []
    for relation in relations:
        for place, chain in enumerate(chains):
            if len(chain) == 1 and (pair := _both_sides(chain[0], relation)):
                chains[place] = pair
                break
        else:
            chains.append((relation,))
    return chains


def _both_sides(*relations: Relation) -> tuple[Relation, ...]:
    """The chain a < x < b, if the two relations are a lower and an upper bound on a variable."""
    for low, high in permutations(map(_rising, relations)):
        if low.right is high.left and low.right.op == "variable" and low.op[0] == high.op[0] == "<":
            return low, high
    return ()


def _rising(relation: Relation) -> Relation:
    left, op, right = relation
    return Relation(right, "<" if op == ">" else "<=", left) if op[0] == ">" else relation


def claim_phrase(claim: Claim) -> Phrase:
    hypotheses = range_phrase(claim)
    return [claim.links, " for ", *hypotheses] if hypotheses else [claim.links]
