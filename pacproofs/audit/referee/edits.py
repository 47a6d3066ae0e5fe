"""The small edits that undo the usual slips of the pen, and the words for each."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from flint import fmpq

from pacproofs.kernel.claims import Comparison, Relation
from pacproofs.kernel.operations import BINDERS, RANGE_BINDERS
from pacproofs.kernel.sorts import PROPOSITION
from pacproofs.kernel.terms import (
    ONE,
    TWO,
    ZERO,
    Refused,
    Term,
    call,
    node,
    number,
    subterms,
    with_args,
)
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.printing import pretty

Way = tuple[int, ...]
"""The arguments to take, down from a relation. The first is 0 for its left side, or 1."""

REVERSED: dict[Comparison, Comparison] = {"<": ">=", "<=": ">=", ">": "<=", ">=": "<="}
_SIGNS = {"<": "<", "<=": "≤", ">": ">", ">=": "≥", "==": "=", "!=": "≠"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_EXTREMA = {"Sup": "Inf", "Inf": "Sup", "max": "min", "min": "max"}
_OPPOSITES = {"le": "ge", "lt": "gt", "eq": "ne"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()} | {"mul": "add"}
_SUMS = ("add", "sub")
_ROUND_A_SUM = ("neg", "exp", "log", "sqrt", "max", "min", "le", "lt", "ge", "gt")
_WRAPPING = (*_SUMS, "mul", "div", "pow")
_FACTOR_ON = "with a factor {other} on {old}"
_LARGEST_SYMBOL = 4
"""The size of x_{t+1}."""


class SlipKind(IntEnum):
    """Of slip. Where several edits would do, the earliest kind is the likeliest."""

    SIGN, CONSTANT, EXPONENT, INDEX, SYMBOL, FACTOR, TERM, DIRECTION = range(8)


class EditSite(NamedTuple):
    """A term at one place in a relation."""

    way: Way
    term: Term
    above: Term | None = None
    drawn: frozenset[str] = frozenset()
    """The indices of the means round it."""

    def is_under(self, *ops: str) -> bool:
        return self.above is not None and self.above.op in ops

    @property
    def is_random(self) -> bool:
        """Whether a mean is taken over it, or over the value whose index it is."""
        quantity = self.above if self.above and self.is_under("call") else self.term
        return not self.drawn.isdisjoint(quantity.free)

    @property
    def is_index(self) -> bool:
        is_end = self.is_under(*RANGE_BINDERS) and self.way[-1] > 1
        return is_end or self.is_under("call", "basis")

    @property
    def is_exponent(self) -> bool:
        return self.is_under("pow") and self.way[-1] == 1

    @property
    def is_summand(self) -> bool:
        if self.term.op in _SUMS and self.is_under(*_SUMS):  # a + b is no term of a + b - c
            return False
        is_whole = self.above is None or self.is_under(*_SUMS, *_ROUND_A_SUM)
        return is_whole and self.term.op != "neg" and not self.term.sort.is_abstract


class Change(NamedTuple):
    kind: SlipKind
    new: Term
    words: str = "with {new} in place of {old}"
    other: Term = ZERO
    """One more term that the words may name."""


class Edit(NamedTuple):
    kind: SlipKind
    edited: Relation
    part: EditSite | None = None
    change: Change | None = None
    """These two are None if the relation sign is what changes."""


def edits(
    link: Relation,
    nearby: Sequence[Term] = (),
    wanted: Callable[[EditSite, Change], bool] | None = None,
) -> Iterator[Edit]:
    """Each variant of the relation, once. Symbols are drawn from it and from the `nearby` terms."""
    stock, parts = _Stock([link.left, link.right, *nearby]), _sites(link)
    changers = (
        *(_signs, stock.constants, _exponents, stock.powers, _indices, _orders),
        *(stock.symbols, stock.factors, stock.terms),
    )
    seen = {link}
    yield from () if wanted else _directions(link)
    for changer, part in product(changers, parts):
        with suppress(Refused):
            for change in changer(part):
                is_wanted = wanted is None or wanted(part, change)
                edited = _put(link, part.way, change.new) if is_wanted else None
                if edited and edited not in seen and edited.free <= stock.names:
                    seen.add(edited)
                    yield Edit(change.kind, edited, part, change)


def _sites(link: Relation) -> list[EditSite]:
    """A slip mostly lies in what was changed, and not inside a part that both sides have equally
    often. But it may have made them alike, so in an equation one side is searched whole."""
    parts = list(_parts(link))
    left, right = (Counter(p.term for p in parts if p.way[0] == side) for side in (0, 1))
    copies = {term for term in left if left[term] == right[term] and term.size > _LARGEST_SYMBOL}
    changed = list(_parts(link, copies))
    others = [part for part in parts if not part.way[0] and link.op == "=="]
    return list(dict.fromkeys(changed + others))


def _directions(link: Relation) -> list[Edit]:
    others: tuple[Comparison, ...] = ()
    if link.left.sort == PROPOSITION:
        return []
    if link.op in REVERSED:
        others = (REVERSED[link.op],)
    elif link.op == "==" and link.left.sort.is_scalar:
        others = ("<=", ">=")
    return [Edit(SlipKind.DIRECTION, link._replace(op=op)) for op in others]


def _parts(link: Relation, closed: Container[Term] = ()) -> Iterator[EditSite]:
    """None from inside the `closed` terms. The right side is first: in a chain it is new."""

    def visit(part: EditSite) -> Iterator[EditSite]:
        yield part
        op = part.term.op
        drawn = part.drawn | part.term.args[1].free if op == "Mean" else part.drawn
        for place, arg in enumerate(() if part.term in closed else part.term.args):
            if arg is OUTCOME:
                continue
            if op not in BINDERS or place == 0 or (place > 1 and op in RANGE_BINDERS):
                yield from visit(EditSite((*part.way, place), arg, part.term, drawn))

    yield from visit(EditSite((1,), link.right))
    yield from visit(EditSite((0,), link.left))


def path(link: Relation, way: Way) -> list[Term]:
    """The terms from a side of the relation down to one of its parts."""
    terms = [link.right if way[0] else link.left]
    for place in way[1:]:
        terms.append(terms[-1].args[place])
    return terms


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


def _joined(op: str, args: Sequence[Term]) -> Term:
    return node(op, *args) if len(args) > 1 else args[0]


def _signs(part: EditSite) -> Iterator[Change]:
    term = part.term
    if term.op == "sub":
        first, second = term.args
        yield Change(
            SlipKind.SIGN, first + second, "with + in place of the − before {other}", second
        )
        yield Change(SlipKind.SIGN, second - first)
    elif term.op == "add":
        for place, arg in enumerate(term.args[1:], 1):
            new = _joined("add", [_joined("add", term.args[:place]) - arg, *term.args[place + 1 :]])
            yield Change(SlipKind.SIGN, new, "with − in place of the + before {other}", arg)
    elif term.op in _EXTREMA:
        yield Change(SlipKind.SIGN, node(_EXTREMA[term.op], *term.args))
    elif term.op == "neg":
        yield Change(SlipKind.SIGN, term.args[0], "without the − before {new}")
    is_first = part.is_under(*_SUMS) and not part.way[-1]
    may_lack_sign = part.above is None or part.is_under("exp") or part.is_exponent or is_first
    if may_lack_sign and term.op != "neg":
        yield Change(SlipKind.SIGN, -term, "with a − before {old}")


def _exponents(part: EditSite) -> Iterator[Change]:
    term = part.term
    if term.op in ("sqrt", "pow"):
        yield Change(SlipKind.EXPONENT, term.args[0])
    if term.op == "div" and term.args[1].op == "number":
        yield Change(SlipKind.CONSTANT, term.args[0])
    elif term.op == "div":
        yield Change(SlipKind.EXPONENT, term.args[1] / term.args[0])
    is_quantity = term.free or term.opaque
    is_base = part.is_under("pow", "sqrt") and not part.way[-1]
    if term.sort.kind == "real" and is_quantity and not is_base and not part.is_index:
        if term.op not in ("mul", "div", "pow", "sqrt", "neg") or part.above is None:
            yield Change(SlipKind.EXPONENT, term**TWO, "with a square on {old}")
        yield Change(SlipKind.EXPONENT, node("sqrt", term), "with a square root on {old}")
        if term.op in ("variable", "call") or part.is_under("log"):
            yield Change(SlipKind.EXPONENT, 1 / term)


def _indices(part: EditSite) -> Iterator[Change]:
    term = part.term
    counts = part.is_index or part.is_exponent
    if counts and term.sort.is_scalar and term.op in ("variable", *_SUMS):
        if term.op in _SUMS and term.args[-1] is ONE:
            yield Change(SlipKind.INDEX, _joined("add", term.args[:-1]))
        yield from (Change(SlipKind.INDEX, new) for new in (term + 1, term - 1))
    if term.op in _SUMS and term.args[-1] is ONE and part.is_under("mul", "div", "pow"):
        yield Change(SlipKind.INDEX, _joined("add", term.args[:-1]))


def _orders(part: EditSite) -> Iterator[Change]:
    """These change no name, and matter only if something is not symmetric."""
    term = part.term
    if term.op == "mul" and len(term.args) > 1 and all(a.sort.is_square for a in term.args[:2]):
        yield Change(SlipKind.SYMBOL, node("mul", term.args[1], term.args[0], *term.args[2:]))
    if term.op == "call" and len(term.args) > 1 and term.args[-2].sort == term.args[-1].sort:
        yield Change(SlipKind.SYMBOL, with_args(term, term.args[:-2] + term.args[:-3:-1]))
    if term.op == "transpose":
        yield Change(SlipKind.SYMBOL, term.args[0])


class _Stock:
    """The symbols and the terms that an edit may bring in."""

    def __init__(self, sides: Sequence[Term]) -> None:
        parts = [each for each in subterms(*sides, under_binders=True) if each is not OUTCOME]
        self.names = frozenset[str]().union(*[side.free for side in sides])
        self._letters = [t for t in parts if t.op in ("variable", "call") and not t.args]
        self._functions = {(t.name, t.sort): t for t in parts if t.op == "call" and t.args}
        self._summands = list(dict.fromkeys(t for side in sides for _, t in summands(side)))
        written = [arg for t in parts if t.op in ("mul", "div") for arg in t.args]
        small = [t for t in written if t.size <= _LARGEST_SYMBOL and t.op != "number"]
        self._factors = list(dict.fromkeys(self._letters + small))
        self._numbers = [t.value for t in parts if t.op == "number" and t.value > 1]
        self._wrappers: dict[Term, list[Term]] = defaultdict(list)
        """For a term, the operations on it that are written somewhere."""
        for each in parts:
            for arg in each.args if each.op in _WRAPPING else ():
                if arg.op != "number" and each.size <= 2 * arg.size + _LARGEST_SYMBOL:
                    self._wrappers[arg].append(each)

    def constants(self, part: EditSite) -> Iterator[Change]:
        term = part.term
        if term.op == "number":
            kind = SlipKind.EXPONENT if part.is_exponent else SlipKind.CONSTANT
            if part.is_index:  # x₁ and x₂ are two symbols
                kind = SlipKind.INDEX if part.is_under(*RANGE_BINDERS) else SlipKind.SYMBOL
            value = term.value
            near = (2 * value, value / 2, value + 1, value - 1, 4 * value, value / 4, value**2)
            others = (*near, *map(fmpq, (1, 2, 3, 4)), *self._numbers)
            for other in dict.fromkeys((value + 1, value - 1) if part.is_index else others):
                if other.q == 1 and (other > part.is_exponent or part.is_index):
                    yield Change(kind, number(other))
        for factor in map(number, dict.fromkeys([fmpq(2), *self._numbers])):
            if part.is_summand and (term.op != "number" or part.above is None):
                yield Change(SlipKind.CONSTANT, factor * term, _FACTOR_ON, factor)
                yield Change(SlipKind.CONSTANT, term / factor, _FACTOR_ON, 1 / factor)

    def _wrapped(self, part: EditSite, *ops: str) -> Iterator[tuple[Term, Term]]:
        """Each operation on it that is written elsewhere, with the rest of its arguments."""
        for wrapper in self._wrappers[part.term]:
            rest = [arg for arg in wrapper.args if arg is not part.term]
            if wrapper.op in ops and wrapper is not part.above and rest:
                yield wrapper, _joined(wrapper.op, rest)

    def powers(self, part: EditSite) -> Iterator[Change]:
        yield from (Change(SlipKind.EXPONENT, new) for new, _ in self._wrapped(part, "pow"))

    def symbols(self, part: EditSite) -> Iterator[Change]:
        term = part.term
        if term in self._letters:
            others = (letter for letter in self._letters if letter.sort == term.sort)
            yield from (Change(SlipKind.SYMBOL, other) for other in others)
        elif term.op == "call":
            sorts = [arg.sort.widest for arg in term.args]
            for other in self._functions.values():
                if other.sort == term.sort and [a.sort.widest for a in other.args] == sorts:
                    yield Change(SlipKind.SYMBOL, call(other.name, *term.args, sort=term.sort))
        elif term.op in _OPPOSITES:
            yield Change(SlipKind.SYMBOL, node(_OPPOSITES[term.op], *term.args))

    def factors(self, part: EditSite) -> Iterator[Change]:
        term = part.term
        for place, arg in enumerate(term.args if term.op == "mul" and term.args[1:] else ()):
            rest = _joined("mul", term.args[:place] + term.args[place + 1 :])
            yield Change(SlipKind.FACTOR, rest, "without the factor {other} in {old}", arg)
        if term.op == "div":
            yield Change(SlipKind.FACTOR, term.args[0], other=term.args[1])
        for letter in self._factors if part.is_summand else ():
            if letter.sort.is_scalar:
                yield Change(SlipKind.FACTOR, letter * term, _FACTOR_ON, letter)
                yield Change(
                    SlipKind.FACTOR, term / letter, "with {old} divided by {other}", letter
                )
        for wrapper, other in self._wrapped(part, "mul", "div"):
            if other.sort.is_scalar:
                yield Change(SlipKind.FACTOR, wrapper, other=other)

    def terms(self, part: EditSite) -> Iterator[Change]:
        term = part.term
        for wrapper, other in self._wrapped(part, *_SUMS):
            yield Change(SlipKind.TERM, wrapper, other=other)
        for place, arg in enumerate(term.args if term.op in _SUMS and term.args[1:] else ()):
            rest = _joined("add", term.args[:place] + term.args[place + 1 :])
            rest = rest if place or term.op == "add" else -rest
            yield Change(SlipKind.TERM, rest, "without the term {other}", arg)
        if part.is_under("Sup", "Sum", "SumOver", "Mean") and term.sort.is_scalar:
            yield Change(SlipKind.TERM, node("abs", term))
        for other in self._summands if part.above is None else ():
            if other.sort.widest == term.sort.widest and not other.sort.is_abstract:
                yield Change(SlipKind.TERM, term + other, "with {other} added to {old}", other)
                yield Change(SlipKind.TERM, term - other, "with {other} taken from {old}", other)


def summands(term: Term, sign: int = 1) -> Iterator[tuple[int, Term]]:
    """Each with its sign."""
    if term.op not in (*_SUMS, "neg"):
        yield sign, term
        return
    for place, arg in enumerate(term.args):
        is_taken = term.op == "neg" or (term.op == "sub" and place == 1)
        yield from summands(arg, -sign if is_taken else sign)


def in_words(link: Relation, edit: Edit) -> str:
    """Such as "with 3 in place of the second 2"."""
    part, change = edit.part, edit.change
    if part is None or change is None:
        return f"with {_SIGNS[edit.edited.op]} in place of {_SIGNS[link.op]}"
    side = ("left", "right")[part.way[0]]
    alike = sorted(each.way for each in _parts(link) if each.term is part.term)
    beside = [way for way in alike if way[0] == part.way[0]]
    old, rank = pretty(part.term), beside.index(part.way)
    if part.above is None and part.term.args:
        old = f"the {side} side"
    elif len(beside) > 1 and rank < len(_ORDINALS):
        old = f"the {_ORDINALS[rank]} {old}"
    words = change.words.format(old=old, new=pretty(change.new), other=pretty(change.other))
    is_on_both = len(alike) > len(beside) or "{old}" not in change.words
    is_on_both &= f"the {side} side" not in words
    return f"{words} on the {side}" if is_on_both else words
