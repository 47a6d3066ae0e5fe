"""Bounds on the elementary functions."""

from __future__ import annotations

from pacproofs.lemmas.lemma import Lemma

_HEAD = "Sum(x^k/factorial(k), (k, 0, n))"
_TAIL = f"Sum(x^k/factorial(k), (k, 0, oo)) - {_HEAD}"

ELEMENTARY = (
    Lemma("exp_tangent", "The tangent to exp at 0", "1 + x <= exp(x)", key="exp"),
    Lemma("exp_reciprocal", "exp below a hyperbola", "exp(x) <= 1/(1 - x)", "x < 1", key="exp"),
    Lemma("exp_quadratic", "exp below a parabola", "exp(x) <= 1 + x + x^2", "x <= 1", key="exp"),
    Lemma(
        "exp_second_order", "exp above a parabola", "1 + x + x^2/2 <= exp(x)", "x >= 0", key="exp"
    ),
    Lemma("exp_decay", "exp of a negative number", "exp(x) <= 1 + x + x^2/2", "x <= 0", key="exp"),
    Lemma("exp_convex", "exp above its tangents", "exp(b)*(a - b) <= exp(a) - exp(b)"),
    Lemma(
        "log_tangent", "The tangents of log at 1", "1 - 1/x <= log(x) <= x - 1", "x > 0", key="log"
    ),
    Lemma("log_ratio", "log of a ratio", "log(a) - log(b) <= a/b - 1", "a > 0; b > 0", key="log"),
    Lemma("log_pade", "log above a hyperbola", "2*(x - 1)/(x + 1) <= log(x)", "x >= 1", key="log"),
    Lemma("log_linear", "log below a line through 0", "log(x) <= x/e", "x > 0", key="log"),
    Lemma("sine", "The sine near 0", "x - x^3/6 <= sin(x) <= x", "x >= 0", key="sin"),
    Lemma("cosine", "The cosine near 0", "1 - x^2/2 <= cos(x) <= 1 - x^2/2 + x^4/24", key="cos"),
    Lemma(
        "arctangent", "The arctangent near 0", "x/(1 + x^2) <= atan(x) <= x", "x >= 0", key="atan"
    ),
    Lemma(
        "arcsine",
        "The range of the arcsine",
        "-pi/2 <= asin(x) <= pi/2",
        "-1 <= x <= 1",
        key="asin",
    ),
    Lemma("bernoulli", "Bernoulli's inequality", "1 + p*x <= (1 + x)^p", "x > -1; p >= 1"),
    Lemma("compound", "Compound decay", "(1 - x)^m <= exp(-m*x)", "x < 1; m >= 0"),
    Lemma(
        "solve_log",
        "Solving x >= a log x",
        "x >= a*log(x)",
        "a > 0; x > 0; x >= 2*a*log(a)",
        proof=("have log(x) <= x/(2*a) + log(a)",),
    ),
    Lemma(
        "solve_log_affine",
        "Solving x >= a log x + b",
        "x >= a*log(x) + b",
        "a >= 1; b > 0; x >= 4*a*log(2*a) + 2*b",
    ),
    Lemma(
        "log_series",
        "The logarithmic series, with its remainder",
        "Sum(x^k/k, (k, 1, n)) == -log(1 - x) - Integral(t^n/(1 - t), (t, 0, x))",
        "0 < x < 1; n >= 0",
        "n",
        ("induct n",),
        key="Sum",
    ),
    Lemma(
        "log_alternating",
        "The series of log(1 + x), with its remainder",
        "Sum((-1)^k*x^k/k, (k, 1, n)) == (-1)^n*Integral(t^n/(1 + t), (t, 0, x)) - log(1 + x)",
        "x > 0; n >= 0",
        "n",
        ("induct n",),
        key="Sum",
    ),
    Lemma(
        "atan_series",
        "The series of atan, with its remainder",
        "Sum((-1)^k*x^(2*k + 1)/(2*k + 1), (k, 0, n)) == atan(x) "
        "+ (-1)^n*Integral(t^(2*n + 2)/(1 + t^2), (t, 0, x))",
        "x > 0; n >= 0",
        "n",
        ("induct n",),
        key="Sum",
    ),
    Lemma(
        "exp_series",
        "The exponential series",
        "Sum(x^k/factorial(k), (k, 0, oo)) == exp(x)",
        "x > 0",
    ),
    Lemma(
        "exp_alternating",
        "The series of exp at a negative number, with its remainder",
        "Sum((-1)^k*x^k/factorial(k), (k, 0, n)) == exp(-x) "
        "+ (-1)^n*exp(-x)/factorial(n)*Integral(t^n*exp(t), (t, 0, x))",
        "x > 0; n >= 0",
        "n",
        ("induct n",),
        key="Sum",
    ),
    Lemma(
        "exp_taylor",
        "The remainder of the exponential series",
        f"x^(n + 1)/factorial(n + 1) <= exp(x) - {_HEAD}",
        "x > 0; n >= 0",
        "n",
        (f"via {_TAIL}",),
        key="Sum",
    ),
    Lemma(
        "exp_taylor_tail",
        "The remainder of the exponential series, from above",
        f"exp(x) - {_HEAD} <= x^(n + 1)/factorial(n + 1)*(n + 2)/(n + 2 - x)",
        "0 < x < n + 2; n >= 0",
        "n",
        (f"via {_TAIL}",),
        key="Sum",
    ),
)
