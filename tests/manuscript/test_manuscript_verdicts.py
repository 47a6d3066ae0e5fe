"""From LaTeX to verdicts: no false alarms, and no false proofs."""

import re

import pytest

from pacproofs.notation.printing import plain


def manuscript(comments, text):
    return (
        "".join(f"% pacproofs: {comment}\n" for comment in comments.split(" & ") if comment) + text
    )


@pytest.mark.parametrize(
    ("comments", "text", "expected"),
    [
        ("", r"$2 + 2 = 5$", "refuted"),
        ("", r"$x^2 \le x$", "gap"),
        ("", r"\begin{lemma} Let $x > 0$. Then $x^2 \le x$. \end{lemma}", "refuted"),
        ("assume x > 0", r"$x^2 \le x$", "refuted"),
        ("assume x > 0", r"$x^2 \le xy$", "gap"),
        (r"assume x \in \mathbb{R}", r"$x^2 \ge x$", "refuted"),
        ("assume x > 1, x < 0", r"$x^2 \le x$", "vacuous"),
        ("", r"$\log 8 = 3$", "gap"),
        ("", r"$\log 100 \le 2$", "gap"),
        ("", r"$\log 8 = 5$", "gap"),
        ("log base e", r"$\log 8 = 3$", "refuted"),
        ("assume n > 0", r"$n \le n^2$", "follows"),
        ("assume n > 0 & real n", r"$n \le n^2$", "refuted"),
        ("assume n > 0", r"$n^2 \le 2n$", "refuted"),
        ("assume 0 < t < 1", r"$t \le t^2$", "refuted"),
        ("assume x > 0", r"For $x$ small enough, $x^2 \le x$.", "gap"),
        ("assume x > 0", r"\begin{proof} Suppose $x$ is tiny. Then $x^2 \le x$.\end{proof}", "gap"),
        ("assume x > 0", r"If $x \le 1$, all is well. Hence $x^2 \le x$.", "gap"),
        ("assume x > 0", r"If $x \le 1$, then $x^2 \le x$. Also $x^2 \le x$.", "proved refuted"),
        ("assume x > 0", r"In the experiments $x = 0.1$.", ""),
        ("assume x > 0 & assume x < 1/2n", r"$x^2 \le x$", "error gap"),
        ("assume x > 0", r"If $x < 0$, then $2x \le 1$.", "proved"),
        ("assume x > 0", r"\[ x^2 \le x. \] This holds whenever $x \le 1$.", "proved"),
        ("assume x > 0", r"If $x \le 1$ then stop; otherwise $x^2 > x$.", "gap"),
        ("assume x > 0", r"If $x \le 1$, stop. Otherwise, go on. Now $x^2 > x$.", "gap"),
        ("assume 0 < x, y < 1", r"$xy < 1$", "follows"),
        ("", r"$\ln 2 = 0.693$, and $\ln 2 = 0.75$.", "gap suspect"),
        ("", r"We read $0 \ln 0 = 0$, but $\ln 0 \le 1$.", "gap suspect"),
        ("function f", r"$f(1/x) \le f(1/x) + 1$", "follows"),
        (r"assume n \ge 1", r"Because $n \ge 2$, also $n^2 \ge 4$.", "gap follows"),
        ("function f & assume x > 0", r"$f(1/x) \le f(1/x) + 1$", "proved"),
        ("", r"So $1 < 0$, a contradiction.", "gap"),
    ],
)
def test_no_false_alarms(verdicts, comments, text, expected):
    assert verdicts(manuscript(comments, text)) == expected


def test_a_doubtful_base_gives_the_comment_that_settles_it(results, verdicts):
    (result,) = results(r"We use $\log 8 = 3$.")
    comment = re.search("`(% pacproofs: .*?)`", result.message)[1]
    assert verdicts(comment + "\n" + r"We use $\log 8 = 3$.") == "proved"


def test_a_count_is_refuted_at_an_integer(results):
    (result,) = results("% pacproofs: assume n \\ge 1\n$n^2 \\le 2^n$")
    assert plain(result.outcome.witness["n"]) == "3"


