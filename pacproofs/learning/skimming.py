"""The skimmed distribution D' = (1 - epsilon) D + epsilon D_w (Eisenberg, Theorem 1).

The targets are the initial segments c* = [0, 0.39] and c*' = [0, 0.41], and w = 0.4 lies between
them. D has an atom on each side of the two, and none at w.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from pacproofs.learning.finite import Model, draws, then
from pacproofs.learning.parameters import Number, chance
from pacproofs.learning.segments import Bracket, Oracle

W = Fraction(2, 5)
POINTS = (Fraction(1, 4), W, Fraction(3, 4))
UNSKIMMED = (Fraction(1, 2), Fraction(0), Fraction(1, 2))
TARGET, DECOY = Fraction(39, 100), Fraction(41, 100)

Strategy = Callable[[Bracket, Oracle], Oracle]
"""From what the draws leave open, and an oracle for queries, to a hypothesis."""
Learner = Sequence[Strategy]
"""A randomised learner picks one of its strategies uniformly."""


def tightest_fit(gap: Bracket, ask: Oracle) -> Oracle:
    return lambda x: x <= gap.low


def loosest_fit(gap: Bracket, ask: Oracle) -> Oracle:
    return lambda x: x < gap.high


def query_then_fit(gap: Bracket, ask: Oracle) -> Oracle:
    """Halve the gap twice, and fit tightly."""
    for _ in range(2):
        gap = gap.after(gap.midpoint, ask(gap.midpoint))
    return tightest_fit(gap, ask)


LEARNERS: dict[str, Learner] = {
    "tightest fit": (tightest_fit,),
    "coin tossing": (tightest_fit, loosest_fit),
    "querying": (query_then_fit,),
}


@dataclass(frozen=True)
class SkimmingRun:
    chance: Fraction
    seen: frozenset[Fraction]
    labels: tuple[bool, ...]
    """What the hypothesis says of each of POINTS."""

    def errs_at(self, target: Fraction) -> list[Fraction]:
        return [x for x, label in zip(POINTS, self.labels, strict=True) if label != (x <= target)]

    def error(self, target: Fraction, masses: Sequence[Fraction]) -> Fraction:
        return sum((masses[POINTS.index(x)] for x in self.errs_at(target)), Fraction(0))


def skimmed(epsilon: Number) -> tuple[Fraction, ...]:
    """The masses of POINTS under D'."""
    eps = chance("epsilon", epsilon)
    return tuple((1 - eps) * p + eps * (x == W) for x, p in zip(POINTS, UNSKIMMED, strict=True))


def runs(
    learner: Learner, target: Fraction, masses: Sequence[Fraction], samples: int
) -> Iterator[SkimmingRun]:
    """Every run on that many draws, in an order that does not depend on the target."""
    for mask, likelihood in draws(masses, samples).items():
        drawn = [x for atom, x in enumerate(POINTS) if mask >> atom & 1]
        for strategy in learner:
            yield _run(strategy, target, drawn, likelihood / len(learner))


def _run(
    strategy: Strategy, target: Fraction, drawn: list[Fraction], likelihood: Fraction
) -> SkimmingRun:
    seen = set()

    def ask(x: Fraction) -> bool:
        seen.add(x)
        return x <= target

    gap = Bracket()
    for x in drawn:
        gap = gap.after(x, ask(x))
    hypothesis = strategy(gap, ask)
    return SkimmingRun(likelihood, frozenset(seen), tuple(map(hypothesis, POINTS)))


def total(some: Iterator[SkimmingRun]) -> Fraction:
    return sum((run.chance for run in some), Fraction(0))


def failure(learner: Learner, target: Fraction, epsilon: Fraction, samples: int) -> Fraction:
    """The chance of an error of at least epsilon under D'."""
    masses = skimmed(epsilon)
    every = runs(learner, target, masses, samples)
    return total(run for run in every if run.error(target, masses) >= epsilon)


def sees_dispute(learner: Learner, samples: int) -> Fraction:
    """The chance, under D and c*, of seeing a point where the targets differ: below beta."""
    every = runs(learner, TARGET, UNSKIMMED, samples)
    return total(run for run in every if any(TARGET < x <= DECOY for x in run.seen))


def mistake_given_no_skim(learner: Learner, samples: int) -> Fraction:
    """Pr(E | F) of (2.1): w is misclassified for c*', given that all draws are as under D."""
    return total(run for run in runs(learner, DECOY, UNSKIMMED, samples) if W in run.errs_at(DECOY))


def minimax_failure(epsilon: Fraction, beta: Fraction, samples: int) -> Fraction:
    """The best failure chance on the worse target, if queries find the dispute with chance beta."""
    masses = skimmed(epsilon)
    sightings = then(draws(masses, samples), {0: 1 - beta, 0b010: beta})
    return Model(masses, (0b001, 0b011)).minimax_failure(epsilon, sightings)


def repaired_bound(epsilon: Fraction, beta: Fraction, samples: int) -> Fraction:
    """What adding the failure chances of both targets gives for the worse one."""
    return (1 - beta) * (1 - epsilon) ** samples / 2
