"""The files that commands write. Each appears whole or not at all."""

from __future__ import annotations

import argparse
import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from hashlib import blake2s
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pacproofs.audit.results import StepResult

INPUT_SUFFIXES = (".py", ".tex", ".jsonl")


def destination(text: str) -> Path:
    """The argument type of an output file. A slip such as `--html paper.tex` must lose nothing."""
    path = Path(text)
    if path.suffix.lower() in INPUT_SUFFIXES:
        raise argparse.ArgumentTypeError(f"{text} looks like an input; name the file to write")
    if path.is_dir():
        raise argparse.ArgumentTypeError(f"{text} is a folder; name the file to write")
    return path


def folder(text: str) -> Path:
    """The argument type of an output folder."""
    if Path(text).exists() and not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is a file; name a folder")
    return Path(text)


def write_atomically(path: Path, content: str | bytes) -> None:
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # a device or a pipe, which must not be replaced
        path.write_bytes(data)
        return
    target = path.resolve()
    draft = target.with_name(f".pacproofs-{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, f"cannot be written ({error.strerror})", str(path)) from error


def write_certificate(path: Path, certificate: Mapping[str, Any]) -> None:
    write_atomically(path, json.dumps(certificate, separators=(",", ":")) + "\n")


class CertificateFolder:
    """A file for each certificate of each step, named so that a rerun replaces it."""

    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self._path = path
        self._seen: Counter[str] = Counter()

    def add(self, step: StepResult) -> None:
        # Ids may repeat, or differ only in case or punctuation. The digest tells them apart.
        self._seen[step.id] += 1
        digest = blake2s(ascii((step.id, self._seen[step.id])).encode(), digest_size=6).hexdigest()
        stem = "-".join(re.findall(r"[a-z0-9]+", step.id.lower()))[:80] or "step"
        for part, certificate in _certificates(step):
            if certificate is not None:
                write_certificate(self._path / f"{stem}-{digest}{part}.json", certificate)


def _certificates(step: StepResult) -> Iterator[tuple[str, Mapping[str, Any] | None]]:
    yield "", step.outcome.certificate
    for number, case in enumerate(step.cases, 1):
        yield f"-case{number}", case.certificate
    for index, repair in enumerate(step.repairs, 1):
        yield f"-repair{index}", repair.certificate
        for number, case in enumerate(repair.cases, 1):
            yield f"-repair{index}-case{number}", case.certificate
