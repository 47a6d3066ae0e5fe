"""The derivations that came with version 0.1.0, which users may have copied, still open whole."""

from pathlib import Path

import pytest

from pacproofs.audit.sources import load

FOLDER = Path(__file__).parent / "stored_derivations"


@pytest.mark.parametrize(
    ("name", "steps"),
    [("eisenberg1992", 141), ("long1995", 112), ("hoeffding", 19), ("vc_bound", 32)],
)
def test_it_opens_whole(name, steps):
    (document,) = load([FOLDER / f"{name}.py"])
    assert [step.message for step in document.steps if step.verdict] == []
    assert len(document.steps) == steps
