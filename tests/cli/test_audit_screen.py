"""Asking an audit for one result or one line, and for another run after each save."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

PAPER = r"""\input{macros}
\begin{lemma}\label{lem:1}
We have $\low < 2$.
\end{lemma}
Also $3 < 2$.
"""


@pytest.fixture
def audit(command):
    Path("macros.tex").write_text(r"\newcommand{\low}{1}")
    Path("paper.tex").write_text(PAPER)
    return lambda *words: command("audit", "paper.tex", "--jobs", "1", *words)


@pytest.mark.parametrize(
    ("wanted", "status", "shown"),
    [
        ("lem:1", 0, "holds     Lemma lem:1 is proved"),
        ("lemma  LEM:1", 0, "PROVED"),
        ("./paper.tex:5:", 1, "REFUTED"),
        ("5", 1, "REFUTED"),
    ],
)
def test_one_result_or_line_is_shown(audit, wanted, status, shown):
    ran = audit("--show", wanted)
    assert (ran.status, shown in ran.out, "1 of 1 step" in ran.out) == (status, True, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["Lemma lem:one"], "did you mean Lemma lem:1?"),
        (["paper.tex:6"], "the nearest is at paper.tex:5"),
        (["other.tex:5"], "no step stands in other.tex"),
        (["5", "--html", "part.html"], "checks only a part"),
    ],
)
def test_what_cannot_be_shown_is_refused(audit, words, message):
    ran = audit("--show", *words)
    assert (ran.status, message in ran.err) == (2, True)


def test_github_actions_gets_annotations_but_not_among_json(audit, monkeypatch):
    assert "::error" not in audit().out
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    assert "\n::error file=paper.tex,line=5," in audit().out
    assert audit("--json").verdicts == ["proved", "refuted"]


def test_saving_a_file_of_macros_audits_again(audit):
    words = [sys.executable, "-m", "pacproofs", "audit", "paper.tex", "--watch", "--jobs", "1"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            standings = (line for line in process.stdout if "Lemma lem:1 is" in line)
            assert next(standings).startswith("holds")
            Path("macros.tex").write_text(r"\newcommand{\low}{10}")
            assert next(standings).startswith("false")
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 130


def test_a_terminal_is_told_of_flags_as_they_are_found(command, tmp_path, monkeypatch):
    (tmp_path / "p.tex").write_text("We have $x^2 \\ge 0$.\nAlso $2 + 2 = 5$.\n")
    assert "p.tex:2" not in command("audit", "p.tex").err
    monkeypatch.setattr("pacproofs.cli.progress.QUIET", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    told = command("audit", "p.tex").err
    assert "p.tex:2: " in told
    assert "p.tex:1: " not in told
