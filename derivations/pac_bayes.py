"""Catoni's PAC-Bayes bound, for a finite class with a prior p and losses X(h, i) in [0, 1].

The posterior q is random, so it may depend on the sample in any way. But for a chance of δ, its
risk exceeds its training error by less than (KL(q, p) + log(1/δ)) / λ + λ / (8m).
"""

from sympy import And, Eq, Ne, Piecewise, Sum, exp, log
from sympy.stats import Expectation, Probability

from pacproofs import KL, ForAll, Independent, Paper, functions, integers, reals

paper = Paper("PAC-Bayes", title="A PAC-Bayes bound for a finite class")
rate, delta = reals("lambda delta")
h, i, m, H = integers("h i m H")
X, gap, q = functions("X gap q", random=True)
risk, p = functions("risk p")

sample, hypotheses = (i, 1, m), (h, 1, H)
shortfall = risk(h) - Sum(X(h, i), sample) / m  # which is called gap(h)
moment = Sum(p(h) * exp(rate * gap(h)), hypotheses)
divergence = KL(q(h), p(h), hypotheses)

losses = [
    m >= 1,
    ForAll(Independent(X(h, i), sample), hypotheses),
    ForAll(And(X(h, i) >= 0, X(h, i) <= 1), hypotheses, sample),
    ForAll(Eq(Expectation(X(h, i)), risk(h)), hypotheses, sample),
    ForAll(Eq(gap(h), shortfall), hypotheses),
]
prior = [H >= 1, ForAll(p(h) > 0, hypotheses), Eq(Sum(p(h), hypotheses), 1)]
posterior = [ForAll(q(h) >= 0, hypotheses), Eq(Sum(q(h), hypotheses), 1)]

with paper.result("Hoeffding's lemma") as lemma:
    lemma.given(losses, "1 <= h <= H")
    mean = lemma.chain(Expectation(exp(rate * gap(h))))
    mean.eq("the gap", Expectation(exp(rate * shortfall)))
    mean.le("bounded losses", exp(rate**2 / (8 * m)))

with paper.result("Under the prior") as under_prior:
    under_prior.given(losses, prior, delta > 0)
    mean = under_prior.chain(Expectation(moment), "mean")
    mean.eq("linearity", Sum(p(h) * Expectation(exp(rate * gap(h))), hypotheses))
    mean.le("each hypothesis", Sum(p(h) * exp(rate**2 / (8 * m)), hypotheses), by=lemma)
    mean.eq("p sums to 1", exp(rate**2 / (8 * m)))
    ceiling = exp(rate**2 / (8 * m)) / delta
    under_prior.states(Probability(moment >= ceiling) <= delta, "Markov", by=mean)

with paper.result("Change of measure") as change:
    change.given(prior, posterior, rate > 0)
    change.claim(moment > 0, "positive")
    gain, gibbs = q(h) * (rate * gap(h) - log(moment)), p(h) * exp(rate * gap(h)) / moment
    cost = Piecewise((q(h) * log(q(h) / p(h)), Ne(q(h), 0)), (0, True))
    young = change.claim(gain <= cost + gibbs - q(h), "Young", given="1 <= h <= H")
    total = change.chain(rate * Sum(q(h) * gap(h), hypotheses) - log(moment))
    total.eq("q sums to 1", Sum(gain, hypotheses))
    total.le("term by term", divergence + Sum(gibbs - q(h), hypotheses), by=young)
    total.eq("so does Gibbs", divergence)

with paper.result("PAC-Bayes bound") as theorem:
    theorem.given(losses, prior, posterior, rate > 0, delta > 0)
    bound = (divergence + log(1 / delta)) / rate + rate / (8 * m)
    failure = theorem.chain(Probability(Sum(q(h) * gap(h), hypotheses) >= bound))
    failure.le("change of measure", Probability(moment >= ceiling), by=change)
    failure.le("Markov", delta, by=under_prior)
