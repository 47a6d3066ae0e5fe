"""Massart's lemma: N vectors of norm at most r have Rademacher complexity at most r sqrt(2 log N).

The vectors are a(j, ·), for j up to N, and the signs σ(i) are fair and independent.
"""

from sympy import Product, Sum, cosh, exp, log, sqrt
from sympy.stats import Expectation

from pacproofs import ForAll, Independent, Paper, Rademacher, Sup, functions, integers, reals

paper = Paper("Massart", title="Massart's finite class lemma")
r, s, x = reals("r s x")
i, j, m, N = integers("i j m N")
a, sigma = functions("a"), functions("sigma", random=True)

sample, members = (i, 1, m), (j, 1, N)
correlation = Sum(sigma(i) * a(j, i), sample)
best = Sup(correlation, members)

signs = [m >= 1, Independent(sigma(i), sample), ForAll(Rademacher(sigma(i)), sample)]
bounded = [N >= 2, r > 0, ForAll(Sum(a(j, i) ** 2, sample) <= r**2, members)]

with paper.result("One sign") as one_sign:
    one_sign.given(signs, "1 <= i <= m")
    moment = one_sign.chain(Expectation(exp(x * sigma(i))))
    moment.eq("two values", cosh(x))
    moment.le("power series", exp(x**2 / 2))

with paper.result("One vector") as one_vector:
    one_vector.given(signs, bounded, "1 <= j <= N")
    moment = one_vector.chain(Expectation(exp(s * correlation)))
    moment.eq("independence", Product(Expectation(exp(s * a(j, i) * sigma(i))), sample))
    moment.le("each sign", Product(exp(s**2 * a(j, i) ** 2 / 2), sample), by=one_sign)
    moment.eq("exponents add", exp(s**2 * Sum(a(j, i) ** 2, sample) / 2))
    moment.le("norm", exp(s**2 * r**2 / 2))

with paper.result("Soft maximum") as soft:
    soft.given(signs, bounded, s > 0)
    moment = soft.chain(exp(s * Expectation(best)), "exponential moment")
    moment.le("Jensen", Expectation(exp(s * best)))
    moment.le("one of all", Expectation(Sum(exp(s * correlation), members)))
    moment.eq("linearity", Sum(Expectation(exp(s * correlation)), members))
    moment.le("each vector", N * exp(s**2 * r**2 / 2), by=one_vector)
    soft.states(Expectation(best) <= log(N) / s + s * r**2 / 2, by=moment)

with paper.result("Massart's lemma") as lemma:
    lemma.given(signs, bounded)
    rate = sqrt(2 * log(N)) / r
    bound = lemma.chain(Expectation(best))
    bound.le("soft maximum", log(N) / rate + rate * r**2 / 2, by=soft(s=rate))
    bound.eq("best rate", r * sqrt(2 * log(N)))
