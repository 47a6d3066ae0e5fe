"""The scalar inequalities behind concentration bounds."""

from __future__ import annotations

from pacproofs.lemmas.lemma import Lemma

_DIVERGENCE = "p*log(p/q) + (1 - p)*log((1 - p)/(1 - q))"
_LOWER = "Sum(binomial(m, k)*p^k*(1 - p)^(m - k), (k, 0, d))"
_UPPER = "Sum(binomial(m, k)*p^k*(1 - p)^(m - k), (k, d, m))"
_TILTED = "Sum(binomial(m, k)*p^k*(1 - p)^(m - k)*exp(h*(k - d)), (k, 0, m))"
_MOMENT = "(1 - p + p*exp(h))^m*exp(-h*d)"
_ENTROPY = "(m*p/d)^d*(m*(1 - p)/(m - d))^(m - d)"
_BEST = "log(d*(1 - p)/((m - d)*p))"
_POISSON = "(x/n)^n*Sum(n^k/factorial(k), (k, 0, oo))"
_CHANCES = "0 < p < 1; 0 < q < 1"

PROBABILITY = (
    Lemma(
        "hoeffding",
        "Hoeffding's lemma for a coin",
        "log(1 - p + p*exp(h)) <= h*p + h^2/8",
        "0 <= p <= 1",
        key="log",
    ),
    Lemma("cosh_gaussian", "A fair sign is sub-Gaussian", "cosh(x) <= exp(x^2/2)"),
    Lemma(
        "pinsker",
        "Pinsker's inequality for coins",
        f"{_DIVERGENCE} >= 2*(p - q)^2",
        _CHANCES,
        key="log",
    ),
    Lemma(
        "divergence_below",
        "Divergence from a likelier coin",
        f"{_DIVERGENCE} >= (q - p)^2/(2*q)",
        "0 < p <= q < 1",
        key="log",
    ),
    Lemma(
        "divergence_above",
        "Divergence from a less likely coin",
        f"{_DIVERGENCE} >= (p - q)^2/(2*p)",
        "0 < q <= p < 1",
        key="log",
    ),
    Lemma(
        "hellinger",
        "Divergence above the squared Hellinger distance",
        f"{_DIVERGENCE} >= 2*(p - sqrt(p*q)) + 2*(1 - p - sqrt((1 - p)*(1 - q)))",
        _CHANCES,
        proof=("via 2*(p - sqrt(p*q)) + (1 - p)*log((1 - p)/(1 - q))",),
        key="log",
    ),
    Lemma(
        "chi_squared",
        "Divergence below chi-squared",
        f"{_DIVERGENCE} <= (p - q)^2/(q*(1 - q))",
        _CHANCES,
        key="log",
    ),
    Lemma(
        "chernoff_upper",
        "The exponent of Chernoff's upper tail",
        "(1 + x)*log(1 + x) - x >= x^2/(2 + 2*x/3)",
        "x >= 0",
        key="log",
    ),
    Lemma(
        "chernoff_lower",
        "The exponent of Chernoff's lower tail",
        "(1 - x)*log(1 - x) + x >= x^2/2",
        "0 <= x < 1",
        key="log",
    ),
    Lemma("gaussian_tail", "The Gaussian tail", "erfc(x) <= exp(-x^2)", "x >= 0", key="erfc"),
    Lemma(
        "mills_ratio",
        "Mills' ratio",
        "2*x/(2*x^2 + 1)*exp(-x^2)/sqrt(pi) <= erfc(x) <= exp(-x^2)/(x*sqrt(pi))",
        "x > 0",
        key="erfc",
    ),
    Lemma(
        "poisson_lower_tail",
        "The lower tail of a Poisson variable",
        "Sum(x^k/factorial(k), (k, 0, n)) <= (e*x/n)^n",
        "1 <= n <= x",
        "n",
        (f"via {_POISSON}",),
        key="Sum",
    ),
    Lemma(
        "poisson_upper_tail",
        "The upper tail of a Poisson variable",
        "Sum(x^k/factorial(k), (k, n, oo)) <= (e*x/n)^n",
        "0 < x <= n",
        "n",
        (f"via {_POISSON}",),
        key="Sum",
    ),
    Lemma(
        "lower_tail_moment",
        "Chernoff's method for the lower tail of a binomial",
        f"{_LOWER} <= {_MOMENT}",
        "0 < p < 1; h <= 0; 0 <= d <= m",
        "m d",
        (f"via {_TILTED}",),
    ),
    Lemma(
        "upper_tail_moment",
        "Chernoff's method for the upper tail of a binomial",
        f"{_UPPER} <= {_MOMENT}",
        "0 < p < 1; h >= 0; 0 <= d <= m",
        "m d",
        (f"via {_TILTED}",),
    ),
    Lemma(
        "hoeffding_lower_tail",
        "Hoeffding's bound on the lower tail of a binomial",
        f"{_LOWER} <= exp(-2*(m*p - d)^2/m)",
        "0 < p < 1; m >= 1; 0 <= d <= m*p; d <= m",
        "m d",
        ("use lower_tail_moment; h = 4*(d/m - p)", "use hoeffding; h = 4*(d/m - p)"),
        key="Sum",
    ),
    Lemma(
        "hoeffding_upper_tail",
        "Hoeffding's bound on the upper tail of a binomial",
        f"{_UPPER} <= exp(-2*(m*p - d)^2/m)",
        "0 < p < 1; m >= 1; m*p <= d <= m; d >= 0",
        "m d",
        ("use upper_tail_moment; h = 4*(d/m - p)", "use hoeffding; h = 4*(d/m - p)"),
        key="Sum",
    ),
    Lemma(
        "lower_tail_entropy",
        "The lower tail of a binomial, by the divergence",
        f"{_LOWER} <= {_ENTROPY}",
        "0 < p < 1; 1 <= d <= m*p; d < m",
        "m d",
        (f"use lower_tail_moment; h = {_BEST}",),
        key="Sum",
    ),
    Lemma(
        "upper_tail_entropy",
        "The upper tail of a binomial, by the divergence",
        f"{_UPPER} <= {_ENTROPY}",
        "0 < p < 1; m*p <= d < m; d >= 1",
        "m d",
        (f"use upper_tail_moment; h = {_BEST}",),
        key="Sum",
    ),
)
