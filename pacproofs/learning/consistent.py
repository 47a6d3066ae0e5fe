"""A halfspace of the simplex that agrees with every query, by linear programming (HiGHS).

With the value a_i at a positive corner and -b_j at a negative one, the edge between them is cut
at t where t / (1 - t) = a_i / b_j. So each end of a cut-interval bounds log a_i - log b_j. In
logarithms the program stays well scaled however unequal the values are. Its answer is checked in
fractions, and any violation is magnified and solved again, so cut-intervals may be far narrower
than the solver's tolerance.
"""

from fractions import Fraction
from math import expm1, log, log1p
from typing import NamedTuple

import numpy as np
from scipy.optimize import linprog

from pacproofs.learning.parameters import ParameterError
from pacproofs.learning.surveys import Halfspace, Survey

_ROUNDS = 60
_TOLERANCE = 1e-6


class _Ratio(NamedTuple):
    """The size of the value at corner `top`, over that at `bottom`, must exceed `least`."""

    top: int
    bottom: int
    least: Fraction


def consistent_halfspace(survey: Survey) -> Halfspace:
    """Raises `ParameterError` if no halfspace gives the survey's answers."""
    ratios = []
    for (i, j), cut in survey.cuts.items():
        if cut.low > 0:
            ratios.append(_Ratio(i, j, cut.low / (1 - cut.low)))
        if cut.high < 1:
            ratios.append(_Ratio(j, i, (1 - cut.high) / cut.high))
    sizes = [Fraction(1)] * len(survey.labels)
    scale = 1.0
    for _ in range(_ROUNDS):
        slacks = [sizes[top] / (sizes[bottom] * least) for top, bottom, least in ratios]
        if all(slack > 1 for slack in slacks):
            signed = zip(sizes, survey.labels, strict=True)
            return Halfspace(tuple(size if label else -size for size, label in signed))
        logs = [log1p(slack - 1) if slack > 0.5 else log(slack) for slack in slacks]
        scale = min(1.0, max(-min(logs), scale * _TOLERANCE))
        *moves, margin = _widest_margin(ratios, [x / scale for x in logs], len(sizes))
        if margin < -_TOLERANCE:
            break
        sizes = [size * _exp(scale * move) for size, move in zip(sizes, moves, strict=True)]
    raise ParameterError("no halfspace agrees with all of the oracle's answers")


def _widest_margin(ratios: list[_Ratio], slacks: list[float], corners: int) -> list[float]:
    """How far to move each logarithm, and then the least slack that this leaves, up to 1."""
    near = [pair for pair in zip(ratios, slacks, strict=True) if pair[1] < 1 / _TOLERANCE]
    rows = np.zeros((len(near), corners + 1))
    for row, (ratio, _) in zip(rows, near, strict=True):
        row[[ratio.top, ratio.bottom, -1]] = -1, 1, 1
    result = linprog(
        [0] * corners + [-1],
        A_ub=rows,
        b_ub=[slack for _, slack in near],
        bounds=[(None, None)] * corners + [(None, 1)],
        method="highs-ds",
    )
    if not result.success:
        raise ParameterError(f"the linear program was not solved: {result.message}")
    return [float(x) for x in result.x]


def _exp(x: float) -> Fraction:
    """Nearly exp(x), as a dyadic fraction that keeps its accuracy when x is tiny."""
    return 1 + Fraction(expm1(x)) if abs(x) < 0.5 else Fraction(float(np.exp(x)))
