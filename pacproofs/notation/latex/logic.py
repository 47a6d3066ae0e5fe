"""Propositions: relations between two sides, and the events and conditions inside a formula."""

from __future__ import annotations

from itertools import pairwise

from pacproofs.kernel.propositions import conjunction, for_all
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import INFINITY, Refused, Term, node
from pacproofs.notation import concepts
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex import commands, fonts, sets, shapes
from pacproofs.notation.latex.arithmetic import alike, missing
from pacproofs.notation.latex.binders import domain, quantified
from pacproofs.notation.latex.chains import chains
from pacproofs.notation.latex.dots import elided
from pacproofs.notation.latex.evidence import Usage
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    descendants,
    has,
    is_comma,
    is_dots,
    listed,
    only,
    quote,
    refusal,
    spelling,
    split,
)
from pacproofs.notation.latex.scanner import unquoted
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.symbols import symbol_of
from pacproofs.notation.latex.unknowns import unknown
from pacproofs.notation.latex.variables import argument

COMPARISONS = {**sets.SIGNS, ":=": "eq", "=:": "eq"}
_JOINS = {"cap": "and", "wedge": "and", "cup": "or", "vee": "or", "setminus": "setminus"}
_COMPLEMENTS = ("c", "c@rm", "c@sf", "C", r"\complement")
_SUCH_THAT = (["st"], ["such", "that"], ["with"])


def compared(reading: Reading, left: Term, sign: FormulaNode, right: Term, nodes: Nodes) -> Term:
    left, right = alike(reading, [left, right], nodes)
    if sign.text in ("preceq", "succeq") and left.sort.is_square:
        return concepts.semidefinite_order(*(left, right)[:: 1 if sign.text == "preceq" else -1])
    if sign.text not in COMPARISONS:
        raise indefinite(sign)
    if COMPARISONS[sign.text] not in ("eq", "ne"):
        if not left.sort.is_scalar or not right.sort.is_scalar:
            raise refusal(nodes, f"puts an order on what is a {left.sort}")
        reading.operand(left), reading.operand(right)
    return node(COMPARISONS[sign.text], left, right)


def indefinite(sign: FormulaNode) -> NotationError:
    return refusal([sign], "states no definite inequality", "asymptotic")


def relation(reading: Reading, left: Nodes, sign: FormulaNode, right: Nodes) -> Term:
    """Of any kind but an order of growth."""
    if not left or not right:
        raise missing(sign)
    if sign.text in ("in", "notin"):
        inside = sets.member(reading, argument(reading, left), right)
        return inside if sign.text == "in" else node("not", inside)
    if sign.text in ("=", ":=") and right[0].text in commands.OPTIMISERS:
        return reading.optimal(reading.value(left), right)
    if sign.text in ("subset", "supset"):
        part, whole = (left, right) if sign.text == "subset" else (right, left)
        return _between_sets(reading, part, whole, both_ways=False)
    if sign.text in ("=", ":=") and is_about_sets(reading, left, right):
        return _between_sets(reading, left, right, both_ways=True)
    read = argument if sign.text in ("=", "!=") else type(reading).value
    first, second = read(reading, left), read(reading, right)
    if first.name == second.name == "tuple" and len(first.args) == len(second.args):
        pairs = zip(first.args, second.args, strict=True)
        same = conjunction(node("eq", *pair) for pair in pairs)
        return same if sign.text == "=" else node("not", same)
    return compared(reading, first, sign, second, [*left, *right])


def is_about_sets(reading: Reading, left: Nodes, right: Nodes) -> bool:
    """Two names of sets are equal as any two terms are."""
    sides = [
        side for side in (left, right) if side and not (side[0].is_symbol and not has(side, "join"))
    ]
    sides = [side for side in sides if side[0].text not in commands.OPERATORS]
    return not reading.is_scalar and any(sets.is_set(reading, side) for side in sides)


def _is_event(reading: Reading, nodes: Nodes) -> bool:
    for each in nodes:
        if (
            each.is_symbol
            and reading.glossary.entry(Usage(symbol_of(each).name)).meaning.kind == "event"
        ):
            return True
        is_described = any(inner.text == ":" or inner.kind == "bar" for inner in each.inside)
        if each.text == r"\{" and has(each.inside, "relation") and not is_described:
            return True
    return False


def _between_sets(reading: Reading, part: Nodes, whole: Nodes, both_ways: bool) -> Term:
    if _is_event(reading, part) or _is_event(reading, whole):
        first, second = proposition(reading, part), proposition(reading, whole)
        return node("eq", first, second) if both_ways else node("or", node("not", first), second)
    index = sets.any_member(reading, [*part, *whole])
    with reading.binding({index.name: index}):
        first, second = sets.member(reading, index, part), sets.member(reading, index, whole)
    converse = [for_all([index], second, first)] if both_ways else []
    return conjunction([for_all([index], first, second), *converse])


def proposition(reading: Reading, nodes: Nodes) -> Term:
    """An event or a condition. One that is not understood is an unknown of its own."""
    if not nodes:
        raise missing(None)
    try:
        return _compound(reading, unquoted(nodes))
    except (NotationError, Refused):
        return unknown(reading, nodes, PROPOSITION)


def _connective(each: FormulaNode) -> str:
    if each.kind == "prose":
        return {"and": "and", "or": "or"}.get(" ".join(fonts.words_of(each)), "")
    return _JOINS.get(each.text, "") if each.kind == "join" else "and" if each.text == ";" else ""


def _is_statement(nodes: Nodes) -> bool:
    """A list, an interval and a set of all x such that something holds are none."""
    bracket = only(nodes, "bracket")
    if bracket is None:
        return has(nodes, "relation") or is_dots(nodes)
    is_described = any(each.text == ":" or each.kind == "bar" for each in bracket.inside)
    return has([*descendants(bracket.inside)], "relation") and not is_described


