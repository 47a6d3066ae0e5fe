"""The exact simplex method, on random systems whose answer is known by construction."""

import random

import pytest
from flint import fmpq

from pacproofs.prover.polynomial.simplex import combination


def sparse(values):
    return {key: fmpq(value) for key, value in enumerate(values) if value}


def solve(target, columns, one_of=None):
    return combination(sparse(target), list(map(sparse, columns)), lambda _: None, one_of)


def total(weights, columns):
    return [sum(w * columns[place][row] for place, w in weights.items()) for row in range(5)]


def random_columns(rng):
    return [rng.sample((-2, -1, 0, 0, 0, 1, 3), 5) for _ in range(9)]


@pytest.mark.parametrize("seed", range(40))
def test_a_combination_is_found(seed):
    rng = random.Random(seed)
    columns = random_columns(rng)
    used = {place: fmpq(rng.randint(1, 9), 4) for place in rng.sample(range(9), 3)}
    target = total(used, columns)
    weights = solve(target, columns, one_of=[min(used)])
    assert total(weights, columns) == target
    assert min(used) in weights
    assert all(weight > 0 for weight in weights.values())


@pytest.mark.parametrize("seed", range(40))
def test_none_is_found_across_a_hyperplane(seed):
    columns = [column for column in random_columns(random.Random(seed)) if sum(column) >= 0]
    assert solve([1, -1, 2, -3, 0], columns) is None


def test_a_column_that_cannot_be_used_is_not():
    assert solve([1, 0], [[1, 0], [1, 1]]) == {0: 1}
    assert solve([1, 0], [[1, 0], [1, 1]], one_of=[1]) is None
