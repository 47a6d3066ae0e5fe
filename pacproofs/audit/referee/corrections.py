"""What a slip means for the steps after it. It is reported once, and its repair is carried on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pacproofs.audit.referee.examinations import Examination
from pacproofs.audit.referee.following import Inquiry
from pacproofs.audit.referee.remarks import Evidence, Need
from pacproofs.audit.referee.slips import SlipSearch
from pacproofs.audit.results import StepResult
from pacproofs.documents.model import Step
from pacproofs.documents.surroundings import Condition
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.propositions import as_proposition
from pacproofs.kernel.terms import Term, replace_everywhere
from pacproofs.outcome import Verdict


class Misprint(NamedTuple):
    """A relation that is suspect, or that has taken a slip over from one that is."""

    line: int
    """Of the slip itself."""
    printed: Relation
    corrected: Relation | None = None

    def spoils(self, side: Term) -> bool:
        """Whether the wrong line of its chain may be this one, which the next link begins with."""
        return side is self.printed.right and not (self.corrected and self.corrected.right is side)


class Consequence(NamedTuple):
    need: Need
    message: str


def fault_of(links: Sequence[Relation], result: StepResult) -> Misprint | None:
    remarks = result.remarks
    if remarks and result.verdict is Verdict.SUSPECT and remarks.suspicion:
        return Misprint(result.line, links[result.outcome.link], remarks.suspicion.edited)
    if remarks and remarks.needs and remarks.needs.edited:
        return Misprint(remarks.needs.line, links[0], remarks.needs.edited)
    return None


def consequence(step: Step, faults: Mapping[str, Misprint], inquiry: Inquiry) -> Consequence | None:
    """For a step that does not follow: what the faults among its conditions do to it, if any."""
    assert step.claim and step.surroundings
    links, conditions = step.claim.links, step.surroundings.conditions
    faulty = {each: faults[each.step] for each in conditions if each.step in faults}
    if not faulty or len(links) > 1:
        return None
    (link,) = links
    shared = next((fault for fault in faulty.values() if fault.spoils(link.left)), None)
    line = (shared or next(iter(faulty.values()))).line
    once = f"once line {line} is corrected, it follows"
    mended = _with(inquiry, [_corrected(*pair) for pair in faulty.items() if pair[1].corrected])
    meant = link._replace(left=shared.corrected.right) if shared and shared.corrected else link
    found = mended.of([meant])
    if found.follows and meant == link:
        return Consequence(Need("correction", line=line), once)
    if found.follows:
        return Consequence(Need("correction", line=line, edited=meant), once)
    if not shared and not _rests_on(list(faulty), link, inquiry):
        return None
    slip = SlipSearch(Examination(mended, found), step).likeliest(Evidence.NEAR_MISS)
    if slip is None:
        return Consequence(Need("correction", line=line), f"it rests on the slip in line {line}")
    need = Need("correction", line=line, edited=slip.suspicion.edited)
    return Consequence(need, f"{once} {slip.suspicion.edit}")


def _rests_on(faulty: Sequence[Condition], link: Relation, inquiry: Inquiry) -> bool:
    """A wrong line may clash with the definitions, so it is tried without them too."""
    lines = [c for c in inquiry.premises.conditions if c.step or c.proposition.op != "eq"]
    if inquiry.using([link], [*faulty, *lines]).follows:
        return True
    return _with(inquiry, faulty).of([link]).follows


def _corrected(condition: Condition, fault: Misprint) -> Condition:
    assert fault.corrected
    images = {as_proposition(fault.printed): as_proposition(fault.corrected)}
    return replace(condition, proposition=replace_everywhere(condition.proposition, images))


def _with(inquiry: Inquiry, added: Sequence[Condition]) -> Inquiry:
    conditions = (*added, *inquiry.premises.conditions)
    return replace(inquiry, premises=replace(inquiry.premises, conditions=conditions))
