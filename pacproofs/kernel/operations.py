"""What each operation is: its arguments and their sorts, where it has a value, its continuity.

Whatever an entry does not grant is refused. An operation is not known to be continuous, or to have
a value, unless its entry says so.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pacproofs.kernel.sorts import DISTRIBUTION, PROPOSITION, REAL, SET, VARIATE, Sort, matrix

Signature = Callable[[Sequence[Sort]], Sort | None]
"""The sort of the result, from those of the arguments. None if they do not fit."""


def _numbers(sorts: Sequence[Sort]) -> Sort | None:
    return REAL if all(sort.is_scalar for sort in sorts) else None


def _common(sorts: Sequence[Sort]) -> Sort | None:
    first = sorts[0].widest
    return first if all(sort.widest == first for sort in sorts) else None


def _linear(sorts: Sequence[Sort]) -> Sort | None:
    return None if sorts[0].is_abstract else _common(sorts)


def _product(sorts: Sequence[Sort]) -> Sort | None:
    result = REAL
    for sort in sorts:
        if sort.is_abstract or (sort.is_array and result.is_array and result.columns != sort.rows):
            return None
        if sort.is_array:
            result = matrix(result.rows or sort.rows, sort.columns)
    return result


def _quotient(sorts: Sequence[Sort]) -> Sort | None:
    return _product(sorts) if sorts[1].is_scalar else None


def _transposed(sorts: Sequence[Sort]) -> Sort | None:
    return matrix(sorts[0].columns, sorts[0].rows) if sorts[0].is_array else None


def _square(sorts: Sequence[Sort]) -> Sort | None:
    return sorts[0] if sorts[0].is_square else None


def _number_of_square(sorts: Sequence[Sort]) -> Sort | None:
    return REAL if sorts[0].is_square else None


def _number_of_arrays(sorts: Sequence[Sort]) -> Sort | None:
    return REAL if sorts[0].is_array and _common(sorts) else None


def _about_numbers(sorts: Sequence[Sort]) -> Sort | None:
    return PROPOSITION if _numbers(sorts) else None


def _about_alike(sorts: Sequence[Sort]) -> Sort | None:
    return PROPOSITION if _common(sorts) else None


def _connective(sorts: Sequence[Sort]) -> Sort | None:
    return PROPOSITION if all(sort == PROPOSITION for sort in sorts) else None


def _about_variates(sorts: Sequence[Sort]) -> Sort | None:
    return PROPOSITION if all(sort == VARIATE for sort in sorts) else None


def _membership(sorts: Sequence[Sort]) -> Sort | None:
    return PROPOSITION if sorts[1] in (SET, DISTRIBUTION) else None


def _choice(sorts: Sequence[Sort]) -> Sort | None:
    return _common(sorts[1:]) if sorts[0].is_scalar else None


def _over_range(body: Signature) -> Signature:
    def signature(sorts: Sequence[Sort]) -> Sort | None:
        return body(sorts[:1]) if _numbers(sorts[1:]) else None

    return signature


def _over(domain: Sort, body: Signature) -> Signature:
    return lambda sorts: body(sorts[:1]) if sorts[2] == domain else None


class Operation(NamedTuple):
    arity: int | None
    """None stands for one or more."""
    signature: Signature | None = _numbers
    """None if the sort is declared with the term, and is not found from its arguments."""
    total: bool = False
    """Whether it has a value wherever its arguments do. If not, `requirements` says where."""
    continuous: bool = False
    """On its domain."""
    opaque: bool = False
    """Whether it lies outside the arithmetic of numbers, to which it is then an unknown."""
    scope: tuple[int, ...] = ()
    """For a binder, the arguments in which its index is bound. They are (body, index, domain)."""
    needed: slice = slice(None)
    """The arguments that have values wherever the term has one."""


_EVERYWHERE = Operation(1, total=True, continuous=True)
_ON_A_DOMAIN = Operation(1, continuous=True)
_STEPWISE = Operation(1, total=True)
_NONE, _DOMAIN = slice(0), slice(2, None)

FUNCTIONS = {
    **dict.fromkeys(("exp", "sin", "cos", "atan", "sinh", "cosh", "tanh"), _EVERYWHERE),
    **dict.fromkeys(("erf", "erfc", "abs"), _EVERYWHERE),
    **dict.fromkeys(("log", "lg", "sqrt", "tan", "asin", "acos"), _ON_A_DOMAIN),
    **dict.fromkeys(("gamma", "factorial"), _ON_A_DOMAIN),
    **dict.fromkeys(("floor", "ceil"), _STEPWISE),
    **dict.fromkeys(("min", "max"), _EVERYWHERE._replace(arity=None)),
    "binomial": Operation(2),
}
"""The functions of numbers that the notation names."""

_ARITHMETIC = {
    **dict.fromkeys(("number", "decimal", "pi", "e"), _EVERYWHERE._replace(arity=0)),
    "variable": Operation(0, None, total=True, continuous=True),
    "oo": Operation(0),
    "add": Operation(None, _linear, total=True, continuous=True),
    "sub": Operation(2, _linear, total=True, continuous=True),
    "neg": Operation(1, _linear, total=True, continuous=True),
    "mul": Operation(None, _product, total=True, continuous=True),
    "div": Operation(2, _quotient, continuous=True),
    # a^b jumps at 0^0, and for a < 0; rules that need continuity in b ask for a > 0.
    "pow": Operation(2, continuous=True),
    # psi(n, u), for u > 0, is the n-th derivative of log(gamma(u)).
    "psi": Operation(2, continuous=True),
    # finite(s) is 1 if the series or integral s has a value, and 0 if it has none.
    "finite": Operation(1, total=True, needed=_NONE),
}

_RANGED = {
    "Sum": Operation(4, _over_range(_linear), scope=(0,), needed=_DOMAIN),
    "Product": Operation(4, _over_range(_numbers), scope=(0,), needed=_DOMAIN),
    "Integral": Operation(4, _over_range(_linear), scope=(0,), needed=_DOMAIN),
}


def _opaque(arity: int | None, signature: Signature | None, *, total: bool = True) -> Operation:
    return Operation(arity, signature, total=total, opaque=True)


def _guarded(body: Signature, *, total: bool) -> Operation:
    signature = _over(PROPOSITION, body)
    return Operation(3, signature, total=total, opaque=True, scope=(0, 2), needed=_NONE)


_ARRAYS = {
    **dict.fromkeys(("zero", "identity"), _opaque(0, None)),
    # basis(i) is the i-th unit vector, counting from 1. It is the zero vector for any other real i.
    "basis": _opaque(1, None),
    "transpose": _opaque(1, _transposed),
    "inverse": _opaque(1, _square, total=False),
    **dict.fromkeys(("trace", "det"), _opaque(1, _number_of_square)),
    # The Euclidean inner product and norm; for matrices, that of Frobenius.
    "inner": _opaque(2, _number_of_arrays),
    "norm": _opaque(1, _number_of_arrays),
}

_LOGIC = {
    "true": _opaque(0, _connective),
    "not": _opaque(1, _connective),
    **dict.fromkeys(("and", "or"), _opaque(None, _connective)),
    **dict.fromkeys(("lt", "le", "gt", "ge"), _opaque(2, _about_numbers)),
    **dict.fromkeys(("eq", "ne"), _opaque(2, _about_alike)),
    # whole(u) says that u is an integer.
    "whole": _opaque(1, _about_numbers),
    # The members of a distribution are the outcomes that count. They have probability 1.
    "member": _opaque(2, _membership),
    # piecewise(c, a, b) is a if c > 0, and otherwise b. The other branch needs no value.
    "piecewise": Operation(3, _choice, opaque=True, needed=slice(1)),
    # These two say that the variates have values at all outcomes, and: that they have one law; or
    # that the values are distributions on outcomes, whose mixture is that of the variate itself.
    "same_law": Operation(2, _about_variates, total=True, opaque=True, needed=_NONE),
    "disintegrates": Operation(1, _about_variates, total=True, opaque=True, needed=_NONE),
    # convergent(s) says that the binder s has a value, provided that its body has values on its
    # domain, and that its distribution or its ends have values, whole ones for a sum or a product.
    "convergent": Operation(1, _about_alike, total=True, opaque=True, needed=_NONE),
}

_QUANTIFIED = {
    # The index ranges over the values of its sort for which the guard *holds*: it has a value, and
    # is true. ForAll says that the body holds there, and Exists that it does somewhere there.
    **dict.fromkeys(("ForAll", "Exists"), _guarded(_connective, total=True)),
    # The others need a body with a value throughout. A sum has to converge absolutely, and the
    # domain of an extremum must not be empty.
    "SumOver": _guarded(_linear, total=False),
    **dict.fromkeys(("Sup", "Inf"), _guarded(_numbers, total=False)),
    # The index ranges over the members of a distribution, and the body has to be integrable.
    "Mean": Operation(3, _over(DISTRIBUTION, _linear), opaque=True, scope=(0,), needed=_DOMAIN),
    # The body as a function of the outcome. It need not have values.
    "Variate": Operation(
        3,
        _over(DISTRIBUTION, lambda _: VARIATE),
        total=True,
        opaque=True,
        scope=(0,),
        needed=_DOMAIN,
    ),
    # The variates in the domain have one distribution and values at all its outcomes, and are
    # mutually independent.
    "Independent": _guarded(_about_variates, total=True),
}

OPERATIONS = {
    **_ARITHMETIC,
    **FUNCTIONS,
    **_RANGED,
    **_ARRAYS,
    **_LOGIC,
    **_QUANTIFIED,
    # An uninterpreted function: it has a value at all arguments, and nothing else is known of it.
    "call": _opaque(None, None),
}

RANGE_BINDERS = tuple(_RANGED)
"""The binders whose domain is a lower and an upper end."""
BINDERS = (*_RANGED, *_QUANTIFIED)
