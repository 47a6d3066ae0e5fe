"""The tactics, in the order in which they are tried.

A tactic looks at a goal and proposes plans. Its level is the least depth at which it is asked.
"""

from __future__ import annotations

from pacproofs.search.tactics import (
    bisection,
    constants,
    cuts,
    facts,
    gamma,
    integers,
    monotone,
    pieces,
    products,
    relations,
    shifts,
    sides,
    tidying,
    touching,
    variables,
    weakening,
)
from pacproofs.search.workspace import Tactic

QUICK_TACTICS: tuple[Tactic, ...] = (constants.compute, facts.one_fact, products.evident_factors)
"""They need no samples, and count only if they leave no goal."""

TACTICS: tuple[tuple[float, Tactic], ...] = (
    (0, relations.orient),
    (0, tidying.eliminate_equalities),
    (0, products.signs_of_factors),
    (0, pieces.resolve_in_goal),
    (0, pieces.resolve_in_facts),
    (0, integers.name_floors),
    (0, tidying.tidy_facts),
    (0, relations.contradiction),
    (0, cuts.at_holes),
    (0, relations.equal_or_unequal),
    (0, products.factor),
    (0, sides.waves),
    (0, shifts.positive_coefficients),
    (1, facts.combine),
    (1, tidying.project_integers),
    (1, sides.logarithms),
    (1, sides.exponentials),
    (1, bisection.few_boxes),
    (1, monotone.as_written),
    (1, sides.powers),
    (1, integers.enumerate_range),
    (1, variables.name_subterm),
    (1, tidying.forget_facts),
    (1, cuts.at_zeros),
    (1, monotone.isolated),
    (1, gamma.stirling),
    (2, products.spread_out),
    (2, touching.taylor),
    (2, variables.change),
    (2, cuts.at_critical_points),
    (2, weakening.drop_summands),
    (2, bisection.more_boxes),
    (2, cuts.where_stuck),
    (2, cuts.off_an_end),
    (2, sides.any_logarithms),
    (2, monotone.concave),
    (3, integers.first_values),
    (3, weakening.bound_subterm),
    (3, relations.contrapose),
    (4, cuts.at_landmarks),
    (5, bisection.many_boxes),
)
