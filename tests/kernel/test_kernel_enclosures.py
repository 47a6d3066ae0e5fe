"""Intervals, enclosures of terms and Taylor forms contain the true values."""

import operator
from fractions import Fraction
from random import Random

import flint
import pytest
from flint import arb, fmpq
from kernel_cases import T, context_of, grid, misses, value_or_none

from benchmarks.soundness import generator, oracle
from pacproofs.kernel.claims import Claim
from pacproofs.kernel.contexts import context
from pacproofs.kernel.enclosures import Enclosure
from pacproofs.kernel.intervals import BOTTOM, TOP, Interval
from pacproofs.kernel.rules.boxes import lowest_face
from pacproofs.kernel.taylor import is_smooth, mean_of, mean_value_form, taylor_form
from pacproofs.kernel.terms import node, substitute, variable
from pacproofs.kernel.theorems import hypotheses

X, Y = variable("x"), variable("y")
ENDS = [Fraction(k, 4) for k in (-29, -12, -8, -4, -3, -1, 0, 0, 0, 1, 2, 4, 4, 5, 6, 8, 13, 40)]
TINY = Fraction(1, 2**70)


def ball(x):
    return arb(fmpq(x.numerator, x.denominator))


def interval(random):
    """With open, closed or infinite ends, and perhaps a hole at 0; and some of its members."""
    low, high = sorted(random.choices(ENDS, k=2))
    inner = [low + (high - low) * Fraction(random.randrange(64), 64) for _ in range(2)]
    members = [low, high, low + TINY, high - TINY, *inner, Fraction(0), TINY, -TINY, -99, 99]
    no_low, no_high, open_low, open_high, hole = (
        random.random() < p for p in (0.2, 0.2, 0.4, 0.4, 0.2)
    )
    members = [x for x in members if no_low or x > low or (x == low and not open_low)]
    members = [x for x in members if no_high or x < high or (x == high and not open_high)]
    members = sorted({Fraction(x) for x in members if x or not hole})
    if not members:
        return interval(random)
    ends = BOTTOM if no_low else ball(low), TOP if no_high else ball(high)
    return Interval(*ends, open_low, open_high, 5 if hole else 7), members


def any_precision(random):
    return flint.ctx.workprec(random.choice((2, 10, 53, 128, 128)))


@pytest.mark.parametrize("operation", [operator.add, operator.mul])
def test_arithmetic_contains_each_result(operation):
    random = Random(0)
    for _ in range(250):
        (a, xs), (b, ys) = interval(random), interval(random)
        with any_precision(random):
            result = operation(a, b)
        values = sorted({operation(x, y) for x in xs for y in ys})
        assert not any(misses(result, v) for v in (values[0], values[-1], min(values, key=abs)))


def test_set_operations_keep_their_members():
    random = Random(1)
    for _ in range(200):
        (a, xs), (b, ys) = interval(random), interval(random)
        assert not any(misses(a | b, x) for x in xs + ys)
        assert not any(misses(a & b, x) for x in xs if not misses(b, x))
        assert not any(misses(-a, -x) or misses(abs(a), abs(x)) for x in xs)
        with any_precision(random):
            assert not any(misses(a.integers(), x) for x in xs if x.denominator == 1)


@pytest.mark.parametrize(
    "text",
    [
        *("exp(x)", "log(x)", "atan(x)", "asin(x)", "erfc(x)", "abs(x)", "floor(x)", "sin(x)"),
        *("cos(x)", "x^2", "x^3", "x^-1", "x^-2", "x^(1/2)", "x^(-2/3)", "x^0", "x^(10^20 + 1)"),
        *("psi(0, x)", "psi(1, x)", "psi(2, x)", "psi(3, x)", "gamma(x)", "(-1)^x", "0^x"),
        *("sin(pi*x)", "cos(pi*x)", "cos(pi*x*y)"),
        *("x^y", "max(x, y)", "Sum(k, (k, x, y))", "Sum(1, (k, x, y))", "Sum(y, (k, 1, x))"),
        *("Product(y, (k, 1, x))", "Product(k, (k, x, y))", "Integral(y, (t, 1, x))"),
        *("Integral(1, (t, x, y))", "Sum(x, (x, 1, y))", "Sum(log(y), (k, 1, x))"),
    ],
)
def test_an_operation_contains_each_value(text):
    random, compared = Random(text), 0
    term = T(text.replace("(10^20 + 1)", str(10**20 + 1)))
    for _ in range(12 if "psi" in text else 60):
        (a, xs), (b, ys) = interval(random), interval(random)
        with any_precision(random):
            result = Enclosure({X: a, Y: b})(term)
        for x in xs:
            for y in {ys[0], ys[-1], min(ys, key=abs)} if "y" in term.free else ys[:1]:
                if (value := value_or_none(term, {"x": x, "y": y})) is not None:
                    assert not misses(result, value), (x, y)
                    compared += 1
    assert compared > 5


