"""Score answers, and tabulate the scores."""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from benchmarks import evaluator
from benchmarks.answers import PRODUCT, Record

BEST = "virtual best"
FALSE = ("refuted", "undefined")
RESOLUTION = 0.001  # shorter times count as this in ratios


def score(record: Record) -> str:
    """One of: right, wrong, open, unsupported."""
    verdict, expect = record["verdict"], record["expect"]
    if verdict == "unsupported":
        return "unsupported"
    if record["seconds"] > record["timeout"]:
        return "open"
    if verdict in FALSE and expect in FALSE:
        return "right" if record["confirmed"] or record.get("algebraic") else "open"
    if verdict in FALSE:
        return "open" if record.get("tentative") else "wrong"
    if verdict == "proved" and expect == "vacuous":
        return "wrong" if record["tool"] == PRODUCT else "right"
    if verdict == "proved" and expect in FALSE and record.get("tentative"):
        return "open"
    if verdict in ("proved", "vacuous"):
        return "right" if verdict == expect else "wrong"
    return "open"


def read_results(paths: Iterable[Path]) -> tuple[dict[str, dict[str, Record]], dict[str, str]]:
    """The latest result by tool and case, and the reason for each tool that is absent."""
    results: dict[str, dict[str, Record]] = {}
    absent = {}
    for record in (record for path in paths for record in evaluator.load(path)):
        if "absent" in record:
            absent[record["tool"]] = record["absent"]
        else:
            results.setdefault(record["tool"], {})[record["id"]] = record
    return results, {tool: reason for tool, reason in absent.items() if tool not in results}


def right(records: Iterable[Record]) -> list[Record]:
    return [record for record in records if record["score"] == "right"]


def virtual_best(peers: Iterable[dict[str, Record]]) -> dict[str, Record]:
    """For each case, the fastest right answer of any peer."""
    best: dict[str, Record] = {}
    for record in (record for records in peers for record in records.values()):
        candidates = [best.setdefault(record["id"], record | {"score": "open"}), record]
        best[record["id"]] = min(right(candidates) or candidates[:1], key=lambda r: r["seconds"])
    return best


def fraction(records: Iterable[Record]) -> str:
    records = list(records)
    return f"{len(right(records))}/{len(records)}"


def summary_row(records: list[Record]) -> list[str]:
    scores = Counter(record["score"] for record in records)
    times = [record["seconds"] for record in right(records)]
    par2 = [r["seconds"] if r["score"] == "right" else 2 * r["timeout"] for r in records]
    return [
        fraction(records),
        fraction(r for r in records if r["expect"] == "proved"),
        fraction(r for r in records if r["expect"] in FALSE),
        fraction(r for r in records if r["expect"] == "vacuous"),
        *(str(scores[name]) for name in ("wrong", "open", "unsupported")),
        f"{statistics.median(times):.3f}" if times else "-",
        f"{statistics.fmean(par2):.2f}",
    ]


def ratio_row(ours: dict[str, Record], theirs: dict[str, Record]) -> list[str]:
    pairs = [right([ours[key], theirs[key]]) for key in ours.keys() & theirs.keys()]
    times = [[max(record["seconds"], RESOLUTION) for record in pair] for pair in pairs]
    ratios = [pair[0] / pair[1] for pair in times if len(pair) == 2]
    alone = Counter(pair[0]["tool"] == PRODUCT for pair in pairs if len(pair) == 1)
    mean = f"{statistics.geometric_mean(ratios):.2f}" if ratios else "-"
    return [str(len(ratios)), mean, str(alone[True]), str(alone[False])]


def markdown(head: list[str], rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    lines = [head, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def remarks(results: dict[str, dict[str, Record]]) -> Iterator[str]:
    """What a reader should check before quoting the table."""
    everything = [record for records in results.values() for record in records.values()]
    cases = {record["id"] for record in everything}
    if len({(record["id"], record["digest"]) for record in everything}) > len(cases):
        yield "Warning: the tools had different versions of a case, or different time limits."
    for tool, records in results.items():
        for version in sorted({r["version"] for r in records.values() if "version" in r}):
            yield f"{tool}: {version}"
        if len(records) < len(cases):
            yield f"{tool}: run on only {len(records)} of the {len(cases)} cases"
        lists: dict[str, list[str]] = {}
        for key, r in records.items():
            if r["score"] == "wrong":
                doubt = r["confirmed"] and r["tool"] != "sampling"
                title = "wrong, but the witness holds up (check the label)" if doubt else "wrong"
                lists.setdefault(title, []).append(key)
            elif r["score"] == "open" and r["verdict"] in FALSE and not r["confirmed"]:
                lists.setdefault("with an unconfirmed witness", []).append(key)
            elif r["verdict"] == "error":
                lists.setdefault("ending in an error", []).append(key)
        for title, keys in lists.items():
            yield f"{tool}: {len(keys)} {title}: {', '.join(keys[:8])}{', ...' * (len(keys) > 8)}"


def table(paths: Sequence[Path]) -> str:
    results, absent = read_results(paths)
    peers = {tool: records for tool, records in results.items() if tool != PRODUCT}
    if peers:
        peers[BEST] = virtual_best(peers.values())
    tools = peers | ({PRODUCT: results[PRODUCT]} if PRODUCT in results else {})
    families = sorted({r["family"] for records in results.values() for r in records.values()})
    head = ["family", "tool", "right", "true proved", "false refuted", "vacuous"]
    head += ["wrong", "open", "unsupported", "median s", "PAR-2 s"]
    rows = [
        [family, tool, *summary_row(chosen)]
        for family in ["all", *families]
        for tool, records in tools.items()
        if (chosen := [r for r in records.values() if family in ("all", r["family"])])
    ]
    parts = [markdown(head, rows)]
    if PRODUCT in results and peers:
        head = ["peer", "both right", f"time of {PRODUCT} / peer (geometric mean)"]
        rows = [[tool, *ratio_row(results[PRODUCT], records)] for tool, records in peers.items()]
        parts.append(markdown([*head, f"only {PRODUCT}", "only peer"], rows))
    notes = [*remarks(results), *(f"{tool}: absent ({why})" for tool, why in absent.items())]
    return "\n\n".join([*parts, "\n".join(f"- {note}" for note in notes)])
