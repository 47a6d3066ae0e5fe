"""Getting rid of the equations among the facts."""

from __future__ import annotations

from collections.abc import Iterator

from pacproofs.kernel.algebra import (
    exponent,
)
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, Fact
from pacproofs.kernel.terms import variable
from pacproofs.prover.plans import Plan, plan
from pacproofs.prover.shapes import (
    atoms,
    has_binder,
    is_mixed,
    multiplier,
    parts_of,
    terms_of,
)
from pacproofs.prover.solving import Bound
from pacproofs.prover.workspace import Workspace


def eliminate(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """Use up one equation, by solving it for a variable."""
    where = goal.context
    for fact in where.facts:
        if where.sign(fact.term) != NULL or has_binder(fact.term):
            continue
        if fact.signs != NULL:
            made = Plan(goal, committed=True)
            made.forget(made.then(goal, "have", fact.term, NULL), [fact])
            yield made
            return
        names = sorted(fact.term.free)
        solved = [b for name in names for b in space.bounds(where, name) if b.fact == fact]
        for bound in solved:
            if bound.gap == Fact(goal.term, goal.signs):
                yield from bound.justify(where)
        if solved:
            best = min(solved, key=lambda bound: _loss(goal, bound))
            yield plan(goal, 0, "eliminate", best.name, best.value, committed=True)
            return
        for base, q in map(exponent, parts_of(fact.term)):
            if q == 2 and base.op == "variable" and is_mixed(where.sign(base)):
                yield plan(goal, 0, "cases", base, (NONNEGATIVE, NEGATIVE), committed=True)
                return


def _loss(goal: Goal, bound: Bound) -> tuple[bool, int, int, int]:
    """Keep integers integral; then prefer a plain solution, for a variable that occurs plainly."""
    where, name = goal.context, bound.name
    forgets_integer = name in where.integers and not where.is_integer(bound.value)
    buried = sum(name in atom.free for term in terms_of(goal) for atom in atoms(term))
    plain = len(bound.stages) + bool(multiplier(bound.fact.term, variable(name)).free)
    return forgets_integer, plain, buried, bound.value.size
