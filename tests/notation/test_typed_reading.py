"""The typed language in plain notation and in sympy: what it means, and what is refused."""

import pytest
import sympy
from sympy import And, Contains, Eq, Implies, IndexedBase, MatrixSymbol, Or, Sum, Trace
from sympy.stats import Covariance, Expectation, Normal, Probability, Variance

import pacproofs as pp
from pacproofs.kernel.binders import canonical
from pacproofs.kernel.propositions import as_proposition, conjuncts
from pacproofs.notation import plain, printing
from pacproofs.notation.errors import NotationError
from pacproofs.notation.implicit import completed
from pacproofs.notation.sympy_bridge import from_sympy
from pacproofs.notation.sympy_writing import to_sympy

DECLARED = [
    "u, v in R^d, A, B in R^(d x d), X, Y random, Z random sequence, n in Z",
    "f: R^d -> R, P: R^d -> R^d, g function, a sequence, w sequence in R^d",
    "S set, K subset of R^d, D distribution",
]
d, n, i = pp.integers("d n i")
t, x = pp.reals("t x")
u, v = pp.vectors("u v", d)
A, B = MatrixSymbol("A", d, d), MatrixSymbol("B", d, d)
X, Y = pp.random_variables("X Y")
Z, w, a = pp.sequences("Z", random=True), pp.sequences("w", d), IndexedBase("a")
f, P, g = pp.functions("f"), pp.functions("P", d), sympy.Function("g")
S, K, D, h = pp.sets("S"), pp.sets("K", like=u), pp.distributions("D"), pp.elements("h")


def read(text, *where):
    declared = plain.Declared()
    declared.take([*DECLARED, *where])
    return {canonical(as_proposition(r)) for r in plain.read_relations(text, declared=declared)}


def parts(term):
    return set(map(canonical, conjuncts(term)))


@pytest.mark.parametrize(
    ("typed", "build"),
    [
        ("Pr[t <= X] <= Var[X]", lambda: Probability(t <= X) <= Variance(X)),
        (
            "Cov(X, Y) > E[Sum(Z_i, i in 1..n)]",
            lambda: Covariance(X, Y) > Expectation(Sum(Z[i], (i, 1, n))),
        ),
        ("||u - t*v|| <= <u, A*v>", lambda: pp.Norm(u - t * v) <= pp.Inner(u, A * v)),
        ("‖w[n]‖₁ <= norm(A^2, op)", lambda: pp.Norm(w[n], 1) <= pp.Norm(A * A, "op")),
        ("tr(Aᵀ B^-1) = u[1]", lambda: Eq(Trace(A.T * B.inv()), u[0, 0], evaluate=False)),
        ("a[i] >= 0 for all i in [n]", lambda: pp.ForAll(a[i] >= 0, (i, 1, n))),
        (
            "exists u, v in R^d with f(u) < 0: f(v) > 0",
            lambda: pp.Exists(f(v) > 0, u, v, where=f(u) < 0),
        ),
        ("Sum(g(h), h in S) <= |S|", lambda: pp.SumOver(g(h), (h, S)) <= pp.Card(S)),
        (
            "E[g(h), h ~ D] >= Inf(g(h), h in S)",
            lambda: pp.Mean(g(h), (h, D)) >= pp.Inf(g(h), (h, S)),
        ),
        ("u in K implies t > 0 or x > 0", lambda: Implies(Contains(u, K), Or(t > 0, x > 0))),
        ("Ind(t > 0 and x > 0) < 2", lambda: pp.Indicator(And(t > 0, x > 0)) < 2),
        ("KL(a[i], g(i), i in 1..n) >= 0", lambda: pp.KL(a[i], g(i), (i, 1, n)) >= 0),
        ("A ⪯ B", lambda: pp.Loewner(A, B)),
        ("∇f(u) = v", lambda: Eq(pp.gradient(f(u)), v, evaluate=False)),
        ("smooth(f, t)", lambda: pp.Smooth(f(u), t)),
        ("projection(P, K)", lambda: pp.Projection(P(u), K)),
        ("minimiser(f, u, K)", lambda: pp.Minimiser(f(u), K)),
    ],
)
@pytest.mark.parametrize("evaluate", [True, False])
def test_sympy_and_plain_notation_give_one_term(typed, build, evaluate):
    with sympy.evaluate(evaluate):
        symbols = {}
        term = from_sympy(build(), symbols)
    assert parts(term) == read(typed)
    if "(f, t)" not in typed and "P, K" not in typed:  # sympy sorts the sums of vectors in these
        assert parts(from_sympy(to_sympy(term, symbols))) == parts(term)


