"""Operators such as Diag, rank or erf, whose laws a reader knows and the premises do not give."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import subterms
from pacproofs.notation.names import GLYPHS

_WORD = re.compile(r"[A-Za-z]{3,}(?:_of|_word)?|(?:lambda|sigma)_(?:min|max)")
_MADE_UP = ("apply", "value", "tuple", "span", "ranked")


def hinges_on_an_operator(link: Relation, undeclared: Collection[str]) -> bool:
    """Its laws matter if they may relate two of its values, or let a matrix commute."""
    uses = [
        part
        for part in dict.fromkeys(subterms(link.left, link.right, under_binders=True))
        if part.op == "call" and part.name in undeclared and _is_operator(part.name)
    ]
    is_repeated = any(count > 1 for count in Counter(use.name for use in uses).values())
    return is_repeated or any(use.sort.is_square for use in uses)


def _is_operator(name: str) -> bool:
    return bool(_WORD.fullmatch(name)) and name not in GLYPHS and name not in _MADE_UP
