"""The layout of what rests on what. `templates/graph.html` draws it as SVG.

A paper has one map of its numbered results, and each result a list of its steps joined by arcs.
A list stays readable at any length, where one drawing of every step would not.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import NamedTuple

from pacproofs.audit.results import Audit, NumberedResult, Standing, StepResult
from pacproofs.outcome import Verdict
from pacproofs.report.findings import is_mere_gap, is_met_hypothesis

BOX_WIDTH, LINE = 158, 15
_LETTERS = 18
"""Of a name, on one line of a box."""
_ACROSS, _GAP = 190, 14
_LANE, _MOST_LANES = 9, 9


def grounded(steps: Sequence[StepResult]) -> set[str]:
    """The steps that are proved, with everything under them proved as well."""
    users = defaultdict(list)
    for step in steps:
        for premise in step.rests_on:
            users[premise].append(step.id)
    solid = {step.id for step in steps if step.verdict is Verdict.PROVED}
    doubtful = [premise for premise in users if premise not in solid]
    while doubtful:
        shaken = solid.intersection(users[doubtful.pop()])
        solid -= shaken
        doubtful += shaken
    return solid


def shape(step: StepResult, solid: set[str]) -> str:
    """How a step is marked, given the steps that are `grounded`."""
    if step.verdict in (Verdict.PROVED, Verdict.ASSUMED):
        return "grounded" if step.id in solid else step.verdict
    is_failing = step.is_flagged and not is_mere_gap(step)
    return "failing" if is_failing else "unsettled"


def is_grounded(result: NumberedResult) -> bool:
    """Whether all that it says is proved, and so is every step of its proof."""
    doubts = result.assumed or result.tested or result.failed or result.may_be_ocr
    return result.standing is Standing.HOLDS and not doubts and not result.formula_only


def caption(result: NumberedResult) -> str:
    """Its standing, in the few words that fit into a box of the map."""
    assumed = f"{len(result.assumed)} assumed"
    if result.false_as_printed:
        return "false as printed"
    if result.standing is not Standing.HOLDS:
        is_counted = result.assumed and result.standing is not Standing.ASSUMED
        return f"{result.standing}, {assumed}" if is_counted else result.standing
    if result.formula_only:
        return f"formula only, {assumed}" if result.assumed else "only its formula proved"
    return f"holds if {assumed}" if result.assumed else "proved"


class Arc(NamedTuple):
    """From a premise to its user, by their rows, so that a row may be of any height."""

    start: int
    end: int
    depth: int


@dataclass(frozen=True)
class Ladder:
    """The steps of one result, after the steps from elsewhere that they use."""

    result: str
    borrowed: list[StepResult]
    steps: list[StepResult]
    arcs: list[Arc]


def ladders(part: Audit, steps: Mapping[str, StepResult]) -> list[Ladder]:
    """One for each result. Only those of a derivation list the steps that stand alone."""
    used = {premise for step in steps.values() for premise in step.rests_on}
    groups = defaultdict(list)
    for step in part.steps:
        if is_met_hypothesis(step):
            continue
        is_listed = bool(step.result) and not step.remarks and step.verdict is not Verdict.UNREAD
        if step.id in used or step.rests_on or is_listed:
            groups[step.result].append(step)
    return [_ladder(result, own, steps) for result, own in groups.items()]


def _ladder(result: str, own: list[StepResult], steps: Mapping[str, StepResult]) -> Ladder:
    edges = [(premise, step.id) for step in own for premise in _drawn_premises(step, steps)]
    ids = dict.fromkeys(step.id for step in own)
    borrowed = dict.fromkeys(premise for premise, _ in edges if premise not in ids)
    row = {step: number for number, step in enumerate((*borrowed, *ids))}
    premises = defaultdict(list)
    for premise, user in edges:
        premises[row[user]].append(row[premise])
    lanes = _lanes({end: (min(end, *rows), max(end, *rows)) for end, rows in premises.items()})
    count = max(lanes.values(), default=0) + 1
    pitch = _LANE * min(1, _MOST_LANES / count)
    depths = {end: round(14 + pitch * lane) for end, lane in lanes.items()}
    arcs = [Arc(start, end, depths[end]) for end in lanes for start in premises[end]]
    return Ladder(result, [steps[step] for step in borrowed], own, arcs)


def _drawn_premises(step: StepResult, steps: Mapping[str, StepResult]) -> list[str]:
    """A hypothesis that is met is left out, and what it rests on is drawn in its place."""
    drawn = []
    for premise in (steps[id] for id in step.rests_on if id in steps):
        drawn += _drawn_premises(premise, steps) if is_met_hypothesis(premise) else [premise.id]
    return list(dict.fromkeys(drawn))


def _lanes(spans: Mapping[int, tuple[int, int]]) -> dict[int, int]:
    """The arcs into one row share a lane. Short ones go inside, where they cross the least."""
    lanes: dict[int, int] = {}
    crossing: defaultdict[int, set[int]] = defaultdict(set)
    for end in sorted(spans, key=lambda end: spans[end][1] - spans[end][0]):
        taken = set().union(*(crossing[gap] for gap in range(*spans[end])))
        lanes[end] = min(set(range(len(taken) + 1)) - taken)
        for gap in range(*spans[end]):
            crossing[gap].add(lanes[end])
    return lanes


class Box(NamedTuple):
    result: NumberedResult
    x: int
    y: int
    height: int


@dataclass(frozen=True)
class Map:
    """The numbered results of a paper, each to the right of those that it uses."""

    boxes: list[Box]
    arrows: list[str]
    width: int
    height: int


def result_map(part: Audit) -> Map | None:
    """None if no result uses another."""
    owner = {step.id: step.result for step in part.steps}
    results = {result.name: result for result in part.results}
    pairs = ((owner.get(premise), step.result) for step in part.steps for premise in step.rests_on)
    edges = [(a, b) for a, b in dict.fromkeys(pairs) if a in results and b in results and a != b]
    if not edges:
        return None
    column = _columns(results, edges)
    cells: dict[str, tuple[int, int]] = {}
    taken: set[tuple[int, int]] = set()
    for name in sorted(results, key=lambda name: (name not in column, column.get(name, 0))):
        across = column.get(name, 0)
        # A row is free if no arrow passes through it, and none from here would cross a box.
        reach = max((column[b] for a, b in edges if a == name), default=across + 1)
        row = min((cells[a][1] for a, b in edges if b == name and a in cells), default=0)
        while (across, row) in taken:
            row += 1
        cells[name] = across, row
        taken.update((k, row) for k in range(across, max(reach, across + 1)))
    tall = LINE * max(len(name_lines(name)) for name in results) + 29
    boxes = {
        name: Box(results[name], x * _ACROSS, y * (tall + _GAP), tall)
        for name, (x, y) in cells.items()
    }
    width = max(box.x for box in boxes.values()) + BOX_WIDTH
    height = max(box.y for box in boxes.values()) + tall
    return Map(list(boxes.values()), [_arrow(boxes[a], boxes[b]) for a, b in edges], width, height)


def name_lines(name: str) -> list[str]:
    return wrap(name, _LETTERS)


def _columns(names: Iterable[str], edges: Sequence[tuple[str, str]]) -> dict[str, int]:
    """The length of the longest path to each result that has an arrow.

    Two results can use each other's steps with no circle among those, so the rounds are counted.
    """
    column = {name: 0 for edge in edges for name in edge}
    for _ in names:
        for premise, user in edges:
            column[user] = min(max(column[user], column[premise] + 1), len(column) - 1)
    return column


def _arrow(start: Box, end: Box) -> str:
    """Along the row of the premise, then a bend in the last gap."""
    gap, y, level = _ACROSS - BOX_WIDTH, start.y + start.height // 2, end.y + end.height // 2
    bend = end.x - gap // 2 - 4
    return (
        f"M{start.x + BOX_WIDTH} {y}H{end.x - gap}C{bend} {y} {bend} {level} {end.x - 8} {level}h6"
    )
