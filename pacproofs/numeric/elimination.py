"""Linear equations among the hypotheses, solved together by Gaussian elimination."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from flint import fmpq, fmpq_mat

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.terms import ZERO, Term, number, variable
from pacproofs.notation.inspection import is_number
from pacproofs.numeric.exact_constants import tidy

_CONSTANT = ""

Affine = dict[str, fmpq]
"""The coefficient of each variable, and the constant under the empty name."""


def triangular(where: Sequence[Relation], order: Sequence[str]) -> list[Relation]:
    """The same hypotheses, with each linear equation giving one variable by earlier ones.

    The other equations lose those variables, so that each has a last variable of its own.
    """
    equations = [r for r in where if r.op == "==" and r.free]
    if len(equations) < 2:
        return list(where)
    forms = {r: form for r in equations if (form := _affine(tidy(r.left - r.right)))}
    if not forms:
        return list(where)
    columns = [*reversed(order), _CONSTANT]
    matrix = fmpq_mat([[form.get(name, 0) for name in columns] for form in forms.values()])
    reduced, rank = matrix.rref()
    solved = []
    for row in reduced.tolist()[:rank]:
        (pivot, _), *rest = [(name, c) for name, c in zip(columns, row, strict=True) if c]
        if pivot == _CONSTANT:
            return list(where)  # They contradict each other, so no point will pass them.
        value = ZERO
        for name, coefficient in rest:
            value += number(-coefficient) * variable(name) if name else number(-coefficient)
        solved.append(Relation(variable(pivot), "==", tidy(value)))
    values = {each.left.name: each.right for each in solved}
    others = [relation for relation in where if relation not in forms]
    return [*solved, *[each.substitute(values) if each.op == "==" else each for each in others]]


def _affine(term: Term) -> Affine | None:
    """None unless the term is linear as it is written, with rational coefficients."""
    if is_number(term):
        return {_CONSTANT: term.value}
    if term.op == "variable":
        return {term.name: fmpq(1)}
    total: Affine = {}
    for weight, part in _weighted_parts(term):
        form = _affine(part)
        if form is None:
            return None
        for name, coefficient in form.items():
            total[name] = total.get(name, fmpq(0)) + weight * coefficient
    return total or None


def _weighted_parts(term: Term) -> list[tuple[fmpq, Term]]:
    """The term as a combination of its arguments with rational weights; empty if it is none."""
    args, one = term.args, fmpq(1)
    match term.op:
        case "add":
            return [(one, arg) for arg in args]
        case "sub":
            return [(one, args[0]), (-one, args[1])]
        case "neg":
            return [(-one, args[0])]
        case "div" if is_number(args[1]) and args[1].value:
            return [(1 / args[1].value, args[0])]
        case "mul" if len(varying := [arg for arg in args if not is_number(arg)]) == 1:
            return [(prod((arg.value for arg in args if is_number(arg)), start=one), varying[0])]
    return []
