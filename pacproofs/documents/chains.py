"""Chains of relations, in which each link begins where the last one ended."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pacproofs.documents.directions import Citation
from pacproofs.documents.drafts import Cite, Deferred, Section, StepDraft, draft
from pacproofs.documents.formulas import Mistake, here
from pacproofs.documents.model import Erratum, Step
from pacproofs.kernel.claims import Claim, Comparison, Relation
from pacproofs.kernel.terms import Term
from pacproofs.outcome import Verdict


class Chain:
    """Each link takes a label, if any, and its right side, then the keywords of `claim`."""

    def __init__(self, result: Section, start: Term | None, label: str, given: Any) -> None:
        self.result, self.links = result, list[StepDraft]()
        self._end, self._label, self._given = start, label, given
        self._conclusion = StepDraft(result, Step("", here()))

    def __call__(self, **values: Any) -> Citation:
        return Citation(self, values)

    def eq(self, label: Any, right: Any = None, **keywords: Any) -> StepDraft:
        return self._link("==", label, right, keywords)

    def le(self, label: Any, right: Any = None, **keywords: Any) -> StepDraft:
        return self._link("<=", label, right, keywords)

    def lt(self, label: Any, right: Any = None, **keywords: Any) -> StepDraft:
        return self._link("<", label, right, keywords)

    def ge(self, label: Any, right: Any = None, **keywords: Any) -> StepDraft:
        return self._link(">=", label, right, keywords)

    def gt(self, label: Any, right: Any = None, **keywords: Any) -> StepDraft:
        return self._link(">", label, right, keywords)

    def _link(self, op: Comparison, label: Any, right: Any, keywords: dict[str, Any]) -> StepDraft:
        if right is None:
            if isinstance(label, str):
                raise Mistake("a link needs its right side; a side in a string needs a label first")
            label, right = "", label
        left, self._end = self._end, None

        def read() -> list[Relation]:
            self._end = self.result.scope.term(right)
            if left is None:
                raise Mistake("the left side, which is the line before, could not be read")
            return [Relation(left, op, self._end)]

        keywords["given"] = [self._given, keywords.get("given", ())]
        self.links.append(draft(self.result, Deferred(read), label, **keywords))
        self.result.entries.append(self.links[-1])
        self.result.chains[self.links[-1]] = self
        return self.links[-1]

    def conclusion(self) -> StepDraft:
        """The step that relates the two ends."""
        if len(self.links) == 1:
            return self.links[0]
        if not self.links:
            raise Mistake("the chain has no links")
        steps = [link.step for link in self.links]
        step = Step("", steps[-1].place, None, self._label or "end to end", self.result.name)
        self._conclusion.step = _end_to_end(step, steps)
        self._conclusion.cites = tuple(map(Cite, self.links))
        return self._conclusion


def _end_to_end(step: Step, links: Sequence[Step]) -> Step:
    claims = [link.claim for link in links if link.claim]
    if len(claims) < len(links):
        return replace(step, verdict=Verdict.ERROR, message="a link could not be read")
    whole, stop = _composed([claim.links[0] for claim in claims])
    if stop is not None:
        message = f"`{whole.op}` followed by `{claims[stop].links[0].op}` relates nothing to "
        message += "the start of the chain: begin a new chain here"
        return replace(step, place=links[stop].place, verdict=Verdict.ERROR, message=message)
    where = tuple(dict.fromkeys(relation for claim in claims for relation in claim.where))
    integers = frozenset().union(*(claim.integers for claim in claims))
    return replace(step, claim=Claim((whole,), where, integers), erratum=_errata(links))


def _composed(links: Sequence[Relation]) -> tuple[Relation, int | None]:
    """The relation of the ends, as far as the links compose, and the first link that does not."""
    whole = links[0]
    for index, link in enumerate(links[1:], 1):
        longer = _joined(whole, link)
        if longer is None:
            return whole, index
        whole = longer
    return whole, None


def _joined(first: Relation, second: Relation) -> Relation | None:
    """What two adjacent links say of their ends, if anything."""
    ops = {first.op, second.op} - {"=="}
    if "!=" in ops and "==" not in (first.op, second.op):
        return None
    if len({op[0] for op in ops}) > 1:
        return None
    return Relation(first.left, min(ops, key=len, default="=="), second.right)


def _errata(steps: Sequence[Step]) -> Erratum | None:
    """What the errata of the links make of the whole chain."""
    errata = [step.erratum for step in steps if step.erratum]
    if not errata:
        return None
    links: list[Relation] = []
    for step in steps:
        assert step.claim is not None
        links += (step.erratum and step.erratum.links) or step.claim.links
    whole, stop = _composed(links)
    return Erratum(
        "; ".join(erratum.reason for erratum in errata),
        tuple(dict.fromkeys(relation for erratum in errata for relation in erratum.given)),
        (whole,) if stop is None and any(erratum.links for erratum in errata) else (),
        frozenset().union(*(erratum.integers for erratum in errata)),
        borrowed=True,
        may_be_ocr=all(erratum.may_be_ocr for erratum in errata),
    )
