"""One formula that was typed in parts, such as `$a$ < $b$`, or a display that the next goes on."""

from __future__ import annotations

from collections.abc import Sequence

from pacproofs.notation.latex import commands
from pacproofs.notation.latex.tokens import Token

SIGNS_IN_TEXT = frozenset("+-/<=>")
_BLANK = commands.INVISIBLE | {"&", r"\quad", r"\qquad"}


def _kinds(tokens: Sequence[Token]) -> list[str]:
    visible = [token.text for token in tokens if token.text not in _BLANK]
    kinds = [commands.MEANINGS.get(text, ("",))[0] for text in visible]
    # The star of x^* is no operator.
    return kinds[:-1] if visible[-2:-1] in (["^"], ["_"]) else kinds


def goes_on(first: Sequence[Token], second: Sequence[Token], *, is_display: bool) -> bool:
    """Whether an operator at their meeting joins two formulas that have no word between them."""
    before, after = _kinds(first), _kinds(second)
    if not before or not after or before[-1] == "punctuation":
        return False
    if "relation" in (before[-1], after[0]):
        # A display that begins with a relation is the next link, and is read as that.
        return not is_display
    if before[-1] in ("sign", "times") or after[0] == "times":
        return True
    # In "for $x > 0$ $-x < 0$", the sign belongs to a formula of its own.
    return after[0] == "sign" and not ("relation" in before and "relation" in after)
