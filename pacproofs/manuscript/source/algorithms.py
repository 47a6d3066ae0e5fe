"""Of an algorithm box, only the rules that define a sequence are read."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from pacproofs.notation.latex.tokens import Kind, Token, source

ENVIRONMENTS = ("algorithm", "algorithmic")
RULES = "assumption <algorithm>"
"""The environment that the rules count as: like assumptions, they are for any later result."""

_ASSIGNMENTS = (r"\gets", r"\leftarrow")
_BRANCH = re.compile(r"\\[elu]?if\w*", re.IGNORECASE)
_SUBSCRIPT = re.compile(r"_\{[^{}]*\}")
_RULE = re.compile(r"[^=<>,]*[_^][^=<>,]*=[^=<>]+")
_OTHER_SIGN = re.compile(r"\\(?:[lg]eq?|in|sim|[lc]?dots)\b")


def before_branches(box: Iterable[Token]) -> list[Token]:
    """A rule that comes after a test may be for one of its outcomes only."""
    return list(takewhile(lambda token: not _BRANCH.fullmatch(token.text), box))


def as_rule(formula: Sequence[Token]) -> list[Token]:
    """An assignment to something with an index, as an equation. Empty if it is anything else."""
    rule = [
        token._replace(kind=Kind.CHARACTER, text="=") if token.text in _ASSIGNMENTS else token
        for token in formula
    ]
    text = _SUBSCRIPT.sub("_i", source(rule))
    return rule if _RULE.fullmatch(text) and not _OTHER_SIGN.search(text) else []
