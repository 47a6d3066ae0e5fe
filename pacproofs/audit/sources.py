"""From paths and bundled names to documents."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pacproofs import bundled
from pacproofs.authoring.model import Document, Place, Step
from pacproofs.outcome import Verdict

_NOT_DERIVATIONS = ("_*.py", "conftest.py", "setup.py", "noxfile.py", "test_*.py", "*_test.py")


def load(sources: Sequence[str | os.PathLike[str]]) -> list[Document]:
    """The documents in the files, folders and bundled derivations named; by default all bundled.

    A source that cannot be loaded is a document with an `error` step.
    """
    files: dict[Path, tuple[Path, bool]] = {}
    for source in sources or [bundled.FOLDER]:
        path = Path(source)
        if not os.path.exists(path):
            meant = (folder / f"{source}.py" for folder in (Path(), bundled.FOLDER))
            path = next(filter(os.path.isfile, meant), path)
        for file in _inside(path) if os.path.isdir(path) else [path]:
            files.setdefault(Path(os.path.realpath(file)), (file, file == path))
    documents: list[Document] = []
    homes: dict[str, str] = {}
    for path, named in files.values():
        found = list(_read(path, homes))
        if named and not found and path.suffix == ".py" and not homes.get(os.path.realpath(path)):
            found = [Document(path.name, str(path), notes=["This file makes no Paper."])]
        documents += map(_as_shown, found)
    return documents


def _read(path: Path, homes: dict[str, str]) -> Iterator[Document]:
    if not os.path.isfile(path):
        names = ", ".join(file.stem for file in _inside(bundled.FOLDER))
        yield _failed(path, f"there is no such file or folder; the bundled derivations are {names}")
    elif path.suffix.lower() == ".tex":
        from pacproofs.tex import read_document

        yield read_document(path)
    elif path.suffix.lower() == ".py":
        yield from _derivation(path, homes)
    else:
        yield _failed(path, "expected a derivation (.py), a manuscript (.tex) or a folder")


def _derivation(path: Path, homes: dict[str, str]) -> Iterator[Document]:
    """`homes` gives the file of each paper so far, by name: ids begin with that name."""
    import pacproofs.authoring.paper  # noqa: F401  (with sympy, while bytecode may still be written)
    from pacproofs.authoring.loading import run_file

    loaded = run_file(path)
    fresh = []
    here: set[str] = set()
    for paper in loaded.papers:
        home = os.path.realpath(paper.file)
        name, copies = paper.name, 1
        while homes.get(paper.name, home) != home or paper.name in here:
            copies += 1
            paper.name = f"{name} ({copies})"
        here.add(paper.name)
        if paper.name not in homes:
            fresh.append(paper)
        homes[paper.name] = homes[home] = home
    yield from (paper.document() for paper in fresh)
    if loaded.error:
        yield Document(path.name, str(path), steps=[replace(loaded.error, id=str(path))])


def _inside(folder: Path) -> list[Path]:
    """Derivations and manuscripts, without the parts that a manuscript includes."""
    found: list[Path] = []
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if name[0] not in "._" and not Path(root, name, "pyvenv.cfg").exists()
        )
        found += [Path(root, name) for name in sorted(names) if not name.startswith(".")]
    scripts = [f for f in found if f.suffix == ".py" and not any(map(f.match, _NOT_DERIVATIONS))]
    parts = [file for file in found if file.suffix == ".tex"]
    whole = [f for f in parts if os.access(f, os.R_OK) and rb"\begin{document}" in f.read_bytes()]
    return scripts + (whole or parts)


def _failed(path: Path, message: str) -> Document:
    step = Step(str(path), Place(str(path), 0), verdict=Verdict.ERROR, message=message)
    return Document(path.name, str(path), steps=[step])


def _as_shown(document: Document) -> Document:
    """A bundled file goes by the same name wherever the package is installed."""
    file = Path(document.file)
    if file.parent != bundled.FOLDER:
        return document
    shown = f"derivations/{file.name}"
    steps = [replace(step, place=step.place._replace(file=shown)) for step in document.steps]
    return replace(document, file=shown, steps=steps)
