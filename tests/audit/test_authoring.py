"""What is checked is what was typed, and a mistake costs only its own step."""

import pytest

from pacproofs.notation.printing import plain

EXAMPLE = """
d = integers("d")
close = paper.quantity("C", "chance that a random halfspace is eps-close to a fixed one")

def ball(d):
    return pi ** (d / 2) / gamma(d / 2 + 1)

with paper.result("Lemma 4") as lemma4:
    lemma4.given(x >= 0, x <= pi / 4)
    lemma4.claim(tan(x) <= 2 * x)

with paper.result("Lemma 5") as lemma5:
    lemma5.given(d >= 2)
    lemma5.claim(ball(d - 1) / ball(d) <= sqrt(d))

with paper.result("Lemma 6") as lemma6:
    lemma6.given(eps > 0, eps < Rational(1, 2), d >= 2)
    ratio, slope = ball(d - 1) / ball(d), tan(pi * eps)
    cone = lemma6.chain(close(d, eps))
    cone.le("cone", ratio * Integral((x * slope) ** (d - 1), (x, 0, 1)), assumed="geometry")
    cone.eq("integrate", ratio * slope ** (d - 1) / d)
    last = cone.le("both", (2 * pi * eps) ** (d - 1) / sqrt(d), by=[lemma4(x=pi * eps), lemma5])
    last.erratum("Lemma 4 is used outside its range", given=[eps <= Rational(1, 4)])
"""


def test_a_lemma_used_outside_its_range(derive):
    found = derive(EXAMPLE)
    assert [found[label].verdict for label in ("cone", "integrate", "both")] == [
        "assumed",
        "proved",
        "refuted",
    ]
    assert found["both"].cause == "Lemma 4 needs πε ≤ π/4"
    assert found["Lemma 4 needs πε ≤ π/4"].confirmed_erratum
    assert [found.standing(f"Lemma {k}") for k in (4, 5, 6)] == ["holds", "holds", "repaired"]
    assert [plain(extra) for extra in found.results["Lemma 6"].extra] == ["epsilon <= 1/4"]
    assert found.results["Lemma 6"].assumed == (found["cone"].id,)
    assert found.status == 0


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Eq(x / x, 1)", "undefined"),
        ("Eq(sqrt(x) ** 2, x)", "undefined"),
        ("Eq(exp(log(x)), x)", "undefined"),
        ("0 * log(x) <= 1", "undefined"),
        ("Eq(sqrt((1 + Integer(1)) / 2), 1)", "proved"),
        ("log(1 + Rational(1, 10**10)) <= 0", "refuted"),
        ("Eq(Float(0.1) + 0.2, 0.3)", "proved"),
        ("'x^2 >= 0'", "proved"),
        (r"r'\frac{x^2}{2} \ge 0'", "proved"),
        ("'n^2 >= n'", "proved"),
        ("'eps^2 >= epsilon^2'", "proved"),
        ("Symbol('p', positive=True) > 0", "proved"),
    ],
)
def test_what_is_checked_is_what_was_typed(block, claim, verdict):
    assert block(f"r.claim({claim})").verdicts == [verdict]


def test_assumptions_of_symbols_are_shown(block):
    found = block("k = Symbol('k', positive=True, integer=True)", "r.claim(k >= 1, 'a')")
    assert [plain(relation) for relation in found["a"].claim.where] == ["k > 0"]
    assert found["a"].claim.integers == {"k"}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("r.claim(x + 1 == 1 + x)", "Eq(a, b)"),
        ("r.claim(floor(x) <= x)", "evaluate=False"),
        ("r.claim(x <= x + 1 / 3)", "Rational(1, 3)"),
        ("r.claim(x <= Symbol('x', positive=True))", "two different symbols"),
        ("r.claim(P(x) <= Symbol('P'))", "two different symbols"),
        ("r.claim('x <= 1/2x')", "ambiguous"),
        ("square = x**2; r.claim('square >= 0')", "or the expression x**2"),
        ("r.claim(Sum(Symbol('a_i'), (i, 1, n)) >= 0)", "would not vary with i"),
        ("r.claim(x + 1)", "expected a relation"),
        ("r.claim(x <= x, by=[3])", "by= takes"),
        ("r.claim(x <= x, by='no such lemma')", "is named 'no such lemma'"),
        ("r.claim(prose('it is clear'))", "assumed="),
        ("r.claim(x <= x, check=3)", "check= takes"),
        ("r.claim(asymptotic(n, 'o', n, {n: oo}))", "Omega"),
        ("r.claim(asymptotic(n, 'O', n, {n: 3}))", "limits"),
    ],
)
def test_a_mistake_is_an_error_of_its_step(block, line, words):
    found = block(line, "r.claim(x**2 >= 0)")
    assert found.verdicts == ["error", "proved"]
    assert words in found.audit.steps[0].message
    assert found.audit.steps[0].line == 11
    assert (found.status, found.standing("R")) == (2, "open")


def test_steps_are_not_judged_without_a_hypothesis_that_was_lost(block):
    assert block("r.given(x == 1)", "r.claim(x > 0)").verdicts == ["error", "error"]


def test_links_are_checked_with_their_own_relations_and_compose(block):
    found = block("c = r.chain(x)", "c.lt('a', x + 1)", "c.le('b', x + 2)", "c.eq('c', x + 3)")
    assert found.verdicts == ["proved", "proved", "refuted", "proved"]
    assert plain(found["end to end"].claim.links) == "x < x + 3"


def test_links_in_opposite_directions_are_an_error(block):
    found = block("c = r.chain(x)", "c.le('a', x + 2)", "c.ge('b', x + 1)")
    assert found.verdicts == ["proved", "proved", "error"]
    assert found["end to end"].line == found["b"].line


