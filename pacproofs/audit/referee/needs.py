"""The one condition, if there is one, for want of which a step does not follow."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from pacproofs.audit.referee.remarks import Need
from pacproofs.audit.referee.slips import Examination, holds_on
from pacproofs.documents.surroundings import Condition, Origin, Place
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.propositions import as_proposition
from pacproofs.kernel.terms import ONE, TWO, ZERO, Term, subterms
from pacproofs.notation.printing import latex

MOST_PROOFS = 2


def missing_condition(examination: Examination, place: Place) -> Need | None:
    """A range of one symbol, of the kind that authors leave unsaid, with which the step follows."""
    inquiry, link = examination.inquiry, examination.link
    for bound in islice(_plausible_bounds(examination), MOST_PROOFS):
        condition = Condition(as_proposition(bound), Origin.DECLARED, place)
        premises = replace(inquiry.premises, conditions=(condition, *inquiry.premises.conditions))
        found = replace(inquiry, premises=premises).of([link])
        if found.follows and condition in found.used:
            return Need("condition", condition.proposition, f"assume {latex(bound)}")
    return None


def _plausible_bounds(examination: Examination) -> Iterator[Relation]:
    link, failing = examination.link, examination.failing
    for symbol in _symbols(link) if failing else ():
        if symbol in (link.left, link.right):  # to bound a whole side would beg the question
            continue
        for bound in _usual_bounds(symbol):
            if not holds_on(failing, [bound]) and _leaves_room(examination, bound):
                yield bound


def _leaves_room(examination: Examination, bound: Relation) -> bool:
    """A bound that leaves a symbol one value, or none, would only hide what is wrong."""
    inside = [each for each in examination.examples if holds_on([each], [bound])]
    return len({example.value(bound.left) for example in inside}) > 1


def _symbols(link: Relation) -> list[Term]:
    parts = subterms(link.left, link.right)
    return [t for t in parts if t.op in ("variable", "call") and t.sort.kind in ("real", "integer")]


def _usual_bounds(symbol: Term) -> list[Relation]:
    """The weakest come first. That a quantity is small or negative is no usual range."""
    lower = [Relation(symbol, ">=", ZERO), Relation(symbol, ">", ZERO)]
    lower += [Relation(symbol, ">=", ONE), Relation(symbol, ">=", TWO)]
    return [*lower, Relation(symbol, "<=", ONE), Relation(symbol, "<=", ONE / 2)]
