"""Archives, single chapters and Markdown."""

import gzip
import io
import tarfile
import zipfile
from pathlib import Path

import pytest

from pacproofs.audit.engine import Run
from pacproofs.audit.options import Options
from pacproofs.audit.sources import load
from pacproofs.manuscript.source import archives
from pacproofs.notation.printing import plain
from pacproofs.report.html import html

BOOK = {
    "book.tex": "\\documentclass{book}\n\\newcommand{\\two}{2}\n\\begin{document}\n"
    "\\input{parts/one}\n\\input{parts/two}\n\\end{document}\n",
    "parts/one.tex": "We have $5 < 4$.\n\\begin{lemma}\\label{l}\nWe have $\\Pr[A] \\le 1/2$."
    " % pacproofs: vouch known\n\\end{lemma}\n",
    "parts/two.tex": "We have $1 < \\two$.\n\\input{parts/three}\n",
    "parts/three.tex": "\\begin{theorem}\\label{t}\nWe have $\\two \\Pr[A] \\le 1$."
    " % pacproofs: use l\n\\end{theorem}\n",
    "figure.tex": "\\documentclass{standalone}\n\\begin{document}$7 < 8$\\end{document}\n",
    "old.tex": "% \\documentclass{article}\n$8 < 9$\n",
}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def pack(name, files):
    if name.endswith(".zip"):
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, text in files.items():
                archive.writestr(member, text)
        return
    with tarfile.open(name, "w" if name.endswith(".tar") else "w:gz") as archive:
        for member, text in files.items():
            info = tarfile.TarInfo(f"./{member}")
            info.size = len(text)
            archive.addfile(info, io.BytesIO(text.encode()))


def read(*names):
    """Each step as its place and its claim or message."""
    steps = [step for document in load(names) for step in document.steps if not step.is_background]
    return [
        f"{s.place.file}:{s.place.line} {plain(s.claim.links) if s.claim else s.message}"
        for s in steps
    ]


@pytest.mark.parametrize("name", ["a.zip", "a.tar.gz", "a.tar", "2401.01234v2"])
def test_an_archive_is_read_from_its_main_file_and_nothing_is_written(name):
    pack(name, {**BOOK, "setup.py": "open('ran', 'w')"})
    assert read(name) == [
        f"{name}/parts/one.tex:1 5 < 4",
        f"{name}/parts/one.tex:3 Pr[A] <= 1/2",
        f"{name}/parts/two.tex:1 1 < 2",
        f"{name}/parts/three.tex:2 2*Pr[A] <= 1",
    ]
    assert [path.name for path in Path().iterdir()] == [name]


def test_a_lone_gzipped_file():
    Path("a.gz").write_bytes(gzip.compress(b"\nWe have $1 < 2$."))
    assert read("a.gz") == ["a.gz/a.tex:2 1 < 2"]


def test_each_document_of_an_archive_is_a_paper():
    whole = "\\documentclass{article}\\begin{document}$1 < 2$\\end{document}"
    pack("a.zip", {"x/main.tex": whole, "x/extra.tex": whole})
    assert [each.name for each in load(["a.zip"])] == ["a.zip/x/extra.tex", "a.zip/x/main.tex"]


def test_an_archive_reaches_no_file_outside_it():
    write({"mine.tex": "$1 < 2$"})
    main = f"\\input{{../mine}}\n\\input{{{Path('mine').resolve()}}}\n\\input{{../up}}"
    pack("a.zip", {"main.tex": main, "../up.tex": "$2 < 3$"})
    assert ["was not read" in step for step in read("a.zip")] == [True] * 3
    assert not Path("up.tex").exists()


@pytest.mark.parametrize("name", ["a.zip", "a.tar.gz"])
def test_an_archive_that_cannot_be_used_is_one_error(name, monkeypatch):
    pack(name, {"paper.pdf": "%PDF"})
    assert read(name) == [f"{name}:0 {name} holds no .tex file"]
    Path(name).write_bytes(Path(name).read_bytes()[:40])
    assert "cannot be unpacked" in read(name)[0]
    monkeypatch.setattr(archives, "MAX_BYTES", 20_000)
    pack(name, {"main.tex": " " * 20_001})
    assert "the limit for an archive" in read(name)[0]


