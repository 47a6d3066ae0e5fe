"""What is known of the sign and of extreme eigenvalues, from their names."""

from __future__ import annotations

from collections.abc import Callable

from pacproofs.kernel.propositions import TRUE, conjunction, for_all
from pacproofs.kernel.sorts import vector
from pacproofs.kernel.terms import ONE, Term, fresh, node
from pacproofs.notation import concepts
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import FormulaNode, quote
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.symbols import symbol_of


def _sign(value: Term) -> Term | None:
    """Authors differ on its value at 0."""
    number = value.args[0]
    if not (number.sort.is_scalar and value.sort.is_scalar):
        return None
    agrees = node("eq", value * number, node("abs", number))
    return conjunction([agrees, node("le", -ONE, value), node("le", value, ONE)])


def _rayleigh(op: str) -> Callable[[Term], Term | None]:
    def bound(value: Term) -> Term | None:
        array = value.args[0]
        if not (array.sort.is_square and value.sort.is_scalar):
            return None
        x = fresh("x", value.free, vector(array.sort.rows))
        return for_all(
            [x], TRUE, node(op, node("inner", x, array * x), value * node("inner", x, x))
        )

    return bound


_OPERATORS = {
    **dict.fromkeys(("sign", "sgn"), ("the sign", _sign)),
    "lambda_max": ("the largest eigenvalue of a symmetric matrix", _rayleigh("le")),
    "lambda_min": ("the least eigenvalue of a symmetric matrix", _rayleigh("ge")),
}


def bring_meaning(reading: Reading, head: FormulaNode, value: Term) -> None:
    symbol = symbol_of(head)
    arguments = [each for each in value.args if each is not concepts.OUTCOME]
    is_plain = value.op == "call" and len(arguments) == 1 and not symbol.indices
    if is_plain and symbol.stem in _OPERATORS and value.name.startswith(symbol.stem):
        words, meaning = _OPERATORS[symbol.stem]
        if fact := meaning(value):
            text = f"{quote([head])} is {words}"
            reading.bring(fact, text, FormulaGuess(text))
