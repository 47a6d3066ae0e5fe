"""Float sampling with Hypothesis."""

from __future__ import annotations

import math
import os
import tempfile
from fractions import Fraction
from importlib import import_module
from typing import Any

from benchmarks.peers.base import Answer, OutOfTime, Peer, import_tool, within
from benchmarks.peers.floats import floating
from benchmarks.peers.problem import Problem


class Sampling(Peer):
    """The property test that a programmer would write: 1000 examples in double precision."""

    takes_instances = False

    def __init__(self) -> None:
        storage = os.path.join(tempfile.gettempdir(), f"peers-hypothesis-{os.getuid()}")
        os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = storage  # else it litters the current folder
        self.hypothesis, self.version = import_tool("hypothesis", "hypothesis")
        self.strategies = import_module("hypothesis.strategies")

    def strategy(self, problem: Problem, name: str) -> Any:
        low, high = problem.lower.get(name), problem.upper.get(name)
        if name in problem.integers:
            return self.strategies.integers(
                low and math.ceil(low.value), high and math.floor(high.value)
            )
        return self.strategies.floats(
            low and low.value,
            high and high.value,
            exclude_min=bool(low and low.strict),
            exclude_max=bool(high and high.strict),
            allow_nan=False,
            allow_infinity=False,
            allow_subnormal=False,
        )

    def solve(self, problem: Problem, deadline: float) -> Answer:
        h, found = self.hypothesis, []

        def test(at: dict[str, float]) -> None:
            try:
                h.assume(all(floating(fact, at) for fact in problem.stated))
            except (ArithmeticError, ValueError):
                h.reject()
            try:
                if all(floating(goal, at) for goal in problem.goals):
                    return
                verdict = "refuted"
            except OverflowError:
                h.reject()
            except (ZeroDivisionError, ValueError):
                verdict = "undefined"
            found.append(
                Answer(verdict, problem.witness({n: str(Fraction(x)) for n, x in at.items()}))
            )
            raise OutOfTime  # stop at once: shrinking would only cost time

        def run() -> None:
            points = {name: self.strategy(problem, name) for name in problem.variables}
            settings = h.settings(
                max_examples=1000,
                database=None,
                deadline=None,
                phases=[h.Phase.generate],
                suppress_health_check=list(h.HealthCheck),
            )
            try:
                h.seed(0)(settings(h.given(self.strategies.fixed_dictionaries(points))(test)))()
            except (h.errors.Unsatisfiable, h.errors.InvalidArgument, h.errors.Flaky):
                pass  # no example lies in the domain, or the time limit cut one short
            except Exception as error:  # `within` would hide it
                found.append(Answer("error", note=repr(error)[:200]))

        within(deadline, run)
        return found[0] if found else Answer("unknown")
