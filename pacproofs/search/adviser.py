"""Closed forms suggested by sympy. They are often wrong, and nothing but the kernel believes them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pacproofs.kernel.terms import Refused, Term, node, subterms, with_args
from pacproofs.notation.errors import NotationError

LARGEST_BODY = 60


def _ask(question: Callable[..., Any], *terms: Term) -> Term | None:
    import sympy

    from pacproofs.notation.sympy_bridge import from_sympy, to_sympy

    if terms[0].size > LARGEST_BODY or any(part.op == "psi" for part in subterms(*terms)):
        return None
    try:
        # Parameters are taken to be positive, which picks the usual branch of each formula.
        formulas = [to_sympy(term).doit(deep=True) for term in terms]
        symbols = set().union(*[formula.free_symbols for formula in formulas])
        positive = {symbol: sympy.Symbol(symbol.name, positive=True) for symbol in symbols}
        answer = question(sympy, *[formula.xreplace(positive) for formula in formulas])
        while answer is not None and answer.has(sympy.Piecewise):
            answer = answer.replace(sympy.Piecewise, lambda *pieces: pieces[0][0])
        if answer is None or answer.has(sympy.Integral, sympy.Sum, sympy.I):
            return None
        term = from_sympy(answer.xreplace({new: old for old, new in positive.items()}))
    except (NotationError, Refused, ArithmeticError, ValueError, TypeError, NotImplementedError):
        return None
    except sympy.polys.polyerrors.BasePolynomialError:
        return None
    return None if any(p.op == "call" for p in subterms(term)) else _real_logarithms(term)


def _real_logarithms(term: Term) -> Term:
    """sympy writes log(u) where u may be negative."""
    args = tuple(map(_real_logarithms, term.args))
    return (
        node("log", node("abs", *args))
        if term.op == "log"
        else with_args(term, args)
        if args
        else term
    )


def antiderivative(body: Term, index: Term) -> Term | None:
    """By the methods that always end soon."""

    def question(sympy: Any, f: Any, x: Any) -> Any:
        if f.is_rational_function(x):
            return sympy.integrate(sympy.apart(f, x), x, conds="none")
        from sympy.integrals.manualintegrate import manualintegrate

        return manualintegrate(f, x) if sympy.count_ops(f) <= 8 else None

    return _ask(question, body, index)


def partial_fractions(body: Term, index: Term) -> Term | None:
    return _ask(
        lambda sympy, f, k: sympy.apart(f, k) if f.is_rational_function(k) else None, body, index
    )
