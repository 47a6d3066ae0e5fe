"""The functions of numbers: fractions, roots, logarithms and the like."""

from __future__ import annotations

from pacproofs.kernel.terms import ONE, ZERO, Term, node
from pacproofs.notation import names, radicals
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import commands, scalars, shapes
from pacproofs.notation.latex.arithmetic import shown
from pacproofs.notation.latex.derivatives import bring_slope
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import (
    ILL_FORMED,
    FormulaNode,
    Nodes,
    has,
    listed,
    quote,
    refusal,
    spelling,
    two_readings,
)
from pacproofs.notation.latex.scripts import raised, with_scripts
from pacproofs.notation.latex.state import Factor, Reading
from pacproofs.notation.latex.unknowns import unknown
from pacproofs.notation.plain import logarithm


def stack(reading: Reading, nodes: Nodes, at: int) -> Factor:
    """A fraction, a binomial coefficient or a root."""
    head = nodes[at]
    if scalars.is_derivative(head) and not _is_quotient(reading, head):
        if reading.is_scalar:
            raise two_readings([head], "a derivative", "a quotient", "d")
        slope = unknown(reading, nodes[at:])
        bring_slope(reading, slope, nodes[at:])
        return Factor(slope, len(nodes))
    parts = [reading.operand(reading.value(_filled(part))) for part in head.arguments]
    if head.text == r"\frac":
        term = parts[0] / parts[1]
    elif head.text == r"\binom":
        term = node("binomial", *parts)
    else:
        term = radicals.root(*parts) if len(parts) > 1 else node("sqrt", *parts)
    return Factor(with_scripts(reading, term, head), at + 1)


def _filled(argument: FormulaNode) -> Nodes:
    if not argument.inside:
        message = "the formula ends where a number, a name or a bracket is expected"
        raise NotationError(message, argument.column)
    return argument.inside


def _is_quotient(reading: Reading, fraction: FormulaNode) -> bool:
    letter = fraction.arguments[1].inside[0]
    if letter.kind != "letter" or letter.fonts:
        return False
    return scalars.is_declared_number(reading, letter) or (
        reading.is_scalar and scalars.stands_alone(reading, letter)
    )


def function(reading: Reading, nodes: Nodes, at: int) -> Factor:
    head, after = nodes[at], shapes.node_at(nodes, at + 1)
    op = names.FUNCTION_NAMES[head.text[1:]]
    if op == "log" and _is_clipped(head) and not reading.is_scalar:
        reading.guess(FormulaGuess(f"{quote([head])} is taken to be the larger of 0 and the log"))
        term, end = function(reading, [head.bare(), *nodes[at + 1 :]], 0)
        return Factor(node("max", term, ZERO), at + end)
    _check_scripts(head, op)
    if after is None or not after.begins_operand:
        raise NotationError("an argument is missing here", head.column)
    if op in ("min", "max") and after.kind == "group" and has(after.inside, "relation"):
        raise refusal([head, after], "lacks the `_` before its range", ILL_FORMED)
    if after.is_grouping or after.kind == "group":
        values = [reading.operand(reading.value(part)) for part in listed(_filled(after))]
        is_raised = after.above or (at + 2 < len(nodes) and nodes[at + 2].text == "!")
        if is_raised and op not in ("min", "max", "exp"):
            mark = "^k" if after.above else "!"
            raise two_readings([head, after], f"({op}(...)){mark}", f"{op}((...){mark})")
        return Factor(with_scripts(reading, _applied(reading, head, op, values), after), at + 2)
    if op in ("min", "max"):
        if reading.is_scalar:
            raise refusal([head], "needs a list in brackets", "opaque")
        return Factor(unknown(reading, nodes[at:]), len(nodes))
    argument, end = reading.factor(nodes, at + 1)
    return _unbracketed(reading, nodes, at, Factor(reading.operand(argument), end), op)


def _is_clipped(head: FormulaNode) -> bool:
    scripts = [spelling(each.inside) for each in (head.below, head.above) if each]
    return scripts == ["+"] and not head.marks


def _check_scripts(head: FormulaNode, op: str) -> None:
    if (head.below and head.text != r"\log") or (head.above and op == "exp"):
        raise refusal([head], "with this script is not a function of numbers", "opaque")
    if head.marks or (head.above and head.above.inside[0].text in ("-", "(")):
        raise two_readings([head], "a power", "an inverse or iterated function")


def _applied(reading: Reading, head: FormulaNode, op: str, values: list[Term]) -> Term:
    term = node(op, *values)
    if head.text == r"\log":
        base = reading.value(head.below.inside) if head.below else reading.glossary.log_base
        term = logarithm(values[0], base) if base else term
    return raised(reading, term, head, head.above)


def _unbracketed(reading: Reading, nodes: Nodes, at: int, argument: Factor, op: str) -> Factor:
    """It takes one factor. In log x log y and log x / log y, the second function ends the first."""
    head, end = nodes[at], argument.end
    value = _applied(reading, head, op, [argument.term])
    is_divided = end < len(nodes) and nodes[end].text == "/"
    start = end + is_divided
    if start >= len(nodes) or not nodes[start].begins_operand or nodes[end - 1].kind == "bracket":
        return Factor(value, end)
    is_product = nodes[start].text == r"\prod"
    if nodes[start].text in commands.FUNCTIONS or (
        shapes.is_big_operator(nodes, start) and not is_product
    ):
        return Factor(value, end)
    rival, after = reading.factor(nodes, start)
    if not rival.sort.is_scalar:
        return Factor(value, end)
    joint = "div" if is_divided else "mul"
    whole = _applied(reading, head, op, [node(joint, argument.term, rival)])
    error = two_readings(nodes[at:after], shown(whole), shown(node(joint, value, rival)))
    is_numeral = argument.term is ONE or (
        argument.term.op == "number" and nodes[start].kind == "letter"
    )
    if not (is_numeral or is_product) or after < len(nodes):
        raise error
    reading.likely(f"{quote(nodes[at:after])} is taken to be {shown(whole)}", error)
    return Factor(whole, after)
