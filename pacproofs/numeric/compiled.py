"""Terms as functions of a scope, built once from closures."""

from __future__ import annotations

from functools import lru_cache
from operator import itemgetter

from flint import ctx, fmpq

from pacproofs.kernel.algebra import CACHE_SIZE
from pacproofs.kernel.operations import FUNCTIONS, RANGE_BINDERS
from pacproofs.kernel.syntax import unfold
from pacproofs.kernel.terms import INFINITY, Term
from pacproofs.numeric import connectives, quadrature
from pacproofs.numeric.arithmetic import (
    NOUGHT,
    OPERATIONS,
    UNIT,
    Formula,
    TooCostly,
    Undefined,
    Valuation,
    Value,
    integer,
)
from pacproofs.numeric.series import Body, finite_series, infinite_series

_LARGEST_TERM = 200_000
_OPERATIONS = OPERATIONS | connectives.CONNECTIVES
_EVALUATED = {*_OPERATIONS, *RANGE_BINDERS, "sub", "finite", "piecewise", "ForAll"}
_ENDLESS = {INFINITY: 1, -INFINITY: -1}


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
    operation = _OPERATIONS[op]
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

        def at(value: Value) -> Value:
            scope.work += cost
            if scope.work > limit:
                raise TooCostly
            scope[name] = value
            return inner(scope)

        ends = [None if end in _ENDLESS else formula(end)(scope) for end in (low, high)]
        hidden = scope.get(name)
        try:
            if term.op == "Integral":
                return _integral(scope, at, ends, _ENDLESS.get(low, 0), _ENDLESS.get(high, 0))
            if low is INFINITY or _ENDLESS.get(high) == -1:
                raise TooCostly
            return _series(scope, at, ends, term.op == "Product")
        except Undefined as fault:
            fault.term = term
            raise
        finally:
            scope.pop(name, None)
            if hidden is not None:
                scope[name] = hidden

    return apply


def _integral(
    scope: Valuation, body: Body, ends: list[Value | None], below: int, above: int
) -> Value:
    """`below` and `above` are the signs of the infinite ends, and 0 for finite ones."""
    low, high = ends
    if low is not None and high is not None:
        return quadrature.between(scope, body, low, high)
    middle = next((end for end in ends if end is not None), NOUGHT)
    total: Value = NOUGHT
    if above:
        total += above * quadrature.beyond(scope, body, middle, above)
    if below:
        total -= below * quadrature.beyond(scope, body, middle, below)
    return total


def _series(scope: Valuation, body: Body, ends: list[Value | None], product: bool) -> Value:
    low, high = (None if end is None else _index(scope, end) for end in ends)
    if low is not None and high is not None:
        return finite_series(scope, body, low, high, product)
    if low is not None:
        return infinite_series(scope, body, low, product)
    downwards = infinite_series(scope, lambda k: body(-k), 1 if high is None else -high, product)
    if high is not None:
        return downwards
    upwards = infinite_series(scope, body, 0, product)
    return downwards * upwards if product else downwards + upwards


def _index(scope: Valuation, end: Value) -> int:
    whole = integer(scope, end)
    if whole is None:
        raise Undefined
    return whole
