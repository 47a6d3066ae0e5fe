"""Evidence that a step which does not follow is a slip. That it does not follow is none."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from math import isfinite

from pacproofs.audit.referee.edits import Edit, Kind, edits, in_words
from pacproofs.audit.referee.following import Inference, Inquiry
from pacproofs.audit.referee.remarks import Evidence, Suspicion
from pacproofs.documents.surroundings import Origin
from pacproofs.kernel.binders import canonical
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.contexts import context
from pacproofs.kernel.propositions import as_fact, as_proposition, as_relation
from pacproofs.kernel.terms import ZERO, Refused, Term, node
from pacproofs.numeric.evaluate import Status
from pacproofs.refute.models import Example, breaking_pool

MOST_EDITS = 1500
MOST_PROOFS = 4
"""Of the edits that no example breaks, how many the prover is asked about."""
NEARBY = 2
"""How many of the nearest conditions an edit may draw symbols from."""

_TRUE = (Status.HOLDS, Status.TIE)


class Examination:
    """One relation that does not follow, and some models of its premises."""

    def __init__(self, inquiry: Inquiry, link: Relation) -> None:
        self.inquiry, self.link = inquiry, link

    @cached_property
    def _nearby(self) -> list[Term]:
        conditions = self.inquiry.premises.conditions
        said = [each.proposition for each in conditions if each.cited or each.step][:NEARBY]
        relations = [as_relation(each) for each in said]
        sides = [side for left, _, right in relations for side in (left, right)]
        return [side for side in sides if side.sort.kind != "proposition"]

    @cached_property
    def examples(self) -> list[Example]:
        """Of all the premises; or, if none is found, of those that have no quantifier."""
        premises = self.inquiry.premises
        unquantified = [each for each in premises.conditions if each.proposition.op != "ForAll"]
        for conditions in (premises.conditions, unquantified):
            if found := breaking_pool(premises.claim([self.link], conditions)):
                return found
        return []

    @cached_property
    def failing(self) -> list[Example]:
        return [example for example in self.examples if example.breaks([self.link])]

    def contradiction(self) -> tuple[Suspicion, Inference] | None:
        """A proof that it fails wherever its premises hold."""
        if not self.failing or len(self.failing) < len(self.examples) or self.link.op == "==":
            return None
        denial = self.denial()
        return (Suspicion(Evidence.CONTRADICTION), denial) if denial else None

    def denial(self) -> Inference | None:
        found = self.inquiry.of([as_relation(node("not", as_proposition(self.link)))])
        return found if found.follows else None

    def near_miss(self) -> tuple[Suspicion, Inference] | None:
        """One small edit with which it follows, and is neither trivial nor slack."""
        if not self.failing:
            return None
        for edit in islice(self._plausible_edits(), MOST_PROOFS):
            found = self.inquiry.of([edit.edited])
            if found.follows and self._is_telling(edit, found):
                return Suspicion(Evidence.NEAR_MISS, in_words(self.link, edit), edit.edited), found
            if self.inquiry.is_late:
                break
        return None

    def _plausible_edits(self) -> Iterator[Edit]:
        ordered = sorted(islice(edits(self.link, self._nearby), MOST_EDITS), key=lambda e: e.kind)
        others = [example for example in self.examples if example not in self.failing]
        for edit in ordered:
            if self.inquiry.is_late:
                return
            links = [edit.edited]
            if (
                all(example.status(links) in _TRUE for example in self.failing)
                and not any(example.breaks(links) for example in others)
                and not _is_trivial(edit.edited)
                and not self._is_slack(edit)
            ):
                yield edit

    def _is_slack(self, edit: Edit) -> bool:
        """Whether half of the edit would do as well. Then any weakening would have served."""
        if edit.kind is Kind.DIRECTION or self.link.op in ("==", "!="):
            return False
        halfway = as_fact(self.link).term + as_fact(edit.edited).term
        values = [example.value(halfway) for example in self.failing]
        return not any(isfinite(value) and value < 0 for value in values)

    def _is_telling(self, edit: Edit, found: Inference) -> bool:
        """That x <= y would hold with x for y shows nothing: x <= y may be known from elsewhere.

        So an edit of that kind counts only if it makes an earlier line apply.
        """
        if edit.kind <= Kind.EXPONENT or (edit.kind is Kind.DIRECTION and self.link.op != "=="):
            return True
        uses_text = any(each.origin in (Origin.STEP, Origin.STATED) for each in found.used)
        return edit.kind is not Kind.DIRECTION and (uses_text or edit.kind is Kind.INDEX)


def _is_trivial(link: Relation) -> bool:
    if canonical(link.left) is canonical(link.right):
        return True
    try:
        sides = [context().simplify(side) for side in (link.left, link.right)]
    except Refused:
        return True
    return all(_is_number(side) for side in sides) and bool(link.free) and sides[0] is ZERO


def _is_number(term: Term) -> bool:
    return not term.free and not term.opaque


def holds_on(examples: Sequence[Example], links: Sequence[Relation]) -> bool:
    return any(example.status(links) in _TRUE for example in examples)
