"""Declarations from beside a manuscript, and the loop that finds them."""

import zipfile
from pathlib import Path

import pytest

from pacproofs.audit.sources import load

PAPER = r"""\newcommand{\gain}{v}
\begin{lemma}
We have $u \le u + \gain$. % as before
\end{lemma}
% We have $u \le u + \gain$.
\input{part}
"""
PART = r"""\begin{lemma}\label{a}
We have $2 < 1$.
\end{lemma}
\begin{lemma}\label{b}
We have $2 < 1$.
\end{lemma}
\iffalse Hidden. \fi
\begin{verbatim}
Unseen.
\end{verbatim}
"""
CONTEXT = Path("paper.tex.pacproofs")


@pytest.fixture
def audit(command):
    Path("paper.tex").write_text(PAPER)
    Path("part.tex").write_text(PART)
    return lambda *words, of="paper.tex": command("audit", of, "--jobs", "1", *words)


@pytest.mark.parametrize("anchor", ["", "at: u\\le u+\\gain", "at paper.tex: \\begin{lemma} We"])
def test_a_declaration_holds_at_its_anchor_after_edits_above_it(audit, anchor):
    CONTEXT.write_text(f"\ufeff# mine\r\n{anchor}\r\n  assume \\gain \\ge 0\r\n", encoding="utf-8")
    Path("paper.tex").write_text("New words.\n\n" + PAPER)
    first = audit("--json").records[0]
    assert (first["verdict"], first["line"]) == ("proved", 5)
    assert [premise["read_as"] for premise in first["premises"]] == ["declared"]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("at: u \\le 2u\nreal u", 2, "the quoted text is not in paper.tex"),
        ("at:\nreal u", 2, "the quoted text is not in paper.tex"),
        ("at part.tex: 2 < 1\nreal u", 2, "is on lines 2, 5 of part.tex"),
        ("at gone.tex: 2 < 1\nreal u", 2, "gone.tex is not a file of this manuscript"),
        ("at part.tex: Unseen.\nreal u", 2, "that is not typeset"),
        ("at: u + \\gain\nasume u > 0", 3, "did you mean assume?"),
        ("at: u + \\gain\ndismiss", 3, "give the reason"),
        ("at: \\input{part}\nvouch known", 3, "has no such step"),
    ],
)
def test_what_does_not_fit_is_an_error_at_its_own_line(audit, text, line, message):
    CONTEXT.write_text(f"# mine\n{text}\n")
    steps = load(["paper.tex"])[0].steps
    (error,) = [step for step in steps if step.verdict == "error"]
    assert (error.place, len(steps)) == ((str(CONTEXT), line), 4)
    assert message in error.message


def test_a_dismissed_flag_is_counted_and_flatters_no_theorem(audit):
    Path("part.tex.pacproofs").write_text("at: {a} We have $2 < 1$\n dismiss a 100% misprint\n")
    ran = audit()
    assert (ran.status, "part.tex:2:" in ran.out, "part.tex:5:" in ran.out) == (1, False, True)
    assert "1 flag dismissed." in ran.out
    ran = audit("--show", "a", "--json")
    (step,) = ran.records
    assert (ran.status, step["dismissed"], step["standing"]) == (3, "a 100% misprint", "false")


@pytest.mark.parametrize("name", ["loop.tex", "loop.md", "loop.zip"])
def test_the_file_that_is_written_settles_the_steps_that_asked_for_it(audit, name):
    claims = [
        r"u \le u + v",
        r"u \le u + v",
        r"a \le a + \hat\eta_t",
        r"a \le a + \mathcal{L}_n(h)",
    ]
    lemmas = (
        f"\\begin{{lemma}}\\label{{{n}}}\nWe have ${c}$.\n\\end{{lemma}}\n\n"
        for n, c in enumerate(claims)
    )
    if name.endswith(".zip"):
        with zipfile.ZipFile(name, "w") as archive:
            archive.writestr("src/main.tex", "".join(lemmas))
    else:
        Path(name).write_text("".join(lemmas))
    ran = audit("--write-context", of=name)
    assert "  assume v \\ge 0  (2 steps, from " in ran.out
    assert audit("--json", of=name).verdicts == ["proved"] * 4
    written = Path(f"{name}.pacproofs").read_text()
    ran = audit("--write-context", of=name)
    assert (ran.status, ran.out, Path(f"{name}.pacproofs").read_text()) == (2, "", written)
