"""The one error of the readers."""

from __future__ import annotations


class NotationError(ValueError):
    """A formula that cannot be read, or that can be read in more than one way.

    `column` counts characters from 1, and is None for sympy input. `cause` is a short fixed phrase
    by which errors can be counted. `name` is the name to declare, if that would settle the matter.
    """

    def __init__(
        self, message: str, column: int | None = None, cause: str = "syntax", name: str = ""
    ) -> None:
        super().__init__(message, column, cause, name)
        self.message, self.column, self.cause, self.name = message, column, cause, name

    def __str__(self) -> str:
        return self.message if self.column is None else f"column {self.column}: {self.message}"


def ambiguous(typed: str, first: str, second: str, offset: int, name: str = "") -> NotationError:
    """The error for a form with two readings, which begins at `offset`."""
    message = f"`{excerpt(typed)}` is ambiguous: it may mean {excerpt(first)} or {excerpt(second)}"
    return NotationError(message, offset + 1, "ambiguous", name)


class quoting:
    """An error within says which of several texts it is in."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if isinstance(error, NotationError):
            message = f"in `{excerpt(self.text)}`: {error.message}"
            raise NotationError(message, error.column, error.cause, error.name) from None


def excerpt(text: str, width: int = 120) -> str:
    """The text on one line, with its middle left out if it is long."""
    text = " ".join(text.split())
    return text if len(text) <= width else f"{text[: width // 2]} ... {text[-width // 2 :]}"


def shown(token: str) -> str:
    """A token as a message quotes it."""
    return f"`{token}`" if token.isprintable() else f"character U+{ord(token[-1]):04X}"


_OPERATIONS = {
    **{"add": "a sum", "sub": "a difference", "mul": "a product", "div": "a quotient"},
    **{"pow": "a power", "eq": "an equation", "ne": "an equation", "member": "membership"},
    **dict.fromkeys(("lt", "le", "gt", "ge"), "an inequality"),
    **{"inner": "an inner product", "SumOver": "a sum", "Mean": "a mean"},
}


def in_words(refusal: Exception) -> str:
    """The kernel's reason for not building a term, without its name for the operation."""
    op, takes, sorts = str(refusal).partition(" does not take ")
    return f"{_OPERATIONS.get(op, op)}{takes}{sorts}".replace(" a element", " an element")
