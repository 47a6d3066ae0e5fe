"""The parts of a binder: its body at an index, its domain, and its form up to renaming."""

from __future__ import annotations

from functools import lru_cache

from pacproofs.kernel.algebra import CACHE_SIZE
from pacproofs.kernel.operations import BINDERS, OPERATIONS, RANGE_BINDERS
from pacproofs.kernel.syntax import infinite
from pacproofs.kernel.terms import Refused, Term, fresh, node, substitute, with_args


def body_at(binder: Term, at: Term) -> Term:
    return substitute(binder.args[0], {binder.args[1].name: at})


def guard_at(binder: Term, at: Term) -> Term:
    """The proposition that holds exactly if a value lies in the binder's domain."""
    if binder.op in ("Mean", "Variate"):
        if at.sort.widest != binder.args[1].sort:
            raise Refused("the outcome is of another sort")
        return node("member", at, binder.args[2])
    if binder.op not in RANGE_BINDERS:
        return substitute(binder.args[2], {binder.args[1].name: at})
    low, high = binder.args[2:]
    if infinite(low) > 0 or infinite(high) < 0:
        raise Refused("an infinite end is on the wrong side")
    if binder.op == "Integral" and not infinite(low) and not infinite(high):
        return node(
            "and", node("lt", node("min", low, high), at), node("lt", at, node("max", low, high))
        )
    below, kind = ("lt", node("true")) if binder.op == "Integral" else ("le", node("whole", at))
    gaps = [node(below, *pair) for pair in ((low, at), (at, high)) if not any(map(infinite, pair))]
    return node("and", kind, *gaps)


def is_improper(term: Term) -> bool:
    """Whether the term is an integral or a series, whose value is a limit."""
    if term.op == "Integral":
        return True
    return term.op in RANGE_BINDERS and any(map(infinite, term.args[2:]))


def must_converge(term: Term) -> bool:
    """Whether it is a binder that may lack a value even if its body has values."""
    return is_improper(term) or term.op in ("Mean", "SumOver", "Sup", "Inf")


@lru_cache(CACHE_SIZE)
def height(term: Term) -> int:
    """How many binders lie within one another in it."""
    return max(map(height, term.args), default=0) + (term.op in BINDERS)


def standard_index(binder: Term, taken: frozenset[str] = frozenset()) -> Term:
    """An index that depends only on the binder's form, unless that name is taken."""
    return fresh(f"_{height(binder)}", taken | binder.free, binder.args[1].sort)


def with_index(binder: Term, index: Term) -> Term:
    """The same binder, with another index that is not free in it."""
    scope, renaming = OPERATIONS[binder.op].scope, {binder.args[1].name: index}
    args = [
        substitute(arg, renaming) if place in (1, *scope) else arg
        for place, arg in enumerate(binder.args)
    ]
    return node(binder.op, *args)


@lru_cache(CACHE_SIZE)
def canonical(term: Term) -> Term:
    """With standard indices, so that terms which differ only in their indices become one."""
    if not height(term):
        return term
    if term.op in BINDERS:
        term = with_index(term, standard_index(term))
    return with_args(term, tuple(map(canonical, term.args)))
