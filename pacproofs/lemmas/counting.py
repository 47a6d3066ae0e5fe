"""Factorials, binomial coefficients, and their sums."""

from __future__ import annotations

from pacproofs.lemmas.model import Lemma

_BALL = "Sum(binomial(m, k), (k, 0, d))"
_WEIGHTED = "Sum(binomial(m, k)*x^k, (k, 0, {}))"

COUNTING = (
    Lemma("stirling", "Stirling's formula with Robbins' remainder",
          "sqrt(2*pi*n)*(n/e)^n*exp(1/(12*n + 1)) <= factorial(n) <= sqrt(2*pi*n)*(n/e)^n*exp(1/(12*n))",
          "n >= 1", "n"),
    Lemma("factorial_lower", "A factorial from below", "n*log(n/e) <= log(factorial(n))", "n >= 1", "n"),
    Lemma("falling_factorial", "A binomial coefficient below m^k/k!",
          "log(binomial(m, k)) <= k*log(m) - log(factorial(k))", "0 <= k <= m; m >= 1", "m k",
          ("induct k",), key="psi"),
    Lemma("binomial_upper", "A binomial coefficient from above",
          "log(binomial(m, k)) <= k*log(e*m/k)", "1 <= k <= m", "m k",
          ("use falling_factorial; m = m; k = k",), key="psi"),
    Lemma("binomial_lower", "A binomial coefficient from below",
          "log(binomial(m, k)) >= k*log(m/k)", "1 <= k <= m", "m k", ("induct m",), key="psi"),
    Lemma("central_binomial", "The central binomial coefficient",
          "4^n/sqrt(pi*(n + 1/2)) <= binomial(2*n, n) <= 4^n/sqrt(pi*n)", "n >= 1", "n"),
    Lemma("binomial_theorem", "The binomial theorem",
          f"{_WEIGHTED.format('m')} == (1 + x)^m", "x > 0; m >= 0", "m", ("induct m",), key="Sum"),
    Lemma("binomial_tail", "Chernoff's bound on a sum of binomial coefficients",
          f"{_BALL} <= (1 + x)^m/x^d", "0 < x <= 1; 0 <= d <= m", "m d",
          (f"have x^d*{_BALL} <= {_WEIGHTED.format('d')}",
           f"have {_WEIGHTED.format('d')} <= {_WEIGHTED.format('m')}",
           "use binomial_theorem; x = x; m = m")),
    Lemma("sauer", "Sauer's bound", f"{_BALL} <= (e*m/d)^d", "1 <= d <= m", "m d",
          ("use binomial_tail; x = d/m; m = m; d = d",), key="Sum"),
    Lemma("sauer_polynomial", "Sauer's bound, as a power", f"{_BALL} <= m^d + 1", "1 <= d <= m",
          "m d", ("induct d",), key="Sum"),
    Lemma("all_subsets", "There are 2^m subsets", f"{_BALL} <= 2^m", "d >= 0; m >= 0", "m d",
          ("split d <= m", "use binomial_theorem; x = 1; m = m",
           f"have {_BALL} <= Sum(binomial(m, k), (k, 0, m))"), key="Sum"),
    Lemma("hamming_ball", "The volume of a Hamming ball",
          f"{_BALL} <= (m/d)^d*(m/(m - d))^(m - d)", "d >= 1; 2*d <= m", "m d",
          ("use binomial_tail; x = d/(m - d); m = m; d = d",), key="Sum"),
    Lemma("binomial_entropy", "A binomial coefficient below the entropy",
          "log(binomial(m, k)) <= k*log(m/k) + (m - k)*log(m/(m - k))", "1 <= k < m", "m k", key="psi"),
    Lemma("harmonic", "Harmonic numbers", "log(n + 1) <= Sum(1/k, (k, 1, n)) <= 1 + log(n)", "n >= 1", "n"),
)  # fmt: skip
