"""A formula as far as it can be parsed without knowing what its letters mean."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from pacproofs.notation import limits
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex.chains import Chain, chains
from pacproofs.notation.latex.clauses import Clause, clauses
from pacproofs.notation.latex.nodes import Node
from pacproofs.notation.latex.scanner import Scan, scan
from pacproofs.notation.latex.tokens import Token


@dataclass
class Parsed:
    tokens: Sequence[Token]
    scan: Scan = field(default_factory=Scan)
    parts: list[Clause | Node] = field(default_factory=list)
    chains: dict[Clause, list[Chain]] = field(default_factory=dict)
    error: NotationError | None = None
    """If it is past a limit."""

    @property
    def all_chains(self) -> list[Chain]:
        return [chain for found in self.chains.values() for chain in found]


def parse(tokens: Sequence[Token]) -> Parsed:
    try:
        scanned = scan(tokens)
        parts = clauses(scanned.nodes)
        found = {part: chains(part.nodes) for part in parts if isinstance(part, Clause)}
    except NotationError as error:
        return Parsed(tokens, error=error)
    except RecursionError:
        return Parsed(tokens, error=limits.too_deep(1))
    return Parsed(tokens, scanned, parts, found)
