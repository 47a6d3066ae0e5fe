"""The learner for halfspaces of a regular simplex with unit edges (Eisenberg, Theorem 4).

Points are barycentric: n + 1 fractions that add up to 1. `geometry.cartesian` maps them to R^n.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import factorial, log2, prod
from random import Random

from flint import arb

from pacproofs.learning import masses
from pacproofs.learning.certified import ball, ceil_lg
from pacproofs.learning.geometry import squared_surface, squared_volume
from pacproofs.learning.parameters import Number, ParameterError, chance, exact, show, whole
from pacproofs.learning.segments import bisect
from pacproofs.learning.surveys import Halfspace, Survey

MAX_DIMENSION = 100
MAX_HALVINGS = 200

Point = tuple[Fraction, ...]
Oracle = Callable[[Point], bool]


@dataclass(frozen=True)
class Dirichlet:
    """The density proportional to the product of x_i^(weights_i - 1). All ones is uniform."""

    weights: tuple[int, ...]

    def __post_init__(self) -> None:
        for weight in self.weights:
            whole("a Dirichlet weight", weight, 1, 10)

    @classmethod
    def uniform(cls, dimension: int) -> "Dirichlet":
        return cls((1,) * (dimension + 1))

    @classmethod
    def ramp(cls, dimension: int) -> "Dirichlet":
        """The density that rises linearly from a facet to the opposite corner."""
        return cls((2,) + (1,) * dimension)

    @property
    def squared_smoothness(self) -> Fraction:
        """s^2, where s is the largest value of the density."""
        n = len(self.weights) - 1
        powers = [weight - 1 for weight in self.weights if weight > 1]
        at_mode = prod(Fraction(k, sum(powers)) ** k / factorial(k) for k in powers)
        peak = at_mode * Fraction(factorial(n + sum(powers)), factorial(n))
        return peak**2 / squared_volume(n)

    def admit(self, smoothness: Number) -> Fraction:
        """s^2 for a smoothness s that this density obeys. Any other raises `ParameterError`."""
        s, least = exact("smoothness", smoothness), self.squared_smoothness
        # The peak is mostly irrational, so a float for it may fall short by a rounding error.
        if s <= 0 or s * s < least * (1 - Fraction(1, 10**12)):
            raise ParameterError(
                f"smoothness must be at least {ball(least).sqrt().str(14, radius=False)}, "
                f"not {show(s)}: the density on this simplex reaches that value"
            )
        return max(s * s, least)

    def error(self, target: Halfspace, hypothesis: Halfspace) -> Fraction:
        """The exact probability that the two disagree."""
        return masses.disagreement(self._repeated(target), self._repeated(hypothesis))

    def enclose_error(self, target: Halfspace, hypothesis: Halfspace) -> arb:
        """The same to 60 certified bits, which is much quicker in high dimensions."""
        return masses.enclose_disagreement(self._repeated(target), self._repeated(hypothesis))

    def _repeated(self, halfspace: Halfspace) -> list[Fraction]:
        pairs = zip(halfspace.values, self.weights, strict=True)
        return [value for value, weight in pairs for _ in range(weight)]


@dataclass(frozen=True)
class Learned:
    """`bound` is the thesis's n^2 (lg(s/epsilon) + 4), which `queries` obeys for n >= 2."""

    hypothesis: Halfspace
    queries: int
    bound: float


def learn_halfspace(
    oracle: Oracle, dimension: int, epsilon: Number, smoothness: Number | Dirichlet | None = None
) -> Learned:
    """A halfspace that errs by less than epsilon under every density up to the smoothness s.

    `smoothness` is s, or a distribution to take s from. The default is the uniform one, 1/V_n.
    """
    n = whole("dimension", dimension, 1, MAX_DIMENSION)
    squared_ratio = _squared_smoothness(n, smoothness) / chance("epsilon", epsilon) ** 2
    found = survey(oracle, n, halvings(n, squared_ratio))
    lg_ratio = (log2(squared_ratio.numerator) - log2(squared_ratio.denominator)) / 2

    from pacproofs.learning.consistent import consistent_halfspace  # loads scipy

    return Learned(consistent_halfspace(found), found.queries, n * n * (lg_ratio + 4))


def halvings(n: int, squared_ratio: Fraction) -> int:
    """The queries that narrow an edge to the width epsilon / (4 s S_n), given (s/epsilon)^2."""
    count = (ceil_lg(16 * squared_ratio * squared_surface(n)) + 1) // 2
    if count > MAX_HALVINGS:
        raise ParameterError(
            f"epsilon/smoothness is too small: an edge would take {count} queries, "
            f"and the limit is {MAX_HALVINGS}"
        )
    return count


def survey(oracle: Oracle, n: int, depth: int) -> Survey:
    """Label the corners, and halve each mixed edge `depth` times."""
    queries = 0

    def ask(start: int, end: int, along: Fraction) -> bool:
        nonlocal queries
        queries += 1
        return bool(oracle(edge_point(n, start, end, along)))

    labels = tuple(ask(i, i, Fraction(0)) for i in range(n + 1))
    mixed = [(i, j) for i in range(n + 1) for j in range(n + 1) if labels[i] and not labels[j]]
    cuts = {edge: bisect(partial(ask, *edge), depth) for edge in mixed}
    return Survey(labels, cuts, queries)


def edge_point(n: int, start: int, end: int, along: Fraction) -> Point:
    """The point that is `along` of the way from one corner to another."""
    point = [Fraction(0)] * (n + 1)
    point[start] += 1 - along
    point[end] += along
    return tuple(point)


def random_halfspace(n: int, random: Random) -> Halfspace:
    """A random direction through a uniform point of the simplex, rounded to 20 bits."""
    while True:
        values = [random.gauss() for _ in range(n + 1)]
        weights = [random.expovariate(1) for _ in values]
        level = sum(w * v for w, v in zip(weights, values, strict=True)) / sum(weights)
        rounded = tuple(Fraction(round((v - level) * 2**20)) for v in values)
        if min(rounded) < 0 < max(rounded):
            return Halfspace(rounded)


def _squared_smoothness(n: int, smoothness: Number | Dirichlet | None) -> Fraction:
    if smoothness is None:
        return Dirichlet.uniform(n).squared_smoothness
    if not isinstance(smoothness, Dirichlet):
        return Dirichlet.uniform(n).admit(smoothness)  # No density peaks below the uniform one.
    if len(smoothness.weights) != n + 1:
        raise ParameterError(f"the distribution needs {n + 1} weights, one for each corner")
    return smoothness.squared_smoothness
