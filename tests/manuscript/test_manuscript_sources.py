"""Macros, includes, and where each step stands."""

# ruff: noqa: E501  (a case of LaTeX reads best on one line)
from pathlib import Path

import pytest

from pacproofs.manuscript import read_document


@pytest.mark.parametrize(
    ("preamble", "formula", "expected"),
    [
        (r"\newcommand{\sq}[1]{\left(#1\right)^2}", r"\sq{x+1} \ge 0", "(x + 1)^2 >= 0"),
        (r"\newcommand*\p[2][2]{#2^{#1}}", r"\p{x} \le \p[4]{y}", "x^2 <= y^4"),
        (r"\def\inv(#1){\frac{1}{#1}}", r"\inv(x+1) \le 2x", "1/(x + 1) <= 2*x"),
        (r"\def\a{x}\let\b\a\def\a{y}", r"2\a \le 2\b", "2*y <= 2*x"),
        (r"\def\a{x}\edef\b{\a}\def\a{y}", r"2\a \le 2\b", "2*y <= 2*x"),
        (r"\def\a{x}\providecommand{\a}{y}", r"2\a \le 1", "2*x <= 1"),
        (r"\DeclareMathOperator*{\Ln}{ln}", r"\Ln x \le x", "log(x) <= x"),
        (r"\DeclarePairedDelimiter\ceil{\lceil}{\rceil}", r"\ceil*{x} \ge \ceil[\big]{y}", "ceil(x) >= ceil(y)"),
        (r"\newcommand{\abs}[1]{\lvert#1{\rvert}}", r"2\abs{x} \ge x", "2*abs(x) >= x"),
        (r"\let\old\sqrt\renewcommand{\sqrt}[1]{\old{#1}}", r"\sqrt{x} \le x", "sqrt(x) <= x"),
        (r"\renewcommand{\log}{\lg}", r"\log x \le x", "lg(x) <= x"),
        (r"\newif\iflong\longtrue\iflong\def\a{x}\else\def\a{y}\fi", r"2\a < 1", "2*x < 1"),
        (r"\expandafter\def\csname ab\endcsname{z}", r"2\ab < 1", "2*z < 1"),
        (r"\newcommand\n[1][]{\ifthenelse{\equal{#1}{}}{n}{n_{#1}}}", r"2\n < 2\n[1]", "2*n < 2*n_1"),
        (r"\newcommand{\eps}{\ensuremath{\epsilon}\xspace}", r"\eps^2 \le 2\eps", "epsilon^2 <= 2*epsilon"),
        (r"\ifpdf\def\a{x}\else\def\a{y}\fi", r"2\a < 1", "unread"),
        (r"\newcommand{\s}{a+b}", r"2\s \le 1", "2*a + b <= 1"),
    ],
)  # fmt: skip
def test_macros(claims, preamble, formula, expected):
    text = rf"\documentclass{{article}}{preamble}\begin{{document}}\[{formula}\]\end{{document}}"
    assert claims(text) == [expected]


def test_a_definition_is_local_to_its_group(claims):
    text = r"\def\a{x} {\def\a{y} $2\a<1$.} $2\a<1$. \begin{proof}\def\a{z}\end{proof} $2\a<1$."
    assert claims(text) == ["2*y < 1", "2*x < 1", "2*x < 1"]


def test_each_step_has_the_line_of_its_own_sign(read):
    text = r"""\newcommand{\al}[1]{\begin{align}#1\end{align}}
    \newcommand{\atmost}{\le}
    \al{ 2a
      &\le 2b % 2b < 0
      \\ &\atmost
      2c = 2d }
    Also $2a
    < 1$."""
    assert [step.place.line for step in read(text).steps] == [4, 5, 6, 8]


def test_includes_and_local_styles(read):
    text = "\\usepackage{amsmath,mine}\n\\input{part}\n\\include{more.tex}\n$2x<\\c$"
    steps = read(text, mine_sty=r"\def\c{3}", part_tex="\n\n$2y<\\c$.", more_tex="$2z<1$.").steps
    places = [(Path(step.place.file).name, step.place.line) for step in steps]
    assert places == [("part.tex", 3), ("more.tex", 1), ("paper.tex", 4)]
    assert all(step.claim for step in steps)
    assert len({step.id for step in steps}) == 3


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (r"\input{absent}", "absent is not in"),
        (r"\input{loop}", "includes itself"),
        (r"\def\a{\a} $\a < 1$", "never stops"),
        (r"\def\a{x\a\a} $\a < 1$", "never stops"),
        (r"\def\a#1{\a{#1#1}} $\a{x} < 1$", "never stops"),
        (r"\def\a{\b}\def\b{\a} \a", "never stops"),
        ("$x < 1\n", "never closed"),
        ("\\[ \\frac{x}{2 < 1 \\]\n", "never closed"),
        ("\\begin{align} x < 1\n", "never closed"),
        ("% pacproofs: asume x > 0", "did you mean assume"),
        ("% pacproofs: assume eps > 0", "write formulas in LaTeX"),
        ("% pacproofs: assume 1/2n > 0", "ambiguous"),
    ],
)
def test_a_fault_costs_only_its_own_place(read, fault, cause):
    steps = read(f"$2y<1$.\n\n{fault}\n\nThen $2z<1$.", loop_tex=r"\input{paper}").steps
    errors = [step for step in steps if step.verdict == "error"]
    assert len(errors) == 1
    assert cause in errors[0].message
    assert errors[0].place.line in (1, 3)
    assert sum(step.claim is not None for step in steps) == 2


