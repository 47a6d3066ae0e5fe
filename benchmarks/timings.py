"""Time pacproofs as a whole process, and as its input grows. Run it on Linux, when that is quiet.

python -m benchmarks.timings [--runs N] [--only PART,PART] [--paper MAIN.tex]
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Container, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import papers
from benchmarks.scores import markdown

PACPROOFS = ("-m", "pacproofs")
AUDIT = (*PACPROOFS, "audit", "--no-cache")
CLAIMS = (
    ("log(1 + {k}*x) <= {k}*x", "x > 0"),
    ("exp(x) >= 1 + x + x^2/{k}", "x >= 0"),
    ("x^2 + {k}^2 >= 2*{k}*x", "x > -1"),
    ("sqrt({k}*x) <= x", "x > 0"),
    ("1 - x/{k} <= exp(-x/{k})", "0 < x < 1"),
)
"""With a new k each time, so that no claim repeats. The fourth is false."""
SETTLED, OPEN_OR_SETTLED = (0, 1), (0, 1, 3)
"""Exit statuses."""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the largest process."""


Measure = Callable[..., Cost]
Row = tuple[str, Cost, str]


def run_once(arguments: tuple[str, ...], statuses: Container[int] = SETTLED) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in statuses:
        sys.exit(f"{' '.join(arguments)} ended with an error or left a step unsettled")
    seconds = time.perf_counter() - start
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def beside(sympy: Cost, name: str, cost: Cost) -> Row:
    return name, cost, f"{cost.seconds / sympy.seconds:.2f} × import sympy"


def start_up(measure: Measure) -> Iterator[Row]:
    sympy = measure("-c", "import sympy")
    yield "import sympy", sympy, ""
    run_once((*PACPROOFS, "audit", "--certificates", "certificates"))
    for arguments in (
        ["--help"],
        ["prove", "log(1+x) <= x", "--where", "x > -1"],
        ["audit", "--no-cache"],
        ["verify", "certificates"],
    ):
        yield beside(sympy, arguments[0], measure(*PACPROOFS, *arguments))
    yield beside(sympy, "audit, from the cache", measure(*PACPROOFS, "audit"))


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
    yield from growth("audit, {:,} steps", sizes, lambda n: measure(*AUDIT, write(n)))
    yield from growth("pytest, {:,} steps", sizes, lambda n: measure("-m", "pytest", write(n)))


def manuscript(measure: Measure) -> Iterator[Row]:
    def cost(text: Callable[[int], str], size: int) -> Cost:
        Path("long.tex").write_text(text(size), "utf-8")
        return measure(*AUDIT, "long.tex", statuses=OPEN_OR_SETTLED)

    for name, text in {
        "{:,} easy steps": papers.easy,
        "{:,} realistic steps": papers.realistic,
        "{:,} chained facts": papers.with_chained_facts,
    }.items():
        yield from growth(f"manuscript, {name}", (100, 1000), partial(cost, text))


def paper(measure: Measure, real: Path | None = None) -> Iterator[Row]:
    """From cold, and then with the cache after an edit. A real paper is copied first."""
    if real:
        main = Path(shutil.copytree(real.parent, "paper"), real.name)
    else:
        Path("paper").mkdir()
        (main := Path("paper", "main.tex")).write_text(papers.realistic(250), "utf-8")
    name, sympy = real.name if real else "a paper of 250 steps", measure("-c", "import sympy")
    yield beside(sympy, name, measure(*AUDIT, str(main), statuses=OPEN_OR_SETTLED))
    cached = (*PACPROOFS, "audit", str(main))
    run_once(cached, OPEN_OR_SETTLED)
    edited = measure(*cached, statuses=OPEN_OR_SETTLED, before=partial(edit, main.parent))
    yield beside(sympy, f"{name}, after an edit", edited)


def edit(folder: Path) -> None:
    """Change the middle inequality of the file that has the most, and move all after it down."""
    sign = re.compile(rb"\\leq?(?![a-zA-Z])")
    file = max(folder.rglob("*.tex"), key=lambda each: len(sign.findall(each.read_bytes())))
    text = file.read_bytes()
    signs = list(sign.finditer(text))
    middle = signs[len(signs) // 2]
    file.write_bytes(text[: middle.start()] + b"<\n" + text[middle.end() :].lstrip())


PARTS: dict[str, Callable[[Measure], Iterator[Row]]] = {
    "start": start_up,
    "batch": batch,
    "derivation": derivation,
    "manuscript": manuscript,
    "paper": paper,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="the median of this many (3)")
    parser.add_argument("--only", default=",".join(PARTS), help="default: %(default)s")
    parser.add_argument("--paper", type=Path, help="a real paper, in place of the generated one")
    args = parser.parse_args()
    parts = PARTS | {"paper": partial(paper, real=args.paper and args.paper.resolve())}
    if unknown := set(args.only.split(",")) - set(PARTS):
        parser.error(f"unknown parts: {', '.join(sorted(unknown))}")

    def measure(
        *arguments: str,
        statuses: Container[int] = SETTLED,
        before: Callable[[], None] = lambda: None,
    ) -> Cost:
        costs = []
        for _ in range(args.runs):
            before()
            costs.append(run_once(arguments, statuses))
        return Cost(*map(statistics.median, zip(*costs, strict=True)))

    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ.update(XDG_CACHE_HOME=scratch, WIN_PD_OVERRIDE_LOCAL_APPDATA=scratch)
        rows = [
            [
                name,
                f"{cost.seconds:.3f}",
                f"{cost.cpu_seconds:.2f}",
                f"{cost.megabytes:.0f}",
                remark,
            ]
            for part in args.only.split(",")
            for name, cost, remark in parts[part](measure)
        ]
    print(markdown(["run", "seconds", "CPU seconds", "peak MB", "compared"], rows))


if __name__ == "__main__":
    main()
