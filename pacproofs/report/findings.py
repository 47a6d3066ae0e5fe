"""What the reports say about one step, in words that an author can act on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pacproofs.audit.results import FAILING, StepRepair, StepResult
from pacproofs.documents.occurrences import put
from pacproofs.kernel.claims import Claim, Point, Relation
from pacproofs.kernel.models import Model
from pacproofs.kernel.terms import variable
from pacproofs.notation.concepts import CHANCE, OUTCOME
from pacproofs.notation.inspection import with_values
from pacproofs.outcome import Outcome, Verdict
from pacproofs.report.phrases import (
    Phrase,
    Verbatim,
    claim_phrase,
    counted,
    listed,
    point_phrase,
    range_phrase,
)

MOST_REASONS = 3
MEANINGS = {
    Verdict.PROVED: "defined and true on its whole range",
    Verdict.FOLLOWS: "follows from premises that were read from the text, and are not certain",
    Verdict.SUSPECT: "there is evidence of a slip, though not all the context is certain",
    Verdict.REFUTED: "false at an allowed point",
    Verdict.UNDEFINED: "has no value at an allowed point",
    Verdict.VACUOUS: "the hypotheses contradict each other",
    Verdict.GAP: "does not follow from what is stated",
    Verdict.TESTED: "neither proved nor refuted",
    Verdict.ASSUMED: "vouched for or cited, and not proved here",
    Verdict.UNREAD: "not read as a relation that can be checked",
    Verdict.ERROR: "the input could not be used",
}


class Row(NamedTuple):
    label: str
    phrase: Phrase
    depth: int = 0
    """How far a line of a proof is indented."""


def is_finding(step: StepResult) -> bool:
    return step.is_flagged or step.verdict is Verdict.ERROR or bool(step.erratum_fault)


def is_mere_gap(step: StepResult) -> bool:
    """Whether it does not follow, and yet no instance breaks it."""
    return step.verdict is Verdict.GAP and not step.instance


def is_met_hypothesis(step: StepResult) -> bool:
    """Whether the step only says that a cited lemma applies, and it does."""
    return bool(step.serves) and step.verdict is Verdict.PROVED


def findings(steps: Iterable[StepResult]) -> list[StepResult]:
    """The steps that something is wrong with: errors, then new failures, then recorded errata."""
    found = (step for step in steps if is_finding(step) and not step.may_be_ocr)
    return sorted(found, key=lambda step: (2, 1, 0, 3).index(step.status))


def failures(steps: Iterable[StepResult]) -> list[StepResult]:
    """The findings that something speaks against, with the suspects last."""
    found = (step for step in findings(steps) if not is_mere_gap(step))
    return sorted(found, key=lambda step: step.verdict is Verdict.SUSPECT)


def gaps(steps: Iterable[StepResult]) -> list[StepResult]:
    """The other findings, which only lack an argument."""
    return [step for step in findings(steps) if is_mere_gap(step)]


def possible_ocr_damage(steps: Iterable[StepResult]) -> list[StepResult]:
    """The failures that may not be the paper's, and so are not among the findings."""
    return [step for step in steps if step.may_be_ocr]


def others(steps: Sequence[StepResult], *verdicts: Verdict) -> list[StepResult]:
    """The steps that are not among the findings, for one of these verdicts after another."""
    rest = [step for step in steps if not is_finding(step)]
    return [step for verdict in verdicts for step in rest if step.verdict is verdict]


def name(step: StepResult, within: str = "") -> str:
    """Such as "Lemma 6: cone". The name of the result `within` goes without saying."""
    if not step.label or step.label == step.result:
        return ("statement" if step.standing and step.result == within else step.result) or (
            f"line {step.line}" if step.line else str(step.id)
        )
    return step.label if step.result in ("", within) else f"{step.result}: {step.label}"


def title(step: StepResult, with_paper: bool = True) -> str:
    return f"{step.paper}, {name(step)}" if with_paper and step.paper else name(step)


def remark(step: StepResult) -> str:
    if not step.erratum:
        return "dismissed" if step.dismissed else ""
    if step.may_be_ocr:
        return "may be OCR damage"
    return "recorded erratum" if step.confirmed_erratum else "recorded erratum does not hold"


def place(step: StepResult) -> str:
    return f"{step.file}:{step.line}" if step.line else step.file


def rows(step: StepResult, affects: Iterable[str] = ()) -> list[Row]:
    """All that is known of a step. `affects` are sentences on the results above it."""
    found = [*_checked(step), *_evidence(step), *_consequences(step, affects)]
    return [row for row in found if any(row.phrase)]


def gist(step: StepResult) -> Phrase:
    """The one row that best says what is wrong."""
    best = _first_rows(step, "but erratum cause repair at values why evidence")
    return best[0].phrase if best else [MEANINGS[step.verdict]]


def reasons(step: StepResult) -> list[Row]:
    """The few rows that say most of what is wrong, and of how to mend it."""
    why = "" if step.verdict is Verdict.SUSPECT and step.repairs else "why"
    return _first_rows(step, f"but at values cause repair {why} evidence")[:MOST_REASONS]


def _first_rows(step: StepResult, labels: str) -> list[Row]:
    first = {row.label: row for row in reversed(rows(step))}
    return [first[label] for label in labels.split() if label in first]


