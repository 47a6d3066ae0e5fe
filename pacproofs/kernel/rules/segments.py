"""Rules that walk a variable from an anchor to its value: smoothly, or by integer steps.

On the way the other variables stay as they are. So the facts without the variable still hold,
and so does each bound that lies beyond its value. All other facts are lost.
"""

from __future__ import annotations

from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.contexts import Context, context
from pacproofs.kernel.goals import Goal, defined, goal, require, smooth
from pacproofs.kernel.limits import limit
from pacproofs.kernel.signs import (
    NONNEGATIVE,
    NULL,
    POSITIVE,
    PRODUCT_SIGNS,
    SUM_SIGNS,
    Fact,
    Signs,
    within,
)
from pacproofs.kernel.syntax import fractional_part, infinite
from pacproofs.kernel.terms import Term, number, substitute, subterms, variable


def _between(
    old: Goal, name: str, anchor: Term, side: int, gap: Signs, beyond: tuple[Fact, ...]
) -> list[Goal]:
    """Goals that put the variable on one side of the anchor, and not past any of the bounds."""
    require(side in (1, -1), "the side is 1 or -1")
    require(infinite(anchor) != side, "no number lies on that side of the anchor")
    x = variable(name)
    ends = [(bound, side * (bound - x), signs) for bound, signs in beyond]
    ends += [] if infinite(anchor) else [(anchor, side * (x - anchor), gap)]
    for end, _, signs in ends:
        require(name not in end.free, "an end depends on the variable")
        require(signs in (POSITIVE, NONNEGATIVE), "the variable must lie between the ends")
    gaps = [goal(old.context, distance, signs) for _, distance, signs in ends]
    return [*old.defined(*[end for end, _, _ in ends]), *gaps]


def _without(where: Context, name: str, integers: frozenset[str]) -> Context:
    return context([fact for fact in where.facts if name not in fact.term.free], integers)


def monotone(
    old: Goal,
    name: str,
    anchor: Term,
    side: int,
    beyond: tuple[Fact, ...],
    signs: tuple[Signs, Signs, Signs],
    by_limit: bool,
) -> list[Goal]:
    """The mean value theorem: the term does not fall on the way from the anchor.

    The variable lies above the anchor if `side` is 1, and below it if -1. `signs` are those of its
    distance from the anchor, of the slope on the way, and of the term at the anchor. The term must
    be smooth strictly between the two, and have a value at the anchor or, `by_limit`, a limit.
    """
    gap, slope, start = signs
    require(slope in (NULL, POSITIVE, NONNEGATIVE), "the term may fall on the way")
    require(
        within(SUM_SIGNS[start, PRODUCT_SIGNS[gap, slope]], old.signs), "the signs are too weak"
    )
    require(gap == POSITIVE or not by_limit, "a limit says nothing of the value at the anchor")
    require(by_limit or not infinite(anchor), "an infinite anchor needs a limit")
    goals = _between(old, name, anchor, side, gap, beyond)
    x, others = variable(name), _without(old.context, name, old.context.integers - {name})
    way = others.assuming(*[Fact(side * (bound - x), POSITIVE) for bound, _ in beyond])
    if not infinite(anchor):
        way = way.assuming(Fact(side * (x - anchor), POSITIVE))
        others = others.assuming(*[Fact(side * (b - anchor), SUM_SIGNS[gap, s]) for b, s in beyond])
    goals += smooth(way, old.term, name)
    goals.append(goal(way, side * derivative(old.term, name), slope))
    if by_limit:
        value = limit(others, old.term, name, anchor, side)
        return [*goals, goal(others, number(infinite(value)) if infinite(value) else value, start)]
    value = substitute(old.term, {name: anchor})
    goals += defined(others, value, known=set(subterms(old.term, anchor)))
    return [*goals, goal(others, value, start)]


def induct(
    old: Goal, name: str, anchor: Term, side: int, beyond: tuple[Fact, ...], stride: int
) -> list[Goal]:
    """Induction on an integer, up (`side` 1) or down (-1) from an integer anchor.

    The term must have a value all the way. The first `stride` integers are the base cases.
    """
    require(name in old.context.integers, "the variable is no integer")
    require(stride >= 1 and not infinite(anchor), "the steps must start somewhere, and advance")
    goals = _between(old, name, anchor, side, NONNEGATIVE, beyond)
    goals.append(goal(old.context, fractional_part(anchor), NULL))
    n, following = variable(name), variable(name) + side * stride
    way = _without(old.context, name, old.context.integers).assuming(
        Fact(side * (n - anchor), NONNEGATIVE), *[Fact(side * (b - n), s) for b, s in beyond]
    )
    goals += defined(way, old.term, known={t for t in subterms(old.term) if name not in t.free})
    first = way.assuming(Fact(stride - side * (n - anchor), POSITIVE))
    before_last = way.assuming(*[Fact(side * (b - following), s) for b, s in beyond])
    step = before_last.assuming(Fact(old.term, old.signs))
    return [
        *goals,
        goal(first, old.term, old.signs),
        goal(step, substitute(old.term, {name: following}), old.signs),
    ]
