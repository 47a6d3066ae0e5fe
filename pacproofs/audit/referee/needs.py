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
from pacproofs.numeric.evaluate import Status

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
    link, integers = examination.link, examination.inquiry.premises.integers
    symbols = _symbols(link)
    if not symbols or not examination.failing or not examination.meets_all_premises:
        return
    for symbol in symbols:
        for bound in _usual_bounds(symbol, is_count=symbol.name in integers):
            is_enough = Status.HOLDS not in examination.statuses(bound, examination.failing)
            if is_enough and _leaves_room(examination, bound):
                yield bound


def _leaves_room(examination: Examination, bound: Relation) -> bool:
    """A bound that leaves a symbol one value, or none, would only hide what is wrong."""
    inside = examination.having(Status.HOLDS, bound, examination.examples)
    return len(set(examination.values(bound.left, inside))) > 1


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
