"""Terms as functions of a scope, built once from closures."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from flint import ctx, fmpq

from pacproofs.kernel.algebra import CACHE_SIZE
from pacproofs.kernel.operations import FUNCTIONS, RANGE_BINDERS
from pacproofs.kernel.syntax import infinite, unfold
from pacproofs.kernel.terms import Term
from pacproofs.numeric import connectives
from pacproofs.numeric.arithmetic import (
    EVALUATIONS,
    NOUGHT,
    UNIT,
    Formula,
    TooCostly,
    Undefined,
    Valuation,
    Value,
)
from pacproofs.numeric.range_binders import binder_value

_LARGEST_TERM = 200_000
_OPERATIONS = {op: each.exactly for op, each in EVALUATIONS.items()} | connectives.CONNECTIVES
_EVALUATED = {*_OPERATIONS, *RANGE_BINDERS, "sub", "finite", "piecewise", "ForAll"}


def node_cost() -> float:
    """The work that one node of a term takes at the current precision."""
    return float(0.45 + (ctx.prec / 1200) ** 1.5)


@lru_cache(maxsize=CACHE_SIZE)
def formula(term: Term) -> Formula:
    """A function that evaluates the term. It raises a NoValue where it cannot."""
    op = term.op
    if op == "variable":
        return itemgetter(term.name)
    if op in ("number", "decimal"):
        value = term.value
        return lambda scope: value
    if op in FUNCTIONS and op not in _EVALUATED and (meaning := unfold(term)) is not term:
        return formula(meaning)
    if term.size > _LARGEST_TERM or op not in _EVALUATED:
        return _out_of_reach
    if op == "ForAll":
        return connectives.for_all(term, formula)
    if op in RANGE_BINDERS:
        return _binder(term)
    parts = [formula(arg) for arg in term.args]
    if op == "finite":
        return lambda scope: _has_value(parts[0], scope)
    if op == "piecewise":
        return connectives.piecewise(*parts)
    if len(parts) == 2 and op in ("add", "sub", "mul"):
        return _ring_operation(op, *parts)
    return _applied(term, parts)


def _applied(term: Term, parts: list[Formula]) -> Formula:
    """Where the operation has no value, the fault names the term."""
    operation = _OPERATIONS[term.op]
    first, last = (parts[0], parts[-1]) if parts else (_out_of_reach, _out_of_reach)
    arity = len(parts)

    def apply(scope: Valuation) -> Value:
        try:
            if arity == 1:
                return operation(scope, first(scope))
            if arity == 2:
                return operation(scope, first(scope), last(scope))
            return operation(scope, *[part(scope) for part in parts])
        except Undefined as fault:
            fault.term = fault.term or term
            raise

    return apply


def _ring_operation(op: str, first: Formula, second: Formula) -> Formula:
    if op == "add":
        return lambda scope: first(scope) + second(scope)
    if op == "sub":
        return lambda scope: first(scope) - second(scope)
    return lambda scope: first(scope) * second(scope)


def _out_of_reach(scope: Valuation) -> Value:
    raise TooCostly


def _has_value(part: Formula, scope: Valuation) -> fmpq:
    try:
        part(scope)
    except Undefined:
        return NOUGHT
    return UNIT


def _binder(term: Term) -> Formula:
    body, index, low, high = term.args
    inner, name = formula(body), index.name

    def apply(scope: Valuation) -> Value:
        cost = 1.5 + body.size * node_cost()
        limit = scope.work + 40 * scope.longest_sum + 20_000

        def at(places: Sequence[Value]) -> list[Value]:
            values = []
            for place in places:
                scope.work += cost
                if scope.work > limit:
                    raise TooCostly
                scope[name] = place
                values.append(inner(scope))
            return values

        ends = [None if infinite(end) else formula(end)(scope) for end in (low, high)]
        hidden = scope.get(name)
        try:
            return binder_value(scope, term, at, *ends)
        except Undefined as fault:
            fault.term = term
            raise
        finally:
            scope.pop(name, None)
            if hidden is not None:
                scope[name] = hidden

    return apply
