r"""The named laws that may follow \sim: the normal, Bernoulli's and Rademacher's."""

from __future__ import annotations

import re

from pacproofs.kernel.propositions import TRUE
from pacproofs.kernel.terms import ONE, Term
from pacproofs.notation import probability
from pacproofs.notation.latex.nodes import FormulaNode, Nodes, listed, typed
from pacproofs.notation.latex.state import Reading

_MARKUP = re.compile(r"\\(?:math[a-z]+|text[a-z]*|operatorname|cal|rm)\b|[{}\s]")
_NORMAL, _BERNOULLI = ("N", "Normal"), ("Ber", "Bern", "Bernoulli")


def has_law(reading: Reading, symbol: FormulaNode, law: Nodes) -> Term:
    """That the symbol has this law. Of one that is not known, nothing is said."""
    head, brackets = (law[:-1], law[-1]) if law[-1].is_grouping else (law, None)
    if not head or (brackets and brackets.is_scripted):
        return TRUE
    name = _MARKUP.sub("", typed(head))
    if name == "Rademacher" and brackets is None:
        return probability.rademacher(reading.value([symbol]))
    if brackets is None or name not in (*_NORMAL, *_BERNOULLI):
        return TRUE
    parameters = [reading.value(each) for each in listed(brackets.inside)]
    if name in _BERNOULLI and len(parameters) == 1:
        return probability.bernoulli(reading.value([symbol]), *parameters)
    if name in _NORMAL and len(parameters) == 2 and _is_variance(parameters[1]):
        return probability.gaussian(reading.value([symbol]), *parameters)
    return TRUE


def _is_variance(parameter: Term) -> bool:
    """Some authors give the standard deviation, but they do not write it as a square."""
    top = parameter.args[0] if parameter.op == "div" else parameter
    return parameter is ONE or (top.op == "pow" and top.args[1].value == 2)
