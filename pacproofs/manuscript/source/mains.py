"""Which file of a manuscript is its main one."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pacproofs.manuscript.source.archives import Packed
from pacproofs.manuscript.source.expansion import Expander
from pacproofs.manuscript.source.files import Files
from pacproofs.notation.latex.tokens import Kind

MOST_FOLDERS_UP = 3

_START = re.compile(rb"(?:^|\r)[^%\r\n]*\\(?:documentclass|begin\s*\{document\})", re.MULTILINE)
_CLASS_OF_A_PART = re.compile(
    rb"(?:^|\r)[^%\r\n]*\\documentclass\s*(?:\[[^]]*\])?\s*\{(?:subfiles|standalone)\}",
    re.MULTILINE,
)
_NAMED_MAIN = re.compile(
    rb"%\s*!\s*tex\s+root\s*=\s*([^\r\n]+)|\\documentclass\s*\[([^]]+)\]\s*\{subfiles\}",
    re.IGNORECASE,
)


def _is_whole(content: bytes) -> bool:
    return bool(_START.search(content)) and not _CLASS_OF_A_PART.search(content)


def mains_in(packed: Packed) -> list[Path]:
    """The documents of an archive that no other includes, such as a paper and its supplement."""
    sources = sorted(p for p in packed if p.suffix.lower() == ".tex" and p.name[0] != ".")
    mains = [path for path in sources if _is_whole(packed[path])] or sources
    if len(mains) < 2:
        return mains
    parts = {part for main in mains for part in _files_under(main, Files(main, packed))[1:]}
    return [main for main in mains if main not in parts] or mains


def mains_of(chapter: Path) -> dict[Path, list[Path]]:
    """The nearest documents that include a file, each with its paths of the file and its parts."""
    content = _content(chapter)
    if _is_whole(content):
        return {}
    for candidates in _candidates(chapter, content):
        found = {main: _files_under(chapter, Files(main)) for main in candidates}
        if including := {main: files for main, files in found.items() if files}:
            return including
    return {}


def _candidates(chapter: Path, content: bytes) -> Iterator[list[Path]]:
    """The one that it names, then those beside it, then those of each folder above."""
    if named := _NAMED_MAIN.search(content):
        name = os.fsdecode(named[1] or named[2]).strip().removesuffix(".tex") + ".tex"
        yield [Path(os.path.normpath(chapter.parent / name))]
    for height in range(MOST_FOLDERS_UP + 1):
        folder = Path(os.path.normpath(chapter.parent.joinpath(*[".."] * height)))
        files = sorted(folder.glob("*.tex"), key=lambda file: (file.stem != "main", file))
        yield [file for file in files if _is_whole(_content(file))]
        if os.path.exists(folder / ".git"):
            return


def _content(path: Path) -> bytes:
    """What keeps a file from being read is reported when it is read as a manuscript."""
    with suppress(OSError):
        return path.read_bytes() if path.is_file() else b""
    return b""


def _files_under(part: Path, files: Files) -> list[Path]:
    """A file of a manuscript, and then those that it includes."""
    found: list[Path] = []
    depth = 0
    for token in Expander(files).manuscript():
        if token.kind is Kind.OPEN_FILE and (depth or token.place.file.resolve() == part.resolve()):
            found.append(token.place.file)
            depth += 1
        elif token.kind is Kind.CLOSE_FILE and depth:
            depth -= 1
    return found
