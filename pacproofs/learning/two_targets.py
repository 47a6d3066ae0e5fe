"""The game of two targets 2 epsilon apart (Eisenberg, Theorem 2; Long, Theorem 8)."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import pairwise

from flint import arb

from pacproofs.learning.certified import ball
from pacproofs.learning.finite import Model, draws, draws_to_hit
from pacproofs.learning.parameters import Number, chance

DISPUTED = 0b011
"""The set S on which the targets differ. It has two atoms, so that a hypothesis can split it."""


def game(epsilon: Number) -> Model:
    eps = chance("epsilon", epsilon, below=Fraction(1, 2))
    return Model((eps, eps, 1 - 2 * eps), (0, DISPUTED))


def failure(epsilon: Fraction, samples: int) -> Fraction:
    """The best randomised learner's chance of failure on its worse target."""
    model = game(epsilon)
    return model.minimax_failure(epsilon, draws(model.masses, samples))


def least_samples(epsilon: Number, delta: Number) -> int:
    """The fewest draws with which some randomised learner fails with chance at most delta."""
    eps, allowed = game(epsilon).masses[0], chance("delta", delta)
    enough = draws_to_hit(2 * eps, allowed)
    failure(eps, enough)  # refuses a search that is too large before it begins
    return bisect_left(range(enough), True, key=lambda m: failure(eps, m) <= allowed)


def printed_samples(epsilon: Fraction, delta: Fraction) -> arb:
    """The lower bound of Theorem 2."""
    return ball(1 / delta).log() / ball(4 * epsilon)


def repaired_samples(epsilon: Fraction, delta: Fraction) -> arb:
    return printed_samples(epsilon, 2 * delta)


def grid_guesses(epsilon: Fraction) -> list[Fraction]:
    """Ends of segments, so dense that one is within less than epsilon of every target."""
    cells = 1 // (2 * epsilon) + 1
    return [Fraction(2 * i + 1, 2 * cells) for i in range(cells)]


def guessing_success(guesses: list[Fraction], epsilon: Fraction) -> Fraction:
    """The worst chance, over all initial segments, that a random guess errs by less than epsilon.

    The distribution is uniform, which is the only one with s = 1. No example is drawn.
    """
    edges = {guess + side for guess in guesses for side in (-epsilon, epsilon)}
    # The number of good guesses is constant between two edges.
    steps = sorted({Fraction(0), Fraction(1)} | {edge for edge in edges if 0 < edge < 1})
    targets = steps[:-1] + [(a + b) / 2 for a, b in pairwise(steps)]
    ordered = sorted(guesses)
    good = min(
        bisect_left(ordered, t + epsilon) - bisect_right(ordered, t - epsilon) for t in targets
    )
    return Fraction(good, len(guesses))
