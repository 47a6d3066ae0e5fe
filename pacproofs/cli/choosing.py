"""The steps that `audit --show` names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from pacproofs.audit.graph import Graph, Vertex
from pacproofs.cli.arguments import UsageError
from pacproofs.documents.model import Document

_LINE = re.compile(r"(?:(.+):|line )?([0-9]{1,9}):?")


def chosen_steps(documents: Sequence[Document], wanted: str) -> list[str]:
    """The ids of a result's steps, or of those on a line. A label such as thm:1 is a result."""
    vertices = [each for each in Graph(documents).vertices if not each.step.is_background]
    name = " ".join(wanted.casefold().split())
    if named := [vertex.step.id for vertex in vertices if name in _names(vertex)]:
        return named
    if line := _LINE.fullmatch(wanted.strip()):
        return _on_line(vertices, line[1] or "", int(line[2]))
    results = dict.fromkeys(vertex.step.result for vertex in vertices if vertex.step.result)
    close = get_close_matches(wanted, results, 1)
    example = f", such as {next(iter(results))!r}" if results else ""
    advice = f"did you mean {close[0]}?" if close else f"give FILE:LINE or a name{example}"
    raise UsageError(f"no result is called {wanted}; {advice}")


def _names(vertex: Vertex) -> list[str]:
    result, paper = vertex.step.result, vertex.document.name
    names = [result, f"{paper}, {result}", f"{paper}: {result}"] if result else []
    if result and vertex.document.manuscript:
        names.append(result.partition(" ")[2])
    return [name.casefold() for name in names]


def _on_line(vertices: Sequence[Vertex], file: str, line: int) -> list[str]:
    steps = [each.step for each in vertices if _ends_with(each.step.place.file, file)]
    if not steps:
        raise UsageError(f"no step stands in {file or 'these files'}")
    if found := [step.id for step in steps if step.place.line == line]:
        return found
    nearest = min((step.place for step in steps), key=lambda place: abs(place.line - line))
    raise UsageError(
        f"no step stands on line {line}; the nearest is at {nearest.file}:{nearest.line}"
    )


def _ends_with(path: str, ending: str) -> bool:
    parts = Path(ending).parts
    return not parts or Path(path).parts[-len(parts) :] == parts
