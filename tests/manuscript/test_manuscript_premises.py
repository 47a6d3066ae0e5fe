"""What a step may rest on: earlier lines and results with all their hypotheses, and no more."""

# ruff: noqa: E501  (a case of LaTeX reads best on one line)
import pytest

VOUCH = "% pacproofs: vouch known\n"
CHECKED = ("proved", "follows")


def lemma(text, label="l"):
    return rf"\begin{{lemma}}\label{{{label}}} {text} \end{{lemma}}" + "\n"


def proof(text, title=""):
    return rf"\begin{{proof}}{title} {text} \end{{proof}}" + "\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (lemma(rf"For all $x>0$, $f(x) \le x$. {VOUCH}") + "% pacproofs: use l\n" + r"So $f(2) \le 3$.", "proved"),
        (lemma(rf"For all $x>0$, $f(x) \le x$. {VOUCH}") + r"By Lemma \ref{l}, $f(2) \le 3$.", "follows"),
        (lemma(r"Let $a>0$. Then $g(a) \le 3a$.") + proof(rf"Let $b = 2a$. We have $g(a) \le b$. {VOUCH}"), "proved"),
        (proof(r"We have $f(y) \le y$. Hence $2f(y) \le 2y$."), "follows"),
        (proof(r"Fix $t \ge 1$. We have $a_t \le b_t$. Summing, $\sum_{t=1}^T a_t \le \sum_{t=1}^T b_t$."), "follows"),
        (r"Define $h(u) := u^2$. \section{Later}" + lemma(r"We have $H(2) = 4$.").replace("H", "h"), "gap"),
        (r"Define $\phi(u) := u^2$. \section{Later}" + lemma(r"We have $\phi(2) = 4$."), "proved"),
        (lemma(r"Let $a_1, \dots, a_n$ be positive numbers. Then $\sum_{i=1}^n a_i \ge 0$."), "proved"),
        (lemma(r"Let $X$ be a random variable with values in $[0,1]$. Then $\mathbb{E}[X] \le 1$."), "proved"),
        (proof(r"Let $0<x<1$. We have $2x \le 1$, where $x \le 1/2$."), "follows"),
        (lemma(r"Let $x>0$, $x^2 \ge 2x$. Then $x^3 \ge 8$."), "follows"),
        (r"A little thought shows that, if $x > 1$, then $x^2 > x$.", "follows"),
    ],
)  # fmt: skip
def test_what_is_in_force_is_used(results, text, expected):
    assert results(text)[-1].verdict == expected


@pytest.mark.parametrize(
    "text",
    [
        proof(r"It remains to show that $f(y) \le y$. So $2f(y) \le 2y$."),
        proof(rf"If $y > 9$ then $f(y) \le y$. {VOUCH}" + "\n" + r"Also $2f(y) \le 2y$."),
        proof(r"Let $y = 2$. Then $y + 1 = 3$.") + r"Now $y + 1 \le 3$.",
        r"Let $y > 2$. Then $2y > 4$. Let $y > 0$. Then $3y > 6$.",
        proof(r"With probability $1/2$, $X \le 1$. So $\mathbb{E}[X] \le 1$."),
        lemma(r"Let $a < 1/q$ for $q > 0$. Then $2a \le 0$."),
        lemma(r"Let $a_1, \dots, a_n$ be positive numbers. Then $2a_{n+1} > 0$."),
        lemma(rf"Let $m \ge 1$. Then $P \le 1/m$. {VOUCH}") + "% pacproofs: use l\n" + r"So $9P \le 1$.",
        lemma(r"Let $\alpha_1, \dots, \alpha_n$ be real weights. Then $2\alpha_n \ge 0$."),
        lemma(r"Let $y > 0$ and $n$ be an integer. Then $y^2 \ge y$."),
    ],
)  # fmt: skip
def test_what_is_not_in_force_does_not_leak(results, text):
    assert results(text)[-1].verdict not in CHECKED


def test_only_the_first_sign_of_a_definition_defines(claims):
    text = r"Let $\epsilon > 0$, and let $\eta = 2\epsilon \le 1$."
    assert claims(text) == ["2*epsilon <= 1 | epsilon > 0, eta == 2*epsilon"]


def test_a_step_rests_only_on_steps_before_it_and_never_on_its_theorem(read):
    text = (
        lemma(r"We have $f(y) \le y$.", "main")
        + proof(r"By \ref{main} and \ref{aid}, $2f(y) \le 2y$. So $3f(y) \le 3y$.")
        + lemma(r"We have $f(y) \le y - 1$.", "aid")
        + proof(r"By \ref{main}, $4f(y) \le 4y$.")
    )
    steps = read(text).steps
    assert [step.place.line for step in steps] == [4, 3, 2, 2, 1]
    for position, step in enumerate(steps):
        used = {each.step for each in step.surroundings.conditions if each.step}
        assert used <= {earlier.id for earlier in steps[:position]}
    assert steps[1].id in {each.step for each in steps[2].surroundings.conditions if each.cited}
    assert steps[3].id in {each.step for each in steps[4].surroundings.conditions}


