r"""What the usual sets say of their members: \mathbb{R}^d has vectors, and [n] has integers."""

from __future__ import annotations

from typing import NamedTuple

from pacproofs.notation.latex.meanings import Meaning
from pacproofs.notation.latex.nodes import Nodes, has, listed, only, spelling, split
from pacproofs.notation.latex.symbols import symbol_of, tree_name

_SIGNS = {"+": ">=", ">= 0": ">=", "> 0": ">", "+ +": ">", "0": ">=", ">= 1": ">"}
_FIELDS = {"R": "number", "Z": "integer", "N": "integer", "C": "element", "F": "element"}


class NamedSpace(NamedTuple):
    """A set that only says what sort its members are, and perhaps their sign."""

    meaning: Meaning
    sign: str = ""
    """How a member compares with 0."""
    natural: bool = False
    """Whether 0 may or may not be a member."""


def space(nodes: Nodes) -> NamedSpace | None:
    node = only(nodes, "letter")
    if node is None or node.fonts not in (("bb",), ("bold",)) or node.text not in _FIELDS:
        return None
    if node.fonts == ("bold",) and node.text != "R":
        return None
    if _FIELDS[node.text] == "element":
        return NamedSpace(Meaning("element"))
    above = spelling(node.above.inside) if node.above else ""
    if above and above not in _SIGNS:
        return NamedSpace(_array(node.above.inside if node.above else []))
    script = above or (spelling(node.below.inside) if node.below else "")
    if script and script not in _SIGNS:
        return NamedSpace(Meaning("element"))
    kind = Meaning("number") if node.text == "R" else Meaning("integer")
    if node.text == "N" and script not in ("0", ">= 0"):
        return (
            NamedSpace(kind, ">") if script or node.marks else NamedSpace(kind, ">=", natural=True)
        )
    sign = _SIGNS.get(script, "")
    if node.marks:
        return NamedSpace(kind, ">" if sign else "!=")
    return NamedSpace(kind, sign, natural=script == "+")


def _array(exponent: Nodes) -> Meaning:
    sizes = [dimension_name(run) for run in split(exponent, lambda node: node.text == "*")[0]]
    if len(sizes) == 1 or sizes[1:] == ["1"]:
        return Meaning("vector", sizes[0])
    return Meaning("matrix", sizes[0], sizes[1]) if len(sizes) == 2 else Meaning("element")


def dimension_name(nodes: Nodes) -> str:
    letter = only(nodes, "letter")
    if letter and not letter.is_scripted and not letter.fonts:
        return symbol_of(letter).stem
    name = tree_name(nodes)
    return name if name.isalnum() and name[0] != "0" else "size" + name.replace("_", "")


def members(nodes: Nodes) -> Meaning | None:
    """The sort of the members of a set, if its form shows it."""
    if found := space(nodes):
        return found.meaning
    bracket = only(nodes, "bracket")
    if bracket is None or not bracket.is_grouping or has(bracket.inside, "relation"):
        return None
    if bracket.above:
        return _array(bracket.above.inside)
    parts = listed(bracket.inside)
    if bracket.text == r"\{" and not all(has(part, "number", "dots") for part in parts[:-1]):
        return None
    return Meaning("number")
