"""Declarations in a file beside a manuscript. Each becomes a comment on the line that it quotes."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pacproofs.documents.recognition import context_file_of
from pacproofs.manuscript.source.anchors import Quotable
from pacproofs.notation.latex.tokens import Kind, SourcePlace, Token

MOST_NAMED = 5

_ANCHOR = re.compile(r"at(?:\s+([^:]*?))?\s*:(.*)", re.IGNORECASE)
_PASTED = re.compile(r"^%+\s*pacproofs\s*:\s*", re.IGNORECASE)


@dataclass
class _Group:
    """The declarations under one `at` line, or those for a whole file."""

    place: SourcePlace
    file: Path
    quotation: str | None = None
    comments: list[Token] = field(default_factory=list)
    is_sought: bool = False
    fault: str = ""


class ContextFiles:
    """Any file of a manuscript may have one. That of the main file may be given."""

    def __init__(self, main: Path, given: Path | None = None) -> None:
        self._main, self.of_main = main, given or context_file_of(main)
        self.loaded: list[Path] = []
        self._groups: list[_Group] = []
        self._faults: list[Token] = []

    def comments(self, path: Path, text: str) -> dict[int, list[Token]]:
        """By their lines. Those for the whole file are on line 0."""
        self._load(self.of_main if path == self._main else context_file_of(path), path)
        groups = [each for each in self._groups if each.file == Path(os.path.normpath(path))]
        quotable = Quotable(path, text if groups else "")
        found = defaultdict(list)
        for group in groups:
            group.is_sought = True
            lines = [0] if group.quotation is None else quotable.lines_of(group.quotation)
            group.fault = _misfit(lines, path)
            for comment in () if group.fault else group.comments:
                place = SourcePlace(path, lines[0]) if lines[0] else comment.place
                found[lines[0]].append(comment._replace(place=place, call=comment))
        return found

    def checked(self, tokens: Iterable[Token]) -> Iterator[Token]:
        """The tokens of the manuscript, and then a problem for whatever has not found its line."""
        met = set()
        for token in tokens:
            if token.call and token.kind is Kind.COMMENT:
                met.add(token.call.place)
            yield token
        yield from self._faults
        for group in self._groups:
            if group.comments and not any(each.place in met for each in group.comments):
                message = f"{_why_unmet(group)}, so the declarations here are not used"
                yield Token(Kind.PROBLEM, message, group.place)

    def _load(self, context: Path, owner: Path) -> None:
        if context in self.loaded or not os.path.isfile(context):
            return
        self.loaded.append(context)
        try:
            text = context.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else "save it as UTF-8"
            message = f"{context.name} cannot be read: {cause}"
            self._faults.append(Token(Kind.PROBLEM, message, SourcePlace(context, 1)))
        else:
            self._groups += _groups(text, context, Path(os.path.normpath(owner)))


def _groups(text: str, context: Path, owner: Path) -> list[_Group]:
    groups = [_Group(SourcePlace(context, 1), owner)]
    for number, written in enumerate(text.split("\n"), 1):
        line, place = _PASTED.sub("", written.strip()), SourcePlace(context, number)
        if anchor := _ANCHOR.fullmatch(line):
            file = Path(os.path.normpath(owner.parent / anchor[1])) if anchor[1] else owner
            groups.append(_Group(place, file, anchor[2]))
        elif line.lower().rstrip(": ") == "everywhere":
            groups.append(_Group(place, owner))
        elif line and line[0] not in "#%":
            groups[-1].comments.append(Token(Kind.COMMENT, line, place))
    return groups


def _misfit(lines: list[int], file: Path) -> str:
    if not lines:
        return f"the quoted text is not in {file.name} as it now reads"
    listed = ", ".join(map(str, lines[:MOST_NAMED])) + ", …" * (len(lines) > MOST_NAMED)
    ambiguous = f"the quoted text is on lines {listed} of {file.name} (quote more of it)"
    return ambiguous if len(lines) > 1 else ""


def _why_unmet(group: _Group) -> str:
    if not group.is_sought:
        return f"{group.file} is not a file of this manuscript"
    return group.fault or f"the quoted text is in a part of {group.file.name} that is not typeset"
