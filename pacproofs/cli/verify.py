"""`pacproofs verify`: replay certificates. Neither the search nor sympy is loaded."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pacproofs.cli.arguments import Parser, UsageError
from pacproofs.cli.progress import Progress
from pacproofs.kernel.certificates import replay
from pacproofs.kernel.terms import Refused
from pacproofs.notation.errors import NotationError
from pacproofs.notation.printing import plain
from pacproofs.notation.readback import in_notation
from pacproofs.report.phrases import counted, visible
from pacproofs.workers.pool import Lost, Workers

LARGEST_FILE = 2**25
TIMEOUT = 30.0
REJECTED = "rejected"

Record = dict[str, Any]


def main(arguments: list[str]) -> int:
    parser = Parser(
        "verify",
        "Replay certificates in the kernel, and print the claim that each one settles.",
        "certificates/",
    )
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="FILE_OR_DIR",
        help="a certificate, or a folder with .json certificates at any depth",
    )
    parser.add_json()
    parser.add_timeout(TIMEOUT, "certificate")
    parser.add_jobs()
    args = parser.parse_intermixed_args(arguments)
    files = list(_files(args.paths))
    verdicts: Counter[str] = Counter()
    with Workers(args.jobs) as workers, Progress(len(files), "certificates") as progress:
        for file, result in workers.map(_replayed, files, args.timeout):
            record = _rejection(result.cause) if isinstance(result, Lost) else result
            record = {"file": str(file), **record}
            progress.clear()
            print(json.dumps(record) if args.json else _line(record), flush=True)
            progress.advance()
            verdicts[record["verdict"]] += 1
    if not args.json:
        print(
            f"{len(files) - verdicts[REJECTED]} of {counted(len(files), 'certificate')} replayed."
        )
    return 1 if verdicts[REJECTED] else 0 if files else 3


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.exists():
            raise UsageError(f"{path}: there is no such file or folder")
        yield from sorted(path.rglob("*.json")) if path.is_dir() else [path]


def _replayed(path: Path) -> Record:
    """The claim is the kernel's own, and not a description that the file carries."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            return _rejection(f"it is larger than the limit of {LARGEST_FILE:,} bytes")
        data = json.loads(content)
    except OSError as error:
        return _rejection(f"it cannot be read: {error.strerror}")
    except (ValueError, RecursionError) as error:
        return _rejection(f"it is not JSON: {error}")
    try:
        theorem = replay(data)
        claim, witness = in_notation(theorem.claim, theorem.witness or {})
    except (Refused, NotationError) as refusal:
        return _rejection(str(refusal))
    record: Record = {
        "verdict": theorem.verdict,
        "claim": plain(claim.links),
        "where": [plain(relation) for relation in claim.where],
        "integers": sorted(claim.integers),
    }
    if theorem.witness is not None:
        record["witness"] = {name: plain(value) for name, value in sorted(witness.items())}
    return record


def _rejection(cause: str) -> Record:
    return {"verdict": REJECTED, "message": cause}


def _line(record: Record) -> str:
    if record["verdict"] == REJECTED:
        return visible(f"REJECTED  {record['file']}: {record['message']}")
    clauses = {
        # With a comma, 0 < a, b < 1 would have a second meaning.
        "where": " and ".join(record["where"]),
        "integer": ", ".join(record["integers"]),
        "at": ", ".join(f"{name} = {value}" for name, value in record.get("witness", {}).items()),
    }
    said = "".join(f"; {word} {text}" for word, text in clauses.items() if text)
    return visible(f"{record['verdict']:<9} {record['file']}: {record['claim']}{said}")
