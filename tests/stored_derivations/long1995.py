"""Long (1995): the sample complexity of learning halfspaces under the uniform distribution.

Each step stands as it is printed, under the name of its place in the paper. An erratum records
what fails, and its repair. Steps that the paper leaves to the reader are filled in.
"""

from sympy import (
    Abs,
    E,
    Eq,
    Integral,
    Max,
    Min,
    Ne,
    Rational,
    Sum,
    binomial,
    exp,
    floor,
    gamma,
    log,
    oo,
    pi,
    sqrt,
    tan,
)

from pacproofs import Paper, asymptotic, have, induct, integers, prose, reals, use
from pacproofs.learning.checks import counting, sphere, two_targets

paper = Paper(
    "Long 1995",
    title="On the sample complexity of PAC learning halfspaces against the uniform distribution",
    notes=(
        "The formulas were read from OCR text, not from the scans.",
        "Theorem 1 is read with d → ∞. At d = 1 it fails, since there are no hard pairs.",
        "The constant 10 in (4) is cited, and is neither confirmed nor refuted. No proof uses it.",
    ),
)

x, a, b, c, theta, eps, delta = reals("x a b c theta epsilon delta")
d, i, j, k, m, n, s, v, M = integers("d i j k m n s v M")
F, D = reals("F D")  # a class and a distribution: they only tell opaque quantities apart
half, quarter = Rational(1, 2), Rational(1, 4)

HALF = paper.quantity("HALF", "the homogeneous halfspaces in d dimensions")
UBALL = paper.quantity("UBALL", "the uniform distribution on the unit sphere")
size = paper.quantity("size", "the sample complexity m(F, D, ε, δ)", integer=True, low=1)
packing = paper.quantity("packing", "the packing number M_D(F, ε)", integer=True, low=1)
labellings = paper.quantity("labellings", "the most labellings of m points", integer=True)
distance = paper.quantity("distance", "of the distances in F under D, the nearest to a given one")


def lg(value):
    return log(value, 2)


def ball(d):
    """The volume of the unit ball."""
    return pi ** (d / 2) / gamma(d / 2 + 1)


with paper.result("Section 2") as section2:
    # On the circle, n evenly spaced normals pack at distance 2/n.
    section2.given(eps > 0, eps <= 1, Eq(n, floor(2 / eps)), i >= 1, i <= n, j >= 1, j <= n)
    pairs = section2.claim(2 * Min(Abs(i - j), n - Abs(i - j)) / n >= eps, "the packing condition")
    pairs.erratum("no function is ε away from itself (possibly OCR damage)", given=[Ne(i, j)])

with paper.result("Lemma 2") as lemma2:
    lemma2.given(d >= 1, m >= 1)
    cover = 2 * Sum(binomial(m - 1, k), (k, 0, d - 1))
    growth = 2 * (E * m / (d - 1)) ** (d - 1)
    count = lemma2.claim(
        labellings(d, m) <= cover + 1,
        "Cover's count, and w = 0",
        assumed="Cover 1965; the normal w = 0 adds at most one labelling",
        check=counting.cover_count,
    )
    sauer = lemma2.chain(cover + 1, "the count for m ≥ d − 1", given=[d >= 2, m >= d - 1])
    sauer.le("Pascal's rule", 2 * Sum(binomial(m, k), (k, 0, d - 1)), by=induct(d))
    sauer.le("Sauer's bound", growth, by=use("sauer", m=m, d=d - 1))
    lemma2.claim(growth > 0, "the bound has a value").erratum("it divides by d − 1", given=[d >= 2])
    room = lemma2.claim(cover <= growth, "the bound on Cover's count", given=[d >= 2])
    room.erratum(
        "the bound needs m ≥ d − 1", given=[m >= d - 1], claim=cover + 1 <= growth, by=sauer
    )
    lemma2.states(labellings(d, m) <= growth, assumed="Cover 1965", check=counting.lemma_2).erratum(
        "the bound has no value at d = 1, and is too small for some m < d − 1",
        given=[d >= 2, m >= d - 1],
        by=[count, room],
        check=counting.lemma_2_repaired,
    )

