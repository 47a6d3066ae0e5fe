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
most = examples(eps, delta)
chance_of_F = probability("F", "the chance that all draws are as if from D")
on_decoy = probability("E_given_F", "the chance of a mistake at w on the decoy, given F")
on_target = probability("wrong", "the chance of a mistake at w on the target, given F")
fails_target = probability("fails_target", "the chance of an error of ε under D′, on the target")
fails_decoy = probability("fails_decoy", "the chance of an error of ε under D′, on the decoy")
# errs(…, on, p) is positive if the hypothesis is wrong at p: on the target, or on the decoy.
errs, X = functions("errs", random=True), functions("X", like=point, random=True)
w, unskimmed, AS_IF = (
    functions("w", like=point),
    functions("D", like=D),
    functions("AS_IF", like=sets("S")),
)
draws = (j, 1, most)  # A run of fewer draws is padded with draws that A does not look at.


def as_from_D(*run):
    return Contains(X(*run, j), AS_IF(*run))


def F(*run):
    """The indicator of the event F."""
    return Product(Indicator(as_from_D(*run)), draws)


def mistake_and_F(on, *run):
    return Expectation(Indicator(errs(*run, on, w(*run)) > 0) * F(*run))


def large_error(on, *run):
    under_D = Mean(Indicator(errs(*run, on, point) > 0), (point, unskimmed(*run)))
    return Probability((1 - eps) * under_D + eps * Indicator(errs(*run, on, w(*run)) > 0) >= eps)


def drawn(*run):
    """A draws independent examples from D′."""
    return [
        Independent(X(*run, j), draws),
        ForAll(Eq(Probability(as_from_D(*run)), 1 - eps), draws),
    ]


def names(*run):
    """For five chances."""
    return [
        Eq(chance_of_F(*run), Expectation(F(*run))),
        Eq(on_target(*run) * chance_of_F(*run), mistake_and_F(1, *run)),
        Eq(on_decoy(*run) * chance_of_F(*run), mistake_and_F(2, *run)),
        Eq(fails_target(*run), large_error(1, *run)),
        Eq(fails_decoy(*run), large_error(2, *run)),
    ]


def known_of(*run):
    """What is shown below of any A that pac-learns the target and the decoy."""
    as_if = chance_of_F(*run)
    return [
        as_if >= (1 - eps) ** most,
        on_target(*run) * as_if <= delta,
        on_decoy(*run) * as_if <= delta,
    ]


run = (eps, delta, beta)
as_if, fooled, wrong = chance_of_F(*run), on_decoy(*run), on_target(*run)

with paper.result("A run under D′") as model:
    model.given(eps > 0, eps < 1, delta > 0, delta < 1, beta > 0, beta < 1)
    chance = model.chain(Expectation(F(*run)), "the chance of F", given=drawn(*run))
    chance.eq("independence", Product(Probability(as_from_D(*run)), draws))
    chance.eq("each draw", (1 - eps) ** most, check=skimming.draws_as_if_under_d)
    target = model.claim(
        mistake_and_F(1, *run) <= large_error(1, *run),
        "a mistake at w costs ε",
        check=skimming.mistake_costs_epsilon,
    )
    decoy = model.claim(mistake_and_F(2, *run) <= large_error(2, *run), "so it does on the decoy")
    model.states(
        Expectation(F(*run)) >= (1 - eps) ** most, "the draws", given=drawn(*run), by=chance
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
        given=known_of(eps, delta, half),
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

    known, allowed = known_of(*run), (1 - beta) * (1 - eps) ** most <= 2 * delta
    theorem1.claim(most >= closing, "the closing bound", given=allowed).erratum(
        "it rests on (2.1) as printed", claim=most >= repaired, by=solved(m=most)
    )
    alike = theorem1.claim(
        fooled >= 1 - wrong - beta,
        "the two runs look alike",
        by=lemma1,
        assumed="A cannot tell the targets apart unless it sees where they differ",
        check=skimming.runs_look_alike,
    )
    eq21 = theorem1.claim(
        fooled >= rest, "(2.1)", given=known, by=alike, check=skimming.equation_2_1
    )
    eq21.erratum(
        "the guarantee under D′ is not conditional on F, so δ becomes δ/Pr(F)",
        claim=fooled >= 1 - delta / as_if - beta,
    )
    both = theorem1.claim(allowed, "both targets", given=known, by=eq21)

    theorem1.given(eps <= half, delta <= Rational(1, 16), beta <= half)
    bound = most >= log(1 / delta) / (3 * eps)
    explicit = theorem1.claim(bound, "the explicit bound", given=known, by=[both, rounded(m=most)])

    first, *others = names(*run)
    likely = theorem1.claim(known[0], "the chance of F", given=[*drawn(*run), first], by=model)
    theorem1.given(others, fails_target(*run) <= delta, fails_decoy(*run) <= delta)
    learns = theorem1.claim(
        known[1:],
        "A pac-learns both targets under D′",
        by=[target, decoy],
        check=skimming.both_targets_bound,
    )
    theorem1.states(
        bound, "for any learner", given=[*drawn(*run), first], by=[likely, learns, explicit]
    )
