from fractions import Fraction as F
from itertools import combinations
from math import log2
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproofs.learning import geometry, sphere
from pacproofs.learning.certified import ball
from pacproofs.learning.parameters import ParameterError
from pacproofs.learning.passive import learn_on_sphere
from pacproofs.learning.segments import learn_segment
from pacproofs.learning.simplex import Dirichlet, Halfspace, learn_halfspace, random_halfspace

seeded = settings(max_examples=25, derandomize=True, deadline=None, database=None)
epsilons = st.sampled_from([F(9, 10), F(1, 4), F(1, 20), F(1, 1000), F(1, 10**15)])
values = st.one_of(
    st.integers(-2, 2).map(F),
    st.floats(-1, 1, width=32).map(F),
    st.integers(-2, 2).map(lambda k: 1 + F(k, 2**60)),
    st.integers(-2, 2).map(lambda k: F(k, 2**60) - 1),
)


class Recorded:
    def __init__(self, target):
        self.target, self.points = target, []

    def __call__(self, point):
        self.points.append(point)
        return self.target(point)


def check_simplex_learner(target, epsilon, density):
    n, oracle = len(target.values) - 1, Recorded(target)
    learned = learn_halfspace(oracle, n, epsilon, density)
    assert all(learned.hypothesis(point) == target(point) for point in oracle.points)
    assert all(min(point) >= 0 and sum(point) == 1 for point in oracle.points[::50])
    assert density.enclose_error(target, learned.hypothesis) < ball(epsilon)
    assert learned.queries == len(oracle.points)
    bound = n * n * (log2(density.squared_smoothness / epsilon**2) / 2 + 4)
    assert learned.bound == pytest.approx(bound)
    assert n == 1 or learned.queries <= bound


@pytest.mark.parametrize("n", range(1, 13))
@seeded
@given(st.data(), epsilons, st.sampled_from([Dirichlet.uniform, Dirichlet.ramp]))
def test_simplex_learner_is_within_epsilon_and_the_bound(n, data, epsilon, distribution):
    target = Halfspace(data.draw(st.tuples(*[values] * (n + 1))))
    check_simplex_learner(target, epsilon, distribution(n))


@pytest.mark.parametrize("n", range(1, 13))
def test_simplex_learner_on_degenerate_targets(n):
    through_a_corner = (0, *((-1) ** k * k for k in range(1, n + 1)))
    touching, along_a_facet = (0, *[-1] * n), (*[0] * n, -1)
    missing = [(1,) * (n + 1), (-1,) * (n + 1), (0,) * (n + 1)]
    for corners in (through_a_corner, touching, along_a_facet, *missing):
        check_simplex_learner(Halfspace(corners), F(1, 20), Dirichlet.uniform(n))


def test_simplex_learner_in_dimension_50():
    check_simplex_learner(random_halfspace(50, Random(0)), F(1, 20), Dirichlet.uniform(50))


def test_the_printed_bound_fails_in_dimension_1():
    learned = learn_halfspace(Halfspace((1, -2)), 1, 0.25, 1)
    assert (learned.queries, learned.bound) == (7, 6)


def test_a_cartesian_oracle_and_a_float_smoothness():
    def oracle(weights):
        x, y = geometry.cartesian(weights)
        return 3 * x + 4 * y >= 2

    learned = learn_halfspace(oracle, 2, 1e-6, smoothness=4 / 3**0.5 * (1 - 1e-15))
    (a, b), offset = geometry.hyperplane(learned.hypothesis.values)
    assert (a / offset, b / offset) == pytest.approx((-1.5, -2), abs=1e-5)


def test_answers_that_no_halfspace_gives_are_refused():
    def oracle(x):
        return x[0] + x[1] > (F(9, 10) if x[0] and x[2] else F(1, 2))

    with pytest.raises(ParameterError, match="no halfspace"):
        learn_halfspace(oracle, 3, 0.01)
    with pytest.raises(ParameterError, match="no homogeneous halfspace"):
        learn_on_sphere(lambda x: x[0] * x[1] > 0, 2, 200)


@seeded
@given(st.fractions(0, F(99, 100)), epsilons, st.integers(1, 1000))
def test_segment_learner(end, epsilon, s):
    oracle = Recorded(lambda x: x <= end)
    assert s * abs(learn_segment(oracle, epsilon, s) - end) < epsilon
    assert 2 ** len(oracle.points) <= s / epsilon


def test_sphere_learner_is_consistent_and_close():
    target = np.array([3.0, -4, 0, 12]) / 13
    oracle = Recorded(lambda x: x @ target >= 0)
    normal = learn_on_sphere(oracle, 4, 2000, seed=1)
    assert all((x @ normal >= 0) == (x @ target >= 0) for x in oracle.points)
    assert np.arccos(normal @ target) / np.pi < 0.01


@pytest.mark.parametrize(("d", "epsilon"), [(2, F(1, 300)), (3, F(1, 50)), (6, F(1, 12))])
def test_packings_are_separated_and_large(d, epsilon):
    normals = sphere.random_packing(d, epsilon, Random(3)).normals
    assert all(sphere.distance(u, v) > ball(epsilon) for u, v in combinations(normals, 2))
    assert len(normals) > sphere.packing_bound(d, epsilon)


def test_a_pair_at_exactly_epsilon_counts_as_close():
    assert sphere.close_pairs([(1, 0), (1, 1), (-1, 1)], F(1, 4)) == [(0, 1)]


def test_caps_on_the_circle_and_the_sphere():
    assert sphere.cap(2, F(1, 10)).overlaps(ball(F(1, 10)))
    assert sphere.cap(3, F(1, 3)).overlaps(ball(F(1, 4)))
