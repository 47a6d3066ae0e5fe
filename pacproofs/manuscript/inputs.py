"""From the file that a user names to documents: a whole paper, one chapter, or an archive."""

from __future__ import annotations

import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from pacproofs.documents.model import Document
from pacproofs.documents.recognition import CONTEXT_SUFFIX, context_file_of, is_archive
from pacproofs.manuscript.reader import read_files
from pacproofs.manuscript.source.archives import unpacked
from pacproofs.manuscript.source.files import Files
from pacproofs.manuscript.source.mains import mains_in, mains_of
from pacproofs.notation.latex.tokens import TexError
from pacproofs.outcome import Verdict


def read_document(path: Path) -> Document:
    """The steps of a manuscript. What cannot be read becomes a step that says why."""
    return read_files(Files(path))


def read_manuscripts(path: Path, name: str) -> list[Document]:
    """Raises TexError if it is an archive that cannot be used."""
    if is_archive(path):
        return _from_archive(Path(os.path.normpath(path)), name)
    mains = mains_of(path) if path.suffix.lower() == ".tex" else {}
    if not mains:
        return [replace(read_document(path), name=name)]
    main, *others = mains
    document = _only(read_document(main), [str(file) for file in mains[main]])
    note = f"Read with the macros and context of {main}, which the other notes are about."
    if others:
        note += f" {others[0]} includes it too: a line `% !TEX root = FILE` chooses."
    if any(step.is_background and step.verdict is Verdict.ERROR for step in document.steps):
        note += f" An audit of {main.name} shows errors outside this file."
    return [replace(document, name=name, notes=[note, *document.notes])]


def _from_archive(archive: Path, name: str) -> list[Document]:
    packed = unpacked(archive)
    mains = mains_in(packed)
    if not mains:
        raise TexError(f"{archive.name} holds no .tex file")
    documents = []
    for main in mains:
        inner = f"/{main.relative_to(archive).as_posix()}" if len(mains) > 1 else ""
        context = context_file_of(archive.with_name(archive.name + inner.replace("/", ".")))
        document = read_files(Files(main, packed, context))
        sources = dict.fromkeys(map(str, (archive, context)), "")
        documents.append(replace(document, name=name + inner, sources=sources))
    return documents


def _only(document: Document, files: Collection[str]) -> Document:
    """The steps of these files, with the rest of each result that they have a part in."""
    files = {*files, *(file for file in document.sources if file.endswith(CONTEXT_SUFFIX))}
    results = {step.result for step in document.steps if step.place.file in files}
    results |= {theorem.name for theorem in document.theorems if theorem.place.file in files}
    results.discard("")
    steps = [
        replace(step, is_background=step.place.file not in files and step.result not in results)
        for step in document.steps
    ]
    theorems = [theorem for theorem in document.theorems if theorem.name in results]
    return replace(document, steps=steps, theorems=theorems)
