"""A goal in plain notation, for the message that says where a proof got stuck."""

from __future__ import annotations

from pacproofs.kernel.algebra import add, coefficient, negate, summands
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import SIGNS_OF, Fact
from pacproofs.notation.printing import plain

LONGEST = 400
_RELATIONS = {signs: op for op, signs in SIGNS_OF.items()}


def as_text(fact: Fact) -> str:
    if fact.signs not in _RELATIONS:
        return f"{plain(fact.term)} has no value" if fact.term.args else "a contradiction"
    if fact.term.op == "finite":
        return f"{plain(fact.term.args[0])} has a value"
    left = [part for part in summands(fact.term) if coefficient(part)[0] > 0]
    right = [negate(part) for part in summands(fact.term) if part not in left]
    return plain(Relation(add(*left), _RELATIONS[fact.signs], add(*right)))  # type: ignore[arg-type]


def describe(goal: Goal) -> str:
    facts = ", ".join(map(as_text, goal.context.facts))
    text = as_text(Fact(goal.term, goal.signs)) + (f" where {facts}" if facts else "")
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}..."
