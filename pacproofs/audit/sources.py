"""From paths and bundled names to documents."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from pacproofs import bundled
from pacproofs.audit.folders import Contents, contents
from pacproofs.audit.options import Options
from pacproofs.audit.running import run_derivation
from pacproofs.documents.model import Document, Step
from pacproofs.documents.recognition import is_manuscript
from pacproofs.documents.surroundings import Place
from pacproofs.outcome import Verdict

MOST_LISTED = 20

Source = str | os.PathLike[str]
Remark = Callable[[str], object]


def load(
    sources: Sequence[Source], timeout: float = Options.timeout, remark: Remark = lambda _: None
) -> list[Document]:
    """The documents in the files, folders and bundled derivations named; by default all bundled.

    A source that cannot be loaded is a document with an `error` step. `timeout` is for running each
    derivation. `remark` is given each line that one prints, and is told what is not run.
    """
    files, folders = _files(sources or [bundled.FOLDER])
    loader = _Loader(files, timeout, remark)
    documents = [_with_sources(each) for file in files for each in loader.read(file)]
    read = {*map(os.path.realpath, files), *(file for each in documents for file in each.sources)}
    for folder in folders:
        if left := [file for file in folder.passed_over if os.path.realpath(file) not in read]:
            remark(f"Passed over {_listed(left)}: {folder.reason}. Naming a file runs it.")
    return list(map(_as_shown, documents))


def _files(sources: Sequence[Source]) -> tuple[list[Path], list[Contents]]:
    files: dict[str, Path] = {}
    folders: list[Contents] = []
    for path in map(_meant, sources):
        found = [path]
        if os.path.isdir(path):
            folders.append(contents(path))
            found = folders[-1].audited
        for file in found:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values()), folders


def _meant(source: Source) -> Path:
    if os.path.exists(source):
        return Path(source)
    own = Path(f"{source}.py")
    return own if os.path.isfile(own) else _bundled().get(str(source), Path(source))


def _bundled() -> dict[str, Path]:
    """A derivation in several files goes by the name of its folder."""
    files = contents(bundled.FOLDER).audited
    return {Path(file.relative_to(bundled.FOLDER).parts[0]).stem: file for file in files}


def _listed(files: Sequence[Path]) -> str:
    rest = f" and {len(files) - MOST_LISTED} more" if len(files) > MOST_LISTED else ""
    return ", ".join(map(str, files[:MOST_LISTED])) + rest


class _Loader:
    """Reports tell documents apart by name, so no two get the same one."""

    def __init__(self, files: Sequence[Path], timeout: float, remark: Remark) -> None:
        self._timeout, self._remark = timeout, remark
        namesakes = Counter(file.name for file in files)
        self._names = {f: f.name if namesakes[f.name] == 1 else f.as_posix() for f in files}
        # The names of the files are taken, and no paper is at home there.
        self._homes = dict.fromkeys(self._names.values(), "")

    def read(self, path: Path) -> Iterator[Document]:
        if not os.path.isfile(path):
            names = ", ".join(sorted(_bundled()))
            missing = f"there is no such file or folder; the bundled derivations are {names}"
            yield self._failed(path, missing)
        elif is_manuscript(path):
            yield from self._manuscripts(path)
        elif path.suffix.lower() == ".py":
            yield from self._derivation(path)
        else:
            kinds = "a manuscript (.tex, .md, .qmd), an archive of one (.tar.gz, .zip)"
            yield self._failed(path, f"expected a derivation (.py), {kinds} or a folder")

    def _manuscripts(self, path: Path) -> list[Document]:
        from pacproofs.manuscript import read_manuscripts
        from pacproofs.notation.latex.tokens import TexError

        try:
            return read_manuscripts(path, self._names[path])
        except TexError as error:
            return [self._failed(path, str(error))]

    def _derivation(self, path: Path) -> Iterator[Document]:
        derived = run_derivation(path, self._homes, self._timeout)
        self._homes = derived.homes
        for line in derived.remarks:
            self._remark(line)
        yield from derived.documents
        if derived.errors:
            yield Document(self._names[path], str(path), steps=derived.errors)
        elif not derived.documents and os.path.realpath(path) not in self._homes.values():
            yield Document(self._names[path], str(path), notes=["This file makes no Paper."])

    def _failed(self, path: Path, message: str) -> Document:
        step = Step(str(path), Place(str(path), 0), verdict=Verdict.ERROR, message=message)
        return Document(self._names[path], str(path), steps=[step])


def _with_sources(document: Document) -> Document:
    files = dict.fromkeys([document.file, *document.sources])
    files |= dict.fromkeys(step.place.file for step in document.steps)
    readable = [file for file in files if os.path.isfile(file) and os.access(file, os.R_OK)]
    paths = [Path(file).resolve() for file in readable]
    return replace(document, sources={str(p): sha256(p.read_bytes()).hexdigest() for p in paths})


def _as_shown(document: Document) -> Document:
    """A bundled file goes by the same name wherever the package is installed."""
    if not Path(document.file).is_relative_to(bundled.FOLDER):
        return document

    def shown(file: str) -> str:
        return Path("derivations", os.path.relpath(file, bundled.FOLDER)).as_posix()

    steps = [
        replace(step, place=step.place._replace(file=shown(step.place.file)))
        for step in document.steps
    ]
    return replace(document, file=shown(document.file), steps=steps)
