"""Race pacproofs against its peers on the same claims. Run it on Linux, from the checkout.

    python -m benchmarks.race [FILE.jsonl...] [--tools z3,pacproofs] [--out FILE]

benchmarks/README.md says how the tools are timed and scored. With --out, results are appended as
they come, and a rerun skips those that are there; use a new file for a new version of a tool.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import signal
import sys
import tempfile
import threading
from collections import Counter
from contextlib import closing
from pathlib import Path

from benchmarks import evaluator
from benchmarks.answers import PRODUCT, Judge, Record, peer_answers, product_answers, question
from benchmarks.child import Child
from benchmarks.evaluator import Case
from benchmarks.peers.base import Absent
from benchmarks.peers.worker import PEERS
from benchmarks.scores import FALSE, read_results, score, table

CLAIM_SETS = [
    Path(__file__).parent / "claims" / f"{name}.jsonl" for name in ("papers", "field", "traps")
]


def digest(case: Case, timeout: float) -> str:
    text = json.dumps([question(case), case["expect"], case["family"], timeout])
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Run:
    """Puts the cases that have no result yet to each tool, and appends the results."""

    def __init__(self, out: Path, timeout: float, memory: float, jobs: int) -> None:
        self.out, self.timeout, self.memory, self.jobs = out, timeout, memory, jobs
        self.lock = threading.Lock()
        self.stopped = False
        self.scores: Counter[str] = Counter()
        self.errors: list[Exception] = []

    def append(self, record: Record) -> None:
        with self.lock, self.out.open("a", encoding="utf-8") as file:
            if not self.stopped:
                print(json.dumps(record), file=file)
                self.scores[record.get("score", "absent")] += 1

    def shard(self, tool: str, cases: list[Case]) -> None:
        limits = self.timeout, self.memory
        product = tool == PRODUCT
        answers = product_answers(cases, *limits) if product else peer_answers(tool, cases, *limits)
        try:
            with closing(Judge(self.memory)) as judge:
                for case, answer in zip(cases, answers, strict=True):
                    if self.stopped:
                        return
                    record = {
                        "tool": tool,
                        **{key: case[key] for key in ("id", "family", "expect")},
                    }
                    record |= answer | {
                        "timeout": self.timeout,
                        "digest": digest(case, self.timeout),
                    }
                    record["confirmed"] = answer["verdict"] in FALSE and judge.confirms(
                        case, answer
                    )
                    self.append(record | {"score": score(record)})
        except Exception as error:  # handed to the main thread
            self.errors.append(error)

    def tool(self, tool: str, cases: list[Case]) -> None:
        known = read_results([self.out])[0].get(tool, {}) if self.out.exists() else {}
        todo = [c for c in cases if known.get(c["id"], {}).get("digest") != digest(c, self.timeout)]
        self.scores, self.errors = Counter(skipped=len(cases) - len(todo)), []
        threads = [
            threading.Thread(target=self.shard, args=(tool, todo[i :: self.jobs]), daemon=True)
            for i in range(self.jobs)
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        summary = ", ".join(f"{count} {name}" for name, count in self.scores.items() if count)
        for error in self.errors[:1]:
            if not isinstance(error, Absent):
                raise error
            self.append({"tool": tool, "absent": str(error)})
            summary = f"absent ({error})"
        print(f"{tool}: {summary}", file=sys.stderr)

    def stop(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)
        self.stopped = True
        for child in list(Child.running):
            child.kill()


def main() -> None:
    known = [*PEERS, PRODUCT]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="*", type=Path, default=CLAIM_SETS, help="claim sets")
    parser.add_argument("--tools", default=",".join(known), help="default: %(default)s")
    parser.add_argument("--timeout", type=float, default=5.0, help="seconds a case (%(default)s)")
    parser.add_argument("--memory", type=float, default=4.0, help="GiB a process (%(default)s)")
    parser.add_argument("--jobs", type=int, default=1, help="cases at a time (%(default)s)")
    parser.add_argument("--out", type=Path, help="keep each result in this file")
    args = parser.parse_args()
    if missing := [str(path) for path in args.files if not path.is_file()]:
        parser.error(f"no such file: {', '.join(missing)}")
    if unknown := set(args.tools.split(",")) - set(known):
        parser.error(f"unknown tools: {', '.join(sorted(unknown))}")
    if min(args.timeout, args.memory, args.jobs) <= 0:
        parser.error("--timeout, --memory and --jobs must be positive")
    cases: list[Case] = [case for path in args.files for case in evaluator.load(path)]
    if repeated := [key for key, count in Counter(c["id"] for c in cases).items() if count > 1]:
        parser.error(f"repeated ids: {', '.join(repeated)}")
    os.environ.update(PYTHONUNBUFFERED="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as scratch:
        run = Run(args.out or Path(scratch, "results.jsonl"), args.timeout, args.memory, args.jobs)
        try:
            for tool in args.tools.split(","):
                run.tool(tool, cases)
        except KeyboardInterrupt:
            sys.exit("interrupted")
        finally:
            run.stop()
        print(table([run.out]))


if __name__ == "__main__":
    main()
