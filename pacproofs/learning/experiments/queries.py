"""The learners that make membership queries."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from pacproofs.learning.certified import ball, floor_lg
from pacproofs.learning.experiments.experiment import (
    Chart,
    Experiment,
    Option,
    Row,
    Rows,
    each,
    number,
)
from pacproofs.learning.parameters import Number, ParameterError, chance, exact, whole
from pacproofs.learning.segments import Adversary, bisect, learn_segment
from pacproofs.learning.simplex import MAX_DIMENSION, Dirichlet, learn_halfspace, random_halfspace

MAX_TRIALS = 100_000
DISTRIBUTIONS = {"uniform": Dirichlet.uniform, "ramp": Dirichlet.ramp}


def _bisection(_: Random, epsilon: Sequence[Number], smoothness: Number) -> Rows:
    s = exact("smoothness", smoothness)

    def row(eps: Fraction) -> Row:
        adversary, other = Adversary(), Adversary()
        error = adversary.worst_error(learn_segment(adversary, eps, s), s)
        endpoint_error = other.worst_error(bisect(other, adversary.queries).low, s)
        return {
            "epsilon": float(eps),
            "queries": adversary.queries,
            "bound": float(ball(s / eps).log_base(2)),
            "error": float(error),
            "holds": error < eps and adversary.queries <= floor_lg(s / eps),
            "endpoint_error": float(endpoint_error),
        }

    return each(row, [chance("epsilon", value) for value in epsilon])


def _simplex(
    random: Random,
    dimension: int,
    epsilon: Number,
    trials: int | None,
    smoothness: Number | None,
    distribution: str,
) -> Rows:
    n, eps = whole("dimension", dimension, 1, MAX_DIMENSION), chance("epsilon", epsilon)
    if distribution not in DISTRIBUTIONS:
        raise ParameterError(f"distribution must be uniform or ramp, not {distribution!r}")
    density = DISTRIBUTIONS[distribution](n)
    if smoothness is not None:
        density.admit(smoothness)
    if trials is None:
        trials = 5 if n <= 20 else 1

    def row(trial: int) -> Row:
        target = random_halfspace(n, random)
        learned = learn_halfspace(target, n, eps, smoothness or density)
        error = density.enclose_error(target, learned.hypothesis)
        return {
            "trial": trial,
            "queries": learned.queries,
            "bound": learned.bound,
            "error": float(error),
            "epsilon": float(eps),
            "holds": bool(error < ball(eps)) and (n == 1 or learned.queries <= learned.bound),
            "as_printed": learned.queries <= learned.bound,
        }

    return each(row, range(1, whole("trials", trials, 1, MAX_TRIALS) + 1))


EXPERIMENTS = (
    Experiment(
        "bisection",
        "binary search against its adversary (Eisenberg, Theorem 3)",
        "bound: lg(s/epsilon)\n"
        "error: of the midpoint, at worst over the targets left and all densities up to s\n"
        "endpoint_error: the same for an end of the interval, which needs one more query",
        _bisection,
        (
            Option(
                "epsilon", number, (0.001, 0.01, 0.1, 0.25, Fraction(1, 3)), "the errors allowed"
            ),
            Option("smoothness", number, 1, "s, the largest density allowed"),
        ),
        (
            Chart("epsilon", "queries", ("bound",)),
            Chart("epsilon", "error", ("epsilon",), log=True),
        ),
    ),
    Experiment(
        "simplex",
        "the learner for halfspaces of a simplex (Eisenberg, Theorem 4)",
        "bound: n^2 (lg(s/epsilon) + 4), which the queries obey (as_printed) unless n = 1\n"
        "error: the true probability of disagreeing with a random target that cuts the simplex",
        _simplex,
        (
            Option("dimension", int, 3, "n"),
            Option("epsilon", number, 0.05, "the error allowed"),
            Option("trials", int, None, "how many targets (default: 5, or 1 above dimension 20)"),
            Option("distribution", str, "uniform", "uniform, or ramp for a linear density"),
            Option("smoothness", number, None, "s (default: the distribution's largest density)"),
        ),
        (Chart("trial", "queries", ("bound",)), Chart("trial", "error", ("epsilon",), log=True)),
    ),
)
