"""sympy expressions to terms and back, without letting sympy evaluate anything.

An unevaluated sympy tree does not last (a copy of x/x is 1), so convert it as soon as it is built.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Mapping
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import BooleanAtom

from pacproofs.kernel import terms
from pacproofs.kernel.claims import Comparison, Relation
from pacproofs.kernel.operations import FUNCTIONS, RANGE_BINDERS
from pacproofs.kernel.terms import ONE, ZERO, Term, call, node, number, variable
from pacproofs.notation import limits
from pacproofs.notation.errors import NotationError, excerpt
from pacproofs.notation.grammar import check_infinity
from pacproofs.notation.names import variable_name
from pacproofs.notation.pieces import numeral
from pacproofs.notation.plain import logarithm
from pacproofs.notation.products import run

Symbols = dict[str, Any]
"""The sympy symbol behind each name. Pass one table to all the calls that share variables."""

_RENAMED = {"ceil": "ceiling", "abs": "Abs", "min": "Min", "max": "Max"}
_CLASSES = {
    op: getattr(sympy, _RENAMED.get(op, op))
    for op in (*FUNCTIONS, *RANGE_BINDERS)
    if op not in ("lg", "sqrt")
}
_OPS = {function: op for op, function in _CLASSES.items()}
_CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "oo": sympy.oo}
_CONSTANT_TERMS = {
    **{constant: node(op) for op, constant in _CONSTANTS.items()},
    sympy.S.NegativeInfinity: -terms.INFINITY,
}
_SIGNS: dict[str, Comparison] = {
    **{"positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<="},
    "nonzero": "!=",
}
_SHORT_FLOAT = 12
"""A float with more significant digits than this was most likely computed, not typed."""


def from_sympy(
    expression: object, symbols: Symbols | None = None, functions: dict[str, str] | None = None
) -> Term:
    """The term for a sympy expression or a Python number. Its symbols are added to `symbols`.

    The names of its opaque functions, as sympy has them, are added to `functions`.
    """
    reader = _Reader({} if symbols is None else symbols, {} if functions is None else functions)
    term = limits.check_depth(reader.term(expression, 0))
    check_infinity([term])
    return term


def relation_from_sympy(
    relation: object, symbols: Symbols | None = None, functions: dict[str, str] | None = None
) -> tuple[Relation, ...]:
    """A sympy relation, or each relation of an `And`."""
    tables = {} if symbols is None else symbols, {} if functions is None else functions
    if isinstance(relation, bool | BooleanAtom):
        raise NotationError(
            f"this relation was decided as {relation} before it could be checked: write Eq(a, b) "
            "for ==, Ne(a, b) for !=, and Le(a, b, evaluate=False) for <=, or give it as a string"
        )
    if isinstance(relation, sympy.And):
        return tuple(r for part in relation.args for r in relation_from_sympy(part, *tables))
    if not isinstance(relation, sympy.Rel):
        raise NotationError(f"expected a relation such as a <= b, not {type(relation).__name__}")
    left, right = (from_sympy(side, *tables) for side in relation.args)
    return (Relation(left, relation.rel_op, right),)


def assumptions(symbols: Iterable[Any]) -> tuple[tuple[Relation, ...], frozenset[str]]:
    """What the symbols assume, such as `positive=True`: hypotheses, and the names of integers."""
    where: list[Relation] = []
    integers = set()
    for symbol in symbols:
        term = variable(variable_name(symbol.name))
        stated: dict[str, bool] = {"real": True}
        sign = next((sign for sign in _SIGNS if getattr(symbol, f"is_{sign}")), None)
        if sign:
            stated[sign] = True
            where.append(Relation(term, _SIGNS[sign], ZERO))
        if symbol.is_integer:
            stated["integer"] = True
            integers.add(term.name)
        if symbol.is_even or symbol.is_odd:
            stated["even" if symbol.is_even else "odd"] = True
            twice_half = 2 * node("floor", term / 2)
            where.append(Relation(term, "==", twice_half if symbol.is_even else twice_half + 1))
        known = sympy.Symbol("x", **stated).assumptions0
        if lost := sorted(k for k, v in symbol.assumptions0.items() if known.get(k) != v):
            listed = ", ".join(f"{key}={symbol.assumptions0[key]}" for key in lost)
            raise NotationError(f"{symbol.name} assumes {listed}: state that as a hypothesis")
    return tuple(where), frozenset(integers)


class _Reader:
    def __init__(self, symbols: Symbols, functions: dict[str, str]) -> None:
        self.symbols, self.functions = symbols, functions
        self.parts = 0

    def term(self, value: Any, depth: int) -> Term:
        if depth > limits.NESTING:
            raise limits.too_deep()
        if self.parts >= limits.PARTS:
            raise limits.too_large("parts in an expression", limits.PARTS)
        depth += 1
        self.parts += 1
        if isinstance(value, bool | BooleanAtom) or not isinstance(value, sympy.Basic):
            return _python_number(value)
        if isinstance(value, sympy.Symbol | sympy.Indexed | AppliedUndef):
            _refuse_unreal(value)
        if isinstance(value, sympy.Symbol):
            return self._symbol(value)
        if isinstance(value, sympy.Rational):
            return _python_number(Fraction(value.p, value.q))
        if isinstance(value, sympy.Float):
            return _float(_typed_decimal(value))
        if not value.args and value in _CONSTANT_TERMS:
            return _CONSTANT_TERMS[value]
        if isinstance(value, sympy.Add):
            return self._sum(value, depth)
        if isinstance(value, sympy.Mul) or _divisor(value) is not None:
            return self._product(value, depth)
        _refuse_hidden_hypotheses(value)
        if isinstance(value, sympy.Indexed):
            indices = (self.term(index, depth) for index in value.indices)
            return call(self._function(value.base.name), *indices)
        if isinstance(value, sympy.Idx | sympy.UnevaluatedExpr):
            return self.term(value.args[0], depth)
        op = _OPS.get(type(value))
        if op in RANGE_BINDERS:
            return self._binder(op, value, depth)
        if op is None and not isinstance(value, sympy.Pow | AppliedUndef):
            name = type(value).__name__ if value.args else str(value)
            message = f"sympy's {name} is not part of the notation"
            if isinstance(value, sympy.Piecewise):
                message += ": make each case a step, or call diff under `with evaluate(True)`"
            raise NotationError(message, cause="unsupported")
        args = [self.term(arg, depth) for arg in value.args]
        if isinstance(value, sympy.Pow):
            return node("sqrt", args[0]) if value.exp is sympy.S.Half else node("pow", *args)
        if op is None:
            return call(self._function(value.name), *args)
        return logarithm(*args) if op == "log" and len(args) == 2 else node(op, *args)

    def _symbol(self, symbol: Any) -> Term:
        name = variable_name(symbol.name)
        if self.symbols.setdefault(name, symbol) != symbol:
            message = (
                f"two different symbols are both named {name}: make one, and use it throughout"
            )
            raise NotationError(message)
        return variable(name)

    def _function(self, spelling: str) -> str:
        name = variable_name(spelling)
        if (other := self.functions.setdefault(name, spelling)) != spelling:
            raise NotationError(f"{other} and {spelling} are both read as {name}: rename one")
        return name

    def _sum(self, value: Any, depth: int) -> Term:
        first, *rest = (self.term(arg, depth) for arg in _operands(value, sympy.Add))
        signed = [(True, t.args[0]) if t.op == "neg" else (False, t) for t in rest]
        return run("add", [(False, first), *signed])

    def _product(self, value: Any, depth: int) -> Term:
        negative = False
        operands: list[tuple[bool, Term]] = []
        for factor in _factors(value):
            divisor = _divisor(factor)
            term = self.term(factor if divisor is None else divisor, depth)
            if divisor is None and term.op == "neg" and (factor.is_Number or not operands):
                negative, term = not negative, term.args[0]
            if divisor is not None or term is not ONE:
                operands.append((divisor is not None, term))
        if not operands or operands[0][0]:
            operands.insert(0, (False, ONE))
        return -run("mul", operands) if negative else run("mul", operands)

    def _binder(self, op: str, value: Any, depth: int) -> Term:
        term = self.term(value.function, depth)
        for limit in value.limits:
            if len(limit) != 3:
                raise NotationError(f"give both ends: {op}(expression, (variable, from, to))")
            index, low, high = (self.term(part, depth) for part in limit)
            if index.op != "variable":
                raise NotationError(f"the variable of a {op} has to be a symbol")
            term = node(op, term, index, low, high)
        return term


def _refuse_unreal(value: Any) -> None:
    """A plain symbol is real. To take a complex one as real would weaken the claim."""
    if value.is_real:
        return
    wider = value.is_complex or value.is_extended_real or value.is_hermitian or value.is_infinite
    if wider or value.is_real is False or value.is_commutative is False:
        raise NotationError(
            f"{value} is not declared to be a real number, and only those can be checked: "
            "give it real=True, or write it with its real and imaginary parts"
        )


def _refuse_hidden_hypotheses(value: Any) -> None:
    """Only a symbol's assumptions become hypotheses. To drop others would change the claim."""
    if isinstance(value, sympy.Idx) and len(value.args) > 1:
        raise NotationError(f"the index {value} has a range: state that as a hypothesis")
    if isinstance(value, sympy.Indexed | AppliedUndef):
        for assumed in (*_SIGNS, "integer", "rational", "irrational", "noninteger", "algebraic"):
            if getattr(value, f"is_{assumed}"):
                raise NotationError(f"{value} assumes {assumed}=True: state that as a hypothesis")


