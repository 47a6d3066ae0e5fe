"""Facts that hold for all values: what they say, and their use at some values."""

from __future__ import annotations

from pacproofs.kernel.binders import body_at
from pacproofs.kernel.propositions import COMPARISONS, conjuncts, facts_of
from pacproofs.kernel.signs import Fact
from pacproofs.kernel.terms import Term, fresh
from pacproofs.prover.moves.lessons import Lesson


def opened(statement: Term, taken: frozenset[str]) -> tuple[list[Term], list[Fact]]:
    """New variables for those of a general fact, and what it says of numbers at them."""
    unknowns: list[Term] = []
    while statement.op == "ForAll":
        unknowns.append(fresh("x", taken, statement.args[1].sort))
        statement, taken = body_at(statement, unknowns[-1]), taken | unknowns[-1].free
    parts = [part for part in conjuncts(statement) if part.op in COMPARISONS]
    return unknowns, [f for part in parts if part.args[0].sort.is_scalar for f in facts_of(part)]


def specialised(statement: Term, values: tuple[Term, ...], lesson: Lesson) -> None:
    lesson.apply("specialise", statement, values)
    lesson.conclude()
