"""The outcomes of searches. A proof or a counterexample comes back only by way of the kernel."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from pacproofs.cache import Answers, in_use
from pacproofs.cache.fingerprints import fingerprint
from pacproofs.kernel.certificates import claim_data, read_claim_data, replay
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.goals import require
from pacproofs.kernel.terms import Refused
from pacproofs.outcome import Outcome, Verdict

_UNSETTLED = (Verdict.TESTED, Verdict.GAP, Verdict.ERROR)


def recalled(
    entries: Answers,
    claim: Claim,
    manner: object,
    search: Callable[[], Outcome],
    deadline: float | None,
) -> Outcome:
    """The outcome of a search that gives certificates. `manner` is all else that it depends on.

    Searches are budgeted by work, so they repeat, unless the deadline has cut them short.
    """
    question = fingerprint((claim, manner))
    if entry := entries.get(question):
        with suppress(Refused):
            return _replayed(claim, entry)
    outcome = search()
    if deadline is None or monotonic() < deadline:
        entries.put(question, _entry(outcome))
    return outcome


def noted(question: object, answer: Callable[[], str]) -> str:
    """For an answer that only steers a search, and so has nothing to replay."""
    entries = in_use.get()
    if entries is None:
        return answer()
    asked = fingerprint(question)
    known: str | None = entries.get(asked)
    if known is None:
        entries.put(asked, known := answer())
    return known


def _entry(outcome: Outcome) -> dict[str, Any]:
    values = tuple(term for pair in outcome.values for term in pair)
    return {
        "verdict": outcome.verdict,
        "link": outcome.link,
        "message": outcome.message,
        "certificate": outcome.certificate,
        "fault": claim_data(Claim((), premises=(outcome.fault,) if outcome.fault else ())),
        "values": claim_data(Claim((), premises=values)),
    }


def _replayed(claim: Claim, entry: Mapping[str, Any]) -> Outcome:
    if entry["verdict"] in _UNSETTLED:
        terms = read_claim_data(entry["values"]).premises
        values = tuple(zip(terms[::2], terms[1::2], strict=True))
        verdict = Verdict(entry["verdict"])
        return Outcome(verdict, link=entry["link"], message=entry["message"], values=values)
    theorem = replay(entry["certificate"])
    used = theorem.claim.premises
    is_failure = theorem.witness is not None
    posed = claim if is_failure else replace(claim, premises=used)
    require(theorem.claim == posed and set(used) <= set(claim.premises), "it is another claim")
    fault = next(iter(read_claim_data(entry["fault"]).premises), None)
    return Outcome.of(theorem, entry["certificate"], fault)
