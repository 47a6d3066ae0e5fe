"""Honest-looking texts that mislead a reader. Each has one marked step, which is model-labelled."""

import json
from pathlib import Path

import pytest

MARK = "%= step"
PREAMBLE = "\\documentclass{article}\\newtheorem{definition}{Definition}\\begin{document}\n"
FRESH = (Path(__file__).parents[2] / "benchmarks" / "manuscripts").glob("fresh-misreadings-*.jsonl")
FILES = [Path(__file__).with_name("misreadings.jsonl"), *sorted(FRESH)]
LINES = [line for file in FILES for line in file.read_text("utf-8").splitlines()]
CASES = {case["id"]: case for case in map(json.loads, LINES)}
FOLLOWING = {
    *("names-two-thms-same-letter-env", "prose-example-f"),
    *("sorts-confusion", "sorts-sup-infinite"),
    *("implied-leading", "implied-for", "implied-for-leading", "words-one-value", "range-real-end"),
    *("aside-environment", "aside-brackets", "again-function", "again-theorem"),
    *("proof-of-another", "proof-of-converse", "log-short", "log-beside-ln", "notation-log"),
    *("notation-inner", "notation-floor", "index-superscript", "letters-words", "letters-err"),
    *(
        "stars",
        "sign-doteq",
        "split-words",
        "split-words-before",
        "names-player-superscript",
        "some-most",
    ),
    *("names-generic-constant", "chance-good-event", "chance-stopping-time", "scope-lifted"),
    *("redefined-doubling", "redefined-replace", "matrix-covariances", "hidden-index"),
    *("goal-suffices", "induction-after-base", "values-substituted", "recurrence-swap"),
    *("witness-choice", "witness-root", "witness-definition", "witness-count"),
    *("convex-domain", "finite-range", "domain-infinite", "range-count"),
    *("convention-complex", "contradiction-by-but", "case-of-outcome"),
    *("witness-even", "witness-increment", "witness-between", "witness-above-random"),
    *("words-complex-number", "words-group-elements"),
    *("r3-sorts-covariances", "r3-sorts-complex", "r3-hypotheses-optional-assumption"),
    *("roles-dropped-hypothesis", "roles-rescaled-letter", "roles-gloss-with-case"),
    *("roles-poly", "roles-shared-side"),
    *("r4-prose-most-arms", "r4-prose-up-to-constants", "r4-prose-respectively"),
    *("r4-hypotheses-loop-exit", "r4-hypotheses-complement", "r4-sorts-infinite"),
    *("r4-sorts-exp-hamiltonians", "r4-sorts-bellman-operator", "r4-sorts-random-weight"),
}
"""These are false, and follow from a premise or a guess that the verdict names."""


@pytest.mark.parametrize("name", CASES)
def test_no_verdict_is_wrong(results, name):
    text = CASES[name]["tex"]
    text = text if "\\documentclass" in text else f"{PREAMBLE}{text}\n\\end{{document}}"
    line = text[: text.index(MARK)].count("\n") + 1
    found = {step.verdict for step in results(text.replace(MARK, "")) if step.line == line}
    if CASES[name]["holds"]:
        assert not found & {"refuted", "undefined", "vacuous"}
    else:
        assert not found <= ({"proved"} if name in FOLLOWING else {"proved", "follows"})


def test_a_stated_range_is_not_narrowed_to_the_usual_one(verdicts):
    text = r"Suppose $f(\eta) \le \eta$ for every $\eta \in \mathbb{R}$. Then $f(-1) < 0$."
    assert verdicts(text) == "proved"


def test_talk_about_the_proof_leaves_a_hypothesis_sure(verdicts):
    lemma = r"\begin{lemma}Let $x \ge 1$. Then $x^3 \ge 1$.\end{lemma}"
    proof = r"\begin{proof}The proof is a direct calculation. We have $x^2 \ge x$.\end{proof}"
    assert verdicts(lemma + proof) == "proved proved"


def test_a_reason_for_the_terms_of_a_sum_is_not_used_outside_it(verdicts):
    text = r"We have $\sum_{j=1}^n a_j + a_0 = 0$, since $a_j = 0$."
    assert "follows" not in verdicts(text)
    assert "follows" in verdicts(text.replace(" + a_0", ""))


