"""Factorials, binomial coefficients, and their sums."""

from __future__ import annotations

from pacproofs.lemmas.model import Lemma

_BALL = "Sum(binomial(m, k), (k, 0, d))"
_WEIGHTED = "Sum(binomial(m, k)*x^k, (k, 0, m))"

COUNTING = (
    Lemma("stirling", "Stirling's formula with Robbins' remainder",
          "sqrt(2*pi*n)*(n/e)^n*exp(1/(12*n + 1)) <= factorial(n) <= sqrt(2*pi*n)*(n/e)^n*exp(1/(12*n))",
          "n >= 1", "n"),
    Lemma("factorial_lower", "A factorial from below", "n*log(n/e) <= log(factorial(n))", "n >= 1", "n"),
    Lemma("falling_factorial", "A binomial coefficient below m^k/k!",
          "log(binomial(m, k)) <= k*log(m) - log(factorial(k))", "0 <= k <= m; m >= 1", "m k",
          ("induct k",), key="psi"),
    Lemma("binomial_power", "A binomial coefficient below m^k", "binomial(m, k) <= m^k",
          "0 <= k <= m; m >= 1", "m k", ("use falling_factorial",)),
    Lemma("binomial_halved", "A binomial coefficient below m^k/2", "binomial(m, k) <= m^k/2",
          "2 <= k <= m", "m k", ("use falling_factorial",)),
    Lemma("binomial_upper", "A binomial coefficient from above",
          "log(binomial(m, k)) <= k*log(e*m/k)", "1 <= k <= m", "m k",
          ("use falling_factorial",), key="psi"),
    Lemma("binomial_lower", "A binomial coefficient from below",
          "log(binomial(m, k)) >= k*log(m/k)", "1 <= k <= m", "m k", ("induct m",), key="psi"),
    Lemma("central_binomial", "The central binomial coefficient",
          "4^n/sqrt(pi*(n + 1/2)) <= binomial(2*n, n) <= 4^n/sqrt(pi*n)", "n >= 1", "n"),
    Lemma("binomial_theorem", "The binomial theorem",
          f"{_WEIGHTED} == (1 + x)^m", "x > 0; m >= 0", "m", ("induct m",), key="Sum"),
    Lemma("binomial_tail", "Chernoff's bound on a sum of binomial coefficients",
          f"{_BALL} <= (1 + x)^m/x^d", "0 < x <= 1; 0 <= d <= m", "m d",
          (f"via {_WEIGHTED}/x^d",)),
    Lemma("sauer", "Sauer's bound", f"{_BALL} <= (e*m/d)^d", "1 <= d <= m", "m d",
          ("use binomial_tail; x = d/m",), key="Sum"),
    Lemma("all_subsets", "There are 2^m subsets", f"{_BALL} <= 2^m", "d >= 0; m >= 0", "m d",
          ("split d <= m", "via Sum(binomial(m, k), (k, 0, m))"), key="Sum"),
    Lemma("sauer_polynomial", "Sauer's bound, as a power", f"{_BALL} <= m^d + 1", "1 <= d <= m",
          "m d", ("induct d", "use binomial_halved; k = d + 1"), key="Sum"),
    Lemma("sauer_successor", "Sauer's bound, as a power of m + 1", f"{_BALL} <= (m + 1)^d",
          "0 <= d <= m", "m d", ("induct d", "use binomial_power; k = d + 1"), key="Sum"),
    Lemma("hamming_ball", "The volume of a Hamming ball",
          f"{_BALL} <= (m/d)^d*(m/(m - d))^(m - d)", "d >= 1; 2*d <= m", "m d",
          ("use binomial_tail; x = d/(m - d)",), key="Sum"),
    Lemma("binomial_entropy", "A binomial coefficient below the entropy",
          "log(binomial(m, k)) <= k*log(m/k) + (m - k)*log(m/(m - k))", "1 <= k < m", "m k", key="psi"),
    Lemma("harmonic", "Harmonic numbers", "log(n + 1) <= Sum(1/k, (k, 1, n)) <= 1 + log(n)", "n >= 1", "n"),
)  # fmt: skip
