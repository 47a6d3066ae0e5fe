"""Derivatives of explicit formulas. Each is a premise that a reader can check, with a guess."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from pacproofs.kernel.calculus import derivative
from pacproofs.kernel.contexts import context
from pacproofs.kernel.terms import Refused, Term, node, substitute, variable
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex.dependence import are_near, variables_behind
from pacproofs.notation.latex.evidence import Seen
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import FormulaNode, Nodes, quote, refusal, spelling
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.symbols import letters, symbol_of

_ORDERS = {"": 1, "2": 2, "3": 3}
_POINT = variable("differentiated_")


def bring_slope(reading: Reading, slope: Term, nodes: Nodes) -> None:
    """For d/dx or the like, with the rest of its product."""
    top, bottom = (part.inside for part in nodes[0].arguments)
    if len(top) != 1 or len(bottom) != 2 or len(nodes) < 2 or nodes[0].is_scripted:
        return
    orders = {spelling(each.above.inside) if each.above else "" for each in (top[0], bottom[1])}
    order, point = _ORDERS.get(orders.pop()), replace(bottom[1], above=None)
    with suppress(NotationError, Refused):
        if order and not orders and reading.factor(nodes, 1).end == len(nodes):
            value = _differentiated(reading, nodes[1:], point, order, reading.value([point]))
            text = f"only {quote([point])} varies in {quote(nodes[1:])}, which has a derivative"
            reading.bring(node("eq", slope, value), text, FormulaGuess(text))


def bring_derivative(reading: Reading, head: FormulaNode, value: Term) -> None:
    """For f'(a) or f''(a), near the one formula for f(x)."""
    if set(head.marks) != {"prime"} or Seen.PASSED in reading.glossary.seen(symbol_of(head).name):
        return
    primitive = replace(head, marks=(), above=None)
    formulas = reading.glossary.scopes[-1].evidence.formulas
    near = {
        spelling([point, *formula]): (point, formula)
        for name, (point, formula) in formulas.items()
        if name.text == head.text and are_near(name, head)
        if spelling([name]) == spelling([primitive])
    }
    if len(near) != 1:
        return
    ((point, formula),) = near.values()
    with suppress(NotationError, Refused):
        slope = _differentiated(reading, formula, point, len(head.marks), value.args[0])
        text = f"{quote([head])} is a derivative of {quote(formula)} in {quote([point])}"
        reading.bring(node("eq", value, slope), text, FormulaGuess(text))


def _differentiated(
    reading: Reading, formula: Nodes, point: FormulaNode, order: int, at: Term
) -> Term:
    glossary, identity = reading.glossary, symbol_of(point).identity
    for each in letters(formula):
        name = symbol_of(each).name
        is_hiding = identity in variables_behind(name, glossary.scopes[-1].evidence, near=each)
        if is_hiding or "prime" in each.marks or glossary.is_applied(name):
            raise refusal([each], "may vary with the variable")
    if any(not each.free.isdisjoint(at.free) for each in (OUTCOME, *reading.bound.values())):
        raise refusal([point], "takes many values, and the derivative may lack one at some")
    aside = reading.apart()
    with aside.binding({**reading.bound, identity: _POINT}, reading.is_averaged):
        term = aside.value(formula)
    if _POINT.name not in term.free or aside.orders or not at.sort.is_scalar:
        raise refusal(formula, "is no formula in the variable")
    for _ in range(order):
        term = derivative(context().simplify(term), _POINT.name)
    reading.guesses |= aside.guesses
    return substitute(term, {_POINT.name: at})
