"""One JSON object for each step. Its formulas are in plain notation, which `prove` reads."""

from __future__ import annotations

import json
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pacproofs.audit.referee.remarks import Remarks
from pacproofs.audit.results import FAILING, NumberedResult, StepRepair, StepResult
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.terms import Term
from pacproofs.notation.errors import NotationError
from pacproofs.notation.printing import plain
from pacproofs.notation.readback import declarations, in_notation

# Printing is most of the cost of a line, and neighbouring steps share their hypotheses.
_hypothesis = lru_cache(maxsize=512)(plain)


def json_line(step: StepResult) -> str:
    """The line of a step, in ASCII and without its newline."""
    outcome = step.outcome
    said = _claim(step.claim, step.facts) if step.paper else _self_contained(step.claim)
    if step.remarks and step.remarks.restates and said["claim"] not in said["where"]:
        said["where"].append(said["claim"])  # it is an instance of a premise, at the same letters
    record = {"id": step.id, "verdict": outcome.verdict, **said}
    if outcome.witness is not None:
        record["witness"] = {name: plain(outcome.witness[name]) for name in sorted(outcome.witness)}
    elif outcome.values:
        record["witness"] = {plain(term): plain(value) for term, value in outcome.values}
    if outcome.model is not None and step.claim is not None:
        from pacproofs.report.models import described

        record["model"] = described(step.claim, outcome.point, outcome.model)
    record["seconds"] = round(step.seconds, 6)
    if step.paper:
        record.update(paper=step.paper, file=step.file, line=step.line, rests_on=step.rests_on)
    where_they_apply = {
        "result": step.result,
        "label": step.label,
        "text": step.text,
        **_standing(step.states),
        "added_conditions": step.added_conditions,
        "erratum": outcome.verdict in FAILING and step.erratum,
        "erratum_fault": step.erratum_fault,
        "dismissed": step.dismissed,
        "may_be_ocr": step.may_be_ocr,
        "repairs": [_repair(repair) for repair in step.repairs if not repair.assumed],
        "assumed_repairs": [_repair(repair) for repair in step.repairs if repair.assumed],
        "message": outcome.message,
        "fault": outcome.fault and plain(outcome.fault),
        "cause": step.cause,
        "assumed": step.assumed,
        "evidence": step.evidence,
        "instance": dict(step.instance),
        "examples": step.examples,
        "quantities": {name: plain(term) for name, term in step.quantities},
        "cases": [_claim(case.claim, case.claim.premises) for case in step.cases],
        "notes": step.notes,
    }
    where_they_apply.update(_remarks(step.remarks) if step.remarks else {})
    record.update((key, value) for key, value in where_they_apply.items() if value)
    return json.dumps(record)


def _remarks(remarks: Remarks) -> dict[str, Any]:
    premises = [
        {
            "formula": _hypothesis(each.proposition),
            "file": each.place.file,
            "line": each.place.line,
            "read_as": each.origin,
            **({"step": each.step} if each.step else {}),
        }
        for each in remarks.premises
    ]
    record: dict[str, Any] = {
        "source": remarks.source,
        "premises": premises,
        "restates": remarks.restates,
        "guesses": [{"guess": each.text, "comment": each.declaration} for each in remarks.guesses],
    }
    if needs := remarks.needs:
        condition = {"condition": plain(needs.condition)} if needs.condition else {}
        comment = {"comment": needs.comment} if needs.comment else {}
        line = {"line": needs.line} if needs.line else {}
        carried = {"claim": plain(needs.edited)} if needs.edited else {}
        record["needs"] = {"kind": needs.kind, **condition, **comment, **line, **carried}
    if suspicion := remarks.suspicion:
        edited = (
            {"edit": suspicion.edit, "claim": plain(suspicion.edited)} if suspicion.edited else {}
        )
        record["suspicion"] = {"evidence": suspicion.evidence, **edited}
    return record


def _standing(result: NumberedResult | None) -> dict[str, Any]:
    if result is None:
        return {}
    return {
        "standing": result.standing,
        "summary": result.summary,
        "assumes": result.assumed,
        "formula_only": result.formula_only,
    }


def _claim(claim: Claim | None, facts: tuple[Term, ...] = ()) -> dict[str, Any]:
    if claim is None:
        return {"claim": "", "where": [], "integers": []}
    return {
        "claim": plain(claim.links),
        "where": [*map(_hypothesis, claim.where), *map(_hypothesis, facts)],
        "integers": sorted(claim.integers),
    }


def _self_contained(claim: Claim | None) -> dict[str, Any]:
    """With the declarations and the premises among the hypotheses, so that it reads back."""
    if claim is None or not claim.opaque:
        return _claim(claim)
    with suppress(NotationError):
        claim, _ = in_notation(claim, {})
        record = _claim(claim)
        given = [*declarations(claim), *record["where"], *map(plain, claim.premises)]
        return {**record, "where": given}
    return _claim(claim)


def _repair(repair: StepRepair) -> dict[str, Any]:
    facts = repair.claim.premises if repair.claim else ()
    record = {**_claim(repair.claim, facts), "description": repair.description}
    record["recorded"] = repair.recorded
    return {**record, "assumed": repair.assumed} if repair.assumed else record
