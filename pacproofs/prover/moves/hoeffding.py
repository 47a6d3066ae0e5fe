"""Hoeffding's lemma: log E exp(s X) <= s E X + s^2 (b - a)^2 / 8, if a <= X <= b."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from pacproofs.kernel.goals import require
from pacproofs.kernel.signs import NONNEGATIVE, NONPOSITIVE, POSITIVE, Fact
from pacproofs.kernel.terms import MINUS_ONE, ONE, ZERO, Term, node, substitute, variable
from pacproofs.prover.moves.bounded import (
    BETWEEN,
    Range,
    as_affine,
    compare_means,
    opened_mean,
    range_of,
)
from pacproofs.prover.moves.laws import Law
from pacproofs.prover.moves.lessons import Lesson
from pacproofs.prover.moves.scope import binders

_A, _B, _H, _M, _P, _R, _S, _X = map(variable, "abhmprsx")


def _exp(term: Term) -> Term:
    return node("exp", term)


_CHANCE = (Fact(_P, NONNEGATIVE), Fact(1 - _P, NONNEGATIVE))
_CHORD = Law(_CHANCE, Fact(_exp(_R) * (1 - _P + _P * _exp(_H) - _exp(_P * _H)), NONNEGATIVE))
_COIN = Law(
    _CHANCE, Fact(_exp(_R) * (_exp(_P * _H + _H**2 / 8) - 1 + _P - _P * _exp(_H)), NONNEGATIVE)
)
_BOUND = _exp(_S * _M + _R + _S**2 * (_B - _A) ** 2 / 8)
_SLOPE = (_exp(_S * _B + _R) - _exp(_S * _A + _R)) / (_B - _A)
_BOTH = (*BETWEEN, Fact(_M - _A, NONNEGATIVE), Fact(_B - _M, NONNEGATIVE))


def _under_the_chord(lesson: Lesson) -> None:
    """The exponential lies under its chord, and the chord at m under the bound."""
    scaled = {"h": _S * (_B - _A), "r": _S * _A + _R}
    at_x, at_m = [{"p": (point - _A) / (_B - _A), **scaled} for point in (_X, _M)]
    first = _CHORD.settling(at_x)
    lesson.apply("parts", _CHORD.at(**at_x).term, NONNEGATIVE, NONNEGATIVE, by=first)
    _COIN.settle(lesson, **at_m)


_LINE = Law(
    (*_BOTH, Fact(_B - _A, POSITIVE)),
    Fact(_BOUND + _SLOPE * (_X - _M) - _exp(_S * _X + _R), NONNEGATIVE),
    _under_the_chord,
)
_POINT = Law((*_BOTH, Fact(_A - _B, NONNEGATIVE)), Fact(_BOUND - _exp(_S * _X + _R), NONNEGATIVE))


def spread(rate: Term, bounds: Range) -> Term:
    return rate**2 * (bounds.high - bounds.low) ** 2


def hoeffding_lemma(lesson: Lesson) -> None:
    for mean in binders([lesson.goal.term], ("Mean",)):
        with lesson.trying():
            learn_bound(lesson, mean)


def learn_bound(lesson: Lesson, mean: Term) -> Term:
    """For a mean of an exponential. It returns the bound on the logarithm."""
    outcome, body = opened_mean(lesson, mean)
    require(body.op == "exp", "it is no exponential")
    atom, rate, offset = as_affine(lesson, body.args[0], outcome)
    bounds, centre = range_of(lesson, atom, outcome), node("Mean", atom, outcome, mean.args[2])
    values = {"a": bounds.low, "b": bounds.high, "m": centre, "r": offset, "s": rate, "x": atom}
    lemma = _Lemma(mean, outcome, bounds, values)
    lesson.have(substitute(_BOUND, values) - mean, NONNEGATIVE, lemma.prove)
    return substitute(_BOUND.args[0], values)


class _Lemma(NamedTuple):
    mean: Term
    outcome: Term
    bounds: Range
    values: dict[str, Term]

    def prove(self, lesson: Lesson) -> None:
        centre, (low, high, _) = self.values["m"], self.bounds
        in_range = partial(self.bounds.learn, self.values["x"])
        for sign, end in ((ONE, low), (MINUS_ONE, high)):
            method = partial(compare_means, ((sign, centre),), -sign * end, self.outcome, in_range)
            lesson.have(sign * (centre - end), NONNEGATIVE, method)
        if not lesson.knows(high - low, POSITIVE):
            constant = partial(self._by_line, _POINT, ZERO)
            lesson.apply("cases", high - low, (NONPOSITIVE, POSITIVE), by=constant)
        self._by_line(_LINE, substitute(_SLOPE, self.values), lesson)

    def _by_line(self, law: Law, slope: Term, lesson: Lesson) -> None:
        def pointwise(inner: Lesson) -> None:
            self.bounds.learn(self.values["x"], inner)
            law.settle(inner, **self.values)

        centre = self.values["m"]
        level = substitute(_BOUND, self.values) - slope * centre
        multiples = ((MINUS_ONE, self.mean), (slope, centre))
        compare_means(multiples, level, self.outcome, pointwise, lesson)
