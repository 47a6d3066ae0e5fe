"""What every adapter of a peer has. No adapter sees the label of a claim."""

from __future__ import annotations

import signal
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module, metadata
from typing import Any

from benchmarks.child import clock
from benchmarks.evaluator import Case, judge
from benchmarks.peers.problem import Problem

WARM_UP: Case = {"claim": "x^2 < 1 + exp(x)", "where": ["0 <= x <= 1/2"], "integers": []}


class Absent(Exception):
    """The peer is not installed."""


@dataclass
class Answer:
    verdict: str  # proved, refuted, undefined, unknown, unsupported or error
    witness: dict[str, str] = field(default_factory=dict)
    tentative: bool = False  # the encoding was loose, so a mistake is not the tool's
    algebraic: bool = False  # an exact algebraic model, which `witness` only approximates
    note: str = ""


class Peer:
    version: str
    takes_instances = True

    def solve(self, problem: Problem, deadline: float) -> Answer:
        raise NotImplementedError


def import_tool(module: str, distribution: str) -> tuple[Any, str]:
    try:
        return import_module(module), metadata.version(distribution)
    except ImportError as error:
        raise Absent(str(error)) from error


def confirmed(problem: Problem, answer: Answer) -> bool:
    """The check that a user would make before trusting a candidate point."""
    return judge(problem.case, answer.verdict, answer.witness)


def share(deadline: float, part: float) -> float:
    """The moment at which this part of the remaining time is used up."""
    return clock() + part * (deadline - clock())


class OutOfTime(BaseException):
    """Not an Exception, which sympy would swallow."""


def within(deadline: float, step: Callable[[], Any]) -> Any:
    """The result of the step, or None if it fails or is not done by the deadline."""

    def interrupt(*_: object) -> None:
        raise OutOfTime

    if deadline <= clock():
        return None
    signal.signal(signal.SIGALRM, interrupt)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, max(deadline - clock(), 0.001), 0.05)
            return step()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except (OutOfTime, Exception):  # sympy gives up with exceptions of any kind
        return None
