"""Writing an audit's certificates, with a manifest for each paper that says how they fit."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from pacproofs.audit.ledger import Ledger
from pacproofs.audit.results import Audit, StepResult
from pacproofs.cli.certificate_files import (
    MANIFEST_SUFFIX,
    certificates_of,
    encoded,
    file_stem,
    listed_files,
)
from pacproofs.cli.files import CERTIFICATE, MANIFEST
from pacproofs.documents.model import Document
from pacproofs.kernel.certificates import FORMAT, claim_data
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.derivations import Certified, Defined, Node

_STEP_FILE = re.compile(r"(.*-[0-9a-f]{12})(-repair\d+|-countermodel)?(-case\d+)?\.json")


def write_manifests(
    folder: Path, documents: Sequence[Document], audit: Audit, ledger: Ledger
) -> None:
    """Then remove what earlier audits of the same papers or files wrote, and this one has not."""
    papers = [_Paper(folder, document, audit, ledger) for document in documents]
    earlier = set(_written_earlier(folder, papers))
    files = {name: content for paper in papers for name, content in paper.files.items()}
    outputs = {name: MANIFEST if name.endswith(MANIFEST_SUFFIX) else CERTIFICATE for name in files}
    for name, output in outputs.items():
        output.require_replaceable(folder / name)
    for name, output in outputs.items():
        output.write(folder / name, files[name])
    for path in earlier:
        if path.name not in files:
            path.unlink()


class _Paper:
    """The files of one paper, by their names. The manifest comes last."""

    def __init__(self, folder: Path, document: Document, audit: Audit, ledger: Ledger) -> None:
        self.name, self._folder = document.name, folder
        self._manifest = file_stem(document.name) + MANIFEST_SUFFIX
        self.files: dict[str, bytes] = {}
        self._entries: dict[int, dict[str, str]] = {}
        steps = [step for step in audit.steps if step.paper == document.name]
        self.stems = {file_stem(step.id) for step in steps}
        self.sources = {self._path(file): digest for file, digest in document.sources.items()}
        nodes = ledger.derivation(document.name).nodes
        manifest = {
            "format": FORMAT,
            "paper": document.name,
            "sources": self.sources,
            "steps": [self._step(step) for step in steps],
            "nodes": [self._node(node) for node in _in_order(nodes, [step.id for step in steps])],
            "results": [
                {"name": result.name, "standing": result.standing, "statements": result.statements}
                for result in audit.results
                if result.paper == document.name
            ],
        }
        self.files[self._manifest] = encoded(manifest)

    def _path(self, file: str) -> str:
        """From the folder, so that the two can be moved together."""
        try:
            return Path(os.path.relpath(file, self._folder.resolve())).as_posix()
        except ValueError:  # it is on another drive
            return file

    def _step(self, step: StepResult) -> dict[str, Any]:
        stem = file_stem(step.id)
        return {
            "id": step.id,
            "verdict": step.verdict,
            "rests_on": step.rests_on,
            "certificates": [self._file(stem + part, data) for part, data in certificates_of(step)],
        }

    def _node(self, node: Node) -> dict[str, Any]:
        ground: dict[str, Any]
        if isinstance(node.ground, Certified):
            data = node.ground.certificate
            ground = self._entries.get(id(data)) or self._file(file_stem(self.name + node.id), data)
            ground = {"kind": "certificate", **ground}
        elif isinstance(node.ground, Defined):
            ground = {"kind": "recurrence", "equations": claim_data(Claim(node.ground.equations))}
        else:
            ground = {"kind": node.ground.kind, "reason": node.ground.reason}
        said = {"claim": claim_data(node.claim), "fixed": sorted(node.fixed)}
        return {"id": node.id, "ground": ground, "rests_on": node.rests_on, **said}

    def _file(self, stem: str, certificate: Mapping[str, Any]) -> dict[str, str]:
        content = self.files[f"{stem}.json"] = encoded({**certificate, "manifest": self._manifest})
        entry = {"file": f"{stem}.json", "sha256": sha256(content).hexdigest()}
        self._entries[id(certificate)] = entry
        return entry


def _in_order(nodes: Mapping[str, Node], steps: Sequence[str]) -> Iterator[Node]:
    """Each after those that it rests on, and the same however many workers there were."""
    done: set[str] = set()
    waiting = [id for id in reversed(steps) if id in nodes]
    while waiting:
        node = nodes[waiting[-1]]
        if missing := [id for id in node.rests_on if id not in done]:
            waiting += reversed(missing)
        elif waiting.pop() not in done:
            done.add(node.id)
            yield node


def _written_earlier(folder: Path, papers: Sequence[_Paper]) -> Iterator[Path]:
    """A file that has been edited since, or that some other paper's audit wrote, is not listed."""
    names = {paper.name for paper in papers}
    main_files = {next(iter(paper.sources)) for paper in papers if paper.sources}
    for path in folder.glob(f"*{MANIFEST_SUFFIX}"):
        try:
            manifest = json.loads(path.read_bytes())
            if manifest["paper"] in names or next(iter(manifest["sources"]), "") in main_files:
                yield from [*_unchanged_files(folder, manifest), path]
        except (OSError, ValueError, LookupError, TypeError):  # it is no manifest of ours
            continue
    # Certificates of format 1 have no manifest. Their names hold a digest of the step's id.
    stems = {stem for paper in papers for stem in paper.stems}
    for path in folder.glob("*.json"):
        named = _STEP_FILE.fullmatch(path.name)
        if named and named[1] in stems and path.read_bytes().startswith(b'{"format":1,"verdict":'):
            yield path


def _unchanged_files(folder: Path, manifest: Mapping[str, Any]) -> Iterator[Path]:
    for entry in listed_files(manifest):
        path = folder / Path(entry["file"]).name
        if path.is_file() and sha256(path.read_bytes()).hexdigest() == entry["sha256"]:
            yield path
