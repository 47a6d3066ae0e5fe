"""The statements and proofs of a manuscript as they were typed, with each step at its line."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pacproofs.audit.results import Audit, PaperResult, StepResult
from pacproofs.documents.model import Extent
from pacproofs.documents.recognition import MARKDOWN

CONTEXT = 3
"""The lines shown on each side of a step that is in no statement and no proof."""

_TEX_COMMENT = re.compile(r"^((?:[^\\%\n]|\\.)*+)%(?![% \t]*pacproofs\s*:).*", re.MULTILINE)
_COMMENT_BLOCK = re.compile(r"\\begin\{comment\}.*?\\end\{comment\}", re.DOTALL)
_SWITCHED_OFF = re.compile(r"\\iffalse(?![a-zA-Z])")
_CONDITIONAL = re.compile(r"\\(?!iff\b|ifthenelse)(if[a-zA-Z]*|else|fi)(?![a-zA-Z])")
_HTML_COMMENT = re.compile(r"<!--(?!\s*pacproofs\s*:).*?-->", re.DOTALL)


class Line(NamedTuple):
    number: int
    text: str
    steps: list[StepResult]


class Excerpt(NamedTuple):
    extent: Extent
    lines: list[Line]

    @property
    def title(self) -> str:
        result = self.extent.result
        if self.extent.is_proof:
            return f"Proof of {result}" if result else "Proof"
        return result or "In the text"


def excerpts(part: Audit) -> list[Excerpt]:
    return [each for paper in part.papers for each in _of_paper(paper, part.steps)]


def _of_paper(paper: PaperResult, steps: Sequence[StepResult]) -> Iterator[Excerpt]:
    for file, text in paper.texts.items():
        at: defaultdict[int, list[StepResult]] = defaultdict(list)
        for step in steps:
            if step.file == file:
                at[step.line].append(step)
        typed = dict(enumerate(_without_comments(text, file).split("\n"), 1))
        owners = _owners(file, paper.extents, list(at))
        shown = [n for n in sorted(owners) if n in at or typed.get(n, "").strip()]
        for extent, numbers in groupby(shown, owners.__getitem__):
            lines = [Line(n, typed.get(n, "").strip(), at.get(n, [])) for n in numbers]
            if any(number in at for number in extent.lines) or _is_audited(extent, steps):
                yield Excerpt(extent, lines)


def _is_audited(extent: Extent, steps: Sequence[StepResult]) -> bool:
    """An audit of one chapter leaves out the results of the others."""
    return bool(extent.result) and any(step.result == extent.result for step in steps)


def _owners(file: str, extents: Sequence[Extent], marked: Sequence[int]) -> dict[int, Extent]:
    """The innermost statement or proof of each line, or else the stretch round a marked line."""
    owners = {n: extent for extent in extents if extent.file == file for n in extent.lines}
    for line in sorted(set(marked) - owners.keys()):
        near = range(line - CONTEXT, line + CONTEXT + 1)
        before = owners.get(line) or owners.get(near.start - 1)
        stretch = before if before and before not in extents else Extent("", False, file, near)
        for number in near:
            owners.setdefault(number, stretch)
    return owners


def _without_comments(text: str, file: str) -> str:
    """A report is sent to other people, and what the author commented out is private."""
    if Path(file).suffix.lower() in MARKDOWN:
        return _HTML_COMMENT.sub(lambda comment: _blanked(comment[0]), text)
    text = _COMMENT_BLOCK.sub(lambda block: _blanked(block[0]), _TEX_COMMENT.sub(r"\1", text))
    while start := _SWITCHED_OFF.search(text):
        stop = _end_of_branch(text, start.end())
        text = text[: start.start()] + _blanked(text[start.start() : stop]) + text[stop:]
    return text


def _end_of_branch(text: str, start: int) -> int:
    depth = 0
    for word in _CONDITIONAL.finditer(text, start):
        if word[1] in ("else", "fi") and not depth:
            return word.end()
        depth += {"else": 0, "fi": -1}.get(word[1], 1)
    return len(text)


def _blanked(text: str) -> str:
    return "\n" * text.count("\n")
