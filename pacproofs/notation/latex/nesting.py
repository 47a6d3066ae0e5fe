"""From a flat run of nodes to a tree: braces that do not print, brackets, bars and integrals."""

from __future__ import annotations

import re
from dataclasses import replace

from pacproofs.notation import limits
from pacproofs.notation.latex import commands, fonts
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    has,
    is_comma,
    only,
    refusal,
    summands,
)

_PARTS_BARS = ("relation", "punctuation", "connective")
_BEFORE_SUM = ("relation", "punctuation", "connective", "open", "gap")
_FUNCTION_WORDS = frozenset(
    ("erf", "erfc", "sign", "sgn", "diag", "rank", "trace", "Var", "var", "Cov", "cov")
)
_DIVERGENCE_WORDS = frozenset(("KL", "kl", "TV"))
_LOOKS_LIKE_A_WORD = re.compile(r"[A-Z]{3,}|(?=.{4})[A-Za-z][a-z]*[aeiou][a-z]+")
_TAKES_BRACES = frozenset(("Pr", "E", "P", "Var", "Cov"))


def nested(nodes: list[FormulaNode]) -> list[FormulaNode]:
    if only(nodes, "letter", "number"):
        return nodes
    kinds = {node.kind for node in nodes}
    if "group" in kinds:
        nodes = _without_braces(nodes)
    if not kinds.isdisjoint(("group", "open", "close")):
        nodes = _with_brackets(nodes)
    return _within_brackets(nodes)


def without_gaps(nodes: Nodes) -> list[FormulaNode]:
    return [node for node in nodes if node.kind != "gap"]


def _within_brackets(nodes: list[FormulaNode]) -> list[FormulaNode]:
    for place, node in enumerate(nodes):
        if node.text in commands.INFIX:
            return [_stacked(nodes[:place], node, nodes[place + 1 :])]
    if has(nodes, "bar"):
        nodes = _with_bars(nodes)
    if has(nodes, "bracket"):
        nodes = _with_function_words(nodes)
    return _with_integrals(nodes) if any(node.text == r"\int" for node in nodes) else nodes


def _with_function_words(nodes: list[FormulaNode]) -> list[FormulaNode]:
    """erf(x) is no product of e, r and f(x). KL(1 + x) may be one, but KL(p, q) is not."""
    result: list[FormulaNode] = []
    for node in nodes:
        letters = _spelled_before(result) if node.is_grouping else []
        word = "".join(letter.text for letter in letters)
        has_two_arguments = has(node.inside, "punctuation", "bar")
        is_long = _LOOKS_LIKE_A_WORD.fullmatch(word) and not has(node.inside, "sign")
        if is_long or word in _FUNCTION_WORDS or (word in _DIVERGENCE_WORDS and has_two_arguments):
            last = letters[-1]
            named = fonts.word(replace(last, start=letters[0].start), word)
            result[-len(letters) :] = [replace(named, below=last.below)]
        result.append(node)
    return result


def _spelled_before(nodes: list[FormulaNode]) -> list[FormulaNode]:
    """The plain letters at the end with nothing between them. The last may have a subscript."""
    letters: list[FormulaNode] = []
    for node in reversed(nodes):
        is_plain = node.kind == "letter" and len(node.text) == 1 and not node.fonts
        is_scripted = node.above or node.marks or (letters and node.below)
        if not is_plain or is_scripted or (letters and node.end != letters[0].start):
            break
        letters.insert(0, node)
    return letters


def _stacked(top: list[FormulaNode], sign: FormulaNode, bottom: list[FormulaNode]) -> FormulaNode:
    r"""{a \over b} is \frac{a}{b}."""
    if any(node.text in commands.INFIX for node in bottom[limits.NESTING :]):
        raise limits.too_deep(sign.column)
    parts = tuple(sign.beside("group", "{", _within_brackets(part)) for part in (top, bottom))
    start, end = (top or [sign])[0].start, (bottom or [sign])[-1].end
    return FormulaNode(
        "command", commands.INFIX[sign.text], sign.tokens, start, end, arguments=parts
    )


