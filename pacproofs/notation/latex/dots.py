"""The general term of a_1 + ... + a_n, where its neighbours leave no doubt about it."""

from __future__ import annotations

from typing import NamedTuple

from pacproofs.kernel.contexts import context
from pacproofs.kernel.terms import ONE, ZERO, Term, fresh, node, substitute, with_args
from pacproofs.notation import concepts
from pacproofs.notation.latex.meanings import FormulaGuess
from pacproofs.notation.latex.nodes import Nodes, descendants, quote
from pacproofs.notation.latex.state import Reading
from pacproofs.notation.latex.unknowns import unexpected


class Progression(NamedTuple):
    term: Term
    counter: Term
    low: Term
    high: Term


def elided(reading: Reading, nodes: Nodes, terms: list[Term | None], op: str) -> list[Term]:
    """The terms, with those round each None gathered under a binder."""
    if None not in terms:
        return [term for term in terms if term]
    place = terms.index(None)
    before = [term for term in terms[:place] if term]
    last = terms[place + 1] if place + 1 < len(terms) else None
    (body, index, *ends), others = progression(reading, nodes, before, last)
    over = ends if op in ("Sum", "Product") else [concepts.integer_range(index, *ends)]
    return [*others, node(op, body, index, *over), *elided(reading, nodes, terms[place + 2 :], op)]


def progression(
    reading: Reading, nodes: Nodes, before: list[Term], last: Term | None
) -> tuple[Progression, list[Term]]:
    """That which ends at the last term, and the terms before the dots that are no part of it."""
    dots = next(each for each in descendants(nodes) if each.kind == "dots")
    if not before or last is None:
        raise unexpected(dots)
    index = fresh("k", last.free.union(*(term.free for term in before)))
    ends: list[tuple[Term, Term]] = []
    body = _general(before[-1], last, index, ends)
    if not ends or not _is_at(body, index, ends[0][1], last):
        raise unexpected(dots)
    low, high = ends[0]
    step = -1 if high.op == "number" and low.op != "number" else 1
    confirmed = 0
    while len(before) > confirmed + 1 and _is_at(
        body, index, low - step * (confirmed + 1), before[-2 - confirmed]
    ):
        confirmed += 1
    if not confirmed and not _is_evident(body, index, before, high - low):
        raise unexpected(dots)
    start = context().simplify(low - step * confirmed) if confirmed else low
    reading.integers |= {end.name for end in (low, high) if end.op == "variable"}
    if low.free or high.op != "variable" or len(set(ends)) > 1:
        reading.guess(
            FormulaGuess(f"the dots in {quote(nodes)} are taken to count in steps of one")
        )
    return Progression(body, index, *(start, high)[::step]), before[: -1 - confirmed]


def _general(first: Term, last: Term, index: Term, ends: list[tuple[Term, Term]]) -> Term:
    """What the two have in common. Where they differ, it moves with the index or against it."""
    if first is last:
        return first
    if first.args and (first.op, first.name, len(first.args)) == (
        last.op,
        last.name,
        len(last.args),
    ):
        pairs = zip(first.args, last.args, strict=True)
        return with_args(first, tuple(_general(a, b, index, ends) for a, b in pairs))
    ends.append((first, last))
    low, high = ends[0]
    if (first, last) == (low, high):
        return index
    is_against = context().simplify(last - first + high - low) is ZERO
    return context().simplify(first + low - index if is_against else first - low + index)


def _is_at(body: Term, index: Term, at: Term, term: Term) -> bool:
    return context().simplify(substitute(body, {index.name: at})) is context().simplify(term)


def _is_evident(body: Term, index: Term, before: list[Term], length: Term) -> bool:
    """One term is enough if the index is a subscript, and no neighbour suggests another step."""
    if len(before) > 1:
        ends: list[tuple[Term, Term]] = []
        if _general(before[-2], before[-1], index, ends) is body:
            return False
    if any(part.op == "mul" for part in length.args):
        return False
    return _only_in_arguments(body, index) or (body is index and before == [ONE])


def _only_in_arguments(term: Term, index: Term) -> bool:
    return term is not index and (
        term.op == "call" or all(_only_in_arguments(arg, index) for arg in term.args)
    )
