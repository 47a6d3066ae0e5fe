"""Derivatives, smoothness, Stirling's series and limits, against independent evaluation."""

from fractions import Fraction
from random import Random

import pytest
from kernel_cases import T, context_of, differ, value_or_none

from benchmarks.soundness import generator, oracle
from pacproofs.kernel.calculus import derivative, smoothness, stirling_series
from pacproofs.kernel.contexts import context
from pacproofs.kernel.limits import limit
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import Refused, node, number

X = T("x")


def is_smooth_at(term, point):
    try:
        return oracle.in_context(smoothness(term, X.free), (), point)
    except Refused:
        return False


def quotient(term, point, step):
    """The central difference quotient, which is right to about step^2."""
    right, left = (oracle.value(term, {**point, "x": point["x"] + h}) for h in (step, -step))
    middle, error = oracle.inexact(oracle.over(oracle.minus(right, left), 2 * step))
    return oracle.Float(middle, error + (1 + abs(middle)) * float(step))


def test_a_random_derivative_is_the_limit_of_difference_quotients():
    compared = 0
    for seed in range(500):
        random = Random(seed)
        term = generator.term(random, ["x", "x", "y"], random.randint(1, 5), smooth=True)
        term = node("psi", number(seed % 3), term) if seed % 20 == 0 else term
        term, point = (
            context().simplify(term),
            {x: random.choice(generator.LANDMARKS) for x in "xy"},
        )
        if "x" in term.free and value_or_none(term, point) and is_smooth_at(term, point):
            try:
                slope = oracle.value(derivative(term, "x"), point)
                assert not differ(slope, quotient(term, point, Fraction(1, 10**15))), seed
                compared += 1
            except oracle.Unsure:
                continue
    assert compared > 150


@pytest.mark.parametrize(
    "text", ["Integral((t - 2)^2, (t, 1, 2*x))", "Integral(exp(t), (t, x^2, y))"]
)
def test_an_integral_is_differentiated_in_an_end(text):
    term, point = context().simplify(T(text)), {"x": Fraction(1, 3), "y": Fraction(1)}
    assert is_smooth_at(term, point)
    slope = oracle.value(derivative(term, "x"), point)
    assert not differ(slope, quotient(term, point, Fraction(1, 50)))


@pytest.mark.parametrize(
    ("text", "x"),
    [
        *[(text, 0) for text in ("1/x", "x^-2", "sqrt(x)", "x^(3/2)", "log(x)", "psi(1, x)")],
        *[(text, -1) for text in ("sqrt(x)", "x^(-1/2)", "log(x)", "asin(x)", "gamma(x)")],
        *[(text, 0) for text in ("abs(x)", "floor(x)", "max(x, 0)", "0^x", "exp(sqrt(x))")],
        *[("Sum(1, (k, 0, x))", 0), ("Integral(sqrt(t), (t, 1, x))", 0), ("asin(x)", 1)],
        *[("Integral(0^(t^2), (t, 1, x))", 0), ("Integral(t^t, (t, 1, x))", 0)],
        *[("Integral(abs(t), (t, 1, x))", 0), ("Integral(sqrt(t^2 - 1), (t, 2, x))", -3)],
        *[("Integral(1/t, (t, x, 2*x))", 1), ("Integral(x*t, (t, 0, x))", 1)],
    ],
)
def test_smoothness_fails_at_a_singularity(text, x):
    assert not is_smooth_at(context().simplify(T(text)), {"x": Fraction(x)})


@pytest.mark.parametrize("text", ["abs(x)", "2^x", "Integral(x*t, (t, 0, x))"])
def test_no_derivative_is_guessed(text):
    with pytest.raises(Refused):
        derivative(T(text), "x")


@pytest.mark.parametrize("order", range(4))
@pytest.mark.parametrize("length", [0, 1, 2, 5])
def test_stirlings_series_lies_on_the_stated_side(order, length):
    remainder = node("psi", number(order), X) - stirling_series(order, length, X)
    for x in (Fraction(1, 100), Fraction(1), Fraction(40)):
        assert oracle.sign(oracle.value(remainder, {"x": x})) == (-1) ** (order + length)


def limit_of(text, end, side, facts=""):
    where = context_of(facts)
    return limit(where, where.simplify(T(text)), "x", T(end), side)