def _operands(value: Any, kind: type) -> list[Any]:
    """The operands of a + b + c, which Python builds as (a + b) + c."""
    later: list[Any] = []
    while isinstance(value, kind):
        value, *rest = value.args  # type: ignore[attr-defined]
        later += reversed(rest)
    return [value, *reversed(later)]


def _factors(value: Any) -> list[Any]:
    """The factors as typed; or, if sympy has sorted them, all the divisors last and as one."""
    factors = _operands(value, sympy.Mul)
    first = factors[0]
    if first.is_Rational and first.q != 1:
        factors[:1] = sympy.Integer(first.p), sympy.Pow(first.q, -1, evaluate=False)
    elif len(value.args) < 3:
        return factors
    divisors = [_divisor(factor) for factor in factors if _divisor(factor) is not None]
    below = [sympy.Pow(sympy.Mul(*divisors, evaluate=False), -1, evaluate=False)]
    return [factor for factor in factors if _divisor(factor) is None] + (below if divisors else [])


def _divisor(value: Any) -> Any:
    """b, if the value is 1/b, which sympy writes as b**-1."""
    return value.base if isinstance(value, sympy.Pow) and value.exp is sympy.S.NegativeOne else None


def _python_number(value: object) -> Term:
    if isinstance(value, float):
        return _float(Decimal(repr(float(value))))
    if isinstance(value, Decimal) and value.is_finite():
        return _decimal(value)
    if isinstance(value, bool) or not isinstance(value, int | Fraction):
        raise NotationError(f"expected a sympy expression or a number, not {type(value).__name__}")
    top, bottom = abs(value.numerator), value.denominator
    if max(top, bottom).bit_length() > limits.DIGITS * 3.32:
        raise limits.too_large("digits in a number", limits.DIGITS)
    size = number(top) if bottom == 1 else number(top) / bottom
    return -size if value < 0 else size


