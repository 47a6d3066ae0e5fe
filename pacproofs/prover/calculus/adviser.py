"""Antiderivatives suggested by sympy. They may be wrong, and only the kernel can accept one."""

from __future__ import annotations

import sys
from collections.abc import Callable
from itertools import count
from typing import Any

from pacproofs.kernel.terms import Refused, Term, node, subterms, with_args
from pacproofs.notation.errors import NotationError

LARGEST_BODY = 40
MOST_CALLS = 400_000
"""sympy has no limits of its own. A count of its calls is one that no machine's speed changes."""


class _TooLong(BaseException):
    """No Exception, since sympy catches those."""


def antiderivative(body: Term, index: Term) -> Term | None:
    if body.size > LARGEST_BODY or any(part.op == "psi" for part in subterms(body)):
        return None
    import sympy
    from sympy.integrals.manualintegrate import manualintegrate

    from pacproofs.notation.sympy_bridge import from_sympy
    from pacproofs.notation.sympy_writing import to_sympy

    def integrate() -> Any:
        # Parameters are taken to be positive, which picks the usual branch of each formula.
        formula, x = to_sympy(body), to_sympy(index)
        positive = {s: sympy.Symbol(s.name, positive=True) for s in formula.free_symbols | {x}}
        formula, x = formula.xreplace(positive).doit(), positive[x]
        rational = formula.is_rational_function(x)
        answer = sympy.integrate(formula, x) if rational else manualintegrate(formula, x)
        answer = answer.replace(sympy.Piecewise, lambda *pieces: pieces[0][0])
        return answer.xreplace({new: old for old, new in positive.items()})

    sympy.core.cache.clear_cache()
    try:
        answer = _within_limit(integrate)
        term = None if answer.has(sympy.Integral, sympy.I) else from_sympy(answer)
    except (_TooLong, NotationError, Refused, sympy.polys.polyerrors.BasePolynomialError):
        return None
    except (ArithmeticError, ValueError, TypeError, NotImplementedError):
        return None
    if term is None or any(part.op == "call" for part in subterms(term)):
        return None
    return _real_logarithms(term)


def _within_limit(work: Callable[[], Any]) -> Any:
    calls, previous = count(), sys.gettrace()

    def watch(*_: object) -> None:
        if next(calls) > MOST_CALLS:
            raise _TooLong

    sys.settrace(watch)
    try:
        return work()
    finally:
        sys.settrace(previous)


def _real_logarithms(term: Term) -> Term:
    """sympy writes log(u) where u may be negative."""
    args = tuple(map(_real_logarithms, term.args))
    if term.op == "log":
        return node("log", node("abs", *args))
    return with_args(term, args) if args else term
