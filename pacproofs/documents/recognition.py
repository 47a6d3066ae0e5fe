"""What the name of a file says that it is."""

from __future__ import annotations

import re
from pathlib import Path

CONTEXT_SUFFIX = ".pacproofs"
MARKDOWN = (".md", ".markdown", ".qmd", ".rmd")
_ARCHIVE = re.compile(r"\.(zip|gz|tgz|tar|[0-9]{4,5}(v[0-9]+)?)")
"""A download from arXiv may be named by its number alone."""


def is_archive(path: Path) -> bool:
    return bool(_ARCHIVE.fullmatch(path.suffix.lower()))


def context_file_of(path: Path) -> Path:
    return path.with_name(path.name + CONTEXT_SUFFIX)


def is_manuscript(path: Path) -> bool:
    return path.suffix.lower() in (".tex", *MARKDOWN) or is_archive(path)
