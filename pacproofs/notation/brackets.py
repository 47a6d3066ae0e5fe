"""Which bracket closes which. A bar, as in |x|, may do either."""

from __future__ import annotations

from itertools import pairwise
from operator import add

from pacproofs.kernel.terms import node
from pacproofs.notation import limits
from pacproofs.notation.errors import NotationError, ambiguous
from pacproofs.notation.pieces import Piece

CLOSING = {"(": ")", "[": "]", "{": "}", "⌊": "⌋", "⌈": "⌉", "|": "|"}
MEANING = {
    **dict.fromkeys("([{", lambda term: term),
    "⌊": lambda term: node("floor", term),
    "⌈": lambda term: node("ceil", term),
    "|": lambda term: node("abs", term),
}

_WRITTEN = {"(": " abs(", ")": ")"}
INTERVAL_ENDS = {"(": "<", ")": "<", "[": "<=", "]": "<="}

ENDS_OPERAND = ("OPERAND", "CLOSE", "SUFFIX", "BAR")
_BEGINS_OPERAND = ("OPERAND", "OPEN", "FUNCTION", "PREFIX")


def pair_bars(pieces: list[Piece], text: str) -> None:
    """Turn each BAR into an OPEN or a CLOSE, if there is just one way to do it."""
    if all(piece.type != "BAR" for piece in pieces):
        return
    groups: list[list[int]] = [[]]
    for place, piece in enumerate(pieces):
        if piece.type == "BAR":
            groups[-1].append(place)
        elif piece.type == "OPEN":
            groups.append([])
        elif piece.type in ("CLOSE", "RELATION", "COMMA", "AND", "IN"):
            _pair(pieces, groups.pop(), text)
            if piece.type != "CLOSE":
                groups.append([])
    _pair(pieces, groups.pop(), text)


def _pair(pieces: list[Piece], bars: list[int], text: str) -> None:
    # Nobody reads |x| - 2|y| as |x |-2| y|, or |x||y||z| as |x ||y|| z|, unless nothing else fits.
    ways = _ways(pieces, bars, False) or _ways(pieces, bars, True)
    if not ways:
        raise NotationError("these bars do not pair up", pieces[bars[0]].start + 1)
    if len(ways) > 1:
        first, last = pieces[bars[0]], pieces[bars[-1]]
        between = [text[pieces[a].end : pieces[b].start] for a, b in pairwise(bars)]
        one, other = (
            "".join(map(add, [_WRITTEN[mark] for mark in way], [*between, ""])) for way in ways
        )
        raise ambiguous(text[first.start : last.end], one, other, first.start)
    for place, mark in zip(bars, ways[0], strict=True):
        pieces[place].type = "OPEN" if mark == "(" else "CLOSE"
        pieces[place].value = MEANING["|"]


def _ways(pieces: list[Piece], bars: list[int], last_resort: bool) -> list[str]:
    """Up to two ways to pair the bars, each as a string of brackets."""
    # The key is the number of bars left open, and whether the last one opened.
    ways: dict[tuple[int, bool], list[str]] = {(0, False): [""]}
    for place in bars:
        before = pieces[place - 1].type if place else ""
        after = pieces[place + 1].type if place + 1 < len(pieces) else ""
        following: dict[tuple[int, bool], list[str]] = {}
        for (depth, opened), paths in ways.items():
            follows_operand = before in ENDS_OPERAND and not (before == "BAR" and opened)
            closes = depth > 0 and follows_operand
            opens = after in _BEGINS_OPERAND
            if after == "SIGN":
                opens = not follows_operand or (last_resort and not closes)
            elif after == "BAR":
                opens = last_resort or not closes
            for possible, step, mark in ((closes, -1, ")"), (opens, 1, "(")):
                if possible and depth + step <= limits.BARS:
                    known = following.setdefault((depth + step, step > 0), [])
                    known += [path + mark for path in paths[: 2 - len(known)]]
        ways = following
    return ways.get((0, False), [])
