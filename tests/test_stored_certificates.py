"""Certificates that users have stored must go on replaying. Never regenerate these; only add."""

import json
from pathlib import Path

import pytest

from pacproofs.kernel.axioms import AXIOMS
from pacproofs.kernel.certificates import FORMAT, replay
from pacproofs.kernel.rules import RULES

STORED = sorted((Path(__file__).parent / "certificates").glob("*.json"))


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_a_stored_certificate_replays(path):
    assert replay(load(path)).verdict == path.stem.split("-")[0]


def test_every_rule_verdict_and_format_has_one():
    certificates = [load(path) for path in STORED]
    assert {step[0] for data in certificates for step in data["steps"]} == set(RULES)
    assert {data["verdict"] for data in certificates} == {
        "proved",
        "refuted",
        "undefined",
        "vacuous",
    }
    assert {data["format"] for data in certificates} == set(range(1, FORMAT + 1))


def test_every_axiom_and_a_model_have_one():
    theorems = [replay(load(path)) for path in STORED if load(path)["format"] > 1]
    assert {axiom for theorem in theorems for axiom in theorem.axioms} == set(AXIOMS)
    assert {each.verdict for each in theorems if each.finding.model} == {"refuted", "undefined"}
