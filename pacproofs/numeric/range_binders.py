"""The value of a sum, a product or an integral, from those of its ends and of its body."""

from __future__ import annotations

from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import Term
from pacproofs.numeric import quadrature
from pacproofs.numeric.arithmetic import NOUGHT, TooCostly, Undefined, Valuation, Value, integer
from pacproofs.numeric.series import Body, finite_series, infinite_series


def binder_value(
    scope: Valuation, binder: Term, body: Body, low: Value | None, high: Value | None
) -> Value:
    """An infinite end is None."""
    below, above = map(infinite, binder.args[2:])
    if binder.op != "Integral":
        if below > 0 or above < 0:
            raise TooCostly
        return _series(scope, body, _index(scope, low), _index(scope, high), binder.op == "Product")
    if low is not None and high is not None:
        return quadrature.between(scope, body, low, high)
    middle = next((end for end in (low, high) if end is not None), NOUGHT)
    total: Value = NOUGHT
    if above:
        total += above * quadrature.beyond(scope, body, middle, above)
    if below:
        total -= below * quadrature.beyond(scope, body, middle, below)
    return total


def _series(
    scope: Valuation, body: Body, low: int | None, high: int | None, product: bool
) -> Value:
    if low is not None and high is not None:
        return finite_series(scope, body, low, high, product)
    if low is not None:
        return infinite_series(scope, body, low, product)

    first = 1 if high is None else -high
    downwards = infinite_series(scope, lambda places: body([-k for k in places]), first, product)
    if high is not None:
        return downwards
    upwards = infinite_series(scope, body, 0, product)
    return downwards * upwards if product else downwards + upwards


def _index(scope: Valuation, end: Value | None) -> int | None:
    if end is None:
        return None
    whole = integer(scope, end)
    if whole is None:
        raise Undefined
    return whole
