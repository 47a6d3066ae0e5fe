"""The sample size that suffices to learn a class of VC dimension d, by the doubling argument.

A hypothesis is bad if its error is at least ε. What is said of the class itself is assumed:
its shattered sets, and the two uses of symmetry.
"""

from sympy import E, Eq, Product, Rational, Sum, binomial, log
from sympy.stats import Expectation, Probability

from pacproofs import Bernoulli, ForAll, Independent, Paper, functions, integers, reals, use

paper = Paper("VC bound", title="The sample size for a class of VC dimension d")
a, p, mu, eps, delta = reals("a p mu epsilon delta")
m, d, h, i, k, r = integers("m d h i k r")
errs, swapped = functions("errs swapped", random=True)

growth = paper.quantity("Pi", "the most labellings of m points", integer=True, low=1)
fits = paper.quantity("fits", "the chance that a bad hypothesis fits m points")
exposed = paper.quantity("exposed", "the chance that it also makes εm/2 mistakes on m more")

with paper.result("Sauer's lemma") as sauer:
    sauer.given(d >= 1, m >= d)
    count = sauer.chain(growth(m, d))
    count.le(
        "shattered sets",
        Sum(binomial(m, k), (k, 0, d)),
        assumed="a class shatters at least as many subsets as it has labellings",
    )
    count.le("binomial theorem", (1 + d / m) ** m / (d / m) ** d, by=use("binomial_tail", x=d / m))
    count.le("exponential", (E * m / d) ** d)

sample = (i, 1, m)
mistakes = Sum(errs(h, i), sample)

with paper.result("Chebyshev's inequality") as chebyshev:
    chebyshev.given(m >= 1, a > 0)
    chebyshev.claim(Probability(mistakes < mu - a) <= Expectation((mistakes - mu) ** 2) / a**2)

with paper.result("Second sample") as second:
    second.given("0 < epsilon <= p <= 1", m >= 8 / eps)
    second.given(Independent(errs(h, i), sample), ForAll(Bernoulli(errs(h, i), p), sample))
    spread = Eq(Expectation((errs(h, i) - p) ** 2), p * (1 - p))
    one = second.claim(spread, "one example", given="1 <= i <= m")
    luck = second.chain(Probability(mistakes < m * p / 2))
    deviation = Expectation((mistakes - m * p) ** 2) / (m * p / 2) ** 2
    luck.le("Chebyshev", deviation, by=chebyshev(mu=m * p, a=m * p / 2))
    luck.eq("variance", m * p * (1 - p) / (m * p / 2) ** 2, by=one)
    luck.le("choice of m", Rational(1, 2))
    second.states(Probability(mistakes < m * p / 2) <= Rational(1, 2), by=luck)

with paper.result("Shuffling") as shuffling:
    # A fair coin swaps each example with its twin. All r mistakes have to go to the second sample.
    pairs, fair = (k, 1, r), Bernoulli(swapped(k), Rational(1, 2))
    shuffling.given(r >= 0, Independent(swapped(k), pairs), ForAll(fair, pairs))
    luck = shuffling.chain(Expectation(Product(swapped(k), pairs)))
    luck.eq("independence", Product(Expectation(swapped(k)), pairs))
    luck.eq("halving", 2 ** (-r))
    luck.le("many mistakes", 2 ** (-eps * m / 2), given=r >= eps * m / 2)

with paper.result("Doubling") as doubling:
    doubling.given("0 < epsilon < 1", d >= 1, m >= d, m >= 8 / eps)
    risk = doubling.chain(fits(m, d, eps))
    risk.le(
        "two samples",
        2 * exposed(m, d, eps),
        by=second,
        assumed="the second sample is independent of the first",
    )
    risk.le(
        "union bound",
        2 * growth(2 * m, d) * 2 ** (-eps * m / 2),
        by=shuffling,
        assumed="swap the twins at random, and add up over the labellings of the 2m points",
    )
    doubled = 2 * (2 * E * m / d) ** d * 2 ** (-eps * m / 2)
    risk.le("growth", doubled, by=sauer(m=2 * m))

with paper.result("Sample size") as theorem:
    theorem.given("0 < epsilon < 1", "0 < delta < 1", d >= 1)
    theorem.given(m >= 8 * d / eps * log(13 / eps, 2), m >= 4 / eps * log(2 / delta, 2))
    risk = theorem.chain(doubled, "solving for m")
    risk.le("m outgrows d", 2 * 2 ** (-eps * m / 4))
    risk.le("m outgrows δ", delta)
    theorem.states(fits(m, d, eps) <= delta, by=[risk, doubling])
