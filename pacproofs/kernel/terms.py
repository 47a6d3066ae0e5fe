"""Immutable terms. Building one never simplifies it, so `x/x` keeps its pole."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any
from weakref import WeakValueDictionary
from zlib import crc32

from flint import fmpq

FUNCTIONS = {
    **dict.fromkeys(("exp", "log", "lg", "sqrt", "sin", "cos", "tan", "asin", "acos", "atan"), 1),
    **dict.fromkeys(("sinh", "cosh", "tanh", "erf", "erfc", "gamma", "factorial"), 1),
    **{"floor": 1, "ceil": 1, "abs": 1, "binomial": 2, "min": None, "max": None},
}
"""The functions of the notation, with their numbers of arguments (None: one or more)."""

BINDERS = ("Sum", "Product", "Integral")
"""Their arguments are (body, index, lower end, upper end)."""

ARITY = {
    **{"pi": 0, "e": 0, "oo": 0, "add": None, "mul": None, "sub": 2, "div": 2, "pow": 2, "neg": 1},
    **FUNCTIONS,
    **dict.fromkeys(BINDERS, 4),
    # psi(n, u), for u > 0, is the n-th derivative of log(gamma(u)).
    # finite(s) is 1 if the series or integral s has a value, and 0 if it has none.
    **{"psi": 2, "finite": 1},
}

_NO_VALUE = fmpq(0)
_NO_NAMES: frozenset[str] = frozenset()
_PRIME = 2**61 - 1
_FEWEST_SWEPT = 20_000


class Refused(Exception):
    """The kernel does not accept a step. That says nothing about the truth of the goal."""


class Term:
    """A formula. Equal terms are one object, so `is` and `==` agree.

    `op` is a key of ARITY, or `number` or `decimal` (with `value`), `variable` (with `name`), or
    `call` (with `name` and `args`): an opaque quantity, to be replaced before a claim is settled.
    """

    __slots__ = ("__weakref__", "args", "free", "name", "op", "order", "size", "value")
    op: str
    args: tuple[Term, ...]
    name: str
    value: fmpq
    free: frozenset[str]
    size: int
    order: int
    """A sort key that depends on the structure alone, with smaller terms first."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _intern, (self.op, self.args, self.name, self.value)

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


def _intern(op: str, args: tuple[Term, ...], name: str = "", value: fmpq = _NO_VALUE) -> Term:
    key: tuple[Any, ...] = (op, args, name) if args or name else (op, int(value.p), int(value.q))
    term = _TERMS.get(key)
    if term is None:
        if len(_TERMS) > _most_terms[0]:
            _sweep()
        term = Term()
        term.op, term.args, term.name, term.value = op, args, name, value
        size, digest = 1, crc32((op + name).encode())
        free = frozenset((name,)) if op == "variable" else _NO_NAMES
        for arg in args:
            size += arg.size
            digest = (digest * 1000003 + arg.order) % _PRIME
            if not arg.free <= free:
                free = free | arg.free if free else arg.free
        if op in BINDERS:
            free = args[0].free - args[1].free | args[2].free | args[3].free
        elif not args and not name:
            digest += key[1] * 1000003 + key[2]
        term.size, term.free, term.order = size, free, size << 61 | digest * digest % _PRIME
        _TERMS[key] = term
    return term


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


def variable(name: str) -> Term:
    if not name:
        raise Refused("a variable needs a name")
    return _intern("variable", (), name)


def call(name: str, *args: Term) -> Term:
    return _intern("call", args, name)


def node(op: str, *args: Term) -> Term:
    arity = ARITY.get(op, -1)
    if len(args) != arity and (arity is not None or not args):
        raise Refused(f"{op} does not take {len(args)} arguments")
    if op in BINDERS and args[1].op != "variable":
        raise Refused(f"the index of a {op} is a variable")
    return _intern(op, args)


def as_term(value: Term | int) -> Term:
    return value if isinstance(value, Term) else number(value)


def with_args(term: Term, args: tuple[Term, ...]) -> Term:
    """The same operation on other arguments."""
    return call(term.name, *args) if term.op == "call" else node(term.op, *args)


ZERO, ONE, TWO, MINUS_ONE, HALF = number(0), number(1), number(2), number(-1), number(1, 2)
PI, E, INFINITY = node("pi"), node("e"), node("oo")


def fresh(stem: str, taken: frozenset[str]) -> Term:
    """A variable whose name is not taken."""
    names = (f"{stem}{suffix or ''}" for suffix in count())
    return variable(next(name for name in names if name not in taken))


def substitute(term: Term, values: Mapping[str, Term]) -> Term:
    """Replace free variables, all at once, renaming an index that would capture one."""
    done: dict[Term, Term] = {}

    def visit(t: Term) -> Term:
        if t.free.isdisjoint(values):
            return t
        if t.op == "variable":
            return values[t.name]
        if t not in done and t.op in BINDERS:
            body, index, low, high = t.args
            inner = {name: values[name] for name in body.free - index.free if name in values}
            incoming = frozenset().union(*(value.free for value in inner.values()))
            if index.name in incoming:
                inner[t.args[1].name] = index = fresh(index.name, incoming | body.free)
            done[t] = node(t.op, substitute(body, inner), index, visit(low), visit(high))
        elif t not in done:
            done[t] = _intern(t.op, tuple([visit(arg) for arg in t.args]), t.name)
        return done[t]

    return visit(term)


def replace(term: Term, old: Term, new: Term) -> Term:
    """Replace a subterm wherever `subterms` finds it, and so never in the body of a binder."""
    if term is old:
        return new
    if term.size <= old.size or term.op == "finite":
        return term
    kept = 2 if term.op in BINDERS else 0
    return with_args(term, (*term.args[:kept], *[replace(a, old, new) for a in term.args[kept:]]))


def subterms(*terms: Term, under_binders: bool = False) -> Iterator[Term]:
    """Each distinct subterm once, parents first. By default only those that must have a value."""
    seen: set[Term] = set()
    stack = list(reversed(terms))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            if under_binders or term.op != "finite":
                hidden = 2 if term.op in BINDERS and not under_binders else 0
                stack.extend(reversed(term.args[hidden:]))
