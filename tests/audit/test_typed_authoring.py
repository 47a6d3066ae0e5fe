"""Vectors, random variables and quantifiers in the blocks of a derivation."""

TYPED = """
from sympy.stats import Expectation
from pacproofs import ForAll, Inner, Norm, random_variables, sequences, vectors
d = integers("d")
u, v = vectors("u v", d)
X, w, a = random_variables("X"), sequences("w", d), IndexedBase("a")
"""


def test_a_definition_may_be_a_vector(derive):
    found = derive(
        TYPED
        + """
with paper.result("R") as r:
    step = r.define("step", u - x * v)
    r.claim(Eq(Norm(step) ** 2, Norm(u) ** 2 - 2 * x * Inner(u, v) + x**2 * Norm(v) ** 2))
    r.claim("norm(step) = norm(x*v - u)")
    r.claim(d * Norm(w[n]) >= Norm(w[n]))
    r.claim("norm(w_n) >= 0")
"""
    )
    assert found.verdicts == ["proved"] * 5


def test_the_mean_of_a_random_definition_is_not_that_definition(derive):
    found = derive(
        TYPED
        + """
with paper.result("R") as r:
    r.given(X >= 0)
    Z = r.define("Z", 2 * X)
    r.claim(Expectation(Z) >= 0, "sympy")
    r.claim("E[Z] = 2*E[X]", "string")
    r.claim(Expectation(Z**2) <= Expectation(Z) ** 2, "false")
"""
    )
    assert found["sympy"].verdict == found["string"].verdict == "proved"
    assert found["false"].verdict in ("gap", "refuted")


def test_hypotheses_may_declare_and_quantify(derive):
    found = derive(
        TYPED
        + """
with paper.result("R") as r:
    r.given("b sequence, forall i in 1..n: b_i >= 0", ForAll(a[i] >= 0, (i, 1, n)), n >= 1)
    r.claim("Sum(b[i], i in 1..n) >= 0", "sum")
    r.claim("a[1] >= 0", "first")
    r.claim(x >= 0, "two meanings", given="x random")
"""
    )
    assert found.verdicts == ["proved", "proved", "error"]


def test_a_sigma_algebra_has_its_meaning_in_each_step_that_rests_on_it(derive):
    found = derive(
        TYPED
        + """
from pacproofs import sigma_algebras
G = sigma_algebras("G")
with paper.result("R") as r:
    r.claim(Eq(Expectation(Expectation(X, G)), Expectation(X)))
    r.claim(Eq(Expectation(X), 0), given=Eq(Expectation(X, G), 0))
    r.claim(Eq(Expectation(X, G), 1), assumed="it is normalised")
    r.claim(Eq(Expectation(X), 1))
"""
    )
    assert found.verdicts[:3] == ["proved", "proved", "assumed"]
    assert found.verdicts[3] != "refuted"


def test_functions_may_give_sets_and_a_probability_needs_no_hypothesis(derive):
    found = derive("""
        from sympy import Contains
        from sympy.stats import Probability
        from pacproofs import ForAll, elements, functions, sets
        h = elements("h")
        ball, draw = functions("ball", like=sets("S")), functions("draw", like=h, random=True)
        with paper.result("R") as r:
            inner, outer = (Probability(Contains(draw(n), ball(k))) for k in (1, 2))
            r.claim(inner <= 1, "bounded")
            r.claim(inner <= outer, "nested", given=ForAll(Contains(h, ball(2)), (h, ball(1))))
    """)
    assert found.verdicts == ["proved", "proved"]
    assert found["bounded"].claim.where == ()
