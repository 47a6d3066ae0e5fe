"""The moves prove each step of the tables with no hint, and none of the false twins."""

import json
import re

import pytest
from move_tables import TABLES

from pacproofs.kernel.certificates import replay
from pacproofs.notation.plain import read_claim
from pacproofs.report.explain import explain
from pacproofs.settle import settle

ROWS = {f"{family}: {name}": row for family, rows in TABLES.items() for name, *row in rows}
CHOICE = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")


def twin(name, side):
    claim, where = (CHOICE.sub(side, text) for text in ROWS[name])
    return read_claim(claim, [part.strip() for part in where.split(";") if part.strip()])


@pytest.mark.parametrize("name", ROWS)
def test_a_true_step_is_proved_and_its_certificate_replays(name):
    outcome = settle(twin(name, r"\1"), certify=True)
    assert outcome.verdict == "proved"
    assert replay(json.loads(json.dumps(outcome.certificate))).verdict == "proved"


@pytest.mark.parametrize("name", ROWS)
def test_its_false_twin_is_not_proved(name):
    assert twin(name, r"\2") != twin(name, r"\1")
    assert settle(twin(name, r"\2"), effort=0.05).verdict not in ("proved", "vacuous")


def test_a_concave_function_of_one_variable_is_explained_as_jensen():
    outcome = settle(read_claim("E[sqrt(X)] <= sqrt(E[X])", ["X random", "X >= 0"]), certify=True)
    assert "Jensen's inequality, for the concave √t" in "\n".join(explain(outcome.certificate))
