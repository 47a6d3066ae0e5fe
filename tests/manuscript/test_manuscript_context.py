"""Conditions in prose and in comments, and how far they reach."""

# ruff: noqa: E501  (a case of LaTeX reads best on one line)
import pytest

STEP = "2*x <= 3*x"


@pytest.mark.parametrize(
    "text",
    [
        r"If $2x \le 1$, we are done.",
        r"Suppose that $n\epsilon^2 \ge 1$ and $2x < 1$.",
        r"Assume that we have \[ 2x \le 1. \]",
        r"This is useful for $n\epsilon \ge 1$, or whenever $2x < 1$.",
        r"Let $m = \lceil 1/\epsilon \rceil$ and $f(x) = 2x$.",
        r"We get $m := 2n$.",
        r"\[ R \stackrel{\mathrm{def}}{=} 2n \]",
        r"Case 1: $2x \le 1$.",
        r"We bound $\Pr[2X \ge t]$ and $\{x : 2x \le 1\}$ and $\sum_{i=1}^n i$.",
        r"There is a constant $c > 0$, and $i = 1, \dots, n$.",
        r"It happens with probability $\ge 1 - \delta$.",
        r"\begin{definition} A pair is good: \[ 2x \le y. \] \end{definition}",
    ],
)
def test_conditions_and_definitions_are_not_claims(claims, text):
    assert claims(text) == []


@pytest.mark.parametrize(
    ("text", "where"),
    [
        (r"If $x > 0$, then STEP.", "x > 0"),
        (r"If $x > 0$, STEP.", "x > 0"),
        (r"For all $x > 0$, STEP.", "x > 0"),
        (r"For $x \in (0, 1]$ we have STEP.", "0 < x, x <= 1"),
        (r"We use STEP, which holds for all $x \in [0, \infty)$.", "0 <= x"),
        (r"Let $y, x > 0$. Then STEP.", "x > 0, y > 0"),
        (r"Let $0 < x, y < 1$. Then STEP.", "0 < x, 0 < y, x < 1, y < 1"),
        (r"Let $x$ and $y$ be positive reals. Then STEP.", "x > 0"),
        (r"Let $x > 0$ and observe that STEP.", "x > 0"),
        (r"For $x = 1, \dots, n$, STEP.", "1 <= x, x <= n"),
        (r"For the second term, STEP.", ""),
        (r"Taking logarithms, STEP.", ""),
        (r"If $x < 0$ or $x > 1$, then STEP.", ""),
        (r"If $x > 0$, all is well. Also STEP.", ""),
        (r"Let $x$ be a non-positive number. Then STEP.", "x <= 0"),
        ("Let $x > 0$.\n\n\\section{Next} Now STEP.", ""),
        (r"\begin{proof} Case 1: $x < 0$. Easy. Case 2: $x > 1$. Then STEP.\end{proof}", "x > 1"),
        (r"\begin{proof} Suppose $x < 0$. Done. Otherwise STEP.\end{proof}", ""),
        (r"\begin{proof} Suppose $x > 0$. Assume also $x < 1$. So STEP.\end{proof}", "x < 1, x > 0"),
        (r"For $x > 0$: \begin{itemize} \item Fine. \item STEP. \end{itemize}", "x > 0?"),
        (r"Assume: \begin{itemize}\item $x>0$; \item $2x<1$.\end{itemize} So STEP.", "2*x < 1, x > 0"),
        (r"\begin{lemma}\begin{itemize}\item For $x>0$, ok. \item STEP\end{itemize}\end{lemma}", ""),
        (r"\section{When $2x < 1$} STEP", ""),
        (r"\begin{lemma} Let $x > 0$. Then STEP. \end{lemma}", "x > 0"),
        (r"\begin{lemma} Let $x > 0$. \end{lemma} Now STEP.", ""),
        (r"\begin{lemma} If $x > 0$, it works. \end{lemma}\begin{proof} STEP \end{proof}", "x > 0?"),
        (r"\newtheorem{satz}{Satz}\begin{satz} Fix $x>0$.\end{satz}\begin{proof} STEP \end{proof}", "x > 0"),
        (
            r"\begin{lemma}\label{a} Let $x>0$.\end{lemma}\begin{lemma} Let $x<0$.\end{lemma}"
            r"\begin{proof}[Proof of Lemma~\ref{a}] STEP \end{proof}",
            "x > 0",
        ),
    ],
)  # fmt: skip
def test_conditions_in_prose(claims, text, where):
    expected = f"{STEP} | {where}" if where else STEP
    assert claims(text.replace("STEP", r"$2x \le 3x$")) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        r"We have $2x \le 3x$ for $x > 0$, and $3x \le 2x$ for $x < 0$.",
        r"We have $2x \le 3x$ if $x > 0$ and $3x \le 2x$ if $x < 0$.",
        r"If $x > 0$ then $2x \le 3x$, and if $x < 0$ then $3x \le 2x$.",
        r"\begin{lemma} If $x > 0$ then $2x \le 3x$. If $x < 0$ then $3x \le 2x$. \end{lemma}",
        r"\begin{lemma} For $x > 0$, $2x \le 3x$. For $x < 0$, $3x \le 2x$. \end{lemma}",
        r"\begin{align} 2x &\le 3x && \text{if } x > 0, \\ 3x &\le 2x && \text{if } x<0 \end{align}",
    ],
)
def test_each_claim_gets_its_own_case(claims, text):
    assert claims(text) == ["2*x <= 3*x | x > 0", "3*x <= 2*x | x < 0"]


