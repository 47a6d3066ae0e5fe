"""Steps that are checked as they are written, each beside a false twin that is not."""

import pytest

from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import read_claim
from pacproofs.notation.printing import plain

CHECKED = ("proved", "follows")
LONG_CHAIN = " ".join(rf"\le f_{{{k}}}(x) + g_{{{k}}}(x)" for k in range(10))

STEPS = {
    "a range in brackets": (r"We have \[ x^2 \ge @ \quad (x \ge 1), \] as is known.", "x", "2x"),
    "a bare divergence": (
        r"We have \[ KL(p \| q) + \mathrm{Var}(X) + \Pr(A) + D_{KL}(q || p) \ge @. \]",
        "0",
        "1",
    ),
    "a divergence in any brackets": (
        r"So \[ \mathrm{KL}[p \mid\mid q] = \mathrm{KL}(@). \]",
        r"p \| q",
        r"q \| p",
    ),
    "a distance": (r"So \[ d_{TV}(p, r) \le d_{TV}(q, p) @ d_{TV}(q, r). \]", "+", "-"),
    "a metric": (
        r"Let $\rho$ be a metric. Then \[ \rho(a, b) \le \rho(a, c) + @. \]",
        r"\rho(b, c)",
        "1",
    ),
    "a class": (r"We have \[ |\mathcal{@}| \ge 1. \]", "H", "B"),
    "an identity matrix": (
        r"Let $A \in \mathbb{R}^{d \times d}$ and $x \in \mathbb{R}^d$."
        r" Then \[ (I_d - A)x = x @ Ax. \]",
        "-",
        "+",
    ),
    "a long chain": (rf"We have \[ u {LONG_CHAIN} \le 3. \] Hence \[ 2u \le @. \]", "6", "5"),
    "a relation under a brace": (
        r"So \[ a + \underbrace{f(a) - g(a)}_{\ge 0} @ a. \]",
        r"\ge",
        r"\le",
    ),
    "a definition from another scope": (
        r"\begin{lemma} Define $u(x) = 2x$. Then $u(1) = 2$. \end{lemma}"
        r"\begin{lemma} We have \[ \Phi(u) + u(3) = \Phi(u) + @. \] \end{lemma}",
        "6",
        "5",
    ),
    "the usual range of an index": (
        r"\begin{lemma} We have \[ \sum_{i=1}^n 2 a_i = @ \sum_i a_i. \] \end{lemma}",
        "2",
        "3",
    ),
    "values under a named law": (
        r"So \[ \mathbb{E}_{S \sim D^m} \frac{f(S) g(S)}{g(S)} = \mathbb{E}_{S \sim D^m} @(S). \]",
        "f",
        "g",
    ),
    "equal bodies under a function": (
        r"So \[ \exp\Big(\sum_{i=1}^n \max(a_i, b_i) \min(a_i, b_i)\Big)"
        r" = \exp\Big(\sum_{i=1}^n a_i @\Big). \]",
        "b_i",
        "a_i",
    ),
    "a defined vector": (
        r"Let $k \ge 1$ and $g_1, \dots, g_k \in \mathbb{R}^d$, and let $s = \sum_{i=1}^k g_i$."
        r" Then \[ \|s\|_2^2 \le @ \sum_{i=1}^k \|g_i\|_2^2. \]",
        "k",
        "",
    ),
    "a finite variance": (
        r"Let $Y$ be a random variable with variance $v < \infty$."
        r" Then \[ \mathrm{Var}(Y) + v = @v. \]",
        "2",
        "3",
    ),
    "a fixed letter": (r"Let $d \ge 1$ be a fixed integer. Then \[ d n = O(@). \]", "n", "d"),
    "a square of orders": (
        r"Suppose $u_n = O(1/n)$ and $v_n = O(1/n)$. Then \[ (u_n - @_n)^2 = O(n^{-2}). \]",
        "v",
        "w",
    ),
}


@pytest.mark.parametrize("kind", STEPS)
def test_a_true_step_is_checked_and_its_twin_is_not(verdicts, kind):
    text, right, wrong = STEPS[kind]
    assert verdicts(text.replace("@", right)).split()[-1] in CHECKED
    assert verdicts(text.replace("@", wrong)).split()[-1] not in CHECKED


@pytest.mark.parametrize(
    ("written", "same"),
    [
        (r"x^{\mathpalette\up{\top}} y \le 1", r"x^\top y \le 1"),
        (r"a \mathop{\le}^{(1)} b", r"a \le b"),
        (r"\gls{value}[^2] \ge 0", r"\gls{value}^2 \ge 0"),
        (r"\mathbb{E}_{x \sim D} (f(x))^2 \le 1", r"\mathbb{E}_{x \sim D} [f(x)^2] \le 1"),
        (r"erf(x) \le 1", r"\mathrm{erf}(x) \le 1"),
        (r"P(A \cap B) \le 1", r"\Pr(A \cap B) \le 1"),
    ],
)
def test_two_spellings_are_one_claim(claims, written, same):
    preamble = r"\newcommand\up[2]{\raisebox{1pt}{$#1#2$}}"
    found = claims(rf"{preamble} So \[ {written} \]")
    assert found == claims(rf"So \[ {same} \]") != ["unread"]


def test_an_inverse_function_is_no_reciprocal(verdicts):
    assert verdicts(r"So \[ f^{-1}(a + b) f(a + b) = 1. \]") not in CHECKED


def test_nothing_follows_from_an_equation_that_leaves_no_point(verdicts):
    text = r"Then \[ (1 + k^{-1})(g^2 + 2k^{-1}) = 0. \] So \[ \sqrt{k^{-1}} < k^{-1} - 5. \]"
    assert verdicts(text).split()[-1] not in CHECKED


def test_a_letter_does_not_grow_where_another_is_said_to(verdicts):
    assert verdicts(r"\begin{lemma} As $n \to \infty$, \[ m = O(1). \] \end{lemma}") == "unread"


@pytest.mark.parametrize(
    ("claim", "where"),
    [
        (r"\|x + y\|_2 \le \|x\|_2 + \|y\|_2", r"x, y \in \mathbb{R}^d"),
        (r"\mathbb{E}[cX] = c \mathbb{E}[X]", "c > 0"),
    ],
)
def test_a_claim_is_refused_until_its_sorts_are_declared(claim, where):
    with pytest.raises(NotationError, match="nothing says so"):
        read_claim(claim)
    assert read_claim(claim, [where]).opaque


def test_a_plain_t_before_a_letter_may_be_a_transpose():
    with pytest.raises(NotationError, match="transpose"):
        read_claim(r"w^T x \le 1")
    assert plain(read_claim(r"w^T x \le 1", integers=["T"]).links) == "w^T*x <= 1"
