"""Simplification of what lies outside arithmetic: propositions, functions, arrays and binders.

As in `simplify`, the result has the same value wherever the term has one, and may have a larger
domain. So nothing is simplified in a quantifier or a guard, whose truth depends on the domain.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from pacproofs.kernel import arrays
from pacproofs.kernel.algebra import content, subtract
from pacproofs.kernel.binders import canonical, height, standard_index, with_index
from pacproofs.kernel.operations import RANGE_BINDERS
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, POSITIVE
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.syntax import unfold
from pacproofs.kernel.terms import ONE, ZERO, Refused, Term, node, with_args

if TYPE_CHECKING:
    from pacproofs.kernel.simplify import Simplifier


def simplify_opaque(where: Simplifier, term: Term) -> Term:
    """For an array, a call, a proposition and the like; not for a number built from them."""
    if (meaning := unfold(term)) is not term:
        return where.simplify(meaning)
    if term.sort.is_array:
        parts = arrays.combination(term, lambda part: _in_array(where, part))
        return arrays.as_array(parts, term.sort)
    result = _by_operation(where, term)
    if result.sort == PROPOSITION and where.shows(result, POSITIVE):
        return ONE
    return ZERO if result.sort == PROPOSITION and where.shows(result, NONPOSITIVE) else result


def _in_array(where: Simplifier, part: Term) -> Term:
    return where.simplify(part) if part.sort.is_scalar else _by_operation(where, part)


def _by_operation(where: Simplifier, term: Term) -> Term:
    op, args = term.op, term.args
    match op:
        case "variable":
            return term
        case "call" | "member" | "basis" | "inverse" | "det":
            return with_args(term, tuple(map(where.simplify, args)))
        case "trace":
            parts = arrays.combination(args[0], lambda part: _in_array(where, part))
            return arrays.trace(parts, args[0].sort.rows)
        case "le":
            return _step(where, subtract(where.simplify(args[1]), where.simplify(args[0])))
        case "eq":
            first, second = sorted(map(where.simplify, args), key=lambda side: side.order)
            return ONE if first is second else node(op, first, second)
        case "piecewise":
            return _piecewise(where, *args)
        case "ForAll" | "Independent" | "same_law" | "disintegrates":
            return canonical(term)
        case "convergent":
            return ONE if _is_known_to_converge(where, args[0]) else canonical(term)
        case "Mean" if args[1].name not in args[0].free:
            return where.simplify(args[0])
        case "Mean" | "SumOver" | "Sup":
            return under_binder(where, term)
    if op in RANGE_BINDERS:
        return where.over_range(term)
    raise Refused(f"{op} has no normal form")


def _step(where: Simplifier, margin: Term) -> Term:
    if where.shows(margin, NONNEGATIVE):
        return ONE
    return ZERO if where.shows(margin, NEGATIVE) else node("le", ZERO, content(margin)[1])


def _piecewise(where: Simplifier, condition: Term, then: Term, otherwise: Term) -> Term:
    condition = where.simplify(condition)
    if where.shows(condition, POSITIVE):
        return where.simplify(then)
    if where.shows(condition, NONPOSITIVE):
        return where.simplify(otherwise)
    return node("piecewise", condition, where.simplify(then), where.simplify(otherwise))


def under_binder(where: Simplifier, binder: Term) -> Term:
    """With its body simplified. No fact speaks of the new index, so the facts hold under it too."""
    body, index, *domain = with_index(binder, standard_index(binder, where.variables)).args
    if binder.op == "Mean":
        domain = [where.simplify(domain[0])]
    elif binder.op not in RANGE_BINDERS:
        domain = [canonical(domain[0])]
    result = node(binder.op, where.simplify(body), index, *domain)
    return under_binder(where, result) if height(result) < height(binder) else result


def _is_known_to_converge(where: Simplifier, binder: Term) -> bool:
    """Wherever the body has values, they are those of the simplified body."""
    if binder.op == "Mean" and binder.args[1].name not in binder.args[0].free:
        return True
    if binder.op == "Inf":
        binder = node("Sup", -binder.args[0], *binder.args[1:])
    return under_binder(where, binder) in where.defined
