"""Report what each tactic of the scalar search contributes.

python -m benchmarks.tactics FILE... [--rare N]

One run counts the verdicts in whose proofs a tactic takes part. The claims of a tactic that takes
part in at most N are then run without it, to see which of them need it.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.scores import markdown
from pacproofs import settle
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.proofs import Proof
from pacproofs.kernel.theorems import Theorem
from pacproofs.notation.plain import read_claim
from pacproofs.prover import engine
from pacproofs.prover.forms import search
from pacproofs.prover.plans import Plan
from pacproofs.prover.tactics import QUICK_TACTICS, TACTICS
from pacproofs.prover.workspace import Tactic, Workspace

EVERY_TACTIC = (*QUICK_TACTICS, *[tactic for _, tactic in TACTICS], search.by_forms)


class Run:
    """One claim settled, with a note of which tactic proposed each first step of a plan."""

    def __init__(self, claim: Claim, without: Tactic | None = None) -> None:
        self._without = without
        self._proposed: dict[tuple[Goal, str, tuple[Any, ...]], Tactic] = {}
        self._proofs: Sequence[Proof] = ()
        tactics = [(level, self._watched(tactic)) for level, tactic in TACTICS]
        with (
            patch.object(settle, "Prover", partial(engine.Prover, tactics=tactics)),
            patch.object(settle, "Theorem", self._theorem),
            patch.object(engine, "QUICK_TACTICS", list(map(self._watched, QUICK_TACTICS))),
            patch.object(search, "by_forms", self._watched(search.by_forms)),
        ):
            self.verdict = settle.settle(claim).verdict

    def _watched(self, tactic: Tactic) -> Tactic:
        def watched(space: Workspace, goal: Goal) -> Iterator[Plan]:
            for plan in tactic(space, goal) if tactic is not self._without else ():
                if step := plan.steps.get(goal):
                    self._proposed.setdefault((goal, step.rule, step.arguments), tactic)
                yield plan

        return watched

    def _theorem(self, *arguments: Any) -> Theorem:
        theorem = Theorem(*arguments)
        self._proofs = theorem.proofs
        return theorem

    def used(self) -> set[Tactic]:
        seen, waiting = set(self._proofs), list(self._proofs)
        while waiting:
            new = set(waiting.pop().premises) - seen
            seen |= new
            waiting += new
        steps = {(proof.goal, proof.rule, proof.arguments) for proof in seen}
        return {tactic for step, tactic in self._proposed.items() if step in steps}


def name_of(tactic: Tactic) -> str:
    return f"{tactic.__module__.rpartition('.')[2]}.{tactic.__name__}"


def contributions(claims: dict[str, Claim], rare: int) -> list[list[str]]:
    """For each tactic: its name, the number of its proofs, and the claims that need a rare one."""
    served: dict[Tactic, list[str]] = {tactic: [] for tactic in EVERY_TACTIC}
    for name, claim in claims.items():
        for tactic in Run(claim).used():
            served[tactic].append(name)
    rows = []
    for tactic, names in sorted(served.items(), key=lambda pair: -len(pair[1])):
        needed = "not tried"
        if len(names) <= rare:
            lost = [name for name in names if Run(claims[name], tactic).verdict == "tested"]
            needed = ", ".join(lost) or "none"
        rows.append([name_of(tactic), str(len(names)), needed])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--rare", type=int, default=5, help="default: %(default)s")
    arguments = parser.parse_args()
    lines = [line for path in arguments.files for line in path.read_text("utf-8").splitlines()]
    claims = {
        case["id"]: read_claim(case["claim"], case.get("where", []), case.get("integers", []))
        for case in map(json.loads, lines)
        if "claim" in case
    }
    print(markdown(["tactic", "proofs", "needed by"], contributions(claims, arguments.rare)))


if __name__ == "__main__":
    main()
