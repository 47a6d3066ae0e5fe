"""The exact finite models of the lower bounds."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from random import Random

from pacproofs.learning import skimming, two_targets
from pacproofs.learning.certified import at_most, ball
from pacproofs.learning.experiments.experiment import (
    Chart,
    Experiment,
    Option,
    Row,
    Rows,
    each,
    number,
)
from pacproofs.learning.finite import draws_to_hit
from pacproofs.learning.parameters import Number, ParameterError, chance

THRESHOLD = 0.398406
"""Up to this epsilon, 1/(4 epsilon) <= -1/ln(1 - 2 epsilon)."""
LEAST_GUESSING_EPSILON = Fraction(1, 10_000)


def _skimming(_: Random, epsilon: Number, delta: Sequence[Number], beta: Number) -> Rows:
    eps, peek = chance("epsilon", epsilon), chance("beta", beta)

    def row(case: tuple[Fraction, str]) -> Row:
        allowed, name = case
        m, mistake = draws_to_hit(eps, allowed), None
        if learner := skimming.LEARNERS.get(name):
            targets = (skimming.TARGET, skimming.DECOY)
            failure = max(skimming.failure(learner, target, eps, m) for target in targets)
            mistake = skimming.mistake_given_no_skim(learner, m)
        else:
            failure = skimming.minimax_failure(eps, peek, m)
        bound = skimming.repaired_bound(eps, peek, m)
        return {
            "learner": name,
            "delta": float(allowed),
            "samples": m,
            "failure": float(failure),
            "bound": float(bound),
            "holds": failure >= bound,
            "mistake": None if mistake is None else float(mistake),
            "printed": float(1 - allowed - peek),
            "as_printed": None if mistake is None else mistake >= 1 - allowed - peek,
        }

    deltas = sorted(chance("delta", value) for value in delta)
    return each(row, list(product(deltas, [*skimming.LEARNERS, "best"])))


def _two_targets(_: Random, epsilon: Number, delta: Sequence[Number]) -> Rows:
    eps = chance("epsilon", epsilon, below=THRESHOLD)

    def row(allowed: Fraction) -> Row:
        m = two_targets.least_samples(eps, allowed)
        printed = two_targets.printed_samples(eps, allowed)
        repaired = two_targets.repaired_samples(eps, allowed)
        return {
            "delta": float(allowed),
            "samples": m,
            "sharp": float(ball(2 * allowed).log() / ball(-2 * eps).log1p()),
            "bound": float(repaired),
            "holds": at_most(repaired, m),
            "printed": float(printed),
            "as_printed": not at_most(m, printed),
        }

    return each(row, sorted(chance("delta", value) for value in delta))


def _guessing(_: Random, epsilon: Sequence[Number]) -> Rows:
    def row(eps: Fraction) -> Row:
        guesses = two_targets.grid_guesses(eps)
        success, bound = two_targets.guessing_success(guesses, eps), Fraction(1, len(guesses))
        return {
            "epsilon": float(eps),
            "guesses": len(guesses),
            "success": float(success),
            "bound": float(bound),
            "holds": success >= bound,
            "delta_above": float(1 - success),
        }

    epsilons = [chance("epsilon", value) for value in epsilon]
    if min(epsilons) < LEAST_GUESSING_EPSILON:
        raise ParameterError(
            f"epsilon must be at least {LEAST_GUESSING_EPSILON} to list the guesses"
        )
    return each(row, epsilons)


EXPERIMENTS = (
    Experiment(
        "skimming",
        "learners on the skimmed distribution (Eisenberg, Theorem 1)",
        "failure: the exact chance on the worse target; 'best' is over all randomised learners\n"
        "bound: (1 - beta)(1 - epsilon)^samples / 2, the repaired lower bound\n"
        "mistake: Pr(E | F), which (2.1) puts at 1 - delta - beta (printed) or more",
        _skimming,
        (
            Option("epsilon", number, 0.25, "the error allowed"),
            Option("delta", number, (0.01, 0.05, 0.25), "the failure chances allowed"),
            Option("beta", number, 0.01, "the chance that a query tells the targets apart"),
        ),
        (
            Chart("delta", "failure", ("bound",), log=True, group="learner"),
            Chart("delta", "mistake", ("printed",), group="learner"),
        ),
    ),
    Experiment(
        "two-targets",
        "the fewest draws for two targets (Eisenberg, Theorem 2; Long, Theorem 8)",
        "samples: exact, over all randomised learners\n"
        "sharp: ln(1/(2 delta)) / -ln(1 - 2 epsilon); bound: ln(1/(2 delta)) / (4 epsilon)\n"
        "printed: ln(1/delta) / (4 epsilon), which this argument does not reach at large delta",
        _two_targets,
        (
            Option("epsilon", number, 0.05, "the error allowed"),
            Option(
                "delta", number, (0.001, 0.01, 0.1, 0.25, 0.4, 0.5), "the failure chances allowed"
            ),
        ),
        (Chart("delta", "samples", ("sharp", "bound", "printed")),),
    ),
    Experiment(
        "guessing",
        "a learner that draws nothing (Eisenberg, Theorem 2 at large delta)",
        "success: the exact chance on the worst initial segment; bound: 1/guesses\n"
        "delta_above: for any larger delta this pac-learns with no draws, under s = 1",
        _guessing,
        (Option("epsilon", number, (0.01, 0.03, 0.125, 0.25), "the errors allowed"),),
        (Chart("epsilon", "success", ("bound",)),),
    ),
)
