r"""The named laws that may follow \sim: the normal, Bernoulli's and Rademacher's."""

from __future__ import annotations

import re
from itertools import pairwise

from pacproofs.kernel.propositions import TRUE
from pacproofs.kernel.terms import ONE, Term
from pacproofs.notation import probability
from pacproofs.notation.latex.nodes import FormulaNode, Nodes, listed, typed
from pacproofs.notation.latex.state import Reading

_MARKUP = re.compile(r"\\(?:math[a-z]+|text[a-z]*|operatorname|cal|rm)\b|[{}\s]")
_NORMAL, _BERNOULLI = ("N", "Normal"), ("Ber", "Bern", "Bernoulli")
_MEAN_AND_VARIANCE = re.compile(r"(0|\\mu[^,]*),[^,]+|[^,]+,(1|[^,]*(\\[sS]igma|\^2)[^,]*)")
_LETTERS_OF_LAWS = frozenset((*"pqPQD", "pi", "mu", "nu", "rho"))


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


def law_as_value(left: Nodes, right: Nodes) -> Nodes:
    """The N(0, 1) of X = N(0, 1), which is another draw each time. A law P may equal it."""
    if left and (left[0].text in _LETTERS_OF_LAWS or "cal" in left[0].fonts) and not _laws_in(left):
        return []
    return _laws_in(left) or _laws_in(right)


def _laws_in(side: Nodes) -> Nodes:
    """The first. The N(ε, F) of a covering number is none, and nor is a density N(x | 0, 1)."""
    for head, brackets in pairwise(side):
        if not (head.is_symbol and brackets.is_grouping) or head.is_scripted:
            continue
        parameters = _MARKUP.sub("", typed(brackets.inside))
        is_normal = head.text in _NORMAL and _MEAN_AND_VARIANCE.fullmatch(parameters)
        if (is_normal or head.text in _BERNOULLI) and not re.search(r"[|;]|\\mid", parameters):
            return [head, brackets]
    return []


def _is_variance(parameter: Term) -> bool:
    """Some authors give the standard deviation, but they do not write it as a square."""
    top = parameter.args[0] if parameter.op == "div" else parameter
    return parameter is ONE or (top.op == "pow" and top.args[1].value == 2)
