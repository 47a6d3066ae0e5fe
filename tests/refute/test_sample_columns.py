"""Many points at once: they meet their limits, and give the values that one point gives."""

import pytest
from flint import arb, fmpq

from pacproofs.kernel.operations import FUNCTIONS
from pacproofs.kernel.proofs import standard_precision
from pacproofs.notation.plain import read_term
from pacproofs.numeric.arithmetic import Undefined
from pacproofs.numeric.batches import BATCH, extended
from pacproofs.numeric.columns import Samples
from pacproofs.numeric.draws import SolvedLimit
from pacproofs.numeric.evaluate import evaluate

POINTS = [fmpq(-3, 2), fmpq(1, 4), fmpq(3)]
TERMS = [
    *(f"{name}(x)" if each.arity == 1 else f"{name}(x, 2)" for name, each in FUNCTIONS.items()),
    "Sum(x^k, (k, 0, 5))",
    "Sum(1/(k + x^2)^2, (k, 1, oo))",
    "Product(1 + x/k, (k, 1, 4))",
    "Integral(exp(x*t), (t, 0, 1))",
    "Integral(exp(-x*t), (t, 0, oo))",
    "Integral(1/(x^2 + t^2), (t, -oo, oo))",
]


@pytest.mark.parametrize("text", TERMS)
def test_a_column_agrees_with_each_point(text):
    term = read_term(text)
    with standard_precision():
        column = Samples({"x": list(map(arb, POINTS))}, len(POINTS), [0])(term)
        for x, rough in zip(POINTS, column, strict=True):
            try:
                value = arb(evaluate(term, {"x": x}))
            except Undefined:
                assert not rough.is_finite()
            else:
                assert rough.is_finite() and rough.overlaps(value)


def test_points_reach_closed_ends_and_stay_off_open_ones():
    unit = [SolvedLimit(read_term("0"), True, False), SolvedLimit(read_term("1"), False, True)]
    above = [SolvedLimit(read_term("1/x"), lower=True, closed=False)]
    with standard_precision():
        points = extended(Samples({}, BATCH, [0]), "x", unit, integer=False, batch=0)
        points = extended(points, "n", above, integer=True, batch=0)
        xs, ns = points.columns["x"], points.columns["n"]
        assert all(0 < x <= 1 for x in xs) and 1 in xs
        assert all(n.is_integer() and n * x > 1 for n, x in zip(ns, xs, strict=True))
        assert max(ns) > 10**12
