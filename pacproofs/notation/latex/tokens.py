"""Source text as TeX tokens, each of which knows its file and line."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple


class SourcePlace(NamedTuple):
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
    place: SourcePlace
    call: Token | None = None
    """The macro call in the source whose expansion made this token. For a comment from a
    context file: that comment, with its own place."""
    offset: int = 0
    """Where it begins, in a formula that was given as a string."""


class TexError(Exception):
    """Input that cannot be read. The message names the cause, and the fix where there is one."""


MATH_OPENERS = ("$", r"\[", r"\(")
_TYPESET = (Kind.CHARACTER, Kind.MACRO, Kind.PRIMITIVE)
_ESCAPE_OR_COMMENT = re.compile(r"[\\%]")
_COMMAND = re.compile(
    r"""\\(?P<edge>begin|end)\s*\{(?P<environment>[^{}\\#%]*)\}
    | (?P<word>\\[A-Za-z@]+)\s* | (?P<symbol>\\.?)""",
    re.VERBOSE | re.DOTALL,
)
_LITERAL = re.compile(r"\\(?:verb\*?|lstinline)([^A-Za-z\s{\[]).*?\1|\\(?:url|href)\{[^{}#]*\}")
_OUR_COMMENT = re.compile(r"[%\s]*pacproofs\s*:(.*)", re.IGNORECASE)
_VERBATIM = {"verbatim", "Verbatim", "lstlisting", "minted", "comment", "filecontents", "alltt"}


def tokenize(
    text: str, file: Path, comments: Mapping[int, list[Token]] | None = None
) -> list[Token]:
    """The tokens of a whole file. A blank line is `\\par`.

    `comments` count as if they stood at the ends of their lines; line 0 is before the first.
    """
    comments = comments or {}
    tokens = list(comments.get(0, ()))
    closer = ""
    for number, line in enumerate(text.split("\n"), 1):
        place = SourcePlace(file, number)
        if closer:
            _, closed, line = line.partition(closer)
            if not closed:
                continue
            line += " {}"
        if line.strip():
            row, closer = _scan(line.strip() + " ", place)
            if number in comments:
                position = _comment_position(row)
                row[position:position] = comments[number]
            tokens += row
        else:
            tokens.append(Token(Kind.MACRO, r"\par", place))
    return tokens


def tokenize_line(text: str, place: SourcePlace) -> list[Token]:
    return _scan(text + " ", place)[0]


def tokenize_string(text: str) -> list[Token]:
    """The tokens of a formula that stands in no file. Each knows its offset."""
    place, tokens, position = SourcePlace(Path(), 1), [], 0
    while position < len(text):
        start, character = position, text[position]
        if character == "%":
            position = text.find("\n", start) + 1 or len(text)
            continue
        if command := _COMMAND.match(text, start):
            kind, name = _command(command)
            position = command.end()
        else:
            kind, name = Kind.CHARACTER, " " if character.isspace() else character
            position += 1
        tokens.append(Token(kind, name, place, None, start))
    return tokens


def _command(found: re.Match[str]) -> tuple[Kind, str]:
    if found["edge"]:
        return Kind.BEGIN if found["edge"] == "begin" else Kind.END, found["environment"].strip()
    return Kind.MACRO, found["word"] or found["symbol"]


def _scan(line: str, place: SourcePlace) -> tuple[list[Token], str]:
    """The tokens of one line, and the text that ends a verbatim block if it leaves one open."""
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
        command = _COMMAND.match(line, start)
        if command is None:
            if ours := _OUR_COMMENT.match(line, start):
                comment = Token(Kind.COMMENT, ours[1].strip() or "?", place)
                row.insert(_comment_position(row), comment)
            break
        kind, name = _command(command)
        position = command.end()
        if kind is Kind.BEGIN and name.rstrip("*") in _VERBATIM:
            closer = rf"\end{{{name}}}"
            if closer not in line[position:]:
                return row, closer
            position = line.index(closer, position) + len(closer)
        else:
            row.append(Token(kind, name, place))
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
    parts = [text if kind in _TYPESET else _other_source(kind, text) for kind, text, *_ in tokens]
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
