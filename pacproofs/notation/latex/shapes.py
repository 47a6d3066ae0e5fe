"""What the shape of a run of nodes shows, whatever its letters mean."""

from __future__ import annotations

from typing import NamedTuple

from pacproofs.kernel.terms import INFINITY, ZERO
from pacproofs.notation.latex import commands
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    descendants,
    has,
    is_dots,
    is_relation,
    is_separator,
    listed,
    only,
    split,
    summands,
)
from pacproofs.notation.latex.symbols import is_transpose, mentions, symbol_of

_FUNCTION_LETTERS = frozenset(("f", "g", "h", "phi", "varphi", "psi", "ell", "Phi", "Psi"))
COUNTERS = frozenset("ijklmnstKNT")
_OPERATOR_FONTS = (("bb",), ("bold",), ("rm",), ("sf",))
_CHANCE_WORDS = {
    **dict.fromkeys(("Pr", "Prob", "prob"), "Pr"),
    **dict.fromkeys(("Var", "var"), "Var"),
    **dict.fromkeys(("Cov", "cov"), "Cov"),
}
_JOINS_OF_EVENTS = ("cap", "cup", r"\bigcap", r"\bigcup")
_ORDERS = ("O", "Omega", "Theta", "o", "omega")
USUAL_LIMITS = {
    **dict.fromkeys("nmdkTtNK", INFINITY),
    **dict.fromkeys(("epsilon", "varepsilon", "delta", "eta"), ZERO),
}
"""Where each letter tends in an order of growth, unless the text says more."""


def node_at(nodes: Nodes, at: int) -> FormulaNode | None:
    return nodes[at] if 0 <= at < len(nodes) else None


def bracket_at(nodes: Nodes, at: int) -> FormulaNode | None:
    """The bracket that stands there, if it may hold arguments."""
    node = node_at(nodes, at)
    if node is None or not node.is_grouping:
        return None
    is_positive_part = node.text == "[" and node.below and only(node.below.inside, "sign")
    return None if is_positive_part else node


def is_entry(symbol: FormulaNode, bracket: FormulaNode) -> bool:
    """As in x[i + 1]."""
    is_counted = all(
        node.kind in ("number", "sign") or node.text in COUNTERS for node in bracket.inside
    )
    is_small = symbol.kind == "letter" and not is_capital(symbol)
    return bracket.text == "[" and is_small and is_counted and bool(bracket.inside)


def may_be_increment(nodes: Nodes, at: int) -> bool:
    r"""As the \Delta of \Delta x is."""
    node, after = nodes[at], node_at(nodes, at + 1)
    is_delta = node.text == "Delta" and not node.is_scripted and not node.fonts
    return is_delta and after is not None and after.kind == "letter"


def is_capital(node: FormulaNode) -> bool:
    return node.kind == "letter" and node.text[0].isupper()


def may_name_event(node: FormulaNode) -> bool:
    return node.text == "E" or (node.text in tuple("ABCDFG") and not node.fonts)


def is_transposed(node: FormulaNode) -> bool:
    """Or raised to a plain T, which may be either."""
    if node.above is None:
        return False
    letter = only(node.above.inside, "letter")
    return is_transpose(node.above) or bool(
        letter and letter.text == "T" and not letter.is_scripted
    )


def is_inverted(node: FormulaNode) -> bool:
    return node.above is not None and [each.text for each in node.above.inside] == ["-", "1"]


def holds_arguments(bracket: FormulaNode) -> bool:
    """Nobody brackets a lone letter to multiply by it, and a product has no comma."""
    inside = bracket.inside
    if len(inside) == 1 and bracket.above and (inside[0].marks or inside[0].above):
        return False
    if len(inside) == 1 and inside[0].kind in ("letter", "word", "number", "times", "prose"):
        return not (
            inside[0].above and inside[0].kind != "number" and symbol_of(inside[0]).exponent
        )
    if len(inside) == 1 and inside[0].text == "‖" and not (inside[0].above or bracket.above):
        return bracket.text == "("
    return any(is_separator(node) or is_relation(node) for node in inside)


def looks_applied(symbol: FormulaNode, bracket: FormulaNode) -> bool:
    if holds_arguments(bracket):
        return True
    if bracket.text != "(":
        return symbol.kind == "word"
    is_function = symbol.kind == "word" or symbol.text in _FUNCTION_LETTERS or "cal" in symbol.fonts
    inside = bracket.inside
    is_value = len(inside) == 2 and inside[0].is_symbol and inside[1].is_grouping
    is_size = len(inside) == 1 and inside[0].text in ("‖", "|") and not bracket.above
    return is_function or is_value or is_size or (len(inside) == 1 and inside[0].is_symbol)


