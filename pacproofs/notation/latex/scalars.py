"""A symbol in a formula about numbers alone, where its scripts are a part of its name."""

from __future__ import annotations

import re

from pacproofs.kernel.terms import Term, call, node, variable
from pacproofs.notation import names
from pacproofs.notation.errors import NotationError, ambiguous
from pacproofs.notation.latex import shapes
from pacproofs.notation.latex.evidence import Seen
from pacproofs.notation.latex.meanings import Name
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    has,
    is_comma,
    listed,
    only,
    refusal,
    two_readings,
)
from pacproofs.notation.latex.scripts import raised, with_scripts
from pacproofs.notation.latex.state import Factor, Reading
from pacproofs.notation.latex.symbols import letters, scalar_name, symbol_of

_WORDS = ("ln", "sin", "cos", "tan", "min", "max", "pi", *(w for w in names.GLYPHS if len(w) > 2))
_NO_BACKSLASH = re.compile(rf"log|exp|sqrt|(?:{'|'.join(_WORDS)})(?![A-Za-z])")
_LONGEST_WORD = 12


def check_backslash(head: FormulaNode) -> None:
    """`log x` prints as a product of letters."""
    tokens = head.tokens[head.start : head.start + _LONGEST_WORD]
    if word := _NO_BACKSLASH.match("".join(token.text for token in tokens)):
        raise ambiguous(word[0], f"\\{word[0]}", "a product of letters", head.column - 1)


def is_declared_number(reading: Reading, head: FormulaNode) -> bool:
    return reading.glossary.declared(Name(scalar_name(head)), "kind") is not None


def stands_alone(reading: Reading, head: FormulaNode) -> bool:
    """Whether it stands somewhere as only a number can."""
    return Seen.ALONE in reading.glossary.seen(Name(scalar_name(head)))


def scalar_factor(reading: Reading, nodes: Nodes, at: int) -> Factor:
    head, bracket = nodes[at], shapes.bracket_at(nodes, at + 1)
    name, is_declared = scalar_name(head), is_declared_number(reading, head)
    function = reading.glossary.is_function(Name(name))
    if bracket and not is_declared and (name == "Gamma" or (function and function.yes)):
        return Factor(_application(reading, head, name, bracket), at + 2)
    for index in letters(head.below.inside) if head.below else ():
        if symbol_of(index).identity in reading.bound:
            message = f"{name} varies with {index.text}: write it as a formula in {index.text}"
            raise NotationError(message, head.column, "indexed", name)
    if not is_declared:
        _check_font(nodes, at, name)
        if bracket:
            _check_product(reading, nodes, at, name)
    is_constant = name in ("e", "pi") and not is_declared
    if not is_constant and _may_be_row(reading, nodes, at):
        pair = nodes[at : at + 2]
        raise two_readings(pair, r"a power (then write \cdot)", r"a transpose (then write \top)")
    term = names.CONSTANTS[name] if is_constant else variable(names.variable_name(name))
    if (
        head.above
        and only(head.above.inside, "bracket")
        and head.above.inside[0].text == "("
        and not is_constant
    ) and not head.above.inside[0].is_scripted:
        raise two_readings([head], "a power", "an index")
    return Factor(raised(reading, term, head, head.above), at + 1)


def _may_be_row(reading: Reading, nodes: Nodes, at: int) -> bool:
    """As in w^T x, where nothing says that w or T is a number."""
    head, after = nodes[at], shapes.node_at(nodes, at + 1)
    if not shapes.is_transposed(head) or after is None or after.kind != "letter":
        return False
    assert head.above
    is_known = any(is_declared_number(reading, each) for each in (head, *head.above.inside))
    return not is_known and (len(head.text) == 1 or head.text == "theta")


def _application(reading: Reading, head: FormulaNode, name: str, bracket: FormulaNode) -> Term:
    values = [reading.value(part) for part in listed(bracket.inside)]
    if head.above and head.above.inside[0].text in ("-", "("):
        raise two_readings([head], "a power", "an inverse or iterated function")
    term = node("gamma", *values) if name == "Gamma" else call(name, *values)
    return with_scripts(reading, raised(reading, term, head, head.above), bracket)


def _check_font(nodes: Nodes, at: int, name: str) -> None:
    head, after = nodes[at], shapes.node_at(nodes, at + 1)
    if not {"bold", "vec", "bb"}.isdisjoint(head.fonts):
        cause = "opaque" if "bb" in head.fonts else "vector"
        raise refusal([head], "is not known to be a number", cause, name)
    acts = after is not None and after.begins_operand and not after.is_grouping
    is_text = (
        head.tokens[head.start].text.startswith(r"\text") and at > 0 and nodes[at - 1].ends_operand
    )
    is_word = head.kind == "word" and head.tokens[head.start].text != r"\mathit"
    if (is_word and (acts or is_text)) or (name == "d" and head.fonts and acts):
        raise refusal([head], "may be a variable, an operator or a word of the text", "text", name)


def _check_product(reading: Reading, nodes: Nodes, at: int, name: str) -> None:
    """A name before a bracket is a factor only if it is known to be a number."""
    head, bracket = nodes[at], nodes[at + 1]
    if shapes.order_symbol(nodes, at) and not head.below:
        cause, reason = "asymptotic", "is asymptotic notation: it states no definite bound"
    else:
        cause = "product or function"
        reason = f"is ambiguous: it may mean {name}*(...) or the value of a function {name}"
    lone = only(bracket.inside, "letter", "word")
    is_listed = any(is_comma(each) or each.text == ";" for each in bracket.inside)
    is_powered = (
        head.above and head.above.inside[0].text not in ("-", "(") and has(bracket.inside, "sign")
    )
    is_factor = (
        name == "e" or is_powered or (name == "pi" and at > 0) or stands_alone(reading, head)
    )
    if (lone and not lone.above) or is_listed or not is_factor:
        raise refusal([head, bracket], reason, cause, name)


def is_size(bars: FormulaNode) -> bool:
    """Whether a capital stands alone between the bars, as in the size of a set."""
    inner = only(bars.inside, "letter", "word")
    return (
        bars.text == "|" and inner is not None and inner.text[0].isupper() and inner.text != "Delta"
    )


def numbers_in(nodes: Nodes) -> set[str]:
    """The names that stand where only a number can."""
    found: set[str] = set()
    for at, each in enumerate(nodes):
        if each.is_symbol and not shapes.bracket_at(nodes, at + 1):
            found.add(scalar_name(each))
        if is_size(each) and not each.inside[0].above:
            continue
        parts = [
            each,
            *each.arguments,
            *filter(None, (each.above, None if each.is_symbol else each.below)),
        ]
        for part in parts:
            is_differential = is_derivative(each) and part in each.arguments
            found |= numbers_in(part.inside[is_differential:] if part.kind != "letter" else [])
        found |= {scalar_name(argument) for argument in each.arguments if argument.is_symbol}
    return found


def is_derivative(fraction: FormulaNode) -> bool:
    """Whether it looks like dy/dx."""
    if fraction.text != r"\frac" or not all(part.inside for part in fraction.arguments):
        return False
    top, bottom = (part.inside for part in fraction.arguments)
    signs = {top[0].text, bottom[0].text}
    return signs in ({"d"}, {r"\partial"}) and len(bottom) > 1 and bottom[1].is_symbol
