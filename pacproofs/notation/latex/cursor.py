"""A place in a run of tokens, from which they are taken."""

from __future__ import annotations

from collections.abc import Sequence

from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex.nodes import FormulaNode
from pacproofs.notation.latex.tokens import Token


class Cursor:
    def __init__(self, tokens: Sequence[Token], start: int, end: int) -> None:
        self.tokens, self.at, self.end = tokens, start, end

    def _node(
        self, kind: str, text: str, start: int, inside: Sequence[FormulaNode] = ()
    ) -> FormulaNode:
        return FormulaNode(kind, text, self.tokens, start, self.at, list(inside))

    def _error(self, start: int, message: str, cause: str = "syntax") -> FormulaNode:
        node = self._node("error", "error", start)
        node.error = NotationError(message, node.column, cause)
        return node

    def _peek(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead].text if self.at + ahead < self.end else ""

    def _skip_space(self) -> str:
        while self._peek() == " ":
            self.at += 1
        return self._peek()

    def _skip(self, text: str) -> bool:
        found = self._skip_space() == text
        self.at += found
        return found

    def _raw(self, opening: str = "{", closing: str = "}") -> tuple[Token, ...]:
        """The tokens of an argument that is not mathematics."""
        if self._skip_space() != opening:
            self.at = min(self.at + 1, self.end)
            return (self.tokens[self.at - 1],)
        start, depth = self.at, 0
        while self.at < self.end:
            depth += (self._peek() == opening) - (self._peek() == closing)
            self.at += 1
            if not depth:
                return tuple(self.tokens[start + 1 : self.at - 1])
        return tuple(self.tokens[start + 1 : self.at])

    def _skip_option(self) -> None:
        if self._peek() == "[":
            self._raw("[", "]")
