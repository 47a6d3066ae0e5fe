import pytest
from flint import fmpq

from pacproofs.kernel.terms import call, decimal, node, number, variable
from pacproofs.notation import limits
from pacproofs.notation.errors import NotationError
from pacproofs.notation.plain import read_claim, read_relations, read_term
from pacproofs.notation.printing import plain

x, y, z = map(variable, "xyz")


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("x/x", x / x),
        ("x - y - z", (x - y) - z),
        ("x + y + z", node("add", x, y, z)),
        ("x/y*z", (x / y) * z),
        ("-x^2", -(x**2)),
        ("x^y^z", x ** (y**z)),
        ("2^-x*y", number(2) ** -x * y),
        ("x/-y*z", x / -y * z),
        ("2x!", 2 * node("factorial", x)),
        ("0.1", decimal(fmpq(1, 10))),
        ("2.5E+3", decimal(fmpq(2500))),
    ],
)
def test_terms_are_what_was_typed(text, term):
    assert read_term(text) is term


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("x**2 = 2x", "x^2 == 2*x"),
        ("2(x+1)(x-1) ≠ 3 y", "2*(x + 1)*(x - 1) != 3*y"),
        ("x²y − x⁻¹ ⩽ xⁿ⁺¹", "x^2*y - x^(-1) <= x^(n + 1)"),
        ("x^2 y < x^(2)y", "x^2*y < x^2*y"),
        ("2πε·δ₁ × µ ≥ ε′", "2*pi*epsilon*delta_1*mu >= epsilon_prime"),
        ("p\u0302 + ŷ > x_ε", "p_hat + y_hat > x_epsilon"),
        ("√3/2 < 1/√n + √(x+1)y", "sqrt(3)/2 < 1/sqrt(n) + sqrt(x + 1)*y"),
        ("\ufeffx\u00a0<=\u202f½\u200b\r\n", "x <= 1/2"),
        ("||x| - |y|| <= |x| - 2|y||z|", "abs(abs(x) - abs(y)) <= abs(x) - 2*abs(y)*abs(z)"),
        ("|x| + 2|-z| > |2|x|-1|", "abs(x) + 2*abs(-z) > abs(2*abs(x) - 1)"),
        ("⌊x⌋ <= ⌈[x + 1]/2⌉", "floor(x) <= ceil((x + 1)/2)"),
        ("ln(x) <= log(x, 2) + log2(x) + log₂(x)", "log(x) <= lg(x) + lg(x) + lg(x)"),
        ("log10(x) < log(x, b)", "log(x)/log(10) < log(x)/log(b)"),
        ("n ln n > ln ln n + sin²(x)", "n*log(n) > log(log(n)) + sin(x)^2"),
        ("Γ(γ) > Max(gamma, arctan(E))", "gamma(gamma) > max(gamma, atan(E))"),
        ("n!==1", "factorial(n) == 1"),
        ("δ ∈ (0, (1)/2] and x in [0, oo)", "0 < delta <= 1/2 and 0 <= x"),
        ("𝑥𝑦 ≤ 𝜖", "x*y <= epsilon"),
        ("|x||y||z| > 2||x| - 1|", "abs(x)*abs(y)*abs(z) > 2*abs(abs(x) - 1)"),
        ("n!=1", "n != 1"),
        ("1e-12 < .50 < 2e", "1e-12 < 0.5 < 2*e"),
        ("0 < x and lambda > 1", "0 < x and lambda > 1"),
        ("sum(1/k^2, (k, 1, ∞)) < 2", "Sum(1/k^2, (k, 1, oo)) < 2"),
    ],
)
def test_notation_as_people_type_it(typed, clean):
    assert plain(read_relations(typed)) == clean


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("y < 1/2x", 5, "1/(2*x) or 1/2*x"),
        ("1/2 (x+1) < 1", 1, "ambiguous"),
        ("x^2y < 1", 1, "x^(2*y) or x^2*y"),
        ("e^-m x < 1", 1, "ambiguous"),
        ("2^n! < 1", 1, "2^factorial(n) or factorial(2^n)"),
        ("√2x < 1", 1, "sqrt(2*x) or sqrt(2)*x"),
        ("√x² < 1", 1, "sqrt(x^2) or sqrt(x)^2"),
        ("ln 1/x < 1", 1, "log(1/x) or log(1)/x"),
        ("2½ < x", 1, "2 + 1/2"),
        ("n!! < 1", 2, "double factorial"),
        ("|a|b|c| < 1", 1, "abs(a)b abs(c) or abs(a abs(b)c)"),
        ("p(1-p) < 1", 1, "p*(...)"),
        ("γ(1-x) < 1", 1, "ambiguous"),
        ("1 < sinc(x)", 5, "unknown function `sinc`"),
        ("x < oo", 5, "infinity"),
        ("Sum(k, (k, 1, oo + 1)) < 1", 15, "infinity"),
        ("Sum(k, (k, 1, inf)) < 1", 1, "written oo"),
        ("Sum(k, k, 1, n) < 1", 1, "(variable, from, to)"),
        ("Sum(1, (2, 1, n)) < 1", 1, "index"),
        ("1 < exp(1, 2)", 5, "2 arguments"),
        ("x < 0,5", 6, "decimals with a point"),
        ("x < 1 000", 7, "operator is missing"),
        ("x < 1_000", 6, "separators"),
        ("(x+1)2 > 0", 6, "operator is missing"),
        ("x > 0 y > 0", 7, "operator is missing"),
        ("x > a\ny > 0", 7, "operator is missing"),
        ("x < 1.2.3", 8, "operator is missing"),
        ("x < 1 for x > 0", 7, "operator is missing"),
        ("x + * y < 1", 5, "unexpected `*`"),
        ("x in {0, 1}", 6, "interval"),
        ("x =< 1", 4, "unexpected `<`"),
        ("x < (1", 5, "never closed"),
        ("x < (1]", 7, "closes no bracket"),
        ("|x < 1", 1, "bars"),
        ("x < 1 +", 8, "ends where"),
        ("", 1, "ends where"),
        ("x + 1", 6, "expected a relation"),
        ("x < log", 8, "argument is missing"),
        ("x \\le 1", 3, "LaTeX"),
        ("x < \x1b[31m", 5, "U+001B"),
        ("__import__('os') < 1", 1, "unknown function"),
    ],
)
def test_errors_name_their_column_and_cause(text, column, cause):
    with pytest.raises(NotationError) as caught:
        read_relations(text)
    assert cause in caught.value.message
    assert caught.value.column == column


