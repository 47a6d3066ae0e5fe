"""Which bracket closes which. A bar, as in |x|, may do either."""

from __future__ import annotations

from pacproofs.kernel.terms import node
from pacproofs.notation import limits
from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.notation.pieces import Piece

CLOSING = {"(": ")", "[": "]", "{": "}", "⌊": "⌋", "⌈": "⌉", "|": "|"}
MEANING = {
    **dict.fromkeys("([{", lambda term: term),
    "⌊": lambda term: node("floor", term),
    "⌈": lambda term: node("ceil", term),
    "|": lambda term: node("abs", term),
}

ENDS_OPERAND = ("OPERAND", "CLOSE", "SUFFIX", "BAR")
_BEGINS_OPERAND = ("OPERAND", "OPEN", "FUNCTION", "PREFIX", "BAR")


def pair_bars(pieces: list[Piece]) -> None:
    """Turn each BAR into an OPEN or a CLOSE, if there is just one way to do it."""
    groups: list[list[int]] = [[]]
    for place, piece in enumerate(pieces):
        if piece.type == "BAR":
            groups[-1].append(place)
        elif piece.type == "OPEN":
            groups.append([])
        elif piece.type in ("CLOSE", "RELATION", "COMMA", "AND"):
            _pair(pieces, groups.pop())
            if piece.type != "CLOSE":
                groups.append([])
    _pair(pieces, groups.pop())


def _pair(pieces: list[Piece], bars: list[int]) -> None:
    # For each (bars left open, whether the last one opened): up to two ways to get there.
    ways: dict[tuple[int, bool], list[str]] = {(0, False): [""]}
    for place in bars:
        before = pieces[place - 1].type if place else ""
        after = pieces[place + 1].type if place + 1 < len(pieces) else ""
        following: dict[tuple[int, bool], list[str]] = {}
        for (depth, opened), paths in ways.items():
            closes = depth > 0 and before in ENDS_OPERAND and not (before == "BAR" and opened)
            # Nobody reads |x| - 2|y| as |x |-2| y|.
            opens = after in _BEGINS_OPERAND or (after == "SIGN" and not closes)
            for possible, step, mark in ((closes, -1, ")"), (opens, 1, "(")):
                if possible and depth + step <= limits.BARS:
                    known = following.setdefault((depth + step, step > 0), [])
                    known += [path + mark for path in paths[: 2 - len(known)]]
        ways = following
    paths = ways.get((0, False), [])
    if not paths:
        raise NotationError("these bars do not pair up", pieces[bars[0]].start + 1)
    if len(paths) > 1:
        message = "these bars are ambiguous: they may pair as {} or as {}; write abs(...) or a *"
        raise NotationError(
            message.format(*map(excerpt, paths)), pieces[bars[0]].start + 1, "ambiguous"
        )
    for place, mark in zip(bars, paths[0], strict=True):
        pieces[place].type = "OPEN" if mark == "(" else "CLOSE"
        pieces[place].value = MEANING["|"]
