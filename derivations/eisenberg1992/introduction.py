"""Chapter 1: the two logarithmic bounds, and classes that are dense in themselves."""

from sympy import And, Eq, Sum, log, oo
from sympy.stats import Expectation, Probability

from pacproofs import Converges, Indicator, induct, prose, random_variables
from pacproofs.learning.checks import density
from thesis import beta, delta, eps, i, k, m, paper

with paper.result("Section 1.3.2") as section:
    section.given(eps > 0)
    section.claim(1 / eps >= -1 / log(1 - eps), "the bound for 1/ε", given=[eps < 1])
    section.given(eps < 0.39841)
    threshold = section.claim(1 / (4 * eps) <= -1 / log(1 - 2 * eps), "the bound for 1/(4ε)")
    threshold.erratum("the threshold 0.3984060650… was rounded up", given=[eps <= 0.398406])
    weaker = section.claim(
        m > log(1 / delta) / (4 * eps),
        "the weaker bound for the stronger",
        given=[delta > 0, delta < 1, m > -1 / log(1 - 2 * eps) * log(1 / delta)],
        by=threshold,
    )
    weaker.erratum("it uses the rounded threshold", given=[eps <= 0.398406])

with paper.result("Section 1.4.1") as classes:
    classes.states(
        prose("initial segments and rectangles are dense in themselves"),
        assumed="Ben-David, Benedek and Mansour, the thesis's reference 7",
        check=[density.segments_are_dense, density.rectangles_shrink_to_target],
    )

with paper.result("Lemma 1") as lemma1:
    lemma1.given(beta > 0)
    # S is where the target differs from the concept c, which is chosen for the given β.
    count = paper.quantity("N", "the number of examples in S that a run sees", integer=True, low=0)
    N = count(beta, random_variables("run"))
    sees, mu, P_i = Probability(N >= 1), Expectation(N), Probability(Eq(N, i))
    dense = lemma1.claim(
        mu < beta,
        "μ(S) can be made small",
        assumed="Definition 1, if A sees finitely many examples on average",
        check=density.segments_are_dense,
    )
    markov = lemma1.claim(sees <= mu, "the chance is at most the expectation")
    lemma1.states(sees < beta, by=[markov, dense])

    # The statement needs no more. The printed series are checked for runs of at most m examples.
    disjoint = lemma1.claim(
        Eq(Sum(P_i, (i, 1, k)), Probability(And(N >= 1, N <= k))),
        "disjoint events",
        given=[k >= 0],
        by=induct(k),
    )
    weighted = lemma1.claim(
        Eq(Sum(i * P_i, (i, 1, k)), Expectation(N * Indicator(N <= k))),
        "each count with its chance",
        given=[k >= 0],
        by=induct(k),
    )
    chances, counts = Sum(P_i, (i, 1, oo)), Sum(i * P_i, (i, 1, oo))
    lemma1.given(m >= 0, N <= m, Converges(chances), Converges(counts))
    never = lemma1.claim(Eq(P_i, 0), "no run sees more", given=[i > m])
    finite = lemma1.claim(
        [Eq(chances, Sum(P_i, (i, 1, m))), Eq(counts, Sum(i * P_i, (i, 1, m)))],
        "the series end",
        by=never,
    )
    whole = lemma1.claim(
        [
            Eq(sees, Probability(And(N >= 1, N <= m))),
            Eq(mu, Expectation(N * Indicator(N <= m))),
        ],
        "no run is left out",
    )
    seen = lemma1.chain(sees, "the printed chain")
    seen.eq(
        "by the number seen",
        chances,
        by=[finite, whole, disjoint(k=m)],
        check=density.seen_at_most_expected,
    )
    seen.le("term by term", counts)
    seen.eq("(1.2)", mu, by=[finite, whole, weighted(k=m)])
