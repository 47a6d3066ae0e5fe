"""Digests of questions, which are the same in every process."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import lru_cache
from hashlib import sha256

from pacproofs.kernel.terms import Term


def fingerprint(question: object, stand_in: Callable[[object], object] = lambda x: x) -> bytes:
    """`stand_in` gives what is to count of each part of the question."""

    def described(part: object) -> object:
        if isinstance(part, Term):
            return _digest(part)
        part = stand_in(part)
        if isinstance(part, tuple | list):
            return type(part).__name__, *map(described, part)
        if isinstance(part, frozenset | set):
            return sorted(repr(described(each)) for each in part)
        if isinstance(part, Mapping):
            return [described(item) for item in part.items()]
        if is_dataclass(part):
            return type(part).__name__, *[described(getattr(part, f.name)) for f in fields(part)]
        return part

    return sha256(ascii(described(question)).encode()).digest()


@lru_cache(1 << 13)
def _digest(term: Term) -> bytes:
    head = ascii((term.op, term.name, str(term.value), term.sort)).encode()
    return sha256(head + b"".join(map(_digest, term.args))).hexdigest().encode()
