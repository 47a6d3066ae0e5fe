"""Angles, caps and the probabilistic method (Long, Lemma 6 and section 3.2).

On the circle, directions are measured in half turns, so that arcs have rational lengths.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations, pairwise, product
from random import Random

from flint import arb

from pacproofs.documents.model import Instance
from pacproofs.learning import labellings, sphere
from pacproofs.learning.certified import Real, at_most, rational

HALF = Fraction(1, 2)
ANGLES = (Fraction(1, 100), Fraction(1, 4), Fraction(2, 3), Fraction(99, 100))


def _disputed_weight(
    angle: Fraction, density: Callable[[Fraction], Fraction] = lambda _: Fraction(1)
) -> Fraction:
    """Where the halfplanes with normals at 0 and at `angle` differ, by labelling each arc.

    The density is relative to the uniform one, and constant on each quarter of the circle.
    """
    quarters = [k * HALF for k in range(5)]
    stops = sorted({*quarters, (angle + HALF) % 2, (angle - HALF) % 2})
    weight = Fraction(0)
    for start, end in pairwise(stops):
        middle = (start + end) / 2
        first, second = (at_most(0, arb.cos_pi_fmpq(rational(middle - w))) for w in (0, angle))
        weight += (first != second) * density(middle) * (end - start) / 2
    return weight


def distance_is_angle() -> Iterator[Instance]:
    """Two halfspaces differ on the share angle/pi of the sphere. Exact at d = 2."""
    for angle in (Fraction(0), *ANGLES, Fraction(1)):
        weight = _disputed_weight(angle)
        detail = f"normals {angle}*pi apart differ on the share {weight}"
        yield Instance({"d": 2, "epsilon": angle}, weight == angle, detail)


def continuous_hard_pairs() -> Iterator[Instance]:
    """For d >= 2, some two halfspaces are at each distance between 0 and 1. Exact at d = 2."""
    return (case for case in distance_is_angle() if 0 < case.values["epsilon"] < 1)


def hard_pairs_in_one_dimension() -> Iterator[Instance]:
    """As printed: halfspaces have continuous hard pairs in every dimension."""
    concepts = labellings.labellings([(1,), (-1,)])
    distances = sorted({Fraction((f ^ g).bit_count(), 2) for f, g in product(concepts, repeat=2)})
    for epsilon in (HALF, Fraction(1, 4)):
        detail = f"the only distances are {', '.join(map(str, distances))}"
        _, nearest = min((abs(distance - epsilon), distance) for distance in distances)
        values = {"d": 1, "epsilon": epsilon, "distance": nearest}
        yield Instance(values, nearest == epsilon, detail)


def near_uniform_distances() -> Iterator[Instance]:
    """A density within a factor K of the uniform one shrinks distances by at most K."""
    for factor, angle in product((2, 10), ANGLES):
        low = Fraction(1, factor)

        def density(x: Fraction, low: Fraction = low) -> Fraction:
            return low if x % 1 >= HALF else 2 - low

        weight = _disputed_weight(angle, density)
        values = {"d": 2, "K": factor, "epsilon": angle}
        yield Instance(values, weight >= angle / factor, f"the distance becomes {weight}")


def cap_within_cone(bound: Callable[[int, Fraction], Real] = sphere.cone) -> Iterator[Instance]:
    """The chance of being within epsilon of a fixed halfspace is at most the cone's share."""
    for d, epsilon in product((2, 3, 5, 20), (Fraction(1, 100), Fraction(1, 5), Fraction(9, 20))):
        cap = sphere.cap(d, epsilon)
        detail = f"the cap's share is {cap.str(6, radius=False)}"
        yield Instance({"d": d, "epsilon": epsilon}, at_most(cap, bound(d, epsilon)), detail)


def close_pairs_expected() -> Iterator[Instance]:
    """s random halfspaces have on average at most s^2 P / 2 close pairs, and some s no more.

    P is the chance that two are close. All choices from eight directions are enumerated.
    """
    directions = [(x, y) for x, y in product((-1, 0, 1), repeat=2) if x or y]
    for s, epsilon in ((2, Fraction(1, 8)), (3, Fraction(1, 8)), (3, Fraction(1, 3))):
        close = {*sphere.close_pairs(directions, epsilon), *((i, i) for i in range(8))}
        close |= {(j, i) for i, j in close}
        counts = [
            sum(pair in close for pair in combinations(choice, 2))
            for choice in product(range(8), repeat=s)
        ]
        mean, chance = Fraction(sum(counts), len(counts)), Fraction(len(close), 64)
        yield Instance(
            {"d": 2, "s": s, "epsilon": epsilon},
            min(counts) <= mean <= s * s * chance / 2,
            f"P = {chance}, and the mean number of close pairs is {mean}",
        )


def good_set_exists(
    build: Callable[[int, Fraction, Random], sphere.Packing] = sphere.random_packing,
) -> Iterator[Instance]:
    """Deletion loses at most one halfspace for each close pair, and leaves them epsilon apart."""
    for d, epsilon in ((2, Fraction(1, 100)), (3, Fraction(1, 20)), (5, Fraction(1, 12))):
        packing = build(d, epsilon, Random(0))
        size = len(packing.normals)
        apart = all(
            at_most(epsilon, sphere.distance(u, v)) for u, v in combinations(packing.normals, 2)
        )
        yield Instance(
            {"d": d, "epsilon": epsilon, "s": packing.drawn},
            apart and size >= packing.drawn - packing.close_pairs,
            f"{packing.close_pairs} close pairs; {size} halfspaces are left, where Lemma 6 "
            f"promises {sphere.packing_bound(d, epsilon).str(3, radius=False)}",
        )