def chance_operator(nodes: Nodes, at: int) -> str:
    """E, Pr, Var or Cov, if one stands there with something to act on."""
    node, after = nodes[at], node_at(nodes, at + 1)
    if not node.is_symbol or after is None or not after.begins_operand or node.marks:
        return ""
    if node.kind == "word":
        return "" if node.fonts not in ((), *_OPERATOR_FONTS) else _CHANCE_WORDS.get(node.text, "")
    is_styled = node.fonts in _OPERATOR_FONTS
    is_enclosed = after.is_grouping or after.kind == "group"
    if node.text == "E" and (is_styled or (not node.fonts and _holds_what_is_random(after))):
        return "E"
    point = only(after.inside, "letter")
    if point and not is_capital(point) and node.fonts != ("bb",):
        return ""
    if node.text == "P" and is_enclosed and node.fonts in ((), *_OPERATOR_FONTS):
        joins_events = any(each.text in _JOINS_OF_EVENTS for each in after.inside)
        return "Pr" if is_styled or joins_events or states_something(after.inside) else ""
    is_variance = node.text == "V" and node.fonts == ("bb",)
    return "Var" if is_variance and (is_enclosed or draws(node, nodes[at + 1 :])) else ""


def _holds_what_is_random(bracket: FormulaNode) -> bool:
    """After a plain E. In round brackets only the usual letters of random variables count."""
    if bracket.text != "(" or has(bracket.inside, "punctuation"):
        return bracket.text == "["
    return any(each.text in ("X", "Y", "Z") for each in descendants(bracket.inside))


def states_something(nodes: Nodes) -> bool:
    signs = [node for node in nodes if node.kind == "relation"]
    return bool(signs) and all(sign.text not in ("sim", "to") for sign in signs)


def is_indicator(nodes: Nodes, at: int) -> bool:
    node, after = nodes[at], bracket_at(nodes, at + 1)
    if node.text not in ("1", "I", "chi", "Ind", "ind"):
        return False
    content = after.inside if after and not node.below else node.below.inside if node.below else []
    if (braces := only(content, "bracket")) and braces.is_grouping:
        content = braces.inside
    if node.text != "1" and any(each.text == ";" or each.kind == "bar" for each in content):
        return False
    if node.text == "1" and "bb" in node.fonts:
        return bool(content)
    if node.below and after and only(node.below.inside, "bracket") and len(listed(content)) == 2:
        return node.below.inside[0].text in ("[", "(") and holds_arguments(after)
    return states_something(content) or (
        node.text == "1" and bool(after and after.text == r"\{" and node.fonts)
    )


def order_symbol(nodes: Nodes, at: int) -> str:
    """O, Omega, Theta, o or omega, before a bracket. Omega(w) is the value of a function."""
    node, after = nodes[at], bracket_at(nodes, at + 1)
    if node.kind != "letter" or node.text not in _ORDERS or after is None:
        return ""
    lone = only(after.inside, "letter")
    if node.text != "O" and lone and not lone.above and lone.text not in USUAL_LIMITS:
        return ""
    return node.text if not any(map(is_separator, after.inside)) else ""


def is_big_operator(nodes: Nodes, at: int) -> bool:
    node = nodes[at]
    if node.kind == "integral" or node.text in commands.SUMS or node.text in commands.LIMITS:
        return True
    return (node.text in commands.EXTREMA and bool(node.below)) or bool(chance_operator(nodes, at))


def operand_end(nodes: Nodes, at: int) -> int:
    """Where what an expectation acts on ends, if it has no brackets."""
    for end in range(at + 1, len(nodes)):
        if nodes[end].kind in ("sign", "relation", "punctuation") or nodes[end].text == "/":
            return end
        before = nodes[end - 1]
        if (
            chance_operator(nodes, end)
            and before.ends_operand
            and not is_big_operator(nodes, end - 1)
        ):
            return end
        if nodes[end].kind == "times" and end + 1 < len(nodes) and chance_operator(nodes, end + 1):
            return end
    return len(nodes)


