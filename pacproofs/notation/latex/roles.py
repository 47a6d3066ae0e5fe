"""The part that a symbol plays: a constant, a factor, a function or an operator."""

from __future__ import annotations

import re
from dataclasses import replace

from pacproofs.kernel.terms import PI, E, Term
from pacproofs.notation.latex import shapes
from pacproofs.notation.latex.evidence import Seen, Usage
from pacproofs.notation.latex.meanings import FormulaGuess, Name
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    has,
    is_separator,
    only,
    quote,
    spelling,
    two_readings,
)
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.symbols import Symbol, is_euler, symbol_of, written

_NEXT_STEP = re.compile("[kst] [-+] 1")


def with_raised_index(reading: Reading, head: FormulaNode, bracket: FormulaNode | None) -> Symbol:
    """A superscript is an index where it cannot be a power."""
    symbol, glossary = symbol_of(head), reading.glossary
    exponent = symbol.exponent
    if exponent is None or is_euler(head) or shapes.is_transposed(head):
        return symbol
    is_numeral = not has(exponent.inside, "letter")
    is_label = any(
        each.fonts or (each.text == "pi" and len(exponent.inside) == 1) for each in exponent.inside
    )
    lone = only(exponent.inside, "letter")
    is_label |= bool(lone) and not glossary.sort(symbol_of(exponent.inside[0]).name).is_scalar
    is_function = bracket is not None and _holds_arguments(reading, head, bracket)
    kind = glossary.entry(Usage(symbol.name)).meaning.kind
    is_counted = (
        Seen.RAISED_INDEX in glossary.seen(symbol.name) and spelling(exponent.inside) != "2"
    )
    is_inverse = shapes.is_inverted(head) and (
        is_function or (bracket is not None and _is_known_function(reading, head, bracket))
    )
    is_vector = kind == "vector" and spelling(exponent.inside) != "2"
    if is_label or is_counted or is_inverse or is_vector or (is_function and not is_numeral):
        reading.guess(
            FormulaGuess(f"the superscript of {quote([head])} is taken to be no power", safe=True)
        )
        return replace(symbol, upper=(exponent.inside,), exponent=None)
    if Seen.RAISED_INDEX in glossary.seen(symbol.name):
        reading.guess(FormulaGuess(f"the superscript of {quote([head])} is taken to be a power"))
    return symbol


def _holds_arguments(reading: Reading, head: FormulaNode, bracket: FormulaNode) -> bool:
    """So does that of A^j(t + 1), in a text that has A^j(t)."""
    is_next_step = bracket.text == "(" and _NEXT_STEP.fullmatch(spelling(bracket.inside))
    if is_next_step and reading.glossary.is_applied(symbol_of(head).name):
        return True
    return shapes.holds_arguments(bracket)


def with_bracketed_power(reading: Reading, head: FormulaNode) -> FormulaNode:
    """n^{(1 - a)} is a power if the text has no such n^{(t)}."""
    symbol = symbol_of(head)
    if len(symbol.upper) != 1 or not has(symbol.upper[0], "sign") or symbol.lower:
        return head
    glossary = reading.glossary
    is_indexed = any(Seen.PLAINLY_INDEXED in seen for seen in glossary.sightings(symbol.name))
    if is_indexed or Seen.ALONE not in glossary.seen(Name(symbol.stem)):
        return head
    reading.guess(FormulaGuess(f"the superscript of {quote([head])} is taken to be a power"))
    return replace(head, above=head.beside("group", "{", symbol.upper[0]))


def is_increment(reading: Reading, nodes: Nodes, at: int) -> bool:
    r"""\Delta x is one name, if \Delta is nowhere a number."""
    name, glossary = Name("Delta"), reading.glossary
    if not shapes.may_be_increment(nodes, at) or glossary.declared(name, "kind"):
        return False
    return reading.mode == "manuscript" and Seen.ALONE not in glossary.seen(name)


def _is_known_function(reading: Reading, head: FormulaNode, bracket: FormulaNode) -> bool:
    name = symbol_of(head).name
    is_applied = reading.glossary.is_applied(name) or shapes.looks_applied(head, bracket)
    return is_applied and bracket.text == "(" and Seen.ALONE not in reading.glossary.seen(name)


