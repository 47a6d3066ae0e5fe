"""A step is read as the author means it, and nothing is proved by a guess."""

import pytest

from pacproofs.notation.printing import pretty


def align(*rows):
    return "\\begin{align}\n" + " \\\\\n".join(rows) + "\n\\end{align}"


@pytest.mark.parametrize(
    ("rows", "given"),
    [
        ([r"2x &\le 3x && \text{if } x > 0", r"&\le 4x"], [True, False]),
        ([r"2x &\le 3x", r"&\le 4x \quad (x > 0)", r"&\le 5x"], [False, True, False]),
        ([r"2x &\le 3x", r"&\le 4x, \qquad x > 0."], [False, True]),
        ([r"2x &\le 3x", r"4x &\le 5x \quad \text{if } x > 0"], [False, True]),
        ([r"2x &\le 3x \tag{$x > 0$}", r"&\le 4x"], [True, False]),
        ([r"2x &\le x", r"&\quad + 2x \quad \text{if } x > 0", r"&\le 4x"], [True, False]),
        ([r"2x &\le 3x \quad \forall x > 0", r"&\le 4x"], [True, False]),
        ([r"2x &\le 3x", r"&\le 4x \quad \forall x > 0"], [True, True]),
        ([r"2x \le 3x \le 4x \quad \text{if } x > 0"], [True, True]),
    ],
)
def test_a_condition_holds_for_its_own_row(claims, rows, given):
    assert [claim.endswith("| x > 0") for claim in claims(align(*rows))] == given


def test_the_condition_of_another_row_prevents_an_alarm(verdicts):
    text = align(r"2x &\le 3x && \text{if } x > 0", r"&\le 4x")
    assert verdicts(f"% pacproofs: assume -1 < x < 1\n{text}") == "proved gap"


def test_a_proof_does_not_inherit_the_condition_of_one_row(claims):
    statement = align(r"2x &\le 3x && \text{if } x > 0", r"&\le 4|x|")
    text = rf"\begin{{lemma}} {statement} \end{{lemma}} \begin{{proof}} $2x \le 5x$ \end{{proof}}"
    assert claims(text)[0] == "2*x <= 5*x | x > 0?"


@pytest.mark.parametrize(
    "text",
    [
        r"$\mathbb{E}[ab] = a\,\mathbb{E}[b]$",
        r"$\mathbb{E}[CX] = C\,\mathbb{E}[X]$",
        "% pacproofs: assume x \\le y\n$\\mathbb{E}[x] \\le y$",
        "% pacproofs: define y = x^2\n$\\mathbb{E}[x^2 Z] = y \\mathbb{E}[Z]$",
        "% pacproofs: function g; constant h\n$\\mathbb{E}[g(h) Y] = g(h) \\mathbb{E}[Y]$",
    ],
)
def test_what_may_be_random_stays_outside_an_expectation(results, verdicts, text):
    (result,) = results(text)
    assert result.verdict == "follows"
    comments = [
        f"% pacproofs: {guess.declaration}\n"
        for guess in result.remarks.guesses
        if guess.declaration
    ]
    assert verdicts("".join(comments) + text) == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"For a constant $U$ we have $\mathbb{E}[UX] = U\,\mathbb{E}[X]$.",
        r"Fix $t > 0$. Then $\mathbb{E}[e^{tX}] \ge 1 + t\,\mathbb{E}[X]$.",
        r"$\mathbb{E}_{b \sim D}[ab] = a\,\mathbb{E}_{b \sim D}[b]$",
        r"$a^2\,\mathbb{E}[X] \le a^2\,\mathbb{E}[|X|]$",
    ],
)
def test_what_is_known_not_to_matter_goes_inside(verdicts, text):
    assert verdicts(text) == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"$2\theta^* = 2\theta_*$",
        r"$2x_i^* = 2x_{i,*}$",
        r"$\mathcal{F}[f](x) = x\,\mathcal{F}[f]$",
        r"$2(Wg)(x) = 2(Wx)(g)$",
        r"$\arg\min_w w^2 + w - w \le \arg\min_w w^2$",
        r"$\operatorname{esssup}_w a b = \operatorname{esssup}_w b \cdot a$",
        r"Let $w^0 = 0$. Then $2w^{t+1} = 2w^t w$.",
        r"$2R^{\text{ab}} \cdot R = 2R^{\text{ab} + 1}$",
        r"\begin{proof} Case 1: $b>1$. Assume $t > 2$. Case 2: $b \le 1$. So $2t > 4$.\end{proof}",
    ],
)
def test_what_only_a_misreading_would_prove(verdicts, text):
    assert verdicts(text) in ("gap", "unread")


@pytest.mark.parametrize(
    "text",
    [
        r"We grow a tree. It has depth $d < n$.",
        r"One then chooses \[ c = 2a + b. \]",
        r"We use the convention that $0 \log 0 = 0$.",
        r"\[ (1) \le 1/2 \]",
        r"It remains to show that $2x \le x$.",
    ],
)
def test_what_may_claim_nothing_is_not_flagged(verdicts, text):
    assert verdicts(text) == "gap"


def test_a_gap_never_advises_that_nothing_is_random(results):
    (result,) = results(r"$\mathbb{E}[x^2] \le x^2$")
    assert result.verdict == "gap"
    assert "constant" not in result.message


def test_a_sign_in_braces_is_no_argument(claims):
    assert claims(r"$2\theta{\le}3\theta$") == ["2*theta <= 3*theta"]


def test_a_noun_in_the_next_clause_describes_nothing(claims):
    text = r"Let $t > 0$ be given and the set $E$ be finite. Then $2t > t$."
    assert claims(text) == ["2*t > t | t > 0"]


def test_opaque_quantities_are_echoed_as_they_are_typeset(read):
    (step,) = read(r"$\|w\|^2 + \Pr[X \ge t] \ge 0$").steps
    assert pretty(step.claim.links) == "‖w‖² + Pr[X ≥ t] ≥ 0"
