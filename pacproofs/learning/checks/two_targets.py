"""Two targets 2 epsilon apart (Eisenberg, Theorem 2; Long, Theorem 8)."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product

from pacproofs.documents.model import Instance
from pacproofs.learning import two_targets as model
from pacproofs.learning.certified import Real, at_most
from pacproofs.learning.finite import draws
from pacproofs.learning.two_targets import DISPUTED, printed_samples, repaired_samples

EPSILONS = (Fraction(1, 4), Fraction(1, 8), Fraction(1, 3))
SAMPLES = (1, 0, 4)


def triangle_inequality() -> Iterator[Instance]:
    """A hypothesis's distances to the two targets add up to at least the distance between them."""
    for epsilon, to_first, to_second, between in _distances():
        detail = f"{to_first} + {to_second} against {between}"
        yield Instance({"epsilon": epsilon}, to_first + to_second >= between, detail)


def one_target_is_bad() -> Iterator[Instance]:
    """No hypothesis is within less than epsilon of both targets, so b_f + b_g >= 1."""
    for epsilon, to_first, to_second, _ in _distances():
        detail = f"a hypothesis errs by {to_first} and by {to_second}"
        yield Instance({"epsilon": epsilon}, max(to_first, to_second) >= epsilon, detail)


def _distances() -> Iterator[tuple[Fraction, Fraction, Fraction, Fraction]]:
    for epsilon in EPSILONS:
        game = model.game(epsilon)
        f, g = game.concepts
        for h in range(len(game.weights)):
            yield epsilon, game.distance(h, f), game.distance(h, g), game.distance(f, g)


def miss_chance() -> Iterator[Instance]:
    """All m draws miss the disputed set with chance (1 - 2 epsilon)^m."""
    for epsilon, m in product(EPSILONS, SAMPLES):
        sightings = draws(model.game(epsilon).masses, m)
        chance = sum(p for seen, p in sightings.items() if not seen & DISPUTED)
        detail = f"Pr(MISS) = {chance}"
        yield Instance({"epsilon": epsilon, "m": m}, chance == (1 - 2 * epsilon) ** m, detail)


def failure_is_miss_chance() -> Iterator[Instance]:
    """As printed: every learner fails on one of the targets with chance (1 - 2 epsilon)^m."""
    return failure_is_half_miss_chance(share=Fraction(1))


def failure_is_half_miss_chance(share: Fraction = Fraction(1, 2)) -> Iterator[Instance]:
    """Every randomised learner fails on one of the targets with chance (1 - 2 epsilon)^m / 2."""
    for epsilon, m in product(EPSILONS, SAMPLES):
        least, claimed = model.failure(epsilon, m), share * (1 - 2 * epsilon) ** m
        yield Instance(
            {"epsilon": epsilon, "m": m, "failure": least},
            least >= claimed,
            f"the best learner fails on its worse target with chance {least}, against {claimed}",
        )


def theorem_2_for_every_delta() -> Iterator[Instance]:
    """As printed: every learner needs more than ln(1/delta) / (4 epsilon) draws."""
    for epsilon, delta in (
        (Fraction(1, 8), Fraction(81, 100)),
        (Fraction(1, 40), Fraction(24, 25)),
    ):
        guesses = model.grid_guesses(epsilon)
        success = model.guessing_success(guesses, epsilon)
        if success > 1 - delta:
            yield Instance(
                {"epsilon": epsilon, "delta": delta, "s": 1, "draws": 0},
                not at_most(0, printed_samples(epsilon, delta)),
                f"guessing one of {len(guesses)} evenly spaced segments draws nothing, and "
                f"succeeds on every target with chance at least {success} > 1 - delta",
            )


def theorem_2_repaired(
    bound: Callable[[Fraction, Fraction], Real] = repaired_samples,
) -> Iterator[Instance]:
    """Every randomised learner needs at least ln(1/(2 delta)) / (4 epsilon) draws."""
    for epsilon, delta in product(EPSILONS, (Fraction(81, 100), Fraction(1, 4), Fraction(1, 20))):
        m = model.least_samples(epsilon, delta)
        yield Instance(
            {"epsilon": epsilon, "delta": delta, "m": m},
            at_most(bound(epsilon, delta), m),
            f"the best learner for two targets needs {m} draws",
        )


def least_samples_suffice() -> Iterator[Instance]:
    """With as many draws as the sample complexity, the best learner fails with chance <= delta."""
    for epsilon, delta in product(EPSILONS, (Fraction(1, 4), Fraction(1, 20))):
        m = model.least_samples(epsilon, delta)
        least = model.failure(epsilon, m)
        detail = f"with {m} draws the best learner fails with chance {least}"
        yield Instance({"epsilon": epsilon, "delta": delta}, least <= delta, detail)


def smaller_delta_needs_more() -> Iterator[Instance]:
    """The sample complexity at delta <= 1/4 is at least that at delta = 1/2."""
    for epsilon, delta in product(EPSILONS, (Fraction(1, 4), Fraction(1, 20))):
        m, at_half = (model.least_samples(epsilon, allowed) for allowed in (delta, Fraction(1, 2)))
        detail = f"two targets need {m} draws, against {at_half}"
        yield Instance({"epsilon": epsilon, "delta": delta}, m >= at_half, detail)
