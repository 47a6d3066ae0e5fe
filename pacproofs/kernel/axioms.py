"""The facts that the rules cannot derive. A theorem lists those that its proof uses.

Each makes a proposition about some terms, and refuses terms of the wrong form. The proposition
holds at every point, whether or not the terms have values there.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pacproofs.kernel.binders import body_at, guard_at, is_improper
from pacproofs.kernel.goals import require
from pacproofs.kernel.models import decided
from pacproofs.kernel.propositions import conjunction, for_all
from pacproofs.kernel.sorts import DISTRIBUTION, matrix
from pacproofs.kernel.terms import (
    INFINITY,
    ONE,
    ZERO,
    Term,
    array_constant,
    fresh,
    node,
    replace_everywhere,
    substitute,
)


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


def _variate_at(family: Term, at: Term) -> Term:
    """A family of a few named variates is a `piecewise` in its index."""
    require(family.op == "Independent", "nothing is said to be independent")
    require(at.sort.widest == family.args[1].sort, "the index is of another sort")
    variate = body_at(family, at)
    while variate.op == "piecewise" and (truth := decided(variate.args[0])) is not None:
        variate = variate.args[1 if truth.value > 0 else 2]
    require(variate.op == "Variate", "the family has no such variate")
    return variate


def _as_function(body: Term, mean: Term, variates: Sequence[Term]) -> tuple[Term, list[Term]]:
    """The body with a new variable for each variate's value, and those variables.

    Nothing else in it may depend on the outcome of the mean.
    """
    outcome, law = mean.args[1:]
    require(all(each.op == "Variate" and each.args[2] is law for each in variates), "laws differ")
    require(all(_may_take(each, outcome) for each in variates), "the outcome does not fit")
    taken = body.free.union(outcome.free, *[each.free for each in variates])
    values = [body_at(each, outcome) for each in variates]
    images = {value: fresh(f"x{k}_", taken, value.sort.widest) for k, value in enumerate(values)}
    function = replace_everywhere(body, images)
    require(outcome.name not in function.free, "it depends on the outcome in another way")
    return function, list(images.values())


def _may_take(variate: Term, outcome: Term) -> bool:
    return outcome.sort == variate.args[1].sort and outcome.name not in variate.free


def independent_pair(family: Term, mean: Term, at: Term, *others: Term) -> Term:
    """E[f g] = E[f] E[g], if f is a function of one independent variate and g of some others."""
    require(mean.op == "Mean" and mean.args[0].op in ("mul", "inner"), "it is no mean of a product")
    product, outcome, law = mean.args
    require(len(product.args) == 2, "the product has two factors")
    for factor, places in zip(product.args, ([at], others), strict=True):
        _as_function(factor, mean, [_variate_at(family, each) for each in places])
    means = [node("Mean", factor, outcome, law) for factor in product.args]
    given = [family, *[guard_at(family, each) for each in (at, *others)], *map(_has_value, means)]
    given += [node("ne", at, other) for other in others]
    return for_all([], conjunction(given), node("eq", mean, node(product.op, *means)))


def independent_product(family: Term, mean: Term) -> Term:
    """The mean of a product is that of the means, if each factor has an independent variate."""
    require(mean.op == "Mean" and mean.args[0].op == "Product", "it is no mean of a product")
    product, outcome, law = mean.args
    factor, index, *ends = product.args
    require(not is_improper(product), "the product is not finite")
    require(outcome.name not in ends[0].free | ends[1].free | index.free, "the range is random")
    require(index.name not in family.free | mean.free, "the index is not new")
    _as_function(factor, mean, [_variate_at(family, index)])
    means = node("Product", node("Mean", factor, outcome, law), index, *ends)
    covered = for_all([index], guard_at(product, index), guard_at(family, index))
    given = conjunction([family, covered, _has_value(means), _has_value(law)])
    return for_all([], given, node("eq", mean, means))


def equal_laws(sameness: Term, mean: Term) -> Term:
    """E[f(X)] = E[f(Y)], if X and Y have one law."""
    require(sameness.op == "same_law" and mean.op == "Mean", "no laws are said to be equal")
    first, second = sameness.args
    body, outcome = mean.args[:2]
    function, (x,) = _as_function(body, mean, [first])
    require(second.op == "Variate" and _may_take(second, outcome), "the outcome does not fit")
    require(x.sort == second.args[0].sort.widest, "the variates are of different sorts")
    other, its_law = substitute(function, {x.name: body_at(second, outcome)}), second.args[2]
    # Y may take a value with probability 0 that X never takes, and f may have no value there.
    exists = for_all([outcome], node("member", outcome, its_law), _has_value(other))
    given = node("and", sameness, _has_value(mean), exists)
    return for_all([], given, node("eq", mean, node("Mean", other, outcome, its_law)))


def tower(conditioning: Term, mean: Term) -> Term:
    """A mean is the mean of its conditional means, if those exist at every outcome."""
    require(conditioning.op == "disintegrates" and mean.op == "Mean", "nothing is conditioned on")
    kernel, law = conditioning.args[0], mean.args[2]
    require(kernel.op == "Variate" and kernel.args[2] is law, "the distributions differ")
    require(kernel.args[0].sort == DISTRIBUTION, "its values are no distributions")
    require(kernel.args[1].sort == mean.args[1].sort, "the outcomes are of different sorts")
    outcome = fresh("w", mean.free | kernel.free, mean.args[1].sort)
    conditional = node("Mean", *mean.args[:2], body_at(kernel, outcome))
    exists = for_all([outcome], node("member", outcome, law), _has_value(conditional))
    iterated = node("Mean", conditional, outcome, law)
    given = node("and", conditioning, _has_value(mean), exists)
    return for_all([], given, node("eq", mean, iterated))


AXIOMS: dict[str, Callable[..., Term]] = {
    each.__name__: each
    for each in (
        *(fubini, tail_integral, null_mean, coordinates),
        *(independent_pair, independent_product, equal_laws, tower),
    )
}
