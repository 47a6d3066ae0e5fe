"""Section 3.1: the halfspaces have a large packing, by the probabilistic method."""

from sympy import Integral, Sum, floor, gamma, pi, sqrt, tan
from sympy.stats import Expectation, Probability

from article import (
    HALF,
    UBALL,
    a,
    c,
    d,
    eps,
    f,
    half,
    hard_pair,
    i,
    j,
    packing,
    paper,
    quarter,
    rho,
    s,
    x,
)
from pacproofs import Indicator, functions, have
from pacproofs.learning.checks import sphere


def ball(d):
    """The volume of the unit ball."""
    return pi ** (d / 2) / gamma(d / 2 + 1)


with paper.result("Lemma 4") as lemma4:
    lemma4.given(x >= 0, x <= pi / 4)
    lemma4.states(tan(x) <= 2 * x)
    lemma4.claim(tan(x) <= 4 / pi * x, "the sharp constant is 4/π")

with paper.result("Lemma 5") as lemma5:
    lemma5.given(d >= 2)
    lemma5.states(ball(d - 1) / ball(d) <= sqrt(d))

with paper.result("Distance and angle") as angle:
    angle.given(d >= 2, c >= 0, c <= 1)
    angle.states(
        hard_pair(HALF(d), UBALL(d), c),
        assumed="geometry: the distance of two halfspaces is the angle of their normals, over π",
        check=sphere.distance_is_angle,
    )

with paper.result("Lemma 6") as lemma6:
    lemma6.given(eps > 0, eps < half, d >= 1)
    packed = packing(HALF(d), UBALL(d), eps)
    bound = sqrt(d) / 2 * (1 / (2 * pi * eps)) ** (d - 1) - 1
    lemma6.states(packed >= bound)
    negative = lemma6.claim(bound < 0, "the bound is negative for ε ≥ 1/4", given=[eps >= quarter])
    lemma6.claim(packed >= bound, "the case ε ≥ 1/4", given=[eps >= quarter], by=negative)
    lemma6.claim(packed >= bound, "the case d = 1", given=[d <= 1])

    lemma6.given(d >= 2)
    # W(d, i) is the i-th of some halfspaces whose normals are drawn uniformly and independently.
    W = functions("W", like=f, random=True)
    is_close = rho(UBALL(d), W(d, i), W(d, j)) <= eps
    ratio, slope = ball(d - 1) / ball(d), tan(eps * pi)
    cone = lemma6.chain(Probability(is_close), "the chance of being close", given=[j < i])
    cone.le(
        "the cone",
        1 / ball(d) * Integral(ball(d - 1) * (x * slope) ** (d - 1), (x, 0, 1)),
        by=angle(c=eps),
        assumed="the cone holds the sector, wherever the first normal lies",
        check=sphere.cap_within_cone,
    )
    cone.eq(
        "scaling",
        ratio * slope ** (d - 1) * Integral(x ** (d - 1), (x, 0, 1)),
        by=have(slope > 0),
    )
    cone.eq("the integral", ratio * slope ** (d - 1) / d)
    last = cone.le(
        "Lemmas 4 and 5", (2 * eps * pi) ** (d - 1) / sqrt(d), by=[lemma4(x=eps * pi), lemma5]
    )
    last.erratum("Lemma 4 is used outside its range", given=[eps <= quarter])

    ideal = sqrt(d) / (2 * eps * pi) ** (d - 1)
    chosen = floor(ideal)
    positive = lemma6.claim(chosen >= 1, "s is a positive integer")
    positive.erratum("the floor can be 0, and the argument allows that", claim=chosen >= 0)

    earlier, drawn = (j, 1, i - 1), (i, 1, s)
    likely = (2 * eps * pi) ** (d - 1) / sqrt(d)
    blemishes = Expectation(Sum(Indicator(is_close), earlier, drawn))
    pairs = lemma6.chain(blemishes, "the expected number of pairs", given=[s >= 0])
    pairs.eq("linearity", Sum(Expectation(Sum(Indicator(is_close), earlier)), drawn))
    pairs.eq("linearity again", Sum(Probability(is_close), earlier, drawn))
    pairs.le("each pair", Sum(likely, earlier, drawn), by=cone)
    pairs.le(
        "at most s²/2 pairs",
        s**2 / (2 * sqrt(d)) * (2 * eps * pi) ** (d - 1),
        check=sphere.close_pairs_expected,
    )
    survivors = lemma6.chain(packed, "what is left of s halfspaces", given=[s >= 0])
    survivors.ge(
        "removing blemishes",
        s - blemishes,
        assumed="the probabilistic method",
        check=sphere.good_set_exists,
    )
    survivors.ge("few blemishes", s - s**2 / (2 * sqrt(d)) * (2 * eps * pi) ** (d - 1), by=pairs)
    rounding = lemma6.claim(
        floor(a) - floor(a) ** 2 / (2 * a) >= a / 2 - 1, "the floor in s", given=[a > 0]
    )
    simplified = lemma6.chain(
        chosen - chosen**2 / (2 * sqrt(d)) * (2 * eps * pi) ** (d - 1), "simplifying"
    )
    simplified.eq("setting s", chosen - chosen**2 / (2 * ideal))
    simplified.ge("rounding down", ideal / 2 - 1, by=rounding(a=ideal))
    simplified.eq("the final bound", bound)
    lemma6.claim(packed >= bound, "the case d ≥ 2", by=[survivors(s=chosen), positive, simplified])
