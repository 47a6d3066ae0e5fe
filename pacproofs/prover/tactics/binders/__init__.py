"""Tactics for goals with sums, products and integrals. Other goals cost them one look."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NO_SIGN, NULL
from pacproofs.kernel.terms import Refused
from pacproofs.prover.calculus.bodies import binders
from pacproofs.prover.plans import Plan
from pacproofs.prover.shapes import has_binder, terms_of
from pacproofs.prover.tactics import induction, library
from pacproofs.prover.tactics.binders import (
    bounding,
    closed_forms,
    convergence,
    divergence,
    quadrature,
    ranges,
)
from pacproofs.prover.workspace import Tactic, Workspace

_FOR_VALUES: tuple[Tactic, ...] = (
    ranges.orient,
    ranges.few_terms,
    ranges.name_known,
    ranges.align,
    bounding.termwise,
    closed_forms.telescope,
    ranges.at_kinks,
    closed_forms.exponential_series,
    library.for_sums,
    quadrature.integrate,
    closed_forms.gamma_integral,
    quadrature.trim,
    bounding.bounds,
    ranges.last_term,
    induction.on_a_range,
    ranges.logarithms,
    closed_forms.advised,
)


def exactly(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Each tactic that suits the kind of goal: convergence, divergence, or a value."""
    tactics: tuple[Tactic, ...] = ()
    if goal.term.op == "finite":
        tactics = (ranges.orient, convergence.converges)
    elif has_binder(goal.term) and goal.signs == NO_SIGN:
        tactics = (divergence.diverges,)
    elif any(map(has_binder, terms_of(goal))):
        tactics = _FOR_VALUES
    for tactic in tactics:
        try:
            for made in tactic(space, goal):
                if tactic is not induction.on_a_range or goal not in space.recipes:
                    _look_ahead(space, made)
                yield made
        except closed_forms.SeenFalse:
            return
        except Refused:
            continue


def _look_ahead(space: Workspace, made: Plan) -> None:
    """Sums and identities look harder than they are. An empty recipe gets each one try at once."""
    with suppress(Refused):
        for goal in made.open_goals():
            large = has_binder(goal.term) or goal.term.op == "finite" or goal.signs == NULL
            if large and goal not in space.recipes and space.is_plausible(goal):
                together = len(binders(goal.term)) > 1 and goal.signs == NULL
                space.recipes[goal] = partial(_telescope, space, goal) if together else tuple


def _telescope(space: Workspace, goal: Goal) -> Iterator[Plan]:
    for made in closed_forms.telescope(space, goal):
        _look_ahead(space, made)
        yield made
