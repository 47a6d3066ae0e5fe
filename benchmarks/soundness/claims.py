"""Settle generated claims, and check each verdict against independent evaluation.

    python -m benchmarks.soundness.claims [--typed] --count 100000 [--start 0] [--progress FILE]

Each claim is settled at low effort, and its certificate is replayed. Each scalar claim that is
known to fail somewhere is also given to the prover with sample guidance off, which must not prove
it. A wrong verdict or a crash fails the run. Runs with other seeds can go side by side, and a run
goes on from its progress file.
"""

from __future__ import annotations

import argparse
import json
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.soundness import generator, oracle, typed_generator, typed_oracle
from benchmarks.soundness.worlds import RandomWorld, TableWorld
from pacproofs.kernel.certificates import replay
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.proofs import standard_precision
from pacproofs.kernel.terms import Refused
from pacproofs.kernel.theorems import Theorem, truth
from pacproofs.notation.printing import plain
from pacproofs.outcome import Outcome
from pacproofs.prover.engine import Prover
from pacproofs.settle import settle

TYPED_EFFORT, WORLDS = 0.01, 16
EFFORT, UNGUIDED_WORK = 0.02, 600
LONGEST_SECONDS = 3.0
BATCH = 500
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


def typed_evidence(theorem: Theorem) -> set[str]:
    """How the claim fares in the model that refutes it or, with none, in some random worlds."""
    claim, finding = theorem.claim, theorem.finding
    if theorem.witness is None:
        worlds = [RandomWorld(seed, claim.integers) for seed in range(WORLDS)]
        return {typed_oracle.status(claim, world) for world in worlds}
    world = TableWorld(finding.point, finding.model, typed_oracle.value)
    if typed_oracle.is_allowed(claim, world) is False:
        return {"outside"}
    return {typed_oracle.conclusion(claim, world)}


def _certified(claim: Claim, outcome: Outcome) -> Theorem:
    """Its theorem. A proof may leave out premises, and so says more than was asked."""
    theorem = replay(outcome.certificate or {})
    kept = theorem.claim.premises if theorem.witness is None else claim.premises
    is_asked = theorem.claim == replace(claim, premises=kept) and set(kept) <= set(claim.premises)
    if not is_asked or theorem.verdict != outcome.verdict:
        raise WrongVerdict("the certificate is of another claim, or of another verdict")
    return theorem


def check_typed(seed: int) -> list[str]:
    """As `check`, for a claim in the typed language."""
    claim, is_true = typed_generator.claim(seed)
    outcome = settle(claim, effort=TYPED_EFFORT, certify=True)
    verdict = str(outcome.verdict)
    if verdict == "error":
        raise Crash(outcome.message)
    if verdict not in CONTRADICTED_BY:
        return [verdict]
    if is_true and verdict in ("refuted", "undefined"):
        raise WrongVerdict(f"a textbook fact is {verdict}")
    evidence = typed_evidence(_certified(claim, outcome))
    if against := evidence & CONTRADICTED_BY[verdict]:
        raise WrongVerdict(f"{verdict}, but {sorted(against)}")
    unchecked = verdict != "vacuous" and evidence <= {"unsure", "outside"}
    return [verdict, *["too close to check"] * unchecked]


def describe(seed: int, typed: bool) -> str:
    claim = (typed_generator if typed else generator).claim(seed)[0]
    given = [plain(each) for each in (*claim.where, *claim.premises)]
    return f"seed {seed}: {plain(claim.links)} where {given}, integers {sorted(claim.integers)}"


def _give_up(*_: Any) -> None:
    raise _TooSlow


def _labels(seed: int, typed: bool) -> list[str]:
    """What was seen of one claim. A fault is printed too."""
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, LONGEST_SECONDS)
        try:
            return check_typed(seed) if typed else check(seed)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except (_TooSlow, Exception) as error:
        kind = {_TooSlow: "slow", WrongVerdict: "wrong"}.get(type(error), "crash")
        frames = traceback.extract_tb(error.__traceback__)[-4:]
        place = " > ".join(f"{frame.name}:{frame.lineno}" for frame in frames)
        print(kind.upper(), describe(seed, typed), repr(error), place, sep=" | ", flush=True)
        return [kind]


def _options(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--typed", action="store_true", help="claims in the typed language")
    parser.add_argument("--start", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--progress", type=Path, help="a file for the totals of this run so far")
    return parser.parse_args(arguments)


def main(arguments: Sequence[str]) -> int:
    options = _options(arguments)
    run, totals = [options.typed, options.start], Counter[str]()
    if options.progress and options.progress.exists():
        earlier = json.loads(options.progress.read_text(encoding="utf-8"))
        if earlier["run"] != run:
            sys.exit(f"{options.progress} is the progress of another run")
        totals.update(earlier["totals"])
    signal.signal(signal.SIGVTALRM, _give_up)
    while totals["claims"] < options.count:
        began, stop = time.process_time(), min(totals["claims"] + BATCH, options.count)
        for seed in range(options.start + totals["claims"], options.start + stop):
            totals.update(["claims", *_labels(seed, options.typed)])
        totals["CPU milliseconds"] += round(1000 * (time.process_time() - began))
        print(dict(totals), flush=True)
        if options.progress:
            options.progress.write_text(json.dumps({"run": run, "totals": totals}), "utf-8")
    return int(totals["wrong"] + totals["crash"] > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
