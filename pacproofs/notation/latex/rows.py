"""The state of a scan."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from pacproofs.kernel.terms import Term
from pacproofs.notation.latex.groups import Cursor
from pacproofs.notation.pieces import Piece, Shape


@dataclass(frozen=True)
class Context:
    """What is known about a formula from outside it."""

    atoms: Sequence[Term] = ()
    r"""`\atom{3}` stands for `atoms[3]`, a part of the formula that was read elsewhere."""
    variables: frozenset[str] = frozenset()
    """Declared to be numbers, so that d(x) is a product. `e` and `pi` here are no constants."""
    functions: frozenset[str] = frozenset()
    """Declared to be opaque functions."""
    log_base: Term | None = None
    r"""The base of a bare \log, which is natural if this is None."""
    numbers: frozenset[str] = frozenset()
    """Seen to stand as numbers nearby. That makes d(x + 1) a product, but not d(x)."""


@dataclass
class Row:
    """The state of the scan between one pair of brackets."""

    cursor: Cursor
    outer: Row | None
    pieces: list[Piece] = field(default_factory=list)
    integrals: list[tuple[Piece, Term, Term]] = field(default_factory=list)
    """The sign and the ends of each integral that still waits for its dx."""
    summing: set[str] = field(default_factory=set)
    """The indices of the sums that reach this far."""
    ended: set[str] = field(default_factory=set)
    """The indices of the sums that a + or a - has ended."""

    def add(self, kind: str, value: object, start: int, shape: Shape = "") -> None:
        self.pieces.append(Piece(kind, value, start, self.cursor.end, shape))

    def last(self) -> Piece:
        return self.pieces[-1] if self.pieces else Piece("", None, 0, 0)
