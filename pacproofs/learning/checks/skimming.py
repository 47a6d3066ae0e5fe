"""The adversary of Eisenberg's Theorem 1, on the skimmed distribution."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product

from pacproofs.documents.model import Instance
from pacproofs.learning import skimming as model
from pacproofs.learning.finite import draws
from pacproofs.learning.skimming import DECOY, LEARNERS, TARGET, W

EPSILONS = (Fraction(1, 4), Fraction(1, 10))
BETA = Fraction(1, 100)


def runs_look_alike() -> Iterator[Instance]:
    """A run that sees no point where the two targets differ is the same run for both."""
    for (name, learner), m in product(LEARNERS.items(), (1, 3)):
        masses = model.skimmed(EPSILONS[0])
        pairs = zip(*(model.runs(learner, c, masses, m) for c in (TARGET, DECOY)), strict=True)
        alike = all(a == b for a, b in pairs if not any(TARGET < x <= DECOY for x in a.seen))
        yield Instance({"m": m}, alike, f"all runs of the {name} learner")


def draws_as_if_under_d() -> Iterator[Instance]:
    """At most m draws from D' are all as if from D with chance at least (1 - epsilon)^m."""
    for epsilon, (m, drawn) in product(EPSILONS, ((1, 1), (5, 3), (5, 5))):
        sightings = draws(model.skimmed(epsilon), drawn)
        chance = sum(p for seen, p in sightings.items() if not seen >> model.POINTS.index(W) & 1)
        detail = f"with {drawn} draws, Pr(F) = {chance}"
        yield Instance({"epsilon": epsilon, "m": m}, chance >= (1 - epsilon) ** m, detail)


def mistake_costs_epsilon() -> Iterator[Instance]:
    """A hypothesis that is wrong at w errs by at least epsilon under D'."""
    for epsilon, labels in product(EPSILONS, product((True, False), repeat=3)):
        run = model.SkimmingRun(Fraction(1), frozenset(), labels)
        if W in run.errs_at(DECOY):
            error = run.error(DECOY, model.skimmed(epsilon))
            yield Instance({"epsilon": epsilon}, error >= epsilon, f"the error is {error}")


def equation_2_1() -> Iterator[Instance]:
    """As printed: Pr(E | F) >= 1 - delta - beta, for every learner that pac-learns."""
    for name, (epsilon, delta, m) in product(
        ("tightest fit", "coin tossing"),
        ((Fraction(1, 4), Fraction(1, 4), 5), (Fraction(1, 10), Fraction(1, 20), 29)),
    ):
        # Either fit fails only if all draws miss a set of mass epsilon, under any distribution.
        if (1 - epsilon) ** m < delta and model.sees_dispute(LEARNERS[name], m) < BETA:
            chance = model.mistake_given_no_skim(LEARNERS[name], m)
            yield Instance(
                {"epsilon": epsilon, "delta": delta, "beta": BETA, "m": m, "E_given_F": chance},
                chance >= 1 - delta - BETA,
                f"the {name} learner pac-learns initial segments; if w has no mass under D "
                f"then Pr(E | F) = {chance}, against 1 - delta - beta = {1 - delta - BETA}",
            )


def both_targets_bound(
    bound: Callable[[Fraction, Fraction, int], Fraction] = model.repaired_bound,
) -> Iterator[Instance]:
    """Every randomised learner fails on one target with chance (1 - beta)(1 - epsilon)^m / 2."""
    for epsilon, beta, m in product(EPSILONS, (BETA, Fraction(1, 2)), (0, 1, 5)):
        least = model.minimax_failure(epsilon, beta, m)
        yield Instance(
            {"epsilon": epsilon, "beta": beta, "m": m},
            least >= bound(epsilon, beta, m),
            f"the best learner fails on its worse target with chance {least}",
        )
