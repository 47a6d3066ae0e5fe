"""A queue of tokens, read in the ways in which TeX reads the arguments of a macro."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pacproofs.notation.latex.tokens import Kind, TexError, Token, source


class Stream:
    def __init__(self, tokens: Sequence[Token] = ()) -> None:
        self._pending = list(reversed(tokens))

    def __bool__(self) -> bool:
        return bool(self._pending)

    def push(self, tokens: Sequence[Token]) -> None:
        """Put tokens at the front."""
        self._pending.extend(reversed(tokens))

    def pop(self) -> Token:
        return self._pending.pop()

    def peek(self) -> str:
        """The text of the next token, or nothing at the end of a file."""
        return self._pending[-1].text if self._pending else ""

    def take_while(self, wanted: Callable[[str], bool]) -> list[Token]:
        """The run of characters that comes next, as far as they are wanted."""
        pending, character = self._pending, Kind.CHARACTER
        start = len(pending)
        while start and pending[start - 1][0] is character and wanted(pending[start - 1][1]):
            start -= 1
        run = pending[start:]
        del pending[start:]
        return run[::-1]

    def accept(self, text: str) -> bool:
        """Take the next token that is not a space, if it is this one."""
        spaces = []
        while self.peek() == " ":
            spaces.append(self.pop())
        if self.peek() == text:
            self.pop()
            return True
        self.push(spaces)
        return False

    def token(self) -> Token:
        """The next token that is not a space or a comment."""
        while self.peek() == " ":
            self.pop()
        if not self.peek():
            raise TexError("the file ends where an argument should be")
        token = self.pop()
        if token.kind is not Kind.COMMENT:
            return token
        following = self.token()
        self.push([token])
        return following

    def until(self, *closer: str) -> list[Token]:
        """What stands before a run of tokens, outside braces. The run itself is dropped."""
        taken: list[Token] = []
        depth = 0
        while self.peek():
            taken.append(self.pop())
            text = taken[-1].text
            ends = depth == 0 and text == closer[-1]
            if ends and tuple(token.text for token in taken[-len(closer) :]) == closer:
                return taken[: -len(closer)]
            depth += (text == "{") - (text == "}")
            if depth < 0:
                break
        self.push(taken)
        raise TexError(f"a closing {''.join(closer)} is missing")

    def argument(self) -> list[Token]:
        """One token, or the contents of a pair of braces."""
        first = self.token()
        if first.text == "}":
            self.push([first])
            raise TexError("an argument is missing before }")
        return self.until("}") if first.text == "{" else [first]

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.accept("[") else None

    def name(self) -> str:
        """An argument, as text."""
        return source(self.argument())