def constant(reading: Reading, nodes: Nodes, at: int) -> Term | None:
    r"""e and \pi, unless the text uses them as variables."""
    head, glossary = nodes[at], reading.glossary
    if not is_euler(head) and (head.text != "pi" or head.below or head.fonts or head.marks):
        return None
    name, bracket = Name(head.text), shapes.bracket_at(nodes, at + 1)
    if head.text in reading.bound or glossary.declared(name, "kind"):
        return None
    if head.text == "e" and head.above:
        return E
    if glossary.is_function(name) or (bracket and shapes.holds_arguments(bracket)):
        return None
    after_numeral = at > 0 and nodes[at - 1].kind == "number"
    if glossary.seen(name) & (Seen.PASSED | Seen.APPLIED) and not after_numeral:
        reading.guess(FormulaGuess(f"{written(name)} is taken to be a variable", safe=True))
        return None
    if head.text == "pi" and not after_numeral:
        reading.guess(FormulaGuess(r"\pi is taken to be 3.14..."))
    return E if head.text == "e" else PI


def is_operator(reading: Reading, nodes: Nodes, at: int) -> bool:
    r"""A word or a measure may act on what follows it without brackets, and so may a \Delta."""
    head, after = nodes[at], shapes.node_at(nodes, at + 1)
    symbol = symbol_of(head)
    if after is None or not after.begins_operand or reading.glossary.declared(symbol.name, "kind"):
        return False
    if head.kind == "word" and head.below and has(head.below.inside, "relation"):
        return True
    if not (after.is_symbol or after.kind == "group") or shapes.is_big_operator(nodes, at + 1):
        return False
    if symbol.stem == "Delta" and not head.is_scripted:
        reading.guess(
            FormulaGuess(r"\Delta is taken to be a factor, not an operator", r"variable \Delta")
        )
    if head.text in ("P", "Q") and not head.fonts and after.text in ("f", "g", "h"):
        reading.either(f"{quote([head, after])} is taken to be a product", "a mean of a function")
    is_measure = head.text in ("P", "Q") and "bb" in head.fonts
    return head.kind == "word" or is_measure or (symbol.stem == "d_rm" and not head.is_scripted)


def is_applied(reading: Reading, head: FormulaNode, symbol: Symbol, bracket: FormulaNode) -> bool:
    name, glossary = symbol_of(head).name, reading.glossary
    declared = glossary.is_function(name)
    if (
        declared
        and not any(map(is_separator, bracket.inside))
        and (
            declared.yes
            or not shapes.holds_arguments(bracket)
            or Seen.ALONE in glossary.seen(name)
            or not declared.guess
        )
    ):
        reading.guess(declared.guess)
        return declared.yes
    shown = written(name)
    error = two_readings(
        [head, bracket], f"{shown}*(...)", f"the value of a function {shown}", name.stem
    )
    if shapes.holds_arguments(bracket) or (head.text == "Gamma" and not head.below):
        if reading.mode == "claim" and head.kind == "letter" and not glossary.is_applied(name):
            raise error
        return True
    seen = next(
        (s for s in glossary.sightings(name) if s & (Seen.ALONE | Seen.APPLIED)), Seen.AT_ALL
    )
    is_alone, is_function = Seen.ALONE in seen, Seen.APPLIED in seen
    is_alone_here = Seen.ALONE in glossary.evidence.seen.get(name, Seen.AT_ALL)
    is_sum = has(bracket.inside[1:], "sign") or bracket.text != "("
    looks_applied = shapes.looks_applied(head, bracket)
    if (
        is_alone
        and not is_function
        and (is_alone_here or is_sum or bracket.above or not looks_applied)
    ):
        if not is_alone_here or looks_applied:
            reading.likely(
                f"{shown} is taken to be a factor of the bracket after it",
                error,
                f"variable {shown}",
            )
        return False
    if is_function and not is_alone and bracket.text == "(":
        return True
    if is_function and bracket.text == "(":
        is_next_step = bool(_NEXT_STEP.fullmatch(spelling(bracket.inside)))
        looks_applied |= is_next_step or glossary.nearest(name).applications[name] > 0
    if symbol.exponent and is_sum:
        return False
    if looks_applied or (not is_sum and (is_function or shapes.is_capital(head))):
        reading.likely(f"{shown} is taken to be a function", error, f"function {shown}")
        return True
    reading.likely(
        f"{shown} is taken to be a factor of the bracket after it", error, f"variable {shown}"
    )
    return False