def test_a_chapter_has_the_macros_and_results_of_its_book(manuscript_workers):
    write(BOOK)
    run = Run(load(["parts/two.tex"]), manuscript_workers, Options(examples=0))
    assert [(step.file, step.verdict) for step in run] == [
        ("parts/two.tex", "proved"),
        ("parts/three.tex", "proved"),
    ]
    audit = run.audit()
    assert [(each.name, each.summary) for each in audit.results] == [
        ("Theorem t", "holds if 1 assumed step does")
    ]
    assert (audit.status, audit.steps[0].verdict) == (0, "assumed")
    assert "macros and context of book.tex" in html(audit)


def test_a_chapter_of_two_books_says_which_it_was_read_with():
    write({**BOOK, "draft.tex": BOOK["book.tex"].replace("{2}", "{3}")})
    assert "draft.tex includes it too" in load(["parts/two.tex"])[0].notes[0]
    write({"parts/two.tex": "% !TEX root = ../draft.tex\n$1 < \\two$"})
    assert read("parts/two.tex") == ["parts/two.tex:2 1 < 3"]
    assert read("old.tex") == ["old.tex:2 8 < 9"]


NOTES = r"""---
title: "$9 < 0$"
---

# Costs of $8 < 0$

$$\newcommand{\two}{2}$$

It costs $5, or 10% more, so $1 < \two$ and `a
$7 < 0$` and $ 2 < 3 $.

```python
"$6 < 0$"
```

<!-- $5 < 0$ -->

Hence
$$
\begin{aligned}
a*b*c &\le a
+ b \\
> 0
\end{aligned}
$$ {#eq-sum}

> - So $`3 < 4`$.
>
> ```math
> 4 < 5
> ```

\begin{align}
5 &< 6 \\
  &< 7
\end{align}
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_markdown_keeps_its_lines_and_hides_its_code(ending):
    Path("a.qmd").write_bytes(NOTES.replace("\n", ending).encode())
    assert [step.removeprefix("a.qmd:") for step in read("a.qmd")] == [
        *("9 1 < 2", "10 2 < 3", "21 a*b*c <= a + b", "23 a + b > 0"),
        *("27 3 < 4", "30 4 < 5", "34 5 < 6", "35 6 < 7"),
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("::: {#lem-a}\n## Squares\n\nSTATEMENT\n:::\n\n::: {.proof}\nPROOF\n:::", "Lemma lem-a"),
        ("**Lemma 2.** STATEMENT\n\n*Proof.* PROOF ∎", "Lemma 2"),
        ("## Lemma 2\n\nSTATEMENT\n\n## Proof\n\nPROOF\n\n## Next", "Lemma 2"),
    ],
)
def test_a_theorem_in_markdown_has_its_conditions_and_its_proof(text, name, manuscript_workers):
    text = text.replace("STATEMENT", "We have\n\n$$x^2 \\le x$$\n\nfor all $0 < x < 1$.")
    text = text.replace("PROOF", "We have $x < y$. <!-- pacproofs: vouch known -->")
    write({"a.md": text + "\n\nWe have $1 < 2$.\n"})
    steps = Run(load(["."]), manuscript_workers, Options(examples=0))
    assert [(step.result, step.verdict) for step in steps] == [
        (name, "assumed"),
        (name, "proved"),
        ("", "proved"),
    ]


def test_mathematics_that_markdown_hides_is_reported():
    write(
        {"a.md": "$$\n1 < 2\n\n<div>\n$2 < 3$\n</div>\n\n{{< include b.qmd >}}", "b.qmd": "$3<4$"}
    )
    assert [step[:26] for step in read("a.md")] == [
        "b.qmd:1 3 < 4",
        "a.md:1 this $$ has no part",
        "a.md:4 mathematics in an H",
    ]


def test_a_comment_that_a_report_offers_can_be_pasted_into_markdown():
    write({"a.md": "**Lemma 1.** We have $x < y$. % pacproofs: vouch a_1 is *known*"})
    assert [step.assumed for step in load(["a.md"])[0].steps] == ["a_1 is *known*"]


def test_a_chapter_tells_of_errors_in_the_rest_of_its_book():
    write({**BOOK, "book.tex": "\\input{macros}\n" + BOOK["book.tex"]})
    assert "shows errors outside this file" in load(["parts/two.tex"])[0].notes[0]