@pytest.mark.parametrize(
    ("comments", "formula"),
    [
        ("", r"\Pr[X \ge t]^2 \le \mathbb{P}(X \ge t)"),
        ("", r"\|x\|_2 + \|y\|^2 \ge 0"),
        ("", r"1 - e^{-\mathrm{KL}(p \| q)} \ge 0"),
        ("", r"d_{\mathrm{TV}}(p, q)^2 \le 1"),
        ("", r"\sum_{h \in \mathcal{H}} 2e^{-x} = 2|\mathcal{H}| e^{-x}"),
        ("", r"\sum^n_{i=1} a_i \le \sum_{i=1}^n |a_i|"),
        (r"assume n \ge 1", r"\sum_{i=1}^n c = nc"),
        ("", r"\ln |\mathcal{H}| \ge 0"),
        ("", r"\mathbb{1}\{x > 0\}^2 \le 1"),
        ("", r"\operatorname{Var}(X) + \mathbb{E}[X^2] \ge 0"),
        (r"assume \Pr[A] \le \delta", r"2\Pr[A] \le 2\delta"),
        ("", r"\mathbb{E}[1 + X] \le \mathbb{E}[e^X]"),
        ("", r"1 + \mathbb{E}[X] \le \mathbb{E}\, e^X"),
        ("", r"\sum_i 2a_i b_i \le \sum_i a_i^2 + \sum_i b_i^2"),
        (r"assume a_i \le 1, n \ge 1", r"\frac1n \sum_{i=1}^n a_i \le 1"),
        ("", r"\sup_h (a_h + b_h) \le \sup_h a_h + \sup_h b_h"),
        ("", r"\inf_{t > 0} (t + 1/t) \ge 2"),
        ("", r"\mathbb{E} \sup_h \sum_i |a_{h,i}| \le \mathbb{E} \sup_h \sum_i (1 + a_{h,i}^2)"),
        ("", r"\ln \mathbb{E}[e^{X}] \le \ln \mathbb{E}[e^{|X|}]"),
        ("", r"\exp(-\mathbb{E}[X^2 + 1]) \le \exp(-\mathbb{E}[2X])"),
        ("assume p(x) > 0 for all x", r"\sqrt{\sum_y p(y)} \le \sqrt{\sum_y 2p(y)}"),
    ],
)
def test_opaque_quantities_and_operators(verdicts, comments, formula):
    assert verdicts(manuscript(comments, rf"\[ {formula} \]")) in ("proved", "follows")


@pytest.mark.parametrize(
    ("comments", "text"),
    [
        ("", r"$\Pr[A] \le \Pr[B]$"),
        ("function f", r"Let $x$ be such that $f(x) = x$. Then $f(2) = 2$."),
        ("", r"$\Pr_{x}[A] = \Pr_{y}[A]$"),
        ("", r"$\|x\|_1 = \|x\|_2$"),
        ("", r"$\mathrm{KL}(p\|q) = \mathrm{KL}(q\|p)$"),
        ("function f", r"$f(x) = f(y)$"),
        ("function f", r"Then $f_1(x) = f_2(x)$"),
        ("function f", r"$f^{-1}(x) f(x) = 1$"),
        ("", r"$\mathbb{E}[X^2] \le \mathbb{E}[X]^2$"),
        ("", r"$\mathbb{E}[x] \le x$"),
        ("", r"$\mathbb{E}[X \mid Y] = \mathbb{E}[X]$"),
        ("", r"$\mathbb{E}_p[X] \le \mathbb{E}_q[X + 1]$"),
        ("", r"$\mathbb{E}(X - 1)^2 = (\mathbb{E}[X] - 1)^2$"),
        ("", r"$\sum_{i=1}^n a_i = n a_i$"),
        ("", r"$\sum_i a_i^2 = a_i \sum_i a_i$"),
        ("", r"$\sum_i (a_i + 1) \le \sum_i a_i + 1$"),
        ("", r"$\sum_{i \in S} a_i < \sum_{i \in S} (a_i + 1)$"),
        ("", r"$\sum_{i=1}^n a_i \le \sum_{i=1}^m a_i$"),
        ("", r"$\sum_i a_i \sum_i b_i = \sum_i a_i b_i$"),
        ("", r"$\prod_i a_i \le \prod_i (a_i + 1)$"),
        ("", r"$\sup_h a_h + \sup_h b_h \le \sup_h (a_h + b_h)$"),
        ("", r"$\sup_h (-a_h) \le -\sup_h a_h$"),
        ("", r"$\sup_{0 < x < 1} x < 1$"),
        ("", r"$\sup_x x^2 \le x^2$"),
        ("assume 0 < x < 1", r"$\sup_{x \in [0, 2]} x \le 1$"),
        ("", r"Let $x = 0$. Then $\sup_x x^2 \le 0$."),
        ("define g(t) = \\Pr[X > t]", r"$g(1) = g(2)$"),
    ],
)
def test_what_does_not_follow_is_not_checked(verdicts, comments, text):
    assert verdicts(manuscript(comments, text)) in ("gap", "suspect", "unread")