@pytest.mark.parametrize(
    "text",
    [
        *("psi(0, x) if 1 <= x <= 2", "1 - 3*x if x <= 1/3", "x - y if 2*y - 2*x >= 1"),
        *(
            "x if x + y <= 1 and y >= 0",
            "x if y - 2*x < 1 and y >= -1",
            "x if x + y != 0 and y > 0",
        ),
        *("n if 2*n + y <= 2 and y > 0", "x if 2*x + y <= 1 and y >= 0", "x if x*y + y >= 0"),
        *("Integral(t, (t, 1, x)) if -3 <= x <= 3", "Integral(t, (t, x, 0)) if x >= -1"),
        *("Integral(exp(-t), (t, oo, 0))", "Integral(exp(t), (t, 0, -oo))"),
        *("Integral(exp(-t), (t, 0, oo))", "Sum(1/2^k, (k, 0, oo))"),
        *("Integral(t_, (t_, -1, 0)) if t_ > 0", "cos(x) if -1 <= x <= 1 and x != 0"),
        "Product(y, (k, 1, n)) if -2 <= y <= 1 and 0 <= n <= 3",
    ],
)
def test_a_delicate_enclosure_contains_each_value(text):
    written, _, facts = text.partition(" if ")
    where, term = context_of(facts), T(written)
    result = where.enclose(where.simplify(term))
    names = term.free.union(*[fact.term.free for fact in where.facts])
    points = [p for p in grid(names) if oracle.in_context(where.facts, where.integers, p)]
    values = [oracle.value(term, point) for point in points]
    assert values and not any(misses(result, value) for value in values)


def test_a_random_term_lies_in_its_enclosure():
    compared = 0
    for seed in range(700):
        random = Random(seed)
        names = ["x", "y"][: random.randint(1, 2)]
        space, term = generator.region(random, names, 6), generator.term(random, names, 4)
        claim = Claim((), space.where, space.integers)
        where = hypotheses(claim)
        result = where.enclose(where.simplify(term))
        for point in space.points:
            value = value_or_none(term, point) if oracle.status(claim, point) == "holds" else None
            assert value is None or not misses(result, value), (seed, point)
            compared += value is not None
    assert compared > 1000


def narrow_box(random):
    low = random.choice(ENDS) - Fraction(random.randrange(3), 64)
    width = Fraction(1, 2 ** random.choice((0, 2, 4, 5, 12)))
    points = [{"x": low + width * Fraction(k, 4)} for k in range(5)]
    return {X: Interval(ball(low), ball(low + width))}, points


def smooth_term(random):
    term = generator.term(random, ["x"], random.randint(1, 4), smooth=True)
    wrapped = node("psi", T(random.choice("012")), term) if random.random() < 0.05 else term
    return context().simplify(wrapped * X**70 if random.random() < 0.05 else wrapped)


@pytest.mark.parametrize("form", [mean_value_form, taylor_form])
def test_a_random_term_lies_in_its_taylor_form(form):
    compared = 0
    for seed in range(500):
        random = Random(seed)
        term, (box, points) = smooth_term(random), narrow_box(random)
        with any_precision(random):
            result = form(term, box)
        for point in points if result.bounded else ():
            value = value_or_none(term, point)
            assert value is None or not misses(result, value), (seed, point)
            compared += value is not None
    assert compared > 700


@pytest.mark.parametrize("form", [mean_value_form, taylor_form, mean_of])
@pytest.mark.parametrize(
    "text", ["abs(x)", "floor(x)", "sqrt(x^2 + x^4)", "atan(1/x)", "asin(1 - x^2)", "x^9", "x^8"]
)
def test_a_taylor_form_sees_corners_and_high_orders(form, text):
    term, box = context().simplify(T(text)), {X: Interval(arb(-0.5), arb(1))}
    values = [value_or_none(term, {"x": Fraction(k, 40)}) for k in range(-20, 41)]
    values = [value for value in values if value is not None]
    if form is mean_of:
        mean = sum(oracle.inexact(value).middle for value in values) / len(values)
        values = [oracle.Float(mean, 0.005)]
    assert not any(misses(form(term, box), value) for value in values)


def test_the_mean_of_a_random_term_is_enclosed():
    compared = 0
    for seed in range(60):
        random = Random(seed)
        term, (box, points) = smooth_term(random), narrow_box(random)
        low, high = points[0]["x"], points[-1]["x"]
        stretched = T("s") * generator.constant(high - low) + generator.constant(low)
        integral = node("Integral", substitute(term, {"x": stretched}), T("s"), T("0"), T("1"))
        if (mean := value_or_none(integral, {})) is not None:
            assert not misses(mean_of(term, box), mean), seed
            compared += 1
    assert compared > 25


def test_a_random_term_is_least_on_its_lowest_face():
    compared = 0
    for seed in range(300):
        random = Random(seed)
        term, (box, points) = smooth_term(random), narrow_box(random)
        if face := lowest_face(term, box, X):
            floor = Enclosure(face)(term)
            values = [value_or_none(term, point) for point in points]
            assert not any(v is not None and misses(Interval(floor.low, TOP), v) for v in values)
            compared += 1
    assert compared > 100


@pytest.mark.parametrize("form", [mean_value_form, taylor_form])
@pytest.mark.parametrize(
    "text",
    ["x^(3/2)", "1/x", "(x - 3)^-3", "x^70", "log(x)", "asin(x/2)", "psi(2, x)", "pi*sin(x)"],
)
def test_a_taylor_form_is_finite_and_contains_each_value(form, text):
    term = context().simplify(T(text))
    result = form(term, {X: Interval(arb(1.25), arb(1.3125))})
    values = [oracle.value(term, {"x": Fraction(k, 32)}) for k in (40, 41, 42)]
    assert result.bounded and not any(misses(result, value) for value in values)


@pytest.mark.parametrize("text", ["1/x", "sqrt(x)", "asin(x)", "log(-1 - x)", "floor(x)"])
def test_a_box_that_touches_a_singularity_is_not_smooth(text):
    box = {X: Interval(arb(0), arb(1))}
    assert not is_smooth(context().simplify(T(text)), Enclosure(box))


@pytest.mark.parametrize("side", [Interval(arb(1), TOP), Interval(BOTTOM, arb(1))])
def test_a_half_line_is_not_bounded(side):
    assert not side.bounded
