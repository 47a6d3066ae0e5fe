"""How far an operator such as a sum or a supremum reaches, and which letters it binds."""

from __future__ import annotations

from collections.abc import Sequence

from pacproofs.tex import vocabulary
from pacproofs.tex.quantities import Operation
from pacproofs.tex.symbols import letters, scripted, symbols_in
from pacproofs.tex.tree import Group, Node, flatten, split

OPERATIONS = {
    **{r"\sum": Operation.SUM, r"\sup": Operation.SUPREMUM, r"\max": Operation.SUPREMUM},
    **{r"\inf": Operation.INFIMUM, r"\min": Operation.INFIMUM, r"\prod": Operation.PRODUCT},
    **dict.fromkeys((r"\int", r"\iint", r"\lim", r"\limsup", r"\liminf", r"\arg")),
}
"""None for those whose bodies are not looked into."""


def is_sum(nodes: Sequence[Node]) -> bool:
    return end_of_product(nodes, 0) < len(nodes)


def end_of_product(nodes: Sequence[Node], start: int) -> int:
    for index in range(start + 1, len(nodes)):
        ends = nodes[index].text in (
            "+",
            "-",
            r"\pm",
            ",",
            r"\over",
            r"\choose",
            r"\wedge",
            r"\vee",
        )
        if ends and nodes[index - 1].text not in vocabulary.OPERATORS:
            return index
    return len(nodes)


def end_of_body(nodes: Sequence[Node], start: int, bound: frozenset[str]) -> int:
    """An operator reaches as far as the last summand that has one of its indices."""
    end = position = end_of_product(nodes, start)
    while position < len(nodes) and nodes[position].text in ("+", "-"):
        summand = nodes[position : end_of_product(nodes, position)]
        position += len(summand)
        if bound & _rebound(summand):
            break
        if bound & letters(summand):
            end = position
    return end


def end_of_integral(nodes: Sequence[Node], start: int, end: int) -> int:
    """An integral reaches as far as the summand that has its differential."""
    position = start
    while position < len(nodes):
        stop = end_of_product(nodes, position)
        if "d" in (token.text for token in flatten(nodes[position:stop])):
            return stop
        position = stop
    return end


def _rebound(nodes: Sequence[Node]) -> set[str]:
    found: set[str] = set()
    for index, node in enumerate(nodes):
        found |= _rebound(node.nodes) if isinstance(node, Group) else binds(nodes, index)
    return found


def binds(nodes: Sequence[Node], index: int) -> set[str]:
    if nodes[index].text not in OPERATIONS:
        return set()
    return bound_letters(scripted(nodes, index, index + 1).below)


def bound_letters(below: Sequence[Node]) -> set[str]:
    """The i of `i = 1`, `1 <= i <= n`, `i in S` or `i : p_i > 0`; both letters of `i < j`."""
    if len(below) == 2 and below[0].text == r"\substack" and isinstance(below[1], Group):
        below = below[1].nodes
    found: set[str] = set()
    for part in split(split(below, ":")[0], ",", r"\\"):
        sides = split(part, *vocabulary.RELATIONS)
        is_order = any(node.text in ("<", r"\ne") for node in part) or not letters(sides[0])
        chosen = sides[1:-1] or (sides if is_order else sides[:1])
        found |= {symbol.word for side in chosen for symbol in symbols_in(side) if symbol.word}
    return found
