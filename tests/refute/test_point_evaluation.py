import math
import random

import mpmath
import pytest
from flint import arb, fmpq

from pacproofs.kernel.terms import node, number, variable
from pacproofs.notation.plain import read_claim, read_term
from pacproofs.numeric.arithmetic import NoValue, TooCostly, Undefined
from pacproofs.numeric.evaluate import approximate, evaluate, judge


def at(**values):
    return {name: read_term(text) for name, text in values.items()}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1 + 0.2", fmpq(3, 10)),
        ("0^0", 1),
        ("0^(1/2)", 0),
        ("(-2)^(-3)", fmpq(-1, 8)),
        ("(-1)^(10^30 + 1)", -1),
        ("(8/27)^(2/3)", fmpq(4, 9)),
        ("lg(1/8)", -3),
        ("floor(log(1000)/log(10))", 3),
        ("floor(lg(2^31 - 1))", 30),
        ("ceil(-exp(-1000))", 0),
        ("binomial(5, 7)", 0),
        ("binomial(5, -1)", 0),
        ("binomial(-2, 3)", -4),
        ("binomial(1/2, 2)", fmpq(-1, 8)),
        ("Sum(1/(k - 3), (k, 5, 2))", 0),
        ("Product(k, (k, 5, 2))", 1),
        ("Sum(Sum(k, (k, 1, k)), (k, 1, 3))", 10),
    ],
)
def test_rational_values_are_exact(text, value):
    result = evaluate(read_term(text))
    assert isinstance(result, fmpq)
    assert result == value


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("0*log(0)", "log(0)"),
        ("log(-1)^0", "log(-1)"),
        ("1 + 0^(-1)", "0^(-1)"),
        ("(-8)^(1/3)", "(-8)^(1/3)"),
        ("2*tan(pi/2)", "tan(pi/2)"),
        ("1/gamma(-2)", "gamma(-2)"),
        ("1/(sqrt(2)^2 - 2)", "1/(sqrt(2)^2 - 2)"),
        ("asin(1.01)", "asin(1.01)"),
        ("binomial(-1, -1)", "binomial(-1, -1)"),
        ("Sum(1/(k - 3), (k, 1, 5))", "Sum(1/(k - 3), (k, 1, 5))"),
        ("Sum(1/k, (k, 1, oo))", "Sum(1/k, (k, 1, oo))"),
        ("Sum(2^k, (k, 0, oo))", "Sum(2^k, (k, 0, oo))"),
        ("Integral(1/x, (x, 0, 1))", "Integral(1/x, (x, 0, 1))"),
    ],
)
def test_the_subterm_without_a_value_is_named(text, fault):
    with pytest.raises(Undefined) as caught:
        evaluate(read_term(text))
    assert caught.value.term is read_term(fault)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Sum(1/k^2, (k, 1, oo))", math.pi**2 / 6),
        ("Sum((-1)^k/(k + 1), (k, 0, oo))", math.log(2)),
        ("Sum(1/factorial(k), (k, 0, oo))", math.e),
        ("Sum(2^(-abs(k)), (k, -oo, oo))", 3),
        ("Product(1 - 1/(4*k^2), (k, 1, oo))", 2 / math.pi),
        ("Integral(1/sqrt(x), (x, 0, 1))", 2),
        ("Integral(x, (x, 2, 0))", -2),
        ("Integral(exp(-x^2), (x, -oo, oo))", math.sqrt(math.pi)),
        ("Integral(1/x^2, (x, oo, 1))", -1),
        ("log(1 + 1e-100)", 1e-100),
    ],
)
def test_limits_are_approximated(text, value):
    assert approximate(read_term(text)) == pytest.approx(value, rel=1e-7, abs=0)


@pytest.mark.parametrize("name", ["exp", "log", "sqrt", "tan", "asin", "acos", "erfc", "gamma"])
def test_functions_agree_with_mpmath(name):
    generator = random.Random(name)
    for _ in range(40):
        x = fmpq(generator.randint(-3000, 3000), 997)
        with mpmath.workdps(40):
            expected = getattr(mpmath, name)(mpmath.mpf(int(x.p)) / int(x.q))
        found = approximate(node(name, variable("x")), {"x": x})
        if isinstance(expected, mpmath.mpc):
            assert math.isnan(found)
        else:
            assert found == pytest.approx(float(expected), rel=1e-12)


def test_psi_is_a_derivative_of_log_gamma():
    values = [approximate(node("psi", number(order), number(1))) for order in range(3)]
    assert values == pytest.approx([0, -0.5772156649, math.pi**2 / 6])


@pytest.mark.parametrize("text", ["9^9^9", "factorial(10^12)", "binomial(10^15, 10^14)"])
def test_huge_values_are_balls(text):
    value = evaluate(read_term(text))
    assert isinstance(value, arb)
    assert value > 10**100


@pytest.mark.parametrize("text", ["9^9^9^9", "sin(9^9^9)/sin(9^9^9)", "(-1)^floor(9^9^9)"])
def test_values_out_of_reach_are_refused(text):
    with pytest.raises(NoValue) as caught:
        evaluate(read_term(text))
    assert not isinstance(caught.value, Undefined)


def test_a_very_long_sum_is_refused():
    with pytest.raises(TooCostly):
        evaluate(read_term("Sum(1/k, (k, 1, 10^15))"))


@pytest.mark.parametrize(
    ("claim", "where", "x", "status", "certain"),
    [
        ("x > 0", ["sqrt(x) >= 0"], "-1", "outside", True),
        ("x/x == 1", [], "0", "undefined", True),
        ("0 < x < 1/2", [], "1", "fails", True),
        ("x^2 > 4", [], "2", "tie", True),
        ("x^2 > 2", [], "sqrt(2)", "tie", False),
        ("tan(x) <= 2*x", ["x <= pi/4"], "pi/4", "holds", False),
        ("exp(x) > 1 + x", [], "1e-500", "holds", True),
        ("Sum(1/k, (k, 1, x)) > 0", [], "10^15", "unknown", False),
    ],
)
def test_judgements(claim, where, x, status, certain):
    judgement = judge(read_claim(claim, where, []), at(x=x))
    assert (judgement.status, judgement.certain) == (status, certain)


def test_an_integer_variable_must_be_whole():
    assert judge(read_claim("n >= 0", [], ["n"]), at(n="1/2")).status == "outside"


def test_the_failing_link_and_its_margin_are_reported():
    judgement = judge(read_claim("0 < x < 4", [], []), at(x="5"))
    assert (judgement.link, judgement.left, judgement.right) == (1, 5, 4)
    assert judgement.margin == pytest.approx(-0.2)
