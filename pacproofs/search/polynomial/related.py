"""The cheaper methods once more, with related atoms such as x and log(x) taken as independent."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.goals import Goal
from pacproofs.search.plans import Plan
from pacproofs.search.polynomial.handelman import few_products
from pacproofs.search.polynomial.problems import relax
from pacproofs.search.polynomial.quadratic import quadratic_form
from pacproofs.search.polynomial.shifts import positive_coefficients
from pacproofs.search.polynomial.squares import of_binomials
from pacproofs.search.workspace import Workspace


def as_independent(space: Workspace, goal: Goal) -> Iterator[Plan]:
    if relax(space, goal):
        for tactic in (quadratic_form, positive_coefficients, of_binomials, few_products):
            yield from tactic(space, goal)
