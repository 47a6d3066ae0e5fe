"""Eisenberg (1992): the sample complexity of pac-learning with random and chosen examples.

Each step stands as it is printed, under the name of its place in the thesis. An erratum records
what fails, and its repair. Steps that the thesis leaves to the reader are filled in.
"""

from sympy import (
    Abs,
    Eq,
    Max,
    Rational,
    Sum,
    binomial,
    ceiling,
    cos,
    factorial,
    floor,
    log,
    oo,
    sqrt,
)

from pacproofs import Paper, asymptotic, integers, prose, reals, split, use
from pacproofs.learning.checks import density, segments, simplex, skimming, two_targets

paper = Paper(
    "Eisenberg 1992",
    title="On the sample complexity of pac-learning using random and chosen examples",
    notes=(
        "The formulas were read from OCR text, not from the scans.",
        "Left implicit in the thesis, and stated here: 0 < ε < 1, s ≥ 1, and whole query counts.",
        "In Theorem 1, m is the most examples of any run under any distribution, as in the proof. "
        "That the bound holds for each single distribution is not established.",
        "The lower bound of Theorem 3 is read for learners that only make queries. With random "
        "draws as well, a number of examples that does not grow with s suffices.",
        "Section 1.4.1: rectangles that grow to a closed target miss part of its boundary. "
        "Rectangles that shrink to it show that the class is dense in itself.",
        "Section 2.2 compares two lower bounds. That queries save at most a constant factor needs "
        "a matching upper bound as well.",
    ),
)

eps, delta, beta, s, alpha, w = reals("epsilon delta beta s alpha w")
a, b, r, t, u, x, theta = reals("a b r t u x theta")
i, k, ell, m, n, q, z = integers("i k l m n q z")
half, quarter = Rational(1, 2), Rational(1, 4)


def lg(value):
    return log(value, 2)


def probability(name, description):
    return paper.quantity(name, description, low=0, high=1)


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
    sees = probability("sees", "the chance that A sees an example in S")
    P = probability("P", "the chance that A sees exactly i examples in S")
    mu = paper.quantity("mu", "the expected number of examples that A sees in S")
    dense = lemma1.claim(
        mu(beta) < beta,
        "μ(S) can be made small",
        assumed="Definition 1, if A sees finitely many examples on average",
        check=density.segments_are_dense,
    )
    expectation = lemma1.claim(
        Eq(mu(beta), Sum(i * P(beta, i), (i, 1, oo))),
        "(1.2)",
        assumed="the definition (1.2) of μ",
        check=density.seen_at_most_expected,
    )
    seen = lemma1.chain(sees(beta), "the chance is at most the expectation")
    seen.eq(
        "by the number seen",
        Sum(P(beta, i), (i, 1, oo)),
        assumed="the events are disjoint",
        check=density.seen_at_most_expected,
    )
    seen.le("term by term", Sum(i * P(beta, i), (i, 1, oo)))
    seen.eq("the expectation", mu(beta), by=expectation)
    lemma1.states(sees(beta) < beta, by=[seen, dense])

