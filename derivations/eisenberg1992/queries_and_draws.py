"""Chapter 2: the lower bound for learners that may both draw and query."""

from sympy import Contains, Eq, Product, Rational, log
from sympy.stats import Expectation, Probability

from introduction import lemma1
from pacproofs import (
    ForAll,
    Independent,
    Indicator,
    Mean,
    asymptotic,
    functions,
    have,
    induct,
    sets,
    use,
)
from pacproofs.learning.checks import skimming
from thesis import (
    D,
    beta,
    delta,
    eps,
    half,
    j,
    k,
    m,
    paper,
    point,
    probability,
    quarter,
    r,
    z,
)

examples = paper.quantity("examples", "the most examples that A uses", integer=True, low=0)
run, most = (eps, delta, beta), examples(eps, delta)
as_if = probability("F", "the chance that all draws are as if from D")(*run)
fooled = probability("E_given_F", "the chance of a mistake at w on the decoy, given F")(*run)
wrong = probability("wrong", "the chance of a mistake at w on the target, given F")(*run)
fails_target = probability("fails_target", "the chance of an error of ε under D′, on the target")
fails_decoy = probability("fails_decoy", "the chance of an error of ε under D′, on the decoy")


def pac_learns(beta):
    """(1.1), for the target and for the decoy that is chosen for this β."""
    return [each(eps, delta, beta) <= delta for each in (fails_target, fails_decoy)]


with paper.result("A run under D′") as model:
    model.given(eps > 0, eps < 1, delta > 0, delta < 1, beta > 0, beta < 1)
    # A run of fewer draws is padded with draws that A does not look at.
    X = functions("X", like=point, random=True)(*run, j)
    as_from_D, draws = Contains(X, functions("AS_IF", like=sets("S"))(*run)), (j, 1, most)
    F = Product(Indicator(as_from_D), draws)  # the indicator of the event F
    # errs(…, on, p) is positive if the hypothesis is wrong at p: on the target, or on the decoy.
    errs, w = functions("errs", random=True), functions("w", like=point)(*run)
    unskimmed = functions("D", like=D)(*run)

    def mistake_and_F(on):
        return Expectation(Indicator(errs(*run, on, w) > 0) * F)

    def large_error(on):
        under_D = Mean(Indicator(errs(*run, on, point) > 0), (point, unskimmed))
        return Probability((1 - eps) * under_D + eps * Indicator(errs(*run, on, w) > 0) >= eps)

    setting = model.claim(
        [
            Independent(X, draws),
            ForAll(Eq(Probability(as_from_D), 1 - eps), draws),
            Eq(as_if, Expectation(F)),
            Eq(wrong * as_if, mistake_and_F(1)),
            Eq(fooled * as_if, mistake_and_F(2)),
            Eq(fails_target(*run), large_error(1)),
            Eq(fails_decoy(*run), large_error(2)),
        ],
        "the setting",
        assumed="the definitions in section 2.1 of the draws from D′, and of the events",
        check=skimming.draws_as_if_under_d,
    )
    one_draw = model.claim(
        Eq(Probability(as_from_D), 1 - eps), "one draw", given=[j >= 1, j <= most], by=setting
    )
    first = (j, 1, k)
    each_draw = model.claim(
        Eq(Product(Probability(as_from_D), first), (1 - eps) ** k),
        "the first k draws",
        given=[k >= 0, k <= most],
        by=[one_draw, induct(k)],
    )
    chance = model.chain(Expectation(F), "the chance of F")
    chance.eq("independence", Product(Probability(as_from_D), draws), by=setting)
    chance.eq("each draw", (1 - eps) ** most, by=each_draw(k=most))
    on_target = model.claim(
        mistake_and_F(1) <= large_error(1),
        "a mistake at w costs ε",
        check=skimming.mistake_costs_epsilon,
    )
    on_decoy = model.claim(mistake_and_F(2) <= large_error(2), "so it does on the decoy")
    independence = model.states(as_if >= (1 - eps) ** most, "the draws", by=[setting, chance])
    costs = model.claim(
        [wrong * as_if <= fails_target(*run), fooled * as_if <= fails_decoy(*run)],
        "the mistakes",
        by=[setting, on_target, on_decoy],
    )

with paper.result("Theorem 1") as theorem1:
    theorem1.given(eps > 0, eps < 1)
    # r is the mass or the error under D, and z is 1 for a mistake at w and 0 for none.
    unit = [r >= 0, r <= 1]
    theorem1.claim("eps <= (1 - eps)*r + eps <= 1", "the distribution D′", given=unit)
    error = (1 - eps) * r + eps * z
    theorem1.claim(
        Eq(z, 1), "equivalent to a mistake at w", given=[*unit, z >= 0, z <= 1, error >= eps]
    ).erratum("a mistake at w implies error ε, but not conversely", claim=error >= eps * z)
    theorem1.claim((1 - eps) ** k > (1 - eps) ** m, "fewer draws", given=[k >= 0, k < m])

    theorem1.given(delta > 0, delta < 1)
    theorem1.states(
        asymptotic(most, "Omega", log(1 / delta) / eps, {eps: 0, delta: 0}),
        given=pac_learns(half),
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
        "the two sides are equal", claim=Eq(first, closing), may_be_ocr=True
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

    theorem1.given(pac_learns(beta))
    draws = theorem1.claim(
        as_if >= (1 - eps) ** most,
        "the chance of F",
        by=independence,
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
        by=costs,
        check=skimming.both_targets_bound,
    )
    eq21 = theorem1.claim(
        fooled >= rest, "(2.1)", by=[draws, alike, learns], check=skimming.equation_2_1
    )
    eq21.erratum(
        "the guarantee under D′ is not conditional on F, so δ becomes δ/Pr(F)",
        claim=fooled >= 1 - delta / as_if - beta,
    )
    argument, allowed = [draws, eq21, learns], (1 - beta) * (1 - eps) ** most <= 2 * delta
    theorem1.claim(most >= closing, "the closing bound", by=argument).erratum(
        "it rests on (2.1) as printed",
        claim=most >= repaired,
        by=[*argument, have(allowed), solved(m=most)],
    )
    both = theorem1.claim(allowed, "both targets", by=argument)
    theorem1.claim(
        most >= log(1 / delta) / (3 * eps),
        "the explicit bound",
        given=[eps <= half, delta <= Rational(1, 16), beta <= half],
        by=[both, rounded(m=most)],
    )
