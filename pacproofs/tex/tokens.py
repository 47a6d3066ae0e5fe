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


class Token(NamedTuple):
    kind: Kind
    text: str
    place: Place
    call: Token | None = None
    """The macro call in the source whose expansion made this token."""


class TexError(Exception):
    """Input that cannot be read. The message names the cause, and the fix where there is one."""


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
    position = 0
    while position < len(line):
        special = _ESCAPE_OR_COMMENT.search(line, position)
        start = special.start() if special else len(line)
        row += [
            Token(Kind.CHARACTER, " " if character.isspace() else character, place)
            for character in line[position:start]
        ]
        if literal := _LITERAL.match(line, start):
            position = literal.end()
            continue
        if internal := _INTERNAL_NAME.match(line, start):
            row.append(Token(Kind.MACRO, internal.group(), place))
            position = internal.end()
            continue
        try:
            found = walker.get_token(start)
        except LatexWalkerEndOfStream:
            break
        position = start + found.len
        if found.tok == "comment":
            if ours := _OUR_COMMENT.match(found.arg):
                row.insert(_comment_position(row), Token(Kind.COMMENT, ours[1].strip(), place))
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
    """A comment at the end of a line covers that line, as far back as its environment goes."""
    closed: list[int] = []
    for index in reversed(range(len(row))):
        if row[index].kind is Kind.END:
            closed.append(index)
        elif row[index].kind is Kind.BEGIN:
            if not closed:
                return len(row)
            closed.pop()
    return closed[0] + 1 if closed else 0


def source(tokens: Iterable[Token]) -> str:
    """LaTeX text that reads as these tokens."""
    parts: list[str] = []
    after_word = False
    for token in tokens:
        if token.kind in (Kind.BEGIN, Kind.END):
            parts.append(f"\\{token.kind.name.lower()}{{{token.text}}}")
        elif token.kind in (Kind.CHARACTER, Kind.MACRO, Kind.PRIMITIVE):
            parts.append(" " + token.text if after_word and token.text.isalnum() else token.text)
        after_word = token.text[:1] == "\\" and token.text[-1].isalpha()
    return "".join(parts).strip()
