"""Results whose hypotheses hold for all rounds or all outcomes, and that cite each other."""

SETTING = """
from sympy.stats import Expectation
from pacproofs import ForAll, Inner, Norm, Projection, functions, sequences, sets, vectors
a, X = sequences("a"), sequences("X", random=True)
u, v = vectors("u v", integers("d"))
rule = [n >= 1, Eq(a[1], 1), ForAll(Eq(a[i + 1], 2 * a[i]), (i, 1, n))]
"""


def test_a_shared_hypothesis_is_no_step_and_the_lemma_serves_at_every_index(derive):
    found = derive(
        SETTING
        + """
with paper.result("Lemma") as lemma:
    lemma.given(rule, "1 <= j <= n + 1")
    lemma.claim(a[j] >= 1, by=induct(j))
with paper.result("Theorem") as theorem:
    theorem.given(rule)
    theorem.claim(Sum(a[j], (j, 1, n)) >= n, by=lemma)
"""
    )
    assert found.verdicts == ["proved", "proved"]


def test_a_lemma_does_not_carry_its_setting_to_a_step_without_it(derive):
    found = derive(
        SETTING
        + """
with paper.result("Lemma") as lemma:
    lemma.given(rule)
    lemma.claim(Eq(a[2], 2))
with paper.result("Theorem") as theorem:
    theorem.claim(Eq(a[2], 2), "silent")
    theorem.claim(Eq(a[2], 2), "cited", given=rule[:2], by=lemma)
"""
    )
    assert found["silent"].verdict == found["cited"].verdict == "gap"


def test_what_a_lemma_takes_to_converge_is_taken_on_its_whole_range(derive):
    found = derive(
        SETTING
        + """
means = [n >= 1, ForAll(Eq(Expectation(X[i]), 0), (i, 1, n))]
with paper.result("Lemma") as lemma:
    lemma.given(means, "1 <= j <= n")
    step = lemma.chain(Expectation(exp(X[j])))
    step.ge("tangent", Expectation(1 + X[j]))
    step.eq("mean", 1)
with paper.result("Theorem") as theorem:
    theorem.given(means)
    theorem.claim(Sum(Expectation(exp(X[j])), (j, 1, n)) >= n, by=lemma)
"""
    )
    assert set(found.verdicts) == {"proved"}


def test_a_projection_is_compared_with_a_point_that_is_said_to_be_in_the_set(derive):
    found = derive(
        SETTING
        + """
K, near = sets("K", like=u), functions("near", integers("d"))
with paper.result("R") as r:
    r.given(Projection(near(v), K))
    r.claim(Norm(near(v) - u) ** 2 <= Norm(v - u) ** 2, "inside", given=Contains(u, K))
"""
    )
    assert found["inside"].verdict == "proved"


def test_a_chain_with_no_readable_link_is_an_error_and_costs_no_other_step(block):
    found = block("c = r.chain(x)", "c.le('a', 'x +')", "c.le('b', 'x +')", "r.claim(x <= x + 1)")
    assert found.verdicts == ["error", "error", "error", "proved"]
