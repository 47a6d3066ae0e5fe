"""`pacproofs verify`: replay certificates and derivations. Neither search nor sympy is loaded."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from pacproofs.cli.arguments import Parser, UsageError
from pacproofs.cli.progress import Progress
from pacproofs.cli.replays import (
    CHANGED,
    REJECTED,
    Line,
    Replayed,
    is_manifest,
    rejection,
    replayed_certificate,
    replayed_manifest,
)
from pacproofs.report.phrases import counted, visible
from pacproofs.workers.pool import Lost, Workers

TIMEOUT = 30.0


def main(arguments: list[str]) -> int:
    parser = Parser(
        "verify",
        "Replay certificates in the kernel, and print each theorem with all that it assumes.",
        "certificates/",
    )
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="FILE_OR_DIR",
        help="a certificate, a manifest, or a folder with such .json files at any depth",
    )
    parser.add_json()
    parser.add_limits(TIMEOUT, "certificate")
    args = parser.parse_intermixed_args(arguments)
    files = list(dict.fromkeys(_files(args.paths)))
    kinds: Counter[str] = Counter()
    with Workers(args.jobs) as workers, Progress(len(files), "files") as progress:
        for line in _lines(files, args.paths, workers, args.timeout):
            progress.clear()
            print(json.dumps(line) if args.json else _text(line), flush=True)
            kind = _kind(line)
            kinds[kind] += 1
            if kind in ("replayed", REJECTED):
                progress.advance()
    if not args.json:
        print(_summary(kinds))
    if kinds[REJECTED] or kinds[CHANGED] or kinds["broken"]:
        return 1
    return 0 if kinds["replayed"] else 3


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.exists():
            raise UsageError(f"{path}: there is no such file or folder")
        yield from sorted(path.rglob("*.json")) if path.is_dir() else [path]


def _lines(
    files: Sequence[Path], named: Sequence[Path], workers: Workers, timeout: float
) -> Iterator[Line]:
    """Each manifest with its certificates, and then the files that no manifest lists."""
    work = partial(_replayed, named=frozenset(named), timeout=timeout)
    listed: set[Path] = set()
    for manifests in (True, False):
        batch = [file for file in files if is_manifest(file) is manifests and file not in listed]
        for file, found in workers.map(work, batch, timeout):
            if isinstance(found, Lost):
                found = Replayed([rejection(file, found.cause)])
            listed |= found.listed
            yield from found.lines


def _replayed(path: Path, named: frozenset[Path], timeout: float) -> Replayed:
    if is_manifest(path):
        return replayed_manifest(path, timeout)
    return replayed_certificate(path, alone=path in named)


def _kind(line: Line) -> str:
    if line["verdict"] == REJECTED:
        return "broken" if is_manifest(Path(line["file"])) else REJECTED
    if line["verdict"] == CHANGED:
        return CHANGED
    return "theorem" if "result" in line else "replayed"


def _summary(kinds: Counter[str]) -> str:
    total = counted(kinds["replayed"] + kinds[REJECTED], "certificate")
    sentences = [f"{kinds['replayed']} of {total} replayed."]
    sentences += [f"{counted(kinds['broken'], 'derivation')} rejected."] * bool(kinds["broken"])
    sentences += [f"{counted(kinds[CHANGED], 'source')} changed."] * bool(kinds[CHANGED])
    return " ".join(sentences)


def _text(line: Line) -> str:
    verdict = line["verdict"]
    if "message" in line:
        return visible(f"{verdict.upper():<9} {line['file']}: {line['message']}")
    said = _claim(line) if line["claim"] else "no formula of it is established"
    rows = [f"{verdict:<9} {line['id'] if 'result' in line else line['file']}: {said}"]
    for each in line.get("assumes", ()):
        reason = f" ({each['reason']})" if each["reason"] else ""
        said = "" if each["id"] == line["id"] else f": {_claim(each)}"
        rows.append(f"  {each['kind']:<9} {each['id']}{reason}{said}")
    rows += [f"  axiom     {name}" for name in line.get("axioms", ())]
    return "\n".join(map(visible, rows))


def _claim(line: Line) -> str:
    clauses = {
        # With a comma, 0 < a, b < 1 would have a second meaning.
        # That f is a real function is seen from its use.
        "with": ", ".join(
            each
            for each in line.get("declarations", ())
            if each.partition(" ")[2] not in ("function", "constant")
        ),
        "where": " and ".join(map(_delimited, line["where"])),
        "integer": ", ".join(line["integers"]),
        "fixed": ", ".join(line.get("fixed", ())),
        "at": ", ".join(f"{name} = {value}" for name, value in line.get("witness", {}).items()),
        "model": "; ".join(line.get("model", ())),
    }
    return str(line["claim"]) + "".join(
        f"; {word} {text}" for word, text in clauses.items() if text
    )


def _delimited(hypothesis: str) -> str:
    """A quantifier or an `or` would take in the next hypothesis too."""
    return f"({hypothesis})" if ":" in hypothesis or " or " in hypothesis else hypothesis
