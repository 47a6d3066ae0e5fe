"""The standing of each numbered result, from the graph of settled steps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from pacproofs.audit.graph import Graph
from pacproofs.audit.records import Record
from pacproofs.audit.results import FAILING, UNSETTLED, NumberedResult, Standing, StepResult
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Verdict

_OPEN = UNSETTLED | {Verdict.ERROR}


def standing_of(statements: Sequence[Record]) -> Standing:
    return max((record.standing for record in statements), key=list(Standing).index)


def summarise(
    graph: Graph, records: Mapping[int, Record]
) -> tuple[list[NumberedResult], dict[str, tuple[str, ...]]]:
    """Each numbered result, and what each failing step does to those above it."""
    notable = _gathered(graph, records, lambda record: record.under)
    premises = _gathered(graph, records, lambda record: record.rests_on)
    results: list[NumberedResult] = []
    affects: dict[str, list[str]] = defaultdict(list)
    for block in graph.blocks.values():
        said = [position for position in block if graph.nodes[position].step.statement]
        if not said or any(position not in records for position in said):
            continue
        statements = [records[position] for position in said]
        below = [records[at].result for at in _union(notable, block)]
        mended = (records[at].result for at in _union(premises, said))
        failed = [step for step in below if step.verdict in FAILING]
        extra = (need for record in statements if record.fact for need in record.fact.extra)
        first, standing = statements[0].result, standing_of(statements)
        summary = _summary(standing, statements)
        results.append(
            NumberedResult(
                first.paper,
                first.result,
                standing,
                summary,
                tuple(record.result.id for record in statements),
                assumed=tuple(step.id for step in below if _is_assumed(step)),
                tested=tuple(step.id for step in below if step.verdict in _OPEN),
                failed=tuple(step.id for step in failed),
                repaired=tuple(s.id for s in mended if any(r.recorded for r in s.repairs)),
                extra=tuple(dict.fromkeys(extra)),
            )
        )
        for step in failed:
            effect = _effect(step, statements) if standing is Standing.HOLDS else summary
            affects[step.id].append(f"{first.result} {effect}")
    return results, {name: tuple(sentences) for name, sentences in affects.items()}


def _is_assumed(step: StepResult) -> bool:
    return step.verdict is Verdict.ASSUMED or any(repair.assumed for repair in step.repairs)


def _gathered(
    graph: Graph, records: Mapping[int, Record], edges: Callable[[Record], tuple[int, ...]]
) -> dict[int, frozenset[int]]:
    """For each step, those at or under it that are not proved. Equal sets are mostly shared."""
    found: dict[int, frozenset[int]] = {}
    for position in graph.order:
        if record := records.get(position):
            parts = [found[at] for at in edges(record)]
            parts += [] if record.result.verdict is Verdict.PROVED else [frozenset([position])]
            largest = max(parts, key=len, default=frozenset[int]())
            others = [part for part in parts if part is not largest and not part <= largest]
            found[position] = largest.union(*others) if others else largest
    return found


def _union(sets: Mapping[int, frozenset[int]], positions: Sequence[int]) -> list[int]:
    distinct = {id(sets[at]): sets[at] for at in positions if at in sets}
    return sorted(frozenset[int]().union(*distinct.values()))


def _summary(standing: Standing, statements: Sequence[Record]) -> str:
    if standing is Standing.HOLDS:
        return "holds as printed"
    if standing is Standing.OPEN:
        return "is not established"
    if standing is Standing.FALSE:
        return "is false as printed"
    faulty = [record for record in statements if not record.as_printed]
    changes = []
    for record in faulty:
        recorded = [repair.description for repair in record.result.repairs if repair.recorded]
        changes += recorded or [f"holds for {', '.join(map(pretty, record.result.inherited))}"]
    if any(record.is_false for record in faulty):
        return f"is false as printed; {'; '.join(dict.fromkeys(changes))}"
    return f"{'; '.join(dict.fromkeys(changes))}; the rest of what is printed is not established"


def _effect(step: StepResult, statements: Sequence[Record]) -> str:
    """What a failing step does to a result that holds."""
    narrowed = step.claim and any(
        r.claim and r.claim.links == step.claim.links for r in step.repairs
    )
    closed = ", ".join(pretty(part) for record in statements for part in record.closed)
    if closed and narrowed:
        return f"still holds: for {closed} it is proved by another argument"
    return "still holds"
