"""Corners, simple values, and random points at many scales."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from random import Random

from flint import fmpq

from pacproofs.kernel.claims import Relation
from pacproofs.notation.inspection import sides
from pacproofs.numeric.domains import conditions
from pacproofs.numeric.exact_constants import TEN
from pacproofs.numeric.space import Choice, Sample, Space, Trial
from pacproofs.numeric.spans import HIGH, LOW

SIMPLE = [fmpq(text) for text in ("0", "1/2", "2", "-1", "3", "1/10", "5", "1")]
SIMPLE += [fmpq(text) for text in ("1/4", "-2", "4", "3/4", "10", "1/3", "-1/2", "3/2")]
"""The earlier, the more often drawn."""
_FIRST: list[Choice] = [None, LOW, HIGH, 2.3, -2.6, SIMPLE[0], 5.7, -6.4, 0.7, *SIMPLE[1:4], 10.2]
_MOST_ORDERS = 40


class Sampler:
    """Seeded random samples, in the orders of variables that give allowed points."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.random = Random(0)
        self.reach = 150.0
        """The largest position to draw."""
        self._orders = [space.order]
        self._shuffles = 0
        self._coupled = any(len(relation.free) > 1 for relation in space.claim.where)
        self._conditions: list[Relation] | None = None

    def goal(self) -> tuple[Relation, ...]:
        """A link of the claim or, now and then, a condition for its being defined."""
        links = self.space.claim.links
        if self._conditions is None:
            self._conditions = conditions(*sides(links))
        if self._conditions and self.random.random() < 0.2:
            return (self.random.choice(self._conditions),)
        return (self.random.choice(links),)

    def _order(self) -> tuple[str, ...]:
        if not self._coupled:
            return self.space.order
        if self._shuffles < _MOST_ORDERS and self.random.random() < 0.4 / (1 + self._shuffles / 4):
            self._shuffles += 1
            return tuple(self.random.sample(self.space.order, len(self.space.order)))
        return self.random.choice(self._orders)

    def _probe(self, choices: list[Choice], links: tuple[Relation, ...] | None) -> Trial:
        if self.random.random() < 0.1:
            # Symmetric inequalities are tight on the diagonal.
            choices = choices[:1] * len(choices)
        cell = self.random.getrandbits(16) if self.random.random() < 0.85 else -1
        sample = Sample(self._order(), dict(zip(self.space.order, choices, strict=True)), cell)
        trial = self.space.probe(sample, links)
        if trial.allowed and sample.order not in self._orders:
            self._orders.append(sample.order)
            if len(self._orders) % 3 == 0:  # the natural order keeps its share of the draws
                self._orders.append(self.space.order)
        return trial

    def special_choice(self) -> Choice:
        draw = self.random.random()
        if draw < 0.55:
            return LOW if draw < 0.32 else HIGH
        return None if draw < 0.7 else SIMPLE[int(len(SIMPLE) * self.random.random() ** 2)]

    def special(self, links: tuple[Relation, ...] | None = None) -> Trial:
        """A point whose coordinates are ends or simple values."""
        return self._probe([self.special_choice() for _ in self.space.order], links)

    def anywhere(self, links: tuple[Relation, ...] | None = None) -> Trial:
        """A point with some special coordinates, some moderate ones, and some far out."""
        random = self.random
        special = random.choice((0.0, 0.3, 0.7)) if len(self.space.order) > 1 else 0.0
        wild = random.choice((0.0, 0.0, 0.3, 0.8))
        # One scale for all, since failure far out tends to lie along a curve such as n = 1/eps^2.
        scale = 4 * (self.reach / 4) ** (random.random() ** 1.5)
        choices: list[Choice] = []
        for _ in self.space.order:
            if random.random() < special:
                choices.append(self.special_choice())
            elif random.random() >= wild:
                choices.append(random.gauss(0.5, 3))
            elif random.random() < 0.85:
                share = random.choice((-1, -0.5, 0.5, 1, random.uniform(-1, 1)))
                choices.append(share * scale + random.uniform(-2, 2))
            else:
                digits = random.randint(-int(scale / 3), int(scale / 3))
                choices.append(random.choice((-1, 1)) * random.randint(1, 9) * TEN**digits)
        return self._probe(choices, links)


def corners(space: Space, links: tuple[Relation, ...] | None = None) -> Iterator[Trial]:
    """The simplest point, and then ends and typical values in a fixed pattern."""
    order = space.order
    for choice in _FIRST if len(order) == 1 else _FIRST[:3] if order else [None]:
        yield space.probe(Sample(order, dict.fromkeys(order, choice)), links)
    if len(order) > 1:
        for name in [name for name in order if not space.has_lower_bound(name)][:2]:
            yield space.probe(Sample(order, {name: SIMPLE[0]}), links)
        pattern = [LOW, HIGH, 2.3, LOW, HIGH, None, -2.6, LOW, 5.7, HIGH, None]
        for turn in range(2 * len(pattern)):
            places = (
                (turn + k * (turn * turn + k) + k // 2) % len(pattern) for k in range(len(order))
            )
            choices = {name: pattern[place] for name, place in zip(order, places, strict=True)}
            yield space.probe(Sample(order, choices, turn), links)


def scatter(sampler: Sampler, links: tuple[Relation, ...] | None = None) -> Iterator[Trial]:
    """Special and random points in turn, without end."""
    order = sampler.space.order
    for turn in count():
        if len(order) == 1 and turn < len(SIMPLE):
            yield sampler.space.probe(Sample(order, {order[0]: SIMPLE[turn]}), links)
        elif len(order) > 1 or turn % 16 == 0:
            yield sampler.special(links)
        yield sampler.anywhere(links)
        yield sampler.anywhere(links)