def test_vouching_and_using(results):
    text = r"""\begin{lemma}\label{tail} For $t > 0$,
    \[ \Pr[X > t] \le e^{-t}. \] % pacproofs: vouch Chernoff's bound
    \end{lemma}
    \begin{proof} Known. \end{proof}
    % pacproofs: assume t > 0
    So $\Pr[X > t] \le 1/(1+t)$.
    % pacproofs: use tail
    So $\Pr[X > t] \le 1/(1+t)$."""
    lemma, without, using = results(text)
    assert (lemma.verdict, lemma.assumed) == ("assumed", "Chernoff's bound")
    assert (without.verdict, using.verdict, using.rests_on) == ("follows", "proved", (lemma.id,))


def test_a_result_is_used_only_where_its_conditions_hold(verdicts):
    text = r"""% pacproofs: function f
    \begin{lemma}\label{a} For $t > 1$, $f(t) \le t$. % pacproofs: vouch known
    \end{lemma}
    $f(2) \le 2$. % pacproofs: use a with t = 2
    $f(0) \le 0$.
    $f(3) \le 3$. % pacproofs: use b"""
    assert verdicts(text) == "assumed proved proved gap error gap"


def test_a_result_that_is_used_outside_its_range_is_named(results):
    text = r"""\begin{lemma}\label{a} For $0 < x < 1$, $x^2 \le x$. \end{lemma}
    % pacproofs: assume 0 < y < 1
    $4y^2 \le 4y$. % pacproofs: use a with x = 2y"""
    shown = [(result.verdict, result.label) for result in results(text)[1:]]
    assert shown == [
        ("proved", "a needs 0 < 2*y"),
        ("refuted", "a needs 2*y < 1"),
        ("proved", "line 3"),
    ]


def test_a_false_step_cannot_be_vouched_for_but_an_unread_one_can(verdicts):
    assert verdicts(r"$2 < 1$, $2a \lesssim b$. % pacproofs: vouch trust me") == "refuted assumed"
    assert verdicts(r"$2a < b$. $2b < c$. % pacproofs: vouch (2) known") == "gap assumed"
    assert verdicts(r"$2a < b$. % pacproofs: vouch (2) known") == "gap error"
    assert verdicts(r"So $m \ge 2n$. % pacproofs: vouch by the choice of m") == "assumed"


@pytest.mark.parametrize(
    ("repair", "confirmed"),
    [(r"given x \le 1", True), (r"claim x^2 \le x + x^2", True), (r"given x \le 2", False)],
)
def test_errata(results, repair, confirmed):
    text = (
        f"% pacproofs: assume x > 0\n% pacproofs: erratum (2) a slip; {repair}\n$0 \\le x^2 \\le x$"
    )
    first, second = results(text)
    assert (first.verdict, first.erratum) == ("proved", "")
    assert (second.verdict, second.erratum) == ("refuted", "a slip")
    assert second.confirmed_erratum is confirmed


