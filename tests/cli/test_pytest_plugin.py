"""Each step of a derivation is a test, and other projects are left alone."""

import subprocess
import sys
from pathlib import Path

import pytest

ERRATUM = """
from pacproofs import Paper, reals
paper, x = Paper("Slips"), reals("x")
with paper.result("Lemma 1") as lemma:
    lemma.given(x >= 0)
    lemma.claim(x**2 >= x).erratum("false below 1", given=[x >= 1])
with paper.result("Lemma 2") as lemma:
    lemma.claim(x**2 >= 0).erratum("a mistaken erratum", given=[x >= 1])
"""


def run_pytest(*words):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *words]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout


@pytest.fixture
def mine(command):
    command("new", "mine")
    return Path("mine.py")


def test_each_step_is_a_test_under_xdist_too(command, mine):
    steps = len(command("audit", mine, "--json").records)
    assert f"\n{steps} passed" in run_pytest(mine, "-n", "2")
    assert [path.name for path in Path().iterdir()] == ["mine.py"]


def test_a_changed_constant_fails_its_step(mine):
    mine.write_text(mine.read_text().replace("exp(-x)", "exp(-2 * x)"))
    output = run_pytest("-k", "lemma_1 and not theorem")
    assert "REFUTED" in output
    assert "\n1 failed, " in output
    assert "passed" not in output


def test_an_erratum_passes_only_if_the_step_fails(command):
    Path("slips.py").write_text(ERRATUM)
    output = run_pytest("slips.py")
    assert "1 failed, 1 passed" in output
    assert "FAILED slips.py::Lemma 2" in output


def test_in_a_manuscript_what_is_open_is_skipped_and_what_is_flagged_fails(command):
    claims = ["1 < 2", "2 < 1", r"\Pr[A] \le \Pr[B]", r"\|w\|^2 \ge 0"]
    Path("paper.tex").write_text("".join(f"We have ${claim}$.\n\n" for claim in claims))
    output = run_pytest("paper.tex", "-rs", "--pacproofs-examples", "0")
    assert "\n1 failed, 1 passed, 2 skipped" in output
    assert "gap: " in output and "follows: " in output


def test_a_broken_derivation_fails(mine):
    mine.write_text(mine.read_text() + "(\n")
    assert "SyntaxError" in run_pytest()


def test_a_derivation_that_exits_or_hides_its_steps_fails(mine):
    Path("hidden.py").write_text(
        'from pacproofs import Paper\nif __name__ == "__main__":\n    Paper("A")\n'
    )
    mine.write_text(mine.read_text() + "import os\nos._exit(0)\n")
    assert "\n2 failed" in run_pytest()


def test_other_projects_files_are_not_imported_and_nothing_heavy_is(command):
    bomb = "open('exploded', 'w')\n"
    Path("script.py").write_text(f"# pacproofs\nclass Paper: ...\npaper = Paper()\n{bomb}")
    Path("helper.py").write_text(f"from pacproofs import Paper\ndef make(): Paper('a')\n{bomb}")
    Path("test_theirs.py").write_text(
        "import sys\n"
        "def test_light():\n"
        "    assert not {'sympy', 'flint', 'pacproofs.audit'} & set(sys.modules)\n"
    )
    assert "\n1 passed" in run_pytest()
    assert not Path("exploded").exists()
