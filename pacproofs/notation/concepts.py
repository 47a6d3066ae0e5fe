"""The terms for the field's standard notions, so that every front end means the same by them.

A random quantity is a function of the outcome: X is `call("X", OUTCOME)`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Literal

from pacproofs.kernel.propositions import TRUE, conjunction, for_all
from pacproofs.kernel.sorts import (
    DISTRIBUTION,
    ELEMENT,
    INTEGER,
    UNIT_DIMENSION,
    Sort,
    matrix,
    vector,
)
from pacproofs.kernel.terms import (
    INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    IllSorted,
    Term,
    array_constant,
    call,
    fresh,
    node,
    number,
    subterms,
    variable,
    with_args,
)

ONE_BY_ONE = matrix(UNIT_DIMENSION, UNIT_DIMENSION)
OUTCOME = variable("omega_", ELEMENT)
OTHER_OUTCOME = variable("omega_other", ELEMENT)
"""For statements that compare two outcomes."""
OUTCOMES = (OUTCOME, OTHER_OUTCOME)
CHANCE = call("Pr", sort=DISTRIBUTION)
"""The distribution of the outcome, where none is named."""
IS_OUTCOME = node("member", OUTCOME, CHANCE)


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
    return for_all([OUTCOME], IS_OUTCOME, proposition)


def cardinality(collection: Term, sort: Sort = ELEMENT) -> Term:
    """It converges exactly if the set is finite."""
    index = fresh("x", collection.free, sort)
    return node("SumOver", ONE, index, node("member", index, collection))


def integer_range(index: Term, low: Term, high: Term) -> Term:
    return conjunction([node("whole", index), node("le", low, index), node("le", index, high)])


def product(*factors: Term) -> Term:
    """A row times a column is a number."""
    if len(factors) == 1:
        return factors[0]
    try:
        result = node("mul", *factors)
    except IllSorted:
        if len(factors) == 2:
            raise
        return reduce(product, factors)
    return node("trace", result) if result.sort == ONE_BY_ONE else result


def power(base: Term, exponent: Term) -> Term:
    """A matrix has its inverse, and small whole powers."""
    if not base.sort.is_array:
        return base**exponent
    if exponent in (-ONE, MINUS_ONE):
        return node("inverse", base)
    if not base.sort.is_square or exponent not in map(number, range(1, 17)):
        raise IllSorted("only a square matrix has powers, and they are -1 and 1 to 16")
    return product(*[base] * int(exponent.value.p))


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
    excess = high if low.op == "zero" else high - low
    is_symmetric = node("eq", node("transpose", excess), excess)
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


def entry(array: Term, row: Term, column: Term) -> Term:
    return coordinate(array * array_constant("basis", vector(array.sort.columns), column), row)


def comparison(op: str, left: Term, right: Term) -> Term:
    """Beside an array, 0 is the zero array."""
    if left.sort.is_array and right is ZERO:
        right = array_constant("zero", left.sort)
    if right.sort.is_array and left is ZERO:
        left = array_constant("zero", right.sort)
    if op != "loewner":
        return node(op, left, right)
    if not left.sort.is_square or left.sort != right.sort:
        raise IllSorted("the semidefinite order is one of square matrices of one size")
    return semidefinite_order(left, right)


def named_norm(array: Term, kind: str) -> Term:
    """The kind is "1", "2" or "oo" for a vector, where "" is "2"; and "F" or "op" for a matrix."""
    euclidean = partial(node, "norm")
    norms: dict[str, Callable[[Term], Term]] = {"F": euclidean, "op": operator_norm}
    if array.sort.is_vector:
        norms |= {"": euclidean, "2": euclidean, "1": one_norm, "oo": maximum_norm}
    if not array.sort.is_array:
        raise IllSorted(f"a {array.sort} has no norm: declare a vector, as in `u in R^d`")
    if kind not in norms:
        raise IllSorted("say which norm: 1, 2 or oo for a vector, and F or op for a matrix")
    return norms[kind](array)


def implication(condition: Term, consequence: Term) -> Term:
    return node("ForAll", consequence, fresh("_", condition.free | consequence.free), condition)


def equivalence(first: Term, second: Term) -> Term:
    return conjunction([implication(first, second), implication(second, first)])


def is_implication(term: Term) -> bool:
    """An implication is a ForAll that does not use its index."""
    return term.op == "ForAll" and term.args[1].name not in term.args[0].free | term.args[2].free


def drawn(outcome: Term, sort: Sort) -> Term:
    """What a distribution on numbers or vectors gives at one of its outcomes."""
    return outcome if sort == ELEMENT else call("value_of", outcome, sort=sort)


def integrality(*terms: Term) -> list[Term]:
    """That each integer function has integer values. Its sort says so, but no formula shows it."""
    statements = []
    for part in subterms(*terms, under_binders=True):
        if part.sort == INTEGER:
            general = [variable(f"x{at}", arg.sort.widest) for at, arg in enumerate(part.args, 1)]
            value = with_args(part, tuple(general))
            statements.append(for_all(general, TRUE, node("whole", value)))
    return list(dict.fromkeys(statements))
