"""Moves: tactics that learn facts about sums, means, suprema and arrays."""

from __future__ import annotations

from pacproofs.prover.moves.gram import squares
from pacproofs.prover.moves.interface import Move

MOVES: tuple[Move, ...] = (squares,)
