"""Section 3.2.2: learning a hyperplane in a simplex by bisecting its edges."""

from sympy import Abs, Contains, Eq, Max, ceiling, cos, factorial, oo, sqrt

from pacproofs import ForAll, Indicator, Mean, asymptotic, functions, sets, split
from pacproofs.learning.checks import segments, simplex
from segment import fewest, upper
from shape import S, corners, few_edges, surface
from thesis import D, a, b, ell, eps, half, k, lg, n, paper, point, quarter, s, t, theta, u, w


def within(region):
    return Contains(point, region)


def weight(region):
    return Mean(Indicator(within(region)), (point, D))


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

    theorem4.given(n >= 1, s >= 1, eps > 0, eps < 1)
    task, region = (n, s, eps), sets("R")
    # WRONG is where the worst consistent hypothesis differs from the target.
    wrong, pancake = (each(*task) for each in functions("WRONG PANCAKE", like=region))
    inside = theorem4.claim(
        ForAll(within(pancake), (point, wrong)),
        "errors lie in the hull, and so in the pancake",
        by=[ends, hull],
        assumed="geometry",
        check=[
            simplex.cut_edges_are_mixed,
            simplex.disagreement_in_hull,
            simplex.disagreement_in_slab,
        ],
    )
    volume = paper.quantity("volume", "the volume of a part of the simplex")
    cut = paper.quantity("section", "the largest cross section of the simplex")(n)
    smooth = ForAll(weight(region) <= s * volume(region), region)
    correct = theorem4.chain(weight(wrong), "the error is less than ε", given=smooth)
    correct.le("a part of the pancake", weight(pancake), by=inside)
    correct.le("smoothness", s * volume(pancake), check=simplex.consistent_hypotheses_err_little)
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

    theorem4.given(corners)
    needed = paper.quantity(
        "queries", "the fewest that suffice, for k positive and l negative corners", integer=True
    )
    queries = needed(*task, k, ell)
    algorithm = theorem4.claim(
        queries <= n + 1 + k * ell * Max(0, per_edge),
        "the algorithm",
        given=smooth,
        by=correct,
        assumed="it queries the corners, and then bisects each mixed edge",
        check=simplex.queries_counted,
    )
    high = theorem4.claim(
        queries <= allowed,
        "the case n ≥ 2",
        given=[n >= 2, smooth],
        by=[algorithm, total],
    )
    segment = theorem4.claim(
        queries <= fewest + 2,
        "a segment",
        given=[n <= 1],
        assumed="section 3.2.1, after a query at each end",
        check=segments.midpoint_learner_succeeds,
    )
    low = theorem4.claim(queries <= allowed, "the case n = 1", given=[n <= 1], by=[segment, upper])
    theorem4.states(queries <= allowed, "number of queries", given=smooth, by=[high, low])

    solving = paper.quantity("time", "the time of the linear program, up to a constant", low=0)
    time = solving(*task, k, ell)
    program = theorem4.claim(
        time <= (2 * k * ell) ** 3.5 * Max(1, lg(1 / width)),
        "linear programming",
        assumed="the cost that section 3.2.2.4 quotes, with at least one bit of precision",
    )
    explicit = theorem4.claim(
        time <= 46 * n**7 * s / eps,
        "the explicit time",
        by=[program, depth, few_edges, cost(u=lg(1 / width))],
    )
    theorem4.states(
        asymptotic(time, "O", n**7 * s / eps, {n: oo, eps: 0}), "running time", by=explicit
    )
