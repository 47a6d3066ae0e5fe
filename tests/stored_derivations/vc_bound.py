"""The sample size that suffices to learn a class of VC dimension d, by the doubling argument.

A hypothesis is bad if its error is at least ε. Only counting and probability are assumed.
"""

from sympy import E, Product, Rational, Sum, binomial, log

from pacproofs import Paper, integers, reals, use

paper = Paper("VC bound", title="The sample size for a class of VC dimension d")
p, eps, delta = reals("p epsilon delta")
m, d, k, r = integers("m d k r")

growth = paper.quantity("Pi", "the most labellings of m points", integer=True, low=1)
few = paper.quantity("few", "the chance of fewer than pm/2 mistakes on m points, at error p")
hidden = paper.quantity("hidden", "the chance that r mistakes all fall in the second half")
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

with paper.result("Second sample") as second:
    second.given("0 < epsilon <= p <= 1", m >= 8 / eps)
    luck = second.chain(few(m, p))
    luck.le("variance", m * p * (1 - p) / (m * p / 2) ** 2, assumed="Chebyshev's inequality")
    luck.le("choice of m", Rational(1, 2))

with paper.result("Shuffling") as shuffling:
    shuffling.given("0 <= r <= m")
    luck = shuffling.chain(hidden(m, r))
    luck.eq("places", Product((m - k) / (2 * m - k), (k, 0, r - 1)), assumed="all orders are alike")
    luck.le("halving", 2 ** (-r))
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
        assumed="shuffle the 2m points, and add up over their labellings",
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
