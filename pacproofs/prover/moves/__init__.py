"""Moves: tactics that learn facts about sums, means, suprema and arrays."""

from __future__ import annotations

from pacproofs.prover.moves import (
    array_equations,
    axioms,
    cauchy_schwarz,
    comparison,
    convergence,
    gram,
    linearity,
    norms,
    ranges,
    signs,
    summing,
    suprema,
    swapping,
    tails,
    unions,
)
from pacproofs.prover.moves.interface import Move
from pacproofs.prover.moves.lessons import as_move

_METHODS = (
    convergence.dominated,
    array_equations.reduce_traces,
    gram.squares,
    linearity.linearity,
    ranges.reindex,
    ranges.cut_ranges,
    suprema.one_term,
    norms.triangle,
    axioms.coordinates,
    norms.inner_products,
    gram.squares_with_hypotheses,
    comparison.termwise,
    signs.signs_of_sums,
    cauchy_schwarz.cauchy_schwarz,
    suprema.least_bound,
    unions.union_bound,
    tails.markov,
    tails.chernoff,
    swapping.swap_sums,
    summing.sum_hypotheses,
    signs.kinks,
    ranges.end_terms,
    ranges.logarithms,
    comparison.across_domains,
    comparison.tangent_plane,
    comparison.under_functions,
    suprema.nonempty_domain,
    axioms.tail_integrals,
    axioms.fubini,
)
MOVES: tuple[Move, ...] = tuple(map(as_move, _METHODS))
"""The cheap and sure ones come first."""
