"""Simplification, the normal forms, substitution and contexts keep values and points."""

from random import Random

import pytest
from kernel_cases import T, context_of, grid, keeps_value

from benchmarks.soundness import generator, oracle
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.contexts import context
from pacproofs.kernel.goals import defined
from pacproofs.kernel.normal import expanded, factored, spread
from pacproofs.kernel.signs import POSITIVE, Fact
from pacproofs.kernel.terms import Refused, substitute
from pacproofs.kernel.theorems import hypotheses

FORMS = (spread, expanded, factored)

# Each would change its value, or lose it, if a rewriting forgot a condition. m and n are integers.
DELICATE = [
    *("sqrt(x^2)", "(x^4)^(1/4)", "(x^-2)^(1/2)", "(x^2)^(3/2)", "(x^3)^(1/3)", "abs(x)^3"),
    *("sqrt(x*y)", "sqrt(x^2*y)", "sqrt(abs(x)*y)", "sqrt(-x*y)", "(x*y)^(-1/2)", "sqrt(2*x - 4)"),
    *("exp(log(x^2)/2)", "exp(log(x*y)/2)", "log(x^2)", "log(x*y)", "log(-x*y) if x < 0"),
    *("log(x^2*y)", "log(sqrt(x)*y)", "log(-2*x)", "log(x*exp(y))", "log(x^3*y) if x <= 0"),
    *("log(x^2 - 1)", "log((1 - x)*(x - 3))", "log((x - 1)*(x - 2)) if x <= 1", "log(12*x + 18)"),
    *("sqrt((1 - x)*(x - 3))", "sqrt(x^2 - 2*x + 1)", "sqrt(-y*(x - 1)^2)", "sqrt(x^3 - x^2)"),
    *("x^y", "x^y if x >= 0", "x^y if x <= 0", "x^y if x < 0", "x^y if x != 0", "0^x", "x^0"),
    *("0^x if x >= 0", "0^x if x > 0", "x^y if y > 0", "x^y if x >= 0 and y > 0", "(-2)^(n + 1)"),
    *("(-1)^(2*x)", "(-1)^(2*n + m)", "((-1)^n)^2", "((-1)^n)^3", "((-1)^n)^(1/2)", "(x^n)^2"),
    *("(-2)^3", "(-1)^4", "12^(3/2)", "(4/9)^(-1/2)", "0^(1/2)", "sqrt(2)*sqrt(6)"),
    *("abs(x)", "abs(x) if x <= 0", "max(x, y)", "max(x, 1) if x <= 1", "min(x, y, 1)"),
    *("floor(x + n)", "floor(n/2)", "floor(n*x)", "floor(2^n)", "floor(2^n) if n >= 0"),
    *("floor(2^n*3^m) if n >= 0", "floor(x^n) if x > 0 and n >= 0", "floor(exp(n*log(2)*log(3)))"),
    *("floor(exp(n*log(2)*log(3))) if n >= 0", "floor(2^x) if x >= 0", "floor(2^n*e) if n >= 0"),
    *("floor(n^m)", "floor(1/n)", "(-2)^(n + 1/2 + x)", "cos(-atan(x)) + sin(2*atan(x))"),
    *("cos(n*pi + x)", "sin(x*pi)", "cos(n*pi/2)", "sin(3*asin(x)) + cos(-3*atan(x))"),
    *("sin(atan(x)/2)", "cos(3*asin(x)/2)", "sin(2*log(x))"),
    *("sqrt(y*sqrt(x - 1)) if x <= 1", "sqrt(-y*sqrt(x - 1))"),
    *("Sum(1/2^k, (k, 0, oo))", "Integral(exp(t), (t, -oo, 0))", "binomial(7, 3)"),
    *("binomial(-2, 3)", "binomial(3, 1/2)", "binomial(3, 5)"),
    *("abs(x)^(2/3)", "Sum(log(0), (k, 1, n))"),
    *("floor(x^n) if n >= 0", "floor(max(n, x))", "floor(abs(n))"),
    *("floor(binomial(x, n))", "floor(exp(n))", "floor(pi)", "floor(log(8)/log(2) + 1/3)"),
    *("floor(10^50*pi)", "floor(2^64*pi + 1/2)", "floor(gamma(x)) if 1 < x < 2", "ceil(-x)"),
    *("floor(x) if 0 <= x < 1", "floor(sin(1)^2 + cos(1)^2 + 1/10^45)", "floor(1/2 - 3)"),
    *("gamma(x)", "gamma(x) if x >= 0", "gamma(x) if x > 0", "gamma(-3/2)", "gamma(5/2)"),
    *("gamma(x + 2)/gamma(x) if x > 0", "gamma(x + 2) if x >= -1", "gamma(x - 2) if x > 2"),
    *("psi(1, x + 2)", "psi(2, x - 1)", "psi(0, x + 3/2) if x > -1", "psi(1, 3)", "psi(0, 4)"),
    *("psi(2, 1) + psi(2, 1/2) + psi(4, 1) + psi(0, 1/2)", "atan(1) + asin(1) + asin(-1/2)"),
    *("binomial(x, 3)", "binomial(x, y)", "binomial(n, m)", "binomial(n, m) if m > n"),
    *("binomial(n, m) if n >= 0 and m >= n", "binomial(x, m) if x >= 0 and m >= x + 1"),
    *("binomial(n, x) if n >= 0 and x >= n + 1", "binomial(x, y) if y < 0", "binomial(x, 1/2)"),
    *("binomial(x, n) if n <= 0", "binomial(x, n) if x >= 0 and n >= -1", "binomial(x, -1)"),
    *("binomial(n, m) if 0 <= n and m <= n + 1 and 0 <= m", "binomial(n, m) if 0 <= m <= n"),
    *("binomial(n, m) if n <= -1 and m >= n + 1", "Sum(k, (k, n, n - 2))", "Sum(k*x, (k, 1, 3))"),
    *("Sum(k + 1, (k, 0, n)) if n <= 0", "Product(k + 2, (k, 0, n)) if n < 0", "Sum(n, (n, 1, n))"),
    *("Sum(abs(n), (n, -2, m)) if n > 0", "Sum(k_*k, (k, 1, n))", "Sum(x, (k, 1/2 + x, x + 1/2))"),
    *("Sum(abs(k), (k, -2, n)) if k_ > 0", "Sum(Sum(i*k, (i, 1, k)), (k, 1, n))"),
    *("Integral(2, (t, 0, x)) if x >= 0", "Integral(2, (t, 0, x)) if x <= 0"),
    *("Integral(2, (t, 0, x))", "Integral(3, (t, 1, 0))", "Integral(3, (t, 0, 2))"),
    *("Sum(2, (k, 0, n)) if n <= 0", "finite(Sum(k/k, (k, 0, 1)))"),
    *("sin(-x) + cos(-x) + atan(-x)", "erfc(-x)", "sin(x + pi/3) + cos(x - 7*pi/4)", "acos(x)"),
    *("sin(pi/12) + cos(pi/5)", "cos(asin(x)) + sin(-asin(x))", "sin(2*asin(x))", "sin(atan(x))"),
    *("(sin(2*x) + sin(3*x))/(cos(x) + 2)", "(sin(x)^2 + cos(x)^2 + 1)^2", "tanh(x) + sinh(x)"),
    *("(x - 1)/(sqrt(x) - 1)", "(x^(1/3) + sqrt(x))^3", "(sqrt(x/y) + 1)^2", "(x^300 + x)/(x + 1)"),
    *("(exp(2*x) - 1)/(exp(x) - 1)", "(exp(x + y) + exp(-x/2))^2", "(sqrt(x + 1) + x)^-2"),
]