def _without_braces(nodes: list[FormulaNode]) -> list[FormulaNode]:
    """Braces do not show in print, so they are kept only where they may matter."""
    result: list[FormulaNode] = []
    for node, after in zip(nodes, [*nodes[1:], None], strict=True):
        before = result[-1] if result else None
        if node.kind != "group" or (before and _is_argument(before, node)):
            result.append(node)
        elif len(node.inside) == 1 and (merged := _with_scripts(node.inside[0], node)):
            result.append(merged)
        elif not node.is_scripted and _reads_the_same(before, node.inside, after):
            result += node.inside
        else:
            result.append(node)
    return result


def _is_argument(before: FormulaNode, group: FormulaNode) -> bool:
    if (lone := only(group.inside, "bracket", "open")) and lone.text in commands.GROUPING:
        return False
    if before.is_symbol:
        is_operator = before.kind == "word" or bool(before.fonts)
        return is_operator and before.text in _TAKES_BRACES and len(group.inside) > 1
    return before.text in commands.FUNCTIONS and not (before.below and before.text != r"\log")


def _with_scripts(inner: FormulaNode, group: FormulaNode) -> FormulaNode | None:
    if (inner.below and group.below) or (inner.above and (group.above or group.marks)):
        return None
    below, above = inner.below or group.below, inner.above or group.above
    marks = inner.marks + group.marks
    return replace(inner, below=below, above=above, marks=marks, start=group.start, end=group.end)


def _reads_the_same(
    before: FormulaNode | None, inside: list[FormulaNode], after: FormulaNode | None
) -> bool:
    if not inside or has(inside, "relation", "open", "close"):
        return True
    if len(inside) > 1 and ((after and after.text == "!") or (before and before.text == "/")):
        return False
    if len(summands(inside)) == 1 and not (inside[0].kind == "sign" and len(inside) > 1):
        return True
    free_before = before is None or before.kind in _BEFORE_SUM or before.text == "+"
    return free_before and (after is None or (not after.begins_operand and after.kind != "times"))


def _with_brackets(nodes: list[FormulaNode]) -> list[FormulaNode]:
    """A bracket without a partner stays in the run, so that it costs only its own side."""
    result: list[FormulaNode] = []
    opened: list[int] = []
    for node in nodes:
        depth = _partner(node, result, opened) if node.kind == "close" else None
        if depth is not None:
            start = opened[depth]
            inside = _within_brackets([*map(_unsided, without_gaps(result[start + 1 :]))])
            result[start:] = [_bracket(result[start], inside, node)]
            del opened[depth:]
            continue
        if node.kind == "open":
            if len(opened) >= limits.NESTING:
                raise limits.too_deep(node.column)
            opened.append(len(result))
        result.append(node)
    return result


def _unsided(node: FormulaNode) -> FormulaNode:
    r"""A \lvert with no \rvert prints as any bar does."""
    is_stray = node.text == "|" and node.kind in ("open", "close")
    return replace(node, kind="bar") if is_stray else node


def _partner(closing: FormulaNode, nodes: list[FormulaNode], opened: list[int]) -> int | None:
    if opened and {nodes[opened[-1]].text, closing.text} in ({"(", "]"}, {"[", ")"}):
        inside = nodes[opened[-1] :]
        if sum(map(is_comma, inside)) == 1 and not has(inside, "relation"):
            return len(opened) - 1
    for depth in reversed(range(len(opened))):
        if commands.CLOSERS[nodes[opened[depth]].text] == closing.text:
            return depth
    return None


def _bracket(opening: FormulaNode, inside: list[FormulaNode], closing: FormulaNode) -> FormulaNode:
    if opening.is_scripted:
        inside = [
            replace(
                opening,
                kind="error",
                error=refusal([opening], "has a script on an opening bracket"),
            ),
            *inside,
        ]
    text, start = opening.text, opening.start
    return replace(
        closing, kind="bracket", text=text, closer=closing.text, start=start, inside=inside
    )


def _with_bars(nodes: list[FormulaNode]) -> list[FormulaNode]:
    """A bar closes as soon as it can. One that is left over is a separator, as in p(x | y)."""
    eager = _paired(nodes, closes_early=True)
    if sum(node.kind == "bar" for node in eager) > 1:
        patient = _paired(nodes, closes_early=False)
        if not has(patient, "bar"):
            return patient
    return eager


