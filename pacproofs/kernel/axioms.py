"""The facts that the rules cannot derive. A theorem lists those that its proof uses.

Each makes a proposition about some terms, and refuses terms of the wrong form. The proposition
holds at every point, whether or not the terms have values there.
"""

from __future__ import annotations

from collections.abc import Callable

from pacproofs.kernel.binders import body_at
from pacproofs.kernel.goals import require
from pacproofs.kernel.propositions import for_all
from pacproofs.kernel.sorts import matrix
from pacproofs.kernel.terms import INFINITY, ONE, ZERO, Term, array_constant, fresh, node


def _has_value(term: Term) -> Term:
    return node("eq", term, term)


def fubini(mean: Term) -> Term:
    """Two means can be taken in either order, if the mean of the absolute value exists."""
    require(mean.op == "Mean" and mean.args[0].op == "Mean", "it is no mean of a mean")
    (body, y, inner), x, outer = mean.args[0].args, *mean.args[1:]
    require(x.name != y.name and x.name not in inner.free, "the inner distribution varies")
    require(y.name not in outer.free | inner.free, "a distribution would be captured")
    absolute = node("Mean", node("Mean", node("abs", body), y, inner), x, outer)
    swapped = node("Mean", node("Mean", body, x, outer), y, inner)
    # The inner mean of the other order exists almost surely, and here it has to at every outcome.
    sections = for_all([y], node("member", y, inner), _has_value(swapped.args[0]))
    return for_all([], node("and", _has_value(absolute), sections), node("eq", mean, swapped))


def tail_integral(mean: Term) -> Term:
    """The mean of a variable that is not negative is the integral of its tail probability."""
    require(mean.op == "Mean", "it is no mean")
    law = mean.args[2]
    outcome = fresh(mean.args[1].name, mean.free, mean.args[1].sort)
    value, level = body_at(mean, outcome), fresh("t", mean.free | outcome.free)
    tail = node("Mean", node("gt", value, level), outcome, law)
    nonnegative = for_all([outcome], node("member", outcome, law), node("ge", value, ZERO))
    integral = node("Integral", tail, level, ZERO, INFINITY)
    return for_all([], node("and", _has_value(mean), nonnegative), node("eq", mean, integral))


def null_mean(mean: Term, other: Term) -> Term:
    """A variable with mean 0 and no negative value is almost surely 0. If another is 0 wherever
    that one is, its mean is 0 too."""
    require(mean.op == other.op == "Mean", "they are no means")
    require(mean.args[2] is other.args[2], "the distributions differ")
    require(mean.args[1].sort == other.args[1].sort, "the outcomes are of different sorts")
    outcome = fresh(mean.args[1].name, mean.free | other.free, mean.args[1].sort)
    counts, value = node("member", outcome, mean.args[2]), body_at(mean, outcome)
    nonnegative = for_all([outcome], counts, node("ge", value, ZERO))
    is_null = node("and", counts, node("le", value, ZERO))
    vanishes = for_all([outcome], is_null, node("eq", body_at(other, outcome), ZERO))
    given = node("and", node("eq", mean, ZERO), _has_value(other), nonnegative, vanishes)
    return for_all([], given, node("eq", other, ZERO))


def coordinates(u: Term, v: Term) -> Term:
    """An inner product of vectors is the sum of the products of their coordinates."""
    require(u.sort.is_vector, "only a vector has coordinates")
    index = fresh("i", u.free | v.free)
    unit = array_constant("basis", u.sort, index)
    size = node("trace", array_constant("identity", matrix(u.sort.rows, u.sort.rows)))
    total = node("Sum", node("inner", unit, u) * node("inner", unit, v), index, ONE, size)
    product = node("inner", u, v)
    return for_all([], _has_value(product), node("eq", product, total))


AXIOMS: dict[str, Callable[..., Term]] = {
    each.__name__: each for each in (fubini, tail_integral, null_mean, coordinates)
}
