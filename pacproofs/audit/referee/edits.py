"""The small edits that undo the usual slips of the pen."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from flint import fmpq

from pacproofs.kernel.claims import Comparison, Relation
from pacproofs.kernel.operations import BINDERS, RANGE_BINDERS
from pacproofs.kernel.terms import ONE, TWO, Refused, Term, call, node, number, subterms, with_args
from pacproofs.notation.printing import pretty

Way = tuple[int, ...]
"""The arguments to take, down from a relation. The first is 0 for its left side, or 1."""

_REVERSED: dict[Comparison, Comparison] = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_SIGNS = {"<": "<", "<=": "≤", ">": ">", ">=": "≥", "==": "=", "!=": "≠"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_OPPOSITES = {"Sup": "Inf", "max": "min", "add": "mul", "and": "or", "le": "ge", "lt": "gt"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_WRAPPERS = ("abs", "sqrt", "neg", "not")
"""Operations on one argument that may have been written in error."""


class Kind(IntEnum):
    """Of slip. Where several edits would do, the earliest kind is the likeliest."""

    SIGN, CONSTANT, EXPONENT, INDEX, SYMBOL, LOST, DIRECTION = range(7)


class Edit(NamedTuple):
    kind: Kind
    edited: Relation
    way: Way = ()
    old: Term | None = None
    new: Term | None = None
    """`old` and `new` are None if the relation sign is what changes."""


Change = tuple[Kind, Term]


def edits(link: Relation, nearby: Sequence[Term] = ()) -> Iterator[Edit]:
    """Each variant of the relation, once. Symbols are drawn from it and from the `nearby` terms."""
    stock = _Stock([link.left, link.right], nearby)
    seen = {link}
    for way, part, parent in _parts(link):
        for change in stock.changers:
            for kind, new in _well_sorted(change(part, parent)):
                edited = _put(link, way, new)
                if edited and edited not in seen and edited.free <= link.free | stock.names:
                    seen.add(edited)
                    yield Edit(kind, edited, way, part, new)
    if link.op in _REVERSED:
        yield Edit(Kind.DIRECTION, link._replace(op=_REVERSED[link.op]))
    elif link.op == "==" and link.left.sort.is_scalar:
        yield from (Edit(Kind.DIRECTION, link._replace(op=op)) for op in ("<=", ">="))


def _parts(link: Relation) -> Iterator[tuple[Way, Term, Term | None]]:
    """Each place in the relation, with its term and that term's parent. The right side is first."""

    def visit(way: Way, term: Term, parent: Term | None) -> Iterator[tuple[Way, Term, Term | None]]:
        yield way, term, parent
        for place, arg in enumerate(term.args):
            if term.op not in BINDERS or place == 0 or (place > 1 and term.op in RANGE_BINDERS):
                yield from visit((*way, place), arg, term)

    yield from visit((1,), link.right, None)
    yield from visit((0,), link.left, None)


def _put(link: Relation, way: Way, new: Term) -> Relation | None:
    def into(term: Term, rest: Way) -> Term:
        if not rest:
            return new
        args = list(term.args)
        args[rest[0]] = into(args[rest[0]], rest[1:])
        return with_args(term, tuple(args))

    sides = [link.left, link.right]
    try:
        sides[way[0]] = into(sides[way[0]], way[1:])
        node("eq", *sides)
    except Refused:
        return None
    return Relation(sides[0], link.op, sides[1])


def _well_sorted(changes: Iterator[Change]) -> Iterator[Change]:
    try:
        yield from changes
    except Refused:
        return


def _is_summand(parent: Term | None) -> bool:
    return parent is None or parent.op in ("add", "sub", "exp")


def _signs(term: Term, parent: Term | None) -> Iterator[Change]:
    if term.op == "sub":
        yield Kind.SIGN, term.args[0] + term.args[1]
        yield Kind.SIGN, term.args[1] - term.args[0]
    elif term.op == "add":
        for place, arg in enumerate(term.args[1:], 1):
            before = node("add", *term.args[:place]) if place > 1 else term.args[0]
            after = term.args[place + 1 :]
            yield Kind.SIGN, node("add", before - arg, *after) if after else before - arg
    elif term.op != "neg" and (parent is None or parent.op in ("exp", "pow")):
        yield Kind.SIGN, -term


def _constants(term: Term, parent: Term | None) -> Iterator[Change]:
    if term.op == "number":
        kind = Kind.EXPONENT if parent and parent.op == "pow" else Kind.CONSTANT
        value = term.value
        near = (2 * value, value / 2, value + 1, value - 1, 4 * value, value / 4, value**2)
        for other in dict.fromkeys((*near, *map(fmpq, (1, 2, 3, 4)))):
            if other >= 0 and (other.q == 1 or value == 1):
                yield kind, number(other) if other.q == 1 else ONE / int(other.q)
    elif _is_summand(parent) and term.op != "neg":
        yield from ((Kind.CONSTANT, new) for new in (2 * term, term / 2))


