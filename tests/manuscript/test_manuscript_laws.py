"""Means with a subscript, derivatives and named operators: each true step beside a false twin."""

import pytest

PREAMBLE = r"\newcommand{\E}{\mathbb{E}} \newcommand{\Prb}{\mathbb{P}} \newcommand{\R}{\mathbb{R}}"
ARRAYS = r"Let $A \in \R^{d \times d}$ and $x \in \R^d$. "

STEPS = {
    "a sample and its copy": (
        r"So \[ \Prb_{S \sim D^m}[e^{f(S)} \le \frac{1}{\delta} \E_{S' \sim @^m} e^{f(S')}]"
        r" \ge 1 - \delta. \]",
        "D",
        "Q",
    ),
    "a law that depends on the sample": (
        r"So \[ \Prb_{S \sim D^m, h \sim Q_S}[f(h, S) \le 1]"
        r" = \E_{S \sim D^m} \Prb_{h \sim Q_@}[f(h, S) \le 1]. \]",
        "S",
        "{S'}",
    ),
    "what is learnt varies with the sample": (
        r"So \[ \E_{S \sim D^m}[@ f(S)] = @ \E_{S \sim D^m}[f(S)]. \]",
        "c",
        r"\hat{L}(h)",
    ),
    "a point varies with its sample": (
        r"So \[ \E_{S'}[f(S') + g(@)] = \E_{S'}[f(S')] + g(@). \]",
        "S",
        "S'_1",
    ),
    "a ghost sample": (
        r"So \[ \E_{S'}[L_{S'}(f)] - L_@(f) = \E_{S'}[L_{S'}(f) - L_@(f)]. \]",
        "S",
        "{S'}",
    ),
    "a law that is written once": (
        r"So \[ \E_{x \sim D}[f(x) + g(x)] = \E_x[f(x)] + \E_{@}[g(x)]. \]",
        "x",
        r"x \sim Q",
    ),
    "a mass function": (
        r"So \[ 2 \E_{i \sim p}[\ell_i] = \sum_{i=@}^K 2 p_i \ell_i. \]",
        "1",
        "2",
    ),
    "a change of measure": (
        r"So \[ \E_{h \sim Q}[2 f(h)] = 2 \E_{h \sim P}[@ f(h)]. \]",
        r"\frac{Q(h)}{P(h)}",
        r"\frac{P(h)}{Q(h)}",
    ),
    "the order of two means": (
        r"So \[ \E_{x \sim D} \E_{h \sim @} [f(h, x)] = \E_{h \sim @} \E_{x \sim D} [f(h, x)]. \]",
        "P",
        "P_x",
    ),
    "the innermost terms of two nests": (
        r"So \[ \E_\sigma \sup_{\|w\|_2 \le B} \sum_{i=1}^n \sigma_i w^\top x_i"
        r" = \E_\sigma \sup_{\|w\|_2 \le @} w^\top \left(\sum_{i=1}^n \sigma_i x_i\right). \]",
        "B",
        "2B",
    ),
    "the past": (r"So \[ \E[\E_@[X_t]] = \E[X_t]. \]", "t", "Q"),
    "a derivative": (r"So \[ \frac{d}{dx} (x^2 + \ln x) = \frac{@ x^2 + 1}{x}. \]", "2", "3"),
    "a hidden variable": (
        r"Let $y = @$. So \[ \frac{d}{dx} (x y + x) = y + 1. \]",
        "2a",
        "2x",
    ),
    "a prime": (r"Let $f(x) = x \ln x$. So \[ a f''(a) + f'(1) = @. \]", "2", "1"),
    "a sign": (r"So \[ 2 x \cdot \mathrm{sign}(x) \ge @. \]", "|x|", "3|x|"),
    "an eigenvalue": (ARRAYS + r"So \[ \|x\|_A^2 \le \lambda_{\@}(A) \|x\|_2^2. \]", "max", "min"),
}


@pytest.mark.parametrize("name", STEPS)
def test_a_step_follows_and_its_twin_does_not(name, results):
    text, right, wrong = STEPS[name]
    true, false = (results(PREAMBLE + text.replace("@", each))[-1] for each in (right, wrong))
    assert true.verdict == "follows"
    assert false.verdict in ("gap", "suspect")


def test_a_step_that_hinges_on_a_named_operator_is_not_flagged(verdicts):
    text = (
        r"Let $u, v \in \R^d$ and $M \in \R^{d \times d}$. So \[ \mathrm{@}(u) \mathrm{@}(v) M + M"
        r" = M + \mathrm{@}(v) \mathrm{@}(u) M. \]"
    )
    assert verdicts(PREAMBLE + text.replace("@", "Diag")) == "gap"
    own = r"Let $B: \R^d \to \R^{d \times d}$. " + text.replace(r"\mathrm{@}", "B")
    assert verdicts(PREAMBLE + own) == "suspect"


def test_a_nonempty_set_of_vectors_has_a_member(verdicts):
    text = (
        r"Let $C \subseteq \R^d$ be @. Assume that $\|x\|_2 \le a$ for all $x \in C$."
        r" So \[ 2a + 1 \ge 1. \]"
    )
    assert verdicts(PREAMBLE + text.replace("@", "nonempty")) == "follows"
    assert verdicts(PREAMBLE + text.replace("@", "closed")) == "gap"


def test_what_a_mean_is_taken_over_is_no_constant_under_it(verdicts):
    text = (
        r"We first fix $z_1, \dots, z_n$ and draw $z_1', \dots, z_n'$. Then"
        r" \[ \sup_{f \in F} \E_{z_1', \dots, z_n'}[\sum_{i=1}^n f(z_i')]"
        r" \ge \E_{z_1', \dots, z_n'}[\sup_{f \in F} \sum_{i=1}^n f(z_i')]. \]"
    )
    assert verdicts(PREAMBLE + text) == "gap"
