"""The rows and columns of a display: where a formula goes on, and where another begins."""

from __future__ import annotations

import re
from itertools import groupby

from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.notation.latex import commands
from pacproofs.notation.latex.groups import Token
from pacproofs.notation.plain import SYMBOLS

AND = "and"
_GAPS = ("&", r"\quad")
_SPACED = ("RELATION", "SIGN", "GAP")
_LAYOUT = frozenset(("\\\\", *_GAPS))
_REASON = re.compile(r"[\s(\[]*(by|using|from|since|because)\b", re.IGNORECASE)
_CONDITION = re.compile(
    r"[$<>=≤≥]|\\[lg]e|\b(if|for|when|whenever|where|provided|assuming|unless|otherwise|on|some|all"
    r"|positive|negative|large|small|eventually|surely|a\.s|probability|w\.h?\.?p)\b",
    re.IGNORECASE,
)


def joined(tokens: list[Token], outermost: bool) -> list[Token]:
    """The tokens as one line. A token with the text AND stands between separate relations."""
    if not outermost and not any(token.text in _LAYOUT for token in tokens):
        return tokens
    result: list[Token] = []
    for is_break, group in groupby(tokens, lambda token: token.text == "\\\\"):
        row = [] if is_break else _trimmed(list(group))
        gaps: list[Token] = []
        for place, token in enumerate(row):
            if token.text in _GAPS:
                gaps.append(token)
                continue
            if token.text in commands.WORDS and token.word.strip() == AND:
                token = Token(AND, token.start, token.end)
            elif result and place == len(gaps):
                result += _between_rows(result[-1], row, token, bool(gaps))
            elif result and gaps:
                _check_gap(result[-1], gaps, token)
            result.append(token)
            gaps = []
    return result


def _kind(token: Token) -> str:
    if token.text == "{" and token.inside is not None and len(token.inside) == 1:
        return _kind(token.inside[0])
    if token.text in _GAPS:
        return "GAP"
    kind = SYMBOLS.get(token.text, ("OPERAND",))[0]
    return "AND" if token.text == AND else "OPERAND" if kind in ("BAR", "SUFFIX") else kind


def _trimmed(row: list[Token]) -> list[Token]:
    """The row without empty groups for spacing, closing punctuation and a closing remark."""
    row = [
        token
        for before, token in zip([None, *row], row, strict=False)
        if token.inside != [] or token.text != "{" or (before and _kind(before) not in _SPACED)
    ]
    while row and (row[-1].text in (*_GAPS, ",", ".", ";") or _is_remark(row)):
        row.pop()
    return row


def _is_remark(row: list[Token]) -> bool:
    """Whether the row ends in words that give a reason, and set no condition."""
    words = row[-1].word.strip()
    if row[-1].text not in commands.WORDS or len(row) < 2:
        return False
    apart = row[-2].text in (*_GAPS, ",") or words.startswith(("(", "["))
    return bool(words in ".," or _REASON.match(words) or (apart and not _CONDITION.search(words)))


def _between_rows(last: Token, row: list[Token], first: Token, indented: bool) -> list[Token]:
    before, after = _kind(last), _kind(first)
    if before == after == "OPERAND":
        return [Token(AND, first.start, first.start)]
    if before == after != "SIGN" and last.text == first.text:
        raise NotationError("this sign is repeated from the line above", first.start + 1)
    if after == "SIGN" and first.text != "+":
        fresh = not indented and any(_kind(token) == "RELATION" for token in row)
        if before == "SIGN" or (before == "OPERAND" and fresh):
            message = "this minus is ambiguous: it may go on from the line above or begin anew"
            raise NotationError(message, first.start + 1, "ambiguous")
    return []


def _check_gap(last: Token, gaps: list[Token], token: Token) -> None:
    wide = len(gaps) > 1 or gaps[0].text != "&"
    apart = _kind(token) == "OPERAND" or (_kind(token) == "SIGN" and wide)
    if apart and _kind(last) == "OPERAND":
        what = f"the text `{excerpt(token.word)}`" if token.word else "what follows this gap"
        message = f"{what} may be a condition or a part of the formula: state conditions apart"
        raise NotationError(message, token.start + 1, "text")
