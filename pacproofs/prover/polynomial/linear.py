"""Linear arithmetic, with every summand that is not a number taken for a variable."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from pacproofs.kernel.algebra import coefficient, mul, negate, summands
from pacproofs.kernel.goals import Goal
from pacproofs.kernel.signs import NULL, POSITIVE, Fact
from pacproofs.kernel.terms import ONE, Term, number
from pacproofs.prover.plans import Plan
from pacproofs.prover.polynomial.identities import by_identity
from pacproofs.prover.polynomial.problems import bounds_on, oriented
from pacproofs.prover.polynomial.simplex import combination
from pacproofs.prover.shapes import hard_facts, is_inequality
from pacproofs.prover.workspace import Workspace


def sum_of_facts(space: Workspace, goal: Goal) -> Iterator[Plan]:
    """The term is a sum of multiples of facts, and of bounds on the summands."""
    where = goal.context
    if not is_inequality(goal) or len(hard_facts(where)) < 2:
        return
    facts, target = oriented(where.facts), as_vector(goal.term)
    shapes = dict.fromkeys(shape for fact in facts for shape in as_vector(fact.term))
    if not any(shape.free and shape in shapes for shape in target):
        return
    facts += [Fact(negate(term), NULL) for term, signs in facts if signs == NULL]
    for shape in shapes | target:
        if shape is not ONE and shape.op != "variable":
            space.charge(4)
            facts += bounds_on(where, shape)
    facts.append(Fact(ONE, POSITIVE))
    strict = [place for place, fact in enumerate(facts) if fact.signs == POSITIVE]
    columns = [as_vector(fact.term) for fact in facts]
    weights = combination(target, columns, space.charge, None if goal.signs & NULL else strict)
    if weights is not None:
        made = Plan(goal)
        by_identity(made, goal, [mul(number(w), facts[i].term) for i, w in weights.items()])
        yield made


def as_vector(term: Term) -> dict[Term, fmpq]:
    return {shape: weight for weight, shape in map(coefficient, summands(term)) if weight}
