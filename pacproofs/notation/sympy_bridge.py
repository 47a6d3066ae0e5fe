"""sympy expressions to terms, without letting sympy evaluate anything.

An unevaluated sympy tree does not last (a copy of x/x is 1), so convert it as soon as it is built.
"""

from __future__ import annotations

import math
import sys
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import partial
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import Boolean

from pacproofs.kernel import terms
from pacproofs.kernel.claims import Relation
from pacproofs.kernel.operations import FUNCTIONS, RANGE_BINDERS
from pacproofs.kernel.propositions import as_relation, conjuncts
from pacproofs.kernel.terms import ONE, Refused, Term, call, node, number, variable
from pacproofs.notation import limits
from pacproofs.notation.errors import NotationError, excerpt, in_words
from pacproofs.notation.grammar import check_infinity
from pacproofs.notation.juxtaposition import run
from pacproofs.notation.names import variable_name
from pacproofs.notation.pieces import numeral
from pacproofs.notation.plain import logarithm
from pacproofs.notation.sympy_assumptions import SIGNS
from pacproofs.notation.sympy_notions import declaration_of, reading_of

Symbols = dict[str, Any]
"""The sympy symbol behind each name. Pass one table to all the calls that share variables."""

_RENAMED = {"ceil": "ceiling", "abs": "Abs", "min": "Min", "max": "Max"}
CLASSES = {
    op: getattr(sympy, _RENAMED.get(op, op))
    for op in (*FUNCTIONS, *RANGE_BINDERS)
    if op != "sqrt" and hasattr(sympy, _RENAMED.get(op, op))
}
_OPS = {function: op for op, function in CLASSES.items()}
CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "oo": sympy.oo}
_CONSTANT_TERMS = {
    **{constant: node(op) for op, constant in CONSTANTS.items()},
    sympy.S.NegativeInfinity: -terms.INFINITY,
}
_SHORT_FLOAT = 12
"""A float with more significant digits than this was most likely computed, not typed."""


def from_sympy(
    expression: object, symbols: Symbols | None = None, functions: dict[str, str] | None = None
) -> Term:
    """The term for a sympy expression or a Python number. Its symbols are added to `symbols`.

    The names of its opaque functions, as sympy has them, are added to `functions`.
    """
    reader = _SympyReader(
        {} if symbols is None else symbols, {} if functions is None else functions
    )
    try:
        term = limits.check_depth(reader.term(expression, 0))
    except Refused as refusal:
        raise NotationError(in_words(refusal)) from None
    check_infinity([term])
    return term


def relation_from_sympy(
    relation: object, symbols: Symbols | None = None, functions: dict[str, str] | None = None
) -> tuple[Relation, ...]:
    """A sympy relation or other statement, or each part of an `And`."""
    if not isinstance(relation, bool | Boolean) or isinstance(relation, sympy.Symbol):
        raise NotationError(f"expected a relation such as a <= b, not {type(relation).__name__}")
    statement = from_sympy(sympy.sympify(relation), symbols, functions)
    return tuple(map(as_relation, conjuncts(statement) or [statement]))


class _SympyReader:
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
        if not isinstance(value, sympy.Basic):
            return _python_number(value)
        if reading := reading_of(value.__class__):
            self._note(value)
            return reading(partial(self.term, depth=depth), value)
        return self._arithmetic(value, depth)

    def _note(self, value: Any) -> None:
        """Add an array, a set or the like to the table, with the symbols for its dimensions."""
        if declared := declaration_of(value):
            self._enter(declared[0], value)
        for size in value.shape if isinstance(value, sympy.MatrixExpr) else ():
            if size.is_Symbol:
                self._symbol(size)

    def _arithmetic(self, value: Any, depth: int) -> Term:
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
        return self._operation(value, depth)

    def _operation(self, value: Any, depth: int) -> Term:
        """A binder, a power or a function."""
        op = _OPS.get(type(value))
        if op in RANGE_BINDERS:
            return self._binder(op, value, depth)
        if op is None and not isinstance(value, sympy.Pow | AppliedUndef):
            name = type(value).__name__ if value.args else str(value)
            message = f"sympy's {name} is not part of the notation"
            raise NotationError(message, cause="unsupported")
        args = [self.term(arg, depth) for arg in value.args]
        if isinstance(value, sympy.Pow):
            return node("sqrt", args[0]) if value.exp is sympy.S.Half else node("pow", *args)
        if op is None:
            return call(self._function(value.name), *args)
        return logarithm(*args) if op == "log" and len(args) == 2 else node(op, *args)

    def _symbol(self, symbol: Any) -> Term:
        name = variable_name(symbol.name)
        self._enter(name, symbol)
        return variable(name)

    def _enter(self, name: str, symbol: Any) -> None:
        if self.symbols.setdefault(name, symbol) != symbol:
            message = (
                f"two different symbols are both named {name}: make one, and use it throughout"
            )
            raise NotationError(message)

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
    # sympy takes a function of a matrix not to commute, and so not to be real.
    if any(isinstance(argument, sympy.MatrixExpr) for argument in value.args) and not wider:
        return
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
        for assumed in (*SIGNS, "integer", "rational", "irrational", "noninteger", "algebraic"):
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