with paper.result("Theorem 1") as theorem1:
    theorem1.given(eps > 0, eps < 1)
    # r is the mass or the error under D, and z is 1 for a mistake at w and 0 for none.
    unit = [r >= 0, r <= 1]
    theorem1.claim("eps <= (1 - eps)*r + eps <= 1", "the distribution D′", given=unit)
    error = (1 - eps) * r + eps * z
    theorem1.claim(
        Eq(z, 1), "equivalent to a mistake at w", given=[*unit, z >= 0, z <= 1, error >= eps]
    ).erratum("a mistake at w implies error ε, but not conversely", claim=error >= eps * z)
    fewer = theorem1.claim((1 - eps) ** k > (1 - eps) ** m, "fewer draws", given=[k >= 0, k < m])

    theorem1.given(delta > 0, delta < 1)
    examples = paper.quantity("examples", "the most examples that A uses", integer=True, low=0)
    most = examples(eps, delta)
    theorem1.states(
        asymptotic(most, "Omega", log(1 / delta) / eps, {eps: 0, delta: 0}),
        by=use("the explicit bound", beta=half),
    )

    theorem1.given(beta > 0, beta < 1)
    rest, few = 1 - delta - beta, [m >= 0, (1 - eps) ** m > delta / (1 - delta - beta)]
    logs = theorem1.claim(m * log(1 - eps) > log(delta) - log(rest), "taking logs", given=few)
    logs.erratum("it needs δ + β < 1, which holds in the limit", given=[delta + beta < 1])

    theorem1.given(delta + beta < 1)
    closing = -1 / log(1 - eps) * (log(1 / delta) + log(rest))
    product = theorem1.chain(rest * (1 - eps) ** m, "Pr(EF) > δ, granted (2.1)", given=few)
    product.gt("m is small", rest * (delta / rest))
    product.eq("cancelling", delta)
    solving = theorem1.chain(m, "solving for m", given=few)
    first = 1 / log(1 - eps) * (log(delta) - log(rest))
    solving.lt("the first line", first, by=logs)
    solving.lt("the second line", closing).erratum(
        "the two sides are equal (possibly OCR damage)", claim=Eq(first, closing)
    )
    theorem1.claim(few[1], "the converse, which the proof needs", given=[m >= 0, m < closing])
    theorem1.claim(
        closing >= log(1 / delta) / (3 * eps),
        "the order of the closing bound",
        given=[eps <= half, delta <= quarter, beta <= quarter],
    )
    budget = [m >= 0, (1 - beta) * (1 - eps) ** m <= 2 * delta]
    repaired = log((1 - beta) / (2 * delta)) / -log(1 - eps)
    solved = theorem1.claim(m >= repaired, "solving with both targets", given=budget)
    rounded = theorem1.claim(
        m >= log(1 / delta) / (3 * eps),
        "with a constant",
        given=[*budget, eps <= half, delta <= Rational(1, 16), beta <= half],
        by=solved,
    )

    run = (eps, delta, beta)
    as_if = probability("F", "the chance that all draws are as if from D")(*run)
    fooled = probability("E_given_F", "the chance of a mistake at w on the decoy, given F")(*run)
    wrong = probability("wrong", "the chance of a mistake at w on the target, given F")(*run)
    draws = theorem1.claim(
        as_if >= (1 - eps) ** most,
        "the chance of F",
        by=fewer,
        assumed="the draws are independent",
        check=skimming.draws_as_if_under_d,
    )
    alike = theorem1.claim(
        fooled >= 1 - wrong - beta,
        "the two runs look alike",
        by=lemma1,
        assumed="A cannot tell the targets apart unless it sees where they differ",
        check=skimming.runs_look_alike,
    )
    learns = theorem1.claim(
        [wrong * as_if <= delta, fooled * as_if <= delta],
        "A pac-learns both targets under D′",
        assumed="(1.1), since a mistake at w costs ε",
        check=[skimming.mistake_costs_epsilon, skimming.both_targets_bound],
    )
    eq21 = theorem1.claim(
        fooled >= rest, "(2.1)", by=[draws, alike, learns], check=skimming.equation_2_1
    )
    eq21.erratum(
        "the guarantee under D′ is not conditional on F, so δ becomes δ/Pr(F)",
        claim=fooled >= 1 - delta / as_if - beta,
    )
    both = theorem1.claim(
        (1 - beta) * (1 - eps) ** most <= 2 * delta, "both targets", by=[draws, eq21, learns]
    )
    theorem1.claim(most >= closing, "the closing bound", by=both).erratum(
        "it rests on (2.1) as printed", claim=most >= repaired, by=[both, solved(m=most)]
    )
    theorem1.claim(
        most >= log(1 / delta) / (3 * eps),
        "the explicit bound",
        given=[eps <= half, delta <= Rational(1, 16), beta <= half],
        by=[both, rounded(m=most)],
    )

