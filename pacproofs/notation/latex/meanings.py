"""Names, what they may mean, and the guesses that are made about them."""

from __future__ import annotations

from typing import Literal, NamedTuple

NameKind = Literal[
    "", "number", "integer", "vector", "matrix", "set", "element", "event", "distribution",
    "sequence",
]  # fmt: skip


class Name(NamedTuple):
    """X_i and X_1 have one name, that of a sequence: its stem is X, and it takes one index."""

    stem: str
    indices: int = 0


class Meaning(NamedTuple):
    """What is said of a name. A field that is left out says nothing."""

    kind: NameKind = ""
    """Of a function or a sequence, it is that of its values."""
    rows: str = ""
    columns: str = ""
    function: bool | None = None
    """Whether brackets after the name hold its arguments."""
    random: bool | None = None
    fixed: bool | None = None
    """Whether it stays as it is while other letters tend to their limits."""


class FormulaGuess(NamedTuple):
    """A choice between readings that is likely, and not certain."""

    text: str
    comment: str = ""
    """The declaration that would settle it, if there is one."""
    safe: bool = False
    """Whether every other reading is a special case, so that only a counterexample hinges on it."""