def brief(step: StepResult) -> Phrase:
    """What a step says, in one sentence, with its opaque quantities written out."""
    if step.claim is None:
        return text_phrase(step)
    meanings = dict(step.quantities)
    claim = with_values(step.claim, meanings)
    return claim_phrase(Claim(claim.links, claim.where, claim.integers.difference(meanings)))


def formula(step: StepResult) -> Phrase:
    """What a step says, as its author wrote it."""
    return [step.remarks.source] if step.remarks and step.remarks.source else brief(step)


def text_phrase(step: StepResult) -> Phrase:
    """The prose of a step, or its source."""
    source = step.verdict in (Verdict.UNREAD, Verdict.ERROR) or bool(step.remarks)
    return [Verbatim(step.text) if source and step.text else step.text]


def _checked(step: StepResult) -> Iterator[Row]:
    yield Row("text", text_phrase(step))
    if step.claim is not None:
        yield Row("claim", [step.claim.links])
        yield Row("for", range_phrase(step.claim))
    yield from (Row("from", [fact]) for fact in step.facts)
    meanings = (Relation(variable(letter), "==", term) for letter, term in step.quantities)
    yield Row("with", listed(meaning for meaning in meanings if _says_more(meaning)))
    for case in step.cases:
        yield Row("proved", claim_phrase(case.claim))


def _says_more(meaning: Relation) -> bool:
    letter, _, term = meaning
    return bool(term.args) or term.name != letter.name


def _evidence(step: StepResult) -> Iterator[Row]:
    yield _witness(step)
    if step.claim and step.outcome.witness is None and _is_compound(step.outcome):
        yield Row("model", witness_phrase(step.claim, step.outcome.point, step.outcome.model))
    yield from _premises(step)
    yield Row("cause", [step.cause])
    if "\n" in step.message:
        yield Row("why", [Verbatim(step.message)])
    elif step.message or (step.paper and step.verdict in (Verdict.VACUOUS, Verdict.GAP)):
        yield Row("why", [step.message or MEANINGS[step.verdict]])
    yield Row("assumed", [step.assumed])
    yield Row("evidence", [step.evidence])
    if step.examples and step.verdict not in FAILING:
        yield Row("evidence", [f"Hypothesis tried {counted(step.examples, 'example')}"])


def _premises(step: StepResult) -> Iterator[Row]:
    for premise in step.remarks.premises if step.remarks else ():
        if premise.proposition.args == (OUTCOME, CHANCE):
            continue  # that an outcome is one of the probability space goes without saying
        file, line = premise.place
        where = f"line {line}" if file == step.file else f"{file}:{line}"
        yield Row("from", [premise.proposition, f" ({where}: {premise.origin})"])
    for guess in step.remarks.guesses if step.remarks else ():
        yield Row("guess", [guess.text])


def _witness(step: StepResult) -> Row:
    witness, fault = step.outcome.witness, step.outcome.fault
    if witness is None or step.claim is None:
        return _gap_values(step)
    failure: Phrase
    model = step.outcome.model
    if fault is not None:
        failure = [fault, " has no value"]
    else:
        # Imported here, since a run in which all is proved has no use for the evaluator.
        from pacproofs.report.sides import compared

        link = step.claim.links[step.outcome.link]
        failure = [compared(link, witness, model)]
        if len(step.claim.links) > 1:
            failure = [link, " fails" + ", with " * any(failure), *failure]
    at = witness_phrase(step.claim, witness, model)
    return Row("at", [*at, ": " * any(failure), *failure]) if at else Row("values", failure)


def _gap_values(step: StepResult) -> Row:
    values = dict(step.outcome.values)
    at = listed(Relation(term, "==", value) for term, value in values.items())
    if not values or step.claim is None or step.outcome.fault:
        return Row("at", at)
    from pacproofs.report.sides import compared

    link = put(step.claim.links[step.outcome.link], values)
    sides = "" if link.free else compared(link, {})
    return Row("at", [*at, ": " * bool(sides), sides])


def _is_compound(gap: Outcome) -> bool:
    """Whether its model says more than its values do, as it does of a mean or a norm."""
    return bool(gap.model) and any(term.op not in ("variable", "call") for term, _ in gap.values)


def witness_phrase(claim: Claim, witness: Point, model: Model | None) -> Phrase:
    if model is None:
        return point_phrase(witness)
    from pacproofs.report.models import model_phrase

    return model_phrase(claim, witness, model)


def _consequences(step: StepResult, affects: Iterable[str]) -> Iterator[Row]:
    yield Row("erratum", [step.erratum])
    yield Row("reason", [step.dismissed])
    yield Row("but", [step.erratum_fault])
    for repair in step.repairs:
        yield repair_row(step, repair)
    for sentence in affects:
        yield Row("affects", [sentence])
    for note in step.notes:
        to_paste = note.startswith("% pacproofs:")
        yield Row("add", [Verbatim(note)]) if to_paste else Row("note", [note])


def repair_row(step: StepResult, repair: StepRepair) -> Row:
    return Row("sharper" if step.verdict is Verdict.PROVED else "repair", _repair(repair))


def _repair(repair: StepRepair) -> Phrase:
    grounds = f"assumed: {repair.assumed}" if repair.assumed else "proved"
    grounds = "; ".join(filter(None, (grounds, repair.evidence)))
    if repair.description or repair.claim is None:
        return [f"{repair.description} ({grounds})"]
    return [*claim_phrase(repair.claim), f" ({grounds})"]
