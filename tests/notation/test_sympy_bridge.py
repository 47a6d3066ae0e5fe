from fractions import Fraction

import pytest
import sympy
from sympy import Eq, Function, IndexedBase, Integral, Max, Rational, Sum, Symbol, log, oo, sqrt

from pacproofs.kernel.terms import node, number, variable
from pacproofs.notation.errors import NotationError
from pacproofs.notation.plain import read_term
from pacproofs.notation.printing import plain
from pacproofs.notation.sympy_assumptions import assumptions
from pacproofs.notation.sympy_bridge import from_sympy, relation_from_sympy
from pacproofs.notation.sympy_writing import to_sympy

x, y, k = sympy.symbols("x y k")


@pytest.mark.parametrize(
    ("build", "text"),
    [
        (lambda: x / x, "x/x"),
        (lambda: sqrt(x) ** 2, "sqrt(x)^2"),
        (lambda: 0 * log(x), "0*log(x)"),
        (lambda: x - 2 * y - 1, "x - 2*y - 1"),
        (lambda: x - (y - k), "x - (y - k)"),
        (lambda: -1 / log(1 - 2 * x), "-1/log(1 - 2*x)"),
        (lambda: 1 / (1 / x), "1/(1/x)"),
        (lambda: x * (y / k), "x*(y/k)"),
        (lambda: (-2) ** x * -y, "(-2)^x*(-y)"),
        (lambda: log(x, 2) + log(x, y), "lg(x) + log(x)/log(y)"),
        (lambda: 0.39841 * x - 1e-12, "0.39841*x - 1e-12"),
        (lambda: Max(x, x / x), "max(x, x/x)"),
        (lambda: Function("M")(2 * x) + IndexedBase("Delta")[k], "M(2*x) + Delta(k)"),
        (lambda: Sum(x**k, (k, 0, oo)), "Sum(x^k, (k, 0, oo))"),
        (
            lambda: Integral(x, (x, 0, y), (y, -oo, 1)),
            "Integral(Integral(x, (x, 0, y)), (y, -oo, 1))",
        ),
        (lambda: Fraction(-1, 3), "-1/3"),
    ],
)
def test_what_was_typed_survives(build, text):
    with sympy.evaluate(False):
        assert plain(from_sympy(build())) == text


def test_evaluated_values_read_as_sympy_prints_them():
    assert plain(from_sympy(-x * y / (3 * k))) == "-x*y/(3*k)"
    assert plain(from_sympy(2 * x / 3)) == "2*x/3"


def test_a_long_unevaluated_sum_stays_flat():
    with sympy.evaluate(False):
        total = sum(sympy.symbols("a:300"), x)
    assert len(from_sympy(total).args) == 301


@pytest.mark.parametrize(
    ("name", "expected"),
    [("ε", "epsilon"), (r"\hat{p}_1", "p_hat_1"), ("x'", "x_prime"), ("e", "e_"), ("max", "max_")],
)
def test_names_read_back_as_variables(name, expected):
    term = from_sympy(Symbol(name))
    assert term.name == expected
    assert read_term(plain(term)) is term


@pytest.mark.parametrize(
    ("value", "fix"),
    [
        (x ** (1 / 3), "Rational"),
        (sympy.Float(0.1 + 0.2), "Rational"),
        (float("nan"), "short decimal"),
        (x + Symbol("x", positive=True), "two different symbols"),
        (Symbol("ε") + Symbol("epsilon"), "two different symbols"),
        (sympy.I * x, "not part of the notation"),
        (sympy.zeta(x), "not part of the notation"),
        (Integral(x, x), "both ends"),
        (oo, "infinity"),
        (True, "not bool"),
    ],
)
def test_refusals_give_the_fix(value, fix):
    with pytest.raises(NotationError, match=fix):
        from_sympy(value)


