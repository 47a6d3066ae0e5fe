"""What is known of divergences and of distances between distributions, from their names."""

from __future__ import annotations

import re
from contextlib import suppress

from pacproofs.kernel.terms import ONE, ZERO, IllSorted, Term, node
from pacproofs.notation import convexity
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import FormulaNode, Nodes, quote
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.symbols import scalar_name

_RELATIVE_ENTROPY = re.compile(r"(?:[dD]_)?(?:KL|kl)")
_OTHER_DIVERGENCE = re.compile(r"D|[dD]_chi_sup_2")
_TOTAL_VARIATION = re.compile(r"(?:[dD]_)?TV")
_METRIC = re.compile(r"(?:[dD]_)?(?:TV|Hel|Hell|Hellinger)|d_H")
"""Whether the H is that of Hellinger, Hamming or Hausdorff, it is a metric."""
_FONTS = re.compile(r"_(?:sf|bold|sc)\b|_(?:sf|bold|sc)(?=_)")
_DOUBLE_BARS = (["‖"], ["|", "|"], [r"\mid", r"\mid"])


def _name(head: FormulaNode) -> str:
    with suppress(NotationError):
        return _FONTS.sub("", scalar_name(head))
    return ""


def is_divergence(head: FormulaNode, separators: Nodes) -> bool:
    """Whether it is of one thing from another, as in D(p || q) or KL(p, q)."""
    texts = [each.text for each in separators]
    is_named = texts == [","] and bool(_RELATIVE_ENTROPY.fullmatch(_name(head)))
    return is_named or texts in _DOUBLE_BARS


def bring_bounds(reading: Reading, head: FormulaNode, term: Term, separators: Nodes) -> None:
    if not separators or not term.sort.is_scalar:
        return
    name, shown = _name(head), quote([head])
    if _RELATIVE_ENTROPY.fullmatch(name):
        reading.bring(node("ge", term, ZERO), "a relative entropy is at least 0")
    elif _OTHER_DIVERGENCE.fullmatch(name) and is_divergence(head, separators):
        guess = FormulaGuess(f"{shown} is taken to be a divergence")
        reading.bring(node("ge", term, ZERO), "a divergence is at least 0", guess)
    if _TOTAL_VARIATION.fullmatch(name):
        guess = FormulaGuess(
            f"{shown} is taken to be the total variation distance of two distributions"
        )
        bounds = node("and", node("ge", term, ZERO), node("le", term, ONE))
        reading.bring(bounds, "a total variation distance lies between 0 and 1", guess)
    if _METRIC.fullmatch(name) and len(separators) == 1 and not reading.has_unknowns:
        guess = FormulaGuess(f"{shown} is taken to be a metric")
        with suppress(IllSorted):
            reading.bring(convexity.is_metric(term), "the axioms of a metric", guess)
