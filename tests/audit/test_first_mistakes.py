"""What a new user types: it works, or the message says what to write and where."""

import pytest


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
    assert (found["small, base case"].verdict, found.standing("R")) == ("gap", "open")
    assert "from n to n + 1" in found["small"].notes[0]
