"""The one condition, if there is one, for want of which a step does not follow."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from pacproofs.audit.referee.examinations import Examination
from pacproofs.audit.referee.remarks import Need
from pacproofs.documents.surroundings import Condition, Origin, Place
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.propositions import as_proposition
from pacproofs.kernel.terms import ONE, TWO, ZERO, Term, subterms
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.printing import latex
from pacproofs.refute.models.drafts import Draft

MOST_PROOFS = 2


def missing_condition(examination: Examination, place: Place) -> Need | None:
    """A range of one symbol, of the kind that authors leave unsaid, with which the step follows."""
    inquiry = examination.inquiry
    for bound in islice(_plausible_bounds(examination), MOST_PROOFS):
        condition = Condition(as_proposition(bound), Origin.DECLARED, place)
        conditions = (condition, *inquiry.premises.conditions)
        if inquiry.using(examination.found.claim.links, conditions).follows:
            return Need("condition", condition.proposition, f"assume {latex(bound)}")
    return None


def _plausible_bounds(examination: Examination) -> Iterator[Relation]:
    """Those that exclude all the drafts in which it fails, and leave the symbol several values."""
    link, integers = examination.link, examination.inquiry.premises.integers
    symbols = _symbols(link)
    if not symbols or examination.fails or not examination.signed.failing:
        return
    holding = [*examination.signed.others, *examination.fitted.others]
    for symbol in symbols:
        for bound in _usual_bounds(symbol, is_count=symbol.name in integers):
            is_enough = not any(_meets(draft, bound) for draft in examination.signed.failing)
            inside = {draft.value(symbol) for draft in holding if _meets(draft, bound)}
            if is_enough and len(inside) > 1:
                yield bound


def _meets(draft: Draft, bound: Relation) -> bool:
    return draft.value(as_proposition(bound)) == (1.0,)


def _symbols(link: Relation) -> list[Term]:
    """To bound a whole side would beg the question."""
    parts = [t for t in subterms(link.left, link.right) if t not in (link.left, link.right)]
    symbols = [t for t in parts if t.op in ("variable", "call") and OUTCOME.name not in t.free]
    return [each for each in symbols if each.sort.kind in ("real", "integer")]


def _usual_bounds(symbol: Term, *, is_count: bool) -> list[Relation]:
    """A sign, or that a count is not tiny. A bound such as x <= 1 would hide a wrong power."""
    signs = [Relation(symbol, ">=", ZERO), Relation(symbol, ">", ZERO)]
    counts = [Relation(symbol, ">=", least) for least in (ZERO, ONE, TWO)]
    return counts if is_count else signs
