r"""The factor of a product that gives it its sort: g in \eta g / n, and none in x^\top y."""

from __future__ import annotations

from pacproofs.notation.latex import commands, shapes
from pacproofs.notation.latex.evidence import VALUE, Usage
from pacproofs.notation.latex.meanings import Name
from pacproofs.notation.latex.nodes import FormulaNode, Nodes, has, only, summands
from pacproofs.notation.latex.symbols import symbol_of

NUMBER = Usage(Name(""))
"""Stands for a head that is certainly a number."""
_COEFFICIENTS = frozenset(("eta", "gamma", "lambda", "alpha", "epsilon", "varepsilon", "rho"))
_IDENTITIES = ("I", "Id")


def heads(nodes: Nodes, through_matrices: bool = False) -> list[Usage]:
    """Of each summand. A vector after a matrix has another size, and counts only on request."""
    if has(nodes, "join", "punctuation", "relation", "bar"):
        return []
    found = []
    for _, factors in summands(nodes):
        slash = next((at for at, node in enumerate(factors) if node.text == "/"), len(factors))
        found += _heads_of_product(factors[:slash], through_matrices)
    return found


def _is_inner_product(factors: Nodes, transposed: int) -> bool:
    """As c u^T v and c u(t)^T v are."""
    at = transposed - (transposed > 0 and factors[transposed].is_grouping)
    is_row = factors[at].kind == "letter" and not shapes.is_capital(factors[at])
    is_first = all(each.kind == "number" or each.text == r"\frac" for each in factors[:at])
    is_closed = transposed + 1 < len(factors) and (at == 0 or not shapes.is_capital(factors[-1]))
    return is_row and is_first and is_closed


def _heads_of_product(factors: Nodes, through_matrices: bool) -> list[Usage]:
    if not factors:
        return []
    transposed = [at for at, node in enumerate(factors) if shapes.is_transposed(node)]
    if transposed:
        return [NUMBER] if len(transposed) == 1 and _is_inner_product(factors, *transposed) else []
    last, before = factors[-1], shapes.node_at(factors, len(factors) - 2)
    if before and before.text in commands.FUNCTIONS and not before.below:
        return [NUMBER]
    may_be_applied = before and before.is_symbol and (last.is_grouping or last.kind == "group")
    if may_be_applied and (applied := _heads_of_application(factors)) is not None:
        return applied
    if may_be_applied and NUMBER in heads(last.inside):
        return []  # w(t + 1) may be a vector, and so may w (1 + c)
    if (
        before
        and before.kind == "letter"
        and last.text in _COEFFICIENTS
        and before.text not in _COEFFICIENTS
    ):
        last, before = before, shapes.node_at(factors, len(factors) - 3)
    if (
        before
        and not through_matrices
        and (may_be_matrix(before) or before.text in ("*", r"\nabla"))
        and last.is_symbol
    ):
        return []
    return _heads_of_factor(last, through_matrices)


def may_be_matrix(node: FormulaNode) -> bool:
    return shapes.is_capital(node) and node.fonts in ((), ("bold",), ("hat",)) and node.text != "E"


def _heads_of_application(factors: Nodes) -> list[Usage] | None:
    at, bracket = len(factors) - 2, factors[-1]
    if operator := shapes.chance_operator(factors, at):
        return heads(bracket.inside) if operator == "E" and not bracket.above else [NUMBER]
    if at and factors[at - 1].text == r"\nabla":
        return [] if factors[at - 1].is_scripted else heads(bracket.inside)
    if shapes.order_symbol(factors, at):
        return []
    if shapes.is_entry(factors[at], bracket):
        return [NUMBER]
    if shapes.looks_applied(factors[at], bracket):
        return [NUMBER] if bracket.above else [Usage(symbol_of(factors[at]).name, VALUE)]
    return None


def _heads_of_factor(node: FormulaNode, through_matrices: bool) -> list[Usage]:
    exponent = symbol_of(node).exponent if node.is_symbol else node.above
    power = only(exponent.inside, "number") if exponent else None
    if power and power.text not in ("0", "1") and not (node.is_grouping or shapes.is_capital(node)):
        return [NUMBER]
    if node.is_symbol:
        is_identity = node.text in _IDENTITIES and "cal" not in node.fonts
        return [] if is_identity else [Usage(symbol_of(node).name)]
    if node.is_grouping or node.kind == "group":
        return heads(node.inside, through_matrices) if node.text != r"\{" else []
    if node.text == r"\frac" and node.arguments:
        return heads(node.arguments[0].inside, through_matrices)
    is_number = node.kind == "bracket" or (
        node.kind == "number" and node.text != "0" and not node.fonts
    )
    return [NUMBER] if is_number or node.text in (r"\sqrt", r"\binom") else []