@pytest.mark.parametrize(
    ("text", "end", "side", "expected"),
    [
        *[("sin(x)/x", "0", 1, "1"), ("1/x", "0", -1, "-oo"), ("1/x", "0", 1, "oo")],
        *[("x*log(x)", "0", 1, "0"), ("exp(1/x)", "0", -1, "0"), ("atan(1/x)", "0", -1, "-pi/2")],
        *[("(1 - cos(x))/x^2", "0", 1, "1/2"), ("(x - sin(x))/x^3", "0", -1, "1/6")],
        *[("exp(x*log(1 + 1/x))", "oo", -1, "e"), ("sqrt(x^2 + x) - x", "oo", -1, "1/2")],
        *[("sqrt(x^2 + x) + x", "-oo", 1, "-1/2"), ("x^100/exp(x)", "oo", -1, "0")],
        *[("log(log(x)) - log(x)", "oo", -1, "-oo"), ("exp(sqrt(log(x)))/x", "oo", -1, "0")],
        *[("exp(x + exp(-x)) - exp(x)", "oo", -1, "1"), ("sin(x)/x", "oo", -1, "0")],
        *[("x*exp(x^2)*erfc(x)", "oo", -1, "1/sqrt(pi)"), ("erfc(x)", "-oo", 1, "2")],
        *[("x*(psi(1, x) - log(x))", "oo", -1, "-1/2"), ("x^3", "-oo", 1, "-oo")],
        *[("exp(x^2*log(1 + 1/x) - x)", "oo", -1, "exp(-1/2)"), ("x - log(x)", "oo", -1, "oo")],
        *[("1/(x - 1) - 1/log(x)", "1", 1, "-1/2"), ("Integral(1/t^2, (t, x, oo))", "oo", -1, "0")],
        *[("exp(x^3*log(1 + 1/x) - x^2 + x/2)", "oo", -1, "exp(1/3)"), ("x*sqrt(x)", "0", 1, "0")],
        *[("exp(x - exp(exp(x)))", "oo", -1, "0"), ("exp(x*log(x)) - exp(2*x)", "oo", -1, "oo")],
        *[("1/(x - sin(x))", "0", 1, "oo"), ("x^(3/2)/(x^2 + 1)", "oo", -1, "0")],
        ("(sin(1)^2 + cos(1)^2 - 1)*sin(x)", "0", 1, "0"),
        ("(exp(x^4*log(1 + 1/x)) + 1)*exp(x^2/2 - x^3)/x^9", "oo", -1, "oo"),
    ],
)
def test_a_known_limit(text, end, side, expected):
    found = limit_of(text, end, side)
    if infinite(T(expected)) or infinite(found):
        assert found is T(expected)
    else:
        assert not differ(oracle.value(found, {}), oracle.value(T(expected), {}))


@pytest.mark.parametrize(
    ("text", "end", "side", "facts"),
    [
        *[("sin(x)", "oo", -1, ""), ("x*sin(x)", "oo", -1, ""), ("exp(sin(x))", "oo", -1, "")],
        *[("sin(1/x)", "0", 1, ""), ("x*(1 + sin(x))", "oo", -1, ""), ("floor(x)", "0", -1, "")],
        *[("y*x", "oo", -1, "y >= 0"), ("exp(-y*x)", "oo", -1, "y >= 0"), ("log(x)", "0", -1, "")],
        *[("(y*x + 1)/(y*x + 2)", "oo", -1, ""), ("sqrt(x)", "0", -1, ""), ("0^x", "0", 1, "")],
        *[
            ("psi(1, x)", "-oo", 1, ""),
            ("asin(x)", "oo", -1, ""),
            ("atan(y*x)", "oo", -1, "y != 0"),
        ],
        *[("x*psi(1, x)", "0", 1, ""), ("(asin(x) - pi/2)/(x - 1)", "1", -1, "")],
        *[
            ("Integral(1/t^2, (t, x, oo))", "1", 1, ""),
            ("Integral(exp(-t), (t, 0, x))", "oo", -1, ""),
        ],
        *[("Integral(t, (t, 0, x))", "1", 1, ""), ("Integral(exp(t), (t, 0, x))/x", "0", 1, "")],
        *[("Integral(exp(-t^2), (t, x, oo))", "-oo", 1, ""), ("exp(x*sin(x))", "oo", -1, "")],
        ("(exp(x*sin(x) - x^2) + exp(-x^4))*exp(x^2)/x^9", "oo", -1, ""),
        ("x^2*(x*sqrt(pi)*exp(x^2)*erfc(x) - 1)", "oo", -1, ""),
        ("x^6*(psi(1, x) - log(x) + 1/(2*x) + 1/(12*x^2) - 1/(120*x^4))", "oo", -1, ""),
    ],
)
def test_a_limit_that_is_not_known_is_refused(text, end, side, facts):
    with pytest.raises(Refused):
        limit_of(text, end, side, facts)


def is_approached(found, values):
    """Whether values at points ever closer to the end tend to the limit, however slowly."""
    first, last = (oracle.inexact(value).middle for value in values)
    if infinite(found):
        return (last - first) * infinite(found) > 0
    target = oracle.inexact(oracle.value(found, {"y": Fraction(3, 2)})).middle
    return abs(last - target) <= max(0.9 * abs(first - target), 1e-6 * (1 + abs(target)))


def test_a_random_limit_is_approached():
    compared, where = 0, context_of("y > 0")
    for seed in range(700):
        random = Random(seed)
        term = generator.term(random, ["x", "x", "x", "y"], random.randint(2, 6), smooth=True)
        term, side = where.simplify(term), random.choice((1, -1))
        end = T(random.choice(("0", "0", "1", "-oo" if side > 0 else "oo")))
        if infinite(end):
            near = [Fraction(-side * 10**k) for k in (4, 8)]
        else:
            near = [int(end.value) + Fraction(side, 10**k) for k in (4, 8)]
        points = [{"x": x, "y": Fraction(3, 2)} for x in near]
        values = [value_or_none(term, point) for point in points]
        if "x" in term.free and None not in values and all(is_smooth_at(term, p) for p in points):
            try:
                assert is_approached(limit(where, term, "x", end, side), values), seed
                compared += 1
            except (Refused, oracle.Unsure):
                continue
    assert compared > 200
