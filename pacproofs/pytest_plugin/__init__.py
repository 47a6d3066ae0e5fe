"""Makes each step of a derivation a test.

Every pytest run in the environment loads this module, so it imports nothing else of pacproofs
until it meets a derivation, and it recognises one without running it.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Generator, Iterator
from pathlib import Path

import pytest

EXAMPLES = 50


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("pacproofs", "derivations")
    group.addoption(
        "--pacproofs-examples",
        type=int,
        default=EXAMPLES,
        metavar="N",
        help=f"Hypothesis examples for each step of a derivation (default: {EXAMPLES})",
    )
    group.addoption(
        "--pacproofs-timeout",
        type=float,
        metavar="SECONDS",
        help="the time limit for each step of a derivation",
    )


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    collectors = yield
    module = _derivation(file_path) if file_path.suffix == ".py" else None
    if module is None and not (file_path.suffix == ".tex" and parent.session.isinitpath(file_path)):
        return collectors
    if module and any(map(_is_test, module.body)):
        # A test module may make a Paper for its own purposes. Unless it is named, it is left alone.
        if not parent.session.isinitpath(file_path) or _named_as_test(file_path, parent.config):
            return collectors
    else:
        collectors = [other for other in collectors if type(other) is not pytest.Module]
    from pacproofs.pytest_plugin.items import Derivation

    return [*collectors, Derivation.from_parent(parent, path=file_path)]


def _derivation(path: Path) -> ast.Module | None:
    """The syntax of the file, if importing it would make a pacproofs `Paper`."""
    try:
        source = path.read_bytes()
        if b"pacproofs" not in source or b"Paper" not in source:
            return None
        module = ast.parse(source)
    except OSError:
        return None
    except (SyntaxError, ValueError):
        # A derivation that is broken has to fail, and not drop out of the run.
        return ast.Module([], []) if re.search(rb"(?m)^\w+ = Paper\(", source) else None
    nodes = list(_run_on_import(module))
    makers = {maker for node in nodes for maker in _names_for_paper(node)}
    calls = (ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call))
    return module if makers.intersection(calls) else None


def _run_on_import(node: ast.AST) -> Iterator[ast.AST]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        guarded = isinstance(node, ast.If) and "__main__" in ast.unparse(node.test)
        if not guarded and not isinstance(
            node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
        ):
            pending += ast.iter_child_nodes(node)


def _names_for_paper(node: ast.AST) -> list[str]:
    """What an import statement calls our `Paper`."""
    if isinstance(node, ast.Import):
        return [f"{a.asname or a.name}.Paper" for a in node.names if a.name == "pacproofs"]
    if isinstance(node, ast.ImportFrom) and str(node.module).partition(".")[0] == "pacproofs":
        return [a.asname or "Paper" for a in node.names if a.name in ("Paper", "*")]
    return []


def _is_test(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name.lower().startswith("test")


def _named_as_test(path: Path, config: pytest.Config) -> bool:
    return any(map(path.match, config.getini("python_files")))
