"""Rules about sums, products and integrals.

A sum or a product has integer ends, and a series is the limit of its partial sums. An integral
has a value if its ends are equal, or if its body has a value strictly between them, is integrable
on each closed interval there, and the limits at both ends exist.
"""

from __future__ import annotations

from itertools import pairwise

from pacproofs.kernel.binders import body_at, is_improper
from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.contexts import Context
from pacproofs.kernel.goals import Goal, between, defined, goal, require, smooth, strictly_between
from pacproofs.kernel.limits import limit
from pacproofs.kernel.operations import OPERATIONS, RANGE_BINDERS
from pacproofs.kernel.signs import (
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Fact,
    Signs,
    within,
)
from pacproofs.kernel.syntax import fractional_part, infinite
from pacproofs.kernel.terms import (
    INFINITY,
    MINUS_ONE,
    PI,
    ZERO,
    Term,
    fresh,
    node,
    replace,
    substitute,
    subterms,
    variable,
)


def _in_order(where: Context, low: Term, high: Term, signs: Signs, slack: int = 0) -> list[Goal]:
    require(infinite(low) <= 0 <= infinite(high), "an infinite end is on the wrong side")
    return [] if infinite(low) or infinite(high) else [goal(where, high - low + slack, signs)]


def _has_value(old: Goal, binder: Term) -> bool:
    known = binder in old.context.defined or binder in subterms(old.term)
    return binder.op in RANGE_BINDERS and known


def cut(old: Goal, binder: Term, at: Term) -> list[Goal]:
    """Cut a range of the goal in two, at a point of it. The first part of a sum ends at `at`."""
    require(_has_value(old, binder), "the goal has no such range")
    where, op, (body, index, low, high) = old.context, binder.op, binder.args
    discrete = op != "Integral"
    goals = [*old.defined(at), *_in_order(where, low, at, NONNEGATIVE, slack=int(discrete))]
    goals += _in_order(where, at, high, NONNEGATIVE)
    if discrete:
        require(op == "Sum" or not is_improper(binder), "a factor 0 may hide a divergent tail")
        goals.append(goal(where, fractional_part(at), NULL))
    first, second = node(op, body, index, low, at), node(op, body, index, at + int(discrete), high)
    both = first * second if op == "Product" else first + second
    return [*goals, goal(where, replace(old.term, binder, both), old.signs)]


def definition(old: Goal, function: str, argument: Term) -> list[Goal]:
    """Learn the series that defines `exp`, or the integral for `gamma` of a positive argument."""
    require(function in ("exp", "gamma"), "there is no such definition")
    k, goals = fresh("k", argument.free), old.defined(argument)
    if function == "exp":
        value = node("Sum", argument**k / node("factorial", k), k, ZERO, INFINITY)
    else:
        value = node("Integral", k ** (argument - 1) * node("exp", -k), k, ZERO, INFINITY)
        goals.append(goal(old.context, argument, POSITIVE))
    fact = Fact(value - node(function, argument), NULL)
    return [*goals, goal(old.context.assuming(fact), old.term, old.signs)]


def logarithms(old: Goal, product: Term) -> list[Goal]:
    """Where the sum of the factors' logarithms has a value, the product has one: exp of it."""
    require(product.op == "Product", "it is no product")
    total = node("Sum", node("log", product.args[0]), *product.args[1:])
    if old.term is node("finite", product):
        require(old.signs & POSITIVE, "the goal is not to be finite")
        return old.defined(total)
    rewritten = replace(old.term, product, node("exp", total))
    return [*old.defined(total), goal(old.context, rewritten, old.signs)]


class _Primitive:
    """A function of the index, whose steps or whose derivative are compared with a body."""

    def __init__(self, where: Context, op: str, function: Term, index: Term, *ends: Term) -> None:
        self.where, self.function, self.index, (low, high) = where, function, index, ends
        self.discrete = op == "Sum"
        self.real = strictly_between(where, index, low, high)
        if self.discrete:
            require(not infinite(low), "a sum starts at a finite index")
            self.inside = between(where, index, low, high, integer=True)
            self.ends = low, high if infinite(high) else high + 1
            self.goals = defined(between(where, index, *self.ends, integer=True), function)
            self.change = substitute(function, {index.name: index + 1}) - function
        else:
            self.inside, self.ends, self.goals = self.real, (low, high), []
        if not self.discrete or infinite(high):
            for part in list(subterms(function)) if self.discrete else ():
                if part.op == "pow" and part.args[0] is MINUS_ONE:  # its exponent is an integer
                    function = replace(function, part, node("cos", PI * part.args[1]))
            self.smooth = self.real.simplify(function)
            self.goals += defined(self.real, self.smooth) + smooth(
                self.real, self.smooth, index.name
            )
            self.change = self.change if self.discrete else derivative(self.smooth, index.name)

    def value(self, upper: bool, by_limit: bool) -> Term:
        end = self.ends[upper]
        if infinite(end) or (by_limit and not self.discrete):
            return limit(self.where, self.smooth, self.index.name, end, -1 if upper else 1)
        value = substitute(self.function if self.discrete else self.smooth, {self.index.name: end})
        self.goals += defined(self.where, value)
        return value


