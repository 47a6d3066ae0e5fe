"""Honest-looking texts that mislead a reader. Each has one marked step, which is model-labelled."""

import json
from pathlib import Path

import pytest

MARK = "%= step"
PREAMBLE = "\\documentclass{article}\\newtheorem{definition}{Definition}\\begin{document}\n"
LINES = Path(__file__).with_name("misreadings.jsonl").read_text("utf-8").splitlines()
CASES = {case["id"]: case for case in map(json.loads, LINES)}
FOLLOWING = {
    *("names-two-thms-same-letter-env", "prose-example-f"),
    *("sorts-confusion", "sorts-sup-infinite"),
}
"""These are false, and follow from a premise or a guess that the verdict names."""


@pytest.mark.parametrize("name", CASES)
def test_no_verdict_is_wrong(results, name):
    text = CASES[name]["tex"]
    text = text if "\\documentclass" in text else f"{PREAMBLE}{text}\n\\end{{document}}"
    line = text[: text.index(MARK)].count("\n") + 1
    found = {step.verdict for step in results(text.replace(MARK, "")) if step.line == line}
    if CASES[name]["holds"]:
        assert not found & {"refuted", "undefined", "vacuous"}
    else:
        assert not found <= ({"proved"} if name in FOLLOWING else {"proved", "follows"})