def _exponents(term: Term, parent: Term | None) -> Iterator[Change]:
    if term.op in (*_WRAPPERS, "pow"):
        yield Kind.SIGN if term.op in ("neg", "not") else Kind.EXPONENT, term.args[0]
    if term.op == "div":
        yield Kind.EXPONENT, term.args[0] * term.args[1]
        yield Kind.EXPONENT, term.args[1] / term.args[0]
    is_base = parent is not None and parent.op in ("pow", "sqrt")
    if term.sort.is_scalar and term.op not in ("number", "decimal", "neg") and not is_base:
        if term.op not in ("mul", "div", "pow", "sqrt") or parent is None:
            yield Kind.EXPONENT, term**TWO
        yield Kind.EXPONENT, node("sqrt", term)


def _indices(term: Term, parent: Term | None) -> Iterator[Change]:
    counts = parent is not None and parent.op in ("call", "pow", *RANGE_BINDERS)
    if counts and term.sort.is_scalar and term.op in ("variable", "add", "sub"):
        yield from ((Kind.INDEX, new) for new in (term + 1, term - 1))
    if term.op in ("call", "mul") and len(term.args) == 2 and term.opaque:
        yield Kind.INDEX, with_args(term, term.args[::-1])
    if term.op == "transpose":
        yield Kind.INDEX, term.args[0]


def _operations(term: Term, parent: Term | None) -> Iterator[Change]:
    if term.op in _OPPOSITES:
        yield Kind.SYMBOL, node(_OPPOSITES[term.op], *term.args)


def _surplus(term: Term, parent: Term | None) -> Iterator[Change]:
    if term.op in ("add", "mul") and len(term.args) > 1:
        for place in range(len(term.args)):
            rest = term.args[:place] + term.args[place + 1 :]
            yield Kind.LOST, node(term.op, *rest) if len(rest) > 1 else rest[0]
    elif term.op in ("sub", "div"):
        yield Kind.LOST, term.args[0]


class _Stock:
    """The symbols and the terms that an edit may bring in."""

    def __init__(self, sides: Sequence[Term], nearby: Sequence[Term]) -> None:
        parts = list(subterms(*sides, *nearby, under_binders=True))
        self.names = frozenset[str]().union(*[term.free for term in (*sides, *nearby)])
        self._letters = [t for t in parts if t.op in ("variable", "call") and not t.args]
        self._functions = {(t.name, t.sort): t for t in parts if t.op == "call" and t.args}
        self._summands = list(dict.fromkeys(s for t in (*sides, *nearby) for s in _summands(t)))
        self.changers: tuple[Callable[[Term, Term | None], Iterator[Change]], ...] = (
            *(_signs, _constants, _exponents, _indices, _operations, _surplus),
            *(self._symbols, self._lost_factors, self._lost_terms),
        )

    def _symbols(self, term: Term, parent: Term | None) -> Iterator[Change]:
        if term.op in ("variable", "call") and not term.args:
            others = (letter for letter in self._letters if letter.sort == term.sort)
            yield from ((Kind.SYMBOL, other) for other in others)
        elif term.op == "call":
            sorts = [arg.sort.widest for arg in term.args]
            for other in self._functions.values():
                if other.sort == term.sort and [a.sort.widest for a in other.args] == sorts:
                    yield Kind.SYMBOL, call(other.name, *term.args, sort=term.sort)

    def _lost_factors(self, term: Term, parent: Term | None) -> Iterator[Change]:
        if _is_summand(parent) and term.op != "neg" and not term.sort.is_abstract:
            for letter in self._letters:
                if letter.sort.is_scalar:
                    yield from ((Kind.LOST, new) for new in (letter * term, term / letter))

    def _lost_terms(self, term: Term, parent: Term | None) -> Iterator[Change]:
        if parent is None:
            for other in self._summands:
                if other.sort.widest == term.sort.widest and not other.sort.is_abstract:
                    yield from ((Kind.LOST, new) for new in (term + other, term - other))


def _summands(term: Term) -> Iterator[Term]:
    if term.op in ("add", "sub", "neg"):
        for arg in term.args:
            yield from _summands(arg)
    else:
        yield term


def in_words(link: Relation, edit: Edit) -> str:
    """Such as "with 3 in place of the second 2"."""
    if edit.old is None or edit.new is None:
        return f"with {_SIGNS[edit.edited.op]} in place of {_SIGNS[link.op]}"
    ways = sorted(way for way, part, _ in _parts(link) if part is edit.old)
    rank = ways.index(edit.way)
    which = f"the {_ORDINALS[rank]} " if len(ways) > 1 and rank < len(_ORDINALS) else ""
    return f"with {pretty(edit.new)} in place of {which}{pretty(edit.old)}"
