"""The cheaper methods once more, with related atoms such as x and log(x) taken as independent."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.goals import Goal
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial.handelman import few_products
from pacproofs.prover.polynomial.problems import relax
from pacproofs.prover.polynomial.quadratic import quadratic_form
from pacproofs.prover.polynomial.shifts import positive_coefficients
from pacproofs.prover.polynomial.squares import of_binomials
from pacproofs.prover.workspace import Workspace


def as_independent(space: Workspace, goal: Goal) -> Iterator[Plan]:
    if relax(space, goal):
        for tactic in (quadratic_form, positive_coefficients, of_binomials, few_products):
            yield from tactic(space, goal)