with paper.result("Theorem 2") as theorem2:
    theorem2.given(eps > 0, eps < 0.39841)
    # u is the error outside S, and x the share of S on which the hypothesis agrees with c*.
    farther = theorem2.claim(
        u + 2 * eps * x >= u + 2 * eps * (1 - x), "(3.2)", given=[u >= 0, x >= half, x <= 1]
    )
    eq33 = theorem2.claim(b >= t / 2, "(3.3)", given=[a >= 0, t >= 0, a + b >= t, b >= a])
    near = probability("near", "the distance from the hypothesis to the nearer target")(eps)
    far = probability("far", "the distance from the hypothesis to the farther target")(eps)
    eq31 = theorem2.claim(
        [near + far >= 2 * eps, far >= near],
        "(3.1), (3.4) and (3.5)",
        by=farther,
        assumed="the class has all error rates, and d_D is a pseudometric",
        check=[density.all_error_rates, two_targets.triangle_inequality],
    )
    errs = theorem2.claim(far >= eps, "error at least ε", by=[eq31, eq33(a=near, b=far, t=2 * eps)])

    b_1 = probability("b_1", "the chance of failing on c*, given that S is missed")(eps, m)
    b_2 = probability("b_2", "the chance of failing on c, given that S is missed")(eps, m)
    failure = probability("failure", "the chance that B fails on its worse target")
    missed = theorem2.claim(
        [b_1 + b_2 >= 1, failure(eps, m) >= Max(b_1, b_2) * (1 - 2 * eps) ** m],
        "if S is missed, one target is bad",
        given=[m >= 0],
        by=errs,
        assumed="the draws are independent, and the target is fixed before them",
        check=[two_targets.one_target_is_bad, two_targets.miss_chance],
    )
    fails = theorem2.claim(
        failure(eps, m) >= (1 - 2 * eps) ** m,
        "the chance of failure",
        given=[m >= 0],
        by=missed,
        check=two_targets.failure_is_miss_chance,
    )
    fails.erratum(
        "the factor 1/2 is missing: the adversary may not choose the target after the run",
        claim=failure(eps, m) >= (1 - 2 * eps) ** m / 2,
        check=two_targets.failure_is_half_miss_chance,
    )

    theorem2.given(delta > 0, delta < 1)
    theorem2.claim(
        m > log(1 / delta) / (4 * eps),
        "solving for m",
        given=[m >= 0, (1 - 2 * eps) ** m <= delta],
        by=threshold,
    ).erratum("it uses the rounded threshold", given=[eps <= 0.398406])
    halved, small = [m >= 0, (1 - 2 * eps) ** m / 2 <= delta], [eps <= quarter, delta <= 0.1]
    every = theorem2.claim(
        m >= log(1 / (2 * delta)) / (4 * eps),
        "solving for every δ",
        given=[*halved, eps <= 0.398406],
    )
    solved = theorem2.claim(
        m > log(1 / delta) / (4 * eps), "solving with the factor 1/2", given=halved + small
    )
    needs = paper.quantity("draws", "the examples that B draws", integer=True, low=0)(eps, delta)
    learns = theorem2.claim(
        failure(eps, needs) <= delta,
        "B pac-learns",
        assumed="(1.1)",
        check=two_targets.least_samples_suffice,
    )
    theorem2.claim(
        needs >= log(1 / (2 * delta)) / (4 * eps),
        "a bound for every δ",
        given=[eps <= 0.398406],
        by=[fails(m=needs), learns, every(m=needs)],
        check=two_targets.theorem_2_repaired,
    )
    theorem2.states(
        needs > log(1 / delta) / (4 * eps),
        by=[fails(m=needs), learns],
        check=two_targets.theorem_2_for_every_delta,
    ).erratum(
        "for δ near 1 a guess succeeds with no examples",
        given=small,
        by=[fails(m=needs), learns, solved(m=needs)],
    )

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