def test_relations():
    assert plain(relation_from_sympy(Eq(x, Rational(1, 2)))) == "x == 1/2"
    assert {plain(r) for r in relation_from_sympy((x > 0) & (y <= 1))} == {"x > 0", "y <= 1"}
    for decided in (x == y, Symbol("p", positive=True) > 0):
        with pytest.raises(NotationError, match=r"Eq\(a, b\)"):
            relation_from_sympy(decided)


def test_assumptions_become_hypotheses():
    symbols = [x, Symbol("n", positive=True, integer=True), Symbol("m", even=True)]
    where, integers = assumptions(symbols)
    assert [plain(r) for r in where] == ["n > 0", "m == 2*floor(m/2)"]
    assert integers == {"n", "m"}
    with pytest.raises(NotationError, match="prime"):
        assumptions([Symbol("p", prime=True)])


@pytest.mark.parametrize(
    "expression",
    [
        sympy.Idx("i", (1, 5)),
        sympy.Idx("i", 5),
        IndexedBase("a")[sympy.Idx("i", 5)],
        Function("f", positive=True)(x),
        Function("f", integer=True)(x),
        IndexedBase("a", nonnegative=True)[k],
    ],
)
def test_assumptions_that_would_be_lost_are_refused(expression):
    with pytest.raises(NotationError, match="state that as a hypothesis"):
        from_sympy(expression)


def test_real_functions_and_plain_indices_are_read():
    expression = Function("f", real=True)(IndexedBase("a", real=True)[sympy.Idx("i")])
    assert plain(from_sympy(expression)) == "f(a(i))"


@pytest.mark.parametrize(
    "text",
    ["x/x", "sqrt(x)^2", "x - 2*y", "gamma(0)", "binomial(x, 0)", "Sum(ceil(k)^x, (k, 1, oo))"],
)
def test_to_sympy_evaluates_nothing(text):
    assert plain(from_sympy(to_sympy(read_term(text)))) == text


def test_an_expression_that_doubles_at_each_level_is_refused():
    doubled = x
    for _ in range(60):
        doubled = sympy.Pow(doubled, doubled, evaluate=False)
    with pytest.raises(NotationError, match="too large"):
        from_sympy(doubled)


@pytest.mark.parametrize(
    "declared",
    [
        {"complex": True},
        {"imaginary": True},
        {"real": False},
        {"extended_real": True},
        {"algebraic": True},
        {"infinite": True},
        {"commutative": False},
    ],
    ids=str,
)
def test_what_need_not_be_real_is_refused(declared):
    z = Symbol("z", **declared)
    index = sympy.Basic.__new__(Sum, x, sympy.Tuple(z, 1, 2))
    for expression in (z, index, Function("f", **declared)(x), IndexedBase("a", **declared)[k]):
        with pytest.raises(NotationError, match="real number"):
            from_sympy(expression)


@pytest.mark.parametrize(
    "expression",
    [sympy.zoo, sympy.nan, sympy.Matrix([[1]]).as_immutable(), sympy.AccumBounds(0, 1), sympy.O(x)],
    ids=str,
)
def test_what_is_no_number_is_refused(expression):
    with pytest.raises(NotationError, match="not part of the notation"):
        from_sympy(expression)


@pytest.mark.parametrize(
    ("digits", "precision"), [("0.25", 1), ("0.375", 3), ("0.1", 15), ("0.1", 40)]
)
def test_a_float_is_not_read_as_its_rounded_print(digits, precision):
    assert plain(from_sympy(sympy.Float(digits, precision))) == digits


@pytest.mark.parametrize(
    ("digits", "precision"), [("0.26", 1), ("0.100001", 5), (f"0.1{'0' * 30}1", 40)]
)
def test_a_float_whose_digits_would_be_lost_is_refused(digits, precision):
    with pytest.raises(NotationError, match="Rational"):
        from_sympy(sympy.Float(digits, precision))


@pytest.mark.parametrize("order", range(3))
def test_psi_is_a_derivative_of_the_log_of_gamma(order):
    expected = sympy.loggamma(x).diff(x, order)
    assert to_sympy(node("psi", number(order), variable("x"))) == expected
