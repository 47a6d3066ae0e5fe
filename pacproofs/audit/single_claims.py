"""Checking single claims, and streams of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter

from pacproofs.audit.options import Options
from pacproofs.audit.repairs import found_repairs, interrupted, repair_limit
from pacproofs.audit.results import StepResult
from pacproofs.hints import Hint
from pacproofs.kernel.claims import Claim
from pacproofs.notation import plain
from pacproofs.notation.errors import NotationError
from pacproofs.notation.printing import pretty
from pacproofs.notation.typos import slips
from pacproofs.outcome import Outcome, Verdict
from pacproofs.workers.pool import Done, Lost, Workers, checkpoint


@dataclass(frozen=True)
class Request:
    """A claim to check. If it is text, it is read in the worker."""

    id: str
    claim: str | Claim = ""
    where: Sequence[str] = ()
    integers: Sequence[str] = ()
    latex: bool = False
    hints: tuple[Hint, ...] = ()
    error: str = ""
    """Why the request is malformed, if it is."""
    sympy_sums: bool = False
    """Whether it has a sum or a product from sympy, whose range must not be reversed."""


def check_claims(
    requests: Iterable[Request], workers: Workers, options: Options
) -> Iterator[StepResult]:
    """The result of each request, in order, as soon as it is known."""
    tasks = (Done(_error(r, r.error)) if r.error else r for r in requests)
    for request, result in workers.map(
        partial(check_claim, options=options), tasks, options.timeout
    ):
        yield _lost(request, result) if isinstance(result, Lost) else result


def check_claim(request: Request, options: Options) -> StepResult:
    """In this process, and so with no protection from a hang inside FLINT."""
    from pacproofs.settle import settle

    start = perf_counter()
    try:
        claim = _read(request)
    except NotationError as error:
        return _unreadable(request, error)
    if request.sympy_sums:
        from pacproofs.audit.reversed_sums import missing_range

        if missing := missing_range(claim):
            return replace(_error(request, missing), claim=claim)
    outcome = settle(claim, request.hints, seconds=options.soft_limit, certify=options.certify)
    if outcome.verdict is Verdict.GAP:
        outcome = _not_settled(outcome)
    elif outcome.verdict is Verdict.PROVED and claim.premises:
        claim = replace(claim, premises=outcome.premises)
    notes = () if outcome.verdict is Verdict.PROVED else tuple(slips(claim))
    result = StepResult(request.id, outcome, claim, perf_counter() - start, notes=notes)
    if options.repair and outcome.witness is not None:
        checkpoint(result, repair_limit(options))
        repairs = found_repairs(claim, outcome, options, request.sympy_sums)
        result = replace(result, repairs=repairs, seconds=perf_counter() - start)
    return result


def _not_settled(gap: Outcome) -> Outcome:
    """A claim on its own has no steps that could be missing, and the values are no model."""
    values = ", ".join(f"{pretty(term)} = {pretty(value)}" for term, value in gap.values)
    message = f"no proof and no counterexample was found; nothing that was tried rules out {values}"
    return Outcome(Verdict.TESTED, message=message)


def _read(request: Request) -> Claim:
    if isinstance(request.claim, Claim):
        return request.claim
    if request.latex:
        from pacproofs.notation import latex

        return latex.read_claim(request.claim, request.where, request.integers)
    return plain.read_claim(request.claim, request.where, request.integers)


def _error(request: Request, message: str) -> StepResult:
    text = request.claim if isinstance(request.claim, str) else ""
    return StepResult(request.id, Outcome(Verdict.ERROR, message=message), text=text)


def _unreadable(request: Request, error: NotationError) -> StepResult:
    """Sound LaTeX that states no checkable relation is `unread`, as it is in a manuscript."""
    result = _error(request, str(error))
    if request.latex and error.cause not in ("syntax", "too large"):
        advice = r"; for a product, write \cdot" * (error.cause == "product or function")
        return replace(result, outcome=Outcome(Verdict.UNREAD, message=f"{error}{advice}"))
    return result


def _lost(request: Request, lost: Lost) -> StepResult:
    if lost.partial:
        return interrupted(lost.partial, lost)
    outcome = Outcome(Verdict.TESTED, message=lost.cause)
    try:
        # The readers' limits keep this quick. Only a worker that crashed may have failed in it.
        claim = _read(request) if lost.timed_out else None
    except NotationError as error:
        return _unreadable(request, error)
    return replace(_error(request, ""), outcome=outcome, claim=claim, seconds=lost.seconds)