with paper.result("The simplex") as shape:
    shape.given(n >= 1)
    H = paper.quantity("H", "the height of the regular simplex with unit edges")
    V = paper.quantity("V", "its volume")
    S = paper.quantity("S", "its surface area")
    height = shape.recurrence(
        Eq(H(1), 1),
        Eq(H(n + 1), sqrt(1 - (H(n) * n / (n + 1)) ** 2)),
        closed=sqrt((n + 1) / (2 * n)),
        assumed="geometry",
        check=simplex.heights,
    )
    volume = shape.recurrence(
        Eq(V(0), 1),
        Eq(V(n), V(n - 1) * H(n) / n),
        closed=sqrt((n + 1) / 2**n) / factorial(n),
        by=height,
        assumed="geometry",
        check=simplex.volumes,
    )
    faces = shape.claim(
        Eq(S(n), (n + 1) * V(n - 1)), "n + 1 faces", assumed="geometry", check=simplex.surface_areas
    )
    area = (n + 1) * sqrt(n / 2 ** (n - 1)) / factorial(n - 1)
    surface = shape.claim(Eq(S(n), area), "the surface area", by=[faces, volume(n=n - 1)])

with paper.result("Section 3.2.2") as edges:
    edges.given(n >= 1)
    edges.claim(
        Eq(binomial(n + 2, 2) - binomial(n + 1, 2), binomial(n + 3, 2) - binomial(n + 2, 2)),
        "the number of edges is linear",
    ).erratum("it is quadratic", claim="n^2/2 < binomial(n + 1, 2) <= n^2")
    corners = [k >= 1, ell >= 1, Eq(k + ell, n + 1)]
    edges.given(*corners)
    edges.claim(
        Eq(binomial(n + 1, 2) - binomial(k, 2) - binomial(ell, 2), k * ell), "kl mixed edges"
    )
    edges.claim(k * ell >= n, "kl ≥ n")
    few_edges = edges.claim(k * ell <= n**2, "kl ≤ n²")

with paper.result("Section 3.2.2.2") as widths:
    widths.given(n >= 1)
    excess = lg(sqrt(n / 2 ** (n - 1)) * (n + 1) / factorial(n - 1))
    constant = widths.claim(excess < 1.6, "the constant for all n", by=split(n > 3))
    widths.claim(excess <= lg(3), "the sharp constant is lg 3")
    widths.claim(excess < 0, "negative for n > 3", given=[n > 3])
    two = widths.claim(Eq(lg(4), 2), "lg 4")

    widths.given(s >= 1, eps > 0, eps < 1)
    factor = sqrt(2 ** (n - 1) / n) * factorial(n - 1) / (n + 1)
    eq36, eq37 = s * (2 * w * S(n)) < eps, w < eps / s * half * factor
    widths.claim(eq37, "(3.6) gives (3.7)", given=[w > 0, eq36], by=surface)
    suffices = widths.claim(eq36, "(3.7) gives (3.6)", given=[w > 0, eq37], by=surface)
    width = widths.define("width", eps / s * quarter * factor)
    widths.claim(Eq(half * (eps / s * half * factor), width), "the choice of width")
    depth = widths.chain(lg(1 / width), "lg(1/width) < lg(s/ε) + 4")
    expanded = depth.eq("expanding", lg(s / eps) + lg(4) + excess)
    bounded = depth.lt("the constants", lg(s / eps) + 3.6, by=[constant, two])
    depth.lt("rounding up", lg(s / eps) + 4)

