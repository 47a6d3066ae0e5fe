"""What a formula in a string may hold besides its chains: `and`, punctuation, and a reason."""

from __future__ import annotations

import re

from pacproofs.notation import limits
from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.notation.latex.chains import SignChain
from pacproofs.notation.latex.nodes import FormulaNode, is_comma
from pacproofs.notation.latex.parsed import Parsed, parse
from pacproofs.notation.latex.scalars import check_backslash
from pacproofs.notation.latex.tokens import source, tokenize_string
from pacproofs.notation.latex.unknowns import check_well_formed, unexpected, unknown_command

_REASON = re.compile(r"[\s(\[]*(by|using|from|since|because)\b", re.IGNORECASE)
_CONDITION = re.compile(
    r"[$<>=≤≥]|\\[lg]e|\b(if|for|when|whenever|where|provided|assuming|unless|otherwise|on|some|all"
    r"|positive|negative|large|small|eventually|surely|a\.s|probability|w\.h?\.?p)\b",
    re.IGNORECASE,
)


def parse_string(text: str) -> Parsed:
    limits.check_length(text)
    if slip := re.search(r"\s!=|!==", text):
        raise NotationError(
            r"`a != b` is ambiguous: it may mean a \ne b or factorial(a) == b",
            slip.start() + 1,
            "ambiguous",
        )
    parsed = parse(tokenize_string(text))
    if parsed.error:
        raise parsed.error
    for each in parsed.scan.undefined:
        check_backslash(each)
    return parsed


def stated_chains(parsed: Parsed) -> list[SignChain]:
    """Those of a formula that is no list, and sets no condition."""
    nodes = parsed.scan.nodes
    check_well_formed(nodes)
    for each in parsed.scan.undefined:
        raise unknown_command(each)
    for before, part in zip([None, *parsed.parts], parsed.parts, strict=False):
        if isinstance(part, FormulaNode):
            _check_beside(part, nodes)
            continue
        for comma in filter(is_comma, part.nodes):
            raise unexpected(comma)
        for node, doubt in part.doubts:
            raise doubt if isinstance(doubt, NotationError) else _apart(node)
        if (
            isinstance(before, FormulaNode)
            and before.kind == "prose"
            and source(before.quoted) != "and"
        ):
            raise _text(before)
    return parsed.all_chains


def _check_beside(part: FormulaNode, nodes: list[FormulaNode]) -> None:
    rest = [
        each.text
        for each in nodes
        if each.start >= part.end and each.text not in ("&", r"\quad", ".", ",")
    ]
    ends_row = rest[:1] in ([], ["\\\\"])
    if part.kind == "prose":
        words = source(part.quoted)
        if words != "and" and not (
            ends_row and (_REASON.match(words) or not _CONDITION.search(words))
        ):
            raise _text(part)
    elif part.text == "gap":
        before = [
            each.text
            for each in nodes
            if each.end <= part.start and each.text not in ("&", r"\quad")
        ]
        if before[-1:] != ["\\\\"]:
            raise _apart(part)
    elif part.kind != "punctuation" or not (ends_row or rest[0] == r"\text"):
        raise unexpected(part)


def _apart(node: FormulaNode) -> NotationError:
    message = (
        "what follows this gap may be a condition or a part of the formula: state conditions apart"
    )
    return NotationError(message, node.column, "text")


def _text(prose: FormulaNode) -> NotationError:
    message = (
        f"the text `{excerpt(source(prose.quoted))}` may be a condition: state conditions apart"
    )
    return NotationError(message, prose.column, "text")
