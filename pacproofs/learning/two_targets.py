"""The game of two targets 2 epsilon apart (Eisenberg, Theorem 2; Long, Theorem 8)."""

from fractions import Fraction
from itertools import count, pairwise

from pacproofs.learning.finite import Model, Sightings, draws, then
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
    model, allowed = game(epsilon), chance("delta", delta)
    one = draws(model.masses, 1)
    seen: Sightings = draws(model.masses, 0)
    for samples in count():
        if model.minimax_failure(model.masses[0], seen) <= allowed:
            return samples
        seen = then(seen, one)
    raise AssertionError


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
    good = min(sum(abs(guess - target) < epsilon for guess in guesses) for target in targets)
    return Fraction(good, len(guesses))
