"""Long's counts, packings and sample sizes for homogeneous halfspaces."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, cos, e, pi, sin
from random import Random

from flint import ctx

from pacproofs.learning import labellings, sphere
from pacproofs.learning.certified import at_most
from pacproofs.learning.experiments.confidence import clopper_pearson
from pacproofs.learning.experiments.experiment import (
    Chart,
    Experiment,
    Option,
    Row,
    Rows,
    each,
    number,
)
from pacproofs.learning.parameters import Number, ParameterError, chance, whole

HALF = Fraction(1, 2)
MAX_LABELLINGS = 1000
MAX_COORDINATES = 20_000_000
MAX_TRIALS = 1000
HORIZON = 3
"""The learner on the sphere is followed for this many times d/epsilon draws."""


def _dimensions(values: Sequence[int]) -> list[int]:
    return [whole("dimension", d, 2, sphere.MAX_DIMENSION) for d in values]


def _labellings(_: Random, dimension: int, points: int) -> Rows:
    d, most = whole("dimension", dimension, 2, 20), whole("points", points, 1, 30)
    if labellings.cover_count(d, most) > MAX_LABELLINGS:
        raise ParameterError(
            f"{most} points in dimension {d} have {labellings.cover_count(d, most)} labellings, "
            f"and the limit is {MAX_LABELLINGS}"
        )

    def row(m: int, count: int) -> Row:
        bound, printed = labellings.cover_count(d, m) + 1, labellings.printed_bound(d, m)
        return {
            "points": m,
            "labellings": count,
            "bound": bound,
            "holds": count <= bound,
            "printed": float(printed),
            "as_printed": at_most(count, printed),
        }

    counts = map(len, labellings.growing_labellings(labellings.moment_curve(d, most)))
    return Rows(most, (row(m, count) for m, count in enumerate(counts) if m))


def _angles(
    random: Random, dimension: Sequence[int], epsilon: Number, factor: int, draws: int
) -> Rows:
    import numpy as np

    eps, dimensions = chance("epsilon", epsilon, below=HALF), _dimensions(dimension)
    count = whole("draws", draws, 1, MAX_COORDINATES // max(dimensions))
    skew = whole("factor", factor, 1, 1000)

    def row(d: int) -> Row:
        generator = np.random.default_rng(random.getrandbits(64))
        frame, _ = np.linalg.qr(generator.standard_normal((d, 2)))
        x, y = (generator.standard_normal((count, d)) @ frame).T
        # The disputed wedge has x y < 0. Reflecting leaves it the least density allowed, 1/K.
        y = np.where((x * y < 0) & (generator.random(count) * skew >= 1), -y, y)
        hits = int(np.sum((x >= 0) != (x * cos(pi * eps) + y * sin(pi * eps) >= 0)))
        low, high = clopper_pearson(hits, count)
        claimed = float(eps / skew)
        return {
            "dimension": d,
            "distance": hits / count,
            "low": low,
            "high": high,
            "claimed": claimed,
        }

    return each(row, dimensions)


def _caps(_: Random, dimension: Sequence[int], epsilon: Number) -> Rows:
    eps = chance("epsilon", epsilon, below=HALF)

    def row(d: int) -> Row:
        # The cap and the cone differ by about epsilon^2 of their size.
        with ctx.workprec(128 + 4 * eps.denominator.bit_length()):
            cap, cone = sphere.cap(d, eps), sphere.cone(d, eps)
            printed = sphere.printed_cap_bound(d, eps)
        return {
            "dimension": d,
            "cap": float(cap),
            "cone": float(cone),
            "holds": at_most(cap, cone),
            "printed": float(printed),
            "as_printed": at_most(cone, printed),
        }

    return each(row, _dimensions(dimension))


def _packing(random: Random, dimension: int, epsilon: Number, trials: int) -> Rows:
    eps = chance("epsilon", epsilon, below=HALF)

    def row(trial: int) -> Row:
        packing = sphere.random_packing(dimension, eps, random)
        return {
            "trial": trial,
            "drawn": packing.drawn,
            "close_pairs": packing.close_pairs,
            "mean_at_most": float(packing.drawn**2 * sphere.printed_cap_bound(dimension, eps) / 2),
            "size": len(packing.normals),
            "bound": float(sphere.packing_bound(dimension, eps)),
            "optimum": 2 // eps if dimension == 2 else None,
        }

    return each(row, range(1, whole("trials", trials, 1, MAX_TRIALS) + 1))


def _sphere(random: Random, dimension: Sequence[int], epsilon: Number, trials: int) -> Rows:
    from pacproofs.learning.passive import MAX_SAMPLES, successes

    eps, count = chance("epsilon", epsilon, below=HALF), whole("trials", trials, 1, MAX_TRIALS)
    dimensions = _dimensions(dimension)
    if HORIZON * max(dimensions) > MAX_SAMPLES * eps:
        raise ParameterError(
            f"dimension/epsilon must be at most {MAX_SAMPLES // HORIZON}, "
            "or the samples grow too large"
        )
    intervals = [clopper_pearson(hits, count) for hits in range(count + 1)]

    def row(d: int) -> Row:
        counts = successes(d, eps, ceil(HORIZON * d / eps), count, random)

        low = next((m for m, hits in enumerate(counts) if intervals[hits][1] >= HALF), None)
        unsure = [m for m, hits in enumerate(counts) if intervals[hits][0] <= HALF]
        high = None if len(counts) - 1 in unsure else max(unsure, default=-1) + 1
        bound = (d - 1) / ((4 * pi * e if d >= 65 else 250.0) * eps) if 100 * eps <= 1 else None
        return {
            "dimension": d,
            "samples": next((m for m, hits in enumerate(counts) if 2 * hits >= count), None),
            "low": low,
            "high": high,
            "bound": bound,
            "holds": None if bound is None or high is None else high >= bound,
        }

    return each(row, dimensions)


EXPERIMENTS = (
    Experiment(
        "labellings",
        "the labellings of points by halfspaces (Long, Lemma 2)",
        "labellings: exact, for points in general position; bound: Cover's count + 1 for w = 0\n"
        "printed: 2 (e m / (d - 1))^(d - 1), which needs m >= d - 1",
        _labellings,
        (Option("dimension", int, 4, "d"), Option("points", int, 9, "the largest m")),
        (Chart("points", "labellings", ("bound", "printed"), log=True),),
    ),
    Experiment(
        "angles",
        "the distance between halfspaces at the angle pi epsilon (Long, Lemma 6 and 3.2)",
        "distance: simulated, with a 95% Clopper-Pearson interval from low to high\n"
        "claimed: epsilon/K, for the worst density within a factor K of the uniform one",
        _angles,
        (
            Option("dimension", int, (2, 3, 5, 10, 20), "the values of d"),
            Option("epsilon", number, 0.1, "the angle over pi"),
            Option("factor", int, 1, "K"),
            Option("draws", int, 100_000, "points to draw in each dimension"),
        ),
        (Chart("dimension", "distance", ("claimed",)),),
    ),
    Experiment(
        "caps",
        "the exact cap against the cone (Long, Lemma 6)",
        "cap: the chance of being within epsilon of a fixed halfspace, which the cone bounds\n"
        "printed: (2 pi epsilon)^(d - 1) / sqrt(d), which bounds the cone for epsilon <= 1/4",
        _caps,
        (
            Option("dimension", int, (2, 3, 5, 10, 20), "the values of d"),
            Option("epsilon", number, 0.1, "the distance"),
        ),
        (Chart("dimension", "cap", ("cone", "printed"), log=True),),
    ),
    Experiment(
        "packing",
        "a random packing with deletion, every angle certified (Long, Lemma 6)",
        "mean_at_most: the lemma's bound on the mean number of close pairs\n"
        "bound: the size that the lemma promises for some trial; optimum: 2 // epsilon, at d = 2",
        _packing,
        (
            Option("dimension", int, 4, "d"),
            Option("epsilon", number, 0.03, "the least distance"),
            Option("trials", int, 5, "how many packings"),
        ),
        (Chart("trial", "size", ("bound",)), Chart("trial", "close_pairs", ("mean_at_most",))),
    ),
    Experiment(
        "sphere",
        "the sample size of a consistent learner on the sphere (Long, Theorem 1)",
        "samples: the least m at which half of the trials err by less than epsilon\n"
        "low, high: the range of m where the 95% Clopper-Pearson interval of that share has 1/2\n"
        "bound: (d - 1)/(250 epsilon) for epsilon <= 1/100, with 4 pi e for 250 from d = 65",
        _sphere,
        (
            Option("dimension", int, (2, 3, 5, 8), "the values of d"),
            Option("epsilon", number, 0.01, "the error allowed"),
            Option("trials", int, 21, "random targets in each dimension"),
        ),
        (Chart("dimension", "samples", ("bound",), log=True),),
    ),
)
