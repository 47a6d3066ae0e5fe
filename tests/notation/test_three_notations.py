"""A claim gets one verdict, whether it is written in sympy, in plain notation or in LaTeX."""

import pytest
from sympy import (
    Abs,
    Eq,
    Function,
    IndexedBase,
    Le,
    MatrixSymbol,
    O,
    Piecewise,
    Sum,
    Trace,
    exp,
    oo,
    sqrt,
)
from sympy.stats import Expectation, Probability, Variance

from pacproofs import (
    ForAll,
    Inner,
    Norm,
    Sup,
    elements,
    integers,
    prove,
    random_variables,
    reals,
    sets,
    vectors,
)

i, j, n, d = integers("i j n d")
x, t = reals("x t")
a, b, f, g = IndexedBase("a"), IndexedBase("b"), Function("f"), Function("g")
X, S, h = random_variables("X"), sets("S"), elements("h")
u, v = vectors("u v", d)
A, B = MatrixSymbol("A", d, d), MatrixSymbol("B", d, d)

SEQUENCE = ["a, b sequence, n in Z, n >= 1"], [r"n \in \mathbb{Z}", r"n \ge 1"]
VECTORS = ["u, v in R^d"], [r"u, v \in \mathbb{R}^d"]
MATRICES = ["A, B in R^(d x d)"], [r"A, B \in \mathbb{R}^{d \times d}"]
RANDOM = ["X random"], []
FUNCTIONS = ["f, g function", "S set"], []


def row(verdict, sympy, plain, latex, given=([], []), where=()):
    spellings = [(sympy, where, False), (plain, given[0], False), (latex, given[1], True)]
    return pytest.param(verdict, spellings, id=plain)


TABLE = [
    row(
        "undefined",
        Le(0, Sum(sqrt(-1 - a[i] ** 2), (i, 1, n)), evaluate=False),
        "Sum(sqrt(-1 - a_i^2), i in 1..n) >= 0",
        r"\sum_{i=1}^n \sqrt{-1 - a_i^2} \ge 0",
        SEQUENCE,
        [n >= 1],
    ),
    row(
        "proved",
        Eq(Sum(a[i], (i, 1, n)), Sum(a[j], (j, 1, n)), evaluate=False),
        "Sum(a[i], (i, 1, n)) = Sum(a[j], (j, 1, n))",
        r"\sum_{i=1}^n a_i = \sum_{j=1}^n a_j",
        SEQUENCE,
        [n >= 1],
    ),
    row(
        "proved",
        Expectation(1 + X) <= Expectation(exp(X)),
        "E[1 + X] <= E[exp(X)]",
        r"\mathbb{E}[1 + X] \le \mathbb{E}[\exp X]",
        RANDOM,
    ),
    row(
        "proved",
        Eq(n**2 + n, O(n**2, (n, oo)), evaluate=False),
        "n^2 + n = O(n^2) as n -> oo",
        "n^2 + n = O(n^2)",
        ([], [r"n \to \infty"]),
    ),
    row(
        "refuted",
        Expectation(X**2) <= Expectation(X) ** 2,
        "E[X^2] <= E[X]^2",
        r"\mathbb{E}[X^2] \le (\mathbb{E}[X])^2",
        RANDOM,
    ),
    row("proved", Variance(X) >= 0, "Var[X] >= 0", r"\operatorname{Var}[X] \ge 0", RANDOM),
    row("proved", Probability(t <= X) <= 1, "Pr[X >= t] <= 1", r"\Pr[X \ge t] \le 1", RANDOM),
    row(
        "proved",
        2 * Inner(u, v) <= Norm(u) ** 2 + Norm(v) ** 2,
        "2*<u, v> <= ||u||^2 + ||v||^2",
        r"2\langle u, v\rangle \le \|u\|_2^2 + \|v\|_2^2",
        VECTORS,
    ),
    row(
        "refuted",
        Norm(u + v) >= Norm(u),
        "norm(u + v) >= norm(u)",
        r"\|u + v\|_2 \ge \|u\|_2",
        VECTORS,
    ),
    row(
        "undefined",
        Inner(u, v) / Norm(u) <= Norm(v),
        "inner(u, v)/norm(u) <= norm(v)",
        r"\frac{\langle u, v\rangle}{\|u\|_2} \le \|v\|_2",
        VECTORS,
    ),
    row(
        "proved",
        Eq(Trace(A * B), Trace(B * A), evaluate=False),
        "trace(A*B) = trace(B*A)",
        r"\operatorname{tr}(AB) = \operatorname{tr}(BA)",
        MATRICES,
    ),
    row(
        "refuted",
        Sup(a[i], (i, 1, n)) + Sup(b[i], (i, 1, n)) <= Sup(a[i] + b[i], (i, 1, n)),
        "Sup(a_i, i in [n]) + Sup(b_i, i in [n]) <= Sup(a_i + b_i, i in [n])",
        r"\left(\sup_{i \in [n]} a_i\right) + \left(\sup_{i \in [n]} b_i\right)"
        r" \le \sup_{i \in [n]} (a_i + b_i)",
        SEQUENCE,
        [n >= 1],
    ),
    row(
        "proved",
        Sup(f(h) + g(h), (h, S)) <= Sup(f(h), (h, S)) + Sup(g(h), (h, S)),
        "Sup(f(h) + g(h), h in S) <= Sup(f(h), h in S) + Sup(g(h), h in S)",
        r"\sup_{h \in S} (f(h) + g(h)) \le"
        r" \left(\sup_{h \in S} f(h)\right) + \left(\sup_{h \in S} g(h)\right)",
        FUNCTIONS,
    ),
    row(
        "proved",
        Eq(x**2, O(x, (x, 0)), evaluate=False),
        "x^2 = O(x) as x -> 0",
        "x^2 = O(x)",
        (["x > 0"], [r"x \to 0", "x > 0"]),
        [x > 0],
    ),
    row(
        "proved",
        Sum(a[i], (i, 1, n)) >= 0,
        "Sum(a(i), i in 1..n) >= 0",
        r"\sum_{i=1}^n a_i \ge 0",
        (
            [*SEQUENCE[0], "forall i in 1..n: a(i) >= 0"],
            [*SEQUENCE[1], r"\forall i \in [n]: a_i \ge 0"],
        ),
        [n >= 1, ForAll(a[i] >= 0, (i, 1, n))],
    ),
    row(
        "proved",
        Le(Piecewise((x, x > 0), (0, True)), Abs(x), evaluate=False),
        "piecewise(x > 0, x, 0) <= |x|",
        r"x \mathbb{1}[x > 0] \le |x|",
    ),
]


@pytest.mark.parametrize(("verdict", "spellings"), TABLE)
def test_one_verdict(verdict, spellings):
    results = [prove(claim, where, latex=latex, repair=False) for claim, where, latex in spellings]
    assert [result.verdict for result in results] == [verdict] * 3, results
