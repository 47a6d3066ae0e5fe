"""No standing flatters, in any format: for derivations and for manuscripts."""

import json
import re
from io import StringIO
from unicodedata import normalize

import pytest

from pacproofs.manuscript import read_document
from pacproofs.report.html import html
from pacproofs.report.jsonlines import json_line
from pacproofs.report.markdown import markdown
from pacproofs.report.terminal import print_audit

FORMULA_ONLY = "says more in words, and only its formula was checked: that is proved"


@pytest.fixture
def manuscript(run, tmp_path):
    def manuscript(text, **options):
        (tmp_path / "paper.tex").write_text(text, encoding="utf-8")
        return run([read_document(tmp_path / "paper.tex")], **options)

    return manuscript


def theorem(text):
    return f"\\begin{{theorem}}\\label{{t}}\n{text}\n\\end{{theorem}}\n"


def pages(found):
    print_audit(found.audit, screen := StringIO())
    return screen.getvalue(), markdown(found.audit), html(found.audit)


def bare(text):
    """The same for a formula in Unicode and in MathML."""
    return re.sub(r"</?m[a-z]+>| ", "", normalize("NFKC", text))


def lines(found):
    return [json.loads(json_line(step)) for step in found.audit.steps]


def assert_reported(found, standing, summary):
    """Of the last result, in all four formats."""
    line = [line for line in lines(found) if "standing" in line][-1]
    assert (line["standing"], line["summary"]) == (standing, summary)
    assert found.audit.results[-1].standing == standing
    for page in pages(found):
        assert bare(summary) in bare(page)
        assert "holds as printed" not in page
    return line


@pytest.mark.parametrize(
    ("steps", "standing", "summary"),
    [
        (["r.states(x**2 >= 0)"], "holds", "is proved"),
        (
            ["r.claim(M(x) >= 1, assumed='known')", "r.states(M(x) >= 0)"],
            "holds",
            "holds if 1 assumed step does",
        ),
        (["r.states(M(x) >= 0, assumed='known')"], "assumed", "is taken on trust"),
        (["r.states(prose('all is well'), assumed='known')"], "assumed", "is taken on trust"),
        (
            ["r.claim(M(x) >= 0, assumed='known')", "r.claim(x**2 >= 0)"],
            "assumed",
            "is in part taken on trust",
        ),
        (
            ["r.states(x**2 >= x, assumed='known').erratum('no', given=[x >= 1])"],
            "repaired",
            "is false as printed; holds for x ≥ 1 (assumed)",
        ),
        (["r.given(x > 0)"], "unchecked", "has no formula that was read"),
    ],
)
def test_a_result_of_a_derivation(block, steps, standing, summary):
    assert_reported(block(*steps), standing, summary)


def test_a_block_of_definitions_is_no_theorem(block):
    found = block("r.define('c', x**2)")
    assert (found.results, found.status) == ({}, 0)


def test_the_statement_names_the_assumptions_of_the_proof_that_follows_it(manuscript):
    proof = "\\begin{proof}\nWe have $2a < b^2$. % pacproofs: vouch known\n\\end{proof}"
    found = manuscript(theorem(r"We have $x^2 \ge 0$.") + proof)
    line = assert_reported(found, "holds", "holds if 1 assumed step does")
    assert line["assumes"] == [found.audit.steps[0].id]


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        (r"Let $x > 0$ and $n \in \mathbb{N}$. Then $x^2 + n > 0$.", "is proved"),
        (r"For every real number $x$ we have $x^2 \ge 0$.", "is proved"),
        (r"Every class is learnable, and $x^2 \ge 0$.", FORMULA_ONLY),
        (r"We have $x^2 \ge 0$. All primes are odd.", FORMULA_ONLY),
        (r"Then $x^2 \ge 0$ and $y$ is positive.", FORMULA_ONLY),
        (r"We have $x^2 \ge 0$ and $y \in \mathbb{N}$.", FORMULA_ONLY),
        (r"We have $x^2 \ge 0$. \input{missing}", FORMULA_ONLY),
        ("We have $x^2 \\ge 0$.\nThen $x^2 < 0$. % pacproofs: skip", FORMULA_ONLY),
    ],
)
def test_a_theorem_that_says_more_than_its_formula(manuscript, text, summary):
    found = manuscript(theorem(text) + r"\begin{proof}By magic.\end{proof}")
    line = assert_reported(found, "holds", summary)
    assert line.get("formula_only", False) is (summary == FORMULA_ONLY)


@pytest.mark.parametrize(("words", "filled"), [("We have", 2), ("All is learnable, and", 1)])
def test_the_map_fills_only_a_theorem_that_is_wholly_proved(manuscript, words, filled):
    lemma = "\\begin{lemma}We have $2 \\Pr[A] \\le 2$.\\end{lemma}\n"
    trusted = "\\begin{lemma}\\label{l}We have $R \\le 1$. % pacproofs: vouch known\n\\end{lemma}\n"
    using = "\\begin{lemma}We have $R \\le 2$. % pacproofs: use l\n\\end{lemma}\n"
    found = manuscript(lemma + trusted + using + theorem(words + r" $\Pr[A] + 1 \le 3$."))
    page = html(found.audit)
    assert page.count('class="box holds whole"') == filled
    assert ("only its formula proved" in page) is (filled == 1)


@pytest.mark.parametrize("text", ["Every class is learnable.", r"We have $2m \approx n^2$."])
def test_a_theorem_with_no_formula_that_was_read_is_listed_in_its_place(manuscript, text):
    found = manuscript("So $1 < 2$.\n" + theorem(text) + r"\begin{proof}So $2 < 3$.\end{proof}")
    line = assert_reported(found, "unchecked", "has no formula that was read")
    assert (sorted(found.verdicts), found.status) == (["proved", "proved", "unread"], 3)
    assert line["result"] == "Theorem t"


