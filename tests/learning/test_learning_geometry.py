from fractions import Fraction as F
from itertools import combinations
from math import dist, factorial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproofs.learning import geometry, masses
from pacproofs.learning.certified import ball
from pacproofs.learning.simplex import Dirichlet, Halfspace

seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)
small = st.integers(-3, 3) | st.integers(-50, 50)


def disagreement_by_cutting(corners):
    """Split the simplex where an edge changes sign, until both signs are constant on each piece."""
    for axis in (0, 1):
        for i, j in combinations(range(len(corners)), 2):
            a, b = corners[i], corners[j]
            if a[axis] * b[axis] < 0:
                t = F(a[axis], a[axis] - b[axis])
                cut = tuple((1 - t) * x + t * y for x, y in zip(a, b, strict=True))
                near, far = ([*corners[:k], cut, *corners[k + 1 :]] for k in (j, i))
                return t * disagreement_by_cutting(near) + (1 - t) * disagreement_by_cutting(far)
    first, second = (sum(values) >= 0 for values in zip(*corners, strict=True))
    return F(first != second)


@seeded
@given(st.lists(st.tuples(small, small), min_size=2, max_size=6))
def test_disagreement_matches_an_independent_triangulation(corners):
    first, second = zip(*corners, strict=True)
    expected = disagreement_by_cutting(corners)
    assert masses.disagreement(first, second) == expected
    assert masses.enclose_disagreement(first, second).overlaps(ball(expected))
    assert float(masses.enclose_disagreement(first, second)) == pytest.approx(expected, rel=1e-14)


@seeded
@given(st.lists(small, min_size=2, max_size=7))
def test_mass_matches_an_independent_triangulation(values):
    assert masses.mass(values) == disagreement_by_cutting([(v, -1) for v in values])


def test_the_ramp_has_the_density_2x_on_a_segment():
    ramp = Dirichlet.ramp(1)
    above_half, above_quarter = Halfspace((1, -1)), Halfspace((3, -1))
    assert ramp.error(above_half, above_quarter) == F(1, 4) - F(1, 16)
    assert ramp.squared_smoothness == 4
    assert Dirichlet((2, 2)).squared_smoothness == F(3, 2) ** 2


@pytest.mark.parametrize("n", [1, 2, 3, 7, 20])
def test_determinants_give_the_closed_forms(n):
    assert geometry.squared_volume(n) == F(n + 1, 2**n * factorial(n) ** 2)
    assert geometry.squared_height(n) == F(n + 1, 2 * n)


def test_cayley_menger_gives_the_area_of_a_right_triangle():
    assert geometry.cayley_menger([[0, 9, 16], [9, 0, 25], [16, 25, 0]]) == 36


def test_known_sections():
    assert geometry.squared_section([F(1), F(1), F(-1), F(-1)]) == F(1, 16)  # a square, side 1/2
    assert geometry.squared_section([F(1), F(-1), F(0)]) == F(3, 4)  # an altitude
    for sign in (1, -1):
        assert geometry.squared_section([F(0), F(0), F(0), F(sign)]) == F(3, 16)  # a facet
    assert geometry.squared_section([F(1), F(2), F(3)]) == 0


def test_a_slab_of_a_triangle():
    middle_half = F(3, 4) ** 2 - F(1, 4) ** 2
    assert geometry.squared_slab([F(2), F(-2), F(-2)], F(1)) == middle_half**2 * F(3, 16)


def test_coordinates_have_unit_edges_and_carry_the_hyperplane():
    corners = geometry.corners(5)
    assert [dist(a, b) for a, b in combinations(corners, 2)] == pytest.approx([1] * 15)
    values = [F(v) for v in (4, -1, 2, 0, -3, 1)]
    normal, offset = geometry.hyperplane(values)
    weights = [F(k, 21) for k in range(1, 7)]
    at = sum(a * x for a, x in zip(normal, geometry.cartesian(weights), strict=True)) + offset
    assert 4 * at == pytest.approx(Halfspace(values).at(weights))
