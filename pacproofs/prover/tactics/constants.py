"""Goals without variables: more digits, or the normal form for a tie."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

import flint

from pacproofs.kernel.enclosures import Enclosure
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.rules.boxes import Move
from pacproofs.kernel.signs import NULL, within
from pacproofs.kernel.terms import Refused
from pacproofs.prover.plans import Plan, plan
from pacproofs.prover.shapes import has_binder
from pacproofs.prover.workspace import Workspace

PRECISIONS = (512, 2048, 8192, 32768)


def compute(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """The sign of a constant that the usual precision cannot tell from 0."""
    if goal.term.free or goal.term.op == "finite" or not goal.context.sign(goal.term) & NULL:
        return
    with suppress(Refused):
        made = Plan(goal)
        normal = made.then(goal, "normalise", "factored")
        if normal.is_evident() or not normal.term.args:
            yield made
            return
    if has_binder(goal.term):
        return
    for precision in PRECISIONS:
        space.charge(goal.term.size * precision // 512)
        with flint.ctx.workprec(precision):
            signs = Enclosure({})(goal.term).signs
        if within(signs, goal.signs):
            yield plan(goal, 0, "enclose", (Move("plain"),), precision)
        if not signs & NULL or signs == NULL:
            return
