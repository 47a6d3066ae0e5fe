"""The shape of a symbol, such as `\\hat L_n^2`, and of the formulas that are little more."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from pacproofs.notation.latex.tokens import Token
from pacproofs.tex import vocabulary
from pacproofs.tex.tree import Group, Node, Prose, flatten, spell

_NOT_WORD = {*vocabulary.STYLES, r"\text", r"\textbf", "{", "}", " "}
_TEXT_FONTS = {r"\text": r"\mathrm", r"\textbf": r"\mathbf"}
_MARKS = {"*", r"\ast", r"\star", r"\prime", r"\dagger", "+", "-"}


@dataclass
class Symbol:
    """A base with its scripts. It ends before `nodes[end]`.

    `word` is the base without its `styles`, which are fonts and accents. `stem` is the base as
    text, by which a family such as f_1, f_2 is declared.
    """

    base: list[Node]
    end: int
    below: list[Node] = field(default_factory=list)
    above: list[Node] = field(default_factory=list)
    marks: list[Node] = field(default_factory=list)
    """Primes and stars, which are part of the name."""

    def __post_init__(self) -> None:
        only = self.base[0] if len(self.base) == 1 else None
        typed = [only.text] if isinstance(only, Token) else [t.text for t in flatten(self.base)]
        self.word, self.styles, self.stem = _described(tuple(typed))

    @property
    def is_word(self) -> bool:
        return _is_word(self.word)

    @property
    def text(self) -> str:
        """The name, which leaves out any power."""
        text = (
            self.stem
            if len(self.base) == 1 and self.stem == self.base[0].text
            else spell(self.base)
        )
        if self.below:
            text += f"_{{{spell(self.below)}}}"
        if self.marks:
            marks = spell(self.marks)
            text += f"^{{{marks}}}" if marks.strip("'") else marks
        return text


@lru_cache(maxsize=1024)
def _described(typed: tuple[str, ...]) -> tuple[str, frozenset[str], str]:
    word = "".join(text for text in typed if text not in _NOT_WORD)
    styles = vocabulary.STYLES.intersection(_TEXT_FONTS.get(text, text) for text in typed)
    stem = word if _is_word(word) else " ".join(text for text in typed if text not in "{ }")
    return word, styles, stem


def _is_word(word: str) -> bool:
    return len(word) > 1 and word not in vocabulary.GREEK


def is_letter(node: Node) -> bool:
    return isinstance(node, Token) and (node.text.isalpha() or node.text in vocabulary.GREEK)


def symbol_at(nodes: Sequence[Node], start: int) -> Symbol | None:
    end = start
    while end < len(nodes) - 1 and nodes[end].text in vocabulary.STYLES:
        end += 1
    if end > start or is_letter(nodes[end]) or isinstance(nodes[end], Prose):
        return scripted(nodes, start, end + 1)
    return None


def scripted(nodes: Sequence[Node], start: int, end: int) -> Symbol:
    """`nodes[start:end]` with the scripts that follow."""
    symbol = Symbol(list(nodes[start:end]), end)
    while symbol.end < len(nodes):
        kind = nodes[symbol.end].text
        if kind == "'":
            symbol.marks.append(nodes[symbol.end])
            symbol.end += 1
            continue
        if kind not in ("_", "^") or symbol.end + 1 == len(nodes):
            break
        if symbol.below if kind == "_" else symbol.above:
            break
        script, symbol.end = _script(nodes, symbol.end + 1)
        if kind == "_":
            symbol.below = script
        elif all(node.text in _MARKS for node in script):
            symbol.marks += script
        else:
            symbol.above = script
    return symbol


def _script(nodes: Sequence[Node], start: int) -> tuple[list[Node], int]:
    first = nodes[start]
    if isinstance(first, Group) and first.text == "{":
        return first.nodes, start + 1
    return [first], start + 1


def lone(nodes: Sequence[Node]) -> Symbol | None:
    """The symbol, if that is all there is."""
    symbol = symbol_at(nodes, 0) if nodes else None
    return symbol if symbol and symbol.end == len(nodes) and not symbol.above else None


def subject_of(nodes: Sequence[Node]) -> Symbol | None:
    """The x of `x` or `|x|`."""
    only = nodes[0] if len(nodes) == 1 else None
    return lone(only.nodes if isinstance(only, Group) and only.text == r"\lvert" else nodes)


def applied(nodes: Sequence[Node]) -> tuple[Symbol, Group] | None:
    """The name and the bracket, if the nodes are of the form f(...)."""
    symbol, last = lone(nodes[:-1]), nodes[-1] if nodes else None
    return (symbol, last) if symbol and isinstance(last, Group) and last.text == "(" else None


def applied_to_a_name(nodes: Sequence[Node]) -> Iterator[str]:
    """The f of each f(x). Nobody puts brackets round a single name to multiply by it."""
    index = 0
    while index < len(nodes):
        node, symbol = nodes[index], symbol_at(nodes, index)
        index = symbol.end if symbol else index + 1
        if symbol and applied([*symbol.base, *nodes[index : index + 1]]):
            bracket = nodes[index]
            if isinstance(bracket, Group) and lone(bracket.nodes) and symbol.word != r"\Gamma":
                yield from [symbol.stem] * (not symbol.is_word)
        elif isinstance(node, Group):
            yield from applied_to_a_name(node.nodes)


def letters(nodes: Sequence[Node]) -> set[str]:
    """Every letter that stands for something, in subscripts too."""
    return {node.text for node in _leaves(nodes) if is_letter(node)}


def symbols_in(nodes: Sequence[Node]) -> Iterator[Symbol]:
    """Every symbol, and those in its scripts."""
    index = 0
    while index < len(nodes):
        node, symbol = nodes[index], symbol_at(nodes, index)
        if symbol:
            yield symbol
            yield from symbols_in([*symbol.below])
            yield from symbols_in([*symbol.above])
        elif isinstance(node, Group):
            yield from symbols_in(node.nodes)
        index = symbol.end if symbol else index + 1


def _leaves(nodes: Sequence[Node]) -> Iterator[Node]:
    previous = ""
    for node in nodes:
        if not isinstance(node, Group):
            yield node
        elif previous not in vocabulary.UPRIGHT_FONTS:
            yield from _leaves(node.nodes)
        previous = node.text