def test_a_repaired_link_repairs_the_chain(block):
    found = block(
        "c = r.chain(x)", "c.le('a', x)", "c.lt('b', x).erratum('a slip', claim=Eq(x, x))"
    )
    assert plain(found["end to end"].repairs[0].claim.links) == "x <= x"
    assert (found.status, found.standing("R")) == (0, "repaired")


def test_a_true_step_with_a_misapplied_lemma_shows_as_both(derive):
    found = derive("""
        with paper.result("A") as a:
            a.given(x >= 0, x <= Rational(1, 2))
            a.claim(exp(x) <= 1 + 2 * x, "lemma")
        with paper.result("B") as b:
            b.given(y >= 0, y <= 1)
            b.claim(exp(y) <= 1 + 2 * y, "use", by=a)
    """)
    assert found.verdicts == ["proved", "proved", "refuted", "proved"]
    assert found["lemma"].id in found["use"].rests_on
    assert found.status == 1


def test_an_integer_variable_of_a_lemma_needs_an_integer(derive):
    found = derive("""
        with paper.result("A") as a:
            a.claim(P(n) >= 0, assumed="a count")
        with paper.result("B") as b:
            b.claim(P(x) >= 0, "real", by=a(n=x))
            b.claim(P(2 * j) >= 0, "whole", by=a(n=2 * j))
    """)
    assert found.verdicts == ["assumed", "refuted", "gap", "proved"]


def test_a_keyword_may_be_the_python_name_of_a_variable(derive):
    found = derive("""
        with paper.result("A") as a:
            a.claim(eps**2 >= 0, given=[eps > 0])
        with paper.result("B") as b:
            b.claim(x**2 >= 0, by=[a(eps=x**2 + 1), a(epsilon=2)])
            b.claim(x**2 >= 0, "wrong", by=a(delta=1))
    """)
    assert found.verdicts == ["proved"] * 4 + ["error"]
    assert "it has epsilon" in found["wrong"].message


def test_a_definition_is_put_in_and_must_be_defined(block):
    found = block(
        "r.given(n >= 0)",
        "f = r.define('f', 1 / n, of=[n])",
        "w = r.define('w', n**2 - n)",
        "r.claim(f(n + 1) <= 1, 'a')",
        "r.claim('w >= 0', 'b')",
        "r.claim(Sum(w, (n, 1, 3)) >= 0, 'captured')",
    )
    assert found.verdicts == ["undefined", "proved", "proved", "proved", "error"]
    assert plain(found["a"].claim.links) == "1/(n + 1) <= 1"


@pytest.mark.parametrize(
    ("closed", "verdicts", "standing"),
    [
        ("2**n - 1", ["proved", "proved", "proved", "proved"], "holds"),
        ("2 ** (n + 1) - 1", ["refuted", "proved", "gap", "gap"], "false"),
        ("n", ["proved", "refuted", "gap", "gap"], "false"),
    ],
)
def test_a_closed_form_needs_its_base_and_its_step(block, closed, verdicts, standing):
    found = block(
        f"r.recurrence(Eq(P(1), 1), Eq(P(n + 1), 2 * P(n) + 1), closed={closed})",
        "r.claim(P(n) >= n, given=[n >= 1])",
    )
    assert (found.verdicts, found.standing("R")) == (verdicts, standing)


def test_a_recurrence_says_nothing_below_its_start(block):
    found = block(
        "r.recurrence(Eq(P(1), 1), Eq(P(n), P(n - 1) + 1), closed=n)", "r.claim(Eq(P(0), 0))"
    )
    assert found.verdicts == ["proved", "proved", "proved", "gap"]


@pytest.mark.parametrize("assumed", ["None", "'known'"])
def test_a_closed_form_of_a_rule_that_looks_back_twice(block, assumed):
    equations = "Eq(P(0), 0), Eq(P(1), 1), Eq(P(n + 2), 3 * P(n + 1) - 2 * P(n))"
    found = block(f"r.recurrence({equations}, closed=2**n - 1, assumed={assumed})")
    assert (found.status, found.standing("R")) == (0, "holds")


def test_induction_over_a_recurrence(block):
    found = block(
        "r.recurrence(Eq(P(0), 1), Eq(P(n + 1), P(n) / 2 + 1))",
        "r.claim(P(n) <= 2, 'bounded', given=[n >= 0], by=induct(n))",
        "r.claim(P(n + 5) <= 3, given=[n >= 0])",
        "r.claim(Eq(P(2), 1.75))",
    )
    assert set(found.verdicts) == {"proved"}


@pytest.mark.parametrize(
    "equations",
    [
        "Eq(P(1), 1), Eq(P(n), P(n) + 1)",
        "Eq(P(1), 1), Eq(P(n), P(n - 2))",
        "Eq(P(1), 1), Eq(P(1), 2), Eq(P(n), P(n - 1))",
        "Eq(P(1), x), Eq(P(n), P(n - 1))",
        "Eq(P(1), 1), Eq(P(2 * n), P(n))",
        "Eq(P(1), 1), P(n) <= P(n - 1)",
    ],
)
def test_equations_that_define_nothing_are_refused(block, equations):
    assert block(f"r.recurrence({equations})").verdicts == ["error"]


def test_a_quantity_is_defined_once(block):
    define = "r.recurrence(Eq(P(0), {}), Eq(P(n + 1), P(n)))"
    assert block(define.format(0), define.format(1)).verdicts == ["proved", "proved", "error"]


def test_hints_reach_the_prover(block):
    found = block("r.claim(x**2 + 1 >= x, by=[split(x >= 0), via(Abs(x)), have(x**2 >= 0)])")
    assert found.verdicts == ["proved"]
