"""Immutable terms. Building one never simplifies it, so `x/x` keeps its pole."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any
from weakref import WeakValueDictionary
from zlib import crc32

from flint import fmpq

from pacproofs.kernel.operations import OPERATIONS
from pacproofs.kernel.sorts import REAL, Sort

_NO_VALUE = fmpq(0)
_NO_NAMES: frozenset[str] = frozenset()
_SCOPES = {op: operation.scope for op, operation in OPERATIONS.items() if operation.scope}
_NEEDED = {op: each.needed for op, each in OPERATIONS.items() if each.needed != slice(None)}
_PRIME = 2**61 - 1
_FEWEST_SWEPT = 20_000


class Refused(Exception):
    """The kernel does not accept a step. That says nothing about the truth of the goal."""


class IllSorted(Refused):
    """An operation was given arguments of sorts that it does not take."""


class Term:
    """A formula. Equal terms are one object, so `is` and `==` agree.

    `op` is a key of OPERATIONS. A `number` or a `decimal` has a `value`; a `variable` and a `call`
    of an uninterpreted function have a `name`.
    """

    __slots__ = (
        *("__weakref__", "args", "free", "name", "op"),
        *("opaque", "order", "size", "sort", "value"),
    )
    op: str
    args: tuple[Term, ...]
    name: str
    value: fmpq
    sort: Sort
    free: frozenset[str]
    """The names of its variables. With none it is still no constant, if it is `opaque`."""
    opaque: bool
    """Whether any part of it lies outside the arithmetic of numbers."""
    size: int
    order: int
    """A sort key that depends on the structure alone, with smaller terms first."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _intern, (self.op, self.args, self.name, self.value, self.sort)

    def __repr__(self) -> str:
        label = str(self.value) if self.op in ("number", "decimal") else self.name or self.op
        return f"{label}({', '.join(map(repr, self.args))})" if self.args else label

    def __add__(self, other: Term | int) -> Term:
        return node("add", self, as_term(other))

    def __radd__(self, other: int) -> Term:
        return node("add", number(other), self)

    def __sub__(self, other: Term | int) -> Term:
        return node("sub", self, as_term(other))

    def __rsub__(self, other: int) -> Term:
        return node("sub", number(other), self)

    def __mul__(self, other: Term | int) -> Term:
        return node("mul", self, as_term(other))

    def __rmul__(self, other: int) -> Term:
        return node("mul", number(other), self)

    def __truediv__(self, other: Term | int) -> Term:
        return node("div", self, as_term(other))

    def __rtruediv__(self, other: int) -> Term:
        return node("div", number(other), self)

    def __pow__(self, other: Term | int) -> Term:
        return node("pow", self, as_term(other))

    def __neg__(self) -> Term:
        return node("neg", self)


_TERMS: dict[tuple[Any, ...], Term] = {}
_most_terms = [_FEWEST_SWEPT]


def _intern(
    op: str, args: tuple[Term, ...], name: str = "", value: fmpq = _NO_VALUE, sort: Sort = REAL
) -> Term:
    """`sort` counts only for an operation whose sort is declared."""
    key: tuple[Any, ...] = (op, args, name) if args or name else (op, int(value.p), int(value.q))
    if sort is not REAL and sort != REAL and OPERATIONS[op].signature is None:
        key += sort
    term = _TERMS.get(key)
    if term is None:
        if len(_TERMS) > _most_terms[0]:
            _sweep()
        term = Term()
        term.op, term.args, term.name, term.value = op, args, name, value
        size, digest = 1, crc32((op + name).encode())
        free = frozenset((name,)) if op == "variable" else _NO_NAMES
        opaque = len(key) > 3 or OPERATIONS[op].opaque
        for arg in args:
            size += arg.size
            digest = (digest * 1000003 + arg.order) % _PRIME
            opaque = opaque or arg.opaque
            if not arg.free <= free:
                free = free | arg.free if free else arg.free
        if op in _SCOPES:
            free = _free_in_binder(op, args)
        elif not args and not name:
            digest += key[1] * 1000003 + key[2]
        term.opaque, term.sort = opaque, _sort_of(op, args, sort) if opaque else REAL
        term.size, term.free, term.order = size, free, size << 61 | digest * digest % _PRIME
        _TERMS[key] = term
    return term


def _free_in_binder(op: str, args: tuple[Term, ...]) -> frozenset[str]:
    scope, index = _SCOPES[op], args[1]
    if index.op != "variable":
        raise Refused(f"the index of a {op} is a variable")
    free = _NO_NAMES
    for place, arg in enumerate(args):
        if place in scope and (arg.opaque or index.opaque):
            substitute(arg, {index.name: index})  # refuses the same name with another sort
        if place != 1:
            free |= arg.free - index.free if place in scope else arg.free
    return free


def _sort_of(op: str, args: tuple[Term, ...], declared: Sort) -> Sort:
    signature = OPERATIONS[op].signature
    sort = declared if signature is None else signature([arg.sort for arg in args])
    if sort is None or not sort.is_well_formed:
        listed = " and ".join(f"a {arg.sort}" for arg in args)
        raise IllSorted(f"{op} does not take {listed}" if args else "there is no such sort")
    return sort


def _sweep() -> None:
    """Forget the terms that nothing else holds. A weak table throughout would be slower."""
    survivors = WeakValueDictionary(_TERMS)
    _TERMS.clear()
    _TERMS.update(survivors)
    _most_terms[0] = 2 * len(_TERMS) + _FEWEST_SWEPT


def number(value: int | fmpq, denominator: int = 1) -> Term:
    if type(value) is int and denominator == 1 and (term := _TERMS.get(("number", value, 1))):
        return term
    return _intern("number", (), "", fmpq(value) if denominator == 1 else fmpq(value) / denominator)