with paper.result("Theorem 4") as theorem4:
    # The pancake reaches w to each side of the target; a and b are signed distances from that.
    ends = theorem4.claim(
        Abs(t * cos(theta)) <= w, "the ends lie in the pancake", given="0 <= t <= w"
    )
    hull = theorem4.claim(
        Abs(t * a + (1 - t) * b) <= w,
        "so does their hull",
        given=[t >= 0, t <= 1, Abs(a) <= w, Abs(b) <= w],
    )
    inside = theorem4.claim(
        prose("a consistent hypothesis is wrong only in the hull of the ends of the cut-intervals"),
        "errors lie in the hull",
        assumed="geometry",
        check=[simplex.cut_edges_are_mixed, simplex.disagreement_in_hull],
    )

    theorem4.given(n >= 1, s >= 1, eps > 0, eps < 1)
    task = (n, s, eps)
    error = paper.quantity("error", "the largest error of a consistent hypothesis")(*task)
    pancake = paper.quantity("pancake", "the volume of the pancake")(*task)
    cut = paper.quantity("section", "the largest cross section of the simplex")(n)
    correct = theorem4.chain(error, "the error is less than ε")
    correct.le(
        "smoothness",
        s * pancake,
        by=[inside, ends, hull],
        assumed="Definition 2",
        check=[simplex.disagreement_in_slab, simplex.consistent_hypotheses_err_little],
    )
    correct.le(
        "the pancake's volume",
        s * (2 * width * cut),
        assumed="geometry",
        check=simplex.slab_within_thickness_times_section,
    )
    correct.le(
        "no section exceeds the surface",
        s * (2 * width * S(n)),
        assumed="geometry",
        check=simplex.section_within_surface,
    )
    correct.lt("(3.6)", eps, by=suffices(w=width))

    allowed, per_edge = n**2 * (lg(s / eps) + 4), ceiling(lg(1 / width))
    edge = theorem4.claim(per_edge <= lg(s / eps) + 4, "queries on one edge", by=depth)
    edge.erratum(
        "the number of queries is rounded up",
        claim=per_edge < lg(s / eps) + 4.6,
        by=[expanded, bounded],
    )
    theorem4.claim(
        k * ell * (lg(s / eps) + 4) <= allowed, "queries on all edges", given=corners, by=few_edges
    )
    # Here t stands for lg(s/ε), and u for the queries on an edge, or the bits of precision.
    room = theorem4.claim(
        n + 1 + k * ell * Max(0, u) <= n**2 * (t + 4),
        "room for the corners",
        given=[*corners, n >= 2, t >= 0, u < t + 4.6],
    )
    total = theorem4.claim(
        n + 1 + k * ell * Max(0, per_edge) <= allowed, "all queries", given=corners
    )
    total.erratum(
        "the n + 1 queries at the corners are not counted",
        given=[n >= 2],
        by=[edge, room(u=per_edge, t=lg(s / eps))],
    )
    sizes = [k >= 1, ell >= 1, k * ell <= n**2, u < lg(s / eps) + 4]
    cost = theorem4.chain((2 * k * ell) ** 3.5 * Max(1, u), "the cost", given=sizes)
    cost.le("kl ≤ n²", (2 * n**2) ** 3.5 * Max(1, u))
    cost.le("the precision", (2 * n**2) ** 3.5 * (lg(s / eps) + 4))
    cost.le("lg(1/width) is O(s/ε)", 46 * n**7 * s / eps)

    queries = paper.quantity("queries", "the fewest queries that suffice", integer=True)(*task)
    time = paper.quantity("time", "the time of the linear program, up to a constant", low=0)(*task)
    plus = paper.quantity("plus", "the positive corners of the worst target", integer=True)(*task)
    minus = n + 1 - plus
    algorithm = theorem4.claim(
        [plus >= 1, plus <= n, queries <= n + 1 + plus * minus * Max(0, per_edge)],
        "the algorithm",
        by=correct,
        assumed="it queries the corners, and then bisects each mixed edge",
        check=simplex.queries_counted,
    )
    high = theorem4.claim(
        queries <= allowed, "the case n ≥ 2", given=[n >= 2], by=[algorithm, total(k=plus, l=minus)]
    )
    segment = theorem4.claim(
        queries <= fewest + 2,
        "a segment",
        given=[n <= 1],
        assumed="section 3.2.1, after a query at each end",
        check=segments.midpoint_learner_succeeds,
    )
    low = theorem4.claim(queries <= allowed, "the case n = 1", given=[n <= 1], by=[segment, upper])
    theorem4.states(queries <= allowed, "number of queries", by=[high, low])

    program = theorem4.claim(
        time <= (2 * plus * minus) ** 3.5 * Max(1, lg(1 / width)),
        "linear programming",
        assumed="the cost that section 3.2.2.4 quotes, with at least one bit of precision",
    )
    explicit = theorem4.claim(
        time <= 46 * n**7 * s / eps,
        "the explicit time",
        by=[
            algorithm,
            program,
            depth,
            few_edges(k=plus, l=minus),
            cost(k=plus, l=minus, u=lg(1 / width)),
        ],
    )
    theorem4.states(
        asymptotic(time, "O", n**7 * s / eps, {n: oo, eps: 0}), "running time", by=explicit
    )
