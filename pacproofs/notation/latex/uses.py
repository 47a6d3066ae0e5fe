"""How each name is used in a formula. That is all there is to tell p(1 - q) from f(1 - q)."""

from __future__ import annotations

from pacproofs.kernel.terms import Term
from pacproofs.notation.errors import NotationError


class Uses:
    def __init__(self, declared: frozenset[str]) -> None:
        self.declared = declared
        self.numbers: set[str] = set()
        """The names that stand where only a number can."""
        self.subscripts: dict[str, set[str]] = {}
        """The letters in the subscript of each name."""
        self._doubts: dict[str, NotationError] = {}

    def unless_number(self, name: str, error: NotationError) -> None:
        """Refuse the formula in the end, unless the name has turned out to be a number."""
        if name not in self.declared:
            self._doubts.setdefault(name, error)

    def check(self) -> None:
        for name, error in self._doubts.items():
            if name not in self.numbers:
                raise error

    def check_body(self, body: Term, index: Term, offset: int) -> None:
        """Under a sum over i, a_i is no constant, so it cannot be read as a variable."""
        for name in sorted(body.free):
            if index.name in self.subscripts.get(name, ()):
                message = f"{name} varies with {index.name}: write it as a formula in {index.name}"
                raise NotationError(message, offset + 1, "indexed", name)