def averaged(nodes: Nodes, at: int) -> tuple[list[FormulaNode], int]:
    """What the expectation or the like at this place acts on, and where that ends."""
    after, further = nodes[at + 1], node_at(nodes, at + 2)
    is_mean = chance_operator(nodes, at) == "E"
    if after.is_grouping or after.kind == "group":
        is_sum = len(summands(after.inside)) > 1
        goes_on = further is not None and further.text == "(" and is_sum
        is_raised = after.above and (is_sum or nodes[at].below)
        if not (is_mean and after.text == "(" and (goes_on or is_raised)):
            return after.inside, at + 2
    end = operand_end(nodes, at + 1)
    return list(nodes[at + 1 : end]), end


class Draw(NamedTuple):
    """As in x ~ D, or (x, y) ~ D."""

    subjects: list[FormulaNode]
    law: list[FormulaNode]


def written_draws(operator: FormulaNode) -> list[Draw]:
    """Those that make up its subscript. A bare letter has an empty law."""
    found: list[Draw] = []
    waiting: list[FormulaNode] = []
    for part in listed(operator.below.inside) if operator.below and not operator.above else ():
        runs, signs = split(part, is_relation)
        tupled = only(runs[0], "bracket")
        subjects = listed(tupled.inside) if tupled else [runs[0]]
        if not all(only(subject, "letter") for subject in subjects):
            return []
        waiting += [subject[0] for subject in subjects]
        if not signs:
            continue
        if [sign.text for sign in signs] != ["sim"] or not runs[1]:
            return []
        found.append(Draw(waiting, runs[1]))
        waiting = []
    return found + [Draw([subject], []) for subject in waiting]


def draws(operator: FormulaNode, body: Nodes) -> list[Draw]:
    """Those under an expectation, if they say all that varies in its body.

    A whole sample need not: its points and what is learnt from them may go by other letters.
    """
    found = written_draws(operator)
    if not found or any(not law or law[-1].above for _, law in found):
        return []
    names = [subject for draw in found for subject in draw.subjects]
    is_used = mentions(body, symbol_of(names[0]).stem)
    return found if is_used and all(name.text != "S" for name in names) else []


def bound_symbols(script: FormulaNode | None) -> list[FormulaNode]:
    """The variables that a subscript such as i = 1, x in S or 1 <= i < j <= n introduces."""
    if script is None:
        return []
    described = split(
        script.inside, lambda node: node.text in (":", ";") or node.kind in ("bar", "prose")
    )[0][0]
    found: list[FormulaNode] = []
    lists_values = False  # as after i = 1 in i = 1, ..., n
    for part in listed(described):
        runs, signs = split(part, is_relation)
        if not signs and lists_values:
            continue
        lists_values = [sign.text for sign in signs] == ["="]
        if len(signs) > 1:
            runs = runs[1:-1]
        elif signs:
            runs = [runs[1] if only(runs[0], "number") else runs[0]]
        for run in runs:
            if bracket := only(run, "bracket"):
                bracket = bracket.inside[0] if is_doubled_bar(bracket) else bracket
                found += [node for node in bracket.inside if node.kind == "letter"][
                    : None if bracket.text == "(" else 1
                ]
            elif only(run, "letter") or (signs and only(run, "word")):
                found += run
    return list({symbol_of(node).identity: node for node in found}.values())


def all_bound(nodes: Nodes) -> set[str]:
    """The variables that anything in the run binds."""
    found: list[FormulaNode] = []
    for node in descendants(nodes):
        if node.kind == "integral":
            found += node.arguments[:1]
        elif node.kind == "command" or (node.below and has(node.below.inside, "relation")):
            found += bound_symbols(node.below)
    return {symbol_of(node).identity for node in found}


def is_tuple(nodes: Nodes) -> bool:
    bracket = only(nodes, "bracket")
    if bracket is None or (bracket.text, bracket.closer) != ("(", ")") or bracket.is_scripted:
        return False
    return len(listed(bracket.inside)) > 1


def is_name(term: Nodes) -> bool:
    """With or without arguments. A power is no name."""
    if not term or not term[0].is_symbol or symbol_of(term[0]).exponent:
        return False
    return len(term) == 1 or (len(term) == 2 and term[1].is_grouping)


def is_doubled_bar(node: FormulaNode) -> bool:
    """As in ||x||."""
    inner = only(node.inside, "bracket")
    return node.text == "|" and inner is not None and inner.text == "|" and not inner.is_scripted


def is_name_list(parts: list[list[FormulaNode]]) -> bool:
    return all(is_dots(part) or only(part, "letter", "word") for part in parts)