def check_forms(where, term, points):
    """How many comparisons could be made."""
    simple = where.simplify(term)
    forms = {simple, *(form(where, simple) for form in FORMS)}
    return sum(keeps_value(term, new, point) for point in points for new in forms)


@pytest.mark.parametrize("text", DELICATE)
def test_a_delicate_term_keeps_its_value(text):
    written, _, facts = text.partition(" if ")
    where, term = context_of(facts), T(written)
    names = term.free.union(*[fact.term.free for fact in where.facts])
    points = [p for p in grid(names) if oracle.in_context(where.facts, where.integers, p)]
    assert check_forms(where, term, points)


def random_setting(seed):
    random = Random(seed)
    names = ["x", "y"][: random.randint(1, 2)]
    space = generator.region(random, names, count=6)
    claim = Claim((), space.where, space.integers)
    points = [point for point in space.points if oracle.status(claim, point) == "holds"]
    return random, names, hypotheses(claim), points


@pytest.mark.parametrize("first", [0, 1000])
def test_a_random_term_keeps_its_value(first):
    compared = 0
    for seed in range(first, first + 300):
        random, names, where, points = random_setting(seed)
        try:
            compared += check_forms(where, generator.term(random, names, 5), points)
        except Refused:
            continue
    assert compared > 400


