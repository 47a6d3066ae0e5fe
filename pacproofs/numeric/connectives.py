"""Propositions about numbers, as 1 or 0. A quantifier is only sampled, so it is never certain."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from random import Random

from flint import fmpq

from pacproofs.kernel.models import FALSEHOOD
from pacproofs.kernel.propositions import TRUE
from pacproofs.kernel.terms import Term
from pacproofs.numeric.arithmetic import (
    NOUGHT,
    UNIT,
    Formula,
    TooCostly,
    Undefined,
    Unsure,
    Valuation,
    Value,
    integer,
    sign,
)

_MODERATE = [fmpq(text) for text in ("1", "0", "2", "-1", "1/2", "3", "1/100", "-3", "100")]
_SAMPLES = [*_MODERATE, *map(fmpq, (4, 5, 6, 7, 10, -50, 10**5, -(10**5), 10**40))]
_SAMPLES += [fmpq(text) for text in ("1/4", "3/4", "3/2", "-1/2", "1/1000000")]
_JOINT_SAMPLES = 60


def _truth(holds: bool) -> Value:
    return UNIT if holds else NOUGHT


def _comparison(*signs: int) -> Callable[[Valuation, Value, Value], Value]:
    """Sides that cannot be told apart are taken to be equal."""

    def compared(scope: Valuation, left: Value, right: Value) -> Value:
        try:
            return _truth(sign(scope, left - right) in signs)
        except Unsure:
            scope.certain = False
            return _truth(0 in signs)

    return compared


CONNECTIVES: dict[str, Callable[..., Value]] = {
    "true": lambda scope: UNIT,
    "not": lambda scope, value: UNIT - value,
    "and": lambda scope, *values: _truth(NOUGHT not in values),
    "or": lambda scope, *values: _truth(UNIT in values),
    "whole": lambda scope, value: _truth(integer(scope, value) is not None),
    **{"lt": _comparison(-1), "le": _comparison(-1, 0), "eq": _comparison(0)},
    **{"gt": _comparison(1), "ge": _comparison(1, 0), "ne": _comparison(-1, 1)},
}


def piecewise(condition: Formula, first: Formula, second: Formula) -> Formula:
    return lambda scope: first(scope) if sign(scope, condition(scope)) > 0 else second(scope)


def for_all(term: Term, formula: Callable[[Term], Formula]) -> Formula:
    """Quantifiers that follow one another are sampled together."""
    names = [term.args[1].name]
    while term.args[2] is TRUE and term.args[0].op == "ForAll":
        term = term.args[0]
        names.append(term.args[1].name)
    body, _, guard = term.args
    names = [name for name in names if name in body.free | guard.free]
    # This is how a model says that something exists. A huge constant would meet any bound.
    samples = _samples(len(names), moderate=body is FALSEHOOD)
    applies, holds = formula(guard), formula(body)

    def apply(scope: Valuation) -> Value:
        inner = Valuation(scope)
        inner.longest_sum = 60
        scope.certain &= not names
        for values in samples:
            inner.update(zip(names, values, strict=True))
            if _is_true(applies, inner, unknown=False) and not _is_true(holds, inner, unknown=True):
                return NOUGHT
        return UNIT

    return apply


def _is_true(proposition: Formula, scope: Valuation, unknown: bool) -> bool:
    try:
        return bool(proposition(scope) == UNIT)
    except Undefined:
        return False
    except (Unsure, TooCostly):
        return unknown


@cache
def _samples(count: int, moderate: bool) -> Sequence[tuple[fmpq, ...]]:
    values = _MODERATE if moderate else _SAMPLES
    if count < 2:
        return list(product(values, repeat=count))
    random = Random(0)
    small = list(product(_MODERATE[: 4 if count < 4 else 2], repeat=count)) if count < 5 else []
    pools = [_MODERATE[:6], values] * (_JOINT_SAMPLES // 2)
    return small + [tuple(random.choices(pool, k=count)) for pool in pools]