@pytest.mark.parametrize("is_inside", [False, True])
@pytest.mark.parametrize(
    ("comment", "claim", "condition"),
    [
        (r"assume x \le 1", r"x^2 \le x", r"x \le 1"),
        ("integer x", r"x^2 \ge x", "integer x"),
        ("define c = 1", r"2x \ge 2 x c", "c = 1"),
        (r"assume \Pr[A] \le x", r"\Pr[A] \le 2x", r"\Pr[A] \le x"),
    ],
)
def test_a_comment_that_narrows_a_theorem_leaves_it_open(
    manuscript, comment, claim, condition, is_inside
):
    comment, text = f"% pacproofs: {comment}\n", f"Let $x > 0$. Then ${claim}$."
    found = manuscript(theorem(comment + text) if is_inside else comment + theorem(text))
    (line,) = lines(found)
    assert (line["verdict"], line["standing"]) == ("proved", "open")
    (added,) = line["added_conditions"]
    assert added.replace(" ", "") == condition.replace(" ", "")
    assert line["summary"] == (
        f"is not established as printed; it follows given {added}, which the statement does not say"
    )


def test_a_comment_on_a_theorem_is_no_condition_of_a_claim_in_its_proof(manuscript):
    outer = theorem("% pacproofs: assume x \\le 1\nLet $x > 0$. Then $x^2 > 0$.")
    found = manuscript(
        outer + r"\begin{proof}\begin{claim}We have $x^2 \le x$.\end{claim}\end{proof}"
    )
    assert [result.standing for result in found.audit.results] == ["holds", "open"]


@pytest.mark.parametrize("comment", ["0 < x < 1", "0 < x < 2", "x < 1/2", "y > 3"])
def test_a_comment_that_the_theorem_does_not_need_costs_it_nothing(manuscript, comment):
    text = f"% pacproofs: assume {comment}\n" + theorem(r"Let $0 < x < 1$. Then $x^2 \le x$.")
    found = manuscript(text, examples=5)
    line = assert_reported(found, "holds", "is proved")
    assert (sorted(line["where"]), line["examples"]) == (["0 < x", "x < 1"], 5)


def test_a_repair_under_a_comment_names_the_comment(manuscript):
    comments = "% pacproofs: assume x > 0\n% pacproofs: erratum a slip; given x \\le 1\n"
    (result,) = manuscript(theorem(comments + r"We have $x^2 \le x$.")).audit.results
    assert result.summary == (
        "is false as printed; holds for x ≤ 1, given x > 0, which the statement does not say"
    )


OCR = """
with paper.result("A") as a:
    a.claim(x**2 >= x, "slip").erratum("not below 1", given=[x >= 1])
with paper.result("B") as b:
    b.claim(y**2 > 0, "smudge").erratum("zero at 0", claim=y**2 >= 0, may_be_ocr=True)
"""


def test_possible_ocr_damage_is_kept_apart_from_the_errata(derive):
    found = derive(OCR)
    summary = "fails as it was read, which may be OCR damage; holds as y² ≥ 0"
    assert_reported(found, "repaired", summary)
    result = found.results["B"]
    assert (result.failed, result.repaired, result.may_be_ocr) == ((), (), (found["smudge"].id,))
    assert [line.get("may_be_ocr") for line in lines(found)] == [None, True]
    terminal, text, page = pages(found)
    for report in (terminal, text, page):
        assert "1 failure is a recorded erratum. 1 other failure may be OCR damage." in report
    assert "smudge (may be OCR damage)" in terminal
    assert text.index("### 1. A: slip") < text.index("## Possible OCR damage\n")
    assert text.index("## Possible OCR damage\n") < text.index("### B: smudge")
    assert "Findings (1)" in page and "Possible OCR damage (1)" in page
    assert found.status == 0


@pytest.mark.parametrize("other", [True, False])
def test_a_chain_may_be_ocr_damage_only_if_all_its_errata_may(block, other):
    found = block(
        "c = r.chain(x)",
        "c.lt('a', x).erratum('equal', claim=x <= x, may_be_ocr=True)",
        f"c.lt('b', x).erratum('equal', claim=x <= x, may_be_ocr={other})",
    )
    assert [step.may_be_ocr for step in found.audit.steps] == [True, other, other]
    assert ("false as printed" in found.results["R"].summary) is not other


def test_an_erratum_that_does_not_hold_is_a_finding_even_if_it_may_be_ocr_damage(block):
    found = block("r.claim(x**2 >= x, 'a').erratum('no', given=[x > 0], may_be_ocr=True)")
    assert (found["a"].may_be_ocr, found.status) == (False, 1)


def test_the_ocr_keyword_takes_no_reason(block):
    found = block("r.claim(x**2 >= x).erratum('no', given=[x > 1], may_be_ocr='no')")
    assert "may_be_ocr= is True or False" in found["erratum"].message


def test_a_result_with_a_suspect_step_comes_first_and_says_so(manuscript):
    calm = r"\begin{lemma}We have $Q \le 1$.\end{lemma}"
    proof = r"\begin{proof}We have $(a + b)^2 = a^2 + ab + b^2$.\end{proof}"
    found = manuscript(calm + "\n" + theorem(r"We have $R \le 1$.") + proof)
    assert_reported(found, "open", "is not established, and a step of its proof is suspect")
    page = html(found.audit)
    assert page.index("Not established, with a flagged step (1)") < page.index("established (1)")