def decimal(value: fmpq) -> Term:
    """The same value as `number(value)`; it only records that the author typed a decimal."""
    return _intern("decimal", (), "", value)


def variable(name: str, sort: Sort = REAL) -> Term:
    """Whether a real variable is an integer is for a claim or a guard to say."""
    if not name or sort != sort.widest:
        raise Refused("a variable needs a name, and is not declared an integer or a proposition")
    return _intern("variable", (), name, _NO_VALUE, sort)


def call(name: str, *args: Term, sort: Sort = REAL) -> Term:
    """A value of the uninterpreted function that has this name, and arguments and a value of these
    sorts. With no arguments it is an unknown constant."""
    if not name:
        raise Refused("a function needs a name")
    return _intern("call", args, name, _NO_VALUE, sort)


def array_constant(op: str, sort: Sort, *args: Term) -> Term:
    """The `zero` array, the `identity` matrix, or the `basis` vector with an index."""
    fits = {"zero": sort.is_array, "identity": sort.is_square, "basis": sort.is_vector}
    if not fits.get(op) or len(args) != OPERATIONS[op].arity:
        raise IllSorted(f"there is no {op} that is a {sort}")
    if not all(arg.sort.is_scalar for arg in args):
        raise IllSorted("the index of a coordinate is a number")
    return _intern(op, args, "", _NO_VALUE, sort)


def node(op: str, *args: Term) -> Term:
    operation = OPERATIONS.get(op)
    if operation is None or operation.signature is None or op in ("number", "decimal"):
        raise Refused(f"there is no operation {op}")
    if len(args) != operation.arity and (operation.arity is not None or not args):
        raise Refused(f"{op} does not take {len(args)} arguments")
    if op == "convergent" and args[0].op not in _SCOPES:
        raise Refused("only a sum, a mean or the like can converge")
    return _intern(op, args)


def as_term(value: Term | int) -> Term:
    return value if isinstance(value, Term) else number(value)


def with_args(term: Term, args: tuple[Term, ...]) -> Term:
    """The same operation on other arguments."""
    if term.op == "call":
        return call(term.name, *args, sort=term.sort)
    if term.op == "basis":
        return array_constant(term.op, term.sort, *args)
    return node(term.op, *args)


ZERO, ONE, TWO, MINUS_ONE, HALF = number(0), number(1), number(2), number(-1), number(1, 2)
PI, E, INFINITY = node("pi"), node("e"), node("oo")


def fresh(stem: str, taken: frozenset[str], sort: Sort = REAL) -> Term:
    """A variable whose name is not taken."""
    names = (f"{stem}{suffix or ''}" for suffix in count())
    return variable(next(name for name in names if name not in taken), sort)


def substitute(term: Term, values: Mapping[str, Term]) -> Term:
    """Replace free variables by terms of their sorts, all at once, and without capture."""
    done: dict[Term, Term] = {}

    def visit(t: Term) -> Term:
        if t.free.isdisjoint(values):
            return t
        if t.op == "variable":
            value = values[t.name]
            if (value.opaque or t.opaque) and value.sort.widest != t.sort:
                raise IllSorted(f"{t.name} is a {t.sort}, and not a {value.sort}")
            return value
        if t not in done and t.op in _SCOPES:
            done[t] = _substitute_in_binder(t, values)
        elif t not in done:
            done[t] = _intern(t.op, tuple([visit(arg) for arg in t.args]), t.name, t.value, t.sort)
        return done[t]

    return visit(term)


def _substitute_in_binder(binder: Term, values: Mapping[str, Term]) -> Term:
    scope, index = _SCOPES[binder.op], binder.args[1]
    under = _NO_NAMES.union(*[binder.args[place].free for place in scope])
    inner = {name: values[name] for name in under - index.free if name in values}
    incoming = _NO_NAMES.union(*[value.free for value in inner.values()])
    if index.name in incoming:
        inner[binder.args[1].name] = index = fresh(index.name, incoming | under, index.sort)
    args = [
        index if place == 1 else substitute(arg, inner if place in scope else values)
        for place, arg in enumerate(binder.args)
    ]
    return node(binder.op, *args)


def replace(term: Term, old: Term, new: Term) -> Term:
    """Replace a subterm wherever `subterms` finds it, and so never in the body of a binder."""
    if term is old:
        return new
    if term.size <= old.size:
        return term
    args, needed = list(term.args), OPERATIONS[term.op].needed
    args[needed] = [replace(arg, old, new) for arg in args[needed]]
    return with_args(term, tuple(args))


def replace_everywhere(term: Term, images: Mapping[Term, Term]) -> Term:
    """Replace subterms, the outermost first. That is under binders too, if they bind nothing of
    the subterm or of its image."""
    done = dict(images)

    def visit(t: Term) -> Term:
        if t not in done and t.op in _SCOPES:
            scope, index = _SCOPES[t.op], t.args[1]
            inner = {
                old: new for old, new in images.items() if index.name not in old.free | new.free
            }
            args = [
                replace_everywhere(arg, inner) if place in (1, *scope) else visit(arg)
                for place, arg in enumerate(t.args)
            ]
            done[t] = node(t.op, *args)
        elif t not in done:
            done[t] = with_args(t, tuple([visit(arg) for arg in t.args])) if t.args else t
        return done[t]

    return visit(term)


def subterms(*terms: Term, under_binders: bool = False) -> Iterator[Term]:
    """Each distinct subterm once, parents first. By default only those that must have a value."""
    seen: set[Term] = set()
    stack = list(reversed(terms))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            if under_binders or term.op not in _NEEDED:
                stack.extend(reversed(term.args))
            else:
                stack.extend(reversed(term.args[_NEEDED[term.op]]))
