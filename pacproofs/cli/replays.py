"""What `verify` finds in one file. Each claim is the kernel's own, and not a file's description."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

from pacproofs.cli.certificate_files import MANIFEST_SUFFIX, listed_files
from pacproofs.kernel.certificates import FORMAT, read_claim_data, replay
from pacproofs.kernel.claims import Claim, Point
from pacproofs.kernel.derivations import Certified, Defined, Derivation, Node, Trusted
from pacproofs.kernel.goals import require
from pacproofs.kernel.propositions import as_relation, conjuncts
from pacproofs.kernel.terms import Refused
from pacproofs.notation.concepts import integrality
from pacproofs.notation.errors import NotationError
from pacproofs.notation.printing import plain
from pacproofs.notation.readback import declarations, in_notation
from pacproofs.workers.pool import checkpoint

LARGEST_FILE = 2**25
REJECTED, CHANGED = "rejected", "changed"
_WITH_CERTIFICATE = ("proved", "follows")

Line = dict[str, Any]


@dataclass
class Replayed:
    lines: list[Line]
    listed: set[Path] = field(default_factory=set)
    """The files that a manifest speaks for."""


def rejection(path: Path, cause: str) -> Line:
    return {"file": str(path), "verdict": REJECTED, "message": cause}


def replayed_certificate(path: Path, *, alone: bool) -> Replayed:
    """Unless it was named `alone`, one that belongs to a derivation needs its manifest."""
    try:
        data = _parsed(_content(path))
        line = _certificate_line(path, data)
        if not alone and "manifest" in data:
            is_there = (path.parent / Path(str(data["manifest"])).name).exists()
            fault = "does not list it, so it is stale" if is_there else "is missing"
            raise Refused(f"its manifest {data['manifest']} {fault}")
    except (Refused, NotationError) as refusal:
        return Replayed([rejection(path, str(refusal))])
    return Replayed([line])


def replayed_manifest(path: Path, timeout: float) -> Replayed:
    """`timeout` is for each of its certificates."""
    folder = _Folder(path, timeout)
    try:
        folder.check(_parsed(_content(path)))
    except (Refused, NotationError) as refusal:
        folder.lines.append(rejection(path, str(refusal)))
    except (LookupError, TypeError, AttributeError, ValueError):
        folder.lines.append(rejection(path, "the manifest is malformed"))
    return Replayed(folder.lines, set(folder.certificates))


def is_manifest(path: Path) -> bool:
    return path.name.endswith(MANIFEST_SUFFIX)


class _Folder:
    """A manifest, and the certificates beside it."""

    def __init__(self, path: Path, timeout: float) -> None:
        self._path, self._timeout = path, timeout
        self.lines: list[Line] = []
        self.certificates: dict[Path, Mapping[str, Any] | None] = {}
        self._derivation = Derivation()

    def check(self, manifest: Mapping[str, Any]) -> None:
        require(manifest["format"] == FORMAT, f"the format is not {FORMAT}")
        faulty = sum(self._certificate(entry) is None for entry in listed_files(manifest))
        require(not faulty, "some of its certificates are rejected, so no theorem is confirmed")
        for node in manifest["nodes"]:
            self._add(node)
        verdicts = {step["id"]: step["verdict"] for step in manifest["steps"]}
        for id, verdict in verdicts.items():
            node = self._derivation.nodes.get(id)
            is_certified = node is not None and isinstance(node.ground, Certified)
            require(is_certified or verdict not in _WITH_CERTIFICATE, f"{id} has no proof")
        for result in manifest["results"]:
            name = f"{manifest['paper']}, {result['name']}"
            self.lines += [self._theorem(name, id, verdicts[id]) for id in result["statements"]]
        self.lines += self._changed_sources(manifest["sources"])

    def _certificate(self, entry: Mapping[str, str]) -> Mapping[str, Any] | None:
        """Each is replayed once, and has to be the very file that the manifest was written with."""
        path = self._path.parent / Path(entry["file"]).name
        if path not in self.certificates:
            checkpoint(None, self._timeout)
            self.certificates[path] = None
            try:
                content = _content(path)
                is_same = sha256(content).hexdigest() == entry["sha256"]
                require(is_same, f"it is not the file that {self._path.name} lists")
                data = _parsed(content)
                self.lines.append(_certificate_line(path, data))
                self.certificates[path] = data
            except (Refused, NotationError) as refusal:
                self.lines.append(rejection(path, str(refusal)))
        return self.certificates[path]

    def _add(self, data: Mapping[str, Any]) -> None:
        checkpoint(None, self._timeout)
        claim, ground = read_claim_data(data["claim"]), self._ground(data["ground"])
        node = Node(data["id"], claim, ground, tuple(data["rests_on"]), frozenset(data["fixed"]))
        try:
            self._derivation.add(node)
        except Refused as refusal:
            raise Refused(f"{node.id}: {refusal}") from refusal

    def _ground(self, data: Mapping[str, Any]) -> Certified | Trusted | Defined:
        if data["kind"] == "certificate":
            return Certified(self._certificate(data) or {})
        if data["kind"] == "recurrence":
            return Defined(read_claim_data(data["equations"]).links)
        require(data["kind"] in ("assumed", "tested", "declared"), "there is no such ground")
        return Trusted(data["kind"], str(data["reason"]))

    def _theorem(self, name: str, id: str, verdict: str) -> Line:
        """The standing is worked out anew. Of a failing statement, the node is its repair."""
        line: Line = {"file": str(self._path), "result": name, "id": id}
        node = self._derivation.nodes.get(id)
        if node is None or (isinstance(node.ground, Trusted) and node.ground.kind == "tested"):
            standing = "assumed" if verdict == "assumed" else "open"
            return {**line, "verdict": standing, "claim": "", "where": [], "integers": []}
        under = self._derivation.under(id)
        standing = "assumed" if isinstance(node.ground, Trusted) else "holds"
        line["verdict"] = standing if verdict in (*_WITH_CERTIFICATE, "assumed") else "repaired"
        assumes = [_assumption(each) for each in under if not isinstance(each.ground, Certified)]
        return {
            **line,
            **_said(node.claim),
            "assumes": assumes,
            "axioms": self._derivation.axioms(id),
        }

    def _changed_sources(self, sources: Mapping[str, str]) -> Iterator[Line]:
        for name, digest in sources.items():
            path = self._path.parent / name
            if path.is_file() and _digest(path) not in (digest, None):
                message = f"it has changed since {self._path.name} was written: audit it again"
                yield {"file": str(path.resolve()), "verdict": CHANGED, "message": message}


def _digest(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def _assumption(node: Node) -> Line:
    kind, reason = node.ground if isinstance(node.ground, Trusted) else ("defined", "")
    fixed = {"fixed": sorted(node.fixed)} if node.fixed else {}
    return {"id": node.id, "kind": kind, "reason": reason, **_said(node.claim), **fixed}


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(f"it cannot be read: {error.strerror}") from error
    require(len(content) <= LARGEST_FILE, f"it is larger than the limit of {LARGEST_FILE:,} bytes")
    return content


def _parsed(content: bytes) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise Refused(f"it is not JSON: {error}") from error


def _certificate_line(path: Path, data: Mapping[str, Any]) -> Line:
    theorem = replay(data)
    line = {"file": str(path), "verdict": theorem.verdict, **_said(theorem.claim, theorem.witness)}
    if (model := theorem.finding.model) and theorem.witness is not None:
        from pacproofs.report.models import described

        line["model"] = described(theorem.claim, theorem.witness, model)
    return {**line, "axioms": theorem.axioms} if theorem.axioms else line


def _said(claim: Claim, witness: Point | None = None) -> Line:
    """Its premises are hypotheses like any others."""
    given = [*integrality(*claim.terms), *claim.premises]
    premises = [as_relation(part) for premise in given for part in conjuncts(premise)]
    whole = Claim(claim.links, (*claim.where, *premises), claim.integers)
    claim, point = in_notation(whole, witness or {})
    line: Line = {
        "claim": plain(claim.links),
        "where": [plain(relation) for relation in claim.where],
        "integers": sorted(claim.integers),
    }
    if declared := declarations(claim):
        line["declarations"] = declared
    if witness is not None:
        line["witness"] = {name: plain(value) for name, value in sorted(point.items())}
    return line