def test_a_random_context_keeps_every_allowed_point():
    kept = 0
    for seed in range(500):
        random, names, where, points = random_setting(seed)
        fact = Fact(generator.term(random, names, 2), random.randrange(1, 8))
        richer = where.assuming(fact)
        for point in points:
            if oracle.in_context([fact], (), point):
                kept += 1
                for term, signs in richer.facts:
                    assert not is_outside(term, signs, point), (seed, point)
    assert kept > 400


def test_a_fact_that_says_nothing_new_changes_no_context():
    where = context_of("x > 0")
    assert where.assuming(Fact(T("1"), POSITIVE), Fact(T("2*x"), POSITIVE)) is where


def is_outside(term, signs, point):
    try:
        return not oracle.sign_bit(oracle.value(term, point)) & signs
    except oracle.Undefined:
        return True
    except oracle.Unsure:
        return False


@pytest.mark.parametrize("term", ["n - 1/2", "1 - 2*n", "n - 1", "x - 1/2", "n/2 - m", "2^n - 3/4"])
@pytest.mark.parametrize("signs", range(1, 8))
def test_rounding_a_bound_keeps_every_point(term, signs):
    fact = Fact(T(term), signs)
    where = context_of("").assuming(fact)
    for point in grid(fact.term.free):
        if oracle.in_context([fact], where.integers, point):
            assert oracle.in_context(where.facts, (), point)


def has_value(term, point):
    try:
        oracle.value(term, point)
    except oracle.Undefined:
        return False
    return True


def check_definedness(term, points):
    goals, compared = defined(context(), term), 0
    for point in points:
        extended = [
            (each, more | point) for each in goals for more in grid(each.variables - point.keys())
        ]
        try:
            expected = has_value(term, point)
        except oracle.Unsure:
            continue
        assert expected != any(oracle.fails(*pair) for pair in extended), (term, point)
        compared += 1
    return compared


@pytest.mark.parametrize(
    "text",
    [
        *("1/x", "log(x)", "lg(x)", "sqrt(x)", "asin(x)", "acos(x)", "psi(1, x)", "x^y", "0^x"),
        *("x^-1", "x^(1/2)", "x^(-1/2)", "x^2", "x^0", "gamma(x)", "factorial(x)", "(-1)^x"),
        *("binomial(x, y)", "0*log(x)", "x/x", "Sum(1/k, (k, x, 2))", "Product(1/k, (k, -2, x))"),
        *("Sum(log(x), (k, 1, y))", "Sum(1, (k, -x, 0/x))", "sqrt(x)^2", "abs(x)^y", "x^abs(y)"),
        *("Sum(1/(k - j), (k, 1, 2))", "Integral(log(x), (t, 0, 1))", "x^floor(y)", "log(-x)"),
    ],
)
def test_the_goals_of_definedness_hold_exactly_where_there_is_a_value(text):
    assert check_definedness(T(text), grid(T(text).free))


def test_a_finite_sum_needs_no_proof_of_convergence():
    assert all(each.is_evident() for each in defined(context_of(""), T("Sum(1/k, (k, 1, n))")))


def test_a_huge_floor_is_not_written_out():
    """python-flint turns the ball 2^(2^40) into the fraction 1."""
    assert context().simplify(T("floor(2^(2^40)/2)")).op == "floor"


def test_a_long_sum_of_binomials_is_exact():
    assert context().simplify(T("Sum(binomial(900, k), (k, 0, 900))")).value == 2**900


def test_a_tangent_has_no_value_at_a_pole():
    assert not all(each.is_evident() for each in defined(context(), T("tan(pi/2)")))


def test_substitution_captures_no_variable():
    compared = 0
    terms = map(T, ["Sum(k*x + k1, (k, 1, floor(x)))", "Sum(Sum(k*x*y, (k, 1, y)), (y, 1, 3))"])
    for term in terms:
        for incoming in map(T, ["k", "y", "k + k1", "x*y"]):
            point = {name: oracle.Fraction(i + 2) for i, name in enumerate(["x", "y", "k", "k1"])}
            moved = {**point, "x": oracle.value(incoming, point)}
            new = substitute(term, {"x": incoming})
            compared += oracle.value(new, point) == oracle.value(term, moved)
    assert compared == 8
