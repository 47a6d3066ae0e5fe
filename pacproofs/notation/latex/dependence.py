"""Variables that a name depends on without showing them, as r does on i after r = y_i - x_i."""

from __future__ import annotations

from pacproofs.notation.latex import shapes
from pacproofs.notation.latex.chains import SignChain
from pacproofs.notation.latex.evidence import SortEvidence
from pacproofs.notation.latex.meanings import Name
from pacproofs.notation.latex.nodes import FormulaNode, Nodes, descendants, only, split
from pacproofs.notation.latex.symbols import letters, symbol_of
from pacproofs.notation.latex.tokens import SourcePlace

NEARBY_LINES = 25
"""An equation that is further from a use of its letter is more often about something else."""


def note_dependence(chain: SignChain, evidence: SortEvidence) -> None:
    if not chain.signs or chain.signs[0].text not in ("=", ":=", "=:"):
        return
    name, value = chain.sides[0][-1], chain.sides[1][0]
    if chain.signs[0].text == "=:":
        name, value = value, name
    # As "a_t = i" does, an equation with a bare letter picks out a case.
    is_case = only(value, "letter") and not value[0].is_scripted
    if shapes.is_name(name) and not is_case:
        bound = shapes.all_bound(value) | _members(value)
        hidden = _identities(value) - _identities(name) - bound
        equations = evidence.depends_on[symbol_of(name[0]).name]
        equations.setdefault(_place(name[0]), set()).update(hidden)


def _place(node: FormulaNode) -> SourcePlace:
    return node.tokens[node.start].place


def _members(nodes: Nodes) -> set[str]:
    """The x of {x : ...}."""
    found: set[str] = set()
    for braces in (each for each in descendants(nodes) if each.text == r"\{"):
        runs, marks = split(braces.inside, lambda each: each.text == ":" or each.kind == "bar")
        found |= _identities(runs[0]) if marks else set()
    return found


def _identities(nodes: Nodes) -> set[str]:
    return {symbol_of(each).identity for each in letters(nodes)}


def possibly_behind(name: Name, evidence: SortEvidence) -> set[str]:
    if name not in evidence.behind:
        evidence.behind[name] = variables_behind(name, evidence)
    return evidence.behind[name]


def variables_behind(
    name: Name, evidence: SortEvidence, near: FormulaNode | None = None
) -> set[str]:
    """Also through the equations for those variables. Perhaps only by the equations near a use."""
    found: set[str] = set()
    waiting = [name]
    while waiting:
        equations = evidence.depends_on.get(waiting.pop(), {})
        counted = (each for place, each in equations.items() if not near or _is_near(place, near))
        new = set[str]().union(*counted) - found
        found |= new
        waiting += map(Name, new)
    return found


def are_near(first: FormulaNode, second: FormulaNode) -> bool:
    return _is_near(_place(first), second)


def _is_near(place: SourcePlace, use: FormulaNode) -> bool:
    file, line = _place(use)
    return abs(place.line - line) <= NEARBY_LINES and place.file == file
