"""A settled step in its place in the graph: what it rests on, and how firmly."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pacproofs.audit.facts import Fact
from pacproofs.audit.graph import MOST_OFFERS, Node
from pacproofs.audit.results import FAILING, STANDING, Standing, StepResult
from pacproofs.audit.tasks import Judged
from pacproofs.kernel.claims import Relation
from pacproofs.outcome import Outcome, Verdict

_CROWDED = (
    f"it does not follow from the nearest {MOST_OFFERS} steps on its quantities: "
    "cite those it needs in by="
)


@dataclass(frozen=True)
class Record:
    """A settled step, and its place in the graph."""

    result: StepResult
    fact: Fact | None
    stands: bool
    """Whether it, or else its repair, is a premise for others."""
    shaky: bool
    """Whether it is only tested or has a faulty check, or needs such a step or a fallen one."""
    sure: bool
    """Whether it is proved, with all that it needs."""
    refuted_base: bool
    """Whether it is an induction whose base case is false."""
    rests_on: tuple[int, ...]
    under: tuple[int, ...]
    """Those, and the steps that it would rest on if they stood."""
    closed: tuple[Relation, ...]
    """Ranges that repairs leave out, and that its own result covers by other arguments."""

    @property
    def as_printed(self) -> bool:
        return self.stands and self.result.verdict not in FAILING and not self.result.inherited

    @property
    def is_false(self) -> bool:
        refuted = self.result.verdict in (Verdict.REFUTED, Verdict.UNDEFINED)
        return refuted or self.refuted_base or bool(self.result.instance)

    @property
    def standing(self) -> Standing:
        if self.stands and not self.shaky:
            return Standing.HOLDS if self.as_printed else Standing.REPAIRED
        return Standing.FALSE if self.is_false else Standing.OPEN


def recorded(node: Node, judged: Judged, records: Mapping[int, Record]) -> Record:
    """`records` holds all the steps that this one may rest on."""
    step, result, given = node.step, judged.result, set(judged.used)
    if result.verdict is Verdict.GAP and node.crowded and not result.erratum:
        result = replace(result, outcome=Outcome(Verdict.TESTED, message=_CROWDED), repairs=())
    repaired = any(repair.recorded for repair in result.repairs)
    links = [] if node.fault else node.uses + (node.repair_uses if repaired else [])
    cited = _chosen(records, (at for at, premise in links if premise.cited))
    used = _chosen(records, (at for at, premise in links if premise.step in given))
    bases = _chosen(records, (at for at, premise in links if premise.basis)).values()
    obligations = _chosen(records, () if node.fault else node.obligations)
    misapplied = {at: r for at, r in obligations.items() if r.result.verdict in FAILING}
    hoped = dict(cited)
    if result.verdict is Verdict.GAP:
        # Without a citation, a fallen step of another result is to blame only if no other stands.
        offered = _chosen(records, (at for at, _ in links))
        alone = not any(record.stands for record in offered.values())
        hoped |= {at: r for at, r in offered.items() if alone or r.result.result == step.result}
    lacking = {at: record for at, record in hoped.items() if not record.stands}

    # The kernel has seen all that a proof needs. An assumption needs all that it cites.
    vouched = result.verdict is Verdict.ASSUMED or any(repair.assumed for repair in result.repairs)
    needed = [*used.values(), *(cited.values() if vouched else bases)]
    unchecked = result.verdict is Verdict.ERROR and judged.fact is not None
    shaky = unchecked or result.verdict is Verdict.TESTED
    shaky = shaky or any(r.shaky or not r.stands for r in needed)
    if result.verdict is Verdict.ASSUMED:  # and it needs each of those to apply
        shaky = shaky or any(r.shaky or not r.as_printed for r in obligations.values())
    if step.claim is None:  # prose cannot take on the hypotheses of a repair
        shaky = shaky or any(record.fact and record.fact.extra for record in needed)
    broken = step.concludes is not None and not (
        result.verdict in STANDING
        and not result.inherited
        and all(record.as_printed for record in bases)
    )

    under = cited | used | obligations
    rests_on = [at for at, record in under.items() if record.stands and at not in misapplied]
    causes = [step.label] if step.serves else [r.result.label for r in misapplied.values()]
    for record in list(lacking.values())[:3]:
        name = record.result.id.removeprefix(f"{node.document.name}, ")
        causes.append(f"it cannot rest on {name}, which is not established")
    result = replace(
        result,
        paper=node.document.name,
        rests_on=tuple(records[at].result.id for at in rests_on),
        cause="; ".join(causes) if result.verdict in (*FAILING, Verdict.TESTED) else "",
    )
    closed = (part for r in used.values() if r.result.result == step.result for part in r.closed)
    return Record(
        result,
        None if broken else judged.fact,
        stands=not broken and (result.verdict in STANDING or repaired or unchecked),
        shaky=shaky,
        sure=not (shaky or vouched) and all(record.sure for record in needed),
        refuted_base=broken and any(record.is_false for record in bases),
        rests_on=tuple(rests_on),
        under=tuple(under | lacking),
        closed=tuple(dict.fromkeys((*judged.closed, *closed))),
    )


def _chosen(records: Mapping[int, Record], positions: Iterable[int]) -> dict[int, Record]:
    return {position: records[position] for position in positions}
