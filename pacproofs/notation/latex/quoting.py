"""A run that was not understood, in Unicode, so that a report can show it as it was written."""

from __future__ import annotations

from pacproofs.notation.latex import commands
from pacproofs.notation.latex.nodes import FormulaNode, Nodes, typed
from pacproofs.notation.latex.tokens import source
from pacproofs.notation.printing.lettering import ABOVE, RAISED, UNDERLINE, lettered

_GLYPHS = {
    **{text: token for token, (_, text) in reversed(commands.MEANINGS.items()) if token > "~"},
    **{"|": "|", "/": "/"},
    **{r"\sum": "∑", r"\prod": "∏", r"\int": "∫", r"\bigcup": "⋃", r"\bigcap": "⋂", r"\sqrt": "√"},
    **{r"\nabla": "∇", r"\partial": "∂", r"\top": "⊤", r"\emptyset": "∅", r"\star": "⋆"},
    **{r"\mid": "|", r"\pm": "±", "circ": "∘", "otimes": "⊗", "odot": "⊙", "oplus": "⊕"},
    **{"setminus": "∖", "wedge": "∧", "vee": "∨", "gets": "←", "mapsto": "↦", "preceq": "⪯"},
    **dict.fromkeys(("{", "_"), ""),
    **{"&": ", ", r"\quad": " ", "\\\\": "; "},
}
_SPACED = ("relation", "join", "connective", "prose")


def in_unicode(nodes: Nodes) -> str:
    words = "".join(map(_scripted, nodes)).split()
    return "".join(filter(str.isprintable, " ".join(words)))


def _scripted(node: FormulaNode) -> str:
    text = _alone(node) + "".join(RAISED.get(mark, "") for mark in node.marks)
    for sign, script in (("_", node.below), ("^", node.above)):
        text += sign + _held(script, "{}").replace(" ", "") if script else ""
    if node.kind == "integral":
        return f"{text} {in_unicode(node.inside)} d{in_unicode(node.arguments)} "
    if node.kind in _SPACED:
        return f" {text} "
    return text + " " * (node.text in commands.OPERATORS or node.kind == "punctuation")


def _alone(node: FormulaNode) -> str:
    if node.is_symbol:
        return lettered("_".join((node.text, *node.fonts)))
    if node.kind in ("prose", "error"):
        return source(node.quoted) if node.quoted else typed([node])
    if node.kind == "integral":
        return node.text
    if node.kind in ("matrix", "cases"):
        return f"[{in_unicode(node.inside)}]"
    if node.text in commands.ACCENTS and node.arguments:
        return _held(node.arguments[0], "()") + ABOVE.get(commands.ACCENTS[node.text], UNDERLINE)
    parts = [_held(each, "()") for each in node.arguments]
    if node.text == r"\frac":
        return f" {'/'.join(parts)} "
    return _glyph(node.text) + "".join(parts) + in_unicode(node.inside) + _glyph(node.closer)


def _glyph(text: str) -> str:
    return _GLYPHS.get(text, text.removeprefix("\\"))


def _held(group: FormulaNode, brackets: str) -> str:
    text = in_unicode(group.inside)
    is_one = len(group.inside) == 1 and not group.inside[0].arguments
    return (
        text
        if is_one and (brackets == "()" or len(text) == 1)
        else brackets[0] + text + brackets[1]
    )