@pytest.mark.parametrize(
    ("text", "standing"),
    [
        (r"If $w>1$ then $w^2>w$; moreover $w^3>w$.", "open"),
        (r"If $w>1$ then $w^2>w$, and in general $w^3>w$.", "open"),
        (r"If $w>1$ then $w^2>w$, otherwise $w^3>w$.", "open"),
        (r"We have $w^2>w$ if $w>1$, and $w^3>w$ otherwise.", "open"),
        (r"Then $w^3>w$, and $w^2>w$ if $w>1$.", "open"),
        (r"Then $w>1 \implies w^2>w$, and $w^3>w$.", "open"),
        (r"Then $w^2 \ge 2w$, with equality when $w=2$.", "open"),
        (r"Then $w^2 \ge 2w$, which is tight for $w=2$.", "open"),
        (r"Then $w^3>w$ even if $w>1$.", "open"),
        (r"Let $v>0$ (e.g. $v=2$). Then $v^3>v$.", "open"),
        (r"Let $v>0$, say $v=2$. Then $v^3>v$.", "open"),
        (r"(i) Suppose $w>1$. Then $w^2>w$. (ii) We have $w^3>w$.", "open"),
        (r"(1) Suppose $w>1$. Then $w^2>w$. (2) We have $w^3>w$.", "open"),
        (r"\begin{itemize}\item Let $w>1$. Then $w^2>w$. \item $w^3>w$.\end{itemize}", "open"),
        (r"Let $v>1$. Then $v^2>v$. More generally, for $v>0$ we have $v^3>v$.", "open"),
        (r"Let $v>1$. Then $v^2>v$. For all $v>0$ we have $v^3>v$.", "open"),
        (r"For every integer $v$ we have $v^2\ge v$. For every real $v$, $v^4\ge v$.", "false"),
        (r"Then $w+1>1$ and $w^2 \in (0,1)$.", "open"),
        (r"Then $w^3>w$ for $w>1$ and for $w<3$.", "open"),
        (r"Then $w^3>w$ when $w>1$, as well as when $w<3$.", "open"),
        (r"For $w>1$ and for $w<3$ we have $w^3>w$.", "open"),
        (r"For $w=3$ and $w=2$ we have $w^2 \le 4$.", "open"),
        (r"Then $w^2 \le 4$ for $w=3$, $w=1$ and $w=2$.", "open"),
        (r"Then $w^2 \le 4$ for $w>1$ and $w=2$.", "open"),
        (r"For $w=2$ and $3$ we have $w^2 \le 4$.", "open"),
        (r"For $w=2$, 3 and 4 we have $w^2 \le 4$.", "open"),
        (r"For $w=2$ to $5$ we have $w^2 \le 4$.", "open"),
        (r"Then $w^2 \le 4$ when $w=2$ and larger.", "open"),
        (r"For $w \in (0,1)$ and $(2,3)$ we have $w^2 \le w$.", "open"),
        (r"Let $v=2$ and $f$ be a function. Then $v^2 \le 4$.", "holds"),
        (r"Then $w^3>w$ for $w>1$ and $w<3$.", "open"),
        (r"Then $vw>1$ for $w>1$ and for $v>1$.", "holds"),
        (r"Then $w^3>0$ for $w<1$ and for $w>2$.", "holds"),
        (r"If $w>1$ then $w^2>w$, and $w^3>w$.", "holds"),
        (r"If $w>1$ then $w^2>w$; hence $w^3>w$.", "holds"),
        (r"Then $w^2>w$ and $w^3>w$ if $w>1$.", "open"),
        (r"Then $w^2+1 \ge 2w$, with equality when $w=1$.", "holds"),
        (r"Then $w+1>1$, and in particular for $w>1$ we have $w^2>w$.", "holds"),
        (r"(i) Suppose $w>1$. Then $w^2>w$. (ii) We have $w^3>0$.", "holds"),
        (r"Then $w+1>1$. For all $w<1$ we have $w^2<w$.", "open"),
    ],
)
def test_a_condition_proves_only_the_claims_that_it_is_for(results, text, standing):
    found = results(rf"\begin{{lemma}}Let $w>0$. {text}\end{{lemma}}")
    assert found[-1].standing == standing
