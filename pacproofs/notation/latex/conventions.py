"""Standard notation that a text may use in a sense of its own, as in log x := max(1, ln x)."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.notation.latex import commands
from pacproofs.notation.latex.chains import SignChain
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import FormulaNode, Nodes, descendants
from pacproofs.notation.latex.quoting import in_unicode

_GENERIC = frozenset(("poly", "polylog", "negl", "const"))
_BRACKETS = ("⌊", "⌈", "⟨", "|", "⟦")


def _notation(node: FormulaNode) -> str:
    """A norm without a subscript has a setting of its own."""
    if node.text == "‖" and node.below:
        return f"‖·‖_{in_unicode(node.below.inside)}"
    if node.kind == "bracket" and node.text in _BRACKETS and not node.below:
        return f"{node.text}·{node.closer}"
    is_function = node.text in (*commands.FUNCTIONS, r"\binom") and not node.below
    return node.text if is_function else ""


def notation_of(side: Nodes) -> Iterator[str]:
    """That which the side shows by itself, with at most letters or dots for its arguments."""
    if side and _notation(side[0]) and not side[0].above:
        parts = descendants([*side[0].inside, *side[0].arguments, *side[1:]])
        kinds = ("letter", "times", "punctuation", "group")
        if all(each.kind in kinds or each.is_grouping for each in parts):
            yield _notation(side[0])


def explained_by(chain: SignChain) -> Iterator[str]:
    """The notation that is defined, or that is shown with no letter to act on."""
    side = chain.sides[0][0]
    is_defined = bool(chain.signs) and chain.signs[0].text == ":="
    is_blank = not any(each.is_symbol for each in descendants(side))
    # To speak of "the max" is to point at one in a formula.
    is_pointed_at = len(side) == 1 and side[0].text in commands.EXTREMA
    if is_defined or (is_blank and not is_pointed_at):
        yield from notation_of(side)


def usual_senses(nodes: Nodes, explained: set[str]) -> Iterator[FormulaGuess]:
    for word in sorted({each.text for each in descendants(nodes)} & _GENERIC):
        yield FormulaGuess(f"`{word}` is taken to be the same wherever it stands")
    used = {_notation(each) for each in descendants(nodes if explained else ())}
    for notation in sorted(used & explained):
        yield FormulaGuess(
            f"`{notation}` is taken in its usual sense, though the text speaks of it"
        )
