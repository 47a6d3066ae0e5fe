"""A linear program that is not solved gives an error that says so, and no hypothesis."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import OptimizeResult

from pacproofs.learning import consistent, passive
from pacproofs.learning.parameters import ParameterError


def stopped_early(costs, **_):
    return OptimizeResult(x=np.ones(len(costs)), success=False, message="Iteration limit reached")


def test_on_the_sphere(monkeypatch):
    monkeypatch.setattr(passive, "linprog", stopped_early)
    with pytest.raises(ParameterError, match="not solved: Iteration limit"):
        passive.learn_on_sphere(lambda point: point[1] >= 0, 2, 20)


def test_on_the_simplex(monkeypatch):
    monkeypatch.setattr(consistent, "linprog", stopped_early)
    with pytest.raises(ParameterError, match="not solved: Iteration limit"):
        consistent._widest_margin([consistent._Ratio(0, 1, Fraction(2))], [-1.0], 2)
