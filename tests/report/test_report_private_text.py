"""What an author has switched off does not reach a report that is sent to others."""

import pytest

from pacproofs.audit.engine import Run
from pacproofs.audit.options import Options
from pacproofs.audit.sources import load
from pacproofs.report.html import html
from pacproofs.workers.pool import Workers


@pytest.mark.parametrize(
    "hidden",
    [
        "\\begin{comment}\nsecret\n\\end{comment}",
        "\\iffalse secret \\fi",
        "\\iffalse $a \\iff b$ \\ifx a b \\else c \\fi\nsecret \\else shown \\fi",
    ],
)
def test_text_that_is_switched_off_is_not_quoted(tmp_path, hidden):
    path = tmp_path / "paper.tex"
    path.write_text(f"\\begin{{proof}}\n{hidden}\nEvidently $1 < 2$.\n\\end{{proof}}\n")
    with Workers(1) as workers:
        page = html(Run(load([path], 30, print), workers, Options()).audit())
    assert "Evidently" in page
    assert "secret" not in page
