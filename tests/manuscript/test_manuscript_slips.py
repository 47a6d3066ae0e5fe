import pytest

PROSE = "Recall the setting of the previous chapter. "
"""It is not understood, so anything may have been said of the symbols."""


def suspicions(results):
    return [result.remarks.suspicion for result in results if result.verdict == "suspect"]


@pytest.mark.parametrize(
    ("text", "evidence", "edit"),
    [
        (r"$(u + 3)^2 = u^2 + 3u + 9$.", "near miss", "with 6 in place of 3 on the right"),
        (r"$(r - s)(r + s) = r^2 + s^2$.", "near miss", "with − in place of the + before s²"),
        (r"$(2w)^2 + v = 4 w^3 + v$.", "near miss", "with 2 in place of 3"),
        (
            r"$\sum_{j \in J} (y_j + y_j) = 3 \sum_{j \in J} y_j$.",
            "near miss",
            "with 2 in place of 3",
        ),
        (
            r"The lemma gives $U \le 3 V$. Hence $U + W \le 2 V + W$.",
            "near miss",
            "with 3 in place of 2",
        ),
        (r"So $2^k \cdot \frac{u}{2^u} + v = u + v$.", "near miss", "with u in place of k"),
        (
            r"So $\sum_{y\in\mathbb{Z}} e^{-y^2 - u^2} = e^{u^2} \sum_{y\in\mathbb{Z}} e^{-y^2}$.",
            "near miss",
            "with a − before",
        ),
        (r"So $e^{u_1} \le \sum_{j=2}^n e^{u_j}$.", "near miss", "with 1 in place of 2"),
        (
            r"So $F \le 2 L^2 / a - u^2 + w \le 2 L / a + w$.",
            "near miss",
            "with a square on L",
        ),
        (r"So $(u + v)^2 = u^2 + v^2 = v^2 + u (u + 2v)$.", "near miss", "without the row"),
        (
            r"So $\sum_{i=1}^n p_i (g_i - 2 u v)^3 = Z \sum_{i=1}^n q_i (g_i + 2 u v)^3$.",
            "miscopied part",
            "g_i − 2u·v on the left",
        ),
        (r"So $\ln\ln(u v w) = \ln\ln u + \ln\ln(v w)$.", "false identity", ""),
        (
            r"So $e^{\log\log(v w) + \log 6 - 90u} = e^{\log 6 - 90u + \log\log w + \log\log v}$.",
            "false identity",
            "",
        ),
        (r"So $\sqrt{u^2 + v^2} \ge |u| + |v|$.", "contradiction", "with ≤ in place of ≥"),
        (r"So $\Pr[Y > y] = -e^{y^2 + y}$.", "contradiction", ""),
        (r"So $2(u + (v - w) \le u$.", "ill-formed", ""),
    ],
)
def test_evidence_that_no_unread_fact_explains(results, text, evidence, edit):
    (suspicion,) = suspicions(results(PROSE + text))
    assert suspicion.evidence == evidence
    assert suspicion.edit.startswith(edit)


@pytest.mark.parametrize(
    "text",
    [
        r"By orthogonality, $\|u + v\|_2^2 = \|u\|_2^2 + \|v\|_2^2$.",
        r"The weights are small, so $3 w^2 + v \le 3 w + v$.",
        r"The two risks agree, so $2(K + u) = 2 \hat K + 2u$.",
        r"The noise is symmetric, so $\mathbb{E}[(c + Z)^3] + c + c = \mathbb{E}[(c - Z)^3] + 2c$.",
        r"By stationarity, $\mathbb{E}[2 (Z_t + 1)] = 2\mathbb{E}[Z_{t+1}] + 2$.",
        r"The shares are small, so $G \le w + ((2 - a)^2 + (1 - a))/a \le w + (5 - 4a)/a$.",
        r"Shifting, $\sum_{t=0}^\infty f(t + 1) g(t + 1) = \sum_{t=1}^\infty f(t) g(t) \cdot 1$.",
        r"The first state has $q^2 = q^1$.",
        r"Most people judge that $3u + v > 2w$. Yet they also judge that $3u + v + z < 2w + z$.",
        r"The roots satisfy $z^2 + 2z + 5 = 0$.",
        r"Adding both, $m \|x - y\|^2 \le 0$, where $m > 0$.",
        r"By Chebyshev, $\Pr[|Y - \mathbb{E}[Y]| \ge 9 \sqrt{\mathrm{Var}[Y]}] \le 1/9^2$.",
        r"For \[ a b \le (1 - c)^2 \] we have $u > v$. For \[ 1 + c^2 < (1 + c)^2 \le a b \] on "
        r"the other hand, we get $w > v$.",
        r"With $c_i = 2/n$, $\exp(-2 u^2 / \sum c_i^2) = \exp(-n u^2 / 2)$.",
        r"It remains to show that $(u + 3)^2 = u^2 + 3u + 9$.",
    ],
)
def test_what_a_fact_may_explain_is_not_flagged(results, text):
    found = results(PROSE + text)
    assert found[-1].verdict == "gap"
    assert not any(result.is_flagged for result in found)


