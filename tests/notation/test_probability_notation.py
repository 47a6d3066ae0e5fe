"""Independence, conditioning and the named laws, in plain notation and in sympy."""

import pytest
import sympy
from sympy.stats import Expectation, Probability

import pacproofs as pp
from pacproofs.kernel.binders import canonical
from pacproofs.kernel.propositions import as_proposition, conjuncts
from pacproofs.notation.errors import NotationError
from pacproofs.notation.plain import read_claim
from pacproofs.notation.printing import latex, mathml, plain, pretty
from pacproofs.notation.readback import declarations, in_notation
from pacproofs.notation.sympy_bridge import from_sympy
from pacproofs.notation.sympy_writing import to_sympy

DECLARED = ["X, Y, H random", "Z random sequence", "G sigma-algebra", "n, t in Z", "A event"]
DECLARED += ["F sequence of sigma-algebras"]
X, Y, H = pp.random_variables("X Y H")
Z = pp.sequences("Z", random=True)
G, F = pp.sigma_algebras("G"), pp.sigma_algebras("F", sequence=True)
i, n, t, p = sympy.symbols("i n t p")
STATEMENTS = {
    "independent(X, Y, H)": pp.Independent(X, Y, H),
    "independent(Z(i), i in 1..n)": pp.Independent(Z[i], (i, 1, n)),
    "iid(Z(i), i in 1..n)": pp.IID(Z[i], (i, 1, n)),
    "iid(X, Y)": pp.IID(X, Y),
    "same_law(X, Y)": pp.SameLaw(X, Y),
    "bernoulli(X, p)": pp.Bernoulli(X, p),
    "rademacher(X)": pp.Rademacher(X),
    "gaussian(X, p, 1)": pp.Gaussian(X, p, 1),
    "measurable(H, G)": pp.Measurable(H, G),
    "E[Y | G] <= 1": sympy.Le(Expectation(Y, G), 1),
    "E[Y | X] <= X": sympy.Le(Expectation(Y, X), X),
    "E[|Y| | F(t)] <= 1": sympy.Le(Expectation(abs(Y), F[t]), 1),
    "Pr[|Y| > 1 | G] <= 1": sympy.Le(Probability(abs(Y) > 1, G), 1),
}


def stated(text):
    return canonical(as_proposition(read_claim(text, DECLARED).links[0]))


@pytest.mark.parametrize("text", STATEMENTS)
def test_sympy_says_the_same(text):
    claim = read_claim("0 <= 1", [*DECLARED, text])
    parts = conjuncts(from_sympy(STATEMENTS[text]))
    assert all(plain(each) in " ".join(map(plain, claim.where)) for each in parts)
    for each in (*claim.where, *claim.premises):
        assert all([pretty(each), latex(each), mathml(each), str(to_sympy(each))])


@pytest.mark.parametrize("text", STATEMENTS)
def test_it_reads_back(text):
    claim, _ = in_notation(read_claim("E[X] <= 1", [*DECLARED, text]), {})
    given = [*map(as_proposition, claim.where), *claim.premises]
    again = read_claim("E[X] <= 1", [*declarations(claim), "n, t in Z", *map(plain, given)])
    found = [*map(as_proposition, again.where), *again.premises]
    assert set(map(plain, found)) == set(map(plain, given))


def test_it_is_shown_as_it_is_said():
    assert pretty(read_claim("independent(X, Y)", DECLARED).links[0]) == "X, Y are independent"
    assert pretty(read_claim("E[Y | X] <= 1", DECLARED).links[0]) == "E[Y | X] ≤ 1"


def test_the_bars_of_an_absolute_value_are_no_condition():
    assert stated("E[|X|*Y] <= 1") is stated("E[abs(X)*Y] <= 1")
    assert stated("Pr[|X| > Y] <= 1") is stated("Pr[abs(X) > Y] <= 1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("E[X | A] <= 1", "a condition is"),
        ("E[X | p] <= 1", "a condition is"),
        ("independent(X, p)", "nothing is random"),
        ("independent(X)", "two or more"),
        ("independent(X, i in 1..n)", "does not vary"),
        ("bernoulli(X, Y)", "cannot be random"),
    ],
)
def test_what_has_no_such_meaning_is_refused(text, cause):
    with pytest.raises(NotationError, match=cause):
        read_claim(text, DECLARED)


def test_a_random_distribution_is_no_condition_unless_it_is_used_as_one():
    claim = read_claim("E[E[f(h), h ~ Q]] <= 1", ["Q random distribution", "f function"])
    assert not any("disintegrates" in plain(each) for each in claim.premises)
