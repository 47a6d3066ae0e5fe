"""Makes each step of a derivation a test.

Every pytest run in the environment loads this module, so it imports next to nothing of pacproofs
until it meets a derivation, and it recognises one without running it.
"""

from __future__ import annotations

from collections.abc import Generator
from pathlib import Path

import pytest

from pacproofs.documents.recognition import is_manuscript
from pacproofs.documents.scripts import derivation_syntax, has_tests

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
        help="the time limit for running a derivation, and for each of its steps",
    )


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    collectors = yield
    module = derivation_syntax(file_path) if file_path.suffix == ".py" else None
    if module is None and not (is_manuscript(file_path) and parent.session.isinitpath(file_path)):
        return collectors
    if module and has_tests(module):
        # Unless it is named, a test module is left alone.
        if not parent.session.isinitpath(file_path) or _named_as_test(file_path, parent.config):
            return collectors
    else:
        collectors = [other for other in collectors if type(other) is not pytest.Module]
    from pacproofs.pytest_plugin.items import DerivationFile

    return [*collectors, DerivationFile.from_parent(parent, path=file_path)]


def _named_as_test(path: Path, config: pytest.Config) -> bool:
    return any(map(path.match, config.getini("python_files")))
