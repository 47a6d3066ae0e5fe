"""Mutation testing of the kernel: tests/kernel must fail on each mutant, in a temporary copy.

    python -m benchmarks.soundness.mutation [PATTERN...]

Patterns choose mutants by a part of their names. Those that cannot give a wrong theorem are listed
in equivalent.toml, each with the reason. The exit status is 1 if any other survives.
"""

from __future__ import annotations

import compileall
import importlib.util
import os
import shutil
import signal
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.soundness.mutants import mutants

HERE = Path(__file__).resolve().parent
LONGEST_SECONDS = 60
TESTS = {
    "rewriting": "algebra contexts definedness goals normal polynomials simplify syntax terms",
    "enclosures": "contexts enclosures intervals taylor",
    "calculus": "calculus limits",
    "certificates": "certificates",
    "theorems": "theorems syntax definedness goals proofs",
    "rules": "boxes logic order segments sums goals proofs terms calculus",
}
"""For each file of tests, the modules whose mutants it is run on. Tests on random terms are left
out, and so is the search: each condition has to be pinned by a case that is there for it."""


def passes(root: Path, files: list[str]) -> bool:
    """Runs the tests in a fork, which spares loading pytest and the libraries each time."""
    if pid := os.fork():
        return os.waitpid(pid, 0)[1] == 0
    signal.setitimer(signal.ITIMER_VIRTUAL, LONGEST_SECONDS)
    os.chdir(root)
    sys.path.insert(0, str(root))
    sys.dont_write_bytecode = True
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    paths = [f"tests/kernel/test_kernel_{file}.py" for file in files]
    options = ["-xq", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", "-k", "not random"]
    os._exit(pytest.main([*options, *paths]))


def main(patterns: list[str]) -> int:
    reasons = tomllib.loads((HERE / "equivalent.toml").read_text(encoding="utf-8"))["equivalent"]
    excused = {name for entry in reasons for name in entry["mutants"]}
    totals: Counter[str] = Counter()
    for library in ("flint", "benchmarks.soundness.oracle"):
        importlib.import_module(library)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for part in ("pacproofs", "tests/kernel"):
            shutil.copytree(HERE.parents[1] / part, root / part)
        compileall.compile_dir(root, quiet=1)
        if not passes(root, list(TESTS)):
            sys.exit("the tests fail on the kernel as it is")
        for path in sorted((root / "pacproofs/kernel").rglob("*.py"), reverse=True):
            original = path.read_text(encoding="utf-8")
            files = [file for file in reversed(TESTS) if path.stem in TESTS[file].split()]
            Path(importlib.util.cache_from_source(str(path))).unlink()
            for name, source in mutants(path.stem, original):
                if name in excused:
                    totals["equivalent"] += 1
                elif not patterns or any(pattern in name for pattern in patterns):
                    compile(source, name, "exec")
                    path.write_text(source, encoding="utf-8")
                    survived = passes(root, files or list(TESTS))
                    totals["survived" if survived else "killed"] += 1
                    if survived:
                        print(name, flush=True)
            path.write_text(original, encoding="utf-8")
            compileall.compile_file(path, quiet=1)
    print(dict(totals))
    return int(totals["survived"] > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
