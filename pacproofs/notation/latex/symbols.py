r"""A letter with its accents, scripts and primes as one name: \hat p_i is p_hat_i."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from html.entities import codepoint2name

from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.notation.latex import commands
from pacproofs.notation.latex.groups import Cursor, Token, inside

_WORD = re.compile(r"\s*[A-Za-z_][A-Za-z0-9_]*\s*")
_ACCENT = re.compile(r"""\\['`^"~=.]""")
_MARKS = {"'": "prime", r"\prime": "prime", "*": "star", r"\star": "star", r"\dagger": "dagger"}
_IN_SUBSCRIPT = {"+": "plus", "-": "minus", ",": "_", "/": "over", ":": "to", **_MARKS}


@dataclass
class Symbol:
    stem: str
    fonts: list[str] = field(default_factory=list)
    subscript: str = ""
    marks: list[str] = field(default_factory=list)
    mentions: set[str] = field(default_factory=set)
    """The letters in the subscript, any of which may be the index of a sum."""
    exponent: Token | None = None
    is_word: bool = False

    @property
    def name(self) -> str:
        return "_".join(filter(None, (self.stem, *self.fonts, self.subscript, *self.marks)))


def take_symbol(cursor: Cursor) -> Symbol | None:
    """The symbol that comes next, with its exponent. If none does, nothing is taken."""
    symbol = _take_letter(cursor)
    while symbol and (sign := cursor.peek()).text in ("_", "^", "'"):
        cursor.take()
        script = cursor.argument() if sign.text != "'" else Token("{", 0, 0, [sign])
        tokens = script.inside or []
        if sign.text == "_" and not symbol.subscript:
            symbol.subscript = _spelled(tokens, symbol.mentions)
        elif sign.text != "_" and all(token.text in _MARKS for token in tokens):
            symbol.marks += [_MARKS[token.text] for token in tokens]
        elif sign.text == "^" and symbol.exponent is None:
            symbol.exponent = script
        else:
            raise NotationError("a second script needs brackets", sign.start + 1)
    return symbol


def _take_letter(cursor: Cursor) -> Symbol | None:
    token = cursor.peek()
    text = token.text
    symbol = None
    if text in commands.LETTERS or (len(text) == 1 and text.isascii() and text.isalpha()):
        symbol = Symbol(text.removeprefix("\\"))
    elif text in commands.UPRIGHT or text in commands.WORDS:
        word = token.word.replace(r"\_", "_")
        if word in commands.LETTERS:
            symbol = Symbol(word[1:])
        elif _WORD.fullmatch(word) and (text in commands.UPRIGHT or word == word.strip()):
            symbol = Symbol(word.strip(), is_word=text != r"\mathit" and len(word.strip()) > 1)
    elif text == "{":
        symbol = whole_symbol(token)
    elif text in commands.FONTS:
        cursor.take()
        symbol = whole_symbol(cursor.argument())
        if symbol is None:
            raise NotationError(f"`{text}` is read only on one letter", token.start + 1, "opaque")
        symbol.fonts.append(commands.FONTS[text])
        return symbol
    if symbol:
        cursor.take()
    return symbol


def whole_symbol(group: Token) -> Symbol | None:
    """The symbol, if the group holds one and nothing else."""
    cursor = inside(group)
    symbol = take_symbol(cursor)
    return symbol if symbol and not symbol.exponent and not cursor.peek().text else None


def _in_ascii(word: str) -> str:
    """Each accented letter has a spelling of its own: é is eacute, and è is egrave."""
    if _ACCENT.search(word):
        from pylatexenc.latex2text import LatexNodes2Text

        word = LatexNodes2Text().latex_to_text(word)
    codes = map(ord, unicodedata.normalize("NFC", word))
    letters = (chr(n) if n < 128 else codepoint2name.get(n, f"u{n:04x}") for n in codes)
    return re.sub(r"\W+", "_", "".join(letters))


def _spelled(tokens: list[Token], mentions: set[str]) -> str:
    parts = []
    for token in tokens:
        text = token.text
        if token.inside is not None:
            inner = _spelled(token.inside, mentions)
            parts.append(inner if text == "{" else f"of_{inner}_")
        elif token.word:
            parts.append(_in_ascii(token.word.strip()))
        elif text in _MARKS and parts[-1:] in ([], ["_"]):
            # Else x_* would have the name of x^*.
            parts.append(f"sub_{_MARKS[text]}")
        elif text in _IN_SUBSCRIPT or text == "_":
            parts.append(_IN_SUBSCRIPT.get(text, "_sub_"))
        elif re.fullmatch(r"\\?[A-Za-z]+|[0-9.]+|\^", text):
            parts.append(text.removeprefix("\\").replace(".", "point").replace("^", "_sup_"))
            mentions.add(parts[-1])
        else:
            message = f"`{excerpt(text)}` cannot stand in the subscript of a name"
            raise NotationError(message, token.start + 1, "unsupported")
    return "".join(parts)
