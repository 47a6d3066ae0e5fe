"""What the names mean at one place in a formula."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from pacproofs.kernel.sorts import ELEMENT, INTEGER, Sort
from pacproofs.kernel.terms import Refused, Term, subterms
from pacproofs.notation.plain.declaring import Declared
from pacproofs.notation.plain.extents import TextSpan


@dataclass(frozen=True)
class Scope(ABC):
    declared: Declared
    functions: frozenset[str]
    """Real functions that may also stand without arguments."""
    bound: Mapping[str, Term] = field(default_factory=dict)
    whole: frozenset[str] = frozenset()
    """The bound variables that are integers."""
    depth: int = 0

    @abstractmethod
    def value(self, span: TextSpan) -> Term: ...

    @abstractmethod
    def statement(self, span: TextSpan) -> Term: ...

    def binding(self, name: str, meaning: Term, *, whole: bool = False) -> Self:
        integers = self.whole | {name} if whole else self.whole - {name}
        return replace(self, bound={**self.bound, name: meaning}, whole=integers)

    def members(self, collection: Term) -> Sort:
        """The sort of what a set holds, or of what a distribution draws."""
        declaration = self.declared.names.get(collection.name)
        return declaration.members if declaration else ELEMENT

    def check_index(self, index: Term) -> Term:
        """A variable in a subscript is meant to be an integer, and has to be declared one."""
        parts = list(subterms(index))
        if any(part.op in ("floor", "ceil") or part.sort == INTEGER for part in parts):
            return index
        integers = self.whole | self.declared.whole.difference(self.bound)
        for part in parts:
            if part.op == "variable" and part.sort.is_scalar and part.name not in integers:
                raise Refused(
                    f"{part.name} is an index, so say that it is an integer: `{part.name} in Z`"
                )
        return index