LEMMA = r"""\begin{lemma} Let $S$ be a finite set, and let $g \colon S \to \mathbb{R}$ %s.
Then $\sum_{s \in S} g(s)^2 \le \sum_{s \in S} |g(s)|$. \end{lemma}"""


def test_a_counterexample_counts_only_where_all_was_understood(results):
    (result,) = results(LEMMA % "")
    assert result.remarks.suspicion.evidence == "false in the usual regime"
    assert result.outcome.model
    assert not suspicions(results(LEMMA % "be a normalised score"))


@pytest.mark.parametrize(
    "text",
    [
        r"Let $g$ be a function with $g'(x) \ge 0$ for all $x$. Then $g(2) \ge g(1)$.",
        r"Let $y$ be real with $y_+ \le 2$. Then $3y \le 6$.",
        r"Let $y$ be real with $\operatorname{relu}(y) = 1$. Then $y + 2 > 0$.",
    ],
)
def test_standard_notation_is_no_free_symbol(verdicts, text):
    assert verdicts(text) == "gap"


RECURRENCE = r"""\begin{lemma} Let $0 \le q \le 1$ and $c \ge 0$, and suppose that
$u_{n+1} \le q u_n + c$ for all $n \ge 0$. Then for all integers $n \ge 0$, $%s$. \end{lemma}"""


def test_a_recurrence_is_unrolled_only_for_a_step_about_its_first_terms(results):
    assert suspicions(results(RECURRENCE % r"u_{n+2} \le q^2 u_n + (1 + q^2) c"))
    assert not suspicions(results(RECURRENCE % r"u_{2n + 9} \le q^{2n + 9} u_0 + (2n + 9) c"))


def test_a_bound_on_a_recurrence_is_disproved_at_one_index(results):
    text = r"""\begin{lemma} Define $u_0 = 1$ and $u_{k+1} = \sqrt{1 + u_k^2}$ for $k \ge 0$.
    Then for all integers $k \ge 0$, $u_k \ge k + 1$. \end{lemma}"""
    assert suspicions(results(text))[0].evidence == "false in the usual regime"


def test_a_wrong_line_is_reported_once(results):
    first, second, third = results(
        PROSE
        + r"""\begin{align*} (u + 2)^2 - 4 &= u^2 + 2u \\
        &= u (u + 4) \\
        &= 4u + u^2. \end{align*}"""
    )
    assert (first.verdict, second.verdict, third.verdict) == ("suspect", "gap", "proved")
    assert second.message == "once line 1 is corrected, it follows"


def test_a_slip_that_only_the_next_link_shows_is_placed_in_its_own_row(results):
    text = r"""\begin{align*} V &= \exp(-2 u^2 / 4) \\
        &= \exp(-n u^2 / 2). \end{align*}"""
    (suspicion,) = suspicions(results(PROSE + text))
    assert suspicion.edit.endswith("in line 1")


def test_a_stray_bracket_is_reported_once(verdicts):
    assert verdicts(r"\[ u \le (u + (v) \le w \]") == "suspect unread"


THEOREM = r"""\begin{theorem} For a stable method, $G \le 2 u v + w$. \end{theorem}
\begin{proof} The stability bound gives
\begin{align*} G &\le (u + v)^2 - (u - v)^2 + w \\
&= %s u v + w. \end{align*} \end{proof}"""


def test_a_repair_is_carried_on_to_the_theorem(results):
    _, line, statement = results(THEOREM % 2)
    assert (line.verdict, statement.verdict) == ("suspect", "gap")
    assert statement.message == "once line 4 is corrected, it follows with 4 in place of 2"
    assert statement.states.summary.endswith(statement.message)


def test_a_repair_is_carried_on_though_the_slip_clashes_with_a_definition(results):
    text = r"""\begin{theorem} For a stable method with $h = u/v$, $G \le u v$. \end{theorem}
    \begin{proof} The stability bound gives
    \begin{align*} G &\le u^2 / h + h v^2 \\
    &= u v. \end{align*} \end{proof}"""
    *_, line, statement = results(text)
    assert (line.verdict, statement.verdict) == ("suspect", "gap")
    assert statement.message.startswith("once line 4 is corrected, it follows with a factor 2")


def test_a_theorem_that_claims_more_than_its_proof_ends_with(results):
    *_, statement = results(THEOREM % 4)
    suspicion = statement.remarks.suspicion
    assert (suspicion.evidence, suspicion.edit) == (
        "mismatch with the proof",
        "with 4 in place of 2",
    )


def test_only_a_condition_that_an_author_could_mean_is_named(results):
    (unsigned,) = results(PROSE + r"So $a u^2 + v \ge v$.")
    assert unsigned.remarks.needs.comment == r"assume a \ge 0"
    (wrong_power,) = results(PROSE + r"So $3 L^2 + v \le 3 L + v$.")
    assert wrong_power.remarks.needs.kind == "beyond reach"
