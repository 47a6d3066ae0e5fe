"""The numbered results of an audit by standing, the worst first, in a bounded number of lines."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pacproofs.audit.results import Audit, NumberedResult, Standing

FEW = 12
"""Up to this many results, each gets a sentence."""
MOST_SENTENCES = 14
MOST_LINES_OF_NAMES = 3
WIDTH = 88

_WORST_FIRST = (
    *(Standing.FALSE, Standing.REPAIRED, Standing.OPEN),
    *(Standing.UNCHECKED, Standing.ASSUMED, Standing.HOLDS),
)
_CAPTIONS = {
    Standing.FALSE: "false as printed",
    Standing.REPAIRED: "only with a repair",
    Standing.OPEN: "not established",
    Standing.UNCHECKED: "no formula was read",
    Standing.ASSUMED: "taken on trust",
}


class RollEntry(NamedTuple):
    standing: Standing
    text: str


def roll(audit: Audit) -> Iterator[RollEntry]:
    results = sorted(audit.results, key=lambda result: _WORST_FIRST.index(result.standing))
    told = results if len(results) <= FEW else list(filter(_is_damaged, results))[:MOST_SENTENCES]
    has_several = len({result.paper for result in results}) > 1
    for standing in _WORST_FIRST:
        groups: defaultdict[str, list[NumberedResult]] = defaultdict(list)
        for result in (each for each in results if each.standing is standing):
            if result in told:
                paper = f"{result.paper}: " * has_several
                yield RollEntry(standing, f"{paper}{result.name} {result.summary}")
            else:
                groups[_caption(result)].append(result)
        for caption, members in groups.items():
            lines = _names(f"{caption} ({len(members)}):", members, has_several)
            yield from (RollEntry(standing, line) for line in lines)


def _is_damaged(result: NumberedResult) -> bool:
    if result.standing is Standing.OPEN:
        return bool(result.failed)
    return result.standing in (Standing.FALSE, Standing.REPAIRED)


def _caption(result: NumberedResult) -> str:
    if result.standing is not Standing.HOLDS:
        return _CAPTIONS[result.standing]
    words = "if the assumed steps do" if result.assumed else "proved"
    return f"only the formula, {words}" if result.formula_only else words


def _names(caption: str, results: Sequence[NumberedResult], with_papers: bool) -> list[str]:
    lines, paper = [caption], ""
    for count, result in enumerate(results):
        is_new = with_papers and result.paper != paper
        name, paper = f"{result.paper}: " * is_new + result.name, result.paper
        if count:
            lines[-1] += ";" if is_new else ","
        if not count or len(lines[-1]) + len(name) < WIDTH:
            lines[-1] += f" {name}"
        elif len(lines) < MOST_LINES_OF_NAMES:
            lines.append(f"  {name}")
        else:
            lines[-1] += f" and {len(results) - count} more"
            break
    return lines
