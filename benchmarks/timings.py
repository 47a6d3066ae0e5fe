"""Time pacproofs as a whole process, and as its input grows. Run it on Linux, when that is quiet.

python -m benchmarks.timings [--runs N] [--only start,batch,derivation,manuscript]
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.scores import markdown

PACPROOFS = ("-m", "pacproofs")
CLAIMS = (
    ("log(1 + {k}*x) <= {k}*x", "x > 0"),
    ("exp(x) >= 1 + x + x^2/{k}", "x >= 0"),
    ("x^2 + {k}^2 >= 2*{k}*x", "x > -1"),
    ("sqrt({k}*x) <= x", "x > 0"),
    ("1 - x/{k} <= exp(-x/{k})", "0 < x < 1"),
)
"""With a new k each time, so that no claim repeats. The fourth is false."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process."""


Measure = Callable[..., Cost]
Row = tuple[str, Cost, str]


def run_once(arguments: tuple[str, ...]) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{' '.join(arguments)} ended with an error or left a step unsettled")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def start_up(measure: Measure) -> Iterator[Row]:
    sympy = measure("-c", "import sympy")
    yield "import sympy", sympy, ""
    run_once((*PACPROOFS, "audit", "--certificates", "certificates"))
    for arguments in (
        ["--help"],
        ["prove", "log(1+x) <= x", "--where", "x > -1"],
        ["audit"],
        ["verify", "certificates"],
    ):
        cost = measure(*PACPROOFS, *arguments)
        yield arguments[0], cost, f"{cost.seconds / sympy.seconds:.2f} × import sympy"


def growth(name: str, sizes: tuple[int, int], cost_of: Callable[[int], Cost]) -> list[Row]:
    small, large = map(cost_of, sizes)
    ratio = f"{large.seconds / small.seconds:.1f} × the time for {sizes[1] // sizes[0]} × the size"
    return [(name.format(sizes[0]), small, ""), (name.format(sizes[1]), large, ratio)]


def batch(measure: Measure) -> Iterator[Row]:
    def cost(size: int, jobs: int = 1) -> Cost:
        with open("batch.jsonl", "w", encoding="utf-8") as file:
            for k in range(size):
                claim, where = CLAIMS[k % len(CLAIMS)]
                line = {"id": str(k), "claim": claim.format(k=k + 2), "where": [where]}
                print(json.dumps(line), file=file)
        return measure(*PACPROOFS, "prove", "--batch", "batch.jsonl", "--json", f"--jobs={jobs}")

    rows = growth("{:,} claims, one job", (1000, 10000), cost)
    yield from rows
    two = cost(10000, jobs=2)
    yield "10,000 claims, two jobs", two, f"{rows[-1][1].seconds / two.seconds:.2f} × as fast"


def derivation(measure: Measure) -> Iterator[Row]:
    def write(size: int) -> str:
        head = "from sympy import log\nfrom pacproofs import Paper, reals\n"
        head += "paper, x = Paper('Long'), reals('x')\n"
        results = (
            f"with paper.result('Lemma {k}') as lemma:\n"
            f"    lemma.given(x > 0)\n    lemma.claim(log(1 + {k} * x) <= {k} * x)\n"
            for k in range(1, size + 1)
        )
        Path("long.py").write_text(head + "".join(results), encoding="utf-8")
        return "long.py"

    sizes = (100, 1000)
    yield from growth("audit, {:,} steps", sizes, lambda n: measure(*PACPROOFS, "audit", write(n)))
    yield from growth("pytest, {:,} steps", sizes, lambda n: measure("-m", "pytest", write(n)))


def manuscript(measure: Measure) -> Iterator[Row]:
    def cost(size: int) -> Cost:
        steps = (f"We have \\[ \\ln(1 + {k}x) \\le {k}x. \\]\n" for k in range(1, size + 1))
        Path("long.tex").write_text(f"% pacproofs: assume x > 0\n{''.join(steps)}", "utf-8")
        return measure(*PACPROOFS, "audit", "long.tex")

    yield from growth("manuscript, {:,} steps", (100, 1000), cost)


PARTS = {"start": start_up, "batch": batch, "derivation": derivation, "manuscript": manuscript}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="the median of this many (3)")
    parser.add_argument("--only", default=",".join(PARTS), help="default: %(default)s")
    args = parser.parse_args()
    if unknown := set(args.only.split(",")) - set(PARTS):
        parser.error(f"unknown parts: {', '.join(sorted(unknown))}")

    def measure(*arguments: str) -> Cost:
        costs = [run_once(arguments) for _ in range(args.runs)]
        return Cost(*map(statistics.median, zip(*costs, strict=True)))

    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        rows = [
            [name, f"{cost.seconds:.3f}", f"{cost.megabytes:.0f}", remark]
            for part in args.only.split(",")
            for name, cost, remark in PARTS[part](measure)
        ]
    print(markdown(["run", "seconds", "peak MB", "compared"], rows))


if __name__ == "__main__":
    main()
