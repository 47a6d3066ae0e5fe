"""A consistent learner for homogeneous halfspaces, from uniform draws on the sphere (HiGHS)."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import cos, pi
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog

from pacproofs.learning.parameters import ParameterError, whole
from pacproofs.learning.sphere import MAX_DIMENSION, random_normal

MAX_SAMPLES = 100_000

Array = NDArray[np.float64]
Oracle = Callable[[Array], bool]


def learn_on_sphere(oracle: Oracle, dimension: int, samples: int, seed: int = 0) -> Array:
    """A unit normal w such that `w . x >= 0` agrees with the oracle on that many draws."""
    *_, (_, normal) = hypotheses(oracle, dimension, samples, seed)
    return normal


def hypotheses(
    oracle: Oracle, dimension: int, samples: int, seed: int
) -> Iterator[tuple[int, Array]]:
    """The learner's successive normals, each with the number of draws at which it is adopted.

    A normal is kept until a draw contradicts it, so it agrees with all draws up to the next.
    """
    d = whole("dimension", dimension, 2, MAX_DIMENSION)
    count = whole("samples", samples, 1, MAX_SAMPLES)
    points = np.random.default_rng(abs(seed)).standard_normal((count, d))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    signed = np.array([x if oracle(x) else -x for x in points])
    normal, used = np.eye(d)[0], 0
    yield used, normal
    while (mistakes := np.flatnonzero(signed[used:] @ normal <= 0)).size:
        used += int(mistakes[0]) + 1
        normal = _widest_margin(signed[:used], normal)
        yield used, normal


def successes(d: int, epsilon: Fraction, samples: int, trials: int, random: Random) -> list[int]:
    """For each m up to `samples`: on how many random targets m draws err by less than epsilon."""

    def trial(target: Array) -> NDArray[np.bool_]:
        good = np.zeros(samples + 1, dtype=bool)
        seed = random.getrandbits(64)
        for m, normal in hypotheses(lambda x: bool(x @ target >= 0), d, samples, seed):
            good[m:] = normal @ target > cos(pi * epsilon) * np.linalg.norm(target)
        return good

    targets = (np.array(random_normal(d, random), dtype=float) for _ in range(trials))
    return list(map(int, np.sum([trial(target) for target in targets], axis=0)))


def _widest_margin(signed: Array, start: Array) -> Array:
    """A unit normal with a positive product with each row. `start` is nearly one."""
    d = signed.shape[1]
    # Few rows bind, so begin with those nearest the last boundary, and add others as they fail.
    rows = np.argsort(signed @ start)[: 10 * d]
    while True:
        result = linprog(
            [0] * d + [-1],
            A_ub=np.column_stack([-signed[rows], np.ones(len(rows))]),
            b_ub=np.zeros(len(rows)),
            bounds=[(-1, 1)] * d + [(None, None)],
            method="highs",
        )
        if not result.success:
            raise ParameterError(f"the linear program was not solved: {result.message}")
        solution = result.x
        failing = np.flatnonzero(signed @ solution[:d] <= 0)
        if not failing.size:
            normal: Array = solution[:d] / np.linalg.norm(solution[:d])
            return normal
        if np.isin(failing, rows).any():
            raise ParameterError("no homogeneous halfspace agrees with all of the oracle's answers")
        rows = np.concatenate([rows, failing])
