from textwrap import dedent

import pytest

from pacproofs.audit.engine import Run
from pacproofs.audit.options import Options
from pacproofs.audit.sources import load
from pacproofs.workers.pool import Workers

HEADER = """\
from fractions import Fraction
import sympy
from sympy import *
from pacproofs import Instance, Paper, asymptotic, have, induct, prose, split, use, via
from pacproofs import integers, reals
paper = Paper("T")
x, y, eps = reals("x y epsilon")
i, j, n = integers("i j n")
P, M = paper.quantity("P"), paper.quantity("M")
"""


class Findings:
    """An audit, with its steps by label and its numbered results by name."""

    def __init__(self, audit):
        self.audit, self.status = audit, audit.status
        self.results = {result.name: result for result in audit.results}
        self.verdicts = [step.verdict for step in audit.steps]

    def __getitem__(self, label):
        (step,) = [step for step in self.audit.steps if step.label == label]
        return step

    def standing(self, name):
        return self.results[name].standing


@pytest.fixture(scope="session")
def pool():
    with Workers(1, preload=["pacproofs.settle"]) as workers:
        yield workers


@pytest.fixture
def run(pool):
    def run(documents, **options):
        options = Options(**{"repair": False, "examples": 0, **options})
        return Findings(Run(documents, pool, options).audit())

    return run


@pytest.fixture
def derive(run, tmp_path):
    """Audit a derivation, given what follows HEADER."""

    def derive(source, **options):
        path = tmp_path / "derivation.py"
        path.write_text(HEADER + dedent(source), encoding="utf-8")
        return run(load([path]), **options)

    return derive


@pytest.fixture
def block(derive):
    """Audit one result `r`, given the lines of its block."""

    def block(*lines, **options):
        return derive('with paper.result("R") as r:\n    ' + "\n    ".join(lines), **options)

    return block
