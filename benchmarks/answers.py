"""Put claims to a tool in a process with a memory cap, and time its answers."""

from __future__ import annotations

import json
import resource
import sys
import tempfile
from collections.abc import Iterator, Sequence
from typing import Any

from benchmarks.child import Child, clock
from benchmarks.evaluator import Case
from benchmarks.peers.base import WARM_UP, Absent

Record = dict[str, Any]
PRODUCT = "pacproofs"
GRACE = 0.5  # seconds between the time limit and the kill
PATIENCE = 60.0  # seconds for what is not timed: start-up, translation, checking a witness


def question(case: Case) -> Record:
    """All that a tool may see of a case."""
    return {"claim": case["claim"], **{key: case.get(key, []) for key in ("where", "integers")}}


def start(command: Sequence[str], memory: float) -> Child:
    child = Child(command)
    child.limit(resource.RLIMIT_AS, int(memory * 2**30))
    return child


def worker(role: str, memory: float) -> Child:
    return start([sys.executable, "-m", "benchmarks.peers.worker", role], memory)


def failure(error: Exception, timeout: float) -> Record:
    verdict = "timeout" if isinstance(error, TimeoutError) else "error"
    return {"verdict": verdict, "seconds": timeout, "note": str(error)}


def peer_answers(tool: str, cases: list[Case], timeout: float, memory: float) -> Iterator[Record]:
    """One answer for each case, from a worker that is replaced after a kill or an error."""
    done = 0
    while done < len(cases):
        child = worker(tool, memory)
        try:
            try:
                greeting = json.loads(child.read(clock() + PATIENCE))
            except (TimeoutError, EOFError) as error:
                raise Absent(f"it does not start: {error}") from error
            if "absent" in greeting:
                raise Absent(greeting["absent"])
            for case in cases[done:]:
                child.write(json.dumps({"case": question(case), "timeout": timeout}))
                try:
                    answer = json.loads(child.read(clock() + PATIENCE))
                    if "started" in answer:
                        answer = json.loads(child.read(child.arrival + timeout + GRACE))
                except (TimeoutError, EOFError) as error:
                    answer = failure(error, timeout)
                done += 1
                yield answer | greeting
                if answer["verdict"] in ("timeout", "error"):
                    break
        finally:
            child.kill()


def product_line(child: Child, number: int, deadline: float) -> Record:
    """The result with this id; lines that are not results are passed over."""
    while True:
        try:
            result = json.loads(child.read(deadline))
            if str(result["id"]) == str(number):
                return {
                    "verdict": str(result["verdict"]),
                    "witness": dict(result.get("witness") or {}),
                    "seconds": float(result.get("seconds") or 0),
                }
        except (ValueError, KeyError, TypeError):
            continue


def product_answers(cases: list[Case], timeout: float, memory: float) -> Iterator[Record]:
    """One answer for each case, from a batch run that is started anew after a kill."""
    command = [sys.executable, "-m", PRODUCT]
    done = 0
    while done < len(cases):
        with tempfile.NamedTemporaryFile("w", suffix=".jsonl", encoding="utf-8") as batch:
            for number, case in enumerate([WARM_UP, *cases[done:]]):
                print(json.dumps({"id": str(number), **question(case)}), file=batch, flush=True)
            options = ["--batch", batch.name, "--json", "--timeout", f"{timeout:g}", "--jobs", "1"]
            child = start([*command, "prove", *options], memory)
            try:
                try:
                    product_line(child, 0, clock() + PATIENCE)
                except (TimeoutError, EOFError) as error:
                    raise Absent(f"no answer to a first, trivial claim: {error}") from error
                for number in range(1, len(cases) - done + 1):
                    previous, done = child.arrival, done + 1
                    try:
                        answer = product_line(child, number, previous + timeout + GRACE)
                    except (TimeoutError, EOFError) as error:
                        yield failure(error, timeout)
                        break
                    yield answer | {"seconds": max(answer["seconds"], child.arrival - previous)}
            finally:
                child.kill()


class Judge:
    """Checks witnesses in a process of its own, since an evaluation may never end."""

    def __init__(self, memory: float) -> None:
        self.memory = memory
        self.child: Child | None = None

    def confirms(self, case: Case, answer: Record) -> bool:
        self.child = self.child or worker("judge", self.memory)
        request = {"case": question(case), **{key: answer[key] for key in ("verdict", "witness")}}
        self.child.write(json.dumps(request))
        try:
            return bool(json.loads(self.child.read(clock() + PATIENCE))["confirmed"])
        except (TimeoutError, EOFError):
            self.close()
            return False

    def close(self) -> None:
        if self.child:
            self.child.kill()
        self.child = None
