"""The standing of a numbered result, and the words for it, from the records of its steps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from pacproofs.audit.graph import ResultSteps
from pacproofs.audit.records import Record, Records, union
from pacproofs.audit.results import UNSETTLED, NumberedResult, Standing, StepResult
from pacproofs.kernel.claims import Relation
from pacproofs.notation.printing import pretty
from pacproofs.outcome import Verdict

_FORMULA_ONLY = "says more in words, and only its formula was checked"


def numbered_result(block: ResultSteps, records: Records) -> NumberedResult:
    """`records` holds all the steps of the block."""
    statements = [records[at] for at in block.statements]
    below = _unproved_below(block, records)
    premises = _in_order(union(record.unproved_premises for record in statements), records)
    assumed = tuple(step.id for step in below if step.is_assumed)
    standing = _standing(statements)
    return NumberedResult(
        statements[0].result.paper,
        statements[0].result.result,
        standing,
        _summary(standing, statements, below, block.says_more),
        tuple(record.result.id for record in statements),
        assumed=assumed,
        tested=tuple(step.id for step in below if _is_not_settled(step)),
        failed=tuple(step.id for step in below if step.is_flagged and not step.may_be_ocr),
        repaired=tuple(s.id for s in premises if s.has_recorded_repair and not s.may_be_ocr),
        may_be_ocr=tuple(step.id for step in below if step.may_be_ocr),
        extra=_hypotheses_of_repairs(statements),
        formula_only=block.says_more and standing is not Standing.UNCHECKED,
        failing_premises=tuple(step.id for step in _failing_premises(statements, records)),
        false_as_printed=any(each.is_false and not each.result.may_be_ocr for each in statements),
    )


def effects(
    block: ResultSteps, result: NumberedResult, records: Records
) -> Iterator[tuple[str, str]]:
    """The id of each failing step under a result, with a sentence on what becomes of the result."""
    statements = [records[at] for at in block.statements]
    for step in _failing_premises(statements, records):
        yield step.id, f"{result.name} {_effect(step, result, statements)}"


def _failing_premises(statements: Sequence[Record], records: Records) -> list[StepResult]:
    """A step of a proof that the statement does without is not among them."""
    below = _in_order(union(record.unproved_below for record in statements), records)
    return [step for step in below if step.is_flagged]


def _is_not_settled(step: StepResult) -> bool:
    is_open = step.verdict in (*UNSETTLED, Verdict.ERROR, Verdict.GAP)
    return is_open and not step.is_flagged


def _unproved_below(block: ResultSteps, records: Records) -> list[StepResult]:
    return _in_order(union(records[at].unproved_below for at in block.steps), records)


def _in_order(positions: Iterable[int], records: Records) -> list[StepResult]:
    return [records[at].result for at in sorted(positions)]


def _hypotheses_of_repairs(statements: Sequence[Record]) -> tuple[Relation, ...]:
    facts = [record.fact for record in statements if record.fact]
    return tuple(dict.fromkeys(hypothesis for fact in facts for hypothesis in fact.extra))


def _standing(statements: Sequence[Record]) -> Standing:
    """A result with several statements stands as the worst of them does."""
    if all(_is_unread(record.result) for record in statements):
        return Standing.UNCHECKED
    return max(map(_standing_of_statement, statements), key=list(Standing).index)


def _is_unread(step: StepResult) -> bool:
    return step.verdict is Verdict.UNREAD and step.claim is None


def _standing_of_statement(record: Record) -> Standing:
    if not record.is_established:
        return Standing.FALSE if record.is_false else Standing.OPEN
    if not record.is_unrepaired:
        return Standing.REPAIRED
    if record.result.added_conditions:
        return Standing.OPEN
    return Standing.ASSUMED if record.result.verdict is Verdict.ASSUMED else Standing.HOLDS


def _summary(
    standing: Standing, statements: Sequence[Record], below: Sequence[StepResult], says_more: bool
) -> str:
    """The rest of a sentence that begins with the name of the result."""
    match standing:
        case Standing.HOLDS:
            assumptions = sum(step.is_assumed for step in below)
            words = _holds_if(assumptions) if assumptions else "is proved"
            return f"{_FORMULA_ONLY}: that {words}" if says_more else words
        case Standing.ASSUMED:
            is_whole = all(record.result.is_assumed for record in statements)
            return "is taken on trust" if is_whole else "is in part taken on trust"
        case Standing.REPAIRED:
            words = _repaired_summary(statements)
            return f"{words}; it {_FORMULA_ONLY}" if says_more else words
        case Standing.OPEN:
            return _open_summary(statements, below)
        case Standing.FALSE:
            return "is false as printed"
        case Standing.UNCHECKED:
            return "has no formula that was read"


def _holds_if(assumptions: int) -> str:
    if assumptions == 1:
        return "holds if 1 assumed step does"
    return f"holds if {assumptions} assumed steps do"


def _open_summary(statements: Sequence[Record], below: Sequence[StepResult]) -> str:
    results = [record.result for record in statements]
    verdicts = {result.verdict for result in results}
    if Verdict.SUSPECT in verdicts:
        return "is not established, and its statement is suspect"
    for result in results:
        if result.remarks and result.remarks.needs and result.remarks.needs.line:
            return f"is not established as printed; {result.message}"
    if any(step.verdict is Verdict.SUSPECT and not step.dismissed for step in below):
        return "is not established, and a step of its proof is suspect"
    if verdicts - {Verdict.PROVED} == {Verdict.FOLLOWS}:
        return f"is not established; it follows from {_unsure_grounds(results)}"
    if not all(record.is_established and record.is_unrepaired for record in statements):
        return "is not established"
    is_assumed = any(record.result.is_assumed for record in statements)
    grounds = "is taken on trust" if is_assumed else "follows"
    return f"is not established as printed; it {grounds} {_given_added_conditions(statements)}"


def _unsure_grounds(statements: Sequence[StepResult]) -> str:
    remarks = [result.remarks for result in statements if result.remarks]
    premises = [premise for each in remarks for premise in each.premises]
    lines = sorted({premise.place.line for premise in premises if premise.step})
    grounds = [f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"] if lines else []
    unsure = [each for each in premises if not each.step and not each.origin.is_certain]
    grounds += [pretty(premise.proposition) for premise in unsure]
    guesses = {guess.text for each in remarks for guess in each.guesses if not guess.safe}
    if len(guesses) > 1:
        grounds.append(f"{len(guesses)} guesses in the reading")
    elif guesses:
        grounds.append(f"the guess that {guesses.pop()}")
    return ", ".join(dict.fromkeys(grounds)) or "premises that are not certain"


def _given_added_conditions(statements: Sequence[Record]) -> str:
    conditions = (text for record in statements for text in record.result.added_conditions)
    listed = ", ".join(dict.fromkeys(conditions))
    return f"given {listed}, which the statement does not say" if listed else ""


def _repaired_summary(statements: Sequence[Record]) -> str:
    repaired = [record for record in statements if not record.is_unrepaired]
    changes = "; ".join(dict.fromkeys(words for r in repaired for words in _changes(r.result)))
    if conditions := _given_added_conditions(statements):
        changes += f", {conditions}"
    false = [record.result for record in repaired if record.is_false]
    if not false:
        return f"{changes}; the rest of what is printed is not established"
    if all(step.may_be_ocr for step in false):
        return f"fails as it was read, which may be OCR damage; {changes}"
    return f"is false as printed; {changes}"


def _changes(statement: StepResult) -> list[str]:
    """How a repaired statement holds: as its erratum says, or under what it has inherited."""
    if statement.has_recorded_repair:
        changes = [repair.description for repair in statement.repairs if repair.recorded]
    else:
        changes = [f"holds for {', '.join(map(pretty, statement.inherited))}"]
    return [f"{words} (assumed)" for words in changes] if statement.is_assumed else changes


def _effect(step: StepResult, result: NumberedResult, statements: Sequence[Record]) -> str:
    """What a failing step does to a result above it."""
    if result.standing is not Standing.HOLDS:
        return result.summary
    words = "still holds if its assumptions do" if result.assumed else "still holds"
    closed = ", ".join(pretty(part) for record in statements for part in record.closed)
    if closed and _is_repaired_by_narrowing(step):
        words += f": for {closed} it is proved by another argument"
    return f"{_FORMULA_ONLY}: that {words}" if result.formula_only else words


def _is_repaired_by_narrowing(step: StepResult) -> bool:
    formulas = [repair.claim.links for repair in step.repairs if repair.claim]
    return step.claim is not None and step.claim.links in formulas
