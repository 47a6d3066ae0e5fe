"""Moves: tactics that learn facts about sums, means, suprema and arrays."""

from __future__ import annotations

from pacproofs.prover.moves import comparison, convergence, linearity, ranges, signs, suprema
from pacproofs.prover.moves.gram import squares
from pacproofs.prover.moves.interface import Move
from pacproofs.prover.moves.lessons import as_move

MOVES: tuple[Move, ...] = (squares, *map(as_move, (
    convergence.dominated,
    linearity.linearity,
    ranges.reindex,
    ranges.cut_ranges,
    suprema.one_term,
    comparison.termwise,
    signs.signs_of_sums,
    suprema.least_bound,
    signs.kinks,
    ranges.end_terms,
    ranges.logarithms,
    comparison.across_domains,
    comparison.tangent_plane,
    comparison.under_functions,
    suprema.nonempty_domain,
)))