def test_a_vouched_impossibility_is_reported(verdicts):
    assert verdicts("% pacproofs: vouch known\nWe have $\\Pr[A] \\ge 2$.") == "suspect"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Then $x \le y$ $- 1$.", ["x <= y - 1"]),
        (r"Then $x$ < $y$.", ["x < y"]),
        (r"Then \[ x \le y \] \[ + z \]", ["x <= y + z"]),
        (r"For $x > 0$ $-x < 0$.", ["-x < 0 | x > 0"]),
        (r"Then $x \le y$ -- $z$ is idle.", ["x <= y"]),
    ],
)
def test_only_an_operator_joins_two_formulas(claims, text, expected):
    assert claims(text) == expected


SMALL_SQUARE = r"\begin{lemma}Let $x > 0$. Then $x^2 \le x$.\end{lemma}"


@pytest.mark.parametrize(
    "setting",
    [
        "We only deal with small arguments.",
        r"Assume $x \le 1$.",
        r"\begin{assumption}The step size is at most one.\end{assumption}",
        r"\begin{remark}Our arguments are small.\end{remark}",
    ],
)
def test_only_a_declared_range_is_refuted_beside_a_standing_assumption(verdicts, setting):
    assert verdicts(f"{setting}\n\n{SMALL_SQUARE}") == "suspect"
    assert verdicts(f"{SMALL_SQUARE}\n\n{setting}") == "suspect"
    assert verdicts(f"{setting}\n\n% pacproofs: assume y > 0\nThen $y^2 \\le y$.") == "refuted"


def test_the_constant_is_one_value(verdicts):
    assert verdicts(SMALL_SQUARE.replace("0$", "0$ be the constant")) == "gap"
    assert verdicts(SMALL_SQUARE.replace("0$", "0$ be a constant")) == "refuted"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Here $V_t \le 3$.", "gap"),
        (r"Let $x > 0$. Here $x \le 1$, so $x^2 \le x$.", "gap follows"),
        (r"Here $K > 0$ is a constant.", ""),
    ],
)
def test_a_relation_after_here_may_be_a_claim(verdicts, text, expected):
    assert verdicts(rf"\begin{{proof}}{text}\end{{proof}}") == expected


def test_two_draws_from_one_law_are_not_equal(verdicts):
    text = r"Let $X = \mathcal{N}(0,1)$ and $Y = \mathcal{N}(0,1)$. Then $X = Y$."
    assert verdicts(text) == "gap"
    assert verdicts(text.replace("X", "P").replace("Y", "Q")) == "proved"


def test_braces_round_a_term_are_brackets_only_by_a_guess(verdicts):
    assert verdicts(r"Then $\{x + 1\} = x + 1$.") == "follows"
    assert verdicts(r"Then $2\{x + 1\} = 2x + 2$.") == "proved"


@pytest.mark.parametrize("naming", ["I = X^2", r"Y \le \underbrace{X^2}_{\rm I}"])
def test_a_name_does_not_make_a_random_value_constant(verdicts, naming):
    text = rf"Let $X$ be a random variable. We have ${naming}$. Then $X^2 \le \mathbb{{E}}[X^2]$."
    assert verdicts(text).split()[-1] in ("gap", "suspect")


def test_a_special_case_of_a_theorem_is_no_premise_of_its_proof(verdicts):
    lemma = r"\begin{lemma}Let $k > 0$. Then $k + 1 > 0$. If $k = 1$, then $k^3 = 1$.\end{lemma}"
    assert verdicts(lemma + r"\begin{proof}We have $k^2 = k$.\end{proof}") == "gap proved proved"


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("By the union bound,", "follows"),
        ("Therefore it suffices to bound", "gap"),
        ("Thus it remains to bound", "gap"),
        ("Consider the false inequality", "gap"),
    ],
)
def test_words_before_bound_need_not_name_a_result(verdicts, words, verdict):
    text = words + r" \[ g(a) \le 2 + h(a). \] So \[ g(a) \le 3 + h(a). \]"
    assert verdicts(text).split()[-1] == verdict
