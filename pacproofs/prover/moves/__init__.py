"""Moves: tactics that learn facts about sums, means, suprema and arrays."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.goals import Goal
from pacproofs.prover.moves import (
    array_equations,
    array_instances,
    cauchy_schwarz,
    covers,
    descent,
    domination,
    general_norms,
    gram_matrices,
    holder,
    inside_binders,
    linearity,
    matrix_forms,
    maxima,
    measure_axioms,
    norms,
    potentials,
    products,
    signs,
    sum_ranges,
    summing,
    suprema,
    swapping,
    tails,
    tangents,
    termwise_comparison,
    unions,
)
from pacproofs.prover.moves.chance import by_chance
from pacproofs.prover.moves.interface import Deducer, Move
from pacproofs.prover.moves.lessons import Lesson, Method
from pacproofs.prover.plans import Plan

ROUTINE: tuple[Method, ...] = (
    array_equations.sums_of_equations,
    array_equations.resolvents,
    array_equations.reduce_traces,
    gram_matrices.squares,
    sum_ranges.align,
    sum_ranges.logarithms,
    linearity.linearity,
    signs.signs_at_singularities,
    summing.within_known_sums,
    suprema.one_term,
    norms.triangle,
    general_norms.subadditivity,
    measure_axioms.coordinates,
    gram_matrices.squares_with_hypotheses,
)
"""What is cheap and loses nothing. It is all done at once, before an idea and again after it."""

IDEAS: tuple[Method, ...] = (
    inside_binders.named_constants,
    array_instances.array_instances,
    summing.facts_about_means,
    norms.inner_products,
    unions.union_bound,
    covers.covering,
    tails.markov,
    maxima.mean_of_maximum,
    measure_axioms.fubini,
    matrix_forms.operator_norms,
    matrix_forms.semidefinite_forms,
    matrix_forms.forms_at_products,
    swapping.swap_sums,
    tangents.jensen,
    holder.holder,
    products.factorwise,
    products.proper_fractions,
    cauchy_schwarz.cauchy_schwarz,
    suprema.least_bound,
    termwise_comparison.termwise,
    signs.signs_of_sums,
    potentials.potentials,
    summing.with_new_sums,
    signs.kinks,
    sum_ranges.end_terms,
    termwise_comparison.across_domains,
    termwise_comparison.equal_bodies,
    termwise_comparison.under_functions,
    inside_binders.unfolded,
    tails.second_moment_method,
    tangents.log_sum,
    tangents.tangent_plane,
    tangents.secant_plane,
    suprema.nonempty_domain,
    measure_axioms.tail_integrals,
)
"""Each is tried apart, the surest first."""


def by_domination(deducer: Deducer, goal: Goal) -> Iterator[Plan]:
    lesson = Lesson(deducer, goal).after(domination.dominated)
    if lesson.is_done:
        yield lesson.plan


def by_descent(deducer: Deducer, goal: Goal) -> Iterator[Plan]:
    """What the shape of the goal alone suggests. The search tries it before any instance."""
    start = Lesson(deducer, goal)
    lesson = start.after(descent.descend, general_norms.subadditivity)
    if lesson.is_ahead_of(start):
        yield lesson.plan


def by_ideas(deducer: Deducer, goal: Goal) -> Iterator[Plan]:
    if goal.term.op == "convergent":
        return
    start = Lesson(deducer, goal)
    prepared = start.after(*ROUTINE)
    if prepared.is_ahead_of(start):
        yield prepared.plan.copy()
    for idea in IDEAS:
        lesson = prepared.after(idea)
        if lesson.is_ahead_of(prepared):
            yield lesson.after(*ROUTINE).plan


MOVES: tuple[Move, ...] = (by_chance, by_domination, by_ideas)
