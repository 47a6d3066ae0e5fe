"""PAC learning on a few atoms, solved exactly over all learners.

A set of atoms is a bit mask: a concept, a hypothesis, or the atoms that a run has seen.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from math import lcm

from pacproofs.learning.certified import ball, ends
from pacproofs.learning.parameters import ParameterError
from pacproofs.learning.programs import maximise_first

MAX_ATOMS = 12
MAX_BITS = 100_000

Sightings = Mapping[int, Fraction]
"""The chance of each set of atoms being the one that a run sees. Order and repeats say nothing
more about the target, so a learner loses nothing by forgetting them."""


def draws(masses: Sequence[Fraction], count: int) -> Sightings:
    """What that many independent draws see."""
    scale = lcm(*(mass.denominator for mass in masses))
    if count * scale.bit_length() > MAX_BITS:
        raise ParameterError(
            f"{count} draws are too many to solve exactly; "
            "use a larger epsilon or delta, or fewer digits"
        )
    ways = [int(weight * scale) ** count for weight in _subset_sums(masses)]
    # Inclusion and exclusion turn "all draws lie in the set" into "they cover it".
    for atom, seen in product(range(len(masses)), range(len(ways))):
        if seen >> atom & 1:
            ways[seen] -= ways[seen ^ 1 << atom]
    return {seen: Fraction(number, scale**count) for seen, number in enumerate(ways) if number}


def draws_to_hit(mass: Fraction, delta: Fraction) -> int:
    """Enough draws to miss a set of this mass with chance below delta, and at most one more."""
    return int(ends(ball(delta).log() / ball(-mass).log1p())[1]) + 1


def then(first: Sightings, second: Sightings) -> Sightings:
    """What two independent stages see together."""
    both: dict[int, Fraction] = defaultdict(Fraction)
    for a, p in first.items():
        for b, q in second.items():
            both[a | b] += p * q
    return both


@dataclass(frozen=True)
class Model:
    """A distribution and a class. Any set of atoms is a hypothesis; it fails at error epsilon."""

    masses: tuple[Fraction, ...]
    concepts: tuple[int, ...]

    def __post_init__(self) -> None:
        if len(self.masses) > MAX_ATOMS:
            raise ParameterError(f"a model has at most {MAX_ATOMS} atoms, not {len(self.masses)}")
        if sum(self.masses) != 1 or min(self.masses) < 0:
            raise ParameterError("the masses must be fractions, at least 0, that add up to 1")

    @cached_property
    def weights(self) -> list[Fraction]:
        """The mass of every set of atoms."""
        return _subset_sums(self.masses)

    def distance(self, first: int, second: int) -> Fraction:
        return self.weights[first ^ second]

    def version_spaces(self, seen: int) -> list[tuple[int, ...]]:
        """The concepts, grouped by the labels that they give to these atoms."""
        groups = defaultdict(list)
        for concept in self.concepts:
            groups[concept & seen].append(concept)
        return [tuple(group) for group in groups.values()]

    def minimax_failure(self, epsilon: Fraction, sightings: Sightings) -> Fraction:
        """The least chance of failure on the worst target, over all randomised learners."""
        chances: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
        for seen, chance in sightings.items():
            for space in self.version_spaces(seen):
                chances[space] += chance
        served = self._served(epsilon)
        # One variable is the success on the worst target. Each other one is the chance that the
        # learner, faced with a version space, picks a hypothesis that serves a certain part of it.
        moves = [(space, part) for space in chances for part in _largest(served, space)]
        rows: list[list[int | Fraction]] = [
            [1, *(-chances[space] if concept in part else 0 for space, part in moves)]
            for concept in self.concepts
        ]
        rows += [[0, *(int(space == faced) for space, _ in moves)] for faced in chances]
        return 1 - maximise_first(rows, [0] * len(self.concepts) + [1] * len(chances))

    def most_successes(self, epsilon: Fraction, sightings: Sightings) -> Fraction:
        """The largest sum, over the targets, of a learner's chances of success."""
        served = self._served(epsilon)
        successes = Fraction(0)
        for seen, chance in sightings.items():
            for space in self.version_spaces(seen):
                successes += chance * max(map(len, _largest(served, space)))
        return successes

    def consistent_failure(self, epsilon: Fraction, sightings: Sightings) -> Fraction:
        """The worst chance of failure of the learner that picks the first consistent concept."""
        failure = dict.fromkeys(self.concepts, Fraction(0))
        for seen, chance in sightings.items():
            for space in self.version_spaces(seen):
                for target in space:
                    failure[target] += chance * (self.distance(space[0], target) >= epsilon)
        return max(failure.values())

    def packing(self, separation: Fraction) -> tuple[int, ...]:
        """A largest set of concepts that are at least `separation` apart: a maximum clique."""
        best: tuple[int, ...] = ()

        def grow(chosen: tuple[int, ...], candidates: Sequence[int]) -> None:
            nonlocal best
            best = max(best, chosen, key=len)
            for k, concept in enumerate(candidates):
                if len(chosen) + len(candidates) - k > len(best):
                    far = [
                        c for c in candidates[k + 1 :] if self.distance(c, concept) >= separation
                    ]
                    grow((*chosen, concept), far)

        grow((), self.concepts)
        return best

    def vc_dimension(self) -> int:
        atoms = [1 << atom for atom in range(len(self.masses))]
        return max(
            size
            for size in range(len(atoms) + 1)
            if any(len(self.version_spaces(sum(s))) == 2**size for s in combinations(atoms, size))
        )

    def _served(self, epsilon: Fraction) -> set[frozenset[int]]:
        """For each hypothesis, the targets on which it succeeds."""
        return {
            frozenset(c for c in self.concepts if self.distance(c, hypothesis) < epsilon)
            for hypothesis in range(len(self.weights))
        }


def _subset_sums(masses: Sequence[Fraction]) -> list[Fraction]:
    sums = [Fraction(0)]
    for mass in masses:
        sums += [total + mass for total in sums]
    return sums


def _largest(served: set[frozenset[int]], space: tuple[int, ...]) -> Iterator[frozenset[int]]:
    parts = {concepts.intersection(space) for concepts in served}
    return (part for part in parts if not any(part < other for other in parts))
