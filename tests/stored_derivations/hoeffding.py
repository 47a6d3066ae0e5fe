"""From convexity to Hoeffding's inequality, and on to the sample size for a finite class.

X is any variable in [0, 1] with mean p. Only the steps about probability are assumed.
"""

from sympy import exp, log

from pacproofs import Paper, integers, reals

paper = Paper("Hoeffding", title="Hoeffding's inequality, and learning a finite class")
x, p, s, eps, delta = reals("x p s epsilon delta")
m, H = integers("m H")

moment = paper.quantity("moment", "the largest mean of exp(sX)", low=0)
tail = paper.quantity("tail", "the largest chance that m copies of X average p + ε or more")
worst = paper.quantity("worst", "of the errors and accuracies, that with most tail", low=0, high=1)
misled = paper.quantity("misled", "the chance that one of H errors is misjudged by ε or more")

with paper.result("Convexity") as convexity:
    convexity.given("0 <= x <= 1")
    convexity.claim(exp(s * x) <= 1 - x + x * exp(s))

with paper.result("Hoeffding's lemma") as lemma:
    lemma.given("0 <= p <= 1", s > 0)
    mean = lemma.chain(moment(s, p))
    mean.le("expectation", 1 - p + p * exp(s), by=convexity, assumed="take the mean, at x = X")
    mean.le("two-point case", exp(s * p + s**2 / 8))

with paper.result("Hoeffding's inequality") as inequality:
    inequality.given("0 <= p <= 1", eps > 0, m >= 1)
    chernoff = inequality.chain(tail(m, eps, p), "for every s", given=s > 0)
    chernoff.le(
        "Markov",
        exp(-s * m * (p + eps)) * moment(s, p) ** m,
        assumed="Markov's inequality, for a product of independent factors",
    )
    chernoff.le("moments", exp(-s * m * eps + m * s**2 / 8), by=lemma)
    inequality.states(tail(m, eps, p) <= exp(-2 * m * eps**2), by=chernoff(s=4 * eps))

with paper.result("Finite class") as finite:
    finite.given(eps > 0, "0 < delta < 1", H >= 1, m >= log(2 * H / delta) / (2 * eps**2))
    risk = finite.chain(misled(H, m, eps))
    risk.le(
        "union bound",
        2 * H * tail(m, eps, worst(H, m, eps)),
        assumed="the sample overrates either the error or the accuracy of some hypothesis",
    )
    risk.le("tails", 2 * H * exp(-2 * m * eps**2), by=inequality)
    risk.le("choice of m", delta)
