"""Terms as sympy objects, which are left unevaluated."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from pacproofs.kernel.claims import Relation
from pacproofs.kernel.operations import BINDERS, FUNCTIONS, RANGE_BINDERS
from pacproofs.kernel.propositions import COMPARISONS, TRUE, as_proposition
from pacproofs.kernel.sorts import DISTRIBUTION, ELEMENT, PROPOSITION, SET, Sort
from pacproofs.kernel.syntax import unfold
from pacproofs.kernel.terms import ZERO, Term
from pacproofs.notation import sympy_objects as objects
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.inspection import is_number
from pacproofs.notation.printing.notions import Notion, notion_of, presentable
from pacproofs.notation.probability import listed, value_of
from pacproofs.notation.sympy_bridge import CLASSES, CONSTANTS

_ABSTRACT = {ELEMENT: objects.Element, SET: objects.AbstractSet, DISTRIBUTION: objects.Distribution}


def to_sympy(formula: Term | Relation, symbols: Mapping[str, Any] | None = None) -> Any:
    """An expression or a statement. Names not in `symbols` get new symbols."""
    term = as_proposition(formula) if isinstance(formula, Relation) else formula
    return _SympyWriter(symbols or {}).written(term)


class _SympyWriter:
    def __init__(self, symbols: Mapping[str, Any]) -> None:
        self.symbols = symbols

    def number(self, term: Term) -> Any:
        written = self.written(term)
        return objects.Indicator(written) if term.sort == PROPOSITION else written

    def written(self, term: Term) -> Any:
        if is_number(term):
            return sympy.Rational(int(term.value.p), int(term.value.q))
        if term.name:
            return self._named(term)
        term = presentable(term) if term.op in BINDERS else term
        notion = notion_of(term, exact=True) if term.opaque else None
        if isinstance(notion, str):
            return self._size(notion)
        if isinstance(notion, Notion) and notion.key in _NOTIONS:
            build, takes_statements = _NOTIONS[notion.key]
            write: Callable[[Any], Any] = self.written if takes_statements else self.number
            return build(*map(write, notion.parts))
        if term.op == "Independent":
            return self._independent(term)
        if term.op == "Variate":
            return self.number(value_of(term) or term.args[0])
        if term.op in BINDERS:
            return self._binder(term)
        if term.op in _CONNECTIVES:
            return _CONNECTIVES[term.op](*map(self.written, term.args))
        return self._operation(term)

    def _operation(self, term: Term) -> Any:
        op, args = term.op, [self.number(arg) for arg in term.args]
        if op in COMPARISONS:
            return sympy.Rel(*args, COMPARISONS[op], evaluate=False)
        if op == "piecewise":
            condition = as_proposition(Relation(term.args[0], ">", ZERO))
            cases = (args[1], self.written(condition)), (args[2], True)
            return sympy.Piecewise(*cases, evaluate=False)
        if op in ("zero", "identity", "basis"):
            return _constant_array(op, *self._shape(term.sort), *args)
        if op in FUNCTIONS and op not in (*CLASSES, "sqrt"):
            return self.written(unfold(term))
        if op in _TYPED:
            return _TYPED[op](*args)
        return _of_arrays(op, args) if term.sort.is_array else _of_numbers(op, args)

    def _binder(self, term: Term) -> Any:
        body, index, *domain = term.args
        if term.op in RANGE_BINDERS:
            return CLASSES[term.op](self.number(body), tuple(map(self.number, term.args[1:])))
        kind, x = getattr(objects, term.op), self.written(index)
        inside = self.written(body) if term.sort == PROPOSITION else self.number(body)
        if term.op == "Mean":
            return kind(inside, (x, self.written(domain[0])))
        return kind(inside, x, where=self.written(domain[0]))

    def _independent(self, family: Term) -> Any:
        if values := listed(family):
            return objects.Independent(*map(self.number, values))
        body, index, guard = map(self.written, family.args)
        return objects.Independent(body, (index, sympy.ConditionSet(index, guard)))

    def _named(self, term: Term) -> Any:
        arguments = [self.number(arg) for arg in term.args if arg is not OUTCOME]
        is_random = OUTCOME in term.args
        known = self.symbols.get(term.name)
        if term.sort == DISTRIBUTION and is_random:
            condition = objects.SigmaAlgebra(term.name)
            return objects.Family(condition)(*arguments) if arguments else condition
        if term.sort.is_abstract:
            name = f"{term.name}({', '.join(map(str, arguments))})" if arguments else term.name
            return _ABSTRACT[term.sort](name) if known is None else known
        if known is None:
            size = self._shape(term.sort) if term.sort.is_array else None
            known = objects.symbol_of(term.name, size, random=is_random)
        if arguments and not is_random and not any(t.sort.is_array for t in (term, *term.args)):
            known = sympy.Function(term.name)(*arguments)
        elif arguments:
            known = objects.Family(known)(*arguments)
        return sympy.Gt(known, 0, evaluate=False) if term.sort == PROPOSITION else known

    def _shape(self, sort: Sort) -> tuple[Any, Any]:
        return self._size(sort.rows), self._size(sort.columns)

    def _size(self, name: str) -> Any:
        if name.isdigit():
            return sympy.Integer(name)
        return self.symbols.get(name, sympy.Symbol(name, integer=True, positive=True))


def _constant_array(op: str, rows: Any, columns: Any, *index: Any) -> Any:
    if op == "basis":
        row, column = sympy.Dummy("i"), sympy.Dummy("j")
        entries = sympy.Lambda((row, column), sympy.KroneckerDelta(row + 1, *index))
        return sympy.FunctionMatrix(rows, columns, entries)
    return sympy.Identity(rows) if op == "identity" else sympy.ZeroMatrix(rows, columns)


def _of_arrays(op: str, args: list[Any]) -> Any:
    if op in ("neg", "sub"):
        args[-1] = sympy.MatMul(-1, args[-1])
    if op == "div":
        args[1] = sympy.Pow(args[1], -1, evaluate=False)
    if op == "neg":
        return args[0]
    return sympy.MatAdd(*args) if op in ("add", "sub") else sympy.MatMul(*args)


def _of_numbers(op: str, args: list[Any]) -> Any:
    if op in CONSTANTS:
        return CONSTANTS[op]
    if op in CLASSES:
        return CLASSES[op](*args, evaluate=False)
    if op == "psi":
        # psi counts the derivatives of log(gamma(u)), and polygamma those of its first derivative.
        if args[0] == 0:
            return sympy.loggamma(args[1], evaluate=False)
        return sympy.polygamma(args[0] - 1, args[1], evaluate=False)
    if op == "finite":
        return sympy.Function(op)(*args)
    if op == "neg":
        return _negative(args[0])
    if op in ("add", "sub"):
        return sympy.Add(*(args if op == "add" else (args[0], _negative(args[1]))), evaluate=False)
    if op in ("pow", "sqrt"):
        return sympy.Pow(args[0], args[1] if op == "pow" else sympy.S.Half, evaluate=False)
    if op != "mul":
        args[1] = sympy.Pow(args[1], -1, evaluate=False)
    return sympy.Mul(*args, evaluate=False)


def _negative(value: Any) -> Any:
    return -value if value.is_Number else sympy.Mul(-1, value, evaluate=False)


def _statistic(name: str, *args: Any) -> Any:
    from sympy import stats

    return getattr(stats, name)(*args)


def _coordinate(vector: Any, index: Any) -> Any:
    """sympy counts from 0."""
    return MatrixElement(vector, index - 1, 0)


_NOTIONS: dict[str, tuple[Callable[..., Any], bool]] = {
    "mean": (partial(_statistic, "Expectation"), False),
    "probability": (partial(_statistic, "Probability"), True),
    "mean given": (partial(_statistic, "Expectation"), False),
    "probability given": (partial(_statistic, "Probability"), True),
    "same_law": (objects.SameLaw, False),
    "measurable": (objects.Measurable, False),
    "determines": (sympy.Function("determines"), False),
    "disintegrates": (sympy.Function("disintegrates"), False),
    "variance": (partial(_statistic, "Variance"), False),
    "covariance": (partial(_statistic, "Covariance"), False),
    "implies": (partial(sympy.Implies, evaluate=False), True),
    "surely": (objects.Surely, True),
    "cardinality": (objects.Card, False),
    "coordinate": (_coordinate, False),
    "semidefinite": (objects.Loewner, False),
    "Frobenius norm": (partial(objects.Norm, kind="F"), False),
    "one norm": (partial(objects.Norm, kind=1), False),
    "maximum norm": (partial(objects.Norm, kind="oo"), False),
    "operator norm": (partial(objects.Norm, kind="op"), False),
}
"""How each is built, and whether its parts are statements."""

_CONNECTIVES: dict[str, Callable[..., Any]] = {
    TRUE.op: lambda: sympy.true,
    "and": partial(sympy.And, evaluate=False),
    "or": partial(sympy.Or, evaluate=False),
    "not": partial(sympy.Not, evaluate=False),
}

_TYPED: dict[str, Callable[..., Any]] = {
    **{"transpose": sympy.Transpose, "inverse": sympy.Inverse, "trace": sympy.Trace},
    **{"det": sympy.Determinant, "inner": objects.Inner, "norm": objects.Norm},
    "convergent": objects.Converges,
    "member": partial(sympy.Contains, evaluate=False),
    "whole": lambda value: sympy.Contains(value, sympy.S.Integers, evaluate=False),
}
