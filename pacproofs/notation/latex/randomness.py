"""Which names vary under an expectation or a probability, as far as a formula shows it."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.notation.latex import commands, shapes
from pacproofs.notation.latex.chains import SignChain
from pacproofs.notation.latex.evidence import Seen, SortEvidence
from pacproofs.notation.latex.meanings import Name
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    children,
    descendants,
    is_relation,
    listed,
    split,
)
from pacproofs.notation.latex.symbols import is_euler, letters, symbol_of

_ESTIMATES = frozenset(("hat", "tilde", "bar"))
_USUAL_VARIABLES = frozenset("XYZ")
_USUAL_CONSTANTS = frozenset(
    (*"bcdmnp", "alpha", "beta", "gamma", "delta", "epsilon", "varepsilon", "lambda")
)
_SIZES = frozenset("TNKMDP")


def note_randomness(chain: SignChain, evidence: SortEvidence) -> None:
    nodes = [node for side in chain.sides for term in side for node in term]
    if chain.signs and chain.signs[0].text == "sim":
        for subject in _subjects(chain.sides[0]):
            if subject.is_symbol:
                evidence.note(symbol_of(subject).name, Seen.RANDOM)
        for parameter in letters([each for node in nodes[-1:] for each in node.inside]):
            if not symbol_of(parameter).indices:
                evidence.note(symbol_of(parameter).name, Seen.OUTSIDE)
    terms = [term for side in chain.sides for term in side]
    means = [mean for term in terms for mean in _means(term)]
    if not means:
        return
    under = {node for operator, whole in means for node in descendants([operator, *whole])}
    outside = {symbol_of(node).name for node in letters(nodes) if node not in under}
    for name in outside:
        evidence.note(name, Seen.OUTSIDE)
    for operator, whole in means:
        body, *conditions = split(whole, lambda each: each.kind == "bar")[0]
        if operator.below:
            evidence.means[operator] = whole
        if not shapes.draws(operator, body):
            _note_body(operator, body, outside, evidence)
        for part in (part for condition in conditions for part in listed(condition)):
            _note_condition(part, outside, evidence)


def _note_condition(part: Nodes, outside: set[Name], evidence: SortEvidence) -> None:
    """Only what is random is worth conditioning on. In X = x, that is X."""
    subject = split(part, is_relation)[0][0]
    for node in letters(part):
        name = symbol_of(node).name
        if subject == [node]:
            evidence.note(name, Seen.AVERAGED | Seen.RANDOM)
        elif name.indices and name not in outside:
            evidence.note(name, Seen.AVERAGED)
        else:
            evidence.note(name, Seen.OUTSIDE)


def _subjects(terms: list[list[FormulaNode]]) -> list[FormulaNode]:
    return [node for term in terms if len(term) == 1 for node in (term[0], *term[0].inside)]


def _means(nodes: Nodes) -> Iterator[tuple[FormulaNode, list[FormulaNode]]]:
    for at, node in enumerate(nodes):
        if node.is_symbol and shapes.chance_operator(nodes, at):
            yield node, shapes.averaged(nodes, at)[0]
        if node.inside:
            yield from _means(node.inside)
        for child in children(node)[len(node.inside) :]:
            yield from _means(child.inside)


def _note_body(
    operator: FormulaNode, body: Nodes, outside: set[Name], evidence: SortEvidence
) -> None:
    bound = {
        symbol_of(variable).name
        for node in descendants(body)
        if node.text in commands.OPERATORS
        for variable in shapes.bound_symbols(node.below)
    }
    ranks: dict[Name, int] = {}
    for node, is_applied in _candidates(body):
        name = symbol_of(node).name
        if name in bound:
            continue
        is_estimate = not _ESTIMATES.isdisjoint(node.fonts) or (is_applied and name.indices > 0)
        evidence.note(name, Seen.AVERAGED | (Seen.ESTIMATED if is_estimate else Seen.AT_ALL))
        is_likely = shapes.is_capital(node) or node.kind == "word" or name.indices > 0
        is_constant = not name.indices and name.stem in _USUAL_CONSTANTS
        likelihood = 1 if is_constant else 3 if is_likely else 2
        ranks[name] = 4 if is_estimate else 0 if is_applied else likelihood
    drawn = {symbol_of(node).name for node in shapes.bound_symbols(operator.below)}
    varying = [name for name in ranks if name in drawn or Name(name.stem) in drawn]
    inner = [name for name in ranks if name not in outside and ranks[name]] or list(ranks)
    best = [name for name in inner if ranks[name] == max(map(ranks.__getitem__, inner))]
    if len(best) == 1 or outside.issuperset(best):
        varying += best
    for name in varying:
        evidence.note(name, Seen.RANDOM)
    for name, rank in ranks.items():
        if rank == 1 and max(ranks.values()) > 1:
            evidence.note(name, Seen.OUTRANKED)
        elif rank == 3 and name.stem in _USUAL_VARIABLES:
            evidence.note(name, Seen.ESTIMATED)


def _candidates(nodes: Nodes, in_index: bool = False) -> Iterator[tuple[FormulaNode, bool]]:
    """The symbols that may be random, each with whether it is applied. A plain index is not."""
    for at, node in enumerate(nodes):
        if not node.is_symbol:
            for child in (node, *node.arguments, *filter(None, [node.above])):
                yield from _candidates(child.inside, in_index)
            if shapes.is_indicator(nodes, at) and node.below:
                yield from _candidates(node.below.inside)
            continue
        if shapes.chance_operator(nodes, at):
            continue
        symbol, bracket = symbol_of(node), shapes.bracket_at(nodes, at + 1)
        is_drawn = (
            symbol.indices
            or "hat" in node.fonts
            or (shapes.is_capital(node) and node.text not in _SIZES)
        )
        is_constant = is_euler(node) or symbol.stem == "pi" or shapes.is_indicator(nodes, at)
        if (is_drawn or not in_index) and not is_constant:
            yield node, bool(bracket and shapes.looks_applied(node, bracket))
        for index in symbol.indices:
            yield from _candidates(index, in_index=not shapes.is_indicator(nodes, at))
        if symbol.exponent and not shapes.is_transposed(node):
            yield from _candidates(symbol.exponent.inside, in_index=not is_euler(node))