def test_a_formula_that_is_nested_too_deeply_is_unread(claims):
    assert claims("$" + "(" * 500 + "x" + ")" * 500 + "<1$. $2y<1$.") == ["unread", "2*y < 1"]


@pytest.mark.parametrize(
    "include", [r"\InputIfFileExists{part}{}{}", r"\includefrom{./}{part}", r"\subimport*{.}{part}"]
)
def test_each_way_to_include_a_file(claims, include):
    text = include + r" \InputIfFileExists{absent}{$1<0$}{}"
    assert claims(text, part_tex="$2y<1$.") == ["2*y < 1"]


def test_a_style_file_gives_no_error_and_no_step(claims):
    style = r"\def\a#1{$#1} \newtheorem \input{absent} \begin{proof} \@gobble{$1<0$} \label"
    text = r"\documentclass{article}\usepackage{mine}\begin{document}$2y<1$\end{document}"
    assert claims(text, mine_sty=style) == ["2*y < 1"]


def test_a_theorem_environment_may_have_any_name(read):
    document = read(r"\newtheorem*{thm'}{Theorem}\begin{thm'} We have $1<2$. \end{thm'}")
    assert [step.statement for step in document.steps] == [True]
    assert len(document.theorems) == 1


def test_an_ill_formed_formula_says_so(read):
    steps = read(r"$2(x + 1 \le 3$. And $2t \le 1/2n$.").steps
    assert [(step.verdict, step.is_ill_formed) for step in steps][-1] == ("unread", False)
    assert steps[0].is_ill_formed


def test_what_is_not_typeset_is_not_read(claims):
    text = r"""\documentclass{article}
    \newcommand{\unused}{$1<0$} \newcommand{\hide}[1]{}
    \begin{document}
    % $1<0$
    \verb|$1<0$| 5\% and \$3: $1<2$. \hide{$1<0$} \iffalse $1<0$ \fi \url{a%b} $2<3$.
    \begin{verbatim}
    $1<0$
    \end{verbatim}
    \begin{comment} $1<0$ \end{comment}
    \end{document} $1<0$"""
    assert claims(text) == ["1 < 2", "2 < 3"]


def test_nothing_is_run(claims, tmp_path):
    target = tmp_path / "made"
    text = rf"\immediate\write18{{touch {target}}} \input{{|touch {target}}} $1<2$"
    assert claims(text) == ["error", "1 < 2"]
    assert not target.exists()


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_as_other_editors_save_it(tmp_path, newline):
    text = newline.join(["\ufeff% pacproofs: assume x>0", "Gödel:\t$2x\u00a0≤ 3x$."])
    (tmp_path / "a.tex").write_bytes(text.encode())
    (step,) = read_document(tmp_path / "a.tex").steps
    assert (step.place.line, len(step.surroundings.conditions)) == (2, 1)


def saved(folder, content):
    (folder / "a.tex").write_bytes(content)
    return read_document(folder / "a.tex").steps


@pytest.mark.parametrize("encoding", ["latin-1", "cp1252"])
def test_a_western_encoding_gives_what_utf8_gives(tmp_path, encoding):
    text = r"Lévy: $\Pr[\text{é}] = \Pr[\text{è}]$. Then $2 × 3 = 6$."
    steps = saved(tmp_path, text.encode(encoding))
    assert steps == saved(tmp_path, text.encode())
    assert [step.verdict for step in steps] == [None, None]


def test_a_stray_latin1_comment_does_not_garble_the_rest(tmp_path):
    (step,) = saved(tmp_path, "% Gödel\n".encode("latin-1") + "$1 ≤ 2$".encode())
    assert step.claim.links[0].op == "<="


@pytest.mark.parametrize("form", [rb"\Pr[\text{a%sb}]", rb"x_{\text{a%sb}}"])
def test_no_two_accented_letters_are_taken_for_one(tmp_path, form):
    letters = [bytes([byte]) for byte in range(128, 256)] + [b"e", b"\\`{w}", b"\\'{w}"]
    steps = saved(tmp_path, b"\n\n".join(b"$%s < 2$." % (form % letter) for letter in letters))
    assert len({step.claim.links for step in steps}) == len(letters)
