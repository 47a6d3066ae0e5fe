import re

import pytest

from pacproofs.audit.results import Audit, PaperResult, StepResult
from pacproofs.audit.sources import load
from pacproofs.outcome import Outcome, Verdict
from pacproofs.report.excerpts import excerpts
from pacproofs.report.html import html

MAIN = r"""\input{lemmas}
\begin{theorem}\label{thm:a}
Let $x > 0$. Then $x \le 2x$.
\end{theorem}
\begin{proof}
In 100\% of cases, <b> % a private remark
\begin{align*}
x &\le x + x \\
  &\le 2x.
\end{align*}
\end{proof}
Hence $1 \le 2$.
"""
LEMMAS = r"""\begin{lemma}
We have $1 \le 3$.
\end{lemma}
"""


@pytest.fixture
def audit(tmp_path):
    """The steps as they are read, with no search for proofs."""
    (tmp_path / "main.tex").write_text(MAIN)
    (tmp_path / "lemmas.tex").write_text(LEMMAS)
    (read,) = load([str(tmp_path / "main.tex")], 30, print)
    unread = Outcome(Verdict.UNREAD)
    steps = [
        StepResult(s.id, unread, paper=read.name, text=s.text, **s.place._asdict())
        for s in read.steps
    ]
    return Audit([PaperResult(read.name, texts=read.texts, extents=tuple(read.extents))], steps)


def test_each_step_stands_at_its_line_in_its_statement_or_proof(audit):
    marked = {
        each.title: [line.number for line in each.lines if line.steps] for each in excerpts(audit)
    }
    assert marked == {
        "Theorem thm:a": [3],
        "Proof of Theorem thm:a": [8, 9],
        "In the text": [12],
        "Lemma at line 1 of lemmas.tex": [2],
    }


def test_the_source_stays_text_and_its_comments_stay_private(audit):
    page = html(audit)
    assert r"In 100\% of cases, &lt;b&gt;</pre>" in page
    assert "private" not in page


def test_every_step_is_linked_to_its_place_and_an_unread_one_says_what_to_do(audit):
    page = html(audit)
    places = set(re.findall(r'id="(text-step-\d+)"', page))
    assert len(places) == len(audit.steps)
    assert set(re.findall(r'href="#(text-step-\d+)"', page)) == places
    assert "% pacproofs: vouch" in page
