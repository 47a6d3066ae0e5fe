"""Running a derivation in a process of its own, where it may exit, hang or change the folder."""

from __future__ import annotations

import io
import multiprocessing
import os
from collections.abc import Iterable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pacproofs.audit.instance_checks import sealed
from pacproofs.documents.model import Document, Step
from pacproofs.documents.scripts import main_blocks
from pacproofs.documents.surroundings import Place
from pacproofs.outcome import Verdict
from pacproofs.workers.pool import Lost, Workers

if TYPE_CHECKING:
    from pacproofs.documents.drafts import Outline

LEAST_TIME = 10.0
"""Seconds for running a file, however short the limit for a step is."""

_MAIN = '`if __name__ == "__main__":`'


@dataclass
class Derived:
    """What came of running a file."""

    homes: dict[str, str]
    """The file of each paper so far, by name: ids begin with that name."""
    documents: list[Document] = field(default_factory=list)
    """Its papers, without those that an earlier file has given."""
    errors: list[Step] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What it printed, and what of it was not run."""


def run_derivation(path: Path, homes: Mapping[str, str], timeout: float) -> Derived:
    with Workers(1, preload=["pacproofs.documents.paper"]) as workers:
        work = partial(_derived, homes=homes)
        [(_, answer)] = workers.map(work, [path], max(timeout, LEAST_TIME))
    if isinstance(answer, Lost):
        message = f"the file did not run to its end, so none of it is checked: {answer.cause}"
        return Derived(dict(homes), errors=[_error(str(path), Place(str(path), 1), message)])
    return answer


def _derived(path: Path, homes: Mapping[str, str]) -> Derived:
    from pacproofs.documents.assembly import assemble
    from pacproofs.documents.loading import run_file

    multiprocessing.current_process().daemon = False  # or the file could start no processes
    printed = io.BytesIO()
    screen = io.TextIOWrapper(printed, "utf-8", "backslashreplace", write_through=True)
    with redirect_stdout(screen), redirect_stderr(screen):
        loaded = run_file(path)
    derived = Derived(dict(homes))
    derived.remarks += printed.getvalue().decode(errors="backslashreplace").splitlines()
    papers = _newly_named(loaded.papers, derived.homes)
    sources = dict.fromkeys(loaded.neighbours, "")
    derived.documents += (replace(_portable(assemble(paper)), sources=sources) for paper in papers)
    if loaded.error:
        derived.errors.append(replace(loaded.error, id=str(path)))
        return derived
    for line, has_steps in main_blocks(path):
        if has_steps:
            message = f"the steps under {_MAIN} are not checked: move them out of that block"
            derived.errors.append(_error(f"{path}:{line}", Place(str(path), line), message))
        else:
            derived.remarks.append(f"{path}:{line}: the block under {_MAIN} is not run")
    return derived


def _newly_named(papers: Iterable[Outline], homes: dict[str, str]) -> list[Outline]:
    """Give each paper a name of its own in `homes`, and return those that were not there."""
    fresh = []
    here: set[str] = set()
    for paper in papers:
        home = os.path.realpath(paper.file)
        name, copies = paper.name, 1
        while homes.get(paper.name, home) != home or paper.name in here:
            copies += 1
            paper.name = f"{name} ({copies})"
        here.add(paper.name)
        if paper.name not in homes:
            fresh.append(paper)
        homes[paper.name] = home
    return fresh


def _portable(document: Document) -> Document:
    """With its checks sealed, so that receiving it runs none of the author's code."""
    steps = []
    for step in document.steps:
        erratum = step.erratum and replace(step.erratum, checks=sealed(step.erratum.checks))
        steps.append(replace(step, checks=sealed(step.checks), erratum=erratum))
    return replace(document, steps=steps)


def _error(id: str, place: Place, message: str) -> Step:
    return Step(id, place, verdict=Verdict.ERROR, message=message)
