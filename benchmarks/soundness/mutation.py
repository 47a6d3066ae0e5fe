"""Mutation testing of the kernel: tests/kernel must fail on each mutant, in a temporary copy.

    python -m benchmarks.soundness.mutation [PATTERN...]

Patterns choose mutants by the start of their names: `models.` is a file, and `measures.swap` is a
function. Those that cannot give a wrong theorem are listed in equivalent.toml, each with the
reason. The exit status is 1 if any other survives, or if one that is listed no longer exists.
"""

from __future__ import annotations

import gc
import os
import shutil
import signal
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import pytest

from benchmarks.soundness import oracle
from benchmarks.soundness.mutants import Mutant, mutants

HERE = Path(__file__).resolve().parent
LONGEST_SECONDS = 10
_TYPED = "binders goals propositions terms opaque arrays operations sorts contexts"
TESTS = {
    "kernel_rules": "boxes logic order segments sums goals proofs terms calculus syntax binders",
    "kernel_theorems": "theorems syntax definedness goals proofs binders propositions",
    "kernel_certificates": "certificates",
    "kernel_calculus": "calculus limits",
    "kernel_enclosures": "contexts enclosures intervals taylor",
    "kernel_rewriting": "algebra contexts definedness goals normal polynomials simplify syntax "
    "terms binders",
    "kernel_typed_rules": f"{_TYPED} boxes logic measures order proofs quantifiers sums",
    "kernel_axioms": f"{_TYPED} axioms",
    "kernel_typed_terms": f"{_TYPED} definedness enclosures simplify syntax",
    "kernel_models": "models entries theorems propositions",
    "kernel_variates": "models variates",
    "derivations": "derivations recurrences",
}
"""For each file of tests, the modules whose mutants it is run on. Tests on random terms are left
out, and so is the search: each condition has to be pinned by a case that is there for it."""


def _codes(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _codes(inner)


def _install(mutant: Mutant, functions: list[FunctionType]) -> None:
    """Gives the loaded functions of a module their mutated code."""
    module = compile(mutant.source, mutant.name, "exec")
    codes = {code.co_qualname: code for code in _codes(module)}
    for function in functions:
        function.__code__ = codes[function.__code__.co_qualname]


def _run(test: Any) -> None:
    test.function(**test.callspec.params if hasattr(test, "callspec") else {})


def _remember_values() -> None:
    """Most of the tests' time is the oracle's, and its answers are the same for every mutant."""
    evaluate, known = oracle.value, {}

    def value(term: Any, at: oracle.Point) -> oracle.Value:
        key = (term, *[at[name] for name in sorted(term.free)])
        if key not in known:
            try:
                known[key] = evaluate(term, at)
            except (oracle.Undefined, oracle.Unsure) as error:
                known[key] = type(error)
        if isinstance(known[key], type):
            raise known[key]
        return known[key]

    oracle.value = value


def _first_failure(tests: list[Any], mutant: Mutant, functions: list[FunctionType]) -> int | None:
    """The place of the first test that fails or hangs, in a fork that no later mutant sees."""
    reading, writing = os.pipe()
    if pid := os.fork():
        os.close(writing)
        with os.fdopen(reading, "rb") as passes:
            passed = len(passes.read())
        assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) <= 0, "the mutant does not load"
        return passed if passed < len(tests) else None
    status = 1
    try:
        _install(mutant, functions)
        status = 0
        for test in tests:
            signal.setitimer(signal.ITIMER_VIRTUAL, LONGEST_SECONDS)
            _run(test)
            os.write(writing, b".")
    finally:
        os._exit(status)


class Runner:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, root: Path, patterns: list[str]) -> None:
        self.root, self.patterns = root, tuple(patterns) or ("",)
        listed = tomllib.loads((HERE / "equivalent.toml").read_text(encoding="utf-8"))
        self.excused = {name for entry in listed["equivalent"] for name in entry["mutants"]}
        self.totals: Counter[str] = Counter()

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        from pacproofs.kernel import algebra, contexts, proofs  # from the copy

        assert not session.testsfailed, "a file of tests does not load"
        _remember_values()
        with proofs.standard_precision():
            for test in session.items:
                _run(test)
            for cached in gc.get_objects():
                if type(cached) is type(algebra.add):
                    cached.cache_clear()
            gc.collect()
            for key, where in contexts._CONTEXTS.items():  # nothing unmutated may be remembered
                vars(where).clear()
                vars(where).update(vars(contexts.Context(*key)))
            functions = [value for value in gc.get_objects() if isinstance(value, FunctionType)]
            gc.freeze()
            paths = (self.root / "pacproofs/kernel").rglob("*.py")
            for path in sorted(paths, key=lambda path: (-len(path.parts), path)):
                own = [f for f in functions if f.__code__.co_filename == str(path)]
                self.mutate(path, [f for f in own if "<" not in f.__code__.co_name], session.items)
        return True

    def mutate(self, path: Path, functions: list[FunctionType], items: list[pytest.Item]) -> None:
        files = [f"test_{file}" for file in TESTS if path.stem in TESTS[file].split()]
        tests = [test for test in items if test.path.stem in files or not files]
        for mutant in mutants(path.stem, path.read_text(encoding="utf-8")):
            if not mutant.name.startswith(self.patterns):
                continue
            if mutant.name in self.excused:
                self.excused.remove(mutant.name)
                self.totals["equivalent"] += 1
            else:
                tests.sort(key=lambda test, word=mutant.function: word not in test.name)
                killer = _first_failure(tests, mutant, functions)
                self.totals["survived" if killer is None else "killed"] += 1
                if killer is None:
                    print(mutant.name, flush=True)
                else:
                    tests.insert(0, tests.pop(killer))


def _files_for(patterns: list[str]) -> list[str]:
    """The files of tests that the chosen mutants are run on."""
    modules = {pattern.partition(".")[0] for pattern in patterns}
    files = [[file for file in TESTS if module in TESTS[file].split()] for module in modules]
    if not files or not all(files):
        return list(TESTS)
    return [file for file in TESTS if any(file in each for each in files)]


def main(patterns: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        for part in ("pacproofs", "tests/kernel", "tests/certificates"):
            skipped = shutil.ignore_patterns("__pycache__")
            shutil.copytree(HERE.parents[1] / part, root / part, ignore=skipped)
        sys.path.insert(0, str(root))
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        runner = Runner(root, patterns)
        files = [f"{root}/tests/kernel/test_{file}.py" for file in _files_for(patterns)]
        status = pytest.main(["-qqs", "--assert=plain", "-k", "not random", *files], [runner])
    stale = sorted(name for name in runner.excused if name.startswith(runner.patterns))
    print(*[f"listed, but no mutant: {name}" for name in stale], dict(runner.totals), sep="\n")
    return int(bool(status or stale or runner.totals["survived"]))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
