"""A derivation as a pytest file, and its steps as tests."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from io import StringIO
from pathlib import Path
from typing import Any

import pytest

from pacproofs.audit.engine import Run
from pacproofs.audit.options import Options
from pacproofs.audit.sources import load
from pacproofs.documents.model import Document, Step
from pacproofs.outcome import Verdict
from pacproofs.report.findings import MEANINGS
from pacproofs.report.terminal import print_step
from pacproofs.workers.pool import Workers

_WORKERS = pytest.StashKey[Workers]()


class DerivationFile(pytest.File):
    documents: list[Document]

    def collect(self) -> Iterator[pytest.Item]:
        self.documents = load([self.path], self._options.timeout, print)
        for document in self.documents:
            for step in (each for each in document.steps if not each.is_background):
                name = step.id
                if len(self.documents) == 1:
                    name = name.removeprefix(document.name).lstrip(" ,:/") or name
                yield StepTest.from_parent(self, name=name.replace("::", ":"), step=step)

    @cached_property
    def run(self) -> Run:
        """Settles a step, and what it rests on, when its test asks for it."""
        config = self.config
        if _WORKERS not in config.stash:
            config.stash[_WORKERS] = Workers(1, preload=["pacproofs.settle"])
            config.add_cleanup(config.stash[_WORKERS].close)
        return Run(self.documents, config.stash[_WORKERS], self._options)

    @property
    def _options(self) -> Options:
        options = Options(examples=self.config.getoption("pacproofs_examples"))
        timeout = self.config.getoption("pacproofs_timeout")
        return replace(options, timeout=timeout) if timeout else options


class StepTest(pytest.Item):
    """Passes if the step is proved, assumed or a confirmed erratum, and Hypothesis agrees."""

    def __init__(self, *, step: Step, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.step = step
        # `-k` takes single words, so "Lemma 4" answers to lemma_4 and lemma4 too.
        words = f"{step.result} {step.label}".split()
        self.extra_keyword_matches.update(("_".join(words), "".join(words)))
        if step.erratum:
            self.extra_keyword_matches.add("erratum")

    def runtest(self) -> None:
        assert isinstance(self.parent, DerivationFile)
        result = self.parent.run.step(self.step.id)
        if result.verdict is Verdict.UNREAD or (result.remarks and result.status == 3):
            # Most true steps of a manuscript are open: that is neither a failure nor a proof.
            pytest.skip(f"{result.verdict}: {result.message or MEANINGS[result.verdict]}")
        print_step(result, report := StringIO())
        if result.status:
            pytest.fail(report.getvalue(), pytrace=False)
        self.add_report_section("call", "step", report.getvalue())

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self.step.place.line - 1, 0), self.name
