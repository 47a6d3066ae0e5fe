r"""What a font, an accent or \text makes of the letters under it."""

from __future__ import annotations

import re
from dataclasses import replace

from pacproofs.notation.latex import commands
from pacproofs.notation.latex.nodes import FormulaNode, only
from pacproofs.notation.latex.tokens import Token, source

_UPRIGHT = ("rm", "it", "sf", "tt", "sc")
_BOLD_WORDS = ("Pr", "tr", "Tr", "KL", "TV")
_ONE_WORD = re.compile(r"[A-Za-z](?:[A-Za-z0-9]|\\_|-(?=[A-Za-z]))*")
_SENTENCE = re.compile(r"[(\[]?[A-Za-z]{2,}(?:(?:\\[ ,;:]|~|\{\}| )+[A-Za-z-]{2,}){2,}\.?[)\]]?")
_OPERATOR = re.compile(r"arg[ -]?(min|max)|lim ?(sup|inf)")

JOINING_WORDS = frozenset(
    [
        "and",
        "or",
        "if",
        "iff",
        "for",
        "where",
        "when",
        "whenever",
        "with",
        "since",
        "as",
        "because",
        "by",
        "then",
        "so",
        "thus",
        "hence",
        "therefore",
        "otherwise",
        "else",
        "while",
        "whereas",
        "given",
        "using",
        "from",
        "on",
        "in",
        "at",
        "such",
        "st",
        "provided",
        "unless",
        "implies",
        "let",
        "subject",
        "is",
        "are",
        "we",
        "which",
        "that",
        "also",
        "but",
        "almost",
        "ie",
        "eg",
        "wp",
        "whp",
        "see",
        "recall",
        "note",
    ]
)
"""Words that begin a clause of the sentence, and so are no name."""


def in_font(group: FormulaNode, font: str) -> FormulaNode:
    """Several upright letters are one word. Any other font goes on each letter."""
    inside = group.inside
    if inside and font in _UPRIGHT and _SENTENCE.fullmatch(source(_letters(group))):
        return _as_prose(group)
    if inside and (word := _as_word(group, font)):
        return word
    styled = [_styled(node, font) for node in inside]
    if len(styled) == 1:
        return replace(styled[0], start=group.start, end=group.end)
    return replace(group, inside=styled)


def _as_word(group: FormulaNode, font: str) -> FormulaNode | None:
    inside = group.inside
    begins = inside[0].is_symbol or inside[0].text == r"\_"
    is_long = len(inside) > 1 or inside[0].text == r"\_"
    if not is_long or not begins or any(node.is_scripted for node in inside[:-1]):
        return None
    pieces = [_piece(node) for node in inside]
    text = "".join(pieces)
    if not all(pieces) or (font not in _UPRIGHT and len(text) < 3 and text not in _BOLD_WORDS):
        return None
    if font not in _UPRIGHT and not text.isalpha():
        return None
    if text.replace(".", "") in JOINING_WORDS or "." in text:
        return _as_prose(group)
    scripts = inside[-1]
    return replace(word(group, text, font), below=scripts.below, above=scripts.above)


def _as_prose(group: FormulaNode) -> FormulaNode:
    return replace(group, kind="prose", text=r"\text", inside=[], quoted=_letters(group))


def _letters(group: FormulaNode) -> tuple[Token, ...]:
    return tuple(group.tokens[group.inside[0].start : group.inside[-1].end])


def _piece(node: FormulaNode) -> str:
    if node.kind == "letter":
        return node.text if len(node.text) == 1 and not node.fonts else ""
    if node.kind == "command":
        return {r"\_": "_", r"\min": "min", r"\max": "max"}.get(node.text, "")
    return node.text if node.kind in ("number", "word") or node.text in ("-", ".") else ""


def _styled(node: FormulaNode, font: str) -> FormulaNode:
    if node.is_symbol or (node.kind == "number" and font in ("bb", "bold")):
        is_idle = font == "it" or (font == "rm" and (node.fonts or node.kind == "word"))
        return node if is_idle or font in node.fonts else replace(node, fonts=(*node.fonts, font))
    if node.kind in ("bracket", "group"):
        return replace(node, inside=[_styled(each, font) for each in node.inside])
    return node


def word(place: FormulaNode, text: str, font: str = "rm") -> FormulaNode:
    """An upright name, which may be that of an operator."""
    command = "\\" + (re.sub("[ -]", "", text) if _OPERATOR.fullmatch(text) else text)
    if command in commands.OPERATORS and command not in (*commands.SUMS, r"\int"):
        return place.beside("command", command)
    named = place.beside("letter" if len(text) == 1 and text != "_" else "word", text)
    named.fonts = () if font == "it" or (font == "rm" and len(text) > 1) else (font,)
    return named


def as_name(prose: FormulaNode) -> FormulaNode | None:
    """The text as a name, if it is one word with no space round it."""
    text = "".join(token.text for token in prose.quoted if token.text not in ("{", "}"))
    if not (_ONE_WORD.fullmatch(text) or _OPERATOR.fullmatch(text)) or text in JOINING_WORDS:
        return None
    return word(prose, text.replace(r"\_", "_"), commands.TEXT_FONTS.get(prose.text, "rm"))


def words_of(prose: FormulaNode) -> list[str]:
    return re.findall(r"[a-z]+", source(prose.quoted).lower().replace(".", ""))


def accented(group: FormulaNode, command: str) -> FormulaNode:
    """An accent on one symbol belongs to its name."""
    symbol = only(group.inside, "letter", "word")
    if symbol is None or symbol.above:
        return replace(group.beside("command", command), arguments=(group,))
    fonts = (*symbol.fonts, commands.ACCENTS[command])
    return replace(symbol, fonts=fonts, start=group.start, end=group.end)
