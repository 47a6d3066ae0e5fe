"""Of an algorithm box, only the rules that define a sequence are read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from pacproofs.notation.latex.tokens import Kind, Token, source

ENVIRONMENTS = ("algorithm", "algorithmic")
RULES = "assumption <algorithm>"
"""The environment that the rules count as: like assumptions, they are for any later result."""

_ASSIGNMENTS = (r"\gets", r"\leftarrow")
_BRANCH = re.compile(r"\\[elu]?if\w*", re.IGNORECASE)
_SUBSCRIPT = re.compile(r"_(\{[^{}]*\}|\w)")
_RULE = re.compile(r"[^=<>,]*[_^][^=<>,]*=[^=<>]+")
_OTHER_SIGN = re.compile(r"\\(?:[lg]eq?|in|sim|[lc]?dots)\b")


def before_branches(box: Iterable[Token]) -> list[Token]:
    """A rule that comes after a test may be for one of its outcomes only."""
    return list(takewhile(lambda token: not _BRANCH.fullmatch(token.text), box))


def rules_among(formulas: Iterable[Sequence[Token]]) -> list[list[Token]]:
    """The assignments to something with an index, as equations.

    What is assigned twice, or only copied, is changed in place and has no one value.
    """
    equations = [[_as_equals(token) for token in formula] for formula in formulas]
    sides = [source(each).replace(" ", "").partition("=") for each in equations]
    assigned = Counter(left for left, _, right in sides if right)
    return [
        equation
        for equation, (left, _, right) in zip(equations, sides, strict=True)
        if assigned[left] == 1 and _is_rule(equation) and not _is_copy(left, right)
    ]


def _as_equals(token: Token) -> Token:
    return token._replace(kind=Kind.CHARACTER, text="=") if token.text in _ASSIGNMENTS else token


def _is_rule(equation: Sequence[Token]) -> bool:
    text = _SUBSCRIPT.sub("_i", source(equation))
    return bool(_RULE.fullmatch(text)) and not _OTHER_SIGN.search(text)


def _is_copy(left: str, right: str) -> bool:
    return _SUBSCRIPT.sub("", left) == _SUBSCRIPT.sub("", right)