def test_a_claim_has_hypotheses_and_integers():
    claim = read_claim("ε < n", ["0 < ε < 1"], ["n", "λ"])
    assert plain(claim.where) == "0 < epsilon < 1"
    assert claim.integers == {"n", "lambda"}
    with pytest.raises(NotationError, match="column 4: in `x >`"):
        read_claim("x < 1", ["x >"])
    with pytest.raises(NotationError, match="not the name of a variable"):
        read_claim("x < 1", [], ["pi"])
    with pytest.raises(NotationError, match="one variable or two"):
        read_claim("ε > 0", ["eps > 1"])


def test_declared_functions_are_opaque():
    assert read_term("P(x, 2) + Q", frozenset("PQ")) is call("P", x, number(2)) + call("Q")


@pytest.mark.parametrize(
    "text",
    [
        "(" * 5000 + "x" + ")" * 5000,
        "x^" * 5000 + "x",
        "x^" * 5000 + "2y",
        "√" * 5000 + "x",
        "x" + " !" * 5000,
        "9" * 5000,
        "1e999999999999",
        "1e-" + "9" * 5000,
        "x+" * limits.LENGTH + "x",
    ],
    ids=lambda text: text[:6],
)
def test_what_is_past_a_limit_is_refused(text):
    with pytest.raises(NotationError, match="too large"):
        read_term(text)


@pytest.mark.parametrize("signs", [" + ", " - ", "*", "/"])
def test_long_runs_stay_flat(signs):
    term = read_term(signs.join(f"x{i}" for i in range(5000)))
    assert len(term.args) == 5000
    assert read_term(plain(term)) is term


def test_huge_values_are_read_and_not_computed():
    assert plain(read_term("9^9^9^9 + factorial(10^12)")) == "9^(9^(9^9)) + factorial(10^12)"
