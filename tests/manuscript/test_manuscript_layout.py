"""Chains in displays."""

# ruff: noqa: E501  (a case of LaTeX reads best on one line)
import pytest

AB, BC, CD = "2*a <= 2*b", "2*b <= 2*c", "2*c <= 2*d"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\[ 2a \le 2b \leq 2c. \]", [AB, BC]),
        (r"$$2a \le 2b$$ $$\le 2c$$", [AB, BC]),
        (r"\(2a \le 2b\)", [AB]),
        (r"\begin{align*} 2a &\le 2b \label{x} \\[2pt] &\le 2c \tag{1}\end{align*}", [AB, BC]),
        (r"\begin{eqnarray} 2a &\le& 2b \nonumber\\ &\le& 2c \end{eqnarray}", [AB, BC]),
        (r"\begin{gather} 2a \le 2b \\ 2c \le 2d \end{gather}", [AB, CD]),
        (r"\begin{align} 2a &\le 2b & 2c &\le 2d \end{align}", [AB, CD]),
        (r"\begin{alignat}{2} &2a \\ &\quad\le 2b \end{alignat}", [AB]),
        (r"\begin{multline} 2a \\ + 1 \le 2b \\ - 1 \end{multline}", ["2*a + 1 <= 2*b - 1"]),
        (r"\begin{equation}\begin{split} 2a \le{}& 2b \\ \le{}& 2c \end{split}\end{equation}", [AB, BC]),
        (r"\begin{align} 2a &\le 2b && \text{(by Jensen)} \\ &\le 2c &&\text{by \eqref{x}} \end{align}", [AB, BC]),
        (r"\begin{align} 2a &\le 2b \intertext{and so} &\le 2c \end{align}", [AB, BC]),
        (r"\[ 2a \overset{(a)}{\le} \underbrace{2b}_{\ge 0} \stackrel{\text{CS}}\le \boxed{2c} \]", [AB, "2*b >= 0", BC]),
        (r"\[ 2a \le 2b, \qquad 2c \le 2d \quad\text{and}\quad 2b \le 2c \]", [AB, CD, BC]),
        (r"\begin{align} 2a &\le \left(b \right.\\ &\left. + c\right)^2 \end{align}", ["2*a <= (b + c)^2"]),
        (r"\[ \log_2 3 \le \frac12 3 + 0.5 \]", ["lg(3) <= 1/2*3 + 0.5"]),
        (r"\[ 2x \le 3x, \quad x > 0 \]", ["2*x <= 3*x | x > 0"]),
        (r"\[ 2x \le 3x \qquad (x > 0) \]", ["2*x <= 3*x | x > 0"]),
        (r"\[ 2x \le 3x \quad \text{for all $x > 0$.} \]", ["2*x <= 3*x | x > 0"]),
        (r"\[ \forall x > 0: \ 2x \le 3x \]", ["2*x <= 3*x | x > 0"]),
        (r"\[ x > 0 \implies 2x \le 3x \]", ["2*x <= 3*x | x > 0"]),
    ],
)  # fmt: skip
def test_chains(claims, text, expected):
    assert claims(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        r"\[ 2a \lesssim 2b \]",
        r"\[ 2a \overset{d}{=} 2b \]",
        r"\[ 2a \not\le 2b \]",
        r"\[ 2a \le O(b) \]",
        r"\[ 2^10 \le 1000 \]",
        r"\[ \le 2b \]",
        r"\[ 2\mathbf{x} \le \mathbf{y} \]",
    ],
)
def test_what_is_not_a_definite_relation_between_numbers_is_unread(claims, text):
    assert claims(text) == ["unread"]


@pytest.mark.parametrize(
    ("formula", "parts"),
    [
        (r"2t \le 1/2n", ["1/(2*n)", "1/2*n"]),
    ],
)
def test_an_ambiguous_formula_gets_both_readings(read, formula, parts):
    (step,) = read(f"${formula}$").steps
    assert step.verdict == "unread"
    assert all(part in step.message for part in parts)


def test_each_row_of_cases_is_a_step_under_its_condition(claims):
    text = r"\[ 2a \le \begin{cases} a & a < 0 \\ 3a & a \ge 0 \end{cases} \]"
    assert claims(text) == ["2*a <= a | a < 0", "2*a <= 3*a | a >= 0"]


def test_an_unread_side_costs_only_its_own_links(claims):
    assert claims(r"\[ 2a \le 2b \le 1/2n \le 2c \le 2d \]") == [AB, "unread", "unread", CD]


def test_a_name_that_is_a_number_on_one_side_is_one_on_the_other(claims):
    assert claims(r"$p(q + 1) \le 2p$") == ["p*(q + 1) <= 2*p"]