with paper.result("Lemma 3") as lemma3:
    lemma3.given(d >= 2, eps > 0)
    least, packed = size(HALF(d), D, eps, half), packing(HALF(d), D, 2 * eps)
    S = paper.quantity("S", "the expected number of packed targets that are learned")(d, D, eps)
    p = paper.quantity("p", "the mean chance of failure on a packed target", low=0)(d, D, eps)
    eq6 = lemma3.claim(
        [p <= half, Eq(S, packed * (1 - p))],
        "(6)",
        assumed="the definitions of m in section 2, and of S",
        check=counting.successes_at_least_half,
    )
    eq7 = lemma3.claim(S >= packed / 2, "(7)", by=eq6)
    apart = lemma3.claim(
        Max(a, b) >= eps, "not close to both", given=[a >= 0, b >= 0, a + b >= 2 * eps]
    )
    eq8 = lemma3.claim(
        S <= labellings(d, least),
        "(8)",
        by=apart,
        assumed="each labelled sample gives a success on at most one packed target",
        check=counting.one_success_per_sample,
    )
    applied = lemma3.claim(
        S <= 2 * (E * least / (d - 1)) ** (d - 1), "applying Lemma 2", by=[eq8, lemma2(m=least)]
    )
    solved = lemma3.claim(
        m >= (d - 1) / E * (M / 4) ** (1 / (d - 1)),
        "solving for m",
        given=[m >= 1, M >= 1, M / 2 <= growth],
    )
    binary = lemma3.claim(
        labellings(d, m) <= 2**m,
        "at most all labellings",
        given=[m >= 1],
        assumed="each point has two labels, by the definition in section 2",
        check=counting.at_most_all_labellings,
    )
    powers = lemma3.claim(m >= v, "comparing powers of 2", given=[2**v < 2 * 2**m])
    enough = lemma3.claim(
        least >= d - 1,
        "a large packing forces m ≥ d − 1",
        given=[packed > 2 ** (d - 1)],
        by=[eq7, eq8, binary(m=least), powers(m=least, v=d - 1)],
    )
    lemma3.states(
        least >= (d - 1) / E * (packed / 4) ** (1 / (d - 1)),
        by=[eq7, applied, solved(m=least, M=packed)],
        check=counting.lemma_3,
    ).erratum(
        "it uses Lemma 2 for m < d − 1",
        given=[packed > 2 ** (d - 1)],
        by=[enough, eq7, applied, solved(m=least, M=packed)],
        check=counting.lemma_3_repaired,
    )

with paper.result("Lemma 4") as lemma4:
    lemma4.given(x >= 0, x <= pi / 4)
    lemma4.states(tan(x) <= 2 * x)
    lemma4.claim(tan(x) <= 4 / pi * x, "the sharp constant is 4/π")

with paper.result("Lemma 5") as lemma5:
    lemma5.given(d >= 2)
    lemma5.states(ball(d - 1) / ball(d) <= sqrt(d))

