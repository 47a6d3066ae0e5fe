"""What is well formed but not understood becomes an unknown function of all its letters."""

from __future__ import annotations

import itertools
import re

from pacproofs.kernel.sorts import PROPOSITION, REAL, Sort
from pacproofs.kernel.terms import Term, call
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.errors import NotationError, excerpt, shown
from pacproofs.notation.latex import commands, shapes
from pacproofs.notation.latex.meanings import FormulaGuess, Name
from pacproofs.notation.latex.nodes import (
    ILL_FORMED,
    FormulaNode,
    Nodes,
    descendants,
    is_dots,
    quote,
    refusal,
)
from pacproofs.notation.latex.scanner import unquoted
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.symbols import letters, symbol_of, tree_name
from pacproofs.notation.latex.tokens import source

_NEAR = 16
"""The tokens that are quoted beside a bracket."""
_NO_VALUE = {
    r"\pm": ("is ambiguous: it may mean + or -", "ambiguous"),
    r"\mod": ("makes it a congruence, which is not read", "unsupported"),
    r"\%": ("is not read: write a fraction", "unsupported"),
}


def check_well_formed(nodes: Nodes) -> None:
    """Refuse a run in which anything may hide a sign or a bracket."""
    found = list(descendants(nodes))
    for node in found:
        if node.error:
            raise node.error
        if node.kind == "command" and node.text not in commands.KNOWN:
            raise unknown_command(node)
    for kind, reason in (("close", "closes no bracket of its kind"), ("open", "is never closed")):
        if stray := next((node for node in found if node.kind == kind), None):
            message = f"this `{stray.text}` {reason}{_whereabouts(stray)}"
            raise NotationError(message, stray.column, _cause(stray))


def _whereabouts(stray: FormulaNode) -> str:
    """A long formula has many brackets of each kind."""
    if len(stray.tokens) <= 2 * _NEAR:
        return ""
    if stray.kind == "open":
        return f": `{source(stray.tokens[stray.start : stray.end + _NEAR])}…`"
    return f": `…{source(stray.tokens[max(stray.start - _NEAR, 0) : stray.end])}`"


def _cause(stray: FormulaNode) -> str:
    """A bracket at either end may belong to the sentence, and a large one to a blank partner."""
    texts = [token.text for token in stray.tokens]
    is_inner = "".join(texts[: stray.start]).strip() and "".join(texts[stray.end :]).strip()
    has_blank = any(a in (r"\left", r"\right") and b == "." for a, b in itertools.pairwise(texts))
    # A square bracket may face outwards at the end of an interval.
    is_plain = (stray.text in "()" or (stray.text in "[]" and not _has_interval(texts))) and not (
        has_blank or _pair_up_in_print(texts)
    )
    return ILL_FORMED if is_plain and (is_inner or r"\\" in texts) else "syntax"


def _pair_up_in_print(texts: list[str]) -> bool:
    """Brackets may straddle braces, which do not show."""
    opened: list[str] = []
    for text in texts:
        if text in ("(", "["):
            opened.append(commands.CLOSERS[text])
        elif text in (")", "]") and (not opened or opened.pop() != text):
            return False
    return not opened


def _has_interval(texts: list[str]) -> bool:
    return bool(
        re.search(r"[]][^][()]*[,;][^][()]*[][]|[\[][^][()]*[,;][^][()]*[\[]", "".join(texts))
    )


def unknown_command(node: FormulaNode) -> NotationError:
    if node.text[1:].isalpha():
        message = f"unknown command `{excerpt(node.text)}`"
        return NotationError(message, node.column, "unknown command", node.text)
    return NotationError(f"unexpected {shown(node.text)}", node.column)


def unexpected(node: FormulaNode) -> NotationError:
    if node.text in _NO_VALUE:
        return refusal([node], *_NO_VALUE[node.text])
    if node.kind == "dots":
        return refusal(
            [node], r"leaves the general term to be guessed: write a \sum or a \prod", "dots"
        )
    if node.kind in ("cases", "matrix"):
        return NotationError(
            f"the environment `{excerpt(node.text)}` is not a formula", node.column, "unsupported"
        )
    if node.text == ",":
        message = "unexpected `,`: write decimals with a point, and join relations with `and`"
        return NotationError(message, node.column)
    return NotationError(f"unexpected {quote([node])}", node.column)


def unknown(reading: Reading, nodes: Nodes, sort: Sort = REAL) -> Term:
    """It is named by its whole tree, so it equals only what is written alike."""
    reading.beyond_numbers(nodes)
    if _is_indefinite(nodes) or is_dots(nodes):
        raise refusal(nodes, "may stand for a different value each time")
    reading.has_unknowns = True
    arguments, is_random = dependencies(reading, nodes)
    reading.guess(FormulaGuess(f"{quote(nodes)} is taken as an unknown {_noun(sort)}", safe=True))
    outcome = [OUTCOME] if is_random else []
    return call(tree_name(nodes), *arguments, *outcome, sort=sort)


def _is_indefinite(nodes: Nodes) -> bool:
    r"""Whether it holds an order of growth or a \pm, other than that of a set of signs."""
    for at, node in enumerate(nodes):
        if node.text == r"\pm" or shapes.order_symbol(nodes, at):
            return True
        inside = node.inside[1:] if node.text == r"\{" and len(node.inside) == 2 else node.inside
        parts = (*node.arguments, *filter(None, (node.below, node.above)))
        if _is_indefinite(inside) or any(_is_indefinite(part.inside) for part in parts):
            return True
    return False


def _noun(sort: Sort) -> str:
    return "quantity" if sort == REAL else "statement" if sort == PROPOSITION else sort.kind


def dependencies(reading: Reading, nodes: Nodes) -> tuple[list[Term], bool]:
    """The variables that a run may vary with, and whether it may vary with the outcome."""
    prose = [node for node in descendants(nodes) if node.kind == "prose"]
    # Words such as "the loss in this round" show no letter, and may vary with any.
    found = dict.fromkeys(reading.bound.values() if prose else ())
    is_random = reading.is_averaged
    for node in letters([*nodes, *unquoted(prose)]):
        symbol = symbol_of(node)
        for identity in (symbol.identity, symbol.stem):
            found.update({reading.bound[identity]: None} if identity in reading.bound else {})
        if reading.glossary.randomness(symbol.name, reading.is_averaged).yes:
            is_random = True
        elif (
            node.kind == "letter" and node.fonts[:1] != ("bb",) and symbol.stem not in reading.bound
        ) and (not symbol.indices or reading.glossary.is_one_of_many(Name(symbol.stem))):
            found[reading.glossary.term(Name(symbol.stem))] = None
    return list(found), is_random