def telescope(
    old: Goal,
    multiples: tuple[tuple[Term, Term], ...],
    index: str,
    primitive: Term,
    signs: Signs,
    by_limit: tuple[bool, bool],
) -> list[Goal]:
    """Compare sums termwise with G(k + 1) - G(k), or integrals pointwise with G'.

    `multiples` are pairs of a factor and a sum or an integral of the goal, all over one range that
    is not reversed. If their bodies exceed the change of the `primitive` G by an amount of one
    sign, then their total exceeds G(end) - G(start) by an amount of that sign: a new fact, or a
    contradiction if G is unbounded. A strict sign, or a limit, needs a range that is not empty.
    """
    require(multiples and signs & NONZERO != NONZERO, "the comparison must have one direction")
    where, op, ends = old.context, multiples[0][1].op, multiples[0][1].args[2:]
    require(op in ("Sum", "Integral") and index not in old.variables, "the index is not new")
    k, total, body = variable(index), ZERO, ZERO
    for factor, binder in multiples:
        require(_has_value(old, binder), "the goal has no such sum or integral")
        require((binder.op, binder.args[2:]) == (op, ends), "the ranges differ")
        require(index not in factor.free, "a factor depends on the index")
        total, body = total + factor * binder, body + factor * body_at(binder, k)
    length = NONNEGATIVE if signs & NULL and not any(by_limit) else POSITIVE
    goals = old.defined(*[factor for factor, _ in multiples])
    goals += _in_order(where, ends[0], ends[1], length, slack=int(op == "Sum"))
    g = _Primitive(where, op, primitive, k, *ends)
    start, stop = g.value(False, by_limit[0]), g.value(True, by_limit[1])
    goals += [*g.goals, goal(g.inside, body - g.change, signs)]
    if growth := {infinite(stop), -infinite(start)} - {0}:
        direction = NONNEGATIVE if 1 in growth else NONPOSITIVE
        require(len(growth) == 1 and within(signs, direction), "an infinite bound says nothing")
        return goals
    return [*goals, goal(where.assuming(Fact(total - stop + start, signs)), old.term, old.signs)]


def converges(
    old: Goal,
    reverse: bool,
    cuts: tuple[Term, ...],
    index: str,
    majorants: tuple[tuple[Term, Term] | None, ...],
) -> list[Goal]:
    """Show that an integral or a series has a value: the goal's term is finite(...).

    The body must have a value inside the range, and be continuous if it is integrated. `cuts` part
    the range. A piece with no majorant is bounded and closed. Any other has two functions with
    finite limits: the body differs from the change of the second by at most that of the first. If
    `reverse`, the upper end of the integral is the smaller.
    """
    require(old.term.op == "finite" and old.signs & POSITIVE, "the goal is not to be finite")
    where, binder, k = old.context, old.term.args[0], variable(index)
    series = binder.op == "Sum"
    require(binder.op == "Integral" or (series and not reverse), "it is no integral or series")
    require(index not in old.variables.union(*[at.free for at in cuts]), "the index is not new")
    require(len(majorants) == len(cuts) + 1, "each piece needs a majorant, or None")
    low, high = binder.args[:1:-1] if reverse else binder.args[2:]
    points = [*[end for end in (low, high) if not infinite(end)], *cuts]
    goals, body = defined(where, *points), body_at(binder, k)
    if series:
        require(not infinite(low), "a sum starts at a finite index")
        goals += [goal(where, fractional_part(point), NULL) for point in points]
        goals += defined(between(where, k, low, high, integer=True), body)
    else:
        goals += _continuous(strictly_between(where, k, low, high), body, index)
    for (start, stop), majorant in zip(pairwise([low, *cuts, high]), majorants, strict=True):
        goals += _in_order(where, start, stop, NONNEGATIVE)
        if majorant is not None:
            g, h = [_Primitive(where, binder.op, each, k, start, stop) for each in majorant]
            values = [each.value(upper, True) for each in (g, h) for upper in (False, True)]
            require(not any(map(infinite, values)), "the majorant is unbounded")
            room = g.change - node("abs", body - h.change)
            goals += [*g.goals, *h.goals, goal(g.inside, room, NONNEGATIVE)]
        else:
            require(
                not infinite(start) and not infinite(stop), "an infinite piece needs a majorant"
            )
            closed = between(where, k, start, stop, integer=False)
            goals += [] if series else _continuous(closed, body, index)
    return goals


def _continuous(where: Context, body: Term, index: str) -> list[Goal]:
    goals = defined(where, body)
    for part in subterms(body):
        if index in part.free:
            require(OPERATIONS[part.op].continuous, f"{part.op} is not known to be continuous")
            if part.op == "pow" and index in part.args[1].free:
                goals.append(goal(where, part.args[0], POSITIVE))
    return goals