with paper.result("Lemma 6") as lemma6:
    lemma6.given(eps > 0, eps < half, d >= 1)
    packed = packing(HALF(d), UBALL(d), eps)
    bound = sqrt(d) / 2 * (1 / (2 * pi * eps)) ** (d - 1) - 1
    lemma6.states(packed >= bound)
    negative = lemma6.claim(bound < 0, "the bound is negative for ε ≥ 1/4", given=[eps >= quarter])
    lemma6.claim(packed >= bound, "the case ε ≥ 1/4", given=[eps >= quarter], by=negative)
    lemma6.claim(packed >= bound, "the case d = 1", given=[d <= 1])

    lemma6.given(d >= 2)
    close = paper.quantity("P", "the chance that a random halfspace is ε-close to a fixed one")
    angle = lemma6.claim(
        prose("the distance between two halfspaces is the angle between their normals, over π"),
        "distance and angle",
        assumed="geometry",
        check=sphere.distance_is_angle,
    )
    ratio, slope = ball(d - 1) / ball(d), tan(eps * pi)
    cone = lemma6.chain(close(d, eps), "the chance of being close")
    cone.le(
        "the cone",
        1 / ball(d) * Integral(ball(d - 1) * (x * slope) ** (d - 1), (x, 0, 1)),
        by=angle,
        assumed="the cone holds the sector",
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

    blemishes = paper.quantity("pairs", "the expected number of ε-close pairs among s halfspaces")
    survivors = lemma6.chain(packed, "what is left of s halfspaces", given=[s >= 0])
    survivors.ge(
        "removing blemishes",
        s - blemishes(d, eps, s),
        assumed="the probabilistic method",
        check=sphere.good_set_exists,
    )
    survivors.eq(
        "the expected number of pairs",
        s - s * (s - 1) / 2 * close(d, eps),
        assumed="symmetry, and linearity of expectation",
        check=sphere.close_pairs_expected,
    )
    survivors.ge(
        "at most s²/2 pairs", s - s**2 / (2 * sqrt(d)) * (2 * eps * pi) ** (d - 1), by=cone
    )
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

with paper.result("Definition 7") as definition7:
    definition7.given(d >= 1)
    angles = definition7.claim(
        Eq(distance(HALF(d), UBALL(d), theta / pi), theta / pi),
        "normals at every angle",
        given=[d >= 2, theta >= 0, theta <= pi],
        by=angle,
        assumed="geometry",
        check=sphere.continuous_hard_pairs,
    )
    definition7.states(
        Eq(distance(HALF(d), UBALL(d), eps), eps),
        "halfspaces have continuous hard pairs",
        given=[eps > 0, eps < 1],
        assumed="the paper calls it obvious",
        check=sphere.hard_pairs_in_one_dimension,
    ).erratum(
        "on a line the only distances are 0, 1/2 and 1", given=[d >= 2], by=angles(theta=pi * eps)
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

    theorem8.given(Eq(distance(F, D, 2 * eps), 2 * eps))
    run = (F, D, eps, m)
    b_f = paper.quantity("b_f", "the chance of failing on f, given MISS", low=0, high=1)(*run)
    b_g = paper.quantity("b_g", "the chance of failing on g, given MISS", low=0, high=1)(*run)
    miss = paper.quantity("miss", "the chance of MISS", low=0, high=1)(*run)
    failure = paper.quantity("failure", "the best learner's chance of failing on its worst target")
    one_is_bad = theorem8.claim(
        b_f + b_g >= 1,
        "one target is bad",
        assumed="the triangle inequality",
        check=two_targets.one_target_is_bad,
    )
    chance = theorem8.claim(
        Eq(miss, (1 - 2 * eps) ** m),
        "the chance of MISS",
        given=[m >= 1],
        assumed="the draws are independent",
        check=two_targets.miss_chance,
    )
    fails = theorem8.chain(failure(*run), "the chance of failure", given=[m >= 1])
    fails.ge(
        "conditioning on MISS",
        Max(b_f, b_g) * miss,
        assumed="the worse target is fixed before the draws",
        check=two_targets.failure_is_half_miss_chance,
    )
    fails.ge("the factor 1/2", half * (1 - 2 * eps) ** m, by=[one_is_bad, chance])
    least = size(F, D, eps, delta)
    learns = theorem8.claim(
        failure(F, D, eps, least) <= delta,
        "m examples suffice",
        given=[delta > 0],
        assumed="the definition of m in section 2",
        check=two_targets.least_samples_suffice,
    )
    confidence = theorem8.claim(
        least >= log(1 / delta) / (8 * eps),
        "the explicit bound",
        given=small,
        by=[fails(m=least), learns, rounded(m=least)],
    )
    theorem8.states(
        asymptotic(least, "Omega", log(1 / delta) / eps, {eps: 0, delta: 0}),
        given=[delta > 0],
        by=confidence,
    )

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
    dimension = theorem1.chain(size(HALF(d), UBALL(d), eps, half), "the d/ε term")
    dimension.ge(
        "Lemma 3", (d - 1) / E * (packed / 4) ** (1 / (d - 1)), by=[large, lemma3(D=UBALL(d))]
    )
    dimension.ge("Lemmas 3 and 6", (d - 1) / E * (bound / 4) ** (1 / (d - 1)), by=many)
    dimension.ge("with a constant", (d - 1) / (250 * eps))

    theorem1.given(delta <= quarter)
    monotone = theorem1.claim(
        least >= size(HALF(d), UBALL(d), eps, half),
        "a smaller δ needs no fewer examples",
        assumed="the definition of m in section 2",
        check=two_targets.smaller_delta_needs_more,
    )
    both = theorem1.chain(least, "the explicit bound")
    both.ge(
        "with Theorem 8",
        Max((d - 1) / (250 * eps), log(1 / delta) / (8 * eps)),
        by=[monotone, dimension, definition7(eps=2 * eps), confidence(F=HALF(d), D=UBALL(d))],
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

# Section 1 surveys the bounds, and so comes last here: (5) rests on Lemma 3.

VCdim = paper.quantity("VCdim", "the VC dimension", integer=True, low=1)

with paper.result("Bound (2)") as bound2:
    bound2.given(eps > 0, delta > 0)
    free = paper.quantity("free", "the distribution-free sample complexity")
    bound2.states(
        asymptotic(
            free(F, eps, delta), "Omega", (VCdim(F) + log(1 / delta)) / eps, {eps: 0, delta: 0}
        ),
        "(1)",
        assumed="Ehrenfeucht, Haussler, Kearns and Valiant 1989",
    )
    bound2.states(
        Eq(VCdim(HALF(d)), d),
        "the VC dimension, which gives (2)",
        given=[d >= 1],
        assumed="Cover 1965",
        check=counting.vc_dimension,
    )

with paper.result("Bound (3)") as bound3:
    bound3.given(eps > 0, delta > 0, delta < 1)
    bound3.states(
        size(F, D, eps, delta) >= lg((1 - delta) * packing(F, D, 2 * eps)),
        assumed="Benedek and Itai 1991",
        check=counting.benedek_itai,
    )

with paper.result("Bound (4)") as bound4:
    bound4.given(eps > 0, eps <= 1)
    bound4.states(
        packing(F, D, eps) <= (10 / eps) ** VCdim(F),
        assumed="Haussler 1991",
        check=counting.haussler,
    )
    bound4.claim(
        E * (v + 1) * (2 * E / eps) ** v <= (10 / eps) ** v,
        "it follows from the usual form for v ≥ 5",
        given=[v >= 5],
    )

with paper.result("The most that (3) gives") as most:
    most.given(eps > 0, eps <= half, delta > 0, delta < 1)
    most.states(
        lg((1 - delta) * packing(F, D, 2 * eps)) <= VCdim(F) * lg(5 / eps) + lg(1 - delta),
        by=bound4(eps=2 * eps),
    )

with paper.result("Bound (5)") as bound5:
    bound5.given(d >= 2, eps > 0)
    packed = packing(HALF(d), D, 2 * eps)
    bound5.states(
        size(HALF(d), D, eps, half) >= (d - 1) / E * (packed / 4) ** (1 / (d - 1)),
        by=lemma3,
        check=counting.lemma_3,
    ).erratum("it is Lemma 3", given=[packed > 2 ** (d - 1)])

with paper.result("The general bound") as general:
    general.given(eps > 0)
    least, packed, vc = size(F, D, eps, half), packing(F, D, 2 * eps), VCdim(F)
    counted = general.claim(
        packed / 2 <= Sum(binomial(least, k), (k, 0, vc)),
        "counting as in Lemma 3",
        assumed="the argument of Lemma 3, with the lemma of Sauer 1972",
        check=[counting.one_success_per_sample, counting.sauer],
    )
    binary = general.claim(
        packed / 2 <= 2**least,
        "at most all labellings",
        by=[counted, use("all_subsets", m=least, d=vc)],
    )
    sauer = general.claim(
        Sum(binomial(m, k), (k, 0, v)) <= (E * m / v) ** v,
        "Sauer's bound",
        given=[v >= 1, m >= v],
        by="sauer",
    )
    doubling = general.claim(m >= v, "comparing powers of 2", given=[2**v < 2 * 2**m])
    enough = general.claim(
        least >= vc,
        "a large packing forces m ≥ v",
        given=[packed > 2**vc],
        by=[binary, doubling(m=least, v=vc)],
    )
    solved = general.claim(
        m >= v / E * (M / 2) ** (1 / v),
        "solving for m",
        given=[v >= 1, m >= 1, M >= 1, M / 2 <= (E * m / v) ** v],
    )
    general.claim(
        v / E * (M / 2) ** (1 / v) >= c * v / (4 * E * eps),
        "where (4) is tight, the order is v/ε",
        given=[v >= 1, c > 0, M >= (c / (2 * eps)) ** v],
    )
    general.states(
        least >= vc / E * (packed / 2) ** (1 / vc),
        assumed="the paper says that the same technique proves it",
        check=counting.general_bound,
    ).erratum(
        "Sauer's bound needs m ≥ v",
        given=[packed > 2**vc],
        by=[counted, enough, sauer(m=least, v=vc), solved(m=least, v=vc, M=packed)],
        check=counting.general_bound_repaired,
    )
