"""Section 3: the two terms together."""

from sympy import E, Max, Rational, log, oo, pi, sqrt

from article import HALF, UBALL, d, delta, eps, half, hard_pair, packing, paper, quarter, size
from confidence_term import confidence, definition7
from dimension_term import lemma3
from packings import lemma6
from pacproofs import asymptotic, prose
from pacproofs.learning.checks import sphere, two_targets

with paper.result("Theorem 1") as theorem1:
    theorem1.given(d >= 1, eps > 0, delta > 0)
    least = size(HALF(d), UBALL(d), eps, delta)
    order = d / eps + log(1 / delta) / eps
    theorem1.states(asymptotic(least, "Omega", order, {eps: 0, delta: 0, d: oo}))

    theorem1.given(d >= 2, eps <= Rational(1, 100))
    packed = packing(HALF(d), UBALL(d), 2 * eps)
    bound = sqrt(d) / 2 * (1 / (2 * pi * (2 * eps))) ** (d - 1) - 1
    large = theorem1.chain(packed, "the packing is large")
    many = large.ge("Lemma 6", bound, by=lemma6(eps=2 * eps))
    large.gt("as the repair of Lemma 3 needs", 2 ** (d - 1))
    dimension = theorem1.chain(least, "the d/ε term", given=delta <= half)
    dimension.ge(
        "Lemma 3",
        (d - 1) / E * (packed / 4) ** (1 / (d - 1)),
        by=[large, lemma3(D=UBALL(d))],
        check=two_targets.smaller_delta_needs_more,
    )
    dimension.ge("Lemmas 3 and 6", (d - 1) / E * (bound / 4) ** (1 / (d - 1)), by=many)
    dimension.ge("with a constant", (d - 1) / (250 * eps))

    theorem1.given(delta <= quarter)
    pair = theorem1.claim(
        hard_pair(HALF(d), UBALL(d), 2 * eps), "a hard pair", by=definition7(eps=2 * eps)
    )
    both = theorem1.chain(least, "the explicit bound")
    both.ge(
        "with Theorem 8",
        Max((d - 1) / (250 * eps), log(1 / delta) / (8 * eps)),
        by=[
            dimension,
            pair,
            confidence(F=HALF(d), D=UBALL(d)),
        ],
    )
    both.ge("a weighted mean", (500 * (d - 1) / (250 * eps) + log(1 / delta) / eps) / 508)
    both.ge("both terms together", order / 508)

with paper.result("Nearly uniform densities") as nearly:
    nearly.states(
        prose("the bound holds for any density within a constant factor of the uniform one"),
        by=theorem1,
        assumed="distances shrink by at most that factor; the paper only sketches this",
        check=sphere.near_uniform_distances,
    )
