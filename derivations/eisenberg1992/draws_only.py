"""Section 3.1: the lower bound for learners that only draw examples."""

from sympy import Eq, Implies, Max, Ne, Product, log
from sympy.stats import Expectation, Probability

from introduction import threshold
from pacproofs import (
    ForAll,
    Independent,
    Indicator,
    Mean,
    Surely,
    elements,
    functions,
    split,
)
from pacproofs.learning.checks import (
    density,
    two_targets,
)
from thesis import D, a, b, delta, eps, half, j, m, paper, point, probability, quarter, t, u, x

b_1 = probability("b_1", "the chance that B fails on c*")
b_2 = probability("b_2", "the chance that B fails on c")
failure = probability("failure", "the chance that B fails on its worse target")
label = paper.quantity("label", "what a concept says of a point", integer=True, low=0, high=1)
smooth = functions("smooth_D", like=D)(eps)
target, other = (each(eps) for each in functions("c_star c", like=point))
example, output = functions("example output", like=point, random=True)


def distance(one, another):
    return Mean(Indicator(Ne(label(one, point), label(another, point))), (point, smooth))


outside = Eq(label(target, example(eps, j)), label(other, example(eps, j)))


needs = paper.quantity("draws", "the examples that B draws", integer=True, low=0)(eps, delta)
draws, on_target, on_other = (j, 1, needs), output(eps, delta, target), output(eps, delta, other)
miss = Product(Indicator(outside), draws)  # the indicator that B sees no point of S
bad_1, bad_2 = distance(on_target, target) >= eps, distance(on_other, other) >= eps

# The targets are 2ε apart. B draws independent examples from D, and depends on those alone.
apart = Eq(distance(target, other), 2 * eps)
each_draw = Eq(Probability(outside), 1 - distance(target, other))
drawn = [Independent(example(eps, j), draws), ForAll(each_draw, draws)]
learner = Surely(Implies(miss > 0, Eq(on_target, on_other)))
names = [Eq(b_1(eps, needs), Probability(bad_1)), Eq(b_2(eps, needs), Probability(bad_2))]


def worse(m):
    return Eq(failure(eps, m), Max(b_1(eps, m), b_2(eps, m)))


def one_fails(m):
    """What a run of B is shown to give."""
    return b_1(eps, m) + b_2(eps, m) >= (1 - 2 * eps) ** m


with paper.result("A run of B") as model:
    model.given(eps > 0, eps < 0.39841)
    bad_targets = Indicator(bad_1) + Indicator(bad_2)
    linear = model.claim(
        Eq(Probability(bad_1) + Probability(bad_2), Expectation(bad_targets)), "linearity"
    )
    model.given(apart)
    missed = model.chain(Expectation(miss), "the chance of missing S", given=drawn)
    missed.eq("independence", Product(Probability(outside), draws))
    missed.eq("each draw", (1 - 2 * eps) ** needs, check=two_targets.miss_chance)
    h = elements("h")
    eq31 = model.claim(
        distance(h, target) + distance(h, other) >= distance(target, other),
        "(3.1)",
        check=two_targets.triangle_inequality,
    )

    model.given(learner)
    same = model.claim(
        Implies(miss > 0, Eq(distance(on_target, other), distance(on_other, other))),
        "the runs are alike",
    )
    far = model.claim(
        Implies(miss > 0, distance(on_target, target) + distance(on_other, other) >= 2 * eps),
        "the two errors, if S is missed",
        by=[eq31(h=on_target), same],
    )
    on_one_run = model.claim(
        bad_targets >= miss,
        "if S is missed, one target is bad",
        by=[far, split(miss > 0)],
        check=two_targets.one_target_is_bad,
    )
    one_is_bad = model.claim(
        Expectation(bad_targets) >= Expectation(miss), "over all runs", by=on_one_run
    )
    model.states(one_fails(needs), given=[*drawn, *names], by=[linear, one_is_bad, missed])

with paper.result("Theorem 2") as theorem2:
    theorem2.given(eps > 0, eps < 0.39841)
    # u is the error outside S, and x the share of S on which the hypothesis agrees with c*.
    theorem2.claim(
        u + 2 * eps * x >= u + 2 * eps * (1 - x), "(3.2)", given=[u >= 0, x >= half, x <= 1]
    )
    theorem2.claim(b >= t / 2, "(3.3)", given=[a >= 0, t >= 0, a + b >= t, b >= a])
    theorem2.claim(
        b >= eps, "(3.5)", given=[b >= t / 2, Eq(t, 2 * eps)], check=density.all_error_rates
    )

    fails = theorem2.claim(
        failure(eps, m) >= (1 - 2 * eps) ** m,
        "the chance of failure",
        given=[m >= 0, one_fails(m), worse(m)],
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
    theorem2.given(failure(eps, needs) <= delta)  # B pac-learns
    known = [one_fails(needs), worse(needs)]
    theorem2.claim(
        needs >= log(1 / (2 * delta)) / (4 * eps),
        "a bound for every δ",
        given=[*known, eps <= 0.398406],
        by=[fails(m=needs), every(m=needs)],
        check=two_targets.theorem_2_repaired,
    )
    printed = theorem2.states(
        needs > log(1 / delta) / (4 * eps),
        given=known,
        by=[fails(m=needs)],
        check=two_targets.theorem_2_for_every_delta,
    )
    printed.erratum(
        "for δ near 1 a guess succeeds with no examples",
        given=small,
        by=[fails(m=needs), solved(m=needs)],
    )
    theorem2.given(apart, drawn, learner, names)
    shown = theorem2.claim(one_fails(needs), "a run of B", by=model)
    theorem2.states(
        needs > log(1 / delta) / (4 * eps),
        "the repair, for any learner",
        given=[worse(needs), *small],
        by=[shown, printed],
    )
