"""The process in which one peer, or the judge of witnesses, answers requests."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from benchmarks.child import clock
from benchmarks.evaluator import Case, judge
from benchmarks.peers.base import WARM_UP, Absent, Answer, Peer, share
from benchmarks.peers.coq import CoqInterval
from benchmarks.peers.problem import Problem, Unsupported
from benchmarks.peers.sampling import Sampling
from benchmarks.peers.smt import Z3, Cvc5
from benchmarks.peers.symbolic import SymPy

PEERS: dict[str, Callable[[], Peer]] = {
    "sympy": SymPy,
    "z3": Z3,
    "cvc5": Cvc5,
    "coqinterval": CoqInterval,
    "sampling": Sampling,
}


def settle(peer: Peer, problem: Problem, instances: list[Problem], deadline: float) -> Answer:
    """Try the problem as a whole and then, if it has few, its instances one by one."""
    try:
        answer = peer.solve(problem, share(deadline, 0.3) if instances else deadline)
    except Unsupported:
        if not instances:
            raise
        answer = Answer("unknown")
    if answer.verdict != "unknown" or not instances:
        return answer
    answers = []
    for instance in instances:
        if clock() > deadline:
            return Answer("unknown")
        answers.append(peer.solve(instance, deadline))
        if answers[-1].verdict in ("refuted", "undefined"):
            return answers[-1]
    if any(answer.verdict != "proved" for answer in answers):
        return Answer("unknown")
    return Answer("proved", tentative=any(answer.tentative for answer in answers))


def ask(peer: Peer, case: Case, timeout: float, on_start: Callable[[], None]) -> dict[str, Any]:
    start = None
    try:
        problem = Problem(case)
        instances = problem.instances() if peer.takes_instances else []
        on_start()
        start = clock()
        answer = settle(peer, problem, instances, start + timeout)
    except Unsupported as error:
        answer = Answer("unsupported", note=str(error))
    except Exception as error:  # a failure of the tool is a result
        answer = Answer("error", note=repr(error)[:200])
    return {**asdict(answer), "seconds": clock() - start if start else 0.0}


def serve(role: str) -> None:
    """Answer requests, one JSON object a line, as a peer or as the judge of witnesses."""
    sys.set_int_max_str_digits(0)
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # keep what libraries print out of the replies

    def reply(**message: Any) -> None:
        print(json.dumps(message), file=replies, flush=True)

    if role == "judge":
        for line in sys.stdin:
            reply(confirmed=judge(**json.loads(line)))
        return
    try:
        peer = PEERS[role]()
    except Absent as error:
        reply(absent=str(error))
        return
    ask(peer, WARM_UP, 5, lambda: None)
    reply(version=peer.version)
    for line in sys.stdin:
        reply(**ask(peer, on_start=lambda: reply(started=True), **json.loads(line)))


if __name__ == "__main__":
    serve(sys.argv[1])
