"""Caps, cones and random packings of homogeneous halfspaces (Long, Lemma 6)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from random import Random

from flint import arb

from pacproofs.learning.certified import ball, ends, rational
from pacproofs.learning.parameters import Number, ParameterError, chance, whole

MAX_DIMENSION = 100
MAX_PACKING = 2000

Normal = tuple[int, ...]


def cap(d: int, epsilon: Fraction) -> arb:
    """The chance that a random halfspace is within epsilon <= 1/2 of a fixed one, for d >= 2."""
    squared_sine = arb.sin_pi_fmpq(rational(epsilon)) ** 2
    return squared_sine.beta_lower(arb(d - 1) / 2, arb(1) / 2, regularized=1) / 2


def cone(d: int, epsilon: Fraction) -> arb:
    """The share of the ball's volume that the cone around that cap has."""
    return ball_volume(d - 1) / ball_volume(d) * ball(epsilon).tan_pi() ** (d - 1) / d


def ball_volume(d: int) -> arb:
    return arb.pi() ** (arb(d) / 2) / (arb(d) / 2 + 1).gamma()


def printed_cap_bound(d: int, epsilon: Fraction) -> arb:
    """(2 pi epsilon)^(d - 1) / sqrt(d)."""
    return (2 * arb.pi() * ball(epsilon)) ** (d - 1) / arb(d).sqrt()


def packing_bound(d: int, epsilon: Fraction) -> arb:
    """The size that Lemma 6 promises."""
    return 1 / (2 * printed_cap_bound(d, epsilon)) - 1


@dataclass(frozen=True)
class Packing:
    """`normals` are what deletion left of `drawn` halfspaces, which had `close_pairs`."""

    normals: tuple[Normal, ...]
    drawn: int
    close_pairs: int


def random_packing(dimension: int, epsilon: Number, random: Random) -> Packing:
    """Draw the lemma's number of halfspaces, and delete one of each close pair."""
    d = whole("dimension", dimension, 2, MAX_DIMENSION)
    eps = chance("epsilon", epsilon, below=Fraction(1, 2))
    wanted = 1 / printed_cap_bound(d, eps)
    if not wanted < MAX_PACKING + 1:
        raise ParameterError(
            f"the packing is too large to build: it draws {wanted.str(3, radius=False)} "
            f"halfspaces, and the limit is {MAX_PACKING}; raise epsilon or lower the dimension"
        )
    drawn = [random_normal(d, random) for _ in range(int(ends(wanted)[0]))]
    pairs = close_pairs(drawn, eps)
    deleted = set()
    for i, j in pairs:
        if i not in deleted:
            deleted.add(j)
    kept = tuple(normal for i, normal in enumerate(drawn) if i not in deleted)
    return Packing(kept, len(drawn), len(pairs))


def random_normal(d: int, random: Random) -> Normal:
    """A uniform direction, rounded to integers."""
    return tuple(round(random.gauss() * 2**28) for _ in range(d))


def close_pairs(normals: Sequence[Normal], epsilon: Fraction) -> list[tuple[int, int]]:
    """The pairs i < j other than those whose angle is certainly above pi epsilon <= pi/2."""
    # Integers are compared with a fraction that is at most the squared cosine.
    limit = max(Fraction(0), ends(arb.cos_pi_fmpq(rational(epsilon)))[0]) ** 2
    top, bottom = limit.as_integer_ratio()
    norms = [dot(normal, normal) for normal in normals]
    return [
        (i, j)
        for j, v in enumerate(normals)
        for i, u in enumerate(normals[:j])
        if (product := dot(u, v)) >= 0 and product**2 * bottom >= top * norms[i] * norms[j]
    ]


def distance(u: Normal, v: Normal) -> arb:
    """The angle between the normals over pi."""
    product = dot(u, v)
    return arb.atan2(arb(dot(u, u) * dot(v, v) - product**2).sqrt(), arb(product)) / arb.pi()


def dot(u: Normal, v: Normal) -> int:
    return sum(map(mul, u, v))
