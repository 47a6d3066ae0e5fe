"""From convexity to Hoeffding's inequality, and on to the sample size for a finite class.

Hypothesis h has the loss X(h, i) in [0, 1] on example i, and its mean is the risk of h.
"""

from sympy import And, Eq, Product, Sum, exp, log
from sympy.stats import Expectation, Probability

from pacproofs import Exists, ForAll, Independent, Paper, functions, integers, reals

paper = Paper("Hoeffding", title="Hoeffding's inequality, and learning a finite class")
s, eps, delta = reals("s epsilon delta")
h, i, m, H = integers("h i m H")
X, risk = functions("X", random=True), functions("risk")

sample, hypotheses = (i, 1, m), (h, 1, H)
excess = Sum(X(h, i) - risk(h), sample)  # m times the training error less the risk

losses = [
    m >= 1,
    ForAll(Independent(X(h, i), sample), hypotheses),
    ForAll(And(X(h, i) >= 0, X(h, i) <= 1), hypotheses, sample),
    ForAll(Eq(Expectation(X(h, i)), risk(h)), hypotheses, sample),
]

with paper.result("Hoeffding's lemma") as lemma:
    lemma.given(losses, "1 <= h <= H, 1 <= i <= m")
    chord = 1 - X(h, i) + X(h, i) * exp(s)
    lemma.claim("0 <= risk(h) <= 1", "a mean of losses")
    mean = lemma.chain(Expectation(exp(s * (X(h, i) - risk(h)))))
    mean.le("convexity", exp(-s * risk(h)) * Expectation(chord))
    mean.eq("linearity", exp(-s * risk(h)) * (1 - risk(h) + risk(h) * exp(s)))
    mean.le("two-point case", exp(s**2 / 8))

with paper.result("Moments") as moments:
    moments.given(losses, "1 <= h <= H")
    mean = moments.chain(Expectation(exp(s * excess)))
    mean.eq("independence", Product(Expectation(exp(s * (X(h, i) - risk(h)))), sample))
    mean.le("each factor", exp(m * s**2 / 8), by=lemma)

with paper.result("Hoeffding's inequality") as inequality:
    inequality.given(losses, "1 <= h <= H", eps > 0)
    both = Expectation(exp(4 * eps * excess)) + Expectation(exp(-4 * eps * excess))
    tail = inequality.chain(Probability(abs(excess) >= m * eps))
    tail.le("Markov", exp(-4 * m * eps**2) * both)
    tail.le("moments", 2 * exp(-2 * m * eps**2), by=[moments(s=4 * eps), moments(s=-4 * eps)])

with paper.result("Finite class") as finite:
    finite.given(losses, eps > 0, "0 < delta < 1", H >= 1, m >= log(2 * H / delta) / (2 * eps**2))
    misled = finite.chain(Probability(Exists(abs(excess) >= m * eps, hypotheses)))
    misled.le("union bound", Sum(Probability(abs(excess) >= m * eps), hypotheses))
    misled.le("tails", 2 * H * exp(-2 * m * eps**2), by=inequality)
    misled.le("choice of m", delta)
