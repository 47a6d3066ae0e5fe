"""The hypotheses of optimisation: convex, smooth and Lipschitz functions, projections and norms.

Each is about the function with a given name, on all numbers or on all arrays of a sort. Its
gradient is another function, of which only these hypotheses say anything. Where a convex function
has no gradient, that is one of its subgradients.
"""

from __future__ import annotations

from pacproofs.kernel.propositions import TRUE, conjunction, for_all
from pacproofs.kernel.sorts import REAL, Sort
from pacproofs.kernel.terms import ONE, ZERO, IllSorted, Term, array_constant, call, fresh, node

HESSIAN = "hessian_"
GRADIENT = "grad_"
"""Before the name of a function, it names the gradient."""


def gradient(name: str, at: Term) -> Term:
    return call(GRADIENT + name, at, sort=at.sort.widest)


def convex(name: str, space: Sort, op: str = "le") -> Term:
    """It lies below its chords and above its tangents."""
    x, y = _points(space)
    t = fresh("t", frozenset())
    chord = t * call(name, x) + (1 - t) * call(name, y)
    below = node(op, call(name, t * x + (1 - t) * y), chord)
    weights = conjunction([node("le", ZERO, t), node("le", t, ONE)])
    above = node("ge" if op == "le" else "le", call(name, y), _tangent(name, x, y))
    return conjunction([for_all([x, y], TRUE, above), for_all([x, y, t], weights, below)])


def concave(name: str, space: Sort) -> Term:
    return convex(name, space, "ge")


def monotone(name: str, space: Sort, op: str) -> Term:
    x, y = _points(space)
    return for_all([x, y], node("le", x, y), node(op, call(name, x), call(name, y)))


def strongly_convex(name: str, space: Sort, modulus: Term) -> Term:
    x, y = _points(space, modulus)
    above = node("ge", call(name, y), _tangent(name, x, y) + modulus / 2 * _squared(y - x))
    is_positive = node("gt", modulus, ZERO)
    return conjunction([is_positive, for_all([x, y], TRUE, above), convex(name, space)])


def smooth(name: str, space: Sort, constant: Term) -> Term:
    """Its gradient is Lipschitz, and so it lies between two parabolas that touch it."""
    x, y = _points(space, constant)
    tangent, slack = _tangent(name, x, y), constant / 2 * _squared(y - x)
    bounds = [
        node("le", call(name, y), tangent + slack),
        node("ge", call(name, y), tangent - slack),
        node("le", _length(gradient(name, x) - gradient(name, y)), constant * _length(x - y)),
    ]
    return conjunction([node("ge", constant, ZERO), *(for_all([x, y], TRUE, b) for b in bounds)])


def lipschitz(name: str, space: Sort, constant: Term) -> Term:
    """The constant then bounds each gradient and subgradient, too."""
    x, y = _points(space, constant)
    change = node("le", _length(call(name, x) - call(name, y)), constant * _length(x - y))
    slope = node("le", _length(gradient(name, x)), constant)
    bounds = [for_all([x, y], TRUE, change), for_all([x], TRUE, slope)]
    return conjunction([node("ge", constant, ZERO), *bounds])


def projection(name: str, space: Sort, onto: Term) -> Term:
    """The nearest point of a closed convex set: the set is at an obtuse angle, and nearer.

    No two points move further apart.
    """
    x, y = _points(space, onto)
    image = call(name, x, sort=space)
    obtuse = node("le", _inner(x - image, y - image), ZERO)
    inside = for_all([x], TRUE, node("member", image, onto))
    nearer = node("le", _squared(image - y), _squared(x - y))
    angles = [for_all([x, y], node("member", y, onto), each) for each in (obtuse, nearer)]
    apart = node("le", _squared(image - call(name, y, sort=space)), _squared(x - y))
    return conjunction([inside, *angles, for_all([x, y], TRUE, apart)])


def minimiser(name: str, point: Term, among: Term | None = None) -> Term:
    x, _ = _points(point.sort.widest, point, among or point)
    least = node("le", call(name, point), call(name, x))
    if among is None:
        return for_all([x], TRUE, least)
    return conjunction(
        [node("member", point, among), for_all([x], node("member", x, among), least)]
    )


def is_norm(name: str, space: Sort) -> Term:
    x, y = _points(space)
    t = fresh("t", frozenset())
    origin = ZERO if space == REAL else array_constant("zero", space)
    size = call(name, x)
    return conjunction(
        [
            for_all([x], TRUE, node("ge", size, ZERO)),
            for_all([x], node("ne", x, origin), node("gt", size, ZERO)),
            for_all([t, x], TRUE, node("eq", call(name, t * x), node("abs", t) * size)),
            for_all([x, y], TRUE, node("le", call(name, x + y), size + call(name, y))),
        ]
    )


def is_metric(distance: Term) -> Term:
    """From any one value of it, whose last two arguments are the points."""
    sorts = {point.sort.widest for point in distance.args[-2:]}
    if distance.op != "call" or len(distance.args) < 2 or len(sorts) > 1:
        raise IllSorted("it is no function of two points of one space")
    *parameters, _, last = distance.args
    x, y = _points(last.sort.widest, *parameters)
    z = fresh("z", frozenset().union(*[each.free for each in parameters]), x.sort)

    def between(first: Term, second: Term) -> Term:
        return call(distance.name, *parameters, first, second)

    triangle = node("le", between(x, z), between(x, y) + between(y, z))
    return conjunction(
        [
            for_all([x, y], TRUE, node("ge", between(x, y), ZERO)),
            for_all([x, y], TRUE, node("eq", between(x, y), between(y, x))),
            for_all([x, y, z], TRUE, triangle),
        ]
    )


def _points(space: Sort, *beside: Term) -> tuple[Term, Term]:
    taken = frozenset().union(*[term.free for term in beside])
    return fresh("x", taken, space), fresh("y", taken, space)


def _tangent(name: str, x: Term, y: Term) -> Term:
    return call(name, x) + _inner(gradient(name, x), y - x)


def _inner(first: Term, second: Term) -> Term:
    return first * second if first.sort.is_scalar else node("inner", first, second)


def _length(term: Term) -> Term:
    return node("abs" if term.sort.is_scalar else "norm", term)


def _squared(term: Term) -> Term:
    return (term if term.sort.is_scalar else node("norm", term)) ** 2