def _paired(nodes: list[FormulaNode], closes_early: bool) -> list[FormulaNode]:
    result: list[FormulaNode] = []
    opened: list[int] = []
    for node, after in zip(nodes, [*nodes[1:], None], strict=True):
        if node.kind in _PARTS_BARS:
            opened.clear()
        if node.kind == "bar" and node.text != r"\mid":
            inside = without_gaps(result[opened[-1] + 1 :]) if opened else []
            may_close = inside and result[opened[-1]].text == node.text and _is_complete(inside)
            may_open = after and after.begins_operand and after.kind != "bar"
            if may_close and (closes_early or node.is_scripted or not may_open):
                start = opened.pop()
                result[start:] = [_bracket(result[start], _within_brackets(inside), node)]
                continue
            opened += [] if node.is_scripted else [len(result)]
        result.append(node)
    return result


def _is_complete(inside: list[FormulaNode]) -> bool:
    r"""The dot of \|\cdot\| stands for an operand."""
    return inside[-1].ends_operand or only(inside, "times") is not None


def _with_integrals(nodes: list[FormulaNode]) -> list[FormulaNode]:
    """An integral reaches to its differential. Its arguments are the variable, and any measure."""
    result: list[FormulaNode] = []
    waiting: list[int] = []
    place = 0
    while place < len(nodes):
        node = nodes[place]
        if node.kind == "relation":
            waiting.clear()
        arguments, length = _differential(nodes[place : place + 4]) if waiting else ((), 0)
        if waiting and node.text == r"\frac" and len(node.arguments) == 2:
            top, bottom = node.arguments
            if arguments := _plain_differential(top.inside[-2:]):
                rest = top.beside("group", "{", top.inside[:-2] or [top.beside("number", "1")])
                result.append(replace(node, arguments=(rest, bottom)))
        place += length or 1
        if arguments:
            start = waiting.pop()
            body = without_gaps(result[start + 1 :])
            while body and body[-1].text == "*":
                body.pop()
            whole = replace(result[start], kind="integral", text="∫", end=nodes[place - 1].end)
            result[start:] = [replace(whole, inside=body, arguments=arguments)]
        else:
            waiting += [len(result)] if node.text == r"\int" else []
            result.append(node)
    return result


def _differential(nodes: list[FormulaNode]) -> tuple[tuple[FormulaNode, ...], int]:
    """The x and the P of a dx, dP(x) or P(dx) that comes first, and how many nodes it takes."""
    if variable := _plain_differential(nodes):
        return variable, 2
    has_d = _is_d(nodes[0])
    if len(nodes) < 2 + has_d or not _ends_integral(nodes[2 + has_d :]):
        return (), 0
    measure, bracket = nodes[has_d : has_d + 2]
    if not measure.is_symbol or bracket.text != "(" or bracket.is_scripted:
        return (), 0
    inside = bracket.inside
    if has_d and only(inside, "letter") and not inside[0].above:
        return (inside[0], measure), 3
    if not has_d and len(inside) == 2 and (variable := _plain_differential(inside)):
        return (*variable, measure), 2
    return (), 0


def _plain_differential(nodes: list[FormulaNode]) -> tuple[FormulaNode, ...]:
    """An italic d counts only if no further factor follows."""
    if len(nodes) < 2 or not _is_d(nodes[0]) or not nodes[1].is_symbol or nodes[1].above:
        return ()
    if nodes[1].text in ("e", "pi") and not nodes[1].below:
        return ()
    if len(nodes) > 2 and nodes[2].is_grouping and len(nodes[2].inside) == 1:
        return ()
    return (nodes[1],) if nodes[0].fonts or _ends_integral(nodes[2:]) else ()


def _ends_integral(rest: list[FormulaNode]) -> bool:
    if not rest or not rest[0].begins_operand:
        return True
    return rest[0].text == r"\int" or rest[0].kind == "prose" or _is_d(rest[0])


def _is_d(node: FormulaNode) -> bool:
    return node.kind == "letter" and node.text == "d" and not node.is_scripted
