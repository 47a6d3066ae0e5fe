"""A formula as far as it can be parsed without knowing what its letters mean."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from pacproofs.notation import limits
from pacproofs.notation.errors import NotationError
from pacproofs.notation.latex.chains import SignChain, chains
from pacproofs.notation.latex.clauses import FormulaClause, clauses
from pacproofs.notation.latex.nodes import FormulaNode
from pacproofs.notation.latex.scanner import Scan, scan
from pacproofs.notation.latex.tokens import Token


@dataclass
class Parsed:
    tokens: Sequence[Token]
    scan: Scan = field(default_factory=Scan)
    parts: list[FormulaClause | FormulaNode] = field(default_factory=list)
    chains: dict[FormulaClause, list[SignChain]] = field(default_factory=dict)
    error: NotationError | None = None
    """If it is past a limit."""

    @property
    def all_chains(self) -> list[SignChain]:
        return [chain for found in self.chains.values() for chain in found]


def parse(tokens: Sequence[Token]) -> Parsed:
    try:
        scanned = scan(tokens)
        parts = clauses(scanned.nodes)
        found = {part: chains(part.nodes) for part in parts if isinstance(part, FormulaClause)}
    except NotationError as error:
        return Parsed(tokens, error=error)
    except RecursionError:
        return Parsed(tokens, error=limits.too_deep(1))
    return Parsed(tokens, scanned, parts, found)