@pytest.mark.parametrize(
    ("claim", "where", "message"),
    [
        ("E[y^2] <= E[y]^2", "X random", "nothing is random"),
        ("E(1 - X) <= 1", "X random", "ambiguous"),
        ("p(1 - p) <= 1", "f function", "ambiguous"),
        ("norm(u) >= 0", "v in R^d", "declare a vector"),
        ("norm(A) >= 0", "A in R^(d x d)", "say which norm"),
        ("A >= 0", "A in R^(d x d)", "an inequality does not take"),
        ("|u| >= 0", "u in R^d", "bars round a vector"),
        ("a(t) >= 0", "a sequence", "say that it is an integer"),
        ("forall k >= 1: a_k >= 0", "a sequence", "say that it is an integer"),
        ("Sum(g(k), k >= 1) >= 0", "g function", "say what k runs over"),
        ("Sum(b_i, i in 1..3) >= 0", "a sequence", "declare `b_i in R` or `b sequence`"),
        ("|S| >= 1", "S set, 1 in S", "subset of R"),
        ("g(1) = g(u)", "g function, u in R^d", "give it one meaning"),
        ("X > 0", "X random, X in R^d", "two meanings"),
        ("norm(grad_f(u)) <= 1", "f: R^d -> R, u in R^d, lipschitz(f, 1)", "has a gradient"),
        ("n^2 = O(n)", "n > 0", "say which variable grows"),
        ("2^n = O(1) as n -> oo", "n <= 100", "may keep n from its limit"),
        ("m = O(1) as n -> oo", "m >= n", "may keep n from its limit"),
        ("g(1) > 0", "g function, forall x: g(x) > 0, g(x) < 1", "reach past the comma"),
        ("forall x, x^2 >= 0", "y > 0", "a colon is missing"),
        ("not " * 200 + "x > 0", "y > 0", "too large"),
    ],
)
def test_no_meaning_is_guessed(claim, where, message):
    with pytest.raises(NotationError, match=message):
        plain.read_claim(claim, [where])


@pytest.mark.parametrize(
    "text", ["or + not > forall", "E*I <= N", "norm < trace*Pr", "true < false"]
)
def test_words_of_the_typed_language_are_still_names(text):
    assert not plain.read_claim(text).opaque


def test_what_notation_leaves_unsaid_becomes_a_hypothesis():
    claim = plain.read_claim("X <= E[X]", ["X random in [0, oo)"])
    assert printing.plain(claim.where) == "surely(0 <= X) and omega in Pr"
    assert [printing.plain(each) for each in claim.premises] == ["converges(E[X])"]
    assert completed(claim) == claim
    growth = plain.read_claim("n = O(n) as n -> oo", ["n >= 2"], ["n"])
    assert printing.plain(growth.links) == "n == O(n) as n -> oo with n in Z and n >= 2"


def test_what_sympy_knows_of_a_random_variable_is_not_dropped():
    positive = sympy.stats.rv.RandomSymbol(sympy.Symbol("V", positive=True))
    for value in (Expectation(Normal("N", 0, 1)), Expectation(X, Y > 0), Expectation(positive)):
        with pytest.raises(NotationError):
            from_sympy(value)


def test_strings_and_sympy_objects_share_their_meanings():
    result = pp.prove(Expectation(X) >= 0, "X >= 0")
    assert result, result
    assert result.claim == (Expectation(X) >= 0)
    assert result.where == (pp.Surely(X >= 0),)
    assert result.premises == (pp.Converges(Expectation(X)),)
    assert pp.prove(pp.Norm(u) * d >= pp.Norm(u))
    assert pp.prove(Expectation(X) >= 0, sympy.Symbol("X") >= 0).verdict == "error"
    assert pp.prove(x >= 0, "x random").verdict == "error"


def test_a_variable_that_tends_to_a_limit_keeps_its_assumptions():
    growth = Eq((-1) ** n, sympy.O(1, (n, sympy.oo)), evaluate=False)
    assert printing.plain(from_sympy(growth)).endswith("as n -> oo with n in Z")
    y = sympy.Symbol("y", positive=True)
    assert pp.prove("y^2 = O(y) as y -> 0", y < 1)


def test_a_hypothesis_on_one_term_of_a_sequence_is_pointed_out():
    result = pp.prove("a_1 >= 0", ["a sequence, k in Z", "a_k >= 0"], repair=False)
    assert result.verdict == "refuted"
    assert "about one value of `k`" in repr(result)
