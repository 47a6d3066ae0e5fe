"""Which files of a folder are audited. The folder may be a stranger's, so little of it is run."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pacproofs.documents.recognition import MARKDOWN
from pacproofs.documents.scripts import derivation_syntax, has_tests

_NOT_DERIVATIONS = ("_*.py", "conftest.py", "setup.py", "noxfile.py", "test_*.py", "*_test.py")


class Contents(NamedTuple):
    audited: list[Path]
    passed_over: list[Path]
    """The Python files that are not run."""
    reason: str


def contents(folder: Path) -> Contents:
    """Its manuscripts, without the parts that they include; if it has none, its derivations.

    Markdown comes last, since any folder may have a README.
    """
    files = list(_files(folder))
    scripts = [file for file in files if file.suffix.lower() == ".py"]
    if parts := [file for file in files if file.suffix.lower() == ".tex"]:
        whole = list(filter(_is_whole, parts))
        return Contents(whole or parts, scripts, "no Python is run in a folder with a manuscript")
    derivations = list(filter(_is_derivation, scripts))
    others = [script for script in scripts if script not in derivations]
    audited = derivations or [file for file in files if file.suffix.lower() in MARKDOWN]
    return Contents(audited, others, "only the derivations in a folder are run")


def _files(folder: Path) -> Iterator[Path]:
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if name[0] not in "._" and not Path(root, name, "pyvenv.cfg").exists()
        )
        yield from (Path(root, name) for name in sorted(names) if not name.startswith("."))


def _is_whole(manuscript: Path) -> bool:
    readable = manuscript.is_file() and os.access(manuscript, os.R_OK)
    return readable and rb"\begin{document}" in manuscript.read_bytes()


def _is_derivation(script: Path) -> bool:
    if any(map(script.match, _NOT_DERIVATIONS)) or not script.is_file():
        return False
    module = derivation_syntax(script)
    return module is not None and not has_tests(module)
