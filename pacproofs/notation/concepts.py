"""The terms for the field's standard notions, so that every front end means the same by them.

A random quantity is a function of the outcome: X is `call("X", OUTCOME)`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from pacproofs.kernel.propositions import TRUE, conjunction, for_all
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, UNIT_DIMENSION, Sort, matrix, vector
from pacproofs.kernel.terms import (
    INFINITY,
    ONE,
    ZERO,
    Term,
    array_constant,
    call,
    fresh,
    node,
    variable,
)

OUTCOME = variable("omega_", ELEMENT)
CHANCE = call("Pr", sort=DISTRIBUTION)
"""The distribution of the outcome, where none is named."""


def expectation(value: Term) -> Term:
    """Of a proposition, it is the probability."""
    return node("Mean", value, OUTCOME, CHANCE)


def covariance(first: Term, second: Term) -> Term:
    return expectation((first - expectation(first)) * (second - expectation(second)))


def variance(value: Term) -> Term:
    return expectation((value - expectation(value)) ** 2)


def surely(proposition: Term) -> Term:
    """As a hypothesis, what is said of a random quantity holds at every outcome."""
    if OUTCOME.name not in proposition.free:
        return proposition
    return for_all([OUTCOME], node("member", OUTCOME, CHANCE), proposition)


def cardinality(collection: Term, sort: Sort = ELEMENT) -> Term:
    """It converges exactly if the set is finite."""
    index = fresh("x", collection.free, sort)
    return node("SumOver", ONE, index, node("member", index, collection))


def integer_range(index: Term, low: Term, high: Term) -> Term:
    return conjunction([node("whole", index), node("le", low, index), node("le", index, high)])


def product(*factors: Term) -> Term:
    """A row times a column is a number."""
    result = node("mul", *factors) if len(factors) > 1 else factors[0]
    return (
        node("trace", result) if result.sort == matrix(UNIT_DIMENSION, UNIT_DIMENSION) else result
    )


def dimension(name: str) -> Term:
    return node("trace", array_constant("identity", matrix(name, name)))


def coordinate(array: Term, index: Term) -> Term:
    return node("inner", array_constant("basis", array.sort, index), array)


def one_norm(array: Term) -> Term:
    index = fresh("i", array.free)
    size = node("abs", coordinate(array, index))
    return node("Sum", size, index, ONE, dimension(array.sort.rows))


def maximum_norm(array: Term) -> Term:
    index = fresh("i", array.free)
    size = node("abs", coordinate(array, index))
    return node("Sup", size, index, integer_range(index, ONE, dimension(array.sort.rows)))


def order_of_growth(
    quantity: Term,
    kind: Literal["O", "Omega", "Theta"],
    order: Term,
    regime: Sequence[tuple[Term, Term]],
    guard: Term = TRUE,
    others: Sequence[Term] = (),
) -> Term:
    """That quantity = kind(order) where the guard holds, as variables tend to ZERO or INFINITY.

    The constant and the threshold depend on none of those, nor on the `others`.
    """
    taken = quantity.free | order.free | guard.free
    factor, threshold = fresh("C_", taken), fresh("N_", taken)
    near = [
        node("ge", x, threshold)
        if end is INFINITY
        else node("and", node("ne", x, ZERO), node("le", node("abs", x), 1 / threshold))
        for x, end in regime
    ]
    upper = [node("le", node("abs", quantity), factor * order)]
    lower = [node("le", ZERO, order), node("le", order / factor, quantity)]
    bounds = {"O": upper, "Omega": lower, "Theta": lower + upper}[kind]
    moving = [x for x, _ in regime]
    claim = for_all([*moving, *others], conjunction([guard, *near]), conjunction(bounds))
    for constant in (threshold, factor):
        claim = node("Exists", claim, constant, node("gt", constant, ZERO))
    return claim


def operator_norm(array: Term) -> Term:
    x = fresh("x", array.free, vector(array.sort.columns))
    return node("Sup", node("norm", array * x), x, node("le", node("norm", x), ONE))


def semidefinite_order(low: Term, high: Term) -> Term:
    """That high - low is symmetric and positive semidefinite."""
    x = fresh("x", low.free | high.free, vector(low.sort.columns))
    forms = [product(node("transpose", x), each, x) for each in (low, high)]
    is_symmetric = node("eq", node("transpose", high - low), high - low)
    return node("and", is_symmetric, for_all([x], TRUE, node("le", *forms)))


def relative_entropy_term(p: Term, q: Term) -> Term:
    """p log(p/q), with 0 log 0 = 0. Its sum is KL(p, q)."""
    return node("piecewise", node("ne", p, ZERO), p * node("log", p / q), ZERO)


def entropy_term(p: Term) -> Term:
    """-p log p, with 0 log 0 = 0. Its sum is the entropy of p."""
    return node("piecewise", node("ne", p, ZERO), -(p * node("log", p)), ZERO)


def total_variation_term(p: Term, q: Term) -> Term:
    """Its sum is the total variation distance of p and q."""
    return node("abs", p - q) / 2
