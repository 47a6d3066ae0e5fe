"""Section 3.2: two targets that few examples do not tell apart."""

from sympy import Contains, Eq, Implies, Max, Product, exp, log
from sympy.stats import Expectation, Probability

from article import (
    HALF,
    UBALL,
    D,
    F,
    d,
    delta,
    eps,
    f,
    g,
    half,
    hard_pair,
    j,
    k,
    m,
    paper,
    quarter,
    rho,
    size,
)
from definitions import A, agree, alike, draws, fails_on, independent, learns, miss, one_draw
from packings import angle
from pacproofs import Indicator, asymptotic, elements, induct, split
from pacproofs.learning.checks import sphere, two_targets

with paper.result("Definition 7") as definition7:
    definition7.given(d >= 1, eps > 0, eps < 1)
    definition7.states(
        hard_pair(HALF(d), UBALL(d), eps),
        "halfspaces have continuous hard pairs",
        assumed="the paper calls it obvious",
        check=sphere.hard_pairs_in_one_dimension,
    ).erratum(
        "on a line the only distances are 0, 1/2 and 1",
        given=[d >= 2],
        by=angle(c=eps),
        check=sphere.continuous_hard_pairs,
    )

with paper.result("Theorem 8") as theorem8:
    theorem8.given(eps > 0, eps < half)
    theorem8.claim("0 < exp(-2*eps) - (1 - 2*eps) < 2*eps^2", "1 − 2ε is close to exp(−2ε)")
    lower = theorem8.claim(
        1 - 2 * eps >= exp(-4 * eps), "a bound in the direction needed", given=[eps <= 0.3984]
    )
    missed = [m >= 1, delta > 0, half * (1 - 2 * eps) ** m <= delta]
    exact = theorem8.claim(
        m >= log(1 / (2 * delta)) / -log(1 - 2 * eps), "solving for m", given=missed
    )
    small = [eps <= 0.3984, delta > 0, delta <= quarter]
    rounded = theorem8.claim(
        m >= log(1 / delta) / (8 * eps), "with a constant", given=missed + small, by=[exact, lower]
    )

    theorem8.given(delta > 0)
    least, apart = size(F, D, eps, delta), Eq(rho(D, f, g), 2 * eps)
    each_draw = theorem8.claim(
        Eq(Product(Probability(agree), (j, 1, k)), (1 - 2 * eps) ** k),
        "the first k draws",
        given=[apart, k >= 0, k <= least],
        by=[one_draw, induct(k)],
    )
    chance = theorem8.chain(Expectation(miss), "the chance of MISS", given=apart)
    chance.eq("independence", Product(Probability(agree), draws), by=independent)
    chance.eq(
        "each draw", (1 - 2 * eps) ** least, by=each_draw(k=least), check=two_targets.miss_chance
    )
    on_f, on_g = A(F, D, eps, delta, f), A(F, D, eps, delta, g)
    same = theorem8.claim(
        Implies(miss > 0, Eq(rho(D, on_f, g), rho(D, on_g, g))), "the runs are alike", by=alike
    )
    h, at_least = elements("h"), rho(D, f, g) >= 2 * eps
    triangle = theorem8.claim(
        rho(D, h, f) + rho(D, h, g) >= rho(D, f, g), "the triangle inequality"
    )
    far = theorem8.claim(
        Implies(miss > 0, rho(D, on_f, f) + rho(D, on_g, g) >= 2 * eps),
        "the two errors, given MISS",
        given=at_least,
        by=[triangle(h=on_f), same],
    )
    bad_targets = Indicator(rho(D, on_f, f) >= eps) + Indicator(rho(D, on_g, g) >= eps)
    on_one_run = theorem8.claim(
        bad_targets >= miss,
        "no hypothesis is close to both",
        given=at_least,
        by=[far, split(miss > 0)],
        check=two_targets.one_target_is_bad,
    )
    # The paper's b_f + b_g ≥ 1, times the chance of MISS.
    one_is_bad = theorem8.chain(fails_on(f) + fails_on(g), "one target is bad")
    one_is_bad.eq("linearity", Expectation(bad_targets))
    one_is_bad.ge("over all runs", Expectation(miss), given=at_least, by=on_one_run)
    fails = theorem8.claim(
        Max(fails_on(f), fails_on(g)) >= half * (1 - 2 * eps) ** least,
        "the factor 1/2",
        given=apart,
        by=[one_is_bad, chance],
        check=two_targets.failure_is_half_miss_chance,
    )
    on_a_pair = theorem8.claim(
        half * (1 - 2 * eps) ** least <= delta,
        "both targets are learned",
        given=[apart, Contains(f, F), Contains(g, F)],
        by=[fails, learns, learns(f=g)],
    )

    theorem8.given(hard_pair(F, D, 2 * eps))
    confidence = theorem8.claim(
        least >= log(1 / delta) / (8 * eps),
        "the explicit bound",
        given=small,
        by=[on_a_pair, rounded(m=least)],
    )
    theorem8.states(
        asymptotic(least, "Omega", log(1 / delta) / eps, {eps: 0, delta: 0}),
        by=confidence,
    )
