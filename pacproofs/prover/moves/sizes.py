"""What is built from bounded variables is bounded, and so its mean converges."""

from __future__ import annotations

from functools import partial, reduce
from typing import NamedTuple

from pacproofs.kernel.binders import body_at, guard_at, is_improper
from pacproofs.kernel.goals import inside, require
from pacproofs.kernel.recurrences import whole_constant
from pacproofs.kernel.signs import NONNEGATIVE, Fact
from pacproofs.kernel.terms import (
    MINUS_ONE,
    ONE,
    ZERO,
    Refused,
    Term,
    fresh,
    node,
    subterms,
    variable,
)
from pacproofs.prover.moves.bounded import BETWEEN, dominate, opened_mean, range_of
from pacproofs.prover.moves.families import BinderFamily
from pacproofs.prover.moves.laws import Law
from pacproofs.prover.moves.lessons import Lesson, Method
from pacproofs.prover.moves.scope import calls, sum_over
from pacproofs.prover.moves.term_facts import Said, said_of

HIGHEST_POWER = 8

_A, _B, _X, _Y = map(variable, "abxy")


def _at_most(size: Term, value: Term) -> Fact:
    return Fact(size - node("abs", value), NONNEGATIVE)


_BOTH = (_at_most(_A, _X), _at_most(_B, _Y))
_OF_TWO = {op: Law(_BOTH, _at_most(node(op, _A, _B), node(op, _X, _Y))) for op in ("add", "mul")}
_OF_EXP = Law(_BOTH[:1], _at_most(node("exp", _A), node("exp", _X)))
_OF_RANGE = Law(BETWEEN, _at_most(node("abs", _A) + node("abs", _B), _X))
_OF_SIDES = Law((Fact(_A - _X, NONNEGATIVE), Fact(_A + _X, NONNEGATIVE)), _BOTH[0])
_SIDES = {side: Law(_BOTH[:1], Fact(_A + side * _X, NONNEGATIVE)) for side in (ONE, MINUS_ONE)}
_OF_MAXIMUM = Law(
    (_at_most(_A, _B), _at_most(_B, _Y), Fact(_B - _X, NONNEGATIVE), Fact(_X - _Y, NONNEGATIVE)),
    _BOTH[0],
)


class Size(NamedTuple):
    """A random value, a bound on its absolute value that is not random, and how that is learned."""

    value: Term
    bound: Term
    learn: Method = lambda _: None


def converges(lesson: Lesson) -> None:
    outcome, body = opened_mean(lesson, lesson.goal.term.args[0])
    require(body.sort.is_scalar and outcome.name in body.free, "it is no random number")
    size = _size(lesson, body, outcome)
    dominate(lesson, (), size.bound, outcome, size.learn)


def _size(lesson: Lesson, term: Term, outcome: Term) -> Size:
    if outcome.name not in term.free:
        return Size(term, node("abs", term))
    if term.op in _OF_TWO:
        parts = [_size(lesson, arg, outcome) for arg in term.args]
        return reduce(partial(_joined, term.op), parts)
    if term.op == "pow" and (degree := whole_constant(term.args[1]) or 0) in range(
        1, HIGHEST_POWER
    ):
        return reduce(partial(_joined, "mul"), [_size(lesson, term.args[0], outcome)] * degree)
    if term.op == "abs":
        return _size(lesson, term.args[0], outcome)._replace(value=term)
    if term.op == "exp":
        inner = _size(lesson, term.args[0], outcome)
        learn = partial(_in_turn, inner.learn, partial(_OF_EXP.use, a=inner.bound, x=inner.value))
        return Size(term, node("exp", inner.bound), learn)
    if term.op == "Sum" and not is_improper(term):
        return _of_sum(lesson, term, outcome)
    if term.op == "Sup":
        return _of_maximum(lesson, term, outcome)
    return _of_variable(lesson, term, outcome)


def _in_turn(first: Method, second: Method, lesson: Lesson) -> None:
    first(lesson)
    second(lesson)