def test_a_step_gets_a_bounded_number_of_conditions(read):
    text = " ".join(rf"Suppose $x + y_{{{n}}} > {n}$. Then $2x > {n}$." for n in range(120))
    assert max(len(step.surroundings.conditions) for step in read(proof(text)).steps) < 60


def test_a_limit_from_above_is_positive(claims):
    assert claims(r"As $h \to 0^+$, \[ |h| = h. \]") == ["abs(h) == h | h > 0"]


def test_a_step_that_repeats_a_premise_is_not_counted(results):
    text = r"Suppose $f(x) \le g(x)$ for all $x$. Then $g(x) \ge f(x)$, so $f(0) \le g(0)$."
    assert [step.remarks.restates for step in results(text)] == [True, False]


def test_a_conclusion_is_no_premise_of_its_proof(claims):
    text = r"""\begin{lemma} Then descent with $\eta = 1$ satisfies $a_t \le 2$. \end{lemma}
    \begin{proof} We have $a_t \le 3$. \end{proof}"""
    assert "a_(t) <= 2" not in claims(text)[0] and len(claims(text)) == 2


RULE = r"\begin{algorithm} \For{$t = 1$ to $T$} \State @ $a_{t+1} \gets 2 a_t$ \end{algorithm}"
CONTEXTS = {
    "a reason after the display": (
        r"So \[ a + b \le c + 1. \] The last inequality @ $a \le c$ and $b \le 1$. Done.",
        "uses",
        "gives",
    ),
    "the members between the first and the last": (
        r"Let $n \ge 1$ and let $a_1, @ a_n > 0$. Then \[ \sum_{i=1}^n a_i > 0. \]",
        r"\dots,",
        "",
    ),
    "the result, announced as a definition": (
        r"""Define $a_t = 2 b_t$.

        \begin{lemma} We have $a_t = @ b_t$. \end{lemma}
        \begin{proof} So \[ a_t - b_t = b_t. \] \end{proof}""",
        "3",
        "2",
    ),
    "an equivalent goal": (
        r"It remains to show $a + 1 \le b$, or equivalently $2a + 2 \le @ b$.",
        "2",
        "3",
    ),
    "a rule in an algorithm": (RULE + r" So \[ a_{s+2} = 4 a_s. \]", "", r"\If{$a_t > 0$}"),
    "a rule for a function that comes later": (
        r"""Define $a_{t+1} = g(a_t)$.

        \begin{lemma} Let $g$ be a function. Then \[ a_{s+1} = g(a_@). \] \end{lemma}""",
        "s",
        "t",
    ),
    "a family of convex functions": (
        r"Let $f_t$ be @. Then \[ f_s(x) - f_s(u) \le \langle \nabla f_s(x), x - u \rangle. \]",
        "convex",
        "concave",
    ),
    "the conditions of another result": (
        r"""\begin{lemma}\label{a} Let $x > 2$. Then $x > 1$. \end{lemma}
        \begin{lemma} @ Lemma \ref{a}, \[ x^2 \ge 2x. \] \end{lemma}""",
        "Under the conditions of",
        "Unlike in",
    ),
    "a cited definition of an earlier proof": (
        r"""\begin{proof} Define \begin{equation}\label{d} u = 2v. \end{equation} \end{proof}
        \begin{proof} By @, \[ u - v = v. \] \end{proof}""",
        r"\eqref{d}",
        "Lemma 1",
    ),
    "a title with a link": (
        r"""\newcommand{\lem}[1]{\hyperref[#1]{Lemma~\ref{#1}}}
        \begin{lemma}\label{a} Let $x > 2$. Then $y > 1$. \end{lemma} So it goes.
        \begin{proof}[Proof of \lem{@}] We have \[ x^2 \ge 2x. \] \end{proof}""",
        "a",
        "b",
    ),
    "the other direction": (
        r"""\begin{lemma} Then $x > 2$ if and only if $y > 1$. \end{lemma}
        \begin{proof} Suppose $x > 2$. Then $x > 1$. @ Then \[ x^2 \ge 2x. \] \end{proof}""",
        "",
        r"Suppose $y > 1$.",
    ),
}


@pytest.mark.parametrize("kind", CONTEXTS)
def test_a_premise_is_found_only_where_the_text_gives_it(results, kind):
    text, given, withheld = CONTEXTS[kind]
    for words, is_checked in ((given, True), (withheld, False)):
        steps = results(text.replace("@", words))
        step = max(steps, key=lambda step: (step.line, len(step.remarks.source)))
        assert (step.verdict in ("proved", "follows")) is is_checked
