"""A goal in plain notation, for the message that says where a proof got stuck."""

from __future__ import annotations

from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import Fact
from pacproofs.notation.comparisons import COMPARISONS, as_relation
from pacproofs.notation.printing import plain

LONGEST = 400
"""In characters."""


def _as_text(fact: Fact) -> str:
    if fact.signs not in COMPARISONS:
        return f"{plain(fact.term)} has no value" if fact.term.args else "a contradiction"
    if fact.term.op == "finite":
        return f"{plain(fact.term.args[0])} has a value"
    return plain(as_relation(*fact))


def describe(goal: Goal) -> str:
    facts = ", ".join(map(_as_text, goal.context.facts))
    text = _as_text(Fact(goal.term, goal.signs)) + (f" where {facts}" if facts else "")
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}..."
