"""A clause as chains of relations. Commas may part two chains, or list the terms of one side."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import (
    FormulaNode,
    Nodes,
    has,
    is_comma,
    is_dots,
    is_relation,
    only,
    quote,
    spelling,
    split,
)

Terms = list[list[FormulaNode]]
_DIRECTIONS = {"<": 1, "<=": 1, ">": -1, ">=": -1}


@dataclass
class SignChain:
    """With no sign, it is a list of expressions."""

    sides: list[Terms]
    """Each side lists one term, or several that share its relations, as in a, b > 0."""
    signs: list[FormulaNode]
    is_range: bool = False
    """As in i = 1, ..., n."""
    doubt: FormulaGuess | NotationError | None = None


def chains(nodes: Nodes) -> list[SignChain]:
    parts, commas = split(nodes, is_comma)
    found: list[SignChain] = []
    waiting: Terms = []
    for part in parts:
        if not has(part, "relation"):
            waiting += [part] if part else []
            continue
        runs, signs = split(part, is_relation)
        chain = SignChain([[run] for run in runs], signs, doubt=_hidden_connective(runs, signs))
        if found and _shares_a_side(found[-1], waiting, chain):
            _join(found[-1], waiting, chain)
        else:
            subjects = _subjects(waiting, chain, after_chain=bool(found))
            _trail(found, waiting[: len(waiting) - len(subjects)], commas)
            chain.sides[0][:0] = subjects
            found.append(chain)
        waiting = []
    _trail(found, waiting, commas)
    return found


def _hidden_connective(runs: Terms, signs: Nodes) -> NotationError | None:
    """In x > 0 ∧ y > 1 the ∧ need be no minimum, and in x < y → 2x < 2y the arrow no limit."""
    inner = [node for run in runs[1:-1] for node in run if node.text in ("wedge", "vee")]
    inner += [sign for sign in signs[1:-1] if sign.text in ("to", "leftrightarrow")]
    if not inner:
        return None
    message = "this sign may join two relations: write that in words, or put brackets round a side"
    return NotationError(message, inner[0].column, "ambiguous")


def _shares_a_side(before: SignChain, between: Terms, after: SignChain) -> bool:
    """As in 0 < a, b < 1."""
    directions = {_DIRECTIONS.get(sign.text, 0) for sign in (*before.signs, *after.signs)}
    shared = [before.sides[-1][-1], *between, after.sides[0][0]]
    if directions not in ({1}, {-1}) or len(before.signs) > 1 or len(after.signs) > 1:
        return False
    names = [part for part in shared if not is_dots(part)]
    is_bound = all(node.kind != "letter" for node in before.sides[0][0])
    distinct = len({spelling(name) for name in names}) == len(names)
    return is_bound and distinct and all(only(name, "letter") for name in names)


def _join(before: SignChain, between: Terms, after: SignChain) -> None:
    before.sides[-1] += [*between, *after.sides[0]]
    before.sides += after.sides[1:]
    before.signs += after.signs
    names = " and ".join(quote(name) for name in before.sides[1])
    before.doubt = FormulaGuess(f"both bounds are taken to hold for {names}")


def _subjects(waiting: Terms, chain: SignChain, after_chain: bool) -> Terms:
    """Those of the terms before a chain that share its first relation."""
    subject = chain.sides[0][0]
    if not waiting or not subject:
        return []
    if after_chain and (any(map(is_dots, waiting[:2])) or only(waiting[0], "number")):
        return []
    last = waiting[-1][-1]
    if last.kind == subject[0].kind == "number" and last.end + 1 == subject[0].start:
        message = "this comma may be a part of a number"
        chain.doubt = NotationError(message, subject[0].column, "ambiguous")
        return []
    are_alike = all(is_dots(part) or len(part) == len(subject) for part in waiting)
    is_repeated = spelling(subject) in map(spelling, waiting)
    if are_alike and not is_repeated and chain.signs[0].text not in ("=", ":="):
        return waiting
    if are_alike and not is_repeated and only(chain.sides[1][0], "number"):
        return waiting
    if chain.signs[0].text == "to" and has(subject, "punctuation"):
        return waiting
    if not all(only(part, "letter") or is_dots(part) for part in waiting):
        message = (
            "the comma before this relation may list terms that share it, or part two formulas"
        )
        chain.doubt = NotationError(message, subject[0].column, "ambiguous")
    return []


def _trail(found: list[SignChain], terms: Terms, commas: list[FormulaNode]) -> None:
    """Terms after a chain go on with its last side."""
    if not terms:
        return
    last = found[-1] if found else None
    if last and last.signs[-1].text in ("=", "in") and only(last.sides[-2][-1], "letter"):
        values = [*last.sides[-1], *terms]
        if len(last.signs) == 1 and (any(map(is_dots, values)) or all(len(v) == 1 for v in values)):
            inside = [node for value in values for node in (*value, commas[0])][:-1]
            whole = replace(inside[0].beside("bracket", r"\{", inside), end=inside[-1].end)
            last.sides[-1] = [[replace(whole, closer=r"\}")]]
            last.signs[-1] = replace(last.signs[-1], text="in")
            last.is_range = True
            if len(values) == 2:
                last.doubt = FormulaGuess(
                    "the comma is taken to part two values, not to be a decimal point"
                )
            return
    if last:
        message = "unexpected `,`: write decimals with a point, and join relations with `and`"
        last.doubt = NotationError(message, terms[0][0].column, "ambiguous")
    found.append(SignChain([terms], []))
