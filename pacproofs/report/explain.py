"""A proof in a few lines of ordinary mathematics, from the replay of its certificate."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pacproofs.audit.results import StepResult
from pacproofs.kernel.certificates import replay
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.signs import NULL
from pacproofs.kernel.terms import ZERO, Refused, Term, substitute
from pacproofs.kernel.theorems import Theorem
from pacproofs.outcome import Verdict
from pacproofs.report.findings import Row, witness_phrase
from pacproofs.report.phrases import Phrase, Piece, as_text, counted, joined
from pacproofs.report.statements import familiar, statement
from pacproofs.report.wording import tell
from pacproofs.report.wording.told import Subproof, is_routine, length

MOST_LINES = 9
"""A longer proof is told to a smaller depth."""

_DEEPEST, _LONGEST_RUN = 5, 5

_Run = tuple[list[Phrase], Sequence[Subproof], Proof | None]
"""The words of some rules, the parts of the last, and the proof that is left."""


def explain(certificate: Mapping[str, Any]) -> list[str]:
    """The lines of the proof, indented by their depth. Raises `Refused` if it does not replay."""
    return ["  " * row.depth + as_text(row.phrase) for row in outline(replay(certificate))]


def proof_rows(step: StepResult) -> list[Row]:
    """The proof of a step or, if it fails, of its first repair. Empty without a certificate."""
    repairs = (repair.certificate for repair in step.repairs if repair.certificate)
    own = step.verdict in (Verdict.PROVED, Verdict.VACUOUS)
    certificate = step.outcome.certificate if own else next(repairs, None)
    if certificate is None:
        return []
    try:
        first, *rest = outline(replay(certificate))
    except Refused as refusal:
        return [Row("proof", [f"the certificate does not replay: {refusal}"])]
    if own:
        return [first._replace(label="proof"), *rest]
    return [
        Row("proof", ["of the repair:"]),
        *(r._replace(depth=r.depth + 1) for r in (first, *rest)),
    ]


def outline(theorem: Theorem) -> list[Row]:
    if theorem.witness is not None:
        at = witness_phrase(theorem.claim, theorem.witness, theorem.finding.model)
        return [Row("", ["by evaluation" + " at " * bool(at), *at])]
    # The goals of the links come last, after those that only say that the claim has a value.
    links = theorem.claim.links if theorem.verdict == "proved" else theorem.claim.links[:1]
    proofs = theorem.proofs[-len(links) :]
    parts = [Subproof([link] * (len(links) > 1), p) for link, p in zip(links, proofs, strict=True)]
    for room in range(_DEEPEST, -1, -1):
        rows = [row for part in parts for row in _lines(part.lead, part.proof, 0, room)]
        if len(rows) <= MOST_LINES:
            break
    return rows


def _lines(lead: Phrase, proof: Proof, depth: int, room: int) -> Iterator[Row]:
    """One line for a run of rules, then its parts below it, for as many levels as there is room."""
    meanings: dict[str, Term] = {}
    for row in _rows(_run(proof, meanings), lead, depth, room):
        yield row._replace(phrase=[_with_meanings(piece, meanings) for piece in row.phrase])


def _with_meanings(piece: Piece, meanings: Mapping[str, Term]) -> Piece:
    if isinstance(piece, Relation):
        return piece.substitute(meanings)
    return substitute(piece, meanings) if isinstance(piece, Term) else piece


def _rows(run: _Run, lead: Phrase, depth: int, room: int) -> Iterator[Row]:
    clauses, parts, rest = run
    if not (parts and room):
        if parts or rest:
            more = sum(map(length, filter(None, (*(part.proof for part in parts), rest))))
            clauses += [[f"{counted(more, 'more step')} in the certificate"]] if more else []
        yield Row("", _sentence(lead, clauses or [["by cases"]]), depth)
        return
    heading = bool(lead or clauses)
    if heading:
        yield Row("", _sentence(lead, clauses), depth)
    for part in parts:
        yield from _lines(part.lead, part.proof, depth + heading, room - 1)
    if rest:
        yield from _lines(["then"], rest, depth + heading, room - 1)


def _run(proof: Proof, meanings: dict[str, Term]) -> _Run:
    """The rules that follow each other, up to one that has parts. They may add to `meanings`."""
    clauses: list[Phrase] = []
    changed = False
    while True:
        told = tell(proof)
        meanings |= {name: familiar(term) for term, name in told.meanings}
        # After several changes of form, only the last is shown.
        if changed and (told.words or told.parts) and not told.restates:
            changed, (_, term, signs) = False, proof.goal
            if term is not ZERO and (signs != NULL or not is_routine(proof)):
                clauses.append(
                    ["it is enough that ", *statement(term, signs, "a longer form holds")]
                )
        clauses += [told.words] if told.words else []
        changed |= told.restates
        if told.parts or not told.then or (len(clauses) >= _LONGEST_RUN and told.then.rule):
            return clauses, told.parts, told.then
        proof = told.then


def _sentence(lead: Phrase, clauses: list[Phrase]) -> Phrase:
    return [*lead, ": " * bool(lead), *joined(clauses, "; ")]
