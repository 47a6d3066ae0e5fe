"""`audit --write-context`: a context file to start from."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from pacproofs.audit.results import Audit, StepResult
from pacproofs.audit.suggested_declarations import wanted_declarations
from pacproofs.cli.arguments import UsageError
from pacproofs.documents.model import Document
from pacproofs.manuscript.source.anchors import Quotable
from pacproofs.report.phrases import counted

HEADER = """\
# Context for pacproofs. Each declaration acts as a `% pacproofs:` comment on the quoted line.
# These are proposals, and the audit takes them on trust: delete any that the paper does not mean.
# To set a flag aside, quote its line and write `dismiss REASON` under it.
"""


def require_no_context(documents: Sequence[Document]) -> None:
    files = [document.context_file for document in documents if document.context_file]
    if not files:
        raise UsageError("--write-context is for a manuscript, and none was read")
    for file in filter(os.path.lexists, files):
        raise UsageError(f"{file} exists, and is left as it is; add to it, or move it away")


def write_context(documents: Sequence[Document], audit: Audit) -> Iterator[str]:
    """Yields a sentence on each file. The chapters of a book share one."""
    sharing = defaultdict(list)
    for document in documents:
        if document.context_file:
            sharing[document.context_file].append(document)
    for path, parts in sharing.items():
        names = {part.name for part in parts}
        entries = list(_entries(parts[0], [step for step in audit.steps if step.paper in names]))
        with open(path, "x", encoding="utf-8") as file:
            file.write("\n".join((HEADER, *entries)))
        lines = counted(len(entries), "line")
        yield f"Wrote {path}, with declarations for {lines}. Check them, and audit again."


def _entries(document: Document, steps: Sequence[StepResult]) -> Iterator[str]:
    """A declaration goes on each line that wants it: elsewhere its letters may differ."""
    by_line: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
    for comment, wanting in wanted_declarations(steps):
        for step in wanting:
            by_line[step.file, step.line][comment] = None
    files = {file for file, _ in by_line}
    texts = {file: Quotable(Path(file), document.texts[file]) for file in files}
    for (file, line), comments in by_line.items():
        name = Path(os.path.relpath(file, Path(document.file).parent)).as_posix()
        quotation = texts[file].quotation(line)
        rows = [f"at {name}: {quotation}", *(f"  {comment}" for comment in comments)]
        if not quotation:
            rows = [f"# Line {line} cannot be told from another.", *(f"# {row}" for row in rows)]
        yield "\n".join(rows) + "\n"
