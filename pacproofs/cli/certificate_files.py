"""The names and the form of the files that hold certificates."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from hashlib import blake2s
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pacproofs.cli.files import CERTIFICATE

if TYPE_CHECKING:
    from pacproofs.audit.results import StepResult

MANIFEST_SUFFIX = ".manifest.json"


def encoded(data: Mapping[str, Any]) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def write_certificate(path: Path, certificate: Mapping[str, Any]) -> None:
    CERTIFICATE.write(path, encoded(certificate))


class CertificateFolder:
    """A file for each certificate of each step, named so that a rerun replaces it."""

    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self._path = path
        self._seen: Counter[str] = Counter()

    def add(self, step: StepResult) -> None:
        self._seen[step.id] += 1
        stem = file_stem(step.id, self._seen[step.id])
        for part, certificate in certificates_of(step):
            write_certificate(self._path / f"{stem}{part}.json", certificate)


def listed_files(manifest: Mapping[str, Any]) -> list[Mapping[str, str]]:
    """The entries of a manifest that name a certificate."""
    entries = [entry for step in manifest["steps"] for entry in step["certificates"]]
    return entries + [node["ground"] for node in manifest["nodes"] if "file" in node["ground"]]


def file_stem(id: str, occurrence: int = 1) -> str:
    """Ids may repeat, or differ only in case or punctuation. The digest tells them apart."""
    digest = blake2s(ascii((id, occurrence)).encode(), digest_size=6).hexdigest()
    words = "-".join(re.findall(r"[a-z0-9]+", id.lower()))[:80] or "step"
    return f"{words}-{digest}"


def certificates_of(step: StepResult) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Each with the ending of its name. A countermodel meets only some premises of a suspect."""
    own = None if step.verdict in ("gap", "suspect") else step.outcome.certificate
    suspicion = step.remarks and step.remarks.suspicion
    parts = [("", own), ("-countermodel", suspicion.countermodel if suspicion else None)]
    parts += [(f"-case{k}", case.certificate) for k, case in enumerate(step.cases, 1)]
    parts += [(f"-repair{k}", repair.certificate) for k, repair in enumerate(step.repairs, 1)]
    return ((part, certificate) for part, certificate in parts if certificate is not None)
