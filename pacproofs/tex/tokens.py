"""Source text as TeX tokens, each of which knows its file and line."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb


class Place(NamedTuple):
    file: Path
    line: int


class Kind(Enum):
    CHARACTER = auto()
    MACRO = auto()
    PRIMITIVE = auto()
    """A macro with its standard meaning, whatever the author has defined under that name since."""
    BEGIN = auto()
    END = auto()
    COMMENT = auto()
    """What follows `% pacproofs:`. Other comments leave no token."""
    PROBLEM = auto()
    """A message about input that could not be read."""
    OPEN_FILE = auto()
    CLOSE_FILE = auto()
    """The only token with no text."""


class Token(NamedTuple):
    kind: Kind
    text: str
    place: Place
    call: Token | None = None
    """The macro call in the source whose expansion made this token."""


class TexError(Exception):
    """Input that cannot be read. The message names the cause, and the fix where there is one."""


MATH_OPENERS = ("$", r"\[", r"\(")
_TYPESET = (Kind.CHARACTER, Kind.MACRO, Kind.PRIMITIVE)
_NO_SPECIALS = LatexContextDb()
_ESCAPE_OR_COMMENT = re.compile(r"[\\%]")
_INTERNAL_NAME = re.compile(r"\\[A-Za-z]*@[A-Za-z@]*")
_LITERAL = re.compile(r"\\(?:verb\*?|lstinline)([^A-Za-z\s{\[]).*?\1|\\(?:url|href)\{[^{}#]*\}")
_OUR_COMMENT = re.compile(r"[%\s]*pacproofs\s*:(.*)", re.IGNORECASE)
_VERBATIM = {"verbatim", "Verbatim", "lstlisting", "minted", "comment", "filecontents", "alltt"}


def tokenize(text: str, file: Path) -> list[Token]:
    """The tokens of a whole file. A blank line is `\\par`."""
    tokens: list[Token] = []
    closer = ""
    for number, line in enumerate(text.split("\n"), 1):
        place = Place(file, number)
        if closer:
            _, closed, line = line.partition(closer)
            if not closed:
                continue
            line += " {}"
        if line.strip():
            row, closer = _scan(line.strip() + " ", place)
            tokens += row
        else:
            tokens.append(Token(Kind.MACRO, r"\par", place))
    return tokens


def tokenize_line(text: str, place: Place) -> list[Token]:
    return _scan(text + " ", place)[0]


def _scan(line: str, place: Place) -> tuple[list[Token], str]:
    """The tokens of one line, and the text that ends a verbatim block if it leaves one open."""
    walker = LatexWalker(line, latex_context=_NO_SPECIALS)
    row: list[Token] = []
    characters = {c: Token(Kind.CHARACTER, " " if c.isspace() else c, place) for c in set(line)}
    position = 0
    while position < len(line):
        special = _ESCAPE_OR_COMMENT.search(line, position)
        start = special.start() if special else len(line)
        row += map(characters.__getitem__, line[position:start])
        if literal := _LITERAL.match(line, start):
            position = literal.end()
            continue
        if internal := _INTERNAL_NAME.match(line, start):
            row.append(Token(Kind.MACRO, internal.group(), place))
            position = internal.end()
            continue
        try:
            found = walker.get_token(start, parsing_state=walker.default_parsing_state)
        except LatexWalkerEndOfStream:
            break
        position = start + found.len
        if found.tok == "comment":
            if ours := _OUR_COMMENT.match(found.arg):
                row.insert(
                    _comment_position(row), Token(Kind.COMMENT, ours[1].strip() or "?", place)
                )
        elif found.tok == "begin_environment" and found.arg.rstrip("*") in _VERBATIM:
            closer = rf"\end{{{found.arg}}}"
            if closer not in line[position:]:
                return row, closer
            position = line.index(closer, position) + len(closer)
        elif found.tok in ("begin_environment", "end_environment"):
            kind = Kind.BEGIN if found.tok == "begin_environment" else Kind.END
            row.append(Token(kind, found.arg.strip(), place))
        else:
            name = "\\" + found.arg if found.tok == "macro" else found.arg
            row.append(Token(Kind.MACRO, name, place))
    return row, ""


def _comment_position(row: list[Token]) -> int:
    """A comment at the end of a line covers that line, inside any environment that it opens."""
    opened: list[int] = []
    for index, token in enumerate(row):
        if token.kind is Kind.BEGIN:
            opened.append(index)
        elif token.kind is Kind.END and opened:
            opened.pop()
    texts = [token.text for token in row]
    start = opened[-1] if opened else 0
    if opened and texts[start + 1 : start + 2] == ["["] and "]" in texts[start:]:
        start = texts.index("]", start)
    formula = next((i for i in range(start, len(row)) if texts[i] in MATH_OPENERS), len(row))
    ends = any(token.kind is Kind.END for token in row[:formula])
    return formula if opened or (ends and row[0].kind is Kind.END) else 0


def source(tokens: Iterable[Token]) -> str:
    """LaTeX text that reads as these tokens."""
    parts = [text if kind in _TYPESET else _other_source(kind, text) for kind, text, _, _ in tokens]
    return parts[0].strip() if len(parts) == 1 else _join(parts)


def _other_source(kind: Kind, text: str) -> str:
    return f"\\{kind.name.lower()}{{{text}}}" if kind in (Kind.BEGIN, Kind.END) else ""


def _join(parts: list[str]) -> str:
    for index in range(1, len(parts)):
        before = parts[index - 1]
        if (
            len(before) > 1
            and before[0] == "\\"
            and before[-1].isalpha()
            and parts[index].isalnum()
        ):
            parts[index] = " " + parts[index]
    return "".join(parts).strip()
