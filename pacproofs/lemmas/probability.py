"""The scalar inequalities behind concentration bounds."""

from __future__ import annotations

from pacproofs.lemmas.model import Lemma

_DIVERGENCE = "p*log(p/q) + (1 - p)*log((1 - p)/(1 - q))"
_CHANCES = "0 < p < 1; 0 < q < 1"

PROBABILITY = (
    Lemma("hoeffding", "Hoeffding's lemma for a coin", "log(1 - p + p*exp(h)) <= h*p + h^2/8",
          "0 <= p <= 1", key="log"),
    Lemma("cosh_gaussian", "A fair sign is sub-Gaussian", "cosh(x) <= exp(x^2/2)"),
    Lemma("pinsker", "Pinsker's inequality for coins", f"{_DIVERGENCE} >= 2*(p - q)^2", _CHANCES, key="log"),
    Lemma("chi_squared", "Divergence below chi-squared", f"{_DIVERGENCE} <= (p - q)^2/(q*(1 - q))",
          _CHANCES, key="log"),
    Lemma("chernoff_upper", "The exponent of Chernoff's upper tail",
          "(1 + x)*log(1 + x) - x >= x^2/(2 + 2*x/3)", "x >= 0", key="log"),
    Lemma("chernoff_lower", "The exponent of Chernoff's lower tail",
          "(1 - x)*log(1 - x) + x >= x^2/2", "0 <= x < 1", key="log"),
    Lemma("gaussian_tail", "The Gaussian tail", "erfc(x) <= exp(-x^2)", "x >= 0", key="erfc"),
    Lemma("mills_ratio", "Mills' ratio",
          "2*x/(2*x^2 + 1)*exp(-x^2)/sqrt(pi) <= erfc(x) <= exp(-x^2)/(x*sqrt(pi))", "x > 0", key="erfc"),
)  # fmt: skip
