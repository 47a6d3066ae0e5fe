"""That a binder converges, where another way to write it is known to."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.signs import ANY_SIGN, POSITIVE
from pacproofs.prover.deduction.atoms import atoms, subject
from pacproofs.prover.deduction.effort import Effort
from pacproofs.prover.deduction.instances import Instantiation
from pacproofs.prover.plans import Plan


def known_binders(effort: Effort, instances: Instantiation) -> Iterator[Plan]:
    """Once a binder is shown to have a value, so has each that simplifies to the same."""
    goal = instances.goal
    if goal.term.op != "convergent":
        return
    where = goal.context
    wanted = atoms(where.simplify(goal.term.args[0]))
    for known in map(subject, where.facts):
        is_true = known.op == "convergent" and where.shows(known, POSITIVE)
        if is_true and atoms(where.simplify(known.args[0])) == wanted:
            made = Plan(goal)
            if effort.advance(made, goal, "cases", known.args[0], (ANY_SIGN,)):
                yield made