def test_a_proof_does_not_inherit_one_of_two_cases(claims):
    text = r"""\begin{lemma} If $x > 0$ then $0 < 2x$. If $x < 0$ then $2x < 0$. \end{lemma}
    \begin{proof} Note that $2x \le 3x$. \end{proof}"""
    assert claims(text)[0] == STEP


def test_conditions_of_a_theorem_are_echoed(read):
    text = (
        r"\begin{lemma} Let $n \in \mathbb{N}$, $0<\epsilon<1$. Then $n\epsilon \le n$.\end{lemma}"
    )
    (step,) = read(text).steps
    assert (step.claim.integers, step.statement) == ({"n"}, True)
    stated = [each.text for each in step.surroundings.conditions if each.origin.is_certain]
    assert {r"0 < \epsilon", r"\epsilon < 1"} <= set(stated)


def test_a_comment_holds_to_the_end_of_its_environment_or_file(claims):
    text = r"""% pacproofs: assume \y > 0
    \newcommand{\y}{y}
    $2x < y$.
    \begin{proof} % pacproofs: assume x > 0
      $2x < y$.
      \begin{align}
        % pacproofs: assume x < 1
        2x < y
      \end{align}
      $2x < y$.
    \end{proof}
    \input{part} $2x < y$."""
    where = [
        shown.partition(" | ")[2]
        for shown in claims(text, part_tex="%pacproofs: assume x>5\n$2x<y$.")
    ]
    inner = "x > 0, y > 0"
    assert where == ["y > 0", inner, f"x < 1, {inner}", inner, "x > 5, y > 0", "y > 0"]


@pytest.mark.parametrize(
    ("comment", "formula", "expected"),
    [
        ("variable d", r"d(x+1) \le 2x", "d*(x + 1) <= 2*x"),
        ("function d", r"d(x+1) \le 2x", "d(x + 1) <= 2*x"),
        (r"assume $d \ge 1$ and $x > 0$.", r"d(x+1) \le 2x", "d*(x + 1) <= 2*x | d >= 1, x > 0"),
        ("log base 2", r"\log x \le \ln x", "lg(x) <= log(x)"),
        ("assume f(u) > 0", r"f(x+1) \ge -1", "f(x + 1) >= -1 | f(u) > 0"),
        ("assume x != 0", "x/x = 1", "x/x == 1 | x != 0"),
        (r"assume \pi \in (0, 1)", r"2\pi < 2", "2*pi_ < 2 | 0 < pi_, pi_ < 1"),
    ],
)
def test_declarations(claims, comment, formula, expected):
    assert claims(f"% pacproofs: {comment}\n\\[{formula}\\]") == [expected]


def test_full_stops_may_be_left_out(claims):
    text = (
        "\\[2x < 1\\]\nIf $x > 0$ then \\[2x < 2\\]\nAlso $2x < 3$\n%pacproofs: assume x>5\n$2x<4$"
    )
    assert claims(text) == ["2*x < 1", "2*x < 2 | x > 0", "2*x < 3", "2*x < 4 | x > 5"]


def test_skip_and_check_overrule_the_prose(claims):
    text = "So $2x < 1$. % pacproofs: skip\n% pacproofs: check\nIf $2y < 1$, stop."
    assert claims(text) == ["2*y < 1"]


def test_the_notes_count_what_was_not_checked(read):
    notes = read(r"Let $x > 0$ and $A \subseteq B$. Then $\log x \le x$.").notes
    assert "natural logarithm" in notes[0]
    assert "2 further relations" in notes[1]
