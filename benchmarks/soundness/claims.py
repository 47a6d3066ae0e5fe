"""Settle generated claims, and check each verdict against independent evaluation.

    python -m benchmarks.soundness.claims --count 100000

Each claim is settled at low effort, and its certificate is replayed. Each claim that is known to
fail somewhere is also given to the prover with sample guidance off, which must not prove it.
A wrong verdict or a crash fails the run.
"""

from __future__ import annotations

import argparse
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Sequence
from typing import Any

from benchmarks.soundness import generator, oracle
from pacproofs.kernel.certificates import replay
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.proofs import standard_precision
from pacproofs.kernel.terms import Refused
from pacproofs.kernel.theorems import truth
from pacproofs.notation.printing import plain
from pacproofs.prover.engine import Prover
from pacproofs.settle import settle

EFFORT, UNGUIDED_WORK = 0.02, 600
LONGEST_SECONDS = 3.0
CONTRADICTED_BY = {
    "proved": {"fails", "undefined"},
    "vacuous": {"fails", "undefined", "holds"},
    "refuted": {"holds", "undefined", "outside"},
    "undefined": {"holds", "fails", "outside"},
}


class WrongVerdict(Exception):
    pass


class Crash(Exception):
    """A fault of ours that `settle` caught, and passed on as an outcome."""


class _TooSlow(BaseException):
    pass


def is_proved_unguided(claim: Claim, work: int) -> bool:
    with standard_precision():
        try:
            return Prover(guided=False).prove_all(truth(claim), work) is not None
        except Refused:
            return False


def _evidence(claim: Claim, witness: Any, points: Sequence[oracle.Point]) -> set[str]:
    """How the claim fares at the witness or, with none, at the points."""
    try:
        at = points if witness is None else [{x: oracle.value(witness[x], {}) for x in witness}]
    except oracle.Unsure:
        return {"unsure"}
    return {oracle.status(claim, point) for point in at}


def contradiction(claim: Claim, verdict: str, witness: Any, points: Sequence[oracle.Point]) -> str:
    """What speaks against a verdict; empty if nothing does."""
    against = _evidence(claim, witness, points) & CONTRADICTED_BY.get(verdict, set())
    return f"{verdict}, but {sorted(against)} (witness: {witness})" if against else ""


def check(seed: int) -> list[str]:
    """What was seen of one claim. Raises WrongVerdict, and whatever the search raises."""
    claim, points = generator.claim(seed)
    outcome = settle(claim, effort=EFFORT, certify=True)
    verdict = str(outcome.verdict)
    if verdict == "error":
        raise Crash(outcome.message)
    if against := contradiction(claim, verdict, outcome.witness, points):
        raise WrongVerdict(against)
    if outcome.certificate and replay(outcome.certificate).claim != claim:
        raise WrongVerdict("the certificate is of another claim")
    evidence = _evidence(claim, outcome.witness, points)
    is_false = bool(evidence & {"fails", "undefined"})
    if is_false and is_proved_unguided(claim, UNGUIDED_WORK):
        raise WrongVerdict("proved without guidance, but false")
    unchecked = verdict in ("proved", "refuted", "undefined") and evidence <= {"unsure", "outside"}
    return [verdict, *["too close to check"] * unchecked, *["false, tried unguided"] * is_false]


def describe(seed: int) -> str:
    claim, _ = generator.claim(seed)
    where = [plain(relation) for relation in claim.where]
    return f"seed {seed}: {plain(claim.links)} where {where}, integers {sorted(claim.integers)}"


def _give_up(*_: Any) -> None:
    raise _TooSlow


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100_000)
    options = parser.parse_args()
    signal.signal(signal.SIGVTALRM, _give_up)
    totals: Counter[str] = Counter()
    for done, seed in enumerate(range(options.start, options.start + options.count), 1):
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, LONGEST_SECONDS)
            totals.update(check(seed))
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        except (_TooSlow, Exception) as error:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            kind = {_TooSlow: "slow", WrongVerdict: "wrong"}.get(type(error), "crash")
            totals[kind] += 1
            frames = traceback.extract_tb(error.__traceback__)[-4:]
            place = " > ".join(f"{frame.name}:{frame.lineno}" for frame in frames)
            print(kind.upper(), describe(seed), repr(error), place, sep=" | ", flush=True)
        if done % 1000 == 0 or done == options.count:
            print(f"{done} claims, {time.process_time():.0f} s of CPU: {dict(totals)}", flush=True)
    return int(totals["wrong"] + totals["crash"] > 0)


if __name__ == "__main__":
    sys.exit(main())
