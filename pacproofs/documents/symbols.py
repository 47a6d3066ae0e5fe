"""Variables, and the names that a paper gives to quantities."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import sympy

from pacproofs.kernel.terms import Term
from pacproofs.notation.concepts import OUTCOME
from pacproofs.notation.declarations import SortDeclaration
from pacproofs.notation.sympy_objects import Family, symbol_of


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
        if any(isinstance(each, sympy.MatrixExpr) for each in arguments):
            return Family(self)(*arguments)
        return sympy.Function(self.name, meaning=self.meaning)(*arguments) if arguments else self

    def __getitem__(self, index: Any) -> Any:
        return self(*index) if isinstance(index, tuple) else self(index)

    __iter__ = None


@dataclass(frozen=True, eq=False)
class Definition:
    parameters: tuple[str, ...]
    body: Term
    symbols: dict[str, Any]
    """The sympy symbols of the body, since they say which variables are integers."""
    sympy_sums: bool

    @property
    def declaration(self) -> SortDeclaration | None:
        """If its values are random, or are no numbers."""
        is_random = OUTCOME.name in self.body.free
        if self.body.sort.is_scalar and not is_random:
            return None
        return SortDeclaration(
            self.body.sort, "function" if self.parameters else "constant", is_random
        )


def defined(name: str, definition: Definition | None, symbols: Mapping[str, Any]) -> Any:
    """What stands for a definition. sympy has to know if it is random, or an array."""
    named = Named(name, definition)
    declaration = definition and definition.declaration
    if not definition or not declaration:
        return named
    sizes = declaration.sort[1:] if declaration.sort.is_array else ()
    shape = tuple(int(n) if n.isdigit() else symbols.get(n, sympy.Symbol(n)) for n in sizes)
    symbol = symbol_of(named, shape or None, random=declaration.random)
    return Family(symbol) if definition.parameters else symbol


def is_named(symbol: Any) -> bool:
    """Whether it stands for a quantity or a definition."""
    return any(isinstance(each, Named) for each in (symbol, *symbol.args[:1]))
