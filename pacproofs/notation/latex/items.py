"""What a formula or a display is read into. Every relation sign and every word is in one item."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pacproofs.kernel.propositions import TRUE
from pacproofs.kernel.terms import Term
from pacproofs.notation.latex.meanings import FormulaGuess, Meaning, Name
from pacproofs.notation.latex.tokens import SourcePlace, Token

Role = Literal["stated", "definition", "condition", "annotation"]


class Problem(NamedTuple):
    """Why something is unread. Only what is ill-formed is evidence of a slip."""

    cause: Literal["ambiguous", "unsupported", "ill-formed"]
    message: str
    comment: str = ""
    """The declaration that would settle it, if there is one."""


class Side(NamedTuple):
    """A hypothesis that the notation brings with it, such as the triangle inequality of a norm."""

    proposition: Term
    text: str
    guess: FormulaGuess | None = None


@dataclass(frozen=True)
class Placed:
    place: SourcePlace
    row: int
    """Of the display, from 0."""


@dataclass(frozen=True)
class Link(Placed):
    """One relation sign. It has either a proposition or a problem."""

    sign: str
    source: str
    proposition: Term | None = None
    problem: Problem | None = None
    left: Term | None = None
    right: Term | None = None
    guard: Term = TRUE
    """It is stated only where this holds, as a row of `cases` is."""
    chain: int = 0
    position: int = 0
    """Of the sign in its chain, from 0."""
    role: Role = "stated"
    continues: bool = False
    """Whether the formula begins with this sign."""
    subject: Name | None = None
    """The left side, if it is a name whose arguments are all variables."""
    parameters: tuple[Term, ...] = ()
    """Those variables."""
    indices: tuple[Term, ...] = ()
    """The free variables that stand in subscripts."""
    integers: frozenset[str] = frozenset()
    guesses: tuple[FormulaGuess, ...] = ()
    sides: tuple[Side, ...] = ()
    reason: tuple[Token, ...] = ()
    """What stands over or under the sign."""


@dataclass(frozen=True)
class Declaration(Placed):
    """A formula that says what a name is: its sort, its distribution or its limit."""

    source: str
    name: Name
    meaning: Meaning
    proposition: Term = TRUE
    """What it says beyond the sort."""
    natural: bool = False
    """Whether it is a natural number, which may or may not be 0."""
    limit: Term | None = None
    law: str = ""
    guesses: tuple[FormulaGuess, ...] = ()


@dataclass(frozen=True)
class Mention(Placed):
    """An expression that stands in no relation."""

    source: str
    term: Term | None = None
    problem: Problem | None = None
    names: tuple[Name, ...] = ()
    """If it is only a name, or a list of them."""
    guesses: tuple[FormulaGuess, ...] = ()


@dataclass(frozen=True)
class Words(Placed):
    """Prose within mathematics."""

    tokens: tuple[Token, ...]
    command: str


@dataclass(frozen=True)
class Connective(Placed):
    word: str
    """forall, exists, implies, impliedby, iff, and, or, a mark of punctuation, or gap."""


@dataclass(frozen=True)
class Label(Placed):
    text: str


@dataclass(frozen=True)
class Note(Placed):
    """A `% pacproofs:` comment."""

    token: Token


Item = Link | Declaration | Mention | Words | Connective | Label | Note
