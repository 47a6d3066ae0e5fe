"""Asking how far the range of a claim can go, and how tight a constant can be."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from pacproofs.audit.options import Options
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.terms import Term, subterms, variable
from pacproofs.notation.inspection import is_number, sides
from pacproofs.notation.printing import plain
from pacproofs.workers.pool import Lost, Workers

if TYPE_CHECKING:
    from pacproofs.repair.variants import Repair


@dataclass(frozen=True)
class Question:
    claim: Claim
    subject: Term
    """A variable or a number."""
    about_range: bool

    def __post_init__(self) -> None:
        if self.about_range:
            found = self.subject.name in self.claim.variables
        else:
            parts = subterms(*sides(self.claim.links + self.claim.where), under_binders=True)
            found = any(_alike(self.subject, part) for part in parts)
        if not found:
            kind = "a variable of" if self.about_range else "in"
            raise ValueError(f"{plain(self.subject)} is not {kind} the claim")

    def __str__(self) -> str:
        return f"{'the range of' if self.about_range else 'the constant'} {plain(self.subject)}"


def natural_questions(claim: Claim) -> list[Question]:
    """On each variable that a hypothesis limits, and each number but 0 and exponents."""
    limited = sorted({name for relation in claim.where for name in relation.free})
    parts = list(subterms(*sides(claim.links), under_binders=True))
    operands = [arg for part in parts for arg in part.args[: 1 if part.op == "pow" else None]]
    candidates = dict.fromkeys([*sides(claim.links), *operands])
    numbers = [term for term in candidates if is_number(term) and term.value != 0]
    return [
        *(Question(claim, variable(name), about_range=True) for name in limited),
        *(Question(claim, number, about_range=False) for number in numbers),
    ]


def answers(
    questions: Iterable[Question], workers: Workers, options: Options
) -> Iterator[tuple[Question, Repair | Lost | None]]:
    """Each question with the sharpest variant that was proved, if any was."""
    return workers.map(partial(_answer, options=options), questions, options.timeout)


def _answer(question: Question, options: Options) -> Repair | None:
    from pacproofs.repair.tightening import best_constant
    from pacproofs.repair.widening import widest_range

    claim, subject = question.claim, question.subject
    seconds, certify = options.soft_limit, options.certify
    if question.about_range:
        return widest_range(claim, subject.name, seconds=seconds, certify=certify)
    return best_constant(claim, subject, seconds=seconds, certify=certify)


def _alike(first: Term, second: Term) -> bool:
    return first is second or (
        is_number(first) and is_number(second) and first.value == second.value
    )
