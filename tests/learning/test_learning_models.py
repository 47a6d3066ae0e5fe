from collections import Counter
from fractions import Fraction as F
from itertools import product
from random import Random

import pytest
from scipy.optimize import linprog

from pacproofs.learning import labellings, skimming, two_targets
from pacproofs.learning.finite import Model, draws
from pacproofs.learning.programs import maximise_first


def test_exact_programs_agree_with_highs():
    random = Random(0)
    for _ in range(60):
        rows = [[random.randint(-2, 3) for _ in range(4)] for _ in range(4)] + [[1] * 4]
        limits = [random.randint(0, 3) for _ in rows]
        expected = -linprog([-1, 0, 0, 0], A_ub=rows, b_ub=limits).fun
        assert maximise_first(rows, limits) == pytest.approx(expected)


@pytest.mark.parametrize("count", range(5))
def test_draws_agree_with_enumeration(count):
    atoms = [0, 2, 2, 3, 3, 3]
    seen = Counter(sum(1 << a for a in set(run)) for run in product(atoms, repeat=count))
    expected = {mask: F(ways, 6**count) for mask, ways in seen.items()}
    assert draws((F(1, 6), F(0), F(1, 3), F(1, 2)), count) == expected


@pytest.mark.parametrize(("epsilon", "m"), list(product([F(1, 10), F(1, 3)], [0, 1, 7])))
def test_the_repaired_bounds_are_the_values_of_the_games(epsilon, m):
    assert two_targets.failure(epsilon, m) == (1 - 2 * epsilon) ** m / 2
    assert skimming.minimax_failure(epsilon, F(1, 5), m) == F(2, 5) * (1 - epsilon) ** m


def test_least_samples_includes_a_tie():
    assert [two_targets.least_samples(F(1, 4), d) for d in (F(1, 8), F(1, 9), 0.5)] == [2, 3, 0]


def test_a_class_of_all_subsets():
    model = Model((F(1, 3),) * 3, tuple(range(8)))
    assert model.vc_dimension() == 3
    assert len(model.packing(F(2, 3))) == 4
    assert model.minimax_failure(F(1, 3), draws(model.masses, 1)) == F(3, 4)
    assert model.most_successes(F(1, 3), draws(model.masses, 1)) == 2
    assert model.consistent_failure(F(1, 3), draws(model.masses, 1)) == 1


def test_guesses_that_are_too_sparse_never_succeed():
    assert two_targets.guessing_success([F(k, 8) for k in (1, 3, 5, 7)], F(1, 8)) == 0
    assert two_targets.guessing_success(two_targets.grid_guesses(F(1, 8)), F(1, 8)) == F(1, 5)


def test_labellings_include_the_boundary_and_the_zero_normal():
    assert sorted(labellings.labellings([(1,), (-1,)])) == [0b01, 0b10, 0b11]
    assert len(labellings.labellings([(1, 0), (-1, 0), (0, 1), (0, -1)])) == 9
    assert len(labellings.labellings(labellings.moment_curve(3, 6))) == 2 * (1 + 5 + 10) + 1