def _joined(op: str, first: Size, second: Size) -> Size:
    law = partial(_OF_TWO[op].use, a=first.bound, b=second.bound, x=first.value, y=second.value)
    learn = partial(_in_turn, partial(_in_turn, first.learn, second.learn), law)
    return Size(node(op, first.value, second.value), node(op, first.bound, second.bound), learn)


def _of_variable(lesson: Lesson, atom: Term, outcome: Term) -> Size:
    """By its range, or else by the formula that it surely equals."""
    try:
        bounds = range_of(lesson, atom, outcome)
    except Refused:
        return _by_definition(lesson, atom, outcome)
    law = partial(_OF_RANGE.use, a=bounds.low, b=bounds.high, x=atom)
    bound = node("abs", bounds.low) + node("abs", bounds.high)
    return Size(atom, bound, partial(_in_turn, partial(bounds.learn, atom), law))


def _by_definition(lesson: Lesson, atom: Term, outcome: Term) -> Size:
    simplify = lesson.where.simplify
    for said in (each for each in said_of(lesson, atom) if each.proposition.op == "eq"):
        name, formula = map(simplify, said.proposition.args)
        if name is atom and any(part.op == "Sum" for part in subterms(formula)):
            require(all(each.name != atom.name for each in calls(formula)), "it is recursive")
            size = _size(lesson, formula, outcome)
            return Size(atom, size.bound, partial(_as_defined, said, atom, size))
    raise Refused("it is not known to be bounded")


def _as_defined(said: Said, atom: Term, size: Size, lesson: Lesson) -> None:
    def by_rewriting(inner: Lesson) -> None:
        said.learn(inner)
        inner.apply("rewrite", atom, size.value)
        size.learn(inner)

    lesson.have(*_at_most(size.bound, atom), by_rewriting)


def _of_sum(lesson: Lesson, total: Term, outcome: Term) -> Size:
    require(all(outcome.name not in end.free for end in total.args[2:]), "its range is random")
    family = BinderFamily(lesson, [total])
    within = lesson.goal._replace(context=inside(lesson.where, total, family.index))
    bound = family.binder(_term(Lesson(lesson.deducer, within), family, outcome).bound)
    return Size(total, bound, partial(_term_by_term, total, bound, outcome))


def _of_maximum(lesson: Lesson, maximum: Term, outcome: Term) -> Size:
    """No term over a range is larger than the sum of the absolute values."""
    index = fresh("j", lesson.goal.variables | maximum.free, maximum.args[1].sort)
    sizes = sum_over(node("abs", body_at(maximum, index)), index, guard_at(maximum, index))
    require(sizes.op == "Sum", "the terms may be infinitely many")
    total, other = (
        _size(lesson, lesson.where.simplify(sizes), outcome),
        fresh("k", index.free | lesson.goal.variables),
    )

    def within(inner: Lesson) -> None:
        inner.apply("member", sizes, index, other.name)

    def learn(inner: Lesson) -> None:
        first = sizes.args[2]
        inner.apply("least", maximum, sizes, index.name, by=within)
        inner.apply("member", maximum, first, other.name)
        inner.apply("member", sizes, first, other.name)
        total.learn(inner)
        _OF_MAXIMUM.use(inner, a=total.bound, b=sizes, x=maximum, y=body_at(maximum, first))

    return Size(maximum, total.bound, learn)


def _term(lesson: Lesson, family: BinderFamily, outcome: Term) -> Size:
    return _size(lesson, family.where.simplify(body_at(family.first, family.index)), outcome)


def _term_by_term(total: Term, bound: Term, outcome: Term, lesson: Lesson) -> None:
    family = BinderFamily(lesson, [total])

    def at_the_index(side: Term, inner: Lesson) -> None:
        size = _term(inner, family, outcome)
        size.learn(inner)
        _SIDES[side].use(inner, a=size.bound, x=size.value)

    def compare(side: Term, inner: Lesson) -> None:
        multiples, method = ((ONE, bound), (side, total)), partial(at_the_index, side)
        inner.apply("termwise", multiples, ZERO, family.index.name, NONNEGATIVE, by=method)

    for side in _SIDES:
        lesson.have(bound + side * total, NONNEGATIVE, partial(compare, side))
    _OF_SIDES.use(lesson, a=bound, x=total)