def _typed_decimal(value: Any) -> Decimal:
    """What a sympy Float stands for. Its printed form is rounded: 0.1 + 0.2 is shown as 0.3."""
    double = float(value)
    is_double = sympy.Float(double, precision=value._prec) == value
    if value._prec >= sys.float_info.mant_dig:
        is_python_float = is_double and value._prec == sys.float_info.mant_dig
        return Decimal(repr(double) if is_python_float else str(value))
    # With so few bits, the digits that were typed survive only if they are exact in binary.
    if not is_double or _figures(Decimal(double)) > value._prec * math.log10(2):
        raise NotationError(
            f"the float {excerpt(str(value))} was rounded to a low precision: "
            'write the decimal as Rational("0.1")'
        )
    return Decimal(double)


def _figures(value: Decimal) -> int:
    return len("".join(map(str, value.as_tuple().digits)).strip("0"))


def _float(value: Decimal) -> Term:
    if not value.is_finite() or _figures(value) > _SHORT_FLOAT:
        raise NotationError(
            f"the float {excerpt(str(value))} is not a short decimal: write a fraction as "
            'Rational(1, 3), and a long decimal as Rational("0.3984060650123")'
        )
    return _decimal(value.normalize(Context(_SHORT_FLOAT, Emin=MIN_EMIN, Emax=MAX_EMAX)))


def _decimal(value: Decimal) -> Term:
    size = terms.decimal(numeral(str(value.copy_abs()), 0).value)
    return -size if value < 0 else size


def to_sympy(formula: Term | Relation, symbols: Mapping[str, Any] | None = None) -> Any:
    """An unevaluated sympy expression or relation. Names not in `symbols` become plain symbols."""
    if isinstance(formula, Relation):
        sides = to_sympy(formula.left, symbols), to_sympy(formula.right, symbols)
        return sympy.Rel(*sides, formula.op, evaluate=False)
    op = formula.op
    if op in ("number", "decimal"):
        return sympy.Rational(int(formula.value.p), int(formula.value.q))
    if op == "variable":
        known = (symbols or {}).get(formula.name)
        return sympy.Symbol(formula.name) if known is None else known
    args = [to_sympy(arg, symbols) for arg in formula.args]
    if op in _CONSTANTS:
        return _CONSTANTS[op]
    if op in RANGE_BINDERS:
        return _CLASSES[op](args[0], tuple(args[1:]))
    if op in _CLASSES:
        return _CLASSES[op](*args, evaluate=False)
    if op == "psi":
        # psi counts the derivatives of log(gamma(u)), and polygamma those of its first derivative.
        if args[0] == 0:
            return sympy.loggamma(args[1], evaluate=False)
        return sympy.polygamma(args[0] - 1, args[1], evaluate=False)
    if op in ("call", "finite"):
        return sympy.Function(formula.name or op)(*args)
    if op == "neg":
        return _negative(args[0])
    if op in ("add", "sub"):
        return sympy.Add(*(args if op == "add" else (args[0], _negative(args[1]))), evaluate=False)
    if op in ("pow", "sqrt"):
        return sympy.Pow(args[0], args[1] if op == "pow" else sympy.S.Half, evaluate=False)
    if op == "lg":
        args = [sympy.log(argument, evaluate=False) for argument in (args[0], 2)]
    if op != "mul":
        args[1] = sympy.Pow(args[1], -1, evaluate=False)
    return sympy.Mul(*args, evaluate=False)


def _negative(value: Any) -> Any:
    return -value if value.is_Number else sympy.Mul(-1, value, evaluate=False)