def _with_late_quantifier(reading: Reading, nodes: list[FormulaNode], at: int) -> Term:
    """One that has its own statement is a further condition. Else it is about what went before."""
    before, (quantifier, *rest) = nodes[: at - is_comma(nodes[at - 1])], nodes[at:]
    if has(before, "join", "prose", "bar"):
        raise refusal(nodes, "needs brackets", "ambiguous")
    if any(each.text == ":" for each in rest) and is_comma(nodes[at - 1]):
        return node("and", proposition(reading, before), _quantified(reading, nodes[at:]))
    if quantifier.text != "forall" or has(before, "punctuation") or len(chains(rest)) != 1:
        raise refusal(nodes, "does not show how far its quantifier reaches", "ambiguous")
    return _quantified(reading, [quantifier, *rest, quantifier.beside("punctuation", ":"), *before])


def _compound(reading: Reading, nodes: list[FormulaNode]) -> Term:
    if nodes[0].text in ("forall", "exists", r"\bigcup", r"\bigcap"):
        return _quantified(reading, nodes)
    for at, each in enumerate(nodes):
        if each.text in ("forall", "exists"):
            return _with_late_quantifier(reading, nodes, at)
    is_stated = has(nodes, "relation")
    joined = split(nodes, lambda each: each.kind == "join")[0]
    joins_sets = is_stated and not all(map(_is_statement, joined))
    runs, joins = split(
        nodes, lambda each: bool(_connective(each)) and not (joins_sets and each.kind == "join")
    )
    kinds = {_connective(join) for join in joins}
    if len(kinds) > 1 or (kinds == {"setminus"} and len(joins) > 1):
        raise refusal(nodes, "needs brackets", "ambiguous")
    if kinds in ({"and"}, {"or"}) and any(map(is_dots, runs)):
        events = [None if is_dots(run) else proposition(reading, run) for run in runs]
        gathered = elided(reading, nodes, events, "ForAll" if "and" in kinds else "Exists")
        return node(kinds.pop(), *gathered) if len(gathered) > 1 else gathered[0]
    if kinds:
        parts = [proposition(reading, run) for run in runs]
        return (
            node("and", parts[0], node("not", parts[1]))
            if kinds == {"setminus"}
            else node(kinds.pop(), *parts)
        )
    if nodes[0].text == r"\neg" and len(nodes) == 2:
        return node("not", proposition(reading, nodes[1:]))
    return (
        _stated(reading, nodes)
        if is_stated or has(nodes, "punctuation")
        else _named(reading, nodes)
    )


def _stated(reading: Reading, nodes: Nodes) -> Term:
    if has(nodes, "prose", "connective", "bar"):
        raise refusal(nodes, "is not only a list of relations")
    parts = []
    for chain in chains(nodes):
        if isinstance(chain.doubt, NotationError):
            raise chain.doubt
        reading.guess(chain.doubt)
        if not chain.signs:
            parts += [_named(reading, term) for term in chain.sides[0]]
        for sign, (lefts, rights) in zip(chain.signs, pairwise(chain.sides), strict=True):
            parts += [relation(reading, left, sign, right) for left in lefts for right in rights]
    if any(INFINITY in part.args for part in parts):
        raise refusal(nodes, "compares with infinity")
    return conjunction(parts)


def _named(reading: Reading, nodes: Nodes) -> Term:
    """An event by its name or in brackets, or its complement."""
    last = nodes[-1]
    if last.above and spelling(last.above.inside) in _COMPLEMENTS and len(nodes) == 1:
        plain = last.bare()
        plain.below, plain.marks = last.below, last.marks
        return node("not", proposition(reading, [plain]))
    if len(nodes) == 1 and last.text == r"\overline" and not last.is_scripted:
        reading.guess(FormulaGuess(f"{quote(nodes)} is taken to be a complement"))
        return node("not", proposition(reading, last.arguments[0].inside))
    if len(nodes) == 1 and (last.is_grouping or last.kind == "group") and not last.is_scripted:
        return proposition(reading, last.inside)
    term = reading.value(nodes) if nodes[0].is_symbol and len(nodes) <= 2 else None
    if term is None or term.sort != PROPOSITION:
        raise refusal(nodes, "is not known to be an event")
    return term


def _quantified(reading: Reading, nodes: list[FormulaNode]) -> Term:
    head = nodes[0]
    op = "Exists" if head.text in ("exists", r"\bigcup") else "ForAll"
    if head.kind == "command":
        # A union may take in what it is intersected with, since that distributes over it.
        joins = {each.text for each in nodes[1:] if each.kind == "join"}
        if joins - ({"cap"} if op == "Exists" and not has(nodes, "relation") else set()):
            raise refusal(nodes, "needs brackets", "ambiguous")
        operator, body = head, nodes[1:]
    else:
        marks = [
            at
            for at, each in enumerate(nodes)
            if each.text == ":" or (each.kind == "prose" and fonts.words_of(each) in _SUCH_THAT)
        ]
        commas = [at for at, each in enumerate(nodes) if each.text == ","]
        while len(commas) > 1 and shapes.is_name_list(listed(nodes[1 : commas[1]])):
            del commas[0]
        if not marks and len(commas) != 1:
            raise refusal(nodes, "does not show where its range ends", "ambiguous")
        cut = (marks or commas)[0]
        operator, body = head.beside("command", head.text), nodes[cut + 1 :]
        operator.below = head.beside(
            "group",
            "{",
            [each for each in nodes[1:cut] if each.text != "," or each is not nodes[cut - 1]],
        )
    found = domain(reading, operator)
    with reading.binding(found.variables):
        return quantified(op, found, proposition(reading, body))
