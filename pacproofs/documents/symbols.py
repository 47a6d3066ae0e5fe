"""Variables, and the names that a paper gives to quantities."""

from __future__ import annotations

from typing import Any, Self

import sympy


def reals(names: str) -> Any:
    """A real variable for each name: `x, eps = reals("x epsilon")`."""
    return sympy.symbols(names, real=True)


def integers(names: str) -> Any:
    """An integer variable for each name: `d = integers("d")`."""
    return sympy.symbols(names, integer=True)


class Named(sympy.Symbol):  # type: ignore[misc]
    """An opaque quantity or a definition: `P` alone, `P(d, eps)` with arguments, or `P[i]`."""

    _iterable = False  # sympy would take anything with __getitem__ for a sequence

    meaning: object = None
    """The quantity or the definition. Two papers' symbols of one name differ in this."""

    def __new__(cls, name: str, meaning: object = None, **assumptions: bool) -> Self:
        symbol: Self = sympy.Symbol.__xnew__(cls, name, **assumptions)
        symbol.meaning = meaning
        return symbol

    def _hashable_content(self) -> tuple[object, ...]:
        return (*super()._hashable_content(), id(self.meaning))

    def __call__(self, *arguments: Any) -> Any:
        return sympy.Function(self.name, meaning=self.meaning)(*arguments) if arguments else self

    def __getitem__(self, index: Any) -> Any:
        return self(*index) if isinstance(index, tuple) else self(index)

    __iter__ = None
