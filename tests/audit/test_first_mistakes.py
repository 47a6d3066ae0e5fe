"""What a new user types: it works, or the message says what to write and where."""

import pytest

from pacproofs.audit.options import Options
from pacproofs.audit.single_claims import Request, check_claim
from pacproofs.audit.sources import load


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("r.given(x == 1)", "Eq(a, b)"),
        ("r.given(prose('X is bounded'))", "assumed="),
        ("r.given('0 < x, y < 1')", "its own relation"),
        ("r.recurrence(Eq(P(0), 1), Eq(P(n + 1), P(n + 1)))", "earlier values"),
        ("r.claim(P(x) > 0, given=x >= 1, by=induct(x))", "needs an integer"),
        ("r.claim(x^2 >= 0)", "**"),
        ("r.claim(max(x, 0) >= 0)", "Max"),
        ("r.claim(__import__('math').exp(x) > 0)", "from sympy"),
        ("r.claim(x > 0, where=x > 1)", "given="),
        ("r.claim('square', x**2 >= 0)", "claim(relation, label)"),
        ("r.claim(x**2 >= 0, x**2 < 0)", "in a list"),
        ("r.claim('log(x) < x, x > 0')", "unexpected `,`"),
        ("r.claim(Eq(diff(x**2, x), 2 * x))", "evaluate(True)"),
        ("r.assume(x > 0)", "given, claim"),
        ("r.chain(x).leq('a', x + 1)", "le, lt"),
        ("r.chain(x).le('x + 1')", "label first"),
    ],
)
def test_an_error_has_the_authors_line_and_a_fix(block, line, advice):
    error = next(step for step in block(line).audit.steps if step.verdict == "error")
    assert (error.file.endswith("derivation.py"), error.line) == (True, 11)
    assert advice in error.message and "Mistake" not in error.message


def test_hypotheses_may_be_listed(block):
    found = block("r.given('x, y > 0, n >= 1')", "r.claim(x * y * n > eps, given='eps < 0, n < 9')")
    assert found.verdicts == ["proved"]


def test_a_link_needs_no_label(block):
    found = block("c = r.chain(x)", "c.lt(x + 1)", "c.le(x + 2)", "c.eq('last', 2 + x)")
    assert found.verdicts == ["proved"] * 4


def test_sympy_may_be_let_evaluate(block):
    found = block("with evaluate(True): slope = diff(x**3, x)", "r.claim(slope >= 0)")
    assert found.verdicts == ["proved"]


def test_a_real_number_for_an_integer(derive):
    found = derive("""
        with paper.result("A") as a:
            a.claim(n**2 >= n)
        with paper.result("B") as b:
            b.claim(x**2 >= x, "use", by=a(n=x))
    """)
    assert (found["use"].verdict, found["use"].cause) == ("refuted", "A needs x to be an integer")


def test_the_step_of_an_induction_is_not_taken_for_the_whole(block):
    found = block(
        "r.claim(P(n + 1) <= P(n), 'falls', assumed='given')",
        "r.claim(P(n) <= 1, 'small', given=n >= 0, by=induct(n))",
    )
    assert (found["small"].verdict, found.standing("R")) == ("gap", "open")


def test_a_lemma_is_not_repaired_by_changing_its_hypothesis(derive):
    source = """
        with paper.result("A") as a:
            a.claim(n**2 >= n)
        with paper.result("B") as b:
            b.claim(x**2 >= x - 1, given=x > 0, by=a(n=x))
    """
    need = derive(source, repair=True)["A needs x to be an integer"]
    assert need.verdict == "refuted"
    assert all(repair.claim.links == need.claim.links for repair in need.repairs)


def test_a_misspelt_name_is_pointed_out(block):
    step = block("r.given('0 < epsilom < 1')", "r.claim(eps**2 < eps, 'small')")["small"]
    assert (step.verdict, step.notes) == ("refuted", ("`epsilom` and `epsilon` are two variables",))


def test_and_so_are_two_names_run_together():
    step = check_claim(Request("", "n <= en", ["n >= 1"]), Options(repair=False))
    assert (step.verdict, step.notes) == ("refuted", ("`en` is one variable: a product is e*n",))


@pytest.mark.parametrize("name", ["mine", "hoeffding"])
def test_a_bare_name_is_first_the_users_own_file(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    source = "from pacproofs import Paper\nPaper('Mine')\n"
    (tmp_path / f"{name}.py").write_text(source, encoding="utf-8")
    assert [document.name for document in load([name])] == ["Mine"]


@pytest.mark.parametrize("reason", ['""', '" "', "True", "False"])
def test_an_assumption_needs_a_reason(block, reason):
    (step,) = block(f"r.claim(x**2 >= 0, assumed={reason})").audit.steps
    assert step.verdict == "error" and "gives the reason" in step.message


def test_a_false_step_cannot_be_excused_by_an_assumed_repair(block):
    found = block('r.claim(P <= 1).erratum("too small", claim=P <= 2, assumed="trust me")')
    assert found.status == 2 and found.standing("R") == "open"


def test_an_assumed_recurrence_is_not_stretched_below_its_hypotheses(block):
    found = block("r.given(n >= 5)", 'r.recurrence(Eq(M(0), 1), Eq(M(n + 1), M(n)), assumed="a")')
    assert found.verdicts == ["error"]


def test_results_with_one_name_are_kept_apart(derive):
    found = derive("""
        with paper.result("Lemma") as r:
            r.claim(x**2 >= 0)
        with paper.result("Lemma") as r:
            r.claim(x >= 0)
        with paper.result("Theorem") as r:
            r.claim(x**4 >= 0, by="Lemma")
    """)
    assert [found.standing(name) for name in ("Lemma", "Lemma (2)")] == ["holds", "false"]
    assert "several results are named" in found.audit.steps[-1].message


@pytest.mark.parametrize(
    "lines",
    [
        ("e = reals('e')", "r.claim('e > 2')"),
        ("policy = Symbol('pi')", "r.claim(policy > 0, given='pi > 0')"),
        ("r.claim(Eq(Function('g^1')(x), Function('g_1')(x)))",),
        ("r.claim(IndexedBase('a^*')[i] > 0, given=IndexedBase('a_star')[i] > 0)",),
    ],
)
def test_two_things_with_one_name_are_not_taken_for_each_other(block, lines):
    assert block(*lines).verdicts == ["error"]


@pytest.mark.parametrize(("high", "standing"), [(2, "open"), (1, "assumed")])
def test_an_assumed_step_must_be_in_the_range_of_the_step_that_it_cites(block, high, standing):
    found = block(
        "step = r.claim(x**2 <= x, given=[x >= 0, x <= 1])",
        f"r.states(P(y) <= y, given=[y >= 0, y <= {high}], by=step(x=y), assumed='by that')",
    )
    assert found.standing("R") == standing
