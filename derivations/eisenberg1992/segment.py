"""Section 3.2.1: binary search for an initial segment."""

from sympy import Eq, floor, log

from pacproofs import asymptotic
from pacproofs.learning.checks import segments
from thesis import alpha, delta, eps, half, lg, paper, q, s

with paper.result("Theorem 3") as theorem3:
    theorem3.given(s >= 1, eps > 0, eps < 1)
    bisections = paper.quantity(
        "bisections", "the fewest queries of a deterministic learner", integer=True, low=0
    )
    fewest, whole = bisections(s, eps), floor(lg(s / eps))
    short = theorem3.claim(s * alpha < eps, "a short interval", given=[alpha >= 0, alpha < eps / s])
    theorem3.claim(2 ** (-whole) < eps / s, "lg(s/ε) halvings").erratum(
        "they leave at least ε/s: it takes one more", claim=2 ** (-(whole + 1)) < eps / s
    )
    midpoint = theorem3.claim(s * 2 ** (-whole) / 2 < eps, "the midpoint needs no more")
    search = theorem3.claim(
        fewest <= q,
        "binary search",
        given=[q >= 0, s * 2 ** (-q) / 2 < eps],
        by=short,
        assumed="q queries leave an interval of length 2^−q, whose midpoint is the answer",
        check=[
            segments.queries_halve_interval,
            segments.error_within_interval,
            segments.midpoint_learner_succeeds,
        ],
    )
    upper = theorem3.states(fewest <= lg(s / eps), "upper bound", by=[midpoint, search(q=whole)])

    left = theorem3.claim(Eq(2 ** (-lg(s / (2 * eps))), 2 * eps / s), "the interval that is left")
    worst = theorem3.claim(Eq(s * (2 * eps / s / 2), eps), "the error of its midpoint")
    theorem3.claim(Eq(lg(s / (2 * eps)), lg(s / eps) - 1), "lg(s/2ε)")
    adversary = theorem3.claim(
        2 ** (-fewest) < 2 * eps / s,
        "the adversary",
        by=[left, worst],
        assumed="the adversary keeps the longer half",
        check=segments.adversary_keeps_interval,
    )
    more = theorem3.claim(fewest > lg(s / eps) - 1, "more than lg(s/ε) − 1", by=adversary)
    rounding = theorem3.claim(q >= lg(s / eps), "at least lg(s/ε)", given=[q > lg(s / eps) - 1])
    rounding.erratum("lg(s/ε) need not be whole", claim=q >= whole)
    theorem3.states(
        fewest >= lg(s / eps),
        "lower bound",
        by=[more, rounding(q=fewest)],
        check=segments.at_least_lg_queries,
    ).erratum(
        "it is too large by less than one query",
        claim=fewest >= whole,
        check=segments.exactly_floor_lg_queries,
    )
    theorem3.states(
        asymptotic(fewest, "Theta", lg(s / eps), {eps: 0}), "running time", by=[upper, more]
    )
    theorem3.claim(
        lg(s / eps) < log(1 / delta) / (4 * eps),
        "far below the bound of Theorem 2",
        given=[eps <= 0.01, s <= 1 / eps, delta > 0, delta <= half],
    )
