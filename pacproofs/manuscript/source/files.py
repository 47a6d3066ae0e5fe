"""Finding and loading the files that a manuscript includes."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from ftfy import guess_bytes

from pacproofs.documents.recognition import MARKDOWN
from pacproofs.manuscript.source.context_files import ContextFiles
from pacproofs.manuscript.source.vocabulary import STYLES
from pacproofs.notation.latex.tokens import Kind, SourcePlace, TexError, Token, tokenize

MAX_CHARACTERS = 10_000_000
MAX_FILES = 2_000

_NO_TEXT = (".pgf", ".tikz", ".pdf_tex", ".eps_tex", ".pdf_t", ".pstex_t", ".bbl")
"""Drawings and bibliographies."""
_SHIPPED_WITH_TEX = {"glyphtounicode", "epsf", "psfig", "xy", "xypic", "pdfcolor", "amssym"}


def _decoded(content: bytes) -> str:
    """Line by line, since a UTF-8 file may well have a Latin-1 name pasted into a comment."""
    if b"\0" in content:
        raise UnicodeError
    return "\n".join(guess_bytes(line)[0] for line in content.splitlines()).removeprefix("\ufeff")


def _tokens(text: str, path: Path, comments: Mapping[int, list[Token]]) -> list[Token]:
    if path.suffix.lower() not in MARKDOWN:
        return tokenize(text, path, comments)
    from pacproofs.manuscript.source.markdown import translated

    latex, problems = translated(text)
    faults = (Token(Kind.PROBLEM, message, SourcePlace(path, line)) for line, message in problems)
    return [*tokenize(latex, path, comments), *faults]


class Files:
    """With `packed`, the files of an archive, nothing is read from the disk."""

    def __init__(
        self, main: Path, packed: Mapping[Path, bytes] | None = None, context: Path | None = None
    ) -> None:
        self.main, self._packed = main, packed
        self.context = ContextFiles(main, context)
        self.texts: dict[str, str] = {}
        self.loaded: list[Path] = []
        self._open: list[Path] = []
        self._characters = 0

    @property
    def in_style(self) -> bool:
        return any(path.suffix in STYLES for path in self._open)

    def include(self, name: str, place: SourcePlace) -> list[Token]:
        """The tokens for `\\input{name}`."""
        if Path(name).suffix in _NO_TEXT:
            return []
        path = self.find(place, name + ".tex", name)
        if path is None and Path(name).stem not in _SHIPPED_WITH_TEX:
            raise TexError(f"the file {name} is not in {self.main.parent}, so it was not read")
        return self.load(path) if path else []

    def style(self, name: str, place: SourcePlace) -> list[Token]:
        """The tokens of a package or class, if it is a local one that is not loaded yet."""
        path = self.find(place, name)
        return self.load(path) if path and path not in self.loaded else []

    def load(self, path: Path) -> list[Token]:
        """The tokens of a file, which counts as open until `close` is called."""
        if path.resolve() in self._open:
            names = " -> ".join(file.name for file in (*self._open, path))
            raise TexError(f"{path.name} includes itself ({names}); remove one of the includes")
        try:
            self._characters += len(self._packed[path]) if self._packed else path.stat().st_size
            if self._characters > MAX_CHARACTERS or len(self.loaded) >= MAX_FILES:
                raise TexError(
                    f"{path.name} was not read: the limit for a manuscript is "
                    f"{MAX_CHARACTERS:,} characters in {MAX_FILES:,} files"
                )
            text = _decoded(self._packed[path] if self._packed else path.read_bytes())
        except OSError as error:
            raise TexError(f"{path} cannot be read: {error.strerror}") from error
        except UnicodeError as error:
            raise TexError(f"{path.name} is not plain text; save it as UTF-8") from error
        self.loaded.append(path)
        self.texts[str(path)] = text
        self._open.append(path.resolve())
        place = SourcePlace(path, 1)
        opening, closing = Token(Kind.OPEN_FILE, "file", place), Token(Kind.CLOSE_FILE, "", place)
        return [opening, *_tokens(text, path, self.context.comments(path, text)), closing]

    def close(self) -> None:
        self._open.pop()

    def find(self, place: SourcePlace, *names: str) -> Path | None:
        for folder in (self.main.parent, place.file.parent):
            for name in names:
                path = Path(os.path.normpath(folder / name))
                if path in self._packed if self._packed else os.path.isfile(folder / name):
                    return path
        return None
